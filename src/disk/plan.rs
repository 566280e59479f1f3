//! Divides the memory limit among a census's buffers, and the states into parts.

use super::inbox::LARGEST_FRAME;
use crate::kernels::parity::ParitySplit;
use crate::kernels::sweep::Sweep;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;

/// What a thread needs to read and write files, and for a batch of neighbours.
const THREAD_BUFFERS: usize = 1 << 20;
/// A thread is worth starting only if the limit has so much for it.
const LEAST_PER_THREAD: usize = 4 * THREAD_BUFFERS;
/// Smaller bins would make short writes.
const LEAST_BIN: usize = 4 << 10;
/// A larger chunk is slow, since it falls out of the cache. It is used only to keep the number of parts down.
const FAST_CHUNK_WORDS: u64 = 1 << 20;
/// Places within a chunk are 32 bits.
const MOST_CHUNK_WORDS: u64 = 1 << 26;
/// A thread has so many parts if possible, so that all threads finish a level at about the same time.
const PARTS_PER_THREAD: u64 = 8;
/// Parts by hash, over all processes. More would make smaller bins, and so more messages and writes.
const SPARSE_PARTS: usize = 256;

/// How the states are divided. It is fixed when a census begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    pub parts: usize,
    /// The words in each part's bit vector, or 0 if parts go by hash.
    pub chunk_words: usize,
    /// Are the [places](super::places) of the states split by parity? Each part is then in one half.
    pub is_split: bool,
}

/// Marks a geometry that is split, in its second word.
const SPLIT: u64 = 1 << 32;

impl Geometry {
    pub fn to_words(self) -> [u64; 2] {
        [self.parts as u64, self.chunk_words as u64 + u64::from(self.is_split) * SPLIT]
    }

    pub fn from_words([parts, second]: [u64; 2]) -> Option<Self> {
        let (chunk_words, is_split) = (second & !SPLIT, second & SPLIT != 0);
        let is_sound = (1..1 << 32).contains(&parts) && chunk_words <= MOST_CHUNK_WORDS;
        is_sound.then_some(Self { parts: parts as usize, chunk_words: chunk_words as usize, is_split })
    }

    /// How many parts a process owns.
    pub fn share(self, (rank, processes): (usize, usize)) -> usize {
        self.parts.saturating_sub(rank).div_ceil(processes)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub threads: usize,
    /// The bytes that the plan divides.
    pub memory: usize,
}

impl Plan {
    pub fn new(budget: &Budget) -> Self {
        let memory = budget.memory_limit().saturating_sub(budget.memory_budget().held());
        Self { threads: budget.thread_count(true).min(memory / LEAST_PER_THREAD).max(1), memory }
    }

    /// The bytes for updates that wait in memory.
    pub fn inbox_bytes(self) -> usize {
        self.memory / 8
    }

    /// The bytes for each thread's chunks, or for the updates that it sorts.
    pub fn work_bytes(self) -> usize {
        self.memory / 2 / self.threads
    }

    /// The bytes at which a bin is sent. It may have room for twice as many.
    pub fn bin_bytes(self, parts: usize) -> usize {
        1 << (self.all_bin_bytes() / parts).clamp(64, LARGEST_FRAME / 2).ilog2()
    }

    fn all_bin_bytes(self) -> usize {
        self.memory / 16 / self.threads
    }

    /// Counts the buffers that do not count themselves.
    pub fn reserve(self, parts: usize, budget: &Budget) -> Result<Reservation, Stop> {
        Reservation::new(
            self.inbox_bytes() + self.threads * (THREAD_BUFFERS + 2 * parts * self.bin_bytes(parts)),
            budget,
        )
    }

    /// Chunks of a bit vector if the space has a `bound` and they fit, and otherwise parts by hash.
    pub fn geometry(
        self,
        bound: Option<u64>,
        (sweep, split): (Option<&dyn Sweep>, Option<&ParitySplit>),
        processes: usize,
    ) -> Geometry {
        let most_parts = (self.all_bin_bytes() / LEAST_BIN).max(processes);
        let dense = |sweep: Option<&dyn Sweep>, is_split| {
            let (words, stretch) = (bound?.div_ceil(64).max(1), sweep.map_or(1, Sweep::stretch) as u64);
            // A sweep has two chunks, and each is allocated with room to align it.
            let room = (self.work_bytes() as u64 / 8 / 3).min(MOST_CHUNK_WORDS) / stretch;
            let even = words.div_ceil(PARTS_PER_THREAD * (self.threads * processes) as u64).min(FAST_CHUNK_WORDS);
            let (least, best) = (words.div_ceil(most_parts as u64).div_ceil(stretch), (even / stretch).min(room));
            let aligned = |most: u64| sweep.map_or(most, |sweep| sweep.aligned(most.max(1) as usize) as u64);
            let fits = |stretches: &u64| (least..=room).contains(stretches);
            let sizes = [aligned(best), if is_split { aligned(room.min(words / stretch / 2)) } else { least }];
            let chunk = sizes.into_iter().find(fits)? * stretch;
            Some(Geometry { parts: words.div_ceil(chunk) as usize, chunk_words: chunk as usize, is_split })
        };
        let sparse_parts = SPARSE_PARTS.max(PARTS_PER_THREAD as usize * self.threads * processes);
        split.and_then(|split| dense(Some(&*split.sweep), true)).or_else(|| dense(sweep, false)).unwrap_or(Geometry {
            parts: sparse_parts.min(most_parts / 4).max(1).next_multiple_of(processes),
            chunk_words: 0,
            is_split: false,
        })
    }
}
