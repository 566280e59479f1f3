//! One part's share of a bit vector, and the records in which its bits are stored and sent.
//!
//! A record is two 32-bit numbers and a body. Either it lists the places of so many bits, or it gives so many words
//! in full:
//!
//! ```text
//! | 2^32 − 1   | count | a 32-bit place for each |
//! | first word | count | 64 bits for each        |
//! ```

use crate::files::error::StorageError;
use crate::files::reader::BlockReader;
use crate::kernels::isa::Isa;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;

/// The words in a line. Only lines that were written to are read again, so a thin level is cheap.
const LINE: usize = 32;
const LISTED: u32 = u32::MAX;
/// A record is ended once its body has so many bytes.
const FULL_BODY: usize = 16 << 10;

pub(super) struct Chunk {
    pub words: Bitmap,
    is_written: BudgetedVec<bool>,
    isa: Isa,
}

#[derive(Clone, Copy)]
pub(super) enum Record<'a> {
    Places(&'a [[u8; 4]]),
    Words(usize, &'a [[u8; 8]]),
}

impl<'a> Record<'a> {
    fn new(tag: u32, body: &'a [u8]) -> Self {
        if tag == LISTED { Self::Places(body.as_chunks().0) } else { Self::Words(tag as usize, body.as_chunks().0) }
    }

    /// The tag, and the bytes of the body.
    fn parse_head(head: u64) -> (u32, usize) {
        (head as u32, (head >> 32) as usize * if head as u32 == LISTED { 4 } else { 8 })
    }

    /// The record at the start of `bytes`, which then move past it.
    pub fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let (head, rest) = bytes.split_first_chunk()?;
        let ((tag, length), body) = (Self::parse_head(u64::from_le_bytes(*head)), rest);
        *bytes = &body[length..];
        Some(Self::new(tag, &body[..length]))
    }

    /// Shows each record of a segment.
    pub fn read_all(
        reader: Option<BlockReader>,
        mut visit: impl FnMut(Record) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let Some(mut reader) = reader else { return Ok(()) };
        while reader.left() > 0 {
            let (tag, length) = Self::parse_head(reader.word()?);
            visit(Record::new(tag, reader.take(length)?))?;
        }
        Ok(())
    }

    /// Shows the record as words of the chunk: each one's number, and some of its bits.
    #[inline(always)]
    pub fn each_word(self, mut visit: impl FnMut(usize, u64)) {
        match self {
            Self::Places(places) => places
                .iter()
                .map(|&place| u32::from_le_bytes(place))
                .for_each(|place| visit(place as usize / 64, 1 << (place % 64))),
            Self::Words(first, words) => {
                (first..).zip(words).for_each(|(word, &bits)| visit(word, u64::from_le_bytes(bits)))
            }
        }
    }

    /// Adds a place to a bin that is one record, or is empty.
    #[inline]
    pub fn list(bin: &mut Vec<u8>, place: u32) {
        if bin.is_empty() {
            bin.extend(u64::from(LISTED).to_le_bytes());
        }
        bin.extend(place.to_le_bytes());
        let count = (bin.len() / 4 - 2) as u32;
        bin[4..8].copy_from_slice(&count.to_le_bytes());
    }
}

impl Chunk {
    pub fn new(words: usize, budget: &Budget) -> Result<Self, Stop> {
        let lines = words.div_ceil(LINE);
        Ok(Self {
            words: Bitmap::new(lines * LINE, budget)?,
            is_written: BudgetedVec::zeroed(lines, budget)?,
            isa: Isa::of(budget),
        })
    }

    /// Sets the bits at these places.
    #[inline]
    pub fn insert(&mut self, places: impl Iterator<Item = u32>) {
        let (words, is_written) = (&mut self.words[..], &mut self.is_written[..]);
        for place in places {
            words[place as usize / 64] |= 1 << (place % 64);
            is_written[place as usize / 64 / LINE] = true;
        }
    }

    /// Lends so many words for writing.
    pub fn write(&mut self, first: usize, count: usize) -> &mut [u64] {
        self.is_written[first / LINE..(first + count).div_ceil(LINE)].fill(true);
        &mut self.words[first..][..count]
    }

    /// May one of so many words be other than zero?
    pub fn may_have_bits(&self, first: usize, count: usize) -> bool {
        self.is_written[first / LINE..(first + count).div_ceil(LINE)].contains(&true)
    }

    pub fn add(&mut self, record: Record) {
        match record {
            Record::Places(places) => self.insert(places.iter().map(|&place| u32::from_le_bytes(place))),
            Record::Words(first, words) => {
                let (isa, own) = (self.isa, self.write(first, words.len()));
                isa.run(
                    #[inline(always)]
                    || own.iter_mut().zip(words).for_each(|(own, &bits)| *own |= u64::from_le_bytes(bits)),
                );
            }
        }
    }

    pub fn remove(&mut self, record: Record) {
        let own = &mut self.words[..];
        match record {
            Record::Words(first, words) => {
                own[first..].iter_mut().zip(words).for_each(|(own, &bits)| *own &= !u64::from_le_bytes(bits))
            }
            Record::Places(_) => record.each_word(|word, bits| own[word] &= !bits),
        }
    }

    /// Adds or removes each record of a segment.
    pub fn apply(&mut self, segment: Option<BlockReader>, change: fn(&mut Self, Record)) -> Result<(), StorageError> {
        Record::read_all(segment, |record| {
            change(self, record);
            Ok(())
        })
    }

    /// Each line that was written to, with the number of its first word.
    pub fn lines(&mut self) -> impl Iterator<Item = (usize, &mut [u64])> {
        let lines = (0..).step_by(LINE).zip(self.words.chunks_exact_mut(LINE));
        lines.zip(self.is_written.iter()).filter(|(_, is_written)| **is_written).map(|(line, _)| line)
    }

    /// Gives all the bits as records, each line in the shorter form. Returns how many bits are set.
    pub fn encode(&mut self, emit: &mut dyn FnMut(&[u8]) -> Result<(), StorageError>) -> Result<u64, StorageError> {
        let (isa, mut width, mut listed, mut run, mut run_end) = (self.isa, 0, Vec::new(), Vec::new(), 0);
        let mut flush =
            |record: &mut Vec<u8>| if record.is_empty() { Ok(()) } else { emit(record).map(|()| record.clear()) };
        for (first, line) in self.lines() {
            let count = isa.count_new(line, &[0; LINE]);
            width += count;
            // Listing a place takes longer than copying a word, so a list must be much shorter to be worth it.
            if count <= LINE as u64 / 2 {
                let places = (first..).zip(&*line).flat_map(|(word, &bits)| ones(word, bits));
                places.take(count as usize).for_each(|place| Record::list(&mut listed, place as u32));
                if listed.len() >= FULL_BODY {
                    flush(&mut listed)?;
                }
                continue;
            } else if first != run_end || run.len() >= FULL_BODY {
                flush(&mut run)?;
            }
            if run.is_empty() {
                run.extend((first as u64).to_le_bytes());
            }
            run.extend_from_slice(std::array::from_fn::<_, LINE, _>(|word| line[word].to_le_bytes()).as_flattened());
            let words = (run.len() / 8 - 1) as u32;
            run[4..8].copy_from_slice(&words.to_le_bytes());
            run_end = first + LINE;
        }
        flush(&mut listed).and_then(|()| flush(&mut run)).map(|()| width)
    }

    pub fn clear(&mut self) {
        self.lines().for_each(|(_, line)| line.fill(0));
        self.is_written.fill(false);
    }
}
