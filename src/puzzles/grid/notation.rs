//! A grid's cells and steps as text, and its picture for a terminal.

use super::space::Grid;
use crate::data::{PuzzleError, push_number, quoted, refuse};
use crate::puzzles::notation::Notation;
use crate::{Budget, Stop};

/// Reads `3,-4`, `(3, -4)` or `[3 -4]`.
pub(super) fn parse_pair(text: &str) -> Option<(i64, i64)> {
    let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
    let (first, second) = inner.split_once(',').or_else(|| inner.split_once(char::is_whitespace))?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn write_pair(out: &mut String, pair: (i64, i64)) {
    for (before, number) in [("", pair.0), (",", pair.1)] {
        out.push_str(before);
        out.extend((number < 0).then_some('-'));
        push_number(out, number.unsigned_abs());
    }
}

impl Grid {
    /// The map with `#` for a wall, `S` and `G` for marked cells, `W` for water, `~` for a cell that costs more than the
    /// cheapest, and `.` for any other.
    pub(super) fn plain_rows(&self, budget: &Budget) -> Result<Vec<String>, Stop> {
        let (rows, columns) = self.size();
        let character = |cell: u32| match self.terrain.as_ref().and_then(|terrain| terrain.dearness(cell)) {
            _ if !self.cells().is_open(cell) => b'#',
            _ if self.is_water(cell) => b'W',
            Some(shade) if shade > 0.0 => b'~',
            _ => b'.',
        };
        let line = |row| {
            budget
                .check()
                .map(|()| Vec::from_iter((0..columns).map(|column| character(self.cells().number(row, column)))))
        };
        let mut lines = (0..rows).map(line).collect::<Result<Vec<_>, _>>()?;
        for (cells, mark) in [(self.marked_goals(), b'G'), (self.marked_starts(), b'S')] {
            cells
                .iter()
                .map(|&cell| self.cells().place(cell))
                .for_each(|(row, column)| lines[row as usize][column as usize] = mark);
        }
        Ok(lines.into_iter().map(|line| String::from_utf8(line).expect("the characters are ASCII")).collect())
    }
}

impl Notation for Grid {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        let Some((row, column)) = parse_pair(text) else { refuse!("{} is not a cell: write ROW,COL", quoted(text)) };
        let position = u32::try_from(row).ok().zip(u32::try_from(column).ok());
        match position.and_then(|(row, column)| self.cell(row, column)) {
            None => Err(self.outside_error(quoted(text))),
            cell => Ok(cell),
        }
    }

    fn write(&self, cell: u32, out: &mut String) {
        let (row, column) = self.cells().place(cell);
        write_pair(out, (row.into(), column.into()));
    }

    fn write_part(&self, axis: usize, along: u32, out: &mut String) -> bool {
        write_coordinate(&<[u32; 2]>::from(self.size()), axis, along, out)
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        let (place, end) = (self.cells().place(from), self.cells().place(to));
        if !self.plane.wraps() {
            return write_pair(out, (i64::from(end.0) - i64::from(place.0), i64::from(end.1) - i64::from(place.1)));
        }
        let steps = self.plane.steps().iter().filter(|&&step| self.plane_at(from).take_step(place, step) == Some(to));
        // On a narrow map that wraps, a straight step and a dearer diagonal one may lead to the same cell.
        let step = steps.min_by_key(|&&(down, right)| self.is_octile && down != 0 && right != 0);
        let (down, right) = self.plane.step_from(place, *step.expect("a move is a step"));
        write_pair(out, (down.into(), right.into()));
    }

    fn draw(&self, path: &[u32], width: usize, height: usize) -> Option<String> {
        let (rows, columns) = self.size();
        if self.plane.hexagons.is_some() || columns as usize > width || rows as usize > height {
            return None;
        }
        let shade = |row, column| self.terrain.as_ref()?.dearness(self.cell(row, column)?);
        let glyph = |row, column| match shade(row, column).unwrap_or(0.0) {
            _ if self.is_wall(row, column) => '█',
            0.0 => '·',
            ..0.75 => '░',
            _ => '▒',
        };
        let mut glyphs: Vec<Vec<char>> =
            (0..rows).map(|row| (0..columns).map(|column| glyph(row, column)).collect()).collect();
        let ends = [(*path.last()?, 'G'), (*path.first()?, 'S')];
        for (cell, mark) in path.iter().map(|&cell| (cell, '●')).chain(ends) {
            let (row, column) = self.position(cell)?;
            glyphs[row as usize][column as usize] = mark;
        }
        // Where there is room, a cell is two columns wide, which is about square.
        let mut picture = String::new();
        for row in glyphs {
            for cell in row {
                picture.push(cell);
                picture.extend((columns as usize * 2 <= width).then_some(if "█░▒".contains(cell) {
                    cell
                } else {
                    ' '
                }));
            }
            picture.truncate(picture.trim_end_matches(' ').len());
            picture.push('\n');
        }
        Some(picture)
    }
}

/// [`Notation::write_part`] for a map of this size.
pub(super) fn write_coordinate(size: &[u32], axis: usize, along: u32, out: &mut String) -> bool {
    out.extend((axis > 0).then_some(','));
    push_number(out, along.into());
    size.get(axis).is_some_and(|&side| along < side)
}
