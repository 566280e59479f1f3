//! An answer as a C string. Its text is streamed and may have no practical end, so it is gathered under a limit.

use std::ffi::CString;
use std::io::{self, ErrorKind, Write};

use wavemeet::Cancel;
use wavemeet::request::{self, Answer};

use crate::status::Status;

/// Text shorter than this is finished even after a cancellation, so that a stopped search can say what it knows.
const BRIEF: usize = 1 << 20;

pub struct Reply {
    pub status: Status,
    pub json: CString,
}

impl Reply {
    pub fn of(answer: &Answer, max_bytes: usize, cancel: &Cancel) -> Self {
        let mut text = Gatherer { bytes: Vec::new(), max_bytes, cancel };
        match answer.write_json(&mut text).map_err(|error| error.kind()) {
            Ok(()) => Self::from_line(status_of(answer), text.bytes),
            Err(ErrorKind::FileTooLarge) => {
                Self::error(Status::TooLarge, &format!("the answer is longer than the limit of {max_bytes} bytes"))
            }
            Err(ErrorKind::OutOfMemory) => Self::error(Status::TooLarge, "the answer does not fit in memory"),
            Err(_) => {
                let known = answer.distance().unwrap_or(0);
                let line = format!(r#"{{"status":"stopped","reason":"cancelled","lower_bound":{known}}}"#) + "\n";
                Self::from_line(Status::Stopped, line.into())
            }
        }
    }

    pub fn error(status: Status, message: &str) -> Self {
        let mut line = Vec::new();
        Answer::error(message).write_json(&mut line).expect("a Vec takes every byte");
        Self::from_line(status, line)
    }

    /// The NUL takes the place of the line break, so the buffer need not grow.
    fn from_line(status: Status, mut line: Vec<u8>) -> Self {
        line.pop();
        line.push(0);
        Self { status, json: CString::from_vec_with_nul(line).expect("JSON escapes every NUL") }
    }
}

fn status_of(answer: &Answer) -> Status {
    match answer.status() {
        request::Status::Unreachable => Status::Unreachable,
        request::Status::Error => Status::BadRequest,
        request::Status::Stopped => Status::Stopped,
        _ => Status::Ok,
    }
}

struct Gatherer<'a> {
    bytes: Vec<u8>,
    max_bytes: usize,
    cancel: &'a Cancel,
}

impl Write for Gatherer<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if more.len() > self.max_bytes - self.bytes.len() {
            return Err(ErrorKind::FileTooLarge.into());
        } else if self.bytes.len() > BRIEF && self.cancel.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.bytes.try_reserve(more.len())?;
        self.bytes.extend_from_slice(more);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
