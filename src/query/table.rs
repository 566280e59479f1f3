//! Distances computed once and then looked up, from any number of threads.

use std::fmt;
use std::sync::Arc;

use super::least_costs::LeastCosts;
use crate::runtime::budget::Budget;
use crate::runtime::lots::draw;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of_key};
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Problem, Step};
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::edges::edges;
use crate::space::rules::Space;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::space::units::{Total, Units};
use crate::store::bits::Depths;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::quotient::RealGraph;
use crate::store::side::Keep;

/// The distance of every state from a set of starts, or to a set of goals.
///
/// [`Search::table_from`](crate::Search::table_from) and [`Search::table_to`](crate::Search::table_to) build one. It
/// borrows nothing, so it can be shared in an `Arc`. In a bounded space it takes one bit a state, plus as many as the
/// greatest distance needs. Otherwise it is a hash table.
///
/// Where moves have costs, it holds each state's least [`cost`](Self::cost) and one cheapest path. A distance is then
/// the moves of that path.
///
/// Under a [symmetry](crate::Search::symmetry) it holds classes. It lists them as their canonical states, and looks up
/// any state: the distance from the starts is then to the nearest state of its class.
///
/// ```
/// use wavemeet::{Search, Verdict, from_fn};
///
/// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).bounded(10).undirected();
/// let to_zero = Search::new(&ring).table_to([0])?;
/// assert_eq!(to_zero.distance(7), Some(3));
/// assert_eq!(to_zero.hint(&ring, 5), [4, 6]);
/// assert_eq!(to_zero.check(&ring, &[2, 1, 0]), Verdict::Shortest);
/// assert_eq!(to_zero.check(&ring, &[2, 0]), Verdict::Illegal { step: 1 });
/// assert_eq!(to_zero.sample(3, 5, 42), [5]);
/// # Ok::<(), wavemeet::Stop>(())
/// ```
pub struct DistanceTable<S> {
    pub(super) store: Store<S>,
    direction: Direction,
    dead: Arc<DeadSet<S>>,
    /// Any symmetry, with the bound of the space.
    symmetry: Option<(Symmetry<S>, Option<u64>)>,
    levels: BudgetedVec<u64>,
    complete: bool,
}

pub(super) enum Store<S> {
    Dense(Depths),
    Sparse(BudgetedTable<(S, u32)>),
    Costs(Box<LeastCosts<S>>),
}

/// What a check makes of a path. See [`DistanceTable::check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is legal, and no path between its ends is shorter.
    Shortest,
    /// It is legal, but not shortest.
    Longer,
    /// It is not legal.
    Illegal {
        /// The first bad move, counted from 1. It is 0 if the path is empty, or begins or ends in the wrong state.
        step: usize,
    },
}

impl<S: State> DistanceTable<S> {
    /// Floods from `problem.starts`, against the moves if `direction` says so.
    pub(crate) fn build(
        problem: Problem<S>,
        direction: Direction,
        dead: Arc<DeadSet<S>>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let usable = |&&state: &&S| direction == Direction::Forward || problem.graph.is_open(state);
        let sources = BudgetedVec::collect(problem.starts.iter().filter(usable).copied(), budget)?;
        let problem = Problem { starts: &sources, keep: Keep::Depths, ..problem };
        let mut bfs = Bfs::for_flood(direction);
        let (mut levels, mut step) = (BudgetedVec::default(), bfs.begin(&problem, budget)?);
        while step == Step::Grew {
            levels.push(bfs.forward.width(), budget)?;
            if problem.max_depth == Some(bfs.reach()) {
                break;
            }
            step = bfs.step(&problem, None, budget)?;
        }
        let (side, states) = (&mut bfs.forward, levels.iter().sum::<u64>());
        if problem.graph.properties.bound.is_some_and(|bound| bound / 16 <= states) {
            side.move_into_bits(&problem.graph, budget);
        }
        let store = match side.take_bits() {
            Some(bits) => Store::Dense(bits.into_depths()),
            None => {
                let (mut map, rehash) = (BudgetedTable::default(), hash_of_key::<S, u32>);
                let table = map.reserve(states as usize, rehash, budget)?;
                for depth in 0..levels.len() as u32 {
                    for &state in side.level(depth) {
                        budget.check_at(table.len())?;
                        table.insert_unique(hash(state), (state, depth), rehash);
                    }
                }
                Store::Sparse(map)
            }
        };
        let mut table = Self { store, direction, dead, symmetry: None, levels, complete: true };
        table.complete = step != Step::Grew || table.has_nothing_beyond(&problem.graph, budget)?;
        Ok(table)
    }

