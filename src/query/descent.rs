//! Answers questions from a saved table, by following moves that lower the distance.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::context::Saved;
use super::saved::SavedTable;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::bfs::{Bfs, Problem};
use crate::search::outcome::{Ending, Method, Outcome, Proof, stopped};
use crate::search::path_layers::PathLayers;
use crate::search::solve::Plan;
use crate::space::state::State;
use crate::store::graph::Graph;
use crate::store::moves::{Properties, Successors};
use crate::store::side::Keep;

impl<S: State> Saved<S> for SavedTable<S> {
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending {
        Descent::new(problem.graph, self).solve(bfs, problem, budget)
    }

    fn path_layers(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending<PathLayers<S>> {
        Descent::new(problem.graph, self).search(problem, |problem| PathLayers::find(bfs, problem, Plan::Bfs, budget))
    }
}

/// A space with only those moves that bring a state nearer to the goals.
struct Descent<'a, S> {
    whole: Graph<'a, S>,
    table: &'a SavedTable<S>,
    /// A space cannot report a failure, so it is noted here.
    is_damaged: AtomicBool,
}

impl<'a, S: State> Descent<'a, S> {
    pub fn new(whole: Graph<'a, S>, table: &'a SavedTable<S>) -> Self {
        Self { whole, table, is_damaged: false.into() }
    }

    /// Finds the distance, and leaves any path that is wanted in `bfs.path`.
    pub fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending {
        let (graph, mut starts) =
            (self.whole, problem.starts.iter().copied().filter(|&start| self.whole.is_start(start)).peekable());
        let is_start_blocked = starts.peek().is_none();
        let outcome = match budget.limit(starts).filter_map(|start| Some((self.distance(start)?, start))).min() {
            _ if is_start_blocked => Outcome::Unreachable(Proof::StartBlocked),
            _ if !problem.goal.states().iter().any(|&goal| graph.is_open(goal)) => {
                Outcome::Unreachable(Proof::GoalBlocked)
            }
            None => Outcome::Unreachable(Proof::Exhausted),
            Some((distance, _)) if problem.max_depth.is_some_and(|limit| distance > limit) => {
                stopped(Stop::Depth, distance)
            }
            Some((distance, _)) if problem.keep == Keep::Nothing => Outcome::Found(distance),
            Some((distance, start)) => {
                Outcome::Found(distance).then(|_| self.walk(start, distance, bfs, budget).map(|()| distance))
            }
        };
        self.judge(budget.check().map_or_else(|reason| stopped(reason, 0), |()| outcome))
    }

    /// Does `search` along the moves that descend.
    pub fn search<T>(&self, problem: Problem<S>, search: impl FnOnce(Problem<S>) -> Ending<T>) -> Ending<T> {
        self.judge(search(Problem { graph: Graph::new(self, None, self.whole.dead), ..problem }).outcome)
    }

    fn judge<T>(&self, outcome: Outcome<T>) -> Ending<T> {
        Ending {
            outcome: if self.is_damaged.load(Relaxed) { stopped(Stop::Damaged, 0) } else { outcome },
            method: Method::Table,
        }
    }

    fn walk(&self, start: S, distance: u32, bfs: &mut Bfs<S>, budget: &Budget) -> Result<(), Stop> {
        let mut next = vec![start];
        bfs.path.clear();
        for step in 0..=distance as usize {
            budget.check_at(step)?;
            // A state with no way down means that the table is not this space's.
            let state = next.drain(..).min().ok_or(Stop::Damaged)?;
            bfs.path.push(state, budget)?;
            self.append(&[state], &mut next);
        }
        Ok(())
    }

    fn look_up(&self, state: S) -> Option<u32> {
        self.table.get(state).inspect_err(|_| self.is_damaged.store(true, Relaxed)).ok()?
    }

    /// The distance of any start. One that no move enters is not in the table, though its successors may be.
    fn distance(&self, start: S) -> Option<u32> {
        if self.whole.is_open(start) {
            return self.look_up(start);
        }
        let mut next = Vec::new();
        self.whole.distinct_successors(start, &mut next);
        next.into_iter().filter_map(|next| self.look_up(next)).min()?.checked_add(1)
    }
}

impl<S: State> Successors<S> for Descent<'_, S> {
    fn append(&self, states: &[S], found: &mut Vec<S>) {
        for (&state, nearer) in states.iter().filter_map(|state| Some((state, self.distance(*state)?.checked_sub(1)?)))
        {
            let known = found.len();
            self.whole.successors.append(&[state], found);
            found.extract_if(known.., |&mut next| self.look_up(next) != Some(nearer)).for_each(drop);
        }
    }

    fn admits(&self, state: S) -> bool {
        self.whole.successors.admits(state)
    }

    fn may_start(&self, state: S) -> bool {
        self.whole.successors.may_start(state)
    }

    fn properties(&self) -> Properties<'_> {
        Properties { structure: None, gapless: false, undirected: false, ..self.whole.properties }
    }
}
