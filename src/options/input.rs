//! An option's value as it was given, before it is read as the option's kind.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::data::TextList;

/// A value for [`Request::with`](crate::request::Request::with).
///
/// It is made from a `bool`, a number, a [`Duration`], a text, or an array, slice or vector of texts.
#[derive(Clone, Debug)]
pub struct OptionValue(pub(crate) Input<'static>);

#[derive(Clone, Debug)]
pub(crate) enum Input<'a> {
    /// One JSON value, not yet parsed. Flags and numbers always take this form.
    Json(Cow<'a, str>),
    Text(String),
    List(TextList),
}

impl Input<'_> {
    pub fn flag(&self) -> Option<bool> {
        if let Self::Json(json) = self { json.parse().ok() } else { None }
    }

    /// A text, or a number's own digits: states and names are often numbers.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Json(json) => json_text(json),
            Self::Text(text) => Some(text.clone()),
            Self::List(_) => None,
        }
    }

    /// Calls `take` with each text of a list, or with a lone text, and returns whether all items were texts.
    /// No item is kept, since a list may have millions.
    pub fn each_text(&self, mut take: impl FnMut(&str)) -> bool {
        match self {
            Self::List(list) => {
                list.iter().for_each(take);
                true
            }
            Self::Json(json) if json.starts_with('[') => {
                serde_json::Deserializer::from_str(json).deserialize_seq(EachText(take)).unwrap_or(false)
            }
            _ => self.text().map(|text| take(&text)).is_some(),
        }
    }

    pub fn to_json(&self) -> Cow<'_, str> {
        match self {
            Self::Json(json) => Cow::Borrowed(json),
            Self::Text(text) => serde_json::Value::from(text.as_str()).to_string().into(),
            Self::List(list) => serde_json::Value::from_iter(list.iter()).to_string().into(),
        }
    }
}

fn json_text(json: &str) -> Option<String> {
    let is_number = json.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    if is_number { Some(json.to_owned()) } else { serde_json::from_str(json).ok() }
}

/// Visits a JSON array for [`Input::each_text`].
struct EachText<F>(F);

impl<'de, F: FnMut(&str)> Visitor<'de> for EachText<F> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<bool, A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            let Some(text) = json_text(item.get()) else { return Ok(false) };
            self.0(&text);
        }
        Ok(true)
    }
}

macro_rules! from_literals {
    ($($type:ty),*) => {
        $(impl From<$type> for OptionValue {
            fn from(value: $type) -> Self {
                Self(Input::Json(value.to_string().into()))
            }
        })*
    };
}

from_literals!(bool, i32, i64, u32, u64, usize, f64);

impl From<Duration> for OptionValue {
    fn from(time: Duration) -> Self {
        time.as_secs_f64().into()
    }
}

impl From<String> for OptionValue {
    fn from(text: String) -> Self {
        Self(Input::Text(text))
    }
}

impl From<&String> for OptionValue {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for OptionValue {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: AsRef<str>> From<&[T]> for OptionValue {
    fn from(texts: &[T]) -> Self {
        let mut list = TextList::default();
        texts.iter().for_each(|text| list.push(text.as_ref()));
        Self(Input::List(list))
    }
}

impl<T: AsRef<str>, const N: usize> From<[T; N]> for OptionValue {
    fn from(texts: [T; N]) -> Self {
        texts[..].into()
    }
}

impl<T: AsRef<str>> From<Vec<T>> for OptionValue {
    fn from(texts: Vec<T>) -> Self {
        texts[..].into()
    }
}
