//! What a grid's moves cost, and its methods for cheapest paths.

use super::jump_points::{Jumps, Length, cells_back};
use super::lines::{Lines, point, position};
use super::space::Grid;
use super::steps::Steps;
use super::subgoals;
use super::terrain::Terrain;
use crate::data::{PuzzleError, Weights};
use crate::runtime::prefetch::prefetch;
use crate::space::lattice::{Lattice, TiledMap};
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::{
    BuiltIndex, Cost, Direction, IndexJob, Map, Method, Solution, Space, Stop, Strategy, Structure, Task, Units,
    Weighted,
};

/// The cells between the ends that show how strong the bound is.
const SAMPLES: u32 = 16;
/// Where those cost more than so many times the least, Dijkstra's method from both ends is quicker than A*.
const MOST_DEARNESS: f64 = 3.5;

impl Grid {
    /// Gives each cell a cost, which is that of every move into it. [`Legend::cost`](super::Legend::cost) does so by
    /// character.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::Grid;
    ///
    /// let marsh = Grid::new(3, 3, |_, _| false)?.with_costs(|row, column| if row < 2 && column == 1 { 9 } else { 1 })?;
    /// let (start, goal) = (marsh.cell(0, 0).unwrap(), marsh.cell(0, 2).unwrap());
    /// assert_eq!(Search::new(&marsh).path(start, goal).found().unwrap().cost(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is too large to be kept exactly.
    pub fn with_costs<C: Into<Cost>>(self, mut cost: impl FnMut(u32, u32) -> C) -> Result<Self, PuzzleError> {
        let (rows, columns) = self.size();
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Ok(self.with_weights(Weights::collect(cells.map(|(row, column)| cost(row, column)))?))
    }

    /// `weights` has those of the cells, row by row.
    pub(super) fn with_weights(mut self, mut weights: Weights) -> Self {
        if self.is_octile {
            weights.make_octile();
        }
        self.terrain = Some(Terrain::new(self.cells(), weights));
        self
    }

    /// Gives the grid [eight steps](Steps::eight), and makes a step that changes both row and column cost √2 times as much.
    #[must_use]
    pub fn with_octile(mut self) -> Self {
        self.terrain.iter_mut().for_each(|terrain| terrain.make_octile(self.plane.cells()));
        self.is_octile = true;
        self.with_steps(&Steps::eight())
    }

    /// What a straight step into a cell costs, if the cell is inside the grid.
    pub fn cost(&self, row: u32, column: u32) -> Option<Cost> {
        let cell = self.cell(row, column)?;
        Some(self.terrain.as_ref().map_or(1.into(), |terrain| terrain.cost(cell)))
    }

    /// Changes what a cell costs. That takes constant time, but for the few changes that need another way to keep costs.
    ///
    /// # Errors
    /// If the cell is outside the grid, or the cost is too large to be kept exactly.
    pub fn set_cost(&mut self, row: u32, column: u32, cost: impl Into<Cost>) -> Result<(), PuzzleError> {
        let cell = self.cell(row, column).ok_or_else(|| self.outside_error(format_args!("{row},{column}")))?;
        if self.terrain.is_none() {
            let terrain = self.terrain.insert(Terrain::of_ones(self.plane.cells()));
            if self.is_octile {
                terrain.make_octile(self.plane.cells());
            }
        }
        Ok(self.terrain.as_mut().expect("it has just been made").set_cost(self.plane.cells(), cell, cost.into())?)
    }

    /// The weight of a straight step into a cell.
    #[inline(always)]
    fn weight(&self, cell: u32) -> u64 {
        match &self.terrain {
            Some(terrain) => terrain.weight(cell),
            None => self.weight_of_one(),
        }
    }

    /// Without terrain, the weight of a straight step. In octile units, the lowest bit says that a step is diagonal.
    #[inline(always)]
    fn weight_of_one(&self) -> u64 {
        1 << u32::from(self.is_octile)
    }

    /// Does the step with this number cost √2 times a straight one?
    #[inline(always)]
    fn is_diagonal_step(&self, step: usize) -> bool {
        self.diagonal_steps >> step & 1 == 1
    }

