//! Hunspell dictionaries: an affix file, a line of `%%`, and the stems.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_files, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(cut) = input.windows(3).position(|three| three == b"%%\n") else { return };
    let request = json!({"puzzle": "words", "stats": true, "length": pick(&[None, Some(4)], input)});
    ask_about_files(request, "list", &[("x.dic", &input[cut + 3..]), ("x.aff", &input[..cut])]);
});
