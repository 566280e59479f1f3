//! The questions that measure to the goals.

use std::borrow::BorrowMut;
use std::sync::Arc;

use super::question::{Buffers, Question};
use super::solved::Report;
use super::table::DistanceTable;
use crate::search::census::Census;
use crate::space::direction::Direction;
use crate::space::state::State;

/// A question that measures to its goals, along the moves' real direction. See [`Question::backward`].
#[derive(Debug)]
#[must_use]
pub struct Backward<Q>(pub(crate) Q);

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Measures from every state to the listed goals, and leaves the starts aside. Unless the search
    /// [is reversible](Self::is_reversible), that ends in [`Stop::NoPredecessors`](crate::Stop::NoPredecessors).
    ///
    /// ```
    /// let clock = wavemeet::from_fn(|hour: u32| [(hour + 1) % 12]).with_predecessors(|hour| [(hour + 11) % 12]);
    /// let search = wavemeet::Search::new(&clock).reversible();
    /// assert_eq!(search.ask(&[]).to(&[0]).backward().census().farthest(), [1]);
    /// assert_eq!(search.ask(&[]).to(&[0]).backward().distances()?.next_step(&clock, 9), Some(10));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    pub fn backward(self) -> Backward<Self> {
        Backward(self)
    }
}

/// Each is the question of that name, with the goals in place of the starts.
impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Backward<Question<'_, S, B, E>> {
    /// The distance or least cost from every state to the goals, with its [next step](DistanceTable::next_step).
    ///
    /// # Errors
    /// As for [`Question::distances`].
    pub fn distances(self) -> Result<Arc<DistanceTable<S>>, E> {
        self.0.table(Direction::Backward)
    }

    /// Counts the states at each distance to the goals. The farthest are the worst starts.
    pub fn census(self) -> Census<S> {
        self.0.census_of(Direction::Backward)
    }

    /// Draws states at exactly `distance` to the goals.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn sample(self, count: usize, distance: u32, seed: u64) -> Result<Vec<S>, E> {
        self.0.sample_of(Direction::Backward, count, distance, seed)
    }
}
