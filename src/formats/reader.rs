//! Turns a file's bytes into lines of UTF-8, a piece at a time.
//!
//! It expands gzip, decodes, and makes every line end `\n`. An encoding may be guessed from one piece, so
//! where a piece ends must depend only on the bytes: a pipe that pauses has to give the same result as a file.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;

use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::decoding::Decoding;
use super::error::{PuzzleError, refuse};
use super::pipe::Pipe;
use super::source::{Origin, Source};
use crate::Budget;

use crate::runtime::vec::BudgetedVec;

/// The most bytes in a line. It is generous, since a word list or a JSON file may be all one line.
const MAX_LINE: usize = 64 << 20;
const PIECE: usize = 64 << 10;

/// Reads a source from start to end. Call [`Self::next_lines`] until it returns `None`.
pub(crate) struct Reader<'a> {
    name: &'a str,
    input: Box<dyn Read + Send + 'a>,
    max_bytes: u64,
    bytes_read: u64,
    expected_size: usize,
    /// Bytes from the input, and the part of them that no piece has taken.
    buffer: Vec<u8>,
    unread: Range<usize>,
    is_pipe: bool,
    /// An error that was met while reading ahead.
    failure: Option<io::Error>,
    /// Is a piece one line, and not a full buffer?
    by_line: bool,
    decoding: Decoding,
    has_ended: bool,
    /// Bytes with their line ends made `\n`. The last call returned the first `returned` of them.
    pending: BudgetedVec<u8>,
    returned: usize,
    /// Was the last byte `\r`? A `\n` after it belongs to the same line end.
    after_return: bool,
    lines_read: usize,
}

impl<'a> Reader<'a> {
    pub fn open(source: &'a Source, max_bytes: u64, budget: &Budget) -> Result<Self, PuzzleError> {
        let (name, decoding) = (source.name(), Decoding::new(source.known_encoding()?));
        let (mut input, size) = open_bytes(source).map_err(|error| unreadable(name, &error))?;
        let (is_pipe, size) = (size.is_none(), size.unwrap_or(0));
        let mut magic = vec![0; 2];
        let first = read_some(&mut input, &mut magic[..1], name, budget)?;
        let second = read_some(&mut input, &mut magic[1..=first], name, budget)?;
        magic.truncate(first + second);
        let is_gzip = magic == [0x1f, 0x8b];
        input = Box::new(Cursor::new(magic).chain(input));
        let reader = Self {
            name,
            input: if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { input },
            max_bytes,
            bytes_read: 0,
            expected_size: size as usize + 1,
            buffer: vec![0; if size == 0 || is_gzip { PIECE } else { PIECE.min(size as usize + 64) }],
            unread: 0..0,
            is_pipe,
            failure: None,
            by_line: false,
            decoding,
            has_ended: false,
            pending: BudgetedVec::default(),
            returned: 0,
            after_return: false,
            lines_read: 0,
        };
        if size > max_bytes { Err(reader.too_large()) } else { Ok(reader) }
    }

    /// Opens input of any length whose lines are wanted as they arrive. A pipe is then read a line at a time.
    pub fn follow(source: &'a Source, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::open(source, u64::MAX, budget).map(|reader| Self { by_line: reader.is_pipe, ..reader })
    }

    /// After [`Self::follow`] on a pipe, can the next line be read without waiting?
    pub fn has_line_ready(&self) -> bool {
        !self.is_utf16() && self.line_length().is_some()
    }

    fn is_utf16(&self) -> bool {
        self.decoding.encoding().is_some_and(|encoding| encoding.name().starts_with("UTF-16"))
    }

    /// The first bytes, before they are decoded. Call it before any lines are read.
    pub fn signature(&mut self, budget: &Budget) -> Result<&[u8], PuzzleError> {
        self.unread.start = self.next_piece(budget)?.start;
        Ok(&self.buffer[self.unread.clone()])
    }