    pub(super) fn of_costs(costs: LeastCosts<S>, direction: Direction, dead: Arc<DeadSet<S>>, complete: bool) -> Self {
        Self {
            store: Store::Costs(Box::new(costs)),
            direction,
            dead,
            symmetry: None,
            levels: BudgetedVec::default(),
            complete,
        }
    }

    /// Makes look-ups take any state of a class.
    pub(super) fn under_symmetry(self, symmetry: Option<&Symmetry<S>>, bound: Option<u64>) -> Self {
        Self { symmetry: symmetry.map(|symmetry| (symmetry.clone(), bound)), ..self }
    }

    fn real_graph<'a>(&'a self, space: &'a impl Space<State = S>) -> RealGraph<'a, S> {
        let symmetry = self.symmetry.as_ref().map(|(symmetry, _)| symmetry);
        RealGraph { graph: Graph::new(space, None, &self.dead), symmetry }
    }

    fn has_nothing_beyond(&self, graph: &Graph<S>, budget: &Budget) -> Result<bool, Stop> {
        let mut found = Vec::new();
        for (turn, state) in self.at(self.levels.len() as u32 - 1).enumerate() {
            budget.check_at(turn)?;
            graph.neighbours(self.direction, &[state], &mut found);
            if found.iter().any(|&next| self.distance(next).is_none()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The moves of a shortest path from a start to `state`, or from `state` to a goal.
    ///
    /// `None` means that there is no path if the table [is complete](Self::is_complete), and otherwise that there is
    /// none within its limit. A table to goals may also lack a start that no move enters.
    #[inline]
    pub fn distance(&self, state: S) -> Option<u32> {
        let state = self.canonical(state);
        match &self.store {
            Store::Dense(depths) => depths.get(state.to_index()),
            Store::Sparse(map) => map.find(hash(state), |entry| entry.0 == state).map(|entry| entry.1),
            Store::Costs(costs) => costs.moves(state),
        }
    }

    /// Like [`distance`](Self::distance), for the cost of that path. Where moves have no costs, each costs 1.
    #[inline]
    pub fn cost(&self, state: S) -> Option<Cost> {
        self.total(state).map(|total| self.units().cost(total))
    }

    #[inline]
    pub(super) fn total(&self, state: S) -> Option<Total> {
        match &self.store {
            Store::Costs(costs) => costs.total(self.canonical(state)),
            _ => self.distance(state).map(Total::from),
        }
    }

    #[inline]
    fn units(&self) -> Units {
        if let Store::Costs(costs) = &self.store { costs.units } else { Units::WHOLE }
    }

    #[inline]
    fn canonical(&self, state: S) -> S {
        self.symmetry.as_ref().map_or(state, |(symmetry, bound)| symmetry.canonical(state, *bound))
    }

    /// Visits each state with its cost as a float, in any order.
    #[cfg(feature = "puzzles")]
    pub(crate) fn each_cost(&self, mut visit: impl FnMut(S, f64)) {
        match &self.store {
            Store::Costs(costs) => {
                costs.unordered().for_each(|(state, total)| visit(state, costs.units.cost(total).to_f64()))
            }
            _ => self.iter().for_each(|(state, moves)| visit(state, moves.into())),
        }
    }

    /// The greatest cost of any state in the table.
    pub fn greatest_cost(&self) -> Cost {
        match &self.store {
            Store::Costs(costs) => costs.units.cost(costs.greatest),
            _ => self.levels.len().saturating_sub(1).into(),
        }
    }

    /// Does the table hold everything within reach? Only a limit on depth or on cost can leave something out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The number of states at each distance.
    pub fn levels(&self) -> &[u64] {
        if let Store::Costs(costs) = &self.store { costs.levels() } else { &self.levels }
    }

    /// Every state in the table with its distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, u32)> {
        let entries: Box<dyn Iterator<Item = (S, u32)> + Send> = match &self.store {
            Store::Dense(depths) => Box::new(depths.iter().map(|(index, depth)| (S::from_index(index), depth))),
            Store::Sparse(map) => Box::new(map.iter().copied()),
            Store::Costs(costs) => Box::new(costs.with_moves()),
        };
        entries
    }

    pub(super) fn states(&self) -> Box<dyn Iterator<Item = S> + '_> {
        match &self.store {
            Store::Costs(costs) => Box::new(costs.states()),
            _ => Box::new(self.iter().map(|(state, _)| state)),
        }
    }

    /// Every state in the table with its cost. Where moves have costs, the cheapest come first.
    pub fn costs(&self) -> impl Iterator<Item = (S, Cost)> {
        let entries: Box<dyn Iterator<Item = (S, Cost)> + Send> = match &self.store {
            Store::Costs(costs) => Box::new(costs.iter().map(|(state, total)| (state, costs.units.cost(total)))),
            _ => Box::new(self.iter().map(|(state, moves)| (state, moves.into()))),
        };
        entries
    }

    fn at(&self, distance: u32) -> Box<dyn Iterator<Item = S> + '_> {
        match &self.store {
            Store::Dense(depths) => Box::new(depths.at(distance).map(S::from_index)),
            _ => Box::new(self.iter().filter(move |entry| entry.1 == distance).map(|entry| entry.0)),
        }
    }

