//! Dead-end filling, for many questions on a space that is mostly corridors, such as a maze.
//!
//! A state with one neighbour is peeled off, again and again. What is left is the *core*, and the rest are trees that
//! hang from it. A shortest path enters such a branch only to end there, so it climbs from both ends until they meet
//! or reach the core, and only the part within the core needs a search. That runs on its [`Corridors`].

use super::corridors::{Corridors, Through};
use super::route::{Index, Route};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;
use crate::store::graph::Graph;
use crate::store::moves::Properties;

/// Larger spaces take too long to peel unasked.
const LARGEST: u64 = 1 << 22;
/// What peeling takes for each state, at its peak.
const BYTES_PER_STATE: u64 = 32;
const FEWEST_STATES: usize = 1024;
/// A junction takes as long to search as this many states do.
const STATES_PER_JUNCTION: usize = 8;
const SAMPLES: u64 = 512;

pub(crate) struct Branches {
    nodes: BudgetedVec<TreeNode>,
    core: Corridors,
}

#[derive(Clone, Copy, Default)]
struct TreeNode {
    /// The next state toward the core. While peeling, the XOR of all the neighbours that are left.
    parent: u32,
    /// The moves to the core, so 0 within it.
    height: u32,
}

impl Branches {
    /// Peels a space, if it is small, undirected and mostly corridors, and few junctions are left.
    pub fn find<S: State>(graph: &Graph<S>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Properties { bound: Some(bound @ SAMPLES..=LARGEST), undirected: true, gapless: true, .. } =
            graph.properties
        else {
            return Ok(None);
        };
        if bound * BYTES_PER_STATE > budget.memory_limit() as u64 / 4 || !is_mostly_corridors(graph, bound) {
            return Ok(None);
        }
        let mut nodes = BudgetedVec::filled(TreeNode::default(), bound as usize, budget)?;
        let (mut degrees, mut near, mut open) = (BudgetedVec::filled(0u32, bound as usize, budget)?, Vec::new(), 0);
        for index in 0..bound as usize {
            budget.check_at(index)?;
            let state = S::from_index(index as u64);
            if graph.is_open(state) {
                graph.distinct_successors(state, &mut near);
                nodes[index].parent = near.iter().fold(0, |all, next| all ^ next.to_index() as u32);
                degrees[index] = near.len() as u32;
                open += 1;
            }
        }
        let mut peeled = BudgetedVec::default();
        for mut tip in 0..bound as usize {
            while degrees[tip] == 1 {
                budget.check_at(peeled.len())?;
                peeled.push(tip as u32, budget)?;
                let parent = nodes[tip].parent as usize;
                nodes[parent].parent ^= tip as u32;
                (degrees[tip], degrees[parent]) = (0, degrees[parent] - 1);
                tip = parent;
            }
        }
        for &state in peeled.iter().rev() {
            nodes[state as usize].height = nodes[nodes[state as usize].parent as usize].height + 1;
        }
        let in_core = |state: u32, found: &mut Vec<u32>| {
            graph.distinct_successors(S::from_index(state.into()), &mut near);
            found.clear();
            found.extend(near.iter().map(|next| next.to_index() as u32).filter(|&next| degrees[next as usize] > 0));
        };
        let core = Corridors::new(&degrees, in_core, open / STATES_PER_JUNCTION, budget)?;
        Ok(core.filter(|_| open >= FEWEST_STATES).map(|core| Self { nodes, core }))
    }

    /// Where two states get to when they climb until they meet or are both in the core, and in how many moves each.
    fn climb(&self, ends: [u32; 2]) -> ([u32; 2], [u32; 2]) {
        let node = |state: u32| self.nodes[state as usize];
        let level = node(ends[0]).height.min(node(ends[1]).height);
        let mut tops = ends.map(|end| (level..node(end).height).fold(end, |state, _| node(state).parent));
        while tops[0] != tops[1] && node(tops[0]).height > 0 {
            tops = tops.map(|top| node(top).parent);
        }
        (tops, ends.map(|end| node(end).height - node(tops[0]).height))
    }

    /// Continues `path` down to `end`, from the state so many `moves` above it.
    fn descend<S: State>(&self, end: S, moves: u32, path: &mut BudgetedVec<S>, budget: &Budget) -> Result<(), Stop> {
        let upward =
            std::iter::successors(Some(end.to_index() as u32), |&state| Some(self.nodes[state as usize].parent));
        let known = path.len();
        path.reserve(moves as usize, budget)?
            .extend(upward.take(moves as usize).map(|state| S::from_index(state.into())));
        path[known..].reverse();
        Ok(())
    }
}

/// A path is declined if it is one of several, since it must be the one that the usual search would choose.
impl<S: State> Index<S> for Branches {
    fn route(&self, ends: [S; 2], path: Option<&mut BudgetedVec<S>>, budget: &Budget) -> Result<Route, Stop> {
        let (tops, climbs) = self.climb(ends.map(|end| end.to_index() as u32));
        let (mut between, mut ways) = (0, Vec::new());
        if tops[0] != tops[1] {
            budget.forced().note(Ran::Corridors);
            (between, ways) = match self.core.route(tops, path.is_some(), budget)? {
                Through::Found(distance, ways) => (distance, ways),
                Through::Tied => return Ok(Route::Declined),
                Through::Unreachable => return Ok(Route::Unreachable),
            };
        }
        if let Some(path) = path {
            path.clear();
            path.push(S::from_index(tops[0].into()), budget)?;
            self.descend(ends[0], climbs[0], path, budget)?;
            path.reverse();
            let through_core = self.core.states(&ways).map(|state| S::from_index(state.into()));
            path.reserve(between as usize, budget)?.extend(through_core);
            self.descend(ends[1], climbs[1], path, budget)?;
        }
        budget.count((climbs[0] + climbs[1]).into())?;
        Ok(Route::Found((climbs[0] + between + climbs[1]).into()))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + self.core.bytes()
    }
}

/// Do three in four of a sample of the states have two neighbours at most?
fn is_mostly_corridors<S: State>(graph: &Graph<S>, bound: u64) -> bool {
    // Steps of the golden ratio spread evenly, and fall in with no pattern of the space.
    let spread = |turn: u64| ((turn.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * bound) >> 32;
    let (mut near, mut narrow, mut wide) = (Vec::new(), 0, 0);
    for state in (0..SAMPLES).map(spread).map(S::from_index).filter(|&state| graph.is_open(state)) {
        graph.distinct_successors(state, &mut near);
        if near.len() <= 2 {
            narrow += 1
        } else {
            wide += 1
        }
        if wide > SAMPLES / 4 {
            break;
        }
    }
    narrow >= 3 * wide.max(1)
}
