//! Builds a contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! To *contract* a node is to take it out of the graph, and to join its neighbours by *shortcuts* wherever their distance
//! would grow. Each round contracts the nodes that come before all their neighbours, and writes the rest of the graph
//! anew. No two of those nodes are neighbours, so threads share every step, and the result is the same on any number.
//!
//! Every length must be above zero. A witness of three edges then passes a node that stays, and its two parts are shorter
//! than the whole, so they hold by induction. Two nodes of one round could be each other's witness, so the first loses ties.

use crossbeam_utils::CachePadded;

use super::links::{IN, Length, Link, NO_NODE, OUT, Sides};
use super::witness::WitnessSearch;
use crate::runtime::budget::Budget;
use crate::runtime::lists::Lists;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// Roads and maps lose edges from round to round. Random and social graphs gain them, and are given up at these percent.
const MOST_EDGES: usize = 150;
/// Nor may witnesses try more than so many edges for each one of the graph. A map of terrain takes a quarter of that.
const MOST_WORK_PER_EDGE: u64 = 4096;
/// For both limits, a smaller graph counts as having this many edges.
const FEWEST_EDGES: usize = 1 << 15;
/// A round of fewer edges is not worth waking other threads for.
const EDGES_FOR_THREADS: usize = 4096;

/// A hierarchy's nodes are numbered from the last that was contracted, which is the highest.
pub(super) struct Contracted<L> {
    /// The number that each node had in the graph.
    pub originals: BudgetedVec<u32>,
    /// Each node's edges to and from higher ones.
    pub upward: Sides<L>,
}

/// A node that is still in the graph.
#[derive(Clone, Copy)]
struct Node {
    original: u32,
    /// The most edges that lead up to it, one after another.
    level: u32,
}

#[derive(Default)]
struct Worker<L> {
    witness: WitnessSearch<L>,
    /// Where each node may be in the list that is being written.
    places: BudgetedVec<u32>,
}

type Workers<L> = [CachePadded<Worker<L>>];

/// A shortcut, after the node that it leaves.
type Shortcut<L> = (u32, Link<L>);

/// Gives `None` if the graph contracts badly. No path in it that repeats no node is longer than `longest`.
pub(super) fn contract<L: Length>(
    mut graph: Sides<L>,
    longest: L,
    budget: &Budget,
) -> Result<Option<Contracted<L>>, Stop> {
    let (count, edges) = (graph.nodes(), graph.edges().max(FEWEST_EDGES));
    let mut nodes = BudgetedVec::collect((0..count as u32).map(|original| Node { original, level: 0 }), budget)?;
    let upward = Sides::each(&graph, |_| Lists::new(budget))?;
    let (mut done, mut workers) = (Contracted { originals: BudgetedVec::default(), upward }, budget.workers(true));
    let mut work = 0;
    while !nodes.is_empty() {
        let round = Round::new(&graph, &nodes, budget)?;
        work = round.expected_work().saturating_add(work);
        // A node takes about the cube of its degree, and degrees seldom fall.
        let to_come = (nodes.len() as u64).saturating_mul(((graph.edges() / nodes.len()) as u64).saturating_pow(3));
        if graph.edges() > edges / 100 * MOST_EDGES || work.saturating_add(to_come) > MOST_WORK_PER_EDGE * edges as u64
        {
            return Ok(None);
        }
        // Halving the nodes that are left takes about as long each time.
        budget.show_indexed((count / nodes.len()).ilog2() as usize, count.ilog2() as usize + 1);
        let workers = &mut workers[..budget.thread_count(graph.edges() > EDGES_FOR_THREADS)];
        let shortcuts = round.shortcuts(longest, workers)?;
        done.add(&round)?;
        (graph, nodes) = (round.graph_left(&shortcuts, workers)?, round.nodes_left()?);
    }
    done.highest_first(&mut workers, budget).map(Some)
}

