//! States and moves as text.

#[cfg(feature = "puzzles")]
use std::sync::Arc;

#[cfg(feature = "puzzles")]
use super::pattern::Pattern;
#[cfg(feature = "puzzles")]
use crate::StateSet;
use crate::data::PuzzleError;
use crate::{Budget, Proof, Space, Stop};

/// How a puzzle's states and moves are written. Every built-in puzzle has the notation of the command line.
pub trait Notation: Space {
    /// Reads a state. `None` is well formed, but no state of this space, such as a word that is not in the list.
    ///
    /// # Errors
    /// A message that says what is wrong with the text.
    fn parse(&self, text: &str) -> Result<Option<Self::State>, PuzzleError>;

    /// Appends a state of this space as text that [`parse`](Self::parse) reads back.
    fn write(&self, state: Self::State, out: &mut String);

    /// Appends the name of the move from one state to another. It may panic if there is no such move.
    fn write_move(&self, _from: Self::State, to: Self::State, out: &mut String) {
        self.write(to, out);
    }

    /// A state as text.
    fn text(&self, state: Self::State) -> String {
        let mut text = String::new();
        self.write(state, &mut text);
        text
    }

    /// The name of each move of a path.
    fn moves(&self, path: &[Self::State]) -> Vec<String> {
        let name = |step: &[Self::State]| {
            let mut name = String::new();
            self.write_move(step[0], step[1], &mut name);
            name
        };
        path.windows(2).map(name).collect()
    }

    /// The states whose text matches a pattern, among those that a move [may enter](Space::contains), to be
    /// [avoided](crate::Search::avoiding_set) or [reached](crate::Question::to_set).
    ///
    /// ```
    /// use std::sync::Arc;
    /// use wavemeet::puzzles::{Lock, Notation, Pattern, Turn};
    /// use wavemeet::{Budget, Search};
    ///
    /// let lock = Arc::new(Lock::<u128>::new(&[10; 30], Turn::Both).unwrap());
    /// let unlucky = lock.matching(&Pattern::new(["13"])?, &Budget::new())?;
    /// let census = Search::new(&*lock).avoiding_set(&unlucky).census([lock.state(&[0; 30])]);
    /// assert_eq!(census.levels().len(), 151);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`compile`](Self::compile).
    #[cfg(feature = "puzzles")]
    fn matching(self: &Arc<Self>, pattern: &Pattern, budget: &Budget) -> Result<StateSet<Self::State>, PuzzleError>
    where
        Self: Send + Sized + 'static,
    {
        Ok(self.compile(pattern, budget)?.unwrap_or_else(|| {
            let (space, pattern) = (self.clone(), pattern.clone());
            StateSet::from_fn(move |state| {
                space.contains(state) && pattern.matches_written(|out| space.write(state, out))
            })
        }))
    }

    /// The states that match a pattern, if the space has a quicker way than writing each, such as
    /// [`Pattern::over_dials`].
    ///
    /// # Errors
    /// If that would be too large, or the budget runs out.
    #[cfg(feature = "puzzles")]
    fn compile(&self, _pattern: &Pattern, _budget: &Budget) -> Result<Option<StateSet<Self::State>>, PuzzleError> {
        Ok(None)
    }

    /// Appends one way to write a part of a state's text, and says whether there are so many parts and ways. Every state
    /// must be a way of each part in turn, but not the reverse. It serves to warn of a pattern that matches nothing.
    #[doc(hidden)]
    fn write_part(&self, _part: usize, _way: u32, _out: &mut String) -> bool {
        false
    }

    /// Why there is no path to a goal that [`parse`](Self::parse) finds to be no state of this space.
    fn why_outside(&self) -> Proof {
        Proof::GoalBlocked
    }

    /// States that may have been meant by a text that is no state of this space.
    ///
    /// # Errors
    /// The limit that stopped the work.
    fn suggest(&self, _text: &str, _budget: &Budget) -> Result<Vec<String>, Stop> {
        Ok(Vec::new())
    }

    /// A picture of a path for a terminal, if the puzzle has one that fits in so many columns and rows.
    fn draw(&self, _path: &[Self::State], _columns: usize, _rows: usize) -> Option<String> {
        None
    }
}
