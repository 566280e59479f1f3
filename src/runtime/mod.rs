//! What a search runs on: its budget of time and states, memory, threads, and all that differs between systems.

#![cfg_attr(not(feature = "puzzles"), allow(dead_code, reason = "some of this serves only readers and puzzles"))]

pub(crate) mod bitmap;
pub(crate) mod budget;
pub(crate) mod forced;
pub(crate) mod lazy;
pub(crate) mod memory;
mod pages;
mod system;
pub(crate) mod table;
pub(crate) mod threads;
