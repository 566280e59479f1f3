//! A file of questions, answered in parallel and written in order as they finish.

mod order;

use std::borrow::Cow;
use std::io;
use std::sync::Mutex;

use crossbeam_utils::CachePadded;

use super::answer::{Answer, End};
use super::controls::Controls;
use super::options::Query;
use super::output::{Format, Output};
use super::puzzle::Puzzle;
use super::spaces::Solvers;
use crate::formats::pairs::{Layout, Pair, PairsFile};
use crate::formats::{PuzzleError, Source};
use crate::runtime::limits::Limits;
use crate::runtime::threads::lock;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Stop};
use order::{Queue, Written};

/// The lines in flight at once, which bounds the answers that can wait for a slow one before them.
const WINDOW: usize = 4096;

/// Why a run ended before its file did.
pub(super) enum Broke {
    Input(PuzzleError),
    Output(io::Error),
}

impl From<Stop> for Broke {
    fn from(reason: Stop) -> Self {
        Self::Input(reason.into())
    }
}

/// Returns the exit status.
pub(super) fn run(
    puzzle: &Puzzle,
    source: &Source,
    query: &Query,
    controls: &Controls,
    output: &mut Output,
    budget: &Budget,
) -> Result<u8, Broke> {
    let mut file = PairsFile::open(source, budget).map_err(Broke::Input)?;
    let plain =
        Lines { puzzle, query, controls, file: source.name(), format: output.format, layout: Layout::default() };
    let is_bad = |line: &str| {
        let limits = Limits { states: Some(0), ..controls.limits(query) };
        let answer = plain.answer(0, line, &mut Solvers::default(), limits, &mut BudgetedVec::default());
        answer.is_ok_and(|answer| answer.message().is_some())
    };
    let mut all_solvers = budget.workers::<CachePadded<Solvers>>(true);
    let queue = Mutex::new(Queue::new(output));
    let warn = |note: &str| {
        if !query.quiet {
            lock(&queue).output.tell("warning", note);
        }
    };
    let (mut answered, mut notes) = (0, Vec::new());
    while let Some(batch) = file.next_batch(is_bad, &mut notes, budget).map_err(Broke::Input)? {
        notes.drain(..).for_each(|note| warn(&note));
        let lines = Lines { layout: batch.layout, ..plain };
        for window in batch.lines.chunks(WINDOW) {
            let split = budget.split_questions(window.len());
            let limits = split.limits_of_each(controls.limits(query));
            let mut turns: Vec<_> = (answered..).zip(window).collect();
            turns.sort_by_cached_key(|(_, (_, line))| puzzle.family.cache_group(line));
            budget.share(&mut all_solvers[..split.threads], turns.chunks(split.task_size), |solvers, batch| {
                let mut written = Written::default();
                for &(turn, &(number, line)) in batch {
                    let limits = Limits { time: limits.time.into_iter().chain(budget.time_left()).min(), ..limits };
                    let answer = lines.answer(number, line, solvers, limits, &mut written.bytes)?;
                    written.end_line(turn, &answer);
                }
                lock(&queue).add(written).map_err(Broke::Output)
            })?;
            answered += window.len();
        }
        lock(&queue).output.answers.flush().map_err(Broke::Output)?;
    }
    file.note().inspect(|note| warn(note));
    budget.check()?;
    Ok(lock(&queue).exit_status())
}

/// How each line is answered.
struct Lines<'a> {
    puzzle: &'a Puzzle,
    query: &'a Query,
    controls: &'a Controls<'a>,
    file: &'a str,
    format: Format,
    layout: Layout,
}

impl Lines<'_> {
    /// Answers a line, and appends the answer to `bytes`.
    fn answer(
        &self,
        number: usize,
        line: &str,
        solvers: &mut Solvers,
        limits: Limits,
        bytes: &mut BudgetedVec<u8>,
    ) -> Result<Answer, Stop> {
        let budget = self.controls.budget(limits, &self.puzzle.memory_budget);
        let mut ask = |[start, goal]: &Pair| {
            self.puzzle.ask(
                solvers,
                self.query,
                [start.as_deref(), goal.as_deref()],
                &self.controls.guide,
                None,
                &budget,
            )
        };
        let ends = self.layout.pair(line);
        let mut answer = ends.as_ref().map_or_else(Answer::error, &mut ask);
        if let Some(row) = answer.message().and_then(|_| self.layout.second_reading(line)) {
            answer = Some(ask(&row)).filter(|again| again.message().is_none()).unwrap_or(answer);
        }
        if let End::Error(message) = &mut answer.end {
            *message = format!("{}, line {number}: {message}", self.file);
        }
        let label = || match &ends {
            Ok([Some(start), Some(goal)]) if !matches!(self.layout, Layout::Plain) => format!("{start} {goal}").into(),
            _ => Cow::from(line.trim()),
        };
        let (before, mut out) = (bytes.len(), BudgetedWriter { bytes, budget: &budget });
        let write = |answer: &Answer, out: &mut BudgetedWriter| match self.format {
            Format::Json => answer.write_json(out),
            Format::Text => answer.write_line(&label(), out),
        };
        if write(&answer, &mut out).is_err() {
            out.bytes.as_vec_mut().truncate(before);
            answer.fail(Stop::Memory.into());
            let free = Budget::unlimited(&self.puzzle.memory_budget);
            write(&answer, &mut BudgetedWriter { bytes, budget: &free }).map_err(|_| Stop::Memory)?;
        }
        Ok(answer)
    }
}
