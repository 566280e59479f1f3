//! Decodes a lock in which a move turns any run of adjacent dials.
//!
//! Look at the *gaps*: the differences between neighbouring dials, with a dial at 0 beyond each end. A run adds 1 to one
//! gap and takes 1 from another, and every such pair is a run. So each gap either *rises* by what it needs, or *falls* by
//! the size less that, and the two kinds must balance. The cheapest way lets those rise that need least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::code::Code;
use super::multinomial::Primes;
use super::solutions::{Best, Solutions, Turns};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::space::units::Total;

pub(super) struct Runs {
    size: u32,
    /// The move that raises one gap and lowers another, if all runs are moves and have one weight.
    moves: Option<Vec<Vec<Option<usize>>>>,
    /// Does every run go only up?
    pub is_one_way: bool,
    least_weight: Total,
}

impl Runs {
    /// Returns `None` unless every move is a run.
    pub fn new(code: &Code) -> Option<Self> {
        let (size, gaps, mut runs) = (*code.sizes.first()?, code.sizes.len() + 1, Vec::new());
        for (number, generator) in code.generators.iter().enumerate() {
            let ((first, by), steps) = (code.steps(number)[0], code.steps(number));
            let is_run = (by == 1 || by == size - 1) && (first..).zip(steps).all(|(dial, &step)| step == (dial, by));
            let (first, end) = is_run.then_some((first as usize, first as usize + steps.len()))?;
            let (rising, falling) = if by == 1 { (first, end) } else { (end, first) };
            runs.push((rising, falling, generator.up));
            runs.extend(generator.down.or((size == 2).then_some(generator.up)).map(|down| (falling, rising, down)));
        }
        let (least_weight, is_one_way) =
            (runs.iter().map(|run| run.2.weight).min()?, runs.iter().all(|run| run.0 < run.1));
        let are_all = runs.len() == gaps * (gaps - 1) / if is_one_way { 2 } else { 1 };
        let moves = (are_all && runs.iter().all(|run| run.2.weight == least_weight)).then(|| {
            let mut moves = vec![vec![None; gaps]; gaps];
            runs.iter().for_each(|&(rising, falling, way)| moves[rising][falling] = Some(way.one));
            moves
        });
        code.sizes.iter().all(|&own| own == size).then_some(Self { size, moves, is_one_way, least_weight })
    }

    /// Can it decode? If not, its solutions still give a lower bound.
    pub fn are_all(&self) -> bool {
        self.moves.is_some()
    }

    /// The best solutions that add `needs` to the dials. Where runs go one way, only [`Solutions::any`] may be asked.
    pub fn decode(self: &Arc<Self>, needs: impl Iterator<Item = u32> + Clone, budget: &Budget) -> Best {
        budget.forced().note(Ran::Runs);
        let neighbours = [0].into_iter().chain(needs.clone()).zip(needs.chain([0]));
        let gaps = neighbours.map(|(left, right)| (i64::from(right) - i64::from(left)).rem_euclid(self.size.into()));
        let changes = self.balance(gaps);
        Best {
            total: self.least_weight * rises(&changes) as Total,
            solutions: Box::new(Balanced { runs: self.clone(), changes }),
        }
    }

    /// What each gap rises by, or less what it falls by. Where runs go only up, no fall may come before its rise.
    fn balance(&self, needs: impl Iterator<Item = i64>) -> Vec<i64> {
        let size = i64::from(self.size);
        let mut changes = Vec::from_iter(needs.map(|need| if need == 0 { 0 } else { need - size }));
        let (mut falling, mut sum) = (BinaryHeap::new(), 0);
        for gap in 0..changes.len() {
            sum += changes[gap];
            falling.extend((changes[gap] < 0).then_some(Reverse((changes[gap], gap))));
            while sum < 0 && (self.is_one_way || gap + 1 == changes.len()) {
                let Reverse((_, cheapest)) = falling.pop().expect("some gap falls");
                (changes[cheapest], sum) = (changes[cheapest] + size, sum + size);
            }
        }
        changes
    }
}

fn rises(changes: &[i64]) -> i64 {
    changes.iter().filter(|&&change| change > 0).sum()
}

/// One best choice of the gaps that rise. The others trade a rising gap for a falling one that needs as much.
struct Balanced {
    runs: Arc<Runs>,
    changes: Vec<i64>,
}

impl Balanced {
    fn moves(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let rows = self.runs.moves.iter().flatten().enumerate();
        rows.flat_map(|(rising, row)| {
            row.iter().enumerate().filter_map(move |(falling, one)| Some((rising, falling, (*one)?)))
        })
    }

    /// The most that a rising gap needs, and the least that a falling one does.
    fn thresholds(&self, changes: &[i64]) -> (i64, i64) {
        let [least, most] = [i64::min, i64::max].map(|pick| changes.iter().copied().fold(0, pick));
        (most, least + i64::from(self.runs.size))
    }
}

impl Solutions for Balanced {
    /// Pairs each gap with the nearest earlier ones that go the other way.
    fn any(&self) -> Vec<Turns> {
        let (moves, mut open, mut turns) =
            (self.runs.moves.as_ref().expect("all runs are moves"), Vec::new(), Vec::new());
        for (gap, mut change) in self.changes.iter().copied().enumerate() {
            while let Some((other, left)) = open.pop_if(|&mut (_, left): &mut (usize, i64)| left.signum() * change < 0)
            {
                let (times, one) =
                    (left.abs().min(change.abs()), if left > 0 { moves[other][gap] } else { moves[gap][other] });
                turns.push((one.expect("all runs are moves"), times as u32));
                open.extend((left.abs() > times).then_some((other, left + change)));
                change += times * left.signum();
            }
            open.extend((change != 0).then_some((gap, change)));
        }
        turns
    }

    fn next_moves(&self, made: &[u32]) -> Vec<usize> {
        let (size, mut needs) = (i64::from(self.runs.size), self.changes.clone());
        // Where the size is 2, a move is in the table twice.
        for (rising, falling, one) in self.moves().filter(|&(rising, falling, _)| size > 2 || rising < falling) {
            let times = made.get(one).map_or(0, |&times| i64::from(times));
            (needs[rising], needs[falling]) = (needs[rising] - times, needs[falling] + times);
        }
        needs.iter_mut().for_each(|need| *need = need.rem_euclid(size));
        let changes = self.runs.balance(needs.iter().copied());
        let is_on_path = rises(&changes) + i64::from(made.iter().sum::<u32>()) == rises(&self.changes);
        let (most_rising, least_falling) = self.thresholds(&changes);
        let helps = |rising: usize, falling: usize| {
            (1..=most_rising).contains(&needs[rising]) && needs[falling] >= least_falling
        };
        self.moves()
            .filter(|&(rising, falling, _)| is_on_path && helps(rising, falling))
            .map(|(_, _, one)| one)
            .collect()
    }

    /// A path is an order of the rises, beside an order of the falls.
    fn count(&self, primes: &Primes, budget: &Budget) -> Result<BigUint, Stop> {
        let (size, (most_rising, _)) = (i64::from(self.runs.size), self.thresholds(&self.changes));
        let orders =
            |sign: i64| primes.multinomial(self.changes.iter().map(|change| (change * sign).max(0) as u64), budget);
        let tied = [most_rising, most_rising - size]
            .map(|own| self.changes.iter().filter(|&&change| change == own).count() as u64);
        let all = orders(1)? * orders(-1)? * Primes::up_to(self.changes.len()).multinomial(tied, budget)?;
        // Where the size is 2, a rise and a fall that change places are the same move.
        Ok(if size == 2 { all >> rises(&self.changes) } else { all })
    }
}
