//! An answer as one line of JSON.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::fields::{Answer, NearestFields};
use super::length::Length;
use super::lists::{Field, PathList};
use super::trace::{TraceLine, TraceTable};
use crate::request::options::QuestionKind;
use crate::{Proof, Stop, Verdict};

impl Answer {
    /// Writes the answer as one line of JSON. It is streamed, and for `all` and `distances` it can be very long.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.write_fields(None, &mut out)
    }

    /// The line that [`write_json`](Self::write_json) writes, or `None` if it has more than `max_bytes`.
    pub fn to_json(&self, max_bytes: usize) -> Option<String> {
        let mut line = Capped { bytes: Vec::new(), max_bytes };
        self.write_json(&mut line).ok().and_then(|()| String::from_utf8(line.bytes).ok())
    }

    /// Writes the answer to a line of pairs, with that line's `start` and `goal`.
    pub(crate) fn write_pair_json(&self, [start, goal]: [Option<&str>; 2], out: &mut impl Write) -> io::Result<()> {
        self.write_fields(Some([start, goal.or(self.implied_goal.as_deref())]), out)
    }

    fn write_fields(&self, pair: Option<[Option<&str>; 2]>, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &Fields(self, pair))?;
        out.write_all(b"\n")
    }
}

/// A buffer that refuses to outgrow a limit. Some answers are made as they are written, and have no other bound.
struct Capped {
    bytes: Vec<u8>,
    max_bytes: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.max_bytes - self.bytes.len() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A JSON array whose items are made as they are written.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A JSON object whose members are made as they are written.
struct Object<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (String, V)>, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}

struct Fields<'a>(&'a Answer, Option<[Option<&'a str>; 2]>);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (answer, mut map) = (self.0, serializer.serialize_map(None)?);
        optional(&mut map, "id", answer.id.as_ref())?;
        if let Some([start, goal]) = self.1 {
            map.serialize_entry("start", &start)?;
            map.serialize_entry("goal", &goal)?;
        }
        // The time may run out while distances or an export are written, so they come before the status.
        distances(&mut map, answer)?;
        if let Some((key, text)) = answer.report.as_ref().and_then(|report| Some((report.text_key?, &report.text))) {
            map.serialize_entry(key, &format_args!("{}", answer.writing.lines_in_time(text)))?;
        }
        map.serialize_entry("status", answer.status().name())?;
        optional(&mut map, "message", answer.message())?;
        optional(&mut map, "reason", answer.proof().map(Proof::name).or(answer.stopped().map(Stop::name)))?;
        optional(&mut map, "lower_bound", answer.lower_bound)?;
        optional(&mut map, "cost_bound", answer.cost_bound.map(Length::Cost))?;
        optional(&mut map, "cost", answer.cost.map(Length::Cost))?;
        optional(&mut map, "distance", answer.distance)?;
        findings(&mut map, answer)?;
        if !answer.suggestions.is_empty() {
            map.serialize_entry("suggestions", &List(|| answer.suggestions.iter().flat_map(|(_, near)| near)))?;
        }
        optional(&mut map, "warnings", Some(&answer.warnings).filter(|warnings| !warnings.is_empty()))?;
        if let Some(method) = answer.method.filter(|_| answer.message().is_none()) {
            map.serialize_entry("method", method.name())?;
            map.serialize_entry("visited", &answer.visited)?;
            map.serialize_entry("seconds", &(answer.time.as_nanos() as f64 / 1e9))?;
        }
        map.end()
    }
}

fn distances<M: SerializeMap>(map: &mut M, answer: &Answer) -> Result<(), M::Error> {
    let Some(distances) = &answer.distances else { return Ok(()) };
    if let Some(field) = answer.field() {
        cells(map, "distances", answer, field, |row, column| field.get(row, column))?;
    } else {
        map.serialize_entry("distances", &Object(|| answer.writing.take_in_time(distances.iter(), 256)))?;
    }
    match answer.field() {
        _ if !distances.has_next_steps() || answer.writing.is_late() => {}
        Some(field) => {
            let rows = field.size().0 / field.layers().unwrap_or(1);
            let text = |(row, column): (usize, usize)| match field.layers() {
                Some(_) => format!("{},{},{column}", row / rows, row % rows),
                None => format!("{row},{column}"),
            };
            cells(map, "next_steps", answer, field, |row, column| field.next_step(row, column).map(text))?;
        }
        None => {
            map.serialize_entry("next_steps", &Object(|| answer.writing.take_in_time(distances.next_steps(), 256)))?
        }
    }
    optional(map, "distances_cut", answer.writing.is_late().then_some(true))
}

