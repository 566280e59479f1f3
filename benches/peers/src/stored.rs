//! Censuses on disk and in a cluster, and pattern tables in a cache. Bytes are counted by Linux, for the whole machine.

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
    let counters = || [number("/proc/self/io", "wchar:"), number("/proc/net/dev", "lo:")];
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
    Measured { seconds, levels, written, sent }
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
        let listeners = [0, 1].map(|_| TcpListener::bind("127.0.0.1:0").expect("a port is free"));
        let hosts = bench.file("hosts", listeners.map(|listener| listener.local_addr().expect("it is bound")));
        let alone = format!("{census} --store s --max-memory 256M --threads 1");
        let together = measure([0, 1].map(|rank| wavemeet(&format!("{alone} --hosts {hosts} --rank {rank}"))));
        compare(
            &format!("{work}, two processes of one thread"),
            &together,
            "one process of one thread",
            &measure([wavemeet(&alone)]),
        );
    }
}
