//! The tables and charts in an answer's text.

use std::io::{self, Write};

use super::lists::{Field, WritingLimit};
use super::trace::TraceTable;
use crate::formats::{Plain, Strings, counted, widest};

pub(super) fn joined<'a>(items: impl Iterator<Item = &'a str>, between: &str) -> String {
    items.map(|item| Plain(item).to_string()).collect::<Vec<_>>().join(between)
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

pub(super) fn distance_field(field: Field, limit: &WritingLimit, out: &mut dyn Write) -> io::Result<()> {
    let (rows, columns) = field.size();
    let width = field.list.widest();
    for row in limit.take_in_time(0..rows, 8) {
        for column in 0..columns {
            match field.get(row, column) {
                Some(distance) => write!(out, " {distance:>width$}")?,
                None => write!(out, " {:>width$}", "·")?,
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
