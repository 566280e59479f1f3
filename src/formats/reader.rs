//! Turns a file's bytes into lines of UTF-8, a piece at a time. It expands gzip, decodes, and makes every line end `\n`.
//!
//! The lines never depend on where a piece ends, so a pipe that pauses gives the same result as a file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memchr3, memrchr};

use super::pipe::Pipe;
use super::source::{Origin, Source};
use crate::Budget;
use crate::data::{BudgetedString, PuzzleError, refuse};
use crate::runtime::system::HAS_FILES;
use crate::runtime::vec::BudgetedVec;

/// The most bytes in a line. It is generous, since a word list or a JSON file may be all one line.
const MAX_LINE: usize = 64 << 20;
const PIECE: usize = 64 << 10;

type Input<'a> = Box<dyn Read + Send + 'a>;

/// Reads a source from start to end. Call [`Self::next_lines`] until it returns `None`.
pub(crate) struct Reader<'a> {
    pub name: &'a str,
    /// The size on disk, or `None` for a pipe.
    pub size: Option<u64>,
    input: BufReader<Input<'a>>,
    max_bytes: u64,
    bytes_read: u64,
    decoder: Decoder,
    /// The whole input, if it is text in memory, which needs no decoder.
    text: Option<&'a str>,
    /// How the input ended. An error is reported after the lines before it.
    end: Option<Result<(), PuzzleError>>,
    /// Decoded text. Its first `whole` bytes are whole lines, and the last call returned the first `returned`.
    pending: BudgetedString,
    whole: usize,
    returned: usize,
    /// Did the last piece end with `\r`? A `\n` after it belongs to the same line end.
    after_return: bool,
    lines: usize,
}

impl<'a> Reader<'a> {
    pub fn open(source: &'a Source, max_bytes: u64, budget: &Budget) -> Result<Self, PuzzleError> {
        // A byte order mark overrules the decoder's own encoding.
        let (name, decoder) = (source.name(), source.known_encoding()?.unwrap_or(UTF_8).new_decoder());
        let (mut input, size) = open_bytes(source).map_err(|error| unreadable(name, &error))?;
        if size > Some(max_bytes) {
            return Err(too_large(name, max_bytes));
        } else if HAS_FILES && peek(&mut input, 2, name, budget)? == [0x1f, 0x8b] {
            input = Box::new(MultiGzDecoder::new(input));
        }
        Ok(Self {
            name,
            size,
            input: BufReader::with_capacity(PIECE, input),
            max_bytes,
            bytes_read: 0,
            decoder,
            text: if let Origin::Text(text) = &source.origin { Some(text) } else { None },
            end: None,
            pending: BudgetedString::default(),
            whole: 0,
            returned: 0,
            after_return: false,
            lines: 0,
        })
    }

    /// The first bytes, before they are decoded. Call it before any lines are read.
    pub fn signature(&mut self, budget: &Budget) -> Result<Vec<u8>, PuzzleError> {
        peek(self.input.get_mut(), 4096, self.name, budget)
    }

    /// All the bytes, for a file that is not text. Call it in place of [`Self::next_lines`].
    pub fn into_bytes(mut self, budget: &Budget) -> Result<BudgetedVec<u8>, PuzzleError> {
        let mut bytes = BudgetedVec::default();
        loop {
            budget.check()?;
            match at_hand(self.input.fill_buf(), self.name)? {
                Some([]) => return Ok(bytes),
                Some(piece) => bytes.extend(piece, budget)?,
                None => {}
            }
            self.consume_piece()?;
        }
    }

    /// The next whole lines, each ended by `\n`.
    pub fn next_lines(&mut self, budget: &Budget) -> Result<Option<&str>, PuzzleError> {
        while !self.has_lines(budget) {
            if let Some(end) = &self.end {
                return end.clone().map(|()| None);
            }
        }
        self.returned = self.whole;
        Ok(Some(&self.pending[..self.whole]))
    }

    /// Reads a piece unless whole lines are at hand, and says whether some now are. It waits for a pipe only briefly.
    pub fn has_lines(&mut self, budget: &Budget) -> bool {
        self.pending.remove_first(self.returned);
        self.whole -= std::mem::take(&mut self.returned);
        if self.whole == 0
            && self.end.is_none()
            && let Err(error) = self.read_piece(budget)
        {
            self.end = Some(Err(error));
        }
        self.whole > 0
    }

