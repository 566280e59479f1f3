//! A folder of what puzzles build for themselves. An entry that is missing or bad is built again.

use std::path::{Path, PathBuf};

use super::error::StorageError;
use super::fingerprint::Fingerprint;
use super::header::{BLOCK, Kind};
use super::mapped::MappedFile;
#[cfg(feature = "puzzles")]
use super::reader::BlockReader;
use super::writer::{BlockWriter, replace};
#[cfg(feature = "puzzles")]
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

const KIND: Kind = Kind(b"CACH");
/// The bytes that a thread tests at a time.
const TASK: usize = 64 * BLOCK;

/// A folder that keeps indexes and pattern tables, so that later runs need not build them.
///
/// It changes no answer. Processes may share it, and any file in it may be removed at any time.
///
/// ```
/// use wavemeet::{Cache, Search, from_fn};
///
/// # let folder = tempfile::tempdir()?;
/// let ring = from_fn(|n: u32| [(n + 1) % 100]).bounded(100);
/// let search = Search::new(&ring).indexed_in(&Cache::new(folder.path())?);
/// assert!(search.distance(5, 3).found() == Some(98) && folder.path().read_dir()?.count() == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cache(PathBuf);

impl Cache {
    /// Makes the folder, if it is not there.
    ///
    /// # Errors
    /// If that fails.
    pub fn new(folder: impl AsRef<Path>) -> Result<Self, StorageError> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder).map_err(StorageError::at(folder)).map(|()| Self(folder.to_owned()))
    }

    /// `fingerprint` must cover all that the entry is built from, and its layout.
    pub(crate) fn entry(&self, name: &str, fingerprint: Fingerprint) -> CacheEntry {
        CacheEntry { path: self.0.join(format!("wavemeet-{name}-{:032x}", fingerprint.0)), fingerprint }
    }
}

pub(crate) struct CacheEntry {
    path: PathBuf,
    fingerprint: Fingerprint,
}

impl CacheEntry {
    /// The entry, if it is there and all of it is sound.
    pub fn load(&self, budget: &Budget) -> Result<Option<MappedFile>, Stop> {
        let Ok(file) = MappedFile::open(&self.path, KIND, self.fingerprint) else { return Ok(None) };
        let length = file.untested().len();
        let test = |(): &mut (), start: usize| file.get(start, TASK.min(length - start)).map(drop).ok_or(Stop::Damaged);
        match budget.share(&mut budget.workers(length > TASK), (0..length).step_by(TASK), test) {
            Err(Stop::Damaged) => Ok(None),
            tested => tested.map(|()| Some(file)),
        }
    }

    /// The words in the entry, if it is there and has any.
    #[cfg(feature = "puzzles")]
    pub fn words(&self) -> Option<usize> {
        let bytes = BlockReader::open(&self.path, KIND, self.fingerprint).ok()?.left();
        usize::try_from(bytes / 8).ok().filter(|&words| words > 0 && bytes.is_multiple_of(8))
    }

    /// Like [`load`](Self::load), for a table that is probed at random. That is far quicker in huge pages than in a file.
    #[cfg(feature = "puzzles")]
    pub fn read_words(&self, budget: &Budget) -> Result<Option<Bitmap>, Stop> {
        let Some(mut table) = self.words().map(|words| Bitmap::new(words, budget)).transpose()? else {
            return Ok(None);
        };
        let read = |start: usize, part: &mut [u64]| {
            let bytes = start as u64..(start + size_of_val(part)) as u64;
            let mut reader = BlockReader::open(&self.path, KIND, self.fingerprint)?.only(bytes)?;
            part.chunks_mut(BLOCK / 8).try_for_each(|words| {
                let bytes = reader.take(size_of_val(words))?.as_chunks().0;
                words.iter_mut().zip(bytes).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
                Ok::<(), StorageError>(())
            })
        };
        let parts = (0..).step_by(TASK).zip(table.chunks_mut(TASK / 8));
        match budget
            .share(&mut budget.workers(true), parts, |(), (start, part)| read(start, part).map_err(|_| Stop::Damaged))
        {
            Err(Stop::Damaged) => Ok(None),
            tested => tested.map(|()| Some(table)),
        }
    }

    /// A cache only saves time, so a failure to write it stops nothing.
    pub fn save(&self, budget: &Budget, fill: impl FnOnce(&mut BlockWriter) -> Result<(), StorageError>) {
        let _ = replace(&self.path, KIND, self.fingerprint, budget, fill);
    }
}
