//! Iterative deepening under a lower bound (Korf's IDA*), for spaces too large to remember.
//!
//! Each round is a depth-first search that abandons a path once its moves plus the bound pass the round's limit. The
//! next limit is the least sum that was abandoned, so the first path found is shortest.
//!
//! Once a round is long, threads share the subtrees under the first few moves. The earliest subtree with a path wins,
//! whichever finishes first, so the path is the one that a single thread finds.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::bfs::{Bfs, Goal, Problem};
use super::estimate::{Estimate, Heuristic};
use super::outcome::{Method, Outcome, Proof};
use super::turns::{Resume, STATE, Work};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::space::depth_first::DepthFirst;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::Graph;

const SUBTREES: usize = 1024;
const LONGEST_PREFIX: usize = 32;
/// Threads share the rounds once so many states have been expanded.
const STATES_ALONE: u64 = 1 << 13;

pub(super) struct Deepening<'a, S, R: DepthFirst<S>> {
    rules: R,
    problem: &'a Problem<'a, S>,
    budget: &'a Budget<'a>,
    limit: u32,
    /// How many roots this round has entered.
    entered: usize,
    dive: Dive<R::Move, R::Place>,
    work: Work,
}

impl<'a, S: State, R: DepthFirst<S>> Deepening<'a, S, R> {
    pub fn new(rules: R, problem: &'a Problem<'a, S>, budget: &'a Budget<'a>) -> Self {
        Self { rules, problem, budget, limit: 0, entered: 0, dive: Dive::default(), work: Work::default() }
    }
}

impl<S: State, R: DepthFirst<S>> Resume<S> for Deepening<'_, S, R> {
    type Length = u32;
    type Error = Stop;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<u32>>, Stop> {
        let Self { rules, problem, budget, dive, .. } = self;
        self.work.give(work);
        // Where a shared round has got to depends on the threads, so it is only for a search that will not pause.
        let may_share = R::IS_SHARED && self.work.is_unlimited() && budget.thread_count(true) > 1;
        while !self.work.lacks(0) {
            let round = Round { rules: &*rules, limit: self.limit, budget };
            let mut is_found = false;
            if dive.path.is_empty() && self.entered == rules.roots() {
                (self.limit, self.entered) = (std::mem::replace(&mut dive.next_limit, u32::MAX), 0);
                if self.limit == u32::MAX {
                    return budget.check().map(|()| Some(Outcome::Unreachable(Proof::Exhausted)));
                }
                bfs.prove_within(self.limit, problem, budget)?;
            } else if may_share && self.work.done > STATES_ALONE * STATE {
                is_found = round.share(dive)?;
                self.entered = rules.roots();
            } else if dive.path.is_empty() {
                round.enter(dive, &[rules.root(self.entered)])?;
                self.entered += 1;
                self.work.done += STATE;
                budget.check()?;
            } else {
                let expanded;
                (is_found, expanded) = round.descend(dive)?;
                self.work.done += expanded * STATE;
            }
            if is_found {
                bfs.path = BudgetedVec::collect(rules.states(&dive.path), budget)?;
                return Ok(Some(Outcome::Found(self.limit)));
            }
        }
        Ok(None)
    }

    fn method(&self) -> Method {
        Method::Deepening
    }
}

pub(crate) enum RoundEnd<S> {
    Found(BudgetedVec<S>),
    /// The next limit, which is `u32::MAX` if no path was abandoned.
    Next(u32),
}

/// One round, for a puzzle that changes its rules between them. No path may be shorter than `limit`.
pub(super) fn run_round<S, R: DepthFirst<S>>(
    rules: &R,
    limit: u32,
    is_long: bool,
    budget: &Budget,
) -> Result<RoundEnd<S>, Stop> {
    let (round, mut dive, mut is_found) = (Round { rules, limit, budget }, Dive::default(), false);
    if (is_long || budget.forced().is_parallel) && budget.thread_count(true) > 1 {
        is_found = round.share(&mut dive)?;
    } else {
        let mut roots = 0..rules.roots();
        while !is_found {
            if !dive.path.is_empty() {
                is_found = round.descend(&mut dive)?.0;
            } else if let Some(root) = roots.next() {
                round.enter(&mut dive, &[rules.root(root)]).and_then(|()| budget.check_at(root))?;
            } else {
                break;
            }
        }
    }
    Ok(if is_found {
        RoundEnd::Found(BudgetedVec::collect(rules.states(&dive.path), budget)?)
    } else {
        RoundEnd::Next(dive.next_limit)
    })
}

