//! Solves a linear programme exactly: the least `weights · x`, for `x ≥ 0` with `rows · x` given.
//!
//! All entries are whole numbers over one divisor, which Bareiss's rule keeps exact. Pivots go by the criss-cross rule
//! (Terlaky, 1985), which may start from any basis and never goes in a circle.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// An optimal tableau. Each row ends with its right-hand side.
pub(super) struct Tableau {
    /// Row `r` says that `divisor · x[basis[r]]` is its right-hand side, less its entries times the free variables.
    pub rows: Vec<Vec<i128>>,
    pub basis: Vec<usize>,
    /// What one of each variable adds to the cost, which is never negative, and last minus the least cost.
    pub costs: Vec<i128>,
    pub divisor: i128,
}

impl Tableau {
    /// Returns `None` if there is no solution, even in fractions. No weight may be negative.
    ///
    /// # Errors
    /// [`Stop::States`] also stands for a number that outgrows 128 bits.
    pub fn solve(rows: Vec<Vec<i128>>, weights: &[i128], budget: &Budget) -> Result<Option<Self>, Stop> {
        let (variables, costs) = (weights.len(), [weights, &[0]].concat());
        let mut tableau = Self { rows, basis: Vec::new(), costs, divisor: 1 };
        while let Some(row) = tableau.rows.get(tableau.basis.len()) {
            match row.iter().position(|&entry| entry != 0) {
                Some(column) if column == variables => return Ok(None),
                Some(column) => {
                    tableau.basis.push(column);
                    tableau.pivot(tableau.basis.len() - 1, column, budget)?;
                }
                None => _ = tableau.rows.swap_remove(tableau.basis.len()),
            }
        }
        loop {
            let Self { rows, basis, costs, .. } = &tableau;
            let first_row = |test: &dyn Fn(&[i128]) -> bool| {
                (0..rows.len()).filter(|&row| test(&rows[row])).min_by_key(|&row| basis[row])
            };
            let negative = first_row(&|row| row[variables] < 0);
            let gainful = costs[..variables].iter().position(|&cost| cost < 0);
            let pivot = match (negative, gainful.filter(|&column| negative.is_none_or(|row| column < basis[row]))) {
                // Some row limits it, since no cost is below 0.
                (_, Some(column)) => first_row(&|row| row[column] > 0).zip(Some(column)),
                (Some(row), None) => Some(row).zip(rows[row][..variables].iter().position(|&entry| entry < 0)),
                (None, None) => return Ok(Some(tableau)),
            };
            let Some((row, column)) = pivot else { return Ok(None) };
            tableau.pivot(row, column, budget)?;
        }
    }

    fn pivot(&mut self, row: usize, column: usize, budget: &Budget) -> Result<(), Stop> {
        let mut own = std::mem::take(&mut self.rows[row]);
        let sign = own[column].signum();
        own.iter_mut().for_each(|entry| *entry *= sign);
        for other in self.rows.iter_mut().filter(|other| !other.is_empty()).chain([&mut self.costs]) {
            let times = other[column];
            for (entry, &taken) in other.iter_mut().zip(&own).filter(|(entry, taken)| **entry != 0 || **taken != 0) {
                let cross = || entry.checked_mul(own[column])?.checked_sub(taken.checked_mul(times)?);
                *entry = cross().filter(|cross| cross.unsigned_abs() < 1 << 126).ok_or(Stop::States)? / self.divisor;
            }
            budget.count_alone(own.len() as u64 / 8)?;
        }
        (self.divisor, self.basis[row]) = (own[column], column);
        self.rows[row] = own;
        Ok(())
    }
}
