//! The commonest questions, asked of a search in one call.

use std::fmt;
use std::sync::Arc;

use super::all_paths::ShortestPaths;
use super::held::Held;
use super::search::Search;
use super::table::DistanceTable;
use crate::runtime::stop::Stop;
use crate::search::bfs::{Bfs, Goal};
use crate::search::census::Census;
use crate::search::count::BigCount;
use crate::search::outcome::{Ending, Outcome, Path};
use crate::search::trace::Trace;
use crate::space::direction::Direction;
use crate::space::labels::Labelled;
use crate::space::rules::{Reversible, Space};
use crate::space::state::State;
use crate::store::side::Storage;

impl<'a, P: Space> Search<'a, P> {
    /// A shortest path from `start` to `goal`. [`from_fn`](crate::from_fn) has an example.
    pub fn path(&self, start: P::State, goal: P::State) -> Outcome<Path<P::State>> {
        self.path_between(&[start], &[goal])
    }

    /// A shortest path from any of `starts` to any of `goals`.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1]);
    /// let path = wavemeet::Search::new(&space).path_between(&[0, 10], &[5, 12]).found().unwrap();
    /// assert_eq!(path.states(), [10, 11, 12]);
    /// ```
    pub fn path_between(&self, starts: &[P::State], goals: &[P::State]) -> Outcome<Path<P::State>> {
        self.find_path(starts, Goal::States(goals))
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
        self.find_path(starts, Goal::Test(&is_goal))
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
        self.question(&mut buffers(), starts).to(goals).distance().outcome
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
        let paths = self.question(&mut buffers(), starts).to(goals).all_paths();
        paths.outcome.map(|paths| AllPaths { space: self.space.clone(), paths })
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
        self.question(&mut buffers(), starts.as_ref()).census()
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
        self.clone().own_table(Direction::Forward, starts.as_ref())
    }

    /// The distance from every state to `goals`, as far as the depth limit. [`DistanceTable`] has an example.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn table_to(&self, goals: impl AsRef<[P::State]>) -> Result<DistanceTable<P::State>, Stop>
    where
        P: Reversible,
    {
        self.clone().reversible().own_table(Direction::Backward, goals.as_ref())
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
        self.question(&mut buffers(), starts).to(goals).trace(max_rows)
    }

    fn find_path(&self, starts: &[P::State], goal: Goal<P::State>) -> Outcome<Path<P::State>> {
        let (mut bfs, budget) = (buffers(), self.settings.budget());
        let mut question = self.question(&mut bfs, starts).within(&budget);
        question.problem.goal = goal;
        let Ending { outcome, method } = question.path().map(drop);
        outcome.map(|()| Path { states: std::mem::take(bfs.path.as_vec_mut()), method, visited: budget.visited() })
    }

    /// A table that no cache shares.
    fn own_table(mut self, direction: Direction, sources: &[P::State]) -> Result<DistanceTable<P::State>, Stop> {
        self.settings.cache = None;
        let table = self.question(&mut buffers(), sources).to(sources).table(direction)?;
        Ok(Arc::into_inner(table).expect("only a cache would share it"))
    }
}

impl<S> Path<S> {
    /// The label of each move. [`from_labelled_fn`](crate::from_labelled_fn) has an example.
    ///
    /// # Panics
    /// If a step is none of the [`moves`](Labelled::moves) of `space`, as when another space was searched.
    pub fn labels<P: Labelled<State = S>>(&self, space: &P) -> Vec<P::Label> {
        space.labels_along(self.states()).expect("a step of the path is none of the space's labelled moves")
    }
}

fn buffers<S: State>() -> Bfs<S> {
    Bfs::new(Storage::ONE_QUERY)
}

/// All the shortest paths between two sets of states, with their space. See [`Search::all_paths`].
pub struct AllPaths<'a, P: Space> {
    space: Held<'a, P>,
    paths: ShortestPaths<P::State>,
}

impl<P: Space> AllPaths<'_, P> {
    /// The number of moves in each path.
    pub fn distance(&self) -> u32 {
        self.paths.distance()
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it. Under a
    /// [symmetry](Search::symmetry) it is a sequence of classes.
    pub fn count(&self) -> &BigCount {
        self.paths.count()
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<P::State>> {
        self.paths.iter(&*self.space)
    }
}

impl<P: Space> Clone for AllPaths<'_, P> {
    fn clone(&self) -> Self {
        Self { space: self.space.clone(), paths: self.paths.clone() }
    }
}

impl<P: Space> fmt::Debug for AllPaths<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths.fmt(f)
    }
}
