//! Every shortest path: their exact number, and the paths one at a time.
//!
//! Walking back from all the states where the sides met leaves *layers*: for each step, the states that lie on some
//! shortest path. Any move from one layer to the next is part of such a path. So a sum over each state's moves counts
//! the paths, and a depth-first walk lists them without ever meeting a dead end.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::bfs::{Bfs, Problem};
use super::count::BigCount;
use super::outcome::Ending;
use super::solve::Plan;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::{FALSE_PREDECESSORS, Graph};
use crate::store::level::WIDE;
use crate::store::side::Keep;

pub(crate) struct PathLayers<S> {
    /// The steps end to end, each in order, and where each lies.
    states: BudgetedVec<S>,
    steps: BudgetedVec<(usize, usize)>,
    pub count: BigCount,
}

impl<S: State> PathLayers<S> {
    /// Searches by levels, from both ends unless the plan is one-way.
    pub fn find(bfs: &mut Bfs<S>, problem: Problem<S>, plan: Plan<S>, budget: &Budget) -> Ending<Self> {
        let solved = bfs.solve(Problem { keep: Keep::Path, all_meetings: true, ..problem }, plan, None, budget);
        Ending { outcome: solved.outcome.then(|_| Self::between(bfs, &problem.graph, budget)), method: solved.method }
    }

    /// The layers of all the shortest paths, which are given end to end.
    pub fn of_paths(paths: &[S], distance: usize, graph: &Graph<S>, budget: &Budget) -> Result<Self, Stop> {
        let (mut states, mut steps) = (BudgetedVec::default(), BudgetedVec::default());
        for step in 0..=distance {
            let mut own = BudgetedVec::collect(paths[step..].iter().step_by(distance + 1).copied(), budget)?;
            own.sort_states(budget)?;
            steps.push((states.len(), states.len() + own.len()), budget)?;
            states.extend(&own, budget)?;
        }
        let layers = Self { states, steps, count: BigCount(BigUint::ZERO) };
        Ok(Self { count: layers.count_paths(graph, budget)?, ..layers })
    }

    fn between(bfs: &mut Bfs<S>, graph: &Graph<S>, budget: &Budget) -> Result<Self, Stop> {
        let mut layers = Self::walk_back(bfs, graph, budget)?;
        layers.count = layers.count_paths(graph, budget)?;
        Ok(layers)
    }

    fn walk_back(bfs: &mut Bfs<S>, graph: &Graph<S>, budget: &Budget) -> Result<Self, Stop> {
        let (mut states, mut steps) = (BudgetedVec::default(), BudgetedVec::default());
        states.extend(&bfs.meetings, budget)?;
        steps.push((0, states.len()), budget)?;
        for side in [&bfs.forward, &bfs.backward] {
            for depth in (0..side.depth()).rev() {
                let (start, end) = steps[steps.len() - 1];
                side.parents(graph, depth, &states[start..end], &mut bfs.walk_buffers, budget)?;
                steps.push((states.len(), states.len() + bfs.walk_buffers.parents.len()), budget)?;
                states.extend(&bfs.walk_buffers.parents, budget)?;
            }
            steps.reverse();
        }
        steps.reverse();
        bfs.release();
        bfs.walk_buffers = Default::default();
        Ok(Self { states, steps, count: BigCount(BigUint::ZERO) })
    }

    pub fn distance(&self) -> u32 {
        self.steps.len() as u32 - 1
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }

    pub fn step(&self, number: usize) -> &[S] {
        let (start, end) = self.steps[number];
        &self.states[start..end]
    }

    /// Goes from the goals to the starts with the number of paths onward from each state of one step.
    fn count_paths(&self, graph: &Graph<S>, budget: &Budget) -> Result<BigCount, Stop> {
        let last = self.steps.len() - 1;
        let mut digits = (Reservation::new(self.step(last).len() * 32, budget)?, Reservation::default());
        let mut onward = BudgetedVec::filled(BigUint::from(1u8), self.step(last).len(), budget)?;
        let mut places = BudgetedTable::default();
        for number in (0..last).rev() {
            let (here, next) = (self.step(number), self.step(number + 1));
            let rehash = |&(state, _): &(S, usize)| hash(state);
            places.clear();
            let table = places.reserve(next.len(), rehash, budget)?;
            for (place, &state) in next.iter().enumerate() {
                budget.check_at(place)?;
                table.insert_unique(hash(state), (state, place), rehash);
            }
            let widest = onward.iter().map(BigUint::bits).max().unwrap_or(0) as usize;
            digits = (Reservation::new(here.len() * (widest / 4 + 48), budget)?, digits.0);
            let mut counts = BudgetedVec::filled(BigUint::ZERO, here.len(), budget)?;
            let task = graph.properties.batch.unwrap_or(256);
            let tasks = here.chunks(task).zip(counts.chunks_mut(task));
            budget.share(&mut budget.workers(here.len() as u64 >= WIDE), tasks, |(), (states, counts)| {
                let mut targets = Vec::new();
                graph.each_with_successors(states, |own, found| {
                    let place = |&next: &S| places.find(hash(next), |entry| entry.0 == next).map(|entry| entry.1);
                    targets.extend(found.iter().filter_map(place));
                    // Paths are sequences of states, so two moves to one state count once.
                    targets.sort_unstable();
                    targets.dedup();
                    targets.drain(..).for_each(|target| counts[own] += &onward[target]);
                    Ok(())
                })
            })?;
            onward = counts;
            budget.check()?;
        }
        drop(digits);
        let count: BigUint = onward.iter().sum();
        assert!(count != BigUint::ZERO, "{FALSE_PREDECESSORS}");
        Ok(BigCount(count))
    }

