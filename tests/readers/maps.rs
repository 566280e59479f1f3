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
        (".,.,#,.\n\n.,#,.\n", "line 3: the row has 3 cells"),
        ("..1.\n.1..\n....\nmy maze\n", "is text"),
        ("3 9\n..1.\n.1..\n", "declares 3 × 9"),
        ("P1 2 2 0 1 0", "has fewer"),
        ("P1 99999 2 0", "a map has 1 to 32768"),
        ("NaN,0,1,0\n0,1,0,0\n0,0,0,0\n", "line 1: the cell \"NaN\""),
        ("0,255\n255,0\n", "the cell \"255\""),
        ("0 -1\n-1 0\n", "the cell \"-1\""),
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
fn walls_that_were_not_named_are_refused() {
    read("..X\n...\n", None).assert_refused("if \"X\" is a wall");
    run(json!({"puzzle": "grid", "map": [".~X"], "costs": "~=2", "show_map": true}))
        .assert_refused("if \"X\" is a wall");
    assert_eq!(read("..X\n", Some("#")).field("distances"), json!([[0, 1, 2]]));
    assert_eq!(read("...\n...\n", None).messages, "");
}

#[test]
fn maps_as_programs_write_them() {
    let digits = [
        "{0, 0, 1, 0},\n{0, 1, 0, 0},\n{0, 0, 0, 0},\n",
        "int maze[3][4] = {\n  {0, 0, 1, 0}, // top\n  {0, 1, 0, 0},\n  {0, 0, 0, 0}\n};\n",
        "[[0. 0. 1. 0.]\n [0. 1. 0. 0.]\n [0. 0. 0. 0.]]\n",
        "array([[0, 0, 1, 0],\n       [0, 1, 0, 0],\n       [0, 0, 0, 0]], dtype=int8)\n",
        "let maze = vec![vec![0, 0, 1, 0], vec![0, 1, 0, 0], vec![0, 0, 0, 0]];",
        "M = [0 0 1 0; 0 1 0 0; 0 0 0 0];",
        "[0, 0, 1, 0],\n[0, 1, 0, 0],\n[0, 0, 0, 0],\n",
        "maze = ['0010', '0100', '0000']",
        "17,17,1,2,\n2,1,2,2,\n2,2,2,2\n",
        ",0,1,0\n0,1,0,0\n0,0,0,0\n",
        r#"{"layers": [{"width": 4, "data": [2, 2, 1, 2, 2, 1, 2, 2, 2, 2, 2, 2]}]}"#,
    ];
    assert_all(&digits, Some("1"));
    let characters = [
        "maze = [['.', '.', '#', '.'],  # top\n        ['.', '#', '.', '.'],\n        ['.', '.', '.', '.']]\n",
        "\"  # \",\n\" #  \",\n\"    \",\n",
        "MAZE = \"\"\"\n..#.\n.#..\n....\n\"\"\"\n",
        "P1\n# a maze\n4 3\n0010 0100\n0 0 0 0\n",
        "P2 4 3 255 255 200 9 255 255 0 255 255 255 255 255 255",
        "P4 4 3\n @\0",
    ];
    assert_all(&characters, None);
    assert_all(&["⬜️⬜⬛️⬜️\n⬜️⬛⬜️⬜️\n⬜️⬜️⬜️⬜️\n"], Some("⬛️"));
    assert!(digits.iter().all(|contents| read(contents, Some("1")).messages.is_empty()));
    assert!(characters.iter().all(|contents| read(contents, None).messages.is_empty()));
}

