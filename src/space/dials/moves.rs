//! A move of dials as its user states it, and as a search takes it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::space::bits::entry;
use crate::space::cost::Cost;
use crate::space::direction::Direction;

/// One move of a [`DialSpace`](crate::DialSpace), which has an example. It changes all its dials at once, or is not
/// allowed. Dials are numbered from 0.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DialMove {
    /// In order of their dials.
    pub(super) parts: Vec<(usize, Part)>,
    pub(super) cost: Option<Cost>,
    pub(super) is_two_way: bool,
}

/// All that a move says of one dial.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    by: i64,
    has_stops: bool,
    least: u32,
    most: u32,
}

impl Default for Part {
    fn default() -> Self {
        Self { by: 0, has_stops: false, least: 0, most: u32::MAX }
    }
}

impl DialMove {
    /// A one-way move that costs 1, and changes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `by` to a dial, which wraps round.
    pub fn turn(mut self, dial: usize, by: i32) -> Self {
        self.part(dial).by += i64::from(by);
        self
    }

    /// Adds `by` to a dial. The move is not allowed where that would pass either end.
    pub fn slide(mut self, dial: usize, by: i32) -> Self {
        self.part(dial).has_stops = true;
        self.turn(dial, by)
    }

    /// Allows the move only from these positions of a dial.
    pub fn when(mut self, dial: usize, positions: RangeInclusive<u32>) -> Self {
        let part = self.part(dial);
        (part.least, part.most) = (part.least.max(*positions.start()), part.most.min(*positions.end()));
        self
    }

    /// Says what the move costs. Once any move has a cost, every question goes by cost.
    pub fn cost(self, cost: impl Into<Cost>) -> Self {
        Self { cost: Some(cost.into()), ..self }
    }

    /// Lets the move be undone too, at the same cost.
    pub fn two_way(self) -> Self {
        Self { is_two_way: true, ..self }
    }

    fn part(&mut self, dial: usize) -> &mut Part {
        entry(&mut self.parts, dial)
    }

    /// Its steps in order of their dials, or `None` if it is never allowed or changes nothing.
    pub(super) fn steps(&self, sizes: &[u32]) -> Option<Arc<[Step]>> {
        let mut steps = Vec::with_capacity(self.parts.len());
        for &(dial, part) in &self.parts {
            let (size, stop) = (i64::from(sizes[dial]), if part.has_stops { part.by } else { 0 });
            let (first, last) = (i64::from(part.least).max(-stop), i64::from(part.most).min(size - 1 - stop.max(0)));
            let up = if (0..size).contains(&part.by) { part.by } else { part.by.rem_euclid(size) };
            if first > last {
                return None;
            } else if up != 0 || last - first + 1 < size {
                let (first, count, up) = (first as u32, (last - first + 1) as u32, up as u32);
                steps.push(Step { dial, size: size as u32, first, count, up, goes_down: part.by < 0 });
            }
        }
        steps.iter().any(|step| step.up != 0).then(|| steps.into())
    }
}

/// A move as a search takes it.
#[derive(Debug)]
pub(crate) struct Move {
    /// In order of their dials. There is at least one.
    pub steps: Arc<[Step]>,
    pub weight: u64,
    /// The place of its [`DialMove`] in the user's list, and whether it makes that move or undoes it.
    pub label: (usize, Direction),
}

impl Move {
    /// The move that undoes this one, whose `steps` may be known.
    pub(super) fn reversed(&self, steps: Option<&Arc<[Step]>>) -> Self {
        let steps = steps.cloned().unwrap_or_else(|| self.steps.iter().map(|step| step.reversed()).collect());
        Self { steps, weight: self.weight, label: (self.label.0, self.label.1.reversed()) }
    }
}

/// What a move does to one dial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub dial: usize,
    size: u32,
    /// It is allowed from `count` positions, which begin at `first` and may wrap round.
    first: u32,
    count: u32,
    /// What it adds, modulo the size.
    up: u32,
    /// Was it stated as a subtraction?
    goes_down: bool,
}

impl Step {
    /// The position that it leads to, if it is allowed from this one.
    #[inline(always)]
    pub fn take(self, from: u32) -> Option<u32> {
        (turns_up(self.first, from, self.size) < self.count).then(|| self.add(from))
    }

    #[inline(always)]
    fn add(self, from: u32) -> u32 {
        from.checked_sub(self.size - self.up).unwrap_or(from.wrapping_add(self.up))
    }

    pub fn reversed(self) -> Self {
        let up = if self.up == 0 { 0 } else { self.size - self.up };
        Self { first: self.add(self.first), up, goes_down: !self.goes_down, ..self }
    }

    /// For a step of one position on a dial of even size: the same step on a dial of half that size.
    pub fn halved(self) -> Self {
        let size = self.size / 2;
        let up = self.by().rem_euclid(size.into()) as u32;
        Self { size, first: self.first % size, count: size - self.barred(), up, ..self }
    }

    /// What it adds, with the sign that its user gave it.
    pub fn by(self) -> i64 {
        i64::from(self.up) - if self.goes_down && self.up > 0 { i64::from(self.size) } else { 0 }
    }

    /// What it adds, modulo the size.
    pub fn up(self) -> u32 {
        self.up
    }

    /// All that decides where it is allowed and where it leads.
    pub fn numbers(self) -> [u32; 4] {
        [self.dial as u32, if self.count == self.size { 0 } else { self.first }, self.count, self.up]
    }

    /// From how many positions it is not allowed.
    pub fn barred(self) -> u32 {
        self.size - self.count
    }

    /// Can it pass an end of the dial? Where it is unsure, it says so.
    pub fn wraps(self) -> bool {
        let (first, end) = (i64::from(self.first), i64::from(self.first) + i64::from(self.count));
        self.up > 0 && (first + self.by() < 0 || end + self.by().max(0) > i64::from(self.size))
    }
}

/// The turns up that take a dial from one position to another.
#[inline(always)]
pub(crate) fn turns_up(from: u32, to: u32, size: u32) -> u32 {
    if to >= from { to - from } else { size.saturating_sub(from - to) }
}
