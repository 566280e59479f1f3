//! The handle: answers requests, and turns whatever unwinds out of one into a status.

use std::any::Any;
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use wavemeet::Cancel;
use wavemeet::request::{Puzzle, Request, Session};

use crate::guide::Guide;
use crate::reply::Reply;
use crate::space::SpaceFailure;
use crate::status::Status;

const DEFAULT_MAX_ANSWER: usize = 256 << 20;

pub struct Solver {
    puzzles: Puzzles,
    terms: Mutex<Terms>,
}

enum Puzzles {
    BuiltIn(Session),
    Own(Box<Puzzle>),
}

/// What a request copies as it begins.
#[derive(Clone)]
struct Terms {
    cancel: Cancel,
    max_answer: usize,
}

impl Solver {
    pub fn for_built_in_puzzles() -> Self {
        Self::new(Puzzles::BuiltIn(Session::new()))
    }

    pub fn for_space(puzzle: Puzzle) -> Self {
        Self::new(Puzzles::Own(Box::new(puzzle)))
    }

    fn new(puzzles: Puzzles) -> Self {
        Self { puzzles, terms: Mutex::new(Terms { cancel: Cancel::new(), max_answer: DEFAULT_MAX_ANSWER }) }
    }

    pub fn ask(&self, request: &CStr, guide: &Guide) -> Reply {
        let Terms { cancel, max_answer } = self.terms().clone();
        let Ok(json) = request.to_str() else { return Reply::error(Status::BadRequest, "the request is not UTF-8") };
        let controls = match guide.controls() {
            Ok(controls) => controls.cancel_with(&cancel),
            Err(fault) => return Reply::error(Status::BadRequest, &fault),
        };
        // Paths are made as they are written, so the writing calls the space too.
        let work = || {
            let request = Request::from_json(json);
            let answer = match &self.puzzles {
                Puzzles::BuiltIn(session) => session.answer(&request, &controls),
                Puzzles::Own(puzzle) => puzzle.answer(&request, &controls),
            };
            Reply::of(&answer, max_answer, &cancel)
        };
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| explain(&*cause))
    }

    /// Raises the flag that running requests hold, and leaves a fresh one for later requests.
    pub fn cancel(&self) {
        std::mem::replace(&mut self.terms().cancel, Cancel::new()).cancel();
    }

    pub fn set_max_answer(&self, bytes: usize) {
        self.terms().max_answer = bytes;
    }

    fn terms(&self) -> MutexGuard<'_, Terms> {
        self.terms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn explain(cause: &(dyn Any + Send)) -> Reply {
    if let Some(SpaceFailure(message)) = cause.downcast_ref() {
        return Reply::error(Status::SpaceFailed, message);
    }
    let text = cause.downcast_ref::<String>().map(String::as_str).or_else(|| cause.downcast_ref().copied());
    Reply::error(Status::Panic, text.unwrap_or("the search panicked"))
}
