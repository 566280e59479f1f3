//! A grid's cells and moves.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::legend::Legend;
use super::lines::{Lines, point};
use super::steps::Steps;
use super::terrain::Terrain;
use crate::data::map::{self, Map};
use crate::data::{OptionStyle, PuzzleError, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{
    Budget, Cells, Corners, Direction, Fingerprint, Fingerprinted, Hexagons, LowerBound, Outcome, Path, Plane, Proof,
    Reversible, Search, Space, Stop, Strategy, Structure, Weighted,
};

const _: () = assert!(map::MAX_SIDE <= Cells::MAX_SIDE);

/// A maze or a map, in which a move is a step to an open cell.
///
/// [`path`](Self::path) takes and gives rows and columns, from `(0, 0)` at the top left. No path starts or ends in a wall.
///
/// Any other question goes to a [`Search`]. Its states number the cells in tiles, and are **not**
/// `row * columns + column`: make one with [`cell`](Self::cell), and read one with [`position`](Self::position). As text a
/// state is `ROW,COL`, and a move is its rows down and columns right.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Grid, Legend};
///
/// let mut maze = Grid::from_rows([".#.", "..."], &Legend::new())?;
/// assert_eq!(maze.path((0, 0), (0, 2)).found().unwrap().states(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
///
/// maze.set_wall(0, 1, false)?;
/// let census = Search::new(&maze).census([maze.cell(0, 0).unwrap()]);
/// assert_eq!(maze.position(census.farthest()[0]), Some((1, 2)));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(super) plane: Plane,
    /// In a map with water, which no step joins to the land: the land alone, and the water alone.
    layers: Option<Box<[Plane; 2]>>,
    /// The rule that was asked for. The plane drops it while no step is diagonal.
    corners: Corners,
    undirected: bool,
    /// See [`Steps::strides`].
    strides: [u32; 3],
    /// `None` if every cell costs 1.
    pub(super) terrain: Option<Terrain>,
    pub(super) is_octile: bool,
    /// Is it octile, with just the eight nearest steps, and without wrapping?
    pub(super) is_plain_octile: bool,
    /// A bit for each of the first 64 steps that costs √2 times as much.
    pub(super) diagonal_steps: u64,
    /// Made for the first jump point search.
    pub(super) lines: OnceLock<Lines>,
    /// The marked starts and the marked goals, if the legend names their mark.
    pub(super) marked: [Option<Arc<BudgetedVec<u32>>>; 2],
    warnings: Vec<String>,
    _reservations: Arc<[Reservation; 2]>,
}

impl Grid {
    /// A grid whose cell in each row and column `is_wall` or not. It has [four steps](Steps::four), and does not wrap.
    ///
    /// # Errors
    /// If a side is 0, or longer than [`Cells::MAX_SIDE`].
    pub fn new(rows: u32, columns: u32, mut is_wall: impl FnMut(u32, u32) -> bool) -> Result<Self, PuzzleError> {
        let cells = Cells::new(rows, columns, |row, column| !is_wall(row, column));
        let Some(cells) = cells.filter(|_| rows > 0 && columns > 0) else {
            refuse!("a grid has 1 to {} cells a side, not {rows} × {columns}", Cells::MAX_SIDE);
        };
        Ok(Self::from_cells(cells, Corners::Cut))
    }