struct Round<'a, L> {
    graph: &'a Sides<L>,
    nodes: &'a [Node],
    /// The nodes that it contracts, and those that stay.
    chosen: BudgetedVec<u32>,
    staying: BudgetedVec<u32>,
    /// Each node's number in the next round, or `NO_NODE`.
    numbers: BudgetedVec<u32>,
    budget: &'a Budget<'a>,
}

impl<'a, L: Length> Round<'a, L> {
    fn new(graph: &'a Sides<L>, nodes: &'a [Node], budget: &'a Budget<'a>) -> Result<Self, Stop> {
        let mut keys = BudgetedVec::filled(0, nodes.len(), budget)?;
        budget.fill(&mut keys, |node| {
            // First come those with the fewest shortcuts for each edge that they remove, and on low levels.
            let [leaving, entering] = [OUT, IN].map(|side| graph.side(side).of(node as u32).len() as u64);
            let priority = 8 * leaving * entering / (leaving + entering).max(1) + 4 * u64::from(nodes[node].level);
            // The product scatters ties, and is different for each node.
            priority.min(u32::MAX.into()) << 32 | u64::from(nodes[node].original.wrapping_mul(0x9e37_79b1))
        })?;
        let mut numbers = BudgetedVec::filled(0, nodes.len(), budget)?;
        budget.fill(&mut numbers, |node| {
            if graph.neighbours(node as u32).all(|other| keys[node] < keys[other as usize]) { NO_NODE } else { 0 }
        })?;
        let (mut chosen, mut staying) = (BudgetedVec::default(), BudgetedVec::default());
        for (node, number) in (0..).zip(numbers.iter_mut()) {
            if *number == NO_NODE {
                chosen.push(node, budget)?;
            } else {
                *number = staying.len() as u32;
                staying.push(node, budget)?;
            }
        }
        Ok(Self { graph, nodes, chosen, staying, numbers, budget })
    }

    /// About the edges that it will try: two steps from each neighbour of a chosen node, and a copy of the graph.
    fn expected_work(&self) -> u64 {
        let degrees = |&node: &u32| [OUT, IN].map(|side| self.graph.side(side).of(node).len() as u64);
        let searches = self
            .chosen
            .iter()
            .map(degrees)
            .map(|[leaving, entering]| (leaving * entering).saturating_mul(leaving.min(entering)));
        searches.fold(self.graph.edges() as u64, u64::saturating_add)
    }

