//! A request, read from JSON or built key by key.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::Field;
use super::general::{Query, Setup};
use super::puzzles::puzzle_specs;
use super::question::QuestionKind;
use crate::Cost;
use crate::data::numbered_edges::NumberedEdges;
use crate::data::{Weights, message, quoted, refuse};
use crate::options::{Input, OptionSpec, OptionValue, Value};

/// The command line gives the puzzle as its subcommand, so this key is in no table.
const PUZZLE: OptionSpec = OptionSpec::text("puzzle", "NAME", "The puzzle");
/// These two are for a session, and so are not on the command line.
const NAME: OptionSpec = OptionSpec::text("name", "NAME", "Keep the puzzle under this name");
const FORGET: OptionSpec = OptionSpec::flag("forget", "Keep it no longer");

/// A question about a puzzle. `docs/requests.md` lists the keys.
///
/// Making a request never fails. One with a bad key or value is answered with an error that names the first.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::request::{Controls, Request, Session};
///
/// let request = Request::new("lock")
///     .with("start", "00")
///     .with("goal", "22")
///     .with("dead", ["01", "20"])
///     .with("count", true)
///     .with("timeout", Duration::from_secs(5));
/// assert_eq!(Session::new().answer(&request, &Controls::new()).count(), Some("2"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(crate) id: Option<Box<RawValue>>,
    /// The name under which a session keeps the puzzle, and whether it is to do so no longer.
    pub(crate) name: Option<String>,
    pub(crate) forget: bool,
    pub(crate) setup: Setup,
    pub(crate) query: Query,
    /// What is wrong with the first bad key or value.
    pub(crate) fault: Option<String>,
}

impl Request {
    /// Starts a request about a built-in puzzle. To ask a loaded [`Puzzle`](crate::request::Puzzle), start from
    /// [`Request::default`] instead.
    pub fn new(puzzle: &str) -> Self {
        Self::default().with(PUZZLE.key, puzzle)
    }

