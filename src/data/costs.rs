//! Costs as people write them.

use super::numbers::DecimalMarks;
use crate::Cost;
use crate::data::{counted, quoted};

/// Reads costs from text, and counts those that have more than nine decimal places.
#[derive(Default)]
pub(crate) struct CostReader {
    rounded: usize,
    first_rounded: String,
    /// `None` where only a point is the decimal mark.
    marks: Option<DecimalMarks>,
}

impl CostReader {
    /// From here on the costs are a table's cells, which may have a decimal comma.
    pub fn expect_cells(&mut self, expects_comma: bool) {
        self.marks = Some(DecimalMarks::new(expects_comma));
    }

    pub fn read(&mut self, text: &str) -> Result<Cost, String> {
        if text.is_empty() {
            return Err("a cost is missing".to_owned());
        }
        let number = self.marks.as_mut().map_or(text.into(), |marks| marks.with_point(text));
        let (cost, is_rounded) =
            Cost::read(&number).or_else(|_| Cost::read(text)).map_err(|error| error.to_string())?;
        if is_rounded && self.rounded == 0 {
            self.first_rounded = quoted(text);
        }
        self.rounded += usize::from(is_rounded);
        Ok(cost)
    }

    /// Checks the costs as a whole, and warns of any rounding. `place` names the file or option that was read.
    pub fn finish(&self, place: &str, notes: &mut Vec<String>) -> Result<(), String> {
        let (costs, first) = (counted(self.rounded, "cost was", "costs were"), &self.first_rounded);
        notes.extend(
            (self.rounded > 0).then(|| format!("{place}: {costs} rounded to nine decimal places, first {first}")),
        );
        self.marks.iter().try_for_each(DecimalMarks::check).map_err(|fault| format!("{place}: {fault}"))
    }
}
