//! The folder of a census: its lock, and the names of its files.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::writer::is_ours;

const PREFIX: &str = "wavemeet-";

/// A file of the census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    /// The state of the census once it had so many levels.
    Manifest(u64),
    /// Segments of states, with a number that no other such file has.
    States(u64),
    /// Updates that did not fit in memory, with the number of their bucket.
    Updates(u64),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Manifest(number) => write!(f, "{PREFIX}manifest-{number}"),
            Self::States(number) => write!(f, "{PREFIX}states-{number}"),
            Self::Updates(number) => write!(f, "{PREFIX}updates-{number}"),
        }
    }
}

impl Name {
    fn parse(text: &str) -> Option<Self> {
        let number = text.rsplit_once('-')?.1.parse().ok()?;
        [Self::Manifest(number), Self::States(number), Self::Updates(number)]
            .into_iter()
            .find(|name| name.to_string() == text)
    }
}

pub(super) struct Folder {
    pub path: PathBuf,
    pub rules: Fingerprint,
    /// The system frees the lock when the process ends, however it ends.
    _lock: File,
}

impl Folder {
    pub fn lock(path: &Path, rules: Fingerprint) -> Result<Self, StorageError> {
        let open = || File::options().create(true).truncate(false).write(true).open(path.join(format!("{PREFIX}lock")));
        let lock = fs::create_dir_all(path).and_then(|()| open()).map_err(StorageError::at(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), rules, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(StorageError::InUse(path.to_owned())),
            Err(TryLockError::Error(error)) => Err(StorageError::at(path)(error)),
        }
    }

    pub fn file(&self, name: Name) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// The number of levels in the latest manifest.
    pub fn latest_manifest(&self) -> Result<Option<u64>, StorageError> {
        let levels = |name| if let Some(Name::Manifest(levels)) = name { Some(levels) } else { None };
        Ok(self.names()?.iter().filter_map(|text| levels(Name::parse(text))).max())
    }

    /// Removes our files, but for those that are `needed`. A file is ours only if both its name and its first bytes say so.
    pub fn remove_all_but(&self, needed: &[Name]) -> Result<(), StorageError> {
        let mut names = self.names()?;
        // Manifests go first, so that none is ever left without its states.
        names.sort_unstable();
        for text in names {
            let is_spare = match text.split_once(".partial-") {
                Some((name, number)) => Name::parse(name).is_some() && number.parse::<u64>().is_ok(),
                None => Name::parse(&text).is_some_and(|name| !needed.contains(&name)),
            };
            let path = self.path.join(text);
            if is_spare && is_ours(&path) {
                fs::remove_file(&path).map_err(StorageError::at(&path))?;
            }
        }
        Ok(())
    }

    fn names(&self) -> Result<Vec<String>, StorageError> {
        let names = fs::read_dir(&self.path).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let names: Vec<_> = names.map_err(StorageError::at(&self.path))?;
        Ok(names
            .into_iter()
            .filter_map(|name| name.into_string().ok())
            .filter(|name| name.starts_with(PREFIX))
            .collect())
    }
}
