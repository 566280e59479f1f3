//! Word lists. These need Debian's `wamerican-insane` and `wpolish`, and NetworKit from PyPI.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::process::Command;

use pathfinding::prelude::{bfs_bidirectional, bfs_reach};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::measure::{Bench, best, in_turns, report, time};

/// The a-z words of 4 to 8 letters, with each one's neighbours.
pub struct List {
    pub words: Vec<String>,
    neighbours: Vec<Vec<u32>>,
}

impl List {
    pub fn new() -> Self {
        let text =
            fs::read_to_string("/usr/share/dict/american-english-insane").expect("wamerican-insane is installed");
        let is_wanted =
            |word: &&str| (4..=8).contains(&word.len()) && word.bytes().all(|letter| letter.is_ascii_lowercase());
        let words: Vec<String> =
            text.lines().filter(is_wanted).collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
        let (mut patterns, mut neighbours) = (HashMap::<String, Vec<u32>>::new(), vec![Vec::new(); words.len()]);
        for (number, word) in (0..).zip(&words) {
            for at in 0..word.len() {
                let alike = patterns.entry(format!("{}_{}", &word[..at], &word[at + 1..])).or_default();
                for &other in &*alike {
                    neighbours[other as usize].push(number);
                    neighbours[number as usize].push(other);
                }
                alike.push(number);
            }
        }
        Self { words, neighbours }
    }

    pub fn near(&self, word: &u32) -> impl Iterator<Item = u32> + use<'_> {
        self.neighbours[*word as usize].iter().copied()
    }

    /// Pairs drawn evenly from all that are connected.
    pub fn connected_pairs(&self, count: usize) -> Vec<(u32, u32)> {
        let mut components = vec![u32::MAX; self.words.len()];
        for first in 0..self.words.len() as u32 {
            if components[first as usize] == u32::MAX {
                bfs_reach(first, |word| self.near(word)).for_each(|word| components[word as usize] = first);
            }
        }
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = || random.u32(..self.words.len() as u32);
        let pairs = std::iter::repeat_with(|| (draw(), draw()));
        pairs.filter(|&(a, b)| a != b && components[a as usize] == components[b as usize]).take(count).collect()
    }

    pub fn spell(&self, (start, goal): (u32, u32)) -> [&str; 2] {
        [&self.words[start as usize], &self.words[goal as usize]].map(String::as_str)
    }
}

pub fn pairs(bench: &Bench) {
    let list = List::new();
    let words = bench.file("words", &list.words);
    let ladder =
        |(start, goal): &(u32, u32)| bfs_bidirectional(start, goal, |word| list.near(word), |word| list.near(word));
    for count in [1000, 100_000, 1_000_000] {
        let pairs = list.connected_pairs(count);
        let file = bench.file("pairs", pairs.iter().map(|&pair| list.spell(pair).join(" ")));
        let (theirs, distances) =
            best(|| pairs.par_iter().map(|pair| ladder(pair).unwrap().len() - 1).collect::<Vec<_>>());
        for (printed, option) in
            [("distances", " --no-path"), ("ladders", "")].into_iter().take(if count > 100_000 { 1 } else { 2 })
        {
            let ours = bench.wavemeet(&format!("words --list {words} --pairs {file}{option}"));
            assert_eq!(ours.distances(), distances);
            report(
                &format!("{count} word pairs, {printed} printed"),
                ours.seconds,
                "pathfinding bfs_bidirectional",
                theirs,
            );
        }
    }
}

pub fn whole_graph(bench: &Bench) {
    let words = bench.file("words", List::new().words);
    let script = Command::new("python3").arg(Bench::beside_manifest("networkit_peer.py")).arg(&words).output();
    let peer: Value =
        serde_json::from_slice(&script.expect("python3 is installed").stdout).expect("networkit is installed");
    for (field, option, name) in [("diameter", "", "Diameter"), ("histogram", " --histogram", "NeighborhoodFunction")] {
        let ours = bench.wavemeet(&format!("words --list {words} --stats{option}"));
        let rows = ours.answers[0]["lengths"].as_array().expect("stats have lengths");
        assert_eq!(rows.iter().map(|row| row[field].clone()).collect::<Value>(), peer[field]["values"]);
        let theirs = peer[field]["seconds"].as_f64().expect("the peer is timed");
        report(&format!("word {field}, lengths 4 to 8"), ours.seconds, &format!("NetworKit {name}"), theirs);
    }
}

/// Does loading and indexing keep its pace as the list grows tenfold?
pub fn polish(bench: &Bench) {
    let text = fs::read_to_string("/usr/share/dict/polish").expect("wpolish is installed");
    let lines: Vec<&str> = text.lines().collect();
    for (part, lines) in [("the first tenth", &lines[..lines.len() / 10]), ("all", &lines[..])] {
        let run = bench.wavemeet(&format!("words --list {} --stats", bench.file("polish", lines)));
        let seconds = |field: &str| run.answers[0][field].as_f64().expect("stats are timed");
        let each = (seconds("load_seconds") + seconds("index_seconds")) * 1e9 / lines.len() as f64;
        println!(
            "--stats on {part} of wpolish: {}, {:.0} MB, {each:.0} ns a word to load and index",
            time(run.seconds),
            run.peak_bytes / 1e6
        );
    }
}

pub fn serve(bench: &Bench) {
    let list = List::new();
    let (pairs, words) = (list.connected_pairs(100_000), bench.file("words", &list.words));
    let file = bench.file("pairs", pairs.iter().map(|&pair| list.spell(pair).join(" ")));
    let batch = || bench.wavemeet(&format!("words --list {words} --pairs {file} --threads 1"));
    let requests = |count, no_path: bool| {
        let request = |(id, &pair)| {
            let [start, goal] = list.spell(pair);
            json!({"id": id, "puzzle": "words", "list": words, "start": start, "goal": goal, "no_path": no_path})
        };
        bench.file("requests", (0..count).zip(pairs.iter().cycle()).map(request))
    };
    let ladders = requests(pairs.len(), false);
    let served = || bench.process(&Bench::binary(), "serve", Some(&ladders));
    assert_eq!(served().distances(), batch().distances());
    let [ours, theirs] = in_turns([&mut || served().seconds, &mut || batch().seconds]);
    report("serve, 100,000 ladders", ours, "--pairs on one thread", theirs);
    for count in [100_000, 1_000_000] {
        let run = bench.process(&Bench::binary(), "serve", Some(&requests(count, true)));
        assert_eq!(run.distances().len(), count);
        println!("    {:.1} MB at the peak over {count} requests", run.peak_bytes / 1e6);
    }
}
