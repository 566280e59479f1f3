//! What any text file may hold besides its data: comments, and the wrapping that pasted text comes in.

use crate::Budget;

/// A comment, or a [fence](is_fence).
#[inline]
pub(crate) fn is_comment(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#', ..] | [b'/', b'/', ..] | [b'%'] | [b'%', b' ', ..]) || is_fence(line)
}

/// A Markdown fence around pasted text, or the line that tells Excel the separator.
#[inline]
pub(crate) fn is_fence(line: &str) -> bool {
    line.starts_with("sep=") || line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphanumeric))
}

/// Is there nothing but white space and the separators of a spreadsheet's empty row?
#[inline]
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c == ',' || c == ';' || c.is_whitespace())
}

/// A line of one item, without its comment, trailing separators and quotes. Nothing is left of a comment line.
pub(crate) fn bare(line: &str) -> &str {
    let comment = || line.contains('#').then(|| line.find(" #").or_else(|| line.find("\t#")))?;
    let end = if is_comment(line) { 0 } else { comment().unwrap_or(line.len()) };
    let line = line[..end].trim_matches([',', ';', '\t', ' ']);
    ['"', '\''].iter().find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(line).trim()
}

/// Is a line sure to be the same when it is made [`bare`]? A `#` may begin a comment, and a `=` may be that of `sep=`.
#[inline]
pub(crate) fn is_bare(line: &str) -> bool {
    let is_plain = |end: Option<&u8>| end.is_some_and(u8::is_ascii_alphanumeric);
    is_plain(line.as_bytes().first())
        && is_plain(line.as_bytes().last())
        && line.bytes().all(|byte| byte != b'#' && byte != b'=')
}

/// The text that a file's form is judged by: up to 256 KiB, from the first line that is neither empty nor skipped.
pub(crate) fn opening<'a>(text: &'a str, is_skipped: impl Fn(&str) -> bool, budget: &Budget) -> &'a str {
    const BYTES: usize = 256 << 10;
    let above =
        budget.limit(text.split_inclusive('\n')).take_while(|line| line.len() < 2 || is_skipped(line.trim_end()));
    let rest = &text[above.filter(|line| line.ends_with('\n')).map(str::len).sum()..];
    let Some(cut) = (BYTES..BYTES + 4).find_map(|end| rest.get(..end)) else { return rest };
    cut.rsplit_once('\n').map_or(cut, |(whole, _)| whole)
}

/// The first lines that are neither blank nor comments, trimmed.
pub(crate) fn first_lines<'a>(text: &'a str, budget: &Budget) -> Vec<&'a str> {
    let lines = opening(text, is_comment, budget).lines().map(str::trim);
    lines.filter(|line| !is_blank(line) && !is_comment(line)).take(1000).collect()
}
