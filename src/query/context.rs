//! A question while it is being answered, and the steps that several kinds of question share.

use std::sync::Arc;

use super::cache::{Cache, TableKey};
use super::solved::Solved;
use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::bfs::{Bfs, Problem};
use crate::search::diagram::race::Race;
use crate::search::outcome::{Ending, Method, Outcome, Path, Proof, stopped};
use crate::search::path_layers::PathLayers;
use crate::search::solve::Plan;
use crate::search::strategy::{AnyStrategy, Class};
use crate::search::task::{Solution, Task};
use crate::search::tight_edges::TightEdges;
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::dead::DeadSet;
use crate::store::quotient::RealGraph;
use crate::store::side::Keep;
use crate::store::weighted::{Halt, WeightedMoves};

/// A table toward goals is built unasked only for a space this small, which takes a fraction of a second.
const LARGEST_UNASKED: u64 = 1 << 22;
/// The most starts times goals whose classes are compared, and the most states in the key of a kept table.
const MOST_ENDS: usize = 4096;

/// How a search finds a path.
#[derive(Clone, Copy)]
pub(super) enum Approach<'a, S> {
    /// By the method that the search was given.
    Plan(Plan<'a, S>),
    /// By the method that the space chooses.
    Strategy(&'a dyn AnyStrategy<S>),
    /// By the method that the question names, and by no shortcut.
    Only(Plan<'a, S>),
    /// By a decision diagram where there can be one, and otherwise as `Only` from both ends.
    Diagram(fn(Task<S>) -> Solution),
}

impl<S> Approach<'_, S> {
    /// What a space knows about two states, such as a lower bound, does not hold between their classes.
    pub fn under_symmetry(self) -> Self {
        match self {
            Self::Strategy(_) | Self::Plan(Plan::Guided(..) | Plan::Deepening(..)) => Self::Plan(Plan::Bidirectional),
            _ => self,
        }
    }
}

pub(super) struct Context<'a, S> {
    /// The graph, the ends and the depth limit. Under a symmetry, all its states are canonical.
    pub problem: Problem<'a, S>,
    /// The graph and the starts as the user gave them.
    pub real: &'a RealGraph<'a, S>,
    pub real_starts: &'a [S],
    pub approach: Approach<'a, S>,
    /// If the question goes by cost, and its limit on that.
    pub costs: Option<Costs<'a, S>>,
    pub max_cost: Option<Cost>,
    /// All the dead states, and those among them that are the question's own.
    pub dead: &'a Arc<DeadSet<S>>,
    pub own_dead: &'a [S],
    pub cache: Option<&'a dyn Cache<S>>,
    /// A table that answers in place of a search.
    pub saved: Option<&'a dyn Saved<S>>,
    /// If a decision diagram may answer in place of a search.
    pub race: Option<Race<S>>,
    pub bfs: &'a mut Bfs<S>,
    pub budget: &'a Budget<'a>,
}

/// The weights of a space's moves, and the methods that go by them.
#[derive(Clone, Copy)]
pub(crate) struct Costs<'a, S> {
    pub(super) moves: &'a dyn WeightedMoves<S>,
    pub(super) methods: &'a dyn ByCost<S>,
}

/// The steps that differ in a question by cost. Behind this trait, they are compiled only for a space with costs.
pub(super) trait ByCost<S> {
    /// See [`Context::shortest`].
    fn shortest(&self, context: &mut Context<S>, needs_path: bool) -> Result<Solved<()>, Halt>;

    fn hint(&self, context: &mut Context<S>) -> Result<Solved<Vec<S>>, Halt>;

    fn all_paths(&self, context: &mut Context<S>) -> Result<Solved<TightEdges<S>>, Halt>;

    fn table(&self, context: &mut Context<S>, direction: Direction) -> Result<DistanceTable<S>, Halt>;

    /// The cost of a legal path.
    fn cost_of(&self, context: &mut Context<S>, path: &[S]) -> Result<Cost, Halt>;
}

/// A saved table. Behind this trait, its code is compiled only for a program that opens one.
pub(super) trait Saved<S: State>: Sync {
    /// Finds the distance, and leaves any path that is wanted in `bfs.path`.
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending;

