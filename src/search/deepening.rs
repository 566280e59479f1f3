//! Iterative deepening under a lower bound (Korf's IDA*), for spaces too large to remember.
//!
//! Each round is a depth-first search that abandons a path once its moves plus the bound pass the round's limit. The
//! next limit is the least sum that was abandoned, so the first path found is shortest. Threads share the subtrees
//! under the first few moves, and the earliest subtree with a path wins, whichever finishes first.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::bfs::{Bfs, Goal, Problem};
use super::estimate::{Estimate, Heuristic};
use super::outcome::{Outcome, Proof};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::Graph;

const SUBTREES: usize = 1024;
const LONGEST_PREFIX: usize = 32;
/// The states that a thread expands between looks at the limits, if there is one goal.
const STRIDE: u64 = 256;

/// Where the lower bound comes from.
#[derive(Clone, Copy)]
pub(crate) enum Bound<'a, S> {
    Space(&'a dyn Estimate<S>),
    Question(Heuristic<'a, S>),
}

/// Searches between the sources of two sides that have begun and not met, and leaves the path in `bfs`.
pub(super) fn deepen<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    bound: Bound<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let mut limit = least_bound(bfs.forward.level(0), bfs.backward.level(0), bound, budget)?.max(1);
    while limit != u32::MAX {
        bfs.prove_within(limit, problem, budget)?;
        let (starts, goals) = (bfs.forward.level(0), bfs.backward.level(0));
        let goal = if let Goal::States(_) = problem.goal { Goal::States(goals) } else { problem.goal };
        let round = Round { graph: &problem.graph, bound, goal, limit, next_limit: AtomicU32::new(u32::MAX), budget };
        if let Some(path) = round.run(starts)? {
            bfs.path = path;
            return Ok(Outcome::Found(limit));
        }
        limit = round.next_limit.into_inner();
    }
    budget.check().map(|()| Outcome::Unreachable(Proof::Exhausted))
}

fn least_bound<S: State>(starts: &[S], goals: &[S], bound: Bound<S>, budget: &Budget) -> Result<u32, Stop> {
    let least = match bound {
        Bound::Space(estimate) => {
            let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
            budget.limit(pairs).map(|(start, goal)| estimate.toward(Direction::Forward, start, goal)).min()
        }
        Bound::Question(heuristic) => budget.limit(starts.iter()).map(|&start| heuristic(start)).min(),
    };
    budget.check().map(|()| least.unwrap_or(u32::MAX))
}

struct Round<'a, S> {
    graph: &'a Graph<'a, S>,
    bound: Bound<'a, S>,
    goal: Goal<'a, S>,
    limit: u32,
    next_limit: AtomicU32,
    budget: &'a Budget<'a>,
}

impl<S: State> Round<'_, S> {
    fn run(&self, starts: &[S]) -> Result<Option<BudgetedVec<S>>, Stop> {
        let (prefixes, length) = self.prefixes(starts)?;
        let (winner, best) = (AtomicUsize::new(usize::MAX), Mutex::new(None));
        let tasks = prefixes.chunks(length).enumerate().take_while(|&(number, _)| number < winner.load(Relaxed));
        let mut workers = self.budget.workers(prefixes.len() >= SUBTREES * length);
        self.budget.share(&mut workers, tasks, |(), (number, prefix)| {
            if let Some(path) = self.descend(prefix, || winner.load(Relaxed) < number)? {
                let mut best = lock(&best);
                if winner.fetch_min(number, Relaxed) > number {
                    *best = Some(path);
                }
            }
            Ok::<(), Stop>(())
        })?;
        Ok(lock(&best).take())
    }

    /// The first few states of every path still in the running, end to end, and how many states each has.
    fn prefixes(&self, starts: &[S]) -> Result<(BudgetedVec<S>, usize), Stop> {
        let (mut prefixes, mut length) = (BudgetedVec::collect(starts.iter().copied(), self.budget)?, 1);
        let mut children = Vec::new();
        while prefixes.len() < SUBTREES * length && length < LONGEST_PREFIX.min(self.limit as usize) {
            let mut longer = BudgetedVec::default();
            for prefix in prefixes.chunks(length) {
                self.next_limit.fetch_min(self.extend(prefix, &mut children), Relaxed);
                self.count(1)?;
                // `descend` takes children from the last. With one order in both, the bound does not decide which path is found.
                for child in children.drain(..).rev().filter(|&child| !self.graph.dead.contains(child)) {
                    longer.extend(prefix, self.budget).and_then(|()| longer.push(child, self.budget))?;
                }
            }
            (prefixes, length) = (longer, length + 1);
        }
        Ok((prefixes, length))
    }

    /// Appends the states that may follow `path` within the limit. Returns the least limit that would let in another.
    #[inline]
    fn extend(&self, path: &[S], children: &mut Vec<S>) -> u32 {
        let (state, parent, moves) = (path[path.len() - 1], path[path.len().saturating_sub(2)], path.len() as u32);
        let Some(allowance) = self.limit.checked_sub(moves) else { return moves };
        let least_refused = match self.bound {
            Bound::Space(estimate) => estimate.append_promising(state, parent, self.goal.states(), allowance, children),
            Bound::Question(heuristic) => {
                let (first, mut least) = (children.len(), u32::MAX);
                self.graph.successors.append(&[state], children);
                let is_refused = |next: &mut S| {
                    let bound = if *next == parent || *next == state { u32::MAX } else { heuristic(*next) };
                    least = least.min(if bound > allowance { bound } else { u32::MAX });
                    bound > allowance
                };
                children.extract_if(first.., is_refused).for_each(drop);
                least
            }
        };
        least_refused.saturating_add(moves)
    }

    /// Searches below `prefix`, until a path is found or another thread has `beaten` this one.
    fn descend(&self, prefix: &[S], beaten: impl Fn() -> bool) -> Result<Option<BudgetedVec<S>>, Stop> {
        let mut path = BudgetedVec::collect(prefix.iter().copied(), self.budget)?;
        // The states still to try, and for each state of the path past the prefix how many of those came before its own.
        let (mut pending, mut floors) = (Vec::new(), Vec::new());
        let (mut next_limit, mut expanded) = (u32::MAX, 0);
        let stride = STRIDE.div_ceil(self.goal.states().len().max(1) as u64);
        'search: loop {
            // Earlier rounds ruled out every shorter path.
            if path.len() as u32 > self.limit && self.goal.contains(path[path.len() - 1]) {
                return self.count(expanded).map(|()| Some(path));
            }
            floors.push(pending.len());
            next_limit = next_limit.min(self.extend(&path, &mut pending));
            expanded += 1;
            if expanded == stride {
                self.count(std::mem::take(&mut expanded))?;
                if beaten() {
                    break;
                }
            }
            loop {
                match floors.last() {
                    None => break 'search,
                    Some(&floor) if floor == pending.len() => {
                        floors.pop();
                        path.as_vec_mut().pop();
                    }
                    Some(_) => {
                        if let Some(next) = pending.pop().filter(|&next| !self.graph.dead.contains(next)) {
                            path.push(next, self.budget)?;
                            break;
                        }
                    }
                }
            }
        }
        self.next_limit.fetch_min(next_limit, Relaxed);
        self.count(expanded).map(|()| None)
    }

    fn count(&self, states: u64) -> Result<(), Stop> {
        self.budget.count(states).and_then(|()| self.budget.check())?;
        if self.budget.visited() > self.budget.max_candidates() { Err(Stop::States) } else { Ok(()) }
    }
}
