//! The functions of `include/wavemeet.h`, which states each one's contract.
//!
//! This file turns pointers into references. The work is done in the modules.

#![allow(clippy::missing_safety_doc, reason = "the header is the documentation")]

#[cfg(not(panic = "unwind"))]
compile_error!("the C bindings catch panics, so they need panic = \"unwind\"");

mod guide;
mod reply;
mod solver;
mod space;
mod status;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use guide::{GoalTest, Guide, Heuristic};
use reply::Reply;
use solver::Solver;
use space::{Callbacks, Moves, Sink};
use status::Status;
use wavemeet::request::Puzzle;

/// A place for a result, which C need not have initialised, or NULL.
type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

// SAFETY, for each `no_mangle` below: the `wavemeet_` prefix keeps the symbol apart from all others.

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_status_message(status: c_int) -> *const c_char {
    status::message(status).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_open(solver: Out<*mut Solver>) -> Status {
    let Some(solver) = solver else { return Status::NullArgument };
    solver.write(Box::into_raw(Box::new(Solver::for_built_in_puzzles())));
    Status::Ok
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavemeet_open_space(
    successors: Option<Moves>,
    predecessors: Option<Moves>,
    bound: u64,
    context: *mut c_void,
    solver: Out<*mut Solver>,
) -> Status {
    // SAFETY: the header asks of the caller what `Callbacks::new` asks of us.
    let space = unsafe { Callbacks::new(successors, predecessors, bound, context) };
    open_own(solver, space.map(Callbacks::into_puzzle))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavemeet_open_weighted_space(
    successors: Option<Moves>,
    predecessors: Option<Moves>,
    bound: u64,
    costs: c_int,
    context: *mut c_void,
    solver: Out<*mut Solver>,
) -> Status {
    // SAFETY: the header asks of the caller what `Callbacks::new` asks of us.
    let space = unsafe { Callbacks::new(successors, predecessors, bound, context) };
    open_own(solver, space.and_then(|space| space.into_weighted_puzzle(costs)))
}

fn open_own(solver: Out<*mut Solver>, puzzle: Result<Puzzle, Status>) -> Status {
    let Some(solver) = solver.map(|place| place.write(ptr::null_mut())) else { return Status::NullArgument };
    puzzle.map(|puzzle| *solver = Box::into_raw(Box::new(Solver::for_space(puzzle)))).err().unwrap_or(Status::Ok)
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_close(solver: Option<Box<Solver>>) {
    drop(solver);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavemeet_ask(
    solver: Option<&Solver>,
    request: *const c_char,
    answer: Out<*const c_char>,
) -> Status {
    // SAFETY: the caller's promises about `request` are the same, and there are no callbacks.
    unsafe { wavemeet_ask_guided(solver, request, None, None, 0, ptr::null_mut(), answer) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavemeet_ask_guided(
    solver: Option<&Solver>,
    request: *const c_char,
    is_goal: Option<GoalTest>,
    heuristic: Option<Heuristic>,
    flags: u32,
    context: *mut c_void,
    answer: Out<*const c_char>,
) -> Status {
    let Some(answer) = answer else { return Status::NullArgument };
    // SAFETY: the header asks of the caller what `Guide::new` asks of us.
    let guide = unsafe { Guide::new(is_goal, heuristic, flags, context) };
    let reply = match solver {
        None => Reply::error(Status::NullArgument, "the solver is NULL"),
        Some(_) if request.is_null() => Reply::error(Status::NullArgument, "the request is NULL"),
        // SAFETY: the pointer is not NULL, and the caller promises a string that ends in a NUL.
        Some(solver) => solver.ask(unsafe { CStr::from_ptr(request) }, &guide),
    };
    answer.write(reply.json.into_raw());
    reply.status
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavemeet_free_answer(answer: *const c_char) {
    if !answer.is_null() {
        // SAFETY: it came from `CString::into_raw` in `wavemeet_ask_guided`, and the caller has not changed or freed it.
        drop(unsafe { CString::from_raw(answer.cast_mut()) });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_cancel(solver: Option<&Solver>) {
    if let Some(solver) = solver {
        solver.cancel();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_set_max_answer(solver: Option<&Solver>, bytes: usize) {
    if let Some(solver) = solver {
        solver.set_max_answer(bytes);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_emit(sink: Option<&mut Sink>, state: u64) {
    wavemeet_emit_cost(sink, state, 1.0);
}

#[unsafe(no_mangle)]
pub extern "C" fn wavemeet_emit_cost(sink: Option<&mut Sink>, state: u64, cost: f64) {
    if let Some(sink) = sink {
        sink.push(state, cost);
    }
}
