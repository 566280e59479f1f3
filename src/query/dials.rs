//! Answers questions about dials and flips by algebra, or from a decision diagram.

use std::borrow::BorrowMut;

use super::all_paths::{by_few_levels, like_one_path};
use super::context::{Approach, Context};
use super::question::{Buffers, Question};
use super::shortest_paths::Paths;
use super::solved::Report;
use super::whole_space::Draw;
use crate::runtime::budget::Budget;
use crate::runtime::lots::MOST_LOTS;
use crate::runtime::stop::Stop;
use crate::search::algebra::bound::FreeBound;
use crate::search::algebra::commuting::{Algebra, Commuting};
use crate::search::algebra::levels::FreeLevels;
use crate::search::algebra::paths::FreePaths;
use crate::search::bfs::{Bfs, Problem};
use crate::search::census::Census;
use crate::search::diagram::race::Race;
use crate::search::outcome::{Ending, Method, Outcome};
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::structure::Structure;
use crate::space::units::Units;
use crate::store::weighted::Halt;

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Answers from a decision diagram with no search first, if the question [can have one](Self::can_have_diagram)
    /// and any costs are above zero. Otherwise, and for traces and tables, it is like
    /// [`bidirectional`](Self::bidirectional).
    pub fn diagram(self) -> Self {
        self.only(Approach::Diagram(
            |problem, goal_set| Race::new(problem, goal_set, true),
            |task| task.bidirectional(),
        ))
    }

    /// Is the space one of up to 1,024 [dials](crate::DialSpace), with no symmetry, and is each of its goals and dead
    /// states listed or in a set [that an automaton gives](crate::StateSet::from_automaton)?
    pub fn can_have_diagram(&self) -> bool {
        self.terms.settings.symmetry.is_none() && Race::new(&self.terms.problem(), self.terms.goal_set, true).is_some()
    }
}