    #[inline(always)]
    fn weighted_neighbours(&self, direction: Direction, cell: u32, mut emit: impl FnMut(u32, u64)) {
        let entered = |other| if direction == Direction::Forward { other } else { cell };
        if let (Some(terrain), false) = (&self.terrain, self.is_octile) {
            let weight = terrain.look_up();
            return self.plane_at(cell).neighbours(direction, cell, |other| emit(other, weight(entered(other))));
        } else if !self.is_octile {
            return self.plane_at(cell).neighbours(direction, cell, |other| emit(other, 1));
        }
        let units = self.units();
        let place = self.cells().place(cell);
        for &step in &self.plane.steps[direction as usize] {
            if let Some(other) = self.plane_at(cell).take_step(place, step) {
                let weight = self.weight(entered(other));
                emit(other, if step.0 != 0 && step.1 != 0 { units.diagonal(weight) } else { weight });
            }
        }
    }

    fn find_cheapest(&self, task: Task<'_, u32>) -> Solution {
        let ([least, most], units) = (self.weight_range(), self.units());
        let (Some(start), Some(goal)) = (task.starts().next(), task.goals().next()) else {
            return task.bidirectional();
        };
        if self.is_plain_octile
            && least == most
            && units.is_exact()
            && (1..1 << 108).contains(&units.add(0, least))
            && task.goals().nth(1).is_none()
            && !(task.has_dead() || task.needs_all_paths())
            && !task.goals().chain(task.starts()).any(|end| self.is_water(end))
        {
            return self.jump(task, goal, least);
        }
        task.route(self, || self.dearness(start, goal, least) <= MOST_DEARNESS)
    }

    /// How many times the `least` weight the open cells on the line between two cells cost, on average.
    fn dearness(&self, from: u32, to: u32, least: u64) -> f64 {
        let (cells, units) = (self.cells(), self.units());
        let (from, to) = (cells.place(from), cells.place(to));
        let along = |from: u32, to: u32, turn: u32| (from * (SAMPLES - turn) + to * turn) / SAMPLES;
        let line = (0..=SAMPLES).map(|turn| cells.number(along(from.0, to.0, turn), along(from.1, to.1, turn)));
        let size = |weight: u64| if units.has_floats() { f64::from_bits(weight) } else { weight as f64 };
        let add = |(sum, count), cell| (sum + size(self.weight(cell)), count + 1.0);
        let (sum, count) = line.filter(|&cell| cells.is_open(cell)).fold((0.0, 0.0), add);
        sum / count / size(least)
    }

    /// Every straight step has this `weight`.
    fn jump(&self, task: Task<'_, u32>, goal: u32, weight: u64) -> Solution {
        // The ends are on land, so the lines are those of the land.
        let (cells, corners, units) = (self.plane_at(goal).cells(), self.plane.corners, self.units());
        let make_lines = || Lines::new(cells, task.budget()).map(|lines| self.lines.get_or_init(|| lines));
        let lines = match self.lines.get().map_or_else(make_lines, Ok) {
            Ok(lines) => lines,
            Err(reason) => return task.stopped(Method::JumpPoints, reason),
        };
        let (place, number) = (|cell| point(cells.place(cell)), |at| cells.number(position(at).0, position(at).1));
        let (goal, steps) = (place(goal), [weight, units.diagonal(weight)].map(|weight| units.add(0, weight)));
        let total = |Length { straight, diagonal }| steps[0] * Total::from(straight) + steps[1] * Total::from(diagonal);
        task.jump(
            |cell, parent, so_far, found| {
                let at = place(cell);
                let emit = |next| found.push((number(next), so_far + total(Length::between(at, next))));
                Jumps { lines, corners, goal, emit }.leave(at, parent.map(place));
            },
            |cell| total(Length::between(place(cell), goal)),
            |end, parent| cells_back(place(end), place(parent)).map(number),
        )
    }
}

/// On a grid that was given no costs, each move costs 1.
impl Weighted for Grid {
    type Weight = u64;

