//! One side of a search: a ball of states that grows a level at a time.
//!
//! A side starts small, in [`Marks`] or a [`Hashed`] set, where one thread takes its levels in the order of their
//! discovery. Wide levels of a hashed set are shared among threads. A side in a bounded space moves into [`Bits`] once
//! it has visited enough to repay them, so a short query in a huge space touches little memory.

use std::ops::{ControlFlow, Range};

use super::bits::{Bits, Sieve};
use super::found::Found;
use super::graph::{BatchSize, Graph};
use super::hashed::Hashed;
use super::level::{Batch, Level, LevelLists, WIDE};
use super::marks::Marks;
#[cfg(feature = "dials")]
use super::parity::ParityBits;
use super::select::{gather, keep_least};
#[cfg(feature = "dials")]
use super::steps::wants_sweep;
use super::visited::VisitedSet;
use crate::kernels::kernel::Kernel;
use crate::kernels::windows::LEVELS;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The most moves that a search goes, so that one more, its lower bound, still fits in 32 bits.
pub(crate) const MAX_DEPTH: u32 = u32::MAX - 1;
/// Small batches let a level end soon after the sides meet.
const IN_ORDER_BATCH: usize = 32;
/// A hashed side moves into bits when it is about to visit one state in this many. Hashing them takes as long as
/// the system needs to hand out the bit vectors' pages.
const DENSITY_FOR_BITS: u64 = 2048;
/// A census is not split by parity if more than one state in this many is dead. They may make a maze, whose levels are
/// too thin to sweep.
const STATES_PER_DEAD: u64 = 256;
/// It is split once its frontier has a move for every so many states of the space. Hashing those takes as long as a sweep.
const STATES_PER_HASHED_MOVE: u64 = 8192;
/// Bits record no parents, so walking back through them expands each state again. A side that records parents keeps
/// them for at least this many states.
const LEAST_WITH_PARENTS: u64 = 1 << 16;

/// What a side remembers of the levels behind its frontier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only that they were visited.
    #[default]
    Nothing,
    /// Enough to walk back from the frontier.
    Path,
    /// Each level as a list.
    Levels,
    /// Each state's exact depth.
    Depths,
}

/// How much a side may spend on storage that it keeps from one search to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storage {
    /// The largest bound that gets marks, which cost four bytes a state.
    pub marks_up_to: u64,
}

impl Storage {
    pub const ONE_QUERY: Self = Self { marks_up_to: 1 << 16 };
    pub const MANY_QUERIES: Self = Self { marks_up_to: 1 << 23 };
}

/// The set that is in use. Marks and the hashed set are kept beside it, so that the next search finds their memory.
pub(super) enum Store {
    Marks,
    Hashed,
    Bits(Box<Bits>),
}

pub(crate) struct Side<S> {
    pub(super) direction: Direction,
    pub(super) keep: Keep,
    storage: Storage,
    pub(super) store: Store,
    pub(super) marks: Marks,
    hashed: Hashed<S>,
    /// Level 0 is always the first of a side that keeps any.
    pub(super) lists: LevelLists<S>,
    /// Does the next level record each state's parent?
    records_parents: bool,
    /// The bound of the space, while a move into bits is still possible.
    pending_bound: Option<u64>,
    /// Have all levels so far been taken by one thread, in order? This decides which path is found, so it depends on
    /// the space and the widths of the levels, and never on which storage there was room for.
    in_order: bool,
    /// Is the space small enough for marks, whether or not there was room for them?
    is_small: bool,
    depth: u32,
    width: u64,
    visited: u64,
    batch: Batch<S>,
}

impl<S: State> Side<S> {
    pub fn new(direction: Direction, storage: Storage) -> Self {
        Self {
            direction,
            keep: Keep::Nothing,
            storage,
            store: Store::Hashed,
            marks: Marks::default(),
            hashed: Hashed::default(),
            lists: LevelLists::new(),
            records_parents: false,
            pending_bound: None,
            in_order: true,
            is_small: false,
            depth: 0,
            width: 0,
            visited: 0,
            batch: Batch::default(),
        }
    }

