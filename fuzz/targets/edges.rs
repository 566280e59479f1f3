//! Graphs: edge lists, adjacency lists, JSON, DIMACS, Matrix Market and Pajek. The seeds have each signature.
#![no_main]

use serde_json::json;
use wavemeet_fuzz::{ask_about_file, pick};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (directed, header) = (pick(&[false, true], input), pick(&[false, false, true], input));
    let columns = pick(&[None, None, None, Some("2,1"), Some("source,target,3")], input);
    let format = pick(&[None, None, None, None, None, Some("adjacency"), Some("edges")], input);
    let request = json!({"puzzle": "graph", "columns": columns, "format": format, "start": "1", "distances": true, "directed": directed, "header": header});
    ask_about_file(request, "edges", input);
});