    /// The successors of `state` in `space` that lie on a shortest path, in order.
    ///
    /// In a table to goals, those are the best next states. In a table from starts, they are one move further out.
    ///
    /// # Panics
    /// If the table goes by cost, and the space lacks [`Space::as_weighted`].
    pub fn hint(&self, space: &impl Space<State = S>, state: S) -> Vec<S> {
        self.best_of(&self.moves(space, state), state, self.real_graph(space).is_start(state))
    }

    /// The ends of those `moves` from `state` that lie on a shortest path.
    fn best_of(&self, moves: &[(S, u64)], state: S, is_start: bool) -> Vec<S> {
        let (own, units) = (self.total(state), self.units());
        let is_best: &dyn Fn(Total, u64) -> bool = match self.direction {
            Direction::Forward => &|next, step| own.is_some_and(|own| units.add(own, step) == next),
            Direction::Backward if !is_start || self.is_source(state) => &|_, _| false,
            Direction::Backward => {
                let least = self.through(moves);
                &move |next, step| Some(units.add(next, step)) == least
            }
        };
        let best = moves.iter().filter(|&&(next, step)| self.total(next).is_some_and(|next| is_best(next, step)));
        best.map(|&(next, _)| next).collect()
    }

    /// The state after `state` on one shortest path to a goal. There is none at a goal, or where the table has no path.
    ///
    /// ```
    /// let clock = wavemeet::from_fn(|hour: u32| [(hour + 1) % 12]).with_predecessors(|hour| [(hour + 11) % 12]);
    /// let to_noon = wavemeet::Search::new(&clock).table_to([0])?;
    /// assert_eq!((to_noon.next_step(&clock, 9), to_noon.next_step(&clock, 0)), (Some(10), None));
    /// assert_eq!(to_noon.path_to_goal(&clock, 9).unwrap(), [9, 10, 11, 0]);
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Panics
    /// If the table is from starts, or as [`hint`](Self::hint) does.
    #[inline]
    pub fn next_step(&self, space: &impl Space<State = S>, state: S) -> Option<S> {
        assert!(self.direction == Direction::Backward, "only a table to goals has a next step");
        match (&self.store, &self.symmetry) {
            // The tree cannot lead in a circle, as moves that cost nothing can.
            (Store::Costs(costs), symmetry) if self.total(state).is_some() => {
                let class = costs.parent_of(self.canonical(state))?;
                let is_next = |&next: &S| self.canonical(next) == class;
                if symmetry.is_none() { Some(class) } else { self.hint(space, state).into_iter().find(is_next) }
            }
            _ if self.total(state).is_some() => {
                let (nearer, mut step) = (self.distance(state)?.checked_sub(1)?, None);
                space.successors(state, |next| step = step.or((self.distance(next) == Some(nearer)).then_some(next)));
                step
            }
            _ => self.hint(space, state).first().copied(),
        }
    }

    /// See [`Search::previous_step`](crate::Search::previous_step).
    pub(super) fn previous_step(&self, graph: &Graph<S>, state: S) -> Option<S> {
        assert!(self.direction == Direction::Forward, "only a table from starts has a previous step");
        if let Store::Costs(costs) = &self.store {
            return costs.parent_of(self.canonical(state));
        }
        assert!(graph.is_reversible(), "a previous step needs the space's predecessors");
        let (nearer, mut before) = (self.distance(state)?.checked_sub(1)?, Vec::new());
        graph.neighbours(Direction::Backward, &[state], &mut before);
        before.into_iter().find(|&other| self.distance(other) == Some(nearer))
    }

