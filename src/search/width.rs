//! How wide the buckets of [delta-stepping](super::stepping) are.
//!
//! Any width gives the right answer. Narrow buckets hold too few states to make a batch, and in wide ones states are
//! expanded again and again. So the width is a fraction of a usual move's cost, and shrinks when states are reopened.

use crate::space::units::{Total, Units};

/// A bucket is about so many powers of two narrower than a usual move.
const FINER: i32 = 3;
/// A bucket of floats is never so narrow or so wide that its inverse is no float.
const MOST_SHIFT: i32 = 1000;

pub(super) struct Width {
    is_exact: bool,
    /// The width is 2 to this power. For floats, `scale` is its inverse.
    shift: i32,
    scale: f64,
    finer: i32,
    /// The sum of the logarithms of some moves' costs, and how many they are.
    logarithms: (i64, i64),
    /// When the width is next reviewed, and when it last was, in states expanded.
    next_review: u64,
    last_review: u64,
    /// The states that have been reopened since then.
    pub reopened: u64,
}

impl Width {
    pub fn new(units: Units) -> Self {
        let (shift, logarithms, next_review, last_review, reopened) = Default::default();
        Self {
            is_exact: units.is_exact(),
            shift,
            scale: 1.0,
            finer: FINER,
            logarithms,
            next_review,
            last_review,
            reopened,
        }
    }

    /// The bucket of a total.
    #[inline(always)]
    pub fn key(&self, total: Total) -> Total {
        match self.is_exact {
            true => total >> self.shift,
            false if total > Units::FLOAT.max_total() => Total::MAX,
            false => ((f64::from_bits(total as u64) * self.scale) as Total).min(Total::MAX - 1),
        }
    }

    /// No total in this bucket is less.
    #[inline(always)]
    pub fn floor(&self, key: Total) -> Total {
        match self.is_exact {
            true => key << self.shift,
            false if key == Total::MAX => Total::MAX - 1,
            false => (key as f64 / self.scale).to_bits().into(),
        }
    }

    #[inline(always)]
    pub fn is_due(&self, expanded: u64) -> bool {
        expanded >= self.next_review || self.reopens_too_often(expanded)
    }

    /// Learns from the totals of a batch's `moves`, if a review is planned after that batch.
    #[inline(always)]
    pub fn sample(&mut self, expanded: u64, moves: impl Iterator<Item = Total>) {
        if expanded < self.next_review {
            return;
        }
        for total in moves.filter(|&total| total > 0).take(16) {
            let logarithm = if self.is_exact { total.ilog2().into() } else { (total >> 52) as i64 - 1023 };
            self.logarithms = (self.logarithms.0 + logarithm, self.logarithms.1 + 1);
        }
    }

    /// Chooses the width anew, and says whether it has changed.
    pub fn review(&mut self, expanded: u64) -> bool {
        if self.reopens_too_often(expanded) {
            self.finer = (self.finer + 2).min(128);
        }
        (self.next_review, self.last_review, self.reopened) = (expanded * 8, expanded, 0);
        let usual = self.logarithms.0.checked_div_euclid(self.logarithms.1).unwrap_or(0) as i32;
        let wanted = (usual - self.finer).clamp(if self.is_exact { 0 } else { -MOST_SHIFT }, MOST_SHIFT);
        let has_changed = wanted.abs_diff(self.shift) > 1;
        if has_changed {
            (self.shift, self.scale) = (wanted, f64::from_bits(((1023 - wanted) as u64) << 52));
        }
        has_changed
    }

    #[inline(always)]
    fn reopens_too_often(&self, expanded: u64) -> bool {
        self.reopened * 4 > expanded - self.last_review + 256
    }
}
