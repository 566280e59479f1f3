//! A table of distances to the goals, in a file.
//!
//! The payload begins with eight words: the layout, the bytes of a record, the number of records, a spare word, and the
//! fingerprints of the goals and of the dead states. In the dense layout a record covers 64 states: a word that says
//! which are in the table, and one for each bit of their distances. In the sparse layout it is a state and its 32-bit
//! distance, and records are in order of their states.

use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::table::{DistanceTable, Store};
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::header::{Kind, is_empty_or_of_kind, word};
use crate::files::mapped::MappedFile;
use crate::files::replace::writable_target;
use crate::files::writer::replace;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::space::state::State;

const KIND: Kind = Kind(b"TABL");
const HEAD: usize = 64;
const DENSE: u64 = 0;
const SPARSE: u64 = 1;

/// A table that [`Question::save_table`](crate::Question::save_table) wrote, to answer
/// [questions](crate::Question::with_table) from any number of threads.
///
/// It opens at once whatever its size, and processes share its pages. Each block's checksum is tested when the block
/// is first used. Do not write to the file while it is open. Saving another table under its name is safe.
///
/// ```
/// use wavemeet::{Fingerprint, Method, SavedTable, Search, from_fn};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("ring.table");
/// let (ring, rules) = (from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).undirected(), Fingerprint::new("ring of 10"));
/// let mut solver = Search::new(&ring).into_solver();
/// solver.ask(&[]).to(&[0]).save_table(&path, rules)?;
///
/// let table = SavedTable::open(&path, rules)?;
/// assert_eq!(table.distance(7)?, Some(3));
/// let solved = solver.ask(&[8]).to(&[0]).with_table(&table)?.path();
/// assert_eq!((solved.method, solved.found()), (Method::Table, Some(&[8, 9, 0][..])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedTable<S> {
    file: MappedFile,
    is_dense: bool,
    record_bytes: usize,
    records: usize,
    state: PhantomData<S>,
}

impl<S: State> SavedTable<S> {
    /// Opens a table for the space that has these `rules`.
    ///
    /// # Errors
    /// If the file cannot be read, is no table, is damaged or too new, or was made for other rules.
    pub fn open(path: impl AsRef<Path>, rules: Fingerprint) -> Result<Self, StorageError> {
        StorageError::require_files(path.as_ref())?;
        let file = MappedFile::open(path.as_ref(), KIND, rules)?;
        let damaged = || StorageError::Damaged(path.as_ref().to_owned());
        let head = file.get(0, HEAD).ok_or_else(damaged)?;
        let [layout, record_bytes, records] = [0, 8, 16].map(|place| word(head, place));
        if layout == SPARSE && record_bytes != size_of::<S>() as u64 + 4 {
            return Err(StorageError::OtherRules(file.path));
        }
        let is_known =
            layout == SPARSE || layout == DENSE && record_bytes % 8 == 0 && (1..=33).contains(&(record_bytes / 8));
        if !is_known || record_bytes.checked_mul(records) != Some((file.untested().len() - HEAD) as u64) {
            return Err(damaged());
        }
        Ok(Self {
            file,
            is_dense: layout == DENSE,
            record_bytes: record_bytes as usize,
            records: records as usize,
            state: PhantomData,
        })
    }

    /// The fewest moves from `state` to a goal, or `None` if there is no path.
    ///
    /// A table lacks any start that no move enters. One that was saved under a symmetry holds canonical states.
    ///
    /// # Errors
    /// If that part of the file is damaged.
    pub fn distance(&self, state: S) -> Result<Option<u32>, StorageError> {
        self.get(state).map_err(|_| self.damaged())
    }

    pub(super) fn damaged(&self) -> StorageError {
        StorageError::Damaged(self.file.path.clone())
    }

