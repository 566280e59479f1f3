//! Reads a request's keys, and checks that they go together.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::{Source, TextList, quoted, refuse};
use crate::runtime::budget::Limits;
use crate::runtime::threads::{MAX_THREADS, Threads};

/// A question about a puzzle. See the [module](super) for an example, and `docs/requests.md` for the keys.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub(super) id: Option<Box<RawValue>>,
    pub(super) setup: Setup,
    pub(super) query: Query,
    /// What is wrong with the request as it was written.
    pub(super) fault: Option<String>,
}

/// Declares a group of keys. Each field's name is its key, and its type says how to read it.
macro_rules! keys {
    ($(#[$meta:meta])* $group:ident { $($key:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(super) struct $group {
            $(pub $key: $type,)*
        }

        impl $group {
            /// Reads one key, or returns `None` if it is not in this group.
            fn read(&mut self, key: &str, json: &str) -> Option<Result<(), &'static str>> {
                match key {
                    $(stringify!($key) => Some(Value::read(stringify!($key), json).map(|value| self.$key = value)),)*
                    _ => None,
                }
            }

            /// The keys that have a value.
            pub fn given(&self) -> impl Iterator<Item = &'static str> {
                [$((self.$key != <$type>::default()).then_some(stringify!($key)),)*].into_iter().flatten()
            }
        }
    };
}

keys! {
    /// What a puzzle is loaded from.
    Setup {
        puzzle: Option<String>,
        dead_file: Option<Source>,
        list: Option<Source>,
        no_names: bool,
        column: Option<String>,
        edits: bool,
        symbols: TextList,
        turn: Option<String>,
        wrap: bool,
        masks: Option<Source>,
        map: Option<Source>,
        wall: Option<String>,
        moves: Option<String>,
        corners: Option<String>,
        from_cells: Option<String>,
        to_cells: Option<String>,
        rules: Option<Source>,
        only: TextList,
        metric: Option<String>,
        inverses: bool,
        edges: Option<Source>,
        directed: bool,
        header: bool,
    }
}

keys! {
    /// What is asked of a loaded puzzle.
    Query {
        start: Option<String>,
        goal: Option<String>,
        from: TextList,
        to: TextList,
        scramble: Option<String>,
        dead: TextList,
        no_path: bool,
        count: bool,
        all: bool,
        limit: Option<u64>,
        census: bool,
        distances: bool,
        hint: bool,
        check: Option<Source>,
        sample: Option<u64>,
        at: Option<u64>,
        seed: Option<u64>,
        pairs: Option<Source>,
        stats: bool,
        length: Option<u64>,
        histogram: bool,
        trace: bool,
        image: Option<String>,
        method: Option<Breadth>,
        threads: Option<u64>,
        max_depth: Option<u64>,
        max_states: Option<u64>,
        timeout: Option<Duration>,
        max_memory: Option<Bytes>,
        quiet: bool,
        json: bool,
    }
}

/// The value of `method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breadth {
    Auto,
    OneWay,
    BothWays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bytes(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Question {
    #[default]
    Path,
    Count,
    All,
    Census,
    Distances,
    Hint,
    Check,
    Sample,
    Stats,
    Trace,
}

impl Question {
    pub fn has_goals(self) -> bool {
        !matches!(self, Self::Census | Self::Distances | Self::Sample | Self::Stats)
    }
}

/// A key as the command line spells it.
pub(super) fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

impl Request {
    /// Reads a request. One that is malformed is answered with an error that says how, and carries its `id`.
    pub fn from_json(json: &str) -> Self {
        let mut request = Self::default();
        let mut reader = serde_json::Deserializer::from_str(json.trim_start_matches('\u{feff}'));
        if let Err(error) = reader.deserialize_map(&mut request).and_then(|()| reader.end()) {
            request.fault = Some(format!("the request is not a JSON object: {error}"));
        }
        request
    }

    /// Every file that the request would open.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        let own = [&self.query.check, &self.query.pairs].into_iter().filter_map(path_of);
        self.setup.files().chain(own).chain(self.query.image.as_deref())
    }
}

