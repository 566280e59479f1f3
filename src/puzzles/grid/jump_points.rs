//! Jump point search (Harabor and Grastien, 2011), for octile maps on which every cell costs the same.
//!
//! Most cheapest paths on such a map differ only in the order of their steps. It is enough to follow those that go
//! diagonally as early as they can. They turn otherwise only where a wall ends, so A* needs to visit only those cells:
//!
//! ```text
//! . . # . .        the path from S goes on in a line, and may turn up at J
//! S → → J .
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::hash_table::Entry;

use super::lines::{Lines, Point};
use crate::runtime::reservation::Reservation;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Corners, Stop};

/// A length, in straight and diagonal steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Length {
    pub straight: u32,
    pub diagonal: u32,
}

impl Length {
    /// Adds the length of the way between two cells where there are no walls.
    #[inline]
    pub fn plus(self, from: Point, to: Point) -> Self {
        let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        Self { straight: self.straight + rows.abs_diff(columns), diagonal: self.diagonal + rows.min(columns) }
    }

    /// A number in the same order as the length. The ratio is a convergent of √2, too close for any map to tell apart.
    #[inline]
    pub fn key(self) -> u64 {
        u64::from(self.straight) * 1_311_738_121 + u64::from(self.diagonal) * 1_855_077_841
    }
}

#[derive(Clone, Copy)]
struct Node {
    at: Point,
    /// The step that entered it, or no step for a start.
    step: Point,
    length: Length,
    parent: Option<u32>,
}

pub(super) struct JumpSearch<'a> {
    lines: &'a Lines,
    corners: Corners,
    goal: Point,
    budget: &'a Budget<'a>,
    nodes: BudgetedVec<Node>,
    /// Each cell's shortest node.
    best: BudgetedTable<(Point, u32)>,
    /// The key of each open node's bound, and the node. Among equals the newest goes first.
    open: BinaryHeap<(Reverse<u64>, u32)>,
    open_bytes: Reservation,
}

impl<'a> JumpSearch<'a> {
    pub fn new(lines: &'a Lines, corners: Corners, goal: Point, budget: &'a Budget<'a>) -> Self {
        let (nodes, best, open, open_bytes) = Default::default();
        Self { lines, corners, goal, budget, nodes, best, open, open_bytes }
    }

    /// Returns the least length, if there is a path. `prove` is told each rise in the lower bound.
    pub fn run(
        &mut self,
        starts: impl Iterator<Item = Point>,
        mut prove: impl FnMut(Length) -> Result<(), Stop>,
    ) -> Result<Option<Length>, Stop> {
        for at in starts {
            self.offer(Node { at, step: (0, 0), length: Length::default(), parent: None })?;
        }
        let mut proved = 0;
        while let Some((Reverse(key), number)) = self.open.pop() {
            let node = self.nodes[number as usize];
            if self.best.get(&node.at) != Some(number) {
                continue;
            } else if std::mem::replace(&mut proved, key) < key {
                prove(node.length.plus(node.at, self.goal))?;
            }
            if node.at == self.goal {
                return Ok(Some(node.length));
            }
            self.budget.check()?;
            self.expand(node, number)?;
        }
        Ok(None)
    }

