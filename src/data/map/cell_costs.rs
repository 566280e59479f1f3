//! Collects what each cell of a map costs.

use crate::data::costs::CostReader;
use crate::data::{PuzzleError, Weights, message, quoted};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Cost, Stop};

/// Where a map's costs come from.
#[derive(Clone, Copy)]
pub(crate) struct CostRule<'a> {
    /// The last cost that is named for a character holds.
    pub named: &'a [(char, Cost)],
    /// Does any other cell cost its digit or number? If not, it costs 1.
    pub are_values: bool,
}

impl CostRule<'_> {
    pub(crate) fn names(self, cell: char) -> bool {
        self.named.iter().any(|named| named.0 == cell)
    }
}

/// The costs of a map's cells, row by row. A wall has the cost 1.
pub(crate) struct CellCosts<'a> {
    rule: CostRule<'a>,
    marks: String,
    weights: Weights,
    pub reader: CostReader,
    codes: [Option<u8>; 256],
    reservation: Reservation,
}

impl<'a> CellCosts<'a> {
    pub fn new(rule: CostRule<'a>, marks: String) -> Self {
        let (weights, reader, reservation) = Default::default();
        Self { rule, marks, weights, reader, codes: [None; 256], reservation }
    }

    pub fn add_characters(&mut self, row: &str, walls: &str) -> Result<(), PuzzleError> {
        let (rule, marks) = (self.rule, &self.marks);
        let cost = |cell: char| match rule.named.iter().rfind(|named| named.0 == cell) {
            Some(&(_, cost)) => Ok(cost),
            None if !rule.are_values || walls.contains(cell) => Ok(1.into()),
            None => match cell.to_digit(10) {
                Some(digit) => Ok(u64::from(digit).into()),
                None if marks.contains(cell) => Ok(1.into()),
                None if cell == ' ' => Err(PuzzleError::from("a cell is empty, so its cost is missing".to_owned())),
                None => {
                    Err(message!("{} is no cost; if it is a wall, say so with {OPT_WALL}", quoted(&cell.to_string()))
                        .into())
                }
            },
        };
        if row.is_ascii() {
            return self.weights.push_ascii(row.as_bytes(), &mut self.codes, cost);
        }
        row.chars().try_for_each(|cell| Ok(self.weights.push(cost(cell)?)?))
    }

    /// Adds a table's cell that is more than one character.
    pub fn add_number(&mut self, cell: &str, is_wall: bool) -> Result<(), PuzzleError> {
        let cost = if is_wall { Ok(1.into()) } else { self.reader.read(cell) };
        Ok(self.weights.push(cost.map_err(|fault| message!("{fault}; if it is a wall, say so with {OPT_WALL}"))?)?)
    }

    pub fn are_values(&self) -> bool {
        self.rule.are_values
    }

    /// Counts the costs toward the memory limit, with room for a copy in another order.
    pub fn reserve(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.reservation.cover(2 * self.weights.bytes(), budget)
    }

    pub fn finish(self, file: &str) -> Result<(Weights, Reservation), String> {
        self.reader.finish(file).map(|()| (self.weights, self.reservation))
    }
}
