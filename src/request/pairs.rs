//! A file of questions, answered in parallel and written in order as they finish.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::answer::{Answer, End, Status};
use super::command::{Format, Output};
use super::controls::Controls;
use super::options::Query;
use super::prose;
use super::puzzle::{Desk, Puzzle};
use crate::Stop;
use crate::engine::crew::{Crew, lock};
use crate::engine::memory::Stock;
use crate::engine::watch::{Apart, Limits, Watch};
use crate::text::table::{Separator, bare};
use crate::text::{Failure, Reader, Source, quoted, refuse};

/// The lines in flight at once, which bounds the answers that can wait for a slow one before them.
const WINDOW: usize = 4096;
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Why a run ended before its file did.
pub(super) enum Broke {
    Input(Failure),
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
    watch: &Watch,
) -> Result<u8, Broke> {
    // The file is never held whole, so it may be of any length.
    let mut reader = Reader::open(source, u64::MAX).map_err(Broke::Input)?;
    let mut lines = Lines { puzzle, query, controls, file: source.name(), format: output.format, is_scenario: false };
    let mut desks = watch.workers::<Apart<Desk>>(true);
    let mut queue = Mutex::new(Queue { output, waiting: BTreeMap::new(), next: 0, flushed: Instant::now(), worst: 0 });
    let (mut lines_read, mut batches, mut is_first) = (0, 0, true);
    while let Some(text) = reader.next_lines(watch).map_err(Broke::Input)? {
        let numbered = (lines_read + 1..).zip(text.lines()).inspect(|&(number, _)| lines_read = number);
        let mut questions = Stock::collect(numbered.filter(|(_, line)| !bare(line).is_empty()), watch)?;
        if let Some(&(_, first)) = questions.first().filter(|_| std::mem::take(&mut is_first)) {
            lines.is_scenario =
                is_scenario_header(first) || scenario_cells(first).is_some() && source.has_extension("scen");
            if is_scenario_header(first) || is_header(first) {
                questions.shorten().remove(0);
            }
            if lines.is_scenario && !query.quiet {
                let note = "a scenario's lengths count a diagonal as √2, but these answers count steps";
                lock(&queue).output.tell("warning", note);
            }
        }
        for window in questions.chunks(WINDOW) {
            // Many lines take a thread each. A few take turns, each with all the threads.
            let threads = if window.len() >= desks.len() { desks.len() } else { 1 };
            let limits = controls.limits(query);
            let limits = if threads > 1 { Limits { crew: Crew::Own(1), ..limits } } else { limits };
            let size = (window.len() / (threads * 32)).clamp(1, 32);
            watch.share(
                &mut desks[..threads],
                window.chunks(size).zip(batches..),
                |Apart(desk), (batch, number)| {
                    let mut written = Written::default();
                    batch
                        .iter()
                        .try_for_each(|&(number, line)| lines.answer(number, line, desk, limits, &mut written))?;
                    lock(&queue).add(number, written).map_err(Broke::Output)
                },
            )?;
            batches += window.len().div_ceil(size);
        }
        lock(&queue).output.answers.flush().map_err(Broke::Output)?;
    }
    watch.check()?;
    Ok([0, 3, 2][queue.get_mut().map_or(2, |queue| queue.worst)])
}

/// The answers to one batch of lines.
#[derive(Default)]
struct Written {
    bytes: Stock<u8>,
    errors: Vec<String>,
    /// 0 if all were answered, 1 if one stopped, 2 if one was bad.
    worst: usize,
}

/// Puts batches back in order.
struct Queue<'a, 'b> {
    output: &'a mut Output<'b>,
    waiting: BTreeMap<usize, Written>,
    next: usize,
    flushed: Instant,
    worst: usize,
}

impl Queue<'_, '_> {
    fn add(&mut self, number: usize, written: Written) -> io::Result<()> {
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
}

/// How each line is read and answered.
struct Lines<'a> {
    puzzle: &'a Puzzle,
    query: &'a Query,
    controls: &'a Controls<'a>,
    file: &'a str,
    format: Format,
    is_scenario: bool,
}

