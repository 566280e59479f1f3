//! Klotski: slide the blocks one cell at a time, until the large square is at the bottom, in the middle.
//!
//! A state is four sets of cells, one for each shape: the top left corners of the blocks of that shape. So blocks of
//! one shape are never told apart. A board and its mirror image are equally far from the goal, and are searched as one.

use wavemeet::{Audit, Search, from_labelled_fn};

/// A capital letter is a block's top left corner.
const START: [&str; 5] = ["TLlT", "tllt", "TWwT", "tSSt", "S..S"];
/// Each shape's letter, width and cells. A row is five bits, of which the last is a wall.
const SHAPES: [(char, u32, u32); 4] = [('L', 2, 0b11_00011), ('T', 1, 0b1_00001), ('W', 2, 0b11), ('S', 1, 1)];
const COLUMN: u32 = 0b1_00001_00001_00001_00001;
const BOARD: u32 = COLUMN * 0b1111;

fn corners(state: u128, shape: usize) -> u32 {
    (state >> (32 * shape)) as u32
}

/// A block's letter, row and column, and the way that it slides.
type Slide = (char, u32, u32, &'static str);

fn moves(state: u128) -> Vec<(Slide, u128)> {
    let taken: u32 = (0..4).map(|shape| corners(state, shape) * SHAPES[shape].2).sum();
    let mut moves = Vec::new();
    for (shape, (letter, _, cells)) in SHAPES.into_iter().enumerate() {
        for from in (0..25u32).filter(|cell| corners(state, shape) >> cell & 1 == 1) {
            let free = BOARD & !taken | cells << from;
            for (way, step) in [("up", -5), ("down", 5), ("left", -1), ("right", 1)] {
                if let Some(to) = from.checked_add_signed(step).filter(|to| cells << to & !free == 0) {
                    moves.push(((letter, from / 5, from % 5, way), state ^ (1 << from | 1 << to) << (32 * shape)));
                }
            }
        }
    }
    moves
}

/// The lesser of a board and its mirror image.
fn canonical(state: u128) -> u128 {
    let mirror = |shape: usize| {
        let last = 4 - SHAPES[shape].1;
        let mirrored: u32 =
            (0..=last).map(|column| (corners(state, shape) >> column & COLUMN) << (last - column)).sum();
        u128::from(mirrored) << (32 * shape)
    };
    state.min((0..4).map(mirror).sum())
}

fn main() {
    let mut start = 0;
    for (cell, letter) in START.join("#").char_indices() {
        start |= SHAPES.iter().position(|shape| shape.0 == letter).map_or(0, |shape| 1 << (32 * shape + cell));
    }
    let is_goal = |state| corners(state, 0) == 1 << (3 * 5 + 1);
    let klotski = from_labelled_fn(moves).undirected();
    let audit = Audit::new(&klotski, [start], 30_000).symmetry(canonical).symmetric_fn(canonical, is_goal);
    assert_eq!(audit.faults(), []);

    let search = Search::new(&klotski).symmetry(canonical);
    let path = search.path_where(&[start], is_goal).found().expect("the square can get out");
    for (letter, row, column, way) in path.labels(&klotski) {
        println!("{letter} at {row},{column} {way}");
    }
    assert_eq!(path.distance(), 116);

    let (boards, classes) = (Search::new(&klotski).census([start]).states(), search.census([start]).states());
    println!("{} steps; {boards} boards, or {classes} without mirror images", path.distance());
    assert_eq!((boards, classes), (25_955, 13_011));
}
