//! Pieces of the tables and charts that are printed for a person.

use std::fmt;
use std::time::Duration;

use super::messages::grouped;

const BAR_WIDTH: u64 = 48;

/// A time with its unit.
pub(crate) fn seconds(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

/// The width of a column that holds these texts, up to 120.
pub(crate) fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0).min(120)
}

/// A bar whose length is in proportion to `count`, and full at `most`.
pub(crate) fn bar(count: u64, most: u64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Displays a line with a bar for each count, numbered from `first`.
pub(crate) struct Bars<'a> {
    pub counts: &'a [u64],
    pub first: usize,
}

impl fmt::Display for Bars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.counts.iter().copied().max().unwrap_or(0).max(1);
        let (digits, width) = ((self.first + self.counts.len()).to_string().len() + 1, grouped(most).len());
        for (level, &count) in (self.first..).zip(self.counts) {
            writeln!(f, "{level:>digits$}  {:>width$}  {}", grouped(count), bar(count, most))?;
        }
        Ok(())
    }
}
