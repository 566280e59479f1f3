use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Notation, Presses, Source, Switches};
use wavemeet::{Budget, Outcome, Proof, Search};

const _: fn() = || {
    fn fits_in_a_host<T: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + std::fmt::Debug>() {}
    fits_in_a_host::<(Switches, Presses)>();
};

#[test]
fn distances_match_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..120 {
        let (rows, columns) = (random.usize(1..4), random.usize(1..5));
        let own: Vec<_> = (0..7).map(|_| [(); 3].map(|()| (random.usize(..rows), random.usize(..columns)))).collect();
        let presses = &[Presses::cross(), Presses::wrapped_cross(), Presses::new(own)][round % 3];
        let board = Switches::<u32>::new(rows, columns, presses).unwrap();
        let states = [(); 12].map(|()| board.state((0..rows * columns).map(|_| random.bool())).unwrap());
        let (starts, goals, dead) = (&states[..2], &states[2..4], &states[4..4 + round % 8]);
        let search = || Search::new(&board).one_way().avoiding(dead.iter().copied());
        let path = search().auto().threads(1 + round % 2).ask(starts).to(goals).path().found();
        assert_eq!(path.as_ref().map(|path| path.distance()), search().ask(starts).to(goals).distance().found());
        if let Some(path) = path {
            assert_eq!(board.moves(path.states()).len() as u32, path.distance());
            assert!(path.states().iter().all(|state| !dead.contains(state)));
        }
    }
}

#[test]
fn presses_are_read_from_a_file() {
    let presses = Presses::read(&Source::text("10/01\n11/00\n"), &Budget::new()).unwrap();
    let board = Switches::<u64>::new(2, 2, &presses).unwrap();
    let start = board.state([true, true, false, false]).unwrap();
    assert_eq!(board.text(start), "11/00");
    assert_eq!([0, 1, 2].map(|row| board.is_on(start, row, 1)), [Some(true), Some(false), None]);
    let path = Search::new(&board).auto().path(start, board.all_off()).found().unwrap();
    assert_eq!(board.moves(path.states()), ["#2"]);
    assert!(Switches::<u64>::new(1, 4, &presses).unwrap_err().to_string().contains("line 1"));
}

#[test]
fn numbers_with_bits_past_the_board_are_blocked() {
    let board = Switches::<[u64; 4]>::new(3, 3, &Presses::cross()).unwrap();
    for blocked in [[1 << 9, 0, 0, 0], [0, 0, 0, 1 << 63]] {
        assert_eq!(Search::new(&board).auto().distance(blocked, [0; 4]), Outcome::Unreachable(Proof::StartBlocked));
        assert_eq!(Search::new(&board).auto().distance([0; 4], blocked), Outcome::Unreachable(Proof::GoalBlocked));
    }
}

#[test]
fn bad_data_is_refused() {
    for (rows, columns) in [(0, 3), (3, 11), (usize::MAX, 2)] {
        assert!(Switches::<u32>::new(rows, columns, &Presses::cross()).is_err());
    }
    assert!(Switches::<u32>::new(2, 2, &Presses::new([[(0, 2)]])).is_err());
    let board = Switches::<u32>::new(4, 8, &Presses::cross()).unwrap();
    assert_eq!(board.state([true; 32]), Ok(u32::MAX));
    assert!(board.state([true; 31]).is_err() && board.state(std::iter::repeat(true)).is_err());
}
