//! Turns a file's bytes into lines of UTF-8, a piece at a time.
//!
//! It expands gzip, detects the encoding, and makes every line end `\n`. The encoding is detected from one piece, so
//! where a piece ends must depend only on the bytes: a pipe that pauses has to give the same result as a file.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::error::{PuzzleError, refuse};
use super::pipe::Pipe;
use super::source::{Origin, Source};
use crate::Budget;
use crate::runtime::reservation::Reservation;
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
    utf16: Option<Decoder>,
    /// Known from the first line that is not ASCII.
    is_utf8: Option<bool>,
    /// Bytes with their line ends made `\n`. The last call returned the first `returned` of them.
    pending: BudgetedVec<u8>,
    returned: usize,
    /// Was the last byte `\r`? A `\n` after it belongs to the same line end.
    after_return: bool,
    lines_read: usize,
    /// The lines last returned, if they had to be converted from Windows-1252.
    converted: (String, Reservation),
}

impl<'a> Reader<'a> {
    pub fn open(source: &'a Source, max_bytes: u64, budget: &Budget) -> Result<Self, PuzzleError> {
        let name = source.name();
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
            utf16: None,
            is_utf8: None,
            pending: BudgetedVec::default(),
            returned: 0,
            after_return: false,
            lines_read: 0,
            converted: Default::default(),
        };
        if size > max_bytes { Err(reader.too_large()) } else { Ok(reader) }
    }

    /// Opens input of any length whose lines are wanted as they arrive. A pipe is then read a line at a time.
    pub fn follow(source: &'a Source, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::open(source, u64::MAX, budget).map(|reader| Self { by_line: reader.is_pipe, ..reader })
    }

    /// After [`Self::follow`] on a pipe, can the next line be read without waiting?
    pub fn has_line_ready(&self) -> bool {
        self.utf16.is_none() && self.line_length().is_some()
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
        (self.is_utf8 == Some(false)).then(|| format!("{} is not UTF-8, and was read as Windows-1252", self.name))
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
        self.decode(budget).map(Some)
    }

    /// Appends at least one byte to `pending`, or returns false at the end of the input.
    fn fill(&mut self, budget: &Budget) -> Result<bool, PuzzleError> {
        let old = self.pending.len();
        while self.pending.len() == old {
            let first = self.bytes_read == 0;
            let piece = self.next_piece(budget)?;
            let len = piece.len();
            self.bytes_read += len as u64;
            if self.bytes_read > self.max_bytes {
                return Err(self.too_large());
            } else if len == 0 {
                return Ok(false);
            }
            let mut piece = &self.buffer[piece];
            if first {
                self.utf16 = sniff_utf16(piece);
                piece = piece.strip_prefix(b"\xef\xbb\xbf").unwrap_or(piece);
            }
            if let Some(decoder) = &mut self.utf16 {
                self.pending.resize(old + len * 2 + 16, 0, budget)?;
                let (_, _, written, _) = decoder.decode_to_utf8(piece, &mut self.pending[old..], false);
                self.pending.as_vec_mut().truncate(old + written);
            } else {
                self.pending.extend(piece, budget)?;
            }
            if is_binary(&self.pending[old..], first) {
                refuse!("{} is a binary file, not text; save it as plain text or CSV", self.name);
            }
            self.unify_line_ends(old);
        }
        Ok(true)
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
        let start = self.unread.start;
        self.unread.start += self.line_length().unwrap_or(self.unread.len());
        Ok(start..self.unread.start)
    }

    /// When reading by line, the length of the next line if it has all arrived. Input that is known to be UTF-16 needs
    /// no more detection, so whatever has arrived is taken.
    fn line_length(&self) -> Option<usize> {
        let unread = Some(&self.buffer[self.unread.clone()]).filter(|unread| self.by_line && !unread.is_empty())?;
        if self.utf16.is_some() {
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

    fn decode(&mut self, budget: &Budget) -> Result<&str, PuzzleError> {
        let (lines, lines_before) = (&self.pending[..self.returned], self.lines_read);
        self.lines_read += memchr_iter(b'\n', lines).count();
        if self.is_utf8.is_none() && !lines.is_ascii() {
            // Windows-1252 seldom forms a UTF-8 character by chance, so whichever is the more common decides.
            let weigh = |part: std::str::Utf8Chunk| {
                part.valid().chars().filter(|c| !c.is_ascii()).count() as isize - part.invalid().len() as isize
            };
            self.is_utf8 = Some(lines.utf8_chunks().map(weigh).sum::<isize>() > 0);
        }
        if self.is_utf8 == Some(false) {
            self.converted.1.cover(lines.len() * 3, budget)?;
            self.converted.0 = WINDOWS_1252.decode_without_bom_handling(lines).0.into_owned();
            return Ok(&self.converted.0);
        }
        std::str::from_utf8(lines).map_err(|error| {
            let line = lines_before + 1 + memchr_iter(b'\n', &lines[..error.valid_up_to()]).count();
            format!("{}, line {line}: the file is UTF-8, but this line is not", self.name).into()
        })
    }

    fn too_large(&self) -> PuzzleError {
        format!("{} holds more than the limit of {} MiB", self.name, self.max_bytes >> 20).into()
    }
}

/// The bytes of a source, and how many there are unless it is a pipe or a device.
fn open_bytes(source: &Source) -> io::Result<(Box<dyn Read + Send + '_>, Option<u64>)> {
    Ok(match &source.origin {
        Origin::Text(text) => (Box::new(text.as_bytes()), Some(text.len() as u64)),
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

/// UTF-16 shows in a byte order mark, or else in line ends and Latin letters, whose other byte is zero.
fn sniff_utf16(start: &[u8]) -> Option<Decoder> {
    let pairs = start[..start.len().min(1024)].chunks_exact(2);
    let zeros = |half: usize| pairs.clone().filter(|pair| pair[half] == 0).count();
    let encoding = match start {
        [0xff, 0xfe, ..] => UTF_16LE,
        [0xfe, 0xff, ..] => UTF_16BE,
        _ if zeros(1) * 16 > pairs.len() && zeros(0) == 0 => UTF_16LE,
        _ if zeros(0) * 16 > pairs.len() && zeros(1) == 0 => UTF_16BE,
        _ => return None,
    };
    Some(encoding.new_decoder_with_bom_removal())
}

/// Text has no zero byte anywhere, and few control characters at its start.
fn is_binary(piece: &[u8], first: bool) -> bool {
    let controls = || piece.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    memchr(0, piece).is_some() || first && controls() > 2 + piece.len() / 50
}
