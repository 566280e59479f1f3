//! Reads an option's value as the kind that the option declares.

use std::time::Duration;

use super::input::Input;
use super::spec::{Kind, OptionSpec};
use crate::Cost;
use crate::data::{TextList, alternatives, option_name, quoted};
use crate::formats::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Flag(bool),
    /// Also a choice, or the name of a file to write.
    Text(String),
    List(TextList),
    Number(u64),
    Range([u64; 2]),
    Time(Duration),
    Bytes(usize),
    File(Source),
}

impl Value {
    /// The error names the option, and says what it takes.
    pub fn read(option: &OptionSpec, input: &Input) -> Result<Self, String> {
        let choices = || option.value_name.split('|');
        let (value, wanted) = match option.kind {
            Kind::Flag => (input.flag().map(Self::Flag), "true or false"),
            Kind::Text | Kind::OutputFile(_) => (input.text().map(Self::Text), "text"),
            Kind::Path => (
                input.text().filter(|name| !["", "-"].contains(&&**name)).map(Self::Text),
                "the name of a file or folder",
            ),
            Kind::List => (list(input).map(Self::List), "a list of texts"),
            Kind::Number => (input.text().and_then(number).map(Self::Number), "a whole number"),
            Kind::Range => (input.text().and_then(range).map(Self::Range), "a whole number, or a range such as 5-7"),
            Kind::Seconds => (input.text().and_then(seconds).map(Self::Time), "a number of seconds"),
            Kind::Size => (input.text().and_then(size).map(Self::Bytes), "a size such as 512M or 4G"),
            Kind::Cost => {
                (input.text().filter(|text| text.parse::<Cost>().is_ok()).map(Self::Text), "a number, 0 or more")
            }
            Kind::File => (file(option.key, input).map(Self::File), "a file's name or a list of its lines"),
            Kind::Choice => {
                let choice = input.text().filter(|text| choices().any(|choice| choice == text));
                return choice.map(Self::Text).ok_or_else(|| wrong_value(option.key, &alternatives(choices()), input));
            }
        };
        let value = value.ok_or_else(|| wrong_value(option.key, wanted, input))?;
        value.check(option).map(|()| value)
    }

    /// One value for the files or the texts of an option that adds up.
    pub fn sum(values: Vec<Self>) -> Self {
        let (mut sources, mut texts) = (Vec::new(), TextList::default());
        for value in values {
            match value {
                Self::File(source) => sources.push(source),
                Self::Text(text) => texts.push(&text),
                _ => unreachable!("only files and texts add up"),
            }
        }
        if sources.is_empty() { Self::List(texts) } else { Self::File(Source::several(sources)) }
    }

    fn check(&self, option: &OptionSpec) -> Result<(), String> {
        match (self, option.kind) {
            (&Self::Number(number), _) if number > option.max => {
                Err(format!("{} takes at most {}", option_name(option.key), option.max))
            }
            // This also keeps a mistyped command from overwriting its own input.
            (Self::Text(name), Kind::OutputFile(extension))
                if !name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension)) =>
            {
                let (flag, format) = (option_name(option.key), extension.to_uppercase());
                Err(format!("{flag} writes a {format}, so its file's name must end in .{extension}"))
            }
            _ => Ok(()),
        }
    }

    /// `false` and an empty list mean the same as leaving the option out.
    pub fn is_given(&self) -> bool {
        match self {
            Self::Flag(is_set) => *is_set,
            Self::List(list) => !list.is_empty(),
            _ => true,
        }
    }

    /// Its text, or the name by which its file was given.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::File(source) => source.argument(),
            _ => None,
        }
    }

    /// Its text, or the names by which its files were given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let (text, parts) = if let Self::File(source) = self { (None, source.parts()) } else { (self.name(), &[][..]) };
        text.into_iter().chain(parts.iter().filter_map(Source::argument))
    }

    /// The bytes that it holds as a list or as a file's content.
    pub fn inline_bytes(&self) -> usize {
        match self {
            Self::List(list) => list.bytes(),
            Self::File(source) => source.inline_bytes(),
            _ => 0,
        }
    }
}

fn wrong_value(key: &str, wanted: &str, input: &Input) -> String {
    let given = input.text().unwrap_or_else(|| input.to_json().into_owned());
    format!("{} takes {wanted}, not {}", option_name(key), quoted(&given))
}

fn list(input: &Input) -> Option<TextList> {
    let mut list = TextList::default();
    input.each_text(|text| list.push(text)).then_some(list)
}

/// Also takes `1e9` and `1_000_000`.
fn number(text: String) -> Option<u64> {
    let text = text.replace('_', "");
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
    text.parse().ok().or_else(|| text.parse().ok().filter(is_whole).map(|number: f64| number as u64))
}

fn range(text: String) -> Option<[u64; 2]> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((&text, &text));
    Some([number(least.trim().into())?, number(most.trim().into())?]).filter(|[least, most]| least <= most)
}

fn seconds(text: String) -> Option<Duration> {
    let seconds = text.trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: String) -> Option<usize> {
    let text = text.to_ascii_uppercase();
    let text = text.strip_suffix("IB").or(text.strip_suffix('B')).unwrap_or(&text);
    let unit = "KMGT".chars().zip(1..).find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power)));
    let (number, power) = unit.unwrap_or((text, 0));
    let number = number.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0)?;
    Some((number * 1024f64.powi(power)) as usize)
}

/// A file's name, a list of its lines, or any other JSON array or object as the file's own text.
fn file(key: &str, input: &Input) -> Option<Source> {
    match input {
        Input::Text(name) => Some(Source::from_argument(name.clone())),
        Input::Json(json) if !json.starts_with(['[', '{']) => {
            serde_json::from_str::<String>(json).ok().map(Source::from_argument)
        }
        _ => {
            let mut lines = String::new();
            let are_lines = input.each_text(|line| lines.extend([line, "\n"]));
            Some(if are_lines {
                Source::named_list(key, lines)
            } else {
                Source::named_text(key, input.to_json().into_owned())
            })
        }
    }
}
