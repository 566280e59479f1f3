//! The ball round the goal: for each distance up to its radius, a Bloom filter of the positions within that distance.
//!
//! A filter may hold a position by chance, which costs time. It never lacks one, since every sequence that leads to a
//! new class is followed, and nothing is dropped for its hash.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::chain::Chain;
use super::classes::Classes;
use super::hashing::{Child, Moves, Nodes, Zobrist, word_of};
use super::points::{Permutation, Points};
use super::sequences::{Edge, Pruning, Sequences};
use super::symmetries;
use crate::puzzles::perm::group::Group;
use crate::puzzles::table_cache::TableCache;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::forced::Ran;
use crate::runtime::lazy::Lazy;
use crate::{Budget, Fingerprint, Stop};

const MAX_RADIUS: usize = 48;
/// The bits of a filter for each position, at best and at worst. About 1% and 30% of the others then pass it.
const MOST_BITS: f64 = 12.0;
const FEWEST_BITS: f64 = 3.0;
/// A smaller filter is built sooner than it is worth a file.
const FEWEST_STORED_WORDS: usize = 1 << 12;
/// About so many children are hashed, and their words prefetched, before the first is looked up.
const BATCH: usize = 256;
const ENTRY: &str = "ball";

pub(super) struct Ball {
    pub points: Points,
    pub permutations: Vec<Permutation>,
    pub chain: Lazy<Chain>,
    pub zobrist: Zobrist,
    pub forward: (Moves, Sequences),
    /// `None` if they are the same.
    backward: Option<(Moves, Sequences)>,
    pub classes: Classes,
    has_inverse: bool,
    fingerprint: Fingerprint,
    filters: Vec<Lazy<Bitmap>>,
    /// The probes that searches have made since the ball last grew.
    pub probes: AtomicU64,
}

/// What one level of a walk in batches works in.
#[derive(Default)]
pub(super) struct Batch {
    pub nodes: Nodes,
    pub children: Vec<Child>,
}

impl Ball {
    pub fn new(group: &Group, points: Points, budget: &Budget) -> Result<Self, Stop> {
        let permutations = |turns: &[_]| Vec::from_iter(turns.iter().map(|turn| points.permutation(turn)));
        let (own, forced) = (permutations(&group.turns[0]), budget.forced());
        let symmetries = symmetries::find(&points, &own, budget)?;
        let has_inverse = points.are_distinct() && group.is_undirected && forced.inverse != Some(false);
        [(symmetries.len() > 1, Ran::Symmetries), (has_inverse, Ran::Inverse)]
            .iter()
            .filter(|own| own.0)
            .for_each(|own| forced.note(own.1));
        let zobrist = Zobrist::new(&points, &symmetries, has_inverse, budget)?;
        let direction = |turns: &[_]| {
            Ok::<_, Stop>((
                Moves::new(&points, turns, &zobrist, budget)?,
                Sequences::new(&permutations(turns), Pruning::Full, budget)?,
            ))
        };
        let forward = direction(&group.turns[0])?;
        let backward = (!group.is_undirected).then(|| direction(&group.turns[1])).transpose()?;
        let (moves, sequences) = backward.as_ref().unwrap_or(&forward);
        let classes = Classes::new(&points, &symmetries, &zobrist, (moves, sequences), budget)?;

        let lists = own.iter().chain(symmetries.iter().map(|symmetry| &symmetry.points)).chain([&points.goal]);
        let kind = Fingerprint::new("ball").and_numbers([own.len() as u64, has_inverse.into()]);
        let fingerprint = lists.fold(kind, |before, list| before.and_numbers(list.iter().copied()));
        let filters = std::iter::repeat_with(Lazy::default).take(MAX_RADIUS + 1).collect();
        let (chain, probes) = Default::default();
        Ok(Self {
            points,
            permutations: own,
            chain,
            zobrist,
            forward,
            backward,
            classes,
            has_inverse,
            fingerprint,
            filters,
            probes,
        })
    }

    /// The filters that are built, from distance 0.
    pub fn filters(&self) -> Vec<&[u64]> {
        self.filters.iter().map_while(|filter| Some(&filter.get()?[..])).collect()
    }

