//! Looks for questions that are far slower than similar ones.
//!
//! A *cell* is a puzzle, a size, a kind of cost, a question and a number of goals. One is listed if it is ten times
//! slower than a cell that is one step away, or three times slower than a method that could have been named.
//!
//! `cargo bench --bench cliffs [PUZZLE ...]` runs the named puzzles, or all.

use std::collections::BTreeMap;
use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};
use wavemeet::request::{Answer, Controls, Puzzle, Request, Status};

/// In seconds. A cell that takes longer is stopped, and a quicker one than the least is never listed.
const MOST_TIME: f64 = 0.25;
const LEAST_TIME: f64 = 0.002;

/// Each kind is on the other side of a threshold from the one before.
const COSTS: [(&str, [&str; 3]); 6] = [
    ("no costs", ["1", "1", "1"]),
    ("small costs", ["1", "2", "5"]),
    ("large costs", ["1009", "2003", "5003"]),
    ("nine places", ["0.333333333", "0.7", "1.5"]),
    ("floats", ["1.1e-25", "2.3e-25", "5.7e-25"]),
    ("floats far apart", ["1.1e-25", "2.3e-13", "5.7e-13"]),
];
const QUESTIONS: [&str; 3] = ["path", "hint", "count"];
const GOALS: [usize; 4] = [1, 5, 65, 300];
const METHODS: [&str; 3] = ["bfs", "bidirectional", "diagram"];

struct Family {
    name: &'static str,
    sizes: &'static [usize],
    /// The options of a puzzle of some size, with or without three different costs.
    options: fn(usize, Option<[&str; 3]>, &mut Rng) -> Value,
    random_state: fn(usize, &mut Rng) -> String,
}

const FAMILIES: [Family; 4] = [
    Family { name: "grid", sizes: &[64, 128, 256], options: grid, random_state: open_cell },
    Family { name: "graph", sizes: &[2000, 8000, 32_000], options: graph, random_state: vertex },
    Family { name: "lock", sizes: &[5, 6, 7, 8, 12, 20], options: lock, random_state: digits },
    Family { name: "span", sizes: &[5, 6, 7, 8, 12], options: span, random_state: digits },
];

/// The rows and columns of even number have no wall.
fn grid(side: usize, costs: Option<[&str; 3]>, random: &mut Rng) -> Value {
    let mut cell = |row: usize, column: usize| b"...~~^##"[random.usize(..6 + row % 2 * (column % 2) * 2)] as char;
    let map = Vec::from_iter((0..side).map(|row| String::from_iter((0..side).map(|column| cell(row, column)))));
    let costs = costs.map(|[a, b, c]| format!(".={a},~={b},^={c}"));
    json!({"puzzle": "grid", "map": map, "wall": "#", "costs": costs})
}

fn open_cell(side: usize, random: &mut Rng) -> String {
    format!("{},{}", random.usize(..side / 2) * 2, random.usize(..side))
}

/// A ring with as many random chords.
fn graph(vertices: usize, costs: Option<[&str; 3]>, random: &mut Rng) -> Value {
    let edge = |number: usize| {
        let (from, to) = (number / 2, [number / 2 + 1, random.usize(..vertices)][number % 2]);
        format!("v{from} v{} {}", to % vertices, costs.unwrap_or_default()[random.usize(..3)])
    };
    json!({"puzzle": "graph", "edges": Vec::from_iter((0..2 * vertices).map(edge)), "weights": costs.is_some()})
}

fn vertex(vertices: usize, random: &mut Rng) -> String {
    format!("v{}", random.usize(..vertices))
}

fn lock(wheels: usize, costs: Option<[&str; 3]>, _: &mut Rng) -> Value {
    let costs = costs.map(|costs| Vec::from_iter(costs.into_iter().cycle().take(wheels)).join(","));
    json!({"puzzle": "lock", "costs": costs})
}

fn span(wheels: usize, costs: Option<[&str; 3]>, random: &mut Rng) -> Value {
    let mut options = lock(wheels, costs, random);
    options["span"] = 2.into();
    options
}

fn digits(wheels: usize, random: &mut Rng) -> String {
    (0..wheels).map(|_| random.digit(10)).collect()
}

