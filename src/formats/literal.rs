//! Arrays as programs write and print them: `maze = [['S', '#'], ['.', 'E']]`, `{0, 1, 0},` or `[[0 1] [1 0]]`.
//!
//! All kinds of bracket are alike, and items are separated by commas or spaces.

use super::json;
use crate::Budget;
use crate::data::{PuzzleError, quoted, refuse};
use crate::runtime::reservation::Reservation;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Open,
    /// A closing bracket, or the semicolon that ends a row in MATLAB.
    Close,
    Item(Item<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Item<'a> {
    pub text: &'a str,
    pub is_quoted: bool,
}

/// What is assigned in the first line, or else the whole text, without comments or a fence around it.
pub(crate) fn value<'a>(text: &'a str, budget: &Budget) -> (&'a str, bool) {
    let text = json::unwrapped(text, budget).0.trim_start();
    let is_declaration = |left: &str| {
        left.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
            && left.chars().all(|c| c.is_alphanumeric() || "_$ \t[]:;&<>,.*'".contains(c))
    };
    match text.bytes().take(256).position(|byte| byte == b'=').filter(|&equals| is_declaration(&text[..equals])) {
        Some(equals) => (text[equals + 1..].trim_start(), true),
        None => (text, false),
    }
}

/// The text from the array's first bracket, if the text opens with an array.
pub(crate) fn array<'a>(text: &'a str, budget: &Budget) -> Option<&'a str> {
    // A call or a type may come first: `np.array(`, `vec![`, `new int[][] {`.
    let (value, is_assigned) = value(text, budget);
    let array =
        value.trim_start_matches(|c: char| c.is_alphabetic() || "._!&<>:".contains(c) || is_assigned && c == ' ');
    let is_call = value.starts_with(char::is_lowercase) && array.starts_with("([");
    (array.starts_with(OPENING) && (is_assigned || is_call || array.len() == value.len())).then_some(array)
}

/// The items of an array, at any depth.
pub(crate) fn items(array: &str) -> impl Iterator<Item = Item<'_>> + Clone {
    tokens(array).filter_map(|token| if let Token::Item(item) = token { Some(item) } else { None })
}

/// How many brackets stand before the first item that is no name of a call.
pub(crate) fn depth(array: &str) -> usize {
    let is_value = |token: &Token| matches!(token, Token::Item(item) if item.is_quoted || !item.text.ends_with('!'));
    let brackets = tokens(array).take_while(|token| !is_value(token)).filter(|&token| token == Token::Open).count();
    brackets - usize::from(array.starts_with("([") && brackets > 2)
}

/// Calls `take` with the items of each innermost bracket.
pub(crate) fn rows<'a>(
    array: &'a str,
    file: &str,
    budget: &Budget,
    mut take: impl FnMut(&[Item<'a>]) -> Result<(), PuzzleError>,
) -> Result<(), PuzzleError> {
    let (mut row, mut reservation) = (Vec::new(), Reservation::default());
    // Outside the rows there may be names, such as `vec!` or `dtype=int8`.
    let is_name = |item: &Item| {
        !item.is_quoted && item.text.len() > 1 && item.text.starts_with(|c: char| c.is_alphabetic() || c == '.')
    };
    let mut is_row = false;
    for (turn, token) in tokens(array).chain([Token::Open]).enumerate() {
        budget.check_at(turn)?;
        match token {
            Token::Item(item) => {
                reservation.cover(2 * size_of_val(&row[..]), budget)?;
                row.push(item);
                continue;
            }
            Token::Close if !row.is_empty() && (is_row || !row.iter().all(is_name)) => take(&row)?,
            _ => {
                if let Some(stray) = row.iter().find(|item| !is_name(item)) {
                    refuse!("{file} opens as an array, but has {} outside its rows", quoted(stray.text));
                }
            }
        }
        row.clear();
        is_row = token == Token::Open;
    }
    Ok(())
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            let is_comment =
                rest.strip_prefix("# ").is_some_and(|after| after.chars().take(2).all(char::is_alphanumeric));
            if !is_comment && !rest.starts_with("//") {
                break;
            }
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        }
        let first = rest.chars().next()?;
        let after = &rest[first.len_utf8()..];
        let ends_item = |c: char| c.is_whitespace() || ",;".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c);
        let token;
        (token, rest) = if OPENING.contains(&first) {
            (Token::Open, after)
        } else if CLOSING.contains(&first) || first == ';' {
            (Token::Close, after)
        } else if QUOTES.contains(&first)
            && let Some((text, after)) = after.split_once(first)
        {
            (Token::Item(Item { text, is_quoted: true }), after)
        } else {
            let (text, after) = rest.split_at(rest.find(ends_item).unwrap_or(rest.len()));
            (Token::Item(Item { text, is_quoted: false }), after)
        };
        Some(token)
    })
}
