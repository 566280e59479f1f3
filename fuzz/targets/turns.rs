//! A lock's turns, and the same text as a pattern.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask, ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (method, no_wrap) = (pick(&["auto", "diagram"], input), pick(&[true, false, false], input));
    let mut request = json!({"puzzle": "lock", "start": "000", "goal": "192", "method": method, "no_wrap": no_wrap});
    ask_about_file(request.clone(), "turns", input);
    request["dead_matching"] = json!(String::from_utf8_lossy(input));
    ask(request);
});
