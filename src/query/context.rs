//! A question while it is being answered, and the steps that several kinds of question share.

use std::sync::Arc;

use super::indexes::Indexes;
use super::solved::Solved;
use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::any_strategy::AnyStrategy;
use crate::search::bfs::{Bfs, Problem};
use crate::search::estimate::Estimate;
use crate::search::index::job::BuiltIndex;
use crate::search::map::AnyMap;
use crate::search::outcome::{Ending, Method, Outcome, Path, Proof, stopped};
use crate::search::path_layers::PathLayers;
use crate::search::solve::Plan;
use crate::search::strategy::Class;
use crate::search::task::{Race, Solution, Task};
use crate::search::tight_edges::TightEdges;
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::dead::DeadSet;
use crate::store::quotient::RealGraph;
use crate::store::side::Keep;
use crate::store::state_set::StateSet;
use crate::store::weighted::{Halt, WeightedMoves};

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
    Diagram(NewRace<S>, fn(Task<S>) -> Solution),
}

type NewRace<S> = fn(&Problem<S>, Option<&StateSet<S>>) -> Option<Race<S>>;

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
    /// The space's own lower bound on the moves, if it has one that applies.
    pub bound: Option<&'a dyn Estimate<S>>,
    /// If the question goes by cost, and its limit on that.
    pub costs: Option<Costs<'a, S>>,
    pub max_cost: Option<Cost>,
    /// All the dead states, and those among them that are the question's own.
    pub dead: &'a Arc<DeadSet<S>>,
    pub own_dead: &'a [S],
    pub cache: Option<&'a dyn Cache<S>>,
    pub index: Option<(&'a Indexes<S>, &'a dyn Indexer<S>)>,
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

/// What a search keeps between questions. Behind this trait, its code is compiled only for a program that has a cache.
pub(super) trait Cache<S>: Send + Sync {
    /// A new cache that holds nothing.
    fn emptied(&self) -> Arc<dyn Cache<S>>;

    /// [`Context::new_table`], unless that table is kept. A new one is kept only while memory is plentiful.
    fn table(
        &self,
        context: &Context<S>,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop>;

    /// A table of the moves to the goals, if one is kept or is worth building: the space is small, and the goals are a repeat.
    fn table_if_worthwhile(&self, context: &Context<S>) -> Result<Option<Arc<DistanceTable<S>>>, Stop>;

    /// A table that earlier questions with these starts or goals have earned. It may hold only the nearer states.
    fn shared_table(&self, context: &Context<S>, direction: Direction) -> Option<Arc<DistanceTable<S>>>;

    /// Notes a search of so many states, which such a table could have spared.
    fn note_search(&self, context: &mut Context<S>, solved: &Solved<()>, visited: u64);

    /// Searches without the space's dead-end branches, if it has enough. The first question finds them, within `whole`.
    fn solve_in_maze(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget, whole: &Budget) -> Option<Ending>;
}

/// A space that builds indexes, and answers from them. Behind this trait, that is compiled only for an indexed search.
pub(super) trait Indexer<S>: Sync {
    /// The index for the question's kind of length, which is built unless it is kept.
    fn build<'a>(&self, context: &Context<'a, S>) -> Result<&'a BuiltIndex<S>, Stop>;

    /// [`Context::shortest`], unless the question must go by search.
    fn shortest(&self, context: &mut Context<S>, needs_path: bool) -> Result<Option<Solved<()>>, Halt>;

    fn hint(&self, context: &mut Context<S>) -> Result<Option<Solved<Vec<S>>>, Halt>;
}

/// A saved table. Behind this trait, its code is compiled only for a program that opens one.
pub(super) trait Saved<S: State>: Sync {
    /// Finds the distance, and leaves any path that is wanted in `bfs.path`.
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending;

    fn path_layers(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Ending<PathLayers<S>>;
}

impl<'a, S: State> Context<'a, S> {
    /// The most starts times goals whose classes are compared, and the most states in the key of a kept table.
    pub const MOST_ENDS: usize = 4096;