    /// A grid from its rows, top first, with a cell for each character.
    ///
    /// # Errors
    /// If there is no cell, the rows differ in length, a side is too long, or a map of digits does not name its walls.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<str>>, legend: &Legend) -> Result<Self, PuzzleError> {
        let (mut loader, budget) = (Loader::new(), &Budget::new());
        let mut warnings = Vec::new();
        let map = map::from_rows(rows, &legend.map_options(), &mut warnings, budget, |row| loader.push(row, budget))?;
        Ok(loader.finish(map, OptionStyle::Method.apply_to_all(&warnings), budget)?)
    }

    fn from_cells(cells: Cells, corners: Corners) -> Self {
        let steps = Steps::four();
        Self {
            plane: Plane::new(cells, steps.offsets(), false, corners),
            layers: None,
            corners,
            undirected: steps.are_symmetric(),
            strides: steps.strides(),
            marked: [None, None],
            warnings: Vec::new(),
            terrain: None,
            is_octile: false,
            is_plain_octile: false,
            diagonal_steps: 0,
            lines: OnceLock::new(),
            _reservations: Arc::default(),
        }
    }

    /// Sets the steps that a move may take.
    #[must_use]
    pub fn with_steps(self, steps: &Steps) -> Self {
        let wrap = self.plane.wraps();
        Self { undirected: steps.are_symmetric(), strides: steps.strides(), ..self }
            .with_planes((steps.offsets(), steps.1), wrap)
    }

    fn with_planes(mut self, (steps, hexagons): (&[(i32, i32)], Option<Hexagons>), wrap: bool) -> Self {
        if self.is_octile && hexagons.is_some() {
            // It still goes by cost.
            self.terrain = self.terrain.take().or_else(|| Some(Terrain::of_ones(self.cells())));
            self.is_octile = false;
        }
        let changed = |plane: Plane| match hexagons {
            Some(hexagons) => Plane::of_hexagons(plane.into_cells(), hexagons, wrap),
            None => Plane::new(plane.into_cells(), steps, wrap, self.corners),
        };
        let is_plain_octile = self.is_octile && !wrap && steps == Steps::eight().offsets();
        let is_diagonal = |&(down, right): &(i32, i32)| u64::from(self.is_octile && down != 0 && right != 0);
        Self {
            is_plain_octile,
            diagonal_steps: steps.iter().take(64).rfold(0, |bits, step| bits << 1 | is_diagonal(step)),
            plane: changed(self.plane),
            layers: self.layers.map(|layers| Box::new(layers.map(changed))),
            ..self
        }
    }

    /// The cells that a step from this one may enter.
    #[inline(always)]
    pub(super) fn plane_at(&self, cell: u32) -> &Plane {
        self.layers.as_ref().map_or(&self.plane, |layers| &layers[usize::from(self.is_water(cell))])
    }

    pub(super) fn has_water(&self) -> bool {
        self.layers.is_some()
    }

    #[inline(always)]
    pub(super) fn is_water(&self, cell: u32) -> bool {
        self.layers.as_ref().is_some_and(|layers| layers[1].cells().is_open(cell))
    }

    /// Sets which of the two cells beside a diagonal step must be open.
    #[must_use]
    pub fn with_corners(self, corners: Corners) -> Self {
        let wrap = self.plane.wraps();
        Self { corners, ..self }.with_wrap(wrap)
    }

    /// Sets whether opposite edges are neighbours.
    #[must_use]
    pub fn with_wrap(self, wrap: bool) -> Self {
        let (steps, hexagons) = (self.plane.steps().to_vec(), self.plane.hexagons);
        self.with_planes((&steps, hexagons), wrap)
    }

    /// The same cells and steps, with no walls and no costs.
    pub(super) fn cleared(&self) -> Self {
        let (rows, columns) = self.size();
        let open = Self::new(rows, columns, |_, _| false).expect("the size is allowed");
        let open = Self { undirected: self.undirected, strides: self.strides, ..open };
        open.with_planes((self.plane.steps(), self.plane.hexagons), self.plane.wraps())
    }

    /// The rows and columns.
    pub fn size(&self) -> (u32, u32) {
        self.cells().size()
    }

    /// A shortest path between two cells, each as its row and column, or where moves have costs a cheapest one. An end
    /// outside the grid is blocked, as a wall is.
    #[inline]
    pub fn path(&self, start: (u32, u32), goal: (u32, u32)) -> Outcome<Path<(u32, u32)>> {
        let Some(start) = self.cell(start.0, start.1) else { return Outcome::Unreachable(Proof::StartBlocked) };
        let Some(goal) = self.cell(goal.0, goal.1) else { return Outcome::Unreachable(Proof::GoalBlocked) };
        Search::new(self).path(start, goal).map(|path| path.map(|cell| self.cells().place(cell)))
    }

    /// The state of a cell, open or not, if it is inside the grid. Changing walls or steps leaves it the same.
    #[inline]
    pub fn cell(&self, row: u32, column: u32) -> Option<u32> {
        self.cells().cell(row, column)
    }

    /// The row and column of a state, if it is a cell.
    #[inline]
    pub fn position(&self, state: u32) -> Option<(u32, u32)> {
        self.cells().position(state)
    }

    /// Is this cell a wall? Everything outside the grid is.
    #[inline]
    pub fn is_wall(&self, row: u32, column: u32) -> bool {
        !self.cell(row, column).is_some_and(|cell| self.contains(cell))
    }

    /// Makes a cell a wall or opens it as land, in constant time.
    ///
    /// # Errors
    /// If the cell is outside the grid.
    pub fn set_wall(&mut self, row: u32, column: u32, is_wall: bool) -> Result<(), PuzzleError> {
        let cell = self.cell(row, column).ok_or_else(|| self.outside_error(format_args!("{row},{column}")))?;
        self.plane.set_open(row, column, !is_wall);
        if let Some([land, water]) = self.layers.as_deref_mut() {
            land.set_open(row, column, !is_wall);
            water.set_open(row, column, false);
        }
        if let Some(lines) = self.lines.get_mut() {
            lines.set_open(point((row, column)), !is_wall);
        }
        if let Some(terrain) = self.terrain.as_mut().filter(|_| !is_wall) {
            terrain.note_open(cell);
        }
        Ok(())
    }

    /// Which cells are open.
    #[inline]
    pub fn cells(&self) -> &Cells {
        self.plane.cells()
    }

    /// The cells that held the legend's [`start`](Legend::start) mark, row by row.
    pub fn marked_starts(&self) -> &[u32] {
        self.marked[0].as_deref().map_or(&[], |cells| cells)
    }

    /// The cells that held the legend's [`goal`](Legend::goal) mark, row by row.
    pub fn marked_goals(&self) -> &[u32] {
        self.marked[1].as_deref().map_or(&[], |cells| cells)
    }

    /// What the reader skipped, or suspects to be a mistake.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn outside_error(&self, cell: impl fmt::Display) -> PuzzleError {
        let (rows, columns) = self.size();
        format!("{cell} is outside the map, whose cells run from 0,0 to {},{}", rows - 1, columns - 1).into()
    }
}

