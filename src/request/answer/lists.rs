//! Lists that can be too long to hold as text, and so are produced while the answer is written.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::length::Length;
use crate::puzzles::raster::Raster;
use crate::{Cost, Stop};

/// The part of the time limit that is left for writing out such a list.
#[derive(Default)]
pub(crate) struct WritingLimit {
    pub time: Option<Duration>,
    /// Does a list that is cut short make the answer a stopped one?
    pub stops_answer: bool,
    is_late: AtomicBool,
}

impl WritingLimit {
    /// Takes items until the time runs out. The clock is read once for every `stride` of them.
    pub fn take_in_time<T>(&self, items: impl Iterator<Item = T>, stride: usize) -> impl Iterator<Item = T> {
        let started = Instant::now();
        self.is_late.store(false, Relaxed);
        let is_in_time = move |&(turn, _): &(usize, T)| {
            let is_late = turn % stride == stride - 1 && self.time.is_some_and(|time| started.elapsed() > time);
            self.is_late.store(is_late, Relaxed);
            !is_late
        };
        items.enumerate().take_while(is_in_time).map(|(_, item)| item)
    }

    /// Takes the first paths of a listing until the time runs out, which may be in the middle of making one.
    pub fn take_paths<T, I: Iterator<Item = Result<T, Stop>>>(
        &self,
        listing: &Listing,
        list: impl FnOnce(Arc<dyn PathList>, Option<Duration>) -> I,
    ) -> impl Iterator<Item = T> {
        let paths = list(listing.paths.clone(), self.time).take(usize::try_from(listing.limit).unwrap_or(usize::MAX));
        self.take_in_time(paths.map_while(|path| path.inspect_err(|_| self.is_late.store(true, Relaxed)).ok()), 1)
    }

    /// The lines of `text` that can be written before the time runs out.
    pub fn lines_in_time<'a>(&'a self, text: &'a dyn fmt::Display) -> impl fmt::Display {
        LinesInTime { limit: self, text }
    }

    /// Was the last list cut short?
    pub fn is_late(&self) -> bool {
        self.is_late.load(Relaxed)
    }
}

struct LinesInTime<'a> {
    limit: &'a WritingLimit,
    text: &'a dyn fmt::Display,
}

impl fmt::Display for LinesInTime<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = LineWriter { out, turns: self.limit.take_in_time(std::iter::repeat(()), 256), is_new: true };
        let written = fmt::write(&mut lines, format_args!("{}", self.text));
        if self.limit.is_late() { Ok(()) } else { written }
    }
}

/// Takes one of `turns` to begin each line, and fails once there are none.
struct LineWriter<'a, I> {
    out: &'a mut dyn fmt::Write,
    turns: I,
    is_new: bool,
}

impl<I: Iterator> fmt::Write for LineWriter<'_, I> {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        if self.is_new {
            self.turns.next().ok_or(fmt::Error)?;
        }
        self.is_new = part.ends_with('\n');
        self.out.write_str(part)
    }
}

/// Items that are made on demand. Making one fails if the time runs out.
pub(crate) type Timed<T> = Box<dyn Iterator<Item = Result<T, Stop>> + Send>;

/// Shortest paths, made on demand within some `time`.
pub(crate) trait PathList: Send + Sync {
    fn iter(self: Arc<Self>, time: Option<Duration>) -> Timed<Vec<String>>;

    /// Each path's states, and the names of its moves.
    fn with_moves(self: Arc<Self>, time: Option<Duration>) -> Timed<[Vec<String>; 2]>;
}

/// Shortest paths, and how many of them to write.
pub(crate) struct Listing {
    pub paths: Arc<dyn PathList>,
    pub limit: u64,
}

/// Distances, turned into text on demand.
pub(crate) trait DistanceList: Send + Sync {
    /// Each state with its distance, nearest first. A grid is read with `at` instead.
    fn iter(&self) -> Box<dyn Iterator<Item = (String, Length)> + '_>;

    /// The cells, if it is of a grid.
    fn cells(&self) -> Option<&dyn Raster>;

    /// Are the distances to goals, so that states have next steps?
    fn has_next_steps(&self) -> bool;

    /// Each state that has a next step, with that. A grid is read with `next_cell` instead.
    fn next_steps(&self) -> Box<dyn Iterator<Item = (String, String)> + '_>;

