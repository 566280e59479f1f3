//! Rush Hour: slide cars along their lanes until car A can leave by the right edge.
//!
//! A state is a struct, and a move has a name. The goal says nothing of the other cars, so it is a test and not a state.

use std::collections::BTreeMap;

use wavemeet::{ValueSearch, ValueSpace};

const SIDE: i8 = 6;
const BOARD: &str = "
    GBB.L.
    GHI.LM
    GHIAAM
    CCCK.M
    ..JKDD
    EEJFF.";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Car {
    name: char,
    /// The row and column of its top left cell.
    corner: (i8, i8),
    length: i8,
    is_across: bool,
}

impl Car {
    fn slid(self, by: i8) -> Self {
        let (row, column) = self.corner;
        Self { corner: if self.is_across { (row, column + by) } else { (row + by, column) }, ..self }
    }

    fn cells(self) -> impl Iterator<Item = (i8, i8)> {
        (0..self.length).map(move |along| self.slid(along).corner)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Jam {
    /// In order of name.
    cars: Vec<Car>,
}

struct Slide {
    car: char,
    direction: &'static str,
    cells: i8,
}

struct RushHour;

impl ValueSpace for RushHour {
    type State = Jam;
    type Label = Slide;

    fn moves(&self, jam: &Jam, mut emit: impl FnMut(Slide, Jam)) {
        let mut owners = [[None; SIDE as usize]; SIDE as usize];
        for car in &jam.cars {
            car.cells().for_each(|(row, column)| owners[row as usize][column as usize] = Some(car.name));
        }
        for (number, car) in jam.cars.iter().enumerate() {
            let is_free = |(row, column)| {
                (0..SIDE).contains(&row)
                    && (0..SIDE).contains(&column)
                    && owners[row as usize][column as usize].is_none_or(|owner| owner == car.name)
            };
            let ways = if car.is_across { [("left", -1), ("right", 1)] } else { [("up", -1), ("down", 1)] };
            for (direction, sign) in ways {
                for cells in (1..SIDE).take_while(|cells| car.slid(sign * cells).cells().all(is_free)) {
                    let mut next = jam.clone();
                    next.cars[number] = car.slid(sign * cells);
                    emit(Slide { car: car.name, direction, cells }, next);
                }
            }
        }
    }

    fn heap_bytes(&self, jam: &Jam) -> usize {
        size_of_val(&jam.cars[..])
    }
}

fn read(board: &str) -> Jam {
    let mut cars = BTreeMap::new();
    for (row, line) in (0..).zip(board.split_whitespace()) {
        for (column, name) in (0..).zip(line.chars()).filter(|&(_, name)| name != '.') {
            let car = cars.entry(name).or_insert(Car { name, corner: (row, column), length: 0, is_across: true });
            car.length += 1;
            car.is_across = row == car.corner.0;
        }
    }
    Jam { cars: cars.into_values().collect() }
}

fn main() {
    let is_at_exit = |jam: &Jam| jam.cars[0].corner.1 == SIDE - 2;
    let path = ValueSearch::new(RushHour).path_where(&read(BOARD), is_at_exit).found().expect("it can be cleared");
    for Slide { car, direction, cells } in path.labels() {
        println!("{car} {direction} {cells}");
    }
    println!("{} slides", path.distance());
    assert_eq!(path.distance(), 51);
}
