//! What stands for one cell of a map: a character, or in a table also a number.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

/// Among a table's characters, these stand for a longer number that is open, and for one that is a wall.
pub(crate) const OPEN_NUMBER: char = '\0';
pub(crate) const WALL_NUMBER: char = '\x01';

/// The first `char` of each character that a reader sees. An emoji may be several.
pub(crate) fn one_each(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.graphemes(true).filter_map(|cell| cell.chars().next()).collect() }
}

/// How many cells a line of a drawing has.
pub(crate) fn width(line: &str) -> usize {
    if line.is_ascii() { line.len() } else { line.graphemes(true).count() }
}

/// A table's cell as the character that stands for it. An empty cell is a space, and `1.0e+00` and `TRUE` are `1`.
#[inline]
pub(crate) fn one_character(cell: &str) -> Option<char> {
    match *cell.as_bytes() {
        [] => Some(' '),
        [byte] => Some(byte.into()),
        _ => one_each(cell).parse().ok().or_else(|| {
            let truth = || cell.to_ascii_lowercase().parse::<bool>().ok().map(f64::from);
            let digit =
                cell.parse().ok().or_else(truth).filter(|own| (0.0..=9.0).contains(own) && own.fract() == 0.0)?;
            Some(char::from(b'0' + digit as u8))
        }),
    }
}

/// Does a map with these cells show its open ones by a character of their own? `known` are its walls and marks.
///
/// It does if it has `.` or `0`, or more other cells than a start and a goal.
pub(crate) fn shows_open_cells(cells: impl Iterator<Item = char>, known: &str) -> bool {
    let mut open = cells.filter(|&cell| !cell.is_whitespace() && !known.contains(cell));
    open.by_ref().take(2).any(|cell| ".0·".contains(cell)) || open.next().is_some()
}

/// The top four bits of the number of a tile from Tiled say how it is flipped and rotated.
const TILE_BITS: u32 = (1 << 28) - 1;

/// The tile of a number that has flip bits. Tiled's CSV writes some of these as negative numbers.
pub(crate) fn unflipped(number: i64) -> Option<u32> {
    let bits = u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))?;
    (number.unsigned_abs() > u64::from(TILE_BITS)).then_some(bits & TILE_BITS)
}
