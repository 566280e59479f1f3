//! Decodes counters: dials with end stops, each of which only rises or only falls.
//!
//! Any order of a solution is then legal, so this is an integer programme. It is first solved in fractions. That leaves a
//! few *free* variables at 0, which decide all the others, and each of which can only add to the cost. Their whole values
//! are tried depth first, within an *excess* over the fractional cost that doubles until it lets a solution in.

use std::sync::Arc;

use super::code::Way;
use super::simplex::Tableau;
use super::solutions::{Best, Lists, Wanted};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::reservation::Reservation;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::moves::Step;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::units::Total;

/// The search goes one call deeper for each free variable.
const MOST_MOVES: usize = 2048;

pub(super) struct Counters {
    /// The cheapest move of each kind, with its steps.
    moves: Vec<(Arc<[Step]>, Way)>,
    dials: usize,
}

impl Counters {
    /// Returns `None` unless the dials are counters.
    pub fn new(dials: &Dials, weights: &[Total]) -> Option<Self> {
        let moves = dials.moves(Direction::Forward);
        let counts = |step: &Step| !step.wraps() && u64::from(step.barred()) == step.by().unsigned_abs();
        let are_counters =
            dials.travel.iter().all(|dial| dial.is_one_way()) && moves.iter().flat_map(|one| &*one.steps).all(counts);
        (are_counters && moves.len() <= MOST_MOVES).then(|| {
            let ways = weights.iter().enumerate().map(|(one, &weight)| Way { one, weight });
            let mut moves = Vec::from_iter(moves.iter().map(|one| one.steps.clone()).zip(ways));
            sort_seldom(&mut moves, |a, b| (&a.0, a.1.weight, a.1.one).cmp(&(&b.0, b.1.weight, b.1.one)));
            moves.dedup_by(|later, first| later.0 == first.0);
            Self { moves, dials: dials.sizes().len() }
        })
    }

    /// At least so many variables are free.
    pub fn surplus(&self) -> usize {
        self.moves.len().saturating_sub(self.dials)
    }

    /// About the nanoseconds that the fractional solution takes.
    pub fn effort(&self) -> u64 {
        (self.dials * self.dials * self.moves.len() * 30) as u64
    }

    pub fn decode(&self, from: &[u32], to: &[u32], wanted: Wanted, budget: &Budget) -> Result<Option<Best>, Stop> {
        budget.forced().note(Ran::Counters);
        let needs = Vec::from_iter(from.iter().zip(to).map(|(&from, &to)| i128::from(to) - i128::from(from)));
        let _tableau = Reservation::new(3 * size_of::<i128>() * self.dials * (self.moves.len() + 1), budget)?;
        let mut rows = Vec::from_iter(needs.iter().map(|&need| [&vec![0; self.moves.len()][..], &[need]].concat()));
        for (column, (steps, _)) in self.moves.iter().enumerate() {
            steps.iter().for_each(|step| rows[step.dial][column] = step.by().into());
        }
        let weights = Vec::from_iter(self.moves.iter().map(|(_, way)| way.weight as i128));
        let Some(tableau) = Tableau::solve(rows, &weights, budget)? else { return Ok(None) };
        if tableau.rows.iter().chain([&tableau.costs]).flatten().any(|entry| entry.unsigned_abs() >= 1 << 80) {
            return Err(Stop::States);
        }
        let fits =
            |column: usize| self.moves[column].0.iter().map(|step| needs[step.dial] / i128::from(step.by())).min();
        let free = (0..weights.len()).filter(|column| !tableau.basis.contains(column));
        let mut free = Vec::from_iter(free.map(|column| (column, fits(column).unwrap_or(0))));
        sort_seldom(&mut free, |a, b| (tableau.costs[b.0], a).cmp(&(tableau.costs[a.0], b)));
        let (best, mut lists, mut total) = (Descent::run(&tableau, &free, wanted, budget)?, Lists::default(), None);
        for counts in best.chunks(weights.len()) {
            let turns = self.moves.iter().map(|(_, way)| way).zip(counts);
            total = Some(turns.clone().map(|(way, &times)| way.weight * Total::from(times)).sum());
            lists.add(turns.map(|(way, &times)| [(way.one, times)].into_iter()), budget)?;
        }
        Ok(total.map(|total| Best { total, solutions: lists.into() }))
    }
}

