//! Benchmarks word lists.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::prelude::*;
use wavemeet::puzzles::{Source, WordBenchOptions};
use wavemeet::request::{Bench, Format, Request};

use crate::signals::{Meter, controls, interruptible_from_outside};

/// Returns a line of JSON for each row and each failure. A list is a file, or else a text.
#[pyfunction]
pub fn bench(
    py: Python<'_>,
    lists: Vec<(Option<PathBuf>, String)>,
    request: &str,
    draw: (usize, usize, u64),
    chart: Option<PathBuf>,
    meter: Meter,
) -> PyResult<Vec<u8>> {
    let sources = lists.into_iter().map(|(file, text)| file.map_or_else(|| Source::text(text), Source::file));
    let (queries, repeats, seed) = draw;
    let bench = chart
        .into_iter()
        .fold(Bench::new(sources, WordBenchOptions::new().queries(queries).repeats(repeats).seed(seed)), Bench::chart);
    let (request, mut rows) = (Request::from_json(request), Vec::new());
    let visited = AtomicU64::new(0);
    let controls = controls().on_progress(|progress| visited.store(progress.visited, Relaxed));
    py.detach(|| {
        interruptible_from_outside(controls, (&meter, || visited.load(Relaxed)), |controls| {
            bench.run(&request, controls, Format::Json, &mut rows, &mut std::io::sink())
        })
    })??;
    Ok(rows)
}
