//! Costs as people write them.

use super::numbers::DecimalMarks;
use crate::Cost;

/// Reads costs from text.
#[derive(Default)]
pub(crate) struct CostReader {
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
        Cost::read(&number).or_else(|_| Cost::read(text)).map_err(|error| error.to_string())
    }

    /// Checks the costs as a whole. `place` names the file or option that was read.
    pub fn finish(&self, place: &str) -> Result<(), String> {
        self.marks.iter().try_for_each(DecimalMarks::check).map_err(|fault| format!("{place}: {fault}"))
    }
}