    /// The path of the [next steps](Self::next_step) from `state` to a goal, both included, if the table has one.
    ///
    /// # Panics
    /// As `next_step` does.
    pub fn path_to_goal(&self, space: &impl Space<State = S>, state: S) -> Option<Vec<S>> {
        let path = Vec::from_iter(std::iter::successors(Some(state), |&state| self.next_step(space, state)));
        self.is_source(path[path.len() - 1]).then_some(path)
    }

    /// The cheapest move to each other live state, in order.
    fn moves(&self, space: &impl Space<State = S>, state: S) -> Vec<(S, u64)> {
        let (by_cost, mut moves) = (matches!(self.store, Store::Costs(_)), Vec::new());
        assert!(!by_cost || space.as_weighted().is_some(), "a table of costs needs a space with `as_weighted`");
        if space.can_leave(state) {
            edges(space, state, by_cost, |next, weight| moves.push((next, weight)));
        }
        self.cheapest_of(moves, state)
    }

    fn cheapest_of(&self, mut moves: Vec<(S, u64)>, state: S) -> Vec<(S, u64)> {
        moves.retain(|&(next, _)| next != state && !self.dead.contains(self.canonical(next)));
        let rank = |&(next, weight): &(S, u64)| (next, self.units().add(0, weight));
        sort_seldom(&mut moves, |a, b| rank(a).cmp(&rank(b)));
        moves.dedup_by_key(|&mut (next, _)| next);
        moves
    }

    /// The least cost to a goal by any of these moves. A start that no move enters is not in the table, and has only this.
    fn through(&self, moves: &[(S, u64)]) -> Option<Total> {
        moves.iter().filter_map(|&(next, step)| Some(self.units().add(self.total(next)?, step))).min()
    }

    fn is_source(&self, state: S) -> bool {
        match &self.store {
            Store::Costs(costs) => costs.is_source(self.canonical(state)),
            _ => self.distance(state) == Some(0),
        }
    }

    /// Judges a path through `space`, which must end in one of the table's goals, or begin in one of its starts.
    ///
    /// A legal path whose other end lies past the table's limit is called [`Verdict::Longer`] unless it can be proved
    /// shortest.
    ///
    /// # Panics
    /// As [`hint`](Self::hint) does.
    pub fn check(&self, space: &impl Space<State = S>, path: &[S]) -> Verdict {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Verdict::Illegal { step: 0 } };
        let (source, far_end) = if self.direction == Direction::Forward { (first, last) } else { (last, first) };
        let (graph, memory_budget) = (self.real_graph(space), Default::default());
        if !self.is_source(source) || !graph.is_start(first) {
            return Verdict::Illegal { step: 0 };
        }
        if let Some(step) = graph.first_bad_move(path, &Budget::unlimited(&memory_budget)).expect("no limit is set") {
            return Verdict::Illegal { step };
        }
        let is_backward = self.direction == Direction::Backward;
        let least = self.total(far_end).or_else(|| self.through(&self.moves(space, far_end)).filter(|_| is_backward));
        let is_shortest = match &self.store {
            Store::Costs(_) => {
                let weight = |step: &[S]| Some(self.moves(space, step[0]).iter().find(|edge| edge.0 == step[1])?.1);
                let (mut steps, add) = (path.windows(2), |total, step| Some(self.units().add(total, weight(step)?)));
                // Floats are added in the order in which the table added them.
                least.is_some() && least == if is_backward { steps.try_rfold(0, add) } else { steps.try_fold(0, add) }
            }
            _ => least.unwrap_or(self.levels.len() as Total) == path.len() as Total - 1,
        };
        if is_shortest { Verdict::Shortest } else { Verdict::Longer }
    }

    /// `count` different states at exactly `distance`, or all of them if there are fewer, in random order.
    ///
    /// One seed gives the same states on every machine, and a smaller count gives the first of a larger one's.
    pub fn sample(&self, count: usize, distance: u32, seed: u64) -> Vec<S> {
        let memory_budget = Default::default();
        self.sample_within(count, distance, seed, &Budget::unlimited(&memory_budget)).expect("no limit is set")
    }

    pub(crate) fn sample_within(
        &self,
        count: usize,
        distance: u32,
        seed: u64,
        budget: &Budget,
    ) -> Result<Vec<S>, Stop> {
        let count = count.min(self.levels().get(distance as usize).map_or(0, |&width| width as usize));
        draw(self.at(distance), count, seed, budget)
    }
}

impl<S: State> fmt::Debug for DistanceTable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, levels) = (&self.direction, &self.levels());
        f.debug_struct("DistanceTable").field("direction", direction).field("levels", levels).finish_non_exhaustive()
    }
}
