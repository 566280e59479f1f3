//! The keys of a request that name stored files: saved tables, and a census on disk.

use super::options::{Breadth, Query};
use super::space::LoadedSpace;
use super::stamp::Stamp;
use crate::data::{PuzzleError, refuse};
use crate::{Budget, DiskStore, Fingerprint, SavedTable, State, StorageError};

/// The fingerprint that a space's stored files have.
pub(super) fn rules<S: State>(space: &LoadedSpace<S>, query: &Query) -> Result<Fingerprint, PuzzleError> {
    let moves = match (space.fingerprint(), &query.fingerprint) {
        (Some(own), None) => own,
        (None, Some(name)) => Fingerprint::new(name),
        (Some(_), Some(_)) => {
            refuse!("{OPT_FINGERPRINT} is for a space of your own; a built-in puzzle knows its rules")
        }
        (None, None) => refuse!("stored files of a space of your own need {OPT_FINGERPRINT}, a name for its rules"),
    };
    Ok(space.dead_rules.iter().fold(moves, Fingerprint::and))
}

/// The table that a solver last used. It is opened again once its file has changed.
pub(super) struct OpenTable<S>(Option<(TableKey, SavedTable<S>)>);

/// A file's name, the rules that it was opened under, and its stamp at that time.
type TableKey = (String, Fingerprint, Option<Stamp>);

impl<S: State> OpenTable<S> {
    pub fn new() -> Self {
        Self(None)
    }

    /// The table that a query names, if it names one.
    pub fn get(&mut self, space: &LoadedSpace<S>, query: &Query) -> Result<Option<&SavedTable<S>>, PuzzleError> {
        let Some(file) = &query.table else { return Ok(None) };
        if !matches!(query.method, None | Some(Breadth::Auto)) {
            refuse!("{OPT_TABLE} answers with no search, so it does not go with {OPT_METHOD}");
        }
        let key = (file.clone(), rules(space, query)?, Stamp::of(file));
        if key.2.is_none() || self.0.as_ref().is_none_or(|(open, _)| *open != key) {
            self.0 = Some(SavedTable::open(file, key.1).map(|table| (key, table))?);
        }
        Ok(self.0.as_ref().map(|(_, table)| table))
    }
}

/// Does `failure` say that the query's table was made for other rules?
pub(super) fn is_for_other_rules(failure: &PuzzleError, query: &Query) -> bool {
    query.table.as_ref().is_some_and(|file| *failure == StorageError::OtherRules(file.into()).into())
}

/// The store that a query names, in its cluster if it has one.
pub(super) fn store<S: State>(
    space: &LoadedSpace<S>,
    query: &Query,
    budget: &Budget,
) -> Result<Option<DiskStore>, PuzzleError> {
    let Some(folder) = &query.store else { return Ok(None) };
    if query.method == Some(Breadth::Diagram) {
        refuse!("{OPT_STORE} keeps levels of states, so it does not go with {OPT_METHOD} diagram");
    }
    let store = DiskStore::new(folder, rules(space, query)?);
    match query.hosts.as_ref().zip(query.rank) {
        Some((hosts, rank)) => in_cluster(store, hosts, rank, budget).map(Some),
        None => Ok(Some(store)),
    }
}

#[cfg(feature = "cluster")]
fn in_cluster(
    store: DiskStore,
    hosts: &crate::formats::Source,
    rank: u64,
    budget: &Budget,
) -> Result<DiskStore, PuzzleError> {
    let Some(secret) = std::env::var_os("WAVEMEET_SECRET") else {
        refuse!("{OPT_HOSTS} needs the variable WAVEMEET_SECRET, with one secret in all processes");
    };
    let text = crate::formats::Text::read(hosts, budget)?;
    let hosts =
        text.body.lines().filter_map(|line| line.split('#').next()).map(str::trim).filter(|host| !host.is_empty());
    Ok(store.in_cluster(crate::Cluster::new(
        hosts,
        rank.try_into().unwrap_or(usize::MAX),
        secret.into_encoded_bytes(),
    )?))
}

#[cfg(not(feature = "cluster"))]
fn in_cluster(_: DiskStore, _: &crate::formats::Source, _: u64, _: &Budget) -> Result<DiskStore, PuzzleError> {
    refuse!("{OPT_HOSTS} needs a build with the feature \"cluster\"")
}
