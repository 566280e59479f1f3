//! The answer to a question that only one puzzle has.

use std::fmt::Display;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Method, Stop};

/// What a puzzle's own question found, in both of an answer's written forms.
pub(crate) struct Report {
    /// The fields that it adds to the answer's JSON, in order.
    pub fields: Vec<(&'static str, Box<RawValue>)>,
    /// Whole lines for a person, which must be safe to print on a terminal.
    pub text: Box<dyn Display + Send + Sync>,
    /// The key under which JSON has that text too, if it does.
    pub text_key: Option<&'static str>,
    pub method: Method,
    /// The limit that stopped the work, if one did. The report then holds what was finished.
    pub stopped: Option<Stop>,
}

impl Report {
    /// A finished report with no fields.
    pub fn of_text(text: impl Display + Send + Sync + 'static, method: Method) -> Self {
        Self { fields: Vec::new(), text: Box::new(text), text_key: None, method, stopped: None }
    }
}

/// One of a report's [fields](Report::fields).
pub(crate) fn field(key: &'static str, value: &impl Serialize) -> (&'static str, Box<RawValue>) {
    (key, to_raw_value(value).expect("a report holds only plain data"))
}