/// A free variable's column, and the most that it can be.
type Free = (usize, i128);

struct Descent<'a> {
    tableau: &'a Tableau,
    /// The dearest come first.
    free: &'a [Free],
    /// For each of those, the most that the later ones can add to each row.
    slacks: Vec<Vec<i128>>,
    /// The greatest excess that is still of interest, and that of the best solutions.
    most: i128,
    least: i128,
    counts: Vec<u32>,
    /// The counts of each best solution, end to end.
    best: BudgetedVec<u32>,
    wanted: Wanted,
    budget: &'a Budget<'a>,
}

impl Descent<'_> {
    fn run(tableau: &Tableau, free: &[Free], wanted: Wanted, budget: &Budget) -> Result<BudgetedVec<u32>, Stop> {
        let Tableau { rows, costs, divisor, .. } = tableau;
        let (variables, greatest) = (costs.len() - 1, free.iter().map(|&(column, most)| costs[column] * most).sum());
        let (slacks, counts, best) = (Vec::new(), vec![0; variables], BudgetedVec::default());
        let mut descent = Descent { tableau, free, slacks, most: 0, least: i128::MAX, counts, best, wanted, budget };
        // A whole solution has a whole cost.
        let mut most = costs[variables].rem_euclid(*divisor);
        loop {
            descent.allow(most);
            descent.choose(0, &Vec::from_iter(rows.iter().map(|row| row[variables])), 0)?;
            if !descent.best.is_empty() || most >= greatest {
                return Ok(descent.best);
            }
            most += most.max(*divisor);
        }
    }

    fn allow(&mut self, excess: i128) {
        let (Tableau { rows, costs, .. }, mut slack) = (self.tableau, vec![0; self.tableau.rows.len()]);
        (self.most, self.slacks) = (excess, Vec::new());
        for &(column, most) in self.free.iter().rev() {
            self.slacks.insert(0, slack.clone());
            let most = excess.checked_div(costs[column]).map_or(most, |affordable| affordable.min(most));
            slack.iter_mut().zip(rows).for_each(|(slack, row)| *slack -= row[column].min(0) * most);
        }
    }

    /// `rests` has each row's right-hand side, less what the variables so far take.
    fn choose(&mut self, depth: usize, rests: &[i128], excess: i128) -> Result<(), Stop> {
        self.budget.count_alone(1)?;
        let Some(&(column, mut most)) = self.free.get(depth) else { return self.keep(rests, excess) };
        let (Tableau { rows, costs, .. }, mut least, mut next) = (self.tableau, 0, rests.to_vec());
        for ((row, rest), slack) in rows.iter().zip(rests).zip(&self.slacks[depth]) {
            match (row[column], rest + slack) {
                (0, ..0) => return Ok(()),
                (0, _) => {}
                (taken @ 1.., room) => most = most.min(room.div_euclid(taken)),
                (given, room) => least = least.max(-room.div_euclid(-given)),
            }
        }
        for count in least..=most {
            if excess + costs[column] * count > self.most {
                break;
            }
            next.iter_mut().zip(rests).zip(rows).for_each(|((next, rest), row)| *next = rest - row[column] * count);
            self.counts[column] = count as u32;
            self.choose(depth + 1, &next, excess + costs[column] * count)?;
        }
        Ok(())
    }

    /// Keeps a solution if its other variables are whole too.
    fn keep(&mut self, rests: &[i128], excess: i128) -> Result<(), Stop> {
        let Tableau { basis, divisor, .. } = self.tableau;
        if rests.iter().any(|rest| rest % divisor != 0) {
            return Ok(());
        } else if std::mem::replace(&mut self.least, excess) > excess {
            self.best.clear();
        }
        basis.iter().zip(rests).for_each(|(&column, rest)| self.counts[column] = (rest / divisor) as u32);
        self.most = if self.wanted == Wanted::One { excess - divisor } else { excess };
        self.best.extend(&self.counts, self.budget)
    }
}