    fn path_layers(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending<PathLayers<S>>;
}

impl<'a, S: State> Context<'a, S> {
    /// The method of search, for a question that a space's own method cannot answer.
    pub fn plan(&self) -> Plan<'a, S> {
        match self.approach {
            Approach::Plan(plan) | Approach::Only(plan) => plan,
            Approach::Strategy(_) | Approach::Diagram(_) => Plan::Bidirectional,
        }
    }

    /// Finds the least moves or cost. Any path is left in `self.bfs.path`, in real moves from a real start.
    #[inline]
    pub fn shortest(&mut self, needs_path: bool) -> Result<Solved<()>, Halt> {
        if let Some(costs) = self.costs {
            return costs.methods.shortest(self, needs_path);
        }
        let keep = if needs_path { Keep::Path } else { Keep::Nothing };
        let ending = self.solve(Problem { keep, ..self.problem }, self.budget);
        Ok(Solved::by_moves(if needs_path { self.lift_path(ending) } else { ending }, |&moves| moves).map(drop))
    }

    /// Takes the path that `solved` has left in `self.bfs.path`.
    pub fn with_path(&mut self, solved: Solved<()>) -> Solved<Path<S>> {
        let (cost, method, visited) = (solved.proved(), solved.method, self.budget.visited());
        solved.map(|()| Path { states: std::mem::take(self.bfs.path.as_vec_mut()), cost, method, visited })
    }

    /// Finds the distance by the quickest way that the question allows. Any path is left in `self.bfs.path`.
    #[inline(never)]
    pub fn solve(&mut self, problem: Problem<S>, budget: &Budget) -> Ending {
        if let Some(table) = self.saved {
            return table.solve(self.bfs, problem, budget);
        } else if let Some(separated) = self.separate(&problem, budget) {
            return separated;
        }
        let cache = self.shortcuts().filter(|_| self.own_dead.is_empty() && !self.has_tight_limits());
        if let Some(solved) = cache.and_then(|cache| cache.solve_in_maze(self.bfs, problem, budget, self.budget)) {
            return solved;
        }
        match self.approach {
            Approach::Strategy(strategy) => {
                strategy.solve_task(Task::new(self.bfs, problem, self.race.as_mut(), budget)).by_moves()
            }
            Approach::Diagram(race) => race(Task::new(self.bfs, problem, self.race.as_mut(), budget)).by_moves(),
            Approach::Plan(plan) | Approach::Only(plan) => {
                self.bfs.forget_bound();
                self.bfs.solve(problem, plan, None, budget)
            }
        }
    }

    /// Under a symmetry, turns the path that `solved` has left in `self.bfs.path` into real moves from a real start.
    #[inline]
    pub fn lift_path(&mut self, solved: Ending) -> Ending {
        if self.real.symmetry.is_none() { solved } else { self.lift(solved) }
    }

    #[inline(never)]
    pub(super) fn lift(&mut self, solved: Ending) -> Ending {
        let outcome = solved.outcome.then(|distance| {
            let path = &mut self.bfs.path;
            let place = self.problem.starts.iter().position(|&start| start == path[0]);
            let start = self.real_starts[place.expect("a path begins in a start")];
            self.real.lift(path, start, || self.budget.check()).map(|()| distance)
        });
        Ending { outcome, ..solved }
    }

    /// The distance, from a table toward the goals if there is one.
    pub fn distance(&mut self, table: Option<&DistanceTable<S>>) -> Ending {
        let Problem { graph, starts, .. } = self.problem;
        // The table lacks a start that no move enters, and does not say why there is no path. A search settles both.
        let table = table.filter(|_| starts.iter().all(|&start| graph.is_open(start)));
        match table.and_then(|table| starts.iter().filter_map(|&start| table.distance(start)).min()) {
            Some(distance) => Ending { outcome: Outcome::Found(distance), method: Method::Table },
            None => self.solve(self.problem, self.budget),
        }
    }