fn path_of(source: &Option<Source>) -> Option<&str> {
    source.as_ref()?.argument()
}

impl Setup {
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let rules = path_of(&self.rules).filter(|name| !crate::puzzles::perm::BUILT_IN.contains(name));
        [&self.dead_file, &self.list, &self.masks, &self.map, &self.edges].into_iter().filter_map(path_of).chain(rules)
    }

    /// The bytes of text that it carries.
    pub fn inline_bytes(&self) -> usize {
        let sources = [&self.dead_file, &self.list, &self.masks, &self.map, &self.edges, &self.rules];
        let bytes = |source: &Option<Source>| source.as_ref().map_or(0, Source::inline_bytes);
        sources.into_iter().map(bytes).sum::<usize>() + self.symbols.bytes() + self.only.bytes()
    }
}

impl Query {
    /// The one question that is asked, if the keys agree.
    pub fn question(&self) -> Result<Question, String> {
        let flags = [
            (self.count && !self.all, Question::Count, "count"),
            (self.all, Question::All, "all"),
            (self.census, Question::Census, "census"),
            (self.distances, Question::Distances, "distances"),
            (self.hint, Question::Hint, "hint"),
            (self.check.is_some(), Question::Check, "check"),
            (self.sample.is_some(), Question::Sample, "sample"),
            (self.stats, Question::Stats, "stats"),
            (self.trace, Question::Trace, "trace"),
        ];
        let mut asked = flags.into_iter().filter(|(is_given, ..)| *is_given);
        let question = match (asked.next(), asked.next()) {
            (Some((.., first)), Some((.., second))) => refuse!("--{first} and --{second} are two questions; ask one"),
            (first, _) => first.map_or(Question::Path, |(_, question, _)| question),
        };
        let is = |questions: &[Question]| questions.contains(&question);
        let is_png = self.image.as_ref().is_some_and(|file| file.to_ascii_lowercase().ends_with(".png"));
        let needs = [
            (self.limit.is_some(), is(&[Question::All, Question::Trace]), "--limit goes with --all or --trace"),
            (self.at.is_some() || self.seed.is_some(), is(&[Question::Sample]), "--at and --seed go with --sample"),
            (self.sample.is_some(), self.at.is_some(), "--sample needs --at, the distance to sample from"),
            (self.length.is_some() || self.histogram, self.stats, "--length and --histogram go with --stats"),
            (
                self.pairs.is_some(),
                is(&[Question::Path, Question::Count, Question::Hint]),
                "--pairs goes with the path, --count or --hint",
            ),
            (
                self.image.is_some(),
                is(&[Question::Path, Question::Distances]) && self.pairs.is_none(),
                "--image goes with one path or --distances",
            ),
            // This also keeps a slip of the hand from writing over the map.
            (self.image.is_some(), is_png, "--image writes a PNG, so its file's name must end in .png"),
            (self.threads.is_some(), self.threads <= Some(MAX_THREADS as u64), "--threads takes at most 1024"),
        ];
        match needs.into_iter().find(|&(is_given, is_met, _)| is_given && !is_met) {
            Some((.., message)) => refuse!("{message}"),
            None => Ok(question),
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            states: self.max_states,
            time: self.timeout,
            memory: self.max_memory.map(|bytes| bytes.0),
            threads: Threads::own(self.threads.unwrap_or(0) as usize),
            ..Limits::default()
        }
    }

    pub fn depth_limit(&self) -> Option<u32> {
        self.max_depth.and_then(|depth| depth.try_into().ok())
    }
}

impl<'de> Visitor<'de> for &mut Request {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    /// Reads on past a bad key, so that the error can carry an `id` that comes after it.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        #[derive(serde::Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
        while let Some((Key(key), raw)) = map.next_entry::<Key, &RawValue>()? {
            let json = raw.get();
            if key == "id" {
                // An answer is one line, and outside its strings JSON does not need line breaks.
                self.id = RawValue::from_string(json.replace(['\n', '\r'], "")).ok();
            } else if json != "null" && self.fault.is_none() {
                self.fault = match self.query.read(&key, json).or_else(|| self.setup.read(&key, json)) {
                    Some(Ok(())) => None,
                    Some(Err(wanted)) => {
                        Some(format!("{} takes {wanted}, not {}", flag(&key), quoted(json.trim_matches('"'))))
                    }
                    None if key.contains('-') => {
                        Some(format!("there is no option {}; keys have _ for -", quoted(&key)))
                    }
                    None => Some(format!("there is no option {}", quoted(&key))),
                };
            }
        }
        Ok(())
    }
}

