//! Each puzzle and the generic engine. Every benchmark checks its answer, and loads its puzzle outside the timing.
//!
//! Set `WAVEMEET_LIST` to a file to run the word benchmarks on a list of your own.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use serde_json::{Value, json};
use wavemeet::request::{Answer, Controls, Puzzle, Request};
use wavemeet::{Search, from_fn};

fn request(keys: &Value) -> Request {
    Request::from_json(&keys.to_string())
}

fn load(keys: &Value) -> Puzzle {
    Puzzle::load(&request(keys), &Controls::new()).unwrap_or_else(|answer| panic!("{answer:?}"))
}

/// The distance, or the states of a census.
fn figure(answer: &Answer) -> Option<u64> {
    answer.distance().map(u64::from).or(answer.levels().map(|levels| levels.iter().sum()))
}

fn puzzles(criterion: &mut Criterion) {
    let chain: Vec<String> = (0..100_000).map(|vertex| format!("{vertex} {}", vertex + 1)).collect();
    let census = |start: &str| json!({"start": start, "census": true, "method": "bfs"});
    let cases = [
        ("lock, census of 7 wheels", json!({"puzzle": "lock"}), census("0000000"), 10_000_000),
        (
            "lock, path across 64 wheels",
            json!({"puzzle": "lock"}),
            json!({"start": "0".repeat(64), "goal": "5".repeat(64)}),
            320,
        ),
        ("switches, census of 22", json!({"puzzle": "switches"}), census(&"0".repeat(22)), 1 << 22),
        (
            "switches, 30 × 30 by algebra",
            json!({"puzzle": "switches"}),
            json!({"start": vec!["1".repeat(30); 30].join("/")}),
            376,
        ),
        (
            "grid, census of 2048 × 2048",
            json!({"puzzle": "grid", "map": vec![".".repeat(2048); 2048]}),
            census("0,0"),
            1 << 22,
        ),
        ("slide, hardest 8-puzzle", json!({"puzzle": "slide"}), json!({"start": "8,6,7/2,5,4/3,0,1"}), 31),
        (
            "perm, census of the 2×2×2 cube",
            json!({"puzzle": "perm", "rules": "cube2"}),
            json!({"census": true}),
            3_674_160,
        ),
        (
            "graph, 100,000 levels",
            json!({"puzzle": "graph", "edges": chain}),
            json!({"start": 0, "goal": 100_000}),
            100_000,
        ),
    ];
    let mut group = criterion.benchmark_group("puzzles");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, keys, question, wanted) in cases {
        let (puzzle, question) = (load(&keys), request(&question));
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(figure(&puzzle.answer(&question, &Controls::new())), Some(wanted)));
        });
    }
}

/// The rows of a list's statistics.
fn lengths(answer: &Answer) -> Vec<Value> {
    let mut line = Vec::new();
    answer.write_json(&mut line).expect("memory can be written");
    let fields: Value = serde_json::from_slice(&line).expect("answers are JSON");
    fields["lengths"].as_array().expect("the list was read").clone()
}

fn words(criterion: &mut Criterion) {
    let (keys, controls) = (json!({"puzzle": "words", "list": std::env::var("WAVEMEET_LIST").ok()}), Controls::new());
    let puzzle = load(&keys);
    let stats = lengths(&puzzle.answer(&request(&json!({"stats": true})), &controls));
    // The longest ladder of each length is a question whose answer is known, whatever the list.
    let ladders = stats.iter().map(|row| {
        let diameter = row["diameter"].as_u64().expect("each length has a diameter");
        (request(&json!({"start": row["longest"][0], "goal": row["longest"][diameter as usize]})), diameter)
    });
    let ladders: Vec<_> = ladders.collect();

    let mut group = criterion.benchmark_group("words");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("read the list", |bencher| {
        // The shortest words make the smallest graph, so asking about them adds least to the reading.
        let (ends, moves) = &ladders[0];
        bencher.iter(|| assert_eq!(figure(&load(&keys).answer(ends, &controls)), Some(*moves)))
    });
    group.bench_function("the longest ladder of each length", |bencher| {
        bencher.iter(|| {
            ladders.iter().for_each(|(ends, moves)| assert_eq!(figure(&puzzle.answer(ends, &controls)), Some(*moves)))
        });
    });
    for (name, histogram) in [("statistics", false), ("statistics with histograms", true)] {
        let question = request(&json!({"stats": true, "histogram": histogram}));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let rows = lengths(&puzzle.answer(&question, &controls));
                assert!(rows.iter().map(|row| &row["diameter"]).eq(stats.iter().map(|row| &row["diameter"])));
                // A histogram starts with the edges and ends at the diameter, both of which are found in other ways.
                for row in rows.iter().filter(|row| histogram && row["edges"] != 0) {
                    let pairs = row["histogram"].as_array().expect("it was asked for");
                    assert_eq!((&pairs[0], &Value::from(pairs.len())), (&row["edges"], &row["diameter"]));
                }
            })
        });
    }
}

fn engine(criterion: &mut Criterion) {
    let lamps = || from_fn(|lit: u32| (0..20).map(move |lamp| lit ^ 1 << lamp)).undirected();
    let mut group = criterion.benchmark_group("engine");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (storage, space) in [("hashed", lamps()), ("bits", lamps().bounded(1 << 20))] {
        let search = Search::new(&space).bidirectional();
        group.bench_function(format!("census, {storage}"), |bencher| {
            bencher.iter(|| assert_eq!(search.census([0]).states(), 1 << 20))
        });
        let mut solver = search.solver();
        group.bench_function(format!("short path, {storage}"), |bencher| {
            bencher.iter(|| assert_eq!(solver.distance(black_box(0), 0b1_1111).found(), Some(5)));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    [puzzles, words, engine].iter().for_each(|group| group(&mut criterion));
    criterion.final_summary();
}
