//! Files of pairs, and Moving AI scenarios.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::ask_about_file;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    ask_about_file(json!({"puzzle": "grid", "map": ["..#", "...", "#.."]}), "pairs", input);
    ask_about_file(json!({"puzzle": "words", "list": ["cat", "cot", "dot"]}), "pairs", input);
});
