//! Typed puzzles behind trait objects, so that the request layer is compiled once for each state type.

use std::ops::Deref;
use std::sync::Arc;

use super::notation::Notation;
use super::pattern::Pattern;
use super::picture::Picture;
use super::raster::Raster;
use crate::data::PuzzleError;
use crate::runtime::vec::BudgetedVec;
use crate::{
    Budget, DistanceTable, Fallible, Fingerprint, Fingerprinted, IndexSettings, Proof, Search, ShortestPaths, Solver,
    Space, State, StateSet, Stop,
};

/// The dead states that are listed, and those that rules pick out.
pub(crate) type Dead<'a, S> = (&'a [S], &'a [StateSet<S>]);

/// What a search keeps for later questions.
pub(crate) struct Keeping {
    pub caching: bool,
    pub index: IndexSettings,
}

/// A space with its [`Notation`], and a way to search it.
pub(crate) trait AnyPuzzle<S>: Send + Sync {
    /// A search by the best method, which avoids `dead`.
    fn search(&self, dead: Dead<S>, keeping: &Keeping, budget: &Budget) -> Result<Box<dyn AnySearch<S>>, Stop>;

    fn matching(&self, pattern: &Pattern, budget: &Budget) -> Result<StateSet<S>, PuzzleError>;

    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError>;

    fn write_part(&self, _part: usize, _way: u32, _out: &mut String) -> bool {
        false
    }

    fn write(&self, state: S, out: &mut String);

    fn write_move(&self, from: S, to: S, out: &mut String);

    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    fn why_outside(&self) -> Proof {
        Proof::GoalBlocked
    }

    fn suggest(&self, _text: &str, _budget: &Budget) -> Result<Vec<String>, Stop> {
        Ok(Vec::new())
    }

    fn draw(&self, _path: &[S], _columns: usize, _rows: usize) -> Option<String> {
        None
    }

    fn marked_ends(&self) -> [Option<&[S]>; 2] {
        [None, None]
    }

    /// The states that a path should keep to, where shortest paths leave a choice.
    fn preferred(&self) -> Option<&StateSet<S>> {
        None
    }

    fn picture(&self) -> Option<Picture<'_>> {
        None
    }

    /// The cells, if the puzzle is a map.
    fn cells(&self) -> Option<&dyn Raster> {
        None
    }
}

pub(crate) trait AnySearch<S>: Send + Sync {
    fn solver(&self) -> Box<dyn AnySolver<S>>;

    fn list(
        &self,
        paths: &ShortestPaths<S>,
        budget: Budget<'static>,
    ) -> Box<dyn Iterator<Item = Result<Vec<S>, Stop>> + Send>;

    fn next_step(&self, to_goals: &DistanceTable<S>, state: S) -> Option<S>;

    fn previous_step(&self, from_starts: &DistanceTable<S>, state: S) -> Option<S>;

    fn max_neighbours(&self) -> Option<usize>;

    fn contains(&self, state: S) -> bool;

    fn build_index(&self, budget: &Budget) -> Result<(), Stop>;

    fn has_tried_index(&self) -> bool;

    fn take_index_warning(&self) -> Option<&'static str>;
}

impl<P: Space + 'static> AnySearch<P::State> for Search<'static, P> {
    fn solver(&self) -> Box<dyn AnySolver<P::State>> {
        Box::new(Search::solver(self))
    }

    fn list(
        &self,
        paths: &ShortestPaths<P::State>,
        budget: Budget<'static>,
    ) -> Box<dyn Iterator<Item = Result<Vec<P::State>, Stop>> + Send> {
        Box::new(paths.iter_within(SpaceOf(self.clone()), budget))
    }

    fn next_step(&self, to_goals: &DistanceTable<P::State>, state: P::State) -> Option<P::State> {
        to_goals.next_step(self.space(), state)
    }

    fn previous_step(&self, from_starts: &DistanceTable<P::State>, state: P::State) -> Option<P::State> {
        Search::previous_step(self, from_starts, state)
    }

    fn max_neighbours(&self) -> Option<usize> {
        self.space().max_neighbours()
    }

    fn contains(&self, state: P::State) -> bool {
        self.space().contains(state)
    }

    fn build_index(&self, budget: &Budget) -> Result<(), Stop> {
        Search::build_index(self, budget).map(drop)
    }

    fn has_tried_index(&self) -> bool {
        Search::has_tried_index(self)
    }

    fn take_index_warning(&self) -> Option<&'static str> {
        Search::take_index_warning(self)
    }
}

/// Keeps a search's space alive while its paths are listed.
struct SpaceOf<P: Space + 'static>(Search<'static, P>);

impl<P: Space> Deref for SpaceOf<P> {
    type Target = P;

    fn deref(&self) -> &P {
        self.0.space()
    }
}

pub(crate) trait AnySolver<S>: Send {
    fn ask<'q>(&'q mut self, starts: &'q [S]) -> Fallible<'q, S>;
}

impl<P: Space> AnySolver<P::State> for Solver<'static, P> {
    fn ask<'q>(&'q mut self, starts: &'q [P::State]) -> Fallible<'q, P::State> {
        self.ask_fallibly(starts)
    }
}

