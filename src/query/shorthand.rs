//! The commonest questions, asked of a search in one call.

use std::sync::Arc;

use super::question::Question;
use super::search::Search;
use super::solved::Solved;
use super::table::DistanceTable;
use crate::runtime::stop::Stop;
use crate::search::census::Census;
use crate::search::outcome::{Outcome, Path};
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::labels::Labelled;
use crate::space::rules::{Reversible, Space, Weighted};
use crate::store::weighted::Halt;

impl<P: Space> Search<'_, P> {
    /// A shortest path from `start` to `goal`. [`from_fn`](crate::from_fn) has an example.
    pub fn path(&self, start: P::State, goal: P::State) -> Outcome<Path<P::State>> {
        self.ask(&[start]).to(&[goal]).path().outcome
    }

    /// The states of a cheapest path from `start` to `goal`, as [`Solver::ask_by_cost`](crate::Solver::ask_by_cost)
    /// finds it.
    ///
    /// # Errors
    /// A bad weight, or a sum that cannot be kept.
    pub fn cheapest_path(&self, start: P::State, goal: P::State) -> Result<Solved<Vec<P::State>>, CostError>
    where
        P: Weighted,
    {
        let (search, start, goal) = (self.clone().by_cost(), [start], [goal]);
        let Question { terms, buffers, .. } = search.ask(&start).to(&goal);
        Ok(Question::<_, _, Halt>::new(terms, buffers).path()?.map(Path::into_states))
    }

    /// A shortest path from any of `starts` to a state that passes `is_goal`. It is always found one way.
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
        self.ask(starts).until(is_goal).path().outcome
    }

    /// The moves of a shortest path from `start` to `goal`. See [`Question::distance`].
    pub fn distance(&self, start: P::State, goal: P::State) -> Outcome<u32> {
        self.ask(&[start]).to(&[goal]).distance().outcome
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
        self.ask(starts.as_ref()).census()
    }

    /// The distance from `starts` to every state, or its least cost, as far as the depth limit.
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

    /// The distance from every state to `goals`, or its least cost, as far as the depth limit. [`DistanceTable`] has an example.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn table_to(&self, goals: impl AsRef<[P::State]>) -> Result<DistanceTable<P::State>, Stop>
    where
        P: Reversible,
    {
        self.clone().reversible().own_table(Direction::Backward, goals.as_ref())
    }

    /// A table that no cache shares.
    fn own_table(mut self, direction: Direction, sources: &[P::State]) -> Result<DistanceTable<P::State>, Stop> {
        self.settings.cache = None;
        let table = self.ask(sources).to(sources).table(direction)?;
        Ok(Arc::into_inner(table).expect("only a cache would share it"))
    }

    /// The state before `state` on a shortest path from the starts of `table`. A start has none, nor has a state that the
    /// table lacks. Under a symmetry, it is some state of the class before.
    ///
    /// # Panics
    /// If the table is one to goals, or counts moves in a search that is not [reversible](Self::reversible).
    pub fn previous_step(&self, table: &DistanceTable<P::State>, state: P::State) -> Option<P::State> {
        table.previous_step(&self.terms(&[]).problem.graph, state)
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
