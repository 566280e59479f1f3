//! Stored files. The input is a list of edits to the samples, which must then give their old answer or be refused.
#![no_main]

use std::fs;
use std::path::Path;

use wavemeet::request::{Controls, Request, Session, Status};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/stored");
const QUESTIONS: [(&str, &str, &str); 8] = [
    ("table", "version-1/lock.table", r#"{"puzzle": "lock", "start": "000", "goal": "202", "dead": ["201", "102"]}"#),
    ("table", "version-1/slide.table", r#"{"puzzle": "slide", "start": "4,1,2/5,0,3"}"#),
    (
        "store",
        "version-1/dense",
        r#"{"puzzle": "lock", "start": "0000", "turn": "up", "census": true, "max_depth": 13}"#,
    ),
    ("store", "version-1/sparse", r#"{"puzzle": "perm", "rules": "cube3", "census": true, "max_depth": 2}"#),
    (
        "cache",
        "version-1/cache",
        r#"{"puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog"}"#,
    ),
    (
        "cache",
        "version-2/cache",
        r#"{"puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog", "index": true}"#,
    ),
    (
        "cache",
        "version-2/cache",
        r#"{"puzzle": "graph", "edges": ["a b 1", "b c 2", "c d 1", "d a 7"], "weights": true, "directed": true,
            "start": "b", "goal": "a", "index": true}"#,
    ),
    (
        "cache",
        "version-2/cache",
        r#"{"puzzle": "grid", "map": ["...", ".#.", "..."], "octile": true, "corners": "clear",
            "start": "0,1", "goal": "2,1", "index": true}"#,
    ),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[question, file], edits)) = input.split_first_chunk() else { return };
    let (key, name, json) = QUESTIONS[usize::from(question) % QUESTIONS.len()];
    let (sample, scratch) = (Path::new(SAMPLES).join(name), tempfile::tempdir().unwrap());
    let files = sample.read_dir().map_or(vec![sample.clone()], |all| all.map(|entry| entry.unwrap().path()).collect());
    for (number, path) in files.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        if number == usize::from(file) % files.len() {
            edits.as_chunks().0.iter().for_each(|&change| edit(&mut bytes, change));
        }
        fs::write(scratch.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    let stored =
        if sample.is_dir() { scratch.path().to_owned() } else { scratch.path().join(sample.file_name().unwrap()) };
    let request = Request::from_json(json).with("threads", 1);
    let [plain, answer] = [request.clone(), request.with(key, stored.to_str().unwrap())]
        .map(|request| Session::new().answer(&request, &Controls::new().max_memory(32 << 20)));
    if key == "cache" || answer.status() != Status::Error {
        assert_eq!((answer.distance(), answer.levels()), (plain.distance(), plain.levels()), "{answer}");
    }
});

fn edit(bytes: &mut Vec<u8>, [kind, high, low, value]: [u8; 4]) {
    let place = usize::from(u16::from_be_bytes([high, low])) % (bytes.len() + 1);
    match kind % 4 {
        0 => bytes.truncate(place),
        1 => bytes.insert(place, value),
        _ => bytes.get_mut(place).into_iter().for_each(|byte| *byte ^= value),
    }
}
