//! Moves that have names.

use super::rules::Space;

/// A space whose moves carry labels, such as "slide the red car left". [`from_labelled_fn`](crate::from_labelled_fn) makes one.
///
/// A search keeps no labels. They are found afterward, along the path alone, so they cost a search nothing.
///
/// ```
/// use wavemeet::{Labelled, Search, Space};
///
/// struct Calculator;
///
/// impl Labelled for Calculator {
///     type Label = &'static str;
///
///     fn moves(&self, n: u32, mut emit: impl FnMut(&'static str, u32)) {
///         emit("add 3", n + 3);
///         emit("double", n * 2);
///     }
/// }
///
/// impl Space for Calculator {
///     type State = u32;
///
///     fn successors(&self, n: u32, mut emit: impl FnMut(u32)) {
///         self.moves(n, |_, next| emit(next));
///     }
/// }
///
/// let mut solver = Search::new(&Calculator).into_solver();
/// let states = solver.path(1, 11).found().unwrap();
/// assert_eq!(Calculator.labels_along(states).unwrap(), ["add 3", "double", "add 3"]);
/// assert_eq!(Calculator.labels_along(&[1, 3]), None);
/// ```
pub trait Labelled: Space {
    /// The name of a move.
    type Label;

    /// Emits each move from `state`: its label, and the state that it leads to. Those states are the
    /// [`successors`](Space::successors).
    fn moves(&self, state: Self::State, emit: impl FnMut(Self::Label, Self::State));

    /// The label of each step of `path`, or `None` if a step is no move. Of several moves that make a step, the first
    /// is taken. [`Path::labels`](crate::Path::labels) is the same for a path that a search returned.
    fn labels_along(&self, path: &[Self::State]) -> Option<Vec<Self::Label>> {
        let label_of = |step: &[Self::State]| {
            let mut first = None;
            self.moves(step[0], |label, next| {
                if next == step[1] {
                    first.get_or_insert(label);
                }
            });
            first
        };
        path.windows(2).map(label_of).collect()
    }
}
