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
    assert_eq!((answer.field("cost"), answer.field("method")), (json!(125), json!("algebra")));
}

#[test]
fn sizes_make_a_state_numbers_with_commas() {
    let dials =
        |start: &str, sizes: Value| run(json!({"puzzle": "lock", "start": start, "goal": "12,0,37", "sizes": sizes}));
    for start in ["0,0,0", "0 0 0", "00-00-00", "(0, 0, 0)", "[0,0,0]"] {
        assert_eq!(dials(start, json!(40)).field("path")[15], "12,0,37", "{start}");
    }
    assert_eq!(dials("0,0,0", json!("13,1,300")).field("distance"), 38);
    assert_eq!(dials("0,0,0", json!([13, 1, 38])).field("distance"), 2);
    dials("0,0,0", json!("40,40")).assert_refused("has 3 wheels, but --sizes has 2 sizes");
    dials("0,0,0", json!(30)).assert_refused("\"37\" on wheel 3, which goes from 0 to 29");
    dials("000", json!(40)).assert_refused("\"000\" on wheel 1");
    ["0", "0-39", "", "4e9"].into_iter().for_each(|sizes| dials("0,0,0", json!(sizes)).assert_refused("--sizes takes"));
    let huge = vec!["0"; 1000].join(",");
    run(json!({"puzzle": "lock", "start": huge, "goal": huge, "sizes": 1_000_000})).assert_refused("limit is 16,384");
}

#[test]
fn only_allowed_states_are_entered() {
    let words = |text: &str| {
        with_file(
            json!({"puzzle": "lock", "symbols": "abc", "start": "aa", "goal": "bb"}),
            "allowed_file",
            "words",
            text,
        )
    };
    assert_eq!(words("aa\nca\ncb\nbb\n").field("distance"), 3);
    assert_eq!(words("aa\nbb\n").field("reason"), "exhausted");
    assert_eq!(words("ab\nbb\n").field("reason"), "start_blocked");
    let dictionary = words("# words\r\na\r\naa\r\nab\r\nabc\r\n\"bb\",\r\nzz\r\n");
    assert_eq!(dictionary.field("distance"), 2);
    dictionary.assert_says("--allowed-file has 3 entries that are no");
    words("AA\nBB\n").assert_refused("--allowed-file holds no state of this puzzle");
}

#[test]
fn tied_wheels_need_no_search() {
    let (zeros, goal) = ("0".repeat(64), "3141592653589793238462643383279502884197169399375105820974944592");
    // Under any run, half the gaps between neighbours rise by 5, and a path orders the rises and the falls.
    let runs = run(lock(6, json!({"goal": "505050", "span": 6, "count": true})));
    assert_eq!((runs.field("distance"), runs.field("count")), (json!(15), json!((20 * 756_756u64.pow(2)).to_string())));
    for (span, dead) in [(3, json!([])), (64, json!([])), (3, json!([format!("1{}", &zeros[1..])]))] {
        assert_eq!(run(lock(64, json!({"goal": goal, "span": span, "dead": dead}))).field("method"), "algebra");
    }
    let even = run(lock(40, json!({"goal": "1".repeat(40), "turns": [vec!["2"; 40].join(" ")]})));
    assert_eq!(even.field("reason"), "invariant");
    let census = run(json!({"puzzle": "switches", "start": (["0000000"; 7].join("/")), "census": true}));
    assert_eq!((census.field("states"), &census.field("levels")[2]), (json!(1u64 << 49), &json!(49 * 48 / 2)));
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
