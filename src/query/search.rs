//! The public face of the engine: a search's settings, and the questions that it answers.

use std::sync::Arc;
use std::time::Duration;

use super::solver::Solver;
use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::limits::Limits;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::progress::{Progress, Reporter};
use crate::runtime::stop::Stop;
use crate::runtime::threads::Threads;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::census::Census;
use crate::search::outcome::{Outcome, Path};
use crate::search::path_layers::{Cursor, PathCount, PathLayers};
use crate::search::solve::Plan;
use crate::search::trace::{Trace, Tracer};
use crate::space::direction::Direction;
use crate::space::rules::{LowerBound, Reversible, Space};
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::moves::Predecessors;
use crate::store::side::{Keep, Storage};

/// A space with a method and limits, ready to be asked. One search can be asked many times, from many threads.
///
/// A search never prints or exits. A panic in the space's own code reaches the caller, and leaves the search usable.
/// One question gives the same answer on any number of threads.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::{Outcome, Search, Stop, from_fn};
///
/// let space = from_fn(|n: u64| [n + 1, n * 3]);
/// let search = Search::new(&space).avoiding([3]).max_depth(5).timeout(Duration::from_secs(60));
/// assert_eq!(search.distance(1, 7), Outcome::Found(3));
/// assert!(matches!(search.distance(1, 1000), Outcome::Stopped { reason: Stop::Depth, lower_bound: 6, .. }));
/// ```
#[must_use]
pub struct Search<'a, P: Space> {
    space: &'a P,
    predecessors: Option<&'a dyn Predecessors<P::State>>,
    pub(super) plan: Plan<'a, P::State>,
    dead: Arc<DeadSet<P::State>>,
    max_depth: Option<u32>,
    limits: Limits,
    cancel: Option<Cancel>,
    reporter: Option<Box<Reporter<'a>>>,
    memory_budget: MemoryBudget,
}

impl<'a, P: Space> Search<'a, P> {
    /// A one-way breadth-first search with the default memory limit and no other.
    pub fn new(space: &'a P) -> Self {
        Self {
            space,
            predecessors: None,
            plan: Plan::Bfs,
            dead: Arc::default(),
            max_depth: None,
            limits: Limits::default(),

            cancel: None,
            reporter: None,
            memory_budget: MemoryBudget::default(),
        }
    }

