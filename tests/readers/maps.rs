//! Maps as characters, tables, JSON and Moving AI files.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

fn read(contents: &str, wall: Option<&str>) -> Run {
    with_file(json!({"puzzle": "grid", "start": "0,0", "distances": true, "wall": wall}), "map", "map", contents)
}

fn field() -> Value {
    json!([[0, 1, null, 7], [1, null, 5, 6], [2, 3, 4, 5]])
}

#[track_caller]
fn assert_all(forms: &[&str], wall: Option<&str>) {
    for contents in forms {
        let read = read(contents, wall);
        assert_eq!(read.answers()[0]["distances"], field(), "{contents:?}: {}", read.messages);
    }
}

#[test]
fn characters() {
    let forms = [
        "..#.\n.#..\n....",
        "\u{feff}\r\n..#.  \r\n.#..\r\n....\r\n\r\n",
        "  ..#.\n  .#..\n  ....\n",
        ". . # .\n. # . .\n. . . .\n",
        "  # \n #  \n    \n",
        "```\n..#.\n.#..\n....\n```\n",
        "··#·\n·#··\n····\n",
        "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.G@.\r\n.T..\r\n..S.\r\n",
    ];
    assert_all(&forms, None);
    assert_all(&["..█.\n.X..\n....\n"], Some("X█"));
    assert_all(&["..|.\n.|..\n....\n"], Some("|"));
}

#[test]
fn tables_of_characters() {
    let forms = [
        ".,.,#,.\n.,#,.,.\n.,.,.,.\n",
        ",,#,\n,#,,\n,,,\n",
        "\t\t#\t\n\t#\t\t\n\t\t\t\n",
        ".,.,#,.,\n.,#,.,.,\n.,.,.,.,\n,,,,\n",
        "sep=;\nMy maze;;;\n;;;\n.;.;#;.\n.;#;.;.\n.;.;.;.\n",
    ];
    assert_all(&forms, None);
}

#[test]
fn digits() {
    let forms = [
        "0010\n0100\n0000\n",
        "0 0 1 0\n0 1 0 0\n0 0 0 0\n",
        "a,b,c,d\n0,0,1,0\n0,1,0,0\n0,0,0,0\n",
        ",0,1,2,3\n0,0,0,1,0\n1,0,1,0,0\n2,0,0,0,0\n",
        "0.0e+00 0.0e+00 1.0e+00 0.0e+00\n0.0e+00 1.0e+00 0.0e+00 0.0e+00\n0.0 0.0 0.0 0.0\n",
        "FALSE,FALSE,TRUE,FALSE\nFALSE,TRUE,FALSE,FALSE\nFALSE,FALSE,FALSE,FALSE\n",
        "[[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]",
        "// mine\n{\"name\": \"x\", \"grid\": [\"0010\", \"0100\", \"0000\"]}",
    ];
    assert_all(&forms, Some("1"));
    for contents in forms {
        read(contents, None).assert_refused("--wall");
    }
}

#[test]
fn a_mark_among_empty_cells_is_no_header() {
    assert_eq!(read("S,,\n1,1,\n", Some("1")).field("distances"), json!([[0, 1, 2], [null, null, 3]]));
}

#[test]
fn a_map_in_a_request() {
    for map in [json!(["0010", "0100", "0000"]), json!([[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]])] {
        let answer = run(json!({"puzzle": "grid", "start": "0,0", "distances": true, "wall": 1, "map": map}));
        assert_eq!(answer.field("distances"), field());
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    let faults = [
        ("..#.\n\n.#.\n", "line 3: the row has 3 cells"),
        ("NaN,0,1,0\n0,1,0,0\n0,0,0,0\n", "line 1: the cell \"NaN\""),
        ("0,255\n255,0\n", "line 1: the cell \"255\""),
        ("0 -1\n-1 0\n", "line 1: the cell \"-1\""),
        (".,.,#,seen\n.,#,.,seen\n", "line 1: the cell \"seen\""),
        ("[[0, 0], [0]]", "row 2"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n", "declares 3 × 2"),
        ("\n", "holds no map"),
    ];
    for (contents, cause) in faults {
        read(contents, Some("1")).assert_refused(cause);
    }
}

#[test]
fn a_mark_that_no_cell_shows_gets_a_warning() {
    run(json!({"puzzle": "grid", "map": ["S.#"], "from_cells": "S", "to_cells": "e"})).assert_says("shows \"e\"");
}

#[test]
fn walls_that_were_not_named_get_a_warning() {
    read("..X\n...\n", None).assert_says("if \"X\" is a wall");
    assert_eq!(read("...\n...\n", None).messages, "");
}
