//! The stored states of a part. Each thread writes its parts one after another, into files of its own.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use super::folder::{Folder, Name};
use crate::files::error::StorageError;
use crate::files::header::Kind;
use crate::files::reader::BlockReader;
use crate::files::writer::BlockWriter;
use crate::runtime::budget::Budget;

const KIND: Kind = Kind(b"STAT");

/// Some states of one part, as a range of one file's payload.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    pub file: u64,
    pub bytes: Range<u64>,
}

impl Segment {
    pub fn name(&self) -> Option<Name> {
        (!self.bytes.is_empty()).then_some(Name::States(self.file))
    }

    /// `None` if it is empty.
    pub fn read(&self, folder: &Folder) -> Result<Option<BlockReader>, StorageError> {
        let open = |name| {
            BlockReader::open(&folder.file(name), KIND, folder.rules.and_numbers([self.file]))?.only(self.bytes.clone())
        };
        // The manifest has vouched for the rules, so another fingerprint means that files were mixed up.
        self.name().map(open).transpose().map_err(|error| match error {
            StorageError::OtherRules(path) => StorageError::Damaged(path),
            other => other,
        })
    }
}

/// What is stored of one part.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub frontier: Segment,
    /// The states in the frontier.
    pub width: u64,
    /// Where every move can be undone, the level before the frontier. Otherwise every state that has been visited.
    pub known: Segment,
}

/// A file of segments, which is made when the first is written.
pub(super) struct SegmentWriter<'a> {
    folder: &'a Folder,
    next_file: &'a AtomicU64,
    budget: &'a Budget<'a>,
    /// The file's number, its writer, and where the open segment begins.
    open: Option<(u64, BlockWriter<'a>, u64)>,
}

impl<'a> SegmentWriter<'a> {
    pub fn new(folder: &'a Folder, next_file: &'a AtomicU64, budget: &'a Budget<'a>) -> Self {
        Self { folder, next_file, budget, open: None }
    }

    /// The writer that adds to the open segment.
    #[inline]
    pub fn writer(&mut self) -> Result<&mut BlockWriter<'a>, StorageError> {
        if self.open.is_none() {
            self.create()?;
        }
        Ok(&mut self.open.as_mut().expect("it was just made").1)
    }

    #[cold]
    fn create(&mut self) -> Result<(), StorageError> {
        let (folder, file) = (self.folder, self.folder.free_number(Name::States, self.next_file));
        let writer =
            BlockWriter::create(&folder.file(Name::States(file)), KIND, folder.rules.and_numbers([file]), self.budget)?;
        self.open = Some((file, writer, 0));
        Ok(())
    }

    /// Adds a stored segment to the open one.
    pub fn copy(&mut self, segment: &Segment) -> Result<(), StorageError> {
        let Some(mut reader) = segment.read(self.folder)? else { return Ok(()) };
        while let count @ 1.. = reader.left().min(1 << 14) as usize {
            self.writer()?.put(reader.take(count)?)?;
        }
        Ok(())
    }

    /// Ends the open segment, and begins the next.
    pub fn end_segment(&mut self) -> Segment {
        let Some((file, writer, start)) = &mut self.open else { return Segment::default() };
        Segment { file: *file, bytes: std::mem::replace(start, writer.position())..writer.position() }
    }

    pub fn finish(self) -> Result<(), StorageError> {
        let Some((number, writer, _)) = self.open else { return Ok(()) };
        writer.finish().map(|file| self.folder.add_unsynced(Name::States(number), file))
    }
}
