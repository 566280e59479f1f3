//! The hook through which a space chooses its own best method.

#[cfg(feature = "dials")]
use super::algebra::commuting::Commuting;
use super::index::job::{BuiltIndex, IndexJob};
use super::map::Map;
use super::task::{Solution, Task};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::rules::Space;

/// A space that knows the quickest way to a shortest path. [`Search::auto`](crate::Search::auto) follows it.
///
/// Every method is optional. An implementation must give the same answer on every call.
///
/// ```
/// use wavemeet::{Budget, Class, Outcome, Proof, Reversible, Search, Space, Stop, Strategy};
///
/// /// A counter that goes up and down by two.
/// struct Twos;
///
/// impl Space for Twos {
///     type State = u32;
///     fn successors(&self, n: u32, emit: impl FnMut(u32)) {
///         [n.wrapping_add(2), n.wrapping_sub(2)].into_iter().for_each(emit);
///     }
/// }
/// impl Reversible for Twos {
///     fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
///         self.successors(n, emit);
///     }
/// }
/// impl Strategy for Twos {
///     fn class(&self, n: u32, _: &Budget) -> Result<Option<Class>, Stop> {
///         Ok(Some(Class::Invariant((n % 2).into())))
///     }
/// }
///
/// assert_eq!(Search::new(&Twos).auto().distance(0, 7), Outcome::Unreachable(Proof::Invariant));
/// ```
pub trait Strategy: Space {
    /// The class of a state, if it is known. Ends of different classes have no path, and need no search.
    ///
    /// # Errors
    /// The limit that stopped the work.
    fn class(&self, _state: Self::State, _budget: &Budget) -> Result<Option<Class>, Stop> {
        Ok(None)
    }

    /// Solves a task by one of its methods, or ends it with an answer of the space's own.
    fn solve(&self, task: Task<'_, Self::State>) -> Solution {
        task.bidirectional()
    }

    /// Like [`solve`](Self::solve), for a question about the costs of a [`Weighted`](crate::Weighted) space.
    fn solve_by_cost(&self, task: Task<'_, Self::State>) -> Solution {
        task.bidirectional()
    }

    /// Like [`solve`](Self::solve), if it has a way to all shortest paths. A solution by deepening has them end to end.
    #[doc(hidden)]
    fn list_paths(&self, _task: Task<'_, Self::State>) -> Option<Solution> {
        None
    }

    /// Its moves, if they commute and its structure does not say so.
    #[cfg(feature = "dials")]
    #[doc(hidden)]
    fn commuting(&self) -> Option<&Commuting<Self::State>> {
        None
    }

    /// Itself, if it is a map.
    #[doc(hidden)]
    fn as_map(&self) -> Option<Map<'_, Self::State>> {
        None
    }

    /// An index of its own, if it has one that suits the job better than a hierarchy of all its states.
    #[doc(hidden)]
    fn own_index(&self, _job: &IndexJob<Self::State>) -> Option<Result<BuiltIndex<Self::State>, Stop>> {
        None
    }

    /// For a task whose ends are blocked, or whose goals are not listed.
    #[doc(hidden)]
    fn solve_unlisted(&self, task: Task<'_, Self::State>) -> Solution {
        task.bidirectional()
    }
}

/// A number that is the same for any two states with a path between them. See [`Strategy::class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Something that no move changes, such as a parity.
    Invariant(u64),
    /// The connected component, as an earlier search found it.
    Component(u64),
}