    /// Ends the question without a search if no start is in the class of any goal.
    pub fn separate<T>(&self, problem: &Problem<S>, budget: &Budget) -> Option<Ending<T>> {
        let Approach::Strategy(strategy) = self.approach else { return None };
        let (outcome, method) = match class_of_no_start(strategy, problem, budget).transpose()? {
            Ok(Class::Invariant(_)) => (Outcome::Unreachable(Proof::Invariant), Method::Algebra),
            Ok(Class::Component(_)) => (Outcome::Unreachable(Proof::Exhausted), Method::Table),
            Err(reason) => (stopped(reason, 0), Method::Algebra),
        };
        Some(Ending { outcome, method })
    }

    /// The moves from the starts or to the goals.
    pub fn table(
        &self,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
        let problem =
            Problem { max_depth, ..Problem::flood(self.problem.graph, self.sources(direction), Keep::Depths) };
        let build = || {
            let table = DistanceTable::build(problem, direction, self.dead.clone(), budget)?;
            Ok(table.under_symmetry(self.real.symmetry, problem.graph.properties.bound))
        };
        match self.cache.and_then(|cache| Some((cache, self.table_key(direction, max_depth)?))) {
            Some((cache, key)) => cache.table(key, budget, &build),
            None => build().map(Arc::new),
        }
    }

    /// A table toward the goals, if one is kept or is worth building: the space is small, and the goals are a repeat.
    pub fn table_if_worthwhile(&self) -> Result<Option<Arc<DistanceTable<S>>>, Stop> {
        let Problem { graph, goal, .. } = self.problem;
        let is_small = graph.properties.bound.is_some_and(|bound| bound <= LARGEST_UNASKED);
        let cache = self.shortcuts().filter(|_| is_small && graph.is_reversible() && !goal.states().is_empty());
        let Some((cache, key)) = cache.and_then(|cache| Some((cache, self.table_key(Direction::Backward, None)?)))
        else {
            return Ok(None);
        };
        if !cache.is_wanted_again(&key) || self.has_tight_limits() {
            return Ok(cache.kept_table(&key));
        }
        match self.table(Direction::Backward, None, &self.budget.side_job(None)) {
            Err(Stop::Memory) => Ok(None),
            table => table.map(Some),
        }
    }

    pub fn sources(&self, direction: Direction) -> &'a [S] {
        if direction == Direction::Forward { self.problem.starts } else { self.problem.goal.states() }
    }

    fn table_key(&self, direction: Direction, max_depth: Option<u32>) -> Option<TableKey<S>> {
        let (sources, dead) = (self.sources(direction), self.own_dead);
        (sources.len() + dead.len() <= MOST_ENDS).then(|| TableKey {
            direction,
            sources: sources.to_vec(),
            dead: dead.to_vec(),
            max_depth,
        })
    }

    /// The cache, if it may stand in for a search.
    fn shortcuts(&self) -> Option<&'a dyn Cache<S>> {
        self.cache.filter(|_| {
            !matches!(self.approach, Approach::Only(_) | Approach::Diagram(_))
                && self.problem.max_depth.is_none()
                && self.saved.is_none()
                && self.costs.is_none()
        })
    }

    /// A question with tight limits is not made to pay for later ones.
    fn has_tight_limits(&self) -> bool {
        self.budget.limits().states.is_some() || self.budget.limits().time.is_some_and(|time| time.as_secs() < 2)
    }
}

/// The class of a goal, if the classes of all ends are known and no start shares one with a goal.
fn class_of_no_start<S: State>(
    strategy: &dyn AnyStrategy<S>,
    problem: &Problem<S>,
    budget: &Budget,
) -> Result<Option<Class>, Stop> {
    let (graph, starts, goals) = (&problem.graph, problem.starts, problem.goal.states());
    if starts.len().saturating_mul(goals.len()) > MOST_ENDS || !problem.has_open_ends() {
        return Ok(None);
    }
    let mut class = None;
    for &goal in goals.iter().filter(|&&goal| graph.is_open(goal)) {
        class = strategy.class_of(goal, budget)?;
        for &start in starts.iter().filter(|&&start| graph.is_start(start)) {
            budget.check()?;
            if class.is_none() || strategy.class_of(start, budget)?.is_none_or(|own| Some(own) == class) {
                return Ok(None);
            }
        }
    }
    Ok(class)
}
