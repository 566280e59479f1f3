//! Weighted A* (Pohl, 1970): a path of at most F times the least cost, by trusting the heuristic F times as much.
//!
//! A state's key is its cost so far plus F times its heuristic. A state that is reached more cheaply is opened again, so
//! some open state always lies on a cheapest path at its true cost. The least cost plus heuristic of any open state is
//! thus a lower bound, and when a goal has the least key, it costs at most F times that.
//!
//! Keys fall as the search nears a goal, and are no bounds. So it has a heap, and not the [queue](super::queue).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bfs::Bfs;
use super::cost_problem::CostProblem;
use super::estimate::{CostHeuristic, NO_WAY};
use super::outcome::{Method, Outcome, Proof};
use super::turns::{Resume, STATE, Work};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::reservation::Reservation;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::reached::{Reached, Way};
use crate::store::settled::NO_PARENT;
use crate::store::weighted::Halt;

/// Keys are floats, and F is lowered by this share to make up for their rounding.
const MARGIN: f64 = 1e-12;

/// The bits of a key, a node, and its cost plus heuristic. Of equal keys, the newest node comes first.
type Entry = (Reverse<u64>, u32, Total);

pub(super) struct WeightedAStar<'a, S> {
    problem: &'a CostProblem<'a, S>,
    heuristic: CostHeuristic<'a, S>,
    factor: f64,
    budget: &'a Budget<'a>,
    reached: Reached<S>,
    open: BinaryHeap<Entry>,
    reservation: Reservation,
    edges: Vec<Edge<S>>,
    ways: Vec<Way<S>>,
    /// The least bound of what is not in the heap: the state last taken, and any that were past the limit on cost.
    taken: Total,
    refused: Total,
    work: Work,
}

impl<'a, S: State> WeightedAStar<'a, S> {
    pub fn begin(
        problem: &'a CostProblem<'a, S>,
        (heuristic, factor): (CostHeuristic<'a, S>, f64),
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        budget.forced().note(Ran::WeightedAStar);
        let (reached, open, reservation, edges, ways, work) = Default::default();
        let (factor, taken, refused) = (factor * (1.0 - MARGIN), NO_WAY, NO_WAY);
        let mut search =
            Self { problem, heuristic, factor, budget, reached, open, reservation, edges, ways, taken, refused, work };
        search.reached.reset(&problem.graph.graph.properties, problem.starts, false, budget);
        search.ways.extend(problem.starts.iter().map(|&state| Way { total: 0, state, node: NO_PARENT }));
        search.offer_ways().map(|()| search)
    }

    fn offer_ways(&mut self) -> Result<(), Halt> {
        let Self { problem, budget, reached, ways, .. } = self;
        let units = problem.graph.units;
        reached.offer(ways, false, budget)?;
        self.heuristic.add_to_go(ways, units)?;
        self.reservation.cover(2 * (self.open.len() + ways.len()) * size_of::<Entry>(), budget)?;
        for way in ways.iter() {
            if way.total > problem.max_total.min(units.max_total()) {
                self.refused = self.refused.min(way.total);
                continue;
            }
            let [so_far, bound] = [reached.nodes[way.node as usize].total, way.total].map(|total| units.to_f64(total));
            self.open.push((Reverse((so_far + self.factor * (bound - so_far)).to_bits()), way.node, way.total));
        }
        self.work.done += ways.len() as u64 * STATE;
        Ok(budget.count_alone(ways.len() as u64)?)
    }

    fn expand(&mut self, from: Way<S>) -> Result<(), Halt> {
        let graph = &self.problem.graph;
        graph.edges(Direction::Forward, &[from.state], 0, &mut self.edges)?;
        let live = self.edges.iter().filter(|edge| !graph.graph.dead.contains(edge.state));
        self.ways.clear();
        self.ways.extend(live.map(|edge| Way {
            total: graph.units.add(from.total, edge.weight),
            state: edge.state,
            ..from
        }));
        self.offer_ways()
    }

    /// Leaves the way to a node in `bfs`, and adds it up. A node on it may have become cheaper since the next was reached.
    fn walk_back(&mut self, number: u32, bfs: &mut Bfs<S>) -> Result<Total, Halt> {
        bfs.path.clear();
        self.reached.walk_back(number).try_for_each(|state| bfs.path.push(state, self.budget))?;
        bfs.path.reverse();
        self.problem.graph.total_along(0, &bfs.path, self.budget)
    }

    fn lower_bound(&self) -> Total {
        let open = self.open.iter().filter(|entry| self.reached.nodes[entry.1 as usize].is_open);
        open.map(|entry| entry.2).fold(self.taken.min(self.refused), Total::min)
    }
}

/// The length that it finds is that of its path. The problem's lower bound is raised when it is closed.
impl<S: State> Resume<S> for WeightedAStar<'_, S> {
    type Length = Total;
    type Error = Halt;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<Total>>, Halt> {
        self.work.give(work);
        while !self.work.lacks(0) {
            let Some((_, number, bound)) = self.open.pop() else {
                // A space that fails gives no successors, and raises the budget's flag.
                self.budget.check()?;
                let is_whole = self.refused == NO_WAY;
                let proved = if is_whole { Ok(()) } else { self.problem.prove(self.refused) };
                return proved.map(|()| Some(Outcome::Unreachable(Proof::Exhausted)));
            };
            let node = &mut self.reached.nodes[number as usize];
            let from = Way { total: node.total, state: node.state, node: number };
            if !std::mem::take(&mut node.is_open) {
                continue;
            }
            self.taken = bound;
            if self.problem.is_goal(from.state) {
                return self.walk_back(number, bfs).map(|total| Some(Outcome::Found(total)));
            }
            self.expand(from)?;
            self.taken = NO_WAY;
        }
        Ok(None)
    }

    fn method(&self) -> Method {
        Method::WeightedAStar
    }

    fn close(&mut self, _: &mut Bfs<S>) {
        let bound = self.lower_bound();
        if bound != NO_WAY {
            // Whatever ended the search has already been reported.
            _ = self.problem.prove(bound);
        }
    }
}
