//! The declaration of one option.

/// In [`OptionSpec::goes_with`], the question that is asked when no option asks another.
pub(crate) const PATH: &str = "path";

/// The kind of value that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Flag,
    Text,
    /// One of the words that the value's name lists, as in `both|up`.
    Choice,
    List,
    Number,
    /// One whole number, or the two ends of a range.
    Range,
    Seconds,
    Size,
    /// Kept as its text.
    Cost,
    /// A file to read, given by its name or its content.
    File,
    /// The name of a file to write, which must have this extension.
    OutputFile(&'static str),
    /// The name of a stored file or folder.
    Path,
}

/// Describes one option: a key of a request, and an argument on the command line.
///
/// [`general_options`](crate::request::general_options) has an example.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub(crate) key: &'static str,
    pub(crate) kind: Kind,
    pub(crate) value_name: &'static str,
    help: &'static str,
    heading: Option<&'static str>,
    is_positional: bool,
    allows_leading_dash: bool,
    adds_up: bool,
    pub(crate) max: u64,
    built_in: &'static [&'static str],
    pub(crate) is_per_question: bool,
    pub(crate) is_question: bool,
    /// With a value that has at least so many parts between commas, questions go by the costs of moves.
    pub(crate) gives_costs: Option<usize>,
    pub(crate) goes_with: &'static [&'static str],
    pub(crate) needs: Option<(&'static str, &'static str)>,
    pub(crate) excludes: &'static [&'static str],
    pub(crate) implied_by: Option<&'static str>,
}

impl OptionSpec {
    /// Its key in a request. The command line spells it with `-` for `_`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// What help calls its value, such as `FILE`. `None` for a flag, which is true or false.
    pub fn value_name(&self) -> Option<&'static str> {
        (self.kind != Kind::Flag).then_some(self.value_name)
    }

    /// One line of help.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The heading that help lists it under, if any.
    pub fn heading(&self) -> Option<&'static str> {
        self.heading
    }

    /// Whether the command line gives it by position, without its name.
    pub fn is_positional(&self) -> bool {
        self.is_positional
    }

    /// Whether it takes a list, which the command line gives by repeating it.
    pub fn is_repeatable(&self) -> bool {
        self.kind == Kind::List
    }

    /// Whether it takes one value, but several [add up](crate::request::Request::with_each).
    pub fn adds_up(&self) -> bool {
        self.adds_up
    }

    /// Whether its value may start with `-` without being a number.
    pub fn allows_leading_dash(&self) -> bool {
        self.allows_leading_dash
    }

    /// Whether this text, as the option's value, is the name of a file.
    pub(crate) fn names_file(&self, text: &str) -> bool {
        matches!(self.kind, Kind::File | Kind::OutputFile(_) | Kind::Path) && !self.built_in.contains(&text)
    }
}

/// A declaration starts with the kind of value.
impl OptionSpec {
    const fn new(kind: Kind, key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self {
            key,
            kind,
            value_name,
            help,
            heading: None,
            is_positional: false,
            allows_leading_dash: false,
            adds_up: false,
            max: u64::MAX,
            built_in: &[],
            is_per_question: false,
            is_question: false,
            gives_costs: None,
            goes_with: &[],
            needs: None,
            excludes: &[],
            implied_by: None,
        }
    }

    pub(crate) const fn flag(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Flag, key, "", help)
    }

    pub(crate) const fn text(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Text, key, value_name, help)
    }

    pub(crate) const fn choice(key: &'static str, choices: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Choice, key, choices, help)
    }

    pub(crate) const fn list(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(Kind::List, key, value_name, help)
    }

    pub(crate) const fn number(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Number, key, value_name, help)
    }

    pub(crate) const fn range(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Range, key, value_name, help)
    }

    pub(crate) const fn seconds(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Seconds, key, "SECONDS", help)
    }

    pub(crate) const fn size(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Size, key, "SIZE", help)
    }

    pub(crate) const fn cost(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Cost, key, "COST", help)
    }

    pub(crate) const fn file(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::File, key, "FILE", help)
    }

    pub(crate) const fn path(key: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(Kind::Path, key, value_name, help)
    }

    pub(crate) const fn png_output(key: &'static str, help: &'static str) -> Self {
        Self::new(Kind::OutputFile("png"), key, "FILE.png", help)
    }
}

/// Any of these may follow.
impl OptionSpec {
    pub(crate) const fn under(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    pub(crate) const fn value_named(self, value_name: &'static str) -> Self {
        Self { value_name, ..self }
    }

    pub(crate) const fn positional(self) -> Self {
        Self { is_positional: true, ..self }
    }

    pub(crate) const fn leading_dash(self) -> Self {
        Self { allows_leading_dash: true, ..self }
    }

    pub(crate) const fn at_most(self, max: u64) -> Self {
        Self { max, ..self }
    }

    /// These names are built in, and may stand in place of a file's.
    pub(crate) const fn or_built_in(self, built_in: &'static [&'static str]) -> Self {
        Self { built_in, value_name: "NAME_OR_FILE", ..self }
    }

    /// Loading does not depend on this option of a puzzle, so each question may give its own value.
    pub(crate) const fn per_question(self) -> Self {
        Self { is_per_question: true, ..self }
    }

    /// With this option of a puzzle, questions go by the costs of moves.
    pub(crate) const fn giving_costs(self) -> Self {
        self.giving_costs_from(0)
    }

    /// The same, if its value has at least so many parts between commas.
    pub(crate) const fn giving_costs_from(self, parts: usize) -> Self {
        Self { gives_costs: Some(parts), ..self }
    }

    /// Its files or texts add up when it is repeated.
    pub(crate) const fn adding_up(self) -> Self {
        Self { adds_up: true, ..self }
    }

    /// It asks a question, and a request may ask only one.
    pub(crate) const fn question(self) -> Self {
        Self { is_question: true, ..self.per_question() }
    }

    /// It is allowed only with one of these questions, given by key or as [`PATH`].
    pub(crate) const fn goes_with(self, questions: &'static [&'static str]) -> Self {
        Self { goes_with: questions, ..self.per_question() }
    }

    /// It is allowed only together with `key`, which the message describes as `what`.
    pub(crate) const fn needs(self, key: &'static str, what: &'static str) -> Self {
        Self { needs: Some((key, what)), ..self }
    }

    /// It is not allowed together with any of these keys.
    pub(crate) const fn excludes(self, keys: &'static [&'static str]) -> Self {
        Self { excludes: keys, ..self }
    }

    /// The question `key` answers this one too, so both may be given.
    pub(crate) const fn implied_by(self, key: &'static str) -> Self {
        Self { implied_by: Some(key), ..self }
    }
}