    /// Lets a one-way search use the space's predecessors, so that it need not keep its levels to find the path.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { predecessors: Some(self.space), ..self }
    }

    /// Searches from both ends, always growing the side with the smaller frontier.
    ///
    /// A space that does not say what its predecessors are cannot be searched backward:
    ///
    /// ```compile_fail
    /// let one_way = wavemeet::from_fn(|n: u32| [n + 1]);
    /// wavemeet::Search::new(&one_way).bidirectional();
    /// ```
    pub fn bidirectional(self) -> Self
    where
        P: Reversible,
    {
        Self { plan: Plan::Bidirectional, ..self.reversible() }
    }

    /// Searches from both ends, and between levels tries to cross the gap best first under the space's lower bound.
    ///
    /// It suits spaces where the bound is exact but for a few obstacles, and costs little where it is not.
    ///
    /// ```
    /// use wavemeet::{LowerBound, Reversible, Search, Space};
    ///
    /// /// Sixty-four lamps, switched one at a time.
    /// struct Lamps;
    ///
    /// impl Space for Lamps {
    ///     type State = u64;
    ///     fn successors(&self, lamps: u64, emit: impl FnMut(u64)) {
    ///         (0..64).map(|lamp| lamps ^ 1 << lamp).for_each(emit);
    ///     }
    /// }
    /// impl Reversible for Lamps {
    ///     fn predecessors(&self, lamps: u64, emit: impl FnMut(u64)) {
    ///         self.successors(lamps, emit);
    ///     }
    /// }
    /// impl LowerBound for Lamps {
    ///     fn lower_bound(&self, from: u64, to: u64) -> u32 {
    ///         (from ^ to).count_ones()
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(&Lamps).avoiding([1, 2]).guided().distance(0, u64::MAX).found(), Some(64));
    /// ```
    pub fn guided(self) -> Self
    where
        P: Reversible + LowerBound,
    {
        Self { plan: Plan::Guided(self.space), ..self.reversible() }
    }

    /// Searches by iterative deepening under the space's lower bound, in almost no memory.
    ///
    /// It suits spaces with a strong bound and few short cycles. Where there is no path and the space has cycles, it
    /// runs until a limit stops it, which is 10^10 states unless [`max_states`](Self::max_states) says otherwise.
    ///
    /// ```
    /// use wavemeet::{LowerBound, Search, Space};
    ///
    /// /// Stairs, climbed one or five at a time.
    /// struct Stairs;
    ///
    /// impl Space for Stairs {
    ///     type State = u32;
    ///     fn successors(&self, stair: u32, emit: impl FnMut(u32)) {
    ///         [stair + 1, stair + 5].into_iter().for_each(emit);
    ///     }
    /// }
    /// impl LowerBound for Stairs {
    ///     fn lower_bound(&self, from: u32, to: u32) -> u32 {
    ///         to.checked_sub(from).map_or(u32::MAX, |stairs| stairs.div_ceil(5))
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(&Stairs).deepening().distance(0, 23).found(), Some(7));
    /// ```
    pub fn deepening(self) -> Self
    where
        P: LowerBound,
    {
        Self { plan: Plan::Deepening(self.space), ..self }
    }

    /// Lets the space choose the method.
    pub fn auto(self) -> Self
    where
        P: Reversible + crate::Strategy,
    {
        self.bidirectional()
    }

    /// Adds dead states, which are never entered. A dead start or goal has no path, even to itself.
    pub fn avoiding(self, states: impl IntoIterator<Item = P::State>) -> Self {
        let (mut dead, budget) = (DeadSet::default(), Budget::unlimited(&self.memory_budget));
        let added = self.dead.iter().chain(states).try_for_each(|state| dead.insert(state, &budget));
        added.expect("the dead states do not fit in memory");
        Self { dead: Arc::new(dead), ..self }
    }

    /// Runs on so many threads of its own, the caller among them. Zero means one for each core.
    ///
    /// Without this, helpers come from the rayon pool that the caller runs in, or from the global one. Only threads of
    /// the search's own are safe to use after a `fork`.
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = Threads::own(threads);
        self
    }

    /// Gives up on paths of more than so many moves. A path of exactly that many is found.
    pub fn max_depth(self, moves: u32) -> Self {
        Self { max_depth: Some(moves), ..self }
    }

    /// Gives up on a question once it has visited more than so many states.
    pub fn max_states(mut self, states: u64) -> Self {
        self.limits.states = Some(states);
        self
    }

    /// Gives up on a question after this long.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Gives up rather than hold more than so many bytes, for all of this search's running questions, solvers and
    /// tables together. The default is 80% of what the process may use.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Gives up when `cancel` is raised.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `report` about every 20 ms while a question runs, on the thread that asked it.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { reporter: Some(Box::new(report)), ..self }
    }

    /// A shortest path from `start` to `goal`. [`from_fn`](crate::from_fn) has an example.
    pub fn path(&self, start: P::State, goal: P::State) -> Outcome<Path<P::State>> {
        self.find_path(&[start], Goal::States(&[goal]), None)
    }

    /// A shortest path from any of `starts` to any of `goals`.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1]);
    /// let path = wavemeet::Search::new(&space).path_between(&[0, 10], &[5, 12]).found().unwrap();
    /// assert_eq!(path.states(), [10, 11, 12]);
    /// ```
    pub fn path_between(&self, starts: &[P::State], goals: &[P::State]) -> Outcome<Path<P::State>> {
        self.find_path(starts, Goal::States(goals), None)
    }

    /// A shortest path from any of `starts` to a state that passes `is_goal`. It is always found one way, by levels.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n * 2]);
    /// let path = wavemeet::Search::new(&space).path_where(&[1], |n| n % 7 == 0).found().unwrap();
    /// assert_eq!(path.distance(), 4);
    /// ```
    pub fn path_where(
        &self,
        starts: &[P::State],
        is_goal: impl Fn(P::State) -> bool + Sync,
    ) -> Outcome<Path<P::State>> {
        self.find_path(starts, Goal::Test(&is_goal), None)
    }

    /// The fewest moves from `start` to `goal`. It takes less memory than the path.
    pub fn distance(&self, start: P::State, goal: P::State) -> Outcome<u32> {
        self.distance_between(&[start], &[goal])
    }

    /// The fewest moves from any of `starts` to any of `goals`.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1]);
    /// assert_eq!(wavemeet::Search::new(&space).distance_between(&[0, 10], &[5, 12]).found(), Some(2));
    /// ```
    pub fn distance_between(&self, starts: &[P::State], goals: &[P::State]) -> Outcome<u32> {
        let problem = self.problem(starts, Goal::States(goals), Keep::Nothing);
        Bfs::new(Storage::ONE_QUERY).solve(problem, self.plan, None, &self.budget()).outcome
    }

    /// Every shortest path from any of `starts` to any of `goals`, counted at once and listed on demand.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|lamps: u32| [lamps | 1, lamps | 2, lamps | 4]);
    /// let search = wavemeet::Search::new(&space);
    /// let paths = search.all_paths(&[0], &[7]).found().unwrap();
    /// assert_eq!(paths.count().to_u128(), Some(6));
    /// assert_eq!(paths.iter().next().unwrap(), [0, 1, 3, 7]);
    /// ```
    pub fn all_paths(&self, starts: &[P::State], goals: &[P::State]) -> Outcome<AllPaths<'a, P>> {
        let problem = self.problem(starts, Goal::States(goals), Keep::Path);
        let (outcome, _) = PathLayers::find(&mut Bfs::new(Storage::ONE_QUERY), problem, self.plan, &self.budget());
        outcome.map(|layers| AllPaths { space: self.space, layers })
    }

    /// Counts the states at each distance from `starts`.
    ///
    /// ```
    /// let cube = wavemeet::from_fn(|corner: u32| [corner ^ 1, corner ^ 2, corner ^ 4]);
    /// let census = wavemeet::Search::new(&cube).census([0]);
    /// assert_eq!(census.levels(), [1, 3, 3, 1]);
    /// assert_eq!((census.farthest(), census.stopped()), (&[7][..], None));
    /// ```
    pub fn census(&self, starts: impl AsRef<[P::State]>) -> Census<P::State> {
        Bfs::new(Storage::ONE_QUERY)
            .census(&self.problem(starts.as_ref(), Goal::Nowhere, Keep::Nothing), &self.budget())
    }

    /// The distance from `starts` to every state, as far as the depth limit.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u64| [n + 1, n * 2]);
    /// let table = wavemeet::Search::new(&space).max_depth(4).table_from([1])?;
    /// assert_eq!((table.distance(10), table.distance(11), table.is_complete()), (Some(4), None, false));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn table_from(&self, starts: impl AsRef<[P::State]>) -> Result<DistanceTable<P::State>, Stop> {
        let problem = self.problem(starts.as_ref(), Goal::Nowhere, Keep::Depths);
        DistanceTable::build(problem, Direction::Forward, self.dead.clone(), &self.budget())
    }

    /// The distance from every state to `goals`, as far as the depth limit. [`DistanceTable`] has an example.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn table_to(&self, goals: impl AsRef<[P::State]>) -> Result<DistanceTable<P::State>, Stop>
    where
        P: Reversible,
    {
        let mut problem = self.problem(goals.as_ref(), Goal::Nowhere, Keep::Depths);
        problem.graph.predecessors = Some(self.space);
        DistanceTable::build(problem, Direction::Backward, self.dead.clone(), &self.budget())
    }

    /// Finds a path by levels, and records the first `max_rows` states expanded. The last level is run to its end.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n * 3]);
    /// let trace = wavemeet::Search::new(&space).trace(&[1], &[4], 100);
    /// let rows: Vec<_> = trace.rows.iter().map(|row| (row.state, &row.discovered[..])).collect();
    /// assert_eq!(rows, [(1, &[2, 3][..]), (2, &[6]), (3, &[4, 9])]);
    /// ```
    pub fn trace(&self, starts: &[P::State], goals: &[P::State], max_rows: usize) -> Trace<P::State> {
        let mut tracer = Tracer::new(max_rows);
        let outcome = self.find_path(starts, Goal::States(goals), Some(&mut tracer));
        Trace { outcome, rows: tracer.rows, is_cut: tracer.is_cut }
    }

    /// A solver that keeps its buffers from one question to the next. Make one for each thread.
    pub fn solver(&self) -> Solver<'_, P> {
        Solver::new(self)
    }

    fn find_path(
        &self,
        starts: &[P::State],
        goal: Goal<P::State>,
        tracer: Option<&mut Tracer<P::State>>,
    ) -> Outcome<Path<P::State>> {
        let (mut bfs, budget) = (Bfs::new(Storage::ONE_QUERY), self.budget());
        let solved = bfs.solve(self.problem(starts, goal, Keep::Path), self.plan, tracer, &budget);
        let (method, visited) = (solved.method, budget.visited());
        solved.outcome.map(|_| Path { states: std::mem::take(bfs.path.as_vec_mut()), method, visited })
    }

    pub(super) fn problem<'b>(
        &'b self,
        starts: &'b [P::State],
        goal: Goal<'b, P::State>,
        keep: Keep,
    ) -> Problem<'b, P::State> {
        let graph = Graph::new(self.space, self.predecessors, &self.dead);
        Problem { goal, max_depth: self.max_depth, ..Problem::flood(graph, starts, keep) }
    }

    pub(super) fn budget(&self) -> Budget<'_> {
        Budget::with_limits(self.limits, &self.memory_budget).with_host(self.cancel.as_ref(), self.reporter.as_deref())
    }
}

/// All the shortest paths between two sets of states. See [`Search::all_paths`].
pub struct AllPaths<'a, P: Space> {
    space: &'a P,
    layers: PathLayers<P::State>,
}

impl<P: Space> AllPaths<'_, P> {
    /// The number of moves in each path.
    pub fn distance(&self) -> u32 {
        self.layers.distance()
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &PathCount {
        &self.layers.count
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<P::State>> {
        let (dead, mut cursor) = (DeadSet::default(), Cursor::default());
        let next = move || self.layers.next_path(&Graph::new(self.space, None, &dead), &mut cursor).map(<[_]>::to_vec);
        std::iter::from_fn(next).fuse()
    }
}
