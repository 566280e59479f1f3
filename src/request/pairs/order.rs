//! Puts answers that finish in any order back in the order of their lines.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::request::answer::{Answer, Status};
use crate::request::output::Output;
use crate::runtime::vec::BudgetedVec;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// How lines went, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Answered,
    Stopped,
    Bad,
}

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
    error: Option<String>,
    verdict: Verdict,
}

impl Written {
    /// Records the answer that was just added to `bytes`.
    pub fn end_line(&mut self, turn: usize, answer: &Answer) {
        let bytes = self.lines.last().map_or(0, |line| line.bytes.end)..self.bytes.len();
        let verdict = match answer.status() {
            Status::Error => Verdict::Bad,
            Status::Stopped => Verdict::Stopped,
            _ => Verdict::Answered,
        };
        self.lines.push(Line { turn, bytes, error: answer.message().map(str::to_owned), verdict });
    }
}

/// Writes each answer once all those before it are written.
pub(super) struct Queue<'a, 'b> {
    pub output: &'a mut Output<'b>,
    /// From turn `next` on, each line that is answered, with its batch's bytes.
    waiting: VecDeque<Option<(Line, Arc<BudgetedVec<u8>>)>>,
    next: usize,
    flushed: Instant,
    worst: Verdict,
}

impl<'a, 'b> Queue<'a, 'b> {
    pub fn new(output: &'a mut Output<'b>) -> Self {
        Self { output, waiting: VecDeque::new(), next: 0, flushed: Instant::now(), worst: Verdict::Answered }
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
            self.worst = self.worst.max(line.verdict);
            line.error.inspect(|message| self.output.tell("error", message));
            self.output.answers.write_all(&bytes[line.bytes])?;
        }
        if self.flushed.elapsed() >= FLUSH_EVERY {
            self.output.answers.flush()?;
            self.flushed = Instant::now();
        }
        Ok(())
    }

    pub fn exit_status(&self) -> u8 {
        match self.worst {
            Verdict::Answered => 0,
            Verdict::Stopped => 3,
            Verdict::Bad => 2,
        }
    }
}
