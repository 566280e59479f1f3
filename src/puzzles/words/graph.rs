//! The words of a list as a space.

use std::fmt;
use std::sync::Arc;

use super::compact::CompactGraph;
use super::distance_index;
use super::index::{Index, joined_components};
use super::packed::{Moves, PackedWords};
use super::unlisted::{UnlistedStart, UnlistedStarts};
use crate::data::PuzzleError;
use crate::data::words::{ListOptions, Spelling, WordsByLength};
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::lazy::Lazy;
use crate::{
    Budget, BuiltIndex, Class, Fingerprint, Fingerprinted, IndexJob, Method, Reversible, Solution, Space, Stop,
    Strategy, Task,
};

/// A word list, indexed for many questions from many threads. Its states are the words' numbers.
///
/// A number that stands for no word has no moves, and is blocked as a start and as a goal. Clones share the index.
///
/// The move `3:r` makes the third letter an r. With edits, `3:+r` inserts an r there, and `3:-` drops that letter.
/// With anagrams, `=tale` rearranges the letters into that word.
///
/// To read the words from a file, or to index only one length, use a [`WordList`](crate::puzzles::WordList).
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Notation, WordGraph};
///
/// let words = WordGraph::new(["hit", "hot", "dot", "dog", "cog", "gnu"])?;
/// let [hit, cog, gnu] = ["hit", "cog", "gnu"].map(|word| words.state(word).unwrap());
/// assert!(!words.are_connected(hit, gnu));
///
/// let ladder = Search::new(&words).path(hit, cog).found().unwrap();
/// let rungs: Vec<_> = ladder.states().iter().map(|&state| words.text(state)).collect();
/// assert_eq!(rungs, ["hit", "hot", "dot", "dog", "cog"]);
/// assert_eq!(words.moves(ladder.states()), ["2:o", "1:d", "3:g", "1:c"]);
/// # Ok::<(), wavemeet::Stop>(())
/// ```
#[derive(Clone)]
pub struct WordGraph {
    pub(super) words: Arc<PackedWords>,
    /// Only a graph that a request builds for itself may have none.
    index: Option<Arc<Index>>,
    /// Built for the first ladder that can use it. It holds `None` if there was no room.
    compact: Arc<Lazy<Option<CompactGraph>>>,
    /// Their states follow those of the listed words.
    unlisted: Arc<UnlistedStarts>,
    /// The words of all lengths, if suggestions are to come from them.
    pub(super) whole_list: Option<Arc<WordsByLength>>,
}

