//! No answer depends on what a session was asked before, or on whose threads ask it.
#![cfg(feature = "puzzles")]

use rayon::prelude::*;
use serde_json::{Value, json};
use wavemeet::request::{Controls, Request, Session};

fn ask(session: &Session, request: &Value) -> Value {
    let mut line = Vec::new();
    session.answer(&Request::from_json(&request.to_string()), &Controls::new()).write_json(&mut line).unwrap();
    serde_json::from_slice(&line).unwrap()
}

fn merged(mut request: Value, more: &Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

#[test]
fn a_table_built_on_the_side_proves_no_bound() {
    let dead_start = json!({"puzzle": "lock", "from": ["000001", "999999"], "dead": "999999", "goal": "000000"});
    for (request, distance) in [
        (merged(json!({"hint": true}), &dead_start), 1),
        (merged(json!({"check": ["000001", "000000"]}), &dead_start), 1),
        (json!({"puzzle": "lock", "start": "100211", "goal": "000000", "hint": true, "max_memory": "700K"}), 5),
    ] {
        let session = Session::new();
        (0..3).for_each(|_| assert_eq!(ask(&session, &request)["distance"], distance, "{request}"));
    }
}

#[test]
fn the_jobs_of_a_hosts_pool_can_share_one_index() {
    let request = json!({"puzzle": "words", "edits": true, "start": "cold", "goal": "warm", "threads": 3});
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for _ in 0..3 {
        let (session, request) = (Session::new(), merged(json!({"timeout": 30}), &request));
        let is_right = |_| ask(&session, &request)["distance"] == 4;
        assert!(pool.install(|| (0..2000).into_par_iter().with_max_len(1).all(is_right)));
    }
}

#[test]
fn the_path_does_not_depend_on_the_memory_that_is_left() {
    for (start, goal) in [("000000", "345432"), ("918273", "564736"), ("00000", "54545")] {
        let request = json!({"puzzle": "lock", "start": start, "goal": goal, "method": "bidirectional"});
        let path = |memory| ask(&Session::new(), &merged(json!({"max_memory": memory}), &request))["path"].clone();
        assert!(path("1G").is_array());
        assert_eq!([path("3M"), path("20M")], [path("1G"), path("1G")]);
    }
}
