//! The methods for a [`DialSpace`], and for any space whose moves commute.

use std::cell::RefCell;

use super::algebra::commuting::Commuting;
use super::bfs::Problem;
use super::diagram::race::Race;
use super::estimate::{InTotals, NO_WAY};
use super::outcome::{Method, Proof};
use super::strategy::{Class, Strategy};
use super::task::{Solution, Task};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dial_space::DialSpace;
use crate::space::state::State;
use crate::space::structure::Structure;
use crate::space::units::Total;
use crate::store::automaton::Automaton;
use crate::store::state_set::StateSet;
use crate::store::weighted::Halt;

/// A bound reads every edge of the goals' automaton. Past so many, the diagram is left to answer.
const MOST_EDGES: usize = 1 << 16;

type FreeHint<S> = Result<Option<Vec<S>>, Stop>;

/// What a [`Strategy`] offers beside a search. Behind this trait, it is linked only for a space that may have a use for it.
pub(crate) trait DialMethods<S> {
    fn commuting_moves(&self) -> Option<Commuting<S>>;
    /// The best next states by algebra, if that is always quick, or the task's own method `was_algebra`.
    fn free_hint(&self, problem: &Problem<S>, by_cost: bool, was_algebra: bool, budget: &Budget) -> FreeHint<S>;
    /// A race with a diagram, if the space has dials.
    fn race(&self, problem: &Problem<S>, goal_set: Option<&StateSet<S>>) -> Option<Race<S>>;
}

impl<P: Strategy> DialMethods<P::State> for P {
    #[inline(always)]
    fn commuting_moves(&self) -> Option<Commuting<P::State>> {
        match self.structure() {
            Some(Structure::Dials(dials)) => Some(Commuting::of_dials(dials)),
            _ => self.commuting().cloned(),
        }
    }

    fn free_hint(
        &self,
        problem: &Problem<P::State>,
        by_cost: bool,
        was_algebra: bool,
        budget: &Budget,
    ) -> FreeHint<P::State> {
        let Some(moves) = self.commuting_moves() else { return Ok(None) };
        let algebra = moves.algebra(by_cost, budget)?.filter(|own| own.is_plain() || was_algebra);
        algebra.map_or(Ok(None), |algebra| algebra.next_states(problem, budget))
    }

    fn race(&self, problem: &Problem<P::State>, goal_set: Option<&StateSet<P::State>>) -> Option<Race<P::State>> {
        matches!(self.structure()?, Structure::Dials(_)).then(|| Race::new(problem, goal_set, false))?
    }
}

impl<S: State> Task<'_, S> {
    /// The set that stands for the goals, if they are too many to list and an automaton of dials gives them.
    fn goal_set(&self) -> Option<StateSet<S>> {
        self.race.as_ref()?.goal_set.clone()
    }

    /// Lets `search` take turns with a diagram, and reads the answer from the diagram if that wins.
    pub(super) fn run_race(
        mut self,
        race: &mut Race<S>,
        search: &mut dyn FnMut(&mut Self, u64) -> Solution,
    ) -> Solution {
        let (Problem { graph, starts, goal, .. }, budget) = (self.problem, self.budget);
        let (is_forced, unit) = (race.is_forced, race.unit());
        let diagram = match race.run((graph.dead, goal.states()), budget, &mut |work| search(&mut self, work)) {
            Ok(diagram) => diagram,
            Err(solution) if is_forced => return Solution { method: Method::Diagram, ..solution },
            Err(solution) => return solution,
        };
        if self.needs_all_paths() {
            let exact = InTotals(|state| diagram.distance(state).map_or(NO_WAY, |units| Total::from(units) * unit));
            return Solution { method: Method::Diagram, ..self.a_star(&exact) };
        }
        let path = self.needs_path().then_some(&mut self.bfs.path);
        let result = diagram.solve(starts, path, budget).map_err(Halt::from).and_then(|found| {
            let total = found.map(|units| Total::from(units) * unit).ok_or(Proof::Exhausted);
            self.prove_total(total.unwrap_or(0)).map(|()| total)
        });
        self.end(Method::Diagram, result)
    }
}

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