    /// The method of search, for a question that a space's own method cannot answer.
    pub fn plan(&self) -> Plan<'a, S> {
        match self.approach {
            Approach::Plan(plan) | Approach::Only(plan) => plan,
            Approach::Strategy(_) | Approach::Diagram(..) => Plan::Bidirectional,
        }
    }

    /// Finds the least moves or cost. Any path is left in `self.bfs.path`, in real moves from a real start.
    #[inline]
    pub fn shortest(&mut self, needs_path: bool) -> Result<Solved<()>, Halt> {
        if let Some((_, indexer)) = self.index
            && let Some(solved) = indexer.shortest(self, needs_path)?
        {
            return Ok(solved);
        } else if let Some(costs) = self.costs {
            return costs.methods.shortest(self, needs_path);
        }
        let keep = if needs_path { Keep::Path } else { Keep::Nothing };
        let ending = self.solve(Problem { keep, ..self.problem }, self.budget);
        Ok(Solved::by_moves(if needs_path { self.lift_path(ending) } else { ending }, |&moves| moves).map(drop))
    }

    /// Finds the least moves or cost, and no path. A table may answer.
    #[inline]
    pub fn length(&mut self) -> Result<Solved<()>, Halt> {
        if self.cache.is_none() {
            return self.shortest(false);
        } else if let Some(solved) =
            [Direction::Backward, Direction::Forward].into_iter().find_map(|way| self.look_up(way))
        {
            return Ok(solved);
        }
        let (visited, solved) = (self.budget.visited(), self.shortest(false)?);
        self.note_search(&solved, visited);
        Ok(solved)
    }

    fn look_up(&self, direction: Direction) -> Option<Solved<()>> {
        let (table, method) = (self.shared_table(direction)?, Method::Table);
        let least = self.sources(direction.reversed()).iter().filter_map(|&end| table.total(end)).min();
        let outcome = match least {
            Some(_) => Outcome::Found(()),
            None if !table.is_complete() => return None,
            None => self
                .separate(&self.problem, self.budget)
                .map_or(Outcome::Unreachable(Proof::Exhausted), |ending| ending.outcome),
        };
        Some(match (self.costs, least.unwrap_or(0)) {
            (Some(costs), total) => Solved::by_cost(outcome, method, costs.moves.weight_units().cost(total)),
            (None, moves) => Solved::by_moves(Ending { outcome, method }, |()| moves as u32),
        })
    }

    pub fn shared_table(&self, direction: Direction) -> Option<Arc<DistanceTable<S>>> {
        self.shortcuts().filter(|_| !self.has_tight_limits())?.shared_table(self, direction)
    }

    /// Tells the cache of the search that has run since the budget had `visited` so many states.
    pub fn note_search(&mut self, solved: &Solved<()>, visited: u64) {
        if let Some(cache) = self.shortcuts().filter(|_| !self.has_tight_limits()) {
            cache.note_search(self, solved, self.budget.visited() - visited);
        }
    }

    /// Takes the path that `solved` has left in `self.bfs.path`.
    pub fn with_path(&mut self, solved: Solved<()>) -> Solved<Path<S>> {
        let (cost, method, visited) = (solved.proved(), solved.method, self.budget.visited());
        solved.map(|()| Path { states: std::mem::take(self.bfs.path.as_vec_mut()), cost, method, visited })
    }

    /// The path of no moves.
    pub fn staying_at(&self, start: S) -> Solved<Path<S>> {
        let (cost, method) = (Cost::ZERO, Method::Table);
        let outcome = Outcome::Found(Path { states: vec![start], cost, method, visited: self.budget.visited() });
        if self.costs.is_some() {
            Solved::by_cost(outcome, method, cost)
        } else {
            Solved::by_moves(Ending { outcome, method }, |_| 0)
        }
    }

