//! The tables and charts in an answer's text.

use std::io::{self, Write};

use super::lists::{Field, WritingLimit};
use super::trace::TraceTable;
use crate::data::{Plain, Strings, counted, widest};

pub(super) fn joined<'a>(items: impl Iterator<Item = &'a str>, between: &str) -> String {
    items.map(|item| Plain(item).to_string()).collect::<Vec<_>>().join(between)
}

/// Moves on one line. Steps on a grid are written as directions, with runs joined: `right 3, down, up-left 2`.
pub(super) fn moves<'a>(names: impl Iterator<Item = &'a str>, are_steps: bool) -> String {
    if !are_steps {
        return joined(names, "  ");
    }
    let names = Vec::from_iter(names);
    let run = |run: &[&str]| match (direction(run[0]), run.len()) {
        (Some(word), 1) => word.to_owned(),
        (Some(word), steps) => format!("{word} {steps}"),
        (None, 1) => format!("({})", run[0]),
        (None, steps) => format!("({}) × {steps}", run[0]),
    };
    Vec::from_iter(names.chunk_by(|a, b| a == b).map(run)).join(", ")
}

fn direction(step: &str) -> Option<&'static str> {
    Some(match step {
        "-1,0" => "up",
        "1,0" => "down",
        "0,-1" => "left",
        "0,1" => "right",
        "-1,-1" => "up-left",
        "-1,1" => "up-right",
        "1,-1" => "down-left",
        "1,1" => "down-right",
        _ => return None,
    })
}

pub(super) fn path(states: &Strings, moves: &Strings, are_steps: bool, out: &mut dyn Write) -> io::Result<()> {
    let (digits, width) = (moves.len().to_string().len() + 1, widest(states.iter()));
    writeln!(out, "{:>digits$}  {}", 0, Plain(states.get(0)))?;
    for (step, (state, name)) in (1..).zip(states.iter().skip(1).zip(moves.iter())) {
        if are_steps {
            writeln!(out, "{step:>digits$}  {state:width$}  {}", direction(name).unwrap_or(name))?;
        } else if state == name {
            writeln!(out, "{step:>digits$}  {}", Plain(state))?;
        } else {
            writeln!(out, "{step:>digits$}  {:width$}  {}", Plain(state), Plain(name))?;
        }
    }
    if are_steps && moves.len() > 0 {
        writeln!(out, "{}", self::moves(moves.iter(), true))?;
    }
    Ok(())
}

pub(super) fn distance_field(field: Field, limit: &WritingLimit, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = field.size();
    let width = field.list.widest();
    for row in limit.take_in_time(0..rows, 8) {
        if field.layers().is_some_and(|layers| row > 0 && row % (rows / layers) == 0) {
            writeln!(out)?;
        }
        for column in 0..columns {
            match field.get(row, column) {
                Some(distance) => write!(out, " {distance:>width$}")?,
                None => write!(out, " {:>width$}", if field.is_wall(row, column) { "#" } else { "·" })?,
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
