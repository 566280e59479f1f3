//! A value space as the engine sees it: a space of numbers, which are given out as the search goes.
//!
//! The engine wants its spaces to be `Sync`, but is given one thread here. So a `SendWrapper`, which only lets its own
//! thread in, is all that the values need, and they need not be `Send` or `Sync` themselves.

use std::cell::{Ref, RefCell};

use send_wrapper::SendWrapper;

use super::batch::{Expansion, GROUP, LookUpShared, PART, Part};
use super::setup::Setup;
use super::space::{ValueSpace, class_of};
use super::table::{Table, short_hash};
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::limits::Limits;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::store::moves::{Predecessors, Properties, Successors};

/// The most states in a batch that threads may share.
const LARGE_BATCH: usize = 4096;
/// A smaller batch does not repay waking threads.
const SHARED_FROM: usize = 4 * PART;

/// Memory is claimed ahead for at most so many new neighbours of each state, since one hub says little of the others.
const MOST_EXPECTED: usize = 32;

/// The numbers of one question. No two questions share any, so no answer depends on an earlier one.
pub(super) struct Numbering<'q, P: ValueSpace> {
    pub space: &'q P,
    look_up_shared: Option<LookUpShared<P>>,
    /// It holds the memory limit and the threads. A batch is never cut short, so it has no other limit.
    budget: Budget<'q>,
    /// Raised when there is no memory for the next batch. The engine's budget then stops the search.
    pub is_full: Cancel,
    table: RefCell<Table<P::State>>,
    buffers: RefCell<Buffers<P::State>>,
}

struct Buffers<S> {
    own: Part<S>,
    shared: Vec<(Part<S>, Vec<u32>)>,
    /// For each state of the last batch, where its neighbours end.
    ends: Vec<u32>,
}

impl<'q, P: ValueSpace> Numbering<'q, P> {
    pub fn new(setup: &'q Setup<'q, P>) -> Self {
        Self {
            space: &setup.space,
            look_up_shared: setup.look_up_shared,
            budget: Budget::with_limits(Limits { time: None, ..setup.settings.limits }, &setup.settings.memory_budget),
            is_full: Cancel::new(),
            table: RefCell::default(),
            buffers: RefCell::new(Buffers { own: Part::default(), shared: Vec::new(), ends: Vec::new() }),
        }
    }

    pub fn table(&self) -> Ref<'_, Table<P::State>> {
        self.table.borrow()
    }

    /// Takes the table, for an answer that outlives the question.
    pub fn take_table(&self) -> Table<P::State> {
        self.table.take()
    }

    pub fn swap_table(&self, other: &mut Table<P::State>) {
        std::mem::swap(&mut *self.table.borrow_mut(), other);
    }

    /// The canonical state with this number.
    pub fn value(&self, number: u32) -> P::State {
        self.table()[number].clone()
    }

    /// The number of the class of `state`.
    pub fn number(&self, state: &P::State) -> u32 {
        let class = class_of(self.space, state.clone());
        self.table.borrow_mut().number(short_hash(&class), class, self.space)
    }

    /// The numbers of a question's own states, within its `budget`.
    pub fn numbers<'s>(&self, states: impl Iterator<Item = &'s P::State>, budget: &Budget) -> Result<Vec<u32>, Stop>
    where
        P::State: 's,
    {
        let number = |(turn, state)| {
            budget.check_at(turn)?;
            self.table.borrow_mut().claim(1, budget)?;
            Ok(self.number(state))
        };
        states.enumerate().map(number).collect()
    }

    /// Appends the numbers of the neighbours of `states`, and returns where each state's neighbours end.
    pub fn append(&self, direction: Direction, states: &[u32], found: &mut Vec<u32>) -> Ref<'_, [u32]> {
        self.grow(states.len(), |table| {
            let (Buffers { own, shared, ends }, expansion) =
                (&mut *self.buffers.borrow_mut(), Expansion { space: self.space, direction });
            ends.clear();
            match self.look_up_shared.filter(|_| self.budget.thread_count(states.len() >= SHARED_FROM) > 1) {
                None => expansion.number(table, states, own, found, ends),
                Some(look_up_shared) => {
                    let parts = states.len().div_ceil(PART);
                    shared.resize_with(parts.max(shared.len()), Default::default);
                    look_up_shared(&expansion, table, states, shared, &self.budget);
                    for (part, part_ends) in &mut shared[..parts] {
                        ends.extend(part_ends.iter().map(|end| found.len() as u32 + end));
                        expansion.number_unknown(table, part, found);
                    }
                }
            }
        });
        Ref::map(self.buffers.borrow(), |buffers| &buffers.ends[..])
    }

    /// Has `expand` number the neighbours of a batch of so many `states`, and then claims memory for the next batch.
    pub fn grow(&self, states: usize, expand: impl FnOnce(&mut Table<P::State>)) {
        let table = &mut *self.table.borrow_mut();
        let before = table.len();
        expand(table);
        // The next batch may be as large as all that this one found, and find as many for each of its states.
        let new = table.len() - before;
        let next_batch = new.max(states).min(self.batch());
        let each = new.div_ceil(states.max(1)).min(MOST_EXPECTED);
        if table.claim(each * next_batch, &self.budget).is_err() {
            self.is_full.cancel();
        }
    }

    /// The same on any number of threads, so that the count of visited states is too.
    fn batch(&self) -> usize {
        if self.look_up_shared.is_some() { LARGE_BATCH } else { GROUP }
    }
}

/// A [`Numbering`], as the engine's trait objects.
pub(super) struct Numbers<'n, P: ValueSpace>(pub SendWrapper<&'n Numbering<'n, P>>);

impl<P: ValueSpace> Successors<u32> for Numbers<'_, P> {
    fn append(&self, states: &[u32], found: &mut Vec<u32>) {
        self.0.append(Direction::Forward, states, found);
    }

    fn append_with_parents(&self, states: &[u32], found: &mut Vec<u32>, parents: &mut Vec<u32>) {
        let ends = self.0.append(Direction::Forward, states, found);
        parents.reserve(found.len() - parents.len());
        (0..).zip(&*ends).for_each(|(parent, &end)| parents.resize(end as usize, parent));
    }

    fn admits(&self, _: u32) -> bool {
        true
    }

    fn may_start(&self, _: u32) -> bool {
        true
    }

    fn properties(&self) -> Properties<'_> {
        Properties {
            bound: None,
            undirected: self.0.space.is_undirected(),
            gapless: false,
            structure: None,
            new_kernel: None,
            max_neighbours: 0,
            is_numbered: true,
            batch: Some(self.0.batch()),
        }
    }
}

impl<P: ValueSpace> Predecessors<u32> for Numbers<'_, P> {
    fn append(&self, states: &[u32], found: &mut Vec<u32>) {
        self.0.append(Direction::Backward, states, found);
    }

    fn pull(&self, _: &[u64], _: usize, _: &mut [u64]) {
        unreachable!("only a bounded space is pulled")
    }
}
