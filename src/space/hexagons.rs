//! Hexagons, laid out in rows and columns.

/// Rows down and columns right.
type Offset = (i32, i32);

/// Which rows or columns of a map of hexagons are shifted by half a cell. They are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hexagons {
    /// The odd rows lie half a cell to the right.
    OddRows,
    /// The even rows do.
    EvenRows,
    /// The odd columns lie half a cell down.
    OddColumns,
    /// The even columns do.
    EvenColumns,
}

impl Hexagons {
    /// The layout with one of the names `hex-odd-r`, `hex-even-r`, `hex-odd-q` and `hex-even-q`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "hex-odd-r" => Self::OddRows,
            "hex-even-r" => Self::EvenRows,
            "hex-odd-q" => Self::OddColumns,
            "hex-even-q" => Self::EvenColumns,
            _ => return None,
        })
    }

    /// Swaps a row and a column if it is columns that are shifted. So the first is always the line that may be.
    #[inline(always)]
    pub(crate) fn lines_first<T>(self, (row, column): (T, T)) -> (T, T) {
        if matches!(self, Self::OddRows | Self::EvenRows) { (row, column) } else { (column, row) }
    }

    #[inline(always)]
    fn is_shifted(self, line: u32) -> bool {
        (line % 2 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// The six steps from a line that is not shifted.
    pub(crate) fn steps(self) -> [Offset; 6] {
        [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)].map(|step| self.lines_first(step))
    }

    /// One of those [`steps`](Self::steps), as it is taken from `place` on a map of this `size`.
    ///
    /// A step between two lines goes by the first of them. So it has its opposite even where an odd number of lines wrap.
    #[inline(always)]
    pub(super) fn step_from(self, place: (u32, u32), step: Offset, size: (u32, u32)) -> Offset {
        let (line, (across, along)) = (self.lines_first(place).0, self.lines_first(step));
        let is_shifted = match across {
            0 => false,
            1 => self.is_shifted(line),
            _ => !self.is_shifted(line.checked_sub(1).unwrap_or(self.lines_first(size).0 - 1)),
        };
        self.lines_first((across, along + i32::from(is_shifted)))
    }

    /// The steps between two cells, were there no walls and no wrapping.
    #[inline(always)]
    pub(crate) fn steps_between(self, from: (u32, u32), to: (u32, u32)) -> u32 {
        // In half cells along a line. Each step to another line covers one of those too.
        let [from, to] = [from, to].map(|place| self.lines_first(place));
        let halves = |(line, along): (u32, u32)| 2 * along + u32::from(self.is_shifted(line));
        let lines = from.0.abs_diff(to.0);
        lines + halves(from).abs_diff(halves(to)).saturating_sub(lines) / 2
    }
}
