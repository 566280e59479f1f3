//! Routes over terrain, against a plain Dijkstra.

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use super::plain_costs::Plain;
use crate::kernels::isa::Isa;
use crate::puzzles::{Grid, Steps};
use crate::runtime::forced::Ran;
use crate::{Corners, Search};

#[test]
fn routes_hints_and_counts_on_any_terrain() {
    let record = Record::new();
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let [rows, columns] = [(); 2].map(|()| if seed % 20 == 0 { 45 } else { random.u32(1..14) });
        let costs: &[u64] = [&[1, 1, 1, 1, 1, 1, 2][..], &[1, 2, 5], &[70, 100, 900], &[3, 1 << 40]][seed as usize % 4];
        let grid = Grid::new(rows, columns, |_, _| random.u8(..8) == 0).unwrap();
        let grid = grid.with_costs(|_, _| *random.choice(costs).unwrap()).unwrap().with_wrap(random.u8(..4) == 0);
        let grid = match random.u8(..6) {
            0 => grid.with_steps(&Steps::eight()),
            1 => grid.with_octile(),
            2 => grid.with_octile().with_corners(Corners::Clear),
            3 => grid.with_steps(&Steps::new([(0, 1), (2, -1), (-1, 0)]).unwrap()),
            _ => grid,
        };
        let case = Case::random(random, 3, |random| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap());
        let search = record.force(way("as chosen"), Isa::default(), || Search::new(&grid));
        Plain { space: &grid, case: &case }.check(&search, seed);
    }
    assert!(record.has_run("as chosen", Ran::Routes) && record.has_run("as chosen", Ran::Stepping));
}
