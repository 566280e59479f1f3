//! Turns bytes into UTF-8, a piece at a time.

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(super) struct Decoding {
    /// `None` while nothing has named the encoding, and all the bytes have been ASCII.
    decoder: Option<Decoder>,
    is_guessed: bool,
}

impl Decoding {
    pub fn new(encoding: Option<&'static Encoding>) -> Self {
        Self { decoder: encoding.map(Encoding::new_decoder), is_guessed: false }
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(Decoder::encoding)
    }

    /// Appends the text of `piece`. Returns false, after the text before it, at a byte that does not fit the encoding.
    pub fn append(
        &mut self,
        piece: &[u8],
        is_first: bool,
        text: &mut BudgetedVec<u8>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if self.decoder.is_none() {
            let marked = Encoding::for_bom(piece).filter(|_| is_first).map(|(encoding, _)| encoding);
            let encoding = marked.or_else(|| guess(piece, is_first));
            self.is_guessed = marked.is_none() && encoding.is_some_and(|encoding| encoding != UTF_8);
            self.decoder =
                encoding.map(if is_first { Encoding::new_decoder } else { Encoding::new_decoder_without_bom_handling });
        }
        let Some(decoder) = &mut self.decoder else { return text.extend(piece, budget).map(|()| true) };
        let old = text.len();
        text.resize(
            old + decoder.max_utf8_buffer_length_without_replacement(piece.len()).ok_or(Stop::Memory)?,
            0,
            budget,
        )?;
        // An empty piece is the end of the input, after which the decoder must not be used.
        let (result, _, written) =
            decoder.decode_to_utf8_without_replacement(piece, &mut text[old..], piece.is_empty());
        text.as_vec_mut().truncate(old + written);
        Ok(result == DecoderResult::InputEmpty)
    }

    pub fn warning(&self, file: &str) -> Option<String> {
        let name = self.encoding().filter(|_| self.is_guessed)?.name().replace("windows", "Windows");
        Some(format!("{file} is not UTF-8, and was read as {name}; --encoding names its encoding"))
    }
}

/// The encoding of bytes that do not say, or `None` for ASCII. UTF-16 shows in Latin letters, whose other byte is zero.
/// Windows-1252 seldom forms a UTF-8 character by chance, so whichever is the more common decides.
fn guess(piece: &[u8], is_first: bool) -> Option<&'static Encoding> {
    let pairs = piece[..if is_first { piece.len().min(1024) } else { 0 }].chunks_exact(2);
    let weigh = |part: std::str::Utf8Chunk| {
        part.valid().chars().filter(|c| !c.is_ascii()).count() as isize - part.invalid().len() as isize
    };
    match [0, 1].map(|half| pairs.clone().filter(|pair| pair[half] == 0).count()) {
        [0, zeros] if zeros * 16 > pairs.len() => Some(UTF_16LE),
        [zeros, 0] if zeros * 16 > pairs.len() => Some(UTF_16BE),
        _ if piece.is_ascii() => None,
        _ => Some(if piece.utf8_chunks().map(weigh).sum::<isize>() > 0 { UTF_8 } else { WINDOWS_1252 }),
    }
}
