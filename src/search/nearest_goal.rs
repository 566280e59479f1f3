//! The least of a bound to each of many goals, without asking about them all.
//!
//! The bound must keep the triangle inequality, as the cost in a space without its obstacles does. A goal that is far
//! from the starts is then far from any state that is near them. So goals are tried in order of their bounds from the
//! starts, until the rest are too far to matter.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

/// So few goals are all tried. Of more starts than this, the others are not measured from.
const FEW: usize = 4;

pub(super) struct NearestGoal<T, F> {
    pub between: F,
    starts: Vec<T>,
    /// Each with its least bound from `starts`, in order of that.
    goals: BudgetedVec<(Total, T)>,
}

impl<T: Sync, F: Fn(&T, &T) -> Total> NearestGoal<T, F> {
    pub fn new(
        starts: impl Iterator<Item = T>,
        goals: impl ExactSizeIterator<Item = T>,
        between: F,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let starts = Vec::from_iter(starts.take(if goals.len() > FEW { FEW } else { 0 }));
        let mut nearest = Self { between, starts, goals: BudgetedVec::default() };
        nearest.goals = BudgetedVec::collect(goals.map(|goal| (nearest.after_starts(&goal), goal)), budget)?;
        if !nearest.starts.is_empty() {
            nearest.goals.sort_seldom(|a, b| a.0.cmp(&b.0), budget)?;
        }
        Ok(nearest)
    }

    #[inline(always)]
    pub fn bound(&self, from: &T) -> Total {
        if let [(_, goal)] = &self.goals[..] { (self.between)(from, goal) } else { self.least_of_many(from) }
    }

    /// [`bound`](Self::bound), as a function that keeps a lone goal in registers.
    #[inline(always)]
    pub fn bound_fn(&self) -> impl Fn(&T) -> Total
    where
        T: Copy,
        F: Copy,
    {
        let (between, lone) = (self.between, if let [(_, goal)] = self.goals[..] { Some(goal) } else { None });
        #[inline(always)]
        move |from| match &lone {
            Some(goal) => between(from, goal),
            None => self.least_of_many(from),
        }
    }

    #[inline(never)]
    fn least_of_many(&self, from: &T) -> Total {
        let (own, mut least) = (self.after_starts(from), Total::MAX);
        for (far, goal) in self.goals.iter() {
            if far.saturating_sub(own) >= least {
                break;
            }
            least = least.min((self.between)(from, goal));
        }
        least
    }

    fn after_starts(&self, to: &T) -> Total {
        self.starts.iter().map(|start| (self.between)(start, to)).min().unwrap_or(0)
    }
}
