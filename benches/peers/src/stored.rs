//! Censuses on disk and in a cluster. Bytes are counted by Linux, for the whole machine.

use std::fs;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::measure::{Bench, report};

const PANCAKES: &str = "perm 0,1,2,3,4,5,6,7,8,9,10,11 --rules pancake --census --method bfs";
const CUBE: &str = "perm --rules cube3 --max-depth 7 --census --method bfs";
const LOCK: &str = "lock 000000000 --census --method bfs";

struct Measured {
    seconds: f64,
    /// Summed over the processes.
    processor_seconds: f64,
    levels: Vec<u64>,
    /// For each state: the bytes that were written to files, and those that crossed the loopback interface.
    written: f64,
    sent: f64,
}

/// Runs processes side by side, each in an empty folder, and takes the answer of the first.
fn measure(commands: impl IntoIterator<Item = Command>) -> Measured {
    let number = |file, label: &str| {
        let text = fs::read_to_string(file).expect("this is Linux");
        let rest = text.lines().find_map(|line| line.trim().strip_prefix(label)).expect("it has this line");
        rest.split_whitespace().next().and_then(|number| number.parse::<f64>().ok()).expect("a number follows")
    };
    let counters = || [number("/proc/self/io", "wchar:"), number("/proc/net/dev", "lo:"), children_seconds()];
    let (before, started) = (counters(), Instant::now());
    let start = |mut command: Command| {
        let folder = tempfile::tempdir().expect("a scratch folder");
        (command.current_dir(&folder).stdout(Stdio::piped()).spawn().expect("the program is built"), folder)
    };
    let mut running = Vec::from_iter(commands.into_iter().map(start)).into_iter();
    let (outputs, _folders): (Vec<_>, Vec<_>) =
        running.by_ref().map(|(child, folder)| (child.wait_with_output().expect("it ran"), folder)).unzip();
    let (seconds, after) = (started.elapsed().as_secs_f64(), counters());
    let mut answer: Value = serde_json::from_slice(&outputs[0].stdout).expect("a line of JSON");
    let levels: Vec<u64> = serde_json::from_value(answer["levels"].take()).expect("a census has levels");
    let [written, sent] = [0, 1].map(|counter| (after[counter] - before[counter]) / levels.iter().sum::<u64>() as f64);
    Measured { seconds, processor_seconds: after[2] - before[2], levels, written, sent }
}

/// The user and system time of the children that have ended. Linux counts both in hundredths of a second.
fn children_seconds() -> f64 {
    let text = fs::read_to_string("/proc/self/stat").expect("this is Linux");
    let (_, fields) = text.rsplit_once(')').expect("the name is in brackets");
    fields.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<f64>().expect("a number") / 100.0).sum()
}

fn wavemeet(arguments: &str) -> Command {
    let mut command = Command::new(Bench::binary());
    command.args(arguments.split(' ')).arg("--json").env("WAVEMEET_SECRET", "benchmark");
    command
}

fn compare(work: &str, ours: &Measured, peer: &str, theirs: &Measured) {
    assert_eq!(ours.levels, theirs.levels);
    report(work, ours.seconds, peer, theirs.seconds);
    println!("    bytes for each state: {:.2} written, {:.2} sent", ours.written, ours.sent);
}

pub fn disk(_: &Bench) {
    for (work, census, memory) in
        [("12 pancakes", PANCAKES, "48M"), ("9 wheels", LOCK, "64M"), ("cube3 to depth 7", CUBE, "256M")]
    {
        let on_disk = measure([wavemeet(&format!("{census} --store s --max-memory {memory}"))]);
        compare(&format!("{work} on disk, in {memory}"), &on_disk, "wavemeet in memory", &measure([wavemeet(census)]));
        if census == PANCAKES {
            let mut peer = Command::new(Bench::beside_manifest("../disk-peer/target/release/wavemeet-disk-peer"));
            peer.arg(".");
            compare("the same", &on_disk, "disk-based-bfs", &measure([peer]));
        }
    }
}

pub fn cluster(bench: &Bench) {
    for (work, census) in [("12 pancakes", PANCAKES), ("cube3 to depth 7", CUBE)] {
        let arguments = format!("{census} --store s --max-memory 256M --threads 1");
        let alone = measure([wavemeet(&arguments)]);
        for processes in [2, 4] {
            let listeners = Vec::from_iter((0..processes).map(|_| TcpListener::bind("127.0.0.1:0").expect("a port")));
            let hosts = bench.file("hosts", listeners.into_iter().map(|own| own.local_addr().expect("it is bound")));
            let rank = |rank| wavemeet(&format!("{arguments} --hosts {hosts} --rank {rank}"));
            let together = measure((0..processes).map(rank));
            compare(&format!("{work}, {processes} processes of one thread"), &together, "one such process", &alone);
            println!("    processor time: {:.2}× that of one", together.processor_seconds / alone.processor_seconds);
        }
    }
}
