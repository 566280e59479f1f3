//! A stored file in memory that processes share. Each block is tested when it is first used.
#![allow(unsafe_code, reason = "mapped files")]

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memmap2::Mmap;

use super::error::StorageError;
use super::fingerprint::Fingerprint;
use super::header::{BLOCK, HEADER, Header, Kind, word};

pub(crate) struct MappedFile {
    map: Mmap,
    pub path: PathBuf,
    header: Header,
    is_tested: Vec<AtomicBool>,
}

impl MappedFile {
    pub fn open(path: &Path, kind: Kind, fingerprint: Fingerprint) -> Result<Self, StorageError> {
        let (file, header) = Header::open(path, kind, fingerprint)?;
        // SAFETY: the mapping is sound while nothing changes the file in place. We replace files only by renaming,
        // which leaves a mapped one as it is, and the manual asks the same of users.
        let map = unsafe { Mmap::map(&file) }.map_err(StorageError::at(path))?;
        let is_tested = (0..header.blocks()).map(|_| AtomicBool::new(false)).collect();
        Ok(Self { map, path: path.to_owned(), header, is_tested })
    }

    /// The whole payload. Only what [`get`](Self::get) has given is known to be sound.
    #[inline]
    pub fn untested(&self) -> &[u8] {
        &self.map[HEADER..][..self.header.length as usize]
    }

    /// So many bytes of the payload, or `None` if they are damaged or past its end.
    #[inline]
    pub fn get(&self, start: usize, count: usize) -> Option<&[u8]> {
        let bytes = self.untested().get(start..)?.get(..count)?;
        (start / BLOCK..(start + count).div_ceil(BLOCK))
            .all(|block| self.is_tested[block].load(Relaxed) || self.test(block))
            .then_some(bytes)
    }

    #[cold]
    fn test(&self, block: usize) -> bool {
        let bytes = self.untested().chunks(BLOCK).nth(block).unwrap_or_default();
        let is_sound = self.header.checksum(block as u64, bytes)
            == word(&self.map, self.header.checksum_place(block as u64) as usize);
        self.is_tested[block].store(is_sound, Relaxed);
        is_sound
    }
}
