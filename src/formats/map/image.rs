//! Maps as pictures, in PNG or in Netpbm's PBM and PGM. A pixel is a cell, and a dark one is a wall.

use std::io::Cursor;

use png::{Decoder, Limits, Transformations};

use super::rows::MAX_SIDE;
use crate::Budget;
use crate::formats::{PuzzleError, refuse};
use crate::runtime::vec::BudgetedVec;

const PNG: &[u8] = b"\x89PNG";

pub(super) fn is_signed(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG) || Netpbm::open(bytes).is_some()
}

/// The name of a kind of picture that is not read.
pub(super) fn unread_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xd8, 0xff, ..] => Some("JPEG"),
        [b'G', b'I', b'F', b'8', _, b'a', ..] => Some("GIF"),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => Some("BMP"),
        [b'<', b'?', b'x', b'm', b'l', ..] | [b'<', b's', b'v', b'g', ..] => Some("TMX, SVG or other XML"),
        _ => None,
    }
}

/// Calls `take` with each row, which has `#` for a dark pixel and `.` for any other.
pub(super) fn read(
    bytes: &[u8],
    budget: &Budget,
    take: &mut dyn FnMut(&str) -> Result<(), PuzzleError>,
) -> Result<(), PuzzleError> {
    let mut take = |dark: &mut dyn Iterator<Item = bool>| {
        budget.check()?;
        take(&String::from_iter(dark.map(|is_dark| if is_dark { '#' } else { '.' })))
    };
    match Netpbm::open(bytes) {
        Some(picture) => picture.read(&mut take),
        None if bytes.starts_with(PNG) => read_png(bytes, budget, &mut take),
        None => refuse!("it is no PNG, PBM or PGM image"),
    }
}

type TakeRow<'a> = dyn FnMut(&mut dyn Iterator<Item = bool>) -> Result<(), PuzzleError> + 'a;

fn check_size(width: u32, height: u32) -> Result<(), String> {
    if width.max(height) > MAX_SIDE || width == 0 {
        refuse!("it has {height} × {width} pixels, and a map has 1 to {MAX_SIDE} a side");
    }
    Ok(())
}

fn read_png(bytes: &[u8], budget: &Budget, take: &mut TakeRow) -> Result<(), PuzzleError> {
    let damaged = |error| format!("the PNG is damaged: {error}");
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 4 << 20 });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let samples = reader.output_color_type().0.samples();
    // A transparent pixel shows a white page.
    let is_dark = |pixel: &[u8]| {
        let grey = match *pixel {
            [red, green, blue, ..] => (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000,
            _ => pixel[0].into(),
        };
        let opacity = if samples % 2 == 0 { pixel[samples - 1].into() } else { 255 };
        (255 - grey) * opacity >= 128 * 255
    };
    if reader.info().interlaced {
        let mut pixels = BudgetedVec::zeroed(reader.output_buffer_size().unwrap_or(usize::MAX), budget)?;
        let line_size = reader.next_frame(&mut pixels).map_err(damaged)?.line_size;
        return pixels.chunks(line_size).try_for_each(|row| take(&mut row.chunks(samples).map(is_dark)));
    }
    while let Some(row) = reader.next_row().map_err(damaged)? {
        take(&mut row.data().chunks(samples).map(is_dark))?;
    }
    Ok(())
}

/// The kinds P1 and P4 have a bit for each pixel, where 1 is black. P2 and P5 have a grey, where 0 is. P1 and P2 are text.
struct Netpbm<'a> {
    kind: u8,
    width: u32,
    height: u32,
    white: u32,
    rest: &'a [u8],
}

impl<'a> Netpbm<'a> {
    fn open(bytes: &'a [u8]) -> Option<Self> {
        let [b'P', kind @ (b'1' | b'2' | b'4' | b'5'), b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] =
            *bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
        else {
            return None;
        };
        let rest = &bytes[bytes.iter().position(|&byte| byte == kind)? + 1..];
        let mut picture = Self { kind, width: 0, height: 0, white: 1, rest };
        (picture.width, picture.height) = (picture.number(9)?, picture.number(9)?);
        if matches!(kind, b'2' | b'5') {
            picture.white = picture.number(5)?;
        }
        Some(picture)
    }

    /// The next number of at most so many digits, after any white space and comments.
    fn number(&mut self, most_digits: usize) -> Option<u32> {
        while let Some(comment) = self.rest.trim_ascii_start().strip_prefix(b"#") {
            self.rest = &comment[memchr::memchr2(b'\n', b'\r', comment)?..];
        }
        let rest = self.rest.trim_ascii_start();
        let digits;
        (digits, self.rest) =
            rest.split_at(rest.iter().take(most_digits).take_while(|byte| byte.is_ascii_digit()).count());
        str::from_utf8(digits).ok()?.parse().ok()
    }

    fn read(mut self, take: &mut TakeRow) -> Result<(), PuzzleError> {
        check_size(self.width, self.height)?;
        let (width, white, mut row) = (self.width as usize, self.white, Vec::new());
        let grey_bytes = if white > 255 { 2 } else { 1 };
        // One white space character stands between the header and binary pixels.
        let binary = self.rest.get(1..).unwrap_or_default();
        let mut lines = binary.chunks_exact(if self.kind == b'4' { width.div_ceil(8) } else { width * grey_bytes });
        for _ in 0..self.height {
            row.clear();
            match (self.kind, lines.next().unwrap_or_default()) {
                (b'1', _) => {
                    row.extend((0..width).map_while(|_| self.number(1).filter(|&bit| bit < 2)).map(|bit| bit == 1))
                }
                (b'2', _) => row.extend((0..width).map_while(|_| self.number(5)).map(|grey| grey * 2 < white)),
                (b'4', line) => {
                    row.extend(line.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 128)).take(width))
                }
                (_, line) => {
                    let grey = |bytes: &[u8]| bytes.iter().fold(0, |grey, &byte| grey << 8 | u32::from(byte));
                    row.extend(line.chunks(grey_bytes).map(|bytes| grey(bytes) * 2 < white));
                }
            }
            if row.len() < width {
                refuse!("it declares {} × {width} pixels, but has fewer", self.height);
            }
            take(&mut row.iter().copied())?;
        }
        if self.kind < b'4' && self.number(1).is_some() {
            refuse!("it declares {} × {width} pixels, but has more", self.height);
        }
        Ok(())
    }
}
