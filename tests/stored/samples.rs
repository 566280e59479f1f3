//! Files of each format version, as they were written on x86-64. Every release must open them, so they never change.

use std::fs;
use std::path::Path;

use wavemeet::Method;
use wavemeet::request::{Answer, Controls, Request, Session};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

fn answer(json: &str, key: &str, path: &Path) -> Answer {
    Session::new().answer(&Request::from_json(json).with(key, path.to_str().unwrap()), &Controls::new())
}

fn copy(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy_into(name, folder.path());
    folder
}

fn copy_into(name: &str, folder: &Path) {
    for file in Path::new(STORED).join(name).read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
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
        let answer = answer(json, "table", &Path::new(STORED).join(format!("version-1/{name}.table")));
        assert_eq!((answer.distance(), answer.method()), (Some(distance), Some(Method::Table)), "{name}: {answer}");
    }
}

#[test]
fn stores_of_each_version_resume() {
    let questions = [
        ("version-1/dense", r#"{"puzzle": "lock", "start": "0000", "turn": "up", "census": true}"#, 12),
        ("version-1/sparse", r#"{"puzzle": "perm", "rules": "cube3", "census": true, "max_depth": 4}"#, 2),
        ("version-1/whole", r#"{"puzzle": "lock", "start": "00000", "dead": ["00001"], "census": true}"#, 4),
        ("version-4/split", r#"{"puzzle": "lock", "start": "00000", "dead": ["00001"], "census": true}"#, 4),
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
fn a_ball_of_version_3_is_used_within_cosets_of_version_5() {
    let cache = copy("version-3/cache");
    copy_into("version-5/cache", cache.path());
    let written = || {
        Vec::from_iter(
            cache.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().modified().unwrap()),
        )
    };
    let json = r#"{"puzzle": "perm", "rules": "cube3", "only": "R,U,F", "scramble": "R U2 F' R2 U F2 R' U' F R U2 F2 R' U F'"}"#;
    let (before, answer) = (written(), answer(json, "cache", cache.path()));
    assert_eq!((answer.distance(), answer.method(), written()), (Some(15), Some(Method::Deepening), before));
}

#[test]
fn caches_of_each_version_are_used() {
    let words = r#""puzzle": "words", "list": ["cat", "cot", "cog", "dog"], "start": "cat", "goal": "dog""#;
    let graph =
        r#""puzzle": "graph", "edges": ["a b 1", "b c 2", "c d 1", "d a 7"], "weights": true, "directed": true"#;
    let map = r#""puzzle": "grid", "map": ["...", ".#.", "..."], "octile": true, "corners": "clear""#;
    let questions = [
        (1, format!("{{{words}}}"), 3),
        (2, format!(r#"{{{words}, "index": true}}"#), 3),
        (2, format!(r#"{{{graph}, "start": "b", "goal": "a", "index": true}}"#), 3),
        (2, format!(r#"{{{map}, "start": "0,1", "goal": "2,1", "index": true}}"#), 4),
    ];
    for (version, json, distance) in questions {
        let cache = copy(&format!("version-{version}/cache"));
        let entries = || cache.path().read_dir().unwrap().map(Result::unwrap);
        let written = || Vec::from_iter(entries().map(|entry| entry.metadata().unwrap().modified().unwrap()));
        let (before, answer) = (written(), answer(&json, "cache", cache.path()));
        assert_eq!((answer.distance(), written()), (Some(distance), before), "{json}");
        assert_eq!(answer.method() == Some(Method::Index), version == 2, "{json}");
    }
}
