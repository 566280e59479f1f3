//! The layout for a bounded space: a part is a chunk of the bit vector, small enough for memory.

use super::chunk::{Chunk, Record};
use super::exchange::Outbox;
use super::inbox::{Bucket, LARGEST_FRAME};
use super::layout::{Absorbed, Layout, Shared};
use super::segments::Part;
use crate::files::error::StorageError;
use crate::kernels::isa::Isa;
use crate::kernels::sweep::Sweep;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::{keep_where, ones};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::{BatchSize, Graph, past_bound};

/// The words that can be swept in the time of pushing one state.
const WORDS_PER_PUSH: u64 = 64;

pub(super) struct Dense<'a> {
    graph: &'a dyn DenseGraph,
    shared: Shared<'a>,
    chunk_words: usize,
    /// The states that this thread has found in one part.
    found: Chunk,
    /// The kernel, and the frontier that it reads.
    sweep: Option<(&'a dyn Sweep, Chunk)>,
    batch_size: BatchSize,
}

impl<'a> Dense<'a> {
    pub fn new(
        graph: &'a dyn DenseGraph,
        shared: Shared<'a>,
        chunk_words: usize,
        sweep: Option<&'a dyn Sweep>,
    ) -> Result<Self, Stop> {
        let chunk = || Chunk::new(chunk_words, shared.budget);
        let sweep = sweep.filter(|sweep| chunk_words.is_multiple_of(sweep.stretch()));
        let sweep = sweep.map(|sweep| chunk().map(|frontier| (sweep, frontier))).transpose()?;
        shared.budget.forced().note(Ran::DenseParts);
        Ok(Self { graph, shared, chunk_words, found: chunk()?, sweep, batch_size: BatchSize::default() })
    }

    fn first_state(&self, part: usize) -> u64 {
        part as u64 * self.chunk_words as u64 * 64
    }

    /// Expands each state. Neighbours in the same part are gathered as bits, and need not be sent one by one.
    fn push<S: State>(
        &mut self,
        graph: &Graph<S>,
        number: usize,
        part: &Part,
        outbox: &mut Outbox,
    ) -> Result<(), StorageError> {
        let (Shared { folder, budget, .. }, first, size) = (self.shared, self.first_state(number), self.first_state(1));
        let (mut states, mut neighbours) = (Vec::new(), Vec::new());
        budget.forced().note(Ran::Push);
        Record::read_all(part.frontier.read(folder)?, |record| {
            states.clear();
            record.each_word(|word, bits| states.extend(ones(word, bits).map(|place| S::from_index(first + place))));
            let mut rest = &states[..];
            while let Some(batch) = self.batch_size.take(None, &mut rest) {
                graph.neighbours_with_dead(Direction::Forward, batch, &mut neighbours);
                self.batch_size.adjust(batch.len(), &neighbours);
                let bound = graph.properties.bound.unwrap_or(0).saturating_sub(first).min(size);
                let place = |state: S| state.to_index().wrapping_sub(first);
                self.found.insert(
                    neighbours
                        .iter()
                        .map(|&state| place(state))
                        .filter(|&place| place < bound)
                        .map(|place| place as u32),
                );
                keep_where(&mut neighbours, |state| place(state) >= bound);
                send_states(&neighbours, size, graph, outbox)?;
                budget.check()?;
            }
            Ok(())
        })?;
        send_chunk(&mut self.found, number, outbox)
    }

    /// Moves whole stretches, into one part after another.
    fn sweep(&mut self, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        let (Shared { folder, budget, .. }, (sweep, frontier)) =
            (self.shared, self.sweep.as_mut().expect("the caller checked"));
        let (stretch, isa) = (sweep.stretch(), Isa::of(budget));
        let (per_part, mut moves) = (self.chunk_words / stretch, BudgetedVec::default());
        budget.forced().note(Ran::Sweep);
        frontier.apply(part.frontier.read(folder)?, Chunk::add)?;
        for source in (0..per_part).filter(|source| frontier.may_have_bits(source * stretch, stretch)) {
            let mut listed = Ok(());
            sweep.targets(number * per_part + source, &mut |target, way| {
                listed = listed.and(moves.push((target, source as u32, way as u32), budget))
            });
            listed?;
        }
        moves.sort_unstable();
        for into_one_part in moves.chunk_by(|a, b| a.0 / per_part == b.0 / per_part) {
            for (turn, &(target, source, way)) in into_one_part.iter().enumerate() {
                budget.check_at(turn)?;
                let out = self.found.write(target % per_part * stretch, stretch);
                sweep.carry(way as usize, &frontier.words[source as usize * stretch..][..stretch], out, isa);
            }
            send_chunk(&mut self.found, into_one_part[0].0 / per_part, outbox)?;
        }
        frontier.clear();
        Ok(())
    }

