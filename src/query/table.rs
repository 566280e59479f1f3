//! Distances computed once and then looked up, from any number of threads.

use std::fmt;
use std::sync::Arc;

use crate::runtime::budget::Budget;
use crate::runtime::lots::draw;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of_key};
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Problem, Step};
use crate::space::direction::Direction;
use crate::space::rules::Space;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::store::bits::Depths;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::quotient::RealGraph;
use crate::store::side::{Keep, Storage};

/// The distance of every state from a set of starts, or to a set of goals.
///
/// [`Search::table_from`](crate::Search::table_from) and [`Search::table_to`](crate::Search::table_to) build one. It
/// borrows nothing, so it can be shared in an `Arc`. In a bounded space it takes one bit a state, plus as many as the
/// greatest distance needs. Otherwise it is a hash table.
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
        let mut bfs = Bfs::new(Storage::ONE_QUERY);
        if direction == Direction::Backward {
            std::mem::swap(&mut bfs.forward, &mut bfs.backward);
        }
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

    /// The fewest moves from a start to `state`, or from `state` to a goal.
    ///
    /// `None` means that there is no path if the table [is complete](Self::is_complete), and otherwise that there is
    /// none within its depth limit. A table to goals may also lack a start that no move enters.
    #[inline]
    pub fn distance(&self, state: S) -> Option<u32> {
        let state = self.symmetry.as_ref().map_or(state, |(symmetry, bound)| symmetry.canonical(state, *bound));
        match &self.store {
            Store::Dense(depths) => depths.get(state.to_index()),
            Store::Sparse(map) => map.find(hash(state), |entry| entry.0 == state).map(|entry| entry.1),
        }
    }

    /// Does the table hold everything within reach? Only a depth limit can leave something out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The number of states at each distance.
    pub fn levels(&self) -> &[u64] {
        &self.levels
    }

    /// Every state in the table with its distance, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, u32)> {
        let entries: Box<dyn Iterator<Item = (S, u32)> + Send> = match &self.store {
            Store::Dense(depths) => Box::new(depths.iter().map(|(index, depth)| (S::from_index(index), depth))),
            Store::Sparse(map) => Box::new(map.iter().copied()),
        };
        entries
    }

    fn at(&self, distance: u32) -> Box<dyn Iterator<Item = S> + '_> {
        match &self.store {
            Store::Dense(depths) => Box::new(depths.at(distance).map(S::from_index)),
            Store::Sparse(map) => Box::new(map.iter().filter(move |entry| entry.1 == distance).map(|entry| entry.0)),
        }
    }

    /// The successors of `state` in `space` that lie on a shortest path, in order.
    ///
    /// In a table to goals, those are the best next states. In a table from starts, they are one move further out.
    pub fn hint(&self, space: &impl Space<State = S>, state: S) -> Vec<S> {
        let (graph, mut next) = (self.real_graph(space), Vec::new());
        if space.can_leave(state) {
            graph.distinct_successors(state, &mut next);
        }
        let wanted = match self.direction {
            Direction::Forward => self.distance(state).map(|distance| distance + 1),
            // A start that no move enters is not in the table, though its successors may be.
            Direction::Backward if !graph.is_start(state) || self.distance(state) == Some(0) => None,
            Direction::Backward => next.iter().filter_map(|&next| self.distance(next)).min(),
        };
        next.retain(|&next| wanted.is_some() && self.distance(next) == wanted);
        next
    }

    /// Judges a path through `space`, which must end in one of the table's goals, or begin in one of its starts.
    ///
    /// A legal path whose other end lies past the table's depth limit is called [`Verdict::Longer`] unless it can be
    /// proved shortest.
    pub fn check(&self, space: &impl Space<State = S>, path: &[S]) -> Verdict {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Verdict::Illegal { step: 0 } };
        let (source, far_end) = if self.direction == Direction::Forward { (first, last) } else { (last, first) };
        let (graph, memory_budget) = (self.real_graph(space), Default::default());
        if self.distance(source) != Some(0) || !graph.is_start(first) {
            return Verdict::Illegal { step: 0 };
        }
        if let Some(step) = graph.first_bad_move(path, &Budget::unlimited(&memory_budget)).expect("no limit is set") {
            return Verdict::Illegal { step };
        }
        let least = self.distance(far_end).unwrap_or_else(|| match self.direction {
            Direction::Backward => {
                let onward = self.hint(space, far_end).first().and_then(|&next| self.distance(next));
                onward.map_or(self.levels.len() as u32, |distance| distance + 1)
            }
            Direction::Forward => self.levels.len() as u32,
        });
        if least as usize == path.len() - 1 { Verdict::Shortest } else { Verdict::Longer }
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
        let count = count.min(self.levels.get(distance as usize).map_or(0, |&width| width as usize));
        draw(self.at(distance), count, seed, budget)
    }
}

impl<S> fmt::Debug for DistanceTable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, levels) = (&self.direction, &&self.levels[..]);
        f.debug_struct("DistanceTable").field("direction", direction).field("levels", levels).finish_non_exhaustive()
    }
}
