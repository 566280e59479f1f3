//! Moves that step from cell to cell of a rectangle.

use super::bits::ones;
use super::cells::Cells;
use super::direction::Direction;
use super::hexagons::Hexagons;
use super::weight::Edge;

/// Rows down and columns right.
pub(crate) type Offset = (i32, i32);

/// The longest step, along either axis, that stays within the tiles around a cell's own.
const REACH: u32 = 8;

/// Which of the two cells beside a diagonal step must be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Neither.
    #[default]
    Cut,
    /// One at least.
    Graze,
    /// Both.
    Clear,
}

/// A [`Structure`](crate::Structure) in which a move is one of a set of steps, to an open cell.
#[derive(Clone, Debug)]
pub struct Plane {
    cells: Cells,
    wrap: bool,
    pub(crate) corners: Corners,
    /// With these, the steps are those from a line that is not shifted, and no sweep may take them.
    pub(crate) hexagons: Option<Hexagons>,
    /// For each direction, the steps.
    pub(crate) steps: [Vec<Offset>; 2],
    /// For each direction and each of a tile's cells, what each step adds to the cell's number. It is empty where steps
    /// wrap, reach far or depend on corners.
    additions: [Vec<i32>; 2],
}

impl Plane {
    /// Cells with these steps, each in rows down and columns right. With `wrap`, opposite edges are neighbours.
    pub fn new(cells: Cells, steps: &[(i32, i32)], wrap: bool, corners: Corners) -> Self {
        let corners = if steps.iter().copied().any(is_diagonal) { corners } else { Corners::Cut };
        let reversed = steps.iter().map(|&(down, right)| (down.saturating_neg(), right.saturating_neg()));
        let steps = [steps.to_vec(), reversed.collect()];
        Self { cells, wrap, corners, hexagons: None, steps, additions: Default::default() }.with_additions()
    }

    pub(crate) fn of_hexagons(cells: Cells, hexagons: Hexagons, wrap: bool) -> Self {
        let (steps, additions) = ([(); 2].map(|()| hexagons.steps().to_vec()), Default::default());
        Self { cells, wrap, corners: Corners::Cut, hexagons: Some(hexagons), steps, additions }.with_additions()
    }

    fn with_additions(mut self) -> Self {
        if self.has_short_steps() && !self.wrap && self.corners == Corners::Cut && self.steps().len() <= 64 {
            self.additions = self.steps.each_ref().map(|steps| {
                let moves = (0..64).flat_map(|bit| steps.iter().map(move |&step| (bit, step)));
                // A cell of any tile but the first has the same steps.
                let step_at = |bit: i32, step| self.step_from((bit as u32 / 8 + 8, bit as u32 % 8 + 8), step);
                moves
                    .map(|(bit, step)| self.cells.tile_and_shift(bit, step_at(bit, step)))
                    .map(|(tile, shift)| tile * 64 + shift)
                    .collect()
            });
        }
        self
    }

    /// The rows down and columns right that one of the steps goes from this row and column.
    #[inline(always)]
    pub(crate) fn step_from(&self, place: (u32, u32), step: Offset) -> Offset {
        self.hexagons.map_or(step, |hexagons| hexagons.step_from(place, step, self.cells.size()))
    }

    /// The cells.
    #[inline]
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(crate) fn into_cells(self) -> Cells {
        self.cells
    }

    /// Opens or closes a cell, in constant time.
    ///
    /// # Panics
    /// If the cell is outside the rectangle.
    pub fn set_open(&mut self, row: u32, column: u32, is_open: bool) {
        self.cells.set_open(row, column, is_open);
    }

    /// The steps, each in rows down and columns right.
    pub fn steps(&self) -> &[(i32, i32)] {
        &self.steps[Direction::Forward as usize]
    }

