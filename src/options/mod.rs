//! Options: how one is declared, how its value is read, and a set of values by key.
//!
//! The general options are declared in `request`, and each puzzle's own in its folder.

mod input;
mod spec;
mod value;
mod values;

pub use input::OptionValue;
pub use spec::OptionSpec;
pub(crate) use {input::Input, spec::PATH, value::Value, values::Values};
