//! Regular expressions over the text of states.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use regex_automata::MatchKind;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Config, DFA};
use regex_automata::meta::{BuildError, Regex};
use regex_automata::util::start;

use crate::data::{PuzzleError, quoted, refuse};
use crate::runtime::reservation::Reservation;
use crate::{Budget, DialSpace, State, StateSet, Stop};

/// The most bytes in the patterns of one option.
const LONGEST: usize = 1 << 16;
/// The most bytes of a pattern's automaton over text, and the most nodes and edges of its automaton over dials.
const MOST_BYTES: usize = 4 << 20;
const MOST_NODES: u64 = 1 << 18;
const MOST_EDGES: u64 = 1 << 24;
/// The most parts of text that are tried, to prove that an expression matches nothing.
const MOST_TRIES: usize = 1 << 22;

/// One or more regular expressions. A state matches if any of them is found in its text, and `^` and `$` anchor.
///
/// The syntax is that of the `regex` crate. [`Notation::matching`](super::Notation::matching) has an example.
#[derive(Clone)]
pub struct Pattern {
    texts: Vec<String>,
    regex: Regex,
}

/// How far an automaton over text has come.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reading {
    Open(LazyStateID),
    Matched,
    Failed,
}

impl Pattern {
    /// Compiles the expressions.
    ///
    /// # Errors
    /// A message that quotes one that is malformed or too large.
    pub fn new(expressions: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, PuzzleError> {
        let (mut texts, mut bytes) = (Vec::new(), 0);
        for text in expressions {
            bytes += text.as_ref().len() + 1;
            if bytes > LONGEST {
                refuse!("the patterns are longer than the limit of 64 KiB");
            }
            texts.push(text.as_ref().to_owned());
        }
        let regex = Regex::new_many(&texts).map_err(|error| {
            let text = &texts[error.pattern().map_or(0, |number| number.as_usize())];
            format!("the pattern {} {}", quoted(text), fault(&error))
        })?;
        Ok(Self { texts, regex })
    }

    /// Is any of the expressions found in `text`?
    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// [`is_match`](Self::is_match), for the text that `write` appends.
    pub(super) fn matches_written(&self, write: impl FnOnce(&mut String)) -> bool {
        thread_local!(static TEXT: RefCell<String> = RefCell::default());
        let mut text = TEXT.take();
        text.clear();
        write(&mut text);
        let is_match = self.is_match(&text);
        TEXT.set(text);
        is_match
    }

    /// The expressions that match no text which [`Notation::write_part`](super::Notation::write_part) can make. `None` if
    /// it makes none, or if that takes too long to tell.
    pub(crate) fn unmatched(
        &self,
        write_part: impl Fn(usize, u32, &mut String) -> bool,
        budget: &Budget,
    ) -> Option<Vec<&str>> {
        let dfa = DFA::builder().configure(config().match_kind(MatchKind::All)).build_many(&self.texts).ok()?;
        let (mut cache, mut text, mut tries) = (dfa.create_cache(), String::new(), 0);
        let first = dfa.start_state(&mut cache, &start::Config::new()).ok()?;
        let mut unmatched = BTreeSet::from_iter(0..self.texts.len());
        // Reads a byte, or the end of the text.
        let mut step = |state, byte, unmatched: &mut BTreeSet<usize>| {
            let next = match byte {
                Some(byte) => dfa.next_state(&mut cache, state, byte),
                None => dfa.next_eoi_state(&mut cache, state),
            };
            let next = next.ok().filter(|next| !next.is_quit())?;
            for index in 0..if next.is_match() { dfa.match_len(&cache, next) } else { 0 } {
                unmatched.remove(&dfa.match_pattern(&cache, next, index).as_usize());
            }
            Some(next)
        };
        write_part(0, 0, &mut text).then_some(())?;
        let mut states = BTreeSet::from([first]);
        for part in (0..).take_while(|&part| write_part(part, 0, &mut String::new())) {
            let mut after = BTreeSet::new();
            let is_last = !write_part(part + 1, 0, &mut text);
            for way in 0.. {
                text.clear();
                if unmatched.is_empty() || !write_part(part, way, &mut text) {
                    break;
                }
                tries += states.len();
                (tries < MOST_TRIES && (way % 1024 > 0 || budget.check().is_ok())).then_some(())?;
                for &state in &states {
                    let mut bytes = text.bytes().map(Some).chain(is_last.then_some(None));
                    after.insert(bytes.try_fold(state, |state, byte| step(state, byte, &mut unmatched))?);
                }
            }
            states = after;
        }
        Some(unmatched.into_iter().map(|number| &*self.texts[number]).collect())
    }

    /// The states of some dials that match, as an automaton. A state's text is what `write` appends for each dial and
    /// its position in turn.
    ///
    /// # Errors
    /// If the automaton would be too large, or the budget runs out.
    pub fn over_dials<S: State>(
        &self,
        space: &DialSpace<S>,
        write: impl Fn(usize, u32, &mut String),
        budget: &Budget,
    ) -> Result<StateSet<S>, PuzzleError> {
        let too_large = || {
            let pattern = quoted(&self.texts.join("|"));
            PuzzleError::from(format!(
                "the pattern {pattern} needs too large an automaton: it must remember too much at once"
            ))
        };
        let dfa = DFA::builder().configure(config()).build_many(&self.texts).map_err(|_| too_large())?;
        let (cache, mut text, fault) = (RefCell::new(dfa.create_cache()), String::new(), RefCell::new(None));
        let first = dfa.start_state(&mut cache.borrow_mut(), &start::Config::new()).map_err(|_| too_large())?;
        let mut reservation = Reservation::default();
        let judge = |next: Option<LazyStateID>| match next {
            Some(next) if next.is_match() => Reading::Matched,
            Some(next) if !next.is_quit() => Reading::Open(next),
            _ => {
                let boundary = || "a pattern's \\b needs symbols that are ASCII".to_owned().into();
                fault.borrow_mut().get_or_insert_with(|| next.map_or_else(too_large, |_| boundary()));
                Reading::Failed
            }
        };
        let step = |&reading: &Reading, dial, position| {
            if fault.borrow().is_some() {
                return Reading::Failed;
            }
            text.clear();
            write(dial, position, &mut text);
            if let Err(reason) = reservation.cover(cache.borrow().memory_usage(), budget) {
                fault.borrow_mut().get_or_insert(reason.into());
                return Reading::Failed;
            }
            text.bytes().fold(reading, |reading, byte| match reading {
                Reading::Open(state) => judge(dfa.next_state(&mut cache.borrow_mut(), state, byte).ok()),
                ended => ended,
            })
        };
        let accepts = |&reading: &Reading| match reading {
            Reading::Open(state) => judge(dfa.next_eoi_state(&mut cache.borrow_mut(), state).ok()) == Reading::Matched,
            ended => ended == Reading::Matched,
        };
        let widest = space.sizes().iter().copied().max().unwrap_or(1);
        let set = StateSet::from_automaton(
            space,
            Reading::Open(first),
            step,
            accepts,
            &budget.side_job(Some(MOST_NODES.min(MOST_EDGES / u64::from(widest)))),
        );
        match (fault.into_inner(), set) {
            (Some(fault), _) => Err(fault),
            (None, Err(Stop::States)) => Err(too_large()),
            (None, set) => Ok(set?),
        }
    }
}

/// An automaton whose states are made as they are met. It gives up when it is full, so none is ever forgotten.
fn config() -> Config {
    DFA::config().cache_capacity(MOST_BYTES).minimum_cache_clear_count(Some(0)).unicode_word_boundary(true)
}

/// What is wrong with a pattern, without the picture that its parser draws.
fn fault(error: &BuildError) -> String {
    match error.syntax_error().map(ToString::to_string) {
        Some(message) => format!("is malformed: {}", message.rsplit("error: ").next().unwrap_or_default()),
        None => "is too large".to_owned(),
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pattern").field(&self.texts).finish()
    }
}
