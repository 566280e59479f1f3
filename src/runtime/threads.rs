//! The threads that share a level.
//!
//! The calling thread always works, and helpers from a rayon pool join it. Small levels therefore never enter a pool,
//! and a host that must poll from its own thread, as Python does for Ctrl-C, gets its turns.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{Builder, ScopedJoinHandle};

use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

use super::system::address_space_limit;

/// The most threads that a search may have.
pub(crate) const MAX_THREADS: usize = 1024;
/// Address space to allow for each thread: a stack and buffers, with room to spare.
const THREAD_SPACE: usize = 32 << 20;
/// WebAssembly can start no thread.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Threads {
    /// Helpers come from the rayon pool that the caller runs in, or else the global one.
    #[default]
    Host,
    /// So many threads in all, or with 0 one a core, and [`run_in_own_pool`]. Behind this pointer, it is linked only
    /// where threads are set.
    Own(usize, fn(usize, usize, &Job)),
}

type Job<'a> = dyn Fn() + Sync + 'a;

/// Pools that no search is using, each with the process that made it: a forked child has none of their threads.
static IDLE_POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

impl Threads {
    /// The caller's alone.
    pub const ONE: Self = Self::Own(1, |_, _, job| job());

    /// So many threads of our own. Zero stands for one thread a core.
    pub fn own(threads: usize) -> Self {
        Self::Own(if threads == 0 { 0 } else { allowed(threads) }, run_in_own_pool)
    }

    pub fn size(self) -> usize {
        match self {
            _ if !HAS_THREADS => 1,
            Self::Host => rayon_core::current_num_threads(),
            Self::Own(0, _) => cores(),
            Self::Own(threads, _) => threads,
        }
    }

    /// Runs `job` here and on `helpers` other threads, or only here if no thread can be started.
    pub fn run(self, helpers: usize, job: &Job) {
        match self {
            Self::Host => rayon_core::in_place_scope(|scope| spread(scope, helpers, job)),
            Self::Own(_, run) => run(self.size(), helpers, job),
        }
    }
}

fn allowed(threads: usize) -> usize {
    threads.min(MAX_THREADS).min(1 + address_space_limit() / THREAD_SPACE)
}

/// Counting them reads several files, so a short search never asks.
fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| allowed(std::thread::available_parallelism().map_or(1, NonZero::get)))
}

fn spread<'a>(scope: &Scope<'a>, helpers: usize, job: &'a Job) {
    (0..helpers).for_each(|_| scope.spawn(move |_| job()));
    job();
}

fn run_in_own_pool(threads: usize, helpers: usize, job: &Job) {
    let Some(pool) = borrow_pool(threads - 1) else { return job() };
    if rayon_core::current_thread_index().is_none() {
        pool.in_place_scope(|scope| spread(scope, helpers, job));
    } else {
        // A thread of the host's pool would run the host's other jobs while it waited for ours, and one of those may be
        // waiting for it. So a plain thread waits for the helpers, and this one waits for that.
        std::thread::scope(|threads| {
            let helping = Builder::new().spawn_scoped(threads, || pool.scope(|scope| spread(scope, helpers - 1, job)));
            job();
            helping.map_or(Ok(()), ScopedJoinHandle::join).unwrap_or_else(|panic| resume_unwind(panic));
        });
    }
    return_pool(pool);
}

// The list is only ever tried, never waited for: a fork may have copied it while it was locked.
fn borrow_pool(threads: usize) -> Option<ThreadPool> {
    let idle = IDLE_POOLS.try_lock().ok().and_then(|mut pools| {
        let process = std::process::id();
        pools.extract_if(.., |(maker, _)| *maker != process).for_each(std::mem::forget);
        let found = pools.iter().position(|(_, pool)| pool.current_num_threads() == threads)?;
        Some(pools.remove(found).1)
    });
    idle.or_else(|| ThreadPoolBuilder::new().num_threads(threads).thread_name(|i| format!("wavemeet-{i}")).build().ok())
}

fn return_pool(pool: ThreadPool) {
    const KEPT: usize = 4;
    if let Ok(mut pools) = IDLE_POOLS.try_lock() {
        pools.push((std::process::id(), pool));
        if pools.len() > KEPT && pools[0].0 == std::process::id() {
            pools.remove(0);
        }
    }
}

/// Locks a mutex whose contents stay sound when a user's panic passes through.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
