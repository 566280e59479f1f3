//! What a built-in puzzle adds to its space: text for states and moves, and what it knows beyond breadth.

use super::words::WordLists;
use crate::formats::PuzzleError;
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::{Plan, Solved};
use crate::store::moves::{Predecessors, Successors};
use crate::{Budget, Cells, Proof, State, Stop};

/// The starts and goals of a question, as its user wrote them.
#[derive(Clone, Copy)]
pub(crate) struct Ends<'a> {
    pub starts: &'a [&'a str],
    pub goals: &'a [&'a str],
}

impl<'a> Ends<'a> {
    /// The first start, which sets the size of a lock or board.
    pub fn first(&self) -> &'a str {
        self.starts.first().copied().unwrap_or_default()
    }
}

/// Tells apart the spaces of one family. Its parts mean whatever the family likes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(pub usize, pub usize, pub String);

/// A puzzle with its files read. The ends of a question pick one of its spaces: so many wheels, words so long.
pub(crate) trait Family: Send + Sync {
    /// Questions whose ends have the same shape are asked of the same space.
    fn shape(&self, _ends: Ends, _watch: &Budget) -> Result<Shape, PuzzleError> {
        Ok(Shape::default())
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyRules, PuzzleError>;

    /// Does it take a start, as text, to tell which space is meant?
    fn needs_start(&self) -> bool {
        true
    }

    fn default_start(&self) -> Option<&str> {
        None
    }

    fn default_goal(&self, _start: &str) -> Option<String> {
        None
    }

    /// Lines of a file of pairs that agree in this use the same part of the puzzle, and are best answered together.
    fn cache_group(&self, _line: &str) -> usize {
        0
    }

    /// A warning about a start that is well formed, but probably not what its user meant.
    fn warning(&self, _start: &str) -> Option<String> {
        None
    }

    /// The state that a sequence of moves leads to from the solved state.
    fn scramble(&self, _moves: &str, _size_of: Option<&str>, _watch: &Budget) -> Result<String, PuzzleError> {
        Err("--scramble goes with perm only".to_owned().into())
    }

    fn word_lists(&self) -> Option<&WordLists> {
        None
    }
}

/// A space's successors, and its predecessors if it has any to offer.
pub(crate) type Moves<'a, S> = (&'a dyn Successors<S>, Option<&'a dyn Predecessors<S>>);

/// One space of a family.
pub(crate) trait Rules<S: State>: Send + Sync {
    fn moves(&self) -> Moves<'_, S>;

    /// Reads a state. `None` is well formed, but no state of this space, such as a word that is not in the list.
    fn parse(&self, text: &str) -> Result<Option<S>, String>;

    fn write(&self, state: S, out: &mut String);

    fn write_move(&self, from: S, to: S, out: &mut String);

    /// Why there is no path to a goal that [`parse`](Self::parse) finds outside the space.
    fn outside(&self) -> Proof {
        Proof::GoalBlocked
    }

    /// States that the user may have meant by one outside the space.
    fn suggest(&self, _text: &str, _watch: &Budget) -> Result<Vec<String>, Stop> {
        Ok(Vec::new())
    }

    /// Is this a state that cannot even be left?
    fn is_wall(&self, _state: S) -> bool {
        false
    }

    /// The starts and the goals that the puzzle's own file marks, where its user asked for those.
    fn marked_ends(&self) -> [Option<&[S]>; 2] {
        [None, None]
    }

    /// Something that no move changes, and the proof that ends which differ in it make.
    fn invariant(&self, _state: S, _watch: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        Ok(None)
    }

    /// What `--method auto` runs.
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Solved {
        bfs.solve(problem, if problem.graph.is_reversible() { Plan::Bidirectional } else { Plan::Bfs }, None, budget)
    }

    /// A picture of a path that fits so many columns and rows. It stands in for the list of states.
    fn draw(&self, _path: &[S], _screen: (usize, usize)) -> Option<String> {
        None
    }

    /// The map, for a puzzle whose states are its cells.
    fn plane(&self) -> Option<&Cells> {
        None
    }
}

/// Declares the state types that built-in puzzles use, narrowest first.
macro_rules! widths {
    ($($variant:ident($state:ty)),*) => {
        /// Rules with states of any width.
        pub(crate) enum AnyRules {
            $($variant(Box<dyn Rules<$state>>),)*
        }

        $(impl From<Box<dyn Rules<$state>>> for AnyRules {
            fn from(rules: Box<dyn Rules<$state>>) -> Self {
                Self::$variant(rules)
            }
        })*

        impl AnyRules {
            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self {
                    $(Self::$variant(rules) => visitor.visit(rules),)*
                }
            }
        }
    };
}

widths!(Bits32(u32), Bits64(u64), Bits128(u128), Bits256([u64; 4]), Bits1024([u64; 16]), Bits16384([u64; 256]));

/// The most bits in a state of a built-in puzzle.
pub(crate) const MAX_BITS: usize = 16384;

/// Work that is generic over the state type.
pub(crate) trait Visitor {
    type Output;
    fn visit<S: State>(self, rules: Box<dyn Rules<S>>) -> Self::Output;
}

pub(crate) fn erased<S: State>(rules: impl Rules<S> + 'static) -> AnyRules
where
    AnyRules: From<Box<dyn Rules<S>>>,
{
    (Box::new(rules) as Box<dyn Rules<S>>).into()
}

/// Makes rules with the narrowest state type of at least `$bits` bits, which `$make` may name as `$state`.
macro_rules! narrowest {
    ($bits:expr, $state:ident => $make:expr) => {
        narrowest!($bits, $state => $make; 0..=64 => u64, 65..=128 => u128, 129..=256 => [u64; 4],
                   257..=1024 => [u64; 16], _ => [u64; 256])
    };
    ($bits:expr, $state:ident => $make:expr; $($range:pat => $type:ty),*) => {
        match $bits {
            $($range => {
                type $state = $type;
                $crate::puzzles::rules::erased($make)
            })*
        }
    };
}
pub(crate) use narrowest;
