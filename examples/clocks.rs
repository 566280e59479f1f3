//! Clocks in a row. Each button moves one clock on by three hours, and takes the clock to its right along by six.
//!
//! The moves are stated as data, so a row of fifty clocks, with 4^50 states, is solved by algebra.

use wavemeet::{DialMove, DialSpace, Labelled, Method, Search};

const CLOCKS: usize = 50;

fn main() {
    let button = |clock: usize| match DialMove::new().turn(clock, 1) {
        own if clock + 1 < CLOCKS => own.turn(clock + 1, 2),
        last => last,
    };
    let row = DialSpace::<u128>::new(&[4; CLOCKS], (0..CLOCKS).map(button)).expect("fifty clocks fit in 128 bits");
    let (three, noon) = (row.state(&[1; CLOCKS]), row.state(&[0; CLOCKS]));

    let path = Search::new(&row).path(three, noon).found().expect("every state can be reached");
    let mut presses = [0; CLOCKS];
    row.labels_along(path.states()).expect("it is a path").iter().for_each(|&(button, _)| presses[button] += 1);
    println!("{} presses set every clock from three to noon: {presses:?}", path.distance());

    // The first clock needs three presses, and each of the others then needs one.
    assert_eq!((path.distance(), presses[0], path.method()), (52, 3, Method::Algebra));
}
