//! Turns a file's bytes into lines of UTF-8, a piece at a time.

use std::fs::File;
use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr_iter, memrchr};

use super::{Failure, Source, refuse};
use crate::engine::memory::{Lease, Stock};
use crate::engine::watch::Watch;

/// The most bytes in a line. It is generous, since a word list or a JSON file may be all one line.
const MAX_LINE: usize = 64 << 20;
const PIECE: usize = 64 << 10;

pub(crate) struct Reader<'a> {
    name: &'a str,
    input: Box<dyn Read + Send + 'a>,
    max_bytes: u64,
    bytes_read: u64,
    expected_size: usize,
    piece: Vec<u8>,
    utf16: Option<Decoder>,
    /// Known from the first line that is not ASCII.
    is_utf8: Option<bool>,
    /// Bytes with their line ends made `\n`. The first `lent` of them were returned by the last call.
    pending: Stock<u8>,
    lent: usize,
    after_return: bool,
    lines_read: usize,
    /// The last lines, where they had to be converted.
    converted: (String, Lease),
}

impl<'a> Reader<'a> {
    pub fn open(source: &'a Source, max_bytes: u64) -> Result<Self, Failure> {
        let name = source.name();
        let unreadable = |error| unreadable(name, &error);
        let (mut input, size): (Box<dyn Read + Send>, _) = match source {
            Source::Inline { text, .. } => (Box::new(text.as_bytes()), text.len() as u64),
            Source::File(path) if path == "-" => (Box::new(io::stdin()), 0),
            Source::File(path) => {
                let file = File::open(path).map_err(unreadable)?;
                let size = file.metadata().map_err(unreadable)?.len();
                (Box::new(file), size)
            }
        };
        let mut magic = Vec::new();
        input.by_ref().take(2).read_to_end(&mut magic).map_err(unreadable)?;
        let is_gzip = magic == [0x1f, 0x8b];
        input = Box::new(Cursor::new(magic).chain(input));
        let reader = Self {
            name,
            input: if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { input },
            max_bytes,
            bytes_read: 0,
            expected_size: size as usize + 1,
            piece: vec![0; if size == 0 || is_gzip { PIECE } else { PIECE.min(size as usize + 64) }],
            utf16: None,
            is_utf8: None,
            pending: Stock::default(),
            lent: 0,
            after_return: false,
            lines_read: 0,
            converted: Default::default(),
        };
        if size > max_bytes { Err(reader.too_large()) } else { Ok(reader) }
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

    /// The next whole lines, each ended by `\n`. It returns as soon as it has any, so a pipe is followed as it flows.
    pub fn next_lines(&mut self, watch: &Watch) -> Result<Option<&str>, Failure> {
        self.pending.shorten().drain(..self.lent);
        self.lent = 0;
        while self.lent == 0 {
            watch.check()?;
            let old = self.pending.len();
            if !self.fill(watch)? {
                // Old editors end a file with Ctrl-Z.
                self.pending.shorten().pop_if(|last| *last == 0x1a);
                if self.pending.is_empty() {
                    return Ok(None);
                }
                self.pending.push(b'\n', watch)?;
            }
            let new = &self.pending[old.min(self.pending.len() - 1)..];
            let before = self.pending.len() - new.len();
            if before + memchr(b'\n', new).unwrap_or(new.len()) > MAX_LINE {
                refuse!("{}, line {}: the line is longer than the limit of 64 MiB", self.name, self.lines_read + 1);
            }
            self.lent = memrchr(b'\n', new).map_or(0, |end| before + end + 1);
        }
        self.decode(watch).map(Some)
    }

    /// Appends at least one byte to `pending`, or returns false at the end of the input.
    fn fill(&mut self, watch: &Watch) -> Result<bool, Failure> {
        let old = self.pending.len();
        while self.pending.len() == old {
            let first = self.bytes_read == 0;
            // The encoding shows in the first four bytes.
            let (wanted, mut len) = (if first { 4 } else { 1 }, 0);
            while len < wanted {
                match self.input.read(&mut self.piece[len..]) {
                    Ok(0) => break,
                    Ok(more) => len += more,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => watch.check()?,
                    Err(error) => return Err(unreadable(self.name, &error)),
                }
            }
            self.bytes_read += len as u64;
            if self.bytes_read > self.max_bytes {
                return Err(self.too_large());
            } else if len == 0 {
                return Ok(false);
            }
            let mut piece = &self.piece[..len];
            if first {
                self.utf16 = sniff_utf16(piece);
                piece = piece.strip_prefix(b"\xef\xbb\xbf").unwrap_or(piece);
            }
            if let Some(decoder) = &mut self.utf16 {
                self.pending.resize(old + len * 2 + 16, 0, watch)?;
                let (_, _, written, _) = decoder.decode_to_utf8(piece, &mut self.pending[old..], false);
                self.pending.shorten().truncate(old + written);
            } else {
                self.pending.extend(piece, watch)?;
            }
            if is_binary(&self.pending[old..], first) {
                refuse!("{} is a binary file, not text; save it as plain text or CSV", self.name);
            }
            self.unify_line_ends(old);
        }
        Ok(true)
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
        self.pending.shorten().truncate(kept);
    }

    fn decode(&mut self, watch: &Watch) -> Result<&str, Failure> {
        let (lines, lines_before) = (&self.pending[..self.lent], self.lines_read);
        self.lines_read += memchr_iter(b'\n', lines).count();
        if self.is_utf8.is_none() && !lines.is_ascii() {
            // Windows-1252 seldom forms a UTF-8 character by chance, so whichever is the more common decides.
            let weigh = |part: std::str::Utf8Chunk| {
                part.valid().chars().filter(|c| !c.is_ascii()).count() as isize - part.invalid().len() as isize
            };
            self.is_utf8 = Some(lines.utf8_chunks().map(weigh).sum::<isize>() > 0);
        }
        if self.is_utf8 == Some(false) {
            self.converted.1.cover(lines.len() * 3, watch)?;
            self.converted.0 = WINDOWS_1252.decode_without_bom_handling(lines).0.into_owned();
            return Ok(&self.converted.0);
        }
        std::str::from_utf8(lines).map_err(|error| {
            let line = lines_before + 1 + memchr_iter(b'\n', &lines[..error.valid_up_to()]).count();
            format!("{}, line {line}: the file is UTF-8, but this line is not", self.name).into()
        })
    }

    fn too_large(&self) -> Failure {
        format!("{} holds more than the limit of {} MiB", self.name, self.max_bytes >> 20).into()
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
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
