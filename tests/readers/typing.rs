//! States as people type them, repeated options, and answers that a person can act on.

use serde_json::{Value, json};
use wavemeet::puzzles::{Notation, Perm, PermRules};
use wavemeet::request::{Controls, Format, Request, Session};

use crate::run::{Run, run};

#[test]
fn every_way_to_type_a_state_gives_the_same_state() {
    let ways: [(Value, &str, &[&str]); 6] = [
        (json!({"puzzle": "lock"}), "409", &["4 0 9", "4-0-9", "[4, 0, 9]", "(4,0,9)", "4\n0\n9", " 409 "]),
        (
            json!({"puzzle": "switches"}),
            "110/001",
            &["1 1 0/0 0 1", "110 001", "##.\n..#\n", "[[1,1,0],[0,0,1]]", "[\"##.\", \"..#\"]"],
        ),
        (
            json!({"puzzle": "slide"}),
            "1,2,3/4,0,5/7,8,6",
            &[
                "1 2 3 4 0 5 7 8 6",
                "1,2,3,4,0,5,7,8,6",
                "123/4x5/786",
                "123405786",
                "1 2 3\n4 _ 5\n7 8 6",
                "1,2,3/4,9,5/7,8,6",
                "[1,2,3,4,0,5,7,8,6]",
            ],
        ),
        (
            json!({"puzzle": "perm", "rules": "pancake"}),
            "2,4,1,3",
            &["2 4 1 3", "2-4-1-3", "[2, 4, 1, 3]", "(2 4 1 3)", "2;4;1;3"],
        ),
        (json!({"puzzle": "perm", "rules": "pancake"}), "2,-1,1", &["2 -1 1", "[2,-1,1]"]),
        (json!({"puzzle": "grid", "map": ["..", ".."]}), "1,0", &["1 0", "[1, 0]", "(1 0)"]),
    ];
    for (mut request, usual, typed) in ways {
        (request["census"], request["max_depth"]) = (json!(true), json!(0));
        for text in typed {
            request["start"] = json!(text);
            let read = run(request.clone());
            assert_eq!((read.field("farthest"), &*read.messages), (json!([usual]), ""), "{text:?}");
        }
    }
    run(json!({"puzzle": "lock", "start": "12-34-56", "census": true})).assert_refused("has \"-\" on wheel 3");
    run(json!({"puzzle": "slide", "start": "1 2 0 4 5 3"})).assert_refused("write its rows as in");
    assert_eq!(
        run(json!({"puzzle": "slide", "start": "[[1,2,0,3]]"})).field("path"),
        json!(["[[1,2,0,3]]", "[[1,2,3,0]]"])
    );
    run(json!({"puzzle": "perm", "rules": "pancake", "start": "(1,2)(3,4)"})).assert_refused("cycle notation");
    run(json!({"puzzle": "switches", "start": "111111111"})).assert_says("square of 3 × 3");
    assert_eq!(
        run(json!({"puzzle": "switches", "start": "01/10", "masks": ["####", "0,1,1,0"]})).field("moves"),
        json!(["#1"])
    );
    let marks = run(json!({"puzzle": "lock", "symbols": "#.", "pairs": ["#. .#", "# mine", "#comment here", ".. .#"]}));
    assert_eq!(Value::from_iter(marks.answers().iter().map(|answer| answer["distance"].clone())), json!([2, 1]));
}

