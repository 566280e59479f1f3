//! The files that the engine stores. Saved tables, cache entries and levels on disk share one container, which
//! `docs/formats.md` describes.

#[cfg(feature = "puzzles")]
pub(crate) mod cache;
pub(crate) mod error;
pub(crate) mod fingerprint;
pub(crate) mod header;
pub(crate) mod mapped;
pub(crate) mod reader;
pub(crate) mod replace;
pub(crate) mod writer;