    /// All the bytes, for a file that is not text. Call it in place of [`Self::next_lines`].
    pub fn into_bytes(mut self, budget: &Budget) -> Result<BudgetedVec<u8>, PuzzleError> {
        let mut bytes = BudgetedVec::default();
        loop {
            let piece = self.next_piece(budget)?;
            if piece.is_empty() {
                return Ok(bytes);
            } else if (bytes.len() + piece.len()) as u64 > self.max_bytes {
                return Err(self.too_large());
            }
            budget.check().and_then(|()| bytes.extend(&self.buffer[piece], budget))?;
        }
    }

    /// Gives a pipe a moment to send more, and says whether the next lines can then be read without waiting.
    pub fn wait_briefly(&mut self) -> bool {
        if self.is_pipe {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
            match self.input.read(&mut self.buffer[self.unread.end..]) {
                Ok(len) => self.unread.end += len,
                Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                Err(error) => self.failure = Some(error),
            }
        }
        !self.is_pipe || self.has_line_ready()
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    /// About how many bytes the lines will come to, if that is known.
    pub fn expected_size(&self) -> usize {
        self.expected_size
    }

    /// What the user should know about how the file was read.
    pub fn note(&self) -> Option<String> {
        self.decoding.warning(self.name)
    }

    /// The next whole lines, each ended by `\n`.
    pub fn next_lines(&mut self, budget: &Budget) -> Result<Option<&str>, PuzzleError> {
        self.pending.as_vec_mut().drain(..self.returned);
        self.returned = 0;
        while self.returned == 0 {
            budget.check()?;
            let old = self.pending.len();
            if !self.fill(budget)? {
                // Old editors end a file with Ctrl-Z.
                self.pending.as_vec_mut().pop_if(|last| *last == 0x1a);
                if self.pending.is_empty() {
                    return Ok(None);
                }
                self.pending.push(b'\n', budget)?;
            }
            let new = &self.pending[old.min(self.pending.len() - 1)..];
            let before = self.pending.len() - new.len();
            if before + memchr(b'\n', new).unwrap_or(new.len()) > MAX_LINE {
                refuse!("{}, line {}: the line is longer than the limit of 64 MiB", self.name, self.lines_read + 1);
            }
            self.returned = memrchr(b'\n', new).map_or(0, |end| before + end + 1);
        }
        let lines = &self.pending[..self.returned];
        self.lines_read += memchr_iter(b'\n', lines).count();
        Ok(Some(std::str::from_utf8(lines).expect("the decoder writes UTF-8")))
    }

    /// Appends at least one byte to `pending`, or returns false at the end of the input.
    fn fill(&mut self, budget: &Budget) -> Result<bool, PuzzleError> {
        let old = self.pending.len();
        while self.pending.len() == old && !self.has_ended {
            let (is_first, piece) = (self.bytes_read == 0, self.next_piece(budget)?);
            self.bytes_read += piece.len() as u64;
            self.has_ended = piece.is_empty();
            if self.bytes_read > self.max_bytes {
                return Err(self.too_large());
            }
            let fits = self.decoding.append(&self.buffer[piece], is_first, &mut self.pending, budget)?;
            if is_binary(&self.pending[old..], is_first) {
                refuse!("{} is a binary file, not text; save it as plain text or CSV", self.name);
            }
            self.unify_line_ends(old);
            if let Some(encoding) = self.decoding.encoding().filter(|_| !fits) {
                let line = self.lines_read + 1 + memchr_iter(b'\n', &self.pending).count();
                let (file, encoding) = (self.name, encoding.name());
                refuse!("{file}, line {line}: the file is read as {encoding}, but this line is not; see --encoding");
            }
        }
        Ok(self.pending.len() > old)
    }

    /// Where in the buffer the next piece lies. It is empty at the end of the input.
    fn next_piece(&mut self, budget: &Budget) -> Result<Range<usize>, PuzzleError> {
        while self.line_length().is_none() && self.unread.len() < self.buffer.len() {
            if let Some(error) = self.failure.take() {
                return Err(unreadable(self.name, &error));
            } else if self.unread.start > 0 {
                self.buffer.copy_within(self.unread.clone(), 0);
                self.unread = 0..self.unread.len();
            }
            match read_some(&mut self.input, &mut self.buffer[self.unread.end..], self.name, budget)? {
                0 => {
                    // A terminal would wait for more, although its user has ended the input.
                    self.input = Box::new(io::empty());
                    break;
                }
                len => self.unread.end += len,
            }
        }
        // A piece that an encoding may be guessed from does not end within a character.
        let may_be_cut = self.decoding.encoding().is_none() && self.unread.len() == self.buffer.len();
        let whole = || self.buffer.iter().rposition(u8::is_ascii).filter(|&last| may_be_cut && last > PIECE / 2);
        let start = self.unread.start;
        self.unread.start += self.line_length().or_else(|| whole().map(|last| last + 1)).unwrap_or(self.unread.len());
        Ok(start..self.unread.start)
    }

    /// When reading by line, the length of the next line if it has all arrived. Input that is known to be UTF-16 needs
    /// no more detection, so whatever has arrived is taken.
    fn line_length(&self) -> Option<usize> {
        let unread = Some(&self.buffer[self.unread.clone()]).filter(|unread| self.by_line && !unread.is_empty())?;
        if self.is_utf16() {
            return Some(unread.len());
        }
        let end = memchr2(b'\n', b'\r', unread)?;
        Some(end + 1 + usize::from(unread[end..].starts_with(b"\r\n")))
    }

    fn unify_line_ends(&mut self, from: usize) {
        if !self.after_return && memchr(b'\r', &self.pending[from..]).is_none() {
            return;
        }
        let (bytes, mut kept) = (&mut self.pending[..], from);
        for i in from..bytes.len() {
            let byte = bytes[i];
            bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        self.pending.as_vec_mut().truncate(kept);
    }

    fn too_large(&self) -> PuzzleError {
        format!("{} holds more than the limit of {} MiB", self.name, self.max_bytes >> 20).into()
    }
}

/// The bytes of a source, and how many there are unless it is a pipe or a device.
fn open_bytes(source: &Source) -> io::Result<(Box<dyn Read + Send + '_>, Option<u64>)> {
    Ok(match &source.origin {
        Origin::Text(text) => (Box::new(text.as_bytes()), Some(text.len() as u64)),
        Origin::Several(_) => return Err(io::Error::other("only one file can be given here")),
        Origin::StandardInput => (Box::new(Pipe::new(|| Ok(io::stdin()))?), None),
        Origin::File(path) => match (fs::metadata(path)?, path.clone()) {
            (metadata, path) if metadata.is_file() => (Box::new(File::open(path)?), Some(metadata.len())),
            (_, path) => (Box::new(Pipe::new(|| File::open(path))?), None),
        },
    })
}

/// Reads at least one byte, unless the input has ended or `buffer` is empty. It waits only as the limits allow.
fn read_some(input: &mut dyn Read, buffer: &mut [u8], name: &str, budget: &Budget) -> Result<usize, PuzzleError> {
    while !buffer.is_empty() {
        match input.read(buffer) {
            Ok(len) => return Ok(len),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => budget.check()?,
            Err(error) => return Err(unreadable(name, &error)),
        }
    }
    Ok(0)
}

fn unreadable(name: &str, error: &io::Error) -> PuzzleError {
    format!("cannot read {name}: {error}").into()
}

/// Text has no zero byte anywhere, and few control characters at its start.
fn is_binary(piece: &[u8], first: bool) -> bool {
    let controls = || piece.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    memchr(0, piece).is_some() || first && controls() > 2 + piece.len() / 50
}
