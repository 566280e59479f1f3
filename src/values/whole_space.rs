//! The questions about values that visit all that lies within reach.

use std::fmt;
use std::sync::Arc;

use super::all_paths::Known;
use super::question::ValueQuestion;
use super::space::ValueSpace;
use super::table::Table;
use super::weights::{OfSpace, Weights};
use crate::query::backward::Backward;
use crate::query::table::DistanceTable;
use crate::runtime::reservation::Reservation;
use crate::search::census::Census;
use crate::space::cost::Cost;
use crate::space::direction::Direction;

/// A [`DistanceTable`] of values. It counts toward the search's memory limit until it is dropped.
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
    /// The moves of a shortest path from a start to `state`, or from `state` to a goal.
    ///
    /// `None` means that there is no path if the table [is complete](Self::is_complete), and otherwise that there is
    /// none within its limit.
    pub fn distance(&self, state: &P::State) -> Option<u32> {
        self.distances.distance(self.values.find_class(state, &*self.space)?)
    }

    /// Like [`distance`](Self::distance), for the cost of that path. Where moves have no costs, each costs 1.
    pub fn cost(&self, state: &P::State) -> Option<Cost> {
        self.distances.cost(self.values.find_class(state, &*self.space)?)
    }

    /// The label and the end of the first move of one shortest path from `state` to a goal, if the table has one.
    ///
    /// # Panics
    /// If the table is from starts.
    pub fn next_step(&self, state: &P::State) -> Option<(P::Label, P::State)> {
        let (known, mut moves) = (Known::new(&*self.space, &self.values), Vec::new());
        let number = self.values.find_class(state, &*self.space).filter(|&own| self.distances.cost(own).is_some())?;
        let class = self.distances.next_step(&known, number)?;
        self.space.moves(state, |label, next| {
            moves.extend((self.values.find_class(&next, &*self.space) == Some(class)).then_some((label, next)));
        });
        moves.into_iter().min_by_key(|(label, _)| P::UNITS.map(|_| Weights::<P>::total(&OfSpace, label)))
    }

    /// The states of the [next steps](Self::next_step) from `state` to a goal, both included, if the table has a path.
    ///
    /// # Panics
    /// If the table is from starts.
    pub fn path_to_goal(&self, state: &P::State) -> Option<Vec<P::State>> {
        self.cost(state)?;
        Some(std::iter::successors(Some(state.clone()), |state| Some(self.next_step(state)?.1)).collect())
    }

    /// Does the table hold everything within reach? Only a limit on depth or on cost can leave something out.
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

/// A census, levels and a sample count moves. A question that goes by cost refuses them.
impl<P: ValueSpace, W: Weights<P>> ValueQuestion<'_, P, W> {
    /// Counts the states at each distance from the starts. Its farthest states are the first ten that were met.
    pub fn census(self) -> Census<P::State> {
        self.census_of(Direction::Forward)
    }

    /// Measures to the goals, as [`Question::backward`](crate::Question::backward) does.
    pub fn backward(self) -> Backward<Self> {
        Backward(self)
    }

    fn census_of(self, direction: Direction) -> Census<P::State> {
        let census =
            self.run(|question, asked| Ok(question.census_of(direction).map(|number| asked.numbering.value(number))));
        census.unwrap_or_else(|halt| Census::stopped_at_once(halt.into()))
    }

    /// Lists the states at each distance from the starts, as far as the depth limit. No level is empty.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn levels(self) -> Result<Vec<Vec<P::State>>, W::Error> {
        Ok(self.run(|question, asked| {
            let (levels, table) = (question.levels()?, asked.numbering.table());
            let _copies = Reservation::new(table.bytes_of_values(), asked.budget)?;
            let copy =
                |(turn, &number): (usize, &u32)| Ok(asked.budget.check_at(turn).map(|()| table[number].clone())?);
            levels.iter().map(|level| level.iter().enumerate().map(copy).collect()).collect()
        })?)
    }

    /// The distance from the starts to every state, or its least cost, as far as the limit on depth or on cost.
    ///
    /// # Errors
    /// A bad cost, or any other limit that stops it.
    pub fn distances(self) -> Result<ValueTable<P>, W::Error> {
        self.table(Direction::Forward)
    }

    /// The states of [`distances`](Self::distances) with their costs, cheapest first, and whether the limit left none out.
    ///
    /// # Errors
    /// A bad cost, or any other limit that stops it.
    #[allow(clippy::type_complexity, reason = "an alias would hide the type from the documentation")]
    pub fn costs(self) -> Result<(Vec<(P::State, Cost)>, bool), W::Error> {
        Ok(self.run(|question, asked| {
            let (table, values) = (question.distances()?, asked.numbering.table());
            let _copies = Reservation::new(values.bytes_of_values() + values.len() * size_of::<Cost>(), asked.budget)?;
            let copy = |(turn, (number, cost))| asked.budget.check_at(turn).map(|()| (values[number].clone(), cost));
            let mut costs = table.costs().enumerate().map(copy).collect::<Result<Vec<_>, _>>()?;
            costs.sort_by_key(|&(_, cost)| cost);
            Ok((costs, table.is_complete()))
        })?)
    }

    pub(super) fn table(self, direction: Direction) -> Result<ValueTable<P>, W::Error> {
        Ok(self.run(|question, asked| {
            let distances = question.table(direction)?;
            Ok(ValueTable { space: self.terms.setup.space.clone(), values: asked.numbering.take_table(), distances })
        })?)
    }

    /// `count` different states at exactly `distance` from the starts, or all of them if there are fewer.
    ///
    /// One question and seed give the same states on every machine, and on any number of threads.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn sample(self, count: usize, distance: u32, seed: u64) -> Result<Vec<P::State>, W::Error> {
        self.sample_of(Direction::Forward, count, distance, seed)
    }

    fn sample_of(
        self,
        direction: Direction,
        count: usize,
        distance: u32,
        seed: u64,
    ) -> Result<Vec<P::State>, W::Error> {
        Ok(self.run(|question, asked| {
            let numbers = question.sample_of(direction, count, distance, seed)?;
            Ok(numbers.into_iter().map(|number| asked.numbering.value(number)).collect())
        })?)
    }
}

/// Each is the question of that name, with the goals in place of the starts.
impl<P: ValueSpace, W: Weights<P>> Backward<ValueQuestion<'_, P, W>> {
    /// The distance or least cost from every state to the goals.
    ///
    /// # Errors
    /// As for [`ValueQuestion::distances`].
    pub fn distances(self) -> Result<ValueTable<P>, W::Error> {
        self.0.table(Direction::Backward)
    }

    /// Counts the states at each distance to the goals.
    pub fn census(self) -> Census<P::State> {
        self.0.census_of(Direction::Backward)
    }

    /// Draws states at exactly `distance` to the goals.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn sample(self, count: usize, distance: u32, seed: u64) -> Result<Vec<P::State>, W::Error> {
        self.0.sample_of(Direction::Backward, count, distance, seed)
    }
}
