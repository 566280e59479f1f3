//! What a decoder finds: one best solution, or all of them.

use num_bigint::BigUint;

use super::multinomial::Primes;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::entry;
use crate::space::units::Total;

/// A move's number, and how many times it is made.
pub(super) type Turns = (usize, u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    One,
    /// No move may be free.
    All,
}

pub(super) struct Best {
    pub total: Total,
    pub solutions: Box<dyn Solutions>,
}

/// Solutions of one cost.
pub(super) trait Solutions: Send + Sync {
    fn any(&self) -> Vec<Turns>;

    /// The moves that may come next, once each move has been `made` so many times. Some may repeat.
    fn next_moves(&self, made: &[u32]) -> Vec<usize>;

    /// In how many orders they can be made, all together.
    fn count(&self, primes: &Primes, budget: &Budget) -> Result<BigUint, Stop>;
}

/// Solutions as the paths of an acyclic graph, so that a vast number can share their parts.
#[derive(Default)]
pub(super) struct Lists {
    /// All the edges into a node come before those out of it.
    edges: BudgetedVec<Edge>,
    added_nodes: u32,
}

struct Edge {
    from: u32,
    to: u32,
    turns: Turns,
}

impl Lists {
    pub const FIRST: u32 = 0;
    const LAST: u32 = 1;

    pub fn add_node(&mut self) -> u32 {
        self.added_nodes += 1;
        Self::LAST + self.added_nodes
    }

    /// Adds an edge for each of `ways`.
    pub fn join(
        &mut self,
        from: u32,
        to: u32,
        ways: impl IntoIterator<Item = Turns>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.edges.len() >= i32::MAX as usize {
            return Err(Stop::Memory);
        }
        ways.into_iter().try_for_each(|turns| self.edges.push(Edge { from, to, turns }, budget))
    }

    pub fn end(&mut self, node: u32, budget: &Budget) -> Result<(), Stop> {
        self.join(node, Self::LAST, [(0, 0)], budget)
    }

    /// Adds the solutions that take one way from each of `parts`.
    pub fn add(&mut self, parts: impl Iterator<Item: Iterator<Item = Turns>>, budget: &Budget) -> Result<(), Stop> {
        let mut node = Self::FIRST;
        for mut ways in parts {
            if let Some(first) = ways.next().filter(|&(_, times)| times > 0) {
                let next = self.add_node();
                self.join(std::mem::replace(&mut node, next), next, [first].into_iter().chain(ways), budget)?;
            }
        }
        self.end(node, budget)
    }

    fn nodes(&self) -> usize {
        self.added_nodes as usize + 2
    }
}

impl From<Lists> for Box<dyn Solutions> {
    fn from(lists: Lists) -> Self {
        Box::new(lists)
    }
}

impl Solutions for Lists {
    fn any(&self) -> Vec<Turns> {
        let mut node = Self::FIRST;
        let path = self.edges.iter().filter(|edge| {
            edge.from == node && {
                node = edge.to;
                true
            }
        });
        path.map(|edge| edge.turns).filter(|&(_, times)| times > 0).collect()
    }

    /// A solution may go on if it holds all the moves that were made. So find the most of them that any holds, before
    /// and after each node.
    fn next_moves(&self, made: &[u32]) -> Vec<usize> {
        let made_of = |edge: &Edge| made.get(edge.turns.0).copied().unwrap_or(0);
        let held = |edge: &Edge| made_of(edge).min(edge.turns.1);
        let (mut before, mut after, all) = (vec![0; self.nodes()], vec![0; self.nodes()], made.iter().sum::<u32>());
        for edge in self.edges.iter() {
            before[edge.to as usize] = before[edge.to as usize].max(before[edge.from as usize] + held(edge));
        }
        let mut moves = Vec::new();
        for edge in self.edges.iter().rev() {
            let rest = after[edge.to as usize] + held(edge);
            after[edge.from as usize] = after[edge.from as usize].max(rest);
            moves.extend(
                (before[edge.from as usize] + rest == all && edge.turns.1 > made_of(edge)).then_some(edge.turns.0),
            );
        }
        moves
    }

    fn count(&self, primes: &Primes, budget: &Budget) -> Result<BigUint, Stop> {
        // Where solutions differ only in which way a move goes, they all have the same orders.
        let parts = || self.edges.chunk_by(|a, b| (a.from, a.to, a.turns.1) == (b.from, b.to, b.turns.1));
        if parts().count() + 1 == self.nodes() {
            let orders = primes.multinomial(parts().map(|ways| ways[0].turns.1.into()), budget)?;
            return Ok(orders << parts().filter(|ways| ways.len() > 1).count());
        }
        // For each node and each number of moves so far: in how many orders they can be made.
        let mut orders: Vec<Vec<(u64, BigUint)>> = vec![Vec::new(); self.nodes()];
        orders[Self::FIRST as usize].push((0, 1u8.into()));
        let (mut reservation, mut bytes) = (Reservation::default(), 0);
        for &Edge { from, to, turns: (_, times) } in self.edges.iter() {
            for (moves, mut count) in orders[from as usize].clone() {
                for more in 1..=u64::from(times) {
                    budget.check()?;
                    count = count * (moves + more) / more;
                }
                bytes += count.bits() as usize / 8 + 64;
                reservation.cover(bytes, budget)?;
                *entry(&mut orders[to as usize], moves + u64::from(times)) += count;
            }
        }
        Ok(orders[Self::LAST as usize].iter().map(|(_, count)| count).sum())
    }
}
