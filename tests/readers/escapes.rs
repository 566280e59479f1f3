//! Control characters in users' text come out as text, and cannot drive a terminal.

use serde_json::{Value, json};
use wavemeet::request::Format;

use crate::run::{Run, run};

const RED: &str = "\u{1b}[31m\u{9b}\u{202e}";

#[track_caller]
fn assert_escaped(request: &Value) {
    let Run { output, messages, .. } = Run::new(request, Format::Text);
    let all = output + &messages;
    assert!(all.contains(r"\u{1b}") && !all.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{request}: {all:?}");
}

#[test]
fn in_messages() {
    let requests = [
        json!({"puzzle": RED}),
        json!({RED: 1}),
        json!({"puzzle": "lock", "start": RED, "census": true}),
        json!({"puzzle": "lock", "start": "0", "census": true, "dead_file": [RED]}),
        json!({"puzzle": "lock", "pairs": [format!("0 {RED}")]}),
        json!({"puzzle": "words", "stats": true, "list": ["cat", RED]}),
        json!({"puzzle": "words", "stats": true, "list": format!("no such file {RED}")}),
        json!({"puzzle": "grid", "start": "0,0", "census": true, "map": [[RED]]}),
        json!({"puzzle": "perm", "rules": "cube2", "scramble": RED}),
    ];
    requests.iter().for_each(assert_escaped);
}

#[test]
fn in_text_answers() {
    let graph = || json!({"puzzle": "graph", "edges": [format!("a {RED}")], "start": "a", "goal": RED});
    assert_escaped(&graph());
    for question in ["all", "hint", "census", "distances", "trace"] {
        let mut request = graph();
        request[question] = json!(true);
        assert_escaped(&request);
    }
    assert_escaped(&json!({"puzzle": "graph", "edges": graph()["edges"], "pairs": [format!("a {RED}")]}));
    assert_escaped(&json!({"puzzle": "perm", "rules": {"moves": {RED: [1, 0]}}, "start": "1,0"}));
    assert_eq!(run(graph()).field("path"), json!(["a", RED]));
}
