use std::fs;
use std::time::Duration;

use wavemeet::request::{Controls, Puzzle, Request, Session};

use super::{ask, assert_refused, command, wait_for_levels};

#[test]
fn every_puzzle_has_the_same_census_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), "..#.\n.#..\n....\n").unwrap();
    fs::write(folder.path().join("edges"), "a b\nb c\nc a\nc d\n").unwrap();
    let questions = [
        "words qold",
        "lock 00000 --turn up --dead 00010 --dead-matching 13",
        "lock 000000000000000000000000 --max-depth 3",
        "switches 0000/0000/0000/0000",
        "grid 0,0 --map map",
        "graph a --edges edges --directed",
        "slide 1,2,3/4,5,0",
        "perm --rules cube3 --max-depth 3",
        "perm 0,1,2,3,4,5,6 --rules pancake",
    ];
    for (number, question) in questions.into_iter().enumerate() {
        let in_memory = ask(folder.path(), &format!("{question} --census --method bfs"));
        let on_disk = ask(folder.path(), &format!("{question} --census --store {number} --max-memory 16M"));
        assert!(in_memory["levels"].is_array(), "{in_memory}");
        for field in ["status", "reason", "levels", "farthest", "resumed_at"] {
            assert_eq!(on_disk[field], in_memory[field], "{question}: {on_disk}");
        }
    }
    assert_refused(&ask(folder.path(), "words qolt --census --store 0"), "another question");
    assert_refused(
        &ask(folder.path(), "lock 00000 --turn up --dead-matching 13 --census --store 1"),
        "another question",
    );
    assert_refused(
        &ask(folder.path(), "lock 00000 --turn up --dead 00010 --dead-matching 14 --census --store 1"),
        "other rules",
    );
}

#[test]
fn a_census_that_is_killed_goes_on_from_its_last_level() {
    let mut random = fastrand::Rng::with_seed(1);
    for question in ["lock 000000 --turn up --dead 000123", "perm --rules cube3 --max-depth 5"] {
        let folder = tempfile::tempdir().unwrap();
        let wanted = ask(folder.path(), &format!("{question} --census --method bfs"))["levels"].take();
        let (stored, count) =
            (format!("{question} --census --store s --max-memory 8M"), wanted.as_array().unwrap().len());
        let mut points = Vec::from_iter((0..8).map(|_| random.usize(1..count)));
        points.sort_unstable();
        for &levels in &points {
            let mut child = command(folder.path(), &stored).spawn().unwrap();
            wait_for_levels(&folder.path().join("s"), levels, &mut child);
            std::thread::sleep(Duration::from_micros(random.u64(..5000)));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        let answer = ask(folder.path(), &stored);
        assert_eq!(answer["levels"], wanted);
        assert!(answer["resumed_at"].as_u64() >= Some(points[7] as u64 - 1), "{answer}");
    }
}

#[test]
fn a_store_has_one_user_and_keeps_the_files_of_others() {
    let folder = tempfile::tempdir().unwrap();
    let others = ["notes.txt", "wavemeet-states-999", "wavemeet-updates-77.partial-0", "wavemeet-notes"];
    others.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
    let lock = fs::File::create(folder.path().join("wavemeet-lock")).unwrap();
    lock.lock().unwrap();
    assert_refused(&ask(folder.path(), "lock 000 --census --store ."), "in use");
    lock.unlock().unwrap();
    assert_eq!(ask(folder.path(), "lock 000 --census --store .")["states"], 1000);
    assert!(others.iter().all(|name| fs::read(folder.path().join(name)).unwrap() == b"mine"));
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_is_a_full_disk() {
    let (folder, question) = (tempfile::tempdir().unwrap(), "perm --rules cube3 --max-depth 4 --census --store s");
    let script = format!("ulimit -f 100; exec \"$0\" {question} --json");
    let output = std::process::Command::new("sh")
        .current_dir(&folder)
        .args(["-c", &script, env!("CARGO_BIN_EXE_wavemeet")])
        .output();
    let stopped: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(stopped["reason"], "disk");
    let answer = ask(folder.path(), question);
    assert_eq!(answer["resumed_at"], stopped["levels"].as_array().unwrap().len() - 1);
    assert_eq!(answer["levels"][4], 43_239);
}

#[test]
fn a_host_may_refuse_all_stored_files() {
    for (key, question) in [("store", "census"), ("table", "hint"), ("cache", "hint"), ("save_table", "json")] {
        let request = Request::new("lock").with("start", "0").with("goal", "1").with(question, true).with(key, "place");
        let answer = Session::new().answer(&request, &Controls::new().without_files());
        assert!(answer.message().unwrap().contains("files cannot be opened"), "{key}");
    }
    let request = Request::new("lock").with("census", true).with("hosts", ["localhost:1"]).with("rank", 0);
    assert!(Session::new().answer(&request, &Controls::new()).message().unwrap().contains("command line only"));
}

#[test]
fn a_space_of_your_own_names_its_rules() {
    let (folder, controls) = (tempfile::tempdir().unwrap(), Controls::new());
    let ring = Puzzle::from_space(wavemeet::from_fn(|n: u64| [(n + 1) % 4]));
    let census =
        Request::default().with("start", "0").with("census", true).with("store", folder.path().to_str().unwrap());
    assert!(ring.answer(&census, &controls).message().unwrap().contains("fingerprint"));
    assert_eq!(ring.answer(&census.clone().with("fingerprint", "ring 4"), &controls).levels(), Some(&[1; 4][..]));
    assert!(ring.answer(&census.with("fingerprint", "ring 5"), &controls).message().unwrap().contains("other rules"));
}

#[test]
fn no_file_that_a_power_cut_left_blocks_a_resume() {
    for (content, is_removed) in [([0; 4096], true), ([7; 4096], false)] {
        let folder = tempfile::tempdir().unwrap();
        ask(folder.path(), "lock 000 --census --max-depth 2 --store .");
        let states = (0..20).map(|number| format!("wavemeet-states-{number}"));
        let names = states.chain(["wavemeet-updates-0".into(), "wavemeet-manifest-4.partial-Ab3xYz".into()]);
        let left = Vec::from_iter(names.map(|name| folder.path().join(name)).filter(|path| !path.exists()));
        left.iter().for_each(|path| fs::write(path, content).unwrap());
        let answer = ask(folder.path(), "lock 000 --census --store .");
        assert!(answer["resumed_at"] == 2 && answer["states"] == 1000, "{answer}");
        assert!(left.iter().all(|path| path.exists() != is_removed));
    }
}
