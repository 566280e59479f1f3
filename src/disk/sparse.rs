//! The layout for any space: a part is the states with certain hashes, kept in order of their hashes.

use super::exchange::Outbox;
use super::inbox::{Bucket, LARGEST_FRAME};
use super::layout::{Absorbed, Layout, OwnParts, Shared};
use super::segments::{Part, SegmentWriter};
use crate::files::error::StorageError;
use crate::files::reader::BlockReader;
use crate::runtime::forced::Ran;
use crate::runtime::lots::mix;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::{BatchSize, Graph};

/// Updates that do not fit in memory are split by so many more bits of their keys.
const SPLIT_BITS: u32 = 4;
/// Updates are first scattered by at most so many bits, which leaves short runs to sort.
const SCATTER_BITS: u32 = 14;

pub(super) struct Sparse<'a, S> {
    graph: &'a Graph<'a, S>,
    shared: Shared<'a>,
    parts: usize,
    /// The most updates that are sorted at once.
    capacity: usize,
    updates: BudgetedVec<S>,
    sorted: BudgetedVec<S>,
    batch_size: BatchSize,
}

/// A state's part, and its key within that. Stored files depend on this.
#[inline(always)]
fn locate<S: State>(state: S, parts: usize) -> (usize, u64) {
    let hash = (0..S::WIDTH).step_by(64).fold(0, |hash, shift| mix(hash ^ state.bits_at(shift)));
    let scaled = u128::from(hash) * parts as u128;
    ((scaled >> 64) as usize, scaled as u64)
}

/// This is no closure, so that one sort serves all state types.
#[inline]
fn key_of(&(key, _): &(u64, usize)) -> u64 {
    key
}

/// A segment that is read in step with the sorted updates.
struct Known<S> {
    reader: Option<BlockReader>,
    parts: usize,
    /// The next state, after its key.
    head: Option<(u64, S)>,
}

impl<S: State> Known<S> {
    fn new(reader: Option<BlockReader>, parts: usize) -> Result<Self, StorageError> {
        let mut known = Self { reader, parts, head: None };
        known.advance().map(|()| known)
    }

    #[inline]
    fn advance(&mut self) -> Result<(), StorageError> {
        let bytes = self
            .reader
            .as_mut()
            .filter(|reader| reader.left() > 0)
            .map(|reader| reader.take(size_of::<S>()))
            .transpose()?;
        self.head = bytes.map(S::from_bytes).map(|state| (locate(state, self.parts).1, state));
        Ok(())
    }

    /// Passes the states before `wanted`, or all if there is none, and copies them to any `copy`. Is `wanted` next?
    #[inline]
    fn seek(&mut self, wanted: Option<(u64, S)>, copy: &mut Option<SegmentWriter>) -> Result<bool, StorageError> {
        while let Some((_, state)) = self.head.filter(|&head| wanted.is_none_or(|wanted| head < wanted)) {
            if let Some(copy) = copy {
                copy.writer()?.put_state(state)?;
            }
            self.advance()?;
        }
        Ok(self.head == wanted)
    }
}

impl<'a, S: State> Sparse<'a, S> {
    pub fn new(graph: &'a Graph<'a, S>, shared: Shared<'a>, parts: usize, work_bytes: usize) -> Self {
        let capacity = shared.budget.task_size(work_bytes / size_of::<S>() / 9 * 4).max(8);
        shared.budget.forced().note(Ran::SparseParts);
        Self {
            graph,
            shared,
            parts,
            capacity,
            updates: BudgetedVec::default(),
            sorted: BudgetedVec::default(),
            batch_size: BatchSize::default(),
        }
    }

    #[inline(never)]
    fn send_states(&self, states: &[S], outbox: &mut Outbox) -> Result<(), StorageError> {
        states.iter().try_for_each(|&state| outbox.add(locate(state, self.parts).0, |bin| state.append_bytes(bin)))
    }

    /// Shows a bucket's states in order, each once, some at a time. Their keys agree in their first `known_bits`.
    fn in_order(
        &mut self,
        bucket: Bucket,
        known_bits: u32,
        visit: &mut dyn FnMut(&[S]) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let (Shared { inbox, budget, .. }, count) = (self.shared, bucket.bytes / size_of::<S>() as u64);
        let fits = count <= self.capacity as u64 || known_bits + SPLIT_BITS > 64 - SCATTER_BITS;
        let (mut smaller, room) =
            (<[Bucket; 1 << SPLIT_BITS]>::default(), if fits { count as usize } else { self.capacity });
        if self.updates.as_vec_mut().capacity() < room {
            // Growing in place could take twice what is needed.
            (self.updates, self.sorted) = Default::default();
            self.updates.reserve(room.max((room + room / 4).min(self.capacity)), budget)?;
            self.sorted.reserve(self.updates.as_vec_mut().capacity(), budget)?;
        }
        inbox.drain(bucket, &mut |mut frame| {
            while !frame.is_empty() {
                if self.updates.len() == room {
                    self.split(known_bits, &mut smaller)?;
                }
                let taken = frame
                    .split_off(..frame.len().min((room - self.updates.len()) * size_of::<S>()))
                    .unwrap_or_default();
                self.updates.as_vec_mut().extend(taken.chunks_exact(size_of::<S>()).map(S::from_bytes));
            }
            Ok(())
        })?;
        if fits {
            self.sort(known_bits)?;
            return visit(&self.sorted);
        }
        self.split(known_bits, &mut smaller)?;
        smaller
            .into_iter()
            .filter(|bucket| bucket.bytes > 0)
            .try_for_each(|bucket| self.in_order(bucket, known_bits + SPLIT_BITS, visit))
    }

