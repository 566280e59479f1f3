//! All that a question has been told, and how that becomes the [`Context`] in which it is answered.

use std::sync::Arc;

use super::context::{Approach, Context, Costs, Indexer, Saved};
use super::settings::Settings;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::deepening::Bound;
use crate::search::estimate::{Estimate, ToGo};
use crate::search::solve::{AStarFn, DeepenFn, Plan};
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::space::weight::Guess;
use crate::store::graph::Graph;
use crate::store::moves::Properties;
use crate::store::quotient::{Quotient, RealGraph};
use crate::store::side::Keep;
use crate::store::state_set::StateSet;
use crate::store::weighted::Halt;

pub(crate) struct Terms<'q, S> {
    /// Its goal is replaced by `is_goal`, if there is that.
    pub(super) problem: Problem<'q, S>,
    pub(super) is_goal: Option<Box<dyn Fn(S) -> bool + Sync + 'q>>,
    /// The set that the goal stands for, if it does.
    pub(super) goal_set: Option<&'q StateSet<S>>,
    /// The method, unless the question has a heuristic or deepens. Each of those brings its own function.
    pub(super) approach: Approach<'q, S>,
    pub(super) heuristic: Option<(Box<dyn ToGo<S> + 'q>, AStarFn<S>)>,
    pub(super) deepen: Option<DeepenFn<S>>,
    /// The space's own lower bound.
    pub(super) bound: Option<&'q dyn Estimate<S>>,
    /// If the question goes by cost.
    pub costs: Option<Costs<'q, S>>,
    pub(super) indexer: Option<&'q dyn Indexer<S>>,
    pub(super) max_cost: Option<Result<Cost, CostError>>,
    pub(super) settings: &'q Settings<'q, S>,
    /// The first list given to `avoiding`, which needs no allocation, and any later ones.
    pub(super) own_dead: &'q [S],
    pub(super) more_dead: Vec<&'q [S]>,
    /// A table that is known to fit the goals and the dead states.
    pub(super) saved: Option<&'q dyn Saved<S>>,
    /// Does an empty list of starts or goals stand for ends that were given, but lie outside the space?
    pub(super) has_outside_ends: bool,
    pub(super) budget: Option<&'q Budget<'q>>,
}

impl<'q, S: State> Terms<'q, S> {
    /// One way and by moves, with no goal yet.
    #[inline]
    pub fn new(graph: Graph<'q, S>, settings: &'q Settings<'q, S>, starts: &'q [S]) -> Self {
        let flood = Problem::flood(graph, starts, Keep::Nothing);
        Self {
            problem: Problem { goal: Goal::States(&[]), max_depth: settings.max_depth, ..flood },
            is_goal: None,
            goal_set: None,
            approach: Approach::Plan(Plan::Bfs),
            heuristic: None,
            deepen: None,
            bound: None,
            costs: None,
            indexer: None,
            max_cost: None,
            settings,
            own_dead: &[],
            more_dead: Vec::new(),
            saved: None,
            has_outside_ends: false,
            budget: None,
        }
    }

