//! The files that the engine stores. Saved tables, cache entries and levels on disk share one container, which
//! `docs/formats.md` describes. Fingerprints are built without the feature `storage` too, since any space may have one.

#[cfg(feature = "storage")]
pub(crate) mod cache;
#[cfg(feature = "storage")]
pub(crate) mod error;
pub(crate) mod fingerprint;
#[cfg(feature = "storage")]
pub(crate) mod header;
#[cfg(feature = "storage")]
pub(crate) mod mapped;
#[cfg(feature = "storage")]
pub(crate) mod reader;
#[cfg(feature = "storage")]
pub(crate) mod replace;
#[cfg(feature = "storage")]
pub(crate) mod writer;
