use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Notation, Slide};
use wavemeet::{Audit, Budget, Outcome, Search, Space, State, Strategy};

fn levels<S: State>(rows: usize, columns: usize, depth: u32) -> Vec<u64> {
    let puzzle = Slide::<S>::new(rows, columns).unwrap();
    assert!(Audit::new(&puzzle, [puzzle.goal()], 300).predecessors().faults().is_empty());
    Search::new(&puzzle).max_depth(depth).census([puzzle.goal()]).levels().to_vec()
}

#[test]
fn every_width_has_the_published_levels() {
    let eight = [1, 2, 4, 8, 16, 20, 39, 62, 116];
    assert_eq!([levels::<u32>(3, 3, 8), levels::<u64>(3, 3, 8), levels::<u128>(3, 3, 8)], [eight; 3]);
    let fifteen = [1, 2, 4, 10, 24, 54, 107, 212, 446];
    assert_eq!([levels::<u64>(4, 4, 8), levels::<u128>(4, 4, 8), levels::<[u64; 3]>(4, 4, 8)], [fifteen; 3]);
    assert_eq!(levels::<u128>(5, 5, 6), [1, 2, 4, 10, 26, 64, 159]);
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves() {
    let puzzle: Slide = Slide::new(3, 3).unwrap();
    let start = puzzle.state(&[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
    assert_eq!(puzzle.text(start), "8,6,7/2,5,4/3,0,1");
    assert_eq!(Search::new(&puzzle).auto().distance(start, puzzle.goal()), Outcome::Found(31));
}

#[test]
fn a_swap_changes_the_class_and_a_move_does_not() {
    let mut tiles: Vec<u8> = (0..16).collect();
    let puzzle: Slide = Slide::new(4, 4).unwrap().with_goal(&tiles).unwrap();
    assert_eq!(puzzle.tiles(puzzle.goal()).as_ref(), Some(&tiles));
    let class = |state| puzzle.class(state, &Budget::new()).unwrap().unwrap();
    puzzle.successors(puzzle.goal(), |next| assert_eq!(class(next), class(puzzle.goal())));
    tiles.swap(14, 15);
    assert_ne!(class(puzzle.state(&tiles).unwrap()), class(puzzle.goal()));
}

#[test]
fn bad_boards_are_refused() {
    for (rows, columns) in [(0, 3), (5, 5), (6, 6), (usize::MAX, 2)] {
        assert!(Slide::<u64>::new(rows, columns).is_err(), "{rows} × {columns}");
    }
    assert!(Slide::<u32>::new(4, 4).is_err());
    for tiles in [&[0, 1, 2][..], &[0, 1, 1, 3], &[1, 2, 3, 4]] {
        assert!(Slide::<u64>::new(2, 2).unwrap().with_goal(tiles).is_err(), "{tiles:?}");
    }
}

#[test]
fn a_number_that_is_no_board_is_blocked() {
    for (rows, columns) in [(2, 2), (2, 7), (4, 4)] {
        let puzzle: Slide = Slide::new(rows, columns).unwrap();
        for number in [1000, u64::MAX, puzzle.goal() ^ 1 << 63] {
            assert_eq!(puzzle.tiles(number), None);
            for (start, goal) in [(number, puzzle.goal()), (puzzle.goal(), number)] {
                assert!(matches!(Search::new(&puzzle).auto().distance(start, goal), Outcome::Unreachable(_)));
            }
        }
    }
}

const _: fn(Slide) -> Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe> = |puzzle| Box::new(puzzle);
