//! The error of every reader and every puzzle.

use std::fmt;

use super::messages::Plain;
use super::option_names::OptionStyle;
#[cfg(feature = "storage")]
use crate::StorageError;
use crate::{CostError, Stop};

/// Why a puzzle could not be read or built, or a question could not be put to it.
///
/// ```
/// use wavemeet::Stop;
/// use wavemeet::puzzles::PuzzleError;
///
/// fn advice(error: &PuzzleError) -> String {
///     match error {
///         PuzzleError::Stopped(reason) => format!("try again with more {reason}"),
///         other => other.to_string(),
///     }
/// }
/// assert_eq!(advice(&Stop::Memory.into()), "try again with more memory");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The input is bad or cannot be read. The message names the cause, and its wording may change.
    Input(Message),
    /// The work reached a limit or was cancelled. The input may well be good.
    Stopped(Stop),
}

/// What is wrong with some input. Any option that it names is written as the method that sets it.
#[derive(Clone, PartialEq, Eq)]
pub struct Message(pub(crate) String);

/// Control characters are escaped, so the text is safe to print on a terminal.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Plain(&OptionStyle::Method.apply(&self.0)).fmt(f)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OptionStyle::Method.apply(&self.0).fmt(f)
    }
}

impl PuzzleError {
    /// Changes the message about bad input, for example to add its place. A stop stays as it is.
    pub(crate) fn map_message<M: Into<Self>>(self, change: impl FnOnce(String) -> M) -> Self {
        match self {
            Self::Input(message) => change(message.0).into(),
            stopped => stopped,
        }
    }

    /// Adds a file's name and a line's number to the message.
    pub(crate) fn at_line(self, file: &str, line: usize) -> Self {
        self.map_message(|fault| format!("{file}, line {line}: {fault}"))
    }

    /// Adds a file's name to the message.
    pub(crate) fn in_file(self, file: &str) -> Self {
        self.map_message(|fault| format!("{file}: {fault}"))
    }
}

/// Control characters are escaped, so the text is safe to print on a terminal.
impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) => message.fmt(f),
            Self::Stopped(Stop::Cancelled) => f.write_str("cancelled"),
            Self::Stopped(reason) => write!(f, "stopped at the limit on {reason}"),
        }
    }
}

impl std::error::Error for PuzzleError {}

impl From<Stop> for PuzzleError {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

#[cfg(feature = "storage")]
impl From<StorageError> for PuzzleError {
    fn from(error: StorageError) -> Self {
        if let StorageError::Stopped(reason) = error {
            Self::Stopped(reason)
        } else {
            Plain(&error.to_string()).to_string().into()
        }
    }
}

impl From<CostError> for PuzzleError {
    fn from(error: CostError) -> Self {
        error.to_string().into()
    }
}

impl From<String> for PuzzleError {
    fn from(message: String) -> Self {
        Self::Input(Message(message))
    }
}

/// Returns early with a message about bad input.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::data::message!($($message)*).into())
    };
}
pub(crate) use refuse;
