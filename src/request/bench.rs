//! Runs `wavemeet bench`: times each of some word lists, and writes a table, JSON or a chart.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::admit::refusal;
use super::controls::Controls;
use super::options::Request;
use super::output::{Format, Output};
use super::overwrite::check_output;
use crate::Budget;
use crate::data::{Plain, PuzzleError, counted, option_name, refuse};
use crate::files::replace::write_file;
use crate::formats::Source;
use crate::puzzles::words::options::read_list;
use crate::puzzles::{WordBench, WordBenchOptions};
use crate::runtime::memory::MemoryBudget;

/// A benchmark of word lists, as the command line runs it. [`WordList::bench`](crate::puzzles::WordList::bench) is the
/// typed call for one list.
///
/// ```
/// use wavemeet::puzzles::{Source, WordBenchOptions};
/// use wavemeet::request::{Bench, Controls, Format, Request};
///
/// let bench = Bench::new([Source::text("cat\ncot\ncoat\n")], WordBenchOptions::new().queries(10));
/// let (request, mut rows) = (Request::new("words").with("edits", true).with("threads", 1), Vec::new());
/// assert_eq!(bench.run(&request, &Controls::new(), Format::Json, &mut rows, &mut std::io::sink())?, 0);
/// assert_eq!(String::from_utf8_lossy(&rows).matches(r#""total_distance":10"#).count(), 4);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bench {
    lists: Vec<Source>,
    options: WordBenchOptions,
    chart: Option<PathBuf>,
}

impl Bench {
    /// The keys of a request that have a meaning here.
    pub const KEYS: &[&str] = &[
        "no_names",
        "column",
        "format",
        "encoding",
        "edits",
        "anagrams",
        "clean",
        "ignore_accents",
        "language",
        "letters",
        "alphabet",
        "exclude",
        "threads",
        "timeout",
        "max_memory",
        "json",
        "quiet",
    ];

    /// A benchmark of these lists, or with none of the built-in one.
    pub fn new(lists: impl IntoIterator<Item = Source>, options: WordBenchOptions) -> Self {
        Self { lists: lists.into_iter().collect(), options, chart: None }
    }

    /// Also writes a picture that compares the lists. The file's name must end in `.svg`.
    pub fn chart(self, file: impl Into<PathBuf>) -> Self {
        Self { chart: Some(file.into()), ..self }
    }

    /// Times each list under the rules and limits of `request`, and returns the exit status.
    ///
    /// Rows go to `answers`, and progress, warnings and errors to `messages`. A bad list does not end the run.
    ///
    /// # Errors
    /// Those of `answers`.
    pub fn run(
        &self,
        request: &Request,
        controls: &Controls,
        format: Format,
        answers: &mut (dyn Write + Send),
        messages: &mut (dyn Write + Send),
    ) -> io::Result<u8> {
        let controls = &controls.for_command_line();
        let mut output = Output { format, cancel: None, answers, messages };
        if let Err(failure) = self.check(request, controls) {
            return output.write(&refusal(request, controls, failure));
        }
        let memory_budget = MemoryBudget::default();
        let budget = controls.budget(controls.limits(&request.query), &memory_budget);
        let (mut status, mut benches) = (0, Vec::new());
        for source in self.lists.iter().map(Some).chain(self.lists.is_empty().then_some(None)) {
            let name = source.map_or("built-in English", Source::name);
            match self.time(name, source, request, controls, &mut output, &budget) {
                Ok(bench) => {
                    write(name, &bench, &mut output)?;
                    benches.push((name, bench));
                }
                Err(failure @ PuzzleError::Stopped(_)) => return output.write(&refusal(request, controls, failure)),
                Err(failure) => status = output.write(&refusal(request, controls, failure))?,
            }
        }
        let named = || benches.iter().map(|(name, bench)| (*name, bench));
        if format == Format::Text && benches.len() > 1 {
            write!(output.answers, "{}", WordBench::comparison(named()))?;
        }
        if let Some(file) = self.chart.as_ref().filter(|_| !benches.is_empty())
            && let Err(error) = write_file(file, WordBench::chart(named()).as_bytes())
        {
            return output.write(&refusal(
                request,
                controls,
                format!("cannot write {}: {error}", file.display()).into(),
            ));
        }
        Ok(status)
    }

