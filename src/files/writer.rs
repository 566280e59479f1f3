//! Writes a stored file from front to back.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::StorageError;
use super::fingerprint::Fingerprint;
use super::header::{BLOCK, Header, Kind};
use super::replace::Replacement;
use crate::runtime::budget::Budget;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

pub(crate) struct BlockWriter<'a> {
    file: File,
    path: PathBuf,
    /// Its length counts the blocks that are written.
    header: Header,
    block: Vec<u8>,
    checksums: BudgetedVec<u8>,
    budget: &'a Budget<'a>,
}

impl<'a> BlockWriter<'a> {
    /// Begins a file, which must not exist.
    pub fn create(
        path: &Path,
        kind: Kind,
        fingerprint: Fingerprint,
        budget: &'a Budget<'a>,
    ) -> Result<Self, StorageError> {
        let file = File::create_new(path).map_err(StorageError::at(path))?;
        Self::begin(file, path, Header { kind, fingerprint, length: 0 }, budget)
    }

    fn begin(mut file: File, path: &Path, header: Header, budget: &'a Budget<'a>) -> Result<Self, StorageError> {
        write(&mut file, &header.to_bytes(), budget).map_err(StorageError::at(path))?;
        Ok(Self { file, path: path.to_owned(), header, block: Vec::new(), checksums: BudgetedVec::default(), budget })
    }

    /// The bytes of the payload so far.
    pub fn position(&self) -> u64 {
        self.header.length + self.block.len() as u64
    }

    #[inline]
    pub fn put(&mut self, mut bytes: &[u8]) -> Result<(), StorageError> {
        while let Some((rest_of_block, later)) = bytes.split_at_checked(BLOCK - self.block.len()) {
            self.block.extend_from_slice(rest_of_block);
            self.write_block()?;
            bytes = later;
        }
        self.block.extend_from_slice(bytes);
        Ok(())
    }

    pub fn put_words(&mut self, words: impl IntoIterator<Item = u64>) -> Result<(), StorageError> {
        words.into_iter().try_for_each(|word| self.put(&word.to_le_bytes()))
    }

    #[inline]
    pub fn put_state<S: State>(&mut self, state: S) -> Result<(), StorageError> {
        state.append_bytes(&mut self.block);
        if self.block.len() >= BLOCK { self.write_block() } else { Ok(()) }
    }

    /// Writes a whole block, or what there is of the last.
    fn write_block(&mut self) -> Result<(), StorageError> {
        let bytes = &self.block[..self.block.len().min(BLOCK)];
        self.checksums.extend(&self.header.checksum(self.header.blocks(), bytes).to_le_bytes(), self.budget)?;
        write(&mut self.file, bytes, self.budget).map_err(StorageError::at(&self.path))?;
        self.header.length += bytes.len() as u64;
        self.block.drain(..bytes.len());
        Ok(self.budget.check()?)
    }

    /// Completes the file, and returns it unsynced.
    pub fn finish(mut self) -> Result<File, StorageError> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        write(&mut self.file, &self.checksums, self.budget)
            .and_then(|()| self.file.rewind())
            .and_then(|()| write(&mut self.file, &self.header.to_bytes(), self.budget))
            .map_err(StorageError::at(&self.path))?;
        Ok(self.file)
    }
}

/// Writes a stored file in place of whatever is at `path`. Until all of it is synced, `path` is as it was.
pub(crate) fn replace(
    path: &Path,
    kind: Kind,
    fingerprint: Fingerprint,
    budget: &Budget,
    fill: impl FnOnce(&mut BlockWriter) -> Result<(), StorageError>,
) -> Result<(), StorageError> {
    let mut fill = Some(fill);
    replace_by(path, Header { kind, fingerprint, length: 0 }, budget, &mut |writer| {
        fill.take().map_or(Ok(()), |fill| fill(writer))
    })
}

fn replace_by(
    path: &Path,
    header: Header,
    budget: &Budget,
    fill: &mut dyn FnMut(&mut BlockWriter) -> Result<(), StorageError>,
) -> Result<(), StorageError> {
    let replacement = Replacement::begin(path).map_err(StorageError::at(path))?;
    let file = replacement.file().try_clone().map_err(StorageError::at(path))?;
    let mut writer = BlockWriter::begin(file, path, header, budget)?;
    fill(&mut writer)?;
    writer.finish()?;
    replacement.commit().map_err(StorageError::at(path))
}

/// Every write to a stored file goes through here.
pub(crate) fn write(file: &mut File, bytes: &[u8], budget: &Budget) -> io::Result<()> {
    if budget.forced().fails_write() { Err(ErrorKind::StorageFull.into()) } else { file.write_all(bytes) }
}

/// Syncs a file by the descriptor that wrote it. One that is opened later may never learn that a write failed.
pub(crate) fn sync(mut file: File, budget: &Budget) -> io::Result<()> {
    write(&mut file, &[], budget).and_then(|()| file.sync_all())
}