    /// Are opposite edges neighbours?
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// Are the steps just the four to the nearest cells, and do they end at the edges?
    pub(crate) fn is_orthogonal(&self) -> bool {
        let is_step = |step| self.steps().contains(step);
        !self.wrap && self.steps().len() == 4 && [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().all(is_step)
    }

    pub(crate) fn has_short_steps(&self) -> bool {
        self.steps().iter().all(|(down, right)| down.unsigned_abs().max(right.unsigned_abs()) <= REACH)
    }

    /// Emits the open cells one step from `cell`, which must be a cell of the rectangle.
    #[inline(always)]
    pub fn neighbours(&self, direction: Direction, cell: u32, mut emit: impl FnMut(u32)) {
        let (steps, additions) = (&self.steps[direction as usize], &self.additions[direction as usize]);
        if additions.is_empty() {
            let place = self.cells.place(cell);
            return steps.iter().filter_map(|&step| self.take_step(place, step)).for_each(emit);
        }
        let additions = &additions[cell as usize % 64 * steps.len()..];
        for number in ones(0, self.open_steps(direction, cell, |_, _| true)) {
            emit(cell.wrapping_add_signed(additions[number as usize]));
        }
    }

    /// Appends the [`neighbours`](Self::neighbours) of `cells` with no branch on a wall, unless the plane does not have four
    /// steps or they need more than an addition.
    pub(crate) fn append_four(&self, direction: Direction, cells: &[u32], found: &mut Vec<u32>) -> bool {
        let Ok(additions) = <&[[i32; 4]; 64]>::try_from(self.additions[direction as usize].as_chunks().0) else {
            return false;
        };
        let (tiles, mut kept) = (&*self.cells.open, found.len());
        found.resize(kept + cells.len() * 4, 0);
        let list = &mut found[..];
        for &cell in cells {
            let ([first, second, third, fourth], own) = (additions[cell as usize % 64], &mut list[kept..][..4]);
            let mut add = |open: usize, addition: i32| {
                let to = cell.wrapping_add_signed(addition);
                own[open % 4] = to;
                open + (tiles[to as usize / 64] >> (to % 64) & 1) as usize
            };
            // A build for size, as for WebAssembly, would not unroll a loop.
            let open = add(0, first);
            let open = add(open, second);
            let open = add(open, third);
            kept += add(open, fourth);
        }
        found.truncate(kept);
        true
    }

    /// A bit for each of up to 64 steps that leads from `cell` to an open cell, and passes `test`. That is given the
    /// step's place and its end, which may be a wall.
    #[inline(always)]
    pub(crate) fn open_steps(&self, direction: Direction, cell: u32, test: impl Fn(usize, u32) -> bool) -> u64 {
        let (steps, additions) = (&self.steps[direction as usize], &self.additions[direction as usize]);
        if additions.is_empty() {
            let place = self.cells.place(cell);
            let passes = |(number, &step)| self.take_step(place, step).is_some_and(|to| test(number, to));
            return steps.iter().enumerate().map(passes).rfold(0, |open, passes| open << 1 | u64::from(passes));
        }
        // Walls are hard to predict, so no step takes a branch.
        let (additions, tiles) = (&additions[cell as usize % 64 * steps.len()..][..steps.len()], &*self.cells.open);
        let bit = std::convert::identity(
            #[inline(always)]
            |number: usize| {
                let to = cell.wrapping_add_signed(additions[number]);
                (tiles[to as usize / 64] >> (to % 64) & u64::from(test(number, to))) << number
            },
        );
        match additions.len() {
            4 => bit(0) | bit(1) | bit(2) | bit(3),
            count => (0..count).fold(0, |open, number| open | bit(number)),
        }
    }

    /// A function from the place of one of the [`open_steps`](Self::open_steps) to its end, with that one's row and column.
    #[inline(always)]
    pub(crate) fn stepper(&self, direction: Direction, cell: u32) -> impl Fn(usize) -> (u32, (u32, u32)) {
        let (steps, (row, column)) = (&self.steps[direction as usize][..], self.cells.place(cell));
        let additions = self.additions[direction as usize].get(cell as usize % 64 * steps.len()..).unwrap_or_default();
        #[inline(always)]
        move |number| match (additions.get(number), steps[number]) {
            (Some(&addition), step) => {
                let (down, right) = self.step_from((row, column), step);
                (cell.wrapping_add_signed(addition), (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
            }
            (None, step) => {
                let end = self.take_step((row, column), step).expect("the step is open");
                (end, self.cells.place(end))
            }
        }
    }

    /// Appends the moves of `cells`, which are numbered from `first`, unless the plane does not have `STEPS` steps or they
    /// need more than an addition. `weight` is given a cell and the one that a step leads to, which may be a wall.
    #[inline(always)]
    pub(crate) fn append_edges<const STEPS: usize>(
        &self,
        (direction, cells, first): (Direction, &[u32], u32),
        weight: impl Fn(u32, u32) -> u64,
        edges: &mut Vec<Edge<u32>>,
    ) -> bool {
        let (additions, _) = self.additions[direction as usize].as_chunks::<STEPS>();
        let (Ok(additions), true) = (<&[_; 64]>::try_from(additions), self.steps().len() == STEPS) else {
            return false;
        };
        let (tiles, mut kept) = (&*self.cells.open, edges.len());
        edges.resize(kept + cells.len() * STEPS, Edge { state: 0, parent: 0, weight: 0 });
        let list = &mut edges[..];
        for (parent, &cell) in (first..).zip(cells) {
            let (own, mut open) = (&mut list[kept..][..STEPS], 0);
            for addition in additions[cell as usize % 64] {
                let state = cell.wrapping_add_signed(addition);
                own[open % STEPS] = Edge { state, parent, weight: weight(cell, state) };
                open += (tiles[state as usize / 64] >> (state % 64) & 1) as usize;
            }
            kept += open;
        }
        edges.truncate(kept);
        true
    }

    /// The cell that a step from this row and column leads to, if the step is allowed.
    pub(crate) fn take_step(&self, (row, column): (u32, u32), step: Offset) -> Option<u32> {
        let (down, right) = self.step_from((row, column), step);
        let along = |from: u32, by: i32, size: u32| match from.checked_add_signed(by) {
            Some(to) if to < size => Some(to),
            _ => self.wrap.then(|| (i64::from(from) + i64::from(by)).rem_euclid(size.into()) as u32),
        };
        let cells = &self.cells;
        let (to_row, to_column) = (along(row, down, cells.rows)?, along(column, right, cells.columns)?);
        let open = |row, column| u32::from(cells.is_open(cells.number(row, column)));
        let is_squeezed =
            is_diagonal((down, right)) && open(to_row, column) + open(row, to_column) < self.corners as u32;
        (open(to_row, to_column) == 1 && !is_squeezed).then(|| cells.number(to_row, to_column))
    }
}

pub(crate) fn is_diagonal((down, right): Offset) -> bool {
    down.unsigned_abs() == 1 && right.unsigned_abs() == 1
}