    /// The cell or vertex that is one step nearer to the goals, or to the starts if the distances are from those.
    fn next_cell(&self, cell: u32) -> Option<u32>;

    fn at(&self, cell: u32) -> Option<Length>;

    /// Visits each cell or vertex that has a path, in any order.
    fn each(&self, visit: &mut dyn FnMut(u32, f64));

    /// The characters that the greatest distances take as text.
    fn widest(&self) -> usize;
}

/// The distances or costs of a grid's cells.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub list: &'a dyn DistanceList,
    cells: &'a dyn Raster,
}

impl<'a> Field<'a> {
    pub fn of(list: &'a dyn DistanceList) -> Option<Self> {
        Some(Self { list, cells: list.cells()? })
    }

    pub fn size(&self) -> (usize, usize) {
        let (rows, columns) = self.cells.rows_and_columns();
        (rows as usize, columns as usize)
    }

    pub fn layers(&self) -> Option<usize> {
        self.cells.layers().map(|layers| layers as usize)
    }

    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        self.cell(row, column).is_none()
    }

    pub fn get(&self, row: usize, column: usize) -> Option<Length> {
        self.list.at(self.cell(row, column)?)
    }

    pub fn next_step(&self, row: usize, column: usize) -> Option<(usize, usize)> {
        let (row, column) = self.cells.row_and_column(self.list.next_cell(self.cell(row, column)?)?);
        Some((row as usize, column as usize))
    }

    fn cell(&self, row: usize, column: usize) -> Option<u32> {
        self.cells.open_cell(row.try_into().ok()?, column.try_into().ok()?)
    }
}

/// The next step toward the goals from each cell of a map. See [`Answer::next_steps`](crate::request::Answer::next_steps).
#[derive(Clone, Copy, Debug)]
pub struct NextSteps<'a>(pub(super) Field<'a>);

impl NextSteps<'_> {
    /// The map's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    /// The row and column of the next cell, or `None` for a goal and for a cell with no path.
    pub fn get(&self, row: usize, column: usize) -> Option<(usize, usize)> {
        self.0.next_step(row, column)
    }
}

/// The distance of each cell of a grid. See [`Answer::distance_field`](crate::request::Answer::distance_field).
#[derive(Clone, Copy, Debug)]
pub struct DistanceField<'a>(pub(super) Field<'a>);

impl DistanceField<'_> {
    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    /// A cell's distance, or `None` for a wall, a cell out of reach and a cell outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u32> {
        if let Length::Moves(moves) = self.0.get(row, column)? { Some(moves) } else { None }
    }
}

/// The least cost of each cell of a grid. See [`Answer::cost_field`](crate::request::Answer::cost_field).
#[derive(Clone, Copy, Debug)]
pub struct CostField<'a>(pub(super) Field<'a>);

impl CostField<'_> {
    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    /// A cell's least cost, or `None` for a wall, a cell out of reach and a cell outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<Cost> {
        if let Length::Cost(cost) = self.0.get(row, column)? { Some(cost) } else { None }
    }

    /// Visits the row, column and cost of each cell that has one, in any order. It is quicker than asking for each.
    pub fn for_each(&self, mut visit: impl FnMut(usize, usize, f64)) {
        self.0.list.each(&mut |cell, cost| {
            let (row, column) = self.0.cells.row_and_column(cell);
            visit(row as usize, column as usize, cost);
        });
    }
}

/// The distances or costs of a graph's vertices, by their places in [`Puzzle::listed_states`](crate::request::Puzzle::listed_states).
/// See [`Answer::vertex_field`](crate::request::Answer::vertex_field).
#[derive(Clone, Copy)]
pub struct VertexField<'a>(pub(super) &'a dyn DistanceList);

impl VertexField<'_> {
    /// Visits each vertex that has a path, with its moves or least cost, in any order.
    pub fn for_each(&self, mut visit: impl FnMut(u32, f64)) {
        self.0.each(&mut visit);
    }

    /// The vertex that is one step nearer to the starts, or with `backward` to the goals.
    pub fn nearer(&self, vertex: u32) -> Option<u32> {
        self.0.next_cell(vertex)
    }
}

impl fmt::Debug for VertexField<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VertexField").finish_non_exhaustive()
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("size", &self.size()).finish_non_exhaustive()
    }
}
