//! Every shortest path between values, counted at once and listed on demand.

use std::fmt;
use std::sync::Arc;

use send_wrapper::SendWrapper;

use super::path::{ValuePath, play};
use super::question::{Answer, ValueQuestion};
use super::space::ValueSpace;
use super::table::Table;
use super::weights::{OfSpace, Weights};
use crate::query::shortest_paths::ShortestPaths;
use crate::query::solved::Report;
use crate::runtime::budget::Budget;
use crate::search::count::BigCount;
use crate::search::outcome::Path;
use crate::search::path_layers::Cursor;
use crate::space::rules::Space;

/// All the shortest paths that answer a question. It counts toward the search's memory limit until it is dropped.
///
/// ```
/// use wavemeet::{ValueSearch, from_value_moves};
///
/// let search = ValueSearch::new(from_value_moves(|&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('N', (x, y + 1))]));
/// let paths = search.ask(&[(0, 0)]).to(&[(2, 2)]).all_paths().found().unwrap();
/// assert_eq!(paths.count().to_u128(), Some(6));
/// assert_eq!(paths.iter().next().unwrap().labels(), ['E', 'E', 'N', 'N']);
/// ```
pub struct ValuePaths<P: ValueSpace, W = OfSpace> {
    space: Arc<P>,
    values: Table<P::State>,
    starts: Vec<P::State>,
    paths: ShortestPaths<u32>,
    /// If the paths go by cost.
    weights: Option<W>,
    /// What all the paths share, with no states.
    blank: Path<u32>,
}

impl<P: ValueSpace, W: Weights<P>> ValuePaths<P, W> {
    /// See [`ShortestPaths::distance`].
    pub fn distance(&self) -> u32 {
        self.paths.distance()
    }

    /// How many paths there are. A path is a sequence of states, or under a symmetry of their classes, so two moves
    /// between the same two count once.
    pub fn count(&self) -> &BigCount {
        self.paths.count()
    }

    /// The paths, in an order that is the same on every run. Each is made only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = ValuePath<P::State, P::Label>> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.next_path(&mut cursor)).fuse()
    }

    /// Like [`iter`](Self::iter), but the iterator owns the paths.
    pub fn into_paths(self) -> impl Iterator<Item = ValuePath<P::State, P::Label>> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.next_path(&mut cursor)).fuse()
    }

    fn next_path(&self, cursor: &mut Cursor<u32>) -> Option<ValuePath<P::State, P::Label>> {
        let known = Known::new(&*self.space, &self.values);
        let states = self.paths.next_path(&known, cursor, &Budget::new()).ok()??;
        Some(play(&*self.space, &self.values, &self.starts, Path { states, ..self.blank }, self.weights.as_ref()))
    }
}

/// The moves among the states that have numbers.
pub(super) struct Known<'a, P: ValueSpace>(SendWrapper<(&'a P, &'a Table<P::State>)>);

impl<'a, P: ValueSpace> Known<'a, P> {
    pub fn new(space: &'a P, values: &'a Table<P::State>) -> Self {
        Self(SendWrapper::new((space, values)))
    }
}

impl<P: ValueSpace> Space for Known<'_, P> {
    type State = u32;

    fn successors(&self, number: u32, mut emit: impl FnMut(u32)) {
        let (space, values) = *self.0;
        space.moves(&values[number], |_, next| values.find_class(&next, space).into_iter().for_each(&mut emit));
    }
}

impl<P: ValueSpace, W> fmt::Debug for ValuePaths<P, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.paths.fmt(f)
    }
}

impl<P: ValueSpace, W: Weights<P>> ValueQuestion<'_, P, W> {
    /// Every state that lies on some shortest path, the ends included, in the order in which they were met.
    pub fn all_states(self) -> Answer<P, W, Vec<P::State>> {
        W::Error::answer(self.search(|question, asked| {
            Ok(question
                .all_states()?
                .map(|numbers| numbers.into_iter().map(|own| asked.numbering.value(own)).collect()))
        }))
    }

    /// Counts the shortest paths, and keeps what it takes to list them.
    pub fn all_paths(self) -> Answer<P, W, ValuePaths<P, W>> {
        let solved = self.search(|question, asked| {
            let solved = question.all_paths()?;
            let (cost, method, visited) = (solved.proved(), solved.method, asked.budget.visited());
            Ok(solved
                .map(|paths| (paths, asked.numbering.take_table(), Path { states: Vec::new(), cost, method, visited })))
        });
        let (space, starts) = (self.terms.setup.space.clone(), self.terms.starts.to_vec());
        let weights = self.weights().is_some().then_some(self.weights);
        let keep = |(paths, values, blank)| ValuePaths { space, values, starts, paths, weights, blank };
        W::Error::answer(solved.map(|solved| solved.map(keep)))
    }
}