/// Collects the rows of a map as they are read.
pub(super) struct Loader {
    cells: Cells,
    reservation: Reservation,
}

impl Loader {
    pub fn new() -> Self {
        Self { cells: Cells::without_rows(0), reservation: Reservation::default() }
    }

    pub fn push(&mut self, is_open: &[u8], budget: &Budget) -> Result<(), Stop> {
        self.cells.columns = is_open.len() as u32;
        // Only the layers of voxels can be so many rows.
        if self.cells.bytes_with_next_row() > u32::MAX as usize / 8 {
            return Err(Stop::Memory);
        }
        self.reservation.cover(self.cells.bytes_with_next_row(), budget)?;
        self.cells.push_row(is_open);
        Ok(())
    }

    pub fn finish(self, map: Map, warnings: Vec<String>, budget: &Budget) -> Result<Grid, Stop> {
        let [starts, goals] = map.marked.map(|places| {
            let number = |&(row, column): &(u32, u32)| self.cells.number(row, column);
            places.map(|places| BudgetedVec::collect(places.iter().map(number), budget).map(Arc::new)).transpose()
        });
        let grid = Grid::from_cells(self.cells, if map.is_moving_ai { Corners::Clear } else { Corners::Cut });
        let (terrain, mut for_costs) = match map.costs {
            Some((weights, reservation)) => (Some(Terrain::new(grid.cells(), weights)), reservation),
            None => (None, Reservation::default()),
        };
        let layer_bytes = if map.water.is_empty() { 0 } else { 2 * size_of_val(&grid.cells().open[..]) };
        for_costs.resize(terrain.as_ref().map_or(0, Terrain::bytes) + layer_bytes, budget)?;
        let layers = (!map.water.is_empty()).then(|| {
            let (mut land, mut water) = (grid.cells().clone(), grid.cells().clone());
            map.water.iter().for_each(|&(row, column)| land.set_open(row, column, false));
            water.open.iter_mut().zip(&land.open).for_each(|(water, land)| *water &= !land);
            Box::new([land, water].map(|cells| Plane::new(cells, grid.plane.steps(), false, grid.corners)))
        });
        let _reservations = Arc::new([self.reservation, for_costs]);
        let grid = Grid { marked: [starts?, goals?], warnings, layers, terrain, _reservations, ..grid };
        Ok(map.hexagons.into_iter().fold(grid, |grid, layout| grid.with_steps(&Steps::hexagons(layout))))
    }
}

