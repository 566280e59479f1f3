//! Timing, running the binary, and printing.

use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

/// The best time of five runs or more, over at least a second, with the last result. No run starts after three seconds.
pub fn best<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let (begun, mut least) = (Instant::now(), f64::MAX);
    for run in 1.. {
        let started = Instant::now();
        let result = work();
        least = least.min(started.elapsed().as_secs_f64());
        if begun.elapsed().as_secs() >= if run < 5 { 3 } else { 1 } {
            return (least, result);
        }
    }
    unreachable!("the loop returns")
}

/// The best time of each of two sides that take turns for ten seconds, so that both see the machine's quiet moments.
pub fn in_turns(mut sides: [&mut dyn FnMut() -> f64; 2]) -> [f64; 2] {
    let (begun, mut least) = (Instant::now(), [f64::MAX; 2]);
    while begun.elapsed().as_secs() < 10 {
        least.iter_mut().zip(&mut sides).for_each(|(least, side)| *least = least.min(side()));
    }
    least
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn report(work: &str, ours: f64, peer: &str, theirs: f64) {
    println!("{work:<44} {:>9}  {peer:<32} {:>9} {:>7.1}×", time(ours), time(theirs), theirs / ours);
}

/// A finished process.
pub struct Run {
    pub seconds: f64,
    pub peak_bytes: f64,
    pub answers: Vec<Value>,
}

impl Run {
    pub fn levels(&self) -> Vec<u64> {
        serde_json::from_value(self.answers[0]["levels"].clone()).expect("a census has levels")
    }

    pub fn costs(&self) -> Vec<f64> {
        self.answers.iter().map(|answer| answer["cost"].as_f64().expect("a path was found")).collect()
    }

    pub fn distances(&self) -> Vec<usize> {
        self.answers.iter().map(|answer| answer["distance"].as_u64().expect("a path was found") as usize).collect()
    }
}

pub struct Bench {
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Self {
        Self { folder: TempDir::new().expect("a scratch folder") }
    }

    pub fn beside_manifest(path: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
    }

    /// Writes an input file, and returns its path.
    pub fn file(&self, name: &str, lines: impl IntoIterator<Item = impl Display>) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, lines.into_iter().map(|line| format!("{line}\n")).collect::<String>()).expect("room to write");
        path.display().to_string()
    }

    /// The best of a few whole runs of the binary, on arguments that hold no spaces.
    pub fn wavemeet(&self, arguments: &str) -> Run {
        self.process(&Self::binary(), &format!("{arguments} --json --quiet"), None)
    }

    pub fn binary() -> PathBuf {
        Self::beside_manifest("../../target/release/wavemeet")
    }

    /// Runs a program that prints JSON lines, under GNU `time` for its peak memory.
    pub fn process(&self, program: &Path, arguments: &str, input: Option<&str>) -> Run {
        let (output, peak) = (self.folder.path().join("output"), self.folder.path().join("peak"));
        let (seconds, status) = best(|| {
            let mut command = Command::new("/usr/bin/time");
            command.args(["-f", "%M", "-o"]).arg(&peak).arg(program).args(arguments.split(' '));
            if let Some(input) = input {
                command.stdin(File::open(input).expect("the input was written"));
            }
            let _ = fs::remove_file(&output);
            command.stdout(File::create(&output).expect("room to write")).status().expect("GNU time is installed")
        });
        let may_stop = arguments.contains("--timeout") && status.code() == Some(3);
        assert!(status.success() || may_stop, "{} {arguments} failed", program.display());
        let read = |path| fs::read_to_string(path).expect("the process wrote it");
        Run {
            seconds,
            peak_bytes: read(&peak).lines().last().unwrap_or_default().parse::<f64>().expect("a size in KiB") * 1024.0,
            answers: read(&output).lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect(),
        }
    }
}