#[test]
fn cubes_are_read_by_their_stickers_and_turned_in_every_way() {
    let (cube, small) =
        (Perm::<u128>::new(&PermRules::cube3()).unwrap(), Perm::<u64>::new(&PermRules::cube2()).unwrap());
    let after_r = "UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB";
    let in_colours =
        String::from_iter(after_r.chars().map(|face| "URFDLB ".find(face).map(|at| b"wrgyob/"[at] as char).unwrap()));
    for stickers in [after_r, &in_colours] {
        assert_eq!(cube.parse(stickers).unwrap(), cube.scramble("R").ok());
    }
    assert_eq!(small.parse("UFUF RRRR FDFD DBDB LLLL UBUB").unwrap(), small.scramble("R").ok());
    assert!(cube.parse(&after_r.replacen("UUF", "UFU", 1)).unwrap_err().to_string().contains("is no piece"));

    // Two rotations that cancel send the face turns between them by way of the stickers.
    let mut random = fastrand::Rng::with_seed(4);
    let faces = Vec::from_iter((0..40).map(|_| random.choice(cube.move_names()).unwrap().as_str())).join(" ");
    let pairs = [
        (&*format!("x x' {faces}"), &*faces),
        ("M x", "R L`"),
        ("Rw x'", "L"),
        ("u y'", "D"),
        ("S z'", "F' B"),
        ("E y", "U D'"),
        ("y R y'", "B"),
    ];
    for (turned, plain) in pairs {
        assert_eq!(cube.scramble(turned), cube.scramble(plain), "{turned}");
    }
    assert_eq!(small.scramble("L x"), small.scramble("R"));
}

#[test]
fn repeated_options_add_up() {
    let distance = |request: Request| Session::new().answer(&request, &Controls::new()).distance();
    let ends = |puzzle, start: &str, goal: &str| Request::new(puzzle).with("start", start).with("goal", goal);
    assert_eq!(
        distance(ends("words", "cat", "cog").with_each("list", [["cat", "cog"], ["[\"cot\",", "\"gnu\"]"]])),
        Some(2)
    );
    assert_eq!(distance(ends("lock", "0", "5").with_each("dead_file", [["1"], ["9"]])), None);
    assert_eq!(distance(ends("switches", "11", "00").with_each("masks", [["10"], ["01"]])), Some(2));
    assert_eq!(
        distance(ends("graph", "3", "a").with_each("edges", [["a 1", "b 1"], ["p sp 3 1", "a 3 1 1"]])),
        Some(2)
    );
    assert_eq!(
        distance(ends("grid", "0,0", "0,2").with("map", ["0,-1,0", "0,1,0", "0,0,0"]).with_each("wall", ["-1", "1"])),
        Some(6)
    );
    assert_eq!(
        distance(
            Request::new("grid").with("map", ["A..B.E"]).with_each("from_cells", ["B", "A"]).with("to_cells", "E")
        ),
        Some(2)
    );
    assert_eq!(distance(ends("lock", "0", "9").with_each("turn", ["both", "up"])), Some(9));
}

#[test]
fn text_answers_can_be_acted_on() {
    let grid = |more: Value| {
        let mut request = json!({"puzzle": "grid", "map": ["...#.", "##.##"], "start": "0,0", "goal": "1,2"});
        request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        request
    };
    for (request, wanted) in [
        (grid(json!({})), "right 2, down\n"),
        (grid(json!({"hint": true})), "0,1  right\n"),
        (grid(json!({"all": true})), "0,2 → 1,2    (right 2, down)\n"),
        (grid(json!({"check": ["0,0 -> 0,1 -> 1,2"]})), "step 2 is no move, from 0,1 to 1,2"),
        (grid(json!({"goal": "1,0"})), "the goal is on a wall"),
        (grid(json!({"dead": "1,2"})), "the goal is dead"),
        (grid(json!({"distances": true})), " 0 1 2 # ·\n"),
        (grid(json!({"distances": true})), "--distances takes no goal"),
        (grid(json!({"census": true, "max_depth": 1})), "in the last level counted: 0,1"),
        (json!({"puzzle": "words", "start": "cat", "goal": "qqq"}), "the goal is not in the list"),
        (json!({"puzzle": "words", "start": "cat", "goal": "dog", "check": ["cat cxt dog"]}), "from cat to cxt"),
        (json!({"puzzle": "lock", "start": "00", "goal": "19", "hint": true}), "09  2-\n10  1+\n"),
    ] {
        let run = Run::new(&request, Format::Text);
        assert!((run.messages + &run.output).contains(wanted), "{wanted:?} is not in {}", run.output);
    }
}

#[test]
fn a_session_names_keys_as_keys() {
    let message = |request: Request| Session::new().answer(&request, &Controls::new()).message().unwrap().to_owned();
    let request = Request::new("lock").with("max_depth", "a --count b");
    assert_eq!(message(request), "\"max_depth\" takes a whole number, not \"a --count b\"");
}
