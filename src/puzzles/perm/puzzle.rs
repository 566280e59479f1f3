//! The public permutation puzzle, which hides how its arrangements are held.

use std::fmt;
use std::sync::Arc;

use super::packed::Packed;
use super::pieces::{Packing, Pieces};
use super::ranked::Ranked;
use super::rules::PermRules;
use super::{deep, pancakes};
use crate::data::permutations::Cell;
use crate::data::{PuzzleError, quoted, refuse};
use crate::puzzles::notation::Notation;
use crate::puzzles::table_cache::TableCache;
use crate::{
    Budget, Class, Fingerprint, Fingerprinted, Proof, Reversible, Solution, Space, State, Stop, Strategy, Task,
};

/// A permutation puzzle, such as a stack of pancakes or a cube: a move rearranges pieces, and may turn them.
///
/// As text, a state is the label in each place: `2,0,1`. On a cube or a KPuzzle it is `piece:orientation` for each
/// place, with `/` between orbits.
///
/// In a `u32` or a `u64`, a small puzzle is *ranked*: its states are numbered without gaps, which is fastest. Any other
/// takes a few bits for each place. A `u64` then holds 16 different pieces, and a `u128` holds 25 or the 3×3×3 cube. For
/// more, use `[u64; N]`.
///
/// [`Search::auto`](crate::Search::auto) solves a hard position by iterative deepening. Its table grows as searches prove
/// to need it, within the memory limit. Clones of the puzzle share it, and [`with_cache`](Self::with_cache) keeps it.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Notation, Perm, PermRules};
///
/// let stack: Perm = Perm::new(&PermRules::pancake(4))?;
/// let (start, goal) = (stack.parse("2,3,1,0")?.unwrap(), stack.parse("0,1,2,3")?.unwrap());
/// let path = Search::new(&stack).path(start, goal).found().unwrap();
/// assert_eq!(stack.moves(path.states()), ["2", "4"]);
///
/// let cube: Perm<u128> = Perm::new(&PermRules::cube3())?;
/// let path = Search::new(&cube).path(cube.scramble("R U2 F'")?, cube.solved().unwrap()).found().unwrap();
/// assert_eq!(cube.moves(path.states()), ["F", "U2", "R'"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Perm<S = u64> {
    pieces: Arc<Pieces>,
    encoding: Encoding<S>,
    pub(super) tables: Arc<deep::Tables>,
    pub(super) cache: TableCache,
}

#[derive(Clone)]
enum Encoding<S> {
    Ranked(Arc<Ranked<S>>),
    Packed(Arc<Packed<S>>),
}

/// Evaluates `$body` with `$space` bound to whichever encoding the puzzle has.
macro_rules! dispatch {
    ($puzzle:expr, $space:ident => $body:expr) => {
        match &$puzzle.encoding {
            // The constant keeps the ranking code from being compiled for wide states.
            Encoding::Ranked($space) if Self::CAN_RANK => $body,
            Encoding::Ranked(_) => unreachable!("wide states are never ranked"),
            Encoding::Packed($space) => $body,
        }
    };
}

impl<S: State> Perm<S> {
    const CAN_RANK: bool = S::WIDTH <= 64;

    /// The puzzle with the pieces of its solved state. Where the rules have none, the pieces are labelled from 0.
    ///
    /// # Errors
    /// If the rules have a bad size or allow an unknown move, or a state does not fit in `S`.
    pub fn new(rules: &PermRules) -> Result<Self, PuzzleError> {
        Self::for_starts(rules, &[], &Budget::new())
    }

    /// The puzzle that holds these states, given as text, and all that they lead to.
    ///
    /// Use it for labels of your own, which may repeat, as in `b,a,b,c`. [`parse`](Notation::parse) may give `None` for
    /// a state that none of the starts can reach.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if a start is ill formed or the budget stops the work.
    pub fn for_starts(rules: &PermRules, starts: &[&str], budget: &Budget) -> Result<Self, PuzzleError> {
        let pieces = Arc::new(Pieces::new(rules.group()?, starts, budget)?);
        match Self::ranked(&pieces, budget)? {
            Some(puzzle) => Ok(puzzle),
            None => Self::packed(pieces),
        }
    }

