//! Buffers that questions borrow, for an index that many threads share.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::threads::lock;

const SHARDS: usize = 16;

/// Each thread keeps to one shard, so threads seldom wait for each other, and their buffers stay in their own caches.
pub(crate) struct Pool<T>(Box<[CachePadded<Mutex<Vec<T>>>]>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self((0..SHARDS).map(|_| CachePadded::default()).collect())
    }
}

impl<T> Pool<T> {
    pub fn take(&self) -> Option<T> {
        lock(&self.0[own_shard()]).pop()
    }

    pub fn put_back(&self, buffers: T) {
        lock(&self.0[own_shard()]).push(buffers);
    }
}

fn own_shard() -> usize {
    static THREADS: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static SHARD: Cell<usize> = Cell::new(THREADS.fetch_add(1, Relaxed) % SHARDS));
    SHARD.get()
}
