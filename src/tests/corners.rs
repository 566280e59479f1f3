//! The steps of a plane, and its kernel, against the rule as a user would write it.

use fastrand::Rng;

use super::forcing::Record;
use super::plain::Case;
use crate::runtime::forced::Ran;
use crate::{Cells, Corners, Direction, Plane, Reversible, Space, Structure};

const STEPS: [(i32, i32); 7] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (1, 0), (-2, -1)];

/// A map whose moves never consult the plane's own steps.
struct Map {
    plane: Plane,
    corners: Corners,
}

impl Map {
    fn neighbours(&self, cell: u32, sign: i32) -> impl Iterator<Item = u32> {
        let cells = self.plane.cells();
        let ((row, column), (rows, columns)) = (cells.position(cell).unwrap(), cells.size());
        let open_at = move |down: i32, right: i32| {
            let along = |at: i32, size: u32| if self.plane.wraps() { at.rem_euclid(size as i32) } else { at } as u32;
            let cell = cells.cell(along(row as i32 + down, rows), along(column as i32 + right, columns));
            cell.filter(|&cell| cells.is_open(cell))
        };
        STEPS.into_iter().filter_map(move |(down, right)| {
            let (down, right) = (sign * down, sign * right);
            let (beside, other) = (open_at(down, 0).is_some(), open_at(0, right).is_some());
            let may_pass = match self.corners {
                _ if (down.abs(), right.abs()) != (1, 1) => true,
                Corners::Cut => true,
                Corners::Graze => beside || other,
                Corners::Clear => beside && other,
            };
            open_at(down, right).filter(|_| may_pass)
        })
    }
}

impl Space for Map {
    type State = u32;

    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.neighbours(cell, 1).for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.plane.cells().bound())
    }

    fn structure(&self) -> Option<Structure<'_>> {
        Some(Structure::Plane(&self.plane))
    }
}

impl Reversible for Map {
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.neighbours(cell, -1).for_each(emit);
    }
}

#[test]
fn every_corner_rule_holds_cell_by_cell_and_in_the_kernel() {
    let (record, mut random) = (Record::new(), Rng::with_seed(8));
    for corners in [Corners::Cut, Corners::Graze, Corners::Clear] {
        // A wrapping plane takes whole tiles only away from its edges, so one size is large enough to have some.
        for (rows, columns, wrap) in [(1, 9, true), (8, 8, false), (17, 23, false), (33, 34, true)] {
            let cells = Cells::new(rows, columns, |_, _| random.u8(..4) > 0).unwrap();
            let open: Vec<u32> = (0..cells.bound() as u32).filter(|&cell| cells.is_open(cell)).collect();
            let map = Map { plane: Plane::new(cells, &STEPS, wrap, corners), corners };
            for (direction, sign) in [(Direction::Forward, 1), (Direction::Backward, -1)] {
                for &cell in &open {
                    let mut own = Vec::new();
                    map.plane.neighbours(direction, cell, |next| own.push(next));
                    assert_eq!(own, Vec::from_iter(map.neighbours(cell, sign)), "{corners:?}, {rows} × {columns}");
                }
            }
            Case::random(&mut random, 0, |random| open[random.usize(..open.len())]).check(&map, &record);
        }
    }
    record.assert_ran(&[Ran::Tiles]);
}
