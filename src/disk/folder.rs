//! The folder of a census: its lock, and the names of its files.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::header::may_be_ours;
use crate::files::replace::PARTIAL;
use crate::files::writer::sync;
use crate::runtime::budget::Budget;
use crate::runtime::threads::lock;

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
    /// Files of states stay open until they are synced or removed, since closing one would lose a delayed error.
    unsynced: Mutex<Vec<(Name, File)>>,
    _lock: Lock,
}

/// A locked file. The system frees it when the process ends, however it ends.
struct Lock(File);

/// Closing it is not enough, since a child that was forked meanwhile shares the lock until it closes its own copy.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Folder {
    pub fn lock(path: &Path, rules: Fingerprint) -> Result<Self, StorageError> {
        let open = || File::options().create(true).truncate(false).write(true).open(path.join(format!("{PREFIX}lock")));
        let lock = fs::create_dir_all(path).and_then(|()| open()).map_err(StorageError::at(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), rules, unsynced: Mutex::default(), _lock: Lock(lock) }),
            Err(TryLockError::WouldBlock) => Err(StorageError::InUse(path.to_owned())),
            Err(TryLockError::Error(error)) => Err(StorageError::at(path)(error)),
        }
    }

    pub fn file(&self, name: Name) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// Takes numbers from `next` until one gives a `name` that is free. A file that is not known as ours may have one.
    pub fn free_number(&self, name: fn(u64) -> Name, next: &AtomicU64) -> u64 {
        loop {
            let number = next.fetch_add(1, Relaxed);
            if self.file(name(number)).symlink_metadata().is_err() {
                return number;
            }
        }
    }

    /// Takes over a file that has just been written.
    pub fn add_unsynced(&self, name: Name, file: File) {
        lock(&self.unsynced).push((name, file));
    }

    /// Syncs and closes those of these files that are not yet synced.
    pub fn sync(&self, names: &[Name], budget: &Budget) -> Result<(), StorageError> {
        lock(&self.unsynced)
            .extract_if(.., |(name, _)| names.contains(name))
            .try_for_each(|(name, file)| sync(file, budget).map_err(StorageError::at(&self.file(name))))
    }

    /// The number of levels in the latest manifest.
    pub fn latest_manifest(&self) -> Result<Option<u64>, StorageError> {
        let levels = |name| if let Some(Name::Manifest(levels)) = name { Some(levels) } else { None };
        Ok(self.names()?.iter().filter_map(|text| levels(Name::parse(text))).max())
    }

    /// Removes our files, but for those that are `needed`. A file is ours only if both its name and its first bytes say so.
    pub fn remove_all_but(&self, needed: &[Name]) -> Result<(), StorageError> {
        lock(&self.unsynced).retain(|(name, _)| needed.contains(name));
        let mut names = self.names()?;
        // Manifests go first, so that none is ever left without its states.
        names.sort_unstable();
        for text in names {
            let is_spare = match text.split_once(PARTIAL) {
                Some((name, tag)) => Name::parse(name).is_some() && tag.chars().all(char::is_alphanumeric),
                None => Name::parse(&text).is_some_and(|name| !needed.contains(&name)),
            };
            let path = self.path.join(text);
            if is_spare && may_be_ours(&path) {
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_synced_by_the_descriptor_that_wrote_it() {
        let (place, name, budget) = (tempfile::tempdir().unwrap(), Name::States(0), Budget::new());
        let folder = Folder::lock(place.path(), Fingerprint::new("rules")).unwrap();
        fs::write(folder.file(name), "sound").unwrap();
        // A pipe cannot be synced, so it stands for a descriptor with a delayed error.
        let (_reader, writer) = std::io::pipe().unwrap();
        folder.add_unsynced(name, std::os::fd::OwnedFd::from(writer).into());
        folder.remove_all_but(&[name]).unwrap();
        assert_eq!(folder.sync(&[Name::States(1)], &budget), Ok(()));
        assert!(matches!(folder.sync(&[name], &budget), Err(StorageError::Io(path, _)) if path == folder.file(name)));
    }

    #[test]
    fn a_folder_is_free_once_dropped_though_a_copy_of_its_lock_is_open() {
        let path = tempfile::tempdir().unwrap();
        let lock = || Folder::lock(path.path(), Fingerprint::new("rules"));
        let first = lock().unwrap();
        let _as_in_a_child = first._lock.0.try_clone().unwrap();
        assert!(matches!(lock(), Err(StorageError::InUse(_))));
        drop(first);
        assert!(lock().is_ok());
    }
}
