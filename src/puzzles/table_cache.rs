//! Where a puzzle keeps its large tables between runs. Without the feature `puzzles`, or a folder, it keeps none.
#![cfg_attr(not(feature = "puzzles"), allow(unused_variables, reason = "there is no folder to use them on"))]

#[cfg(feature = "puzzles")]
use crate::files::cache::{Cache, CacheEntry};
use crate::runtime::bitmap::Bitmap;
use crate::{Budget, Fingerprint, Stop};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct TableCache {
    #[cfg(feature = "puzzles")]
    pub folder: Option<Cache>,
}

impl TableCache {
    /// The size of a table, if it is there.
    pub fn words(&self, name: &str, fingerprint: Fingerprint) -> Option<usize> {
        #[cfg(feature = "puzzles")]
        return self.entry(name, fingerprint)?.words();
        #[cfg(not(feature = "puzzles"))]
        None
    }

    /// A table, if it is there and sound.
    pub fn load(&self, name: &str, fingerprint: Fingerprint, budget: &Budget) -> Result<Option<Bitmap>, Stop> {
        #[cfg(feature = "puzzles")]
        return self.entry(name, fingerprint).map_or(Ok(None), |entry| entry.read_words(budget));
        #[cfg(not(feature = "puzzles"))]
        Ok(None)
    }

    pub fn save(&self, name: &str, fingerprint: Fingerprint, table: &[u64], budget: &Budget) {
        #[cfg(feature = "puzzles")]
        if let Some(entry) = self.entry(name, fingerprint) {
            entry.save(budget, |writer| writer.put_words(table.iter().copied()));
        }
    }

    #[cfg(feature = "puzzles")]
    fn entry(&self, name: &str, fingerprint: Fingerprint) -> Option<CacheEntry> {
        Some(self.folder.as_ref().filter(|_| crate::runtime::system::HAS_FILES)?.entry(name, fingerprint))
    }
}
