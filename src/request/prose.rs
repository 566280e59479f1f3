//! An answer as text for a person. Whatever came from a user is written through [`Plain`].

use std::io::{self, Write};
use std::time::Duration;

use super::answer::{Answer, Check, DistanceField, End, TraceTable, WritingLimit};
use super::options::Question;
use crate::formats::{Plain, Strings, counted, grouped, quoted};
use crate::puzzles::words::stats::Stats;
use crate::{Proof, Stop};

const BAR_WIDTH: u64 = 48;

pub(super) fn write(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    if let Some(trace) = &answer.trace {
        trace_table(trace, out)?;
    }
    match (&answer.path, &answer.picture) {
        (Some((_, moves)), Some(picture)) => writeln!(out, "{picture}\n{}", joined(moves.iter(), "  "))?,
        (Some((states, moves)), None) => path(states, moves, out)?,
        _ => {}
    }
    if let Some(listing) = &answer.paths {
        for path in answer.writing.due(listing.first(), 1) {
            writeln!(out, "{}", joined(path.iter().map(String::as_str), " → "))?;
        }
    }
    if let Some((levels, farthest)) = &answer.census {
        bars(levels, 0, out)?;
        if farthest.len() > 0 {
            writeln!(out, "farthest: {}", joined(farthest.iter(), "  "))?;
        }
    }
    match (answer.distance_field(), &answer.distances) {
        (Some(field), _) => distance_field(field, &answer.writing, out)?,
        (_, Some(list)) => answer
            .writing
            .due(list.iter(), 256)
            .try_for_each(|(state, distance)| writeln!(out, "{distance:>4}  {}", Plain(&state)))?,
        _ => {}
    }
    if answer.writing.is_late() {
        writeln!(out, "… the time limit ended this list early")?;
    }
    for state in answer.states.iter().flat_map(Strings::iter) {
        writeln!(out, "{}", Plain(state))?;
    }
    if let Some(check) = answer.check.as_ref().filter(|_| answer.stopped().is_some()) {
        writeln!(out, "{}", legality(check))?;
    }
    if let Some(stats) = &answer.stats {
        stats_table(stats, answer.load_time, out)?;
    }
    let effort = answer.method.filter(|_| answer.message().is_none() && answer.stats.is_none()).map(|method| {
        format!("  ({method}, {} visited, {})", counted(answer.visited, "state", "states"), seconds(answer.time))
    });
    if let Some(summary) = summary(answer) {
        writeln!(out, "{summary}{}", effort.unwrap_or_default())?;
    }
    for (word, near) in &answer.suggestions {
        writeln!(
            out,
            "{} is not in the list; the nearest are {}",
            quoted(word),
            joined(near.iter().map(String::as_str), ", ")
        )?;
    }
    Ok(())
}

/// The answer to one line of a file of pairs, on one line.
pub(super) fn write_line(answer: &Answer, question: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{}: {}", Plain(&question.replace('\t', " ")), summary(answer).unwrap_or_default())?;
    match (&answer.path, &answer.states) {
        (Some((states, _)), _) => writeln!(out, ": {}", joined(states.iter(), " → ")),
        (_, Some(next)) if next.len() > 0 => writeln!(out, ": {}", joined(next.iter(), ", ")),
        _ => writeln!(out),
    }
}

