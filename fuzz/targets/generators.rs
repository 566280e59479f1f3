//! Files of generators.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let request = json!({"puzzle": "perm", "start": "2,0,1", "inverses": pick(&[false, true], input)});
    ask_about_file(request, "rules", input);
});
