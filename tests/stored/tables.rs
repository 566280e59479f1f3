use std::fs;

use super::{ask, assert_refused};

#[test]
fn every_puzzle_answers_from_its_table() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), "..#.\n.#..\n....\n").unwrap();
    fs::write(folder.path().join("edges"), "a b\nb c\nc a\nc d\n").unwrap();
    let questions = [
        ("words", "qold", "warm"),
        ("lock --turn up --dead 0001 --dead-matching 13", "0000", "2905"),
        ("switches", "111/111/111", "000/000/000"),
        ("grid --map map", "0,0", "0,3"),
        ("graph --edges edges --directed", "b", "a"),
        ("slide", "5,4,3/2,1,0", "1,2,3/4,5,0"),
        ("slide", "4,1,3/2,0,5", "1,2,3/4,5,0"),
        ("perm --rules pancake", "3,1,4,0,2", "0,1,2,3,4"),
    ];
    for (puzzle, start, goal) in questions {
        assert_eq!(ask(folder.path(), &format!("{puzzle} --to {goal} --save-table t"))["status"], "complete");
        for question in ["", "--hint", "--all", "--max-depth 1"] {
            let searched = ask(folder.path(), &format!("{puzzle} {start} {goal} {question}"));
            let looked_up = ask(folder.path(), &format!("{puzzle} {start} {goal} {question} --table t"));
            for field in ["status", "distance", "count", "paths", "next"] {
                assert_eq!(looked_up[field], searched[field], "{puzzle} {question}: {looked_up}");
            }
            assert!(looked_up["method"] == "table" || looked_up["status"] == "unreachable", "{looked_up}");
        }
    }
}

#[test]
fn a_table_that_does_not_fit_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let (refused, path) =
        (|arguments, cause| assert_refused(&ask(folder.path(), arguments), cause), folder.path().join("t"));
    ask(folder.path(), "lock --to 000000 --dead 000001 --save-table t");
    refused("lock 123456 000000 --dead 000001 --turn up --table t", "other rules");
    refused("lock 12345 00000 --dead 00001 --table t", "other rules");
    refused("lock 123456 000002 --dead 000001 --table t", "other goals");
    refused("lock 123456 000000 --table t", "other dead states");
    refused("lock 123456 000000 --table missing", "missing");

    let (question, bytes) = ("lock 999999 000000 --dead 000001 --table t", fs::read(&path).unwrap());
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    refused(question, "damaged or cut");
    fs::write(&path, [&bytes[..100_000], &vec![0; bytes.len() - 100_200], &bytes[bytes.len() - 200..]].concat())
        .unwrap();
    refused(question, "damaged or cut");

    let mut newer = bytes;
    newer[12] += 1;
    let checksum = xxhash_rust::xxh3::xxh3_64(&newer[..56]);
    newer[56..64].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&path, newer).unwrap();
    refused(question, "newer format version");

    fs::write(&path, "my notes").unwrap();
    refused(question, "not this kind");
    refused("lock --to 00 --save-table t", "not this kind");
    assert_eq!(fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn a_start_that_cannot_reach_the_goal_does_not_spoil_a_table() {
    let folder = tempfile::tempdir().unwrap();
    // The second goal is too long to be ranked.
    let long = |first: &str| format!("{first}{}", ",b".repeat(39));
    for (goal, near, apart) in [
        ("0,0,1,1".to_owned(), "1,0,1,0".to_owned(), ["0,1,1,1".to_owned(), "0,1,2,3".to_owned()]),
        (long("a,b"), long("b,a"), [long("a,a"), long("a,c")]),
    ] {
        let ask = |question: &str| ask(folder.path(), &format!("perm --rules pancake --to {goal} {question}"));
        assert_eq!(ask("--save-table t")["status"], "complete");
        for start in apart {
            assert_eq!(ask(&format!("{start} --table t"))["reason"], "invariant", "{start}");
            assert_refused(&ask(&format!("{start} --table missing")), "missing");
            let both = ask(&format!("{start} --from {near} --table t"));
            assert!(both["method"] == "table" && both["distance"] == ask(&near)["distance"], "{both}");
        }
        assert_refused(&super::ask(folder.path(), &format!("perm --rules lrx {near} {goal} --table t")), "other rules");
    }
}
