//! Dijkstra's method, a bucket at a time, from one end or from both.
//!
//! A bucket is a level: its new states are settled together, and then expanded together, on all threads if they are
//! many. A move that costs nothing leads back into the same bucket, which is then taken again. Entries keep the order
//! in which one thread would find them, so the path is the same on any number.
//!
//! Where costs seldom tie, buckets hold one state each. A search from one end then runs [`Stepping`] instead.

use std::ops::Range;

use super::best_first::BestFirst;
use super::bfs::Bfs;
use super::cost_problem::CostProblem;
use super::estimate::{InTotals, NO_WAY};
use super::outcome::{Method, Outcome};
use super::queue::Queue;
use super::stepping::{Stepping, Ties};
use super::turns::{Resume, STATE, UNLIMITED, Work};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::graph::BatchSize;
use crate::store::level::WIDE;
use crate::store::settled::{NO_PARENT, Settled};
use crate::store::weighted::{Halt, WeightedGraph};

/// The states that a thread expands at a time, and the tasks whose edges wait to be queued together.
const TASK: usize = 512;
const ROUND: usize = 64;
/// Whole weights up to this tie often enough.
const MOST_TYING_WEIGHT: u64 = 256;

pub(super) type ByCost<'a, S> = Box<dyn Resume<S, Length = Total, Error = Halt> + 'a>;

type TakeEdges<'a, S> = dyn FnMut(&[Edge<S>]) -> Result<(), Stop> + 'a;

/// One end of a search.
pub(crate) struct CostSide<'a, S> {
    graph: &'a WeightedGraph<'a, S>,
    direction: Direction,
    budget: &'a Budget<'a>,
    pub settled: Settled<S>,
    /// States with their parents. One state may wait at several costs.
    queue: Queue<Total, (S, u32)>,
    /// How many entries have ever been queued, and how many of them have been taken.
    queued: u64,
    taken: u64,
    batch: Batch<S>,
}

struct Batch<S> {
    size: BatchSize,
    edges: Vec<Edge<S>>,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { size: BatchSize::default(), edges: Vec::new() }
    }
}

