//! The moves that lie on cheapest paths.
//!
//! An edge is *tight* if its weight is the difference between the least costs of its ends. The cheapest paths are the
//! paths of tight edges that end in a cheapest goal. A search keeps such edges as each node's parents, so a walk back
//! from the goals finds them.

use std::ops::Range;

use num_bigint::BigUint;

use super::count::BigCount;
use super::stepping::Stepping;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::cost::CostError;
use crate::space::state::State;
use crate::store::settled::NO_PARENT;
use crate::store::weighted::Halt;

/// The states on cheapest paths, as nodes. A node's successors come before it.
pub(crate) struct TightEdges<S> {
    states: BudgetedVec<S>,
    /// Each node's successors in the order of their states, end to end, and last the nodes of the starts.
    successors: BudgetedVec<u32>,
    /// Where each of those lists begins, and where the last ends.
    lists: BudgetedVec<usize>,
}

/// A state on a cheapest path, while it waits for its successors to become nodes.
#[derive(Clone, Copy, Default)]
struct Waiting {
    missing: u32,
    /// Its last link, counted from 1. A link is a successor's node, and the link before it.
    last_link: u32,
}

impl<S: State> TightEdges<S> {
    pub fn find(search: &mut Stepping<S>) -> Result<Self, Halt> {
        search.find_ties(u64::MAX)?;
        let (reached, budget) = (search.reached(), search.budget);
        let goals = || BudgetedVec::collect(search.goals.iter().copied(), budget);
        let (mut waiting, mut unwalked) =
            (BudgetedVec::filled(Waiting::default(), reached.nodes.len(), budget)?, goals()?);
        while let Some(number) = unwalked.as_vec_mut().pop() {
            budget.check_at(number as usize)?;
            for parent in reached.parents(number) {
                if reached.nodes[parent as usize].total == reached.nodes[number as usize].total {
                    return Err(CostError::FreeMove.into());
                }
                waiting[parent as usize].missing += 1;
                unwalked.extend((waiting[parent as usize].missing == 1).then_some(parent).as_slice(), budget)?;
            }
        }

        let mut found = Self {
            states: BudgetedVec::new(),
            successors: BudgetedVec::new(),
            lists: BudgetedVec::collect([0], budget)?,
        };
        let (mut ready, mut links, mut starts, mut list) =
            (goals()?, BudgetedVec::<(u32, u32)>::new(), Vec::new(), Vec::new());
        while let Some(number) = ready.as_vec_mut().pop() {
            let (own, node) = (&reached.nodes[number as usize], found.states.len() as u32);
            budget.check_at(node as usize)?;
            let link = |place: u32| Some(links[place.checked_sub(1)? as usize]);
            list.extend(
                std::iter::successors(link(waiting[number as usize].last_link), |own| link(own.1)).map(|link| link.0),
            );
            found.add_list(&mut list, budget)?;
            found.states.push(own.state, budget)?;
            starts.extend((own.parent == NO_PARENT).then_some(node));
            for parent in reached.parents(number) {
                let Waiting { missing, last_link } = &mut waiting[parent as usize];
                links.push((node, *last_link), budget)?;
                (*missing, *last_link) = (*missing - 1, links.len() as u32);
                ready.extend((*missing == 0).then_some(parent).as_slice(), budget)?;
            }
        }
        found.add_list(&mut starts, budget)?;
        Ok(found)
    }

    /// Takes the nodes out of `list`.
    fn add_list(&mut self, list: &mut Vec<u32>, budget: &Budget) -> Result<(), Stop> {
        match &mut list[..] {
            [] | [_] => {}
            [first, second] if self.states[*first as usize] > self.states[*second as usize] => {
                std::mem::swap(first, second)
            }
            [_, _] => {}
            more => sort_seldom(more, |&a, &b| self.states[a as usize].cmp(&self.states[b as usize])),
        }
        list.dedup();
        self.successors.extend(list, budget)?;
        list.clear();
        self.lists.push(self.successors.len(), budget)
    }

    /// Where a node's successors lie. The number after the last node gives the starts.
    #[inline]
    fn list(&self, node: usize) -> Range<usize> {
        self.lists[node]..self.lists[node + 1]
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }

    pub fn count(&self, budget: &Budget) -> Result<BigCount, Stop> {
        let (mut onward, mut digits, mut bytes) = (BudgetedVec::<BigUint>::default(), Reservation::default(), 0);
        for node in 0..self.states.len() as u32 {
            budget.check_at(node as usize)?;
            let count = match &self.successors[self.list(node as usize)] {
                [] => BigUint::from(1u8),
                successors => successors.iter().map(|&next| &onward[next as usize]).sum(),
            };
            bytes += count.bits() as usize / 4 + 32;
            digits.cover(bytes, budget)?;
            onward.push(count, budget)?;
        }
        Ok(BigCount(self.successors[self.list(self.states.len())].iter().map(|&start| &onward[start as usize]).sum()))
    }

    /// Changes `path` to the next one in order of states, or to the first if it is empty. Says whether there is one.
    ///
    /// `untried` has for each step the places in `successors` that are still to be taken.
    pub fn next_path(&self, path: &mut Vec<S>, untried: &mut Vec<Range<usize>>) -> bool {
        let last_open = untried.iter().rposition(|places| !places.is_empty());
        let Some(step) = last_open.or(path.is_empty().then_some(0)) else { return false };
        let mut places = untried.get(step).cloned().unwrap_or_else(|| self.list(self.states.len()));
        path.truncate(step);
        untried.truncate(step);
        while let Some(place) = places.next() {
            let node = self.successors[place] as usize;
            path.push(self.states[node]);
            untried.push(std::mem::replace(&mut places, self.list(node)));
        }
        true
    }
}
