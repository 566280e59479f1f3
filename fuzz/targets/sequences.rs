//! Move sequences, and a grid's own steps.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::ask;

libfuzzer_sys::fuzz_target!(|input: &str| {
    ask(json!({"puzzle": "perm", "rules": "cube3", "scramble": input, "method": "bfs", "max_depth": 1}));
    ask(json!({"puzzle": "perm", "rules": "pancake", "scramble": input, "to": "0,1,2,3"}));
    ask(json!({"puzzle": "grid", "map": ["..#", "...", "#.."], "moves": input, "start": "0,0", "goal": "2,2"}));
});
