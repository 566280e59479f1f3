//! What the fuzz targets share: small limits, a scratch file, and the checks that every answer must pass.
//!
//! Fuzzed input never names a file. It is the contents of the scratch file, or goes to a request that may open none.

use std::time::Duration;

use serde_json::{Value, json};
use wavemeet::request::{Answer, Controls, Format, Request, Session, run_command};

fn controls() -> Controls<'static> {
    Controls::new().timeout(Duration::from_millis(50)).max_memory(32 << 20).screen(80, 24)
}

fn limited(mut request: Value) -> Request {
    request["threads"] = json!(1);
    request["max_states"] = json!(500);
    Request::from_json(&request.to_string())
}

/// Answers a request that may open no file.
pub fn ask(request: Value) -> Answer {
    let answer = Session::new().answer(&limited(request), &controls().without_files());
    let (mut json, mut text) = (Vec::new(), Vec::new());
    answer.write_json(&mut json).expect("a vector takes any bytes");
    answer.write_text(&mut text).expect("a vector takes any bytes");
    check_json(&json);
    check_text(&text);
    answer
}

/// Runs a command whose `key` names a file that holds `contents`. No other key may name a file.
pub fn ask_about_file(request: Value, key: &str, contents: &[u8]) {
    ask_about_files(request, key, &[("input", contents)]);
}

/// The same for files of these names in one folder. `key` names the first.
pub fn ask_about_files(mut request: Value, key: &str, files: &[(&str, &[u8])]) {
    let folder = tempfile::tempdir().expect("there is room for a scratch folder");
    for (name, contents) in files {
        std::fs::write(folder.path().join(name), contents).expect("there is room for a scratch file");
    }
    request[key] = json!(folder.path().join(files[0].0));
    let request = limited(request);
    for (format, check) in [(Format::Json, check_json as fn(&[u8])), (Format::Text, check_text)] {
        let (mut answers, mut messages) = (Vec::new(), Vec::new());
        run_command(&request, &controls(), format, &mut answers, &mut messages).expect("a vector takes any bytes");
        check(&answers);
        check_text(&messages);
    }
}

fn check_json(answers: &[u8]) {
    for line in answers.split_inclusive(|&byte| byte == b'\n') {
        let answer: Value = serde_json::from_slice(line).expect("each answer is a line of JSON");
        assert!(answer["status"].is_string(), "no status in {answer}");
    }
}

fn check_text(text: &[u8]) {
    let text = std::str::from_utf8(text).expect("text is UTF-8");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "a control character in {text:?}");
}

/// One of `choices`, picked by the input's length so that the input stays an ordinary file.
pub fn pick<T: Clone>(choices: &[T], input: &[u8]) -> T {
    choices[input.len() % choices.len()].clone()
}
