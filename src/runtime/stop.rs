//! The reasons for giving up.

use super::named::named_enum;

named_enum! {
    /// Why a search gave up.
    Stop {
        /// It reached the depth limit.
        Depth = "depth",
        /// It passed the limit on states.
        States = "states",
        /// It would have needed more memory than it may use, or than the system would give.
        Memory = "memory",
        /// Its time ran out.
        Time = "time",
        /// It was cancelled.
        Cancelled = "cancelled",
        /// It reached the limit on cost.
        Cost = "cost",
        /// The disk is full, or a file has reached the size that the system allows.
        Disk = "disk",
        /// Another process of the cluster has ended, or has fallen silent.
        PeerLost = "peer_lost",
        /// It needed a part of a saved table that is damaged.
        Damaged = "damaged",
        /// The question has no start, so nothing was searched.
        NoStart = "no_start",
        /// The question needs a goal and has none, so nothing was searched.
        NoGoal = "no_goal",
        /// The space's bound is not that of its [`Structure`](crate::Structure), so nothing was searched.
        BadStructure = "bad_structure",
        /// The question has to follow moves backward, and the space does not say how.
        NoPredecessors = "no_predecessors",
        /// The question needs a heuristic or a lower bound, and has neither.
        NoHeuristic = "no_heuristic",
        /// It met a [`CostError`](crate::CostError), which [`Solved::error`](crate::Solved::error) gives.
        BadCost = "bad_cost",
        /// The question counts moves, as a census does, and these have costs. Ask [`by_moves`](crate::Search::by_moves).
        CountsMoves = "counts_moves",
    }
}

impl std::error::Error for Stop {}