    /// The same question from other starts, with more dead states, and within `budget`.
    pub(super) fn part<'p>(&'p self, starts: &'p [S], dead: &'p [S], budget: &'p Budget<'p>) -> Terms<'p, S> {
        let heuristic = self.heuristic.as_ref();
        let mut part = Terms {
            problem: Problem { starts, ..self.problem() },
            is_goal: None,
            heuristic: heuristic.map(|(own, a_star)| (Box::new(|state| own.guess(state)) as _, *a_star)),
            max_cost: self.max_cost.clone(),
            more_dead: self.more_dead.clone(),
            budget: Some(budget),
            ..*self
        };
        if !dead.is_empty() {
            part.avoid(dead);
        }
        part
    }

    /// Replaces the goals, and drops all that held only for them.
    pub(super) fn end_in(&mut self, goals: &'q [S]) {
        (self.problem.goal, self.is_goal, self.goal_set, self.saved) = (Goal::States(goals), None, None, None);
        (self.heuristic, self.deepen) = (None, None);
    }

    #[inline]
    pub(super) fn avoid(&mut self, states: &'q [S]) {
        if self.own_dead.is_empty() {
            self.own_dead = states;
        } else {
            self.more_dead.push(states);
        }
        self.saved = None;
    }

    pub(super) fn dead_lists(&self) -> impl Iterator<Item = &[S]> {
        [self.own_dead].into_iter().chain(self.more_dead.iter().copied())
    }

    /// Can it tell how far a state is from its goals, without a search?
    pub fn has_gaps(&self) -> bool {
        let has_bound = self.bound.is_some() && self.settings.symmetry.is_none();
        self.heuristic.is_some() || has_bound && matches!(self.problem().goal, Goal::States(_))
    }

    /// Lends `work` the question's budget, which starts now unless it was given.
    pub(super) fn with_budget<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        match self.budget {
            Some(budget) => work(budget),
            None => work(&self.settings.budget()),
        }
    }

    pub(super) fn problem(&self) -> Problem<'_, S> {
        Problem { goal: self.is_goal.as_deref().map_or(self.problem.goal, Goal::Test), ..self.problem }
    }

    pub(super) fn require_starts(&self) -> Result<(), Stop> {
        if self.problem.starts.is_empty() && !self.has_outside_ends { Err(Stop::NoStart) } else { Ok(()) }
    }

    /// A set or a test is a goal, though no state may pass it.
    pub(super) fn require_goals(&self) -> Result<(), Stop> {
        let has_none = matches!(self.problem().goal, Goal::States([])) && self.goal_set.is_none();
        if has_none && !self.has_outside_ends { Err(Stop::NoGoal) } else { Ok(()) }
    }

    pub fn require_ends(&self) -> Result<(), Stop> {
        self.require_starts().and(self.require_goals())
    }

    /// Refuses `what` in a question that goes by cost.
    pub(super) fn require_moves(&self, what: &'static str) -> Result<(), Halt> {
        if self.costs.is_some() { Err(CostError::CountsMoves(what).into()) } else { Ok(()) }
    }

    /// Does `work`, and then gives back the memory of a large search.
    #[inline]
    pub(super) fn run<T>(
        &self,
        bfs: &mut Bfs<S>,
        work: impl FnOnce(&mut Context<S>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let result = self.run_keeping_levels(bfs, work);
        bfs.release();
        result
    }

    #[inline]
    pub(super) fn run_keeping_levels<T>(
        &self,
        bfs: &mut Bfs<S>,
        work: impl FnOnce(&mut Context<S>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (mut work, mut result) = (Some(work), None);
        self.enter(bfs, &mut |context| result = work.take().map(|work| work(context)))?;
        result.expect("the work was done")
    }

    /// Starts the budget, adds the question's own dead states, applies any symmetry, and does `work`.
    #[inline(never)]
    pub(super) fn enter(&self, bfs: &mut Bfs<S>, work: &mut dyn FnMut(&mut Context<S>)) -> Result<(), Halt> {
        let (mut problem, mut approach, mut own_dead) = (self.problem(), self.approach(), self.own_dead);
        let Properties { bound, structure, .. } = problem.graph.properties;
        if structure.is_some_and(|structure| structure.bound() != bound) {
            return Err(Stop::BadStructure.into());
        } else if problem.max_depth.is_some() {
            self.require_moves("a depth limit")?;
        }
        if let Approach::Plan(Plan::Deepening(..)) | Approach::Only(Plan::Deepening(..)) = approach {
            self.require_moves("deepening")?;
        }
        let max_cost = self.max_cost.clone().transpose()?;
        if let (Some(cost), None) = (max_cost, &self.costs) {
            problem.max_depth = Some(problem.max_depth.unwrap_or(u32::MAX).min(cost.to_f64() as u32));
        }
        let (own_budget, joined_dead, all_dead);
        let budget = match self.budget {
            Some(budget) => budget,
            None => {
                own_budget = self.settings.budget();
                &own_budget
            }
        };
        if !self.more_dead.is_empty() {
            joined_dead = BudgetedVec::collect(self.dead_lists().flatten().copied(), budget)?;
            own_dead = &joined_dead;
        }
        let symmetry = self.settings.symmetry.as_ref();
        let (mut quotient, mut canonical_ends) = (None, None);
        if symmetry.is_some() {
            let real = RealGraph { graph: problem.graph, symmetry };
            let canonical =
                |states: &[S]| BudgetedVec::collect(states.iter().map(|&state| real.canonical(state)), budget);
            let ends = [canonical(problem.starts)?, canonical(problem.goal.states())?, canonical(own_dead)?];
            let [starts, goals, dead] = &*canonical_ends.insert(ends);
            (problem.starts, own_dead, approach) = (starts, dead, approach.under_symmetry());
            if let Goal::States(listed) = &mut problem.goal {
                *listed = goals;
            }
        }
        let mut dead = &self.settings.dead;
        if !own_dead.is_empty() {
            all_dead = Arc::new(dead.with(own_dead, budget)?);
            dead = &all_dead;
        }
        let whole = Graph { dead, ..problem.graph };
        problem.graph = symmetry.map_or(whole, |symmetry| quotient.insert(Quotient { whole, symmetry }).graph());
        let context = &mut Context {
            race: None,
            problem,
            real: &RealGraph { graph: whole, symmetry },
            real_starts: self.problem.starts,
            approach,
            bound: self.usable_bound(),
            costs: self.costs,
            max_cost,
            dead,
            own_dead,
            cache: self.settings.cache.as_deref(),
            index: self.settings.indexes.as_deref().zip(self.indexer),
            saved: self.saved,
            bfs,
            budget,
        };
        // A race is large, so it is made in place.
        match approach {
            #[cfg(feature = "dials")]
            Approach::Strategy(strategy) => context.race = strategy.dial_methods().race(&problem, self.goal_set),
            Approach::Diagram(new_race, _) => context.race = new_race(&problem, self.goal_set),
            _ => {}
        }
        work(context);
        Ok(())
    }

    /// A bound between two states says nothing about a test, or about their classes.
    fn usable_bound(&self) -> Option<&dyn Estimate<S>> {
        self.bound.filter(|_| self.settings.symmetry.is_none() && !self.problem().goal.states().is_empty())
    }

    fn approach(&self) -> Approach<'_, S> {
        let bound = self.usable_bound();
        Approach::Only(match (&self.heuristic, self.deepen) {
            (Some((heuristic, _)), Some(deepen)) => Plan::Deepening(Bound::Question(&**heuristic), deepen),
            (Some((heuristic, a_star)), None) => Plan::AStar(&**heuristic, *a_star),
            (None, Some(deepen)) => {
                Plan::Deepening(bound.map_or(Bound::Question(&|_| Guess::Whole(0)), Bound::Space), deepen)
            }
            (None, None) => return self.approach,
        })
    }
}
