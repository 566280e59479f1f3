//! A space's moves behind trait objects.
//!
//! The engine is compiled once for each state type, not for each space. It calls a space through the traits here, a
//! batch of states at a time, so that the moves are inlined into a tight loop and the indirect call costs nothing.

use crate::kernels::kernel::{Kernel, NewKernel};
use crate::space::bits::{has_bit, ones};
use crate::space::direction::Direction;
use crate::space::rules::{Reversible, Space};
use crate::space::state::PackedBits;
use crate::space::structure::Structure;

/// A pull is compiled for each space, so it is left out for wider states than this, which seldom have a bound.
pub(super) const WIDEST_PULLED: u32 = 64;

/// What a space promises of itself.
#[derive(Clone, Copy)]
pub(crate) struct Properties<'a> {
    pub bound: Option<u64>,
    pub undirected: bool,
    pub gapless: bool,
    pub structure: Option<Structure<'a>>,
    /// The structure's [`Kernel::maker`].
    pub new_kernel: Option<NewKernel>,
    /// The most neighbours that a state has, or 0 if the space does not say.
    pub max_neighbours: usize,
    /// Are states numbers that the space gives out as it meets them, from 0? One thread then expands them in order.
    pub is_numbered: bool,
    /// How many states are expanded together, if that is the space's choice.
    pub batch: Option<usize>,
}

impl Properties<'_> {
    pub fn kernel(&self, direction: Direction) -> Option<Kernel> {
        self.new_kernel?(self.structure.filter(|&structure| Kernel::exists_for(structure))?, direction)
    }
}

/// [`Space`], as a trait object.
pub(crate) trait Successors<S>: Sync {
    fn append(&self, states: &[S], found: &mut Vec<S>);
    /// [`append`](Self::append), which also adds to `parents` the place in `states` that each successor came from.
    fn append_with_parents(&self, states: &[S], found: &mut Vec<S>, parents: &mut Vec<u32>) {
        for (parent, state) in (0..).zip(states.chunks(1)) {
            self.append(state, found);
            parents.resize(found.len(), parent);
        }
    }

    fn admits(&self, state: S) -> bool;
    fn may_start(&self, state: S) -> bool;
    fn properties(&self) -> Properties<'_>;
}

impl<P: Space> Successors<P::State> for P {
    fn append(&self, states: &[P::State], found: &mut Vec<P::State>) {
        self.append_successors(states, found);
    }

    fn append_with_parents(&self, states: &[P::State], found: &mut Vec<P::State>, parents: &mut Vec<u32>) {
        Space::append_with_parents(self, states, found, parents);
    }

    fn admits(&self, state: P::State) -> bool {
        self.bound().is_none_or(|bound| state.to_index() < bound) && self.contains(state)
    }

    fn may_start(&self, state: P::State) -> bool {
        self.can_leave(state)
    }

    fn properties(&self) -> Properties<'_> {
        let structure = self.structure();
        Properties {
            bound: self.bound(),
            undirected: self.is_undirected(),
            gapless: self.is_gapless(),
            structure,
            new_kernel: structure.map(Kernel::maker),
            max_neighbours: self.max_neighbours().unwrap_or(0),
            is_numbered: false,
            batch: self.batch_size(),
        }
    }
}

/// [`Reversible`], as a trait object.
pub(crate) trait Predecessors<S>: Sync {
    fn append(&self, states: &[S], found: &mut Vec<S>);

    /// Adds to `words`, a copy of `ball` from word number `first` on, the states with a predecessor in `ball`.
    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]);
}

impl<P: Reversible> Predecessors<P::State> for P {
    fn append(&self, states: &[P::State], found: &mut Vec<P::State>) {
        self.append_predecessors(states, found);
    }

    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]) {
        if const { P::State::WIDTH > WIDEST_PULLED } {
            unreachable!("wide states are not pulled");
        }
        let bound = self.bound().unwrap_or(0);
        let mut missing = Vec::with_capacity(words.len() * 64);
        for (word, &bits) in (first..).zip(&*words) {
            let states = ones(word, !bits).take_while(|&index| index < bound).map(P::State::from_index);
            missing.extend(states.filter(|&state| self.contains(state)));
        }
        self.test_predecessors(
            &missing,
            move |before| has_bit(ball, before.to_index()),
            move |state, is_reached| {
                let index = state.to_index();
                words[(index / 64) as usize - first] |= u64::from(is_reached) << (index % 64);
            },
        );
    }
}
