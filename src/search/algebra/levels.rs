//! A census and samples where moves are independent, so that each state has just one solution.
//!
//! The counts of the generators are then the wheels of a plain lock. Each has a polynomial, in which `x^d` counts its
//! positions that are `d` moves away, and the census is the product of those.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::code::{Code, Generator};
use super::commuting::Algebra;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::lots::{MOST_LOTS, draw, ranks};
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::search::bfs::Problem;
use crate::search::census::{Census, FARTHEST};
use crate::search::outcome::Method;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The least states of a census's last level are found by listing it, if it has at most so many.
const MOST_LISTED: u64 = 1 << 22;
/// A search can visit so many states, and a diagram can have so many nodes in a layer.
const MOST_SEARCHED: u64 = 1 << 34;
const MOST_DIAGRAM_NODES: f64 = 65_536.0;
const MOST_LEVELS: u64 = 1 << 24;

/// A generator as a wheel: for each way that it goes, the move, and how many positions are reached that way.
struct Wheel([(usize, usize); 2]);

impl Wheel {
    fn of(generator: &Generator) -> Self {
        let up = generator.most_up() as usize;
        Self([(generator.up.one, up), (generator.down.map_or(0, |way| way.one), generator.order as usize - 1 - up)])
    }

    /// Each position but the first, as a move and how many times it is made.
    fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.0.into_iter().flat_map(|(one, most)| (1..=most).map(move |times| (one, times)))
    }

    /// The terms of `levels` at one degree times the wheel's polynomial, less its first. `sums` has the partial sums.
    fn spread(&self, sums: &[BigUint], degree: usize) -> BigUint {
        self.0.iter().map(|&(_, most)| &sums[degree] - &sums[degree.saturating_sub(most)]).sum()
    }

    /// Multiplies `levels` by the wheel's polynomial, or divides them by it.
    fn apply(&self, levels: &mut [BigUint], divides: bool, budget: &Budget) -> Result<(), Stop> {
        let mut sums = vec![BigUint::ZERO];
        for (degree, level) in levels.iter_mut().enumerate() {
            budget.check_at(degree * 16 + 1023)?;
            let spread = self.spread(&sums, degree);
            if divides {
                *level -= &spread;
            }
            sums.push(&sums[degree] + &*level);
            if !divides {
                *level += spread;
            }
        }
        Ok(())
    }
}

/// The levels round one start, as far as some depth.
pub(crate) struct FreeLevels<'a, S> {
    algebra: &'a Algebra<S>,
    code: &'a Code,
    start: S,
    wheels: Vec<Wheel>,
    /// The most moves that each wheel and the later ones can take together.
    reaches: Vec<usize>,
    levels: Vec<BigUint>,
    _reservation: Reservation,
}

impl<'a, S: State> FreeLevels<'a, S> {
    /// Returns `None` unless the moves are independent, there is one start, and no state is dead.
    pub fn new(
        algebra: &'a Algebra<S>,
        problem: &Problem<S>,
        depth: u32,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let modular = algebra.decoder.wrapping().filter(|modular| modular.is_independent());
        let (Some(modular), &[start]) = (modular, problem.starts) else { return Ok(None) };
        if !problem.graph.dead.is_empty() || !problem.graph.is_start(start) {
            return Ok(None);
        }
        let (code, mut reaches) = (&modular.code, vec![0]);
        let wheels = Vec::from_iter(code.generators.iter().map(Wheel::of));
        wheels.iter().rev().for_each(|wheel| reaches.push(reaches[reaches.len() - 1] + wheel.0[0].1));
        reaches.reverse();
        let depth = reaches[0].min(depth as usize);
        if depth as u64 > MOST_LEVELS {
            return Ok(None);
        }
        budget.forced().note(Ran::FreeLevels);
        let _reservation =
            Reservation::new((depth + 1).saturating_mul(96 + modular.echelon.reached_bits() as usize / 2), budget)?;
        let mut levels = vec![BigUint::ZERO; depth + 1];
        levels[0] = 1u8.into();
        for (wheel, reach) in wheels.iter().zip(&reaches).rev() {
            wheel.apply(&mut levels[..=depth.min(*reach)], false, budget)?;
        }
        Ok(Some(Self { algebra, code, start, wheels, reaches, levels, _reservation }))
    }

