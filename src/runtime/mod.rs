//! What a search runs on: its budget of time and states, memory, threads, and all that differs between systems.

pub(crate) mod bitmap;
pub(crate) mod budget;
pub(crate) mod cancel;
pub(crate) mod forced;
pub(crate) mod lazy;
pub(crate) mod limits;
pub(crate) mod lists;
pub(crate) mod lots;
pub(crate) mod memory;
pub(crate) mod named;
pub(crate) mod pages;
pub(crate) mod parallel;
pub(crate) mod pool;
pub(crate) mod prefetch;
pub(crate) mod progress;
pub(crate) mod reservation;
pub(crate) mod rows;
pub(crate) mod sort;
pub(crate) mod stop;
pub(crate) mod system;
pub(crate) mod table;
pub(crate) mod threads;
pub(crate) mod vec;
