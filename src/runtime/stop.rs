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
    }
}

impl std::error::Error for Stop {}
