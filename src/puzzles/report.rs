//! The answer to a question that only one puzzle has.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Method, Stop};

/// What a puzzle's own question found, in both of an answer's written forms.
pub(crate) struct Report {
    /// The fields that it adds to the answer's JSON, in order.
    pub fields: Vec<(&'static str, Box<RawValue>)>,
    /// Whole lines for a person, which must be safe to print on a terminal.
    pub text: String,
    pub method: Method,
    /// The limit that stopped the work, if one did. The report then holds what was finished.
    pub stopped: Option<Stop>,
}

/// One of a report's [fields](Report::fields).
pub(crate) fn field(key: &'static str, value: &impl Serialize) -> (&'static str, Box<RawValue>) {
    (key, to_raw_value(value).expect("a report holds only plain data"))
}