/// Where one depth-first search has got to.
struct Dive<M, P> {
    /// A root and the moves from it. The last is yet to be expanded. It is empty when there is nothing more to try.
    path: BudgetedVec<M>,
    place: P,
    /// The moves still to try, and for each move of the path past its prefix how many of those came before its own.
    pending: Vec<M>,
    floors: Vec<usize>,
    /// The least limit that would let in a path that was abandoned.
    next_limit: u32,
}

impl<M, P: Default> Default for Dive<M, P> {
    fn default() -> Self {
        let (path, place, pending, floors) = Default::default();
        Self { path, place, pending, floors, next_limit: u32::MAX }
    }
}

struct Round<'a, R> {
    rules: &'a R,
    limit: u32,
    budget: &'a Budget<'a>,
}

impl<R> Round<'_, R> {
    /// Sets a dive at the end of `prefix`, or leaves it empty if no path within the limit begins so.
    fn enter<S>(&self, dive: &mut Dive<R::Move, R::Place>, prefix: &[R::Move]) -> Result<(), Stop>
    where
        R: DepthFirst<S>,
    {
        dive.path.clear();
        dive.pending.clear();
        dive.floors.clear();
        let bound = self.rules.begin(&mut dive.place, prefix[0]);
        if bound > self.limit {
            dive.next_limit = dive.next_limit.min(bound);
        } else if prefix[1..].iter().all(|&step| self.rules.make(&mut dive.place, step)) {
            dive.path.extend(prefix, self.budget)?;
        }
        Ok(())
    }

    /// Adds the moves that may follow the path within the limit to those that are pending.
    #[inline(always)]
    fn extend<S>(&self, dive: &mut Dive<R::Move, R::Place>)
    where
        R: DepthFirst<S>,
    {
        let moves = dive.path.len() as u32;
        let refused = self
            .limit
            .checked_sub(moves)
            .map_or(0, |allowance| self.rules.append_promising(&dive.place, &dive.path, allowance, &mut dive.pending));
        dive.next_limit = dive.next_limit.min(refused.saturating_add(moves));
    }

    /// Goes on for a stride at most. Returns whether the path has reached a goal, and how many states were expanded.
    fn descend<S>(&self, dive: &mut Dive<R::Move, R::Place>) -> Result<(bool, u64), Stop>
    where
        R: DepthFirst<S>,
    {
        let (rules, stride, mut expanded, mut is_found) = (self.rules, self.rules.stride(), 0, false);
        'search: while expanded < stride {
            // Earlier rounds ruled out every shorter path.
            if dive.path.len() as u32 > self.limit && rules.is_goal(dive.path[dive.path.len() - 1]) {
                is_found = true;
                break;
            }
            let mut floor = dive.pending.len();
            self.extend(dive);
            expanded += 1;
            loop {
                if dive.pending.len() == floor {
                    let (Some(above), Some(last)) = (dive.floors.pop(), dive.path.as_vec_mut().pop()) else {
                        dive.path.clear();
                        break 'search;
                    };
                    rules.unmake(&mut dive.place, last);
                    floor = above;
                } else if let Some(step) = dive.pending.pop().filter(|&step| rules.make(&mut dive.place, step)) {
                    dive.floors.push(floor);
                    dive.path.push(step, self.budget)?;
                    break;
                }
            }
        }
        self.count(expanded).map(|()| (is_found, expanded))
    }

    /// Runs the whole round on all threads, and leaves `own` as a single thread would.
    fn share<S>(&self, own: &mut Dive<R::Move, R::Place>) -> Result<bool, Stop>
    where
        R: DepthFirst<S>,
    {
        let (prefixes, length) = self.prefixes(own)?;
        own.path.clear();
        let (winner, best, next_limit) =
            (AtomicUsize::new(usize::MAX), Mutex::new(&mut own.path), AtomicU32::new(own.next_limit));
        let tasks = prefixes.chunks(length).enumerate().take_while(|&(number, _)| number < winner.load(Relaxed));
        self.budget.share(&mut self.budget.workers(true), tasks, |(), (number, prefix)| {
            let mut dive = Dive::default();
            self.enter(&mut dive, prefix)?;
            while !dive.path.is_empty() && number < winner.load(Relaxed) {
                if self.descend(&mut dive)?.0 {
                    let mut best = lock(&best);
                    if winner.fetch_min(number, Relaxed) > number {
                        **best = std::mem::take(&mut dive.path);
                    }
                }
            }
            next_limit.fetch_min(dive.next_limit, Relaxed);
            Ok::<(), Stop>(())
        })?;
        own.next_limit = next_limit.into_inner();
        Ok(winner.into_inner() != usize::MAX)
    }

    /// The first few moves of every path still in the running, end to end, and how many each has with its root.
    fn prefixes<S>(&self, dive: &mut Dive<R::Move, R::Place>) -> Result<(BudgetedVec<R::Move>, usize), Stop>
    where
        R: DepthFirst<S>,
    {
        let roots = (0..self.rules.roots()).map(|number| self.rules.root(number));
        let (mut prefixes, mut length) = (BudgetedVec::collect(roots, self.budget)?, 1);
        while prefixes.len() < SUBTREES * length && length < LONGEST_PREFIX.min(self.limit as usize) {
            let mut longer = BudgetedVec::default();
            for prefix in prefixes.chunks(length) {
                self.enter(dive, prefix).and_then(|()| self.count(1))?;
                if !dive.path.is_empty() {
                    self.extend(dive);
                }
                for &step in dive.pending.iter().rev() {
                    longer.extend(prefix, self.budget).and_then(|()| longer.push(step, self.budget))?;
                }
            }
            (prefixes, length) = (longer, length + 1);
        }
        Ok((prefixes, length))
    }

    fn count(&self, states: u64) -> Result<(), Stop> {
        self.budget.count(states).and_then(|()| self.budget.check())?;
        if self.budget.visited() > self.budget.max_candidates() { Err(Stop::States) } else { Ok(()) }
    }
}

