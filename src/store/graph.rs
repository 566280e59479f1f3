//! A space without its dead states, as the methods of search see it.

use super::dead::DeadSet;
use super::found::Found;
use super::moves::{Predecessors, Properties, Successors};
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_places_within;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::direction::Direction;
use crate::space::state::State;

/// A space, less its dead states.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a, S> {
    pub successors: &'a dyn Successors<S>,
    pub predecessors: Option<&'a dyn Predecessors<S>>,
    pub dead: &'a DeadSet<S>,
    pub properties: Properties<'a>,
}

impl<'a, S: State> Graph<'a, S> {
    pub fn new(
        successors: &'a dyn Successors<S>,
        predecessors: Option<&'a dyn Predecessors<S>>,
        dead: &'a DeadSet<S>,
    ) -> Self {
        Self { successors, predecessors, dead, properties: successors.properties() }
    }

    pub fn is_reversible(&self) -> bool {
        self.predecessors.is_some() || self.properties.undirected
    }

    /// Pays for so many lists of one state's neighbours, which are large where wide states have thousands.
    #[inline]
    pub fn reserve_lists(&self, lists: impl FnOnce() -> usize, budget: &Budget) -> Result<Reservation, Stop> {
        match self.properties.max_neighbours * size_of::<S>() {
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

    /// [`neighbours`](Self::neighbours), with their parents if those are wanted. Only a forward search wants them.
    #[inline]
    pub(super) fn expand(&self, direction: Direction, states: &[S], with_parents: bool, found: &mut Found<S>) {
        found.clear();
        if with_parents {
            self.successors.append_with_parents(states, &mut found.states, &mut found.parents);
        } else {
            self.neighbours_with_dead(direction, states, &mut found.states);
        }
        if !self.dead.is_empty() {
            found.keep(|state| !self.dead.contains(state));
        }
    }

    #[inline]
    pub fn neighbours_with_dead(&self, direction: Direction, states: &[S], found: &mut Vec<S>) {
        found.clear();
        match self.predecessors {
            Some(predecessors) if direction == Direction::Backward => predecessors.append(states, found),
            _ => {
                debug_assert!(direction == Direction::Forward || self.properties.undirected);
                self.successors.append(states, found);
            }
        }
    }

    /// Gives `take` the place of each of `states` and its live successors.
    pub fn each_with_successors(
        &self,
        states: &[S],
        mut take: impl FnMut(usize, &[S]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (size, mut found) = (self.properties.batch.unwrap_or(1), Found::default());
        for (first, batch) in (0..).step_by(size).zip(states.chunks(size)) {
            self.expand(Direction::Forward, batch, true, &mut found);
            let mut start = 0;
            for place in 0..batch.len() {
                let count = found.parents[start..].iter().take_while(|&&parent| parent as usize == place).count();
                take(first + place, &found.states[start..start + count])?;
                start += count;
            }
        }
        Ok(())
    }

    /// Replaces `found` by the other live states one move after `state`, each once, in order.
    pub fn distinct_successors(&self, state: S, found: &mut Vec<S>) {
        self.neighbours(Direction::Forward, &[state], found);
        found.retain(|&next| next != state);
        S::sort(found);
        found.dedup();
    }

    /// The first step of `path`, counted from 1, that is no move.
    ///
    /// Steps are grouped by the state that they leave, so a hub is expanded once however often the path returns to it.
    pub fn first_bad_move(&self, path: &[S], budget: &Budget) -> Result<Option<usize>, Stop> {
        // Only a state that a move can enter is expanded, since any other may be no state at all.
        let known = path.iter().skip(1).position(|&state| !self.is_open(state)).map(|before| before + 1);
        let mut steps = BudgetedVec::places(known.unwrap_or(path.len()).saturating_sub(1), budget)?;
        sort_places_within(&mut steps, &|a, b| path[a].cmp(&path[b]), budget)?;
        let (mut next, mut first_bad) = (Vec::new(), known);
        for steps in steps.chunk_by(|&a, &b| path[a] == path[b]) {
            budget.check()?;
            self.distinct_successors(path[steps[0]], &mut next);
            let bad = steps.iter().map(|before| before + 1).find(|&step| next.binary_search(&path[step]).is_err());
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
    pub fn batch<S>(self, graph: &Graph<S>) -> usize {
        graph.properties.batch.unwrap_or(self.0)
    }

    /// Splits the next batch off `states`, if any are left. The space may have its `own` size.
    #[inline]
    pub fn take<'a, S>(self, own: Option<usize>, states: &mut &'a [S]) -> Option<&'a [S]> {
        states.split_off(..own.unwrap_or(self.0).min(states.len())).filter(|batch| !batch.is_empty())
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

pub(crate) const FALSE_PREDECESSORS: &str = "the space's predecessors do not mirror its successors";

#[cold]
pub(crate) fn past_bound(state: impl State) -> ! {
    panic!("state {state:?} is not below the bound that its space promises")
}
