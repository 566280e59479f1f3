//! Decodes by trying every solution. It suits about as many moves as dials, however they are tied.

use super::code::Code;
use super::echelon::Echelon;
use super::solutions::{Best, Lists, Wanted};
use super::value::{Value, narrowest_value};
use super::walsh;
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

pub(super) struct Kernel {
    /// The generators whose counts differ between solutions, in order of the last row that changes them.
    support: Vec<usize>,
    rows: Vec<Row>,
    /// Are all counts bits, and light enough for [`walsh`]?
    pub is_binary: bool,
}

struct Row {
    /// For each generator of the support.
    counts: Vec<u32>,
    multiples: u32,
    /// The first place in the support that this row or a later one changes.
    first: usize,
}

impl Kernel {
    /// The kernel must have fewer than 64 rows.
    pub fn new(code: &Code, echelon: &Echelon) -> Self {
        let rows = Vec::from_iter(echelon.kernel());
        let last_rows =
            Vec::from_iter((0..code.generators.len()).map(|number| rows.iter().rposition(|row| row.0[number] != 0)));
        let (mut support, mut firsts) = (Vec::new(), Vec::new());
        for row in 0..rows.len() {
            firsts.push(support.len());
            support.extend((0..last_rows.len()).filter(|&number| last_rows[number] == Some(row)));
        }
        let of_support = |counts: &[u32]| support.iter().map(|&number| counts[number]).collect();
        let rows =
            rows.iter().zip(firsts).map(|(row, first)| Row { counts: of_support(&row.0), multiples: row.1, first });
        let is_binary =
            code.most <= i16::MAX as Total && support.iter().all(|&number| code.generators[number].order == 2);
        Self { rows: rows.collect(), support, is_binary }
    }

    /// About the nanoseconds that one solution takes, in eighths.
    pub fn eighths_per_solution(&self) -> u64 {
        if self.is_binary { 2 } else { 64 + self.support.len() as u64 }
    }

    /// The best solutions, from any one.
    pub fn decode(&self, code: &Code, mut counts: Vec<u32>, wanted: Wanted, budget: &Budget) -> Result<Best, Stop> {
        budget.forced().note(Ran::Kernel);
        let own = Vec::from_iter(self.support.iter().map(|&number| counts[number]));
        let best = match self.rows.is_empty() {
            true => return best_of(code, &counts, budget),
            false if self.is_binary => self.best_bits(code, &own, wanted, budget)?,
            false => narrowest_value!(code.most, V => Descent::<V>::run(self, code, &own, wanted, budget)?),
        };
        let mut lists = Lists::default();
        for own in best.chunks(own.len()) {
            self.support.iter().zip(own).for_each(|(&number, &count)| counts[number] = count);
            lists.add(code.generators.iter().zip(&counts).map(|(generator, &count)| generator.turns(count)), budget)?;
        }
        Ok(Best { total: cost_of(code, &counts), solutions: lists.into() })
    }

    /// The support's counts in each best solution, end to end.
    fn best_bits(&self, code: &Code, own: &[u32], wanted: Wanted, budget: &Budget) -> Result<BudgetedVec<u32>, Stop> {
        let signature = |place: usize| self.rows.iter().rfold(0, |bits, row| bits << 1 | u64::from(row.counts[place]));
        let score = |place: usize| (1 - 2 * own[place] as i16) * code.generators[self.support[place]].up.weight as i16;
        let presses = Vec::from_iter((0..own.len()).map(|place| (signature(place), score(place))));
        let choices = walsh::best_choices(&presses, self.rows.len(), wanted, budget)?;
        let counts =
            |&choice: &u64| own.iter().zip(&presses).map(move |(own, press)| own ^ (press.0 & choice).count_ones() & 1);
        BudgetedVec::collect(choices.iter().flat_map(counts), budget)
    }
}

pub(super) fn cost_of(code: &Code, counts: &[u32]) -> Total {
    code.generators.iter().zip(counts).map(|(generator, &count)| generator.cost(count)).sum()
}

