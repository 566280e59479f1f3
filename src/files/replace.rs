//! Puts a new file in place of an old one: write, sync, rename. Whatever fails, one of the two is there whole.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// In the name of a file that is still being written, this comes before some random letters and digits.
pub(crate) const PARTIAL: &str = ".partial-";
/// A name may have 255 bytes, so a partial file repeats none that is longer than this.
const LONGEST_NAME: usize = 200;
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that is being written beside the one that it will replace. Dropping it removes it.
pub(super) struct Replacement {
    partial: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    /// Begins a file with the mode of the one at `path`, if there is one. A link at `path` is itself replaced.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = path.symlink_metadata().ok().filter(Metadata::is_file);
        let mut prefix = OsString::from(path.file_name().filter(|name| name.len() <= LONGEST_NAME).unwrap_or_default());
        prefix.push(PARTIAL);
        let partial = Builder::new().prefix(&prefix).make_in(folder_of(path), |name| create(name, old.is_some()))?;
        if let Some(old) = old {
            // Only root may give a file away, and some file systems have no owners or modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&partial, None, Some(old.gid()));
                let _ = fchown(&partial, Some(old.uid()), None);
            }
            let _ = partial.as_file().set_permissions(old.permissions());
        }
        Ok(Self { partial, path: path.to_owned() })
    }

    pub fn file(&self) -> &File {
        self.partial.as_file()
    }

    /// Syncs the file, and gives it its name.
    pub fn commit(mut self) -> io::Result<()> {
        self.file().sync_all()?;
        // Unlike `persist`, this replaces a file that is open on Windows too.
        fs::rename(&self.partial, &self.path)?;
        self.partial.disable_cleanup(true);
        sync_folder(folder_of(&self.path))
    }
}

/// Writes a file that the user named. It follows a link, keeps the old file's mode, and leaves that file whole if it
/// fails. A pipe or a device is written directly.
///
/// # Errors
/// If the file is write-protected, or no file can be written in its folder.
#[cfg(feature = "puzzles")]
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = writable_target(path)?;
    if path.exists() && !target.is_file() {
        return fs::write(path, bytes);
    }
    let replacement = Replacement::begin(&target)?;
    io::Write::write_all(&mut replacement.file(), bytes)?;
    replacement.commit()
}

/// Where any links at `path` lead. There need be no file yet, but the folder must exist.
pub(crate) fn writable_target(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = target.read_link() else {
            folder_of(&target).metadata()?;
            // A rename would replace even a file that is write-protected.
            if target.is_file() {
                File::options().write(true).open(&target)?;
            }
            return Ok(target);
        };
        target = folder_of(&target).join(next);
    }
    Err(io::Error::other("too many levels of links"))
}

/// A file that `is_private` is for its owner alone. Any other has the mode that the umask leaves.
#[cfg_attr(not(unix), allow(unused_variables))]
fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes new names last. Only Unix can open a folder to sync it, and not on every file system.
fn sync_folder(folder: &Path) -> io::Result<()> {
    let cannot = [ErrorKind::InvalidInput, ErrorKind::Unsupported, ErrorKind::PermissionDenied];
    let synced = if cfg!(unix) { File::open(folder).and_then(|folder| folder.sync_all()) } else { Ok(()) };
    synced.or_else(|error| if cannot.contains(&error.kind()) { Ok(()) } else { Err(error) })
}