    /// Finds the distance by the quickest way that the question allows. Any path is left in `self.bfs.path`.
    #[inline(never)]
    pub fn solve(&mut self, problem: Problem<S>, budget: &Budget) -> Ending {
        if let Some(table) = self.saved {
            return table.solve(self.bfs, problem, budget);
        } else if let Some(separated) = self.separate(&problem, budget) {
            return separated;
        }
        let is_free = !matches!(self.approach, Approach::Only(_)) && self.own_dead.is_empty();
        let cache = self.shortcuts().filter(|_| is_free && !self.has_tight_limits());
        if let Some(solved) = cache.and_then(|cache| cache.solve_in_maze(self.bfs, problem, budget, self.budget)) {
            return solved;
        }
        match self.approach {
            Approach::Strategy(strategy) => {
                strategy.solve_task(Task::new(self.bfs, problem, self.race.as_mut(), budget)).by_moves()
            }
            Approach::Diagram(_, solve) => solve(Task::new(self.bfs, problem, self.race.as_mut(), budget)).by_moves(),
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

    /// The space as a map, if it is one and the question lets it choose its method.
    pub fn map(&self) -> Option<&'a dyn AnyMap<S>> {
        if let Approach::Strategy(strategy) = self.approach { strategy.any_map().map(|map| map.0) } else { None }
    }

    /// The moves or the costs from the starts or to the goals, within the question's limits.
    pub fn distances(&mut self, direction: Direction) -> Result<Arc<DistanceTable<S>>, Halt> {
        match self.costs {
            Some(costs) => costs.methods.table(self, direction).map(Arc::new),
            None => Ok(self.table(direction, self.problem.max_depth, self.budget)?),
        }
    }

    /// The moves from the starts or to the goals, from the cache if there is one.
    pub fn table(
        &self,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
        match self.cache {
            Some(cache) => cache.table(self, direction, max_depth, budget),
            None => self.new_table(direction, max_depth, budget),
        }
    }

    pub fn new_table(
        &self,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
        let problem =
            Problem { max_depth, ..Problem::flood(self.problem.graph, self.sources(direction), Keep::Depths) };
        let table = DistanceTable::build(problem, direction, self.dead.clone(), budget)?;
        Ok(Arc::new(table.under_symmetry(self.real.symmetry, problem.graph.properties.bound)))
    }

    /// See [`Cache::table_if_worthwhile`].
    pub fn table_if_worthwhile(&self) -> Result<Option<Arc<DistanceTable<S>>>, Stop> {
        self.shortcuts().filter(|_| self.costs.is_none()).map_or(Ok(None), |cache| cache.table_if_worthwhile(self))
    }

    /// At most the moves from `state` to a goal, by the space's own bound.
    pub fn bound_to_goals(&self, bound: &dyn Estimate<S>, state: S) -> u32 {
        let goals = self.problem.goal.states().iter().filter(|&&goal| self.problem.graph.is_open(goal));
        goals.map(|&goal| bound.toward(Direction::Forward, state, goal)).min().unwrap_or(u32::MAX)
    }

    pub fn sources(&self, direction: Direction) -> &'a [S] {
        if direction == Direction::Forward { self.problem.starts } else { self.problem.goal.states() }
    }

    /// The starts, or the goals that can be entered.
    pub fn open_sources(&self, direction: Direction) -> Result<BudgetedVec<S>, Stop> {
        let is_open = |&state: &S| direction == Direction::Forward || self.problem.graph.is_open(state);
        BudgetedVec::collect(self.sources(direction).iter().copied().filter(is_open), self.budget)
    }

    /// The cache, if it may stand in for a search.
    fn shortcuts(&self) -> Option<&'a dyn Cache<S>> {
        self.cache.filter(|_| self.may_take_shortcut() && self.problem.max_depth.is_none())
    }

    /// A question that names its method or a table gets that, but a heuristic names none.
    pub fn may_take_shortcut(&self) -> bool {
        let is_named = matches!(self.approach, Approach::Only(plan) if !matches!(plan, Plan::AStar(..)));
        !is_named && !matches!(self.approach, Approach::Diagram(..)) && self.saved.is_none()
    }

    /// A question with tight limits is not made to pay for later ones.
    pub fn has_tight_limits(&self) -> bool {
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
    if starts.len().saturating_mul(goals.len()) > Context::<S>::MOST_ENDS || !problem.has_open_ends() {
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
