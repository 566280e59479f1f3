//! One digit of a ranked state: the order of the pieces in a track, or their twists.

use super::group::{Group, Track};
use crate::data::permutations::Cell;
use crate::puzzles::ranks::{Alike, Distinct};

pub(super) struct Coordinate {
    pub places: Vec<usize>,
    /// How many values it has.
    pub size: u64,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// The kinds of piece, in order, and how their orders are numbered.
    Distinct(Vec<u16>, Distinct),
    Alike(Vec<u16>, Box<Alike>),
    /// Where the sum of the twists is fixed, the last twist follows from the others.
    Twists {
        modulus: u16,
        sum: Option<u16>,
    },
}

impl Coordinate {
    /// A track's order and twists, or `None` if they cannot be ranked.
    pub fn of_track(
        group: &Group,
        track: &Track,
        sample: &[Cell],
        (pieces, sum): (Vec<u16>, Option<u16>),
    ) -> Option<[Self; 2]> {
        let mut kinds = pieces.clone();
        kinds.dedup();
        let (size, kind) = if kinds.len() == pieces.len() {
            Distinct::new(pieces.len()).map(|orders| (orders.count(), Kind::Distinct(kinds, orders)))?
        } else if kinds.len() == 1 {
            (1, Kind::Twists { modulus: 1, sum: None })
        } else {
            let numbers: Vec<u8> =
                pieces.iter().map(|piece| kinds.partition_point(|kind| kind < piece) as u8).collect();
            Alike::new(&numbers).map(|orders| (orders.count(), Kind::Alike(kinds, Box::new(orders))))?
        };
        let modulus = group.modulus(track, sample)?;
        let twists = u64::from(modulus).checked_pow((pieces.len() - usize::from(sum.is_some())) as u32)?;
        let places = || track.places.clone();
        Some([
            Self { places: places(), size, kind },
            Self { places: places(), size: twists, kind: Kind::Twists { modulus, sum } },
        ])
    }

    /// Its value in an arrangement.
    pub fn read(&self, cells: &[Cell]) -> u64 {
        let own = self.places.iter().map(|&place| cells[place]);
        let number = |kinds: &[u16], cell: Cell| kinds.partition_point(|&kind| kind < cell.piece) as u8;
        match &self.kind {
            Kind::Distinct(kinds, _) => Distinct::rank(own.map(|cell| number(kinds, cell))),
            Kind::Alike(kinds, orders) => orders.rank(own.map(|cell| number(kinds, cell))),
            &Kind::Twists { modulus, sum } => own
                .rev()
                .skip(sum.is_some().into())
                .fold(0, |value, cell| value * u64::from(modulus) + u64::from(cell.twist)),
        }
    }

    /// Changes an arrangement so that the coordinate has this value.
    pub fn write(&self, mut value: u64, cells: &mut [Cell]) {
        let mut place_all = |kinds: &[u16], order: &[u8]| {
            self.places.iter().zip(order).for_each(|(&place, &kind)| cells[place].piece = kinds[usize::from(kind)]);
        };
        match &self.kind {
            Kind::Distinct(kinds, orders) => place_all(kinds, &orders.order(value).pieces),
            Kind::Alike(kinds, orders) => place_all(kinds, &orders.order(value).pieces.map(|(kind, _)| kind as u8)),
            &Kind::Twists { modulus, sum } => {
                let mut missing = sum.unwrap_or(0);
                for &place in &self.places {
                    cells[place].twist = (value % u64::from(modulus)) as u16;
                    missing = (missing + modulus - cells[place].twist) % modulus;
                    value /= u64::from(modulus);
                }
                if sum.is_some() {
                    cells[self.places[self.places.len() - 1]].twist = missing;
                }
            }
        }
    }
}
