//! A space as the engine sees it.
//!
//! The engine is compiled once for each state type, not for each space. It calls a space through the traits here, a
//! batch of states at a time, so that the moves are inlined into a tight loop and the indirect call costs nothing.

use crate::kernels::Kernel;
use crate::runtime::bitmap::{has_bit, ones};
use crate::runtime::budget::Budget;
use crate::runtime::memory::{BudgetedVec, Reservation};
use crate::runtime::table::DeadSet;
use crate::search::outcome::Stop;
use crate::space::rules::{LowerBound, Reversible, Space};
use crate::space::state::{PackedBits, State};

/// The way in which a side of a search follows moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From the starts, along the moves.
    #[default]
    Forward,
    /// From the goals, against the moves.
    Backward,
}

impl Direction {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// What a space promises of itself.
#[derive(Clone, Copy)]
pub(crate) struct Properties<'a> {
    pub bound: Option<u64>,
    pub undirected: bool,
    pub gapless: bool,
    pub kernel: Option<Kernel<'a>>,
}

#[cfg(feature = "puzzles")]
impl Properties<'_> {
    pub fn undirected(bound: u64) -> Self {
        Self { bound: Some(bound), undirected: true, gapless: false, kernel: None }
    }
}

/// [`Space`], by batches.
pub(crate) trait Successors<S>: Sync {
    fn append_successors(&self, states: &[S], found: &mut Vec<S>);
    fn admits(&self, state: S) -> bool;
    fn may_start(&self, _state: S) -> bool {
        true
    }
    fn properties(&self) -> Properties<'_>;
}

impl<P: Space> Successors<P::State> for P {
    fn append_successors(&self, states: &[P::State], found: &mut Vec<P::State>) {
        // A local vector keeps its length in a register.
        let mut list = std::mem::take(found);
        for &state in states {
            self.successors(state, |next| list.push(next));
        }
        *found = list;
    }

    fn admits(&self, state: P::State) -> bool {
        self.bound().is_none_or(|bound| state.to_index() < bound) && self.contains(state)
    }

    fn may_start(&self, state: P::State) -> bool {
        self.can_leave(state)
    }

    fn properties(&self) -> Properties<'_> {
        Properties {
            bound: self.bound(),
            undirected: self.is_undirected(),
            gapless: self.is_gapless(),
            kernel: self.kernel(),
        }
    }
}

/// [`Reversible`], by batches.
pub(crate) trait Predecessors<S>: Sync {
    fn append_predecessors(&self, states: &[S], found: &mut Vec<S>);
    /// Adds to `words`, the part of a bit vector from word number `first` on, the states with a predecessor in `ball`.
    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]);
}

impl<P: Reversible> Predecessors<P::State> for P {
    fn append_predecessors(&self, states: &[P::State], found: &mut Vec<P::State>) {
        let mut list = std::mem::take(found);
        for &state in states {
            self.predecessors(state, |before| list.push(before));
        }
        *found = list;
    }

    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]) {
        pull_singly(self.bound().unwrap_or(0), first, words, |index| {
            let state = P::State::from_index(index);
            self.contains(state) && self.any_predecessor(state, |before| has_bit(ball, before.to_index()))
        });
    }
}

/// [`Predecessors::pull`], by a test of each missing state below `bound`.
#[inline(always)]
pub(crate) fn pull_singly(bound: u64, first: usize, words: &mut [u64], is_reached: impl Fn(u64) -> bool) {
    for (bits, word) in words.iter_mut().zip(first..) {
        let missing = ones(word, !*bits).take_while(|&index| index < bound);
        *bits |= missing.fold(0, |reached, index| reached | u64::from(is_reached(index)) << (index % 64));
    }
}

/// Where a walk stands and what it aims at. Users cannot name this type, so only built-in puzzles take one.
#[cfg_attr(not(feature = "puzzles"), allow(dead_code, reason = "only built-in puzzles read it"))]
pub struct Heading<S> {
    pub(crate) direction: Direction,
    pub(crate) state: S,
    pub(crate) target: S,
}

/// [`LowerBound`], by batches.
pub(crate) trait Estimate<S>: Sync {
    /// The lower bound from `state` to `target`, for a walk in `direction`.
    fn toward(&self, direction: Direction, state: S, target: S) -> u32;
    fn step(&self, heading: Heading<S>) -> Option<S>;

    /// Appends the successors of `state`, other than `parent`, whose bound to some goal is at most `allowance`.
    /// Returns the least bound among the others.
    fn append_promising(&self, state: S, parent: S, goals: &[S], allowance: u32, found: &mut Vec<S>) -> u32;
}

impl<P: LowerBound> Estimate<P::State> for P {
    fn toward(&self, direction: Direction, state: P::State, target: P::State) -> u32 {
        match direction {
            Direction::Forward => self.lower_bound(state, target),
            Direction::Backward => self.lower_bound(target, state),
        }
    }

    fn step(&self, heading: Heading<P::State>) -> Option<P::State> {
        self.step_nearer(heading)
    }

    fn append_promising(
        &self,
        state: P::State,
        parent: P::State,
        goals: &[P::State],
        allowance: u32,
        found: &mut Vec<P::State>,
    ) -> u32 {
        let mut least_refused = u32::MAX;
        self.successors(state, |next| {
            if next != parent && next != state {
                match goals.iter().fold(u32::MAX, |least, &goal| least.min(self.lower_bound(next, goal))) {
                    bound if bound <= allowance => found.push(next),
                    bound => least_refused = least_refused.min(bound),
                }
            }
        });
        least_refused
    }
}

