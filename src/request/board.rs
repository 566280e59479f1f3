//! One space with its dead states, and a thread's seat at it. From here down, states have a type again.

use std::sync::{Arc, Mutex};

use super::answer::Answer;
use super::options::Query;
use super::questions::Inquiry;
use super::tables::Tables;
use crate::State;
use crate::engine::branches::Branches;
use crate::engine::graph::Graph;
use crate::engine::memory::Lease;
use crate::engine::side::Storage;
use crate::engine::state_set::DeadSet;
use crate::engine::watch::Watch;
use crate::engine::waves::Waves;
use crate::puzzles::Lazy;
use crate::puzzles::rules::{Ends, Rules, Visitor};
use crate::text::{Failure, Text, TextList};

/// A question, with its defaults filled in.
pub(super) struct Ask<'a> {
    pub ends: Ends<'a>,
    pub query: &'a Query,
    pub screen: Option<(usize, usize)>,
    pub many_questions: bool,
    pub watch: &'a Watch<'a>,
}

pub(super) trait Board: Send + Sync {
    fn seat(self: Arc<Self>) -> Box<dyn Seat>;
}

pub(super) trait Seat: Send {
    fn ask(&mut self, ask: &Ask, answer: &mut Answer) -> Result<(), Failure>;
}

pub(super) struct Posed<S: State> {
    pub rules: Box<dyn Rules<S>>,
    pub dead: Arc<DeadSet<S>>,
    pub tables: Mutex<Tables<S>>,
    pub branches: Lazy<Option<Branches>>,
    /// Pays for the question's list of dead states, which stays as the key to this space.
    _key: Lease,
}

impl<S: State> Posed<S> {
    pub fn graph(&self) -> Graph<'_, S> {
        let (ahead, behind) = self.rules.moves();
        Graph { degree: self.rules.degree(), ..Graph::new(ahead, behind, &self.dead) }
    }

    pub fn text(&self, state: S) -> String {
        let mut text = String::new();
        self.rules.write(state, &mut text);
        text
    }
}

impl<S: State> Board for Posed<S> {
    fn seat(self: Arc<Self>) -> Box<dyn Seat> {
        Box::new((self, Waves::<S>::new(Storage::MANY_QUERIES)))
    }
}

impl<S: State> Seat for (Arc<Posed<S>>, Waves<S>) {
    fn ask(&mut self, ask: &Ask, answer: &mut Answer) -> Result<(), Failure> {
        let (board, waves) = self;
        let result = Inquiry::new(board, waves, ask, answer).and_then(|mut inquiry| inquiry.answer());
        waves.release();
        result
    }
}

/// Dead states are added so many at a time, which lets their cache misses overlap.
const DEAD_BATCH: usize = 32;

/// Reads the dead states into the type that a space's rules use.
pub(super) struct Posing<'a> {
    pub dead: [&'a TextList; 2],
    pub dead_file: Option<&'a Text>,
    pub watch: &'a Watch<'a>,
}

impl Visitor for Posing<'_> {
    type Output = Result<Arc<dyn Board>, Failure>;

    fn visit<S: State>(self, rules: Box<dyn Rules<S>>) -> Self::Output {
        let (mut dead, watch) = (DeadSet::default(), self.watch);
        if let Some(file) = self.dead_file.filter(|_| rules.moves().0.promises().bound.is_none()) {
            // One allocation takes less memory and time than growing to the same size.
            dead.reserve(memchr::memchr_iter(b'\n', file.body.as_bytes()).count(), watch)?;
        }
        let mut batch = Vec::new();
        // A state outside the space, such as a word that is not in the list, is never entered anyway.
        let mut bury = |state: Option<S>| {
            batch.extend(state);
            if batch.len() == DEAD_BATCH { dead.take_in(&mut batch, watch) } else { Ok(()) }
        };
        for (turn, text) in self.dead.into_iter().flat_map(TextList::iter).enumerate() {
            watch.check_at(turn)?;
            bury(rules.parse(text).map_err(|fault| format!("--dead: {fault}"))?)?;
        }
        if let Some(file) = self.dead_file {
            file.items(|line| rules.parse(line), bury, watch)?;
        }
        dead.take_in(&mut batch, watch)?;
        let (dead, _key) = (Arc::new(dead), Lease::new(self.dead[1].bytes(), watch)?);
        Ok(Arc::new(Posed { rules, dead, tables: Mutex::default(), branches: Lazy::default(), _key }))
    }
}
