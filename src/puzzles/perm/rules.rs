//! The rules of a permutation puzzle, and which of their moves count.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::built_in::{self, Line};
use super::group::Group;
use super::turns::Powers;
#[cfg(feature = "puzzles")]
use crate::Budget;
use crate::data::permutations::{self, Definition, MAX_MOVES, MAX_PLACES};
use crate::data::{PuzzleError, quoted, refuse};
#[cfg(feature = "puzzles")]
use crate::formats::{Source, Text};

/// The most names that [`PermRules::only`] takes. Several may stand for one move.
const MAX_NAMES: usize = 4 * MAX_MOVES;

/// The places and moves of a [`Perm`](crate::puzzles::Perm). There may be up to 1,024 of each.
///
/// Sizes and the choice of moves are checked when a puzzle is made from the rules.
///
/// ```
/// use wavemeet::puzzles::{Metric, Perm, PermRules};
///
/// let rules = PermRules::cube2().only(["U", "R"]).metric(Metric::Quarter);
/// assert_eq!(Perm::<u64>::new(&rules)?.move_names(), ["U", "U'", "R", "R'"]);
///
/// let rules = PermRules::generators([("swap", [1, 0, 2]), ("roll", [1, 2, 0])])?.inverses(true);
/// assert_eq!(Perm::<u64>::new(&rules)?.move_names(), ["swap", "roll", "roll'"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct PermRules {
    moves: Moves,
    only: Vec<String>,
    metric: Metric,
    inverses: bool,
}

#[derive(Clone)]
enum Moves {
    Line { line: Line, pieces: usize },
    Defined(Arc<Definition>),
}

/// What counts as one move of a cube or a KPuzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Any power of a turn: `R`, `R2` or `R'`.
    #[default]
    Half,
    /// One step either way: `R` or `R'`.
    Quarter,
}

impl PermRules {
    /// A stack of pancakes. The move named `k` reverses the first `k`.
    ///
    /// [`Search::auto`](crate::Search::auto) sorts 40 different pancakes, whose states need a `[u64; 4]`.
    pub fn pancake(pieces: usize) -> Self {
        Self::of(Moves::Line { line: Line::Pancake, pieces })
    }

    /// A ring of pieces. `L` and `R` rotate it, and `X` swaps the first two.
    pub fn lrx(pieces: usize) -> Self {
        Self::of(Moves::Line { line: Line::Rotating { reversed: 2 }, pieces })
    }

    /// A ring of pieces. `L` and `R` rotate it, and `X` reverses the first four.
    pub fn topspin(pieces: usize) -> Self {
        Self::of(Moves::Line { line: Line::Rotating { reversed: 4 }, pieces })
    }

    /// The 2×2×2 cube. One corner stays still, so the faces that turn are `U`, `R` and `F`.
    pub fn cube2() -> Self {
        Self::defined(built_in::cube(false))
    }

    /// The 3×3×3 cube, whose states need a `u128`.
    pub fn cube3() -> Self {
        Self::defined(built_in::cube(true))
    }

    /// Your own moves, each a name and a permutation: place `i` takes the piece from place `permutation[i]`.
    ///
    /// # Errors
    /// If there are no moves or too many, a name is blank or repeated, or the lists are not permutations of one size.
    pub fn generators(
        moves: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<usize>>)>,
    ) -> Result<Self, PuzzleError> {
        let moves: Vec<(String, Vec<usize>)> =
            moves.into_iter().take(MAX_MOVES + 1).map(|(name, sources)| (name.into(), sources.into())).collect();
        let mut names = HashSet::new();
        if !(1..=MAX_MOVES).contains(&moves.len()) {
            refuse!("a puzzle needs 1 to {MAX_MOVES} moves");
        } else if let Some((name, _)) = moves.iter().find(|(name, _)| name.trim().is_empty() || !names.insert(name)) {
            refuse!("each move needs a name of its own, and {} is blank or repeated", quoted(name));
        }
        Ok(Self::defined(permutations::generators(moves.into_iter().map(Ok))?))
    }

    /// Reads generators as in `{"moves": {"swap": [1, 0, 2]}}`, a KPuzzle definition from cubing.js, or twsearch's `.tws`.
    ///
    /// # Errors
    /// If the source cannot be read or holds no such rules, or the budget stops the work.
    #[cfg(feature = "puzzles")]
    pub fn read(source: &Source, budget: &Budget) -> Result<Self, PuzzleError> {
        let definition = crate::formats::permutations::read(&Text::read(source, budget)?, budget)?;
        Ok(Self::defined(definition))
    }

    /// Allows only the moves with these names, or all if there are none. On a cube or a KPuzzle, `U2` allows only double
    /// turns of `U`.
    pub fn only(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { only: names.into_iter().take(MAX_NAMES + 1).map(Into::into).collect(), ..self }
    }

    /// Sets what counts as one move of a cube or a KPuzzle. It has no effect on other rules.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Adds the inverse of each move, named with a `'`. A cube or a KPuzzle always has them.
    pub fn inverses(self, inverses: bool) -> Self {
        Self { inverses, ..self }
    }

    fn of(moves: Moves) -> Self {
        Self { moves, only: Vec::new(), metric: Metric::default(), inverses: false }
    }

    fn defined(definition: Definition) -> Self {
        Self::of(Moves::Defined(Arc::new(definition)))
    }

    /// The same rules for so many pieces. Those that do not come in any size stay as they are.
    pub(super) fn resized(self, pieces: usize) -> Self {
        let Moves::Line { line, .. } = self.moves else { return self };
        Self { moves: Moves::Line { line, pieces }, ..self }
    }

    pub(super) fn has_any_size(&self) -> bool {
        matches!(self.moves, Moves::Line { .. })
    }

    /// The moves that a search may make.
    pub(super) fn group(&self) -> Result<Arc<Group>, String> {
        if self.only.len() > MAX_NAMES {
            refuse!("{OPT_ONLY} names more than the limit of {MAX_MOVES} moves");
        }
        let definition = match self.moves {
            Moves::Line { line, pieces: pieces @ 1..=MAX_PLACES } => line.of_size(pieces)?,
            Moves::Line { pieces, .. } => refuse!("a puzzle has 1 to {MAX_PLACES} pieces, not {pieces}"),
            Moves::Defined(ref definition) => Definition::clone(definition),
        };
        let powers = match (&definition.solved, self.metric) {
            (Some(_), Metric::Half) => Powers::All,
            (Some(_), Metric::Quarter) => Powers::Quarter,
            (None, _) if self.inverses => Powers::OneAndInverse,
            (None, _) => Powers::One,
        };
        Group::new(definition, &self.only, powers).map(Arc::new)
    }
}

impl fmt::Debug for PermRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = match &self.moves {
            Moves::Line { pieces, .. } => *pieces,
            Moves::Defined(definition) => definition.places(),
        };
        f.debug_struct("PermRules")
            .field("places", &places)
            .field("only", &self.only)
            .field("metric", &self.metric)
            .field("inverses", &self.inverses)
            .finish_non_exhaustive()
    }
}
