//! Maps: characters, tables, arrays, Moving AI and images. The seeds have each signature.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let wall = pick(&[None, Some("1"), Some("█#")], input);
    let marks = pick(&[None, Some("S")], input);
    let format = pick(&[None, None, None, Some("characters"), Some("table")], input);
    let request = json!({"puzzle": "grid", "format": format, "start": "0,0", "distances": true, "wall": wall, "from_cells": marks});
    ask_about_file(request, "map", input);
});
