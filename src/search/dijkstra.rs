//! Dijkstra's method, a bucket at a time, from one end or from both.
//!
//! A bucket is a level: its new states are settled together, and then expanded together, on all threads if they are
//! many. A move that costs nothing leads back into the same bucket, which is then taken again. Entries keep the order
//! in which one thread would find them, so the path is the same on any number.

use std::ops::Range;

use super::buckets::Buckets;
use super::cost_problem::{CostProblem, CostResult};
use super::outcome::Proof;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::graph::BatchSize;
use crate::store::level::WIDE;
use crate::store::settled::{NO_PARENT, Settled};
use crate::store::weighted::{Edge, Halt, WeightedGraph};

/// The states that a thread expands at a time, and the tasks whose edges wait to be queued together.
const TASK: usize = 512;
const ROUND: usize = 64;

type TakeEdges<'a, S> = dyn FnMut(&[Edge<S>]) -> Result<(), Stop> + 'a;

/// One end of a search.
pub(crate) struct CostSide<'a, S> {
    graph: &'a WeightedGraph<'a, S>,
    direction: Direction,
    budget: &'a Budget<'a>,
    pub settled: Settled<S>,
    /// States with their parents. One state may wait at several costs.
    queue: Buckets<(S, u32)>,
    bucket: BudgetedVec<(S, u32)>,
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
        let (settled, mut queue) = (Settled::new(&graph.graph.properties, sources, needs_numbers), Buckets::new());
        queue.extend(sources.iter().map(|&source| (0, (source, NO_PARENT))), budget)?;
        Ok(Self { graph, direction, budget, settled, queue, bucket: BudgetedVec::default(), batch: Batch::default() })
    }

    /// The least cost of a state that is not yet settled, or less.
    #[inline]
    pub fn least_open(&mut self) -> Result<Option<Total>, Stop> {
        self.queue.least(self.budget)
    }

    /// Settles the bucket whose cost is `least_open`, and returns the numbers of its new states.
    #[inline]
    pub fn settle(&mut self, least_open: Total) -> Result<Range<usize>, Stop> {
        let before = self.settled.states().len();
        self.take_live();
        self.settled.absorb(least_open, self.bucket.as_vec_mut(), self.budget)?;
        Ok(before..self.settled.states().len())
    }

    #[inline]
    fn take_live(&mut self) {
        self.queue.take(&mut self.bucket);
        if !self.graph.graph.dead.is_empty() {
            keep_where(self.bucket.as_vec_mut(), |(state, _)| !self.graph.graph.dead.contains(state));
        }
    }

    /// Empties the queue, and says whether any state was still to be settled.
    pub fn has_more(&mut self) -> Result<bool, Stop> {
        while self.least_open()?.is_some() {
            self.budget.check()?;
            self.take_live();
            if self.bucket.iter().any(|&(state, _)| !self.settled.contains(state)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Queues the unsettled neighbours of the states with these numbers, which cost `total`. `observe` sees their edges.
    #[inline]
    pub fn expand(
        &mut self,
        numbers: Range<usize>,
        total: Total,
        mut observe: impl FnMut(&[Edge<S>]),
    ) -> Result<(), Halt> {
        let Self { graph, direction, budget, settled, queue, batch, .. } = self;
        let mut enqueue = |edges: &[Edge<S>]| {
            observe(edges);
            // Where states have many neighbours, those that wait are most of the work.
            if budget.turn_states().is_some() {
                budget.count_alone(edges.len() as u64 / 2)?;
            }
            let units = graph.units;
            queue.extend(edges.iter().map(|edge| (units.add(total, edge.weight), (edge.state, edge.parent))), budget)
        };
        let find = |batch: &mut Batch<S>, mut numbers: Range<usize>, found: &mut TakeEdges<S>| {
            while !numbers.is_empty() {
                let states = &settled.states()[numbers.start..numbers.end.min(numbers.start + batch.size.batch())];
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
        while let Some(total) = self.least_open()? {
            problem.prove(total)?;
            let new = self.settle(total)?;
            if let Some(place) = problem.first_goal(&self.settled.states()[new.clone()]) {
                return Ok(Some((new.start + place) as u32));
            }
            self.expand(new, total, |_| {})?;
        }
        Ok(None)
    }
}

pub(super) fn from_one_end<S: State>(
    problem: &CostProblem<S>,
    path: &mut BudgetedVec<S>,
    budget: &Budget,
) -> CostResult {
    let mut side = CostSide::new(&problem.graph, Direction::Forward, problem.starts, false, budget)?;
    let Some(goal) = side.run_to_goal(problem)? else { return Ok(Err(Proof::Exhausted)) };
    if problem.needs_path {
        *path = BudgetedVec::collect(side.settled.walk_back(goal), budget)?;
        path.reverse();
    }
    Ok(Ok(side.settled.total(goal)))
}

/// The sides meet in an edge between two settled states. The first meeting need not be the cheapest, but any path that
/// has not been seen costs at least the two least open costs together.
///
/// Costs must be exact, no start may be a goal, and every start must be a state that a move can enter.
pub(super) fn from_both_ends<S: State>(
    problem: &CostProblem<S>,
    path: &mut BudgetedVec<S>,
    budget: &Budget,
) -> CostResult {
    let (graph, units) = (&problem.graph, problem.graph.units);
    let mut forward = CostSide::new(graph, Direction::Forward, problem.starts, true, budget)?;
    let mut backward = CostSide::new(graph, Direction::Backward, problem.goals, true, budget)?;
    // The cost of the best meeting, and its state on each side.
    let mut best: Option<(Total, [u32; 2])> = None;
    for turn in 0u64.. {
        // Each side settles its sources first.
        let goes_forward = if turn < 2 { turn == 0 } else { forward.queue.len() <= backward.queue.len() };
        let (side, other) = if goes_forward { (&mut forward, &mut backward) } else { (&mut backward, &mut forward) };
        let (Some(total), other_total) = (side.least_open()?, other.least_open()?) else { break };
        if turn >= 2 {
            let bound = other_total.map(|other| units.join(total, other));
            let Some(bound) = bound.filter(|&bound| best.is_none_or(|best| bound < best.0)) else { break };
            problem.prove(bound)?;
        }
        let new = side.settle(total)?;
        side.expand(new, total, |edges| {
            for (edge, far) in edges.iter().filter_map(|edge| Some((edge, other.settled.number(edge.state)?))) {
                let through = units.join(units.add(total, edge.weight), other.settled.total(far));
                if best.is_none_or(|best| through < best.0) {
                    best = Some((through, if goes_forward { [edge.parent, far] } else { [far, edge.parent] }));
                }
            }
        })?;
    }
    let Some((total, [near, far])) = best else { return Ok(Err(Proof::Exhausted)) };
    problem.prove(total)?;
    if problem.needs_path {
        *path = BudgetedVec::collect(forward.settled.walk_back(near), budget)?;
        path.reverse();
        backward.settled.walk_back(far).try_for_each(|state| path.push(state, budget))?;
    }
    Ok(Ok(total))
}
