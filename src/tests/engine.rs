//! Every storage, step, direction, thread count and instruction set, on spaces that are little more than a kernel.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::forcing::Record;
use super::plain::Case;
#[cfg(feature = "dials")]
use crate::Flips;
use crate::runtime::forced::Ran;
use crate::{Cells, Corners, Direction, Plane, Reversible, Search, Space, Structure, from_fn};

/// A space that is only a kernel and the rule that it must agree with.
struct Bare<'a, F> {
    neighbours: F,
    bound: u64,
    undirected: bool,
    structure: Option<Structure<'a>>,
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Space for Bare<'_, F> {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Forward, state).into_iter().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.bound)
    }

    fn is_undirected(&self) -> bool {
        self.undirected
    }

    fn is_gapless(&self) -> bool {
        self.structure.is_none()
    }

    fn structure(&self) -> Option<Structure<'_>> {
        self.structure
    }
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Reversible for Bare<'_, F> {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Backward, state).into_iter().for_each(emit);
    }
}

#[cfg(feature = "dials")]
#[test]
fn any_press_masks() {
    let record = Record::new();
    let mut random = Rng::with_seed(3);
    for bits in (1..=18).chain(5..=16) {
        // A mask's octal digits are taken one by one, so some should be zero.
        let digits =
            |random: &mut Rng| random.choice([!0, !0o7, !0o70, !0o700, !0o77, !0o707, !0o770, !0o777]).unwrap();
        let masks: Vec<u32> =
            (0..random.usize(1..=11)).map(|_| random.u32(..1 << bits) & digits(&mut random)).collect();
        let flips = Flips::new(bits, masks.iter().map(|&mask| mask.into())).unwrap();
        let neighbours = |_, state: u32| masks.iter().map(|mask| state ^ mask).collect();
        let space =
            Bare { neighbours, bound: flips.bound(), undirected: true, structure: Some(Structure::Flips(&flips)) };
        let within_reach =
            |random: &mut Rng| masks.iter().filter(|_| random.bool()).fold(0, |state, mask| state ^ mask);
        Case::random(&mut random, 1 << masks.len() >> 2, within_reach).check(&space, &record);
    }
    record.assert_ran(&[Ran::Sweep]);
}

/// A few dead states near the start leave some stretches covered and some not, and force detours within a block.
#[cfg(feature = "dials")]
#[test]
fn sweeps_skip_only_the_flips_that_other_stretches_cover() {
    let (record, mut random) = (Record::new(), Rng::with_seed(6));
    for _ in 0..30 {
        let mask =
            |random: &mut Rng| random.u32(..1 << 17) & random.choice([0x7ff, 0x7ff, !0x7ff, !0x7ff, !0]).unwrap();
        let masks = Vec::from_iter((0..9).map(|_| mask(&mut random)));
        let flips = Flips::new(17, masks.iter().map(|&mask| mask.into())).unwrap();
        let neighbours = |_, state: u32| masks.iter().map(|mask| state ^ mask).collect();
        let space =
            Bare { neighbours, bound: flips.bound(), undirected: true, structure: Some(Structure::Flips(&flips)) };
        let near = |random: &mut Rng| masks.iter().filter(|_| random.u8(..5) == 0).fold(0, |state, mask| state ^ mask);
        Case::random(&mut random, 16, near).check_sweeps(&space, &record);
    }
    assert!(record.has_run("by kernel", Ran::CoveredBlock));
}

#[cfg(feature = "dials")]
#[test]
fn sweeps_between_halves_count_every_level_of_flips() {
    let (record, mut random) = (Record::new(), Rng::with_seed(7));
    for round in 0..40 {
        let (bits, parity_bits) = (random.u32(15..22), random.u32(..) | 1 << random.u32(..15));
        let mask = |random: &mut Rng| random.u32(..1 << bits) & random.choice([0x7ff, !0x7ff, !0x7ff, !0]).unwrap();
        // In most rounds the space is bipartite, even where some moves add up to nothing.
        let is_wanted = |mask: &u32| round % 4 == 0 || (mask & parity_bits).count_ones() % 2 == 1;
        let mut masks = Vec::from_iter(std::iter::repeat_with(|| mask(&mut random)).filter(is_wanted).take(10));
        masks.push(masks[0] ^ masks[1] ^ if round % 8 == 0 { 0 } else { masks[2] });
        let flips = Flips::new(bits, masks.iter().map(|&mask| mask.into())).unwrap();
        let neighbours = |_, state: u32| masks.iter().map(|mask| state ^ mask).collect();
        let space =
            Bare { neighbours, bound: flips.bound(), undirected: true, structure: Some(Structure::Flips(&flips)) };
        let near = |random: &mut Rng| masks.iter().filter(|_| random.u8(..4) == 0).fold(0, |state, mask| state ^ mask);
        Case::random(&mut random, 40, near).check_census(&space, random.u32(..12), &record);
    }
    assert!(["by kernel", "by kernel in parallel"].iter().all(|name| record.has_run(name, Ran::ParitySweep)));
}

