//! Routes on maps, against a plain Dijkstra or BFS.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use super::plain_costs::Plain;
use crate::kernels::isa::Isa;
use crate::puzzles::{Grid, Steps};
use crate::runtime::forced::Ran;
use crate::{Corners, Path, Resumable, Search, Space};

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
            4 if seed % 8 == 1 => {
                let far = (0..81).map(|step| (step / 9 - 4, step % 9 - 4)).filter(|&step| step != (0, 0));
                grid.with_steps(&Steps::new(far).unwrap())
            }
            _ => grid,
        };
        let case = Case::random(random, 3, |random| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap());
        let search = record.force(way("as chosen"), Isa::default(), || Search::new(&grid));
        Plain { space: &grid, case: &case }.check(&search, seed);
    }
    assert!([Ran::Routes, Ran::HintFromRoute, Ran::Stepping].into_iter().all(|ran| record.has_run("as chosen", ran)));
}

#[test]
fn routes_by_tiles_on_every_instruction_set() {
    for seed in 0..105 {
        let random = &mut Rng::with_seed(seed);
        let ([rows, columns], walls) = ([(); 2].map(|()| random.u32(1..42)), random.u8(..40));
        let grid = Grid::new(rows, columns, |_, _| random.u8(..100) < walls).unwrap();
        // The greatest cost that tiles can take, and numbers of costs around those that fit a palette or a byte.
        let most = u64::from(u32::MAX / 2 - 1) / grid.bound().unwrap();
        let few = [vec![1, 1, 1, 1, 1, 2], vec![2, 3, 9], vec![1, 1000], vec![1, most]];
        let costs = Vec::from_iter(few.into_iter().chain([1..16, 1..18, 5..900].map(Vec::from_iter)));
        let grid = grid.with_costs(|_, _| *random.choice(&costs[seed as usize % 7]).unwrap()).unwrap();
        let mut case = Case::random(random, 0, |random| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap());
        case.starts.truncate(1);
        let paths = Vec::from_iter(Isa::all().map(|isa| {
            let record = Record::new();
            let search = record.force(way("as chosen"), isa, || Search::new(&grid));
            if isa == Isa::default() {
                Plain { space: &grid, case: &case }.check(&search, seed);
            }
            let path = search.ask(&case.starts).to(&case.goals).path().found().map(Path::into_states);
            assert!(record.has_run("as chosen", Ran::RouteTiles) || path.as_ref().is_none_or(|path| path.len() == 1));
            path
        }));
        assert!(paths.iter().all(|path| *path == paths[0]), "seed {seed}");
    }
}

#[test]
fn a_route_that_winds_through_the_same_tiles_keeps_its_slices_short() {
    // Walls leave one corridor, which runs along every other row.
    let is_wall = |row: u32, column: u32| row % 2 == 1 && column != if row % 4 == 1 { 1023 } else { 0 };
    let grid = Grid::new(7, 1024, is_wall).unwrap().with_costs(|_, column| 1 + column % 2).unwrap();
    let (starts, goals, record) = ([grid.cell(0, 0).unwrap()], [grid.cell(6, 0).unwrap()], Record::new());
    let search = record.force(way("as chosen"), Isa::default(), || Search::new(&grid).max_states(64));
    let (mut resumable, mut proved) = (Resumable::new(), 0.0);
    while proved == 0.0 || resumable.is_paused() {
        let solved = search.ask(&starts).to(&goals).resume(&mut resumable);
        let bound = solved.cost().or(solved.cost_bound()).unwrap().to_f64();
        // A slice relaxes at most 22 tiles, and a cell raises the bound by at most 3.
        assert!(bound - proved <= 22.0 * 8.0 * 3.0, "{proved} to {bound}");
        proved = bound;
    }
    assert!(proved > 3000.0 && record.has_run("as chosen", Ran::RouteTiles));
}

#[test]
fn routes_by_moves_on_middling_maps() {
    let (record, mut methods) = (Record::new(), BTreeSet::new());
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let ([rows, columns], walls) = ([(); 2].map(|()| random.u32(64..80)), random.u8(..42));
        let grid = Grid::new(rows, columns, |_, _| random.u8(..100) < walls).unwrap().with_wrap(seed % 5 == 0);
        let grid = match seed % 4 {
            0 => grid.with_steps(&Steps::eight()),
            1 => grid.with_steps(&Steps::new([(0, 1), (2, -1), (-1, 0), (1, 1)]).unwrap()),
            _ => grid,
        };
        let cell = |random: &mut Rng| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap();
        let mut case = Case::random(random, 200, cell);
        case.starts.truncate(1);
        let (start, goal) = (case.starts[0], case.goals[0]);
        let wanted = case.plain_search(&grid).get(&goal).map(|found| found.0).filter(|_| grid.contains(start));
        let paths = [1, 3].map(|threads| {
            let search = record.force(way("as chosen"), Isa::default(), || Search::new(&grid).threads(threads));
            search.avoiding(case.dead.iter().copied()).path(start, goal).found()
        });
        assert_eq!(paths[0].as_ref().map(Path::states), paths[1].as_ref().map(Path::states), "seed {seed}");
        assert_eq!(paths[0].as_ref().map(Path::distance), wanted, "seed {seed}");
        if let Some(path) = &paths[0] {
            let states = path.states();
            assert_eq!([states[0], states[states.len() - 1]], [start, goal], "seed {seed}");
            assert!(states.windows(2).all(|step| case.successors(&grid, step[0]).contains(&step[1])), "seed {seed}");
            methods.insert(path.method().name());
        }
    }
    assert!(record.has_run("as chosen", Ran::Routes));
    assert_eq!(methods, BTreeSet::from(["bidirectional", "guided"]));
}