    /// The first path, in order of states, among those with the fewest states that are not preferred, once `bfs` has
    /// found all its meetings.
    pub fn preferred_path(
        bfs: &mut Bfs<S>,
        graph: &Graph<S>,
        is_preferred: &dyn Fn(S) -> bool,
        budget: &Budget,
    ) -> Result<BudgetedVec<S>, Stop> {
        let Self { states, steps, .. } = Self::walk_back(bfs, graph, budget)?;
        // For each state: the fewest such states from it to a goal, and where in `states` that way goes next.
        let (mut best, mut found) = (BudgetedVec::filled((0u32, None), states.len(), budget)?, Vec::new());
        for (number, &(start, end)) in steps.iter().enumerate().rev() {
            let next_step = steps.get(number + 1).map_or(0..0, |&(start, end)| start..end);
            for place in start..end {
                budget.check_at(place)?;
                graph.neighbours_with_dead(Direction::Forward, &states[place..=place], &mut found);
                let onward = found.iter().filter_map(|next| states[next_step.clone()].binary_search(next).ok());
                let onward = onward.map(|at| next_step.start + at).map(|next| (best[next].0, Some(next))).min();
                best[place] = onward.unwrap_or((0, None));
                best[place].0 += u32::from(!is_preferred(states[place]));
            }
        }
        let first = (steps[0].0..steps[0].1).min_by_key(|&place| best[place].0);
        BudgetedVec::collect(std::iter::successors(first, |&place| best[place].1).map(|place| states[place]), budget)
    }

    /// The states that shortest paths go to first, in order, once `bfs` has found all its meetings.
    pub fn first_step(bfs: &mut Bfs<S>, graph: &Graph<S>, budget: &Budget) -> Result<BudgetedVec<S>, Stop> {
        let layers = Self::walk_back(bfs, graph, budget)?;
        BudgetedVec::collect(layers.step(1).iter().copied(), budget)
    }

    /// Moves `cursor` to the next path in order of states, and returns it.
    pub fn next_path<'a>(&self, graph: &Graph<S>, cursor: &'a mut Cursor<S>) -> Option<&'a [S]> {
        if cursor.choices.is_empty() {
            cursor.choices.push((0..self.step(0).len()).rev().collect());
        }
        loop {
            let depth = cursor.choices.len() - 1;
            let Some(choice) = cursor.choices[depth].pop() else {
                cursor.choices.pop_if(|_| depth > 0)?;
                continue;
            };
            let state = self.step(depth)[choice];
            cursor.path.truncate(depth);
            cursor.path.push(state);
            if cursor.path.len() == self.steps.len() {
                return Some(&cursor.path);
            }
            let onward = cursor.onward(graph, state, self.step(depth + 1));
            cursor.choices.push(onward);
        }
    }
}

/// Where a listing of paths has got to.
pub(crate) struct Cursor<S> {
    pub path: Vec<S>,
    /// For [tight edges](super::tight_edges), the alternatives to each step.
    pub untried: Vec<std::ops::Range<usize>>,
    /// For [free paths](super::algebra::paths), the move of each step.
    pub moves: Vec<usize>,
    /// For each step of the path, the places in that step's layer that are still to be tried, last first.
    choices: Vec<Vec<usize>>,
    /// The choices after states with many neighbours, which would be slow to expand again for each path.
    hubs: HashMap<S, Vec<usize>>,
    hub_choices: usize,
    neighbours: Vec<S>,
}

impl<S> Default for Cursor<S> {
    fn default() -> Self {
        let (path, untried, moves, choices, hubs, neighbours) = Default::default();
        Self { path, untried, moves, choices, hubs, hub_choices: 0, neighbours }
    }
}

impl<S: State> Cursor<S> {
    /// The places in `next_step` of the successors of `state`, last first.
    fn onward(&mut self, graph: &Graph<S>, state: S, next_step: &[S]) -> Vec<usize> {
        const HUB_DEGREE: usize = 256;
        const MOST_KEPT: usize = 1 << 18;
        if let Some(known) = self.hubs.get(&state) {
            return known.clone();
        }
        graph.neighbours_with_dead(Direction::Forward, &[state], &mut self.neighbours);
        let mut places: Vec<usize> =
            self.neighbours.iter().filter_map(|next| next_step.binary_search(next).ok()).collect();
        places.sort_unstable();
        places.reverse();
        places.dedup();
        if self.neighbours.len() >= HUB_DEGREE {
            self.hub_choices += places.len() + size_of::<S>();
            if self.hub_choices > MOST_KEPT {
                (self.hubs, self.hub_choices) = Default::default();
            }
            self.hubs.insert(state, places.clone());
        }
        places
    }
}
