//! What the two layouts of a part have in common.

use super::exchange::Outbox;
use super::folder::Folder;
use super::inbox::{Bucket, Inbox};
use super::segments::{Part, SegmentWriter};
use crate::files::error::StorageError;
use crate::runtime::budget::Budget;
use crate::search::census::FARTHEST;
use crate::space::state::State;
use crate::store::graph::Graph;

/// What all threads of a census share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, S> {
    pub graph: Graph<'a, S>,
    pub folder: &'a Folder,
    pub inbox: &'a Inbox<'a>,
    pub budget: &'a Budget<'a>,
}

/// One thread's way to expand and absorb parts, with its buffers.
pub(super) trait Layout<S>: Send {
    /// Sends these states as updates.
    fn send(&mut self, states: &[S], outbox: &mut Outbox) -> Result<(), StorageError>;

    /// Sends the neighbours of a part's frontier.
    fn expand(&mut self, number: usize, part: &Part, outbox: &mut Outbox) -> Result<(), StorageError>;

    /// Writes the updates that are new to `out`.
    fn absorb(
        &mut self,
        number: usize,
        part: &Part,
        updates: Bucket,
        out: &mut Absorbed<S>,
    ) -> Result<(), StorageError>;
}

/// What one thread has absorbed of a level.
pub(super) struct Absorbed<'a, S> {
    pub frontier: SegmentWriter<'a>,
    /// Only where moves are one-way: the new states together with all earlier ones.
    pub visited: Option<SegmentWriter<'a>>,
    pub summary: Summary<S>,
}

/// What a census reports of a level.
pub(super) struct Summary<S> {
    pub width: u64,
    /// Its least states, in order.
    pub least: Vec<S>,
}

impl<S: State> Summary<S> {
    pub fn new() -> Self {
        Self { width: 0, least: Vec::new() }
    }

    /// Keeps a state if it is among the least so far, and says whether it is.
    #[inline]
    pub fn offer(&mut self, state: S) -> bool {
        let is_among_least = self.least.get(FARTHEST - 1).is_none_or(|&last| state < last);
        if is_among_least {
            self.least.insert(self.least.partition_point(|&less| less < state), state);
            self.least.truncate(FARTHEST);
        }
        is_among_least
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.width.to_le_bytes().to_vec();
        self.least.iter().for_each(|state| state.append_bytes(&mut bytes));
        bytes
    }

    /// Adds the states of another summary, given as its bytes.
    pub fn merge(&mut self, other: &[u8]) {
        self.width += crate::files::header::word(other, 0);
        other[8..].chunks_exact(size_of::<S>()).for_each(|bytes| _ = self.offer(S::from_bytes(bytes)));
    }
}
