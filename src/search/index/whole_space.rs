//! A contraction hierarchy with a node for each number below a space's bound.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::hierarchy::{AnyHierarchy, check_room, new_hierarchy};
use super::job::{Means, NoIndex};
use super::potentials::Potentials;
use super::route::{Index, Route};
use crate::runtime::budget::Budget;
use crate::runtime::lists::Lists;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::weighted::WeightedGraph;

pub(crate) struct SpaceHierarchy {
    hierarchy: Box<dyn AnyHierarchy>,
    /// A hierarchy needs lengths above zero. So where a move costs nothing, each length is a total times the number of
    /// states, plus 1. That is the scale, and otherwise it is 1.
    scale: Total,
    potentials: Option<Potentials>,
}

impl SpaceHierarchy {
    pub fn new<S: State>(graph: &WeightedGraph<S>, means: Means) -> Result<Self, NoIndex> {
        let bound = graph.graph.properties.bound.ok_or(NoIndex::Unbounded)?;
        if graph.symmetry.is_some() {
            return Err(NoIndex::Symmetry);
        } else if !graph.units.is_exact() {
            return Err(NoIndex::InexactCosts);
        }
        let edges = list_edges(graph, bound.try_into().unwrap_or(usize::MAX), means.budget)?;
        let total = |weight: u64| graph.units.add(0, weight);
        let has_free_move = edges.items.iter().any(|&(_, weight)| total(weight) == 0);
        let scale = if has_free_move { bound.into() } else { 1 };
        let scaled = |weight| total(weight).saturating_mul(scale).saturating_add(has_free_move.into());
        let potentials = Potentials::find(&edges, scaled, means.budget)?;
        let length = |from, (to, weight)| match &potentials {
            Some(potentials) => potentials.apply(scaled(weight), [from, to]),
            None => scaled(weight),
        };
        Ok(Self { hierarchy: new_hierarchy(edges, length, 0, means)?, scale, potentials })
    }
}

/// The cheapest move from each live state to each other, with its weight.
fn list_edges<S: State>(graph: &WeightedGraph<S>, bound: usize, budget: &Budget) -> Result<Lists<(u32, u64)>, NoIndex> {
    check_room(bound, budget)?;
    let (mut workers, size) =
        (budget.workers::<CachePadded<(Vec<Edge<S>>, usize)>>(bound > 4096), AtomicUsize::new(bound));
    Lists::build(bound, &mut workers, budget, |(edges, uncounted), number, list| {
        let state = S::from_index(number as u64);
        if !graph.graph.is_open(state) {
            return Ok(());
        }
        // A search reports a bad weight, if it meets it.
        graph.cheapest_edges(state, edges).map_err(|_| NoIndex::InexactCosts)?;
        *uncounted += edges.len();
        if *uncounted > 4096 {
            check_room(size.fetch_add(std::mem::take(uncounted), Relaxed), budget)?;
        }
        for edge in edges.iter().filter(|edge| !graph.graph.dead.contains(edge.state)) {
            let next = Some(edge.state.to_index()).filter(|&next| next < bound as u64).ok_or(NoIndex::Unbounded)?;
            list.push((next as u32, edge.weight), budget)?;
        }
        Ok(())
    })
}

impl<S: State> Index<S> for SpaceHierarchy {
    fn route(&self, ends: [S; 2], path: Option<&mut BudgetedVec<S>>, budget: &Budget) -> Result<Route, Stop> {
        let ([start, goal], mut nodes) = (ends.map(|end| [(end.to_index() as u32, 0)]), BudgetedVec::default());
        let length = self.hierarchy.route([&start, &goal], path.is_some().then_some(&mut nodes), budget)?;
        if let Some(path) = path {
            path.clear();
            path.reserve(nodes.len(), budget)?.extend(nodes.iter().map(|&node| S::from_index(node.into())));
        }
        let undo = |length| self.potentials.as_ref().map_or(length, |own| own.undo(length, [start[0].0, goal[0].0]));
        Ok(length.map(|length| undo(length) / self.scale).into())
    }

    fn bytes(&self) -> usize {
        self.hierarchy.bytes() + self.potentials.as_ref().map_or(0, Potentials::bytes)
    }
}
