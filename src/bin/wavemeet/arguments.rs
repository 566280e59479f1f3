//! The options and their help. Each long option is a key of a request, so values are checked there, not here.

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::{Map, Value};
use wavemeet::request::Request;

const EXAMPLES: &str = "\
Examples:
  wavemeet words cold warm
  wavemeet lock 0000 0202 --dead 0201 --dead 0101
  wavemeet switches 11111/11111/11111/11111/11111
  wavemeet perm --rules cube2 --census
  wavemeet slide 8,6,7/2,5,4/3,0,1 --json

Exit status: 0 answered, 1 no path, 2 bad input, 3 stopped at a limit, 130 interrupted.";

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true)
}

/// An option whose value may start with `-`, as a step or a symbol can.
fn dashed(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).allow_hyphen_values(true)
}

fn repeated(option: Arg) -> Arg {
    option.action(ArgAction::Append)
}

pub fn command() -> Command {
    let command = Command::new("wavemeet")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Finds the fewest moves in puzzles, and proves that no fewer will do")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .subcommands(puzzles())
        .subcommand(Command::new("serve").about("Answer JSON requests, one a line, on standard input and output").after_help(
            "Example:\n  echo '{\"id\": 1, \"puzzle\": \"lock\", \"start\": \"00\", \"goal\": \"42\"}' | wavemeet serve",
        ));
    #[cfg(feature = "explore")]
    let command = command.subcommand(
        Command::new("explore").about("Watch a search on a page served to this machine").arg(
            option("port", "PORT", "The port to listen on; 0 picks a free one")
                .value_parser(clap::value_parser!(u16))
                .default_value("0"),
        ),
    );
    command
}

fn puzzles() -> [Command; 7] {
    [
        puzzle(
            "words",
            "Word ladders: change one letter at a time",
            "cold",
            &["cold warm", "cat coast --edits --all", "--list enable1.txt.gz --stats"],
            [
                option("list", "FILE", "The word list, in any usual form [default: built-in English]"),
                flag("no-names", "Skip Capitalised entries"),
                option("column", "NAME_OR_NUMBER", "The column that holds the words, numbered from 1"),
                flag("edits", "A move may also add or drop a letter"),
                flag("stats", "Describe the whole graph, length by length"),
                option("length", "N", "With --stats: only the words of N letters"),
                flag("histogram", "With --stats: count the pairs at each distance"),
            ],
        ),
        puzzle(
            "lock",
            "Combination locks: turn one wheel one step",
            "0202",
            &["0000 0202 --dead 0201", "00000000 --dead-file dead.txt --census", "AAA CAB --symbols ABC --turn up"],
            [
                repeated(dashed(
                    "symbols",
                    "TEXT",
                    "A wheel's symbols in order; once for all wheels, or once for each [default: 0123456789]",
                )),
                option("turn", "both|up", "The ways in which a wheel turns [default: both]"),
            ],
        ),
        puzzle(
            "switches",
            "Lights Out: flip a switch and its neighbours",
            "0110 or 010/111/010",
            &["010/111/010", "000/000/000 --wrap --census"],
            [
                flag("wrap", "Opposite edges are neighbours"),
                option("masks", "FILE", "Presses of your own, one a line, written as states"),
            ],
        ),
        puzzle(
            "grid",
            "Mazes and maps: step to an open cell",
            "ROW,COL from 0,0 at the top left",
            &[
                "0,0 2,4 --map maze.txt",
                "--map maze.txt --from-cells S --distances",
                "--map arena.map --moves 8 --pairs arena.map.scen",
            ],
            [
                option("map", "FILE", "Rows of characters, a Moving AI map, or a CSV or JSON matrix"),
                dashed("wall", "CHARS", "The characters that are walls [default: #, and @OTW in a Moving AI map]"),
                dashed(
                    "moves",
                    "4|8|knight|STEPS",
                    "The steps allowed; your own are written \"DR,DC DR,DC\" [default: 4]",
                ),
                option("corners", "cut|graze|clear", "A diagonal step needs no, one or both cells beside it open"),
                flag("wrap", "Opposite edges are neighbours"),
                dashed("from-cells", "CHAR", "Start from every cell that holds CHAR"),
                dashed("to-cells", "CHAR", "End in any cell that holds CHAR"),
                option("image", "FILE.png", "Draw the path, or with --distances the field"),
            ],
        ),
        puzzle(
            "slide",
            "Sliding puzzles up to 5 × 5",
            "1,2,3/4,0,5 with 0 for the blank",
            &["8,6,7/2,5,4/3,0,1", "1,2,3/4,5,0 --census"],
            [],
        ),
        puzzle(
            "perm",
            "Permutation puzzles: pancakes, cubes and your own",
            "2,0,1,3",
            &["3,0,4,1,2 --rules pancake", "--rules cube3 --scramble \"R U R' F2\"", "--rules cube2 --census"],
            [
                option(
                    "rules",
                    "NAME_OR_FILE",
                    "pancake, lrx, topspin, cube2, cube3, a generator file or a KPuzzle definition",
                ),
                repeated(option("only", "U,R,F", "Use only these moves")),
                option(
                    "metric",
                    "half|quarter",
                    "Count every power of a turn as one move, or one step either way [default: half]",
                ),
                flag("inverses", "Add the inverse of each generator"),
                option("scramble", "MOVES", "Start from where these moves lead"),
            ],
        ),
        puzzle(
            "graph",
            "Edge lists: follow an edge",
            "a vertex's name",
            &["alice dave --edges friends.csv", "0 --edges roads.txt --directed --distances"],
            [
                option("edges", "FILE", "Two names a line; one name is a lone vertex"),
                flag("directed", "Edges lead only from the first name to the second"),
                flag("header", "Skip the first line"),
            ],
        ),
    ]
}

