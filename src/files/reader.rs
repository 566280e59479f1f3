//! Reads part of a stored file from front to back, and tests each block.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::error::StorageError;
use super::fingerprint::Fingerprint;
use super::header::{BLOCK, HEADER, Header, Kind, word};

pub(crate) struct BlockReader {
    file: File,
    path: PathBuf,
    header: Header,
    /// The part of the payload that is not yet in the buffer.
    unread: Range<u64>,
    buffer: Vec<u8>,
    /// The part of the buffer that has not been given out.
    ready: Range<usize>,
    /// Those of the next blocks, from the last. While there are some, the file stands at the first of those blocks.
    checksums: Vec<u64>,
}

impl BlockReader {
    pub fn open(path: &Path, kind: Kind, fingerprint: Fingerprint) -> Result<Self, StorageError> {
        let ((file, header), (buffer, checksums)) = (Header::open(path, kind, fingerprint)?, Default::default());
        Ok(Self { file, path: path.to_owned(), header, unread: 0..header.length, buffer, ready: 0..0, checksums })
    }

    /// Reads only these bytes of the payload. Nothing may have been taken yet.
    pub fn only(self, bytes: Range<u64>) -> Result<Self, StorageError> {
        if bytes.start > bytes.end || bytes.end > self.header.length {
            Err(self.damaged())
        } else {
            Ok(Self { unread: bytes, ..self })
        }
    }

    /// How many bytes are still to be taken.
    pub fn left(&self) -> u64 {
        self.unread.end - self.unread.start + self.ready.len() as u64
    }

    /// The next so many bytes.
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&[u8], StorageError> {
        while self.ready.len() < count {
            self.read_block()?;
        }
        self.ready.start += count;
        Ok(&self.buffer[self.ready.start - count..self.ready.start])
    }

    pub fn word(&mut self) -> Result<u64, StorageError> {
        self.take(8).map(|bytes| word(bytes, 0))
    }

    pub fn damaged(&self) -> StorageError {
        StorageError::Damaged(self.path.clone())
    }

    fn read_block(&mut self) -> Result<(), StorageError> {
        if self.unread.is_empty() {
            return Err(self.damaged());
        }
        let number = self.unread.start / BLOCK as u64;
        let block = number * BLOCK as u64..self.header.length.min((number + 1) * BLOCK as u64);
        let checksum = self.checksum(number).map_err(StorageError::at(&self.path))?;
        let (kept, length) = (self.ready.len(), (block.end - block.start) as usize);
        self.buffer.copy_within(std::mem::replace(&mut self.ready, 0..kept), 0);
        self.buffer.resize(self.buffer.len().max(kept + length), 0);
        let bytes = &mut self.buffer[kept..][..length];
        self.file.read_exact(bytes).map_err(StorageError::at(&self.path))?;
        if self.header.checksum(number, bytes) != checksum {
            return Err(self.damaged());
        }
        // Only the first block can begin before the wanted bytes, and then nothing was kept.
        let end = block.end.min(self.unread.end);
        self.ready = (self.unread.start - block.start) as usize..kept + (end - block.start) as usize;
        self.unread.start = end;
        Ok(())
    }

    /// The checksum of the next block, which has this `number`. It leaves the file at that block.
    fn checksum(&mut self, number: u64) -> io::Result<u64> {
        const AT_ONCE: u64 = 128;
        if self.checksums.is_empty() {
            let mut bytes = vec![[0; 8]; (self.header.blocks() - number).min(AT_ONCE) as usize];
            self.file.seek(SeekFrom::Start(self.header.checksum_place(number)))?;
            self.file.read_exact(bytes.as_flattened_mut())?;
            self.file.seek(SeekFrom::Start(HEADER as u64 + number * BLOCK as u64))?;
            self.checksums.extend(bytes.into_iter().rev().map(u64::from_le_bytes));
        }
        self.checksums.pop().ok_or(io::ErrorKind::UnexpectedEof.into())
    }
}
