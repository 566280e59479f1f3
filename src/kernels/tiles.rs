//! Steps on a [`Plane`], a tile of 8 × 8 cells at a time.
//!
//! ```text
//! bit  0  1 ...  7      A step right is a shift by 1, and a step down a shift by 8. The bits that
//!      8  9 ... 15      leave the tile enter one of the eight tiles around it.
//!     56 57 ... 63
//! ```

use std::sync::atomic::AtomicU64;

use super::isa::Isa;
use crate::runtime::bitmap::{set_bits, take_frontier};
use crate::space::bits::ones;
use crate::space::cells::Cells;
use crate::space::direction::Direction;
use crate::space::plane::{Corners, Offset, Plane, is_diagonal};

pub(crate) const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
/// The tiles that are pushed together. They reach fewer others than [`NOTES`]: 25 each at most, where the plane wraps.
pub(crate) const BATCH: usize = 64;
pub(crate) const NOTES: usize = 2048;

type PushTiles = fn(&TileSteps, &TileLevel, &[usize], &mut [usize; NOTES]) -> (u64, usize);

/// A level on a plane, with the cells that were visited before it and after it.
pub(crate) struct TileLevel<'a> {
    pub plane: &'a Plane,
    pub ball: &'a [u64],
    pub next: &'a [AtomicU64],
    pub isa: Isa,
}

/// A plane's steps in one direction, as shifts of whole tiles.
pub(crate) struct TileSteps {
    direction: Direction,
    /// The shifts that take a tile into itself and into each tile around it.
    spills: Vec<Spill>,
    is_orthogonal: bool,
    /// [`push`](Self::push) for one thread and for several. Behind these pointers, it is linked only for a plane.
    pub push: [PushTiles; 2],
}

/// All the ways from a tile into the one that lies `target` tiles further on.
struct Spill {
    target: isize,
    shifts: Vec<Shift>,
}

/// The cells of a tile that one step carries into one tile.
struct Shift {
    cells: u64,
    rotation: u32,
    /// Which diagonal the step is, if it needs open cells beside it.
    diagonal: Option<Offset>,
}

impl TileSteps {
    pub(super) fn new(plane: &Plane, direction: Direction) -> Self {
        let (steps, mut spills) = (&plane.steps[direction as usize], Vec::<Spill>::new());
        for (bit, step) in (0..64).flat_map(|bit| steps.iter().map(move |&step| (bit, step))) {
            let (target, shift) = plane.cells().tile_and_shift(bit, step);
            let (target, rotation) = (target as isize, shift.rem_euclid(64) as u32);
            let diagonal = (plane.corners != Corners::Cut && is_diagonal(step)).then_some(step);
            let spill = find_or_add(&mut spills, |spill| spill.target == target, Spill { target, shifts: vec![] });
            let same = |shift: &Shift| (shift.rotation, shift.diagonal) == (rotation, diagonal);
            find_or_add(&mut spill.shifts, same, Shift { cells: 0, rotation, diagonal }).cells |= 1 << bit;
        }
        Self {
            direction,
            spills,
            is_orthogonal: plane.is_orthogonal(),
            push: [Self::push::<false>, Self::push::<true>],
        }
    }

    /// Expands the frontier in a `batch` of tiles. Returns how many cells are new, and how many tiles got their first new
    /// cell. Those tiles are left in `notes`.
    fn push<const SHARED: bool>(&self, level: &TileLevel, batch: &[usize], notes: &mut [usize; NOTES]) -> (u64, usize) {
        level.isa.run(
            #[inline(always)]
            || {
                // Locals stay in registers, and slices of one length share their bounds checks.
                let (ball, next, notes) = (level.ball, &level.next[..level.ball.len()], &mut *notes);
                let (mut new, mut noted) = (0, 0);
                let frontier = batch.iter().map(|&tile| (tile, take_frontier::<SHARED>(ball[tile], &next[tile])));
                self.spread(
                    level.plane,
                    frontier,
                    #[inline(always)]
                    |tile, cells| {
                        let (known, cells) = (ball[tile], cells & !ball[tile]);
                        if cells == 0 {
                            return;
                        }
                        let old = set_bits::<SHARED>(&next[tile], cells);
                        new += u64::from((cells & !old).count_ones());
                        // Whether a tile has just become live cannot be predicted, so it is noted either way.
                        notes[noted % NOTES] = tile;
                        noted += usize::from(old & !known == 0);
                    },
                );
                (new, noted)
            },
        )
    }

    /// Emits, tile by tile, the open cells one step from the given cells of each tile. Some may be none.
    #[inline(always)]
    fn spread(&self, plane: &Plane, tiles: impl Iterator<Item = (usize, u64)>, mut emit: impl FnMut(usize, u64)) {
        let (open, across) = (&plane.cells().open[..], plane.cells().tiles_across());
        let tiles = tiles.filter(|&(_, cells)| cells != 0);
        if self.is_orthogonal {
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
            if plane.wraps() && is_near_edge(plane.cells(), tile) {
                for cell in ones(tile, cells) {
                    plane.neighbours(self.direction, cell as u32, |next| emit(next as usize / 64, 1 << (next % 64)));
                }
                continue;
            }
            for spill in &self.spills {
                let moved = spill.shifts.iter().fold(0, |moved, shift| {
                    let clear = shift.diagonal.map_or(u64::MAX, |step| clear_for(plane, step, tile));
                    moved | (cells & shift.cells & clear).rotate_left(shift.rotation)
                });
                let target = tile.wrapping_add_signed(spill.target);
                emit(target, moved & open[target]);
            }
        }
    }
}

/// Could a step from this tile leave the rectangle? The last tile of a row may be only partly inside it.
fn is_near_edge(cells: &Cells, tile: usize) -> bool {
    let inside = |at: usize, size: u32| at >= 2 && (at + 1) * 8 <= size as usize;
    !(inside(tile / cells.tiles_across(), cells.rows) && inside(tile % cells.tiles_across(), cells.columns))
}

/// The cells of `tile` that have enough open cells beside a diagonal step.
#[inline(always)]
fn clear_for(plane: &Plane, (down, right): Offset, tile: usize) -> u64 {
    let (open, across) = (&plane.cells().open, plane.cells().tiles_across());
    let vertical = match down {
        1 => open[tile] >> 8 | open[tile + across] << 56,
        _ => open[tile] << 8 | open[tile - across] >> 56,
    };
    let horizontal = match right {
        1 => (open[tile] & !LEFT_COLUMN) >> 1 | (open[tile + 1] & LEFT_COLUMN) << 7,
        _ => open[tile] << 1 & !LEFT_COLUMN | open[tile - 1] >> 7 & LEFT_COLUMN,
    };
    if plane.corners == Corners::Graze { vertical | horizontal } else { vertical & horizontal }
}

fn find_or_add<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool, new: T) -> &mut T {
    let found = items.iter().position(test).unwrap_or(items.len());
    if found == items.len() {
        items.push(new);
    }
    &mut items[found]
}
