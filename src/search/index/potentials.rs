//! Makes a graph undirected, where each edge differs from its reverse only by the *potentials* of its ends.
//!
//! So it is on a map where a move costs what the cell that it enters does. If `w(u, v) - w(v, u) = p(v) - p(u)`, then
//! `2 w(u, v) + p(u) - p(v)` is the same both ways. Shortest paths stay the same, and a hierarchy takes half the work.

use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::lists::Lists;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

const UNKNOWN: i64 = i64::MIN;

pub(super) struct Potentials(BudgetedVec<i64>);

impl Potentials {
    /// `None` if there are none, or the graph is undirected as it is. Each list of `edges` is in order.
    pub fn find(
        edges: &Lists<(u32, u64)>,
        length: impl Fn(u64) -> Total,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let (mut potentials, mut stack) = (BudgetedVec::filled(UNKNOWN, edges.len(), budget)?, BudgetedVec::default());
        let rise = |from: u32, (to, weight): (u32, u64)| {
            let (_, back) = edges.of(to)[edges.of(to).binary_search_by_key(&from, |edge| edge.0).ok()?];
            Some(i64::try_from(length(weight)).ok()? - i64::try_from(length(back)).ok()?)
        };
        for root in 0..edges.len() {
            if potentials[root] == UNKNOWN {
                potentials[root] = 0;
                stack.push(root as u32, budget)?;
            }
            while let Some(node) = stack.as_vec_mut().pop() {
                budget.check_at(node as usize)?;
                for &edge in edges.of(node) {
                    let wanted = rise(node, edge).and_then(|rise| potentials[node as usize].checked_add(rise));
                    let Some(wanted) = wanted.filter(|&wanted| wanted != UNKNOWN) else { return Ok(None) };
                    match std::mem::replace(&mut potentials[edge.0 as usize], wanted) {
                        UNKNOWN => stack.push(edge.0, budget)?,
                        known if known != wanted => return Ok(None),
                        _ => {}
                    }
                }
            }
        }
        let found = potentials.iter().any(|&potential| potential != 0).then_some(Self(potentials));
        Ok(found.inspect(|_| budget.forced().note(Ran::Potentials)))
    }

    /// The length of an edge or a path in the undirected graph.
    pub fn apply(&self, length: Total, ends: [u32; 2]) -> Total {
        (2 * length).wrapping_add_signed(-self.rise(ends))
    }

    pub fn undo(&self, length: Total, ends: [u32; 2]) -> Total {
        length.wrapping_add_signed(self.rise(ends)) / 2
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn rise(&self, [from, to]: [u32; 2]) -> i128 {
        i128::from(self.0[to as usize]) - i128::from(self.0[from as usize])
    }
}
