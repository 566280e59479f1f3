//! What a grid's moves cost, and its methods for cheapest paths.

use super::jump_points::{Jumps, Length, cells_back};
use super::lines::{Lines, point, position};
use super::space::Grid;
use super::steps::Steps;
use super::terrain::Terrain;
use crate::data::{PuzzleError, Weights};
use crate::space::units::Total;
use crate::{Cost, Direction, LowerBound, Method, Solution, Strategy, Task, Units, Weighted};

/// A* compares its bound with each of at most so many goals.
const MOST_GOALS: usize = 8;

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
        self.terrain.iter_mut().for_each(Terrain::make_octile);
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
            self.terrain = self.clone().with_costs(|_, _| 1)?.terrain;
        }
        Ok(self.terrain.as_mut().expect("it has just been made").set_cost(self.plane.cells(), cell, cost.into())?)
    }

    /// The weight of a straight step into a cell.
    #[inline]
    fn weight(&self, cell: u32) -> u64 {
        self.terrain.as_ref().map_or_else(|| self.weight_range()[0], |terrain| terrain.weight(cell))
    }

    fn weight_range(&self) -> [u64; 2] {
        let one = || [self.units().weight(1.into()).expect("1 is small"); 2];
        self.terrain.as_ref().map_or_else(one, Terrain::range)
    }

    #[inline(always)]
    fn weighted_neighbours(&self, direction: Direction, cell: u32, mut emit: impl FnMut(u32, u64)) {
        let entered = |other| if direction == Direction::Forward { other } else { cell };
        if let (Some(terrain), false) = (&self.terrain, self.is_octile) {
            let weight = terrain.look_up();
            return self.plane_at(cell).neighbours(direction, cell, |other| emit(other, weight(entered(other))));
        }
        let (place, units) = (self.cells().place(cell), self.units());
        for &step in &self.plane.steps[direction as usize] {
            if let Some(other) = self.plane_at(cell).take_step(place, step) {
                let weight = self.weight(entered(other));
                emit(other, if self.is_octile && step.0 != 0 && step.1 != 0 { units.diagonal(weight) } else { weight });
            }
        }
    }

    fn find_cheapest(&self, task: Task<'_, u32>) -> Solution {
        let ([least, most], goals, units) =
            (self.weight_range(), Vec::from_iter(task.goals().take(MOST_GOALS + 1)), self.units());
        // The bounds below multiply a weight by a number of steps.
        if !units.is_exact() || !(1..1 << 32).contains(&least) || goals.len() > MOST_GOALS {
            return task.bidirectional();
        }
        let cost = |Length { straight, diagonal }| {
            units.sum(
                [least * u64::from(straight)]
                    .into_iter()
                    .chain((diagonal > 0).then(|| units.diagonal(least * u64::from(diagonal)))),
            )
        };
        let is_open_plane = self.is_octile && !self.plane.wraps() && self.plane.steps() == Steps::eight().offsets();
        if is_open_plane
            && least == most
            && goals.len() == 1
            && !task.has_dead()
            && !task.goals().chain(task.starts()).any(|end| self.is_water(end))
        {
            return self.jump(task, goals[0], least);
        }
        let place = |cell| point(self.cells().place(cell));
        let bound = |cell, goal| match is_open_plane {
            true => Length::between(place(cell), place(goal)),
            false => Length { straight: self.lower_bound(cell, goal), diagonal: 0 },
        };
        task.guided_by_cost(|cell| {
            cost(goals.iter().map(|&goal| bound(cell, goal)).min_by_key(|length| length.key()).unwrap_or_default())
        })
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

    #[inline]
    fn prefetch(&self, cells: &[u32]) {
        if let Some(terrain) = &self.terrain {
            let open = &self.cells().open[..];
            std::hint::black_box(
                cells.iter().fold(0, |sum, &cell| sum ^ terrain.weight(cell) ^ open[cell as usize / 64]),
            );
        }
    }

    #[inline]
    fn units(&self) -> Units {
        let units = self.terrain.as_ref().map_or(Units::WHOLE, Terrain::units);
        if self.is_octile { units.octile() } else { units }
    }
}

impl Strategy for Grid {
    fn solve(&self, task: Task<'_, u32>) -> Solution {
        task.guided(self)
    }

    fn solve_by_cost(&self, task: Task<'_, u32>) -> Solution {
        self.find_cheapest(task)
    }
}
