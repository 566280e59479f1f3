//! Tests that force the choices which a search makes by size, and so must be inside the crate.

#[cfg(feature = "dials")]
mod algebra;
#[cfg(all(feature = "grid", feature = "slide"))]
mod answers;
mod bounds;
mod corners;
mod costs;
#[cfg(feature = "dials")]
mod dials;
#[cfg(feature = "storage")]
mod disk;
mod engine;
mod forcing;
#[cfg(feature = "puzzles")]
mod hard;
#[cfg(all(feature = "graph", feature = "grid", feature = "words", feature = "storage"))]
mod indexes;
#[cfg(feature = "puzzles")]
mod locks;
mod mazes;
#[cfg(feature = "puzzles")]
mod oracle;
mod plain;
mod plain_costs;
#[cfg(feature = "grid")]
mod routes;
#[cfg(feature = "puzzles")]
mod words;
