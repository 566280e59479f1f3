//! The Tower of Hanoi with four pegs and 15 discs.
//!
//! A state is the peg of each disc, in two bits, smallest disc first: the discs on one peg can lie in only one order.
//!
//! Of the 4^15 states, few need be visited. The search ends when the largest disc first moves, since the rest of a
//! shortest solution is the same moves in reverse. Until then the three pegs that start empty are interchangeable.

use wavemeet::{Audit, Labelled, Search, Space};

const DISCS: u32 = 15;
/// The low bit of each disc.
const TOWER: u32 = ((1 << (2 * DISCS)) - 1) / 3;

/// The discs on each peg.
fn pegs(state: u32) -> [u32; 4] {
    let (low, high) = (state & TOWER, state >> 1 & TOWER);
    [TOWER & !(low | high), low & !high, high & !low, low & high]
}

/// Sorts pegs 1 to 3 by their discs.
fn canonical(state: u32) -> u32 {
    let [_, a, b, c] = pegs(state);
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    most + 2 * (a + b + c - least - most) + 3 * least
}

struct Hanoi;

impl Labelled for Hanoi {
    /// The peg that a disc leaves, and the peg that it joins.
    type Label = (u32, u32);

    fn moves(&self, state: u32, mut emit: impl FnMut((u32, u32), u32)) {
        // The shift of each peg's top disc, or 32 if it is empty.
        let tops = pegs(state).map(u32::trailing_zeros);
        for (from, top) in (0..).zip(tops) {
            for to in (0..4).filter(|&to| top < tops[to as usize]) {
                emit((from, to), state ^ (from ^ to) << top);
            }
        }
    }
}

impl Space for Hanoi {
    type State = u32;

    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.moves(state, |_, next| emit(next));
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

fn main() {
    assert_eq!(Audit::new(&Hanoi, [0], 1000).symmetry(canonical).faults(), []);

    let peg_of_largest = |state: u32| state >> (2 * (DISCS - 1));
    let search = Search::new(&Hanoi).symmetry(canonical);
    let half = search.path_where(&[0], |state| peg_of_largest(state) != 0).found().expect("a tower can be moved");

    // The smaller discs go back the way they came, with the start and goal pegs swapped.
    let mut moves = half.labels(&Hanoi);
    let (_, goal) = moves[moves.len() - 1];
    let swap = |peg| if peg == 0 || peg == goal { goal - peg } else { peg };
    let way_back: Vec<_> = moves.iter().rev().skip(1).map(|&(from, to)| (swap(to), swap(from))).collect();
    moves.extend(way_back);

    let mut state = 0;
    for &(from, to) in &moves {
        println!("peg {from} to peg {to}");
        let mut after = None;
        Hanoi.moves(state, |label, next| after = after.or((label == (from, to)).then_some(next)));
        state = after.expect("each move is legal");
    }
    assert_eq!(pegs(state)[goal as usize], TOWER);
    assert_eq!(moves.len(), 129, "the Frame-Stewart number for 15 discs");
    println!("{} moves, after visiting {} classes of states", moves.len(), half.visited());
}
