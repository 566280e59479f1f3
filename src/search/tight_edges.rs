//! The moves that lie on cheapest paths.
//!
//! An edge is *tight* if its weight is the difference between the least costs of its ends. The cheapest paths are the
//! paths of tight edges that end in a cheapest goal. No move is free, so those edges all lead to states that were
//! settled later, and one pass from the last state to the first finds them.

use num_bigint::BigUint;

use super::cost_problem::CostProblem;
use super::count::BigCount;
use super::dijkstra::CostSide;
use super::outcome::Proof;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::weighted::Halt;

const ON_NO_PATH: u32 = u32::MAX;

/// The states on cheapest paths, as nodes. A node's successors come before it.
pub(crate) struct TightEdges<S> {
    states: BudgetedVec<S>,
    /// Each node's successors in the order of their states, end to end, and where each node's end.
    successors: BudgetedVec<u32>,
    ends: BudgetedVec<usize>,
    /// The nodes of the starts, in the order of their states.
    starts: BudgetedVec<u32>,
}

impl<S: State> TightEdges<S> {
    /// Runs Dijkstra's method from the starts. If there is a path, its cost is left as the problem's lower bound.
    pub fn find(problem: &CostProblem<S>, budget: &Budget) -> Result<Result<Self, Proof>, Halt> {
        if let Some(proof) = problem.blocked() {
            return Ok(Err(proof));
        }
        let graph = &problem.graph;
        let mut side = CostSide::new(graph, Direction::Forward, problem.starts, true, budget)?;
        let Some(goal) = side.run_to_goal(problem)? else { return Ok(Err(Proof::Exhausted)) };
        let (settled, mut edges, mut tight) = (side.settled, Vec::new(), Vec::new());
        let (states, successors, ends, starts) = Default::default();
        let mut found = Self { states, successors, ends, starts };
        let mut nodes = BudgetedVec::filled(ON_NO_PATH, settled.states().len(), budget)?;
        for (number, &state) in settled.states().iter().enumerate().rev() {
            budget.check_at(number * 16 + 15)?;
            let total = settled.total(number as u32);
            graph.edges(Direction::Forward, &[state], 0, &mut edges)?;
            for edge in edges.iter().filter(|edge| edge.state != state && !graph.graph.dead.contains(edge.state)) {
                let reached = graph.units.add(total, edge.weight);
                if reached == total {
                    return Err(CostError::FreeMove.into());
                }
                let is_tight = |&next: &u32| nodes[next as usize] != ON_NO_PATH && settled.total(next) == reached;
                tight
                    .extend(settled.number(edge.state).filter(is_tight).map(|next| (edge.state, nodes[next as usize])));
            }
            if !tight.is_empty() || number >= goal as usize && problem.is_goal(state) {
                nodes[number] = found.states.len() as u32;
                sort_seldom(&mut tight, Ord::cmp);
                tight.dedup();
                tight.drain(..).try_for_each(|(_, node)| found.successors.push(node, budget))?;
                found.ends.push(found.successors.len(), budget)?;
                found.states.push(state, budget)?;
                found.starts.extend((total == 0).then_some(nodes[number]).as_slice(), budget)?;
            }
        }
        found.starts.sort_seldom(|&a, &b| found.states[a as usize].cmp(&found.states[b as usize]), budget)?;
        Ok(Ok(found))
    }

    fn successors(&self, node: u32) -> &[u32] {
        &self.successors[node.checked_sub(1).map_or(0, |before| self.ends[before as usize])..self.ends[node as usize]]
    }

    /// Does a cheapest path begin with these two states?
    pub fn is_first_move(&self, start: S, next: S) -> bool {
        let find = |nodes: &[u32], state| {
            nodes.binary_search_by_key(&state, |&node| self.states[node as usize]).ok().map(|place| nodes[place])
        };
        find(&self.starts, start).and_then(|node| find(self.successors(node), next)).is_some()
    }

    pub fn count(&self, budget: &Budget) -> Result<BigCount, Stop> {
        let (mut onward, mut digits, mut bytes) = (BudgetedVec::<BigUint>::default(), Reservation::default(), 0);
        for node in 0..self.states.len() as u32 {
            budget.check_at(node as usize)?;
            let count = match self.successors(node) {
                [] => BigUint::from(1u8),
                successors => successors.iter().map(|&next| &onward[next as usize]).sum(),
            };
            bytes += count.bits() as usize / 4 + 32;
            digits.cover(bytes, budget)?;
            onward.push(count, budget)?;
        }
        Ok(BigCount(self.starts.iter().map(|&start| &onward[start as usize]).sum()))
    }

    /// The next path in order of states. `choices` has the place of each step of the last one among its alternatives,
    /// and is empty before the first.
    pub fn next_path(&self, choices: &mut Vec<usize>) -> Option<Vec<S>> {
        let (mut alternatives, mut last_open) = (&self.starts[..], choices.is_empty().then_some(None));
        for (step, &choice) in choices.iter().enumerate() {
            if choice + 1 < alternatives.len() {
                last_open = Some(Some(step));
            }
            alternatives = self.successors(alternatives[choice]);
        }
        if let Some(step) = last_open? {
            choices.truncate(step + 1);
            choices[step] += 1;
        }
        let (mut alternatives, mut path) = (&self.starts[..], Vec::new());
        while !alternatives.is_empty() {
            choices.resize(choices.len().max(path.len() + 1), 0);
            let node = alternatives[choices[path.len()]];
            path.push(self.states[node as usize]);
            alternatives = self.successors(node);
        }
        Some(path)
    }
}
