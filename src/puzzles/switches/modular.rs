//! Solves a board of lights as a linear system modulo K, where K need not be prime.
//!
//! Presses commute, and K of the same one change nothing. So a solution says how often to make each press, from 0 to
//! K - 1. The presses are kept in Howell form: an echelon form in which each pivot divides K, and in which the rows
//! after any column span all that is zero up to it. Reducing by it finds one solution, or proves that there is none.
//! Its last rows change nothing, and every other solution is the first plus exactly one choice of their multiples.

use super::order::{Fewest, distinct};
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, DialSpace, State, Stop, Task};

/// A row has what it adds to each light, and then how often it makes each press.
type Row = BudgetedVec<u8>;

pub(super) struct System {
    states: u8,
    lights: usize,
    /// For each column, the row that starts there.
    pivots: Vec<Option<Row>>,
}

impl System {
    pub fn new(presses: &[Vec<u32>], lights: usize, states: u8, budget: &Budget) -> Result<Self, Stop> {
        let mut system = Self { states, lights, pivots: (0..lights + presses.len()).map(|_| None).collect() };
        // A press that touches nothing, or repeats another, would only multiply the solutions.
        let mut seen = BudgetedTable::default();
        for (number, press) in presses.iter().enumerate().filter(|(_, press)| !press.is_empty()) {
            if seen.get_or_add(press, number, budget)? == number {
                let mut row = Row::filled(0, system.pivots.len(), budget)?;
                press.iter().map(|&light| light as usize).chain([lights + number]).for_each(|column| row[column] = 1);
                system.insert(row, budget)?;
            }
        }
        Ok(system)
    }

    fn insert(&mut self, row: Row, budget: &Budget) -> Result<(), Stop> {
        let (mut waiting, states) = (vec![row], self.states);
        while let Some(mut row) = waiting.pop() {
            budget.check()?;
            let Some(column) = self.reduce(&mut row, true) else { continue };
            // Some unit turns the row's first number into a divisor of K, which is less than that of the old pivot.
            let is_unit = |&factor: &u8| (1..states).any(|inverse| factor * inverse % states == 1);
            let unit =
                (1..states).filter(is_unit).min_by_key(|&unit| row[column] * unit % states).expect("1 is a unit");
            row.iter_mut().for_each(|own| *own = *own * unit % states);
            if row[column] > 1 {
                waiting.push(Row::collect(row.iter().map(|own| own * (states / row[column]) % states), budget)?);
            }
            waiting.extend(self.pivots[column].replace(row));
        }
        Ok(())
    }

    /// Makes each number of `row` as small as the pivots allow, from the left. Returns the first column that is then not
    /// zero, and may stop there.
    fn reduce(&self, row: &mut [u8], stops_early: bool) -> Option<usize> {
        let mut first = None;
        for column in 0..if stops_early { row.len() } else { self.lights } {
            if let Some(pivot) = self.pivots[column].as_ref().filter(|pivot| row[column] >= pivot[column]) {
                let times = self.states - row[column] / pivot[column];
                self.add(&mut row[column..], &pivot[column..], times);
            }
            first = first.or((row[column] != 0).then_some(column));
            if stops_early && first.is_some() {
                break;
            }
        }
        first
    }

    #[inline]
    fn add(&self, row: &mut [u8], other: &[u8], times: u8) {
        // For sums below 128, this multiplication divides exactly, and it can be vectorised.
        let (states, reciprocal) = (u16::from(self.states), 65_535 / u16::from(self.states) + 1);
        for (own, &other) in row.iter_mut().zip(other) {
            let sum = u16::from(*own) + u16::from(other) * u16::from(times);
            *own = (sum - ((u32::from(sum) * u32::from(reciprocal)) >> 16) as u16 * states) as u8;
        }
    }

    /// The row that adds these numbers to the lights, reduced. Says too whether presses can make it.
    fn reduced(&self, lights: impl Iterator<Item = u32>) -> (Vec<u8>, bool) {
        let mut row: Vec<u8> = lights.map(|light| (light % u32::from(self.states)) as u8).collect();
        row.resize(self.pivots.len(), 0);
        let is_solved = self.reduce(&mut row, false).is_none();
        (row, is_solved)
    }

    /// A number that is the same for any two states with a path between them.
    pub fn class_of(&self, lights: Vec<u32>) -> u64 {
        hash(&self.reduced(lights.into_iter()).0[..self.lights])
    }

    /// How many different multiples each row has, for the rows that start in these columns.
    fn rows(&self, columns: std::ops::Range<usize>) -> impl Iterator<Item = (&[u8], u8)> {
        columns.filter_map(|column| {
            self.pivots[column].as_ref().map(|row| (&row[self.lights..], self.states / row[column]))
        })
    }

    /// The base-2 logarithms of how many states can be reached from any one, and of how many solutions each has.
    pub fn logarithms(&self) -> [f64; 2] {
        [0..self.lights, self.lights..self.pivots.len()]
            .map(|columns| self.rows(columns).map(|row| f64::from(row.1).log2()).sum())
    }

    pub fn fewest<S: State>(&self, space: &DialSpace<S>, task: &Task<S>) -> Result<Fewest<S>, Stop> {
        let budget = task.budget();
        let (starts, goals) = (distinct(task.starts(), budget)?, distinct(task.goals(), budget)?);
        let null: Vec<_> = self.rows(self.lights..self.pivots.len()).collect();
        let solutions = null.iter().try_fold(1u64, |all, row| all.checked_mul(row.1.into()));
        let (mut best, mut best_start) = (None, None);
        for (&start, &goal) in starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal))) {
            budget.check()?;
            let lights = space.positions(start).into_iter().zip(space.positions(goal));
            let (row, true) = self.reduced(lights.map(|(start, goal)| start + u32::from(self.states) - goal)) else {
                continue;
            };
            if solutions.is_none_or(|solutions| solutions > budget.max_candidates().saturating_sub(budget.visited())) {
                return Err(Stop::States);
            }
            if self.lighten(&row[self.lights..], &null, &mut best, budget)? {
                best_start = Some(start);
            }
        }
        let presses = |(_, times): (u32, Vec<u8>)| {
            times.into_iter().enumerate().flat_map(|(press, times)| vec![press; times.into()]).collect()
        };
        Ok(best_start.zip(best.map(presses)))
    }

    /// Tries `solution` plus every choice of multiples of the `null` rows. Says whether one has fewer presses than `best`.
    fn lighten(
        &self,
        solution: &[u8],
        null: &[(&[u8], u8)],
        best: &mut Option<(u32, Vec<u8>)>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let Some((&(row, multiples), later)) = null.split_first() else {
            let presses = solution.iter().map(|&times| u32::from(times)).sum();
            let is_better = best.as_ref().is_none_or(|best| presses < best.0);
            if is_better {
                *best = Some((presses, solution.to_vec()));
            }
            return budget.count_alone(1).map(|()| is_better);
        };
        let (mut solution, mut is_better) = (solution.to_vec(), false);
        for _ in 0..multiples {
            is_better |= self.lighten(&solution, later, best, budget)?;
            self.add(&mut solution, row, 1);
        }
        Ok(is_better)
    }
}
