//! Draws a map as a PNG, with a path or a field of distances on it.

use std::fmt;
use std::io::Write;
use std::path::Path;

use crate::data::{PuzzleError, refuse};
use crate::files::replace::write_file;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Cells, DistanceTable, State, Stop, StorageError};

/// Small maps are enlarged toward the first size, and large ones are sampled down to the second.
const SIDES: (u32, u32) = (1024, 4096);

type Colour = [u8; 3];
const WALL: Colour = [38, 42, 54];
const OPEN: Colour = [246, 244, 238];
/// The dearest ground.
const MUD: Colour = [150, 105, 60];
const PATH: Colour = [214, 48, 72];
const ENDS: [Colour; 2] = [[20, 150, 90], [30, 100, 220]];
/// Near to far. It darkens all the way, so it can be read without telling hues apart.
const FIELD: [Colour; 4] = [[253, 231, 100], [84, 190, 130], [50, 120, 160], [90, 50, 140]];

/// A PNG picture of a map, with a path or a field of distances on it.
///
/// Small maps are enlarged, and those of more than 4,096 cells a side are sampled down.
///
/// ```
/// use wavemeet::puzzles::{Grid, Picture};
/// use wavemeet::{Budget, Search};
///
/// let grid = Grid::new(20, 30, |row, column| column == 15 && row < 18)?;
/// let (start, goal) = (grid.cell(0, 0).unwrap(), grid.cell(0, 29).unwrap());
/// let search = Search::new(&grid);
/// let (path, table) = (search.path(start, goal).found().unwrap(), search.table_from([start])?);
///
/// let png = Picture::new(grid.cells()).path(path.states()).distances(&table).to_png(&Budget::new())?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Picture<'a> {
    pub(super) cells: &'a Cells,
    path: &'a [u32],
    pub(super) ground: Option<&'a dyn Shading>,
    distances: Option<&'a dyn Shading>,
}

impl<'a> Picture<'a> {
    /// A picture of the walls and the open cells. [`Grid::picture`](super::Grid::picture) shows their costs too.
    pub fn new(cells: &'a Cells) -> Self {
        Self { cells, path: &[], ground: None, distances: None }
    }

    /// Draws a path in red, with a green start and a blue goal.
    pub fn path(self, path: &'a [u32]) -> Self {
        Self { path, ..self }
    }

    /// Shades each open cell that the table holds, from light for the nearest or cheapest to dark for the farthest.
    pub fn distances<S: State>(self, table: &'a DistanceTable<S>) -> Self {
        Self { distances: Some(table), ..self }
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If there is no cell, the path holds a number that is no cell, or the budget runs out.
    pub fn to_png(&self, budget: &Budget) -> Result<Vec<u8>, PuzzleError> {
        let mut bytes = encode(self.cells, self.path, |cell| self.colour(cell), budget)?;
        Ok(std::mem::take(bytes.as_vec_mut()))
    }

    /// Writes a PNG file. It is replaced once the whole picture is on the disk, so a stop or a failure leaves it as it was.
    ///
    /// # Errors
    /// As for [`to_png`](Self::to_png), or if the file cannot be written.
    pub fn save(&self, file: impl AsRef<Path>, budget: &Budget) -> Result<(), PuzzleError> {
        StorageError::require_files(file.as_ref())?;
        let (file, bytes) = (file.as_ref(), encode(self.cells, self.path, |cell| self.colour(cell), budget)?);
        Ok(write_file(file, &bytes).map_err(|error| format!("cannot write {}: {error}", file.display()))?)
    }

    /// The colour of an open cell that is not on the path.
    fn colour(&self, cell: u32) -> Colour {
        let shade = |shading: Option<&dyn Shading>, scale| Some(blend(scale, shading?.shade(cell)?));
        shade(self.distances, &FIELD[..]).or_else(|| shade(self.ground, &[OPEN, MUD])).unwrap_or(OPEN)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.cells.size()).field("path", &self.path).finish_non_exhaustive()
    }
}

/// A number for each cell, such as its distance.
pub(super) trait Shading: Sync {
    /// A cell's number on a scale from 0 to 1, if it has one.
    fn shade(&self, cell: u32) -> Option<f32>;
}

impl<S: State> Shading for DistanceTable<S> {
    fn shade(&self, cell: u32) -> Option<f32> {
        let dearest = self.greatest_cost().to_f64().max(f64::MIN_POSITIVE);
        Some((self.cost(S::from_index(cell.into()))?.to_f64() / dearest) as f32)
    }
}

/// `colour` gives that of an open cell.
fn encode(
    cells: &Cells,
    path: &[u32],
    colour: impl Fn(u32) -> Colour,
    budget: &Budget,
) -> Result<BudgetedVec<u8>, PuzzleError> {
    if cells.rows == 0 || cells.columns == 0 {
        refuse!("a map without cells has no picture");
    } else if let Some(number) = path.iter().find(|&&cell| cells.position(cell).is_none()) {
        refuse!("the path holds {number}, which is no cell of the map");
    }
    let side = cells.rows.max(cells.columns);
    let (zoom, stride) = ((SIDES.0 / side).clamp(1, 32), side.div_ceil(SIDES.1));
    let (rows, columns) = (cells.rows.div_ceil(stride), cells.columns.div_ceil(stride));
    let pixel = |&cell: &u32| (cells.place(cell).0 / stride, cells.place(cell).1 / stride);
    let ends =
        [path.first(), path.last()].into_iter().zip(ENDS).filter_map(|(cell, colour)| Some((pixel(cell?), colour)));
    let ends: Vec<_> = ends.collect();
    let mut route = BudgetedVec::collect(path.iter().map(pixel), budget)?;
    route.sort_distinct(budget)?;
    let mut route = route.iter().peekable();

    // Encoding into memory fails only for lack of it.
    let (mut bytes, out_of_memory) = (BudgetedVec::default(), |_: &dyn std::error::Error| Stop::Memory);
    let mut encoder = png::Encoder::new(BudgetedWriter { bytes: &mut bytes, budget }, columns * zoom, rows * zoom);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(|error| out_of_memory(&error))?;
    let mut stream = writer.stream_writer().map_err(|error| out_of_memory(&error))?;
    let mut line = Vec::new();
    for row in 0..rows {
        budget.check()?;
        line.clear();
        for column in 0..columns {
            let cell = cells.number(row * stride, column * stride);
            let colour = match route.next_if_eq(&&(row, column)) {
                Some(&pixel) => ends.iter().find(|end| end.0 == pixel).map_or(PATH, |end| end.1),
                None if cells.is_open(cell) => colour(cell),
                None => WALL,
            };
            (0..zoom).for_each(|_| line.extend(colour));
        }
        (0..zoom).try_for_each(|_| stream.write_all(&line)).map_err(|error| out_of_memory(&error))?;
    }
    let finished = stream.finish();
    finished.and_then(|()| writer.finish()).map_err(|error| out_of_memory(&error))?;
    Ok(bytes)
}

/// The colour at this share of the way along a scale.
fn blend(scale: &[Colour], share: f32) -> Colour {
    let along = share * (scale.len() - 1) as f32;
    let stop = (along as usize).min(scale.len() - 2);
    let mix = |near: u8, far: u8| (f32::from(near) + (f32::from(far) - f32::from(near)) * (along - stop as f32)) as u8;
    std::array::from_fn(|channel| mix(scale[stop][channel], scale[stop + 1][channel]))
}
