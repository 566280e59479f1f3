//! The table of options, and requests that are built key by key.
#![cfg(feature = "puzzles")]

use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use serde_json::{Value, json};
use wavemeet::request::{Controls, OptionSpec, OptionValue, Puzzle, Request, Session, general_options, puzzle_specs};

/// The answer as JSON, without its time.
fn answer(request: &Request) -> Value {
    let mut line = Vec::new();
    Session::new().answer(request, &Controls::new().without_files()).write_json(&mut line).unwrap();
    let mut answer: Value = serde_json::from_slice(&line).unwrap();
    answer.as_object_mut().unwrap().remove("seconds");
    answer
}

fn message(request: &Request) -> String {
    answer(request)["message"].as_str().unwrap_or_default().to_owned()
}

fn lock() -> Request {
    Request::new("lock").with("start", "00").with("goal", "22")
}

fn own_options() -> impl Iterator<Item = &'static OptionSpec> {
    puzzle_specs().iter().flat_map(|puzzle| puzzle.options())
}

#[test]
fn a_built_request_is_answered_as_its_json_is() {
    let cases: [(&str, OptionValue, Value, &str); 14] = [
        ("count", true.into(), json!(true), "found"),
        ("id", "a\"b".into(), json!("a\"b"), "found"),
        ("id", 7.into(), json!(7), "found"),
        ("goal", 19.into(), json!(19), "found"),
        ("dead", "22".into(), json!("22"), "unreachable"),
        ("dead", vec!["01".to_owned(), "10".to_owned()].into(), json!(["01", "10"]), "found"),
        ("dead_file", ["01", "22"].into(), json!(["01", "22"]), "unreachable"),
        ("max_depth", "3".into(), json!(3), "stopped"),
        ("timeout", Duration::from_millis(60_500).into(), json!(60.5), "found"),
        ("timeout", Duration::MAX.into(), json!(1e30), "found"),
        ("max_depth", (-1).into(), json!(-1), "error"),
        ("count", "true".into(), json!("true"), "error"),
        ("start", ["00"].into(), json!(["00"]), "error"),
        ("max-depth", 1.into(), json!(1), "error"),
    ];
    for (key, value, json, status) in cases {
        let json = json!({"puzzle": "lock", "start": "00", "goal": "22", key: json}).to_string();
        let built = answer(&lock().with(key, value));
        assert_eq!(built, answer(&Request::from_json(&json)));
        assert_eq!(built["status"], status, "{json}");
    }
}

#[test]
fn a_later_value_replaces_an_earlier_one() {
    assert_eq!(answer(&lock().with("census", true).with("hint", true).with("census", false))["distance"], 4);
    assert_eq!(answer(&lock().with("wrap", true).with("wrap", false))["distance"], 4);
    assert_eq!(answer(&lock().with("goal", "09").with("turn", "both").with("turn", "up"))["distance"], 9);
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let words = || Request::new("words").with("list", ["cat"]);
    let grid = || Request::new("grid").with("map", [".."]).with("start", "0,0");
    let cases = [
        (lock().with("count", true).with("all", true).with("limit", 1), ""),
        (lock().with("hint", true).with("stats", true), "\"hint\" and \"stats\" are two questions; ask one"),
        (lock().with("limit", 1), "\"limit\" goes with \"all\" or \"trace\""),
        (lock().with("sample", 1), "\"sample\" needs \"at\", the distance to sample from"),
        (lock().with("length", 4), "\"length\" goes with \"stats\", \"draw\" or \"export\""),
        (lock().with("threads", 1025), "\"threads\" takes at most 1024"),
        (lock().with("method", "dfs"), "\"method\" takes auto, bfs, bidirectional or diagram, not \"dfs\""),
        (lock().with("edits", true), "\"edits\" does not go with lock"),
        (lock().with("stats", true), "\"stats\" goes with words only"),
        (lock().with("all", true).with("no_path", true), "\"no_path\" does not go with \"all\""),
        (lock().with("fingerprint", "a"), "\"fingerprint\" goes with \"save_table\", \"table\" or \"store\""),
        (grid().with("show_map", true), "\"show_map\" is about the whole puzzle, so it does not go with a start"),
        (
            words().with("stats", true).with("max_depth", 1),
            "\"stats\" is about the whole puzzle, so it does not go with \"max_depth\"",
        ),
        (
            Request::new("grid").with("map", [".."]).with("show_map", true).with("dead", "0,0"),
            "\"show_map\" prints the map alone, and takes no dead states",
        ),
        (Request::new("words").with("column", 2), "\"column\" goes with \"list\""),
        (Request::new("switches").with("masks", ["11"]).with("wrap", true), "\"wrap\" does not go with \"masks\""),
        (
            Request::new("perm").with("rules", "lrx").with("metric", "half"),
            "\"metric\" goes with cubes, KPuzzle definitions and .tws files",
        ),
        (grid().with("image", "map.txt"), "\"image\" writes a PNG, so its file's name must end in .png"),
    ];
    for (request, expected) in cases {
        assert_eq!(message(&request), expected);
    }
}

