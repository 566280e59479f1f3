//! Sokoban: push every box onto a target, in the fewest steps.
//!
//! A* is guided by the pushes that each box would need if it were alone. A box that can reach no target is a dead end.

use std::collections::BTreeSet;

use wavemeet::{ValueSearch, from_value_fn, from_value_moves};

const LEVEL: &str = "\
########
#    ###
# $  $ #
##.#.# #
#  $ . #
#@ #   #
########";
/// A cell is its place in the text.
const WAYS: [(char, isize); 4] = [('u', -9), ('d', 9), ('l', -1), ('r', 1)];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Room {
    keeper: isize,
    boxes: BTreeSet<isize>,
}

fn cells(mark: char) -> BTreeSet<isize> {
    LEVEL.match_indices(mark).map(|(cell, _)| cell as isize).collect()
}

fn is_floor(cell: isize) -> bool {
    LEVEL.as_bytes()[cell as usize] != b'#'
}

/// A step is named by a small letter, and a push by a capital.
fn step(room: &Room, (letter, by): (char, isize)) -> Option<(char, Room)> {
    let keeper = Some(room.keeper + by).filter(|&cell| is_floor(cell))?;
    let mut boxes = room.boxes.clone();
    if !boxes.remove(&keeper) {
        return Some((letter, Room { keeper, boxes }));
    }
    (is_floor(keeper + by) && boxes.insert(keeper + by)).then(|| (letter.to_ascii_uppercase(), Room { keeper, boxes }))
}

fn main() {
    let start = [Room { keeper: cells('@').pop_first().expect("there is a keeper"), boxes: cells('$') }];
    let targets = cells('.');

    // The pushes from each cell to a target are the pulls from a target to that cell.
    let pulls = from_value_fn(|&cell: &isize| {
        WAYS.into_iter()
            .filter(move |(_, by)| is_floor(cell + by) && is_floor(cell + 2 * by))
            .map(move |(_, by)| cell + by)
    });
    let pushes = ValueSearch::new(pulls).ask(&Vec::from_iter(targets.clone())).distances().expect("the room is small");
    let pushes_left =
        |room: &Room| room.boxes.iter().map(|cell| pushes.distance(cell)).sum::<Option<u32>>().unwrap_or(u32::MAX);

    let search =
        ValueSearch::new(from_value_moves(|room: &Room| WAYS.map(|way| step(room, way)).into_iter().flatten()));
    let ask = || search.ask(&start).until(|room| room.boxes == targets);
    assert_eq!(ask().heuristic(pushes_left).audit(5000), []);

    let guided = ask().heuristic(pushes_left).path().found().expect("the level can be solved");
    let plain = ask().path().found().expect("the level can be solved");
    println!("{}", String::from_iter(guided.labels()));
    println!("{} steps, after visiting {} states in place of {}", guided.distance(), guided.visited(), plain.visited());
    assert_eq!((guided.distance(), plain.distance()), (20, 20));
}