    fn remove_dead(&mut self, number: usize) -> Result<(), Stop> {
        let (budget, first) = (self.shared.budget, self.first_state(number));
        if self.graph.has_rules() {
            for (first_word, line) in self.found.lines() {
                budget.check()?;
                self.graph.clear_dead(first + first_word as u64 * 64, line);
            }
        } else {
            let (listed, first_word) = (self.graph.listed_dead(budget)?, number * self.chunk_words);
            let inside = listed[listed.partition_point(|&(word, _)| word < first_word)..].iter();
            for &(word, bits) in inside.take_while(|&&(word, _)| word - first_word < self.chunk_words) {
                self.found.words[word - first_word] &= !bits;
            }
        }
        Ok(())
    }
}

/// Sends all of a chunk's states to their part, and empties it.
fn send_chunk(chunk: &mut Chunk, part: usize, outbox: &mut Outbox) -> Result<(), StorageError> {
    let mut frame = Vec::new();
    chunk.encode(&mut |record| {
        if frame.len() + record.len() > LARGEST_FRAME / 2 {
            outbox.send(part, &frame)?;
            frame.clear();
        }
        frame.extend_from_slice(record);
        Ok(())
    })?;
    chunk.clear();
    if frame.is_empty() { Ok(()) } else { outbox.send(part, &frame) }
}

/// Sends each state to its part, where a part has `size` states.
#[inline(never)]
fn send_states<S: State>(states: &[S], size: u64, graph: &Graph<S>, outbox: &mut Outbox) -> Result<(), StorageError> {
    let bound = graph.properties.bound.unwrap_or(0);
    states.iter().try_for_each(|&state| match state.to_index() {
        index if index >= bound => past_bound(state),
        index => outbox.add((index / size) as usize, |bin| Record::list(bin, (index % size) as u32)),
    })
}

/// All that this layout does with states themselves. The rest is compiled once.
pub(super) trait DenseGraph: Sync {
    fn send(&self, rows: &[u8], size: u64, outbox: &mut Outbox) -> Result<(), StorageError>;

    fn push(&self, dense: &mut Dense, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError>;

    fn has_rules(&self) -> bool;

    /// Clears the dead states in `words`, which begin at the state `first`.
    fn clear_dead(&self, first: u64, words: &mut [u64]);

    fn listed_dead(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop>;
}

impl<S: State> DenseGraph for Graph<'_, S> {
    fn send(&self, rows: &[u8], size: u64, outbox: &mut Outbox) -> Result<(), StorageError> {
        rows.chunks_exact(size_of::<S>()).try_for_each(|row| send_states(&[S::from_bytes(row)], size, self, outbox))
    }

    fn push(&self, dense: &mut Dense, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        dense.push(self, number, part, outbox)
    }

    fn has_rules(&self) -> bool {
        self.dead.rules().is_some()
    }

    fn clear_dead(&self, first: u64, words: &mut [u64]) {
        for (word, bits) in words.iter_mut().enumerate() {
            let dead = ones(word, *bits).filter(|place| self.dead.contains(S::from_index(first + place)));
            *bits = dead.fold(*bits, |bits, place| bits ^ 1 << (place % 64));
        }
    }

    fn listed_dead(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop> {
        self.dead.words(budget)
    }
}

impl Layout for Dense<'_> {
    fn send(&mut self, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError> {
        self.graph.send(rows, self.first_state(1), outbox)
    }

    fn expand(&mut self, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        let is_thick =
            self.shared.budget.forced().sweeps.unwrap_or(part.width >= self.chunk_words as u64 / WORDS_PER_PUSH);
        if is_thick && self.sweep.is_some() {
            self.sweep(number, part, outbox)
        } else {
            self.graph.push(self, number, part, outbox)
        }
    }

    fn absorb(&mut self, number: usize, part: &Part, updates: Bucket, out: &mut Absorbed) -> Result<(), StorageError> {
        let Shared { folder, inbox, .. } = self.shared;
        inbox.drain(updates, &mut |mut frame| {
            std::iter::from_fn(|| Record::take(&mut frame)).for_each(|record| self.found.add(record));
            Ok(())
        })?;
        for segment in [&part.known].into_iter().chain(out.visited.is_none().then_some(&part.frontier)) {
            self.found.apply(segment.read(folder)?, Chunk::remove)?;
        }
        self.remove_dead(number)?;
        out.summary.width += self.found.encode(&mut |record| out.frontier.writer()?.put(record))?;
        let first = self.first_state(number);
        let words = self.found.lines().flat_map(|(first_word, line)| (first_word..).zip(&*line));
        words.flat_map(|(word, &bits)| ones(word, bits)).all(|place| out.summary.offer_index(first + place));
        if let Some(visited) = &mut out.visited {
            self.found.apply(part.known.read(folder)?, Chunk::add)?;
            self.found.encode(&mut |record| visited.writer()?.put(record))?;
        }
        self.found.clear();
        Ok(())
    }
}