    /// Forgets everything but the buffers, and makes those of `sources` that are `usable` level 0.
    pub fn reset(
        &mut self,
        graph: &Graph<S>,
        sources: &[S],
        usable: &dyn Fn(S) -> bool,
        keep: Keep,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.release();
        self.records_parents = keep == Keep::Path && !graph.is_reversible();
        self.keep = if self.records_parents { Keep::Levels } else { keep };
        let fits = |bound| !sources.is_empty() && sources.iter().all(|&s| s.to_index() < bound || !usable(s));
        let bound = graph.properties.bound.filter(|&bound| fits(bound));
        self.pending_bound = bound.filter(|_| budget.forced().bits != Some(false));
        let is_numbered = graph.properties.is_numbered;
        self.is_small = is_numbered || self.may_have_marks(bound, budget);
        if is_numbered {
            self.marks.reset_numbered();
            self.marks.cover(sources, budget)?;
        }
        if is_numbered || bound.is_some_and(|bound| self.is_small && self.marks.reset(bound, budget)) {
            self.store = Store::Marks;
        }
        (self.in_order, self.depth, self.width, self.batch.size) = (true, 0, 0, BatchSize::default());
        self.lists.open_level(budget)?;
        for (turn, batch) in sources.chunks(64).enumerate() {
            budget.check_at(turn)?;
            let found = &mut self.batch.found;
            found.clear();
            found.states.extend(batch.iter().copied().filter(|&source| usable(source)));
            match self.store {
                Store::Marks => self.marks.keep_new(found, 0),
                _ => self.hashed.keep_new(found, budget)?,
            }
            self.lists.append(&found.states, budget)?;
        }
        if self.records_parents {
            self.lists.parents.resize(self.lists.states.len(), 0, budget)?;
        }
        self.width = self.lists.states.len() as u64;
        self.visited = self.width;
        Ok(())
    }

    fn may_have_marks(&self, bound: Option<u64>, budget: &Budget) -> bool {
        let largest = budget.forced().marks.map_or(self.storage.marks_up_to, |marks| u64::from(marks) << 23);
        bound.is_some_and(|bound| bound <= largest)
    }

    /// A side in this graph is sure to stay in order while its frontiers are narrower than this.
    pub fn ordered_width(&self, graph: &Graph<S>, budget: &Budget) -> u64 {
        match (self.may_have_marks(graph.properties.bound, budget), budget.forced().bits) {
            (true, None) => width_that_leaves_marks(graph),
            (true, Some(false)) => u64::MAX,
            _ => 0,
        }
    }

