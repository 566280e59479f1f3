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

/// Writes a Markdown table whose last column is text. The cells are padded, so that it also reads well as plain text.
pub(crate) fn write_table<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut table = Vec::from_iter([header.map(str::to_owned)].into_iter().chain(rows));
    let widths: [usize; N] = std::array::from_fn(|column| widest(table.iter().map(|row| row[column].as_str())));
    table.insert(
        1,
        std::array::from_fn(|column| "-".repeat(widths[column] - 1) + if column + 1 == N { "-" } else { ":" }),
    );
    for (column, (cell, &width)) in table.iter().flat_map(|row| row.iter().zip(&widths).enumerate()) {
        if column + 1 == N { writeln!(f, "| {cell:width$} |")? } else { write!(f, "| {cell:>width$} ")? }
    }
    Ok(())
}
