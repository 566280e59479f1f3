//! Finds one shortest path by algebra, and says what a search is to do where that fails.

use super::bound::FreeBound;
use super::commuting::{Algebra, Commuting, Nearest, attempt, open_ends};
use super::decoder::Kind;
use super::order::live_order;
use super::solutions::Wanted;
use crate::runtime::stop::Stop;
use crate::search::outcome::{Attempt, Method, Proof};
use crate::search::task::{Solution, Task};
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// A search of fewer states is not worth beginning.
const LEAST_TRIED: u64 = 1 << 10;
/// The states that are tried where decoding is out of reach, and a whole search is too.
const LAST_TRY_BYTES: u64 = 4 << 20;
/// The candidates of the first round for counters, and of the last where many variables are free.
const FIRST_CANDIDATES: u64 = 1 << 16;
const CANDIDATES_IF_WIDE: u64 = 1 << 22;
const MOST_SURPLUS: usize = 12;
/// A search from both ends can cross a space of so many bits.
const SEARCHABLE_BITS: f64 = 48.0;

/// How decoding ends.
enum Decoded<S> {
    Nearest(Nearest<S>),
    /// A search that had a share of the time was quicker.
    Searched(Solution),
    TooWide,
}

impl<S: State> Commuting<S> {
    /// Solves a task of these moves.
    pub(crate) fn solve(&self, task: Task<'_, S>) -> Solution {
        match self.algebra(task.is_by_cost(), task.budget()) {
            Ok(Some(algebra)) => algebra.solve(task),
            Ok(None) => task.bidirectional(),
            Err(reason) => task.stopped(Method::Algebra, reason),
        }
    }
}

impl<S: State> Algebra<S> {
    fn solve(&self, mut task: Task<'_, S>) -> Solution {
        let budget = task.budget();
        let [starts, goals] = match open_ends(&task.problem, budget) {
            Ok(ends) => ends,
            Err(reason) => return task.stopped(Method::Algebra, reason),
        };
        let proof = if self.decoder.wrapping().is_some() { Proof::Invariant } else { Proof::Exhausted };
        let (start, best) = match self.decode([&starts, &goals], &mut task) {
            Ok(Decoded::Nearest(nearest)) if nearest.is_empty() => return task.unreachable(Method::Algebra, proof),
            Ok(Decoded::Nearest(mut nearest)) => nearest.swap_remove(0),
            Ok(Decoded::Searched(solution)) => return solution,
            Ok(Decoded::TooWide) => return self.search_if_possible([&starts, &goals], task),
            Err(reason) => return task.stopped(Method::Algebra, reason),
        };
        let path = task.prove_total(best.total).and_then(|()| match task.needs_path() || task.has_dead() {
            _ if task.needs_all_paths() => Ok(None),
            true => Ok(live_order(self, (start, best.solutions.any()), |state| task.is_dead(state), budget)?),
            false => Ok(Some(Default::default())),
        });
        match path {
            Ok(Some(path)) => task.found_total(Method::Algebra, best.total, path),
            Ok(None) => {
                let bound = FreeBound { algebra: self, graph: task.problem.graph, goals: &goals, budget };
                if task.is_by_cost() { task.a_star_in_turns(&bound, false) } else { task.guided(&bound) }
            }
            Err(halt) => task.end(Method::Algebra, Err(halt)),
        }
    }

    /// Where decoding takes long, a search has a small share of that time first, since the ends may be near.
    fn decode(&self, ends: [&[S]; 2], task: &mut Task<'_, S>) -> Result<Decoded<S>, Stop> {
        let (budget, pairs) = (task.budget(), (ends[0].len() as u64).saturating_mul(ends[1].len() as u64));
        let nearest = |most| attempt(budget, most, |job| self.nearest(ends, Wanted::One, job));
        let mut search = |states: u64| {
            let mut solution = (states >= LEAST_TRIED).then(|| task.try_bidirectional(states))??;
            (solution.stop() != Some(&mut Stop::Memory)).then_some(Decoded::Searched(solution))
        };
        let Kind::Counters(counters) = &self.decoder.kind else {
            let candidates = self.decoder.wrapping().map_or(1, |modular| modular.candidates);
            let is_affordable = candidates.saturating_mul(pairs) <= budget.max_candidates();
            return Ok(match search(if is_affordable { self.states_to_try(pairs) } else { 0 }) {
                Some(searched) => searched,
                None if !is_affordable && pairs > 1 => Decoded::TooWide,
                None => nearest(u64::MAX)?.map_or(Decoded::TooWide, Decoded::Nearest),
            });
        };
        // No one can tell how long counters take, so they and the search start again in rounds.
        let last = if counters.surplus() > MOST_SURPLUS { CANDIDATES_IF_WIDE } else { budget.max_candidates() };
        for most in std::iter::successors(Some(FIRST_CANDIDATES), |&most| (most < last).then(|| most.saturating_mul(4)))
        {
            if let Some(decoded) = nearest(most)?.map(Decoded::Nearest).or_else(|| search(most / 16)) {
                return Ok(decoded);
            }
        }
        Ok(Decoded::TooWide)
    }

    /// Proves what it can with no decoding. It then searches, unless the search would be sure to run out of memory.
    fn search_if_possible(&self, [starts, goals]: [&[S]; 2], mut task: Task<'_, S>) -> Solution {
        let budget = task.budget();
        let bound_from = |&start: &S| {
            let from = self.positions(start);
            budget
                .limit(goals.iter())
                .map(move |&goal| self.decoder.lower_bound(&from, &self.positions(goal), budget))
                .min()
        };
        let bound = budget.limit(starts.iter()).filter_map(bound_from).min().unwrap_or(0);
        if let Err(halt) = budget.check().map_err(Halt::from).and_then(|()| task.prove_total(bound)) {
            return task.end(Method::Algebra, Err(halt));
        }
        let Some(modular) = self.decoder.wrapping().filter(|_| !task.has_dead()) else { return task.bidirectional() };
        // Each side would hold about every choice of half as many moves as the bound.
        let (moves, dearest) =
            (modular.code.sizes.len() as Total, self.decoder.totals.iter().copied().fold(1, Total::max));
        let choice_bits = |taken| ((moves - taken) as f64 / (taken + 1) as f64).log2();
        let side_bits: f64 = (0..(bound / dearest / 2).min(moves / 2)).map(choice_bits).sum();
        let is_hopeless = self.dials().is_none() || side_bits > SEARCHABLE_BITS * 0.75;
        if modular.echelon.reached_bits() <= SEARCHABLE_BITS || !is_hopeless {
            return task.bidirectional();
        }
        task.try_bidirectional(LAST_TRY_BYTES / size_of::<S>().max(32) as u64)
            .unwrap_or_else(|| task.stopped(Method::Algebra, Stop::States))
    }
}
