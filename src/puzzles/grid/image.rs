//! Draws a map as a PNG, with a path or a field of distances on it.

use std::io::Write;

use crate::formats::PuzzleError;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Cells, Stop};

/// Small maps are enlarged toward the first size, and large ones are sampled down to the second.
const SIDES: (u32, u32) = (1024, 4096);

type Colour = [u8; 3];
const WALL: Colour = [38, 42, 54];
const OPEN: Colour = [246, 244, 238];
const PATH: Colour = [214, 48, 72];
const ENDS: [Colour; 2] = [[20, 150, 90], [30, 100, 220]];
/// Near to far. It darkens all the way, so it can be read without telling hues apart.
const FIELD: [Colour; 4] = [[253, 231, 100], [84, 190, 130], [50, 120, 160], [90, 50, 140]];

/// Writes the picture. `shade` gives an open cell's distance as a share of the greatest, if it has one.
///
/// The file is not touched until the whole picture is ready, so a stop leaves what it held before.
pub(crate) fn write(
    file: &str,
    plane: &Cells,
    path: &[u32],
    shade: impl Fn(u32) -> Option<f32>,
    budget: &Budget,
) -> Result<(), PuzzleError> {
    let side = plane.rows.max(plane.columns);
    let (zoom, stride) = ((SIDES.0 / side).clamp(1, 32), side.div_ceil(SIDES.1));
    let (rows, columns) = (plane.rows.div_ceil(stride), plane.columns.div_ceil(stride));
    let spot = |&cell: &u32| (plane.place(cell).0 / stride, plane.place(cell).1 / stride);
    let ends =
        [path.first(), path.last()].into_iter().zip(ENDS).filter_map(|(cell, colour)| Some((spot(cell?), colour)));
    let ends: Vec<_> = ends.collect();
    let mut route = BudgetedVec::collect(path.iter().map(spot), budget)?;
    route.sort_distinct(budget)?;
    let mut route = route.iter().peekable();

    // Encoding into memory fails only for lack of it.
    let (mut bytes, fault) = (BudgetedVec::default(), |_: &dyn std::error::Error| Stop::Memory);
    let mut encoder = png::Encoder::new(BudgetedWriter { bytes: &mut bytes, budget }, columns * zoom, rows * zoom);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(|error| fault(&error))?;
    let mut stream = writer.stream_writer().map_err(|error| fault(&error))?;
    let mut line = Vec::new();
    for row in 0..rows {
        budget.check()?;
        line.clear();
        for column in 0..columns {
            let cell = plane.number(row * stride, column * stride);
            let colour = match route.next_if_eq(&&(row, column)) {
                Some(&spot) => ends.iter().find(|end| end.0 == spot).map_or(PATH, |end| end.1),
                None if plane.is_open(cell) => shade(cell).map_or(OPEN, field_colour),
                None => WALL,
            };
            (0..zoom).for_each(|_| line.extend(colour));
        }
        (0..zoom).try_for_each(|_| stream.write_all(&line)).map_err(|error| fault(&error))?;
    }
    let finished = stream.finish();
    finished.and_then(|()| writer.finish()).map_err(|error| fault(&error))?;
    Ok(std::fs::write(file, &*bytes).map_err(|error| format!("cannot write {file}: {error}"))?)
}

fn field_colour(share: f32) -> Colour {
    let along = share * (FIELD.len() - 1) as f32;
    let stop = (along as usize).min(FIELD.len() - 2);
    let blend =
        |near: u8, far: u8| (f32::from(near) + (f32::from(far) - f32::from(near)) * (along - stop as f32)) as u8;
    std::array::from_fn(|channel| blend(FIELD[stop][channel], FIELD[stop + 1][channel]))
}