    /// Keeps the tables for hard positions in `cache`, and takes them from there.
    #[must_use]
    #[cfg(feature = "puzzles")]
    pub fn with_cache(self, cache: &crate::Cache) -> Self {
        Self { cache: TableCache { folder: Some(cache.clone()) }, ..self }
    }

    /// The solved state of the rules, or else the labels of the first start in order.
    ///
    /// It is `None` only where the puzzle was made [for starts](Self::for_starts) that cannot reach it.
    pub fn solved(&self) -> Option<S> {
        self.pack(&self.pieces.solved())
    }

    /// The state that a sequence of moves makes of the [solved](Self::solved) one.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn scramble(&self, moves: &str) -> Result<S, PuzzleError> {
        self.state_after(&self.pieces.solved(), moves)
    }

    /// The state that a sequence of moves makes of another.
    ///
    /// Moves are written as cubers do: `R U2 F'`, `(R U)3`, the commutator `[R, U]` and the conjugate `[F: R]`. They may
    /// include those that [`PermRules::only`] leaves out.
    ///
    /// # Errors
    /// If the moves cannot be read, or they begin or end at no state of this puzzle.
    pub fn apply(&self, state: S, moves: &str) -> Result<S, PuzzleError> {
        if !self.contains(state) {
            refuse!("{state:?} is no state of this puzzle");
        }
        self.state_after(&self.unpack(state), moves)
    }

    /// The names of the moves that a search may make.
    pub fn move_names(&self) -> &[String] {
        &self.pieces.group.names
    }

    /// The ranked puzzle, or `None` if these pieces cannot be ranked in `S`.
    pub(super) fn ranked(pieces: &Arc<Pieces>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let ranked = match pieces.sample() {
            Some(sample) if Self::CAN_RANK => Ranked::new(&pieces.group, sample, budget)?,
            _ => None,
        };
        Ok(ranked.map(|space| Self::of(pieces.clone(), Encoding::Ranked(Arc::new(space)))))
    }

    pub(super) fn packed(pieces: Arc<Pieces>) -> Result<Self, PuzzleError> {
        let Some(space) = Packed::new(pieces.group.clone(), pieces.field_sizes()) else {
            refuse!("a state of this puzzle takes {} bits, and the limit is {}", pieces.bits(), S::WIDTH);
        };
        Ok(Self::of(pieces, Encoding::Packed(Arc::new(space))))
    }

    fn of(pieces: Arc<Pieces>, encoding: Encoding<S>) -> Self {
        Self { pieces, encoding, tables: Arc::default(), cache: TableCache::default() }
    }

    /// Solves a task by a method other than BFS, or else gives it back.
    fn solve_by_depth<'t>(&self, task: Task<'t, S>, wants_all: bool) -> Result<Solution, Box<Task<'t, S>>> {
        let (group, is_forced) = (&*self.pieces.group, task.budget().forced().deepens);
        let packing = Packing { pack: &|cells| self.pack(cells), unpack: &|state| self.unpack(state) };
        match self.encoding {
            _ if group.is_pancakes && !wants_all => Ok(pancakes::solve(task, group.puzzle.places(), packing)),
            // From both ends, BFS visits about the square root of a ranked space.
            Encoding::Ranked(_) if !is_forced => Err(task.into()),
            _ => deep::solve(
                task,
                deep::Means { group, packing: &packing, tables: &self.tables, cache: &self.cache },
                wants_all,
            ),
        }
    }

    fn state_after(&self, cells: &[Cell], moves: &str) -> Result<S, PuzzleError> {
        let outside = || format!("{} leads to a state that the allowed moves cannot reach", quoted(moves));
        Ok(self.pack(&self.pieces.apply(cells, moves)?).ok_or_else(outside)?)
    }

    fn pack(&self, cells: &[Cell]) -> Option<S> {
        dispatch!(self, space => space.pack(cells))
    }

    fn unpack(&self, state: S) -> Vec<Cell> {
        dispatch!(self, space => space.unpack(state))
    }
}

