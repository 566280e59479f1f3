//! The values of a puzzle's own options, by key.

use std::hash::{Hash, Hasher};

use super::spec::OptionSpec;
use super::value::Value;
use crate::data::TextList;
use crate::formats::Source;

/// The options that were given, each with its value. Read one by the method for the kind that it declares.
///
/// They are sorted by key, so the order in which they were given does not affect equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values(Vec<(&'static OptionSpec, Value)>);

impl Values {
    /// Replaces any earlier value.
    pub fn set(&mut self, option: &'static OptionSpec, value: Value) {
        self.0.retain(|(known, _)| known.key != option.key);
        if value.is_given() {
            let place = self.0.partition_point(|(known, _)| known.key < option.key);
            self.0.insert(place, (option, value));
        }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Also reads a choice, or the name of a file to write.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    /// Also reads the texts of an option that adds up.
    pub fn list(&self, key: &str) -> TextList {
        let mut list = if let Some(Value::List(list)) = self.get(key) { list.clone() } else { TextList::default() };
        self.text(key).inspect(|text| list.push(text));
        list
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        if let Value::Number(number) = self.get(key)? { Some(*number) } else { None }
    }

    pub fn file(&self, key: &str) -> Option<&Source> {
        if let Value::File(source) = self.get(key)? { Some(source) } else { None }
    }

    /// The file under `key`, with the layout that the option `format` names.
    pub fn formatted_file(&self, key: &str) -> Option<Source> {
        Some(self.text("format").into_iter().fold(self.file(key)?.clone(), Source::format))
    }

    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        self.0.iter_mut().filter_map(|(_, value)| if let Value::File(source) = value { Some(source) } else { None })
    }

    /// Do they make questions go by the costs of moves?
    pub fn give_costs(&self) -> bool {
        let parts = |value: &Value| value.name().map_or(0, |text| text.split(',').count());
        self.0.iter().any(|(option, value)| option.gives_costs.is_some_and(|least| parts(value) >= least))
    }

    pub fn given(&self) -> impl Iterator<Item = &'static OptionSpec> + Clone {
        self.0.iter().map(|&(option, _)| option)
    }

    /// The names of the files that these options read or write.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|(option, value)| value.names().filter(|name| option.names_file(name)))
    }

    /// The bytes that they hold as lists and as the content of files.
    pub fn inline_bytes(&self) -> usize {
        self.0.iter().map(|(_, value)| value.inline_bytes()).sum()
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.entries().find_map(|(known, value)| (known == key).then_some(value))
    }

    fn entries(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(option, value)| (option.key, value))
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.entries().eq(other.entries())
    }
}

impl Eq for Values {}

/// Lists and the content of files may be huge, so only their size is hashed.
impl Hash for Values {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.entries().for_each(|(key, value)| (key, value.name(), value.inline_bytes()).hash(hasher));
    }
}
