//! Shortest routes in a contraction hierarchy.
//!
//! Between any two nodes, some shortest route goes up the hierarchy and then down. So both ends search upward. They meet
//! in a node that both reach, or each gets to the [`Top`], which has the distance between them. The route's shortcuts are
//! then unpacked into the edges that they stand for.

use super::contraction::{Contracted, contract, inverse};
use super::job::{Means, NoIndex};
use super::links::{IN, Length, Link, NO_NODE, OUT, Sides};
use super::top::Top;
use super::upward::Upward;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::lists::Lists;
use crate::runtime::pool::Pool;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

/// Building takes up to about this much memory for each node and each edge.
const PEAK_BYTES: usize = 256;

/// Nodes, each with a distance to add.
pub(crate) type Sources<'a> = &'a [(u32, Total)];

pub(crate) trait AnyHierarchy: Send + Sync {
    /// The least length from any of the starts to any of the goals. Any `path` is replaced by the nodes of such a route.
    fn route(
        &self,
        ends: [Sources; 2],
        path: Option<&mut BudgetedVec<u32>>,
        budget: &Budget,
    ) -> Result<Option<Total>, Stop>;

    fn bytes(&self) -> usize;
}

/// Is there room to build a hierarchy of so many nodes and edges in all? It goes by the limit alone, and so is the same on
/// any number of threads.
pub(crate) fn check_room(items: usize, budget: &Budget) -> Result<(), Stop> {
    if items <= budget.memory_limit() / PEAK_BYTES && items < NO_NODE as usize { Ok(()) } else { Err(Stop::Memory) }
}

/// `edges` has those that leave each node, in the order of their other ends, and each with a label that gives its `length`.
/// That is above zero. No distance in [`Sources`] may pass `farthest`.
pub(crate) fn new_hierarchy<T: Copy + Send>(
    edges: Lists<(u32, T)>,
    length: impl Fn(u32, (u32, T)) -> Total,
    farthest: Total,
    means: Means,
) -> Result<Box<dyn AnyHierarchy>, NoIndex> {
    check_room(edges.len() + edges.items.len(), means.budget)?;
    let longest_from = |node: u32| edges.of(node).iter().map(|&edge| length(node, edge)).max().unwrap_or(0);
    let longest = (0..edges.len() as u32).map(longest_from).fold(farthest, Total::saturating_add);
    // That leaves room for the sums of a search, and for many witness searches before their labels are cleared.
    match longest.leading_zeros() {
        ..8 => Err(NoIndex::InexactCosts),
        8..72 => Ok(Box::new(Hierarchy::<u128>::new(links(edges, length, means.budget)?, longest, means)?)),
        _ => Ok(Box::new(Hierarchy::<u64>::new(links(edges, length, means.budget)?, longest, means)?)),
    }
}

fn links<T: Copy + Send, L: Length>(
    edges: Lists<(u32, T)>,
    length: impl Fn(u32, (u32, T)) -> Total,
    budget: &Budget,
) -> Result<Lists<Link<L>>, Stop> {
    edges.map(|node, edge| Link { length: L::from_total(length(node, edge)), node: edge.0, middle: NO_NODE }, budget)
}

struct Hierarchy<L> {
    contracted: Contracted<L>,
    /// The hierarchy's number for each node of the graph.
    numbers: BudgetedVec<u32>,
    top: Top<L>,
    idle: Pool<Box<[Upward<L>; 2]>>,
}

impl<L: Length> Hierarchy<L> {
    fn new(edges: Lists<Link<L>>, longest: Total, means: Means) -> Result<Self, NoIndex> {
        let (budget, longest) = (means.budget, L::from_total(longest));
        let build = |edges| contract(Sides::new(edges, budget)?, longest, budget);
        #[cfg(feature = "storage")]
        let build = |edges| super::stored::load_or_build(edges, longest, means, build);
        let contracted = build(edges)?.ok_or(NoIndex::ContractsBadly)?;
        let (numbers, top) = (inverse(&contracted.originals, budget)?, Top::new(&contracted.upward, budget)?);
        Ok(Self { contracted, numbers, top, idle: Pool::default() })
    }

