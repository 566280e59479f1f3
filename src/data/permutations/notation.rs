//! Reads move sequences as cubers write them: `R U2 F'`, `(R U)3`, the commutator `[R, U]` and the conjugate `[F: R]`.

use super::definition::{Definition, Transform};
use crate::data::messages::quoted;

const MAX_NESTING: usize = 64;
const MAX_LENGTH: usize = 1 << 16;
/// The mark of an inverse, and what keyboards and word processors make of it.
pub(crate) const PRIMES: [char; 8] = ['\'', '’', '‘', '′', '´', '`', 'ʼ', '＇'];

/// Composes a sequence of the puzzle's named moves into one rearrangement.
pub(crate) fn parse_moves(text: &str, puzzle: &Definition) -> Result<Transform, String> {
    if text.len() > MAX_LENGTH {
        return Err(format!("a move sequence has at most {MAX_LENGTH} bytes"));
    }
    let mut parser = Parser { rest: text, puzzle, brackets: 0 };
    let whole = parser.sequence(0)?;
    if parser.rest.is_empty() { Ok(whole) } else { Err(parser.unexpected()) }
}

struct Parser<'a> {
    rest: &'a str,
    puzzle: &'a Definition,
    /// How many square brackets are open. Outside them, a comma may stand between moves.
    brackets: usize,
}

impl Parser<'_> {
    fn sequence(&mut self, depth: usize) -> Result<Transform, String> {
        if depth > MAX_NESTING {
            return Err(format!("brackets nest more than {MAX_NESTING} deep"));
        }
        let (puzzle, mut whole) = (self.puzzle, self.puzzle.identity());
        loop {
            self.rest =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == '.' || c == ',' && self.brackets == 0);
            let names = puzzle.named.iter().filter(|(name, _)| self.rest.starts_with(name.as_str()));
            let (unit, takes_number) = if let Some((name, turn)) = names.max_by_key(|(name, _)| name.len()) {
                self.rest = &self.rest[name.len()..];
                (turn.clone(), !name.ends_with(|c: char| c.is_ascii_digit()))
            } else if self.eat("//") {
                self.rest = self.rest.split_once('\n').map_or("", |(_, after)| after);
                continue;
            } else if self.eat("(") {
                (self.sequence(depth + 1).and_then(|inner| self.expect(")").map(|()| inner))?, true)
            } else if self.eat("[") {
                (self.pair(depth + 1)?, true)
            } else {
                return Ok(whole);
            };
            whole = puzzle.compose(&whole, &puzzle.power(&unit, self.amount(takes_number)?));
        }
    }

    /// What follows `[`: `A, B]` is A B A' B', and `A: B]` is A B A'.
    fn pair(&mut self, depth: usize) -> Result<Transform, String> {
        self.brackets += 1;
        let (puzzle, first) = (self.puzzle, self.sequence(depth)?);
        let is_commutator = self.eat(",");
        if !is_commutator {
            self.expect(":")?;
        }
        let second = self.sequence(depth)?;
        self.expect("]")?;
        self.brackets -= 1;
        let conjugate = puzzle.compose(&puzzle.compose(&first, &second), &puzzle.invert(&first));
        Ok(if is_commutator { puzzle.compose(&conjugate, &puzzle.invert(&second)) } else { conjugate })
    }

    fn amount(&mut self, takes_number: bool) -> Result<i64, String> {
        let (digits, after) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()));
        let times = match digits.parse::<u32>() {
            _ if digits.is_empty() => 1,
            Ok(times) if takes_number => i64::from(times),
            _ => return Err(self.unexpected()),
        };
        self.rest = after.strip_prefix(PRIMES).unwrap_or(after);
        Ok(if after.starts_with(PRIMES) { -times } else { times })
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|after| self.rest = after).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> String {
        let names: Vec<&str> = self.puzzle.named.iter().map(|(name, _)| name.as_str()).collect();
        match self.rest.split_whitespace().next() {
            Some(word) => format!("cannot read {}; the moves are {}", quoted(word), quoted(&names.join(" "))),
            None => "a bracket is not closed".to_owned(),
        }
    }
}
