//! What a search may use.

use std::time::Duration;

use super::system::{address_space_limit, default_memory_limit};
use super::threads::Threads;

/// The limits of a search. The depth limit is part of the question, and not here.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub states: Option<u64>,
    pub time: Option<Duration>,
    pub memory: Option<usize>,
    pub threads: Threads,
    #[cfg(test)]
    pub forced: crate::runtime::forced::ForcedHere,
}

impl Limits {
    /// These limits, or the given `time` and `memory` where those are less.
    pub fn lowered_to(self, time: Option<Duration>, memory: Option<usize>) -> Self {
        Self {
            time: self.time.into_iter().chain(time).min(),
            memory: self.memory.into_iter().chain(memory).min(),
            ..self
        }
    }

    /// The memory limit, or the default one.
    pub fn max_memory(&self) -> usize {
        self.memory.map_or_else(default_memory_limit, |bytes| bytes.min(address_space_limit()))
    }
}
