//! Generator files, KPuzzle definitions and move sequences.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

/// Three pieces in a ring. Each gains a quarter twist on its way round.
fn ring() -> Value {
    json!({
        "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 4}],
        "defaultPattern": {"A": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
        "moves": {"R": {"A": {"permutation": [1, 2, 0], "orientationDelta": [1, 0, 0]}}},
    })
}

fn census(rules: Value) -> Run {
    run(json!({"puzzle": "perm", "rules": rules, "census": true}))
}

/// The state that a sequence leads to.
#[track_caller]
fn scrambled(rules: Value, scramble: &str) -> Value {
    let request = json!({"puzzle": "perm", "rules": rules, "scramble": scramble, "sample": 1, "at": 0});
    run(request).field("samples")[0].clone()
}

#[test]
fn generators() {
    let contents = "\u{feff}// mine\r\n{\"moves\": {\"left\": [1, 2, 0]}}\r\n";
    let request = |inverses| json!({"puzzle": "perm", "start": "1,2,0", "inverses": inverses});
    assert_eq!(with_file(request(false), "rules", "rules", contents).field("moves"), json!(["left", "left"]));
    assert_eq!(with_file(request(true), "rules", "rules", contents).field("moves"), json!(["left'"]));
}

#[test]
fn bad_generators_are_named() {
    census(json!({"moves": {"a": [1, 2, 3]}})).assert_refused("move \"a\" is not a permutation");
    census(json!({"moves": {"a": [1, 0], "b": [1, 2, 0]}})).assert_refused("move \"b\" has 3 places");
    census(json!({"a": [1, 0]})).assert_refused("no \"moves\"");
}

#[test]
fn a_twist_belongs_to_the_place_that_a_piece_enters() {
    assert_eq!(scrambled(ring(), "R"), "1:1,2:0,0:0");
    assert_eq!(scrambled(ring(), "R2"), "2:1,0:0,1:1");
    assert_eq!(census(ring()).field("states"), 12);
}

#[test]
fn an_orientation_mod_travels_with_its_piece() {
    let with_moduli = |moduli| {
        let mut puzzle = ring();
        puzzle["defaultPattern"]["A"]["orientationMod"] = moduli;
        puzzle
    };
    assert_eq!(scrambled(with_moduli(json!([0, 1, 2])), "R9"), "0:3,1:0,2:1");
    assert_eq!(census(with_moduli(json!([2, 2, 1]))).field("states"), 6);
    census(with_moduli(json!([3, 0, 0]))).assert_refused("orientationMod");
}

#[test]
fn derived_moves_come_in_any_order() {
    let mut puzzle = ring();
    puzzle["derivedMoves"] = json!({"T": "Rv2 R’", "Rv": "R2"});
    assert_eq!(scrambled(puzzle.clone(), "T"), "0:1,1:1,2:1");
    puzzle["derivedMoves"] = json!({"T": "S", "S": "T2"});
    census(puzzle).assert_refused("defined by itself");
}

#[test]
fn an_old_definition_is_refused_as_such() {
    let mut puzzle = ring();
    puzzle["orbits"] = json!({"A": {"numPieces": 3, "orientations": 4}});
    census(puzzle).assert_refused("old versions");
}

#[test]
fn sequences() {
    let cube = |scramble| scrambled(json!("cube3"), scramble);
    for same in ["RUR'U'", "R, U, R’, U´", "[R, U]", "[R: U] U3", "(U R U' R')'", "R U // half\nR3 U'"] {
        assert_eq!(cube(same), cube("R U R' U'"), "{same}");
    }
    assert_ne!(cube("R U"), cube("U R"));
    for (scramble, cause) in [("R Q", "\"Q\""), ("(R U", "not closed"), ("R99999999999", "cannot read")] {
        run(json!({"puzzle": "perm", "rules": "cube3", "scramble": scramble})).assert_refused(cause);
    }
}
