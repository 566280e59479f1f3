//! Writes down a word graph's edges and components, for many questions.
//!
//! Words that differ only at one position share a pattern, such as `c_ld`. One pass for each position chains every word
//! to the earlier ones of its pattern, so the time does not depend on the size of the alphabet. The chains take room in
//! proportion to the words, and the edges are written out from them only if there are not too many.

use std::cmp::Reverse;

use crossbeam_utils::CachePadded;
use hashbrown::hash_table::Entry;

use super::packed::{PackedWords, WordSet, hash_limbs};
use crate::puzzles::adjacency::{Adjacency, components};
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// Past this many edges for each word, searches try each letter in place of reading a list of neighbours.
const EDGES_PER_WORD: u64 = 256;

pub(super) struct Index {
    /// `None` for a graph with too many edges.
    pub adjacency: Option<Adjacency>,
    /// For each word, the first word of its component.
    pub components: BudgetedVec<u32>,
    pub edges: u64,
}

/// A component of more than one word.
#[derive(Clone, Copy)]
pub(super) struct Component {
    pub first_word: u32,
    pub size: usize,
}

/// The components of more than one word, largest first. `first_words` is [`Index::components`].
pub(super) fn joined_components(first_words: &[u32], budget: &Budget) -> Result<BudgetedVec<Component>, Stop> {
    let sizes = component_sizes(first_words, budget)?;
    let joined = (0..).zip(sizes.iter()).filter(|&(_, &size)| size > 1);
    let mut components =
        BudgetedVec::collect(joined.map(|(first_word, &size)| Component { first_word, size: size as usize }), budget)?;
    components.sort_unstable_by_key(|component| (Reverse(component.size), component.first_word));
    Ok(components)
}

/// The size of each component, at the place of its first word.
pub(super) fn component_sizes(first_words: &[u32], budget: &Budget) -> Result<BudgetedVec<u32>, Stop> {
    let mut sizes = BudgetedVec::filled(0, first_words.len(), budget)?;
    first_words.iter().for_each(|&first_word| sizes[first_word as usize] += 1);
    Ok(sizes)
}

/// One pass over the words of one length.
#[derive(Clone, Copy)]
enum Pass {
    Change(usize),
    Drop,
    Rearrange,
}

/// A word, the last word before it with the same pattern, and that word's own link if it has one.
#[derive(Clone, Copy)]
struct Link {
    word: u32,
    earlier: u32,
    next: u32,
}

const NO_LINK: u32 = u32::MAX;

#[derive(Default)]
struct Linker {
    links: BudgetedVec<Link>,
    /// The latest word of each pattern.
    latest: BudgetedTable<u32>,
    /// For each word of a pass, its link and how many words of its pattern came before it.
    chains: BudgetedVec<(u32, u32)>,
    edges: u64,
}

impl Index {
    /// Finds the components, and lists the edges unless there are too many.
    pub fn new(words: &PackedWords, budget: &Budget) -> Result<Self, Stop> {
        Self::build(words, EDGES_PER_WORD, budget)
    }

    /// Finds the components, and lists the edges however many there are.
    pub fn with_all_edges(words: &PackedWords, budget: &Budget) -> Result<Self, Stop> {
        Self::build(words, u64::MAX, budget)
    }

    fn build(words: &PackedWords, edges_per_word: u64, budget: &Budget) -> Result<Self, Stop> {
        let further = [words.moves.edits.then_some(Pass::Drop), words.moves.anagrams.then_some(Pass::Rearrange)];
        let passes = words.sets.iter().flat_map(|set| {
            (0..set.length).map(Pass::Change).chain(further.into_iter().flatten()).map(move |pass| (set, pass))
        });
        let mut linkers = budget.workers::<CachePadded<Linker>>(words.len() >= 4096);
        budget.share(&mut linkers, passes, |linker, (set, pass)| match pass {
            Pass::Change(position) => {
                let (limb, mask) = words.mask(position);
                let blanked = move |(at, &bits): (usize, &u64)| if at == limb { bits & !mask } else { bits };
                linker.link_alike(set, |word| set.key(word).iter().enumerate().map(blanked), budget)
            }
            Pass::Drop => linker.drops(words, set, budget),
            Pass::Rearrange => linker.link_alike(set, |word| set.sorted_key(word).iter().copied(), budget),
        })?;
        let edges: u64 = linkers.iter().map(|linker| linker.edges).sum();
        let lists: Vec<_> = linkers.into_iter().map(|linker| linker.into_inner().links).collect();
        let joins = lists.iter().flat_map(|links| links.iter()).map(|link| (link.word, link.earlier));
        let components = components(words.len(), joins, budget)?;
        let arcs = || {
            lists.iter().flat_map(|links| {
                links.iter().flat_map(|first| {
                    let chain = std::iter::successors(Some(first), |link| links.get(link.next as usize));
                    chain.flat_map(|link| [(first.word, link.earlier), (link.earlier, first.word)])
                })
            })
        };
        let is_sparse = edges <= edges_per_word.saturating_mul(words.len() as u64);
        Ok(Self {
            adjacency: is_sparse.then(|| Adjacency::new(words.len(), arcs, budget)).transpose()?,
            components,
            edges,
        })
    }
}

impl Linker {
    /// Links the words that have the same pattern.
    fn link_alike<P: Iterator<Item = u64>>(
        &mut self,
        set: &WordSet,
        pattern: impl Fn(u32) -> P,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let hash_of = |&word: &u32| hash_limbs(pattern(word));
        self.latest.clear();
        self.chains.clear();
        let (latest, chains) =
            (self.latest.reserve(set.len() + 1, hash_of, budget)?, self.chains.reserve(set.len(), budget)?);
        for word in 0..set.len() as u32 {
            budget.check_at(word as usize)?;
            match latest.entry(hash_of(&word), |&other| pattern(other).eq(pattern(word)), hash_of) {
                Entry::Occupied(mut entry) => {
                    let earlier = std::mem::replace(entry.get_mut(), word);
                    let (next, before) = chains[earlier as usize];
                    chains.push((self.links.len() as u32, before + 1));
                    self.links.push(Link { word: set.first + word, earlier: set.first + earlier, next }, budget)?;
                    self.edges += u64::from(before) + 1;
                }
                Entry::Vacant(entry) => {
                    entry.insert(word);
                    chains.push((NO_LINK, 0));
                }
            }
        }
        Ok(())
    }

    /// Links each word to those that dropping a letter leaves.
    fn drops(&mut self, words: &PackedWords, set: &WordSet, budget: &Budget) -> Result<(), Stop> {
        let mut codes = Vec::new();
        for word in set.first..set.first + set.len() as u32 {
            budget.check_at(word as usize)?;
            codes.clear();
            codes.extend(words.codes_of(word));
            for earlier in words.shortenings(&codes) {
                self.links.push(Link { word, earlier, next: NO_LINK }, budget)?;
                self.edges += 1;
            }
        }
        Ok(())
    }
}
