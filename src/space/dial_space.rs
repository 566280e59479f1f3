//! Dials and moves as a space.

use std::marker::PhantomData;

use super::dials::layout::{Blocks, Layout, Packing};
use super::dials::moves::{DialMove, Move, turns_up};
use super::dials::structure::{DialError, Dials};
use super::direction::Direction;
use super::labels::Labelled;
use super::rules::{LowerBound, Reversible, Space, Weighted};
use super::state::State;
use super::structure::Structure;
use super::units::{Total, Units};
use crate::search::strategy::Strategy;

/// A space that is stated as dials and moves: a lock, a clock puzzle, counters, or a Petri net with bounded places.
///
/// Since its moves are data, a search can take many states at a time. Where the space fits in memory it is swept a
/// thousand states at once. Beyond that, [`Search::auto`](crate::Search::auto) can answer from a decision diagram,
/// which is small as long as moves tie only nearby dials together.
///
/// ```
/// use wavemeet::{DialMove, DialSpace, Search};
///
/// // Forty buffers of up to 3 items. An item enters the first, and moves on from each to the next.
/// let enter = DialMove::new().slide(0, 1);
/// let pass_on = (0..39).map(|buffer| DialMove::new().slide(buffer, -1).slide(buffer + 1, 1));
/// let line = DialSpace::<u128>::new(&[4; 40], pass_on.chain([enter]))?;
///
/// let census = Search::new(&line).census([line.state(&[0; 40])]);
/// assert_eq!(census.exact_states().to_u128(), Some(4u128.pow(40)));
/// assert_eq!(line.positions(census.farthest()[0]), [3; 40]);
/// # Ok::<(), wavemeet::DialError>(())
/// ```
///
/// A move's [label](Labelled) is its place in the list, and [`Direction::Backward`] if it was undone.
#[derive(Clone, Debug)]
pub struct DialSpace<S = u64> {
    pub(crate) dials: Dials,
    state: PhantomData<S>,
}

impl<S: State> DialSpace<S> {
    /// A space with a dial for each size. A dial of size `n` has the positions `0..n`.
    ///
    /// # Errors
    /// If the dials do not fit in `S`, a move names one that is not there, or a cost cannot be kept.
    pub fn new(sizes: &[u32], moves: impl IntoIterator<Item = DialMove>) -> Result<Self, DialError> {
        Self::laid_out(Layout::new(sizes, S::WIDTH), moves)
    }

    /// A space with a field for each dial, and no bit vector.
    #[cfg(test)]
    pub(crate) fn wide(sizes: &[u32], moves: impl IntoIterator<Item = DialMove>) -> Result<Self, DialError> {
        Self::laid_out(Layout::wide(sizes, S::WIDTH), moves)
    }

    fn laid_out(layout: Option<Layout>, moves: impl IntoIterator<Item = DialMove>) -> Result<Self, DialError> {
        Ok(Self { dials: Dials::new(layout.ok_or(DialError::Sizes)?, &Vec::from_iter(moves))?, state: PhantomData })
    }

    /// The number of positions of each dial.
    pub fn sizes(&self) -> &[u32] {
        self.dials.sizes()
    }

    /// The state with each dial at this position. How it is packed may change between releases.
    ///
    /// # Panics
    /// If there is not one position for each dial, or a dial has no such position.
    pub fn state(&self, positions: &[u32]) -> S {
        let sizes = self.sizes();
        let fits = positions.len() == sizes.len() && positions.iter().zip(sizes).all(|(at, size)| at < size);
        assert!(fits, "{positions:?} is no state of dials with the sizes {sizes:?}");
        self.dials.layout.pack(positions.iter().copied())
    }

    /// The position of each dial.
    pub fn positions(&self, state: S) -> Vec<u32> {
        self.dials.layout.positions(state).collect()
    }

    /// At most the total of a path between two states, from how far each independent dial must travel.
    #[inline]
    pub(crate) fn least_total(&self, from: S, to: S) -> Total {
        let (mut dial, mut all) = (0, Total::MIN);
        self.travel_between(from, to, |positions| {
            (all, dial) = (all.saturating_add(self.total_of_travel(dial, positions)), dial + 1);
        });
        all
    }

