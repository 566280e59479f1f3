//! Counts the shortest paths by formula, and lists them.
//!
//! With no dead states, a shortest path is any order of a best solution. Call those the *free* paths. From them are taken
//! the ones that meet a dead state, sorted by the last that they meet. If any are left, they are the shortest paths.

use num_bigint::BigUint;

use super::commuting::{Algebra, Nearest, attempt, open_ends};
use super::multinomial::Primes;
use super::solutions::Wanted;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::count::BigCount;
use crate::search::long_arithmetic::product;
use crate::search::path_layers::Cursor;
use crate::space::direction::Direction;
use crate::space::state::{PackedBits, State};
use crate::space::units::Total;

/// The formula is not tried on longer paths, since it needs every prime up to their length.
const LONGEST: Total = 1 << 24;
/// Decoding may try a candidate for each state of a bounded space, and at least so many.
const LEAST_CANDIDATES: u64 = 1 << 22;

pub(crate) struct FreePaths<S> {
    algebra: Algebra<S>,
    /// In order of their starts, each of which begins a path.
    pairs: Nearest<S>,
    /// The goals, and then the dead states that lie on a free path, nearest to the goals first.
    ends: Vec<End>,
    goals: usize,
    primes: Primes,
    /// The moves or the cost of each path.
    pub total: Total,
    pub count: BigCount,
    reservation: Reservation,
}

struct End {
    positions: Vec<u32>,
    /// The free distance to the nearest goal.
    left: Total,
    /// The free paths from here to a goal that meet no dead state after this one.
    onward: BigUint,
}

impl<S: State> FreePaths<S> {
    /// Returns `None` if the formula does not apply, takes too long, or leaves no path.
    pub fn find(algebra: &Algebra<S>, problem: &Problem<S>, budget: &Budget) -> Result<Option<Self>, Stop> {
        if !algebra.decoder.finds_all() || problem.graph.dead.rules().is_some() || !problem.has_open_ends() {
            return Ok(None);
        }
        let most = problem.graph.properties.bound.map_or(u64::MAX, |states| states.max(LEAST_CANDIDATES));
        Ok(attempt(budget, most, |job| Self::count(algebra, problem, job))?.flatten())
    }

    fn count(algebra: &Algebra<S>, problem: &Problem<S>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (graph, decoder) = (&problem.graph, &algebra.decoder);
        let [starts, goals] = open_ends(problem, budget)?;
        let pairs = algebra.nearest([&starts, &goals], Wanted::All, budget)?;
        let lightest = decoder.totals.iter().copied().min().unwrap_or(1);
        let Some(total) = pairs.first().map(|(_, best)| best.total).filter(|total| total / lightest <= LONGEST) else {
            return Ok(None);
        };
        let (primes, count) = (Primes::up_to((total / lightest) as usize), BigCount(BigUint::ZERO));
        let (algebra, ends, reservation) = (algebra.clone(), Vec::new(), Reservation::default());
        let mut paths = Self { algebra, pairs, ends, goals: goals.len(), primes, total, count, reservation };
        goals.iter().try_for_each(|&goal| paths.add_end(paths.algebra.positions(goal), 0, 1u8.into(), budget))?;

        let mut starts = Vec::from_iter(paths.pairs.iter().map(|&(start, _)| start));
        starts.dedup();
        let from = Vec::from_iter(starts.iter().map(|&start| paths.algebra.positions(start)));
        let mut dead = BudgetedVec::default();
        for state in graph.dead.iter().filter(|&state| graph.successors.admits(state)) {
            budget.check()?;
            dead.extend(
                paths
                    .left_on_path(&from, &paths.algebra.positions(state), budget)?
                    .map(|left| (left, state))
                    .as_slice(),
                budget,
            )?;
        }
        dead.sort_seldom(Ord::cmp, budget)?;
        dead.as_vec_mut().dedup();
        for &(left, state) in dead.iter() {
            let own = paths.algebra.positions(state);
            let onward = paths.onward(&own, left, budget)?;
            paths.add_end(own, left, onward, budget)?;
        }
        for (start, from) in starts.into_iter().zip(from) {
            let count = paths.onward(&from, total, budget)?;
            if count == BigUint::ZERO {
                paths.pairs.retain(|pair| pair.0 != start);
            }
            paths.count.0 += count;
        }
        Ok((!paths.pairs.is_empty()).then_some(paths))
    }

    fn add_end(&mut self, positions: Vec<u32>, left: Total, onward: BigUint, budget: &Budget) -> Result<(), Stop> {
        let bytes = 192 + size_of_val(&positions[..]) + onward.bits() as usize / 4;
        self.ends.push(End { positions, left, onward });
        self.reservation.cover(self.ends.len() * bytes, budget)
    }

