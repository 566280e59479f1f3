//! How the rows of an edge list are split into cells.

use std::borrow::Cow;

use crate::formats::states;
use crate::formats::table::{MOST_COLUMNS, Separator, bare, is_number};

/// How many rows the layout is detected from.
pub(super) const SAMPLE: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    At(Separator),
    /// `a -> b`, which may go on as a chain.
    Arrows,
    /// `(0, 0) (0, 1)`, where each name is in brackets.
    Brackets,
}

impl Split {
    pub fn detect<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let sample = Vec::from_iter(rows.clone().take(SAMPLE));
        let most = |test: fn(&str) -> bool| sample.iter().filter(|row| test(row)).count() * 2 >= sample.len().max(1);
        if most(|row| find_arrow(row).is_some()) {
            Self::Arrows
        } else if most(|row| bracketed(row).and_then(|(_, rest)| bracketed(rest)).is_some()) {
            Self::Brackets
        } else {
            Self::At(separator(rows))
        }
    }

    /// Replaces `cells` by those of a row, and returns how many of them are names in a chain.
    pub fn cells<'a>(self, row: &'a str, cells: &mut Vec<Cow<'a, str>>) -> usize {
        let plain = |separator: Separator, row| {
            separator.cells(row).take_while(|cell| cell != "#" && !cell.starts_with("# ")).take(MOST_COLUMNS)
        };
        cells.clear();
        match (self, (self == Self::Arrows).then(|| find_arrow(row)).flatten()) {
            (Self::At(separator), _) => {
                cells.extend(plain(separator, row));
                if cells.len() > 2 && ["->", "--"].contains(&&*cells[1]) {
                    cells.remove(1);
                }
            }
            (Self::Arrows, None) => cells.extend(plain(Separator::Space, row.trim_end_matches(';'))),
            (Self::Arrows, Some(arrow)) => {
                let row = row.split_once(" #").map_or(row, |(row, _)| row).trim_end_matches([';', ',', ' ']);
                let (names, last) = row.rsplit_once(arrow).unwrap_or((row, ""));
                cells.extend(names.split(arrow).map(|name| bare(name).into()));
                // What follows the last name is a weight, unless names hold spaces.
                let is_spaced = cells.iter().any(|name| name.contains(' ')) && !row.contains('"');
                let weight = last.trim().split_once([' ', '\t', ',', ':']).filter(|(name, rest)| {
                    !is_spaced && !name.starts_with('"') && is_attribute(rest.trim_start_matches([' ', ':', '=']))
                });
                cells.push(bare(weight.map_or(last, |(name, _)| name)).into());
                let names = cells.len();
                cells.extend(weight.map(|(_, weight)| weight.trim_start_matches([' ', ':', '=']).into()));
                return names;
            }
            (Self::Brackets, _) => {
                let mut rest = row;
                while let Some((name, after)) = bracketed(rest).filter(|_| cells.len() < 2) {
                    cells.push(name.into());
                    rest = after;
                }
                cells.extend(plain(Separator::Space, rest).filter(|cell| !cell.is_empty()));
            }
        }
        2
    }
}

/// The arrow between the names of a row, if it has one that is not within a name.
pub(super) fn find_arrow(row: &str) -> Option<&'static str> {
    let arrow = ["<->", " -- "].into_iter().find(|arrow| row.contains(arrow)).or_else(|| states::arrow(row))?;
    let (before, after) = row.split_once(arrow)?;
    let is_in_name = !before.ends_with([' ', '\t'])
        && !arrow.starts_with(' ')
        && (before.contains('\t') || after.contains(['\t', ',']));
    (!is_in_name && !before.trim().is_empty() && !after.trim().is_empty()).then_some(arrow)
}

/// A name in brackets at the start of `text`, and what follows it.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let close = match text.as_bytes().first()? {
        b'(' => ')',
        b'[' => ']',
        _ => return None,
    };
    let (name, rest) = text.split_at(text.find(close)? + 1);
    let after = rest.trim_start_matches([' ', '\t', ',', ';']);
    (rest.is_empty() || after.len() < rest.len()).then_some((name, after))
}

/// Is this a weight, or the dictionary that NetworkX writes after an edge?
pub(super) fn is_attribute(cell: &str) -> bool {
    is_number(cell) || cell.starts_with('{')
}

/// The first usual separator that splits at least half of the rows. Rows with a lone vertex are not counted.
fn separator<'a>(rows: impl Iterator<Item = &'a str>) -> Separator {
    let splits = |separator: Separator, row: &str| separator.cells(row).nth(1).is_some();
    let sample: Vec<&str> =
        rows.filter(|row| Separator::USUAL.iter().any(|&one| splits(one, row))).take(SAMPLE).collect();
    // Tabs and spaces may be mixed, and what follows the names may hold commas.
    let is_spaced = |row: &&str| {
        let mut cells = Separator::Space.cells(row);
        cells.by_ref().take(2).all(|name| !name.contains([',', ';', '|']))
            && cells.next().is_none_or(|third| third == "#" || is_attribute(&third) && !row.contains('\t'))
    };
    if sample.iter().all(is_spaced) {
        return Separator::Space;
    }
    // Names such as `0,0` hold a comma themselves, and then a space separates them.
    let is_in_both_names = |separator: Separator, row: &str| {
        let names: Vec<_> = Separator::Space.cells(row).take(3).collect();
        names.len() == 2 && names.iter().all(|name| separator.cells(name).filter(|cell| !cell.is_empty()).count() > 1)
    };
    let is_meant = |&separator: &Separator| {
        sample.iter().filter(|row| splits(separator, row)).count() * 2 >= sample.len()
            && !sample.iter().all(|row| is_in_both_names(separator, row))
    };
    Separator::USUAL.into_iter().find(is_meant).unwrap_or(Separator::Space)
}
