//! Whole requests. Any text is read, and an object is also answered, without files.
#![no_main]

use serde_json::Value;
use wavemeet::request::Request;
use wavemeet_fuzz::ask;

libfuzzer_sys::fuzz_target!(|input: &str| {
    drop(Request::from_json(input));
    if let Ok(request @ Value::Object(_)) = serde_json::from_str(input) {
        ask(request);
    }
});
