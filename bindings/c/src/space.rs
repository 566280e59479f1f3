//! A space whose moves are C callbacks.
//!
//! A callback only fills a buffer, and the engine sees its states once it has returned. No C frame is therefore on the
//! stack when a failure unwinds out of the search.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::panic::resume_unwind;

use wavemeet::request::{HostSpace, Puzzle};
use wavemeet::{Cost, Direction, Units};

use crate::status::Status;

/// The most neighbours of one state. It keeps a runaway callback from taking all memory.
const MAX_NEIGHBOURS: usize = 1 << 24;

pub type Moves = unsafe extern "C" fn(context: *mut c_void, state: u64, sink: *mut Sink) -> c_int;

/// Unwinds out of a search to say what its space did wrong.
pub struct SpaceFailure(pub String);

/// Ends the request because of the callback with this name. Unlike `panic!`, it prints nothing.
pub fn fail(name: &str, state: u64, fault: String) -> ! {
    resume_unwind(Box::new(SpaceFailure(format!("the {name} of state {state}: {fault}"))))
}

pub struct Sink {
    /// Each with the cost of its move.
    states: Vec<(u64, f64)>,
    has_overflowed: bool,
}

impl Sink {
    pub fn push(&mut self, state: u64, cost: f64) {
        if self.states.len() < MAX_NEIGHBOURS && self.states.try_reserve(1).is_ok() {
            self.states.push((state, cost));
        } else {
            self.has_overflowed = true;
        }
    }
}

pub struct Callbacks {
    /// `None` if moves have no costs.
    units: Option<Units>,
    successors: Moves,
    predecessors: Option<Moves>,
    bound: Option<u64>,
    context: *mut c_void,
}

// SAFETY: only the callbacks use `context`, and the caller of `new` promises that any thread may call them.
unsafe impl Send for Callbacks {}
// SAFETY: the same promise covers calls that overlap.
unsafe impl Sync for Callbacks {}

impl Callbacks {
    /// A `bound` of 0 is none.
    ///
    /// # Safety
    /// While the space lives, the callbacks must be sound to call with `context` from all the threads that requests use.
    pub unsafe fn new(
        successors: Option<Moves>,
        predecessors: Option<Moves>,
        bound: u64,
        context: *mut c_void,
    ) -> Result<Self, Status> {
        let (successors, bound) = (successors.ok_or(Status::NullArgument)?, (bound != 0).then_some(bound));
        Ok(Self { units: None, successors, predecessors, bound, context })
    }

    pub fn into_puzzle(self) -> Puzzle {
        let (units, bound, has_predecessors) = (self.units, self.bound, self.predecessors.is_some());
        let space = HostSpace::new(move |direction, state, emit| self.moves(direction, state, emit));
        let space = units.into_iter().fold(bound.into_iter().fold(space, HostSpace::bounded), HostSpace::with_costs);
        if has_predecessors { space.with_predecessors() } else { space }.into_puzzle()
    }

    /// `costs` is the header's `wavemeet_costs`.
    pub fn into_weighted_puzzle(self, costs: c_int) -> Result<Puzzle, Status> {
        let units = match costs {
            // Floats are searched from the starts alone, so predecessors would never be called.
            0 if self.predecessors.is_none() => Units::FLOAT,
            1 => Units::WHOLE,
            _ => return Err(Status::BadRequest),
        };
        Ok(Self { units: Some(units), ..self }.into_puzzle())
    }

    fn moves(&self, direction: Direction, state: u64, emit: &mut dyn FnMut(u64, u64)) {
        let (moves, name) = match (direction, self.predecessors) {
            (Direction::Backward, Some(predecessors)) => (predecessors, "predecessors"),
            _ => (self.successors, "successors"),
        };
        if self.units.is_none() {
            return self.call(moves, name, state, |next, _| emit(next, 1));
        }
        self.call(moves, name, state, |next, cost| match Cost::from_f64(cost) {
            Err(error) => fail(name, state, error.to_string()),
            Ok(cost) if self.units == Some(Units::FLOAT) => emit(next, cost.to_f64().to_bits()),
            Ok(_) if cost.fract() == 0.0 && cost <= (1u64 << 53) as f64 => emit(next, cost as u64),
            Ok(_) => fail(name, state, format!("the cost {cost} is not a whole number of at most 2^53")),
        });
    }

    fn call(&self, moves: Moves, name: &str, state: u64, mut emit: impl FnMut(u64, f64)) {
        thread_local! {
            /// Taken, not borrowed, since `emit` or the callback may come back here.
            static BUFFER: Cell<Vec<(u64, f64)>> = const { Cell::new(Vec::new()) };
        }
        let fail = |fault| fail(name, state, fault);
        let mut sink = Sink { states: BUFFER.try_with(Cell::take).unwrap_or_default(), has_overflowed: false };
        // SAFETY: the caller of `new` vouches for the callback and its context, and `sink` outlives the call.
        match unsafe { moves(self.context, state, &raw mut sink) } {
            0 if sink.has_overflowed => fail("there are too many".to_owned()),
            0 => {}
            code => fail(format!("the callback returned {code}")),
        }
        for (next, cost) in sink.states.drain(..) {
            match self.bound {
                Some(bound) if next >= bound => fail(format!("{next} is not below the bound {bound}")),
                _ if self.units.is_none() && cost != 1.0 => {
                    fail(format!("a move costs {cost}, which needs wavemeet_open_weighted_space"))
                }
                _ => emit(next, cost),
            }
        }
        // A thread that is ending has nowhere to keep the buffer, and drops it.
        let _ = BUFFER.try_with(|buffer| buffer.set(sink.states));
    }
}
