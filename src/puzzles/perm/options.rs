//! The options of `perm`, and how they load it.

use std::path::Path;

use super::family::Perms;
use super::rules::{Metric, PermRules};
use crate::data::{PuzzleError, quoted, refuse};
use crate::options::{OptionSpec, PATH};
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};
use crate::puzzles::table_cache::TableCache;

/// The values of `--rules` that are not files.
const BUILT_IN: [&str; 5] = ["pancake", "lrx", "topspin", "cube2", "cube3"];

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "perm",
    help: "Permutation puzzles: pancakes, cubes and your own",
    state_help: "2,0,1,3",
    examples: &["3,0,4,1,2 --rules pancake", "--rules cube3 --scramble \"R U R' F2\"", "--rules cube2 --census"],
    options: &[
        OptionSpec::file("rules", "pancake, lrx, topspin, cube2, cube3, a generator file, a KPuzzle or a .tws file")
            .or_built_in(&BUILT_IN),
        OptionSpec::list("only", "U,R,F", "Use only these moves"),
        OptionSpec::choice(
            "metric",
            "half|quarter",
            "Count every power of a turn as one move, or one step either way [default: half]",
        ),
        OptionSpec::flag("inverses", "Add the inverse of each generator"),
        OptionSpec::text("scramble", "MOVES", "Start from where these moves lead").per_question(),
        OptionSpec::file("scrambles", "Answer each line of moves, or each entry of a twsearch scramble file")
            .goes_with(&[PATH, "count", "hint"])
            .excludes(&["pairs", "scramble"]),
    ],
    load,
};

fn load(Loading { options, cache, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.file("rules") else {
        refuse!("perm needs {OPT_RULES}: {} or a FILE", BUILT_IN.join(", "))
    };
    let rules = match source.argument().unwrap_or("") {
        // These three take their size from each question.
        "pancake" => PermRules::pancake(0),
        "lrx" => PermRules::lrx(0),
        "topspin" => PermRules::topspin(0),
        "cube2" => PermRules::cube2(),
        "cube3" => PermRules::cube3(),
        name if !name.is_empty() && name.chars().all(char::is_alphanumeric) && !Path::new(name).exists() => {
            refuse!("{OPT_RULES} takes {} or a file, and there is no file {}", BUILT_IN.join(", "), quoted(name))
        }
        _ => PermRules::read(source, budget)?,
    };
    let metric = match options.text("metric") {
        None | Some("half") => Metric::Half,
        Some("quarter") => Metric::Quarter,
        Some(other) => refuse!("{OPT_METRIC} takes half or quarter, not {}", quoted(other)),
    };
    let only = options.list("only");
    let names = only.iter().flat_map(|names| names.split([',', ' '])).filter(|name| !name.is_empty());
    let family =
        Perms::new(rules.only(names).metric(metric).inverses(options.flag("inverses")), TableCache { folder: cache })?;
    if options.text("metric").is_some() && family.solved.is_none() {
        refuse!("{OPT_METRIC} goes with cubes, KPuzzle definitions and .tws files");
    }
    Ok(Box::new(family))
}