    /// Returns `None` where another method should count, because it can also name the least of the farthest states.
    pub fn census(self, budget: &Budget) -> Result<Option<Census<S>>, Stop> {
        let (last, mut farthest) = (&self.levels[self.levels.len() - 1], BTreeSet::new());
        let is_listed = *last <= MOST_LISTED.into();
        if !is_listed && self.has_other_method() {
            return Ok(None);
        }
        for (turn, state) in self.last_level().take(if is_listed { usize::MAX } else { FARTHEST }).enumerate() {
            budget.check_at(turn)?;
            if farthest.len() < FARTHEST || Some(&state) < farthest.last() {
                farthest.insert(state);
            }
            if farthest.len() > FARTHEST {
                farthest.pop_last();
            }
        }
        let stopped = (self.levels.len() <= self.reaches[0]).then_some(Stop::Depth);
        Ok(Some(Census::exact(self.levels, farthest.into_iter().collect(), stopped, Method::Algebra)))
    }

    /// Draws from the level at `distance`, which is the last unless no state is so far. Returns `None` where another
    /// method should, since a seed must give what it gives there.
    pub fn sample(self, count: usize, distance: u32, seed: u64, budget: &Budget) -> Result<Option<Vec<S>>, Stop> {
        let Some(size) = self.levels.get(distance as usize) else { return Ok(Some(Vec::new())) };
        let count = usize::try_from(size).map_or(count, |size| size.min(count));
        if *size <= MOST_LOTS.into() {
            return draw(self.last_level(), count, seed, budget).map(Some);
        } else if self.has_other_method() {
            return Ok(None);
        }
        let _drawn = Reservation::new(count.saturating_mul(size_of::<S>() + size.bits() as usize / 4 + 128), budget)?;
        let mut seen = BTreeSet::new();
        let new = ranks(size, seed).filter(|rank| seen.insert(rank.clone())).take(count);
        let (mut drawn, mut levels) =
            (Vec::from_iter(new.map(|rank| (rank, distance as usize, self.start))), self.levels.clone());
        // Each wheel in turn takes the position in whose share of the ranks a draw lies.
        for wheel in &self.wheels {
            wheel.apply(&mut levels, true, budget)?;
            for (rank, left, state) in &mut drawn {
                budget.check()?;
                let mut positions = [(0, 0)].into_iter().chain(wheel.positions()).filter(|&(_, times)| times <= *left);
                let is_within = |&(_, times): &(usize, usize)| {
                    *rank < levels[*left - times] || {
                        *rank -= &levels[*left - times];
                        false
                    }
                };
                let (one, times) = positions.find(is_within).expect("the rank is below the level's size");
                (*left, *state) = (
                    *left - times,
                    (0..times).fold(*state, |state, _| self.algebra.take(Direction::Forward, state, one)),
                );
            }
        }
        Ok(Some(drawn.into_iter().map(|(_, _, state)| state).collect()))
    }

    /// Every state of the last level.
    fn last_level(&self) -> impl Iterator<Item = S> {
        // A state, the first wheel that it may still turn, and the moves that are left.
        let mut open = vec![(self.start, 0, self.levels.len() - 1)];
        std::iter::from_fn(move || {
            loop {
                let (state, wheel, left) = open.pop()?;
                if left == 0 {
                    return Some(state);
                }
                let fits = |left: usize| left <= self.reaches[wheel + 1];
                open.extend(fits(left).then_some((state, wheel + 1, left)));
                for (one, most) in self.wheels[wheel].0 {
                    let mut next = state;
                    for times in 1..=most.min(left) {
                        next = self.algebra.take(Direction::Forward, next, one);
                        open.extend(fits(left - times).then_some((next, wheel + 1, left - times)));
                    }
                }
            }
        })
    }

    /// Can a search visit these levels, or do moves tie only such near dials that a diagram is small?
    fn has_other_method(&self) -> bool {
        let mut bits = vec![0.0; self.code.sizes.len()];
        for (number, generator) in self.code.generators.iter().enumerate() {
            let steps = self.code.steps(number);
            let crossed = &mut bits[steps[0].0 as usize..steps[steps.len() - 1].0 as usize];
            crossed.iter_mut().for_each(|bits| *bits += f64::from(generator.order).log2());
        }
        let is_narrow = self.algebra.dials().is_some() && bits.iter().all(|&bits| bits <= MOST_DIAGRAM_NODES.log2());
        is_narrow || self.levels.iter().sum::<BigUint>() <= MOST_SEARCHED.into()
    }
}
