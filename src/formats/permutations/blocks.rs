//! The lines of twsearch's files, and the blocks in which they give a position or a move.
//!
//! ```text
//! CORNERS             a set
//! 2 3 1 4 5 6 7 8     the piece in each place
//! 1 2 0 0 0 0 0 ?     their orientations, which may be left out
//! End
//! ```

use crate::Budget;
use crate::data::permutations::Definition;
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::Text;

/// A line's number, and its words, of which it has at least one.
pub(super) type Line<'a> = (usize, Vec<&'a str>);

pub(super) fn lines<'a>(text: &'a Text, budget: &Budget) -> impl Iterator<Item = Line<'a>> {
    let words = |line: &'a str| Vec::from_iter(line.split_whitespace().take_while(|word| !word.starts_with('#')));
    text.lines(budget).map(move |(number, line)| (number, words(line))).filter(|(_, words)| !words.is_empty())
}

/// What a block says of one set.
#[derive(Clone, Default)]
pub(super) struct Part {
    /// From 0. Empty if the set is left out.
    pub pieces: Vec<usize>,
    /// `None` for `?`. Empty if they are left out.
    twists: Vec<Option<u16>>,
}

impl Part {
    pub fn twist(&self, place: usize) -> Option<u16> {
        self.twists.get(place).copied().unwrap_or(Some(0))
    }
}

/// The lines of a block, up to its `End`.
pub(super) fn until_end<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>, String> {
    let mut block = Vec::new();
    for line in lines {
        match line.1[..] {
            ["End"] => return Ok(block),
            _ => block.push(line),
        }
    }
    refuse!("this block has no End")
}

/// A part for each set of the puzzle. Pieces are numbered from `first`.
pub(super) fn parts(block: &[Line], first: usize, puzzle: &Definition, file: &str) -> Result<Vec<Part>, PuzzleError> {
    let (mut parts, mut set) = (vec![Part::default(); puzzle.sets.len()], None);
    for (at, (number, words)) in block.iter().enumerate() {
        let mut read = || {
            match (puzzle.sets.iter().position(|own| words[..] == [&*own.name]), set) {
                (Some(own), _) if !parts[own].pieces.is_empty() => refuse!("{} is given twice", quoted(words[0])),
                (Some(_), _) if block.get(at + 1).is_none_or(|next| !is_numbers(&next.1)) => {
                    refuse!("{} has no pieces below it", quoted(words[0]))
                }
                (Some(own), _) => set = Some(own),
                (None, Some(own)) if is_numbers(words) => add_line(&mut parts[own], words, first, (own, puzzle))?,
                _ => refuse!("{} is neither a set of the puzzle nor End", quoted(words[0])),
            }
            Ok::<(), PuzzleError>(())
        };
        read().map_err(|fault| fault.at_line(file, *number))?;
    }
    Ok(parts)
}

fn is_numbers(words: &[&str]) -> bool {
    words[0].starts_with(|c: char| c.is_ascii_digit() || c == '?')
}

fn add_line(part: &mut Part, words: &[&str], first: usize, (set, puzzle): (usize, &Definition)) -> Result<(), String> {
    let (name, places, orientations) =
        (quoted(&puzzle.sets[set].name), puzzle.orbits[set].places.len(), puzzle.orbits[set].orientations);
    if words.len() != places {
        refuse!("{name} has {places} pieces, but this line has {}", words.len());
    } else if part.pieces.is_empty() {
        let piece = |word: &str| word.parse::<u16>().ok().and_then(|piece| usize::from(piece).checked_sub(first));
        let pieces = words.iter().map(|word| {
            piece(word).ok_or_else(|| format!("a piece here is a number from {first}, not {}", quoted(word)))
        });
        part.pieces = pieces.collect::<Result<_, _>>()?;
    } else if part.twists.is_empty() {
        let twists = words.iter().map(|&word| match word.parse() {
            Ok(twist) if twist < orientations => Ok(Some(twist)),
            _ if word == "?" => Ok(None),
            _ => refuse!("an orientation of {name} is below {orientations}, or ?, not {}", quoted(word)),
        });
        part.twists = twists.collect::<Result<_, String>>()?;
    } else {
        refuse!("{name} already has its pieces and their orientations");
    }
    Ok(())
}