    /// The length of the best route, with its last node in the search from the start and its first in the other.
    fn meet(&self, [forward, backward]: &[Upward<L>; 2]) -> (L, [u32; 2]) {
        let mut best = (L::FAR, [NO_NODE; 2]);
        let mut offer = |from: u32, between: L, to: u32| {
            let length = forward.distances[from as usize] + between + backward.distances[to as usize];
            if length < best.0 {
                best = (length, [from, to]);
            }
        };
        forward.others.iter().for_each(|&node| offer(node, L::default(), node));
        for &from in &forward.in_top {
            let row = self.top.row(from);
            backward.in_top.iter().for_each(|&to| offer(from, row[to as usize], to));
        }
        best
    }

    /// The nodes of a route from its goal back to its start, with its shortcuts still packed.
    fn packed_route(&self, [forward, backward]: &[Upward<L>; 2], [mut from, mut to]: [u32; 2]) -> Vec<u32> {
        let (upward, between) = (&self.contracted.upward, |from: u32, to: u32| self.top.row(from)[to as usize]);
        let (mut first_part, mut last_part) = (Vec::from_iter(forward.chain(from)), Vec::from_iter(backward.chain(to)));
        first_part.reverse();
        last_part.reverse();
        // Within the top, the lower end takes an edge up that keeps to the distance.
        while from != to {
            let (side, lower, whole) =
                if from > to { (OUT, from, between(from, to)) } else { (IN, to, between(from, to)) };
            let rest = |node: u32| if side == OUT { between(node, to) } else { between(from, node) };
            let link = upward.side(side).of(lower).iter().find(|link| link.length + rest(link.node) == whole);
            let (end, part) = if side == OUT { (&mut from, &mut first_part) } else { (&mut to, &mut last_part) };
            *end = link.expect("the distance is that of some route").node;
            part.push(*end);
        }
        last_part.extend(first_part.iter().rev().skip(1));
        last_part
    }

    /// `ahead` is a stack of the nodes that are still to come.
    fn unpack(&self, mut ahead: Vec<u32>, path: &mut BudgetedVec<u32>, budget: &Budget) -> Result<(), Stop> {
        let Contracted { originals, upward } = &self.contracted;
        path.clear();
        while let Some(at) = ahead.pop() {
            path.push(originals[at as usize], budget)?;
            while let Some(&next) = ahead.last() {
                let (links, other) =
                    if at > next { (upward.side(OUT).of(at), next) } else { (upward.side(IN).of(next), at) };
                match links.iter().find(|link| link.node == other).expect("the lower end lists an edge").middle {
                    NO_NODE => break,
                    middle => ahead.push(middle),
                }
            }
        }
        Ok(())
    }
}

impl<L: Length> AnyHierarchy for Hierarchy<L> {
    fn route(
        &self,
        ends: [Sources; 2],
        path: Option<&mut BudgetedVec<u32>>,
        budget: &Budget,
    ) -> Result<Option<Total>, Stop> {
        budget.forced().note(Ran::Hierarchy);
        let new = || Upward::new(self.numbers.len(), budget);
        let mut searches = self.idle.take().map_or_else(|| Ok::<_, Stop>(Box::new([new()?, new()?])), Ok)?;
        for (side, search) in searches.iter_mut().enumerate() {
            let sources = ends[side].iter().map(|&(node, length)| (self.numbers[node as usize], L::from_total(length)));
            search.run(&self.contracted.upward, side, self.top.size as u32, sources);
        }
        let (length, meeting) = self.meet(&searches);
        if let Some(path) = path.filter(|_| length < L::FAR) {
            self.unpack(self.packed_route(&searches, meeting), path, budget)?;
        }
        let reached = searches.iter().map(|search| search.others.len() + search.in_top.len()).sum::<usize>();
        self.idle.put_back(searches);
        budget.count(reached as u64).map(|()| (length < L::FAR).then(|| length.into()))
    }

    fn bytes(&self) -> usize {
        let links = self.contracted.upward.0.iter().map(Lists::bytes).sum::<usize>();
        links + 2 * size_of_val(&self.numbers[..]) + self.top.bytes()
    }
}