impl<'a, S: State> CostSide<'a, S> {
    pub fn new(
        graph: &'a WeightedGraph<'a, S>,
        direction: Direction,
        sources: &[S],
        needs_numbers: bool,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Stop> {
        let (settled, mut queue) = (Settled::new(&graph.graph.properties, sources, needs_numbers), Queue::default());
        sources.iter().try_for_each(|&source| queue.push(0, (source, NO_PARENT), budget))?;
        let queued = sources.len() as u64;
        Ok(Self { graph, direction, budget, settled, queue, queued, taken: 0, batch: Batch::default() })
    }

    /// Settles the least bucket, whose cost is `total`, and returns the numbers of its new states.
    #[inline]
    fn settle(&mut self, total: Total) -> Result<Range<usize>, Stop> {
        let (before, bucket, dead) = (self.settled.states().len(), self.queue.current(), self.graph.graph.dead);
        self.taken += bucket.len() as u64;
        if !dead.is_empty() {
            keep_where(bucket, |(state, _)| !dead.contains(state));
        }
        self.settled.absorb(total, bucket, self.budget)?;
        bucket.clear();
        Ok(before..self.settled.states().len())
    }

    /// Empties the queue, and says whether any state was still to be settled.
    pub fn has_more(&mut self) -> Result<bool, Stop> {
        while self.queue.least(self.budget)?.is_some() {
            self.budget.check()?;
            let is_new = |(state, _)| !self.graph.graph.dead.contains(state) && !self.settled.contains(state);
            if self.queue.current().drain(..).any(is_new) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The work so far. Where states have many neighbours, those that wait are most of it.
    fn work(&self) -> u64 {
        self.settled.states().len() as u64 * STATE + self.queued * STATE / 2
    }

    /// The work so far, and half of what the least bucket is likely to take.
    fn work_due(&mut self) -> u64 {
        self.work() + self.work().checked_div(self.taken).unwrap_or(STATE) * self.queue.current().len() as u64 / 2
    }

    /// Queues the unsettled neighbours of the states with these numbers, which cost `total`. `observe` sees their edges.
    #[inline]
    fn expand(&mut self, numbers: Range<usize>, total: Total, mut observe: impl FnMut(&[Edge<S>])) -> Result<(), Halt> {
        let Self { graph, direction, budget, settled, queue, queued, batch, .. } = self;
        let mut enqueue = |edges: &[Edge<S>]| {
            observe(edges);
            *queued += edges.len() as u64;
            let units = graph.units;
            edges
                .iter()
                .try_for_each(|edge| queue.push(units.add(total, edge.weight), (edge.state, edge.parent), budget))
        };
        let find = |batch: &mut Batch<S>, mut numbers: Range<usize>, found: &mut TakeEdges<S>| {
            while !numbers.is_empty() {
                let states =
                    &settled.states()[numbers.start..numbers.end.min(numbers.start + batch.size.batch(&graph.graph))];
                graph.edges(*direction, states, numbers.start as u32, &mut batch.edges)?;
                batch.size.adjust(states.len(), &batch.edges);
                settled.keep_unsettled(&mut batch.edges);
                found(&batch.edges)?;
                numbers.start += states.len();
                if !numbers.is_empty() {
                    budget.check()?;
                }
            }
            Ok::<(), Halt>(())
        };
        if budget.thread_count(numbers.len() as u64 >= 4 * WIDE) == 1 {
            return find(batch, numbers, &mut enqueue);
        }
        let (task, mut workers) = (budget.task_size(TASK), budget.workers::<Batch<S>>(true));
        let mut lists: [BudgetedVec<Edge<S>>; ROUND] = std::array::from_fn(|_| BudgetedVec::default());
        for round in numbers.clone().step_by(task * ROUND) {
            let tasks = (round..numbers.end).step_by(task).zip(&mut lists);
            budget.share(&mut workers, tasks, |batch, (first, list)| {
                find(batch, first..numbers.end.min(first + task), &mut |edges| list.extend(edges, budget))
            })?;
            for list in &mut lists {
                enqueue(list)?;
                list.clear();
            }
        }
        Ok(())
    }

    /// Settles states until one is a goal, and returns its number. The rest of its bucket is settled too.
    pub fn run_to_goal(&mut self, problem: &CostProblem<S>) -> Result<Option<u32>, Halt> {
        let mut work = Work::default();
        work.give(UNLIMITED);
        Ok(OneEnd { problem, side: self, work }.run()?.and_then(Outcome::found))
    }
}

/// Do the moves of the first source weigh so little that many paths will cost the same?
pub(crate) fn has_few_costs<S: State>(
    graph: &WeightedGraph<S>,
    direction: Direction,
    sources: &[S],
) -> Result<bool, Halt> {
    // Numbered states have marks and one thread, so whole buckets would gain nothing.
    if !graph.units.is_decimal() || graph.graph.properties.is_numbered {
        return Ok(false);
    }
    let mut edges = Vec::new();
    graph.edges(direction, &sources[..sources.len().min(1)], 0, &mut edges)?;
    Ok(edges.iter().all(|edge| edge.weight <= MOST_TYING_WEIGHT))
}

/// Begins the search for a cheapest path with no heuristic. It goes from both ends if that is allowed and possible.
pub(super) fn begin<'a, S: State>(
    bfs: &mut Bfs<S>,
    problem: &'a CostProblem<'a, S>,
    both_ways: bool,
    ties: Option<Ties<'a, S>>,
    budget: &'a Budget<'a>,
) -> Result<ByCost<'a, S>, Halt> {
    let CostProblem { graph, starts, goals, test, .. } = problem;
    // Floats that are added from the far end round in another way.
    let both_ways = both_ways
        && graph.moves.can_go_backward()
        && graph.units.is_exact()
        && test.is_none()
        && starts.iter().all(|&start| graph.graph.is_open(start) && !problem.is_goal(start));
    if !both_ways && (ties.is_some() || !has_few_costs(graph, Direction::Forward, starts)?) {
        return Ok(Box::new(Stepping::begin(bfs, problem, None, ties, budget)?));
    }
    let side = |direction, sources| CostSide::new(graph, direction, sources, both_ways, budget);
    let (forward, backward) =
        (side(Direction::Forward, starts)?, both_ways.then(|| side(Direction::Backward, goals)).transpose()?);
    Ok(Box::new(Dijkstra { problem, forward, backward, ties, best: None, work: Work::default() }))
}

struct Dijkstra<'a, S> {
    problem: &'a CostProblem<'a, S>,
    forward: CostSide<'a, S>,
    backward: Option<CostSide<'a, S>>,
    ties: Option<Ties<'a, S>>,
    best: Option<Meeting>,
    work: Work,
}

/// The cost of a path through both sides, and the number of its state on each.
type Meeting = (Total, [u32; 2]);

