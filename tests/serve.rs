//! `wavemeet serve`, as a program that holds it open sees it.
#![cfg(feature = "cli")]

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

const MAX_REQUEST: usize = 16 << 20;

struct Server {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavemeet"));
        let mut child = command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    /// Input stays open, so this returns only if the answer is flushed.
    fn ask(&mut self, request: &Value) -> Value {
        self.send(format!("{request}\n").as_bytes());
        self.receive()
    }

    /// Asserts that a line is refused for this cause, and that the next request is served.
    fn refuses(&mut self, line: &[u8], cause: &str) -> Value {
        self.send(&[line, b"\n"].concat());
        let answer = self.receive();
        assert_eq!(answer["status"], "error", "{answer}");
        assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
        assert_eq!(self.ask(&json!({"puzzle": "lock", "start": "00", "goal": "19"}))["distance"], 2);
        answer
    }

    /// Closes the input, and returns the answers that are still to come.
    fn finish(mut self) -> Vec<Value> {
        drop(self.child.stdin.take());
        let rest = self.answers.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

#[test]
fn answers_in_order_with_ids() {
    let cases = [
        (json!({"id": 1, "puzzle": "lock", "start": "0000", "goal": "0202"}), "found"),
        (json!({"id": "b", "puzzle": "slide", "start": "2,1/3,0"}), "unreachable"),
        (json!({"id": [3, {"of": 5}], "puzzle": "lock", "start": "00", "goal": "55", "max_depth": 3}), "stopped"),
        (json!({"puzzle": "switches", "start": "000", "census": true}), "complete"),
        (json!({"id": 5, "puzzle": "lock", "start": "0x", "goal": "00"}), "error"),
    ];
    let mut server = Server::start();
    // Blank lines are not requests, and the last request needs no line break.
    server.send(cases.each_ref().map(|(request, _)| request.to_string()).join("\r\n\n  \n").as_bytes());
    let answers = server.finish();
    assert_eq!(answers.len(), cases.len());
    for ((request, status), answer) in cases.iter().zip(&answers) {
        assert_eq!((answer.get("id"), &answer["status"]), (request.get("id"), &json!(status)));
    }
}

#[test]
fn survives_bad_requests() {
    let mut server = Server::start();
    server.refuses(b"cold warm", "not a JSON object");
    server.refuses(b"[1, 2]", "not a JSON object");
    server.refuses(br#"{"puzzle": "lock", "start": "#, "not a JSON object");
    server.refuses(b"{\"puzzle\": \"\xff\"}", "not UTF-8");
    server.refuses(br#"{"puzzle": "chess"}"#, "no puzzle");
    server.refuses(br#"{"puzzle": "lock", "max_depth": -1}"#, "whole number");
    server.refuses(br#"{"puzzle": "lock", "start": "0", "census": true, "hint": true}"#, "two questions");
    assert_eq!(server.refuses(br#"{"colour": "red", "id": 9}"#, "colour")["id"], 9);
    assert!(server.finish().is_empty());
}

#[test]
fn takes_requests_up_to_the_size_limit() {
    let mut server = Server::start();
    let mut line = br#"{"puzzle": "lock", "start": "0", "goal": "3"}"#.to_vec();
    line.resize(MAX_REQUEST, b' ');
    server.send(&[&line[..], b"\n"].concat());
    assert_eq!(server.receive()["distance"], 3);
    for length in [MAX_REQUEST + 1, 2 * MAX_REQUEST + 5] {
        line.resize(length, b' ');
        server.refuses(&line, "16 MiB");
    }
    assert!(server.finish().is_empty());
}

#[test]
fn refuses_pairs_and_standard_input() {
    let mut server = Server::start();
    server.refuses(br#"{"puzzle": "lock", "pairs": ["00 11"]}"#, "pairs");
    server.refuses(br#"{"puzzle": "words", "start": "a", "goal": "b", "list": "-"}"#, "standard input");
    server.refuses(br#"{"puzzle": "lock", "start": "0", "goal": "1", "check": "-"}"#, "standard input");
    assert!(server.finish().is_empty());
}

/// A file that has only just changed is never kept, so these are dated in the past.
fn write_dated(path: &Path, text: &str, seconds: u64) {
    let mut file = File::create(path).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
}

#[test]
fn keeps_a_file_until_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.txt");
    let request = json!({"puzzle": "words", "list": list, "start": "cat", "goal": "dog"});
    let mut server = Server::start();

    // Only an answer that reads the file warns of the entry that it skips.
    write_dated(&list, "cat\ncot\ncog\ndog\nit's\n", 1_000_000);
    for is_read in [true, false] {
        let answer = server.ask(&request);
        assert_eq!(answer["path"], json!(["cat", "cot", "cog", "dog"]));
        assert_eq!(answer.get("warnings").is_some(), is_read);
    }

    write_dated(&list, "cat\ncot\ndot\ndog\nit's\n", 2_000_000);
    assert_eq!(server.ask(&request)["path"], json!(["cat", "cot", "dot", "dog"]));

    std::fs::remove_file(&list).unwrap();
    server.refuses(request.to_string().as_bytes(), "list.txt");
    assert!(server.finish().is_empty());
}

#[test]
fn repeated_hints_come_from_a_table() {
    let mut server = Server::start();
    for (turn, start) in ["0000", "5555", "0203", "9191", "0202", "7310"].into_iter().enumerate() {
        let mut request = json!({"puzzle": "lock", "start": start, "goal": "0202", "hint": true,
                                 "dead": ["0201", "0101", "0102", "1212", "2002"]});
        let auto = server.ask(&request);
        request["method"] = "bfs".into();
        let searched = server.ask(&request);
        assert_eq!(auto["method"] == "table", turn > 0, "{auto}");
        assert_eq!((&searched["status"], &searched["method"]), (&json!("found"), &json!("bfs")));
        assert_eq!((&auto["distance"], &auto["next"]), (&searched["distance"], &searched["next"]));
    }
    assert!(server.finish().is_empty());
}

#[test]
fn a_pattern_that_matches_no_state_is_named() {
    let mut server = Server::start();
    let cases = [
        (json!({"puzzle": "lock", "start": "00", "goal": "22"}), "^9", "01 "),
        (json!({"puzzle": "lock", "start": "0".repeat(40), "goal": "0".repeat(40)}), "9{40}", "9{41}"),
        (json!({"puzzle": "switches", "start": "01/10"}), "^11/11$", "111"),
        (json!({"puzzle": "switches", "start": "012", "states": 3}), "222", "3"),
        (json!({"puzzle": "words", "list": ["hot", "dot", "dog"], "start": "hot", "goal": "dot"}), "g$", "^o"),
        (json!({"puzzle": "grid", "map": ["..#", "..."], "start": "0,0", "goal": "0,1"}), "^1,2", "^2,"),
        (json!({"puzzle": "slide", "start": "1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15"}), "^15,", "16"),
        (json!({"puzzle": "perm", "rules": "pancake", "start": "2,1,3"}), "^3", "4"),
        (json!({"puzzle": "graph", "edges": ["a b", "b c"], "start": "a", "goal": "b"}), "c", "d"),
    ];
    for (mut request, matching, unmatched) in cases {
        for key in ["dead_matching", "to_matching"] {
            request[key] = json!([matching]);
            assert_eq!(server.ask(&request).get("warnings"), None, "{request}");
            request[key] = json!([matching, unmatched]);
            let warning = format!("\"{key}\": the pattern \"{unmatched}\" matches no state");
            assert_eq!(server.ask(&request)["warnings"], json!([warning]), "{request}");
            request[key] = Value::Null;
        }
        (request["goal"], request["to_matching"]) = (Value::Null, json!(unmatched));
        assert_eq!(server.ask(&request)["reason"], "goal_blocked", "{request}");
    }
}

#[test]
fn a_start_gets_the_same_note_under_either_key() {
    let mut server = Server::start();
    for key in ["start", "from"] {
        let answer = server.ask(&json!({"puzzle": "perm", "rules": "pancake", key: "213"}));
        assert!(answer["warnings"][0].as_str().unwrap().contains("is a single piece"), "{answer}");
    }
}
