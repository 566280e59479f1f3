//! Switch puzzles such as Lights Out: a press flips a fixed set of switches.
//!
//! Bit `row * columns + column` of a state is that switch, so a press is an XOR.

mod algebra;
mod null_space;
pub(crate) mod options;

use super::family::{Ends, Family, GivenEnds, SpaceKey};
use super::rules::{AnyRules, MAX_BITS, Moves, Rules, narrowest};
use crate::formats::options::Values;
use crate::formats::{PuzzleError, Text, push_number, quoted, refuse};
use crate::runtime::lazy::Lazy;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::Solved;
use crate::{Budget, Flips, Proof, Reversible, Space, State, Stop, Structure};
use algebra::System;

/// All the boards with one kind of press.
pub(crate) struct Boards {
    pub wrap: bool,
    /// Presses of the user's own, one a line.
    pub masks: Option<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    fn of(text: &str) -> Result<Self, String> {
        let rows = || text.as_bytes().split(|&byte| byte == b'/').map(<[u8]>::len);
        let columns = rows().next().unwrap_or(0);
        if let Some(other) = text.chars().find(|c| !matches!(c, '0' | '1' | '/')) {
            refuse!("{} holds {}, but a switch is 0 or 1", quoted(text), quoted(&other.to_string()));
        } else if columns == 0 || rows().any(|row| row != columns) {
            refuse!("{} is not a board: its rows must be equally long, and not empty", quoted(text));
        }
        Ok(Self { rows: (text.len() + 1) / (columns + 1), columns })
    }

    fn parse<S: State>(self, text: &str) -> Result<S, String> {
        let own = Self::of(text)?;
        if own != self {
            let Self { rows, columns } = self;
            refuse!("{} is {} × {}, but the board is {rows} × {columns}", quoted(text), own.rows, own.columns);
        }
        let limb = |switches: &[u8]| switches.iter().rfold(0, |bits, switch| bits << 1 | u64::from(switch - b'0'));
        let (mut state, mut at) = (S::EMPTY, 0);
        for part in text.as_bytes().chunks(self.columns + 1).flat_map(|row| row[..self.columns].chunks(64)) {
            state = state.xor_at(at, limb(part));
            at += part.len() as u32;
        }
        Ok(state)
    }

    /// A switch and its neighbours. On a narrow wrapped board two neighbours may be one switch, which flips once.
    fn cross<S: State>(self, switch: usize, wrap: bool) -> S {
        let along = |at: usize, by: isize, size: usize| match at.checked_add_signed(by).filter(|&to| to < size) {
            None if wrap => Some((at + size).wrapping_add_signed(by) % size),
            to => to,
        };
        let (row, column) = (switch / self.columns, switch % self.columns);
        let cells = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(|(down, right)| {
            Some((along(row, down, self.rows)? * self.columns + along(column, right, self.columns)?) as u32)
        });
        cells.fold(S::EMPTY, |mask, cell| mask.xor_at(cell, !mask.bits_at(cell) & 1))
    }
}

impl Family for Boards {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        let size = Size::of(ends.first())?;
        Ok(SpaceKey::of((size.rows, size.columns, String::new())))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyRules, PuzzleError> {
        let size = Size::of(ends.first())?;
        let switches = size.rows * size.columns;
        if switches > MAX_BITS {
            refuse!("the board has {switches} switches, and the limit is {MAX_BITS}");
        }
        Ok(narrowest!(switches, S => Board::<S>::new(self, size, budget)?))
    }

    fn complete(&self, ends: &mut GivenEnds, _: &Values, _: &mut Vec<String>, _: &Budget) -> Result<(), PuzzleError> {
        ends.default_goal(|start| Some(start.replace('1', "0")))
    }
}

struct Board<S> {
    size: Size,
    presses: BudgetedVec<S>,
    own_presses: bool,
    flips: Option<Flips>,
    system: Lazy<System>,
}

