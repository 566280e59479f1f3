//! The layout for a bounded space: a part is a chunk of the bit vector, small enough for memory.
//!
//! A sweep sends no states to a part of its own process. It sends a *request*, and that part then reads the frontier of
//! the source itself. So a process that is alone writes only the new level.

use super::chunk::{Chunk, Record};
use super::exchange::Outbox;
use super::inbox::{Bucket, LARGEST_FRAME};
use super::layout::{Absorbed, Layout, OwnParts, Shared};
use super::places::Places;
use super::segments::Part;
use crate::files::error::StorageError;
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::space::bits::{entry, keep_where, ones};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::dead_words::DeadWords;
use crate::store::graph::{BatchSize, Graph, past_bound};

/// The words that can be swept in the time of pushing one state.
const WORDS_PER_PUSH: u64 = 256;
/// Begins a frame that is a request. The source's number and the ways from it follow, as 32-bit numbers too.
const REQUEST: [u8; 4] = (u32::MAX - 1).to_le_bytes();

/// Each part that moves lead to from some part, with the ways that lead there.
type Targets = Vec<(usize, Vec<u32>)>;

pub(super) struct Dense<'a> {
    graph: &'a dyn DenseGraph,
    shared: Shared<'a>,
    places: &'a Places<'a>,
    chunk_words: usize,
    /// The states that this thread has found in one part.
    found: Chunk,
    /// If parts can be swept: the words in a stretch, and the frontier of a source.
    sweep: Option<(usize, Chunk)>,
    /// Those of the parts that this thread has swept, by their numbers.
    targets: Vec<(usize, Targets)>,
    batch_size: BatchSize,
}

