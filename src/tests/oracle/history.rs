//! A seeded stream of requests to one session, against a fresh session for each.

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::puzzles::{KINDS, Puzzle};
use crate::request::{Controls, Request, Session};

const LIMITS: [&str; 4] = ["max_memory", "max_states", "max_depth", "timeout"];

/// A six-wheel lock, on which tables are large enough to meet a limit and searches are guided.
fn large_lock(random: &mut Rng) -> (Value, Vec<String>) {
    let mut state = || (0..6).map(|_| *random.choice(&['0', '0', '1', '2', '9']).unwrap()).collect();
    (json!({"puzzle": "lock"}), std::iter::repeat_with(&mut state).take(5).collect())
}

/// Requests about a few puzzles and a few states of each, so that ends, dead states and whole requests come again.
fn stream(seed: u64, length: usize) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    let few_states = |Puzzle { keys, states, .. }| (keys, states.into_iter().take(5).collect());
    let mut puzzles: Vec<(Value, Vec<String>)> = KINDS.iter().map(|kind| few_states(kind(&mut random))).collect();
    puzzles.push(large_lock(&mut random));
    let mut requests: Vec<Value> = Vec::new();
    while requests.len() < length {
        let (mut request, states) = random.choice(&puzzles).unwrap().clone();
        let mut draw = |counts: &[usize]| -> Vec<&String> {
            (0..*random.choice(counts).unwrap()).map(|_| random.choice(&states).unwrap()).collect()
        };
        let [from, to, dead, walk] = [&[1, 1, 2][..], &[1], &[0, 0, 1], &[2]].map(&mut draw);
        (request["from"], request["to"], request["dead"]) = (json!(from), json!(to), json!(dead));
        let (key, value) = match random.u8(..9) {
            0..=2 => ("hint", json!(true)),
            3 => ("check", json!(walk)),
            4 => ("count", json!(true)),
            5 => ("no_path", json!(true)),
            6 => ("sample", json!(2)),
            _ => ("no_path", json!(false)),
        };
        (request[key], request["at"]) = (value, json!((key == "sample").then_some(2)));
        let has_index = ["graph", "grid", "words"].map(Value::from).contains(&request["puzzle"]);
        for _ in 0..random.u8(1..4) {
            let mut request = request.clone();
            request["index"] = json!((key == "no_path" && has_index && random.u8(..4) == 0).then_some(true));
            let values = [1 << random.u8(12..22), 1 << random.u8(..12), random.u32(..6)].map(Value::from);
            let limit = random.usize(..8);
            if let Some(key) = LIMITS.get(limit) {
                request[key] = values.get(limit).cloned().unwrap_or(json!(0.0002));
            }
            requests.push(request);
        }
    }
    requests
}

/// The answer without the fields that may depend on history.
fn ask(session: &Session, request: &Value) -> Value {
    let mut line = Vec::new();
    session.answer(&Request::from_json(&request.to_string()), &Controls::new()).write_json(&mut line).unwrap();
    let mut answer: Value = serde_json::from_slice(&line).unwrap();
    answer.as_object_mut().unwrap().retain(|key, _| !["method", "visited", "seconds", "warnings"].contains(&&**key));
    answer
}

/// Asserts that `session` answers as a fresh one does, and says whether it was stopped.
fn check(session: &Session, request: &Value) -> bool {
    let (answer, fresh) = (ask(session, request), ask(&Session::new(), request));
    let mut unlimited = request.clone();
    unlimited.as_object_mut().unwrap().retain(|key, _| !LIMITS.contains(&&**key));
    let truth = ask(&Session::new(), &unlimited);
    for answer in [&answer, &fresh] {
        if answer["status"] == "stopped" {
            let distance = truth["distance"].as_u64().unwrap_or(u64::MAX);
            assert!(answer["lower_bound"].as_u64().unwrap() <= distance, "{request}: {answer}");
        } else {
            assert_eq!(answer["distance"], truth["distance"], "{request}");
        }
    }
    if answer["status"] != "stopped" && fresh["status"] != "stopped" {
        assert_eq!(answer, fresh, "{request}");
    }
    answer["status"] == "stopped"
}

#[test]
fn a_session_answers_as_a_fresh_one_does() {
    for seed in 0..12 {
        let session = Session::new();
        let stopped = stream(seed, 300).iter().filter(|request| check(&session, request)).count();
        assert!((5..200).contains(&stopped), "{stopped} were stopped");
    }
}

#[test]
fn so_does_one_that_a_hosts_pool_shares() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    for seed in 100..106 {
        let (session, requests) = (Session::new(), stream(seed, 300));
        let stopped =
            pool.install(|| requests.par_iter().with_max_len(1).filter(|request| check(&session, request)).count());
        assert!((5..200).contains(&stopped), "{stopped} were stopped");
    }
}
