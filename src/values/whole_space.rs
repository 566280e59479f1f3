//! The questions about values that visit all that lies within reach.

use std::fmt;
use std::sync::Arc;

use super::question::ValueQuestion;
use super::space::ValueSpace;
use super::table::Table;
use crate::query::table::DistanceTable;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::search::census::Census;

/// The distance of every state from a set of starts. It counts toward the search's memory limit until it is dropped.
///
/// ```
/// use wavemeet::{ValueSearch, from_value_fn};
///
/// let search = ValueSearch::new(from_value_fn(|&n: &i64| [n + 1, n * 2])).max_depth(4);
/// let table = search.ask(&[1]).distances()?;
/// assert_eq!((table.distance(&10), table.distance(&11), table.is_complete()), (Some(4), None, false));
/// # Ok::<(), wavemeet::Stop>(())
/// ```
pub struct ValueTable<P: ValueSpace> {
    space: Arc<P>,
    values: Table<P::State>,
    distances: Arc<DistanceTable<u32>>,
}

impl<P: ValueSpace> ValueTable<P> {
    /// The fewest moves from a start to `state`, or to a state that is symmetric to it.
    ///
    /// `None` means that there is no path if the table [is complete](Self::is_complete), and otherwise that there is
    /// none within its depth limit.
    pub fn distance(&self, state: &P::State) -> Option<u32> {
        self.distances.distance(self.values.find_class(state, &*self.space)?)
    }

    /// Does the table hold everything within reach? Only a depth limit can leave something out.
    pub fn is_complete(&self) -> bool {
        self.distances.is_complete()
    }

    /// The number of states at each distance.
    pub fn levels(&self) -> &[u64] {
        self.distances.levels()
    }

    /// Every state in the table with its distance, in an order that is the same on every run.
    pub fn iter(&self) -> impl Iterator<Item = (&P::State, u32)> {
        (0..self.values.len() as u32)
            .filter_map(|number| Some((&self.values[number], self.distances.distance(number)?)))
    }
}

impl<P: ValueSpace> fmt::Debug for ValueTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValueTable").field("levels", &self.levels()).finish_non_exhaustive()
    }
}

impl<P: ValueSpace> ValueQuestion<'_, P> {
    /// Counts the states at each distance from the starts. Its farthest states are the first ten that were met.
    pub fn census(self) -> Census<P::State> {
        let census = self.run(|question, asked| question.census().map(|number| asked.numbering.value(number)));
        census.unwrap_or_else(Census::stopped_at_once)
    }

    /// Lists the states at each distance from the starts, as far as the depth limit. No level is empty.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn levels(self) -> Result<Vec<Vec<P::State>>, Stop> {
        self.run(|question, asked| {
            let (levels, table) = (question.levels()?, asked.numbering.table());
            let _copies = Reservation::new(table.bytes_of_values(), asked.budget)?;
            let copy = |(turn, &number): (usize, &u32)| asked.budget.check_at(turn).map(|()| table[number].clone());
            levels.iter().map(|level| level.iter().enumerate().map(copy).collect()).collect()
        })?
    }

    /// The distance from the starts to every state, as far as the depth limit.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn distances(self) -> Result<ValueTable<P>, Stop> {
        self.run(|question, asked| {
            let distances = question.distances()?;
            Ok(ValueTable { space: self.setup.space.clone(), values: asked.numbering.take_table(), distances })
        })?
    }

    /// `count` different states at exactly `distance` from the starts, or all of them if there are fewer.
    ///
    /// One question and seed give the same states on every machine, and on any number of threads.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn sample(self, count: usize, distance: u32, seed: u64) -> Result<Vec<P::State>, Stop> {
        self.run(|question, asked| {
            Ok(question
                .sample(count, distance, seed)?
                .into_iter()
                .map(|number| asked.numbering.value(number))
                .collect())
        })?
    }
}
