//! The example `top_spin`, against an IDA* that is written out and has the same tables and pruning.

#[allow(dead_code, reason = "its main")]
#[path = "../../../examples/top_spin.rs"]
mod example;

use example::{KEPT, SOLVED, TOKENS, keep, may_follow, puzzle, spin};
use wavemeet::{PatternTable, Search};

use crate::measure::{Bench, best, report};

fn deepen(tables: &[Vec<u8>], state: u64, last: Option<u32>, left: u32) -> bool {
    let bound = |state| {
        (0..).step_by(5).zip(tables).fold(0, |most, (token, table)| table[keep(state, token) as usize].max(most))
    };
    let mut moves = (0..TOKENS).filter(|&first| may_follow(last, first)).map(|first| (first, spin(state, first)));
    if left == 0 {
        state == SOLVED
    } else {
        moves.any(|(first, next)| u32::from(bound(next)) < left && deepen(tables, next, Some(first), left - 1))
    }
}

pub fn race(_: &Bench) {
    let puzzle = puzzle().unwrap();
    let bytes = |(token, table): (u32, &PatternTable<_>)| {
        Vec::from_iter((0..1u64 << (4 * KEPT)).map(|places| table.get(places << (4 * token)) as u8))
    };
    let (tables, mut random) =
        (Vec::from_iter((0..).step_by(5).zip(&puzzle.tables).map(bytes)), fastrand::Rng::with_seed(1));
    let starts = [(); 10].map(|()| (0..15).fold(SOLVED, |state, _| spin(state, random.u32(..TOKENS))));
    let search = Search::new(&puzzle).deepening().threads(1);
    let (ours, found) = best(|| starts.map(|start| search.distance(start, SOLVED).found()));
    let (theirs, wanted) = best(|| starts.map(|start| (0..).find(|&moves| deepen(&tables, start, None, moves))));
    assert_eq!(found, wanted);
    report("ten Top-Spins, on one thread", ours, "IDA* by hand", theirs);
}
