//! One space with its dead states, and a thread's seat at it. From here down, states have a type again.

use std::sync::{Arc, Mutex};

use super::answer::Answer;
use super::options::Query;
use super::questions::Inquiry;
use super::tables::Tables;
use crate::formats::{PuzzleError, Text, TextList};
use crate::puzzles::family::Ends;
use crate::puzzles::rules::{Rules, Visitor};
use crate::runtime::lazy::Lazy;
use crate::runtime::reservation::Reservation;
use crate::search::bfs::Bfs;
use crate::search::branches::Branches;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::side::Storage;
use crate::{Budget, State};

/// A question, with its defaults filled in.
pub(super) struct Ask<'a> {
    pub ends: Ends<'a>,
    pub query: &'a Query,
    pub screen: Option<(usize, usize)>,
    pub many_questions: bool,
    pub budget: &'a Budget<'a>,
}

pub(super) trait Board: Send + Sync {
    fn seat(self: Arc<Self>) -> Box<dyn Seat>;
}

pub(super) trait Seat: Send {
    fn ask(&mut self, ask: &Ask, answer: &mut Answer) -> Result<(), PuzzleError>;
}

pub(super) struct Posed<S: State> {
    pub rules: Box<dyn Rules<S>>,
    pub dead: Arc<DeadSet<S>>,
    pub tables: Mutex<Tables<S>>,
    pub branches: Lazy<Option<Branches>>,
    /// Pays for the question's list of dead states, which stays as the key to this space.
    _key: Reservation,
}

impl<S: State> Posed<S> {
    pub fn graph(&self) -> Graph<'_, S> {
        let (ahead, behind) = self.rules.moves();
        Graph::new(ahead, behind, &self.dead)
    }

    pub fn text(&self, state: S) -> String {
        let mut text = String::new();
        self.rules.write(state, &mut text);
        text
    }
}

impl<S: State> Board for Posed<S> {
    fn seat(self: Arc<Self>) -> Box<dyn Seat> {
        Box::new((self, Bfs::<S>::new(Storage::MANY_QUERIES)))
    }
}

impl<S: State> Seat for (Arc<Posed<S>>, Bfs<S>) {
    fn ask(&mut self, ask: &Ask, answer: &mut Answer) -> Result<(), PuzzleError> {
        let (board, bfs) = self;
        let result = Inquiry::new(board, bfs, ask, answer).and_then(|mut inquiry| inquiry.answer());
        bfs.release();
        result
    }
}

/// Dead states are added so many at a time, which lets their cache misses overlap.
const DEAD_BATCH: usize = 32;

/// Reads the dead states into the type that a space's rules use.
pub(super) struct Posing<'a> {
    pub dead: [&'a TextList; 2],
    pub dead_file: Option<&'a Text>,
    pub budget: &'a Budget<'a>,
}

impl Visitor for Posing<'_> {
    type Output = Result<Arc<dyn Board>, PuzzleError>;

    fn visit<S: State>(self, rules: Box<dyn Rules<S>>) -> Self::Output {
        let (mut dead, budget) = (DeadSet::default(), self.budget);
        if let Some(file) = self.dead_file.filter(|_| rules.moves().0.properties().bound.is_none()) {
            // One allocation takes less memory and time than growing to the same size.
            dead.reserve(memchr::memchr_iter(b'\n', file.body.as_bytes()).count(), budget)?;
        }
        let mut batch = Vec::new();
        // A state outside the space, such as a word that is not in the list, is never entered anyway.
        let mut add_dead = |state: Option<S>| {
            batch.extend(state);
            if batch.len() == DEAD_BATCH { dead.take_in(&mut batch, budget) } else { Ok(()) }
        };
        for (turn, text) in self.dead.into_iter().flat_map(TextList::iter).enumerate() {
            budget.check_at(turn)?;
            add_dead(rules.parse(text).map_err(|fault| format!("--dead: {fault}"))?)?;
        }
        if let Some(file) = self.dead_file {
            file.items(|line| rules.parse(line), add_dead, budget)?;
        }
        dead.take_in(&mut batch, budget)?;
        let (dead, _key) = (Arc::new(dead), Reservation::new(self.dead[1].bytes(), budget)?);
        Ok(Arc::new(Posed { rules, dead, tables: Mutex::default(), branches: Lazy::default(), _key }))
    }
}
