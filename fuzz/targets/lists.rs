//! Word lists, in any encoding and layout.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let column = pick(&[None, None, None, Some("2"), Some("word")], input);
    let request = json!({"puzzle": "words", "stats": true, "column": column, "no_names": pick(&[false, true], input)});
    ask_about_file(request, "list", input);
});
