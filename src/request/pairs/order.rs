//! Puts answers that finish in any order back in the order of their lines, and counts them.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::data::{counted, grouped, seconds};
use crate::request::answer::{Answer, Status};
use crate::request::output::Output;
use crate::runtime::vec::BudgetedVec;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// The answers to one batch of lines, end to end.
#[derive(Default)]
pub(super) struct Written {
    pub bytes: BudgetedVec<u8>,
    lines: Vec<Line>,
}

struct Line {
    /// Its place among all answers, from 0.
    turn: usize,
    bytes: Range<usize>,
    status: Status,
    /// Its error, or else its warnings.
    messages: Vec<String>,
}

impl Written {
    /// Records the answer that was just added to `bytes`.
    pub fn end_line(&mut self, turn: usize, answer: Answer) {
        let (bytes, status) = (self.lines.last().map_or(0, |line| line.bytes.end)..self.bytes.len(), answer.status());
        let messages = answer.message().map(|message| vec![message.to_owned()]).unwrap_or(answer.warnings);
        self.lines.push(Line { turn, bytes, status, messages });
    }
}

/// Writes each answer once all those before it are written.
pub(super) struct Queue<'a, 'b> {
    pub output: &'a mut Output<'b>,
    is_quiet: bool,
    /// From turn `next` on, each line that is answered, with its batch's bytes.
    waiting: VecDeque<Option<(Line, Arc<BudgetedVec<u8>>)>>,
    next: usize,
    flushed: Instant,
    unreachable: usize,
    stopped: usize,
    bad: usize,
}

impl<'a, 'b> Queue<'a, 'b> {
    pub fn new(output: &'a mut Output<'b>, is_quiet: bool) -> Self {
        let (waiting, flushed) = (VecDeque::new(), Instant::now());
        Self { output, is_quiet, waiting, next: 0, flushed, unreachable: 0, stopped: 0, bad: 0 }
    }

    pub fn add(&mut self, written: Written) -> io::Result<()> {
        let bytes = Arc::new(written.bytes);
        for line in written.lines {
            let place = line.turn - self.next;
            self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
            self.waiting[place] = Some((line, bytes.clone()));
        }
        while let Some((line, bytes)) = self.waiting.front_mut().and_then(Option::take) {
            self.waiting.pop_front();
            self.next += 1;
            self.unreachable += usize::from(line.status == Status::Unreachable);
            self.stopped += usize::from(line.status == Status::Stopped);
            self.bad += usize::from(line.status == Status::Error);
            for message in &line.messages {
                if line.status == Status::Error {
                    self.output.tell("error", message)
                } else {
                    self.remark("warning", message)
                }
            }
            self.output.answers.write_all(&bytes[line.bytes])?;
        }
        if self.flushed.elapsed() >= FLUSH_EVERY {
            self.output.answers.flush()?;
            self.flushed = Instant::now();
        }
        Ok(())
    }

    /// Writes a message that `--quiet` hides.
    pub fn remark(&mut self, kind: &str, message: &str) {
        if !self.is_quiet {
            self.output.tell(kind, message);
        }
    }

    /// Writes the summary, and returns the exit status.
    pub fn finish(&mut self, [one, many]: [&str; 2], time: Duration) -> u8 {
        let found = self.next - self.unreachable - self.stopped - self.bad;
        let others = [(self.unreachable, "with no path"), (self.stopped, "stopped"), (self.bad, "bad")];
        let counts = [(found, "found")].into_iter().chain(others.into_iter().filter(|&(count, _)| count > 0));
        let counts = Vec::from_iter(counts.map(|(count, kind)| format!("{} {kind}", grouped(count))));
        self.remark(&format!("{} in {}", counted(self.next, one, many), seconds(time)), &counts.join(", "));
        match (self.bad, self.stopped) {
            (0, 0) => 0,
            (0, _) => 3,
            _ => 2,
        }
    }
}
