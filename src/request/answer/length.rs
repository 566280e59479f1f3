//! The length of a path as an answer writes it: in moves, or as a cost.

use std::fmt;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::Cost;

#[derive(Clone, Copy)]
pub(crate) enum Length {
    Moves(u32),
    Cost(Cost),
}

/// A decimal keeps all its digits.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Moves(moves) => serializer.serialize_u32(moves),
            Self::Cost(cost) => match cost.to_u128() {
                Some(whole) => serializer.serialize_u128(whole),
                None => RawValue::from_string(cost.to_string()).map_err(S::Error::custom)?.serialize(serializer),
            },
        }
    }
}

/// For a person, a cost of many places is cut to a few.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Cost(cost) => {
                let text = cost.to_string();
                let is_long = cost.to_f64() >= 1.0 && text.split_once('.').is_some_and(|(_, places)| places.len() > 9);
                f.pad_integral(true, "", &if is_long { format!("{cost:.3}") } else { text })
            }
        }
    }
}
