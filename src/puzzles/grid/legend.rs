//! What the characters of a map mean.

use crate::Cost;
use crate::data::map::{CostRule, MapOptions, one_each};

/// What the characters of a [`Grid`](super::Grid)'s map mean. Any character that is not a wall is an open cell.
/// Walls and marks add up from one call to the next.
///
/// ```
/// use wavemeet::puzzles::{Grid, Legend};
///
/// let grid = Grid::from_rows(["S~.", "..G"], &Legend::new().walls("~").start('S').goal('G'))?;
/// assert!(grid.is_wall(0, 1));
/// assert_eq!(grid.position(grid.marked_goals()[0]), Some((1, 2)));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Legend {
    walls: Vec<String>,
    /// The marks of starts, and of goals.
    marks: [String; 2],
    costs: Vec<(char, Cost)>,
    has_values: bool,
}

impl Legend {
    /// The walls are `#`, and nothing marks a start or a goal. In a Moving AI map the walls are `@OT`, and a step joins
    /// the water `W` only to water.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these characters the walls, in place of the usual ones. A map of digits needs this.
    ///
    /// For a table or an image, the text may be a number such as `-1`, a range such as `2-4`, or several with commas
    /// between them.
    pub fn walls(mut self, characters: impl Into<String>) -> Self {
        self.walls.push(characters.into());
        self
    }

    /// Lists the cells that hold `mark` in [`Grid::marked_starts`](super::Grid::marked_starts).
    pub fn start(self, mark: char) -> Self {
        self.starts(mark)
    }

    /// Like [`start`](Self::start), for each of these characters.
    pub fn starts(mut self, marks: impl Into<String>) -> Self {
        self.marks[0] += &one_each(&marks.into());
        self
    }

    /// Lists the cells that hold `mark` in [`Grid::marked_goals`](super::Grid::marked_goals).
    pub fn goal(self, mark: char) -> Self {
        self.goals(mark)
    }

    /// Like [`goal`](Self::goal), for each of these characters.
    pub fn goals(mut self, marks: impl Into<String>) -> Self {
        self.marks[1] += &one_each(&marks.into());
        self
    }

    /// Says what a move into a cell with this character costs. The other cells then cost 1.
    pub fn cost(mut self, character: char, cost: impl Into<Cost>) -> Self {
        self.costs.push((character, cost.into()));
        self
    }

    /// Makes each cell cost its digit, or in a table its number. A marked start or goal that is no digit costs 1.
    pub fn costs_are_values(self) -> Self {
        Self { has_values: true, ..self }
    }

    pub(super) fn map_options(&self) -> MapOptions<'_> {
        let costs = CostRule { named: &self.costs, are_values: self.has_values };
        let costs = Some(costs).filter(|_| self.has_values || !self.costs.is_empty());
        MapOptions { walls: &self.walls, marks: [&self.marks[0], &self.marks[1]], costs }
    }
}
