//! Each stated limit, at it and just past it.

use serde_json::{Map, Value, json};

use crate::run::{Run, gzip, run, with_file};

const MIB: usize = 1 << 20;

#[track_caller]
fn assert_limit(limit: usize, cause: &str, attempt: impl Fn(usize) -> Run) {
    let at_limit = attempt(limit);
    assert_eq!(at_limit.exit, 0, "{}", at_limit.messages);
    attempt(limit + 1).assert_refused(cause);
}

fn numbers(count: usize) -> String {
    (0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

#[test]
fn wheels_and_symbols() {
    assert_limit(1024, "1024 wheels", |n| {
        run(json!({"puzzle": "lock", "start": "0".repeat(n), "goal": "0".repeat(n)}))
    });
    assert_limit(4096, "4096 symbols", |n| {
        run(json!({"puzzle": "lock", "symbols": String::from_iter(('一'..).take(n)), "start": "一", "goal": "丁"}))
    });
}

#[test]
fn switches_and_presses() {
    assert_limit(16_384, "limit is 16384", |n| {
        run(json!({"puzzle": "switches", "start": "1".repeat(n), "masks": ["1".repeat(n)], "method": "bfs"}))
    });
    assert_limit(16_384, "limit is 16384", |n| {
        run(json!({"puzzle": "switches", "start": "1", "masks": vec!["1"; n], "method": "bfs"}))
    });
}

#[test]
fn letters() {
    let ladder = |n: usize| {
        let [start, goal] = ["a", "é"].map(|first| first.to_owned() + &"ü".repeat(n - 1));
        run(json!({"puzzle": "words", "list": [start, goal], "start": start, "goal": goal}))
    };
    for letters in [64, 65, 256] {
        assert_eq!(ladder(letters).field("distance"), 1);
    }
    ladder(257).assert_refused("limit is 256");
    ladder(257).assert_says("skipped 2 entries of more than 256 letters");
}

#[test]
fn rows_of_a_trace() {
    assert_limit(100_000, "at most 100000 rows", |n| {
        run(json!({"puzzle": "lock", "start": "0", "goal": "5", "trace": true, "limit": n}))
    });
}

#[test]
fn cells_of_a_sliding_puzzle() {
    assert_limit(25, "limit is 25", |n| {
        let row = format!("[[{}]]", numbers(n));
        run(json!({"puzzle": "slide", "start": row, "goal": row}))
    });
}

#[test]
fn places_and_moves() {
    assert_limit(1024, "limit is 1024", |n| run(json!({"puzzle": "perm", "rules": "lrx", "start": numbers(n)})));
    assert_limit(1024, "1 to 1024", |n| {
        run(json!({"puzzle": "perm", "rules": {"moves": {"a": Vec::from_iter((0..n).rev())}}, "start": numbers(n)}))
    });
    assert_limit(1024, "1024 moves", |n| {
        let moves: Map<String, Value> = (0..n).map(|name| (format!("m{name}"), json!([1, 0]))).collect();
        run(json!({"puzzle": "perm", "rules": {"moves": moves}, "start": "1,0"}))
    });
}

fn one_orbit(pieces: usize, orientations: usize) -> Run {
    let rules = json!({
        "orbits": [{"orbitName": "A", "numPieces": pieces, "numOrientations": orientations}],
        "defaultPattern": {"A": {"pieces": Vec::from_iter(0..pieces)}},
        "moves": {"R": {"A": {"permutation": Vec::from_iter((0..pieces).rev()), "orientationDelta": vec![1; pieces]}}},
    });
    run(json!({"puzzle": "perm", "rules": rules, "scramble": "R", "metric": "quarter", "method": "bfs"}))
}

#[test]
fn pieces_orientations_and_bits_of_a_kpuzzle() {
    assert_limit(256, "256 orientations", |n| one_orbit(2, n));
    assert_limit(1024, "may have 1024", |n| one_orbit(n, 1));
    assert_limit(64, "limit is 16384", |n| one_orbit(1024, n));
}

#[test]
fn length_and_nesting_of_a_sequence() {
    let scramble = |moves: String| run(json!({"puzzle": "perm", "rules": "lrx", "to": "0,1,2", "scramble": moves}));
    assert_limit(65_536, "65536 bytes", |n| scramble(" ".repeat(n)));
    assert_limit(64, "64 deep", |n| scramble("(".repeat(n) + &")".repeat(n)));
}

#[test]
fn steps_and_their_reach() {
    let walk =
        |moves: String| run(json!({"puzzle": "grid", "map": [".."], "moves": moves, "start": "0,0", "census": true}));
    assert_limit(1024, "1024 steps", |n| walk((1..=n).map(|right| format!("0,{right} ")).collect()));
    assert_limit(32_768, "32768 cells", |n| walk(format!("0,-{n}")));
}

#[test]
fn sides_of_a_map() {
    let read = |map: String| with_file(json!({"puzzle": "grid", "start": "0,0", "goal": "0,0"}), "map", "map", map);
    assert_limit(32_768, "32768 cells a side", |n| read(".".repeat(n)));
    assert_limit(32_768, "32768 cells a side", |n| read(".\n".repeat(n)));
    assert_limit(32_768, "32768 a side", |n| read(format!("type octile\nheight 1\nwidth {n}\nmap\n{}", ".".repeat(n))));
}

#[test]
fn threads() {
    let with = |threads: usize| run(json!({"puzzle": "lock", "start": "0", "goal": "0", "threads": threads}));
    assert_limit(1024, "at most 1024", with);
}

/// Reads a gzipped list of one word and then `comments`, each of which is a gzip member.
fn with_comments(comments: &[&[u8]]) -> Run {
    let contents = [&gzip(b"cat\n")[..], &comments.concat()].concat();
    with_file(json!({"puzzle": "words", "start": "cot", "goal": "cat"}), "list", "list.gz", contents)
}

#[test]
fn bytes_in_a_line() {
    let full = gzip(&vec![b'#'; MIB]).repeat(64);
    assert_eq!(with_comments(&[&full, &gzip(b"\r\n")]).field("distance"), 1);
    with_comments(&[&full, &gzip(b"#\n")]).assert_refused("line 2: the line is longer than the limit of 64 MiB");
}

#[test]
fn bytes_in_a_file_once_expanded() {
    let line = |bytes: usize| gzip(("#".repeat(bytes - 1) + "\n").as_bytes());
    let most = line(MIB).repeat(511);
    assert_limit(MIB, "limit of 512 MiB", |last| with_comments(&[&most, &line(last - "cat\n".len())]));
}

/// A file of zeros that is small enough gets as far as being looked at.
#[test]
fn bytes_in_a_file_on_disk() {
    let cases = [("words", "list", 512), ("grid", "map", 2304)];
    for (puzzle, key, mebibytes) in cases {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (extra, cause) in [(0, "binary file".to_owned()), (1, format!("limit of {mebibytes} MiB"))] {
            file.as_file().set_len((mebibytes << 20) + extra).unwrap();
            run(json!({"puzzle": puzzle, key: file.path()})).assert_refused(&cause);
        }
    }
}

#[test]
fn a_long_line_is_refused_before_it_is_split_and_is_not_printed_back() {
    let lock = || json!({"puzzle": "lock", "start": "000", "goal": "111"});
    for (request, key, line, cause) in [
        (json!({"puzzle": "grid", "wall": "1", "show_map": true}), "map", "0,", "more than 1 MiB"),
        (json!({"puzzle": "lock"}), "pairs", "cat,", "limit of 256 KiB"),
        (lock(), "turns", "1 ", "limit of 256 KiB"),
        (lock(), "dead_file", "1-", "limit of 256 KiB"),
        (lock(), "check", "1-", "limit of 256 KiB"),
    ] {
        let refused = with_file(request, key, "long", line.repeat(MIB));
        refused.assert_refused(cause);
        assert!(refused.output.len() + refused.messages.len() < 1000, "{key}");
    }
}