impl<S: State> Space for Perm<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        dispatch!(self, space => space.successors(state, emit));
    }

    fn append_successors(&self, states: &[S], found: &mut Vec<S>) {
        dispatch!(self, space => space.append_successors(states, found));
    }

    #[inline]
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
        dispatch!(self, space => space.is_undirected())
    }

    fn is_gapless(&self) -> bool {
        dispatch!(self, space => space.is_gapless())
    }

    fn max_neighbours(&self) -> Option<usize> {
        dispatch!(self, space => space.max_neighbours())
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = S> + Reversible)> {
        Some(self)
    }
}

impl<S: State> Reversible for Perm<S> {
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        dispatch!(self, space => space.predecessors(state, emit));
    }

    fn append_predecessors(&self, states: &[S], found: &mut Vec<S>) {
        dispatch!(self, space => space.append_predecessors(states, found));
    }

    #[inline]
    fn test_predecessors(&self, states: &[S], test: impl Fn(S) -> bool, report: impl FnMut(S, bool)) {
        dispatch!(self, space => space.test_predecessors(states, test, report));
    }
}

impl<S: State> Notation for Perm<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        Ok(self.pieces.labels.parse(&self.pieces.group.puzzle, text)?.and_then(|cells| self.pack(&cells)))
    }

    fn write(&self, state: S, out: &mut String) {
        self.pieces.labels.write(&self.pieces.group.puzzle, &self.unpack(state), out);
    }

    fn write_part(&self, place: usize, way: u32, out: &mut String) -> bool {
        self.pieces.labels.write_part(&self.pieces.group.puzzle, place, way, out)
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let (group, from, to) = (&self.pieces.group, self.unpack(from), self.unpack(to));
        let turn = group.turns[0].iter().position(|turn| group.puzzle.apply(&from, turn) == to);
        out.push_str(&group.names[turn.expect("no move joins these states")]);
    }

    fn why_outside(&self) -> Proof {
        Proof::Invariant
    }
}

impl<S: State> Strategy for Perm<S> {
    fn class(&self, state: S, _: &Budget) -> Result<Option<Class>, Stop> {
        Ok(self.contains(state).then(|| Class::Invariant(self.pieces.group.invariant(&self.unpack(state)))))
    }

    fn solve(&self, task: Task<'_, S>) -> Solution {
        self.solve_by_depth(task, false).unwrap_or_else(|task| task.bidirectional())
    }

    fn list_paths(&self, task: Task<'_, S>) -> Option<Solution> {
        self.solve_by_depth(task, true).ok()
    }
}

impl<S: State> fmt::Debug for Perm<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.pieces.group.puzzle.places();
        f.debug_struct("Perm").field("places", &places).field("moves", &self.move_names()).finish_non_exhaustive()
    }
}

impl<S: State> Fingerprinted for Perm<S> {
    fn fingerprint(&self) -> Fingerprint {
        let group = &self.pieces.group;
        let orbits = group.puzzle.orbits.iter().fold(Fingerprint::new("perm"), |before, orbit| {
            before.and_numbers([orbit.places.len() as u16, orbit.orientations].iter().chain(&orbit.moduli).copied())
        });
        let moves =
            orbits.and_numbers(group.turns[0].iter().flat_map(|turn| turn.sources.iter().chain(&turn.twists)).copied());
        // One state and its text show which labels the pieces have, and what no move changes.
        let (sample, sizes) = match self.bound() {
            Some(_) => (Some(S::EMPTY), Vec::new()),
            None => (self.solved(), self.pieces.field_sizes().collect()),
        };
        moves
            .and_numbers(self.bound())
            .and_numbers(sizes)
            .and_states(sample)
            .and_texts(sample.map(|state| self.text(state)))
    }
}
