//! Numbers as tables hold them.

use std::borrow::Cow;

use crate::data::{quoted, refuse};

/// Is this meant as a number? So are `1,024`, `3e-7`, `12%`, `inf` and `nan`, though not all can be costs.
pub(crate) fn is_number(cell: &str) -> bool {
    let is_mark = |c: char| ".,+-%' \u{a0}\u{202f}()".contains(c);
    cell.parse::<f64>().is_ok() || cell.contains(char::is_numeric) && cell.chars().all(|c| c.is_numeric() || is_mark(c))
}

/// Settles whether the numbers of one file have a decimal point or a decimal comma.
///
/// The usual mark is a comma between semicolons, and else a point. The other one is taken too, if it is the only one in
/// the file and some number shows that it does not group thousands: `1,5` does, and `1,500` does not.
#[derive(Default)]
pub(crate) struct DecimalMarks {
    /// Is a comma the usual mark?
    expects_comma: bool,
    /// The first number with a point, and the first with a comma.
    first: [Option<String>; 2],
    is_shown: bool,
}

impl DecimalMarks {
    pub fn new(expects_comma: bool) -> Self {
        Self { expects_comma, ..Self::default() }
    }

    /// The cell with a point in place of any decimal comma.
    #[inline]
    pub fn with_point<'a>(&mut self, cell: &'a str) -> Cow<'a, str> {
        let Some(at) = cell.bytes().position(|byte| byte == b'.' || byte == b',') else { return cell.into() };
        let (has_comma, whole, fraction) = (cell.as_bytes()[at] == b',', &cell[..at], &cell[at + 1..]);
        if fraction.contains(['.', ',']) {
            return cell.into();
        }
        self.first[usize::from(has_comma)].get_or_insert_with(|| cell.to_owned());
        self.is_shown |= fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole == "0";
        if has_comma { format!("{whole}.{fraction}").into() } else { cell.into() }
    }

    /// Call it once all the numbers have been seen.
    pub fn check(&self) -> Result<(), String> {
        match (&self.first, &self.first[usize::from(!self.expects_comma)]) {
            ([Some(point), Some(comma)], _) => {
                let (point, comma) = (quoted(point), quoted(comma));
                refuse!("{point} has a point and {comma} a comma; use one as the decimal mark, and none for thousands")
            }
            (_, Some(unusual)) if !self.is_shown => refuse!(
                "{} may be a decimal number or thousands; add a 0 to the first, or take the mark out of the second",
                quoted(unusual)
            ),
            _ => Ok(()),
        }
    }
}