/// A space, less its dead states.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a, S> {
    pub successors: &'a dyn Successors<S>,
    pub predecessors: Option<&'a dyn Predecessors<S>>,
    pub dead: &'a DeadSet<S>,
    pub properties: Properties<'a>,
    /// The most neighbours that a state has, or 0 if no one knows.
    pub degree: usize,
}

impl<'a, S: State> Graph<'a, S> {
    pub fn new(
        successors: &'a dyn Successors<S>,
        predecessors: Option<&'a dyn Predecessors<S>>,
        dead: &'a DeadSet<S>,
    ) -> Self {
        Self { successors, predecessors, dead, properties: successors.properties(), degree: 0 }
    }

    pub fn is_reversible(&self) -> bool {
        self.predecessors.is_some() || self.properties.undirected
    }

    /// Pays for so many lists of one state's neighbours, which are large where wide states have thousands.
    #[inline]
    pub fn reserve_lists(&self, lists: impl FnOnce() -> usize, budget: &Budget) -> Result<Reservation, Stop> {
        match self.degree * size_of::<S>() {
            ..=BatchSize::BYTES => Ok(Reservation::default()),
            bytes => Reservation::new(bytes.next_power_of_two() * lists(), budget),
        }
    }

    /// May a path begin here?
    pub fn is_start(&self, state: S) -> bool {
        self.successors.may_start(state) && !self.dead.contains(state)
    }

    /// May a path end here?
    pub fn is_open(&self, state: S) -> bool {
        self.successors.admits(state) && !self.dead.contains(state)
    }

    /// Replaces `found` by the live states one move from `states`, with repeats.
    #[inline]
    pub fn neighbours(&self, direction: Direction, states: &[S], found: &mut Vec<S>) {
        self.neighbours_with_dead(direction, states, found);
        if !self.dead.is_empty() {
            keep_where(found, |state| !self.dead.contains(state));
        }
    }

    #[inline]
    pub fn neighbours_with_dead(&self, direction: Direction, states: &[S], found: &mut Vec<S>) {
        found.clear();
        match self.predecessors {
            Some(predecessors) if direction == Direction::Backward => predecessors.append_predecessors(states, found),
            _ => {
                debug_assert!(direction == Direction::Forward || self.properties.undirected);
                self.successors.append_successors(states, found);
            }
        }
    }

    /// Replaces `found` by the other live states one move after `state`, each once, in order.
    pub fn distinct_successors(&self, state: S, found: &mut Vec<S>) {
        self.neighbours(Direction::Forward, &[state], found);
        found.retain(|&next| next != state);
        found.sort_unstable();
        found.dedup();
    }

    /// The first step of `path`, counted from 1, that is no move.
    ///
    /// Steps are grouped by the state that they leave, so a hub is expanded once however often the path returns to it.
    pub fn first_bad_move(&self, path: &[S], budget: &Budget) -> Result<Option<usize>, Stop> {
        // Only a state that a move can enter is expanded, since any other may be no state at all.
        let known = path.iter().skip(1).position(|&state| !self.is_open(state)).map(|before| before + 1);
        let mut steps =
            BudgetedVec::collect((1..known.unwrap_or(path.len())).map(|step| (&path[step - 1], step)), budget)?;
        steps.sort_distinct(budget)?;
        let (mut next, mut first_bad) = (Vec::new(), known);
        for steps in steps.chunk_by(|a, b| a.0 == b.0) {
            budget.check()?;
            self.distinct_successors(*steps[0].0, &mut next);
            let bad = steps.iter().map(|step| step.1).find(|&step| next.binary_search(&path[step]).is_err());
            first_bad = first_bad.into_iter().chain(bad).min();
        }
        Ok(first_bad)
    }
}

/// Sizes batches so that their neighbours stay in the first-level cache, whatever the degree and the state's width.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BatchSize(usize);

impl Default for BatchSize {
    fn default() -> Self {
        Self(1)
    }
}

impl BatchSize {
    const MOST_STATES: usize = 256;
    const BYTES: usize = 16 << 10;

    #[inline]
    pub fn batch(self) -> usize {
        self.0
    }

    /// Learns from a batch of `states` states that had these neighbours.
    #[inline]
    pub fn adjust<S>(&mut self, states: usize, neighbours: &[S]) {
        if size_of_val(neighbours) > Self::BYTES {
            self.0 = self.0.div_ceil(2);
        } else if states == self.0 && size_of_val(neighbours) <= Self::BYTES / 2 {
            self.0 = (self.0 * 2).min(Self::MOST_STATES);
        }
    }
}

/// Like `retain`, but with no branch on the test, so that the processor has many of its cache misses under way at once.
#[inline(always)]
pub(crate) fn keep_where<S: Copy>(states: &mut Vec<S>, mut test: impl FnMut(S) -> bool) {
    let (list, mut kept) = (&mut states[..], 0);
    for i in 0..list.len() {
        let state = list[i];
        list[kept] = state;
        kept += usize::from(test(state));
    }
    states.truncate(kept);
}

pub(crate) const FALSE_PREDECESSORS: &str = "the space's predecessors do not mirror its successors";

#[cold]
pub(crate) fn past_bound(state: impl State) -> ! {
    panic!("state {state:?} is not below the bound that its space promises")
}