impl WordGraph {
    /// Indexes words of any lengths, where a move changes one letter.
    ///
    /// Words are taken in NFC and lower case. Repeats are dropped, as is any entry that is not 1 to 256 letters, marks
    /// and digits.
    ///
    /// # Errors
    /// [`Stop::Memory`], if the index would pass the default memory limit.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Stop> {
        let budget = Budget::new();
        Self::indexed(&WordsByLength::of(words.into_iter(), &ListOptions::default(), &budget)?, false, &budget)
    }

    /// Like [`new`](Self::new), but a move may also add or drop a letter.
    ///
    /// # Errors
    /// [`Stop::Memory`], if the index would pass the default memory limit.
    pub fn with_edits(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Stop> {
        let budget = Budget::new();
        Self::indexed(&WordsByLength::of(words.into_iter(), &ListOptions::default(), &budget)?, true, &budget)
    }

    /// Indexes the built-in English list, where a move changes one letter.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::WordGraph;
    ///
    /// let words = WordGraph::english()?;
    /// let [cold, warm] = ["cold", "warm"].map(|word| words.state(word).unwrap());
    /// assert_eq!(Search::new(&words).distance(cold, warm).found(), Some(4));
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If the index would pass the default memory limit.
    pub fn english() -> Result<Self, PuzzleError> {
        let budget = Budget::new();
        Ok(Self::indexed(&WordsByLength::english(&ListOptions::default(), &budget)?, false, &budget)?)
    }

    /// The same graph, in which a ladder may also begin at these words, whether or not they are in the list.
    ///
    /// A start that is not in the list gets a state from [`len`](Self::len) up, which no move enters. Starts that an
    /// earlier call added are dropped. The index is shared, and not built again.
    ///
    /// ```
    /// use wavemeet::puzzles::WordGraph;
    /// use wavemeet::{Budget, Search};
    ///
    /// let words = WordGraph::new(["hot", "dot", "dog"])?.with_starts(&["hit"], &Budget::new())?;
    /// let [hit, dog] = ["hit", "dog"].map(|word| words.state(word).unwrap());
    /// assert_eq!(Search::new(&words).distance(hit, dog).found(), Some(3));
    /// assert_eq!(Search::new(&words).distance(dog, hit).found(), None);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If a text is not 1 to 256 letters, marks and digits, or a limit is reached.
    pub fn with_starts(&self, starts: &[&str], budget: &Budget) -> Result<Self, PuzzleError> {
        Ok(Self { unlisted: Arc::new(UnlistedStarts::new(&self.words, starts, budget)?), ..self.clone() })
    }

    /// The number of words in the list. Their states are `0..len`.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Are there no words?
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The state of a word, if it is in the list or was [added as a start](Self::with_starts).
    pub fn state(&self, word: &str) -> Option<u32> {
        self.find(&self.spelling().fold(word)?.0)
    }

    /// The word of a state, if there is such a state.
    pub fn word(&self, state: u32) -> Option<String> {
        match self.unlisted_start(state) {
            Some(start) => Some(start.word.clone()),
            None => self.contains(state).then(|| self.words.word(state)),
        }
    }

    /// Is there a ladder from `a` to `b`? Between words of the list, it takes one look-up.
    pub fn are_connected(&self, a: u32, b: u32) -> bool {
        let Some(goal) = self.component(b) else { return false };
        let firsts = self.unlisted_start(a).map_or(std::slice::from_ref(&a), |start| &start.neighbours);
        firsts.iter().any(|&first| self.component(first) == Some(goal))
    }

    fn indexed(words: &WordsByLength, edits: bool, budget: &Budget) -> Result<Self, Stop> {
        let words = PackedWords::new(words, None, Moves { edits, anagrams: false }, budget)?;
        let index = Index::new(&words, budget)?;
        Ok(Self::from_parts(words, Some(index), None))
    }

    pub(super) fn from_parts(words: PackedWords, index: Option<Index>, whole_list: Option<Arc<WordsByLength>>) -> Self {
        Self {
            words: Arc::new(words),
            index: index.map(Arc::new),
            compact: Arc::default(),
            unlisted: Arc::default(),
            whole_list,
        }
    }

    /// The index, which every graph that a user holds has.
    pub(super) fn index(&self) -> &Index {
        self.index.as_deref().expect("the graph is indexed")
    }

    /// The edges and each word's component, if both are listed.
    pub(super) fn listed(&self) -> Option<(&Adjacency, &[u32])> {
        Some((self.adjacency()?, &self.index().components))
    }

    pub(super) fn compact(&self, budget: &Budget) -> Result<Option<&CompactGraph>, Stop> {
        let Some((adjacency, first_words)) = self.listed() else { return Ok(None) };
        let build = || match joined_components(first_words, budget)
            .and_then(|joined| CompactGraph::new(adjacency, &joined, budget))
        {
            Err(Stop::Memory) => Ok(None),
            built => built.map(|compact| Some(compact).filter(|_| !budget.is_short_of_memory())),
        };
        self.compact.get_or_build(budget, build).map(Option::as_ref)
    }

    pub(super) fn spelling(&self) -> &Spelling {
        &self.words.keys.spelling
    }

    /// The state of a word that is already folded.
    pub(super) fn find(&self, word: &str) -> Option<u32> {
        self.words.find(word).or_else(|| Some((self.len() + self.unlisted.position(word)?) as u32))
    }

    #[inline]
    pub(super) fn unlisted_start(&self, state: u32) -> Option<&UnlistedStart> {
        self.unlisted.starts.get((state as usize).checked_sub(self.len())?)
    }

    fn component(&self, state: u32) -> Option<u32> {
        self.index.as_ref()?.components.get(state as usize).copied()
    }

    #[inline]
    fn adjacency(&self) -> Option<&Adjacency> {
        self.index.as_ref()?.adjacency.as_ref()
    }

    /// The list of edges, if there is one and it covers all these states.
    #[inline]
    fn adjacency_for(&self, states: &[u32]) -> Option<&Adjacency> {
        self.adjacency().filter(|_| self.contains(states.iter().copied().fold(0, u32::max)))
    }
}

