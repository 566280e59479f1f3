//! Iterative deepening under a lower bound (Korf's IDA*), for spaces too large to remember.
//!
//! Each round is a depth-first search that abandons a path once its moves plus the bound pass the round's limit. The
//! next limit is the least sum that was abandoned, so the first path found is shortest. Threads share the subtrees
//! under the first few moves, and the earliest subtree with a path wins, whichever finishes first.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::bfs::{Bfs, Problem};
use super::estimate::Estimate;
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

/// Searches between the sources of two sides that have begun and not met, and leaves the path in `bfs`.
pub(super) fn deepen<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    estimate: &dyn Estimate<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let mut limit = least_bound(bfs.forward.level(0), bfs.backward.level(0), estimate, budget)?.max(1);
    while limit != u32::MAX {
        bfs.prove(limit, budget);
        let (starts, goals) = (bfs.forward.level(0), bfs.backward.level(0));
        if problem.max_depth.is_some_and(|most| limit > most) {
            return Err(Stop::Depth);
        }
        let round =
            Round { graph: &problem.graph, estimate, goals, limit, next_limit: AtomicU32::new(u32::MAX), budget };
        if let Some(path) = round.run(starts)? {
            bfs.path = path;
            return Ok(Outcome::Found(limit));
        }
        limit = round.next_limit.into_inner();
    }
    Ok(Outcome::Unreachable(Proof::Exhausted))
}

fn least_bound<S: State>(starts: &[S], goals: &[S], estimate: &dyn Estimate<S>, budget: &Budget) -> Result<u32, Stop> {
    let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
    pairs.enumerate().try_fold(u32::MAX, |least, (turn, (start, goal))| {
        budget.check_at(turn).map(|()| least.min(estimate.toward(Direction::Forward, start, goal)))
    })
}

struct Round<'a, S> {
    graph: &'a Graph<'a, S>,
    estimate: &'a dyn Estimate<S>,
    goals: &'a [S],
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
                for child in children.drain(..).filter(|&child| !self.graph.dead.contains(child)) {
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
        match self.limit.checked_sub(moves) {
            Some(allowance) => {
                self.estimate.append_promising(state, parent, self.goals, allowance, children).saturating_add(moves)
            }
            None => moves,
        }
    }

    /// Searches below `stem`, until a path is found or another thread has `beaten` this one.
    fn descend(&self, prefix: &[S], beaten: impl Fn() -> bool) -> Result<Option<BudgetedVec<S>>, Stop> {
        let mut path = BudgetedVec::collect(prefix.iter().copied(), self.budget)?;
        // The states still to try, and for each state of the path past the stem how many of those came before its own.
        let (mut pending, mut floors) = (Vec::new(), Vec::new());
        let (mut next_limit, mut expanded) = (u32::MAX, 0);
        let stride = STRIDE.div_ceil(self.goals.len() as u64);
        'search: loop {
            // Earlier rounds ruled out every shorter path.
            if path.len() as u32 > self.limit && self.goals.contains(&path[path.len() - 1]) {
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
