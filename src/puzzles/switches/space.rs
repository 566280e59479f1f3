//! A board of switches and its moves.

use std::fmt;
use std::sync::Arc;

use super::presses::Presses;
use super::size::Size;
use crate::data::{PuzzleError, refuse};
use crate::runtime::vec::BudgetedVec;
use crate::{
    Budget, Class, Commuting, Fingerprint, Fingerprinted, Flips, Reversible, Solution, Space, State, Stop, Strategy,
    Structure, Task,
};

/// The most switches on a board.
const MAX_SWITCHES: usize = 16_384;

/// A board of switches, as in Lights Out, in which a move is a press that flips some of them.
///
/// Bit `row * columns + column` of a state is that switch, so `S` needs a bit for each. As text a state is its rows
/// of `0` and `1`, with `/` between them. [`Search::auto`](crate::Search::auto) solves a board by linear algebra,
/// unless a search is quicker or dead states are in the way. Clones share that work.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Notation, Presses, Switches};
///
/// let board = Switches::<u64>::new(3, 3, &Presses::cross())?;
/// let (start, goal) = (board.parse("010/111/010")?.unwrap(), board.parse("000/000/000")?.unwrap());
/// let path = Search::new(&board).path(start, goal).found().unwrap();
/// assert_eq!(board.moves(path.states()), ["1,1"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Switches<S = u64> {
    pub(super) size: Size,
    /// Each press, as the state with its switches on.
    pub(super) presses: Arc<BudgetedVec<S>>,
    /// Are the presses the user's own, and not a cross for each switch?
    pub(super) own_presses: bool,
    flips: Option<Flips>,
    moves: Commuting<S>,
}

impl<S: State> Switches<S> {
    /// A board of so many rows and columns.
    ///
    /// # Errors
    /// If the board has no switch, more than 16,384, or more than `S` has bits; or if the presses do not fit it.
    pub fn new(rows: usize, columns: usize, presses: &Presses) -> Result<Self, PuzzleError> {
        Self::new_within(rows, columns, presses, &Budget::new())
    }

    /// Like [`new`](Self::new), within a budget.
    ///
    /// # Errors
    /// As for `new`, or if the budget runs out.
    pub fn new_within(rows: usize, columns: usize, presses: &Presses, budget: &Budget) -> Result<Self, PuzzleError> {
        let size = Size { rows, columns };
        let switches = size.switches();
        if switches == 0 {
            refuse!("a board of {rows} × {columns} has no switch");
        } else if switches > MAX_SWITCHES {
            refuse!("the board has {switches} switches, and the limit is {MAX_SWITCHES}");
        } else if switches > S::WIDTH as usize {
            refuse!("the board has {switches} switches, but its state type has only {} bits", S::WIDTH);
        }
        let masks = presses.masks::<S>(size, budget)?;
        let flips = Flips::new(switches as u32, masks.iter().map(|mask| mask.to_index()));
        let (own_presses, presses) = (!presses.are_crosses(), Arc::new(masks));
        Ok(Self { size, moves: Commuting::of_flips(switches, presses.clone()), presses, own_presses, flips })
    }

    /// The rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.size.rows, self.size.columns)
    }

    /// The state in which each switch, row by row, is on or not.
    ///
    /// # Errors
    /// If there is not exactly one value for each switch.
    pub fn state(&self, is_on: impl IntoIterator<Item = bool>) -> Result<S, PuzzleError> {
        let (switches, mut is_on, mut state) = (self.size.switches(), is_on.into_iter(), S::EMPTY);
        for switch in 0..switches {
            let Some(is_on) = is_on.next() else { refuse!("the board has {switches} switches, not {switch}") };
            state = state.xor_at(switch as u32, is_on.into());
        }
        if is_on.next().is_some() {
            refuse!("the board has {switches} switches, and more are given");
        }
        Ok(state)
    }

    /// The state with every switch off, which is the usual goal.
    pub fn all_off(&self) -> S {
        S::EMPTY
    }

    /// Is this switch on in `state`? Returns `None` if it is outside the board.
    #[inline]
    pub fn is_on(&self, state: S, row: usize, column: usize) -> Option<bool> {
        let Size { rows, columns } = self.size;
        (row < rows && column < columns).then(|| state.bits_at((row * columns + column) as u32) & 1 == 1)
    }
}

impl<S: State> Space for Switches<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.presses.iter().map(|press| state.xor_with(press)).for_each(emit);
    }

    /// No bit may be set past the last switch.
    fn contains(&self, state: S) -> bool {
        (self.size.switches() as u32..S::WIDTH).step_by(64).all(|shift| state.bits_at(shift) == 0)
    }

    fn can_leave(&self, state: S) -> bool {
        self.contains(state)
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

    fn as_strategy(&self) -> Option<&(impl Strategy<State = S> + Reversible)> {
        Some(self)
    }
}

impl<S: State> Reversible for Switches<S> {
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

impl<S: State> Strategy for Switches<S> {
    fn class(&self, state: S, budget: &Budget) -> Result<Option<Class>, Stop> {
        Ok(self.moves.class_of(state, budget)?.map(Class::Invariant))
    }

    fn solve(&self, task: Task<'_, S>) -> Solution {
        self.moves.solve(task)
    }

    fn commuting(&self) -> Option<&Commuting<S>> {
        Some(&self.moves)
    }
}

impl<S> fmt::Debug for Switches<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Switches")
            .field("rows", &self.size.rows)
            .field("columns", &self.size.columns)
            .field("presses", &self.presses.len())
            .finish_non_exhaustive()
    }
}

impl<S: State> Fingerprinted for Switches<S> {
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("switches")
            .and_numbers([self.size.rows as u64, self.size.columns as u64])
            .and_states(self.presses.iter().copied())
    }
}
