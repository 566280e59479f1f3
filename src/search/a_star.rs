//! A* from the starts, under a question's own heuristic. It goes by moves or by cost.
//!
//! A state that is reached again by a shorter way is expanded again. So the path is shortest under any heuristic that
//! never overestimates, consistent or not.

use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::{CostProblem, CostResult};
use super::estimate::{CostHeuristic, DEAD_END, Heuristic};
use super::open_list::{Entry, Stage, Tree};
use super::outcome::{Outcome, Proof};
use super::radix_heap::Key;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::settled::NO_PARENT;
use crate::store::weighted::{Edge, Halt};

/// How the length of a path is measured.
trait Metric<S> {
    type Length: Key;
    type Error: From<Stop>;

    /// Appends the live successors of a state that was reached at `length`, each with its own length.
    fn successors(
        &mut self,
        state: S,
        length: Self::Length,
        found: &mut Vec<(S, Self::Length)>,
    ) -> Result<(), Self::Error>;
    /// At most the length of a whole path that reaches `state` at `length`, or `None` if there is no such path.
    fn bound(&self, state: S, length: Self::Length) -> Result<Option<Self::Length>, Self::Error>;
    fn is_goal(&self, state: S) -> bool;
    /// Records that no path is shorter, and ends the search if that is too long.
    fn prove(&mut self, length: Self::Length) -> Result<(), Self::Error>;
}

/// Returns the length of a shortest path, and leaves its states in `path`.
fn search<S: State, M: Metric<S>>(
    mut metric: M,
    starts: &[S],
    tree: &mut Tree<S, M::Length>,
    path: &mut BudgetedVec<S>,
    budget: &Budget,
) -> Result<Option<M::Length>, M::Error> {
    let (mut found, mut parent): (Vec<_>, _) =
        (starts.iter().map(|&start| (start, Default::default())).collect(), NO_PARENT);
    tree.reset(Default::default());
    loop {
        for (state, length) in found.drain(..) {
            if tree.improve(state, length, budget)?
                && let Some(bound) = metric.bound(state, length)?
            {
                tree.open.push(bound, Entry { state, parent, length, stage: Stage::Expand }, budget)?;
            }
        }
        let Some(entry) = tree.open.least_entries(budget)?.pop() else { return Ok(budget.check().map(|()| None)?) };
        metric.prove(tree.open.least())?;
        if tree.least_length(entry.state) != Some(entry.length) {
            continue;
        } else if metric.is_goal(entry.state) {
            tree.walk_back(entry, path, budget)?;
            path.reverse();
            return Ok(Some(entry.length));
        }
        parent = tree.add_node(entry, budget)?;
        budget.check_at(parent as usize * 16 + 15)?;
        metric.successors(entry.state, entry.length, &mut found)?;
    }
}

/// Searches between the sources of two sides that have begun, and leaves the path in `bfs`.
pub(super) fn by_moves<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    heuristic: Heuristic<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let starts = BudgetedVec::collect(bfs.forward.level(0).iter().copied(), budget)?;
    let (mut tree, mut path) = (std::mem::take(&mut bfs.trees[0]), std::mem::take(&mut bfs.path));
    tree.choose_marks(None, budget);
    let found = search(Moves { bfs, problem, heuristic, budget }, &starts, &mut tree, &mut path, budget);
    (bfs.trees[0], bfs.path) = (tree, path);
    Ok(found?.map_or(Outcome::Unreachable(Proof::Exhausted), Outcome::Found))
}

pub(super) fn by_cost<S: State>(
    problem: &CostProblem<S>,
    heuristic: CostHeuristic<S>,
    path: &mut BudgetedVec<S>,
    budget: &Budget,
) -> CostResult {
    let metric = Costs { problem, heuristic, edges: Vec::new() };
    Ok(search(metric, problem.starts, &mut Tree::default(), path, budget)?.ok_or(Proof::Exhausted))
}

struct Moves<'a, S> {
    bfs: &'a mut Bfs<S>,
    problem: &'a Problem<'a, S>,
    heuristic: Heuristic<'a, S>,
    budget: &'a Budget<'a>,
}

impl<S: State> Metric<S> for Moves<'_, S> {
    type Length = u32;
    type Error = Stop;

    fn successors(&mut self, state: S, moves: u32, found: &mut Vec<(S, u32)>) -> Result<(), Stop> {
        self.problem.graph.neighbours(Direction::Forward, &[state], &mut self.bfs.walk_buffers.found);
        found.extend(self.bfs.walk_buffers.found.iter().map(|&next| (next, moves + 1)));
        Ok(())
    }

    fn bound(&self, state: S, moves: u32) -> Result<Option<u32>, Stop> {
        Ok(Some((self.heuristic)(state)).filter(|&rest| rest != DEAD_END).map(|rest| moves.saturating_add(rest)))
    }

    fn is_goal(&self, state: S) -> bool {
        if let Goal::Test(test) = self.problem.goal { test(state) } else { self.bfs.backward.contains(state) }
    }

    fn prove(&mut self, moves: u32) -> Result<(), Stop> {
        self.bfs.prove_within(moves, self.problem, self.budget)
    }
}

struct Costs<'a, S> {
    problem: &'a CostProblem<'a, S>,
    heuristic: CostHeuristic<'a, S>,
    edges: Vec<Edge<S>>,
}

impl<S: State> Metric<S> for Costs<'_, S> {
    type Length = Total;
    type Error = Halt;

    fn successors(&mut self, state: S, total: Total, found: &mut Vec<(S, Total)>) -> Result<(), Halt> {
        let graph = &self.problem.graph;
        graph.edges(Direction::Forward, &[state], 0, &mut self.edges)?;
        let live = self.edges.iter().filter(|edge| !graph.graph.dead.contains(edge.state));
        found.extend(live.map(|edge| (edge.state, graph.units.add(total, edge.weight))));
        Ok(())
    }

    fn bound(&self, state: S, total: Total) -> Result<Option<Total>, Halt> {
        let units = self.problem.graph.units;
        Ok(self.heuristic.cost_to_go(state)?.map(|rest| units.join(total, units.total(rest))))
    }

    fn is_goal(&self, state: S) -> bool {
        self.problem.is_goal(state)
    }

    fn prove(&mut self, total: Total) -> Result<(), Halt> {
        self.problem.prove(total)
    }
}