#[test]
fn a_method_is_honoured_or_refused() {
    let questions: [(&str, OptionValue); 8] = [
        ("no_path", true.into()),
        ("check", ["00", "01"].into()),
        ("hint", true.into()),
        ("count", true.into()),
        ("trace", true.into()),
        ("census", true.into()),
        ("distances", true.into()),
        ("sample", 1.into()),
    ];
    for (method, has_costs, honoured) in [
        ("bfs", false, "no_path check hint count trace census distances sample"),
        ("bidirectional", false, "no_path check hint count trace"),
        ("diagram", false, "no_path check hint count census sample"),
        ("bfs", true, "no_path check hint count distances"),
        ("bidirectional", true, "no_path check"),
        ("diagram", true, "no_path check hint"),
    ] {
        for (key, value) in &questions {
            let mut request = lock().with("method", method).with(key, value.clone());
            request = if has_costs { request.with("costs", "1,2") } else { request };
            let answer = answer(&if *key == "sample" { request.with("at", 1) } else { request });
            if honoured.contains(key) {
                let reported = match (method, *key) {
                    ("bfs", "distances" | "sample") => "table",
                    ("diagram", "count") => "algebra",
                    ("bfs", _) if has_costs => "dijkstra",
                    ("bidirectional", _) if has_costs => "bidirectional_dijkstra",
                    _ => method,
                };
                assert_eq!(answer["method"], reported, "{method} {key}: {answer}");
            } else {
                assert!(answer["message"].as_str().unwrap().contains("does not go with"), "{method} {key}: {answer}");
            }
        }
    }
}

#[test]
fn a_loaded_puzzle_takes_only_the_options_of_a_question() {
    let controls = Controls::new();
    let cube = Puzzle::load(&Request::new("perm").with("rules", "cube2"), &controls).unwrap();
    assert_eq!(cube.answer(&Request::default().with("scramble", "R U"), &controls).distance(), Some(2));
    let refused = cube.answer(&Request::default().with("inverses", true), &controls);
    assert_eq!(refused.message(), Some("\"inverses\" cannot change once the puzzle is loaded"));
}

#[test]
fn every_option_takes_the_value_that_it_describes_and_files_can_be_refused() {
    for option in
        general_options().chain(own_options()).filter(|option| !["pairs", "scrambles", "hosts"].contains(&option.key()))
    {
        let names_file = option.value_name().is_some_and(|name| name.contains("FILE") || name == "DIR");
        let value: OptionValue = match option.value_name() {
            None => true.into(),
            Some(_) if names_file => "missing.png".into(),
            Some(name) => name.split_once('|').map_or("1", |(first, _)| first).into(),
        };
        let message = message(&lock().with(option.key(), value));
        assert!(!message.contains(" takes ") && !message.contains("no option"), "{message}");
        assert_eq!(message.starts_with("files cannot be opened here"), names_file, "{}: {message}", option.key());
    }
}

#[test]
fn a_refusal_is_an_error() {
    fn load(name: &str) -> Result<Puzzle, Box<dyn Error + Send + Sync>> {
        Ok(Puzzle::load(&Request::new(name), &Controls::new())?)
    }
    assert_eq!(load("grid").err().unwrap().to_string(), "grid needs \"map\" FILE");
    assert_eq!(Session::new().answer(&lock(), &Controls::new()).to_string(), "4 moves");
}

#[test]
fn a_session_keeps_the_sixteen_puzzles_last_used() {
    fn shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
        value
    }
    let session = shareable(Session::new());
    // Only the answer that loads this puzzle warns that it skipped an entry.
    let loads = |number: usize| {
        let request =
            Request::new("words").with("list", ["cat", "cot", "c-t"]).with("start", "cat").with("goal", "cot");
        let request = shareable(request.with("dead_file", ["\n".repeat(number)]));
        session.answer(&request, &Controls::new()).warnings().count() > 0
    };
    assert!((0..16).all(loads));
    assert!(!loads(0) && loads(16));
    assert!(!loads(0) && !loads(2) && loads(1));
}

#[test]
fn a_key_means_one_thing() {
    for option in general_options() {
        assert_eq!(general_options().chain(own_options()).filter(|other| other.key() == option.key()).count(), 1);
    }
    // A key is read before its puzzle is known, so puzzles that share one must declare it alike but for its help.
    let without_help = |option: &OptionSpec| format!("{option:?}").replace(&format!("{:?}", option.help()), "");
    for option in own_options() {
        let first = own_options().find(|other| other.key() == option.key()).unwrap();
        assert_eq!(without_help(option), without_help(first));
    }
}

#[test]
fn every_option_is_documented() {
    let (requests, command_line) = (include_str!("../docs/requests.md"), include_str!("../docs/command-line.md"));
    let words: Vec<&str> = command_line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').collect();
    for option in general_options().chain(own_options()) {
        let flag = format!("--{}", option.key().replace('_', "-"));
        assert!(requests.contains(&format!("`{}`", option.key())), "docs/requests.md lacks {}", option.key());
        assert!(
            option.is_positional() || option.key() == "fingerprint" || words.contains(&flag.as_str()),
            "docs/command-line.md lacks {flag}"
        );
    }
}