impl Space for Grid {
    type State = u32;

    #[inline]
    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.plane_at(cell).neighbours(Direction::Forward, cell, emit);
    }

    fn append_successors(&self, cells: &[u32], found: &mut Vec<u32>) {
        self.append_neighbours(Direction::Forward, cells, found);
    }

    fn contains(&self, cell: u32) -> bool {
        self.cells().is_open(cell)
    }

    fn can_leave(&self, cell: u32) -> bool {
        self.contains(cell)
    }

    fn bound(&self) -> Option<u64> {
        Some(self.cells().bound())
    }

    fn is_undirected(&self) -> bool {
        self.undirected
    }

    fn is_gapless(&self) -> bool {
        true
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(self.plane.steps().len())
    }

    fn structure(&self) -> Option<Structure<'_>> {
        (self.layers.is_none() && self.plane.hexagons.is_none()).then_some(Structure::Plane(&self.plane))
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = u32>> {
        (self.terrain.is_some() || self.is_octile).then_some(self)
    }

    fn as_lower_bound(&self) -> Option<&impl LowerBound<State = u32>> {
        Some(self)
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = u32> + Reversible)> {
        Some(self)
    }
}

impl Reversible for Grid {
    #[inline]
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.plane_at(cell).neighbours(Direction::Backward, cell, emit);
    }

    fn append_predecessors(&self, cells: &[u32], found: &mut Vec<u32>) {
        self.append_neighbours(Direction::Backward, cells, found);
    }
}

impl LowerBound for Grid {
    #[inline(always)]
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        self.steps_between(self.cells().place(from), self.cells().place(to))
    }
}

impl Grid {
    fn append_neighbours(&self, direction: Direction, cells: &[u32], found: &mut Vec<u32>) {
        if self.layers.is_some() || !self.plane.append_four(direction, cells, found) {
            // A local vector keeps its length in a register.
            let mut list = std::mem::take(found);
            cells.iter().for_each(|&cell| self.plane_at(cell).neighbours(direction, cell, |next| list.push(next)));
            *found = list;
        }
    }

    /// At most the steps from one row and column to another.
    #[inline(always)]
    pub(super) fn steps_between(&self, from: (u32, u32), to: (u32, u32)) -> u32 {
        if let Some(hexagons) = self.plane.hexagons.filter(|_| !self.plane.wraps()) {
            return hexagons.steps_between(from, to);
        }
        let cells = self.cells();
        let apart =
            |a: u32, b: u32, size: u32| a.abs_diff(b).min(if self.plane.wraps() { size - a.abs_diff(b) } else { size });
        let (rows, columns) = (apart(from.0, to.0, cells.rows), apart(from.1, to.1, cells.columns));
        // The usual steps need no division.
        match self.strides {
            [1, 1, 1] => rows + columns,
            [1, 1, 2] => rows.max(columns),
            [down, right, both] => {
                rows.div_ceil(down).max(columns.div_ceil(right)).max((rows + columns).div_ceil(both))
            }
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("size", &self.size())
            .field("steps", &self.plane.steps())
            .field("corners", &self.corners)
            .field("wrap", &self.plane.wraps())
            .finish_non_exhaustive()
    }
}

impl Fingerprinted for Grid {
    fn fingerprint(&self) -> Fingerprint {
        let planes = [&self.plane].into_iter().chain(self.layers.iter().flat_map(|layers| layers.iter()));
        planes.fold(Fingerprint::new("grid"), |before, plane| {
            let (cells, steps) =
                (plane.cells(), plane.steps().iter().flat_map(|&(down, right)| [down as u32, right as u32]));
            let rules =
                [cells.rows, cells.columns, plane.wraps().into(), plane.corners as u32].into_iter().chain(steps);
            let rules = rules.chain(plane.hexagons.map(|layout| layout as u32));
            before.and_numbers(rules).and_numbers(cells.open.iter().copied())
        })
    }
}
