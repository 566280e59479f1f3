//! Updates that wait for their part to be absorbed: in memory while there is room, and then on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use xxhash_rust::xxh3::xxh3_64;

use super::folder::{Folder, Name};
use crate::files::error::StorageError;
use crate::files::header::{MAGIC, word};
use crate::files::writer::write;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::threads::lock;

/// The most bytes in a frame, which is a batch of updates that travels and is stored as a whole.
pub(super) const LARGEST_FRAME: usize = 256 << 10;
/// What keeping a frame in memory costs beyond its bytes.
const OVERHEAD: usize = 64;

/// Frames in no particular order. In a file, each follows its length and its checksum.
#[derive(Default)]
pub(super) struct Bucket {
    frames: Vec<Box<[u8]>>,
    file: Option<PathBuf>,
    frames_in_file: u64,
    /// The bytes in all the frames.
    pub bytes: u64,
}

pub(super) struct Inbox<'a> {
    folder: &'a Folder,
    /// One for each part that this process owns.
    buckets: Vec<Mutex<Bucket>>,
    /// The bytes that more frames may take in memory.
    room: AtomicUsize,
    next_file: AtomicU64,
    budget: &'a Budget<'a>,
}

impl<'a> Inbox<'a> {
    pub fn new(folder: &'a Folder, parts: usize, room: usize, budget: &'a Budget<'a>) -> Self {
        let buckets = std::iter::repeat_with(Mutex::default).take(parts).collect();
        Self { folder, buckets, room: room.into(), next_file: 0.into(), budget }
    }

    /// Adds a frame for the part that has this `place` among those of this process.
    pub fn add(&self, place: usize, frame: &[u8]) -> Result<(), StorageError> {
        self.add_to(&mut lock(&self.buckets[place]), frame)
    }

    pub fn take(&self, place: usize) -> Bucket {
        std::mem::take(&mut lock(&self.buckets[place]))
    }

    pub fn add_to(&self, bucket: &mut Bucket, frame: &[u8]) -> Result<(), StorageError> {
        bucket.bytes += frame.len() as u64;
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(frame.len() + OVERHEAD)).is_ok() {
            bucket.frames.push(frame.into());
            return Ok(());
        }
        self.budget.forced().note(Ran::Spill);
        let is_new = bucket.file.is_none();
        let free_name = || Name::Updates(self.folder.free_number(Name::Updates, &self.next_file));
        let path = bucket.file.get_or_insert_with(|| self.folder.file(free_name()));
        let prefix =
            [if is_new { &MAGIC[..] } else { &[] }, &(frame.len() as u64).to_le_bytes(), &xxh3_64(frame).to_le_bytes()];
        // There may be more buckets than a process may have open files.
        let mut file = File::options().create_new(is_new).append(true).open(&path).map_err(StorageError::at(path))?;
        bucket.frames_in_file += 1;
        write(&mut file, &prefix.concat(), self.budget)
            .and_then(|()| write(&mut file, frame, self.budget))
            .map_err(StorageError::at(path))
    }

    /// Shows each frame of a bucket, and frees it.
    pub fn drain(
        &self,
        bucket: Bucket,
        visit: &mut dyn FnMut(&[u8]) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        for frame in bucket.frames {
            visit(&frame)?;
            self.room.fetch_add(frame.len() + OVERHEAD, Relaxed);
        }
        let Some(path) = bucket.file else { return Ok(()) };
        self.read_file(&path, bucket.frames_in_file, visit)?;
        fs::remove_file(&path).map_err(StorageError::at(&path))
    }

    fn read_file(
        &self,
        path: &Path,
        frames: u64,
        visit: &mut dyn FnMut(&[u8]) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let (mut file, mut frame) = (File::open(path).map_err(StorageError::at(path))?, Vec::new());
        file.read_exact(&mut [0; MAGIC.len()]).map_err(StorageError::at(path))?;
        for _ in 0..frames {
            read_frame(&mut file, &mut frame).map_err(StorageError::at(path))?;
            visit(&frame)?;
            self.budget.check()?;
        }
        Ok(())
    }
}

/// A damaged frame gives `UnexpectedEof`, which is reported as a damaged file.
fn read_frame(file: &mut File, frame: &mut Vec<u8>) -> io::Result<()> {
    let mut prefix = [0; 16];
    file.read_exact(&mut prefix)?;
    frame.resize(word(&prefix, 0).min(LARGEST_FRAME as u64) as usize, 0);
    file.read_exact(frame)?;
    if xxh3_64(frame) == word(&prefix, 8) { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
