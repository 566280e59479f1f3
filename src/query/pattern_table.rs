//! Lower bounds from a smaller puzzle that is solved once and for all.

use std::fmt;

use super::search::Search;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::rules::Reversible;
use crate::space::state::{PackedBits, State};

/// The distances in an *abstraction* of a puzzle, such as one that keeps only some of its pieces. Each is a lower bound
/// for the states that it stands for.
///
/// A look-up is the abstraction's function and one read of a byte. `examples/top_spin.rs` solves a puzzle with these.
///
/// ```
/// use wavemeet::{Budget, PatternTable, from_fn};
///
/// // Two wheels of ten, as the digits of a number. Each table keeps one wheel.
/// let wheel = from_fn(|digit: u32| [(digit + 1) % 10, (digit + 9) % 10]).undirected();
/// let table = |unit: u32| PatternTable::new(&wheel, &[0], move |lock: u32| lock / unit % 10, &Budget::new());
/// let tables = [table(1)?, table(10)?];
/// assert_eq!((tables[0].get(38), PatternTable::max(&tables, 38), PatternTable::sum(&tables, 38)), (2, 3, 5));
/// # Ok::<(), wavemeet::Stop>(())
/// ```
pub struct PatternTable<F> {
    abstraction: F,
    moves: BudgetedVec<u8>,
}

impl<F> PatternTable<F> {
    /// Finds the moves from each state of the abstract `space` to the nearest of its `goals`.
    ///
    /// `abstraction` must turn the puzzle's goals into those, and each of its moves into a move of `space` or into none.
    /// The table takes a byte for each number up to the greatest abstract state, so keep those small.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn new<A: Reversible>(space: &A, goals: &[A::State], abstraction: F, budget: &Budget) -> Result<Self, Stop> {
        let distances = Search::new(space)
            .bidirectional()
            .into_solver()
            .ask(&[])
            .to(goals)
            .within(budget)
            .backward()
            .distances()?;
        let mut moves = BudgetedVec::default();
        for (turn, (state, distance)) in distances.iter().enumerate() {
            budget.check_at(turn)?;
            let place = usize::try_from(state.to_index()).map_err(|_| Stop::Memory)?;
            if place >= moves.len() {
                moves.resize(place.saturating_add(1), u8::MAX, budget)?;
            }
            moves[place] = distance.try_into().unwrap_or(u8::MAX);
        }
        Ok(Self { abstraction, moves })
    }

    /// At most the moves from a state to a goal, and never more than 255.
    #[inline(always)]
    pub fn get<S, A: State>(&self, state: S) -> u32
    where
        F: Fn(S) -> A,
    {
        let place = usize::try_from((self.abstraction)(state).to_index()).unwrap_or(usize::MAX);
        self.moves.get(place).copied().unwrap_or(u8::MAX).into()
    }

    /// The greatest of several bounds, which is always a bound.
    #[inline(always)]
    pub fn max<S: Copy, A: State>(tables: &[Self], state: S) -> u32
    where
        F: Fn(S) -> A,
    {
        tables.iter().fold(0, |most, table| most.max(table.get(state)))
    }

    /// Their sum, which is a bound only if no move of the puzzle is a move in two of the abstractions.
    #[inline(always)]
    pub fn sum<S: Copy, A: State>(tables: &[Self], state: S) -> u32
    where
        F: Fn(S) -> A,
    {
        tables.iter().map(|table| table.get(state)).sum()
    }
}

impl<F> fmt::Debug for PatternTable<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").field("bytes", &self.moves.len()).finish_non_exhaustive()
    }
}
