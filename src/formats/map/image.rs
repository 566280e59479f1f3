//! Maps as pictures, in PNG or in Netpbm's PBM and PGM. A pixel is a cell. It is a wall if it is dark, or if the
//! user names walls, by its grey value.

use std::io::Cursor;

use png::{Decoder, Limits, Transformations};

use crate::Budget;
use crate::data::map::{Builder, MAX_SIDE, MapOptions};
use crate::data::{PuzzleError, refuse};
use crate::runtime::system::HAS_FILES;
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
        [b'P', b'3' | b'6' | b'7', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => Some("colour Netpbm (PPM or PAM)"),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => Some("TIFF"),
        [b'<', b'?', b'x', b'm', b'l', ..] | [b'<', b's', b'v', b'g', ..] => Some("TMX, SVG or other XML"),
        _ => None,
    }
}

pub(super) fn read(bytes: &[u8], options: &MapOptions, map: &mut Builder, budget: &Budget) -> Result<(), PuzzleError> {
    if options.costs.is_some() || options.marks != ["", ""] {
        refuse!("an image has no characters, so {OPT_COSTS}, {OPT_FROM_CELLS} and {OPT_TO_CELLS} do not go with it");
    } else if !options.walls.is_empty() && !map.walls.beside_numbers.is_empty() {
        refuse!("in an image, {OPT_WALL} takes grey values, such as 0-127");
    }
    let named = Vec::from_iter(
        (0..=u16::MAX).take_while(|_| !options.walls.is_empty()).map(|grey| map.walls.has_number(grey.into())),
    );
    let mut take = |pixels: &mut dyn Iterator<Item = Pixel>| {
        map.add_pixels(&mut pixels.map(|pixel| named.get(pixel.value as usize).copied().unwrap_or(pixel.is_dark)))
    };
    match Netpbm::open(bytes) {
        Some(picture) => picture.read(&mut take),
        // No text begins as a PNG does.
        None if HAS_FILES && bytes.starts_with(PNG) => read_png(bytes, budget, &mut take),
        None => refuse!("it is no PNG, PBM or PGM image"),
    }
}

#[derive(Clone, Copy)]
struct Pixel {
    /// Its number in a Netpbm file, or its grey from 0 to 255.
    value: u32,
    is_dark: bool,
}

type TakeRow<'a> = dyn FnMut(&mut dyn Iterator<Item = Pixel>) -> Result<(), PuzzleError> + 'a;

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
    let pixel = |pixel: &[u8]| {
        let grey = match *pixel {
            [red, green, blue, ..] => (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000,
            _ => pixel[0].into(),
        };
        let opacity = if samples % 2 == 0 { pixel[samples - 1].into() } else { 255 };
        let value = 255 - (255 - grey) * opacity / 255;
        Pixel { value, is_dark: value < 128 }
    };
    if reader.info().interlaced {
        let mut pixels = BudgetedVec::zeroed(reader.output_buffer_size().unwrap_or(usize::MAX), budget)?;
        let line_size = reader.next_frame(&mut pixels).map_err(damaged)?.line_size;
        return pixels.chunks(line_size).try_for_each(|row| take(&mut row.chunks(samples).map(pixel)));
    }
    while let Some(row) = reader.next_row().map_err(damaged)? {
        take(&mut row.data().chunks(samples).map(pixel))?;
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
                (b'1', _) => row.extend((0..width).map_while(|_| self.number(1).filter(|&bit| bit < 2))),
                (b'2', _) => row.extend((0..width).map_while(|_| self.number(5))),
                (b'4', line) => row.extend(
                    line.iter().flat_map(|byte| (0..8).map(move |bit| u32::from(byte << bit >> 7))).take(width),
                ),
                (_, line) => {
                    let grey = |bytes: &[u8]| bytes.iter().fold(0, |grey, &byte| grey << 8 | u32::from(byte));
                    row.extend(line.chunks(grey_bytes).map(grey));
                }
            }
            if row.len() < width {
                refuse!("it declares {} × {width} pixels, but has fewer", self.height);
            }
            let is_dark = |value| if matches!(self.kind, b'1' | b'4') { value == 1 } else { value * 2 < white };
            take(&mut row.iter().map(|&value| Pixel { value, is_dark: is_dark(value) }))?;
        }
        if self.kind < b'4' && self.number(1).is_some() {
            refuse!("it declares {} × {width} pixels, but has more", self.height);
        }
        Ok(())
    }
}
