//! An answer as text for a person. Whatever came from a user is written through [`Plain`].

use std::error::Error;
use std::fmt;
use std::io::{self, Write};

use super::fields::{Answer, RankedPath};
use super::length::Length;
use super::lists::PathList;
use super::summary::{legality, summary};
use super::tables::{distance_field, joined, moves, path, trace_table};
use crate::data::{Plain, Strings, counted, quoted, seconds};

impl Answer {
    /// Writes the answer for a person to read. The form may change between releases.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        write(self, &mut out)
    }

    /// Writes the answer on one line, after the line of a file of pairs that asked it.
    pub(crate) fn write_line(&self, question: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}: {}", Plain(&question.replace('\t', " ")), summary(self).unwrap_or_default())?;
        match (&self.path, &self.states) {
            (Some((states, _)), _) => writeln!(out, ": {}", joined(states.iter(), " → ")),
            (_, Some(next)) if next.len() > 0 => writeln!(out, ": {}", joined(next.iter(), ", ")),
            _ => writeln!(out),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message() {
            Some(message) => Plain(message).fmt(f),
            None => f.pad(summary(self).as_deref().unwrap_or(self.status().name())),
        }
    }
}

impl Error for Answer {}

fn write(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    if let Some(trace) = &answer.trace {
        trace_table(trace, out)?;
    }
    let way = answer.path.as_ref().map(|(states, names)| (states, names));
    match (way.or(answer.nearest.as_ref().map(|nearest| (&nearest.states, &nearest.moves))), &answer.picture) {
        (Some((_, names)), Some(picture)) => writeln!(out, "{picture}\n{}", moves(names.iter(), answer.has_steps))?,
        (Some((states, names)), None) => path(states, names, answer.has_steps, out)?,
        _ => {}
    }
    for RankedPath { length, states, moves: names } in answer.ranked.iter() {
        let names = (!names.iter().eq(states.iter().skip(1)))
            .then(|| format!("    ({})", moves(names.iter(), answer.has_steps)));
        writeln!(out, "{:>4}  {}{}", Length::Cost(*length), joined(states.iter(), " → "), names.unwrap_or_default())?;
    }
    if let Some(listing) = &answer.paths {
        for [states, names] in answer.writing.take_paths(listing, PathList::with_moves) {
            // A move that is named by the state it reaches adds nothing.
            let names = (names != states[1..])
                .then(|| format!("    ({})", moves(names.iter().map(String::as_str), answer.has_steps)));
            writeln!(out, "{}{}", joined(states.iter().map(String::as_str), " → "), names.unwrap_or_default())?;
        }
    }
    if let Some(census) = &answer.census {
        write!(out, "{census}")?;
        if census.farthest.len() > 0 {
            let label = if answer.stopped().is_some() { "in the last level counted" } else { "farthest" };
            writeln!(out, "{label}: {}", joined(census.farthest.iter(), "  "))?;
        }
    }
    match (answer.field(), &answer.distances) {
        (Some(field), _) => distance_field(field, &answer.writing, out)?,
        (_, Some(list)) => answer
            .writing
            .take_in_time(list.iter(), 256)
            .try_for_each(|(state, distance)| writeln!(out, "{distance:>4}  {}", Plain(&state)))?,
        _ => {}
    }
    if let Some(report) = &answer.report {
        write!(out, "{}", answer.writing.lines_in_time(&report.text))?;
    }
    if answer.writing.is_late() {
        writeln!(out, "… the time limit ended this list early")?;
    }
    for (number, state) in answer.states.iter().flat_map(Strings::iter).enumerate() {
        match answer
            .next_moves
            .as_ref()
            .map(|names| names.get(number))
            .filter(|&name| answer.has_steps || name != state)
        {
            Some(name) => writeln!(out, "{}  {}", Plain(state), moves([name].into_iter(), answer.has_steps))?,
            None => writeln!(out, "{}", Plain(state))?,
        }
    }
    if let Some(check) = answer.check.as_ref().filter(|_| answer.stopped().is_some()) {
        writeln!(out, "{}", legality(check))?;
    }
    let effort = answer.method.filter(|_| answer.message().is_none() && answer.report.is_none()).map(|method| {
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
