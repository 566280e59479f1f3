//! The distances between all the highest nodes of a hierarchy. Most of a search's work would be among them.

use super::links::{IN, Length, OUT, Sides};
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

const MOST_NODES: usize = 2048;

pub(super) struct Top<L> {
    /// It holds the nodes below this number.
    pub size: usize,
    distances: BudgetedVec<L>,
}

impl<L: Length> Top<L> {
    pub fn new(upward: &Sides<L>, budget: &Budget) -> Result<Self, Stop> {
        // That gives nine distances for each node of the hierarchy.
        let size = (3 * upward.nodes().isqrt()).min(upward.nodes()).min(MOST_NODES);
        let mut top = Self { size, distances: BudgetedVec::filled(L::FAR, size * size, budget)? };
        top.distances.iter_mut().step_by(size + 1).for_each(|to_itself| *to_itself = L::default());
        // First the paths that only go down, as seen from their ends. Then those that go up before that.
        top.climb(upward, IN, |node| node, budget)?;
        for (row, column) in (0..size).flat_map(|row| (0..row).map(move |column| (row, column))) {
            top.distances.swap(row * size + column, column * size + row);
        }
        top.climb(upward, OUT, move |_| size, budget).map(|()| top)
    }

    /// Lowers the first so many `columns` of each node's row by the rows of the nodes that its edges lead up to.
    fn climb(
        &mut self,
        upward: &Sides<L>,
        side: usize,
        columns: impl Fn(usize) -> usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        for node in 0..self.size {
            budget.check()?;
            let (above, row) = self.distances.split_at_mut(node * self.size);
            for link in upward.side(side).of(node as u32) {
                let onward = &above[link.node as usize * self.size..][..columns(node)];
                Isa::of(budget).run(
                    #[inline(always)]
                    || row.iter_mut().zip(onward).for_each(|(own, &rest)| *own = (link.length + rest).min(*own)),
                );
            }
        }
        Ok(())
    }

    /// The distances from one node.
    #[inline]
    pub fn row(&self, from: u32) -> &[L] {
        &self.distances[from as usize * self.size..][..self.size]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }
}
