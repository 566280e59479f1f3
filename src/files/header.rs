//! The container of every stored file. All numbers are little-endian.
//!
//! ```text
//! | header, 64 bytes | payload | a checksum for each 64 KiB of the payload |
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::error::StorageError;
use super::fingerprint::Fingerprint;

pub(crate) const MAGIC: &[u8; 8] = b"wavemeet";
pub(super) const HEADER: usize = 64;
pub(crate) const BLOCK: usize = 64 << 10;
const VERSION: u32 = 1;

/// What a file holds, as four letters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind(pub &'static [u8; 4]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub kind: Kind,
    pub fingerprint: Fingerprint,
    /// The bytes of the payload.
    pub length: u64,
}

impl Header {
    pub(super) fn to_bytes(self) -> [u8; HEADER] {
        let mut bytes = [0; HEADER];
        bytes[..8].copy_from_slice(MAGIC);
        bytes[8..12].copy_from_slice(self.kind.0);
        bytes[12..16].copy_from_slice(&VERSION.to_le_bytes());
        bytes[16..32].copy_from_slice(&self.fingerprint.0.to_le_bytes());
        bytes[32..40].copy_from_slice(&self.length.to_le_bytes());
        let checksum = xxh3_64(&bytes[..56]);
        bytes[56..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Opens a file, and tests its header and its length.
    pub(super) fn open(path: &Path, kind: Kind, fingerprint: Fingerprint) -> Result<(File, Self), StorageError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata().map_err(StorageError::at(path))?.is_file() {
            return Err(StorageError::Foreign(path.to_owned()));
        }
        let (file, mut bytes) = (File::open(path).map_err(StorageError::at(path))?, Vec::with_capacity(HEADER));
        (&file).take(HEADER as u64).read_to_end(&mut bytes).map_err(StorageError::at(path))?;
        let size = file.metadata().map_err(StorageError::at(path))?.len();
        let header = Self::parse(&bytes, size, kind, fingerprint).map_err(|fault| fault(path.to_owned()))?;
        Ok((file, header))
    }

    fn parse(
        bytes: &[u8],
        size: u64,
        kind: Kind,
        fingerprint: Fingerprint,
    ) -> Result<Self, fn(std::path::PathBuf) -> StorageError> {
        if !MAGIC.starts_with(&bytes[..bytes.len().min(8)]) {
            return Err(StorageError::Foreign);
        } else if bytes.len() < HEADER || xxh3_64(&bytes[..56]) != word(bytes, 56) {
            return Err(StorageError::Damaged);
        }
        let header = Self { kind, fingerprint, length: word(bytes, 32) };
        if &bytes[8..12] != kind.0 {
            Err(StorageError::Foreign)
        } else if word(bytes, 8) >> 32 > u64::from(VERSION) {
            Err(StorageError::NewerVersion)
        } else if header.length > size || header.checksum_place(header.blocks()) != size {
            Err(StorageError::Damaged)
        } else if [word(bytes, 16), word(bytes, 24)] != fingerprint.to_words() {
            Err(StorageError::OtherRules)
        } else {
            Ok(header)
        }
    }

    pub(super) fn blocks(self) -> u64 {
        self.length.div_ceil(BLOCK as u64)
    }

    /// Where in the file a block's checksum lies.
    pub(super) fn checksum_place(self, block: u64) -> u64 {
        HEADER as u64 + self.length + block * 8
    }

    /// The seed tells a block from one that belongs elsewhere.
    pub(super) fn checksum(self, block: u64, bytes: &[u8]) -> u64 {
        xxh3_64_with_seed(bytes, self.fingerprint.0 as u64 ^ block)
    }
}

/// As much of a header as a file has. `None` if it is no plain file, or cannot be read.
fn first_bytes(path: &Path) -> Option<Vec<u8>> {
    let (file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, Vec::new());
    file.take(HEADER as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// Does this file begin as ours do, or as a crash may leave one: cut short, or with zeros for what was not synced?
pub(crate) fn may_be_ours(path: &Path) -> bool {
    first_bytes(path).is_some_and(|bytes| {
        bytes.starts_with(MAGIC) || MAGIC.starts_with(&bytes) || bytes.iter().all(|&byte| byte == 0)
    })
}

/// Is this file empty, or a stored file of this kind? It may be damaged further on.
pub(crate) fn is_empty_or_of_kind(path: &Path, kind: Kind) -> bool {
    // The top byte of the version is zero, which no text has.
    let is_of_kind = |bytes: &[u8]| bytes.starts_with(&[&MAGIC[..], kind.0].concat()) && bytes.get(15) == Some(&0);
    first_bytes(path).is_some_and(|bytes| bytes.is_empty() || is_of_kind(&bytes))
}

/// The little-endian word that begins at byte `place`.
#[inline]
pub(crate) fn word(bytes: &[u8], place: usize) -> u64 {
    u64::from_le_bytes(*bytes[place..].first_chunk().expect("the word lies within the bytes"))
}