pub(super) fn prepare<P: Space + 'static>(
    search: Search<'static, P>,
    (dead, dead_sets): Dead<P::State>,
    caching: bool,
    budget: &Budget,
) -> Result<Box<dyn AnySearch<P::State>>, Stop> {
    let search = dead_sets.iter().fold(search, Search::avoiding_set).avoiding_within(dead.iter().copied(), budget)?;
    Ok(Box::new(if caching { search.caching() } else { search }))
}

/// A typed puzzle, with the starts and the goals that its own file marks, where its user asked for those.
pub(crate) struct Built<P: Space + 'static> {
    pub space: Arc<P>,
    pub marked_ends: [Option<Arc<BudgetedVec<P::State>>>; 2],
    pub picture: Option<fn(&P) -> Picture>,
    pub raster: Option<fn(&P) -> &dyn Raster>,
    pub preferred: Option<StateSet<P::State>>,
    /// Only a puzzle that can have an index compiles one.
    pub with_index: fn(Search<'static, P>, IndexSettings) -> Search<'static, P>,
}

impl<P: Space> Built<P> {
    pub fn new(space: impl Into<Arc<P>>) -> Self {
        Self {
            space: space.into(),
            marked_ends: [None, None],
            picture: None,
            raster: None,
            preferred: None,
            with_index: |search, _| search,
        }
    }

    pub fn indexable(space: impl Into<Arc<P>>) -> Self {
        Self { with_index: Search::with_index, ..Self::new(space) }
    }
}

impl<S: State, P: Notation<State = S> + Fingerprinted + Send + 'static> AnyPuzzle<S> for Built<P> {
    fn matching(&self, pattern: &Pattern, budget: &Budget) -> Result<StateSet<S>, PuzzleError> {
        self.space.matching(pattern, budget)
    }

    fn search(&self, dead: Dead<S>, keeping: &Keeping, budget: &Budget) -> Result<Box<dyn AnySearch<S>>, Stop> {
        let search = (self.with_index)(Search::shared(self.space.clone()), keeping.index.clone());
        prepare(search, dead, keeping.caching, budget)
    }

    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        self.space.parse(text)
    }

    fn write(&self, state: S, out: &mut String) {
        self.space.write(state, out);
    }

    fn write_part(&self, part: usize, way: u32, out: &mut String) -> bool {
        self.space.write_part(part, way, out)
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        self.space.write_move(from, to, out);
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.space.fingerprint())
    }

    fn why_outside(&self) -> Proof {
        self.space.why_outside()
    }

    fn suggest(&self, text: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
        self.space.suggest(text, budget)
    }

    fn draw(&self, path: &[S], columns: usize, rows: usize) -> Option<String> {
        self.space.draw(path, columns, rows)
    }

    fn marked_ends(&self) -> [Option<&[S]>; 2] {
        self.marked_ends.each_ref().map(|ends| ends.as_ref().map(|ends| &ends[..]))
    }

    fn preferred(&self) -> Option<&StateSet<S>> {
        self.preferred.as_ref()
    }

    fn picture(&self) -> Option<Picture<'_>> {
        self.picture.map(|of| of(&self.space))
    }

    fn cells(&self) -> Option<&dyn Raster> {
        self.raster.map(|of| of(&self.space))
    }
}

/// Declares the state types that built-in puzzles use, narrowest first.
macro_rules! widths {
    ($($variant:ident($state:ty)),*) => {
        /// A puzzle with states of any width.
        pub(crate) enum AnyWidth {
            $($variant(Box<dyn AnyPuzzle<$state>>),)*
        }

        $(impl From<Box<dyn AnyPuzzle<$state>>> for AnyWidth {
            fn from(puzzle: Box<dyn AnyPuzzle<$state>>) -> Self {
                Self::$variant(puzzle)
            }
        })*

        impl AnyWidth {
            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self {
                    $(Self::$variant(puzzle) => visitor.visit(puzzle),)*
                }
            }
        }
    };
}

widths!(Bits32(u32), Bits64(u64), Bits128(u128), Bits256([u64; 4]), Bits1024([u64; 16]), Bits16384([u64; 256]));

/// Work that is generic over the state type.
pub(crate) trait Visitor {
    type Output;
    fn visit<S: State>(self, puzzle: Box<dyn AnyPuzzle<S>>) -> Self::Output;
}

pub(crate) fn erased<S: State>(puzzle: impl AnyPuzzle<S> + 'static) -> AnyWidth
where
    AnyWidth: From<Box<dyn AnyPuzzle<S>>>,
{
    (Box::new(puzzle) as Box<dyn AnyPuzzle<S>>).into()
}

/// Makes a puzzle with the narrowest state type of at least `$bits` bits, which `$make` may name as `$state`.
macro_rules! narrowest {
    ($bits:expr, $state:ident => $make:expr) => {
        narrowest!($bits, $state => $make; 0..=64 => u64, 65..=128 => u128, 129..=256 => [u64; 4],
                   257..=1024 => [u64; 16], _ => [u64; 256])
    };
    ($bits:expr, $state:ident => $make:expr; $($range:pat => $type:ty),*) => {
        match $bits {
            $($range => {
                type $state = $type;
                $crate::puzzles::erased::erased($make)
            })*
        }
    };
}
pub(crate) use narrowest;