    /// The free distance from a state to the goals, if a free path from one of `starts` passes it.
    fn left_on_path(&self, starts: &[Vec<u32>], state: &[u32], budget: &Budget) -> Result<Option<Total>, Stop> {
        let (decoder, mut left) = (&self.algebra.decoder, None);
        for goal in &self.ends[..self.goals] {
            left = decoder.within(state, &goal.positions, left.unwrap_or(self.total), budget)?.or(left);
        }
        let Some(left) = left else { return Ok(None) };
        for start in starts {
            if decoder.within(start, state, self.total - left, budget)?.is_some() {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }

    /// The free paths from a state with so much `left` that meet none of the dead states in `ends`.
    fn onward(&self, from: &[u32], left: Total, budget: &Budget) -> Result<BigUint, Stop> {
        let (decoder, mut all, mut blocked) = (&self.algebra.decoder, BigUint::ZERO, BigUint::ZERO);
        for (number, end) in self.ends.iter().enumerate().take_while(|(_, end)| end.left <= left) {
            budget.check()?;
            if !decoder.is_beyond(from, &end.positions, left - end.left, budget)
                && let Some(best) = decoder.decode(from, &end.positions, Wanted::All, budget)?
                && best.total == left - end.left
            {
                *if number < self.goals { &mut all } else { &mut blocked } +=
                    product(&best.solutions.count(&self.primes, budget)?, &end.onward, budget)?;
            }
        }
        Ok(all - blocked)
    }

    /// Does a path go on from a state of a free path, with so much `left`? A dead state blocks all its own paths.
    fn goes_on(&self, state: S, left: Total, budget: &Budget) -> Result<bool, Stop> {
        let mut dead = self.ends[self.goals..].iter().take_while(|end| end.left <= left).peekable();
        let Some(from) = dead.peek().map(|_| self.algebra.positions(state)) else { return Ok(true) };
        let is_clear = dead.all(|end| self.algebra.decoder.is_beyond(&from, &end.positions, left - end.left, budget));
        Ok(is_clear || self.onward(&from, left, &budget.side_job(None))? != BigUint::ZERO)
    }

    /// The states of all the paths. Each is left once, since the ways on from it do not depend on the way to it.
    pub fn states(&self, budget: &Budget) -> Result<BudgetedVec<S>, Stop> {
        let (totals, mut seen) = (&self.algebra.decoder.totals, BudgetedTable::default());
        for start in self.pairs.iter().map(|pair| pair.0) {
            let (mut path, mut moves, mut after) = (vec![start], Vec::new(), None);
            let (mut made, mut left) = (vec![0; totals.len()], self.total);
            path.truncate(seen.insert(start, hash(start), budget)?.into());
            while !path.is_empty() {
                budget.check()?;
                match self.least_next(&path, (&made, left), after.take(), budget)? {
                    Some((next, one)) if seen.insert(next, hash(next), budget)? => {
                        budget.count_alone(1)?;
                        path.push(next);
                        moves.push(one);
                        (made[one], left) = (made[one] + 1, left - totals[one]);
                    }
                    Some((next, _)) => after = Some(next),
                    None => {
                        after = path.pop();
                        moves.pop().into_iter().for_each(|one| (made[one], left) = (made[one] - 1, left + totals[one]));
                    }
                }
            }
        }
        BudgetedVec::collect(seen.iter().copied(), budget)
    }

    /// The moves of the first path.
    pub fn distance(&self) -> u32 {
        let totals = &self.algebra.decoder.totals;
        if let Some(&each) = totals.first().filter(|&each| totals.iter().all(|total| total == each)) {
            return (self.total / each) as u32;
        }
        let mut first = Cursor::default();
        self.next_path(&mut first, &Budget::new()).map_or(0, |_| first.moves.len() as u32)
    }

    /// Moves `cursor` to the next path in order of states, or to the first if it has none. Says whether there is one.
    pub fn next_path(&self, Cursor { path, moves, .. }: &mut Cursor<S>, budget: &Budget) -> Result<bool, Stop> {
        let (totals, mut after) = (&self.algebra.decoder.totals, path.pop());
        moves.pop();
        let (mut made, mut left) = (vec![0; totals.len()], self.total);
        moves.iter().for_each(|&one| (made[one], left) = (made[one] + 1, left - totals[one]));
        while path.is_empty() || left > 0 {
            // A short path is made whatever the time.
            if path.len() % 64 == 63 {
                budget.check()?;
            }
            if path.is_empty() {
                let Some(start) = self.pairs.iter().map(|pair| pair.0).find(|&start| Some(start) > after) else {
                    return Ok(false);
                };
                path.push(start);
                after = None;
            } else if let Some((next, one)) = self.least_next(path, (&made, left), after.take(), budget)? {
                path.push(next);
                moves.push(one);
                (made[one], left) = (made[one] + 1, left - totals[one]);
            } else {
                after = path.pop();
                moves.pop().into_iter().for_each(|one| (made[one], left) = (made[one] - 1, left + totals[one]));
            }
        }
        Ok(true)
    }

    /// The least state beyond `after` by which `path` goes on, and the move to it.
    fn least_next(
        &self,
        path: &[S],
        (made, left): (&[u32], Total),
        mut after: Option<S>,
        budget: &Budget,
    ) -> Result<Option<(S, usize)>, Stop> {
        let pairs = self.pairs.iter().filter(|pair| pair.0 == path[0]);
        let mut moves = Vec::from_iter(pairs.flat_map(|(_, best)| best.solutions.next_moves(made)));
        usize::sort(&mut moves);
        moves.dedup();
        let steps = || moves.iter().map(|&one| (self.algebra.take(Direction::Forward, path[path.len() - 1], one), one));
        while let Some((next, one)) = steps().filter(|step| Some(step.0) > after).min() {
            if self.goes_on(next, left - self.algebra.decoder.totals[one], budget)? {
                return Ok(Some((next, one)));
            }
            after = Some(next);
        }
        Ok(None)
    }
}