    /// Adds each filter that costs less than the searches so far and the coming one would without it. `probes` gives
    /// the cost of that search from the number of filters.
    pub fn grow(&self, probes: impl Fn(usize) -> f64, cache: &TableCache, budget: &Budget) -> Result<(), Stop> {
        for (distance, filter) in self.filters.iter().enumerate().skip(self.filters().len()) {
            let (name, inserts) = (self.fingerprint.and_numbers([distance as u64]), self.inserts(distance));
            let room =
                (budget.memory_limit().saturating_sub(budget.memory_budget().held()) / 8 * 7 / 8).min(usize::MAX / 128);
            let stored = cache.words(ENTRY, name);
            let cost = stored.filter(|&words| words <= room).map_or(inserts, |words| words as f64 / 4.0);
            let keys = if self.has_inverse { inserts / 2.0 } else { inserts };
            let words = room.min((keys * MOST_BITS / 64.0) as usize + 1);
            if cost > probes(distance) + self.probes.load(Relaxed) as f64 || (words as f64) < keys * FEWEST_BITS / 64.0
            {
                break;
            }
            let build = || {
                let job = &budget.side_job(None);
                self.probes.store(0, Relaxed);
                if stored.is_some_and(|words| words <= room)
                    && let Some(filter) = cache.load(ENTRY, name, job)?
                {
                    return Ok(filter);
                }
                let filter = self.build(distance, words, inserts > 1e5, job)?;
                // A stored filter that is too large for this limit is better than this one.
                if words >= FEWEST_STORED_WORDS && stored.is_none_or(|words| words <= room) {
                    cache.save(ENTRY, name, &filter, job);
                }
                Ok(filter)
            };
            match filter.get_or_build(budget, build) {
                Err(Stop::Memory) => break,
                built => built.map(drop)?,
            }
        }
        Ok(())
    }

    /// How many sequences fill the filter of a distance.
    fn inserts(&self, distance: usize) -> f64 {
        let (Classes { hashes, last, .. }, (_, sequences)) = (&self.classes, self.away());
        let farther = sequences.counts(last.iter().map(|class| class.1)).skip(1);
        hashes.iter().map(|level| level.len() as f64).chain(farther).take(distance + 1).sum()
    }

    fn away(&self) -> &(Moves, Sequences) {
        self.backward.as_ref().unwrap_or(&self.forward)
    }

    fn build(&self, distance: usize, words: usize, is_large: bool, budget: &Budget) -> Result<Bitmap, Stop> {
        let (mut filter, Classes { hashes, last, .. }) = (Bitmap::new(words, budget)?, &self.classes);
        let shared = filter.shared();
        hashes.iter().take(distance + 1).flatten().for_each(|&hash| insert(shared, hash));
        let moves = (distance + 1).saturating_sub(hashes.len());
        let classes = last.iter().filter(|_| moves > 0);
        budget.share(&mut budget.workers(is_large), classes, |batches: &mut Vec<Batch>, (contents, state)| {
            batches.resize_with(moves, Batch::default);
            batches[0].nodes.clear();
            self.zobrist.push(contents, Edge { turn: 0, next: *state }, &mut batches[0].nodes);
            self.fill(shared, batches, budget)
        })?;
        Ok(filter)
    }

    /// Inserts all that follows the nodes of the first batch, within a move for each batch.
    fn fill(&self, filter: &[AtomicU64], batches: &mut [Batch], budget: &Budget) -> Result<(), Stop> {
        let ((moves, sequences), [Batch { nodes, children }, deeper @ ..]) = (self.away(), batches) else {
            return Ok(());
        };
        for parents in self.in_batches(nodes) {
            moves.hash_children((nodes, parents), sequences, filter, children);
            children.iter().for_each(|child| insert(filter, child.hash));
            if let Some(next) = deeper.first_mut() {
                budget.check()?;
                moves.make_children(nodes, children, false, &mut next.nodes);
                self.fill(filter, deeper, budget)?;
            }
        }
        Ok(())
    }

    /// Splits nodes into runs that have about [`BATCH`] children.
    pub fn in_batches(&self, nodes: &Nodes) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (count, size) = (nodes.tags.len(), BATCH.div_ceil(self.permutations.len()));
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }
}

/// Four bits of one word, chosen by the low bits of the hash.
#[inline(always)]
fn bits_of(hash: u64) -> u64 {
    [0, 6, 12, 18].into_iter().fold(0, |bits, shift| bits | 1 << ((hash >> shift) % 64))
}

#[inline(always)]
fn insert(filter: &[AtomicU64], hash: u64) {
    let (word, bits) = (&filter[word_of(hash, filter.len())], bits_of(hash));
    word.fetch_or(bits, Relaxed);
}

#[inline(always)]
pub(super) fn may_hold(filter: &[u64], hash: u64) -> bool {
    bits_of(hash) & !filter[word_of(hash, filter.len())] == 0
}
