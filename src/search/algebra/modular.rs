//! Chooses the decoder for dials that wrap round, from the moves themselves.

use std::sync::Arc;

use super::code::Code;
use super::echelon::Echelon;
use super::kernel::{Kernel, best_of, cost_of};
use super::runs::Runs;
use super::solutions::{Best, Wanted};
use super::stages;
use super::trellis::Trellis;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::units::Total;

/// A kernel of more bits than this can never be tried.
const MOST_KERNEL_BITS: u32 = 62;
/// A kernel that takes fewer nanoseconds than this is not worth comparing with a trellis.
const QUICK: u64 = 1 << 14;

pub(super) struct Modular {
    pub code: Code,
    pub echelon: Echelon,
    has_counts: bool,
    /// If every move is a run.
    runs: Option<Arc<Runs>>,
    least_rate: (Total, u64),
    way: Way,
    /// The candidates that decoding tries, and about the nanoseconds that it takes. Both are `u64::MAX` if it cannot.
    pub candidates: u64,
    pub effort: u64,
}

enum Way {
    Runs(Arc<Runs>),
    Kernel(Kernel),
    Trellis(Trellis),
    TooWide,
}

impl Modular {
    /// Unless it `decodes`, it gives only classes.
    pub fn new(code: Code, decodes: bool, budget: &Budget) -> Result<Self, Stop> {
        let bits = |sizes: &mut dyn Iterator<Item = u32>| sizes.map(|size| f64::from(size).log2()).sum::<f64>();
        // The kernel has at least as many bits as the counts have more than the dials.
        let surplus = bits(&mut code.generators.iter().map(|own| own.order)) - bits(&mut code.sizes.iter().copied());
        let has_counts = decodes && surplus <= MOST_KERNEL_BITS.into();
        let (echelon, runs) = (Echelon::new(&code, has_counts, budget)?, Runs::new(&code).map(Arc::new));
        let mut best = (u64::MAX, u64::MAX, Way::TooWide);
        if has_counts && echelon.kernel_size() >> MOST_KERNEL_BITS == 0 {
            let (kernel, size) = (Kernel::new(&code, &echelon), echelon.kernel_size());
            best = (size.saturating_mul(kernel.eighths_per_solution()) / 8, size, Way::Kernel(kernel));
        }
        if let Some(runs) = runs.clone().filter(|runs| decodes && runs.are_all() && best.0 > QUICK) {
            best = (code.sizes.len() as u64 * 30, 1, Way::Runs(runs));
        } else if let Some(trellis) =
            (decodes && best.0 > QUICK).then(|| stages::plan(&code)).flatten().map(Trellis::new)
            && trellis.effort() < best.0
        {
            best = (trellis.effort(), trellis.entries, Way::Trellis(trellis));
        }
        let (effort, candidates, way) = (best.0.saturating_add(echelon.effort()), best.1, best.2);
        Ok(Self { least_rate: code.least_rate(), code, echelon, has_counts, runs, way, candidates, effort })
    }

    /// Does each state that can be reached have just one solution?
    pub fn is_independent(&self) -> bool {
        self.has_counts && self.echelon.kernel_size() == 1
    }

    pub fn finds_all(&self) -> bool {
        !matches!(&self.way, Way::Runs(runs) if runs.is_one_way)
    }

    /// At most the free distance, with no decoding.
    pub fn lower_bound(&self, from: &[u32], to: &[u32], budget: &Budget) -> Total {
        let (needs, (weight, reach)) = (self.code.needs(from, to), self.least_rate);
        let travel: u64 =
            needs.clone().zip(&self.code.sizes).map(|(need, &size)| u64::from(need.min(size - need))).sum();
        let by_runs = self.runs.as_ref().map_or(0, |runs| runs.decode(needs, budget).total);
        by_runs.max(weight * Total::from(travel.div_ceil(reach)))
    }

    /// # Errors
    /// [`Stop::States`] at once, if there are more candidates than the budget allows.
    pub fn decode(&self, from: &[u32], to: &[u32], wanted: Wanted, budget: &Budget) -> Result<Option<Best>, Stop> {
        let (code, needs) = (&self.code, self.code.needs(from, to));
        let Some(counts) = self.echelon.solve(code.needs(to, from)) else { return Ok(None) };
        let may_be_best = self.has_counts && wanted == Wanted::One && self.effort > QUICK;
        if may_be_best && cost_of(code, &counts) == self.lower_bound(from, to, budget) {
            return best_of(code, &counts, budget).map(Some);
        }
        Ok(Some(match &self.way {
            _ if self.candidates > budget.max_candidates().saturating_sub(budget.visited()) => {
                return Err(Stop::States);
            }
            Way::Runs(runs) => runs.decode(needs, budget),
            Way::Kernel(kernel) => kernel.decode(code, counts, wanted, budget)?,
            Way::Trellis(trellis) => trellis.decode(code, &Vec::from_iter(needs), wanted, budget)?,
            Way::TooWide => return Err(Stop::States),
        }))
    }
}
