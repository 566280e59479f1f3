//! Rush Hour: slide cars along their lanes until car A can leave by the right edge.
//!
//! A state is each car's place in its lane. The goal says nothing of the other cars, so it is a test and not a state.

use std::collections::BTreeMap;

use wavemeet::{Fields, Search, Space};

const SIDE: u32 = 6;
const BOARD: &str = "
    GBB.L.
    GHI.LM
    GHIAAM
    CCCK.M
    ..JKDD
    EEJFF.";

struct Car {
    name: char,
    /// For each place in its lane, the cells that it covers there, a bit for each.
    cells: Vec<u64>,
}

struct Traffic {
    cars: Vec<Car>,
    places: Fields<u64>,
}

impl Space for Traffic {
    type State = u64;

    fn successors(&self, state: u64, mut emit: impl FnMut(u64)) {
        let parked = || self.cars.iter().zip(self.places.unpack(state));
        let taken: u64 = parked().map(|(car, place)| car.cells[place as usize]).sum();
        for (number, (car, place)) in parked().enumerate() {
            let others = taken ^ car.cells[place as usize];
            let is_free = |&to: &u32| car.cells.get(to as usize).is_some_and(|cells| cells & others == 0);
            let (back, ahead) = ((0..place).rev().take_while(is_free), (place + 1..).take_while(is_free));
            back.chain(ahead).for_each(|to| emit(self.places.set(state, number, to)));
        }
    }
}

/// The cars in order of name, and the state that the picture shows.
fn read(board: &str) -> (Traffic, u64) {
    let mut covered = BTreeMap::<char, Vec<u32>>::new();
    for (cell, name) in (0..).zip(board.split_whitespace().flat_map(str::chars)).filter(|&(_, name)| name != '.') {
        covered.entry(name).or_default().push(cell);
    }
    let (mut cars, mut start) = (Vec::new(), Vec::new());
    for (name, cells) in covered {
        let stride = cells[1] - cells[0];
        let place = cells[0] / stride % SIDE;
        let at_edge: u64 = cells.iter().map(|cell| 1 << (cell - place * stride)).sum();
        let lane = 0..=SIDE - cells.len() as u32;
        cars.push(Car { name, cells: lane.map(|place| at_edge << (place * stride)).collect() });
        start.push(place);
    }
    let places = Fields::new(cars.iter().map(|car| car.cells.len() as u32)).expect("18 cars would fit");
    let start = places.pack(start);
    (Traffic { cars, places }, start)
}

fn main() {
    let (traffic, start) = read(BOARD);
    let is_at_exit = |state| traffic.places.get(state, 0) == SIDE - 2;
    let path = Search::new(&traffic).path_where(&[start], is_at_exit).found().expect("this jam can be cleared");

    for step in path.states().windows(2) {
        let places = traffic.places.unpack(step[0]).zip(traffic.places.unpack(step[1]));
        for (car, (from, to)) in traffic.cars.iter().zip(places).filter(|(_, (from, to))| from != to) {
            print!("{}{:+} ", car.name, i64::from(to) - i64::from(from));
        }
    }
    println!("\n{} slides", path.distance());
    assert_eq!(path.distance(), 51);
}
