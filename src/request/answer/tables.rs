//! The tables and charts in an answer's text.

use std::io::{self, Write};
use std::time::Duration;

use super::lists::{DistanceField, WritingLimit};
use super::trace::TraceTable;
use crate::formats::{Plain, Strings, counted, grouped};
use crate::puzzles::words::stats::Stats;

const BAR_WIDTH: u64 = 48;

pub(super) fn joined<'a>(items: impl Iterator<Item = &'a str>, between: &str) -> String {
    items.map(|item| Plain(item).to_string()).collect::<Vec<_>>().join(between)
}

pub(super) fn seconds(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0).min(120)
}

pub(super) fn path(states: &Strings, moves: &Strings, out: &mut dyn Write) -> io::Result<()> {
    let (digits, width) = (moves.len().to_string().len() + 1, widest(states.iter()));
    writeln!(out, "{:>digits$}  {}", 0, Plain(states.get(0)))?;
    for (step, (state, name)) in (1..).zip(states.iter().skip(1).zip(moves.iter())) {
        if state == name {
            writeln!(out, "{step:>digits$}  {}", Plain(state))?;
        } else {
            writeln!(out, "{step:>digits$}  {:width$}  {}", Plain(state), Plain(name))?;
        }
    }
    Ok(())
}

/// A bar for each count, numbered from `first`.
pub(super) fn bars(counts: &[u64], first: usize, out: &mut dyn Write) -> io::Result<()> {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let (digits, width) = ((first + counts.len()).to_string().len() + 1, grouped(most).len());
    for (level, &count) in (first..).zip(counts) {
        let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
        writeln!(
            out,
            "{level:>digits$}  {:>width$}  {}{}",
            grouped(count),
            "█".repeat(eighths / 8),
            EIGHTHS[eighths % 8]
        )?;
    }
    Ok(())
}

pub(super) fn distance_field(field: DistanceField, limit: &WritingLimit, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = field.size();
    let width = field.farthest().to_string().len() + 1;
    for row in limit.take_in_time(0..rows, 8) {
        for column in 0..columns {
            match field.get(row, column) {
                Some(distance) => write!(out, "{distance:>width$}")?,
                None => write!(out, "{:>width$}", "·")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn trace_table(trace: &TraceTable, out: &mut dyn Write) -> io::Result<()> {
    let width = widest(trace.rows.iter().map(|line| trace.states.get(line.state))).max("state".len());
    writeln!(out, " step  side      {:width$}  distance  discovered", "state")?;
    for (step, line) in (1..).zip(trace.rows.iter()) {
        let [discovered, ..] = trace.lists(line);
        let found = Some(joined(discovered, "  ")).filter(|found| !found.is_empty());
        let (side, state) = (line.side_name(), Plain(trace.states.get(line.state)));
        writeln!(
            out,
            "{step:>5}  {side:8}  {state:width$}  {:>8}  {}",
            line.distance,
            found.as_deref().unwrap_or("nothing")
        )?;
    }
    if trace.is_cut {
        writeln!(out, "the trace is cut after {}; the search went on", counted(trace.rows.len(), "row", "rows"))?;
    }
    writeln!(out)
}

/// A Markdown table, which also reads well as it stands.
pub(super) fn stats_table(stats: &Stats, load_time: Duration, out: &mut dyn Write) -> io::Result<()> {
    let header = ["length", "words", "edges", "components", "largest", "isolated", "diameter", "a longest ladder"];
    let length = |length: Option<usize>| length.map_or("any".to_owned(), |length| length.to_string());
    let mut table = vec![header.map(str::to_owned).to_vec()];
    for row in &stats.rows {
        let numbers = [row.words, row.edges, row.components, row.largest, row.isolated, row.diameter].map(grouped);
        let ends = match &row.longest[..] {
            [first, .., last] => format!("{first} → {last}"),
            _ => String::new(),
        };
        table.push([length(row.length)].into_iter().chain(numbers).chain([ends]).collect());
    }
    let widths: Vec<usize> =
        (0..header.len()).map(|column| widest(table.iter().map(|row| row[column].as_str()))).collect();
    let is_last = |column: usize| column + 1 == header.len();
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, &width)| "-".repeat(width - 1) + if is_last(column) { "-" } else { ":" });
    table.insert(1, rule.collect());
    for row in &table {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            if is_last(column) { writeln!(out, "| {cell:width$} |")? } else { write!(out, "| {cell:>width$} ")? }
        }
    }
    if let Some(row) = stats.rows.iter().max_by_key(|row| row.diameter).filter(|row| row.diameter > 0) {
        writeln!(out, "\nThe longest of all: {}", row.longest.join(" → "))?;
    }
    for (row, histogram) in
        stats.rows.iter().filter_map(|row| Some((row, row.histogram.as_ref().filter(|pairs| !pairs.is_empty())?)))
    {
        writeln!(out, "\nPairs at each distance, length {}:", length(row.length))?;
        bars(histogram, 1, out)?;
    }
    writeln!(
        out,
        "\nload {}, index {}, search {}",
        seconds(load_time),
        seconds(stats.index_time),
        seconds(stats.search_time)
    )
}
