//! Gaussian elimination where the sizes need not be prime or alike: the Howell form.
//!
//! A row has what some moves add to each dial, and then the count of each generator that it takes:
//!
//! ```text
//!   dials   | counts
//!   1 0 3 2 | 1 0 0 4 0      a row's first number, its *pivot*, divides the size of that column
//!       2 1 | 0 1 7 0 0
//!           |   5 0 5 5      rows that start among the counts change no dial: they span the *kernel*
//! ```
//!
//! The rows after any column span all that is zero up to it. So reducing a row by them finds one solution, or proves that
//! there is none. Every other solution is that one plus exactly one choice of multiples of the kernel's rows.

use std::ops::Range;

use super::code::Code;
use super::rows::{ALIGNMENT, Columns};
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::hash;
use crate::runtime::vec::BudgetedVec;

pub(super) struct Echelon {
    columns: Columns,
    /// The columns of the counts. There are none if only classes are wanted.
    counts: Range<usize>,
    /// For each column, its pivot and where that row begins. A column with no row has its size as its pivot.
    pivots: Vec<(u32, Option<usize>)>,
    rows: BudgetedVec<u64>,
}

impl Echelon {
    pub fn new(code: &Code, with_counts: bool, budget: &Budget) -> Result<Self, Stop> {
        let mut sizes = code.sizes.clone();
        sizes.resize(sizes.len().next_multiple_of(ALIGNMENT), 1);
        let counts = sizes.len()..sizes.len() + if with_counts { code.generators.len() } else { 0 };
        sizes.extend(code.generators[..counts.len()].iter().map(|generator| generator.order));
        sizes.resize(sizes.len().next_multiple_of(ALIGNMENT), 1);
        let pivots = sizes.iter().map(|&size| (size, None)).collect();
        let mut echelon =
            Self { columns: Columns::new(sizes, Isa::of(budget)), counts, pivots, rows: BudgetedVec::default() };
        echelon.rows.reserve(code.generators.len().min(echelon.pivots.len()) * echelon.columns.words(), budget)?;
        for number in 0..code.generators.len() {
            budget.check()?;
            let steps = code.steps(number).iter().map(|&(dial, by)| (dial as usize, by));
            let row = echelon.columns.row(steps.chain(with_counts.then_some((echelon.counts.start + number, 1))));
            echelon.insert(row, budget)?;
        }
        Ok(echelon)
    }

    fn insert(&mut self, mut row: Vec<u64>, budget: &Budget) -> Result<(), Stop> {
        let (mut from, words) = (0, row.len());
        while let Some(column) = self.reduce(&mut row, from..self.pivots.len()) {
            // Both rows are replaced by sums of the two: one starts with their common divisor, and one with 0.
            let ((pivot, place), own) = (self.pivots[column], self.columns.get(&row, column));
            let (divisor, s, t) = extended_euclid(pivot.into(), own.into());
            let place = place.unwrap_or(self.rows.len());
            self.rows.resize(self.rows.len().max(place + words), 0, budget)?;
            let old = &mut self.rows[place..][..words];
            let [new, rest] = [(s, t), (-i64::from(own) / divisor, i64::from(pivot) / divisor)].map(|(a, b)| {
                let mut sum = vec![0; words];
                self.columns.add(&mut sum, old, a, column);
                self.columns.add(&mut sum, &row, b, column);
                sum
            });
            old.copy_from_slice(&new);
            (self.pivots[column], row, from) = ((divisor as u32, Some(place)), rest, column + 1);
        }
        Ok(())
    }

    /// Makes these columns of `row` zero, from the left. It stops at one that it can only make smaller, and returns it.
    #[inline]
    fn reduce(&self, row: &mut [u64], mut columns: Range<usize>) -> Option<usize> {
        while let Some(column) = self.columns.next_nonzero(row, columns.start).filter(|&column| column < columns.end) {
            let ((pivot, place), own) = (self.pivots[column], self.columns.get(row, column));
            let (times, rest) = if pivot == 1 { (own, 0) } else { (own / pivot, own % pivot) };
            if let Some(place) = place.filter(|_| times > 0) {
                self.columns.add(row, &self.rows[place..][..row.len()], -i64::from(times), column);
            }
            if rest != 0 {
                return Some(column);
            }
            columns.start = column + 1;
        }
        None
    }

    /// A number that is the same for any two states with a path between them.
    pub fn class_of(&self, positions: impl Iterator<Item = (usize, u32)>) -> u64 {
        let (mut row, mut class, mut from) = (self.columns.row(positions), 0, 0);
        while let Some(column) = self.reduce(&mut row, from..self.counts.start) {
            (class, from) = (hash((class, column, self.columns.get(&row, column))), column + 1);
        }
        class
    }

    /// The counts of some solution that takes these numbers off the dials, if there is one.
    pub fn solve(&self, excess: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        let mut row = self.columns.row(excess.enumerate());
        self.reduce(&mut row, 0..self.counts.start).is_none().then(|| self.counts_of(&row))
    }

    /// The counts of each row of the kernel, and how many different multiples it has.
    pub fn kernel(&self) -> impl Iterator<Item = (Vec<u32>, u32)> {
        self.rows_in(self.counts.clone()).map(|(place, multiples)| (self.counts_of(&self.rows[place..]), multiples))
    }

    /// How many solutions there are to any question that has one, or `u64::MAX` if there are more.
    pub fn kernel_size(&self) -> u64 {
        self.rows_in(self.counts.clone()).fold(1, |all, (_, multiples)| all.saturating_mul(multiples.into()))
    }

    /// The base-2 logarithm of how many states can be reached from any one.
    pub fn reached_bits(&self) -> f64 {
        self.rows_in(0..self.counts.start).map(|(_, multiples)| f64::from(multiples).log2()).sum()
    }

    /// About the nanoseconds that [`solve`](Self::solve) takes.
    pub fn effort(&self) -> u64 {
        (self.counts.start * (8 + self.columns.words() / 2)) as u64
    }

    fn rows_in(&self, columns: Range<usize>) -> impl Iterator<Item = (usize, u32)> {
        columns.filter_map(|column| Some((self.pivots[column].1?, self.columns.sizes[column] / self.pivots[column].0)))
    }

    fn counts_of(&self, row: &[u64]) -> Vec<u32> {
        self.counts.clone().map(|column| self.columns.get(row, column)).collect()
    }
}

/// The greatest common divisor, and `s` and `t` such that it is `s·a + t·b`.
fn extended_euclid(a: i64, b: i64) -> (i64, i64, i64) {
    if b == 0 {
        return (a, 1, 0);
    }
    let (divisor, s, t) = extended_euclid(b, a % b);
    (divisor, t, s - a / b * t)
}
