//! Words and moves as text, and suggestions for a word that is not in the list.

use super::graph::WordGraph;
use super::packed::PackedWords;
use super::unlisted::read_word;
use crate::data::words::WordsByLength;
use crate::data::{PuzzleError, push_number};
use crate::puzzles::notation::Notation;
use crate::{Budget, Stop};

const SUGGESTIONS: usize = 5;

impl Notation for WordGraph {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        Ok(self.find(&read_word(text, self.spelling())?.0))
    }

    fn write(&self, state: u32, out: &mut String) {
        match self.unlisted_start(state) {
            Some(start) => out.push_str(&start.word),
            None => self.words.write(state, out),
        }
    }

    fn write_part(&self, part: usize, word: u32, out: &mut String) -> bool {
        (part == 0 && (word as usize) < self.len()).then(|| self.write(word, out)).is_some()
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        match self.unlisted_start(from) {
            Some(start) => write_move(&self.words, self.words.codes(&start.word).into_iter(), to, out),
            None => write_move(&self.words, self.words.codes_of(from), to, out),
        }
    }

    /// Up to five words. A graph from a [`WordList`](crate::puzzles::WordList) gives that list's nearest by edit
    /// distance, which may be a letter longer or shorter. Any other gives those one move away.
    fn suggest(&self, text: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
        let Some((word, letters)) =
            read_word(text, self.spelling()).ok().filter(|(word, _)| self.words.find(word).is_none())
        else {
            return Ok(Vec::new());
        };
        match &self.whole_list {
            Some(list) => nearest(&*list.expanded(letters - 1..=letters + 1, budget)?, &word, letters, budget),
            None => Ok(self.words.near(&word).into_iter().take(SUGGESTIONS).map(|state| self.text(state)).collect()),
        }
    }
}

/// Names the move from the word that has the codes `from`.
fn write_move(words: &PackedWords, from: impl ExactSizeIterator<Item = u32>, to: u32, out: &mut String) {
    let codes = words.codes_of(to);
    let (before, after) = (from.len(), codes.len());
    let mut changes = from.zip(codes).enumerate().filter(|(_, (a, b))| a != b);
    let at = changes.next().map_or(before.min(after), |(at, _)| at);
    if before == after && changes.next().is_some() {
        out.push('=');
        return words.write(to, out);
    }
    push_number(out, at as u64 + 1);
    out.push(':');
    if after < before {
        return out.push('-');
    }
    out.extend((after > before).then_some('+'));
    words.write_letter(to, at, out);
}

/// The words at the least edit distance from `word`, among those within one letter of its length.
fn nearest(list: &WordsByLength, word: &str, letters: usize, budget: &Budget) -> Result<Vec<String>, Stop> {
    let (mut nearest, mut least) = (Vec::new(), usize::MAX);
    for length in [letters, letters + 1, letters - 1] {
        for (turn, other) in list.words(length).enumerate() {
            budget.check_at(turn)?;
            let distance = strsim::levenshtein(word, other);
            if distance < least {
                (nearest, least) = (Vec::new(), distance);
            }
            if distance == least && nearest.len() < SUGGESTIONS && !nearest.iter().any(|known| known == other) {
                nearest.push(other.to_owned());
            }
        }
    }
    Ok(nearest)
}