    pub(super) fn get(&self, state: S) -> Result<Option<u32>, Stop> {
        let record =
            |number: usize| self.file.get(HEAD + number * self.record_bytes, self.record_bytes).ok_or(Stop::Damaged);
        if self.is_dense {
            let index = state.to_index();
            let Some(number) = usize::try_from(index / 64).ok().filter(|&number| number < self.records) else {
                return Ok(None);
            };
            let mut bits =
                record(number)?.as_chunks().0.iter().map(|&word| (u64::from_le_bytes(word) >> (index % 64) & 1) as u32);
            return Ok((bits.next() == Some(1)).then(|| bits.rfold(0, |distance, bit| distance << 1 | bit)));
        }
        let mut left = 0..self.records;
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            let (own, distance) = record(middle)?.split_at(size_of::<S>());
            match S::from_bytes(own).cmp(&state) {
                std::cmp::Ordering::Less => left.start = middle + 1,
                std::cmp::Ordering::Greater => left.end = middle,
                std::cmp::Ordering::Equal => return Ok(distance.try_into().ok().map(u32::from_le_bytes)),
            }
        }
        Ok(None)
    }

    /// Fails unless the table was made for these goals and dead states.
    pub(super) fn check_fits(&self, problem: &Problem<S>, budget: &Budget) -> Result<(), StorageError> {
        let ([goals, dead], head) = (fingerprints(problem, budget)?, self.file.untested());
        if [word(head, 48), word(head, 56)] != dead.to_words() {
            Err(StorageError::OtherDead(self.file.path.clone()))
        } else if [word(head, 32), word(head, 40)] != goals.to_words() {
            Err(StorageError::OtherGoals(self.file.path.clone()))
        } else {
            Ok(())
        }
    }
}

/// Those of the goals, and of the dead states.
fn fingerprints<S: State>(Problem { graph, goal, .. }: &Problem<S>, budget: &Budget) -> Result<[Fingerprint; 2], Stop> {
    let mut goals = BudgetedVec::collect(goal.states().iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
    goals.sort_states(budget)?;
    Ok([Fingerprint::new("goals").and_states(goals.iter().copied()), graph.dead.fingerprint(budget)?])
}

/// The file that saving to `path` would write. Fails if that holds anything but a table, or cannot be written.
pub(super) fn check_replaceable(path: &Path) -> Result<PathBuf, StorageError> {
    if path.exists() && !is_empty_or_of_kind(path, KIND) {
        return Err(StorageError::Foreign(path.to_owned()));
    }
    writable_target(path).map_err(StorageError::at(path))
}

/// Writes `table`, which leads to the goals of `problem`.
pub(super) fn save<S: State>(
    table: &DistanceTable<S>,
    problem: &Problem<S>,
    path: &Path,
    rules: Fingerprint,
    budget: &Budget,
) -> Result<(), StorageError> {
    let [goals, dead] = fingerprints(problem, budget)?.map(Fingerprint::to_words);
    // Another file may have taken the name during the search.
    replace(&check_replaceable(path)?, KIND, rules, budget, |writer| match &table.store {
        Store::Dense(depths) => {
            let bitmaps = depths.bitmaps();
            writer.put_words(
                [DENSE, bitmaps.len() as u64 * 8, bitmaps[0].len() as u64, 0].into_iter().chain(goals).chain(dead),
            )?;
            (0..bitmaps[0].len()).try_for_each(|word| writer.put_words(bitmaps.iter().map(|bitmap| bitmap[word])))
        }
        Store::Costs(_) => unreachable!("a question by cost saves no table"),
        Store::Sparse(map) => {
            let mut entries = BudgetedVec::collect(map.iter().copied(), budget)?;
            entries.sort_distinct(budget)?;
            writer.put_words(
                [SPARSE, size_of::<S>() as u64 + 4, entries.len() as u64, 0].into_iter().chain(goals).chain(dead),
            )?;
            entries
                .iter()
                .try_for_each(|&(state, distance)| writer.put_state(state).and_then(|()| writer.put_state(distance)))
        }
    })
}

impl<S> fmt::Debug for SavedTable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedTable").field("path", &self.file.path).finish_non_exhaustive()
    }
}
