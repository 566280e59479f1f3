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
    goals: Goals<T>,
}

enum Goals<T> {
    One(T),
    Many(Box<Many<T>>),
}

struct Many<T> {
    starts: Vec<T>,
    /// Each with its least bound from `starts`, in order of that.
    goals: BudgetedVec<(Total, T)>,
}

impl<T: Sync, F: Fn(&T, &T) -> Total> NearestGoal<T, F> {
    #[inline]
    pub fn new(
        starts: impl Iterator<Item = T>,
        mut goals: impl ExactSizeIterator<Item = T>,
        between: F,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if goals.len() == 1 {
            return Ok(Self { between, goals: Goals::One(goals.next().expect("there is one")) });
        }
        let starts = Vec::from_iter(starts.take(if goals.len() > FEW { FEW } else { 0 }));
        let mut goals = BudgetedVec::collect(goals.map(|goal| (after(&starts, &goal, &between), goal)), budget)?;
        if !starts.is_empty() {
            goals.sort_seldom(|a, b| a.0.cmp(&b.0), budget)?;
        }
        Ok(Self { between, goals: Goals::Many(Box::new(Many { starts, goals })) })
    }

    #[inline(always)]
    pub fn bound(&self, from: &T) -> Total {
        match &self.goals {
            Goals::One(goal) => (self.between)(from, goal),
            Goals::Many(many) => many.least(from, &self.between),
        }
    }

    /// [`bound`](Self::bound), as a function that keeps a lone goal in registers.
    #[inline(always)]
    pub fn bound_fn(&self) -> impl Fn(&T) -> Total
    where
        T: Copy,
        F: Copy,
    {
        let goals = match &self.goals {
            Goals::One(goal) => Ok(*goal),
            Goals::Many(many) => Err(many),
        };
        let between = self.between;
        #[inline(always)]
        move |from| match &goals {
            Ok(goal) => between(from, goal),
            Err(many) => many.least(from, &self.between),
        }
    }
}

impl<T> Many<T> {
    #[inline(never)]
    fn least(&self, from: &T, between: &impl Fn(&T, &T) -> Total) -> Total {
        let (own, mut least) = (after(&self.starts, from, between), Total::MAX);
        for (far, goal) in self.goals.iter() {
            if far.saturating_sub(own) >= least {
                break;
            }
            least = least.min(between(from, goal));
        }
        least
    }
}

/// The least bound from any of `starts`, or 0 if there are none.
fn after<T>(starts: &[T], to: &T, between: &impl Fn(&T, &T) -> Total) -> Total {
    starts.iter().map(|start| between(start, to)).min().unwrap_or(0)
}
