//! What a built-in puzzle adds to its space: text for states and moves, and what it knows beyond breadth.

use std::sync::Arc;

use super::notation::Notation;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::{Plan, Solved};
use crate::store::moves::{Predecessors, Successors};
use crate::{Budget, Cells, Class, Proof, Reversible, Space, State, Stop, Strategy, Structure, Task};

/// A typed puzzle, with the starts and the goals that its own file marks, where its user asked for those.
pub(crate) struct Built<P: Space> {
    pub space: Arc<P>,
    pub marked_ends: [Option<Arc<BudgetedVec<P::State>>>; 2],
}

impl<P: Space> Built<P> {
    pub fn new(space: impl Into<Arc<P>>) -> Self {
        Self { space: space.into(), marked_ends: [None, None] }
    }
}

impl<S: State, P: Notation<State = S> + Reversible + Strategy + Send> Rules<S> for Built<P> {
    fn moves(&self) -> Moves<'_, S> {
        (&*self.space, Some(&*self.space))
    }
    fn parse(&self, text: &str) -> Result<Option<S>, String> {
        self.space.parse(text).map_err(|error| error.to_string())
    }
    fn write(&self, state: S, out: &mut String) {
        self.space.write(state, out)
    }
    fn write_move(&self, from: S, to: S, out: &mut String) {
        self.space.write_move(from, to, out)
    }
    fn outside(&self) -> Proof {
        self.space.why_outside()
    }
    fn suggest(&self, text: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
        self.space.suggest(text, budget)
    }
    fn is_wall(&self, state: S) -> bool {
        !self.space.can_leave(state)
    }
    fn marked_ends(&self) -> [Option<&[S]>; 2] {
        self.marked_ends.each_ref().map(|ends| ends.as_ref().map(|ends| &ends[..]))
    }
    fn invariant(&self, state: S, budget: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        Ok(self.space.class(state, budget)?.map(|class| match class {
            Class::Invariant(number) => (number, Proof::Invariant),
            Class::Component(number) => (number, Proof::Exhausted),
        }))
    }
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Solved {
        let task = Task::new(bfs, problem, budget);
        if task.starts().next().and(task.goals().next()).is_none() {
            task.bidirectional().0
        } else {
            self.space.solve(task).0
        }
    }
    fn draw(&self, path: &[S], (columns, rows): (usize, usize)) -> Option<String> {
        self.space.draw(path, columns, rows)
    }
    fn plane(&self) -> Option<&Cells> {
        if let Some(Structure::Plane(plane)) = self.space.structure() { Some(plane.cells()) } else { None }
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