    /// The shortcuts across each chosen node, between nodes as the next round numbers them.
    fn shortcuts(&self, most: L, workers: &mut Workers<L>) -> Result<Lists<Shortcut<L>>, Stop> {
        let Self { graph, budget, .. } = *self;
        Lists::build(self.chosen.len(), workers, budget, |Worker { witness, .. }, place, found| {
            let node = self.chosen[place];
            let [leaving, entering] = [OUT, IN].map(|side| graph.side(side).of(node));
            let loses_ties = |other: u32| (self.numbers[other as usize] == NO_NODE) & (other <= node);
            for (turn, from) in entering.iter().enumerate() {
                let targets = if graph.is_undirected() { &leaving[..turn] } else { leaving };
                let ways = targets.iter().map(|to| (to.node, from.length + to.length));
                let ways = ways.filter(|&(to, length)| to != from.node && length <= most);
                let Some(longest) = ways.clone().map(|(_, length)| length).max() else { continue };
                witness.label(graph, from.node, longest, loses_ties, budget)?;
                for (to, length) in ways {
                    if !witness.has_reached(to, length) && !witness.can_reach(graph, to, length) {
                        let link = Link {
                            length,
                            node: self.numbers[to as usize],
                            middle: self.nodes[node as usize].original,
                        };
                        found.push((self.numbers[from.node as usize], link), budget)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// The graph without the chosen nodes, and with the shortcuts. Of two edges with the same ends, the shorter is kept.
    fn graph_left(&self, shortcuts: &Lists<Shortcut<L>>, workers: &mut Workers<L>) -> Result<Sides<L>, Stop> {
        let Self { graph, budget, .. } = *self;
        Sides::each(graph, |side| {
            let as_listed = |&(from, link): &Shortcut<L>| {
                let both = [(from, link), (link.node, Link { node: from, ..link })];
                both.into_iter().skip(side).take(if graph.is_undirected() { 2 } else { 1 })
            };
            let added = Lists::grouped(self.staying.len(), || shortcuts.items.iter().flat_map(as_listed), budget)?;
            Lists::build(self.staying.len(), workers, budget, |Worker { places, .. }, number, lists| {
                let (old, new, first) =
                    (graph.side(side).of(self.staying[number]), added.of(number as u32), lists.len());
                let lists = lists.reserve(old.len() + new.len(), budget)?;
                let renumbered = old.iter().map(|link| Link { node: self.numbers[link.node as usize], ..*link });
                lists.extend(renumbered.filter(|link| link.node != NO_NODE));
                if new.is_empty() {
                    return Ok(());
                }
                places.resize(self.staying.len(), 0, budget)?;
                (first..).zip(&lists[first..]).for_each(|(place, link)| places[link.node as usize] = place as u32);
                for link in new {
                    let place = places[link.node as usize] as usize;
                    match lists.get_mut(place).filter(|known| place >= first && known.node == link.node) {
                        Some(known) if link.length < known.length => *known = *link,
                        Some(_) => {}
                        None => {
                            places[link.node as usize] = lists.len() as u32;
                            lists.push(*link);
                        }
                    }
                }
                Ok(())
            })
        })
    }

    fn nodes_left(&self) -> Result<BudgetedVec<Node>, Stop> {
        let mut left = BudgetedVec::collect(self.staying.iter().map(|&node| self.nodes[node as usize]), self.budget)?;
        for &node in self.chosen.iter() {
            for other in self.graph.neighbours(node) {
                let level = &mut left[self.numbers[other as usize] as usize].level;
                *level = (self.nodes[node as usize].level + 1).max(*level);
            }
        }
        Ok(left)
    }
}

impl<L: Length> Contracted<L> {
    /// Appends the chosen nodes and their edges, still under their original numbers.
    fn add(&mut self, round: &Round<L>) -> Result<(), Stop> {
        let (original, budget) = (|node: u32| round.nodes[node as usize].original, round.budget);
        for &node in round.chosen.iter() {
            self.originals.push(original(node), budget)?;
            for (lists, own) in self.upward.0.iter_mut().zip(&round.graph.0) {
                let own = own.of(node).iter().map(|link| Link { node: original(link.node), ..*link });
                lists.items.reserve(own.len(), budget)?.extend(own);
                lists.end_list(budget)?;
            }
        }
        Ok(())
    }

    fn highest_first(mut self, workers: &mut Workers<L>, budget: &Budget) -> Result<Self, Stop> {
        self.originals.reverse();
        let (count, numbers) = (self.originals.len(), inverse(&self.originals, budget)?);
        let number = |node: u32| numbers.get(node as usize).copied().unwrap_or(NO_NODE);
        let upward = Sides::each(&self.upward, |side| {
            Lists::build(count, workers, budget, |_, node, lists| {
                let own = self.upward.side(side).of((count - 1 - node) as u32).iter();
                let own = own.map(|link| Link { node: number(link.node), middle: number(link.middle), ..*link });
                lists.reserve(own.len(), budget).map(|lists| lists.extend(own))
            })
        })?;
        Ok(Self { upward, ..self })
    }
}

/// The place of each number in a permutation.
pub(super) fn inverse(permutation: &[u32], budget: &Budget) -> Result<BudgetedVec<u32>, Stop> {
    let mut places = BudgetedVec::filled(0, permutation.len(), budget)?;
    (0..).zip(permutation).for_each(|(place, &number)| places[number as usize] = place);
    Ok(places)
}
