//! The moves of dials that wrap round, as the generators of a group.

use std::ops::Range;

use super::solutions::Turns;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of_key};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::greatest_common_divisor;
use crate::space::units::Total;

/// A dial, and what a move adds to it modulo its size. That is never 0.
pub(super) type Step = (u32, u32);

/// Appends the steps of the move with this number, in order of their dials.
pub(super) type StepsOf<'a> = &'a dyn Fn(usize, &mut Vec<Step>);

/// A move's number, and its weight.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub one: usize,
    pub weight: Total,
}

/// The cheapest of the moves that have some steps, and of those that undo them.
pub(super) struct Generator {
    steps: Range<usize>,
    /// So many turns of it change nothing. A solution counts it modulo this.
    pub order: u32,
    pub up: Way,
    pub down: Option<Way>,
}

impl Generator {
    #[inline]
    pub fn cost(&self, count: u32) -> Total {
        let up = self.up.weight * Total::from(count);
        self.down.map_or(up, |down| up.min(down.weight * Total::from(self.order - count)))
    }

    /// The one or two cheapest ways to make a count.
    pub fn turns(&self, count: u32) -> impl Iterator<Item = Turns> + Clone {
        let (least, down) = (self.cost(count), self.down.filter(|_| count > 0).map(|down| (down, self.order - count)));
        let ways = [(self.up, count)].into_iter().chain(down);
        ways.filter(move |(way, times)| way.weight * Total::from(*times) == least).map(|(way, times)| (way.one, times))
    }

    /// The greatest count that is best made by going up.
    pub fn most_up(&self) -> u32 {
        let share = |down: Way| (down.weight * Total::from(self.order)).checked_div(self.up.weight + down.weight);
        self.down.and_then(share).map_or(self.order, |most| most as u32).min(self.order - 1)
    }
}

pub(super) struct Code {
    pub sizes: Vec<u32>,
    pub generators: BudgetedVec<Generator>,
    steps: BudgetedVec<Step>,
    /// No weight, order or cost of a solution is greater.
    pub most: Total,
}

impl Code {
    /// Returns `None` if an order or a cost is too large to keep.
    pub fn new(sizes: Vec<u32>, weights: &[Total], steps_of: StepsOf, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut code = Self { sizes, generators: BudgetedVec::default(), steps: BudgetedVec::default(), most: 0 };
        let (mut known, mut own, mut undone) = (BudgetedTable::<(u64, usize)>::default(), Vec::new(), Vec::new());
        for (one, &weight) in weights.iter().enumerate() {
            budget.check_at(one)?;
            own.clear();
            steps_of(one, &mut own);
            undone.clear();
            undone.extend(own.iter().map(|&(dial, by)| (dial, code.sizes[dial as usize] - by)));
            let (way, key) = (Way { one, weight }, hash(&own).wrapping_add(hash(&undone)));
            let is_same = |&(_, number): &(u64, usize)| [&own[..], &undone].contains(&code.steps(number));
            if let Some(&(_, number)) = known.find(hash(key), is_same) {
                let (goes_up, generator) = (code.steps(number) == own, &mut code.generators[number]);
                let best = if goes_up { &mut generator.up } else { generator.down.get_or_insert(way) };
                *best = if weight < best.weight { way } else { *best };
            } else if !own.is_empty() {
                let Some(order) = code.order_of(&own) else { return Ok(None) };
                let steps = code.steps.len()..code.steps.len() + own.len();
                known.reserve(1, hash_of_key, budget)?.insert_unique(
                    hash(key),
                    (key, code.generators.len()),
                    hash_of_key,
                );
                code.steps.extend(&own, budget)?;
                code.generators.push(Generator { steps, order, up: way, down: None }, budget)?;
            }
        }
        let widest = code.generators.iter().map(|own| Total::from(own.order)).max().unwrap_or(0);
        let dearest = weights.iter().copied().max().unwrap_or(0);
        if dearest.checked_mul(widest * weights.len() as Total).is_none_or(|most| most >= Total::MAX / 4) {
            return Ok(None);
        }
        let dearest_count = |own: &Generator| own.cost(own.most_up()).max(own.cost((own.most_up() + 1) % own.order));
        code.most = code.generators.iter().map(dearest_count).sum::<Total>().max(widest).max(dearest);
        Ok(Some(code))
    }

    #[inline]
    pub fn steps(&self, generator: usize) -> &[Step] {
        &self.steps[self.generators[generator].steps.clone()]
    }

    /// What each dial must have added to it, to get from one state to the other.
    #[inline]
    pub fn needs<'a>(&'a self, from: &'a [u32], to: &'a [u32]) -> impl Iterator<Item = u32> + Clone {
        from.iter()
            .zip(to)
            .zip(&self.sizes)
            .map(|((&from, &to), &size)| if to >= from { to - from } else { size - (from - to) })
    }

    /// The least weight of a move for each position that it takes its dials, as a fraction.
    pub fn least_rate(&self) -> (Total, u64) {
        let rate = |number: usize| {
            let Generator { up, down, .. } = self.generators[number];
            let reach = self.steps(number).iter().map(|&(dial, by)| u64::from(by.min(self.sizes[dial as usize] - by)));
            (down.map_or(up.weight, |down| down.weight.min(up.weight)), reach.sum::<u64>())
        };
        let rates = (0..self.generators.len()).map(rate);
        rates.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 1))
    }

    fn order_of(&self, steps: &[Step]) -> Option<u32> {
        steps.iter().try_fold(1u32, |order, &(dial, by)| {
            let size = self.sizes[dial as usize];
            // What `order` turns leave on this dial must be repeated until it comes round.
            let left = if order == size { 0 } else { u64::from(order) * u64::from(by) % u64::from(size) };
            let more = if left == 0 { 1 } else { size / greatest_common_divisor(size.into(), left.into()) as u32 };
            order.checked_mul(more).filter(|&order| order < 1 << 31)
        })
    }
}
