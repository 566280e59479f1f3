//! Runs each `wavemeet` command in the README and the manual. Where a page shows the output, it must be that.
#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::path::Path;
use std::process::Command;

/// The files that the commands name.
const FILES: &str = r"
    head -n 9000 $ENGLISH | tee all.txt > known.txt
    printf '\313\317\324\n\313\311\324\n' | gzip > russian.txt.gz
    printf 'cat\ncot\n' > common.txt
    printf 'word,count\ncog,2\ndog,1\n' > rare.csv
    printf '3\nsalí\nsido/S\nsalo\n' > es.dic; printf 'SET UTF-8\nSFX S Y 1\nSFX S do lo .\n' > es.aff
    printf '1 2 3\n3 4\n' > lists.txt
";

/// Each command of a page, with the output that is shown for it.
fn commands(page: &str) -> Vec<(String, String)> {
    let mut commands = Vec::new();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let entries = match language {
            "sh" if block.contains("<<") => vec![(block, "")],
            "sh" => block.lines().map(|line| (line, "")).collect(),
            "console" => block[2..].split("\n$ ").filter_map(|entry| entry.split_once('\n')).collect(),
            _ => continue,
        };
        commands.extend(entries.into_iter().map(|(command, output)| (command.to_owned(), output.to_owned())));
    }
    // `explore` never ends, and has tests of its own.
    let runs_ours = |command: &str| command.split("| ").any(|part| part.starts_with("wavemeet "));
    commands.retain(|(command, _)| runs_ours(command) && !command.starts_with("wavemeet explore"));
    commands
}

/// An answer without its method, visits and time, or a benchmark without its times.
fn promised(output: &str) -> Vec<&str> {
    let lines = output.lines().take_while(|line| !line.starts_with("read in"));
    lines.map(|line| line.split("  (").next().unwrap_or(line).trim_end()).collect()
}

#[test]
fn every_command_runs_and_gives_what_is_shown() {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let run = |command: &str| {
        let script = format!("set -eo pipefail; wavemeet() {{ \"$BINARY\" \"$@\"; }}\n{command}");
        let mut bash = Command::new("bash");
        bash.env("BINARY", env!("CARGO_BIN_EXE_wavemeet")).env("ENGLISH", root.join("data/english.txt"));
        let output = bash.args(["-c", &script]).current_dir(&scratch).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run(FILES);
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|own| own == "md"));
    let commands = Vec::from_iter(pages.flat_map(|page| commands(&fs::read_to_string(page).unwrap())));
    for (command, shown) in &commands {
        let output =
            run(&command.replace("/usr/share/dict/words", "all.txt").replace("/usr/share/hunspell/es_ES", "es"));
        assert!(shown.is_empty() || promised(&output) == promised(shown), "{command} gives\n{output}");
    }
    assert!(commands.len() > 30, "only {} commands were found", commands.len());
}
