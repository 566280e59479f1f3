//! Tells whether a file has changed since it was read.

use std::fs;
use std::time::{Duration, SystemTime};

/// The resolution of file times. A file that changed more recently could change again and keep the same time.
const CLOCK_TICK: Duration = Duration::from_millis(20);
/// The same on file systems that keep only whole seconds, such as HFS+, or every other one, such as FAT.
const COARSE_TICK: Duration = Duration::from_secs(2);

/// The metadata that changes when a file does.
#[derive(PartialEq)]
pub(super) struct Stamp {
    size: u64,
    modified: SystemTime,
    /// When the inode last changed, which a program cannot set back.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl Stamp {
    /// `None` if a change might not show: for a pipe, or a file that has only just been written.
    pub fn of(file: &str) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            size: metadata.len(),
            modified: metadata.modified().ok().filter(|&time| !is_recent(time))?,
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

fn is_recent(time: SystemTime) -> bool {
    let is_whole = time.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
    time.elapsed().is_ok_and(|age| age < if is_whole { COARSE_TICK } else { CLOCK_TICK })
}