/// Writes a value for each cell of a map, in rows, and for voxels in layers of rows.
fn cells<M: SerializeMap, T: Serialize>(
    map: &mut M,
    key: &str,
    answer: &Answer,
    field: Field,
    value: impl Fn(usize, usize) -> T + Copy,
) -> Result<(), M::Error> {
    let (rows, columns) = field.size();
    let row = move |row| List(move || (0..columns).map(move |column| value(row, column)));
    let Some(layers) = field.layers() else {
        return map.serialize_entry(key, &List(|| answer.writing.take_in_time(0..rows, 8).map(row)));
    };
    let layer = |layer: usize| List(move || (layer * (rows / layers)..(layer + 1) * (rows / layers)).map(row));
    map.serialize_entry(key, &List(|| answer.writing.take_in_time(0..layers, 1).map(layer)))
}

/// The fields that depend on the question.
fn findings<M: SerializeMap>(map: &mut M, answer: &Answer) -> Result<(), M::Error> {
    if let Some((states, moves)) = &answer.path {
        map.serialize_entry("path", &List(|| states.iter()))?;
        map.serialize_entry("moves", &List(|| moves.iter()))?;
    }
    optional(map, "nearest", answer.nearest.as_deref())?;
    if !answer.ranked.is_empty() {
        map.serialize_entry("paths", &List(|| answer.ranked.iter().map(|path| List(|| path.states.iter()))))?;
        map.serialize_entry("path_moves", &List(|| answer.ranked.iter().map(|path| List(|| path.moves.iter()))))?;
        map.serialize_entry("path_lengths", &List(|| answer.ranked.iter().map(|path| Length::Cost(path.length))))?;
    }
    optional(map, "count", answer.count.as_ref())?;
    if let Some(listing) = &answer.paths {
        map.serialize_entry("paths", &List(|| answer.writing.take_paths(listing, PathList::iter)))?;
        optional(map, "paths_cut", answer.writing.is_late().then_some(true))?;
    }
    if let Some(census) = &answer.census {
        if let Some((levels, states)) = &census.huge {
            map.serialize_entry("levels", &List(|| levels.iter().map(ToString::to_string)))?;
            map.serialize_entry("states", &states.to_string())?;
        } else {
            map.serialize_entry("levels", &census.levels)?;
            map.serialize_entry("states", &census.levels.iter().sum::<u64>())?;
        }
        optional(
            map,
            "farthest",
            (answer.question == QuestionKind::Census).then_some(List(|| census.farthest.iter())),
        )?;
        optional(map, "resumed_at", census.resumed_at)?;
    }
    if let Some(states) = &answer.states {
        let key = match answer.question {
            QuestionKind::Sample => "samples",
            QuestionKind::AllStates => "on_path",
            _ => "next",
        };
        map.serialize_entry(key, &List(|| states.iter()))?;
    }
    optional(map, "next_moves", answer.next_moves.as_ref().map(|moves| List(|| moves.iter())))?;
    if let Some(check) = &answer.check {
        map.serialize_entry("legal", &check.bad_step.is_none())?;
        optional(map, "optimal", answer.verdict().map(|verdict| verdict == Verdict::Shortest))?;
        optional(map, "step", check.bad_step)?;
        optional(map, "path_cost", check.cost.filter(|_| check.bad_step.is_none()).map(Length::Cost))?;
    }
    for (key, value) in answer.report.iter().flat_map(|report| &report.fields) {
        map.serialize_entry(key, value)?;
    }
    if let Some(trace) = &answer.trace {
        map.serialize_entry("trace", &List(|| trace.rows.iter().map(|line| Step(trace, line))))?;
        map.serialize_entry("trace_cut", &trace.is_cut)?;
    }
    Ok(())
}

fn optional<M: SerializeMap>(map: &mut M, key: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

impl Serialize for NearestFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("gap", &Length::Cost(self.gap))?;
        optional(&mut map, "cost", self.cost.map(Length::Cost))?;
        map.serialize_entry("distance", &self.distance)?;
        map.serialize_entry("path", &List(|| self.states.iter()))?;
        map.serialize_entry("moves", &List(|| self.moves.iter()))?;
        map.end()
    }
}

struct Step<'a>(&'a TraceTable, &'a TraceLine);

impl Serialize for Step<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self(trace, line), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("state", trace.states.get(line.state))?;
        map.serialize_entry("distance", &line.distance)?;
        map.serialize_entry("side", line.side_name())?;
        for (key, states) in ["discovered", "known", "dead"].into_iter().zip(trace.lists(line)) {
            map.serialize_entry(key, &List(|| states.clone()))?;
        }
        map.end()
    }
}
