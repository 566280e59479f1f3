//! The status codes, in the header's order.

use std::ffi::{CStr, c_int};

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Status {
    Ok,
    Unreachable,
    BadRequest,
    Stopped,
    NullArgument,
    SpaceFailed,
    TooLarge,
    Panic,
}

/// Takes a plain number, since C may pass any.
pub fn message(status: c_int) -> &'static CStr {
    const MESSAGES: [&CStr; Status::Panic as usize + 1] = [
        c"done",
        c"there is no path",
        c"the request is bad",
        c"the search stopped before it had an answer",
        c"a pointer is NULL",
        c"the space's callback failed",
        c"the answer is too large",
        c"wavemeet met a fault",
    ];
    usize::try_from(status).ok().and_then(|status| MESSAGES.get(status).copied()).unwrap_or(c"unknown status")
}
