//! The Tower of Hanoi with four pegs.
//!
//! A state is the peg of each disc, smallest disc first: the discs on one peg can lie in only one order. Every move can
//! be undone, so the search runs from both ends, and states are small numbers, so it can use bit vectors.

use wavemeet::{Fields, Reversible, Search, Space};

const PEGS: u32 = 4;
const DISCS: usize = 8;

struct Hanoi {
    pegs: Fields<u32>,
}

impl Space for Hanoi {
    type State = u32;

    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        // A peg is covered once a smaller disc has been seen on it. A disc can neither leave nor join such a peg.
        let mut is_covered = [false; PEGS as usize];
        for (disc, from) in self.pegs.unpack(state).enumerate() {
            if !std::mem::replace(&mut is_covered[from as usize], true) {
                (0..PEGS).filter(|&to| !is_covered[to as usize]).for_each(|to| emit(self.pegs.set(state, disc, to)));
            }
        }
    }

    fn bound(&self) -> Option<u64> {
        self.pegs.bound()
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl Reversible for Hanoi {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.successors(state, emit);
    }
}

fn main() {
    let hanoi = Hanoi { pegs: Fields::new([PEGS; DISCS]).expect("16 discs would fit") };
    let [start, goal] = [0, PEGS - 1].map(|peg| hanoi.pegs.pack([peg; DISCS]));
    let search = Search::new(&hanoi).bidirectional();

    let path = search.path(start, goal).found().expect("a tower can always be moved");
    for step in path.states().windows(2) {
        let pegs = hanoi.pegs.unpack(step[0]).zip(hanoi.pegs.unpack(step[1]));
        for (disc, (from, to)) in (1..).zip(pegs).filter(|(_, (from, to))| from != to) {
            println!("disc {disc}: peg {from} to peg {to}");
        }
    }
    assert_eq!(path.distance(), 33, "the Frame-Stewart number for 8 discs");

    let all = search.all_paths(&[start], &[goal]).found().expect("one path was just found");
    println!("{} moves, in any of {} ways", all.distance(), all.count());
}
