//! Edge lists.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (directed, header) = (pick(&[false, true], input), pick(&[false, false, true], input));
    let request = json!({"puzzle": "graph", "start": "a", "distances": true, "directed": directed, "header": header});
    ask_about_file(request, "edges", input);
});