    /// Moves the updates, less repeats, into the buckets for the next bits of their keys.
    fn split(&mut self, known_bits: u32, smaller: &mut [Bucket]) -> Result<(), StorageError> {
        self.shared.budget.forced().note(Ran::Split);
        self.sort(known_bits)?;
        let (bucket_of, mut frame) =
            (|state| (locate(state, self.parts).1 << known_bits >> (64 - SPLIT_BITS)) as usize, Vec::new());
        for run in self.sorted.chunk_by(|&a, &b| bucket_of(a) == bucket_of(b)) {
            for states in run.chunks((LARGEST_FRAME / 2).div_ceil(size_of::<S>())) {
                frame.clear();
                states.iter().for_each(|state| state.append_bytes(&mut frame));
                self.shared.inbox.add_to(&mut smaller[bucket_of(run[0])], &frame)?;
            }
        }
        Ok(())
    }

    /// Moves the updates into `sorted`, in order and each once.
    fn sort(&mut self, known_bits: u32) -> Result<(), Stop> {
        let (budget, key) = (self.shared.budget, |state| locate(state, self.parts).1);
        let bits = (self.updates.len() / 4).max(2).ilog2().min(SCATTER_BITS);
        let (run_of, mut ends) = (|state| (key(state) << known_bits >> (64 - bits)) as usize, vec![0; 1 << bits]);
        self.updates.iter().for_each(|&state| ends[run_of(state)] += 1);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.sorted.resize(self.updates.len(), S::EMPTY, budget)?;
        for (turn, &state) in self.updates.iter().enumerate() {
            budget.check_at(turn)?;
            let end = &mut ends[run_of(state)];
            self.sorted[*end] = state;
            *end += 1;
        }
        let (mut start, mut kept, mut keyed) = (0, 0, BudgetedVec::default());
        for (turn, end) in ends.into_iter().enumerate() {
            budget.check_at(turn)?;
            keyed.clear();
            keyed.reserve(end - start, budget)?.extend((start..end).map(|place| (key(self.sorted[place]), place)));
            keyed.sort_unstable_by_key(key_of);
            // Different states seldom share a key.
            if keyed.windows(2).any(|two| two[0].0 == two[1].0 && self.sorted[two[0].1] != self.sorted[two[1].1]) {
                sort_seldom(&mut keyed, |a, b| (a.0, &self.sorted[a.1]).cmp(&(b.0, &self.sorted[b.1])));
            }
            for &(_, place) in keyed.iter() {
                self.updates[kept] = self.sorted[place];
                kept += usize::from(kept == 0 || self.updates[kept - 1] != self.updates[kept]);
            }
            start = end;
        }
        std::mem::swap(&mut self.updates, &mut self.sorted);
        self.sorted.as_vec_mut().truncate(kept);
        self.updates.clear();
        Ok(())
    }
}

impl<S: State> Layout for Sparse<'_, S> {
    fn send(&mut self, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError> {
        rows.chunks_exact(size_of::<S>()).try_for_each(|row| self.send_states(&[S::from_bytes(row)], outbox))
    }

    fn expand(&mut self, _: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        let (Shared { folder, budget, .. }, mut states, mut neighbours) = (self.shared, Vec::new(), Vec::new());
        let Some(mut reader) = part.frontier.read(folder)? else { return Ok(()) };
        while let count @ 1.. = reader.left().min((self.batch_size.batch(self.graph) * size_of::<S>()) as u64) as usize
        {
            states.clear();
            states.extend(reader.take(count)?.chunks_exact(size_of::<S>()).map(S::from_bytes));
            self.graph.neighbours(Direction::Forward, &states, &mut neighbours);
            self.batch_size.adjust(states.len(), &neighbours);
            self.send_states(&neighbours, outbox)?;
            budget.check()?;
        }
        Ok(())
    }

    fn absorb(
        &mut self,
        number: usize,
        own: OwnParts,
        updates: Bucket,
        out: &mut Absorbed,
    ) -> Result<(), StorageError> {
        let (Shared { folder, budget, .. }, part, parts) = (self.shared, own.get(number), self.parts);
        let mut known = Known::new(part.known.read(folder)?, parts)?;
        let mut frontier = Known::new(if out.visited.is_none() { part.frontier.read(folder)? } else { None }, parts)?;
        self.in_order(updates, 0, &mut |states| {
            for (turn, &state) in states.iter().enumerate() {
                budget.check_at(turn)?;
                let wanted = Some((locate(state, parts).1, state));
                if !known.seek(wanted, &mut out.visited)? && !frontier.seek(wanted, &mut None)? {
                    out.summary.width += 1;
                    out.summary.offer(state);
                    [&mut out.frontier]
                        .into_iter()
                        .chain(&mut out.visited)
                        .try_for_each(|segment| segment.writer()?.put_state(state))?;
                }
            }
            Ok(())
        })?;
        if out.visited.is_some() { known.seek(None, &mut out.visited).map(drop) } else { Ok(()) }
    }
}
