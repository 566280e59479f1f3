//! Maps and mazes. Our time is the whole process, reading the map included, and the peer's is its search alone.

use pathfinding::prelude::astar;
use rayon::prelude::*;

use crate::implicit::{Implicit, bit_set};
use crate::measure::{Bench, best, report};

/// A square map inside a border of walls, so that the peer needs no bounds checks.
struct Map {
    stride: usize,
    is_open: Vec<bool>,
}

impl Map {
    fn new(side: usize, mut is_open: impl FnMut(usize, usize) -> bool) -> Self {
        let (stride, inside) = (side + 2, 1..=side);
        let cells = (0..stride * stride).map(|cell| (cell / stride, cell % stride));
        let is_open = cells
            .map(|(row, column)| inside.contains(&row) && inside.contains(&column) && is_open(row - 1, column - 1));
        Self { stride, is_open: is_open.collect() }
    }

    fn write(&self, bench: &Bench) -> String {
        let row = |cells: &[bool]| {
            cells[1..self.stride - 1].iter().map(|&open| if open { '.' } else { '#' }).collect::<String>()
        };
        bench.file("map", self.is_open.chunks(self.stride).skip(1).take(self.stride - 2).map(row))
    }

    fn beside(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    fn name(&self, cell: usize) -> String {
        format!("{},{}", cell / self.stride - 1, cell % self.stride - 1)
    }
}

pub fn census(bench: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let map = Map::new(4096, |row, column| row.max(column) < 4 || random.u8(..4) > 0);
    let census = format!("grid 0,0 --census --map {}", map.write(bench));
    let nodes = map.is_open.len();
    let closed = bit_set(nodes, (0..nodes).filter(|&cell| !map.is_open[cell]));
    let start = map.stride + 1;
    let graph = Implicit { nodes, successors: move |cell| map.beside(cell), closed };
    let [ours, theirs] = graph.race(start, bench, &census);
    report("census of a 4096 × 4096 map", ours, "webgraph", theirs);
}

/// A maze with corridors one cell wide and no loops, dug depth first.
fn dig(side: usize, random: &mut fastrand::Rng) -> Map {
    let (rooms, mut maze) =
        (Map::new(side, |row, column| row % 2 == 1 && column % 2 == 1), Map::new(side, |_, _| false));
    let mut trail = vec![2 * maze.stride + 2];
    maze.is_open[trail[0]] = true;
    while let Some(&room) = trail.last() {
        let beyond = |door: usize| 2 * door - room;
        let is_new = |&door: &usize| rooms.is_open.get(beyond(door)) == Some(&true) && !maze.is_open[beyond(door)];
        match random.choice(maze.beside(room).into_iter().filter(is_new).collect::<Vec<_>>()) {
            Some(door) => {
                (maze.is_open[door], maze.is_open[beyond(door)]) = (true, true);
                trail.push(beyond(door));
            }
            None => drop(trail.pop()),
        }
    }
    maze
}

/// Dead-end filling answers the first maze with no search, and the second shows what is left without that help.
pub fn maze(bench: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut maze = dig(512, &mut random);
    routes(bench, "1,000 routes through a 512 × 512 maze", &maze, &mut random);
    let is_thin_wall = |&cell: &usize| {
        let [up, left, right, down] = maze.beside(cell).map(|next| maze.is_open[next]);
        !maze.is_open[cell] && up == down && left == right && up != left
    };
    let inside = maze.stride..maze.is_open.len() - maze.stride;
    for door in random.choose_multiple(inside.filter(is_thin_wall), 2000) {
        maze.is_open[door] = true;
    }
    routes(bench, "the same with 2,000 loops", &maze, &mut random);
}

fn routes(bench: &Bench, work: &str, maze: &Map, random: &mut fastrand::Rng) {
    let open: Vec<usize> = (0..maze.is_open.len()).filter(|&cell| maze.is_open[cell]).collect();
    let routes: Vec<[usize; 2]> = (0..1000).map(|_| [(); 2].map(|()| open[random.usize(..open.len())])).collect();
    let pairs = bench.file("routes", routes.iter().map(|route| route.map(|cell| maze.name(cell)).join(" ")));
    let ours = bench.wavemeet(&format!("grid --map {} --pairs {pairs} --no-path", maze.write(bench)));
    let solve = |route: &[usize; 2]| {
        const STRIDE: u32 = 514;
        let [start, goal] = route.map(|cell| cell as u32);
        let steps = |&cell: &u32| {
            maze.beside(cell as usize).into_iter().filter(|&next| maze.is_open[next]).map(|next| (next as u32, 1))
        };
        let manhattan = |&cell: &u32| (cell / STRIDE).abs_diff(goal / STRIDE) + (cell % STRIDE).abs_diff(goal % STRIDE);
        astar(&start, steps, manhattan, |&cell| cell == goal).unwrap().1 as usize
    };
    let (theirs, distances) = best(|| routes.par_iter().map(solve).collect::<Vec<_>>());
    assert_eq!(ours.distances(), distances);
    report(work, ours.seconds, "pathfinding astar", theirs);
}
