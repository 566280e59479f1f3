//! Files of one state a line: dead states, masks and paths to check.

use serde_json::json;

use crate::run::{run, with_file};

#[test]
fn dead_states() {
    for contents in ["01\n10", "# mine\r\n01 # one\r\n\r\n 10\r\n", "sep=,\n\"01\",,\n,,\n'10',,\n", r#"["01", 10]"#] {
        let request = json!({"puzzle": "lock", "start": "00", "census": true, "max_depth": 1});
        assert_eq!(with_file(request, "dead_file", "dead", contents).field("levels"), json!([1, 2]), "{contents:?}");
    }
}

#[test]
fn a_symbol_comes_before_a_comment() {
    let request =
        json!({"puzzle": "lock", "symbols": "a#b", "start": "aa", "goal": "#a", "dead_file": ["#a", "# mine"]});
    assert_eq!(run(request).field("reason"), "goal_blocked");
}

#[test]
fn a_state_may_be_a_json_array() {
    let grid = json!({"puzzle": "grid", "map": ["..."], "start": "0,0", "census": true, "dead_file": [[0, 2]]});
    assert_eq!(run(grid).field("states"), 2);
    let slide = json!({"puzzle": "slide", "start": "1,2/0,3", "check": [[[1, 2], [0, 3]], [[1, 2], [3, 0]]]});
    assert_eq!(run(slide).field("optimal"), true);
}

#[test]
fn masks() {
    let request = || json!({"puzzle": "switches", "start": "01/10"});
    assert_eq!(with_file(request(), "masks", "masks", "# two\r\n11/11\r\n\"01/10\"\r\n").field("moves"), json!(["#2"]));
    with_file(request(), "masks", "masks", "11/11\n\n110\n").assert_refused("line 3");
}

#[test]
fn a_path_to_check() {
    let request = || json!({"puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog"});
    assert_eq!(with_file(request(), "check", "path", "CAT\r\n\r\ncot,\r\ncog\r\ndog").field("optimal"), true);
    assert_eq!(with_file(request(), "check", "path", "cat\ncot\ndog\n").field("step"), 2);
}
