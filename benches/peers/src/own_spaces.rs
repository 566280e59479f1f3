//! A user's own puzzles, and many short routes. Both sides run in this process, with the same successor function.

use pathfinding::prelude::{astar, bfs};
use wavemeet::puzzles::{Grid, Notation, Perm, PermRules};
use wavemeet::request::{Controls, Puzzle, Request};
use wavemeet::{LowerBound, Reversible, Search, Space, from_fn};

use crate::measure::{Bench, best, report, time};
use crate::permutations;

pub fn all(bench: &Bench) {
    klotski();
    keys("4 keys in a 21 × 21 maze, 100 searches", 21, 4, 100);
    keys("10 keys in an 81 × 81 maze", 81, 10, 1);
    long_routes();
    short_routes();
    permutations::hashed(bench);
    tall_stack();
}

/// Up to `N` states without an allocation, which is the cheapest list for either side.
struct Few<S, const N: usize> {
    states: [S; N],
    len: usize,
}

impl<S: Copy + Default, const N: usize> Few<S, N> {
    fn new() -> Self {
        Self { states: [S::default(); N], len: 0 }
    }

    fn push(&mut self, state: S) {
        self.states[self.len] = state;
        self.len += 1;
    }

    fn iter(self) -> impl Iterator<Item = S> {
        self.states.into_iter().take(self.len)
    }
}

/// The cells of each shape in Klotski: small, tall, wide and large. A row is five bits, of which the last is a wall.
const SHAPES: [u32; 4] = [0b1, 0b1_00001, 0b11, 0b11_00011];
const BOARD: u32 = 0b01111_01111_01111_01111_01111;

/// A state has 32 bits for each shape, which mark the top left cells of its blocks.
fn slides(state: u128) -> impl Iterator<Item = u128> {
    let corners = |shape: usize| (state >> (32 * shape)) as u32;
    // Blocks do not overlap, so the product has no carries.
    let free = (0..4).fold(BOARD, |free, shape| free & !(corners(shape) * SHAPES[shape]));
    let mut next = Few::<u128, 8>::new();
    for (shape, cells) in SHAPES.into_iter().enumerate() {
        let mut rest = corners(shape);
        while rest != 0 {
            let from = rest & rest.wrapping_neg();
            rest ^= from;
            for to in [from >> 5, from >> 1, from << 1, from << 5] {
                if to != 0 && (to * cells) & !(free | (from * cells)) == 0 {
                    next.push(state ^ (u128::from(from | to) << (32 * shape)));
                }
            }
        }
    }
    next.iter()
}

fn klotski() {
    let block = |shape: u32, (row, column): (u32, u32)| 1u128 << (32 * shape + 5 * row + column);
    let small = [(3, 1), (3, 2), (4, 0), (4, 3)].map(|corner| block(0, corner));
    let tall = [(0, 0), (0, 3), (2, 0), (2, 3)].map(|corner| block(1, corner));
    let start = small.iter().chain(&tall).sum::<u128>() | block(2, (2, 1)) | block(3, (0, 1));
    let is_out = |state: u128| state & block(3, (3, 1)) != 0;
    let space = from_fn(slides);
    let (ours, path) = best(|| Search::new(&space).path_where(&[start], is_out).found().unwrap());
    let (theirs, states) = best(|| bfs(&start, |&state| slides(state), |&state| is_out(state)).unwrap());
    assert_eq!((path.distance(), states.len() - 1), (116, 116));
    report("Klotski as a u128", ours, "pathfinding bfs", theirs);
}

/// A maze with a wall all round, dug depth first, in which a tenth of the other inner walls are then opened.
fn maze(side: usize, random: &mut fastrand::Rng) -> Vec<bool> {
    let mut is_open = vec![false; side * side];
    let is_inside = |cell: usize| [cell / side, cell % side].iter().all(|place| (1..side - 1).contains(place));
    let mut trail = vec![side + 1];
    is_open[side + 1] = true;
    while let Some(&room) = trail.last() {
        let doors = [room - side, room - 1, room + 1, room + side].into_iter();
        match random.choice(doors.filter(|&door| is_inside(door) && !is_open[2 * door - room]).collect::<Vec<_>>()) {
            Some(door) => {
                (is_open[door], is_open[2 * door - room]) = (true, true);
                trail.push(2 * door - room);
            }
            None => drop(trail.pop()),
        }
    }
    // The side is odd, so the cells between two rooms are the odd ones.
    (1..side * side).step_by(2).filter(|&door| is_inside(door)).for_each(|door| is_open[door] |= random.u8(..10) == 0);
    is_open
}