    fn read_piece(&mut self, budget: &Budget) -> Result<(), PuzzleError> {
        budget.check()?;
        let Some(bytes) = at_hand(self.input.fill_buf(), self.name)? else { return Ok(()) };
        let (is_last, start) = (bytes.is_empty(), self.bytes_read as usize);
        let (text, result) = if HAS_FILES && self.text.is_none() {
            let room = self.decoder.max_utf8_buffer_length_without_replacement(bytes.len());
            let mut text = String::with_capacity(room.expect("a piece is small"));
            let (result, _) = self.decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
            (text, result)
        } else {
            // A character goes with the piece in which it ends.
            let whole = self.text.unwrap_or_default();
            let boundary = |place: usize| (0..=place).rfind(|&place| whole.is_char_boundary(place)).unwrap_or(0);
            (whole[boundary(start)..boundary(start + bytes.len())].to_owned(), DecoderResult::InputEmpty)
        };
        let is_binary =
            memchr(0, text.as_bytes()).is_some() || result != DecoderResult::InputEmpty && bytes.contains(&0);
        self.consume_piece()?;
        self.append(text, budget)?;

        let (file, line, encoding) = (self.name, self.lines + 1, self.decoder.encoding().name());
        if is_binary {
            refuse!(
                "{file} is a binary file; save it as plain text or CSV, or if it is UTF-16, say so with {OPT_ENCODING}"
            );
        } else if result != DecoderResult::InputEmpty {
            refuse!("{file}, line {line}: this is not {encoding}; name the file's encoding with {OPT_ENCODING}");
        } else if is_last {
            // Old editors end a file with Ctrl-Z.
            self.pending.truncate(self.pending.trim_end_matches('\x1a').len());
            if self.pending.len() > self.whole {
                self.append("\n".to_owned(), budget)?;
            }
            self.end = Some(Ok(()));
        }
        Ok(())
    }

    fn consume_piece(&mut self) -> Result<(), PuzzleError> {
        let len = self.input.buffer().len();
        self.input.consume(len);
        self.bytes_read += len as u64;
        if self.bytes_read > self.max_bytes { Err(too_large(self.name, self.max_bytes)) } else { Ok(()) }
    }

    /// Adds decoded text, up to any zero byte. Files that were joined have byte order marks inside, which are dropped.
    fn append(&mut self, mut text: String, budget: &Budget) -> Result<(), PuzzleError> {
        if text.is_empty() {
            return Ok(());
        } else if std::mem::replace(&mut self.after_return, text.ends_with('\r')) && text.starts_with('\n') {
            text.remove(0);
        }
        if memchr3(b'\r', 0, 0xef, text.as_bytes()).is_some() {
            text = plain_lines(&text);
        }
        let bytes = text.as_bytes();
        if self.pending.len() - self.whole + memchr(b'\n', bytes).unwrap_or(bytes.len()) > MAX_LINE {
            refuse!("{}, line {}: the line is longer than the limit of 64 MiB", self.name, self.lines + 1);
        }
        let whole = memrchr(b'\n', bytes).map_or(self.whole, |end| self.pending.len() + end + 1);
        let lines = self.lines + memchr_iter(b'\n', bytes).count();
        self.pending.append(text, budget)?;
        (self.whole, self.lines) = (whole, lines);
        Ok(())
    }
}

fn plain_lines(text: &str) -> String {
    let (mut plain, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\0' => break,
            '\u{feff}' => {}
            '\r' => plain.push(characters.next_if_eq(&'\n').unwrap_or('\n')),
            _ => plain.push(character),
        }
    }
    plain
}

/// The bytes of a source, and how many there are unless it is a pipe or a device.
fn open_bytes(source: &Source) -> io::Result<(Input<'_>, Option<u64>)> {
    Ok(match &source.origin {
        Origin::Text(text) => (Box::new(text.as_bytes()), Some(text.len() as u64)),
        Origin::Several(_) => return Err(io::Error::other("only one file can be given here")),
        _ if !HAS_FILES => return Err(ErrorKind::Unsupported.into()),
        Origin::StandardInput => (Box::new(Pipe::new(|| Ok(io::stdin()))?), None),
        Origin::File(path) => match (fs::metadata(path)?, path.clone()) {
            (metadata, path) if metadata.is_file() => (Box::new(File::open(path)?), Some(metadata.len())),
            (_, path) => (Box::new(Pipe::new(|| File::open(path))?), None),
        },
    })
}

/// Up to `len` bytes, which stay in the input. It waits for them only as the limits allow.
fn peek(input: &mut Input, len: usize, name: &str, budget: &Budget) -> Result<Vec<u8>, PuzzleError> {
    let mut bytes = Vec::new();
    while at_hand(input.by_ref().take((len - bytes.len()) as u64).read_to_end(&mut bytes), name)?.is_none() {
        budget.check()?;
    }
    // A terminal would wait for more, although its user has ended the input.
    let rest = std::mem::replace(input, Box::new(io::empty()));
    *input = Box::new(Cursor::new(bytes.clone()).chain(rest.take(if bytes.len() < len { 0 } else { u64::MAX })));
    Ok(bytes)
}

/// What a read gave, or `None` if a pipe has sent nothing yet.
fn at_hand<T>(read: io::Result<T>, name: &str) -> Result<Option<T>, PuzzleError> {
    match read {
        Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => Ok(None),
        read => read.map(Some).map_err(|error| unreadable(name, &error)),
    }
}

fn unreadable(name: &str, error: &io::Error) -> PuzzleError {
    format!("cannot read {name}: {error}").into()
}

fn too_large(name: &str, max_bytes: u64) -> PuzzleError {
    format!("{name} holds more than the limit of {} MiB", max_bytes >> 20).into()
}