    /// At most the total of taking a dial so many positions. `u32::MAX` positions, which it cannot go, give `Total::MAX`.
    #[inline]
    pub(crate) fn total_of_travel(&self, dial: usize, positions: u32) -> Total {
        match positions {
            0 => 0,
            u32::MAX => Total::MAX,
            _ => self.dials.units.add(0, self.dials.travel[dial].least_weight) * Total::from(positions),
        }
    }

    /// Emits the positions that each dial must travel between two states.
    #[inline]
    fn travel_between(&self, from: S, to: S, mut emit: impl FnMut(u32)) {
        let Dials { layout, travel, is_plain, is_undirected, .. } = &self.dials;
        let turns = |from: u32, to: u32, size: u32| match is_undirected {
            true => from.abs_diff(to).min(size.wrapping_sub(from.abs_diff(to))),
            false => turns_up(from, to, size),
        };
        match &layout.packing {
            _ if !is_plain => {
                let dials = layout.positions(from).zip(layout.positions(to)).zip(travel.iter());
                dials.for_each(|((from, to), dial)| emit(dial.between(from, to)));
            }
            Packing::Dense(blocks) => {
                let dials = blocks.positions(from.to_index()).zip(blocks.positions(to.to_index())).zip(&layout.sizes);
                dials.for_each(|((from, to), &size)| emit(turns(from, to, size)));
            }
            Packing::Wide(fields) => fields.each_pair(from, to, |from, to, size| emit(turns(from, to, size))),
        }
    }

    #[inline]
    fn neighbours(&self, direction: Direction, state: S, mut emit: impl FnMut(S)) {
        match self.dials.is_plain {
            true => self.plain_neighbours(direction, state, emit),
            false => self.each_move(direction, state, |_, next| emit(next)),
        }
    }

    fn append_neighbours(&self, direction: Direction, states: &[S], found: &mut Vec<S>) {
        if let (Some(blocks), true, true) = (self.dials.layout.blocks(), self.dials.is_plain, self.dials.is_undirected)
        {
            return append_both_ways(blocks, self.sizes(), states, found);
        }
        // A local vector keeps its length in a register.
        let mut list = std::mem::take(found);
        match self.dials.is_plain {
            true => states.iter().for_each(|&state| self.plain_neighbours(direction, state, |next| list.push(next))),
            false => states.iter().for_each(|&state| self.each_move(direction, state, |_, next| list.push(next))),
        }
        *found = list;
    }