    #[inline]
    fn weighted_successors(&self, cell: u32, emit: impl FnMut(u32, u64)) {
        self.weighted_neighbours(Direction::Forward, cell, emit);
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    #[inline]
    fn weighted_predecessors(&self, cell: u32, emit: impl FnMut(u32, u64)) {
        self.weighted_neighbours(Direction::Backward, cell, emit);
    }

    fn append_edges(&self, direction: Direction, cells: &[u32], first: u32, edges: &mut Vec<Edge<u32>>) -> bool {
        let (Some(terrain), Some(Structure::Plane(plane))) = (&self.terrain, self.structure()) else { return false };
        let (batch, units, look_up) = ((direction, cells, first), self.units(), terrain.look_up());
        let straight = |from, to| look_up(if direction == Direction::Forward { to } else { from });
        if !self.is_octile {
            return plane.append_edges::<4>(batch, straight, edges) || plane.append_edges::<8>(batch, straight, edges);
        }
        let weight =
            |from, to| if is_diagonal(from, to) { units.diagonal(straight(from, to)) } else { straight(from, to) };
        self.is_plain_octile && plane.append_edges::<8>(batch, weight, edges)
    }

    #[inline(always)]
    fn prefetch(&self, cells: &[u32]) {
        if let Some(terrain) = &self.terrain {
            for &cell in cells {
                terrain.prefetch(cell);
                prefetch(&self.cells().open, cell as usize / 64);
            }
        }
    }

    #[inline]
    fn units(&self) -> Units {
        let units = self.terrain.as_ref().map_or(Units::WHOLE, Terrain::units);
        if self.is_octile { units.octile() } else { units }
    }
}

impl Lattice for Grid {
    type Place = (u32, u32);

    #[inline(always)]
    fn place(&self, cell: u32) -> (u32, u32) {
        self.cells().place(cell)
    }

    #[inline(always)]
    fn steps_apart(&self, &from: &(u32, u32), &to: &(u32, u32)) -> [u32; 2] {
        if !self.is_plain_octile {
            return [self.steps_between(from, to), 0];
        }
        let Length { straight, diagonal } = Length::between(point(from), point(to));
        [straight, diagonal]
    }

    #[inline]
    fn weight_range(&self) -> [u64; 2] {
        self.terrain.as_ref().map_or([self.weight_of_one(); 2], Terrain::range)
    }

    #[inline(always)]
    fn weight_into(&self, cell: u32) -> u64 {
        self.weight(cell)
    }

    #[inline(always)]
    fn steps_into(&self, cell: u32, test: impl Fn(u32, bool) -> bool) -> u64 {
        self.plane_at(cell).open_steps(
            Direction::Backward,
            cell,
            #[inline(always)]
            |step, before| test(before, self.is_diagonal_step(step)),
        )
    }

    #[inline(always)]
    fn step_into(&self, cell: u32) -> impl Fn(usize) -> (u32, (u32, u32), bool) {
        let step = self.plane.stepper(Direction::Backward, cell);
        #[inline(always)]
        move |number| {
            let (before, place) = step(number);
            (before, place, self.is_diagonal_step(number))
        }
    }

    #[inline]
    fn as_tiles(&self) -> Option<TiledMap<'_>> {
        let Some(Structure::Plane(plane)) = self.structure() else { return None };
        let (codes, weights) = self.terrain.as_ref().filter(|_| plane.is_orthogonal() && !self.is_octile)?.lists();
        Some(TiledMap { cells: plane.cells(), codes, weights })
    }

    fn without_walls(&self) -> Self {
        self.cleared()
    }

    fn has_exact_bound(&self) -> bool {
        let has_steps = |steps: Steps| self.plane.steps() == steps.offsets();
        if self.plane.hexagons.is_some() {
            !self.plane.wraps()
        } else {
            has_steps(Steps::four()) || has_steps(Steps::eight())
        }
    }
}

/// Do two neighbours differ in both row and column?
#[inline(always)]
fn is_diagonal(from: u32, to: u32) -> bool {
    // The three lowest bits of a cell's number count columns, and the next three rows.
    ((from ^ to) & 0o7 != 0) & ((from ^ to) & 0o70 != 0)
}

impl Strategy for Grid {
    fn solve(&self, mut task: Task<'_, u32>) -> Solution {
        task.try_route(self).unwrap_or_else(|| task.guided(self))
    }

    fn solve_by_cost(&self, task: Task<'_, u32>) -> Solution {
        self.find_cheapest(task)
    }

    #[inline]
    fn own_index(&self, job: &IndexJob<u32>) -> Option<Result<BuiltIndex<u32>, Stop>> {
        subgoals::index(self, self.weight_range(), job)
    }

    // If it were inlined, the map's methods would be compiled again in each program.
    #[inline(never)]
    fn as_map(&self) -> Option<Map<'_, u32>> {
        Some(Map::new(self))
    }
}
