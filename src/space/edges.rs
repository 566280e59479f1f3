//! A state's moves with their weights, for work that is not hot.

use super::rules::{Space, Weighted};
use super::units::Units;
use super::weight::WeightBits;

/// Emits each successor with the weight of its move. That is 1 unless `by_cost` and the space has costs.
///
/// A move with a bad weight is left out. A search that meets it reports it.
pub(crate) fn edges<P: Space>(space: &P, state: P::State, by_cost: bool, mut emit: impl FnMut(P::State, u64)) {
    match space.as_weighted().filter(|_| by_cost) {
        Some(weighted) => weighted.weighted_successors(state, |next, weight| {
            weight.to_bits().into_iter().for_each(|bits| emit(next, bits));
        }),
        None => space.successors(state, |next| emit(next, 1)),
    }
}

/// What the bits of a space's weights stand for.
pub(crate) fn units_of<P: Weighted>(space: &P) -> Units {
    if P::Weight::IS_FLOAT { Units::FLOAT } else { space.units() }
}
