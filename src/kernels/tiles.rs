//! Steps on a plane of cells, 64 cells at a time.
//!
//! One word holds a tile of 8 × 8 cells, so a wave crossing the plane touches few words, whichever way it runs. A
//! border of closed tiles surrounds the plane, so no step of up to eight cells needs a bounds check.
//!
//! ```text
//! bit  0  1 ...  7      A step right is a shift by 1, and a step down a shift by 8. The bits that
//!      8  9 ... 15      leave the tile enter one of the eight tiles around it.
//!     56 57 ... 63
//! ```

use crate::runtime::bitmap::{has_bit, ones};
use crate::runtime::memory::BudgetedVec;
use crate::store::graph::Direction;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
/// The longest step, along either axis, that the tables here can take.
const REACH: i32 = 8;

/// Rows down and columns right.
pub(crate) type Step = (i32, i32);

/// Which cells of a rectangle are open.
#[derive(Debug)]
pub(crate) struct Plane {
    pub rows: u32,
    pub columns: u32,
    /// Row by row, [`Plane::tiles_across`] to a row, border included.
    pub open: BudgetedVec<u64>,
}

impl Plane {
    pub fn tiles_across(columns: u32) -> usize {
        columns.div_ceil(8) as usize + 2
    }

    #[inline]
    pub fn cell(&self, row: u32, column: u32) -> u32 {
        let tile = (row / 8 + 1) * Self::tiles_across(self.columns) as u32 + column / 8 + 1;
        tile * 64 + row % 8 * 8 + column % 8
    }

    /// The row and column of a cell that is not in the border.
    #[inline]
    pub fn place(&self, cell: u32) -> (u32, u32) {
        let (tile, across) = (cell / 64, Self::tiles_across(self.columns) as u32);
        ((tile / across - 1) * 8 + cell / 8 % 8, (tile % across - 1) * 8 + cell % 8)
    }

    #[inline]
    pub fn is_open(&self, cell: u32) -> bool {
        has_bit(&self.open, cell.into())
    }
}

/// A plane and the steps allowed on it.
#[derive(Debug)]
pub(crate) struct Tiles {
    plane: Plane,
    wrap: bool,
    /// How many of the two cells beside a diagonal step must be open.
    clearance: u32,
    ways: [Way; 2],
}

/// The steps in one direction of search, in the forms that cells and tiles need.
#[derive(Debug)]
struct Way {
    steps: Vec<Step>,
    /// For each of a tile's cells, what each step adds to it. Empty where steps wrap, reach far or need clearance.
    offsets: Vec<i32>,
    /// The shifts that take a tile into itself and into each tile around it.
    spills: Vec<Spill>,
    /// Are the steps just the four to the nearest cells?
    orthogonal: bool,
}

#[derive(Debug)]
struct Spill {
    target: isize,
    shifts: Vec<Shift>,
}

/// The cells of a tile that one step carries into one tile.
#[derive(Debug)]
struct Shift {
    cells: u64,
    rotation: u32,
    /// Which diagonal the step is, if it needs clearance.
    diagonal: Option<Step>,
}

impl Tiles {
    pub fn new(plane: Plane, steps: &[Step], wrap: bool, clearance: u32) -> Self {
        let clearance = if steps.iter().copied().any(is_diagonal) { clearance } else { 0 };
        let across = Plane::tiles_across(plane.columns) as i32;
        let ways = [1, -1].map(|sign| {
            Way::new(steps.iter().map(|&(down, right)| (sign * down, sign * right)).collect(), across, wrap, clearance)
        });
        Self { plane, wrap, clearance, ways }
    }

    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    pub fn steps(&self) -> &[Step] {
        &self.ways[Direction::Forward as usize].steps
    }

    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// Are all steps short enough for [`spread`](Self::spread) to take whole tiles?
    pub fn is_word_parallel(&self) -> bool {
        !self.ways[0].spills.is_empty()
    }

    /// Emits the open cells one step from an open `cell`.
    #[inline(always)]
    pub fn neighbours(&self, direction: Direction, cell: u32, mut emit: impl FnMut(u32)) {
        let way = &self.ways[direction as usize];
        if way.offsets.is_empty() {
            let place = self.plane.place(cell);
            return way.steps.iter().filter_map(|&step| self.take_step(place, step)).for_each(emit);
        }
        // Walls are hard to predict, so test every step without a branch, and then visit the open ones.
        let (offsets, tiles) =
            (&way.offsets[cell as usize % 64 * way.steps.len()..][..way.steps.len()], &*self.plane.open);
        let add_step = |open: u64, &offset: &i32| {
            let to = cell.wrapping_add_signed(offset);
            open << 1 | tiles[to as usize / 64] >> (to % 64) & 1
        };
        let mut open = match <&[i32; 4]>::try_from(offsets) {
            Ok(four) => four.iter().rfold(0, add_step),
            Err(_) => offsets.iter().rfold(0, add_step),
        };
        while open != 0 {
            emit(cell.wrapping_add_signed(offsets[open.trailing_zeros() as usize]));
            open &= open - 1;
        }
    }

