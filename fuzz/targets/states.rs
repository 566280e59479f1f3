//! Every puzzle's states: the input's lines are a start, a goal, and a dead file. A path that is found must read back.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::ask;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let lines: Vec<&str> = input.lines().collect();
    let puzzles = [
        json!({"puzzle": "words", "list": ["cat", "cot", "coat", "côt"], "edits": true}),
        json!({"puzzle": "lock"}),
        json!({"puzzle": "switches"}),
        json!({"puzzle": "grid", "map": ["..#", "...", "#.."]}),
        json!({"puzzle": "slide", "method": "bfs"}),
        json!({"puzzle": "perm", "rules": "lrx"}),
        json!({"puzzle": "perm", "rules": "cube3", "only": "U", "method": "bfs"}),
        json!({"puzzle": "perm", "rules": "cube2", "only": "U", "method": "bfs"}),
    ];
    for mut request in puzzles {
        request["start"] = json!(lines.first());
        request["goal"] = json!(lines.get(1));
        request["dead_file"] = json!(lines.get(2..));
        let answer = ask(request.clone());
        if let Some(path) = answer.path() {
            request["check"] = path.collect();
            assert_eq!(ask(request).message(), None);
        }
    }
});