impl<S: State> Board<S> {
    fn new(boards: &Boards, size: Size, budget: &Budget) -> Result<Self, PuzzleError> {
        let switches = size.rows * size.columns;
        let mut presses = BudgetedVec::default();
        match &boards.masks {
            Some(masks) => {
                masks.items(|line| size.parse(line), |mask| presses.push(mask, budget), budget)?;
                if presses.len() > MAX_BITS {
                    refuse!("{} holds {} presses, and the limit is {MAX_BITS}", masks.name, presses.len());
                }
            }
            None => {
                presses = BudgetedVec::collect((0..switches).map(|switch| size.cross(switch, boards.wrap)), budget)?
            }
        }
        let flips = Flips::new(switches as u32, presses.iter().map(|press: &S| press.to_index()));
        Ok(Self { size, presses, own_presses: boards.masks.is_some(), flips, system: Lazy::default() })
    }

    fn system(&self, budget: &Budget) -> Result<&System, Stop> {
        self.system.get_or_build(budget, || System::new(&self.presses, self.size.rows * self.size.columns, budget))
    }

    fn press_between(&self, from: S, to: S) -> usize {
        let flipped = from.xor_with(&to);
        // Comparing one word first spares a look at the whole of each wide mask.
        let shift = (0..S::WIDTH).step_by(64).find(|&shift| flipped.bits_at(shift) != 0).unwrap_or(0);
        let is_it = |press: &S| press.bits_at(shift) == flipped.bits_at(shift) && *press == flipped;
        self.presses.iter().position(is_it).expect("a move is a press")
    }
}

impl<S: State> Space for Board<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.presses.iter().map(|press| state.xor_with(press)).for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.flips.as_ref().map(Flips::bound)
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(self.presses.len())
    }

    fn structure(&self) -> Option<Structure<'_>> {
        self.flips.as_ref().map(Structure::Flips)
    }
}

impl<S: State> Reversible for Board<S> {
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

impl<S: State> Rules<S> for Board<S> {
    fn moves(&self) -> Moves<'_, S> {
        (self, Some(self))
    }

    fn parse(&self, text: &str) -> Result<Option<S>, String> {
        self.size.parse(text).map(Some)
    }

    fn write(&self, state: S, out: &mut String) {
        for row in 0..self.size.rows {
            out.extend((row > 0).then_some('/'));
            let switches = row * self.size.columns..(row + 1) * self.size.columns;
            out.extend(switches.map(|switch| if state.bits_at(switch as u32) & 1 == 1 { '1' } else { '0' }));
        }
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let press = self.press_between(from, to);
        if self.own_presses {
            out.push('#');
            push_number(out, press as u64 + 1);
        } else {
            push_number(out, (press / self.size.columns) as u64);
            out.push(',');
            push_number(out, (press % self.size.columns) as u64);
        }
    }

    fn invariant(&self, state: S, budget: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        Ok(Some((self.system(budget)?.class_of(state), Proof::Invariant)))
    }

    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Solved {
        algebra::solve(self.system(budget), &self.presses, bfs, problem, budget)
    }

    /// The board as it starts, with the switches to press in brackets. Long rows are folded to fit.
    fn draw(&self, path: &[S], (width, _): (usize, usize)) -> Option<String> {
        let Size { rows, columns } = self.size;
        let mut pressed = vec![0; rows * columns];
        for step in path.windows(2).take_while(|_| !self.own_presses) {
            pressed[self.press_between(step[0], step[1])] += 1;
        }
        // Where dead states make the order matter, or force a switch to be pressed twice, the moves tell it.
        if self.own_presses || path.len() == 1 || pressed.iter().any(|&times| times > 1) {
            return None;
        }
        let roomy = columns * 3 <= width;
        let mut picture = String::new();
        for (switch, &times) in pressed.iter().enumerate() {
            let is_on = path[0].bits_at(switch as u32) & 1 == 1;
            let marks = if roomy { [" · ", " ● ", "[·]", "[●]"] } else { ["·", "●", "x", "X"] };
            picture.push_str(marks[times * 2 + usize::from(is_on)]);
            let column = switch % columns + 1;
            picture.extend((column == columns || !roomy && column % width == 0).then_some('\n'));
        }
        picture.push_str(if roomy { "● on   · off   [ ] press\n" } else { "● on   · off   X x press\n" });
        Some(picture)
    }
}