fn summary(answer: &Answer) -> Option<String> {
    let moves = || counted(answer.distance.unwrap_or(0), "move", "moves");
    let listed = || answer.states.as_ref().map_or(0, Strings::len);
    Some(match (&answer.end, answer.question) {
        (End::Error(message), _) => format!("error: {}", Plain(message)),
        (End::Unreachable(proof), _) => format!("no path: {}", why_unreachable(*proof)),
        (End::Stopped(reason), _) => match (answer.levels(), answer.lower_bound) {
            (Some(levels), _) => {
                format!("stopped: {}, after {}", why_stopped(*reason), counted(levels.len(), "level", "levels"))
            }
            (_, Some(bound @ 1..)) if answer.question.has_goals() => {
                format!("stopped: {}; any path has at least {}", why_stopped(*reason), counted(bound, "move", "moves"))
            }
            _ => format!("stopped: {}", why_stopped(*reason)),
        },
        (_, Question::Path | Question::Trace) => moves(),
        (_, Question::Count | Question::All) => {
            let count = answer.count.as_deref().unwrap_or("0");
            let is_cut = |limit: &u64| count.parse::<u64>().map_or(true, |count| count > *limit);
            let shown = answer.paths.as_ref().map(|listing| listing.limit).filter(is_cut);
            let shown = shown.map(|limit| format!(", the first {} shown", grouped(limit))).unwrap_or_default();
            format!("{} shortest {} of {}{shown}", grouped(count), if count == "1" { "path" } else { "paths" }, moves())
        }
        (_, Question::Census) => {
            let levels = answer.levels().unwrap_or_default();
            format!(
                "{} in {}",
                counted(levels.iter().sum::<u64>(), "state", "states"),
                counted(levels.len(), "level", "levels")
            )
        }
        (_, Question::Distances) if answer.writing.is_late() => return None,
        (_, Question::Distances) => "distances of all states within reach".to_owned(),
        (_, Question::Hint) => {
            format!("{} to go, by {}", moves(), counted(listed(), "best next state", "best next states"))
        }
        (_, Question::Check) => verdict(answer.check.as_ref()?, answer.distance),
        (_, Question::Sample) => counted(listed(), "sample", "samples"),
        (_, Question::Own) => return None,
    })
}

fn why_unreachable(proof: Proof) -> &'static str {
    match proof {
        Proof::StartBlocked => "the start is dead or on a wall",
        Proof::GoalBlocked => "the goal is dead, on a wall or not in the list",
        Proof::Invariant => "the ends differ in something that no move changes",
        Proof::Exhausted => "nothing within reach of one end leads to the other",
    }
}

fn why_stopped(reason: Stop) -> &'static str {
    match reason {
        Stop::Depth => "the depth limit was reached",
        Stop::States => "it takes more states than the limit (--max-states)",
        Stop::Memory => "it takes more memory than the limit (--max-memory)",
        Stop::Time => "the time ran out",
        Stop::Cancelled => "cancelled",
    }
}

fn verdict(check: &Check, distance: Option<u32>) -> String {
    let shortest = distance
        .map_or("there is no path".to_owned(), |moves| format!("the shortest has {}", counted(moves, "move", "moves")));
    match check.bad_step {
        Some(_) => format!("{}; {shortest}", legality(check)),
        None if distance == Some(check.moves as u32) => {
            format!("legal and shortest, in {}", counted(check.moves, "move", "moves"))
        }
        None => format!("{}, but {shortest}", legality(check)),
    }
}

fn legality(check: &Check) -> String {
    match check.bad_step {
        Some(0) => "not legal: it does not run from a start to a goal".to_owned(),
        Some(step) => format!("not legal: step {step} is no move"),
        None => format!("legal, in {}", counted(check.moves, "move", "moves")),
    }
}

fn joined<'a>(items: impl Iterator<Item = &'a str>, between: &str) -> String {
    items.map(|item| Plain(item).to_string()).collect::<Vec<_>>().join(between)
}

fn seconds(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0).min(120)
}

fn path(states: &Strings, moves: &Strings, out: &mut dyn Write) -> io::Result<()> {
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
fn bars(counts: &[u64], first: usize, out: &mut dyn Write) -> io::Result<()> {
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

fn distance_field(field: DistanceField, limit: &WritingLimit, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = field.size();
    let width = field.farthest().to_string().len() + 1;
    for row in limit.due(0..rows, 8) {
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

fn trace_table(trace: &TraceTable, out: &mut dyn Write) -> io::Result<()> {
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
fn stats_table(stats: &Stats, load_time: Duration, out: &mut dyn Write) -> io::Result<()> {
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
