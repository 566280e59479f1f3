//! The choice of instruction set.
//!
//! Each kernel is safe code over arrays of words, which the compiler vectorises. [`Isa::run`] compiles it again
//! for AVX2 and for AVX-512, and picks among the three at run time.

use crate::runtime::budget::Budget;

/// The instruction set that kernels run on. The field is private, since it vouches for the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(Tier);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86-64 has further tiers"))]
enum Tier {
    Portable,
    Avx2,
    /// As in Ice Lake and Zen 4. Earlier processors lack its popcount and funnel shifts, and slow their clocks for it.
    Avx512,
}

impl Default for Isa {
    /// The best that this processor has.
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2", "popcnt", "bmi1", "bmi2") {
                let wide = has!("avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512vbmi2", "avx512vpopcntdq");
                return Self(if wide { Tier::Avx512 } else { Tier::Avx2 });
            }
        }
        Self(Tier::Portable)
    }
}

impl Isa {
    /// The best set, unless a test has forced a lower one.
    #[inline]
    pub fn of(budget: &Budget) -> Self {
        let best = Self::default();
        budget.forced().isa_tier.map_or(best, |tier| Self([Tier::Portable, Tier::Avx2, Tier::Avx512][tier].min(best.0)))
    }

    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.0 != Tier::Portable
    }

    #[cfg(test)]
    pub fn tier(self) -> usize {
        self.0 as usize
    }

    #[cfg(all(test, feature = "puzzles"))]
    pub const PORTABLE: Self = Self(Tier::Portable);

    /// Every set that this processor has.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        [Tier::Portable, Tier::Avx2, Tier::Avx512].into_iter().filter(|&tier| tier <= Self::default().0).map(Self)
    }

    /// Runs `kernel`, which must be marked `#[inline(always)]`, as must all that it calls, to gain anything.
    #[inline(always)]
    #[allow(unsafe_code, reason = "kernels")]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
            fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
            #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2,avx512vpopcntdq")]
            fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            match self.0 {
                // SAFETY: `default` chooses this tier only where it found all of the function's features.
                Tier::Avx2 => return unsafe { with_avx2(kernel) },
                // SAFETY: as above.
                Tier::Avx512 => return unsafe { with_avx512(kernel) },
                Tier::Portable => {}
            }
        }
        kernel()
    }

    /// How many bits are set in `now` and not in `before`.
    pub fn count_new(self, now: &[u64], before: &[u64]) -> u64 {
        self.run(
            #[inline(always)]
            || now.iter().zip(before).map(|(now, before)| u64::from((now & !before).count_ones())).sum(),
        )
    }
}
