//! Keeps the spaces of a puzzle that were lately asked about, and each thread's solvers for them.
//!
//! State types differ from space to space, so these are held as trait objects.

use std::sync::{Arc, Mutex};

use super::answer::Answer;
use super::guide::Guide;
use super::options::Query;
use super::resumption::Resumption;
use crate::data::{PuzzleError, TextList};
use crate::puzzles::family::{Ends, SpaceKey};
use crate::runtime::lazy::Lazy;
use crate::runtime::table::{Lru, new_lru};
use crate::runtime::threads::lock;
use crate::{Budget, Stop};

const KEPT_SPACES: usize = 32;

/// A space that is ready for questions, and that threads share.
pub(super) trait AnySpace: Send + Sync {
    fn solver(self: Arc<Self>) -> Box<dyn SpaceSolver>;

    /// Returns any warning that has not been given.
    fn build_index(&self, budget: &Budget) -> Result<Option<&'static str>, Stop>;

    fn has_tried_index(&self) -> bool;
}

/// One thread's buffers for one space.
pub(super) trait SpaceSolver: Send {
    fn answer(&mut self, asked: &Asked, answer: &mut Answer) -> Result<(), PuzzleError>;
}

/// A question as text, with its defaults filled in.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    pub ends: Ends<'a>,
    /// Dead states beyond the puzzle's own.
    pub dead: Option<&'a TextList>,
    pub query: &'a Query,
    pub guide: &'a Guide<'a>,
    pub resumption: Option<&'a Resumption>,
    pub screen: Option<(usize, usize)>,
    pub budget: &'a Budget<'a>,
}

/// A space that one thread loads while the others wait.
type LazySpace = Arc<Lazy<Arc<dyn AnySpace>>>;

pub(super) struct Spaces(Mutex<Kept>);

struct Kept {
    recent: Lru<SpaceKey, LazySpace>,
    /// Those that would have been dropped, but whose index took long to build. There is one for each length of word at most.
    indexed: Vec<(SpaceKey, LazySpace)>,
}

impl Default for Spaces {
    fn default() -> Self {
        Self(Mutex::new(Kept { recent: new_lru(KEPT_SPACES), indexed: Vec::new() }))
    }
}

impl Spaces {
    /// The space with this key. `load` runs only if no thread has it.
    pub fn get(
        &self,
        key: SpaceKey,
        budget: &Budget,
        load: impl FnOnce() -> Result<Arc<dyn AnySpace>, PuzzleError>,
    ) -> Result<Arc<dyn AnySpace>, PuzzleError> {
        let mut kept = lock(&self.0);
        let Kept { recent, indexed } = &mut *kept;
        let was_indexed = indexed.extract_if(.., |(own, _)| *own == key).next().map(|(_, space)| space);
        let space = was_indexed.or_else(|| recent.pop(&key)).unwrap_or_default();
        // Spaces that are only kept for later must not crowd out the one that is needed now.
        while recent.len() >= if budget.is_short_of_memory() { 1 } else { KEPT_SPACES } {
            indexed.extend(recent.pop_lru().filter(|(_, old)| old.get().is_some_and(|old| old.has_tried_index())));
        }
        recent.put(key, space.clone());
        drop(kept);
        space.get_or_build(budget, load).cloned()
    }
}

pub(super) struct Solvers(Lru<SpaceKey, Box<dyn SpaceSolver>>);

impl Default for Solvers {
    fn default() -> Self {
        Self(new_lru(KEPT_SPACES))
    }
}

impl Solvers {
    /// The solver for the space that [`Spaces::get`] gives.
    pub fn get(
        &mut self,
        key: SpaceKey,
        spaces: &Spaces,
        budget: &Budget,
        load: impl FnOnce() -> Result<Arc<dyn AnySpace>, PuzzleError>,
    ) -> Result<&mut dyn SpaceSolver, PuzzleError> {
        if !self.0.contains(&key) {
            if budget.is_short_of_memory() {
                self.0.clear();
            }
            self.0.put(key.clone(), spaces.get(key.clone(), budget, load)?.solver());
        }
        Ok(&mut **self.0.get_mut(&key).expect("it was there, or has just been added"))
    }
}
