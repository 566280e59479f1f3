//! Iterative deepening under a lower bound (Korf's IDA*), for spaces too large to remember.
//!
//! Each round is a depth-first search that abandons a path once its moves plus the bound pass the round's limit. The
//! next limit is the least sum that was abandoned, so the first path found is shortest. Threads share the subtrees
//! under the first few moves, and the earliest subtree with a path wins, whichever finishes first.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::crew::lock;
use super::graph::{Direction, Estimate, Graph};
use super::memory::Stock;
use super::outcome::{Outcome, Proof, Stop};
use super::watch::Watch;
use super::waves::{Hunt, Waves};
use crate::State;

const SUBTREES: usize = 1024;
const LONGEST_STEM: usize = 32;
/// The states that a thread expands between looks at the limits, if there is one goal.
const STRIDE: u64 = 256;

/// Searches between the sources of two sides that have begun and not met, and leaves the path in `waves`.
pub(super) fn deepen<S: State>(
    waves: &mut Waves<S>,
    hunt: &Hunt<S>,
    estimate: &dyn Estimate<S>,
    watch: &Watch,
) -> Result<Outcome<u32>, Stop> {
    let mut limit = least_bound(waves.forward.level(0), waves.backward.level(0), estimate, watch)?.max(1);
    while limit != u32::MAX {
        waves.prove(limit, watch);
        let (starts, goals) = (waves.forward.level(0), waves.backward.level(0));
        if hunt.max_depth.is_some_and(|most| limit > most) {
            return Err(Stop::Depth);
        }
        let round = Round { graph: &hunt.graph, estimate, goals, limit, next_limit: AtomicU32::new(u32::MAX), watch };
        if let Some(path) = round.run(starts)? {
            waves.path = path;
            return Ok(Outcome::Found(limit));
        }
        limit = round.next_limit.into_inner();
    }
    Ok(Outcome::Unreachable(Proof::Exhausted))
}

fn least_bound<S: State>(starts: &[S], goals: &[S], estimate: &dyn Estimate<S>, watch: &Watch) -> Result<u32, Stop> {
    let pairs = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| (start, goal)));
    pairs.enumerate().try_fold(u32::MAX, |least, (turn, (start, goal))| {
        watch.check_at(turn).map(|()| least.min(estimate.toward(Direction::Forward, start, goal)))
    })
}

struct Round<'a, S> {
    graph: &'a Graph<'a, S>,
    estimate: &'a dyn Estimate<S>,
    goals: &'a [S],
    limit: u32,
    next_limit: AtomicU32,
    watch: &'a Watch<'a>,
}

impl<S: State> Round<'_, S> {
    fn run(&self, starts: &[S]) -> Result<Option<Stock<S>>, Stop> {
        let (stems, length) = self.stems(starts)?;
        let (winner, best) = (AtomicUsize::new(usize::MAX), Mutex::new(None));
        let tasks = stems.chunks(length).enumerate().take_while(|&(number, _)| number < winner.load(Relaxed));
        let mut workers = self.watch.workers(stems.len() >= SUBTREES * length);
        self.watch.share(&mut workers, tasks, |(), (number, stem)| {
            if let Some(path) = self.descend(stem, || winner.load(Relaxed) < number)? {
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
    fn stems(&self, starts: &[S]) -> Result<(Stock<S>, usize), Stop> {
        let (mut stems, mut length) = (Stock::collect(starts.iter().copied(), self.watch)?, 1);
        let mut children = Vec::new();
        while stems.len() < SUBTREES * length && length < LONGEST_STEM.min(self.limit as usize) {
            let mut longer = Stock::default();
            for stem in stems.chunks(length) {
                self.next_limit.fetch_min(self.extend(stem, &mut children), Relaxed);
                self.count(1)?;
                for child in children.drain(..).filter(|&child| !self.graph.dead.contains(child)) {
                    longer.extend(stem, self.watch).and_then(|()| longer.push(child, self.watch))?;
                }
            }
            (stems, length) = (longer, length + 1);
        }
        Ok((stems, length))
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
    fn descend(&self, stem: &[S], beaten: impl Fn() -> bool) -> Result<Option<Stock<S>>, Stop> {
        let mut path = Stock::collect(stem.iter().copied(), self.watch)?;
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
                        path.shorten().pop();
                    }
                    Some(_) => {
                        if let Some(next) = pending.pop().filter(|&next| !self.graph.dead.contains(next)) {
                            path.push(next, self.watch)?;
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
        self.watch.count(states).and_then(|()| self.watch.check())?;
        if self.watch.visited() > self.watch.max_candidates() { Err(Stop::States) } else { Ok(()) }
    }
}
