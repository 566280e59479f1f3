//! Which cells of a map are walls.

use std::ops::RangeInclusive;

use super::cells::{WALL_NUMBER, one_each};
use super::options::MapOptions;
use crate::data::{quoted, refuse};

/// In a drawing, each character that the user gave is a wall. In a table or an image, a text such as `255`, `-1,99` or
/// `2-4` is numbers.
pub(crate) struct Walls {
    pub characters: String,
    numbers: Vec<RangeInclusive<f64>>,
    /// The characters of the texts that are not numbers.
    pub beside_numbers: String,
    /// A text such as `12`, which may also be meant as the digits 1 and 2.
    pub run_of_digits: Option<String>,
}

impl Walls {
    /// The `usual` walls hold if the user named none, but for those that were given a cost.
    pub fn new(options: &MapOptions, usual: &str) -> Result<Self, String> {
        let has_cost = |cell: &char| options.costs.is_some_and(|rule| rule.named.iter().any(|named| named.0 == *cell));
        let usual = [String::from_iter(usual.chars().filter(|cell| !has_cost(cell)))];
        let texts = if options.walls.is_empty() { &usual } else { options.walls };
        let characters = String::from_iter(texts.iter().map(|text| one_each(text)));
        let mut walls = Self { characters, numbers: Vec::new(), beside_numbers: String::new(), run_of_digits: None };
        for text in texts {
            match Option::<Vec<_>>::from_iter(text.split([',', ' ']).filter(|part| !part.is_empty()).map(range)) {
                Some(numbers) if !numbers.is_empty() => walls.numbers.extend(numbers),
                _ => walls.beside_numbers += &one_each(text),
            }
        }
        walls.run_of_digits = texts.iter().find(|text| text.len() > 1 && text.parse::<u64>().is_ok()).cloned();
        match walls.beside_numbers.chars().chain(walls.digits().chars()).find(has_cost) {
            Some(both) => refuse!("{} is named by both {OPT_WALL} and {OPT_COSTS}", quoted(&both.to_string())),
            None => Ok(walls),
        }
    }

    /// The characters that are walls in a table.
    pub fn in_table(&self) -> String {
        format!("{}{}{WALL_NUMBER}", self.digits(), self.beside_numbers)
    }

    fn digits(&self) -> String {
        (0..10u8).filter(|&digit| self.has_number(digit.into())).map(|digit| char::from(b'0' + digit)).collect()
    }

    pub fn has_number(&self, number: f64) -> bool {
        self.numbers.iter().any(|range| range.contains(&number) || range.start().is_nan() && number.is_nan())
    }
}

/// A number, or a range such as `2-4`. Digits after a zero are no number.
fn range(text: &str) -> Option<RangeInclusive<f64>> {
    let is_padded =
        |text: &str| text.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let number = |text: &str| text.parse::<f64>().ok().filter(|_| !is_padded(text));
    let ends = || text.match_indices('-').find_map(|(at, _)| Some([number(&text[..at])?, number(&text[at + 1..])?]));
    number(text).map(|only| only..=only).or_else(|| ends().map(|[a, b]| a.min(b)..=a.max(b)))
}

/// Appends a byte for each character of `row`: 1 if it is open, and 0 if it is one of the `walls`.
pub(crate) fn append_open(row: &str, walls: &str, is_open: &mut Vec<u8>) {
    if !row.is_ascii() {
        return is_open.extend(row.chars().map(|cell| u8::from(!walls.contains(cell))));
    }
    let first = is_open.len();
    is_open.resize(first + row.len(), 1);
    for wall in walls.bytes() {
        is_open[first..].iter_mut().zip(row.bytes()).for_each(|(is_open, cell)| *is_open &= u8::from(cell != wall));
    }
}
