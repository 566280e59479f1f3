//! Limits hold on awkward input. Each of these would run for minutes, or take gigabytes, if one leaked.
#![cfg(feature = "puzzles")]

use std::time::Duration;

use serde_json::{Value, json};
use wavemeet::request::{Controls, Format, Request, run_command};

/// The exit status and the answers.
fn run_with(request: &Value, controls: &Controls) -> (u8, Vec<Value>) {
    let (request, mut lines) = (Request::from_json(&request.to_string()), Vec::new());
    let status = run_command(&request, controls, Format::Json, &mut lines, &mut std::io::sink()).unwrap();
    (status, serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect())
}

fn ask(request: Value) -> Value {
    run_with(&request, &Controls::new()).1.remove(0)
}

#[test]
fn a_hosts_time_limit_covers_all_pairs() {
    let pairs = vec!["000000000000 555555555555"; 10_000];
    let request = json!({"puzzle": "lock", "pairs": pairs, "method": "bfs", "no_path": true});
    let (status, answers) = run_with(&request, &Controls::new().timeout(Duration::from_millis(50)));
    assert!(status == 3 && answers.len() < pairs.len());
    assert!(answers.iter().all(|answer| answer["reason"] == "time"));
    assert_eq!(ask(json!({"puzzle": "lock", "pairs": ["0 1"], "timeout": 60}))["distance"], 1);
}
