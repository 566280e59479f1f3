//! The methods for a [`DialSpace`].

use std::cell::RefCell;

use super::algebra::commuting::Commuting;
use super::estimate::{InTotals, NO_WAY};
use super::strategy::{Class, Strategy};
use super::task::{Solution, Task};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dial_space::DialSpace;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::automaton::Automaton;

/// A bound reads every edge of the goals' automaton. Past so many, the diagram is left to answer.
const MOST_EDGES: usize = 1 << 16;

/// Dials that move singly are guided by their travel, which is exact. Tied ones go to algebra.
impl<S: State> Strategy for DialSpace<S> {
    fn class(&self, state: S, budget: &Budget) -> Result<Option<Class>, Stop> {
        if self.dials.are_independent {
            Ok(None)
        } else {
            Ok(Commuting::of_dials(&self.dials).class_of(state, budget)?.map(Class::Invariant))
        }
    }

    fn solve(&self, task: Task<'_, S>) -> Solution {
        if self.dials.are_independent { task.guided(self) } else { Commuting::of_dials(&self.dials).solve(task) }
    }

    fn solve_by_cost(&self, task: Task<'_, S>) -> Solution {
        match self.has_bound_on_cost() {
            true => task.guided_between(|state| state, |&from, &to| self.least_total(from, to), false),
            false => Commuting::of_dials(&self.dials).solve(task),
        }
    }

    fn solve_unlisted(&self, task: Task<'_, S>) -> Solution {
        let set = task.goal_set().filter(|_| task.is_by_cost() && self.has_bound_on_cost());
        let edges = |own: &Automaton| {
            own.layers.iter().zip(self.sizes()).map(|(rows, &size)| rows.len() * size as usize).sum::<usize>()
        };
        let automaton =
            set.as_ref().and_then(|set| set.automaton_for(&self.dials)).filter(|own| edges(own) <= MOST_EDGES);
        let (Some(set), Some(automaton)) = (&set, automaton) else { return task.bidirectional() };
        let layers = RefCell::default();
        let to_go = |state| {
            let listed = set.listed.iter().map(|&goal| self.least_total(state, goal));
            listed.fold(self.least_total_into(state, automaton, &mut layers.borrow_mut()), Total::min)
        };
        task.a_star_in_turns(&InTotals(to_go), false)
    }
}

impl<S: State> DialSpace<S> {
    fn has_bound_on_cost(&self) -> bool {
        let units = self.dials.units;
        self.dials.are_independent && units.is_exact() && (units.is_decimal() || units.has_floats())
    }

    /// The least total from `state` to any state of a set, were none dead. It is the cheapest way through the set's
    /// automaton, where an edge costs the travel of its dial to that position.
    fn least_total_into(&self, state: S, set: &Automaton, [below, own, travel]: &mut [Vec<Total>; 3]) -> Total {
        below.clear();
        below.extend([NO_WAY, 0]);
        for (dial, rows) in set.layers.iter().enumerate().rev() {
            let (from, ways) = (self.dials.layout.position(&state, dial), self.dials.travel[dial]);
            travel.clear();
            travel.extend((0..self.sizes()[dial]).map(|to| self.total_of_travel(dial, ways.between(from, to))));
            let through = |(&next, travel): (&u32, &Total)| below[next as usize].saturating_add(*travel);
            own.clear();
            own.extend(
                (0..rows.len() as u32)
                    .map(|node| rows.get(node).iter().zip(&*travel).map(through).fold(NO_WAY, Total::min)),
            );
            std::mem::swap(below, own);
        }
        below[set.root as usize]
    }
}
