//! Writes a stored file from front to back.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::StorageError;
use super::fingerprint::Fingerprint;
use super::header::{BLOCK, Header, Kind, MAGIC};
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

    /// Completes the file. It is not synced.
    pub fn finish(mut self) -> Result<(), StorageError> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        write(&mut self.file, &self.checksums, self.budget)
            .and_then(|()| self.file.rewind())
            .and_then(|()| write(&mut self.file, &self.header.to_bytes(), self.budget))
            .map_err(StorageError::at(&self.path))
    }
}

/// Writes a file under another name, syncs it, and renames it to `path`. Until then `path` is as it was.
pub(crate) fn replace(
    path: &Path,
    kind: Kind,
    fingerprint: Fingerprint,
    budget: &Budget,
    fill: impl FnOnce(&mut BlockWriter) -> Result<(), StorageError>,
) -> Result<(), StorageError> {
    let (file, partial) = create_beside(path).map_err(StorageError::at(path))?;
    let written = BlockWriter::begin(file, path, Header { kind, fingerprint, length: 0 }, budget)
        .and_then(|mut writer| fill(&mut writer).and_then(|()| writer.finish()))
        .and_then(|()| sync(&partial, budget))
        .and_then(|()| fs::rename(&partial, path).map_err(StorageError::at(path)));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written.and_then(|()| sync_folder_of(path).map_err(StorageError::at(path)))
}

/// Creates `NAME.partial-N`, with the first N that is free.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let attempts = (0u64..).map(|number| {
        let mut partial = path.as_os_str().to_owned();
        partial.push(format!(".partial-{number}"));
        File::create_new(&partial).map(|file| (file, partial.into()))
    });
    { attempts }
        .find(|attempt| !matches!(attempt, Err(error) if error.kind() == ErrorKind::AlreadyExists))
        .expect("a name is free")
}

/// Is this a plain file that begins as ours do? One that was created and not yet written is empty.
pub(crate) fn is_ours(path: &Path) -> bool {
    let mut first = Vec::new();
    path.metadata().is_ok_and(|metadata| metadata.is_file())
        && File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut first)).is_ok()
        && MAGIC.starts_with(&first)
}

/// Every write to a stored file goes through here.
pub(crate) fn write(file: &mut File, bytes: &[u8], budget: &Budget) -> io::Result<()> {
    if budget.forced().fails_write() { Err(ErrorKind::StorageFull.into()) } else { file.write_all(bytes) }
}

pub(crate) fn sync(path: &Path, budget: &Budget) -> Result<(), StorageError> {
    // Windows syncs only a file that is open for writing.
    let mut file = File::options().write(true).open(path).map_err(StorageError::at(path))?;
    write(&mut file, &[], budget).and_then(|()| file.sync_all()).map_err(StorageError::at(path))
}

/// Makes new names last. Only Unix can open a folder to sync it, and not on every file system.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let cannot = [ErrorKind::InvalidInput, ErrorKind::Unsupported, ErrorKind::PermissionDenied];
    let synced = if cfg!(unix) { File::open(folder).and_then(|folder| folder.sync_all()) } else { Ok(()) };
    synced.or_else(|error| if cannot.contains(&error.kind()) { Ok(()) } else { Err(error) })
}
