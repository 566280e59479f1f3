//! What the two layouts of a part have in common.

use super::exchange::Outbox;
use super::folder::Folder;
use super::inbox::{Bucket, Inbox};
use super::segments::{Part, SegmentWriter};
use crate::files::error::StorageError;
use crate::runtime::budget::Budget;
use crate::search::census::FARTHEST;
use crate::space::state::State;

/// What all threads of a census share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub folder: &'a Folder,
    pub inbox: &'a Inbox<'a>,
    pub budget: &'a Budget<'a>,
}

/// The parts of one process of so many.
#[derive(Clone, Copy)]
pub(super) struct OwnParts<'a> {
    pub parts: &'a [Part],
    pub processes: usize,
}

impl<'a> OwnParts<'a> {
    pub fn get(self, number: usize) -> &'a Part {
        &self.parts[number / self.processes]
    }
}

/// One thread's way to expand and absorb parts, with its buffers.
pub(super) trait Layout: Send {
    /// Sends these states, which are rows of bytes, as updates.
    fn send(&mut self, rows: &[u8], outbox: &mut Outbox) -> Result<(), StorageError>;

    /// Sends the neighbours of a part's frontier.
    fn expand(&mut self, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError>;

    /// Writes the updates that are new to `out`. `parts` are all that this process owns.
    fn absorb(
        &mut self,
        number: usize,
        parts: OwnParts,
        updates: Bucket,
        out: &mut Absorbed,
    ) -> Result<(), StorageError>;
}

/// What one thread has absorbed of a level.
pub(super) struct Absorbed<'a> {
    pub frontier: SegmentWriter<'a>,
    /// Only where moves are one-way: the new states together with all earlier ones.
    pub visited: Option<SegmentWriter<'a>>,
    pub summary: Summary,
}

/// How a type of state is stored.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub bytes: usize,
    pub is_less: fn(&[u8], &[u8]) -> bool,
}

/// What a census reports of a level.
pub(super) struct Summary {
    row: Row,
    pub width: u64,
    /// The rows of its least states, in order.
    pub least: Vec<u8>,
}

impl Summary {
    pub fn new(row: Row) -> Self {
        Self { row, width: 0, least: Vec::new() }
    }

    /// Keeps a state if it is among the least so far.
    #[inline]
    pub fn offer<S: State>(&mut self, state: S) {
        let last = self.least.get((FARTHEST - 1) * size_of::<S>()..FARTHEST * size_of::<S>());
        if last.is_none_or(|last| state < S::from_bytes(last)) {
            let mut row = Vec::new();
            state.append_bytes(&mut row);
            self.offer_row(&row);
        }
    }

    /// [`offer`](Self::offer), for the state at a position in a bit vector.
    pub fn offer_index(&mut self, index: u64) {
        self.offer_row(&self.row_of(index));
    }

    /// Has it all its least states, and are they all before this position in a bit vector?
    pub fn is_full_below(&self, index: u64) -> bool {
        let last = self.least.chunks(self.row.bytes).nth(FARTHEST - 1);
        last.is_some_and(|last| (self.row.is_less)(last, &self.row_of(index)))
    }

    fn row_of(&self, index: u64) -> Vec<u8> {
        let mut row = index.to_le_bytes().to_vec();
        row.resize(self.row.bytes, 0);
        row
    }

    fn offer_row(&mut self, row: &[u8]) {
        let place = self.least.chunks(row.len()).take_while(|less| (self.row.is_less)(less, row)).count();
        self.least.splice(place * row.len()..place * row.len(), row.iter().copied());
        self.least.truncate(FARTHEST * row.len());
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.width.to_le_bytes(), &self.least[..]].concat()
    }

    /// Adds the states of another summary, given as its bytes.
    pub fn merge(&mut self, other: &[u8]) {
        self.width += crate::files::header::word(other, 0);
        other[8..].chunks_exact(self.row.bytes).for_each(|row| self.offer_row(row));
    }
}
