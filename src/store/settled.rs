//! The states whose least cost is known, numbered in the order in which they were settled.
//!
//! The states of one cost are a level. As a [`Side`](super::side::Side) does, the set starts as a hash table, and in a
//! bounded space moves into a bit vector once it has enough states to repay one.

use hashbrown::hash_table::Entry;

use super::graph::past_bound;
use super::moves::Properties;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of_key};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::{has_bit, keep_where};
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;

pub(crate) const NO_PARENT: u32 = u32::MAX;
/// The set moves into bits when it holds one state in this many.
const DENSITY_FOR_BITS: u64 = 1024;

pub(crate) struct Settled<S> {
    states: BudgetedVec<S>,
    parents: BudgetedVec<u32>,
    /// For each level, the number of its first state, and its cost.
    levels: BudgetedVec<(u32, Total)>,
    index: Index<S>,
    /// The bound of the space, while a move into bits is still possible.
    pending_bound: Option<u64>,
    /// Will [`number`](Self::number) be asked?
    needs_numbers: bool,
}

enum Index<S> {
    Hashed(BudgetedTable<(S, u32)>),
    /// A bit for each state, and if they are needed, the numbers.
    Bits(Bitmap, BudgetedVec<u32>),
    /// For a space that numbers its states as it meets them: each one's number here, or [`NO_PARENT`].
    Numbered(BudgetedVec<u32>),
}

impl<S: State> Settled<S> {
    pub fn new(properties: &Properties, sources: &[S], needs_numbers: bool) -> Self {
        let (states, parents, levels, table, numbers) = Default::default();
        let index = if properties.is_numbered { Index::Numbered(numbers) } else { Index::Hashed(table) };
        let pending_bound = properties.bound.filter(|&bound| sources.iter().all(|source| source.to_index() < bound));
        Self { states, parents, levels, index, pending_bound, needs_numbers }
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub fn contains(&self, state: S) -> bool {
        match &self.index {
            Index::Bits(bits, _) => bits.has(state.to_index()),
            _ => self.number(state).is_some(),
        }
    }

    #[inline]
    pub fn number(&self, state: S) -> Option<u32> {
        match &self.index {
            Index::Hashed(table) => table.get(&state),
            Index::Bits(bits, numbers) => bits.has(state.to_index()).then(|| numbers[state.to_index() as usize]),
            Index::Numbered(numbers) => numbers.get(state.to_index() as usize).copied().filter(|&own| own != NO_PARENT),
        }
    }

    /// The least cost of the state with this number.
    #[inline]
    pub fn total(&self, number: u32) -> Total {
        self.levels[self.levels.partition_point(|&(first, _)| first <= number) - 1].1
    }

    /// A source has none.
    pub fn parent(&self, number: u32) -> Option<u32> {
        Some(self.parents[number as usize]).filter(|&parent| parent != NO_PARENT)
    }

    /// The states from this one back to its source.
    pub fn walk_back(&self, number: u32) -> impl Iterator<Item = S> {
        std::iter::successors(Some(number), |&number| self.parent(number)).map(|number| self.states[number as usize])
    }

    /// Drops the edges that end in a settled state.
    #[inline]
    pub fn keep_unsettled(&self, edges: &mut Vec<Edge<S>>) {
        match &self.index {
            Index::Hashed(_) | Index::Numbered(_) => keep_where(edges, |edge| !self.contains(edge.state)),
            Index::Bits(bits, _) => {
                let words: &[u64] = bits;
                keep_where(edges, |edge| !has_bit(words, edge.state.to_index()));
            }
        }
    }

    /// Settles the new states of a bucket at the cost `total`. Each comes with its parent, and keeps the first.
    pub fn absorb(&mut self, total: Total, bucket: &mut Vec<(S, u32)>, budget: &Budget) -> Result<(), Stop> {
        let first = self.states.len() as u32;
        if self.states.len() + bucket.len() >= NO_PARENT as usize {
            return Err(Stop::Memory);
        }
        let is_dense =
            |&mut bound: &mut u64| budget.forced().bits.unwrap_or(u64::from(first) >= bound / DENSITY_FOR_BITS);
        if let Some(bound) = self.pending_bound.take_if(is_dense) {
            self.move_into_bits(bound, budget);
        }
        match &mut self.index {
            Index::Hashed(table) => {
                let (mut number, rehash) = (first, hash_of_key::<S, u32>);
                let table = table.reserve(bucket.len(), rehash, budget)?;
                keep_where(bucket, |(state, _)| match table.entry(hash(state), |known| known.0 == state, rehash) {
                    Entry::Occupied(_) => false,
                    Entry::Vacant(place) => {
                        place.insert((state, number));
                        number += 1;
                        true
                    }
                });
            }
            Index::Bits(bits, numbers) => mark(bits, numbers, bucket, first),
            Index::Numbered(numbers) => {
                let needed =
                    bucket.iter().fold(numbers.len(), |len, (state, _)| len.max(state.to_index() as usize + 1));
                numbers.resize(needed, NO_PARENT, budget)?;
                let mut next = first;
                keep_where(bucket, |(state, _)| {
                    let number = &mut numbers[state.to_index() as usize];
                    let is_new = *number == NO_PARENT;
                    (*number, next) = (next.min(*number), next + u32::from(is_new));
                    is_new
                });
            }
        }
        if !bucket.is_empty() && self.levels.last().is_none_or(|level| level.1 != total) {
            self.levels.push((first, total), budget)?;
        }
        self.states.reserve(bucket.len(), budget)?.extend(bucket.iter().map(|entry| entry.0));
        self.parents.reserve(bucket.len(), budget)?.extend(bucket.iter().map(|entry| entry.1));
        budget.count_alone(bucket.len() as u64)
    }

    /// Stays hashed if the bits do not fit.
    #[cold]
    fn move_into_bits(&mut self, bound: u64, budget: &Budget) {
        let Ok(bound) = usize::try_from(bound) else { return };
        let numbers = BudgetedVec::zeroed(if self.needs_numbers { bound } else { 0 }, budget);
        if let (Ok(mut numbers), Ok(mut bits)) = (numbers, Bitmap::new(bound.div_ceil(64), budget)) {
            budget.forced().note(Ran::SettledBits);
            for (first, states) in (0..).step_by(256).zip(self.states.chunks(256)) {
                mark(&mut bits, &mut numbers, &mut states.iter().map(|&state| (state, 0)).collect(), first);
            }
            self.index = Index::Bits(bits, numbers);
        }
    }
}

/// Sets the bits of a bucket's states, drops those that were set, and numbers the others from `first`.
#[inline]
fn mark<S: State>(words: &mut [u64], numbers: &mut [u32], bucket: &mut Vec<(S, u32)>, first: u32) {
    keep_where(bucket, |(state, _)| {
        let word = usize::try_from(state.to_index() / 64).ok().and_then(|word| words.get_mut(word));
        let (word, bit) = (word.unwrap_or_else(|| past_bound(state)), 1 << (state.to_index() % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    });
    if !numbers.is_empty() {
        (first..).zip(bucket.iter()).for_each(|(number, (state, _))| numbers[state.to_index() as usize] = number);
    }
}