impl Lines<'_> {
    fn answer(
        &self,
        number: usize,
        line: &str,
        desk: &mut Desk,
        limits: Limits,
        written: &mut Written,
    ) -> Result<(), Stop> {
        let watch = self.controls.watch(limits, &self.puzzle.ledger);
        let mut ask = |[start, goal]: &[Option<Cow<str>>; 2]| {
            self.puzzle.ask(desk, self.query, [start.as_deref(), goal.as_deref()], None, &watch)
        };
        let ends = self.ends(line);
        let mut answer = ends.as_ref().map_or_else(Answer::error, &mut ask);
        // Many states hold commas, so a line is read as a spreadsheet's row only if it makes no sense otherwise.
        if let Some(row) = answer.message().and_then(|_| spreadsheet_row(line)) {
            answer = Some(ask(&row)).filter(|again| again.message().is_none()).unwrap_or(answer);
        }
        if let End::Error(message) = &mut answer.end {
            *message = format!("{}, line {number}: {message}", self.file);
            written.errors.push(message.clone());
        }
        let label = || match &ends {
            Ok([Some(start), Some(goal)]) if self.is_scenario => format!("{start} {goal}").into(),
            _ => Cow::from(line.trim()),
        };
        let (before, mut out) = (written.bytes.len(), Leased { bytes: &mut written.bytes, watch: &watch });
        let write = |answer: &Answer, out: &mut Leased| match self.format {
            Format::Json => answer.write_json(out),
            Format::Text => prose::write_line(answer, &label(), out),
        };
        if write(&answer, &mut out).is_err() {
            out.bytes.shorten().truncate(before);
            answer.fail(Stop::Memory.into());
            let free = Watch::unlimited(&self.puzzle.ledger);
            write(&answer, &mut Leased { bytes: &mut written.bytes, watch: &free }).map_err(|_| Stop::Memory)?;
        }
        let severity = [Status::Stopped, Status::Error].iter().position(|&status| status == answer.status());
        written.worst = written.worst.max(severity.map_or(0, |severity| severity + 1));
        Ok(())
    }

    fn ends<'a>(&self, line: &'a str) -> Result<[Option<Cow<'a, str>>; 2], String> {
        if self.is_scenario {
            let Some([x, y, to_x, to_y]) = scenario_cells(line) else {
                refuse!("{} is not a line of a scenario", quoted(line))
            };
            return Ok([Some(format!("{y},{x}").into()), Some(format!("{to_y},{to_x}").into())]);
        }
        let line = line.trim();
        let separator = if line.contains('\t') { Separator::Byte(b'\t') } else { Separator::Space };
        let mut cells = separator.cells(line).filter(|cell| !cell.is_empty());
        match (cells.next(), cells.next(), cells.next()) {
            (start, goal, more) if more.as_ref().is_none_or(|more| more.starts_with('#')) => Ok([start, goal]),
            _ => refuse!("{} is more than START GOAL", quoted(line)),
        }
    }
}

fn spreadsheet_row(line: &str) -> Option<[Option<Cow<'_, str>>; 2]> {
    let separator = Separator::Byte(if line.contains(';') { b';' } else { b',' });
    let mut cells = separator.cells(line).filter(|cell| !cell.is_empty());
    let row = [cells.next(), cells.next()];
    (row[1].is_some() && cells.next().is_none()).then_some(row)
}

/// `from to` and the like. `start goal` is two words, but of different lengths, so it is seldom meant as a question.
fn is_header(line: &str) -> bool {
    let names: Vec<String> =
        line.split([' ', '\t', ',', ';', '"']).filter(|name| !name.is_empty()).map(str::to_lowercase).collect();
    [["start", "goal"], ["from", "to"], ["start", "end"]].iter().any(|header| names == header)
}

fn is_scenario_header(line: &str) -> bool {
    line.trim()
        .strip_prefix("version")
        .is_some_and(|number| number.starts_with([' ', '\t']) && number.trim().parse::<f32>().is_ok())
}

/// The start's and the goal's x and y. They are counted from the end, since the map's name may hold spaces.
fn scenario_cells(line: &str) -> Option<[u32; 4]> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [_, _, _, _, .., x, y, to_x, to_y, _] = fields[..] else { return None };
    Some([x.parse().ok()?, y.parse().ok()?, to_x.parse().ok()?, to_y.parse().ok()?])
}

/// Output that counts toward the memory limit.
struct Leased<'a> {
    bytes: &'a mut Stock<u8>,
    watch: &'a Watch<'a>,
}

impl Write for Leased<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend(bytes, self.watch).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
