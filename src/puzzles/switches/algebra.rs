//! Solves a switch puzzle as a linear system over GF(2).
//!
//! Presses commute and undo themselves, so a solution is a set of presses whose XOR is the difference between start
//! and goal. Elimination finds one such set, or proves that there is none. All the others differ from it by a set that
//! changes nothing, and [`null_space`](super::null_space) finds the smallest.

use hashbrown::HashSet;

use super::null_space::lightest;
use super::order::{Fewest, conclude, distinct};
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_seldom;
use crate::runtime::table::{HASHER, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::{Budget, Solution, State, Stop, Task};

/// The presses in echelon form. A row is a pattern of switches, followed by the set of presses that makes it.
pub(super) struct System {
    switch_words: usize,
    press_words: usize,
    rows: BudgetedVec<u64>,
    /// For each switch, the row whose lowest switch it is.
    pivots: Vec<Option<u32>>,
    /// Sets of presses that change nothing, end to end. Every such set is a sum of these.
    null: BudgetedVec<u64>,
    /// The most switches that one press flips.
    widest_press: u32,
}

impl System {
    pub fn new<S: State>(presses: &[S], switches: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut system = Self {
            switch_words: switches.div_ceil(64),
            press_words: presses.len().div_ceil(64).max(1),
            rows: BudgetedVec::default(),
            pivots: vec![None; switches],
            null: BudgetedVec::default(),
            widest_press: 1,
        };
        // A press that flips nothing, or repeats another, would only double the null space.
        let mut seen = HashSet::with_hasher(HASHER);
        for (number, press) in presses.iter().enumerate().filter(|&(_, press)| *press != S::EMPTY && seen.insert(press))
        {
            budget.check()?;
            let mut row = system.row_for(*press);
            system.widest_press = system.widest_press.max(weight(&row));
            row[system.switch_words + number / 64] |= 1 << (number % 64);
            system.reduce(&mut row);
            let (pattern, set) = row.split_at(system.switch_words);
            match members(pattern).next() {
                Some(lowest) => {
                    system.pivots[lowest] = Some((system.rows.len() / row.len()) as u32);
                    system.rows.extend(&row, budget)?;
                }
                None => system.null.extend(set, budget)?,
            }
        }
        Ok(system)
    }

    fn row_for<S: State>(&self, pattern: S) -> Vec<u64> {
        let mut row: Vec<u64> = (0..self.switch_words).map(|word| pattern.bits_at(word as u32 * 64)).collect();
        row.resize(self.switch_words + self.press_words, 0);
        row
    }

    /// Clears every switch of `row` that some row of the system starts with.
    fn reduce(&self, row: &mut [u64]) {
        for word in 0..self.switch_words {
            let mut passed = 0;
            while let Some(switch) = ones(word, row[word] & !passed).next() {
                passed |= 1 << (switch % 64);
                if let Some(pivot) = self.pivots[switch as usize] {
                    let other = &self.rows[pivot as usize * row.len()..][..row.len()];
                    row[word..].iter_mut().zip(&other[word..]).for_each(|(own, other)| *own ^= other);
                }
            }
        }
    }

    /// A number that is the same for any two states with a path between them.
    pub fn class_of<S: State>(&self, state: S) -> u64 {
        let mut row = self.row_for(state);
        self.reduce(&mut row);
        hash(&row[..self.switch_words])
    }

    fn rank(&self) -> usize {
        self.rows.len() / (self.switch_words + self.press_words)
    }

    fn nullity(&self) -> usize {
        self.null.len() / self.press_words
    }

    fn fewest<S: State>(&self, task: &mut Task<S>) -> Result<Fewest<S>, Stop> {
        let budget = task.budget();
        let (starts, goals) = (distinct(task.starts(), budget)?, distinct(task.goals(), budget)?);
        budget.count(starts.len() as u64)?;
        let mut solvable = Vec::new();
        let mut reservation = Reservation::default();
        for (&start, goal) in starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal))) {
            budget.check()?;
            let mut row = self.row_for(start.xor_with(goal));
            // No fewer presses could flip that many switches.
            let floor = weight(&row).div_ceil(self.widest_press);
            self.reduce(&mut row);
            if weight(&row[..self.switch_words]) == 0 {
                reservation.cover((solvable.len() + 1) * 2 * (size_of::<S>() + 8 * row.len() + 64), budget)?;
                solvable.push((floor, start, row.split_off(self.switch_words)));
            }
        }
        sort_seldom(&mut solvable, |a, b| a.0.cmp(&b.0));
        // Go on even past a depth limit, since the exact distance is a better bound to report.
        _ = task.prove(solvable.first().map_or(0, |&(floor, ..)| u64::from(floor)));
        let mut best: Option<(u32, S, Vec<u64>)> = None;
        for (floor, start, mut set) in solvable {
            if best.as_ref().is_some_and(|&(least, ..)| least <= floor) {
                break;
            }
            if weight(&set) > floor {
                lightest(&mut set, &self.null, budget)?;
            }
            if best.as_ref().is_none_or(|&(least, ..)| weight(&set) < least) {
                best = Some((weight(&set), start, set));
            }
        }
        Ok(best.map(|(_, start, set)| (start, members(&set).collect())))
    }
}

fn weight(bits: &[u64]) -> u32 {
    bits.iter().map(|word| word.count_ones()).sum()
}

fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(word, &bits)| ones(word, bits)).map(|member| member as usize)
}

/// Answers by algebra where that is quicker and settles the task, and otherwise by a search from both ends.
pub(super) fn solve<S: State>(system: &System, presses: &[S], mut task: Task<S>) -> Solution {
    if is_search_quicker(system, &task) {
        return task.bidirectional();
    }
    let fewest = system.fewest(&mut task);
    conclude(task, fewest, |state, press| state.xor_with(&presses[press]))
}

/// Many presses on few switches have a huge null space, but reach few states.
fn is_search_quicker<S: State>(system: &System, task: &Task<S>) -> bool {
    let pairs = task.starts().count().saturating_mul(task.goals().count()).max(1);
    let candidates_log = system.nullity() + pairs.ilog2() as usize;
    let too_many = system.nullity() >= 64 || 1 << system.nullity() > task.budget().max_candidates();
    system.rank() <= 48 && (too_many || candidates_log > system.rank() / 2 + 14)
}
