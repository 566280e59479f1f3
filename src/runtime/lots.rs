//! Seeded random choices. Samples and stored files depend on all of this, so it must never change.

use std::collections::BinaryHeap;

use num_bigint::BigUint;

use super::budget::Budget;
use super::reservation::Reservation;
use super::stop::Stop;
use crate::space::state::State;

/// A level of more states than this is sampled by rank, where there is a decision diagram.
pub(crate) const MOST_LOTS: u64 = 1 << 30;

/// Gives each state a lot that depends only on the seed and its bits, and keeps the `count` with the least lots.
pub(crate) fn draw<S: State>(
    states: impl Iterator<Item = S>,
    count: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<S>, Stop> {
    let _reservation = Reservation::new(count.saturating_mul(size_of::<(u64, S)>() + size_of::<S>()), budget)?;
    let mut drawn = BinaryHeap::with_capacity(count + 1);
    for (turn, state) in states.enumerate() {
        budget.check_at(turn)?;
        let lot = (0..S::WIDTH).step_by(64).fold(mix(seed), |lot, shift| mix(lot ^ state.bits_at(shift)));
        if drawn.len() < count || drawn.peek().is_some_and(|&worst| (lot, state) < worst) {
            drawn.push((lot, state));
        }
        if drawn.len() > count {
            drawn.pop();
        }
    }
    let mut states = Vec::with_capacity(count);
    while let Some((_, state)) = drawn.pop() {
        budget.check_at(states.len())?;
        states.push(state);
    }
    states.reverse();
    Ok(states)
}

/// An endless stream of numbers below `limit`, each as likely as any other.
pub(crate) fn ranks(limit: &BigUint, seed: u64) -> impl Iterator<Item = BigUint> {
    let (digits, mut stream) = (limit.bits().div_ceil(32), numbers(seed).map(|number| number as u32));
    let rank = move || BigUint::new(stream.by_ref().take(digits as usize).collect()) >> (digits * 32 - limit.bits());
    std::iter::repeat_with(rank).filter(move |rank| rank < limit)
}

/// An endless stream of 64 random bits at a time.
pub(crate) fn numbers(seed: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mix(mix(seed))), |&last| Some(mix(last)))
}

/// One step of the SplitMix64 generator.
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
