//! For each distance, a Bloom filter of the hashes of all positions within that distance of the goal.
//!
//! A filter may hold a hash by chance, which costs time. It never lacks one, since every sequence that leads to a new
//! class is followed, and nothing is dropped for its hash.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::Classes;
use super::hashing::{Batch, Moves, word_of};
use super::sequences::{Edge, Sequences};
use crate::puzzles::table_cache::TableCache;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::lazy::Lazy;
use crate::{Budget, Fingerprint, Stop};

const MAX_RADIUS: usize = 48;
/// With so few bits for each hash, about 30% of the others pass a filter.
const FEWEST_BITS: f64 = 3.0;
/// A smaller filter is built sooner than it is worth a file.
const FEWEST_STORED_WORDS: usize = 1 << 12;
const ENTRY: &str = "ball";

pub(super) struct Filters {
    /// Those that lead away from the goal.
    pub moves: Arc<Moves>,
    sequences: Arc<Sequences>,
    pub classes: Classes,
    density: Density,
    pub fingerprint: Fingerprint,
    built: Vec<Lazy<Bitmap>>,
}

pub(super) struct Density {
    /// How many sequences give each hash.
    pub repeats: f64,
    /// The bits for each hash, if memory allows.
    pub bits: f64,
}

/// A filter that fits in memory, and is yet to be read or built.
pub(super) struct Plan<'a> {
    filters: &'a Filters,
    distance: usize,
    stored: Stored,
    words: usize,
    /// In probes.
    pub cost: f64,
}

#[derive(PartialEq)]
enum Stored {
    Absent,
    Fits,
    TooLarge,
}

impl Filters {
    pub fn new(
        (moves, sequences): (Arc<Moves>, Arc<Sequences>),
        classes: Classes,
        density: Density,
        fingerprint: Fingerprint,
    ) -> Self {
        let built = std::iter::repeat_with(Lazy::default).take(MAX_RADIUS + 1).collect();
        Self { moves, sequences, classes, density, fingerprint, built }
    }

    pub fn get(&self, distance: usize) -> Option<&[u64]> {
        Some(self.built.get(distance)?.get()?)
    }

    /// Takes the filter's words from `room`, unless they are too few for it.
    pub fn plan(&self, distance: usize, room: &mut usize, cache: &TableCache) -> Option<Plan<'_>> {
        let inserts = self.built.get(distance).map(|_| self.inserts(distance))?;
        let words_at = |bits: f64| (inserts / self.density.repeats * bits / 64.0 + 1.0) as usize;
        let fitted = words_at(self.density.bits).min(*room);
        let (stored, words, cost) = match cache.words(ENTRY, self.name(distance)) {
            Some(words) if words <= *room => (Stored::Fits, words, words as f64 / 4.0),
            _ if fitted < words_at(FEWEST_BITS) => return None,
            Some(_) => (Stored::TooLarge, fitted, inserts),
            None => (Stored::Absent, fitted, inserts),
        };
        *room -= words;
        Some(Plan { filters: self, distance, stored, words, cost })
    }

    /// How many sequences fill the filter of a distance.
    pub fn inserts(&self, distance: usize) -> f64 {
        let Classes { hashes, last, .. } = &self.classes;
        let farther = self.sequences.counts(last.iter().map(|class| class.1)).skip(1);
        hashes.iter().map(|level| level.len() as f64).chain(farther).take(distance + 1).sum()
    }

    fn name(&self, distance: usize) -> Fingerprint {
        self.fingerprint.and_numbers([distance as u64])
    }

    fn build(&self, distance: usize, words: usize, budget: &Budget) -> Result<Bitmap, Stop> {
        let (mut filter, Classes { hashes, last, .. }) = (Bitmap::new(words, budget)?, &self.classes);
        let shared = filter.shared();
        hashes.iter().take(distance + 1).flatten().for_each(|&hash| insert(shared, hash));
        let moves = (distance + 1).saturating_sub(hashes.len());
        let (classes, workers) = (last.iter().filter(|_| moves > 0), &mut budget.workers(self.inserts(distance) > 1e5));
        budget.share(workers, classes, |batches: &mut Vec<Batch>, (contents, state)| {
            batches.resize_with(moves, Batch::default);
            batches[0].nodes.clear();
            self.moves.zobrist.push(contents, Edge { turn: 0, next: *state }, &mut batches[0].nodes);
            self.fill(shared, batches, budget)
        })?;
        Ok(filter)
    }

    /// Inserts all that follows the nodes of the first batch, within a move for each batch.
    fn fill(&self, filter: &[AtomicU64], batches: &mut [Batch], budget: &Budget) -> Result<(), Stop> {
        let [Batch { nodes, children, .. }, deeper @ ..] = batches else { return Ok(()) };
        for parents in nodes.in_batches(&self.sequences) {
            self.moves.hash_children((nodes, parents), &self.sequences, filter, children);
            children.iter().for_each(|child| insert(filter, child.hash));
            if let Some(next) = deeper.first_mut() {
                budget.check()?;
                self.moves.make_children(nodes, children, false, &mut next.nodes);
                self.fill(filter, deeper, budget)?;
            }
        }
        Ok(())
    }
}

impl Plan<'_> {
    pub fn carry_out(&self, cache: &TableCache, budget: &Budget) -> Result<(), Stop> {
        let (name, job) = (self.filters.name(self.distance), &budget.side_job(None));
        let build = || {
            if self.stored == Stored::Fits
                && let Some(filter) = cache.load(ENTRY, name, job)?
            {
                return Ok(filter);
            }
            let filter = self.filters.build(self.distance, self.words, job)?;
            // A stored filter that is too large for this limit is better than this one.
            if self.words >= FEWEST_STORED_WORDS && self.stored != Stored::TooLarge {
                cache.save(ENTRY, name, &filter, job);
            }
            Ok(filter)
        };
        self.filters.built[self.distance].get_or_build(budget, build).map(drop)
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