    fn check(&self, request: &Request, controls: &Controls) -> Result<(), PuzzleError> {
        let mut given = request.query.given_options().chain(request.setup.given_options());
        let inputs = [&self.lists[..], request.setup.own.file("exclude").map_or(&[][..], Source::parts)].concat();
        if let Some(fault) = &request.fault {
            refuse!("{fault}");
        } else if let Some(stray) = given.find(|option| !Self::KEYS.contains(&option.key)) {
            refuse!("{} does not go with a benchmark", option_name(stray.key));
        } else if self
            .chart
            .as_ref()
            .is_some_and(|file| file.extension().is_none_or(|own| !own.eq_ignore_ascii_case("svg")))
        {
            refuse!("{OPT_CHART} writes an SVG, so its file's name must end in .svg");
        } else if controls.without_files
            && (self.chart.is_some() || inputs.iter().any(|list| list.argument().is_some()))
        {
            refuse!("files cannot be opened here");
        }
        self.chart.iter().try_for_each(|file| check_output("chart", file, &inputs))
    }

    fn time(
        &self,
        name: &str,
        source: Option<&Source>,
        request: &Request,
        controls: &Controls,
        output: &mut Output,
        budget: &Budget,
    ) -> Result<WordBench, PuzzleError> {
        let mut remark = |kind: &str, message: &str| {
            if !request.query.quiet {
                output.tell(&Plain(kind).to_string(), message);
            }
        };
        remark(name, "reading and indexing");
        let source =
            source.map(|source| request.setup.encoding.as_deref().into_iter().fold(source.clone(), Source::encoding));
        let list = read_list(source.as_ref(), &request.setup.own, budget)?;
        list.notes().iter().for_each(|note| remark("warning", &controls.style().apply(note)));
        let mut announce =
            |method: &str, threads| remark(name, &format!("{method} on {}", counted(threads, "thread", "threads")));
        match list.bench_with_progress(&self.options, budget, &mut announce)? {
            WordBench { words: 0, .. } => refuse!("{name} holds no words, so there is no ladder to time"),
            WordBench { words, edges: 0, .. } => {
                refuse!(
                    "{name} has {} and no connected pair, so there is no ladder to time",
                    counted(words, "word", "words")
                )
            }
            bench => Ok(bench),
        }
    }
}

fn write(name: &str, bench: &WordBench, output: &mut Output) -> io::Result<()> {
    if output.format == Format::Text {
        writeln!(output.answers, "{}: {bench}", Plain(name))?;
    }
    for row in bench.rows.iter().filter(|_| output.format == Format::Json) {
        let mut line = json!({
            "status": "complete",
            "list": name,
            "words": bench.words,
            "edges": bench.edges,
            "components": bench.components,
            "largest": bench.largest,
            "diameter": bench.diameter,
            "load_seconds": bench.read_time.as_secs_f64(),
            "index_seconds": bench.index_time.as_secs_f64(),
            "queries": bench.queries,
            "method": row.method,
            "threads": row.threads,
            "per_second": row.per_second,
            "repeats": bench.repeats,
            "least_per_second": row.spread[0],
            "most_per_second": row.spread[1],
            "p50_us": row.p50.as_nanos() as f64 / 1e3,
            "p99_us": row.p99.as_nanos() as f64 / 1e3,
            "visited": row.visited,
            "peak_bytes": row.peak_bytes,
            "total_distance": row.total_distance,
        });
        if let Some(index) = bench.distance_index.filter(|_| row.method == "index") {
            (line["build_seconds"], line["index_bytes"]) = (index.time.as_secs_f64().into(), index.bytes.into());
        }
        writeln!(output.answers, "{line}")?;
    }
    output.answers.flush()
}
