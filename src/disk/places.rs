//! Where each state of a bounded space lies in the bit vector of a census on disk, and the kernel that sweeps it.
//!
//! A state's place is its own number, unless the space is [split by parity](crate::kernels::parity). Then the even half
//! comes before the odd one, and a level has only one of them to read and write.

use std::ops::ControlFlow;

use super::layout::Summary;
use crate::kernels::isa::Isa;
use crate::kernels::parity::ParitySplit;
use crate::kernels::sweep::{Carried, Sweep};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::store::dead::words_of;

pub(super) struct Places<'a> {
    pub split: Option<&'a ParitySplit>,
    pub sweep: Option<&'a dyn Sweep>,
    /// The words of the listed dead states: by their numbers, and if the space is split, by their places.
    dead: &'a [(usize, u64)],
    split_dead: BudgetedVec<(usize, u64)>,
}

impl<'a> Places<'a> {
    pub fn new(
        sweep: Option<&'a dyn Sweep>,
        split: Option<&'a ParitySplit>,
        dead: &'a [(usize, u64)],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let sweep = split.map(|split| &*split.sweep).or(sweep);
        let mut places = Self { split, sweep, dead, split_dead: BudgetedVec::default() };
        if let Some(split) = split {
            let states = dead.iter().flat_map(|&(word, bits)| ones(word, bits)).filter(|&own| own / 2 < split.bound);
            places.split_dead = words_of(BudgetedVec::collect(states.map(|own| places.place(own)), budget)?, budget)?;
        }
        Ok(places)
    }

    /// A number past the bound stays as it is.
    #[inline]
    pub fn place(&self, state: u64) -> u64 {
        let split = self.split.filter(|split| state / 2 < split.bound);
        split.map_or(state, |split| split.parity(state) as u64 * split.bound + split.index(state))
    }

    #[inline]
    pub fn state(&self, place: u64) -> u64 {
        self.split.map_or(place, |split| split.state(place % split.bound, (place / split.bound) as usize))
    }

    pub fn dead_words(&self) -> &[(usize, u64)] {
        if self.split.is_some() { &self.split_dead } else { self.dead }
    }

    /// Offers the state at a place to a summary, and breaks if no later place in its half can hold one of the least.
    pub fn offer(&self, place: u64, summary: &mut Summary) -> ControlFlow<()> {
        let lesser = self.split.map_or(place, |split| split.pair(place % split.bound)[0]);
        if summary.is_full_below(lesser) {
            return ControlFlow::Break(());
        }
        summary.offer_index(self.state(place));
        ControlFlow::Continue(())
    }

    /// The stretch that a way leads to from another. There must be a kernel.
    #[inline]
    pub fn target(&self, stretch: usize, way: usize) -> Option<usize> {
        let (sweep, (own, parity)) = (self.sweep?, self.in_half(stretch));
        Some(sweep.target(own, way)? + parity * self.half())
    }

    /// Adds to `out` the states that a way leads to from a stretch, which has this `place` in some `words`.
    #[inline]
    pub fn carry(&self, way: usize, (stretch, words, place): (usize, &[u64], usize), out: &mut [u64], isa: Isa) {
        let (number, parity) = self.in_half(stretch);
        self.sweep.inspect(|sweep| sweep.carry(way, Carried { number, words, place, parity }, out, isa));
    }

    /// The number of a stretch in its half, and the parity of the other half.
    #[inline]
    fn in_half(&self, stretch: usize) -> (usize, usize) {
        stretch.checked_sub(self.half()).map_or((stretch, 1), |odd| (odd, 0))
    }

    /// The stretches in a half, or 0 if the space is not split.
    #[inline]
    fn half(&self) -> usize {
        self.split.map_or(0, |split| split.stretches)
    }
}