/// One solution as the best.
pub(super) fn best_of(code: &Code, counts: &[u32], budget: &Budget) -> Result<Best, Stop> {
    let mut lists = Lists::default();
    lists.add(code.generators.iter().zip(counts).map(|(generator, &count)| generator.turns(count)), budget)?;
    Ok(Best { total: cost_of(code, counts), solutions: lists.into() })
}

/// Chooses a multiple of each row in turn, depth first. It backs out once the counts that are final cost too much.
struct Descent<'a, V> {
    kernel: &'a Kernel,
    rows: Vec<Vec<V>>,
    /// For each generator of the support: its order, the greatest count that goes up, and its two weights.
    generators: [Vec<V>; 4],
    counts: Vec<V>,
    /// The least cost so far, and the counts of each solution that has it, end to end.
    least: V,
    best: BudgetedVec<u32>,
    wanted: Wanted,
    isa: Isa,
    budget: &'a Budget<'a>,
}

impl<V: Value> Descent<'_, V> {
    fn run(
        kernel: &Kernel,
        code: &Code,
        counts: &[u32],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<BudgetedVec<u32>, Stop> {
        let values = |counts: &[u32]| Vec::from_iter(counts.iter().map(|&count| V::of(count)));
        let mut generators: [Vec<V>; 4] = Default::default();
        for own in kernel.support.iter().map(|&number| &code.generators[number]) {
            let fields = [own.order.into(), own.most_up().into(), own.up.weight, own.down.map_or(0, |way| way.weight)];
            generators.iter_mut().zip(fields).for_each(|(list, field)| list.push(V::of(field)));
        }
        let (rows, counts) = (kernel.rows.iter().map(|row| values(&row.counts)).collect(), values(counts));
        let (least, best, isa) = (V::NONE, BudgetedVec::default(), Isa::of(budget));
        let mut descent = Descent { kernel, rows, generators, counts, least, best, wanted, isa, budget };
        descent.choose(0, V::ZERO).map(|()| descent.best)
    }

    /// A row's multiples come round to a sum of later rows, so nothing has to be undone.
    fn choose(&mut self, depth: usize, spent: V) -> Result<(), Stop> {
        let (Row { multiples, first, .. }, next) = (&self.kernel.rows[depth], self.kernel.rows.get(depth + 1));
        let end = next.map_or(self.counts.len(), |next| next.first);
        for _ in 0..*multiples {
            let (counts, row) = (&mut self.counts[*first..], &self.rows[depth][*first..]);
            let generators = self.generators.each_ref().map(|list| &list[*first..]);
            let spent = spent
                + self.isa.run(
                    #[inline(always)]
                    || add_and_price(counts, row, generators, end - first),
                );
            if spent > self.least || spent == self.least && self.wanted == Wanted::One {
                continue;
            } else if next.is_some() {
                self.choose(depth + 1, spent)?;
                continue;
            } else if std::mem::replace(&mut self.least, spent) > spent {
                self.best.clear();
            }
            self.best.reserve(end, self.budget)?.extend(self.counts.iter().map(|&count| count.into() as u32));
        }
        if next.is_none() { self.budget.count_alone((*multiples).into()) } else { Ok(()) }
    }
}

/// Adds `row` to `counts`, and returns what the first so many of them then cost.
#[inline(always)]
fn add_and_price<V: Value>(counts: &mut [V], row: &[V], [orders, most_up, ups, downs]: [&[V]; 4], priced: usize) -> V {
    for ((count, &more), &order) in counts.iter_mut().zip(row).zip(orders) {
        *count = if *count + more >= order { *count + more - order } else { *count + more };
    }
    let ways = orders.iter().zip(most_up).zip(ups.iter().zip(downs));
    counts[..priced].iter().zip(ways).fold(V::ZERO, |all, (&count, ((&order, &most_up), (&up, &down)))| {
        let (times, weight) = if count <= most_up { (count, up) } else { (order - count, down) };
        all + times * weight
    })
}
