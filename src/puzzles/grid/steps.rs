//! The steps that a walker on a grid may take.

use crate::data::{PuzzleError, refuse};
use crate::{Cells, Hexagons};

/// The steps allowed on a [`Grid`](super::Grid), each in rows down and columns right.
///
/// ```
/// use wavemeet::puzzles::Steps;
///
/// let right_or_down = Steps::new([(0, 1), (1, 0), (0, 1)])?;
/// assert_eq!(right_or_down.offsets(), [(0, 1), (1, 0)]);
/// assert_eq!(Steps::knight().offsets().len(), 8);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps(Vec<(i32, i32)>, pub(super) Option<Hexagons>);

impl Steps {
    /// The most different steps.
    pub const MAX: usize = 1024;

    /// Up, down, left and right.
    pub fn four() -> Self {
        Self::with_squared_lengths(&[1])
    }

    /// The moves of a chess king.
    pub fn eight() -> Self {
        Self::with_squared_lengths(&[1, 2])
    }

    /// The moves of a chess knight.
    pub fn knight() -> Self {
        Self::with_squared_lengths(&[5])
    }

    /// To the six neighbours of a hexagon. None is diagonal, so none has corners or costs √2 times as much.
    ///
    /// ```
    /// use wavemeet::Hexagons;
    /// use wavemeet::puzzles::{Grid, Steps};
    ///
    /// let board = Grid::new(5, 5, |_, _| false)?.with_steps(&Steps::hexagons(Hexagons::OddRows));
    /// assert_eq!(board.path((0, 0), (4, 2)).found().unwrap().distance(), 4);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    pub fn hexagons(layout: Hexagons) -> Self {
        Self(layout.steps().to_vec(), Some(layout))
    }

    /// The steps with one of the names `4`, `8` and `knight`, or that of [a layout of hexagons](Hexagons::named).
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "4" => Some(Self::four()),
            "8" => Some(Self::eight()),
            "knight" => Some(Self::knight()),
            _ => Hexagons::named(name).map(Self::hexagons),
        }
    }

    /// Steps of your own. A step jumps over what lies between, and is one-way unless its opposite is listed too.
    ///
    /// # Errors
    /// If there is no step, more than [`MAX`](Self::MAX) different ones, or one longer than [`Cells::MAX_SIDE`].
    pub fn new(offsets: impl IntoIterator<Item = (i32, i32)>) -> Result<Self, PuzzleError> {
        let mut steps = Vec::new();
        for (down, right) in offsets {
            if down.unsigned_abs().max(right.unsigned_abs()) > Cells::MAX_SIDE {
                refuse!("the step {down},{right} is longer than the limit of {} cells", Cells::MAX_SIDE);
            }
            if !steps.contains(&(down, right)) {
                steps.push((down, right));
            }
            if steps.len() > Self::MAX {
                refuse!("a grid takes at most {} steps", Self::MAX);
            }
        }
        if steps.is_empty() {
            refuse!("no step is given");
        }
        Ok(Self(steps, None))
    }

    /// The rows down and columns right of each step. For hexagons, those from a line that is not shifted.
    pub fn offsets(&self) -> &[(i32, i32)] {
        &self.0
    }

    fn with_squared_lengths(lengths: &[i32]) -> Self {
        let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        Self(near.filter(|(down, right)| lengths.contains(&(down * down + right * right))).collect(), None)
    }

    /// Is the opposite of each step a step too?
    pub(super) fn are_symmetric(&self) -> bool {
        self.1.is_some() || self.0.iter().all(|&(down, right)| self.0.contains(&(-down, -right)))
    }

    /// The most that one step covers, and at least 1: in rows, in columns, and in both together.
    pub(super) fn strides(&self) -> [u32; 3] {
        self.0.iter().fold([1; 3], |[rows, columns, both], (down, right)| {
            let (down, right) = (down.unsigned_abs(), right.unsigned_abs());
            [rows.max(down), columns.max(right), both.max(down + right)]
        })
    }
}
