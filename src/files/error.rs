//! What can go wrong with stored files.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::runtime::stop::Stop;
use crate::runtime::system::HAS_FILES;

/// Why a table could not be saved or used, or a census on disk could not run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StorageError {
    /// The work reached a limit. A full disk is [`Stop::Disk`].
    Stopped(Stop),
    /// The system refused to read or write this path, with this message.
    Io(PathBuf, String),
    /// The file is not one of ours, or is of another kind. It was left as it is.
    Foreign(PathBuf),
    /// The file is damaged or cut short.
    Damaged(PathBuf),
    /// The file has a format that only a later release reads.
    NewerVersion(PathBuf),
    /// The file was made for other rules.
    OtherRules(PathBuf),
    /// The table leads to other goals.
    OtherGoals(PathBuf),
    /// The table was made with other dead states.
    OtherDead(PathBuf),
    /// The folder holds a census from other starts, with other dead states, or by another process of a cluster.
    OtherCensus(PathBuf),
    /// Another run is using the folder.
    InUse(PathBuf),
    /// A saved table needs goals that are listed, moves that can be followed backward, and no depth limit.
    NoTable,
    /// The cluster could not be joined, for this reason.
    Cluster(String),
}

impl StorageError {
    /// Fails where there are no files. The compiler then drops whatever follows.
    #[inline(always)]
    pub(crate) fn require_files(path: &Path) -> Result<(), Self> {
        if HAS_FILES { Ok(()) } else { Err(Self::Io(path.to_owned(), "this system has no files".to_owned())) }
    }

    /// Converts an error of the system about `path`.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => Stop::Disk.into(),
            ErrorKind::OutOfMemory => Stop::Memory.into(),
            ErrorKind::UnexpectedEof => Self::Damaged(path.to_owned()),
            _ => Self::Io(path.to_owned(), error.to_string()),
        }
    }
}

impl fmt::Display for StorageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, fault) = match self {
            Self::Stopped(reason) => return write!(f, "stopped: {reason}"),
            Self::Io(path, message) => return write!(f, "cannot use {path:?}: {message}"),
            Self::Cluster(message) => return f.write_str(message),
            Self::NoTable => {
                return f
                    .write_str("a table needs listed goals, moves that can be followed backward, and no depth limit");
            }
            Self::Foreign(path) => (path, "is not this kind of wavemeet file, or its first bytes are damaged"),
            Self::Damaged(path) => (path, "is damaged or cut short"),
            Self::NewerVersion(path) => (path, "has a newer format version than this release reads"),
            Self::OtherRules(path) => (path, "was made for other rules"),
            Self::OtherGoals(path) => (path, "was made for other goals"),
            Self::OtherDead(path) => (path, "was made with other dead states"),
            Self::OtherCensus(path) => (path, "holds another question: its starts, dead states or rank differ"),
            Self::InUse(path) => (path, "is in use by another run"),
        };
        write!(f, "{path:?} {fault}")
    }
}

impl std::error::Error for StorageError {}

impl From<Stop> for StorageError {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}
