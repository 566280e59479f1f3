//! Measures 6 litres with jugs of 4 and 9, a tap and a drain.
//!
//! The moves go one way: a half-full jug can be emptied, but no move puts that water back. A closure that lists
//! successors is all that such a space needs.

use wavemeet::{Fields, Outcome, Proof, Search, from_fn};

/// The fewest steps that leave `litres` in a jug, as the contents of both jugs after each.
fn measure(litres: u32, [small, large]: [u32; 2]) -> Outcome<Vec<Vec<u32>>> {
    let jugs = Fields::<u32>::new([small + 1, large + 1]).expect("two jugs fit in 32 bits");
    let space = from_fn(|state| {
        let (a, b) = (jugs.get(state, 0), jugs.get(state, 1));
        let (to_a, to_b) = (b.min(small - a), a.min(large - b));
        let fill = [[small, b], [a, large]];
        let empty = [[0, b], [a, 0]];
        let pour = [[a + to_a, b - to_a], [a - to_b, b + to_b]];
        [fill, empty, pour].into_iter().flatten().map(|next| jugs.pack(next))
    });
    let is_goal = |state| jugs.unpack(state).any(|held| held == litres);
    let outcome = Search::new(&space).path_where(&[jugs.pack([0, 0])], is_goal);
    outcome.map(|path| path.states()[1..].iter().map(|&state| jugs.unpack(state).collect()).collect())
}

fn main() {
    let steps = measure(6, [4, 9]).found().expect("4 and 9 have no common factor");
    for (step, jugs) in (1..).zip(&steps) {
        println!("{step}. {jugs:?}");
    }
    assert_eq!(steps.len(), 8);

    // Even jugs never hold an odd amount, and the search proves it by running out of states.
    assert_eq!(measure(5, [4, 6]), Outcome::Unreachable(Proof::Exhausted));
}
