//! Writes a command's answers and messages, and gives its exit status.

use std::io::{self, Write};

use super::answer::{Answer, Status};
use crate::data::Plain;
use crate::{Cancel, Stop};

const INTERRUPTED: u8 = 130;

/// The form in which answers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a person.
    Text,
    /// One JSON object a line.
    Json,
}

/// Where a command's answers and messages go.
pub(super) struct Output<'a> {
    pub format: Format,
    pub cancel: Option<&'a Cancel>,
    pub answers: &'a mut (dyn Write + Send),
    pub messages: &'a mut (dyn Write + Send),
}

impl Output<'_> {
    /// Writes a warning or an error. A failure is ignored, so that the answer is still written.
    pub fn tell(&mut self, kind: &str, message: &str) {
        let _ = writeln!(self.messages, "{kind}: {}", Plain(message));
    }

    /// Writes an answer, and returns the exit status.
    pub fn write(&mut self, answer: &Answer) -> io::Result<u8> {
        if let Some(message) = answer.message() {
            self.tell("error", message);
        }
        let cancel = self.cancel.filter(|_| answer.stopped().is_none());
        let mut out = Interruptible { out: &mut *self.answers, cancel, bytes: 0 };
        let written = match self.format {
            Format::Json => answer.write_json(&mut out),
            Format::Text if answer.message().is_none() => answer.write_text(&mut out),
            Format::Text => Ok(()),
        };
        if written.is_err() && out.is_cut() {
            return Ok(INTERRUPTED);
        }
        written?;
        self.answers.flush()?;
        Ok(match answer.status() {
            Status::Found | Status::Approximate | Status::Complete => 0,
            Status::Unreachable => 1,
            Status::Error => 2,
            Status::Stopped if answer.stopped() == Some(Stop::Cancelled) => INTERRUPTED,
            Status::Stopped => 3,
        })
    }
}

/// A writer that fails after cancellation, which ends a very long list of paths. The first MiB is always written.
struct Interruptible<'a> {
    out: &'a mut dyn Write,
    cancel: Option<&'a Cancel>,
    bytes: usize,
}

impl Interruptible<'_> {
    fn is_cut(&self) -> bool {
        self.bytes > 1 << 20 && self.cancel.is_some_and(Cancel::is_cancelled)
    }
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes = self.bytes.saturating_add(bytes.len());
        if self.is_cut() { Err(io::Error::other("cancelled")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
