//! A space whose moves are C callbacks.
//!
//! A callback only fills a buffer, and the engine sees its states once it has returned. No C frame is therefore on the
//! stack when a failure unwinds out of the search.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::panic::resume_unwind;

use wavemeet::request::Puzzle;
use wavemeet::{Reversible, Space};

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
    states: Vec<u64>,
    has_overflowed: bool,
}

impl Sink {
    pub fn push(&mut self, state: u64) {
        if self.states.len() < MAX_NEIGHBOURS && self.states.try_reserve(1).is_ok() {
            self.states.push(state);
        } else {
            self.has_overflowed = true;
        }
    }
}

struct Callbacks {
    successors: Moves,
    predecessors: Option<Moves>,
    bound: Option<u64>,
    context: *mut c_void,
}

// SAFETY: only the callbacks use `context`, and the caller of `puzzle` promises that any thread may call them.
unsafe impl Send for Callbacks {}
// SAFETY: the same promise covers calls that overlap.
unsafe impl Sync for Callbacks {}

/// # Safety
/// While the puzzle lives, the callbacks must be sound to call with `context` from all the threads that requests use.
pub unsafe fn puzzle(
    successors: Moves,
    predecessors: Option<Moves>,
    bound: Option<u64>,
    context: *mut c_void,
) -> Puzzle {
    let space = Callbacks { successors, predecessors, bound, context };
    if predecessors.is_some() { Puzzle::from_reversible(space) } else { Puzzle::from_space(space) }
}

impl Callbacks {
    fn call(&self, moves: Moves, name: &str, state: u64, mut emit: impl FnMut(u64)) {
        thread_local! {
            /// Taken, not borrowed, since `emit` or the callback may come back here.
            static BUFFER: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
        }
        let fail = |fault| fail(name, state, fault);
        let mut sink = Sink { states: BUFFER.try_with(Cell::take).unwrap_or_default(), has_overflowed: false };
        // SAFETY: the caller of `puzzle` vouches for the callback and its context, and `sink` outlives the call.
        match unsafe { moves(self.context, state, &raw mut sink) } {
            0 if sink.has_overflowed => fail("there are too many".to_owned()),
            0 => {}
            code => fail(format!("the callback returned {code}")),
        }
        for next in sink.states.drain(..) {
            match self.bound {
                Some(bound) if next >= bound => fail(format!("{next} is not below the bound {bound}")),
                _ => emit(next),
            }
        }
        // A thread that is ending has nowhere to keep the buffer, and drops it.
        let _ = BUFFER.try_with(|buffer| buffer.set(sink.states));
    }
}

impl Space for Callbacks {
    type State = u64;

    fn successors(&self, state: u64, emit: impl FnMut(u64)) {
        self.call(self.successors, "successors", state, emit);
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }
}

impl Reversible for Callbacks {
    fn predecessors(&self, state: u64, emit: impl FnMut(u64)) {
        let predecessors = self.predecessors.expect("only a space with predecessors is offered as reversible");
        self.call(predecessors, "predecessors", state, emit);
    }
}