/// Something that a key can hold. The error says what was wanted.
trait Value: Sized {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str>;
}

impl<T: Value> Value for Option<T> {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        T::read(key, json).map(Some)
    }
}

impl Value for bool {
    fn read(_: &'static str, json: &str) -> Result<Self, &'static str> {
        json.parse().map_err(|_| "true or false")
    }
}

/// A number stands for its own digits, since states and names are often numbers.
impl Value for String {
    fn read(_: &'static str, json: &str) -> Result<Self, &'static str> {
        let is_number = json.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if is_number { Ok(json.to_owned()) } else { serde_json::from_str(json).map_err(|_| "text") }
    }
}

impl Value for TextList {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        let mut list = Self::default();
        each_text(key, json, |text| list.push(text)).map(|()| list)
    }
}

/// Hands `take` each text of an array, or a lone text. No item is kept, since an array may have millions.
fn each_text(key: &'static str, json: &str, mut take: impl FnMut(&str)) -> Result<(), &'static str> {
    struct Items<F>(F);

    impl<'de, F: FnMut(&str) -> bool> Visitor<'de> for Items<F> {
        type Value = bool;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<bool, A::Error> {
            while let Some(item) = items.next_element::<&RawValue>()? {
                if !self.0(item.get()) {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }

    let mut take = |item: &str| String::read(key, item).map(|text| take(&text)).is_ok();
    let are_texts = match json.starts_with('[') {
        true => serde_json::Deserializer::from_str(json).deserialize_seq(Items(take)).unwrap_or(false),
        false => take(json),
    };
    are_texts.then_some(()).ok_or("a list of texts")
}

/// A path, a list of lines, or any other JSON as the file's own text.
impl Value for Source {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        if !json.starts_with(['[', '{']) {
            return serde_json::from_str(json)
                .map(Self::from_argument)
                .map_err(|_| "a file's name or a list of its lines");
        }
        let mut lines = String::new();
        let are_lines = each_text(key, json, |line| lines.extend([line, "\n"])).is_ok();
        Ok(Self::named_text(key, if are_lines { lines } else { json.to_owned() }))
    }
}

impl Value for u64 {
    /// Also takes `1e9` and `1_000_000`.
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        let text = String::read(key, json).unwrap_or_default().replace('_', "");
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
        text.parse()
            .ok()
            .or_else(|| text.parse().ok().filter(is_whole).map(|number: f64| number as u64))
            .ok_or("a whole number")
    }
}

impl Value for Duration {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        let seconds = String::read(key, json).ok().and_then(|text| text.trim_end_matches('s').parse::<f64>().ok());
        let seconds = seconds.filter(|&seconds| seconds >= 0.0).ok_or("a number of seconds")?;
        Ok(Self::try_from_secs_f64(seconds).unwrap_or(Self::MAX))
    }
}

impl Value for Bytes {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        let text = String::read(key, json).unwrap_or_default().to_ascii_uppercase();
        let text = text.strip_suffix("IB").or(text.strip_suffix('B')).unwrap_or(&text);
        let unit = "KMGT".chars().zip(1..).find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power)));
        let (number, power) = unit.unwrap_or((text, 0));
        let number = number.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
        number.map(|number| Self((number * 1024f64.powi(power)) as usize)).ok_or("a size such as 512M or 4G")
    }
}

impl Value for Breadth {
    fn read(key: &'static str, json: &str) -> Result<Self, &'static str> {
        match String::read(key, json).as_deref() {
            Ok("auto") => Ok(Self::Auto),
            Ok("bfs") => Ok(Self::OneWay),
            Ok("bidirectional") => Ok(Self::BothWays),
            _ => Err("auto, bfs or bidirectional"),
        }
    }
}