/// A state is a cell in its low 16 bits, and the keys held above them. Each run makes a new search.
fn keys(work: &str, side: usize, keys: usize, runs: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let is_open = maze(side, &mut random);
    let mut key_at = vec![0u32; is_open.len()];
    let places = random.choose_multiple((side + 2..is_open.len()).filter(|&cell| is_open[cell]), keys);
    places.into_iter().enumerate().for_each(|(key, cell)| key_at[cell] = 1 << (16 + key));
    let steps = |state: u32| {
        let (cell, mut next) = (state as usize & 0xffff, Few::<u32, 4>::new());
        for to in [cell - side, cell - 1, cell + 1, cell + side].into_iter().filter(|&to| is_open[to]) {
            next.push(state & !0xffff | key_at[to] | to as u32);
        }
        next.iter()
    };
    let (start, has_all) = (side as u32 + 1, |state: u32| state >> 16 == (1 << keys) - 1);
    let space = from_fn(steps);
    let search = || Search::new(&space).path_where(&[start], has_all).found().unwrap().distance() as usize;
    let peer = || bfs(&start, |&state| steps(state), |&state| has_all(state)).unwrap().len() - 1;
    let (ours, distances) = best(|| (0..runs).map(|_| search()).collect::<Vec<_>>());
    let (theirs, wanted) = best(|| (0..runs).map(|_| peer()).collect::<Vec<_>>());
    assert_eq!(distances, wanted);
    report(work, ours, "pathfinding bfs", theirs);
}

/// A square map as a user would state it. A state is `row * SIDE + column`.
struct Field<const SIDE: u32> {
    is_open: Vec<bool>,
}

impl<const SIDE: u32> Field<SIDE> {
    /// One cell in `one_in` is a wall.
    fn new(one_in: u32, random: &mut fastrand::Rng) -> Self {
        Self { is_open: (0..SIDE * SIDE).map(|_| random.u32(..one_in) > 0).collect() }
    }

    #[inline]
    fn steps(&self, cell: u32) -> impl Iterator<Item = u32> {
        let (row, column, mut next) = (cell / SIDE, cell % SIDE, Few::<u32, 4>::new());
        let (up, left) = (cell.wrapping_sub(SIDE), cell.wrapping_sub(1));
        let steps = [(row > 0, up), (column > 0, left), (column < SIDE - 1, cell + 1), (row < SIDE - 1, cell + SIDE)];
        for (is_inside, to) in steps {
            if is_inside && self.is_open[to as usize] {
                next.push(to);
            }
        }
        next.iter()
    }

    /// The peer's shortest path, which avoids `dead`.
    #[inline]
    fn astar(&self, start: u32, goal: u32, dead: Option<u32>) -> Option<Vec<u32>> {
        let steps = |&cell: &u32| self.steps(cell).filter(move |&to| Some(to) != dead).map(|to| (to, 1));
        astar(&start, steps, |&cell| self.lower_bound(cell, goal), |&cell| cell == goal).map(|(path, _)| path)
    }

    fn open_cell(&self, random: &mut fastrand::Rng) -> u32 {
        std::iter::repeat_with(|| random.u32(..SIDE * SIDE)).find(|&cell| self.is_open[cell as usize]).unwrap()
    }
}

impl<const SIDE: u32> Space for Field<SIDE> {
    type State = u32;

    #[inline]
    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.steps(cell).for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some((SIDE * SIDE).into())
    }
}

impl<const SIDE: u32> Reversible for Field<SIDE> {
    #[inline]
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.successors(cell, emit);
    }
}

impl<const SIDE: u32> LowerBound for Field<SIDE> {
    #[inline]
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        (from / SIDE).abs_diff(to / SIDE) + (from % SIDE).abs_diff(to % SIDE)
    }
}

