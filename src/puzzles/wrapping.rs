//! What the puzzles that wrap a [`DialSpace`](crate::DialSpace) have in common.

/// The most dials that a puzzle's moves may turn, counted move by move.
pub(super) const MOST_STEPS: usize = 1 << 17;

/// Makes a puzzle a space, with the moves and the strategy of its field `dials`. `$own` is any other method of `Space`.
macro_rules! space_of_dials {
    ($puzzle:ident $(, $own:item)*) => {
        impl<S: $crate::State> $crate::Space for $puzzle<S> {
            type State = S;

            #[inline]
            fn successors(&self, state: S, emit: impl FnMut(S)) {
                self.dials.successors(state, emit);
            }

            fn contains(&self, state: S) -> bool {
                self.dials.contains(state)
            }

            fn can_leave(&self, state: S) -> bool {
                self.dials.can_leave(state)
            }

            fn bound(&self) -> Option<u64> {
                self.dials.bound()
            }

            fn is_undirected(&self) -> bool {
                self.dials.is_undirected()
            }

            fn max_neighbours(&self) -> Option<usize> {
                self.dials.max_neighbours()
            }

            fn structure(&self) -> Option<$crate::Structure<'_>> {
                self.dials.structure()
            }

            fn append_successors(&self, states: &[S], found: &mut Vec<S>) {
                self.dials.append_successors(states, found);
            }

            fn as_lower_bound(&self) -> Option<&impl $crate::LowerBound<State = S>> {
                Some(&self.dials)
            }

            fn as_strategy(&self) -> Option<&(impl $crate::Strategy<State = S> + $crate::Reversible)> {
                Some(self)
            }

            $($own)*
        }

        impl<S: $crate::State> $crate::Reversible for $puzzle<S> {
            #[inline]
            fn predecessors(&self, state: S, emit: impl FnMut(S)) {
                self.dials.predecessors(state, emit);
            }

            fn append_predecessors(&self, states: &[S], found: &mut Vec<S>) {
                self.dials.append_predecessors(states, found);
            }
        }

        impl<S: $crate::State> $crate::Strategy for $puzzle<S> {
            fn class(&self, state: S, budget: &$crate::Budget) -> Result<Option<$crate::Class>, $crate::Stop> {
                self.dials.class(state, budget)
            }

            fn solve(&self, task: $crate::Task<'_, S>) -> $crate::Solution {
                self.dials.solve(task)
            }

            fn solve_by_cost(&self, task: $crate::Task<'_, S>) -> $crate::Solution {
                self.dials.solve_by_cost(task)
            }

            fn solve_unlisted(&self, task: $crate::Task<'_, S>) -> $crate::Solution {
                self.dials.solve_unlisted(task)
            }
        }
    };
}
pub(super) use space_of_dials;
