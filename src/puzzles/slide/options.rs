//! The help of `slide`, which has no options of its own.

use super::family::Slides;
use crate::puzzles::spec::PuzzleSpec;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "slide",
    help: "Sliding puzzles up to 5 × 5",
    state_help: "1,2,3/4,0,5 with 0 for the blank",
    examples: &["8,6,7/2,5,4/3,0,1", "1,2,3/4,5,0 --census"],
    options: &[],
    load: |loading| Ok(Box::new(Slides(loading.cache))),
};