/// An answer and its time, if the question is neither refused nor stopped. A quick one is timed twice.
fn time(puzzle: &Puzzle, question: &Value, method: &str, limit: f64) -> Option<(Answer, f64)> {
    let mut keys = question.clone();
    (keys["method"], keys["timeout"]) = (method.into(), limit.into());
    let request = Request::from_json(&keys.to_string());
    let run = || {
        let (began, answer) = (Instant::now(), puzzle.answer(&request, &Controls::new()));
        assert!(method != "auto" || answer.status() != Status::Error, "{keys}: {:?}", answer.message());
        (answer.status() == Status::Found).then(|| (answer, began.elapsed().as_secs_f64()))
    };
    let (answer, first) = run()?;
    Some((answer, (first < 10.0 * LEAST_TIME).then(run).flatten().map_or(first, |(_, second)| first.min(second))))
}

/// The seconds that `auto` takes, and the first named method that is three times quicker. Their answers must agree.
fn measure(puzzle: &Puzzle, question: &Value) -> (f64, Option<(&'static str, f64)>) {
    let auto = time(puzzle, question, "auto", MOST_TIME);
    let seconds = auto.as_ref().map_or(MOST_TIME, |auto| auto.1);
    let quicker = METHODS.into_iter().find_map(|method| {
        let (answer, own) = time(puzzle, question, method, seconds.max(LEAST_TIME) / 3.0)?;
        if let Some((auto, _)) = &auto {
            assert!(auto.cost() == answer.cost() && auto.count() == answer.count(), "{method}: {question}");
            assert!(auto.cost().is_some() || auto.distance() == answer.distance(), "{method}: {question}");
        }
        (seconds > LEAST_TIME.max(3.0 * own)).then_some((method, own))
    });
    (seconds, quicker)
}

/// A cell's places in the lists of sizes, costs, questions and goals.
type Cell = [usize; 4];

fn describe(family: &Family, [size, costs, question, goals]: Cell, seconds: f64) -> String {
    let time = if seconds < MOST_TIME { format!("{:.2} ms", seconds * 1e3) } else { "stopped".to_owned() };
    let (size, costs, question, goals) = (family.sizes[size], COSTS[costs].0, QUESTIONS[question], GOALS[goals]);
    format!("{} {size}, {costs}, {question}, {goals} goals: {time}", family.name)
}

fn walk(family: &Family) -> BTreeMap<Cell, f64> {
    let mut times = BTreeMap::new();
    for (size_place, &size) in family.sizes.iter().enumerate() {
        for (costs_place, &(_, costs)) in COSTS.iter().enumerate() {
            let options = (family.options)(size, (costs_place > 0).then_some(costs), &mut Rng::with_seed(1));
            let puzzle = Puzzle::load(&Request::from_json(&options.to_string()), &Controls::new())
                .unwrap_or_else(|answer| panic!("{:?}", answer.message()));
            for (question, goals) in (0..QUESTIONS.len()).flat_map(|one| (0..GOALS.len()).map(move |n| (one, n))) {
                let random = &mut Rng::with_seed(2);
                let ends = Vec::from_iter((0..=GOALS[goals]).map(|_| (family.random_state)(size, random)));
                let mut keys = json!({"start": ends[0], "to": ends[1..], "threads": 1});
                if question > 0 {
                    keys[QUESTIONS[question]] = true.into();
                }
                let (cell, (seconds, quicker)) = ([size_place, costs_place, question, goals], measure(&puzzle, &keys));
                if let Some((method, own)) = quicker {
                    println!("{} | {method}: {:.2} ms", describe(family, cell, seconds), own * 1e3);
                }
                times.insert(cell, seconds);
            }
        }
    }
    times
}

fn main() {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|name| !name.starts_with('-')));
    for family in FAMILIES.iter().filter(|family| names.is_empty() || names.iter().any(|name| name == family.name)) {
        let times = walk(family);
        for (&cell, &seconds) in &times {
            let is_near = |other: &Cell| cell.iter().zip(other).map(|(a, &b)| a.abs_diff(b)).sum::<usize>() == 1;
            let quickest = times.iter().filter(|(other, _)| is_near(other)).min_by(|a, b| a.1.total_cmp(b.1));
            if let Some((&other, &own)) = quickest.filter(|&(_, own)| seconds > LEAST_TIME.max(10.0 * own)) {
                println!("{} | {}", describe(family, cell, seconds), describe(family, other, own));
            }
        }
        println!("{}: {} cells", family.name, times.len());
    }
}
