//! twsearch's files: a puzzle, and after a line of `%%` its scrambles.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::ask_about_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let (rules, request) = match text.split_once("%%\n") {
        Some((rules, scrambles)) => (rules, json!({"puzzle": "perm", "scrambles": Vec::from_iter(scrambles.lines())})),
        None => (&*text, json!({"puzzle": "perm", "census": true})),
    };
    ask_about_file(request, "rules", rules.as_bytes());
});
