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
use super::shared::SharedDistances;
use super::spaces::Solvers;
use crate::formats::pairs::{Layout, Pair, PairsFile};
use crate::formats::{PuzzleError, Source, quoted, states};
use crate::runtime::limits::Limits;
use crate::runtime::threads::lock;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Stop};
use order::{Queue, Written};

/// The lines in flight at once, which bounds the answers that can wait for a slow one before them.
const WINDOW: usize = 4096;

/// The most text whose pairs share their work. That is about a million pairs of words.
const SHARED_BYTES: usize = 16 << 20;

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
    let way = puzzle.many_distances(query, controls);
    let batch_bytes = way.map_or(0, |_| SHARED_BYTES.min(budget.memory_limit() / 32));
    let mut file = PairsFile::open(source, batch_bytes, budget).map_err(Broke::Input)?;
    let plain =
        Lines { puzzle, query, controls, file: source.name(), format: output.format, layout: Layout::default() };
    let is_bad = |line: &str| {
        let limits = Limits { states: Some(0), ..controls.limits(query) };
        plain
            .ask(0, line, &mut Solvers::default(), &controls.budget(limits, &puzzle.memory_budget))
            .0
            .message()
            .is_some()
    };
    let mut all_solvers = budget.workers::<CachePadded<Solvers>>(true);
    let queue = Mutex::new(Queue::new(output, query.quiet));
    let warn = |note: &str| lock(&queue).remark("warning", note);
    let (mut answered, mut notes, mut counts_steps) = (0, Vec::new(), !puzzle.has_costs());
    while let Some(batch) = file.next_batch(is_bad, &mut notes, budget).map_err(Broke::Input)? {
        if counts_steps && batch.lines.iter().any(|(_, line)| batch.layout.has_diagonals(line)) {
            notes.push(
                "the scenario's lengths count a diagonal as √2, as --octile does, but these answers count steps"
                    .to_owned(),
            );
            counts_steps = false;
        }
        notes.drain(..).for_each(|note| warn(&note));
        let lines = Lines { layout: batch.layout, ..plain };
        let pair_at = |place: usize| batch.layout.likely_pair(batch.lines[place].1);
        let shared = SharedDistances::find(way, batch.lines.len(), &pair_at, budget);
        for first in (0..batch.lines.len()).step_by(WINDOW) {
            let mut places = Vec::from_iter(first..batch.lines.len().min(first + WINDOW));
            let split = budget.split_questions(places.len());
            let limits = split.limits_of_each(controls.limits(query));
            // Lines that need a search go first, a few to a task. The others are only to be written.
            places.sort_by_cached_key(|&place| match shared.has(place) {
                true => usize::MAX,
                false => puzzle.family.cache_group(batch.lines[place].1),
            });
            let (unknown, known) = places.split_at(places.partition_point(|&place| !shared.has(place)));
            let tasks = unknown.chunks(split.task_size).chain(known.chunks(WINDOW / 16));
            budget.share(&mut all_solvers[..split.threads], tasks, |solvers, places| {
                let mut written = Written::default();
                for &place in places {
                    let (number, line) = batch.lines[place];
                    let (mut answer, ends) = match shared.answer(place) {
                        Some(answer) => (answer, pair_at(place).map_or([None, None], |pair| pair.map(Some))),
                        None => {
                            let limits =
                                Limits { time: limits.time.into_iter().chain(budget.time_left()).min(), ..limits };
                            lines.ask(number, line, solvers, &controls.budget(limits, &puzzle.memory_budget))
                        }
                    };
                    lines.write(&mut answer, &ends, line, &mut written.bytes, budget)?;
                    written.end_line(answered + place, answer);
                }
                lock(&queue).add(written).map_err(Broke::Output)
            })?;
        }
        answered += batch.lines.len();
        lock(&queue).output.answers.flush().map_err(Broke::Output)?;
    }
    file.note().inspect(|note| warn(note));
    budget.check()?;
    Ok(lock(&queue).finish(budget.elapsed()))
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
    /// Answers a line, and also returns its ends.
    fn ask<'a>(&self, number: usize, line: &'a str, solvers: &mut Solvers, budget: &Budget) -> (Answer, Pair<'a>) {
        let sizes =
            self.layout.map_size(line).zip(self.puzzle.family.map_size()).filter(|(declared, own)| declared != own);
        let mut ask = |ends: Pair<'a>| {
            if let Some(((height, width), (rows, columns))) = sizes {
                let fault = format!(
                    "the scenario is for a map of {height} × {width} cells, but this one has {rows} × {columns}"
                );
                return (Answer::error(fault), ends);
            }
            let given = ends.each_ref().map(Option::as_deref);
            (self.puzzle.ask(solvers, self.query, given, &self.controls.guide, None, budget), ends)
        };
        let mut asked = self.layout.pair(line).map_or_else(|fault| (Answer::error(fault), [None, None]), &mut ask);
        if let Some(row) = asked.0.message().and_then(|_| self.layout.second_reading(line)) {
            asked = Some(ask(row)).filter(|again| again.0.message().is_none()).unwrap_or(asked);
        }
        let place = |message: &mut String| *message = format!("{}, line {number}: {message}", self.file);
        asked.0.warnings.iter_mut().for_each(place);
        if let End::Error(message) = &mut asked.0.end {
            place(message);
        }
        asked
    }

    /// Appends an answer to `bytes`. One that does not fit in memory becomes a stopped answer.
    fn write(
        &self,
        answer: &mut Answer,
        ends: &Pair,
        line: &str,
        bytes: &mut BudgetedVec<u8>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let label = || match ends {
            [Some(start), Some(goal)] if !matches!(self.layout, Layout::Plain) => format!("{start} {goal}").into(),
            _ if states::check_length(line).is_err() => quoted(line).into(),
            _ => Cow::from(line.trim()),
        };
        let write = |answer: &Answer, out: &mut BudgetedWriter| match self.format {
            Format::Json => answer.write_pair_json(ends.each_ref().map(Option::as_deref), out),
            Format::Text => answer.write_line(&label(), out),
        };
        let before = bytes.len();
        if write(answer, &mut BudgetedWriter { bytes, budget }).is_err() {
            bytes.as_vec_mut().truncate(before);
            answer.fail(Stop::Memory.into());
            let free = Budget::unlimited(&self.puzzle.memory_budget);
            write(answer, &mut BudgetedWriter { bytes, budget: &free }).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}
