//! A request's keys and values.

use serde_json::{Value, json};
use wavemeet::request::{Controls, Request, Session};

use crate::run::{Run, run};

fn lock_with(key: &str, value: Value) -> Run {
    run(json!({"puzzle": "lock", "start": "00", "goal": 55, "method": "bfs", key: value}))
}

#[test]
fn numbers_as_people_write_them() {
    for depth in [json!(10), json!(10.0), json!("1e1"), json!("1_0"), json!(null)] {
        assert_eq!(lock_with("max_depth", depth).field("distance"), 10);
    }
    assert_eq!(lock_with("max_depth", json!("9")).field("reason"), "depth");
    for size in ["64M", "64 MiB", "0.5gb"] {
        assert_eq!(lock_with("max_memory", json!(size)).field("distance"), 10);
    }
}

#[test]
fn a_bad_value_names_its_option() {
    lock_with("max_depth", json!(-1)).assert_refused("--max-depth takes a whole number");
    lock_with("timeout", json!("NaN")).assert_refused("--timeout takes a number of seconds");
    lock_with("max_memory", json!("lots")).assert_refused("--max-memory takes a size");
    lock_with("count", json!("yes")).assert_refused("--count takes true or false");
    lock_with("depth", json!(1)).assert_refused("no option \"depth\"");
    lock_with("max-depth", json!(1)).assert_refused("keys have _ for -");
}

#[test]
fn an_error_carries_an_id_that_comes_after_it() {
    let (request, mut line) = (Request::from_json("{\"what\": 1, \"id\": [1,\r\n2]}"), Vec::new());
    Session::new().answer(&request, &Controls::new()).write_json(&mut line).unwrap();
    assert_eq!(line.iter().filter(|&&byte| byte == b'\n').count(), 1);
    let answer: Value = serde_json::from_slice(&line).unwrap();
    assert_eq!((&answer["id"], &answer["status"]), (&json!([1, 2]), &json!("error")));
}