    /// The cell that a step leads to, if the step is allowed. This is the rule, and all else here its fast form.
    pub fn take_step(&self, (row, column): (u32, u32), (down, right): Step) -> Option<u32> {
        let along = |from: u32, by: i32, size: u32| match from.checked_add_signed(by) {
            Some(to) if to < size => Some(to),
            _ => self.wrap.then(|| (from as i32 + by).rem_euclid(size as i32) as u32),
        };
        let (to_row, to_column) = (along(row, down, self.plane.rows)?, along(column, right, self.plane.columns)?);
        let open = |row, column| u32::from(self.plane.is_open(self.plane.cell(row, column)));
        let squeezed = is_diagonal((down, right)) && open(to_row, column) + open(row, to_column) < self.clearance;
        (open(to_row, to_column) == 1 && !squeezed).then(|| self.plane.cell(to_row, to_column))
    }

    /// Emits, tile by tile, the open cells one step from the given cells of each tile. Some may be none.
    #[inline(always)]
    pub fn spread(
        &self,
        direction: Direction,
        tiles: impl Iterator<Item = (usize, u64)>,
        mut emit: impl FnMut(usize, u64),
    ) {
        let (way, open) = (&self.ways[direction as usize], &self.plane.open[..]);
        let (across, tiles) = (Plane::tiles_across(self.plane.columns), tiles.filter(|&(_, cells)| cells != 0));
        if way.orthogonal && !self.wrap {
            for (tile, cells) in tiles {
                let (left, right) = (cells & LEFT_COLUMN, cells & LEFT_COLUMN << 7);
                emit(tile - across, cells << 56 & open[tile - across]);
                emit(tile - 1, left << 7 & open[tile - 1]);
                emit(tile + 1, right >> 7 & open[tile + 1]);
                emit(tile + across, cells >> 56 & open[tile + across]);
                emit(tile, (cells << 8 | cells >> 8 | (cells ^ left) >> 1 | (cells ^ right) << 1) & open[tile]);
            }
            return;
        }
        for (tile, cells) in tiles {
            if self.wrap && self.is_near_edge(tile, across) {
                for place in ones(tile, cells).map(|cell| self.plane.place(cell as u32)) {
                    for next in way.steps.iter().filter_map(|&step| self.take_step(place, step)) {
                        emit(next as usize / 64, 1 << (next % 64));
                    }
                }
                continue;
            }
            for spill in &way.spills {
                let moved = spill.shifts.iter().fold(0, |moved, shift| {
                    let clear = shift.diagonal.map_or(u64::MAX, |step| self.clear_for(step, tile, across));
                    moved | (cells & shift.cells & clear).rotate_left(shift.rotation)
                });
                let target = tile.wrapping_add_signed(spill.target);
                emit(target, moved & open[target]);
            }
        }
    }

    /// Could a step from this tile leave the plane? The last tile of a row may be only partly inside it.
    fn is_near_edge(&self, tile: usize, across: usize) -> bool {
        let inside = |at: usize, size: u32| at >= 2 && (at + 1) * 8 <= size as usize;
        !(inside(tile / across, self.plane.rows) && inside(tile % across, self.plane.columns))
    }

    /// The cells of `tile` that have enough clearance for a diagonal step.
    #[inline(always)]
    fn clear_for(&self, (down, right): Step, tile: usize, across: usize) -> u64 {
        let open = &self.plane.open;
        let vertical = match down {
            1 => open[tile] >> 8 | open[tile + across] << 56,
            _ => open[tile] << 8 | open[tile - across] >> 56,
        };
        let horizontal = match right {
            1 => (open[tile] & !LEFT_COLUMN) >> 1 | (open[tile + 1] & LEFT_COLUMN) << 7,
            _ => open[tile] << 1 & !LEFT_COLUMN | open[tile - 1] >> 7 & LEFT_COLUMN,
        };
        if self.clearance == 1 { vertical | horizontal } else { vertical & horizontal }
    }
}

impl Way {
    fn new(steps: Vec<Step>, across: i32, wrap: bool, clearance: u32) -> Self {
        let orthogonal = steps.len() == 4 && [(0, 1), (1, 0), (0, -1), (-1, 0)].iter().all(|step| steps.contains(step));
        let mut way = Self { steps, offsets: Vec::new(), spills: Vec::new(), orthogonal };
        if way.steps.iter().any(|(down, right)| down.abs() > REACH || right.abs() > REACH) {
            return way;
        }
        for bit in 0..64 {
            for &(down, right) in &way.steps {
                let (row, column) = (bit / 8 + down, bit % 8 + right);
                let target = row.div_euclid(8) * across + column.div_euclid(8);
                let shift = row.rem_euclid(8) * 8 + column.rem_euclid(8) - bit;
                way.offsets.push(target * 64 + shift);

                let (target, rotation) = (target as isize, shift.rem_euclid(64) as u32);
                let diagonal = (clearance > 0 && is_diagonal((down, right))).then_some((down, right));
                let spill =
                    find_or_add(&mut way.spills, |spill| spill.target == target, Spill { target, shifts: vec![] });
                let same = |shift: &Shift| (shift.rotation, shift.diagonal) == (rotation, diagonal);
                find_or_add(&mut spill.shifts, same, Shift { cells: 0, rotation, diagonal }).cells |= 1 << bit;
            }
        }
        if wrap || clearance > 0 || way.steps.len() > 64 {
            way.offsets.clear();
        }
        way
    }
}

fn is_diagonal((down, right): Step) -> bool {
    down.abs() == 1 && right.abs() == 1
}

fn find_or_add<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool, new: T) -> &mut T {
    let found = items.iter().position(test).unwrap_or(items.len());
    if found == items.len() {
        items.push(new);
    }
    &mut items[found]
}