#[test]
fn what_is_skipped_gets_a_warning() {
    for (contents, warning) in [
        ("3 4\n..#.\n.#..\n....\n", "sizes"),
        ("4\n3\n..#.\n.#..\n....\n", "sizes"),
        ("Level one\n\n..#.\n.#..\n....\n", "title"),
    ] {
        let read = read(contents, None);
        assert_eq!(read.field("distances"), field(), "{contents:?}");
        read.assert_says(warning);
    }
    let shown = |map: &str, format: Option<&str>| {
        run(json!({"puzzle": "grid", "map": [map], "show_map": true, "format": format})).field("rows")
    };
    assert_eq!(shown("  ####\n  #   \n  ####", Some("characters")), json!(["..####", "..#...", "..####"]));
    assert_eq!(shown("#E#\n   \n#S#", None), json!(["#.#", "...", "#.#"]));
    assert_eq!(shown("#E#\n\n#S#", Some("characters")), json!(["#.#", "...", "#.#"]));
    assert_eq!(shown("  ##\n###  #\n#    #", None), json!(["..##..", "###..#", "#....#"]));
}

#[test]
fn a_png_has_a_wall_where_it_is_dark_and_opaque() {
    let (mut file, [dark, light, clear]) = (Vec::new(), [[20, 0, 90, 255], [250, 250, 0, 255], [0; 4]]);
    let mut encoder = png::Encoder::new(&mut file, 4, 3);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [light, clear, dark, light, light, dark, clear, light, light, light, light, light];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    let read =
        |bytes: &[u8]| with_file(json!({"puzzle": "grid", "start": "0,0", "distances": true}), "map", "map", bytes);
    assert_eq!(read(&file).field("distances"), field());
    read(&file[..45]).assert_refused("the PNG is damaged");
}

#[test]
fn water_is_joined_only_to_water() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..30 {
        let rows = Vec::from_iter(
            (0..9).map(|_| String::from_iter((0..12).map(|_| random.choice(['.', '.', 'W', 'W', 'S', '@']).unwrap()))),
        );
        let (map, (row, column)) = (
            format!("type octile\nheight 9\nwidth 12\nmap\n{}", rows.join("\n")),
            (random.usize(..9), random.usize(..12)),
        );
        let walls = if rows[row].as_bytes()[column] == b'W' { "@.S" } else { "@W" };
        let request = |octile: bool| json!({"puzzle": "grid", "map": [map], "start": format!("{row},{column}"), "octile": octile});
        for (octile, key, value) in
            [(false, "distances", json!(true)), (true, "distances", json!(true)), (true, "goal", json!("4,5"))]
        {
            let mut request = request(octile);
            request[key] = value;
            let whole = run(request.clone());
            request["wall"] = json!(walls);
            let layer = run(request);
            assert!(["distances", "cost"].iter().all(|name| whole.field(name) == layer.field(name)), "{map}");
        }
    }
}

