//! The paths that repeat no state, shortest first: Yen's method (1971), with Lawler's partition (1972), done lazily.
//!
//! The paths that are still to be given are split into *branches*. Those of one branch share a beginning, and then make a
//! move of one weight. A branch waits under a lower bound, and is searched only when that is the least. The search is
//! an ordinary question, from the ends of those moves and with the shared states dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::context::Context;
use super::costs::context::{CostContext, with_lengths};
use super::solved::Solved;
use super::table::DistanceTable;
use super::terms::Terms;
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::search::estimate::{CostHeuristic, NO_WAY};
use crate::search::outcome::{Method, Outcome, Path, Proof};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::reached::Way;
use crate::store::weighted::Halt;

/// A search is guessed to take as long as so many states of a table, and as many more as the square of its moves.
const STATES_PER_SEARCH: u64 = 256;
/// In a space that may be endless, a branch is searched only this far past its bound at a time.
const SLACK: f64 = 1.25;

struct Branch<S> {
    /// Its paths begin with the first `shared` states of this path.
    path: Arc<[S]>,
    shared: usize,
    /// Their total before the next move, and after it.
    before: Total,
    after: Total,
    /// The classes that this move may not enter.
    taken: Vec<S>,
    /// The limit on the rest of the way in its last search.
    tried: f64,
    /// The method that found its shortest path, once `path` is that.
    found_by: Option<Method>,
}

pub(crate) struct Ranking<S> {
    branches: Vec<Branch<S>>,
    /// A branch's bound, whether that is its length, and its number. So the newest of equals comes first.
    open: BinaryHeap<(Reverse<Total>, bool, usize)>,
    /// The branch whose path was given last, with its length.
    unsplit: Option<(Total, usize)>,
    /// The lengths to the goals with no shared state dead. They make far better bounds, once they are worth their time.
    table: Option<Arc<DistanceTable<S>>>,
    work: u64,
    bytes: usize,
    reservation: Reservation,
}

impl<S> Default for Ranking<S> {
    fn default() -> Self {
        let (branches, open, unsplit, table, work, bytes, reservation) = Default::default();
        Self { branches, open, unsplit, table, work, bytes, reservation }
    }
}

impl<S: State> Ranking<S> {
    /// The next path, or [`Proof::Exhausted`] after the last. After any other ending it must not be called again.
    pub(super) fn next(&mut self, terms: &Terms<S>, base: &mut Context<S>) -> Result<Solved<Path<S>>, Halt> {
        if self.branches.is_empty() {
            return self.first(base);
        }
        with_lengths(base, |context| {
            let found = self.search(terms, context);
            let method = found.as_ref().ok().copied().flatten().and_then(|number| self.branches[number].found_by);
            let found = found.map(|number| number.ok_or(Proof::Exhausted));
            let (solved, visited) =
                (context.conclude(method.unwrap_or(Method::Table), found)?, context.base.budget.visited());
            let (cost, method) = (solved.proved(), solved.method);
            Ok(solved.map(|number| Path { states: self.branches[number].path.to_vec(), cost, method, visited }))
        })
    }

    fn first(&mut self, base: &mut Context<S>) -> Result<Solved<Path<S>>, Halt> {
        let solved = base.shortest(true).map(|solved| base.with_path(solved))?;
        if let Outcome::Found(path) = &solved.outcome {
            let total =
                with_lengths(base, |context| context.problem.graph.total_along(0, path.states(), context.base.budget))?;
            let (path, taken, found_by) = (path.states().into(), Vec::new(), Some(solved.method));
            self.branches.push(Branch { path, shared: 0, before: 0, after: 0, taken, tried: 0.0, found_by });
            self.unsplit = Some((total, 0));
        }
        Ok(solved)
    }