impl<S: State> Resume<S> for Dijkstra<'_, S> {
    type Length = Total;
    type Error = Halt;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<Total>>, Halt> {
        self.work.give(work);
        let Self { problem, forward, backward, ties, best, work } = self;
        let (problem, work, budget) = (*problem, *work, forward.budget);
        let outcome = match backward {
            Some(backward) => {
                let ended = BothEnds { problem, sides: [forward, backward], best, work, next: 0 }.run()?;
                ended.map(|unreachable| best.map_or(unreachable, Outcome::Found))
            }
            None => {
                let ended = OneEnd { problem, side: forward, work }.run()?;
                ended.map(|outcome| outcome.map(|goal| (forward.settled.total(goal), [goal; 2])))
            }
        };
        if let Some(Outcome::Found((total, [near, far]))) = outcome {
            problem.prove(total)?;
            if problem.needs_path {
                bfs.path = BudgetedVec::collect(forward.settled.walk_back(near), budget)?;
                bfs.path.reverse();
                let mut rest = backward.iter().flat_map(|side| side.settled.walk_back(far));
                rest.try_for_each(|state| bfs.path.push(state, budget))?;
            }
            if let (Some(_), Some(CostSide { settled, queue, .. })) = (&ties, backward) {
                // The far side is a heuristic: exact for its own states, and its least open cost for all others.
                let beyond = queue.least(budget)?.unwrap_or(NO_WAY);
                let to_go = InTotals(|state| settled.number(state).map_or(beyond, |number| settled.total(number)));
                _ = Stepping::begin(bfs, problem, Some(&to_go), *ties, budget)?.finish(bfs)?;
            }
        }
        Ok(outcome.map(|outcome| outcome.map(|(total, _)| total)))
    }

    fn method(&self) -> Method {
        if self.backward.is_some() { Method::BidirectionalDijkstra } else { Method::Dijkstra }
    }
}

/// It finds the number of a goal.
struct OneEnd<'t, 'a, S> {
    problem: &'t CostProblem<'t, S>,
    side: &'t mut CostSide<'a, S>,
    work: Work,
}

impl<S: State> BestFirst for OneEnd<'_, '_, S> {
    type Key = Total;
    type Found = u32;
    type Error = Halt;

    fn least(&mut self) -> Result<Option<Total>, Stop> {
        self.side.queue.least(self.side.budget)
    }

    fn must_pause(&mut self) -> bool {
        !self.work.is_unlimited() && self.work.lacks(self.side.work_due())
    }

    fn prove(&mut self, total: Total) -> Result<(), Halt> {
        self.problem.prove(total)
    }

    fn take(&mut self, total: Total) -> Result<Option<u32>, Halt> {
        let new = self.side.settle(total)?;
        match self.problem.first_goal(&self.side.settled.states()[new.clone()]) {
            Some(place) => Ok(Some((new.start + place) as u32)),
            None => self.side.expand(new, total, |_| {}).map(|()| None),
        }
    }
}

/// The sides meet in an edge between two settled states. The first meeting need not be the cheapest, but any path that
/// has not been seen costs at least the two least open costs together. That sum is the key, and none is left once it
/// reaches the best meeting.
///
/// Costs must be exact, no start may be a goal, and every start must be a state that a move can enter.
struct BothEnds<'t, 'a, S> {
    problem: &'t CostProblem<'t, S>,
    sides: [&'t mut CostSide<'a, S>; 2],
    best: &'t mut Option<Meeting>,
    work: Work,
    /// The side that takes the next bucket.
    next: usize,
}

impl<S: State> BestFirst for BothEnds<'_, '_, S> {
    type Key = Total;
    type Found = Meeting;
    type Error = Halt;

    #[inline]
    fn least(&mut self) -> Result<Option<Total>, Stop> {
        let [forward, backward] = &mut self.sides;
        // Each side settles its sources first.
        if backward.taken == 0 {
            self.next = usize::from(forward.taken > 0);
            return Ok(Some(0));
        }
        self.next = usize::from(forward.queued - forward.taken > backward.queued - backward.taken);
        let totals = forward.queue.least(forward.budget)?.zip(backward.queue.least(backward.budget)?);
        let bound = totals.map(|(near, far)| self.problem.graph.units.join(near, far));
        Ok(bound.filter(|&bound| self.best.is_none_or(|best| bound < best.0)))
    }

    fn must_pause(&mut self) -> bool {
        !self.work.is_unlimited()
            && self.work.lacks(self.sides[self.next].work_due() + self.sides[1 - self.next].work())
    }

    fn prove(&mut self, total: Total) -> Result<(), Halt> {
        self.problem.prove(total)
    }

    #[inline]
    fn take(&mut self, _: Total) -> Result<Option<Meeting>, Halt> {
        let ([forward, backward], best, goes_forward) = (&mut self.sides, &mut *self.best, self.next == 0);
        let (side, other) = if goes_forward { (forward, backward) } else { (backward, forward) };
        let (total, units) = (side.queue.floor(), self.problem.graph.units);
        let new = side.settle(total)?;
        side.expand(new, total, |edges| {
            for (edge, far) in edges.iter().filter_map(|edge| Some((edge, other.settled.number(edge.state)?))) {
                let through = units.join(units.add(total, edge.weight), other.settled.total(far));
                if best.is_none_or(|best| through < best.0) {
                    *best = Some((through, if goes_forward { [edge.parent, far] } else { [far, edge.parent] }));
                }
            }
        })?;
        Ok(None)
    }
}