#[test]
fn two_readings_are_both_named() {
    for (contents, wall, cause) in [
        ("  ####\n  #  #\n  ####\n", None, "a margin or open cells"),
        ("#E#\n\n#S#\n", None, "a row of open cells or no row"),
        ("..#\n.#\n....\n", None, "rows differ in length"),
        ("# # #\n#   #\n# # #\n", None, "stand between cells"),
        ("3 2\n0 1\n0 0\n1 0\n", Some("1"), "its size or a row"),
        ("0,1,2,3,4\n1,2,3,4,5\n", Some("9"), "number the columns or be a row"),
        ("0,2,0\n0,5,0\n", Some("255"), "--wall 2,5,5"),
        ("0,5,0\n0,-2147483643,0\n", Some("5"), "flipped"),
        (r#"{"starts": [[0, 0]], "grid": [[0, 1]]}"#, Some("1"), "\"starts\" or \"grid\"; pick one with --layer"),
    ] {
        read(contents, wall).assert_refused(cause);
    }
}

#[test]
fn other_forms_are_refused_by_name() {
    for (contents, name) in [
        ("P3 1 1 255 0 0 0", "colour Netpbm"),
        (r#"{"__header__": {"app": "LDtk"}, "levels": [[0]]}"#, "LDtk"),
        (r#"{"orientation": "hexagonal", "layers": []}"#, "hexagons"),
        (r#"{"layers": [{"type": "tilelayer", "width": 1, "data": "AQAAAA=="}]}"#, "Base64"),
        (r#"{"layers": [{"type": "tilelayer", "width": 2, "data": [0, 0, 1, 0]}],}"#, "trailing comma"),
        ("[[[0, 1]], [[1, 0]]]", "LAYER,ROW,COL"),
    ] {
        read(contents, Some("1")).assert_refused(name);
    }
}

#[test]
fn walls_may_be_a_range_of_numbers_or_greys() {
    assert_all(&["0,0,20,0\n0,40,0,0\n0,41,0,19\n", "P2 4 3 255 0 0 20 0 0 40 0 0 0 41 0 19"], Some("20-40"));
    assert_all(&["0,0,3,0\n0,2,0,0\n0,0,0,0\n", "00-0\n0400\n0030\n"], Some("2-4"));
    read("P1 1 1 0", Some("#")).assert_refused("grey values");
}

#[test]
fn a_tiled_layer_is_found_in_its_group_and_without_its_flip_bits() {
    let layer =
        |name: &str, data: Value| json!({"type": "tilelayer", "name": name, "width": 4, "height": 3, "data": data});
    let walls = layer("walls", json!([0, 0, 5, 0, 0, 0xa000_0005u32, 0, 0, 0, 0, 0, 0]));
    let map = json!({"layers": [layer("ground", json!([5; 12].to_vec())), {"type": "group", "layers": [walls]}]});
    let ask = |layer: Option<&str>| {
        run(json!({"puzzle": "grid", "map": map, "layer": layer, "wall": 5, "start": "0,0", "distances": true}))
    };
    assert_eq!(ask(Some("walls")).field("distances"), field());
    ask(None).assert_refused("\"ground\" or \"walls\" with --layer");
    ask(Some("roof")).assert_refused("no layer of tiles named");
}

#[test]
fn a_tiled_map_of_hexagons_has_their_moves() {
    for (axis, index, name) in
        [("y", "odd", "odd-r"), ("y", "even", "even-r"), ("x", "odd", "odd-q"), ("x", "even", "even-q")]
    {
        let layers = json!([{"type": "tilelayer", "width": 4, "data": [0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0]}]);
        let map = json!({"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "layers": layers});
        let drawn = json!({"puzzle": "grid", "start": "0,0", "distances": true, "moves": format!("hex-{name}"), "map": ["..#.", ".#..", "...."]});
        let distances = read(&map.to_string(), Some("1")).field("distances");
        assert!(distances == run(drawn).field("distances") && distances != field());
    }
}

#[test]
fn voxels_are_json_three_deep() {
    let ask = |map: &str, more: Value| {
        let mut request = json!({"puzzle": "grid", "map": [map], "start": "0,0,0", "distances": true});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        run(request)
    };
    let (cave, wanted) = ("[[[0, 1], [1, 0]], [[0, 0], [1, 0]]]", json!([[[0, null], [null, 4]], [[1, 2], [null, 3]]]));
    assert_eq!(ask(cave, json!({"wall": "1"})).field("distances"), wanted);
    assert_eq!(ask(&format!(r#"{{"cave": {cave}}}"#), json!({"wall": "1"})).field("distances"), wanted);
    assert_eq!(ask(r##"[[".#", "#."], ["..", "#."]]"##, json!({"format": "voxels"})).field("distances"), wanted);
    assert_eq!(ask("[[[1, 5]], [[2, 1]]]", json!({"costs": "values"})).field("distances"), json!([[[0, 5]], [[2, 3]]]));
    assert_eq!(
        ask(cave, json!({"wall": "1", "clear_wall": ["0,0,1"]})).field("distances")[0],
        json!([[0, 1], [null, 2]])
    );

    ask("[[[0, 1], [0, 0]], [[0, 1]]]", json!({"wall": "1"})).assert_refused("layer 1 has 1 row");
    ask("[[[[0]]], [[[1]]]]", json!({"wall": "1"})).assert_refused("more than one character");
    for (key, value) in
        [("moves", json!(8)), ("wrap", json!(true)), ("octile", json!(true)), ("corners", json!("clear"))]
    {
        ask(cave, json!({"wall": "1", key: value})).assert_refused(&format!("--{key}"));
    }
}
