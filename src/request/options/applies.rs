//! Refuses the general options that a question cannot honour, where the table of options cannot say so.

use super::general::{Breadth, Query};
use super::question::QuestionKind;
use crate::data::{option_name, refuse};

/// The options that only a search from some starts can honour.
const FOR_SEARCHES: [&str; 6] = ["start", "from", "max_depth", "max_cost", "max_states", "no_path"];

impl Query {
    /// Refuses what does not go with costs, or needs them.
    pub fn check_costs(&self, question: QuestionKind, has_costs: bool) -> Result<(), String> {
        let key = match question {
            _ if !has_costs && self.max_cost.is_some() => {
                refuse!("{OPT_MAX_COST} needs moves that have costs; these have {OPT_MAX_DEPTH}")
            }
            _ if !has_costs => return Ok(()),
            QuestionKind::Census => "census",
            QuestionKind::Sample => "sample",
            QuestionKind::Trace => "trace",
            QuestionKind::SaveTable => "save_table",
            _ if self.table.is_some() => "table",
            _ if self.max_depth.is_some() => {
                refuse!("{OPT_MAX_DEPTH} counts moves, so it does not go with costs; use {OPT_MAX_COST}")
            }
            _ => return Ok(()),
        };
        refuse!("{} goes by levels of moves, so it does not go with costs", option_name(key))
    }

    pub fn check_applies(&self, question: QuestionKind, has_costs: bool) -> Result<(), String> {
        let for_search = || self.given_options().find(|option| FOR_SEARCHES.contains(&option.key));
        if question == QuestionKind::Own
            && let Some(option) = for_search()
        {
            let name = if option.is_positional() { "a start".to_owned() } else { option_name(option.key) };
            refuse!("{} is about the whole puzzle, so it does not go with {name}", self.question_option());
        } else if self.top == Some(0) {
            refuse!("{OPT_TOP} takes 1 or more");
        } else if let Some(factor) = self.within.filter(|&factor| factor < 1) {
            refuse!("{OPT_WITHIN} takes a factor of 1 or more, not {factor}");
        } else if self.fingerprint.is_some() && [&self.save_table, &self.table, &self.store] == [&None; 3] {
            refuse!("{OPT_FINGERPRINT} goes with {OPT_SAVE_TABLE}, {OPT_TABLE} or {OPT_STORE}");
        } else if let Some(method) = self.method.filter(|method| !method.can_answer(question, has_costs)) {
            let costs = if method.can_answer(question, false) { " where moves have costs" } else { "" };
            refuse!("{} does not go with {OPT_METHOD} {}{costs}", self.question_option(), method.name());
        }
        Ok(())
    }
}

impl Breadth {
    fn can_answer(self, question: QuestionKind, has_costs: bool) -> bool {
        use QuestionKind::{
            All, AllStates, Census, Check, Count, Hint, Nearest, Own, Path, Sample, Top, Trace, Within,
        };
        match self {
            Self::Auto => true,
            // Only the space's own method knows that it is a map.
            _ if question == Nearest => false,
            Self::OneWay => question != Own,
            _ if matches!(question, Top | Within) => true,
            Self::BothWays if has_costs => matches!(question, Path | Check),
            Self::BothWays => matches!(question, Path | Check | Hint | Count | All | AllStates | Trace),
            Self::Diagram if has_costs => matches!(question, Path | Check | Hint),
            Self::Diagram => matches!(question, Path | Check | Hint | Count | All | AllStates | Census | Sample),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::OneWay => "bfs",
            Self::BothWays => "bidirectional",
            Self::Diagram => "diagram",
        }
    }
}
