//! Files of each format version, as they were written on x86-64. Every release must open them, so they never change.

use std::fs;
use std::path::Path;

use wavemeet::Method;
use wavemeet::request::{Answer, Controls, Request, Session};

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/version-1");

fn answer(json: &str, key: &str, path: &Path) -> Answer {
    Session::new().answer(&Request::from_json(json).with(key, path.to_str().unwrap()), &Controls::new())
}

fn copy(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in Path::new(VERSION_1).join(name).read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn tables_of_version_1_open() {
    let questions = [
        ("lock", r#"{"puzzle": "lock", "start": "000", "goal": "202", "dead": ["201", "102"]}"#, 6),
        ("switches", r#"{"puzzle": "switches", "start": "111/111/111"}"#, 5),
        ("lights", r#"{"puzzle": "switches", "start": "22/20", "states": 3}"#, 1),
        ("slide", r#"{"puzzle": "slide", "start": "4,1,2/5,0,3"}"#, 5),
        ("perm", r#"{"puzzle": "perm", "rules": "pancake", "start": "1,3,0,2"}"#, 4),
        ("words", r#"{"puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog"}"#, 3),
        ("grid", r#"{"puzzle": "grid", "map": [".#.", "..."], "start": "0,0", "goal": "0,2"}"#, 4),
        ("graph", r#"{"puzzle": "graph", "edges": ["a b", "b c"], "start": "a", "goal": "c"}"#, 2),
    ];
    for (name, json, distance) in questions {
        let answer = answer(json, "table", &Path::new(VERSION_1).join(format!("{name}.table")));
        assert_eq!((answer.distance(), answer.method()), (Some(distance), Some(Method::Table)), "{name}: {answer}");
    }
}

#[test]
fn stores_of_version_1_resume() {
    let questions = [
        ("dense", r#"{"puzzle": "lock", "start": "0000", "turn": "up", "census": true}"#, 12),
        ("sparse", r#"{"puzzle": "perm", "rules": "cube3", "census": true, "max_depth": 4}"#, 2),
    ];
    for (name, json, depth) in questions {
        let (resumed, fresh) = (
            answer(json, "store", copy(name).path()),
            Session::new().answer(&Request::from_json(json), &Controls::new()),
        );
        assert_eq!((resumed.resumed_at(), resumed.levels()), (Some(depth), fresh.levels()), "{resumed}");
    }
}

#[test]
fn a_cache_of_version_1_is_used() {
    let (cache, json) =
        (copy("cache"), r#"{"puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog"}"#);
    let written = || {
        Vec::from_iter(
            cache.path().read_dir().unwrap().map(|entry| entry.unwrap().metadata().unwrap().modified().unwrap()),
        )
    };
    let before = written();
    assert_eq!((answer(json, "cache", cache.path()).distance(), written()), (Some(3), before));
}
