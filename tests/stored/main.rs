//! Saved tables, caches, stores and clusters, through real processes.
#![cfg(feature = "cli")]

mod cache;
#[cfg(feature = "cluster")]
mod cluster;
mod outputs;
mod samples;
mod stores;
mod tables;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// A command that runs in `folder`, and answers in JSON.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavemeet"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .arg("--json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// What a process answered, which is null if it said nothing.
fn finish(child: Child) -> Value {
    let output = child.wait_with_output().unwrap();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("panic"), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap_or_default()
}

fn ask(folder: &Path, arguments: &str) -> Value {
    finish(command(folder, arguments).spawn().unwrap())
}

#[track_caller]
fn assert_refused(answer: &Value, cause: &str) {
    assert!(answer["message"].as_str().is_some_and(|message| message.contains(cause)), "{answer}");
}

/// Waits until a store has finished so many levels.
fn wait_for_levels(store: &Path, levels: usize, child: &mut Child) {
    let finished = |name: String| name.strip_prefix("wavemeet-manifest-")?.parse::<usize>().ok();
    let latest =
        || store.read_dir().ok()?.filter_map(|entry| finished(entry.ok()?.file_name().into_string().ok()?)).max();
    while latest() < Some(levels) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
}