    #[inline(always)]
    fn plain_neighbours(&self, direction: Direction, state: S, mut emit: impl FnMut(S)) {
        let Dials { layout, is_undirected, .. } = &self.dials;
        let [up, down] = [Direction::Forward, Direction::Backward].map(|way| *is_undirected || direction == way);
        match &layout.packing {
            Packing::Dense(blocks) => {
                for ((at, &size), stride) in blocks.positions(state.to_index()).zip(&layout.sizes).zip(&blocks.strides)
                {
                    let zeroed = state.to_index() - u64::from(at) * stride;
                    if up {
                        emit(S::from_index(zeroed + u64::from(above(at, size)) * stride));
                    }
                    if down {
                        emit(S::from_index(zeroed + u64::from(below(at, size)) * stride));
                    }
                }
            }
            Packing::Wide(fields) => {
                for (dial, (at, &size)) in fields.unpack(state).zip(&layout.sizes).enumerate() {
                    if up {
                        emit(fields.flip(state, dial, at ^ above(at, size)));
                    }
                    if down {
                        emit(fields.flip(state, dial, at ^ below(at, size)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn each_move(&self, direction: Direction, state: S, mut emit: impl FnMut(&Move, S)) {
        // In a bit vector a position takes a division, so each is found only once.
        let (layout, mut known) = (&*self.dials.layout, [0; 48]);
        known.iter_mut().zip(layout.positions(state)).for_each(|(known, position)| *known = position);
        let position = |dial: usize| known.get(dial).copied().unwrap_or_else(|| layout.position(&state, dial));
        for one in self.dials.moves(direction) {
            if let Some(next) = self.dials.take(one, state, position) {
                emit(one, next);
            }
        }
    }
}

/// The commonest case, in which each dial of each state gives two neighbours, which are written into their places.
fn append_both_ways<S: State>(blocks: &Blocks, sizes: &[u32], states: &[S], found: &mut Vec<S>) {
    let (first, strides) = (found.len(), &blocks.strides[..sizes.len()]);
    found.resize(first + states.len() * 2 * sizes.len(), S::EMPTY);
    for (state, pairs) in states.iter().zip(found[first..].as_chunks_mut::<2>().0.chunks_exact_mut(sizes.len().max(1)))
    {
        let (state, mut rest) = (state.to_index(), state.to_index());
        for ((pair, &size), &stride) in pairs.iter_mut().zip(sizes).zip(strides) {
            let at = rest / stride;
            rest %= stride;
            *pair = [above(at as u32, size), below(at as u32, size)]
                .map(|to| S::from_index(state - at * stride + u64::from(to) * stride));
        }
    }
}

#[inline]
fn above(position: u32, size: u32) -> u32 {
    if position + 1 == size { 0 } else { position + 1 }
}

#[inline]
fn below(position: u32, size: u32) -> u32 {
    if position == 0 { size - 1 } else { position - 1 }
}

/// A number that [`state`](DialSpace::state) cannot return is blocked as a start and as a goal.
impl<S: State> Space for DialSpace<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Forward, state, emit);
    }

    fn contains(&self, state: S) -> bool {
        self.dials.layout.holds(state)
    }

    fn can_leave(&self, state: S) -> bool {
        self.contains(state)
    }

    fn bound(&self) -> Option<u64> {
        self.dials.bound()
    }

    fn is_undirected(&self) -> bool {
        self.dials.is_undirected
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(self.dials.moves(Direction::Forward).len())
    }

    fn structure(&self) -> Option<Structure<'_>> {
        Some(Structure::Dials(&self.dials))
    }

    fn append_successors(&self, states: &[S], found: &mut Vec<S>) {
        self.append_neighbours(Direction::Forward, states, found);
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = S>> {
        self.dials.has_costs.then_some(self)
    }

    fn as_lower_bound(&self) -> Option<&impl LowerBound<State = S>> {
        Some(self)
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = S> + Reversible)> {
        Some(self)
    }
}

impl<S: State> Reversible for DialSpace<S> {
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Backward, state, emit);
    }

    fn append_predecessors(&self, states: &[S], found: &mut Vec<S>) {
        self.append_neighbours(Direction::Backward, states, found);
    }
}

impl<S: State> LowerBound for DialSpace<S> {
    /// Each dial goes its own shortest way, and each move takes the dials as far as any does.
    #[inline]
    fn lower_bound(&self, from: S, to: S) -> u32 {
        let mut all = 0;
        self.travel_between(from, to, |positions| all += u64::from(positions));
        if self.dials.reach == 1 { all } else { all.div_ceil(self.dials.reach) }.try_into().unwrap_or(u32::MAX)
    }

    /// Turns the first dial that is wrong. A space that fits a bit vector has too few dials to gain from it.
    #[inline]
    fn step_nearer(&self, state: S, target: S, direction: Direction) -> Option<S> {
        let (Packing::Wide(fields), true) = (&self.dials.layout.packing, self.dials.is_plain) else { return None };
        let dial = fields.unpack(state.xor_with(&target)).position(|difference| difference != 0)?;
        let (at, size) = (fields.get(&state, dial), self.sizes()[dial]);
        let goes_up = match self.dials.is_undirected {
            true => turns_up(at, fields.get(&target, dial), size) <= size / 2,
            false => direction == Direction::Forward,
        };
        Some(fields.flip(state, dial, at ^ if goes_up { above(at, size) } else { below(at, size) }))
    }
}

impl<S: State> Weighted for DialSpace<S> {
    type Weight = u64;

    fn weighted_successors(&self, state: S, mut emit: impl FnMut(S, u64)) {
        self.each_move(Direction::Forward, state, |one, next| emit(next, one.weight));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    fn weighted_predecessors(&self, state: S, mut emit: impl FnMut(S, u64)) {
        self.each_move(Direction::Backward, state, |one, before| emit(before, one.weight));
    }

    fn units(&self) -> Units {
        self.dials.units
    }
}

impl<S: State> Labelled for DialSpace<S> {
    type Label = (usize, Direction);

    fn moves(&self, state: S, mut emit: impl FnMut(Self::Label, S)) {
        self.each_move(Direction::Forward, state, |one, next| emit(one.label, next));
    }

    /// Where several moves join two states, this names the cheapest.
    fn labels_along(&self, path: &[S]) -> Option<Vec<Self::Label>> {
        path.windows(2).map(|step| Some(self.dials.move_between(step[0], step[1])?.label)).collect()
    }
}
