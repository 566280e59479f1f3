//! Bounded spaces whose states are places, and whose moves are straight or diagonal steps.

use super::cells::Cells;
use super::rules::{Reversible, Weighted};
use super::units::{Kind, Total, Units, pell};

/// A map, as a search for a cheapest route sees it.
pub(crate) trait Lattice: Weighted<Weight = u64> + Reversible + Sized {
    type Place: Copy + Sync;

    fn place(&self, state: Self::State) -> Self::Place;

    /// The straight and the diagonal steps between two places, were there no walls. This keeps the triangle inequality.
    fn steps_apart(&self, from: &Self::Place, to: &Self::Place) -> [u32; 2];

    /// No straight step has a weight outside these two. Nor has a diagonal one, before it is made [diagonal](Units::diagonal).
    fn weight_range(&self) -> [u64; 2];

    /// The weight of a straight step into a state.
    fn weight_into(&self, state: Self::State) -> u64;

    /// A bit for each step into `state` that is allowed and passes `test`, which is given its other end and whether its
    /// weight is diagonal. That end may be a wall. A space with over 64 steps is not asked.
    fn steps_into(&self, state: Self::State, test: impl Fn(Self::State, bool) -> bool) -> u64;

    /// A function from the number of such a bit to the step's other end, the place of that, and whether it is diagonal.
    fn step_into(&self, state: Self::State) -> impl Fn(usize) -> (Self::State, Self::Place, bool);

    /// Its cells and their weights, if it has those, and its steps are just the four to the nearest cells.
    fn as_tiles(&self) -> Option<TiledMap<'_>> {
        None
    }

    /// The same places and steps, with no walls and no costs.
    fn without_walls(&self) -> Self;

    /// Does its [`LowerBound`](crate::LowerBound) give the very steps between two places of that map?
    fn has_exact_bound(&self) -> bool;

    /// At most the total between two places, if the units are exact and no step is free.
    #[inline(always)]
    fn cost_between(&self, units: Units) -> Option<impl Fn(&Self::Place, &Self::Place) -> Total> {
        let least = self.weight_range()[0];
        let totals = [units.add(0, least), if units.is_decimal() { 0 } else { units.add(0, units.diagonal(least)) }];
        // The bound multiplies a step's total by a number of steps.
        (units.is_exact() && (1..1 << 108).contains(&totals[0])).then_some(
            #[inline(always)]
            move |from: &_, to: &_| {
                let steps = self.steps_apart(from, to).map(Total::from);
                totals[0] * steps[0] + totals[1] * steps[1]
            },
        )
    }
}

/// Cells with the weight of a step into each.
#[derive(Clone, Copy)]
pub(crate) struct TiledMap<'a> {
    pub cells: &'a Cells,
    /// For each cell, its place in `weights`. If there are none, that is the cell's own number.
    pub codes: &'a [u8],
    pub weights: &'a [u64],
}

impl TiledMap<'_> {
    #[inline(always)]
    pub fn weight(&self, cell: usize) -> u64 {
        self.weights[self.codes.get(cell).map_or(cell, |&code| code.into())]
    }
}

/// Octile totals of 64 bits have this convergent of √2, as its numerator and denominator.
const NARROW_PELL: (u64, u64) = (pell(1 << 30).0 as u64, pell(1 << 30).1 as u64);

/// Exact [totals](super::units) in 62 bits, for a space in which no path costs much.
#[derive(Clone, Copy)]
pub(crate) struct NarrowUnits {
    wide: Units,
    /// How many of a weight's low bits say that it is diagonal, and the totals of one straight and one diagonal unit.
    flag_bits: u64,
    factors: [u64; 2],
}

impl NarrowUnits {
    /// Units for paths of so many `moves`, of at most the weight `most`.
    #[inline]
    pub fn new(wide: Units, most: u64, moves: u64) -> Option<Self> {
        let (p, q) = NARROW_PELL;
        // A bound on the rest of the way may add as much again.
        let longest = 2 * u128::from(most) * u128::from(moves);
        match wide.kind {
            Kind::Decimal if longest < 1 << 62 => Some(Self { wide, flag_bits: 0, factors: [1, 1] }),
            Kind::Octile if longest < q.into() => Some(Self { wide, flag_bits: 1, factors: [q, p] }),
            _ => None,
        }
    }

    /// The same, in a form that the compiler can see through, if no weight is diagonal.
    #[inline(always)]
    pub fn as_decimal(self) -> Option<Self> {
        (self.flag_bits == 0).then_some(Self { wide: self.wide, flag_bits: 0, factors: [1, 1] })
    }

    /// The total of one move.
    #[inline(always)]
    pub fn total(self, weight: u64) -> u64 {
        (weight >> self.flag_bits) * if weight & self.flag_bits == 0 { self.factors[0] } else { self.factors[1] }
    }

    /// The wide total of a path that has this narrow one.
    #[inline]
    pub fn widen(self, total: u64) -> Total {
        let (p, q) = NARROW_PELL;
        if self.flag_bits == 0 {
            return total.into();
        }
        // p is its own inverse modulo q.
        let diagonals = total % q * p % q;
        self.wide.add(self.wide.add(0, (total - diagonals * p) / q * 2), diagonals * 2 + 1)
    }

    /// At most the wide total of any path whose narrow one is at least `bound`.
    #[inline]
    pub fn widen_bound(self, bound: u64) -> Total {
        if self.flag_bits == 0 { bound.into() } else { self.wide.add(0, bound / NARROW_PELL.1 * 2) }
    }
}
