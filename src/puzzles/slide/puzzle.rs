//! The public sliding puzzle, which hides how its boards are held.

use std::fmt;

use super::board::{MAX_CELLS, Size, blank_of, parse_board, write_board, write_tile};
use super::conflicts::{self, Homes};
use super::packed::Packed;
use super::ranked::{MAX_RANKED, Ranked};
use super::tree;
use crate::data::{PuzzleError, push_number, quoted, refuse};
#[cfg(feature = "puzzles")]
use crate::files::cache::Cache;
use crate::puzzles::notation::Notation;
use crate::runtime::table::hash;
use crate::runtime::vec::BudgetedVec;
use crate::{
    Budget, Class, Fingerprint, Fingerprinted, LowerBound, Method, Reversible, Solution, Space, State, Stop, Strategy,
    Task,
};

/// A board that a bidirectional search solves within so many states needs no tables.
const BREADTH_FIRST: u64 = 20_000;

/// A sliding puzzle, such as the 15-puzzle: a move slides a tile into the blank, and is named for that tile.
///
/// A board is its tiles in reading order, with 0 for the blank. As text it is `1,2,3/4,0,5`. A `u32` holds boards of up
/// to 12 cells, a `u64` of up to 16, and a `u128` of up to 25.
///
/// [`Search::auto`](crate::Search::auto) rules out unsolvable boards by their parity. Past 12 cells it solves hard ones
/// by iterative deepening, which is fastest toward the puzzle's own [`goal`](Self::goal): for that it builds pattern
/// tables, larger ones once searches prove to need them, and shares them within the process.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Notation, Slide};
///
/// let puzzle: Slide = Slide::new(3, 3)?;
/// let start = puzzle.parse("1,2,3/4,0,6/7,5,8")?.unwrap();
/// let path = Search::new(&puzzle).path(start, puzzle.goal()).found().unwrap();
/// assert_eq!(puzzle.moves(path.states()), ["5", "8"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Slide<S = u64> {
    size: Size,
    goal: S,
    encoding: Encoding<S>,
}

#[derive(Clone)]
enum Encoding<S> {
    Ranked(Ranked<S>),
    Packed(Packed<S>),
}

/// Evaluates `$body` with `$space` bound to whichever encoding the puzzle has.
macro_rules! dispatch {
    ($puzzle:expr, $space:ident => $body:expr) => {
        match &$puzzle.encoding {
            Encoding::Ranked($space) => $body,
            Encoding::Packed($space) => $body,
        }
    };
}

impl<S: State> Slide<S> {
    /// A puzzle whose goal has the tiles in order and the blank last.
    ///
    /// # Errors
    /// If the board has no cells, more than 25, or more than `S` holds.
    pub fn new(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        let cells = rows.saturating_mul(columns);
        if !(1..=MAX_CELLS).contains(&cells) {
            refuse!("a board has 1 to {MAX_CELLS} cells, not {rows} × {columns}");
        } else if cells > MAX_RANKED.max(Packed::<S>::MAX_CELLS) {
            refuse!("a board of {cells} cells does not fit in a state of {} bits", S::WIDTH);
        }
        let size = Size { rows, columns };
        Ok(Self::toward(size, &size.usual_goal()))
    }

    /// The puzzle with another goal. It may number its states differently, so make them afterward.
    ///
    /// # Errors
    /// As for [`state`](Self::state).
    pub fn with_goal(self, tiles: &[u8]) -> Result<Self, PuzzleError> {
        self.state(tiles)?;
        let mut puzzle = Self::toward(self.size, tiles);
        if let (Encoding::Packed(new), Encoding::Packed(old)) = (&mut puzzle.encoding, self.encoding) {
            new.cache = old.cache;
        }
        Ok(puzzle)
    }

    /// Keeps the large pattern tables in `cache`, and takes them from there.
    #[must_use]
    #[cfg(feature = "puzzles")]
    pub fn with_cache(mut self, cache: &Cache) -> Self {
        if let Encoding::Packed(packed) = &mut self.encoding {
            packed.cache.folder = Some(cache.clone());
        }
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The solved board.
    pub fn goal(&self) -> S {
        self.goal
    }

    /// The state of a board, given as its tiles in reading order with 0 for the blank.
    ///
    /// # Errors
    /// Unless the tiles are the numbers below the count of cells, each once.
    pub fn state(&self, tiles: &[u8]) -> Result<S, PuzzleError> {
        let cells = self.size.cells();
        if tiles.len() != cells {
            refuse!("the board has {cells} cells, not {}", tiles.len());
        } else if let Some(missing) = (0..cells as u8).find(|tile| !tiles.contains(tile)) {
            refuse!("the board lacks {missing}: it must hold 1 to {}, and 0 for the blank", cells - 1);
        }
        Ok(self.pack(tiles))
    }

    /// The tiles of a state in reading order, or `None` for a number that is no state.
    pub fn tiles(&self, state: S) -> Option<Vec<u8>> {
        self.contains(state).then(|| self.unpack(state))
    }

    fn toward(size: Size, goal: &[u8]) -> Self {
        let encoding = match size.cells() {
            ..=MAX_RANKED => Encoding::Ranked(Ranked::new(size)),
            _ => Encoding::Packed(Packed::new(size, goal)),
        };
        let puzzle = Self { size, goal: S::EMPTY, encoding };
        Self { goal: puzzle.pack(goal), ..puzzle }
    }

    fn pack(&self, tiles: &[u8]) -> S {
        dispatch!(self, space => space.pack(tiles))
    }

    fn unpack(&self, state: S) -> Vec<u8> {
        dispatch!(self, space => space.unpack(state))
    }
}

impl<S: State> Space for Slide<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        dispatch!(self, space => space.successors(state, emit));
    }

    fn append_successors(&self, states: &[S], found: &mut Vec<S>) {
        dispatch!(self, space => space.append_successors(states, found));
    }

    fn contains(&self, state: S) -> bool {
        dispatch!(self, space => space.contains(state))
    }

    fn can_leave(&self, state: S) -> bool {
        self.contains(state)
    }

    fn bound(&self) -> Option<u64> {
        dispatch!(self, space => space.bound())
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn as_lower_bound(&self) -> Option<&impl LowerBound<State = S>> {
        Some(self)
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = S> + Reversible)> {
        Some(self)
    }
}