#[test]
fn any_steps_on_tiles() {
    let record = Record::new();
    let mut random = Rng::with_seed(4);
    for round in 0..90 {
        let (rows, columns) = (random.u32(1..45), random.u32(1..45));
        let cells = Cells::new(rows, columns, |row, column| row + column == 0 || random.u8(..4) > 0).unwrap();
        let open: Vec<u32> = (0..cells.bound() as u32).filter(|&cell| cells.is_open(cell)).collect();
        let steps = match random.choice([0, 1, 1, 3, 8]).unwrap() {
            _ if round % 3 == 0 => vec![(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (1, 0)],
            0 => vec![(0, 1), (1, 0), (0, -1), (-1, 0)],
            reach => (0..6).map(|_| (random.i32(-reach..=reach), random.i32(-reach..=reach))).collect(),
        };
        let corners = random.choice([Corners::Cut, Corners::Graze, Corners::Clear]).unwrap();
        let plane = Plane::new(cells, &steps, random.bool(), corners);
        let neighbours = |direction, cell| {
            let sign = if direction == Direction::Forward { 1 } else { -1 };
            let take =
                |&(down, right): &(i32, i32)| plane.take_step(plane.cells().place(cell), (sign * down, sign * right));
            steps.iter().filter_map(take).collect()
        };
        let space = Bare {
            neighbours,
            bound: plane.cells().bound(),
            undirected: false,
            structure: Some(Structure::Plane(&plane)),
        };
        Case::random(&mut random, 10, |random| open[random.usize(..open.len())]).check(&space, &record);
    }
    record.assert_ran(&[Ran::Tiles]);
}

#[test]
fn sweeps_of_windows_count_every_level() {
    let (record, mut random) = (Record::new(), Rng::with_seed(8));
    for _ in 0..40 {
        let (rows, columns, walls) = (random.u32(1..150), random.u32(1..150), random.u8(..4));
        let cells = Cells::new(rows, columns, |_, _| random.u8(..10) >= walls).unwrap();
        // A start may be on a wall, which can be left.
        let mut start = || cells.cell(random.u32(..rows), random.u32(..columns)).unwrap();
        let case = Case { starts: vec![start(), start()], goals: Vec::new(), dead: Default::default() };
        let plane = Plane::new(cells, &[(0, 1), (1, 0), (0, -1), (-1, 0)], false, Corners::Cut);
        let take = |cell, step| plane.take_step(plane.cells().place(cell), step);
        let neighbours = |_, cell| plane.steps().iter().filter_map(|&step| take(cell, step)).collect();
        let (bound, structure) = (plane.cells().bound(), Some(Structure::Plane(&plane)));
        let space = Bare { neighbours, bound, undirected: false, structure };
        case.check_census(&space, random.u32(..100), &record);
    }
    assert!(["by kernel", "by kernel in parallel"].iter().all(|name| record.has_run(name, Ran::Windows)));
}

/// Loops, repeats and one-way edges, in graphs dense enough for late levels to be pulled.
#[test]
fn random_directed_graphs() {
    let record = Record::new();
    let mut random = Rng::with_seed(5);
    for size in (1..40).chain([63, 64, 65, 255, 257, 512, 20_000]) {
        let mut lists = [vec![Vec::new(); size as usize], vec![Vec::new(); size as usize]];
        for _ in 0..size * if size > 1000 { 4 } else { random.u32(1..5) } {
            let (from, to) = (random.u32(..size), random.u32(..size));
            lists[0][from as usize].push(to);
            lists[1][to as usize].push(from);
        }
        let neighbours = |direction, state: u32| lists[direction as usize][state as usize].clone();
        let space = Bare { neighbours, bound: size.into(), undirected: false, structure: None };
        Case::random(&mut random, size as usize / 8, |random| random.u32(..size)).check(&space, &record);
    }
    record.assert_ran(&[Ran::Pull]);
    assert!(["marks", "one table", "shards"].iter().all(|way| record.has_run(way, Ran::Parents)));
}

#[test]
fn a_path_through_one_way_moves_expands_each_state_once() {
    for threads in [1, 3] {
        let calls = AtomicU64::new(0);
        let lamps = from_fn(|lit: u32| {
            calls.fetch_add(1, Relaxed);
            (0..16).map(move |lamp| lit | 1 << lamp)
        });
        let path = Search::new(&lamps).threads(threads).path(0, 0xffff).found().unwrap();
        assert_eq!(path.distance(), 16);
        assert!(calls.load(Relaxed) < 1 << 16);
    }
}

#[test]
fn a_search_stops_before_its_depth_overflows() {
    use crate::search::bfs::{Bfs, Problem};
    use crate::store::graph::Graph;
    use crate::store::side::{Keep, Storage};

    let (line, dead, budget) = (crate::from_fn(|n: u64| [n + 1]), Default::default(), crate::Budget::new());
    let problem = Problem::flood(Graph::new(&line, None, &dead), &[0], Keep::Nothing);
    let mut bfs = Bfs::new(Storage::ONE_QUERY);
    let step = bfs.begin(&problem, &budget).unwrap();
    bfs.forward.set_depth(u32::MAX - 5);
    assert_eq!(bfs.finish(step, &problem, None, &budget), Err(crate::Stop::Depth));
    assert_eq!(bfs.lower_bound(), u32::MAX);
}
