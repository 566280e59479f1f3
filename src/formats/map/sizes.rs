//! Lines above a map that declare its size. The size then has to hold.

use crate::data::map::{MAX_SIDE, width};
use crate::data::refuse;

#[derive(Default)]
pub(super) struct Sizes {
    /// Only in a Moving AI map is it known that the rows come first.
    numbers: Vec<u32>,
    is_ordered: bool,
    /// May they as well be a row of the map? They were then read as one.
    may_be_row: bool,
    /// How many lines they take, not counting blank ones.
    pub lines: usize,
}

pub(super) fn is_moving_ai(head: &str) -> bool {
    head.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("type "))
}

impl Sizes {
    /// The header of a Moving AI map.
    pub fn moving_ai(lines: &[&str]) -> Result<Self, String> {
        let header = Vec::from_iter(lines.iter().take(12).map(|line| line.trim().to_ascii_lowercase()));
        let side = |name| header.iter().find_map(|line| line.strip_prefix(name)?.trim().parse::<u64>().ok());
        match (header.iter().position(|line| line == "map"), side("height"), side("width")) {
            (Some(_), Some(rows), Some(columns)) if rows.max(columns) > u64::from(MAX_SIDE) => {
                refuse!("it declares {rows} × {columns} cells, and the limit is {MAX_SIDE} a side")
            }
            (Some(last), Some(rows), Some(columns)) => Ok(Self {
                numbers: vec![rows as u32, columns as u32],
                is_ordered: true,
                may_be_row: false,
                lines: last + 1,
            }),
            _ => refuse!("it starts as a Moving AI map, but lacks a \"height\", \"width\" or \"map\" line"),
        }
    }

    /// One or two numbers above the rows, as contests give them: `4 6`, or each on a line of its own.
    pub fn above(lines: &[&str]) -> Self {
        let cells = |line: &str| line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty()).count();
        let numbers = |line: &str| {
            let numbers = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|cell| !cell.is_empty()).take(3);
            Option::<Vec<u32>>::from_iter(
                numbers.map(|cell| cell.parse().ok().filter(|_| !cell.starts_with(['0', '+']))),
            )
        };
        let is_lone = |line: &&str| numbers(line).is_some_and(|own| own.len() == 1);
        let count = if lines.len() > 3 && lines[..2].iter().all(is_lone) && !is_lone(&lines[2]) { 2 } else { 1 };
        let Some((top, [first, ..])) = lines.split_at_checked(count) else { return Self::default() };
        let Some(numbers) = Option::<Vec<_>>::from_iter(top.iter().map(|line| numbers(line))) else {
            return Self::default();
        };
        let numbers = numbers.concat();
        let is_like_row = match numbers.len() == count {
            true => cells(first) == 1 && width(top[0].trim()) == width(first.trim()),
            false => cells(first) == 2 && top[0].matches([',', ';', '\t']).eq(first.matches([',', ';', '\t'])),
        };
        match (numbers.len(), is_like_row && first.contains(|c: char| c.is_ascii_digit())) {
            (1 | 2, false) => Self { numbers, lines: count, ..Self::default() },
            (2, true) => Self { numbers, may_be_row: true, ..Self::default() },
            _ => Self::default(),
        }
    }

    /// Compares them with the map that was read.
    pub fn check(&self, rows: u32, columns: u32) -> Result<(), String> {
        let fits = |rows: u32| match self.numbers[..] {
            [side] => side == rows || side == columns,
            [a, b] => [a, b] == [rows, columns] || [b, a] == [rows, columns] && !self.is_ordered,
            _ => true,
        };
        let declared = Vec::from_iter(self.numbers.iter().map(u32::to_string)).join(" × ");
        if self.may_be_row && fits(rows - 1) {
            refuse!(
                "its first line may be its size or a row; take it out if it is the size, and else add {OPT_FORMAT} table"
            );
        } else if !self.may_be_row && rows > 0 && !fits(rows) {
            refuse!("it declares {declared} cells as its size, but has {rows} × {columns}");
        }
        Ok(())
    }
}
