//! twsearch's puzzle files and scramble files.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

const RING: &str = "# three pieces;Name Ring;Set P 3 3;Solved;P;1 2 3;End;Move A;P;2 1 3;1 0 0;End;Move B;P;1 3 2;End";

fn ask(rules: &str, mut request: Value) -> Run {
    request["puzzle"] = json!("perm");
    with_file(request, "rules", "a.tws", rules.replace(';', "\n"))
}

fn after(rules: &str, moves: &str) -> Value {
    ask(rules, json!({"scramble": moves})).field("path")[0].clone()
}

#[test]
fn a_move_gives_orientations_by_source_and_a_transformation_by_destination() {
    assert_eq!(after(RING, "A"), "1:0,0:1,2:0");
    let same = "Set P 3 3;StartState;P;0 1 2;0 0 0;End;MoveTransformation A;P;1 0 2;0 1 0;End";
    assert_eq!(after(same, "A"), "1:0,0:1,2:0");
    assert_eq!(after(&format!("\u{feff}{}", RING.replace(';', " # why\r\n\r\n\t")), "A"), "1:0,0:1,2:0");
}

#[test]
fn equal_numbers_are_alike_and_a_question_mark_is_any_orientation() {
    let states = |solved| ask(&RING.replace("1 2 3", solved), json!({"census": true})).field("states");
    assert_eq!([states("1 2 3"), states("1 2 3;? ? ?"), states("4 4 9;? ? 0")], [162, 6, 9]);
}

#[test]
fn rotations_and_aliases_are_for_scrambles_and_a_sequence_is_a_move() {
    let rules = format!("{};Move Pv;P;2 3 1;End;MoveAlias roll Pv", RING.replace(";1 0 0", ""));
    let distance = |rules: &str, only: Value| ask(rules, json!({"scramble": "roll", "only": only}));
    assert_eq!(distance(&rules, json!(null)).field("distance"), 2);
    assert_eq!(distance(&rules, json!("roll")).field("distance"), 1);
    assert_eq!(distance(&format!("{rules};MoveSequence C roll roll"), json!(null)).field("moves"), json!(["C"]));
    distance(&rules, json!("Pv")).assert_refused("is a rotation");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (old, new, cause) in [
        ("Move B", "Illegal P 1 2;Move B", "line 13: Illegal is not supported"),
        ("2 1 3", "2 2 3", "each of its 3 numbers once"),
        ("2 1 3", "1 0 2", "line 10: a piece here is a number from 1"),
        ("1 0 0", "1 0", "has 3 pieces, but this line has 2"),
        ("1 0 0", "3 0 0", "is below 3"),
        ("1 0 0", "? 0 0", "cannot have ?"),
        ("1 2 3", "1 1 2;? 0 0", "all have ? or none"),
        ("Move B;P", "Move B;Q", "\"Q\" is neither a set"),
        ("Move B", "Move A", "two moves named"),
        ("1 3 2;End", "1 3 2", "has no End"),
        ("Move B", "MoveSequence C C;Move B", "defined by itself"),
    ] {
        ask(&RING.replace(old, new), json!({"census": true})).assert_refused(cause);
    }
}

#[test]
fn each_entry_of_a_scramble_file_is_answered() {
    let answers = |rules: &str, file: &str| {
        let answers = ask(rules, json!({"scrambles": Vec::from_iter(file.split(';'))})).answers();
        Value::from_iter(answers.iter().map(|answer| json!([answer["id"], answer["distance"]])))
    };
    let blocks = "ScrambleAlg one;A;B;End;Scramble two;P;1 3 2;End;ScrambleState bad;P;1 2 3;End;ScrambleState it;P;1 0 2;0 1 0;End";
    assert_eq!(answers(RING, blocks), json!([["one", 2], ["two", 1], ["bad", null], ["it", 1]]));
    assert_eq!(answers(RING, "# today;1. A B;;2) B;C"), json!([["A B", 2], ["B", 1], ["C", null]]));
    ask(RING, json!({"scrambles": ["CPOS abc"]})).assert_refused("\"CPOS\" is not supported");
    run(json!({"puzzle": "perm", "rules": "cube2", "scrambles": ["R"], "scramble": "U"})).assert_refused("--scramble");
}
