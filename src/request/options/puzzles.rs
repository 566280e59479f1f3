//! The list of built-in puzzles.

use crate::puzzles::spec::PuzzleSpec;
use crate::puzzles::{graph, grid, lock, perm, slide, switches, words};

/// The built-in puzzles, in the order in which help lists them.
///
/// ```
/// let lock = wavemeet::request::puzzle_specs().iter().find(|puzzle| puzzle.name() == "lock").unwrap();
/// assert!(lock.options().iter().any(|option| option.key() == "symbols"));
/// ```
pub fn puzzle_specs() -> &'static [PuzzleSpec] {
    &[
        words::options::SPEC,
        lock::options::SPEC,
        switches::options::SPEC,
        grid::options::SPEC,
        slide::options::SPEC,
        perm::options::SPEC,
        graph::options::SPEC,
    ]
}