impl<S: State> Context<'_, S> {
    /// The algebra of the space's moves, if they commute and the question lets the space choose its method.
    pub fn algebra(&self) -> Result<Option<Algebra<S>>, Stop> {
        let (by_cost, budget) = (self.costs.is_some(), self.budget);
        match (self.approach, self.problem.graph.properties.structure) {
            // A diagram cannot count paths, and for a plain lock it would give the same ones.
            (Approach::Diagram(..), Some(Structure::Dials(dials))) if dials.are_independent => {
                Commuting::of_dials(dials).algebra(by_cost, budget)
            }
            (Approach::Strategy(strategy), _) => {
                strategy.dial_methods().commuting_moves().map_or(Ok(None), |moves| moves.algebra(by_cost, budget))
            }
            _ => Ok(None),
        }
    }

    /// The [`algebra`](Self::algebra), if the levels that it gives from some states are also those in `direction`.
    fn algebra_from(&self, direction: Direction) -> Result<Option<Algebra<S>>, Stop> {
        if direction == Direction::Forward || self.problem.graph.properties.undirected {
            self.algebra()
        } else {
            Ok(None)
        }
    }

    /// The best next states by algebra, if no state is dead and `method` shows that algebra is quick.
    pub fn free_hint(&self, method: Method) -> Result<Option<Vec<S>>, Stop> {
        match self.approach {
            Approach::Strategy(strategy) if self.problem.graph.dead.is_empty() && self.problem.has_open_ends() => {
                strategy.dial_methods().free_hint(
                    &self.problem,
                    self.costs.is_some(),
                    method == Method::Algebra,
                    self.budget,
                )
            }
            _ => Ok(None),
        }
    }

    /// Lets any race go by cost, or drops it if it cannot.
    pub fn race_by_cost(&mut self) {
        self.race = self.race.take().and_then(Race::by_cost);
    }

    /// The census, if algebra gives it or there is a race.
    pub fn census_of_dials(&mut self, problem: &Problem<S>, direction: Direction) -> Result<Option<Census<S>>, Stop> {
        let budget = self.budget;
        if let Some(algebra) = self.algebra_from(direction)?
            && let Some(levels) = FreeLevels::new(&algebra, problem, problem.max_depth.unwrap_or(u32::MAX), budget)?
            && let Some(census) = levels.census(budget)?
        {
            return Ok(Some(census));
        }
        let Some(mut race) = self.race.take().map(|race| race.from(direction)) else { return Ok(None) };
        let flood = |budget: &Budget| Bfs::for_flood(direction).census(problem, budget);
        match race.run_restarting((problem.graph.dead, problem.starts), budget, flood) {
            Ok(diagram) => diagram.census(problem.max_depth, budget).map(Some),
            Err(census) => Ok(Some(census)),
        }
    }

    /// The sample, if algebra gives it or there is a race.
    pub fn sample_of_dials(&mut self, draw: Draw) -> Result<Option<Vec<S>>, Stop> {
        let Draw { direction, count, distance, seed } = draw;
        let (race, algebra) = (self.race.take(), self.algebra_from(direction)?);
        if race.is_none() && algebra.is_none() {
            return Ok(None);
        }
        let sources = self.open_sources(direction)?;
        let (problem, budget) = (&Problem { starts: &sources, ..self.problem }, self.budget);
        let depth = draw.depth(problem);
        if let Some(algebra) = algebra.filter(|_| depth == distance)
            && let Some(levels) = FreeLevels::new(&algebra, problem, distance, budget)?
            && let Some(drawn) = levels.sample(count, distance, seed, budget)?
        {
            return Ok(Some(drawn));
        }
        let Some(mut race) = race.map(|race| race.from(direction)) else { return Ok(None) };
        let search = |budget: &Budget| match self.table(direction, Some(depth), budget)? {
            // This leaves the level to the diagram.
            table if table.levels().get(distance as usize) > Some(&MOST_LOTS) => Err(Stop::Memory),
            table => Ok(table),
        };
        match race.run_restarting((problem.graph.dead, problem.starts), budget, search) {
            Ok(diagram) if depth < distance && diagram.greatest() > Some(depth) => Err(Stop::Depth),
            Ok(diagram) => diagram.sample(count, distance, seed, budget).map(Some),
            Err(table) => draw.read(&*table?, self).map(Some),
        }
    }

    /// All shortest paths by formula, or under a bound if the question `is_guided`. `None` leaves them to the levels.
    pub fn paths_by_algebra(
        &mut self,
        algebra: &Algebra<S>,
        is_guided: bool,
    ) -> Result<Option<Ending<Paths<S>>>, Halt> {
        let (problem, budget, tied) = (self.problem, self.budget, Some(algebra).filter(|own| !own.is_plain()));
        let free_bound = tied.map(|algebra| FreeBound { algebra, graph: problem.graph, goals: &[], budget });
        let bound = free_bound.as_ref().map(|own| own as _).or(self.bound).filter(|_| is_guided);
        if bound.is_some()
            && let Some(ending) = by_few_levels(self, tied.map_or(0, |algebra| algebra.states_to_try(1)))?
        {
            return Ok(Some(ending));
        }
        let Some(free) = FreePaths::find(algebra, &problem, budget)? else {
            return bound.map_or(Ok(None), |bound| like_one_path(self, bound));
        };
        let is_within = problem.max_depth.is_none_or(|limit| free.distance() <= limit);
        let outcome =
            Outcome::Found(free.distance()).then(|_| is_within.then_some(Paths::Free(free)).ok_or(Stop::Depth));
        Ok(Some(Ending { outcome, method: Method::Algebra }))
    }

    /// The cheapest paths by formula, with their cost, if that applies and the cost is within the limit.
    pub fn free_paths_by_cost(&self, units: Units) -> Result<Option<(FreePaths<S>, Cost)>, Stop> {
        let Some(algebra) = self.algebra()? else { return Ok(None) };
        let found = FreePaths::find(&algebra, &self.problem, self.budget)?.map(|free| (units.cost(free.total), free));
        Ok(found
            .filter(|(cost, _)| self.max_cost.is_none_or(|limit| cost.is_within(limit)))
            .map(|(cost, free)| (free, cost)))
    }
}
