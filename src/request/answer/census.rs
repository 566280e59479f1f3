//! A census in an answer, whose counts may be too large for JSON's numbers or for a line of text.

use std::fmt;

use num_bigint::BigUint;

use crate::data::{Bars, Strings, bar, counted};
use crate::{BigCount, Census};

/// A reader of JSON may round a number above this.
const LARGEST_NUMBER: u64 = 1 << 53;
/// A chart of huge counts joins levels, so that it has no more rows than this.
const MOST_ROWS: usize = 48;

#[derive(Default)]
pub(crate) struct CensusFields {
    pub levels: Vec<u64>,
    /// Each level and their sum, if that is more than [`LARGEST_NUMBER`].
    pub huge: Option<(Vec<BigCount>, BigCount)>,
    pub farthest: Strings,
    pub resumed_at: Option<u32>,
}

impl CensusFields {
    pub fn new<S>(census: Census<S>, farthest: Strings) -> Self {
        let huge = (census.states() > LARGEST_NUMBER).then(|| (census.exact_levels().collect(), census.exact_states()));
        Self { resumed_at: census.resumed_at(), levels: census.into_levels(), huge, farthest }
    }

    /// The number of states, with its noun.
    pub fn states(&self) -> String {
        match &self.huge {
            Some((_, states)) => format!("{} states", scientific(&states.0)),
            None => counted(self.levels.iter().sum::<u64>(), "state", "states"),
        }
    }
}

/// Displays a line with a bar for each level, or for each run of levels.
impl fmt::Display for CensusFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((levels, _)) = &self.huge else { return Bars { counts: &self.levels, first: 0 }.fmt(f) };
        let run = [1, 2, 5].into_iter().cycle().zip(0..).map(|(digit, place)| digit * 10usize.pow(place / 3));
        let run = { run }.find(|run| levels.len().div_ceil(*run) <= MOST_ROWS).unwrap_or(1);
        let rows: Vec<BigUint> = levels.chunks(run).map(|levels| levels.iter().map(|level| &level.0).sum()).collect();
        let (most, width) = (rows.iter().max().cloned().unwrap_or_default(), 2 * levels.len().to_string().len() + 2);
        for (first, count) in (0..).step_by(run).zip(&rows) {
            let last = (first + run).min(levels.len()) - 1;
            let label = if last > first { format!("{first}–{last}") } else { first.to_string() };
            let share = u64::try_from((count << 20) / &most).unwrap_or(0).max(1);
            writeln!(f, "{label:>width$}  {:<15}  {}", scientific(count), bar(share, 1 << 20))?;
        }
        Ok(())
    }
}

/// A number to four digits, as in `1.342 × 10^57`. It is cut off and not rounded, and a small one is given whole.
fn scientific(number: &BigUint) -> String {
    let digits = number.to_string();
    match u32::try_from(number) {
        Ok(small) => crate::data::grouped(small),
        Err(_) => format!("{}.{} × 10^{}", &digits[..1], &digits[1..4], digits.len() - 1),
    }
}