    /// The cells of the path that was found, from the goal back to a start.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        let (mut node, mut at) = (self.best.get(&self.goal).map(|number| self.nodes[number as usize]), self.goal);
        std::iter::from_fn(move || {
            let (here, parent) = (at, node?.parent.map(|number| self.nodes[number as usize]));
            // From its parent a node is reached diagonally and then straight.
            let (rows, columns) = parent.map_or((0, 0), |parent| (parent.at.0 - at.0, parent.at.1 - at.1));
            at.0 += if rows.abs() >= columns.abs() { rows.signum() } else { 0 };
            at.1 += if columns.abs() >= rows.abs() { columns.signum() } else { 0 };
            if parent.is_none_or(|parent| parent.at == at) {
                node = parent;
            }
            Some(here)
        })
    }

    fn expand(&mut self, node: Node, number: u32) -> Result<(), Stop> {
        let Node { at, step: (down, right), .. } = node;
        if node.parent.is_none() {
            let mut steps = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
            return steps.try_for_each(|step| if step == (0, 0) { Ok(()) } else { self.jump(number, step) });
        }
        self.jump(number, node.step)?;
        if down != 0 && right != 0 {
            self.jump(number, (down, 0))?;
            self.jump(number, (0, right))?;
            return self.turns_from_diagonal(at, node.step).try_for_each(|step| self.jump(number, step));
        }
        for side in [(right, down), (-right, -down)] {
            let (beside, slant) = (add(at, side), add(side, node.step));
            if self.corners != Corners::Clear && !self.lines.is_open(beside) {
                self.jump(number, slant)?;
            } else if self.corners == Corners::Clear && !self.lines.is_open(add(beside, (-down, -right))) {
                self.jump(number, side)?;
                self.jump(number, slant)?;
            }
        }
        Ok(())
    }

    /// Offers the jump points that are reached by leaving a node with this step.
    #[inline]
    fn jump(&mut self, parent: u32, step: Point) -> Result<(), Stop> {
        let mut at = self.nodes[parent as usize].at;
        if step.0 == 0 || step.1 == 0 {
            return self.jump_straight(parent, at, step);
        }
        loop {
            let open_beside = [(step.0, 0), (0, step.1)].map(|side| u32::from(self.lines.is_open(add(at, side))));
            at = add(at, step);
            if !self.lines.is_open(at) || open_beside[0] + open_beside[1] < self.corners as u32 {
                return Ok(());
            } else if at == self.goal || self.turns_from_diagonal(at, step).next().is_some() {
                return self.offer_child(parent, at, step);
            }
            self.jump_straight(parent, at, (step.0, 0))?;
            self.jump_straight(parent, at, (0, step.1))?;
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, parent: u32, from: Point, step: Point) -> Result<(), Stop> {
        let (steps, is_turn) = self.lines.scan(from, step, self.corners != Corners::Clear);
        let after = |steps: i32| (from.0 + steps * step.0, from.1 + steps * step.1);
        let to_goal = (self.goal.0 - from.0) * step.0 + (self.goal.1 - from.1) * step.1;
        if after(to_goal) == self.goal && (1..=steps).contains(&to_goal) {
            self.offer_child(parent, self.goal, step)
        } else if is_turn {
            self.offer_child(parent, after(steps), step)
        } else {
            Ok(())
        }
    }

    /// The steps round a wall that a diagonal step has just cut past.
    #[inline(always)]
    fn turns_from_diagonal(&self, at: Point, (down, right): Point) -> impl Iterator<Item = Point> + use<> {
        let turn = |behind: Point, step: Point| {
            let can_cut = self.corners != Corners::Clear;
            (can_cut && !self.lines.is_open(add(at, behind)) && self.lines.is_open(add(at, step))).then_some(step)
        };
        turn((0, -right), (down, -right)).into_iter().chain(turn((-down, 0), (-down, right)))
    }

    fn offer_child(&mut self, parent: u32, at: Point, step: Point) -> Result<(), Stop> {
        let from = self.nodes[parent as usize];
        self.offer(Node { at, step, length: from.length.plus(from.at, at), parent: Some(parent) })
    }

    fn offer(&mut self, node: Node) -> Result<(), Stop> {
        let (number, rehash) = (self.nodes.len() as u32, |known: &(Point, u32)| hash(known.0));
        match self.best.reserve(256, rehash, self.budget)?.entry(hash(node.at), |known| known.0 == node.at, rehash) {
            Entry::Occupied(known) if self.nodes[known.get().1 as usize].length.key() <= node.length.key() => {
                return Ok(());
            }
            place => place.insert((node.at, number)),
        };
        self.nodes.push(node, self.budget)?;
        self.open_bytes.cover(2 * size_of_val(self.open.as_slice()), self.budget)?;
        self.open.push((Reverse(node.length.plus(node.at, self.goal).key()), number));
        self.budget.count_alone(1)
    }
}

#[inline(always)]
fn add(at: Point, step: Point) -> Point {
    (at.0 + step.0, at.1 + step.1)
}
