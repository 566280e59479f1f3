//! Sliding puzzles: a move slides a tile into the blank.
//!
//! Boards of up to 12 cells are [`ranked`] into a bit vector. Larger ones are [`packed`], and solved by iterative
//! deepening under [`patterns`].

pub(crate) mod options;
mod packed;
mod patterns;
mod ranked;

use super::family::{Ends, Family, GivenEnds, SpaceKey};
use super::rules::{AnyRules, Moves, Rules, erased};
use crate::formats::options::Values;
use crate::formats::{PuzzleError, push_number, quoted, refuse};
use crate::runtime::table::hash;
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::{Plan, Solved};
use crate::{Budget, Proof, Reversible, Stop};
use packed::Packed;
use ranked::Ranked;

const MAX_CELLS: usize = 25;
const MAX_RANKED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// For each cell, the cells beside it.
    fn neighbours(self) -> Vec<Vec<u8>> {
        let beside =
            |cell| (0..self.cells()).filter(move |&other| self.apart(cell, other) == 1).map(|other| other as u8);
        (0..self.cells()).map(|cell| beside(cell).collect()).collect()
    }

    fn apart(self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns) + (a % self.columns).abs_diff(b % self.columns)
    }
}

/// Reads a board: its size, and its tiles in reading order with 0 for the blank.
fn parse_board(text: &str) -> Result<(Size, Vec<u8>), String> {
    let size = Size { rows: text.split('/').count(), columns: text.split('/').next().unwrap_or("").split(',').count() };
    if text.split('/').any(|row| row.split(',').count() != size.columns) {
        refuse!("{} is not a board: its rows must be equally long", quoted(text));
    } else if size.cells() > MAX_CELLS {
        refuse!("{} has {} cells, and the limit is {MAX_CELLS}", quoted(text), size.cells());
    }
    let mut tiles = Vec::new();
    for label in text.split(['/', ',']) {
        match label.trim().parse::<u8>() {
            Ok(tile) if tiles.contains(&tile) => refuse!("{} has tile {tile} twice", quoted(text)),
            Ok(tile) if usize::from(tile) < size.cells() => tiles.push(tile),
            _ if !text.contains(',') => refuse!("{} is not a board: write it like 1,2,3/4,0,5", quoted(text)),
            _ => refuse!(
                "{} has {}, but a board of its size holds 1 to {} and 0 for the blank, with commas between",
                quoted(text),
                quoted(label),
                size.cells() - 1
            ),
        }
    }
    Ok((size, tiles))
}

fn write_board(size: Size, tiles: &[u8], out: &mut String) {
    for (cell, &tile) in tiles.iter().enumerate() {
        out.extend((cell > 0).then_some(if cell % size.columns == 0 { '/' } else { ',' }));
        push_number(out, tile.into());
    }
}

fn blank_of(tiles: &[u8]) -> usize {
    tiles.iter().position(|&tile| tile == 0).expect("every board has a blank")
}

pub(crate) struct Slides;

impl Slides {
    /// The board that a large puzzle's tiles are grouped by: the first goal, if it has the right size.
    fn layout(ends: Ends) -> Result<(Size, Vec<u8>), String> {
        let (size, start) = parse_board(ends.first())?;
        let goal = ends.goals.first().map(|goal| parse_board(goal)).transpose()?;
        Ok((size, goal.filter(|goal| goal.0 == size).map_or(start, |goal| goal.1)))
    }
}

impl Family for Slides {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        let (size, goal) = Self::layout(ends)?;
        let goal = if size.cells() <= MAX_RANKED { String::new() } else { goal.into_iter().map(char::from).collect() };
        Ok(SpaceKey::of((size.rows, size.columns, goal)))
    }

    fn build_space(&self, ends: Ends, _: &Budget) -> Result<AnyRules, PuzzleError> {
        let (size, goal) = Self::layout(ends)?;
        Ok(match size.cells() {
            ..=MAX_RANKED => erased(Board { size, space: Ranked::new(size) }),
            13..=16 => erased(Board { size, space: Packed::<u64>::new(size, &goal) }),
            _ => erased(Board { size, space: Packed::<u128>::new(size, &goal) }),
        })
    }

    fn complete(
        &self,
        ends: &mut GivenEnds,
        _: &Values,
        notes: &mut Vec<String>,
        _: &Budget,
    ) -> Result<(), PuzzleError> {
        let is_flat_square = |start: &&str| !start.contains('/') && [4, 9, 16, 25].contains(&start.split(',').count());
        if let Some(start) = ends.start.as_deref().filter(is_flat_square) {
            notes.push(format!("{} is a single row; for a square board, put / between rows", quoted(start)));
        }
        ends.default_goal(|start| {
            let (size, _) = parse_board(start).ok()?;
            let (tiles, mut goal) = ((1..size.cells() as u8).chain([0]).collect::<Vec<_>>(), String::new());
            write_board(size, &tiles, &mut goal);
            Some(goal)
        })
    }
}

/// A way to hold boards in states.
trait Tiling: Reversible + Send {
    fn pack(&self, tiles: &[u8]) -> Self::State;

    fn unpack(&self, state: Self::State) -> Vec<u8>;

    fn solve(&self, bfs: &mut Bfs<Self::State>, problem: Problem<Self::State>, budget: &Budget) -> Solved {
        bfs.solve(problem, Plan::Bidirectional, None, budget)
    }
}

struct Board<T> {
    size: Size,
    space: T,
}

impl<T: Tiling> Rules<T::State> for Board<T> {
    fn moves(&self) -> Moves<'_, T::State> {
        (&self.space, Some(&self.space))
    }

    fn parse(&self, text: &str) -> Result<Option<T::State>, String> {
        let ((own, tiles), Size { rows, columns }) = (parse_board(text)?, self.size);
        if own != self.size {
            refuse!("{} is {} × {}, but the board is {rows} × {columns}", quoted(text), own.rows, own.columns);
        }
        Ok(Some(self.space.pack(&tiles)))
    }

    fn write(&self, state: T::State, out: &mut String) {
        write_board(self.size, &self.space.unpack(state), out);
    }

    fn write_move(&self, from: T::State, to: T::State, out: &mut String) {
        push_number(out, self.space.unpack(from)[blank_of(&self.space.unpack(to))].into());
    }

    /// Each move swaps two cells and takes the blank one step, so the two parities change together. In a single row or
    /// column, tiles cannot pass each other at all.
    fn invariant(&self, state: T::State, _: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        let tiles = self.space.unpack(state);
        let class = if self.size.rows.min(self.size.columns) == 1 {
            hash(tiles.iter().filter(|&&tile| tile != 0).collect::<Vec<_>>())
        } else {
            let inversions: usize =
                (0..tiles.len()).map(|i| tiles[..i].iter().filter(|&&before| before > tiles[i]).count()).sum();
            (inversions + self.size.apart(0, blank_of(&tiles))) as u64 % 2
        };
        Ok(Some((class, Proof::Invariant)))
    }

    fn solve(&self, bfs: &mut Bfs<T::State>, problem: Problem<T::State>, budget: &Budget) -> Solved {
        self.space.solve(bfs, problem, budget)
    }
}
