//! Where a census on disk is kept.

use std::path::PathBuf;

#[cfg(feature = "cluster")]
use super::cluster::hosts::Cluster;
use crate::files::fingerprint::Fingerprint;

/// A folder for [`Question::census_on_disk`](crate::Question::census_on_disk), which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct DiskStore {
    pub(crate) folder: PathBuf,
    pub(super) rules: Fingerprint,
    #[cfg(feature = "cluster")]
    pub(super) cluster: Option<Cluster>,
}

impl DiskStore {
    /// A store for the space that has these `rules`. The folder is made if need be, and may hold other files.
    pub fn new(folder: impl Into<PathBuf>, rules: Fingerprint) -> Self {
        Self {
            folder: folder.into(),
            rules,
            #[cfg(feature = "cluster")]
            cluster: None,
        }
    }

    /// Shares the census with the other processes of a cluster. Each needs a folder of its own, and gets the whole answer.
    #[cfg(feature = "cluster")]
    pub fn in_cluster(self, cluster: Cluster) -> Self {
        Self { cluster: Some(cluster), ..self }
    }
}
