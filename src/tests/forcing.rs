//! The ways in which a search can be forced to run, and a record of what did run.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::kernels::isa::Isa;
use crate::runtime::forced::{FORCED, Forced, Ran};

pub const FREE: Forced = Forced {
    marks: None,
    bits: None,
    sweeps: None,
    pulls: None,
    scatters: None,
    deepens: false,
    symmetry: None,
    inverse: None,
    cosets: None,
    is_parallel: false,
    isa_tier: None,
    ran: None,
    writes_left: None,
};
const HASHED: Forced = Forced { marks: Some(false), bits: Some(false), ..FREE };
const PUSHED: Forced =
    Forced { bits: Some(true), sweeps: Some(false), pulls: Some(false), scatters: Some(false), ..HASHED };
/// A level that cannot be pulled, as the first never can, is scattered.
const PULLED: Forced = Forced { pulls: Some(true), scatters: Some(true), ..PUSHED };

/// Each way's name, and what it forces.
pub const WAYS: [(&str, Forced); 11] = [
    ("as chosen", FREE),
    ("marks", Forced { marks: Some(true), ..HASHED }),
    ("one table", HASHED),
    ("shards", Forced { is_parallel: true, ..HASHED }),
    ("hashed, then bits", Forced { bits: None, ..HASHED }),
    ("pushed", PUSHED),
    ("pushed in parallel", Forced { is_parallel: true, ..PUSHED }),
    ("pulled", PULLED),
    ("pulled in parallel", Forced { is_parallel: true, ..PULLED }),
    ("by kernel", Forced { sweeps: Some(true), ..PUSHED }),
    ("by kernel in parallel", Forced { sweeps: Some(true), is_parallel: true, ..PUSHED }),
];

pub fn way(name: &str) -> usize {
    WAYS.iter().position(|way| way.0 == name).expect("there is such a way")
}

/// What has run in each way.
pub struct Record(&'static [AtomicU64; WAYS.len()]);

impl Record {
    pub fn new() -> Self {
        Self(Box::leak(Box::default()))
    }

    /// Forces the searches that `work` sets up on this thread.
    pub fn force<T>(&self, way: usize, isa: Isa, work: impl FnOnce() -> T) -> T {
        let before = FORCED.replace(Forced { ran: Some(&self.0[way]), isa_tier: Some(isa.tier()), ..WAYS[way].1 });
        let result = work();
        FORCED.set(before);
        result
    }

    pub fn has_run(&self, name: &str, ran: Ran) -> bool {
        self.0[way(name)].load(Relaxed) >> ran as u32 & 1 == 1
    }

    /// Asserts that every storage, the push and the scatter have run, and these steps too, both on one thread and on several.
    #[track_caller]
    pub fn assert_ran(&self, steps: &[Ran]) {
        let mut wanted = vec![("marks", Ran::Marks), ("one table", Ran::OneTable), ("shards", Ran::Shards)];
        for &step in steps.iter().chain(&[Ran::Push, Ran::Scatter]) {
            let [alone, shared] = match step {
                Ran::Push => ["pushed", "pushed in parallel"],
                Ran::Pull | Ran::Scatter => ["pulled", "pulled in parallel"],
                _ => ["by kernel", "by kernel in parallel"],
            };
            wanted.extend([(alone, step), (shared, step), (shared, Ran::SeveralThreads)]);
        }
        for (name, ran) in wanted.into_iter().chain([("shards", Ran::SeveralThreads)]) {
            assert!(self.has_run(name, ran), "{ran:?} never ran in the way {name:?}");
        }
    }
}
