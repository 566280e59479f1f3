//! A record of what the level loop did, state by state.

use super::outcome::{Method, Outcome, Path};
use crate::runtime::budget::Budget;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::Graph;

/// A trace also ends once its rows name this many bytes of discovered states.
const MOST_BYTES: usize = 4 << 20;

/// One state that a search expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceRow<S> {
    /// The side that expanded it.
    pub side: Direction,
    /// The state.
    pub state: S,
    /// Its distance from that side's sources.
    pub distance: u32,
    /// The neighbours that its side had not visited before, in the order of the space's moves.
    pub discovered: Vec<S>,
    /// The other neighbours that are not dead, in order.
    pub known: Vec<S>,
    /// The neighbours that are dead, in order.
    pub dead: Vec<S>,
}

/// A search's outcome and its steps. See [`Question::trace`](crate::Question::trace).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace<S> {
    /// How the search ended.
    pub outcome: Outcome<Path<S>>,
    /// The method that ran.
    pub method: Method,
    /// The states expanded, in order.
    pub rows: Vec<TraceRow<S>>,
    /// Did the search go on after the last row?
    pub is_cut: bool,
}

/// Collects rows until it is full. The search then goes on at full speed.
pub(crate) struct Tracer<S> {
    pub rows: Vec<TraceRow<S>>,
    pub is_cut: bool,
    max_rows: usize,
    bytes: usize,
}

impl<S: State> Tracer<S> {
    pub fn new(max_rows: usize) -> Self {
        Self { rows: Vec::new(), is_cut: false, max_rows, bytes: 0 }
    }

    pub fn has_room(&self) -> bool {
        self.rows.len() < self.max_rows && self.bytes < MOST_BYTES
    }

    pub fn record(&mut self, side: Direction, distance: u32, state: S, discovered: &[S]) {
        if self.has_room() {
            self.bytes += size_of_val(discovered);
            self.rows.push(TraceRow {
                side,
                state,
                distance,
                discovered: discovered.to_vec(),
                known: Vec::new(),
                dead: Vec::new(),
            });
        } else {
            self.cut();
        }
    }

    /// Fills in each row's other neighbours, and drops the rows that there is no time or memory for.
    pub fn finish(&mut self, graph: &Graph<S>, budget: &Budget) {
        /// A search that ran out of time still shows how it began.
        const ROWS_AFTER_TIME: usize = 256;
        let (mut near, mut bytes, list) = (Vec::new(), 0, graph.reserve_lists(|| 1, budget));
        for (number, row) in self.rows.iter_mut().enumerate() {
            if list.is_err()
                || bytes > budget.memory_limit() / 16
                || number >= ROWS_AFTER_TIME && budget.check().is_err()
            {
                self.rows.truncate(number);
                return self.cut();
            }
            let mut discovered = row.discovered.clone();
            S::sort(&mut discovered);
            graph.neighbours_with_dead(row.side, &[row.state], &mut near);
            near.retain(|next| *next != row.state && discovered.binary_search(next).is_err());
            S::sort(&mut near);
            near.dedup();
            bytes += size_of_val(&near[..]);
            (row.dead, row.known) = near.iter().partition(|&&next| graph.dead.contains(next));
        }
    }

    pub fn cut(&mut self) {
        self.is_cut = true;
    }
}
