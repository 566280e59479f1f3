//! KPuzzle definitions.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let request = json!({"puzzle": "perm", "census": true, "metric": pick(&["half", "quarter"], input)});
    ask_about_file(request, "rules", input);
});
