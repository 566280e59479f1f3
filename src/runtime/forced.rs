//! Lets tests force each choice that a search makes by size, and see what ran. Outside tests it is all constant.

/// `None` leaves a choice to the search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forced {
    pub marks: Option<bool>,
    pub bits: Option<bool>,
    pub sweeps: Option<bool>,
    pub pulls: Option<bool>,
    pub scatters: Option<bool>,
    /// Solve even a small permutation or sliding puzzle as a hard one, and use these in a permutation puzzle's table.
    pub deepens: bool,
    pub symmetry: Option<bool>,
    pub inverse: Option<bool>,
    pub cosets: Option<bool>,
    /// Share every level among the threads, in the smallest tasks.
    pub is_parallel: bool,
    /// The highest instruction set that kernels may use, from 0 for the portable one.
    pub isa_tier: Option<usize>,
    #[cfg(test)]
    pub ran: Option<&'static std::sync::atomic::AtomicU64>,
    /// How many more writes and syncs of stored files succeed.
    #[cfg(test)]
    pub writes_left: Option<&'static std::sync::atomic::AtomicI64>,
}

/// A storage or a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ran {
    Marks,
    OneTable,
    Shards,
    Push,
    Tiles,
    Windows,
    Pull,
    Scatter,
    Sweep,
    ParitySweep,
    CoveredBlock,
    Corridors,
    Hierarchy,
    Potentials,
    Subgoals,
    WordDistances,
    CachedIndex,
    SeveralThreads,
    Parents,
    Ring,
    Heap,
    SettledBits,
    TreeMarks,
    Stepping,
    WideBuckets,
    Routes,
    RouteTiles,
    HintFromRoute,
    WeightedAStar,
    Diagram,
    Kernel,
    Walsh,
    Trellis,
    Runs,
    Counters,
    FreeLevels,
    CompactLadder,
    MultiSource,
    DenseParts,
    SplitParts,
    SparseParts,
    Spill,
    Split,
    Ball,
    Symmetries,
    Inverse,
    Cosets,
    LargePatterns,
}

impl Forced {
    /// Is the next write to find the disk full?
    #[inline(always)]
    pub fn fails_write(&self) -> bool {
        #[cfg(test)]
        return self.writes_left.is_some_and(|left| left.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) <= 0);
        #[cfg(not(test))]
        false
    }

    #[inline(always)]
    pub fn note(&self, _ran: Ran) {
        #[cfg(test)]
        self.ran.map(|bits| bits.fetch_or(1 << _ran as u32, std::sync::atomic::Ordering::Relaxed));
    }
}

#[cfg(test)]
thread_local! {
    /// What searches that start on this thread are forced to do.
    pub(crate) static FORCED: std::cell::Cell<Forced> = Default::default();
}

/// What was forced on this thread when the value was made.
#[cfg(test)]
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForcedHere(pub Forced);

#[cfg(test)]
impl Default for ForcedHere {
    fn default() -> Self {
        Self(FORCED.get())
    }
}
