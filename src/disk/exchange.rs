//! Takes updates to the owners of their parts.

use super::inbox::Inbox;
use crate::files::error::StorageError;

/// The processes that share a census.
pub(super) trait Peers: Sync {
    /// The number of this process, and how many there are.
    fn rank_and_count(&self) -> (usize, usize);

    /// Sends a frame to the inbox of another process. It waits while too many are under way.
    fn send(&self, rank: usize, place: usize, frame: &[u8]) -> Result<(), StorageError>;

    /// Waits for all processes to call this, and gives the bytes of each. Every frame that was sent before has then arrived.
    fn gather(&self, own: Vec<u8>) -> Result<Vec<Vec<u8>>, StorageError>;

    /// Fails if a process has been lost.
    fn check(&self) -> Result<(), StorageError>;

    /// Does `work`, and meanwhile adds the frames that arrive to `inbox`.
    fn receive_into(
        &self,
        _inbox: &Inbox,
        work: &mut dyn FnMut() -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        work()
    }

    /// The least `own` of any process.
    fn least(&self, own: u64) -> Result<u64, StorageError> {
        Ok(self
            .gather(own.to_le_bytes().into())?
            .iter()
            .map(|bytes| crate::files::header::word(bytes, 0))
            .fold(own, u64::min))
    }
}

/// A process that has no peers.
pub(super) struct Alone;

impl Peers for Alone {
    fn rank_and_count(&self) -> (usize, usize) {
        (0, 1)
    }

    fn send(&self, _: usize, _: usize, _: &[u8]) -> Result<(), StorageError> {
        unreachable!("it owns every part")
    }

    fn gather(&self, own: Vec<u8>) -> Result<Vec<Vec<u8>>, StorageError> {
        Ok(vec![own])
    }

    fn check(&self) -> Result<(), StorageError> {
        Ok(())
    }
}

/// One thread's updates, in a bin for each part.
pub(super) struct Outbox<'a> {
    bins: Vec<Vec<u8>>,
    /// A bin is sent once it has so many bytes.
    bin_bytes: usize,
    peers: &'a dyn Peers,
    inbox: &'a Inbox<'a>,
}

impl<'a> Outbox<'a> {
    pub fn new(parts: usize, bin_bytes: usize, peers: &'a dyn Peers, inbox: &'a Inbox<'a>) -> Self {
        Self { bins: vec![Vec::new(); parts], bin_bytes, peers, inbox }
    }

    /// Lets `write` add an update to a part's bin.
    #[inline]
    pub fn add(&mut self, part: usize, write: impl FnOnce(&mut Vec<u8>)) -> Result<(), StorageError> {
        write(&mut self.bins[part]);
        if self.bins[part].len() >= self.bin_bytes { self.send_bin(part) } else { Ok(()) }
    }

    /// Does this process own a part?
    pub fn is_own(&self, part: usize) -> bool {
        let (rank, processes) = self.peers.rank_and_count();
        part % processes == rank
    }

    /// Sends a frame at once. Parts are dealt to the processes in turn.
    pub fn send(&self, part: usize, frame: &[u8]) -> Result<(), StorageError> {
        let (rank, processes) = self.peers.rank_and_count();
        match (part % processes, part / processes) {
            (owner, place) if owner == rank => self.inbox.add(place, frame),
            (owner, place) => self.peers.send(owner, place, frame),
        }
    }

    pub fn finish(mut self) -> Result<(), StorageError> {
        (0..self.bins.len()).try_for_each(|part| if self.bins[part].is_empty() { Ok(()) } else { self.send_bin(part) })
    }

    #[cold]
    fn send_bin(&mut self, part: usize) -> Result<(), StorageError> {
        self.send(part, &self.bins[part])?;
        self.bins[part].clear();
        Ok(())
    }
}