impl<'a> Dense<'a> {
    pub fn new(
        graph: &'a dyn DenseGraph,
        shared: Shared<'a>,
        chunk_words: usize,
        places: &'a Places<'a>,
    ) -> Result<Self, Stop> {
        let chunk = || Chunk::new(chunk_words, shared.budget);
        let stretch = places.sweep.map(|sweep| sweep.stretch()).filter(|&stretch| chunk_words.is_multiple_of(stretch));
        let sweep = stretch.map(|stretch| chunk().map(|frontier| (stretch, frontier))).transpose()?;
        let (targets, batch_size) = Default::default();
        shared.budget.forced().note(if places.split.is_some() { Ran::SplitParts } else { Ran::DenseParts });
        Ok(Self { graph, shared, places, chunk_words, found: chunk()?, sweep, targets, batch_size })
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
        let (places, mut states, mut neighbours) = (self.places, Vec::new(), Vec::new());
        budget.forced().note(Ran::Push);
        Record::read_all(part.frontier.read(folder)?, |record| {
            states.clear();
            let state = |place| S::from_index(places.state(first + place));
            record.each_word(|word, bits| states.extend(ones(word, bits).map(state)));
            let mut rest = &states[..];
            while let Some(batch) = self.batch_size.take(None, &mut rest) {
                graph.neighbours_with_dead(Direction::Forward, batch, &mut neighbours);
                self.batch_size.adjust(batch.len(), &neighbours);
                if places.split.is_some() {
                    neighbours.iter_mut().for_each(|state| *state = place_of(*state, places));
                }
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

    /// Moves whole stretches into the parts of other processes, and sends requests to the rest.
    fn sweep(&mut self, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        self.shared.budget.forced().note(Ran::Sweep);
        let (own, others): (Targets, Targets) = self.targets(number)?.into_iter().partition(|to| outbox.is_own(to.0));
        for (target, ways) in own {
            for ways in ways.chunks(LARGEST_FRAME / 8) {
                let numbers = [number as u32].into_iter().chain(ways.iter().copied()).map(u32::to_le_bytes);
                outbox.send(target, Vec::from_iter([REQUEST].into_iter().chain(numbers)).as_flattened())?;
            }
        }
        if !others.is_empty() {
            self.read_frontier(part)?;
        }
        others.into_iter().try_for_each(|(target, ways)| {
            self.carry(number, target, &ways)?;
            send_chunk(&mut self.found, target, outbox)
        })
    }

    fn targets(&mut self, number: usize) -> Result<Targets, Stop> {
        let (places, sweep) = (self.places, self.places.sweep.expect("the caller checked"));
        let (per_part, targets) = (self.chunk_words / sweep.stretch(), entry(&mut self.targets, number));
        let end = (self.graph.bound() / 64 / sweep.stretch() as u64).min(((number + 1) * per_part) as u64) as usize;
        for way in 0..if targets.is_empty() { sweep.ways() } else { 0 } {
            self.shared.budget.check()?;
            for target in (number * per_part..end).filter_map(|stretch| places.target(stretch, way)) {
                let ways = entry(targets, target / per_part);
                ways.extend((ways.last() != Some(&(way as u32))).then_some(way as u32));
            }
        }
        Ok(targets.clone())
    }

    fn read_frontier(&mut self, source: &Part) -> Result<(), StorageError> {
        let (_, frontier) = self.sweep.as_mut().expect("the caller checked");
        frontier.clear();
        frontier.apply(source.frontier.read(self.shared.folder)?, Chunk::add)
    }

    /// Adds to the found states those that some ways lead to in one part, from the frontier of another, which has been read.
    fn carry(&mut self, source: usize, target: usize, ways: &[u32]) -> Result<(), Stop> {
        let (budget, &(stretch, ref frontier)) = (self.shared.budget, self.sweep.as_ref().expect("the caller checked"));
        let (per_part, isa) = (self.chunk_words / stretch, Isa::of(budget));
        for own in (0..per_part).filter(|own| frontier.may_have_bits(own * stretch, stretch)) {
            budget.check()?;
            let from = (source * per_part + own, &frontier.words[..], own);
            for way in ways.iter().map(|&way| way as usize) {
                let to = self.places.target(from.0, way).map(|to| to.wrapping_sub(target * per_part));
                if let Some(to) = to.filter(|&to| to < per_part) {
                    self.places.carry(way, from, self.found.write(to * stretch, stretch), isa);
                }
            }
        }
        Ok(())
    }

    fn remove_dead(&mut self, number: usize) -> Result<(), Stop> {
        let (budget, first) = (self.shared.budget, self.first_state(number));
        if self.graph.has_dead_rules() {
            for (first_word, line) in self.found.lines() {
                budget.check()?;
                self.graph.clear_dead(first + first_word as u64 * 64, line);
            }
        } else {
            DeadWords::listed(self.places.dead_words()).clear(number * self.chunk_words, &mut self.found.words);
        }
        Ok(())
    }
}

fn place_of<S: State>(state: S, places: &Places) -> S {
    S::from_index(places.place(state.to_index()))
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

/// Sends each place to its part, where a part has `size` states.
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
    fn bound(&self) -> u64;

    fn send(&self, dense: &Dense, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError>;

    fn push(&self, dense: &mut Dense, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError>;

    fn has_dead_rules(&self) -> bool;

    /// Clears the dead states in `words`, which begin at the state `first`.
    fn clear_dead(&self, first: u64, words: &mut [u64]);
}

impl<S: State> DenseGraph for Graph<'_, S> {
    fn bound(&self) -> u64 {
        self.properties.bound.unwrap_or(0)
    }

    fn send(&self, dense: &Dense, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError> {
        let mut places = rows.chunks_exact(size_of::<S>()).map(|row| place_of(S::from_bytes(row), dense.places));
        places.try_for_each(|place| send_states(&[place], dense.first_state(1), self, outbox))
    }

    fn push(&self, dense: &mut Dense, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError> {
        dense.push(self, number, part, outbox)
    }

    fn has_dead_rules(&self) -> bool {
        self.dead.rules().is_some()
    }

    fn clear_dead(&self, first: u64, words: &mut [u64]) {
        for (word, bits) in words.iter_mut().enumerate() {
            let dead = ones(word, *bits).filter(|place| self.dead.contains(S::from_index(first + place)));
            *bits = dead.fold(*bits, |bits, place| bits ^ 1 << (place % 64));
        }
    }
}

impl Layout for Dense<'_> {
    fn send(&mut self, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError> {
        self.graph.send(self, rows, outbox)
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

    fn absorb(
        &mut self,
        number: usize,
        own: OwnParts,
        updates: Bucket,
        out: &mut Absorbed,
    ) -> Result<(), StorageError> {
        let (Shared { folder, inbox, .. }, part) = (self.shared, own.get(number));
        inbox.drain(updates, &mut |mut frame| {
            if let ([REQUEST, source, ways @ ..], _) = frame.as_chunks() {
                let source = u32::from_le_bytes(*source) as usize;
                self.read_frontier(own.get(source))?;
                return Ok(self.carry(
                    source,
                    number,
                    &Vec::from_iter(ways.iter().copied().map(u32::from_le_bytes)),
                )?);
            }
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
        let mut places = words.flat_map(|(word, &bits)| ones(word, bits));
        let _ = places.try_for_each(|place| self.places.offer(first + place, &mut out.summary));
        drop(places);
        if let Some(visited) = &mut out.visited {
            self.found.apply(part.known.read(folder)?, Chunk::add)?;
            self.found.encode(&mut |record| visited.writer()?.put(record))?;
        }
        self.found.clear();
        Ok(())
    }
}