fn long_routes() {
    let mut random = fastrand::Rng::with_seed(1);
    let field = Field::<1024>::new(10, &mut random);
    let ends = std::iter::repeat_with(|| [(); 2].map(|()| field.open_cell(&mut random)));
    let routes: Vec<_> = ends.filter(|&[start, goal]| field.astar(start, goal, None).is_some()).take(100).collect();
    let (ours, lengths) = best(|| {
        let mut solver = Search::new(&field).guided().into_solver();
        routes.iter().map(|&[start, goal]| solver.path(start, goal).found().unwrap().len()).collect::<Vec<_>>()
    });
    let (theirs, wanted) =
        best(|| routes.iter().map(|&[start, goal]| field.astar(start, goal, None).unwrap().len()).collect::<Vec<_>>());
    assert_eq!(lengths, wanted);
    report("100 routes on a user's 1024 × 1024 grid", ours, "pathfinding astar", theirs);
}

/// A start, a goal and a dead cell in the middle of their best path, with a way round of at most 40 steps.
fn short_route<const SIDE: u32>(field: &Field<SIDE>, random: &mut fastrand::Rng) -> Option<[u32; 3]> {
    let start = field.open_cell(random);
    let mut near = |place: u32| place.saturating_add_signed(random.i32(-20..=20)).min(SIDE - 1);
    let goal = Some(near(start / SIDE) * SIDE + near(start % SIDE)).filter(|&goal| field.is_open[goal as usize])?;
    let path = field.astar(start, goal, None).filter(|path| path.len() > 2)?;
    let dead = path[path.len() / 2];
    (field.astar(start, goal, Some(dead))?.len() <= 41).then_some([start, goal, dead])
}

/// The map is loaded before the clock starts. A request's time includes making it from numbers.
fn short_routes() {
    const SIDE: u32 = 512;
    let mut random = fastrand::Rng::with_seed(1);
    let field = Field::<SIDE>::new(5, &mut random);
    let routes: Vec<_> = std::iter::repeat_with(|| short_route(&field, &mut random)).flatten().take(1000).collect();
    let peer = |&[start, goal, dead]: &[u32; 3]| field.astar(start, goal, Some(dead)).unwrap().len() - 1;
    let (theirs, wanted) = best(|| routes.iter().map(peer).collect::<Vec<_>>());

    let grid = Grid::new(SIDE, SIDE, |row, column| !field.is_open[(row * SIDE + column) as usize]).unwrap();
    let mut solver = Search::new(&grid).auto().into_solver();
    let mut typed = |route: &[u32; 3]| {
        let [start, goal, dead] = route.map(|cell| [grid.cell(cell / SIDE, cell % SIDE).unwrap()]);
        solver.ask(&start).to(&goal).avoiding(&dead).path().found().unwrap().len() - 1
    };
    let (ours, distances) = best(|| routes.iter().map(&mut typed).collect::<Vec<_>>());
    assert_eq!(distances, wanted);
    report("1,000 short routes, each with a dead cell", ours, "pathfinding astar", theirs);

    let row = |cells: &[bool]| cells.iter().map(|&is_open| if is_open { '.' } else { '#' }).collect::<String>();
    let map: Vec<String> = field.is_open.chunks(SIDE as usize).map(row).collect();
    let controls = Controls::new();
    let puzzle = Puzzle::load(&Request::new("grid").with("map", map), &controls).expect("the map is well formed");
    let request = |route: &[u32; 3]| {
        let [start, goal, dead] = route.map(|cell| format!("{},{}", cell / SIDE, cell % SIDE));
        let request = Request::default().with("start", start).with("goal", goal).with("dead", [dead]);
        puzzle.answer(&request, &controls).distance().unwrap() as usize
    };
    let (ours, distances) = best(|| routes.iter().map(request).collect::<Vec<_>>());
    assert_eq!(distances, wanted);
    report("the same as requests", ours, "pathfinding astar", theirs);
}

/// There is no peer here. The path is replayed, and its length is compared with the number of gaps.
fn tall_stack() {
    let puzzle = Perm::<[u64; 4]>::new(&PermRules::pancake(40)).unwrap();
    let mut stack: Vec<u32> = (0..40).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut stack);
    let start = puzzle.parse(&stack.iter().map(u32::to_string).collect::<Vec<_>>().join(",")).unwrap().unwrap();
    let (seconds, path) = best(|| Search::new(&puzzle).auto().path(start, puzzle.solved().unwrap()).found().unwrap());
    stack.push(40);
    let gaps = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
    puzzle.moves(path.states()).iter().for_each(|flipped| stack[..flipped.parse().unwrap()].reverse());
    assert!(stack.is_sorted());
    println!("{:<44} {:>9}  {} flips for {gaps} gaps", "a random stack of 40 pancakes", time(seconds), path.distance());
}
