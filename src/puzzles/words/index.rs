//! Writes down a word graph's edges and components, for many questions.
//!
//! Words that differ only at one position share a pattern, such as `c_ld`. One pass for each position chains every word
//! to the earlier ones of its pattern, so the time does not depend on the size of the alphabet.

use hashbrown::hash_table::Entry;

use super::graph::{WordGraph, WordSet, hash_limbs};
use crate::Stop;
use crate::engine::memory::Stock;
use crate::engine::state_set::LeasedTable;
use crate::engine::watch::{Apart, Watch};
use crate::puzzles::adjacency::Adjacency;

pub(super) struct Index {
    pub adjacency: Adjacency,
    /// For each word, the first word of its component.
    pub components: Stock<u32>,
}

#[derive(Default)]
struct Linker {
    edges: Stock<(u32, u32)>,
    /// The latest word of each pattern, and for each word the one before it.
    latest: LeasedTable<u32>,
    earlier: Stock<Option<u32>>,
}

impl Index {
    pub fn new(graph: &WordGraph, watch: &Watch) -> Result<Self, Stop> {
        // One pass for each position, and with edits one more.
        let passes =
            graph.sets.iter().flat_map(|set| (0..set.length + usize::from(graph.edits)).map(move |pass| (set, pass)));
        let mut linkers = watch.workers::<Apart<Linker>>(graph.len() >= 4096);
        watch.share(&mut linkers, passes, |Apart(linker), (set, pass)| {
            if pass < set.length {
                linker.changes(set, graph.mask(pass), watch)
            } else {
                linker.drops(graph, set, watch)
            }
        })?;
        let lists: Vec<_> = linkers.into_iter().map(|linker| linker.0.edges).collect();
        let arcs = || lists.iter().flat_map(|edges| edges.iter()).flat_map(|&(a, b)| [(a, b), (b, a)]);
        let adjacency = Adjacency::new(graph.len(), arcs, watch)?;
        Ok(Self { components: adjacency.components(watch)?, adjacency })
    }
}

impl Linker {
    /// Links the words that are equal outside `mask`.
    fn changes(&mut self, set: &WordSet, (limb, mask): (usize, u64), watch: &Watch) -> Result<(), Stop> {
        let pattern =
            |word: u32| (0..).zip(set.key(word)).map(move |(at, &bits)| if at == limb { bits & !mask } else { bits });
        let hash_of = |&word: &u32| hash_limbs(pattern(word));
        self.latest.clear();
        self.earlier.clear();
        let (latest, earlier) =
            (self.latest.reserve(set.len() + 1, hash_of, watch)?, self.earlier.reserve(set.len(), watch)?);
        for word in 0..set.len() as u32 {
            watch.check_at(word as usize)?;
            earlier.push(match latest.entry(hash_of(&word), |&other| pattern(other).eq(pattern(word)), hash_of) {
                Entry::Occupied(mut entry) => Some(std::mem::replace(entry.get_mut(), word)),
                Entry::Vacant(entry) => {
                    entry.insert(word);
                    None
                }
            });
            for other in std::iter::successors(earlier[word as usize], |&other| earlier[other as usize]) {
                self.edges.push((set.first + other, set.first + word), watch)?;
            }
        }
        Ok(())
    }

    /// Links each word to those that dropping a letter leaves.
    fn drops(&mut self, graph: &WordGraph, set: &WordSet, watch: &Watch) -> Result<(), Stop> {
        let mut codes = Vec::new();
        for word in set.first..set.first + set.len() as u32 {
            watch.check_at(word as usize)?;
            codes.clear();
            codes.extend(graph.codes_of(word));
            graph.shortenings(&codes).try_for_each(|shorter| self.edges.push((shorter, word), watch))?;
        }
        Ok(())
    }
}
