//! Finds which question a request asks, and checks that its options go together.

use crate::data::{alternatives, option_name, refuse};
use crate::options::{OptionSpec, PATH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum QuestionKind {
    #[default]
    Path,
    Count,
    All,
    Census,
    Distances,
    Nearest,
    Top,
    AllStates,
    Within,
    Hint,
    Check,
    Sample,
    Trace,
    SaveTable,
    /// These two have no key. Each is asked by a method of the loaded puzzle, about one state.
    Neighbours,
    Contains,
    /// One that a puzzle declares, such as `stats`.
    Own,
}

impl QuestionKind {
    /// The one question that these options ask, if each keeps the rules that it declares.
    pub fn asked_by(given: impl Iterator<Item = &'static OptionSpec> + Clone) -> Result<Self, String> {
        let is_given = |key: &str| given.clone().any(|option| option.key == key);
        let mut asked = given.clone().filter(|option| option.is_question && !option.implied_by.is_some_and(is_given));
        let question = match (asked.next(), asked.next()) {
            (Some(first), Some(second)) => {
                refuse!("{} and {} are two questions; ask one", option_name(first.key), option_name(second.key))
            }
            (first, _) => first.map_or(PATH, OptionSpec::key),
        };
        given.clone().try_for_each(|option| check(option, question, is_given))?;
        Ok(match question {
            PATH => Self::Path,
            "count" => Self::Count,
            "all" => Self::All,
            "census" => Self::Census,
            "distances" => Self::Distances,
            "nearest" => Self::Nearest,
            "top" => Self::Top,
            "all_states" => Self::AllStates,
            "within" => Self::Within,
            "hint" => Self::Hint,
            "check" => Self::Check,
            "sample" => Self::Sample,
            "trace" => Self::Trace,
            "save_table" => Self::SaveTable,
            _ => Self::Own,
        })
    }

    pub fn has_goals(self) -> bool {
        !matches!(self, Self::Census | Self::Distances | Self::Sample | Self::Own) && !self.is_about_one_state()
    }

    pub fn is_about_one_state(self) -> bool {
        matches!(self, Self::Neighbours | Self::Contains)
    }
}

fn check(option: &OptionSpec, question: &str, is_given: impl Fn(&str) -> bool) -> Result<(), String> {
    if !option.goes_with.is_empty() && !option.goes_with.contains(&question) {
        let names =
            option.goes_with.iter().map(|&key| if key == PATH { "the path".to_owned() } else { option_name(key) });
        refuse!("{} goes with {}", option_name(option.key), alternatives(names));
    } else if let Some((key, what)) = option.needs.filter(|(key, _)| !is_given(key)) {
        refuse!("{} needs {}, {what}", option_name(option.key), option_name(key));
    } else if let Some(key) = option.excludes.iter().find(|key| is_given(key)) {
        refuse!("{} does not go with {}", option_name(option.key), option_name(key));
    }
    Ok(())
}