    /// The branch that has the next path.
    fn search(&mut self, terms: &Terms<S>, context: &mut CostContext<S>) -> Result<Option<usize>, Halt> {
        if let Some((total, number)) = self.unsplit.take() {
            context.problem.lower_bound.set(total);
            self.split(context, number, total)?;
        }
        while let Some((Reverse(bound), is_found, number)) = self.open.pop() {
            context.problem.prove(bound)?;
            if is_found {
                context.problem.lower_bound.set(bound);
                self.unsplit = Some((bound, number));
                return Ok(Some(number));
            }
            let bound = self.branches[number].search(terms, context, bound)?;
            let branch = &self.branches[number];
            self.open.extend(bound.map(|bound| (Reverse(bound), branch.found_by.is_some(), number)));
            self.bytes += if branch.found_by.is_some() { size_of_val(&branch.path[..]) } else { 0 };
            self.reservation.cover(self.bytes, context.base.budget)?;
        }
        Ok(None)
    }

    /// Puts the other paths of a branch into new ones, by where they leave its shortest.
    fn split(&mut self, context: &mut CostContext<S>, number: usize, total: Total) -> Result<(), Halt> {
        let Branch { path, shared, before, taken, .. } = &mut self.branches[number];
        let (path, first, mut before, mut taken) = (path.clone(), *shared, *before, std::mem::take(taken));
        self.consider_table(context, (path.len() - first) as u64)?;
        let (heuristic, real, budget) = (context.heuristic()?, context.base.real, context.base.budget);
        let mut places = BudgetedTable::default();
        for (place, &state) in path.iter().enumerate() {
            places.get_or_add(real.canonical(state), place, budget)?;
        }
        let mut ways = Vec::new();
        for shared in first..path.len() {
            budget.check()?;
            let own = real.canonical(path[shared]);
            next_ways(context, &path[..shared], before, &mut ways)?;
            let reached = ways.iter().find(|way| real.canonical(way.state) == own).expect("the path is legal").total;
            // The moves of other weights from the first state already have their branches.
            ways.retain(|way| shared > first || way.total == reached);
            taken.push(own);
            ways.retain(|way| {
                let class = real.canonical(way.state);
                !taken.contains(&class) && places.get(&class).is_none_or(|place| place >= shared)
            });
            for alike in ways.chunk_by_mut(|a, b| a.total == b.total) {
                let after = alike[0].total;
                let Some(bound) = self.bound(context, heuristic.as_deref(), alike)? else { continue };
                self.open.push((Reverse(bound.max(total)), false, self.branches.len()));
                self.branches.push(Branch {
                    path: path.clone(),
                    shared,
                    before,
                    after,
                    taken: taken.clone(),
                    tried: 0.0,
                    found_by: None,
                });
                self.bytes += 2 * (size_of::<Branch<S>>() + 32) + size_of_val(&taken[..]);
            }
            before = reached;
            taken.clear();
        }
        Ok(self.reservation.cover(self.bytes, budget)?)
    }

    /// Builds the table once the searches for new branches of up to so many `moves` could take as long.
    fn consider_table(&mut self, context: &mut CostContext<S>, moves: u64) -> Result<(), Halt> {
        let (problem, before) = (context.problem, self.work);
        self.work = before.saturating_add(moves.saturating_mul(STATES_PER_SEARCH + moves.saturating_mul(moves) / 3));
        let is_due = problem.graph.graph.properties.bound.is_some_and(|states| (before..self.work).contains(&states));
        if is_due && problem.test.is_none() && problem.graph.moves.can_go_backward() {
            self.table = match context.base.distances(Direction::Backward) {
                Err(Halt::Stopped(Stop::Memory)) => None,
                table => Some(table?),
            };
        }
        Ok(())
    }

