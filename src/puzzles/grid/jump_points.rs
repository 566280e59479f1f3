//! Jump point search (Harabor and Grastien, 2011), for octile maps on which every cell costs the same.
//!
//! Most cheapest paths on such a map differ only in the order of their steps. It is enough to follow those that go
//! diagonally as early as they can. They turn otherwise only where a wall ends, so A* needs to visit only those cells:
//!
//! ```text
//! . . # . .        the path from S goes on in a line, and may turn up at J
//! S → → J .
//! ```

use super::lines::{Lines, Point};
use crate::Corners;

/// A length, in straight and diagonal steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Length {
    pub straight: u32,
    pub diagonal: u32,
}

impl Length {
    /// The length of the way between two cells where there are no walls.
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        Self { straight: rows.abs_diff(columns), diagonal: rows.min(columns) }
    }
}

/// The step from `at` back toward `parent`. A jump goes diagonally and then straight.
#[inline]
fn step_back(at: Point, parent: Point) -> Point {
    let (rows, columns) = (parent.0 - at.0, parent.1 - at.1);
    (rows.signum() * i32::from(rows.abs() >= columns.abs()), columns.signum() * i32::from(columns.abs() >= rows.abs()))
}

/// The cells of a jump, from its end back to `parent`, without that.
pub(super) fn cells_back(end: Point, parent: Point) -> impl Iterator<Item = Point> {
    std::iter::successors(Some(end), move |&at| Some(add(at, step_back(at, parent))).filter(|&next| next != parent))
}

/// Finds the jump points that follow a cell, and gives each to `emit`.
pub(super) struct Jumps<'a, F> {
    pub lines: &'a Lines,
    pub corners: Corners,
    pub goal: Point,
    pub emit: F,
}

impl<F: FnMut(Point)> Jumps<'_, F> {
    /// Leaves a jump point that was reached from `parent`, or a start.
    pub fn leave(&mut self, at: Point, parent: Option<Point>) {
        let Some(back) = parent.map(|parent| step_back(at, parent)) else {
            let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
            return steps.filter(|&step| step != (0, 0)).for_each(|step| self.jump(at, step));
        };
        let step @ (down, right) = (-back.0, -back.1);
        self.jump(at, step);
        if down != 0 && right != 0 {
            self.jump(at, (down, 0));
            self.jump(at, (0, right));
            return self.turns_from_diagonal(at, step).for_each(|turn| self.jump(at, turn));
        }
        for side in [(right, down), (-right, -down)] {
            let (beside, slant) = (add(at, side), add(side, step));
            if self.corners != Corners::Clear && !self.lines.is_open(beside) {
                self.jump(at, slant);
            } else if self.corners == Corners::Clear && !self.lines.is_open(add(beside, back)) {
                self.jump(at, side);
                self.jump(at, slant);
            }
        }
    }

    /// Finds the jump points that are reached by leaving a cell with this step.
    #[inline]
    fn jump(&mut self, mut at: Point, step: Point) {
        if step.0 == 0 || step.1 == 0 {
            return self.jump_straight(at, step);
        }
        loop {
            let open_beside = [(step.0, 0), (0, step.1)].map(|side| u32::from(self.lines.is_open(add(at, side))));
            at = add(at, step);
            if !self.lines.is_open(at) || open_beside[0] + open_beside[1] < self.corners as u32 {
                return;
            } else if at == self.goal || self.turns_from_diagonal(at, step).next().is_some() {
                return (self.emit)(at);
            }
            self.jump_straight(at, (step.0, 0));
            self.jump_straight(at, (0, step.1));
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: Point, step: Point) {
        let (steps, is_turn) = self.lines.scan(from, step, self.corners != Corners::Clear);
        let after = |steps: i32| (from.0 + steps * step.0, from.1 + steps * step.1);
        let to_goal = (self.goal.0 - from.0) * step.0 + (self.goal.1 - from.1) * step.1;
        if after(to_goal) == self.goal && (1..=steps).contains(&to_goal) {
            (self.emit)(self.goal);
        } else if is_turn {
            (self.emit)(after(steps));
        }
    }

    /// The steps round a wall that a diagonal step has just cut past.
    #[inline(always)]
    fn turns_from_diagonal(&self, at: Point, (down, right): Point) -> impl Iterator<Item = Point> + use<F> {
        let turn = |behind: Point, step: Point| {
            let can_cut = self.corners != Corners::Clear;
            (can_cut && !self.lines.is_open(add(at, behind)) && self.lines.is_open(add(at, step))).then_some(step)
        };
        turn((0, -right), (down, -right)).into_iter().chain(turn((-down, 0), (-down, right)))
    }
}

#[inline(always)]
pub(super) fn add(at: Point, step: Point) -> Point {
    (at.0 + step.0, at.1 + step.1)
}
