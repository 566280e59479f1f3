//! Words and moves as text, and suggestions for a word that is not in the list.

use super::graph::WordGraph;
use super::unlisted::read_word;
use crate::formats::words::WordsByLength;
use crate::formats::{PuzzleError, push_number};
use crate::puzzles::notation::Notation;
use crate::{Budget, Stop};

const SUGGESTIONS: usize = 5;

impl Notation for WordGraph {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        Ok(self.find(&read_word(text)?))
    }

    fn write(&self, state: u32, out: &mut String) {
        match self.unlisted_start(state) {
            Some(start) => out.push_str(&start.word),
            None => out.extend(self.words.letters(state)),
        }
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        // Both words are written after `out` to be compared, which spares an allocation.
        let start = out.len();
        self.write(from, out);
        let middle = out.len();
        self.write(to, out);
        let (from, to) = out[start..].split_at(middle - start);
        let same = from.chars().zip(to.chars()).take_while(|(a, b)| a == b).count();
        let (letter, growth) = (to.chars().nth(same), to.chars().count().cmp(&from.chars().count()));
        out.truncate(start);
        push_number(out, same as u64 + 1);
        out.push_str(if growth.is_gt() { ":+" } else { ":" });
        out.push(letter.filter(|_| growth.is_ge()).unwrap_or('-'));
    }

    /// Up to five words. A graph from a [`WordList`](crate::puzzles::WordList) gives that list's nearest by edit
    /// distance, which may be a letter longer or shorter. Any other gives those one move away.
    fn suggest(&self, text: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
        let Some(word) = read_word(text).ok().filter(|word| self.words.find(word).is_none()) else {
            return Ok(Vec::new());
        };
        match &self.whole_list {
            Some(list) => nearest(list, &word, budget),
            None => Ok(self.words.near(&word).into_iter().take(SUGGESTIONS).map(|state| self.text(state)).collect()),
        }
    }
}

/// The words at the least edit distance from `word`, among those within one letter of its length.
fn nearest(list: &WordsByLength, word: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
    let letters = word.chars().count();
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