/// Where the lower bound comes from.
#[derive(Clone, Copy)]
pub(crate) enum Bound<'a, S> {
    Space(&'a dyn Estimate<S>),
    Question(Heuristic<'a, S>),
}

/// Searches between the sources of two sides that have begun and not met, and leaves the path in `bfs`.
pub(crate) fn deepen<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    bound: Bound<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let sources = |direction| BudgetedVec::collect(bfs.side(direction).level(0).iter().copied(), budget);
    let (starts, goals) = (sources(Direction::Forward)?, sources(Direction::Backward)?);
    let goal = if let Goal::States(_) = problem.goal { Goal::States(&goals) } else { problem.goal };
    Deepening::new(Bounded { graph: &problem.graph, bound, starts: &starts, goal }, problem, budget).finish(bfs)
}

/// Any space under a lower bound. A move is the state that it leads to, with the number that the space gives it.
pub(super) struct Bounded<'a, S> {
    pub graph: &'a Graph<'a, S>,
    pub bound: Bound<'a, S>,
    pub starts: &'a [S],
    pub goal: Goal<'a, S>,
}

impl<S: State> DepthFirst<S> for Bounded<'_, S> {
    type Move = (S, u32);
    /// Room for the successors of one state.
    type Place = RefCell<Vec<S>>;

    fn roots(&self) -> usize {
        self.starts.len()
    }

    fn root(&self, number: usize) -> (S, u32) {
        (self.starts[number], 0)
    }

    fn begin(&self, _: &mut Self::Place, (start, _): (S, u32)) -> u32 {
        match self.bound {
            Bound::Space(estimate) => {
                let bounds = self.goal.states().iter().map(|&goal| estimate.toward(Direction::Forward, start, goal));
                bounds.fold(u32::MAX, u32::min)
            }
            Bound::Question(heuristic) => heuristic.moves_to_go(start),
        }
    }

    #[inline(always)]
    fn append_promising(
        &self,
        buffer: &RefCell<Vec<S>>,
        path: &[(S, u32)],
        allowance: u32,
        moves: &mut Vec<(S, u32)>,
    ) -> u32 {
        let ((state, number), (parent, _)) = (path[path.len() - 1], path[path.len().saturating_sub(2)]);
        match self.bound {
            Bound::Space(estimate) => {
                // The sequence that a space keeps in place of another may pass through a dead state.
                let last = (path.len() > 1 && self.graph.dead.is_empty()).then_some(number);
                estimate.append_promising((state, parent, last), self.goal.states(), allowance, moves)
            }
            Bound::Question(heuristic) => {
                let (mut found, mut least) = (buffer.borrow_mut(), u32::MAX);
                self.graph.successors.append(&[state], &mut found);
                for next in found.drain(..).filter(|&next| next != parent && next != state) {
                    match heuristic.moves_to_go(next) {
                        bound if bound <= allowance => moves.push((next, 0)),
                        bound => least = least.min(bound),
                    }
                }
                least
            }
        }
    }

    #[inline]
    fn make(&self, _: &mut Self::Place, (next, _): (S, u32)) -> bool {
        !self.graph.dead.contains(next)
    }

    fn unmake(&self, _: &mut Self::Place, _: (S, u32)) {}

    fn is_goal(&self, (state, _): (S, u32)) -> bool {
        self.goal.contains(state)
    }

    fn states(&self, path: &[(S, u32)]) -> impl Iterator<Item = S> {
        path.iter().map(|step| step.0)
    }

    fn stride(&self) -> u64 {
        Self::STRIDE.div_ceil(self.goal.states().len().max(1) as u64)
    }
}
