//! Permutation puzzles of any size, with a field for each place: the piece in its high bits and the twist in its low.

use std::sync::Arc;

use super::group::Group;
use super::states::wrong_orbit;
use crate::data::permutations::Cell;
use crate::space::bits::bits_for;
use crate::{Direction, Fields, Reversible, Space, State};

pub(super) struct Packed<S> {
    group: Arc<Group>,
    fields: Fields<S>,
    twist_bits: Vec<u32>,
    /// For each direction and move, the places that it touches.
    moves: [Vec<Vec<Touch>>; 2],
}

struct Touch {
    place: usize,
    source: usize,
    twist: u16,
    orbit: usize,
}

impl<S: State> Packed<S> {
    /// `None` if fields of these sizes do not fit in `S`.
    pub fn new(group: Arc<Group>, sizes: impl Iterator<Item = u32>) -> Option<Self> {
        let fields = Fields::new(sizes)?;
        let orbits = &group.puzzle.orbits;
        let places =
            || (0..).zip(orbits).flat_map(|(number, orbit)| orbit.places.clone().map(move |place| (place, number)));
        let moves = group.turns.each_ref().map(|turns| {
            let touches = turns.iter().map(|turn| {
                let touch = |(place, orbit): (usize, usize)| Touch {
                    place,
                    source: turn.sources[place].into(),
                    twist: turn.twists[place],
                    orbit,
                };
                places().filter(|&(place, _)| turn.touches(place)).map(touch).collect()
            });
            touches.collect()
        });
        let twist_bits = group.puzzle.each_place().map(|(_, orbit)| bits_for(orbit.orientations.into())).collect();
        Some(Self { group, fields, twist_bits, moves })
    }

    /// Every arrangement has a packed state, so this is never `None`.
    pub fn pack(&self, cells: &[Cell]) -> Option<S> {
        Some(self.fields.pack(cells.iter().enumerate().map(|(place, &cell)| self.field(place, cell))))
    }

    pub fn unpack(&self, state: S) -> Vec<Cell> {
        self.fields.unpack(state).enumerate().map(|(place, field)| self.cell(place, field)).collect()
    }

    #[inline]
    fn cell(&self, place: usize, field: u32) -> Cell {
        Cell {
            piece: (field >> self.twist_bits[place]) as u16,
            twist: (field & ((1 << self.twist_bits[place]) - 1)) as u16,
        }
    }

    #[inline]
    fn field(&self, place: usize, cell: Cell) -> u32 {
        u32::from(cell.piece) << self.twist_bits[place] | u32::from(cell.twist)
    }

    #[inline]
    fn neighbours(&self, direction: Direction, state: S, emit: impl FnMut(S)) {
        let apply = |touches: &Vec<Touch>| {
            touches.iter().fold(state, |next, &Touch { place, source, twist, orbit }| {
                let mut field = self.fields.get(state, source);
                if twist != 0 {
                    let Cell { piece, twist: old } = self.cell(place, field);
                    let twist = (old + twist) % self.group.puzzle.orbits[orbit].modulus(piece);
                    field = self.field(place, Cell { piece, twist });
                }
                self.fields.layout.flip(next, place, field ^ self.fields.get(state, place))
            })
        };
        self.moves[direction as usize].iter().map(apply).for_each(emit);
    }
}

impl<S: State> Space for Packed<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Forward, state, emit);
    }

    #[inline(never)]
    fn contains(&self, state: S) -> bool {
        let (puzzle, cells) = (&self.group.puzzle, self.unpack(state));
        self.fields.layout.holds(state)
            && puzzle.each_place().all(|(place, orbit)| cells[place].twist < orbit.modulus(cells[place].piece))
            && wrong_orbit(puzzle, &cells).is_none()
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(self.group.names.len())
    }

    fn is_undirected(&self) -> bool {
        self.group.is_undirected
    }
}

impl<S: State> Reversible for Packed<S> {
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Backward, state, emit);
    }
}