impl Space for WordGraph {
    type State = u32;

    #[inline]
    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        match self.unlisted_start(state) {
            Some(start) => start.neighbours.iter().copied().for_each(emit),
            // A move between listed words can be undone.
            None => self.predecessors(state, emit),
        }
    }

    #[inline]
    fn append_successors(&self, states: &[u32], found: &mut Vec<u32>) {
        match self.adjacency_for(states) {
            Some(adjacency) => adjacency.append_neighbours(states, found),
            None => states.iter().for_each(|&state| self.successors(state, |next| found.push(next))),
        }
    }

    #[inline]
    fn contains(&self, state: u32) -> bool {
        (state as usize) < self.len()
    }

    fn can_leave(&self, state: u32) -> bool {
        self.contains(state) || self.unlisted_start(state).is_some()
    }

    fn bound(&self) -> Option<u64> {
        Some((self.len() + self.unlisted.starts.len()) as u64)
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = u32> + Reversible)> {
        Some(self)
    }
}

impl Reversible for WordGraph {
    #[inline]
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        match self.adjacency() {
            _ if !self.contains(state) => {}
            Some(adjacency) => adjacency.of(state).iter().copied().for_each(emit),
            None => self.words.neighbours(state).into_iter().for_each(emit),
        }
    }

    #[inline]
    fn append_predecessors(&self, states: &[u32], found: &mut Vec<u32>) {
        match self.adjacency_for(states) {
            Some(adjacency) => adjacency.append_neighbours(states, found),
            None => states.iter().for_each(|&state| self.predecessors(state, |before| found.push(before))),
        }
    }
}

impl Strategy for WordGraph {
    /// A start that is not in the list has no class, since it may lead into several components.
    fn class(&self, state: u32, _: &Budget) -> Result<Option<Class>, Stop> {
        Ok(self.component(state).map(|component| Class::Component(component.into())))
    }

    fn own_index(&self, job: &IndexJob<u32>) -> Option<Result<BuiltIndex<u32>, Stop>> {
        Some(distance_index::index(self.adjacency(), job))
    }

    fn solve(&self, task: Task<'_, u32>) -> Solution {
        let (mut starts, mut goals) = (task.starts(), task.goals());
        match (starts.next(), goals.next(), starts.chain(goals).next()) {
            (Some(start), Some(goal), None)
                if start != goal && !task.has_dead() && self.contains(start) && self.are_connected(start, goal) =>
            {
                match self.compact(task.budget()) {
                    Ok(Some(compact)) => compact.solve([start, goal], self.index().components[start as usize], task),
                    Ok(None) => task.bidirectional(),
                    Err(reason) => task.stopped(Method::Bidirectional, reason),
                }
            }
            _ => task.bidirectional(),
        }
    }
}

impl fmt::Debug for WordGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordGraph").field("len", &self.len()).field("moves", &self.words.moves).finish_non_exhaustive()
    }
}

/// Starts that were [added](Self::with_starts) are no part of it.
impl Fingerprinted for WordGraph {
    fn fingerprint(&self) -> Fingerprint {
        self.words.graph_fingerprint().and_texts((0..self.len() as u32).map(|state| self.words.word(state)))
    }
}
