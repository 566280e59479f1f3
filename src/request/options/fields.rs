//! Turns a table of options into a struct that has a typed field for each.

use std::time::Duration;

use crate::data::TextList;
use crate::formats::Source;
use crate::options::Value;

/// Declares a struct. Each line under a heading is `key: type = kind(…).rule(…)`, where the kind and the rules are
/// functions of [`OptionSpec`](crate::options::OptionSpec). The struct also gets `own`, for the options
/// that a puzzle declares.
macro_rules! option_table {
    (
        $(#[$meta:meta])*
        struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $field_type:ty,)* }
        $($heading:literal {
            $($key:ident: $type:ty = $kind:ident($($argument:expr),*) $(.$rule:ident($($detail:expr),*))*,)*
        })*
    ) => {
        $(#[$meta])*
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $field_type,)*
            $($(pub $key: $type,)*)*
            /// The options that a puzzle declares.
            pub own: Values,
        }

        impl $name {
            pub const OPTIONS: &[OptionSpec] = &[$($(
                OptionSpec::$kind(stringify!($key), $($argument),*)$(.$rule($($detail),*))*.under($heading),
            )*)*];

            pub fn option(key: &str) -> Option<&'static OptionSpec> {
                Self::OPTIONS.iter().find(|option| option.key == key)
            }

            /// Replaces any earlier value.
            pub fn set(&mut self, option: &'static OptionSpec, value: Value) {
                match option.key {
                    $($(stringify!($key) => self.$key = Field::from_value(value),)*)*
                    _ => self.own.set(option, value),
                }
            }

            /// The options that were given.
            pub fn given_options(&self) -> impl Iterator<Item = &'static OptionSpec> + Clone {
                let are_given = [$($(self.$key != <$type>::default(),)*)*];
                let general = Self::OPTIONS.iter().zip(are_given).filter(|&(_, is_given)| is_given);
                general.map(|(option, _)| option).chain(self.own.given())
            }

            /// The names of the files that they read or write.
            pub fn files(&self) -> impl Iterator<Item = &str> {
                let general = [$($(Field::source(&self.$key),)*)*].into_iter().flatten().flat_map(Source::parts);
                let texts = Self::OPTIONS.iter().zip([$($(Field::text(&self.$key),)*)*]);
                let paths = texts.filter_map(|(option, text)| text.filter(|text| option.names_file(text)));
                general.filter_map(Source::argument).chain(paths).chain(self.own.files())
            }

            pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
                [$($(Field::source_mut(&mut self.$key),)*)*].into_iter().flatten().chain(self.own.sources_mut())
            }
        }
    };
}
pub(super) use option_table;

/// The type of a general option's field.
pub(super) trait Field {
    /// Panics if the table pairs this type with another kind of value.
    fn from_value(value: Value) -> Self;

    fn text(&self) -> Option<&str> {
        None
    }

    fn source(&self) -> Option<&Source> {
        None
    }

    fn source_mut(&mut self) -> Option<&mut Source> {
        None
    }
}

macro_rules! fields {
    ($($variant:ident => $type:ty { $($method:item)* })*) => {
        $(impl Field for $type {
            fn from_value(value: Value) -> Self {
                let Value::$variant(value) = value else { unreachable!("a field's type matches its option's kind") };
                value.into()
            }

            $($method)*
        })*
    };
}

fields! {
    Flag => bool {}
    Text => Option<String> {
        fn text(&self) -> Option<&str> {
            self.as_deref()
        }
    }
    List => TextList {}
    Number => Option<u64> {}
    Range => Option<[u64; 2]> {}
    Time => Option<Duration> {}
    Bytes => Option<usize> {}
    File => Option<Source> {
        fn source(&self) -> Option<&Source> {
            self.as_ref()
        }

        fn source_mut(&mut self) -> Option<&mut Source> {
            self.as_mut()
        }
    }
}
