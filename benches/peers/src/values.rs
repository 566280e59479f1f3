//! Puzzles whose states are structs. Both sides get the same successor function, and a new search each time.

use std::hash::Hash;
use std::hint::black_box;
use std::time::Instant;

use pathfinding::prelude::bfs;
use wavemeet::{ValueSearch, from_value_fn};

use crate::measure::{Bench, in_turns, report};

pub fn structs(_: &Bench) {
    keys("4 keys in 21 × 21, as a struct", 21, 4);
    keys("10 keys in 81 × 81, as a struct", 81, 10);
    tiles();
    pancakes();
}

fn race<S: Clone + Eq + Hash + Send + Sync, I: IntoIterator<Item = S>>(
    work: &str,
    start: S,
    successors: impl Fn(&S) -> I + Sync,
    is_goal: impl Fn(&S) -> bool,
) {
    let theirs = || bfs(black_box(&start), &successors, &is_goal).map(|path| path.len());
    let ours = || {
        let search = ValueSearch::new(from_value_fn(&successors));
        search.path_where(black_box(&start), &is_goal).found().map(|path| path.states().len())
    };
    let length = theirs().expect("there is a path");
    let time = |side: &dyn Fn() -> Option<usize>| {
        let started = Instant::now();
        assert_eq!(side(), Some(length));
        started.elapsed().as_secs_f64()
    };
    let [ours, theirs] = in_turns([&mut || time(&ours), &mut || time(&theirs)]);
    report(work, ours, "pathfinding bfs", theirs);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walker {
    x: u16,
    y: u16,
    keys: u16,
}

/// Collects every key on a square map with a border, in which a third of the gaps between pillars are walls.
fn keys(work: &str, side: usize, count: usize) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut is_wall = |x: usize, y: usize| {
        x.is_multiple_of(side - 1)
            || y.is_multiple_of(side - 1)
            || (x | y) & 1 == 0
            || (x & y) & 1 == 0 && rng.u8(..3) == 0
    };
    let walls: Vec<bool> = (0..side * side).map(|cell| is_wall(cell % side, cell / side)).collect();
    let open = |&cell: &usize| [cell - 1, cell + 1, cell - side, cell + side].into_iter().filter(|&next| !walls[next]);
    let first = ((side / 2) | 1) * (side + 1);
    let mut keys = vec![0; side * side];
    let reached: Vec<_> = pathfinding::prelude::bfs_reach(first, open).skip(1).collect();
    for (key, cell) in rng.choose_multiple(reached, count).into_iter().enumerate() {
        keys[cell] = 1 << key;
    }
    let (walls, keys) = (&walls, &keys);
    let steps = |&Walker { x, y, keys: held }: &Walker| {
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter_map(move |(x, y)| {
            let cell = usize::from(y) * side + usize::from(x);
            (!walls[cell]).then(|| Walker { x, y, keys: held | keys[cell] })
        })
    };
    let start = Walker { x: (first % side) as u16, y: (first / side) as u16, keys: 0 };
    race(work, start, steps, |walker| walker.keys == (1 << count) - 1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    tiles: [u8; 9],
    blank: u8,
}

fn tiles() {
    let slides = |&board: &Board| {
        let at = board.blank;
        let moves = [(at % 3 > 0, -1), (at % 3 < 2, 1), (at > 2, -3), (at < 6, 3)];
        moves.into_iter().filter(|&(is_legal, _)| is_legal).map(move |(_, step)| {
            let mut next = Board { blank: at.wrapping_add_signed(step), ..board };
            next.tiles.swap(at.into(), next.blank.into());
            next
        })
    };
    let start = Board { tiles: [8, 6, 7, 2, 5, 4, 3, 0, 1], blank: 7 };
    race("an 8-puzzle of 31 moves, as a struct", start, slides, |board| board.tiles == [1, 2, 3, 4, 5, 6, 7, 8, 0]);
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Stack {
    sizes: Vec<u8>,
}

fn pancakes() {
    let flips = |stack: &Stack| {
        std::array::from_fn::<_, 8, _>(|flip| {
            let mut next = stack.clone();
            next.sizes[..flip + 2].reverse();
            next
        })
    };
    let start = Stack { sizes: vec![0, 2, 4, 6, 8, 1, 3, 5, 7] };
    race("9 pancakes, as a struct with a Vec", start, flips, |stack| stack.sizes.is_sorted());
}
