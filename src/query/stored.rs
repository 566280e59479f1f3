//! The questions that write or read files.

use std::borrow::BorrowMut;
use std::path::Path;

use super::question::{Buffers, Question};
use super::saved::{SavedTable, check_replaceable, save};
use super::solved::Report;
use crate::disk::census::census;
use crate::disk::store::DiskStore;
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::runtime::stop::Stop;
use crate::search::bfs::Goal;
use crate::search::census::Census;
use crate::space::direction::Direction;
use crate::space::state::State;

/// Stored files count moves. A question that goes by cost refuses them.
impl<'q, S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'q, S, B, E> {
    /// Saves the distance from every state to the goals, and returns the number of states at each distance. The starts
    /// do not matter. [`SavedTable`] has an example.
    ///
    /// The table is built in memory. It replaces any earlier table at `path`, once all of it is safely written.
    ///
    /// # Errors
    /// If a limit is reached, the question [can have no table](StorageError::NoTable), the file cannot be written, or
    /// `path` is some other kind of file.
    pub fn save_table(mut self, path: impl AsRef<Path>, rules: Fingerprint) -> Result<Vec<u64>, StorageError> {
        self.require_table()?;
        if !self.is_reversible() || self.terms.problem.max_depth.is_some() || self.terms.max_cost.is_some() {
            return Err(StorageError::NoTable);
        }
        self.terms.require_goals()?;
        let path = path.as_ref();
        StorageError::require_files(path)?;
        check_replaceable(path)?;
        self.run(|context| {
            let table = context.table(Direction::Backward, None, context.budget)?;
            Ok(save(&table, &context.problem, path, rules, context.budget).map(|()| table.levels().to_vec()))
        })
        .map_err(Stop::from)?
    }

    /// Answers from a saved table: the distance, a path, a hint, a check or all paths. One that needs a damaged part of
    /// it ends in [`Stop::Damaged`](crate::Stop::Damaged).
    ///
    /// Call this after the goals and dead states are given. Changing either sets the table aside.
    ///
    /// # Errors
    /// If the table was made for other goals or dead states.
    pub fn with_table(mut self, table: &'q SavedTable<S>) -> Result<Self, StorageError> {
        self.require_table()?;
        StorageError::require_files(Path::new(""))?;
        self.run(|context| Ok(table.check_fits(&context.problem, context.budget))).map_err(Stop::from)??;
        self.terms.saved = Some(table);
        Ok(self)
    }

    /// A [`census`](Self::census) that keeps its levels on disk, and so may be far larger than the memory limit.
    ///
    /// Whenever it is stopped or killed, the same call goes on from the last finished level. Limits and threads may
    /// change from one call to the next.
    ///
    /// ```
    /// use wavemeet::{DiskStore, Fingerprint, Search, from_fn};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).undirected();
    /// let store = DiskStore::new(folder.path(), Fingerprint::new("ring of 10"));
    /// let mut solver = Search::new(&ring).max_memory(8 << 20).into_solver();
    /// assert_eq!(solver.ask(&[0]).max_depth(2).census_on_disk(&store)?.levels(), [1, 2, 2]);
    ///
    /// let census = solver.ask(&[0]).census_on_disk(&store)?;
    /// assert_eq!((census.resumed_at(), census.levels()), (Some(2), &[1, 2, 2, 2, 2, 1][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the store cannot be used: it is damaged, in use, or for another question. A limit, a full disk or a lost
    /// process is no error, and gives a census that is [stopped](Census::stopped).
    pub fn census_on_disk(mut self, store: &DiskStore) -> Result<Census<S>, StorageError> {
        StorageError::require_files(&store.folder)?;
        self.require_levels("a census").map_err(Stop::from)?;
        self.run(|context| Ok(census(&context.problem, store, context.budget)))
            .unwrap_or_else(|halt| Ok(Census::stopped_at_once(halt.into())))
    }

    fn require_table(&self) -> Result<(), StorageError> {
        self.terms.require_moves("a saved table").map_err(Stop::from)?;
        if let Goal::States(_) = self.terms.problem().goal { Ok(()) } else { Err(StorageError::NoTable) }
    }
}
