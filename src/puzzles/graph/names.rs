//! The names of a graph's vertices, which are numbered in the order of their first mention.

use std::borrow::Borrow;
use std::hash::Hash;

use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// What may name a vertex: any value, or the `str` of a file.
pub trait Name {
    /// What holds the names of one graph.
    type Table: Send + Sync;

    /// The name of a vertex.
    fn get(table: &Self::Table, number: usize) -> &Self;
}

impl<N: Send + Sync> Name for N {
    type Table = Values<N>;

    fn get(table: &Values<N>, number: usize) -> &N {
        &table.values[number]
    }
}

#[derive(Debug)]
pub struct Values<N> {
    values: BudgetedVec<N>,
    numbers: Numbers,
}

impl<N: Hash + Eq> Values<N> {
    pub(super) fn new() -> Self {
        Self { values: BudgetedVec::default(), numbers: Numbers::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn find<Q: Hash + Eq + ?Sized>(&self, name: &Q) -> Option<u32>
    where
        N: Borrow<Q>,
    {
        self.numbers.find(hash(name), |number| self.values[number].borrow() == name)
    }

    /// The number of a name, which is added if it is new.
    pub(super) fn add(&mut self, name: N, budget: &Budget) -> Result<u32, Stop> {
        if let Some(known) = self.find(&name) {
            return Ok(known);
        }
        let number = self.numbers.add(hash(&name), budget)?;
        self.values.push(name, budget).map(|()| number)
    }
}

/// Each name's number and short hash. With the hash at hand, the table grows without reading any name.
#[derive(Debug, Default)]
pub(super) struct Numbers(BudgetedTable<(u32, u32)>);

/// Repeats a short hash, since hashbrown reads both the high and the low bits.
fn widen(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

impl Numbers {
    #[inline]
    pub fn find(&self, hash: u64, is_same: impl Fn(usize) -> bool) -> Option<u32> {
        let short = hash as u32;
        self.0.find(widen(short), |&(number, own)| own == short && is_same(number as usize)).map(|entry| entry.0)
    }

    /// Gives the next number to a new name.
    pub fn add(&mut self, hash: u64, budget: &Budget) -> Result<u32, Stop> {
        let (entry, rehash) = ((self.0.len() as u32, hash as u32), |entry: &(u32, u32)| widen(entry.1));
        self.0.reserve(1, rehash, budget)?.insert_unique(rehash(&entry), entry, rehash);
        Ok(entry.0)
    }
}