fn puzzle<const N: usize>(
    name: &'static str,
    about: &'static str,
    state: &str,
    examples: &[&str],
    own: [Arg; N],
) -> Command {
    let examples: String = examples.iter().map(|example| format!("\n  wavemeet {name} {example}")).collect();
    Command::new(name)
        .about(about)
        .after_help(format!("Any FILE may be gzipped, or - for standard input.\n\nExamples:{examples}"))
        .arg(Arg::new("start").value_name("START").help(format!("A state: {state}")).allow_negative_numbers(true))
        .arg(Arg::new("goal").value_name("GOAL").help("The state to reach").allow_negative_numbers(true))
        .args(own)
        .next_help_heading("States")
        .args([
            repeated(option("from", "STATE", "Add a start; the nearest pair of ends wins")),
            repeated(option("to", "STATE", "Add a goal")),
            repeated(option("dead", "STATE", "Never enter this state")),
            option("dead-file", "FILE", "Never enter these states, one a line"),
        ])
        .next_help_heading("Questions (without one: a shortest path)")
        .args([
            flag("no-path", "Give only the distance"),
            flag("count", "Count the shortest paths"),
            flag("all", "List the shortest paths"),
            option("limit", "N", "List at most N paths [default: 1000], or N rows of a trace [default: 10000]"),
            flag("census", "Count the states at each distance from the starts"),
            flag("distances", "Give each state's distance from the starts"),
            flag("hint", "Give every best next state"),
            option("check", "FILE", "Judge a path, one state a line"),
            option("sample", "N", "Draw N different states at the distance given by --at"),
            option("at", "D", "The distance to sample from"),
            option("seed", "S", "The seed for --sample [default: 0]"),
            option("pairs", "FILE", "Answer one START GOAL a line, or a Moving AI scenario"),
            flag("trace", "Show the search step by step"),
        ])
        .next_help_heading("Search")
        .args([
            option("method", "auto|bfs|bidirectional", "auto uses whatever proves its answer soonest [default: auto]"),
            option("threads", "N", "[default: one for each core]"),
            option("max-depth", "N", "Give up on paths of more than N moves"),
            option("max-states", "N", "Give up after visiting N states"),
            option("timeout", "SECONDS", "Give up after this long"),
            option("max-memory", "SIZE", "Such as 512M or 4G [default: 80% of what the process may use]"),
        ])
        .next_help_heading("Output")
        .args([
            flag("json", "Write each answer as one line of JSON"),
            flag("quiet", "Show no progress and no warnings"),
        ])
}

/// The request that a puzzle's arguments make.
pub fn request(puzzle: &str, matches: &ArgMatches) -> Request {
    let mut keys = Map::from_iter([("puzzle".to_owned(), puzzle.into())]);
    for id in matches.ids().map(clap::Id::as_str) {
        let value = match matches.try_get_many::<String>(id) {
            Ok(Some(mut texts)) if texts.len() == 1 => Value::from(texts.next().cloned()),
            Ok(texts) => texts.into_iter().flatten().cloned().collect(),
            Err(_) => matches.get_flag(id).into(),
        };
        keys.insert(id.replace('-', "_"), value);
    }
    Request::from_json(&Value::Object(keys).to_string())
}