impl<S: State> Reversible for Slide<S> {
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }

    fn append_predecessors(&self, states: &[S], found: &mut Vec<S>) {
        self.append_successors(states, found);
    }
}

impl<S: State> LowerBound for Slide<S> {
    fn lower_bound(&self, from: S, to: S) -> u32 {
        let mut homes = Homes::default();
        if let Encoding::Packed(packed) = &self.encoding {
            packed.cells(from).zip(packed.cells(to)).for_each(|(cell, home)| homes[usize::from(cell)] = Some(home));
        } else {
            let goal = self.unpack(to);
            let home = |tile| goal.iter().position(|&own| own == tile && tile != 0).map(|cell| cell as u8);
            homes.iter_mut().zip(self.unpack(from)).for_each(|(own, tile)| *own = home(tile));
        }
        conflicts::lower_bound(self.size, &homes)
    }
}

impl<S: State> Notation for Slide<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        let ((own, tiles), Size { rows, columns }) = (parse_board(text)?, self.size);
        if own != self.size {
            refuse!("{} is {} × {}, but the board is {rows} × {columns}", quoted(text), own.rows, own.columns);
        }
        Ok(Some(self.pack(&tiles)))
    }

    fn write(&self, state: S, out: &mut String) {
        write_board(self.size, &self.unpack(state), out);
    }

    fn write_part(&self, cell: usize, tile: u32, out: &mut String) -> bool {
        write_tile(self.size, cell, tile, out);
        cell.max(tile as usize) < self.size.rows * self.size.columns
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        push_number(out, self.unpack(from)[blank_of(&self.unpack(to))].into());
    }
}

impl<S: State> Strategy for Slide<S> {
    /// Each move swaps two cells and takes the blank one step, so the parity of the board and that of the blank's cell
    /// change together. In a single row or column, tiles cannot pass each other at all.
    fn class(&self, state: S, _: &Budget) -> Result<Option<Class>, Stop> {
        let Some(tiles) = self.tiles(state) else { return Ok(None) };
        let class = if self.size.rows.min(self.size.columns) == 1 {
            hash(tiles.iter().filter(|&&tile| tile != 0).collect::<Vec<_>>())
        } else {
            let inversions: usize =
                (0..tiles.len()).map(|i| tiles[..i].iter().filter(|&&before| before > tiles[i]).count()).sum();
            (inversions + self.size.apart(0, blank_of(&tiles))) as u64 % 2
        };
        Ok(Some(Class::Invariant(class)))
    }

    /// A large board is deepened after a short BFS. That solves easy ones, and finds ends that dead states shut in, for
    /// which deepening could never prove that there is no path.
    fn solve(&self, mut task: Task<'_, S>) -> Solution {
        let Encoding::Packed(packed) = &self.encoding else { return task.bidirectional() };
        if let Some(solution) = task.try_bidirectional(BREADTH_FIRST) {
            return solution;
        } else if task.goals().any(|goal| goal != self.goal) {
            return task.deepening(self);
        }
        match BudgetedVec::collect(task.starts(), task.budget()) {
            Ok(starts) => tree::solve(task, packed, &starts),
            Err(reason) => task.stopped(Method::Deepening, reason),
        }
    }
}

impl<S: State> fmt::Debug for Slide<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slide").field("goal", &self.text(self.goal)).finish_non_exhaustive()
    }
}

impl<S: State> Fingerprinted for Slide<S> {
    fn fingerprint(&self) -> Fingerprint {
        let board = Fingerprint::new("slide").and_numbers([self.size.rows as u64, self.size.columns as u64]);
        match self.encoding {
            Encoding::Ranked(_) => board,
            // The goal decides which tile has which slot.
            Encoding::Packed(_) => board.and(self.unpack(self.goal)).and_states([self.goal]),
        }
    }
}