    /// At most the length of a path that goes on by any of these ways, unless there is none.
    fn bound(
        &self,
        context: &CostContext<S>,
        heuristic: Option<CostHeuristic<S>>,
        ways: &mut [Way<S>],
    ) -> Result<Option<Total>, Halt> {
        let (units, past_limit) = (context.problem.graph.units, context.problem.max_total.saturating_add(1));
        if let Some(table) = &self.table {
            let beyond = if table.is_complete() { NO_WAY } else { past_limit };
            // A start that no move enters is not in the table.
            for way in ways.iter_mut().filter(|way| context.base.real.graph.is_open(way.state)) {
                way.total = table.total(way.state).map_or(beyond, |rest| units.join(way.total, rest));
            }
        } else if let Some(heuristic) = heuristic {
            heuristic.add_to_go(ways, units)?;
        }
        Ok(ways.iter().map(|way| way.total).min().filter(|&bound| bound != NO_WAY))
    }
}

impl<S: State> Branch<S> {
    /// Looks for its shortest path. Returns its length, or a higher bound, or `None` if there is no path.
    fn search(&mut self, terms: &Terms<S>, context: &mut CostContext<S>, bound: Total) -> Result<Option<Total>, Halt> {
        let (problem, real, budget) = (context.problem, context.base.real, context.base.budget);
        let path = self.path.clone();
        let (shared, units, mut ways) = (&path[..self.shared], problem.graph.units, Vec::new());
        next_ways(context, shared, self.before, &mut ways)?;
        ways.retain(|way| way.total == self.after && !self.taken.contains(&real.canonical(way.state)));
        let starts = Vec::from_iter(ways.iter().map(|way| way.state));
        let (mut rest, mut limit) = (terms.part(&starts, shared, budget), problem.max_total);
        if problem.graph.graph.properties.bound.is_none() {
            let [bound, after] = [bound, self.after].map(|total| units.to_f64(total));
            self.tried = SLACK * (bound - after).max(self.tried).max(if bound > 0.0 { bound / 64.0 } else { 1.0 });
            if units.total(self.tried.into()) < limit {
                (limit, rest.max_cost) = (units.total(self.tried.into()), Some(Ok(self.tried.into())));
            }
        }
        let solved = rest.run(context.base.bfs, |rest| rest.shortest(true).map(|solved| rest.with_path(solved)))?;
        match solved.outcome {
            Outcome::Found(rest) => {
                (self.path, self.found_by) = ([shared, rest.states()].concat().into(), Some(solved.method));
                problem.graph.total_along(self.after, rest.states(), budget).map(Some)
            }
            Outcome::Unreachable(_) => Ok(None),
            Outcome::Stopped { reason: Stop::Depth | Stop::Cost, .. } => {
                Ok(Some(bound.max(units.join(self.after, limit).saturating_add(1))))
            }
            Outcome::Stopped { reason, .. } => Err(reason.into()),
        }
    }
}

/// Replaces `ways` by the cheapest move from the end of `path` into each live class, cheapest first, or by the starts if
/// it is empty. Their totals count from `so_far`.
fn next_ways<S: State>(
    context: &CostContext<S>,
    path: &[S],
    so_far: Total,
    ways: &mut Vec<Way<S>>,
) -> Result<(), Halt> {
    let (graph, real, mut edges) = (&context.problem.graph, context.base.real, Vec::new());
    ways.clear();
    if let Some(&last) = path.last() {
        graph.cheapest_edges(last, &mut edges)?;
        ways.extend(edges.iter().map(|edge| Way {
            total: graph.units.add(so_far, edge.weight),
            state: edge.state,
            node: 0,
        }));
        ways.retain(|way| !graph.graph.dead.contains(real.canonical(way.state)));
    } else {
        let starts = context.base.real_starts.iter().filter(|&&start| real.is_start(start));
        ways.extend(starts.map(|&state| Way { total: 0, state, node: 0 }));
    }
    if real.symmetry.is_some() {
        sort_seldom(ways, |a, b| (real.canonical(a.state), a.total).cmp(&(real.canonical(b.state), b.total)));
        ways.dedup_by_key(|way| real.canonical(way.state));
    }
    if !ways.is_sorted_by_key(|way| way.total) {
        sort_seldom(ways, |a, b| (a.total, a.state).cmp(&(b.total, b.state)));
    }
    Ok(())
}
