//! The files that a user names to be written: pictures, charts, tables and manual pages.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Output};

use wavemeet::request::{Controls, Puzzle, Request};

use super::{ask, assert_refused, command, finish};

/// Commands that write the file whose name follows them, and the ending of that name.
const WRITERS: [(&str, &str); 3] = [
    ("grid 0,0 0,3 --map map --image", "png"),
    ("bench list --queries 2 --threads 1 --chart", "svg"),
    ("lock --to 0000 --save-table", "table"),
];

fn folder_with_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), "..#.\n.#..\n....\n").unwrap();
    fs::write(folder.path().join("list"), "cat\ncot\ncog\n").unwrap();
    folder
}

/// Runs wavemeet after a command of the shell.
fn run_after(folder: &Path, setting: &str, arguments: &str) -> Output {
    let script = format!("{setting}; exec \"$0\" {arguments}");
    Command::new("sh").current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_wavemeet")]).output().unwrap()
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    for (arguments, ending, content) in [
        ("grid 0,0 0,1 --map IN --image", "png", "...\n"),
        ("grid 0,0 --distances --map IN --image", "png", "...\n"),
        ("grid 0,0 0,1 --map - --image", "png", "...\n"),
        ("grid 0,0 0,1 --map map --dead-file map.dead --dead-file IN --image", "png", "2,2\n"),
        ("bench list IN --queries 2 --chart", "svg", "cat\ncot\n"),
        ("lock --to 00 --dead-file IN --save-table", "table", ""),
    ] {
        let folder = folder_with_inputs();
        let [input, soft, hard] = ["in", "soft", "hard"].map(|name| folder.path().join(format!("{name}.{ending}")));
        fs::write(folder.path().join("map.dead"), "2,0\n").unwrap();
        fs::write(&input, content).and_then(|()| symlink(&input, soft)).unwrap();
        fs::hard_link(&input, hard).unwrap();
        for name in ["in", "./in", "soft", "hard"] {
            let arguments = format!("{} {name}.{ending}", arguments.replace("IN", &format!("in.{ending}")));
            let child = command(folder.path(), &arguments).stdin(File::open(&input).unwrap()).spawn();
            assert_refused(&finish(child.unwrap()), "would replace an input");
            assert_eq!(fs::read_to_string(&input).unwrap(), content);
        }
    }
}

#[test]
fn a_picture_replaces_no_table_in_use_and_no_map_that_was_loaded_earlier() {
    let (folder, controls) = (folder_with_inputs(), Controls::new());
    ask(folder.path(), "grid --map map --to 0,3 --save-table t.png");
    assert_refused(&ask(folder.path(), "grid 0,0 0,3 --map map --table t.png --image t.png"), "would replace an input");

    let map = folder.path().join("map.png").display().to_string();
    fs::write(&map, "...\n").unwrap();
    let grid = Puzzle::load(&Request::new("grid").with("map", &map), &controls).unwrap();
    let answer =
        grid.answer(&Request::default().with("start", "0,0").with("goal", "0,1").with("image", &map), &controls);
    assert!(answer.message().unwrap().contains("would replace an input"));
    assert_eq!(fs::read(&map).unwrap(), b"...\n");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let commands = WRITERS.map(|(arguments, ending)| (format!("{arguments} out.{ending}"), format!("out.{ending}")));
    for (arguments, name) in commands.into_iter().chain([("man .".into(), "wavemeet-lock.1".into())]) {
        let folder = folder_with_inputs();
        assert!(run_after(folder.path(), ":", &arguments).status.success(), "{arguments}");
        let files = || {
            let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
            std::collections::BTreeMap::from_iter(paths.map(|path| (path.clone(), fs::read(path).unwrap())))
        };
        let before = files();
        assert!(!run_after(folder.path(), "ulimit -f 0", &arguments).status.success(), "{arguments}");
        assert!(before.contains_key(&folder.path().join(name)) && files() == before, "{arguments}");
    }
}

#[test]
fn a_write_follows_links_and_keeps_the_mode() {
    for (arguments, ending) in WRITERS {
        let folder = folder_with_inputs();
        let (link, real) =
            (folder.path().join(format!("out.{ending}")), folder.path().join("sub").join("n".repeat(250)));
        fs::create_dir(folder.path().join("sub")).unwrap();
        symlink("sub/next", &link).and_then(|()| symlink("n".repeat(250), folder.path().join("sub/next"))).unwrap();
        let mode_after_writing = || {
            let output = run_after(folder.path(), "umask 027", &format!("{arguments} out.{ending}"));
            assert!(output.status.success() && link.is_symlink(), "{output:?}");
            assert!(real.metadata().unwrap().len() > 0);
            real.metadata().unwrap().permissions().mode() & 0o777
        };
        assert_eq!(mode_after_writing(), 0o640, "{arguments}");
        fs::write(&real, "").and_then(|()| fs::set_permissions(&real, Permissions::from_mode(0o604))).unwrap();
        assert_eq!(mode_after_writing(), 0o604, "{arguments}");
    }
}

#[test]
fn a_picture_may_go_to_a_pipe_but_not_round_a_circle_of_links() {
    let folder = folder_with_inputs();
    symlink("/dev/stdout", folder.path().join("out.png")).unwrap();
    assert!(run_after(folder.path(), ":", "grid 0,0 0,3 --map map --image out.png").stdout.starts_with(b"\x89PNG"));
    assert_refused(&ask(folder.path(), "lock --to 00 --save-table out.png"), "not this kind");
    symlink("loop.png", folder.path().join("loop.png")).unwrap();
    assert_refused(&ask(folder.path(), "grid 0,0 0,3 --map map --image loop.png"), "links");
}

#[test]
fn a_table_replaces_only_a_table() {
    let folder = tempfile::tempdir().unwrap();
    ask(folder.path(), "lock 000 --census --max-depth 1 --store .");
    let texts = [("script", "wavemeet lock 000 111\n"), ("word", "wave"), ("notes", "wavemeetTABLES to make\n")];
    texts.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for name in ["script", "word", "notes", "wavemeet-manifest-2", "wavemeet-states-1"] {
        let before = fs::read(folder.path().join(name)).unwrap();
        assert_refused(&ask(folder.path(), &format!("lock --to 00 --save-table {name}")), "not this kind");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), before);
    }
}