    /// Gives a key a value, in place of any that it had.
    ///
    /// Keys, values and checks are those of JSON. For a file, a text is its name and a list is its lines.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<OptionValue>) -> Self {
        self.set(key, &[value.into().0]);
        self.check();
        self
    }

    /// Gives a key several values, as repeating its option on the command line does. They add up for
    /// [some options](OptionSpec::adds_up), such as files of words. For any other the last wins.
    #[must_use]
    pub fn with_each(mut self, key: &str, values: impl IntoIterator<Item: Into<OptionValue>>) -> Self {
        self.set(key, &Vec::from_iter(values.into_iter().map(|value| value.into().0)));
        self.check();
        self
    }

    /// Gives the puzzle its costs as numbers, which may be floats: one for each cell of a grid row by row, for each
    /// edge of a graph in order, or for each wheel of a lock.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Request, Session};
    ///
    /// let request = Request::new("lock").with_costs([1, 5]).with("start", "00").with("goal", "21");
    /// assert_eq!(Session::new().answer(&request, &Controls::new()).cost().unwrap(), 7);
    /// ```
    #[must_use]
    pub fn with_costs(mut self, costs: impl IntoIterator<Item: Into<Cost>>) -> Self {
        match Weights::collect(costs) {
            Ok(weights) => self.setup.costs = Some(weights.into()),
            Err(error) => self.fault = self.fault.or(Some(error.to_string())),
        }
        self
    }

    /// Gives a graph its edges as numbers, in place of a file. Its vertices are named 0 to one below `vertices`.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Request, Session};
    ///
    /// let request = Request::new("graph").with_edges(4, [(0, 1), (1, 3)]).with("start", "3").with("goal", "0");
    /// assert_eq!(Session::new().answer(&request, &Controls::new()).distance(), Some(2));
    /// ```
    #[must_use]
    pub fn with_edges(mut self, vertices: u32, ends: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let ends = Vec::from_iter(ends);
        match ends.iter().map(|&(from, to)| from.max(to)).max().filter(|&last| last >= vertices) {
            Some(last) => self.fault = self.fault.or(Some(format!("the graph has no vertex {last}"))),
            None => self.setup.numbered_edges = Some(NumberedEdges { vertices, ends }.into()),
        }
        self
    }

    /// Reads a request. One that is malformed is answered with an error that says how, and carries its `id`.
    pub fn from_json(json: &str) -> Self {
        let mut request = Self::default();
        let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
        if let Err(error) = reader.deserialize_map(Members(&mut request)).and_then(|()| reader.end()) {
            request.fault = Some(format!("the request is not a JSON object: {error}"));
        }
        request.check();
        request
    }

    /// Every file that the request would open.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.setup.files().chain(self.query.files())
    }

    /// Reads the `id` even after a bad key, so that the error can carry it.
    fn set(&mut self, key: &str, inputs: &[Input]) {
        let Some(input) = inputs.last() else { return };
        if key == "id" {
            // An answer is one line, and outside its strings JSON does not need line breaks.
            self.id = RawValue::from_string(input.to_json().replace(['\n', '\r'], "")).ok();
        } else if self.fault.is_none() && !matches!(input, Input::Json(json) if json == "null") {
            self.fault = self.set_option(key, inputs).err();
        }
    }

    /// JSON may name the puzzle last, so any puzzle's option is taken here. Loading refuses another puzzle's.
    fn set_option(&mut self, key: &str, inputs: &[Input]) -> Result<(), String> {
        let read = |option: &OptionSpec| match inputs {
            [_, _, ..] if option.adds_up() => {
                inputs.iter().map(|input| Value::read(option, input)).collect::<Result<_, _>>().map(Value::sum)
            }
            _ => Value::read(option, &inputs[inputs.len() - 1]),
        };
        let own = || puzzle_specs().iter().find_map(|puzzle| puzzle.option(key));
        if key == PUZZLE.key {
            self.setup.puzzle = Field::from_value(read(&PUZZLE)?);
        } else if key == NAME.key {
            self.name = Field::from_value(read(&NAME)?);
        } else if key == FORGET.key {
            self.forget = Field::from_value(read(&FORGET)?);
        } else if let Some(option) = Query::option(key) {
            self.query.set(option, read(option)?);
        } else if let Some(option) = Setup::option(key).or_else(own) {
            let value = read(option)?;
            if option.is_per_question { self.query.set(option, value) } else { self.setup.set(option, value) }
        } else {
            let advice = if key.contains('-') { "; keys have _ for -" } else { "" };
            refuse!("there is no option {}{advice}", quoted(key));
        }
        Ok(())
    }

    /// Hands the encoding to each file, and finds the question. That is kept, since a file of pairs asks for it once a line.
    fn check(&mut self) {
        if let Some(label) = self.setup.encoding.clone() {
            self.setup.sources_mut().chain(self.query.sources_mut()).for_each(|source| source.set_encoding(&label));
        }
        let given: Vec<_> = self.query.given_options().chain(self.setup.given_options()).collect();
        self.query.checked = Some(match self.query.at {
            Some([least, most]) if least < most && self.query.sample.is_some() => {
                Err(message!("{OPT_SAMPLE} draws from one distance, so its {OPT_AT} cannot be a range"))
            }
            _ => QuestionKind::asked_by(given.iter().copied()),
        });
    }
}

/// Visits the members of a JSON object, and sets each in a request.
struct Members<'a>(&'a mut Request);

impl<'de> Visitor<'de> for Members<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key_seed(Key)? {
            let json = map.next_value::<&RawValue>()?;
            self.0.set(&key, &[Input::Json(json.get().into())]);
        }
        Ok(())
    }
}

/// Reads a key, and copies it only if it has an escape.
struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'de, str>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(key.into())
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }
}
