//! Puts answers that finish in any order back in the order of their lines.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use crate::engine::memory::Stock;
use crate::request::command::Output;

const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// How lines went, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    #[default]
    Answered,
    Stopped,
    Bad,
}

/// The answers to one batch of lines.
#[derive(Default)]
pub(super) struct Written {
    pub bytes: Stock<u8>,
    pub errors: Vec<String>,
    pub worst: Verdict,
}

/// Writes each batch once all those before it are written.
pub(super) struct Queue<'a, 'b> {
    pub output: &'a mut Output<'b>,
    waiting: BTreeMap<usize, Written>,
    next: usize,
    flushed: Instant,
    worst: Verdict,
}

impl<'a, 'b> Queue<'a, 'b> {
    pub fn new(output: &'a mut Output<'b>) -> Self {
        Self { output, waiting: BTreeMap::new(), next: 0, flushed: Instant::now(), worst: Verdict::Answered }
    }

    /// Takes the batch with this number, from 0.
    pub fn add(&mut self, number: usize, written: Written) -> io::Result<()> {
        self.waiting.insert(number, written);
        while let Some(written) = self.waiting.remove(&self.next) {
            self.next += 1;
            self.worst = self.worst.max(written.worst);
            written.errors.iter().for_each(|message| self.output.tell("error", message));
            self.output.answers.write_all(&written.bytes)?;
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
