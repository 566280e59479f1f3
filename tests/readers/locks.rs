//! A lock's turns, patterns, and the counts of a huge census.

use serde_json::{Value, json};
use wavemeet::request::Format;

use crate::run::{Run, run, with_file};

fn turns(text: &str) -> Run {
    with_file(json!({"puzzle": "lock", "start": "000", "goal": "192"}), "turns", "turns", text)
}

fn lock(wheels: usize, mut keys: Value) -> Value {
    (keys["puzzle"], keys["start"]) = (json!("lock"), json!("0".repeat(wheels)));
    keys
}

#[test]
fn turns_are_read_as_people_write_them() {
    for text in [
        "1 -1 0\n0 0 2\n",
        "\u{feff}# two turns\r\n+1\t-1\t0\r\n\r\n 0  0  2  # the last wheel",
        "1,-1,0,\n0,0,2,\n,,,\n",
        "\"1\";\"−1\";\"0\"\n0.0;0.0;2.0\n",
        "(1, -1, 0)\n(0, 0, 2)\n",
        "[[1, -1, 0], [0, 0, 2]]",
    ] {
        let mut moves: Vec<String> = serde_json::from_value(turns(text).field("moves")).unwrap();
        moves.sort();
        assert_eq!(moves, ["1+,2-", "3+2"], "{text}");
    }
}

#[test]
fn a_bad_mechanism_is_refused_with_its_cause() {
    turns("1 0 0\n1 1\n").assert_refused("line 2: \"1 1\" has 2 numbers, but the lock has 3 wheels");
    turns("1 0.5 0\n").assert_refused("\"0.5\" is no whole number");
    turns("# nothing\n").assert_refused("holds no turn");
    for (wheels, keys, cause) in [
        (3, json!({"span": 0}), "cannot be 0"),
        (3, json!({"span": 2, "turns": ["1 0 0"]}), "--span does not go with --turns"),
        (3, json!({"turns": ["1 0 0"], "costs": "1,2,3"}), "1 turn, but 3 costs"),
        (1024, json!({"span": 1024}), "131,072"),
        (3, json!({"dead_matching": ["1", "(1"]}), "\"(1\" is malformed: unclosed group"),
        (3, json!({"to_matching": "[2-1]"}), "\"[2-1]\" is malformed"),
        (64, json!({"dead_matching": "[0-4].{30}$"}), "too large an automaton"),
    ] {
        let mut request = lock(wheels, keys);
        request["goal"] = request["start"].clone();
        run(request).assert_refused(cause);
    }
    run(json!({"puzzle": "slide", "start": "1,2/3,0", "method": "diagram"})).assert_refused("goes with a lock");
    run(json!({"puzzle": "switches", "start": "012", "states": 11})).assert_refused("2 to 10");
    run(json!({"puzzle": "switches", "start": "013", "states": 3})).assert_refused("a light is 0 to 2");
}

#[test]
fn a_run_costs_what_its_dearest_wheel_does() {
    assert_eq!(run(lock(3, json!({"goal": "111", "span": 2, "costs": "1,2.5,4"}))).field("cost"), 5);
    let stiff = json!({"goal": "5".repeat(20), "span": 2, "costs": (["1,2.5"; 10].join(","))});
    let answer = run(lock(20, stiff));
    assert_eq!((answer.field("cost"), answer.field("method")), (json!(125), json!("diagram")));
}

#[test]
fn counts_above_2_to_the_53_are_strings() {
    let census = |wheels| run(lock(wheels, json!({"census": true, "symbols": "01"})));
    assert_eq!((census(53).field("states"), &census(53).field("levels")[1]), (json!(1u64 << 53), &json!(53)));
    assert_eq!(
        (census(54).field("states"), &census(54).field("levels")[1]),
        (json!("18014398509481984"), &json!("54"))
    );
    let text = Run::new(&lock(200, json!({"census": true})), Format::Text).output;
    assert!(text.lines().count() < 50 && text.contains("1.000 × 10^200 states in 1,001 levels"), "{text}");
}

#[test]
fn a_pattern_replaces_the_default_goal() {
    let answer = run(json!({"puzzle": "switches", "start": "000", "to_matching": "^101$"}));
    assert_eq!(answer.field("distance"), 2);
}
