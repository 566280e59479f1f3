//! The options of `perm`, and how they load it.

use super::{BUILT_IN, PermOptions, Perms};
use crate::formats::options::OptionSpec;
use crate::formats::{PuzzleError, refuse};
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "perm",
    help: "Permutation puzzles: pancakes, cubes and your own",
    state_help: "2,0,1,3",
    examples: &["3,0,4,1,2 --rules pancake", "--rules cube3 --scramble \"R U R' F2\"", "--rules cube2 --census"],
    options: &[
        OptionSpec::file("rules", "pancake, lrx, topspin, cube2, cube3, a generator file or a KPuzzle definition")
            .or_built_in(&BUILT_IN),
        OptionSpec::list("only", "U,R,F", "Use only these moves"),
        OptionSpec::choice(
            "metric",
            "half|quarter",
            "Count every power of a turn as one move, or one step either way [default: half]",
        ),
        OptionSpec::flag("inverses", "Add the inverse of each generator"),
        OptionSpec::text("scramble", "MOVES", "Start from where these moves lead").per_question(),
    ],
    load,
};

fn load(Loading { options, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(rules) = options.file("rules") else { refuse!("perm needs --rules: {} or a FILE", BUILT_IN.join(", ")) };
    let (only, metric, inverses) = (&options.list("only"), options.text("metric"), options.flag("inverses"));
    Ok(Box::new(Perms::read(&PermOptions { rules, only, metric, inverses }, notes, budget)?))
}