    /// Gives back what a large search took, and keeps the small buffers that the next search would ask for again.
    pub fn release(&mut self) {
        const KEPT_BYTES: usize = 4 << 20;
        self.store = Store::Hashed;
        self.hashed.clear();
        self.lists.clear(KEPT_BYTES);
        if self.batch.found.states.capacity() * size_of::<S>() > KEPT_BYTES / 16 {
            self.batch.found = Found::default();
        }
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    #[cfg(test)]
    pub fn set_depth(&mut self, depth: u32) {
        self.depth = depth;
    }

    /// The number of states in the frontier.
    pub fn width(&self) -> u64 {
        self.width
    }

    pub fn is_in_order(&self) -> bool {
        self.in_order
    }

    #[inline]
    pub fn contains(&self, state: S) -> bool {
        match &self.store {
            Store::Marks => self.marks.contains(state),
            Store::Hashed => self.hashed.contains(state),
            Store::Bits(bits) => bits.contains(state),
        }
    }

    /// The first of `states` that this side has visited.
    #[inline]
    pub fn first_within(&self, states: &[S]) -> Option<S> {
        match self.store {
            Store::Marks => states.iter().copied().find(|&state| self.marks.contains(state)),
            _ => states.iter().copied().find(|&state| self.contains(state)),
        }
    }

    /// A listed level: any level under [`Keep::Levels`], and level 0 under all but [`Keep::Nothing`].
    pub fn level(&self, depth: u32) -> &[S] {
        self.lists.level(depth as usize)
    }

    /// Adds the next level.
    ///
    /// While the side is in order, `observe` sees each batch expanded with the states that it discovered, and may end
    /// the level early. `singly` keeps the side in order and makes each batch one state.
    #[inline]
    pub fn advance(
        &mut self,
        graph: &Graph<S>,
        singly: bool,
        budget: &Budget,
        mut observe: impl FnMut(&[S], &[S]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        if !singly && self.wants_bits(graph, budget) {
            self.move_into_bits(graph, budget);
        }
        let is_wide = self.width >= WIDE || budget.forced().is_parallel;
        self.in_order &= singly || self.is_small || !is_wide;
        self.records_parents &= self.width <= u64::from(u32::MAX);
        let in_order = self.in_order;
        self.batch.most_states = if singly {
            1
        } else if in_order {
            graph.properties.batch.unwrap_or(IN_ORDER_BATCH)
        } else {
            usize::MAX
        };
        let mut level = Level {
            graph,
            direction: self.direction,
            budget,
            depth: self.depth + 1,
            frontier_width: self.width,
            visited: self.visited,
            width: 0,
            unexpanded: self.open_level(budget)?,
            lists: &mut self.lists,
            is_shared: is_wide && !in_order,
            records_parents: self.records_parents,
            batch: &mut self.batch,
        };
        let observe = in_order.then_some(&mut observe);
        match &mut self.store {
            Store::Marks => self.marks.take_level(&mut level, observe)?,
            Store::Hashed => self.hashed.take_level(&mut level, observe)?,
            Store::Bits(bits) => bits.take_level(&mut level, observe)?,
        }
        (self.depth, self.width, self.visited) = (level.depth, level.width, self.visited + level.width);
        if let (Store::Bits(bits), Keep::Levels) = (&self.store, self.keep) {
            let states = bits.frontier().flat_map(|(word, bits)| ones(word, bits)).map(S::from_index);
            self.lists.open_level(budget)?;
            self.lists.states.reserve(self.width as usize, budget)?.extend(states);
        }
        Ok(())
    }

    /// Adds several levels, if that is quicker than adding each and stays within `max_depth`. Returns their widths.
    #[inline]
    pub fn advance_several(
        &mut self,
        graph: &Graph<S>,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Option<[u64; LEVELS]>, Stop> {
        let is_allowed = max_depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH).saturating_sub(self.depth) >= LEVELS as u32;
        let (Store::Bits(bits), Keep::Nothing, true) = (&mut self.store, self.keep, is_allowed) else {
            return Ok(None);
        };
        Ok(bits.take_windows(graph, self.width, budget)?.inspect(|widths| {
            (self.depth, self.width) = (self.depth + LEVELS as u32, widths[LEVELS - 1]);
            self.visited += widths.iter().sum::<u64>();
        }))
    }

    /// Starts a new level in the lists, and returns where the frontier lies in them.
    #[inline]
    fn open_level(&mut self, budget: &Budget) -> Result<Range<usize>, Stop> {
        if matches!(self.store, Store::Bits(_)) {
            return Ok(0..0);
        } else if self.keep == Keep::Nothing && self.pending_bound.is_none() {
            self.lists.keep_last(self.width as usize);
        }
        let end = self.lists.states.len();
        self.lists.open_level(budget).map(|()| end - self.width as usize..end)
    }

    #[inline]
    fn wants_bits(&self, graph: &Graph<S>, budget: &Budget) -> bool {
        let Some(bound) = self.pending_bound else { return false };
        budget.forced().bits.unwrap_or(if self.is_small {
            self.width >= width_that_leaves_marks(graph)
        } else {
            let least = if self.records_parents { LEAST_WITH_PARENTS } else { 0 };
            self.visited + 2 * self.width >= least.max(bound / DENSITY_FOR_BITS)
        })
    }

    /// Moves into bit vectors, or stays as it is for good if they do not fit.
    pub fn move_into_bits(&mut self, graph: &Graph<S>, budget: &Budget) {
        let Some(bound) = self.pending_bound.take() else { return };
        let planes = match self.keep {
            Keep::Nothing | Keep::Levels => 0,
            // Where every move can be undone, neighbours differ in depth by at most one, and two bits tell them apart.
            Keep::Path if graph.properties.undirected => 2,
            Keep::Path | Keep::Depths => u32::BITS,
        };
        if let Ok(mut bits) = Bits::from_levels(bound, planes, (&self.lists, self.depth), budget) {
            bits.kernel = graph.properties.kernel(self.direction);
            (self.store, self.hashed) = (Store::Bits(Box::new(bits)), Hashed::default());
        }
        (self.in_order, self.records_parents) = (false, false);
    }

    /// Gives up the side's states for a census to go on with, if they can be split by parity and a sweep is due.
    #[cfg(feature = "dials")]
    #[inline]
    pub fn split_by_parity(&mut self, graph: &Graph<S>, budget: &Budget) -> Option<ParityBits> {
        let (bound, forced) = (self.pending_bound?, budget.forced());
        let is_due = self.wants_bits(graph, budget) && wants_sweep(graph, self.width, bound / 64, budget);
        let has_many_moves =
            self.width.saturating_mul(graph.properties.max_neighbours as u64) >= bound / STATES_PER_HASHED_MOVE;
        let is_early = has_many_moves && !self.is_small && (forced.bits, forced.sweeps) == (None, None);
        let most_dead = (bound / STATES_PER_DEAD) as usize;
        if !(is_due || is_early) || graph.dead.rules().is_some() || graph.dead.iter().size_hint().0 > most_dead {
            return None;
        }
        ParityBits::from_levels(graph, (&self.lists, self.depth), budget).inspect(|_| self.release())
    }

    /// The bit vectors, if the side has moved into them.
    pub fn take_bits(&mut self) -> Option<Bits> {
        self.hashed.clear();
        match std::mem::replace(&mut self.store, Store::Hashed) {
            Store::Bits(bits) => Some(*bits),
            _ => None,
        }
    }

    /// Replaces `least` by the `count` least states of the frontier, in order.
    pub fn least_of_frontier(&self, count: usize, least: &mut Vec<S>) {
        least.clear();
        match &self.store {
            Store::Bits(bits) => least.extend(bits.least_of_frontier(count).into_iter().map(S::from_index)),
            _ => keep_least(self.lists.last(), count, least, S::sort),
        }
    }

    /// Replaces `hits` by the states of the frontier that pass `test`, in order: `all` of them, or just the least.
    pub fn select(
        &self,
        test: impl Fn(S) -> bool + Sync,
        all: bool,
        hits: &mut BudgetedVec<S>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if let Store::Bits(bits) = &self.store {
            let passing = |word, bits| {
                ones(word, bits).fold(0, |hits, index| hits | u64::from(test(S::from_index(index))) << (index % 64))
            };
            return select_bits(bits, Sieve::Test(&passing), all, hits, budget);
        }
        let tasks = self.lists.last().chunks(budget.task_size(WIDE as usize));
        gather(tasks, self.width >= WIDE * 8, all, hits, budget, &|states, hit| {
            states.iter().copied().filter(|&state| test(state)).try_for_each(hit)
        })
    }

    /// Like [`select`](Self::select), for the states in which this side's new level meets the other side.
    pub fn meet(&self, other: &Self, all: bool, hits: &mut BudgetedVec<S>, budget: &Budget) -> Result<(), Stop> {
        // The sides were apart a level ago, so they can meet only in both frontiers, and either can be the one scanned.
        match (&self.store, &other.store) {
            (Store::Bits(own), Store::Bits(theirs)) => select_bits(own, Sieve::Within(theirs), all, hits, budget),
            _ => {
                let (scanned, asked) = if other.width < self.width { (other, self) } else { (self, other) };
                scanned.select(|state| asked.contains(state), all, hits, budget)
            }
        }
    }
}

fn select_bits<S: State>(
    bits: &Bits,
    sieve: Sieve,
    all: bool,
    hits: &mut BudgetedVec<S>,
    budget: &Budget,
) -> Result<(), Stop> {
    let indices = bits.select(sieve, all, budget)?;
    hits.clear();
    hits.reserve(indices.len(), budget).map(|hits| hits.extend(indices.iter().map(|&index| S::from_index(index))))
}

/// Marks are the fastest store for one thread, so only a kernel or many threads can beat them.
#[inline]
fn width_that_leaves_marks<S: State>(graph: &Graph<S>) -> u64 {
    if graph.properties.structure.is_some_and(Kernel::exists_for) { WIDE / 4 } else { WIDE * 16 }
}
