//! Writes a seeded random graph, map or list in each accepted form, and reads the same one back.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};
use wavemeet::puzzles::{Graph, GraphOptions, Source};
use wavemeet::{Budget, Weighted};

use crate::run::with_file;

const ROUNDS: u64 = 60;

fn text(random: &mut Rng, letters: &str, len: usize) -> String {
    let letters = Vec::from_iter(letters.chars());
    (0..len).map(|_| random.choice(&letters).unwrap()).collect()
}

/// A table as a spreadsheet saves it, with a random separator, quoting, title, empty rows and line ends.
fn table(random: &mut Rng, rows: &[Vec<String>]) -> String {
    let (separator, quotes_all) = (random.choice([",", ";", "\t"]).unwrap(), random.bool());
    let cell = |cell: &String| {
        let cell = if separator == ";" && cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.clone() };
        let needs_quotes = quotes_all || cell.contains(separator) || cell.contains(['"', '\n', '\t', '#']);
        if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
    };
    let empty = separator.repeat(rows[0].len() - 1);
    let mut lines = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(separator)));
    if random.bool() {
        lines.insert(random.usize(2..=lines.len()), empty.clone());
    }
    if random.bool() {
        lines.splice(0..0, [format!("My own table{empty}"), empty]);
    }
    lines.join(random.choice(["\n", "\r\n"]).unwrap())
}

fn joined<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(line)).join("\n") + "\n"
}

type Arcs = BTreeMap<(String, String), f64>;

fn read_graph(contents: &str, format: Option<&str>) -> Arcs {
    let source = format.into_iter().fold(Source::text(contents), Source::format);
    let graph = Graph::read(&source, &GraphOptions::new().weights(true), &Budget::new());
    let (graph, mut arcs) = (graph.unwrap_or_else(|error| panic!("{error}\n{contents}")), Arcs::new());
    let name = |vertex| graph.name(vertex).unwrap().to_owned();
    for from in graph.vertices() {
        graph.weighted_successors(from, |to, weight| {
            arcs.insert((name(from), name(to)), graph.units().sum([weight]).to_f64());
        });
    }
    arcs
}

#[test]
fn graphs() {
    for seed in 0..ROUNDS {
        let (random, size) = (&mut Rng::with_seed(seed), 3 + seed as usize % 9);
        let mut edges =
            BTreeMap::from_iter((1..size).map(|to| ((random.usize(..to), to), random.u8(1..40) as f64 / 4.0)));
        edges.insert((size - 1, 0), 1.5);
        let mut named = |inner: &str| Vec::from_iter((0..size).map(|n| format!("n{}x{n}", text(random, inner, 4))));
        let (wild, spaced, plain) = (named("ab ,;|\t\n\"'#->é東"), named("ab ,;é"), named("abé東_"));
        let [from_0, from_1] = [0, 1].map(|first| Vec::from_iter((first..first + size).map(|n| n.to_string())));
        let each = |names: &[String], line: &dyn Fn(&str, &str, f64) -> String| {
            joined(&edges, |(&(from, to), &weight)| line(&names[from], &names[to], weight))
        };
        let records = |record: &dyn Fn(&str, &str, f64) -> Value| {
            Value::from_iter(edges.iter().map(|(&(from, to), &weight)| record(&wild[from], &wild[to], weight)))
        };
        let mut rows = vec![["id", "Target", "Source", "Type", "Weight"].map(str::to_owned).to_vec()];
        rows.extend(edges.iter().enumerate().map(|(id, (&(from, to), weight))| {
            vec![id.to_string(), wild[to].clone(), wild[from].clone(), "Directed".to_owned(), weight.to_string()]
        }));
        let entry = |from: usize, to: usize| edges.get(&(from, to)).unwrap_or(&0.0).to_string();
        let matrix = joined(0..size, |from| Vec::from_iter((0..size).map(|to| entry(from, to))).join(" "));
        let (labels, count) = (joined(0..size, |n| format!("{} \"{}\"", n + 1, spaced[n])), edges.len());
        let numbered = each(&from_1, &|a, b, w| format!("{a} {b} {w}"));
        let link = |a: &str, b: &str, w| json!({"source": a, "target": b, "weight": w});
        let forms = [
            (&wild, None, table(random, &rows)),
            (&plain, None, format!("# Directed graph\n{}", each(&plain, &|a, b, w| format!("{a}  {b} {w}")))),
            (&plain, None, each(&plain, &|a, b, w| format!("{a} -> {b} {w}"))),
            (&spaced, None, each(&spaced, &|a, b, w| format!("\"{b}\" <- \"{a}\": {w};"))),
            (&wild, None, json!({"directed": true, "links": records(&link)}).to_string()),
            (&wild, None, json!({"directed": true, "edges": records(&|a, b, w| json!([a, b, w]))}).to_string()),
            (&wild, None, json!({"graph": {"edges": records(&link)}}).to_string()),
            (
                &wild,
                None,
                json!({"directed": true, "elements": {"edges": records(&|a, b, w| json!({"data": link(a, b, w)}))}})
                    .to_string(),
            ),
            (&from_1, None, format!("p sp {size} {count}\n{}", each(&from_1, &|a, b, w| format!("a {a} {b} {w}")))),
            (
                &from_1,
                None,
                format!("%%MatrixMarket matrix coordinate real general\n{size} {size} {count}\n{numbered}"),
            ),
            (&spaced, None, format!("*Vertices {size}\n{labels}*Arcs\n{numbered}")),
            (&spaced, None, format!("*Vertices {size}\n{labels}*Matrix\n{matrix}")),
            (&from_0, Some("matrix"), matrix),
        ];
        for (names, format, contents) in forms {
            let arcs = edges.iter().map(|(&(from, to), &weight)| ((names[from].clone(), names[to].clone()), weight));
            assert_eq!(read_graph(&contents, format), Arcs::from_iter(arcs), "{contents}");
        }
    }
}

#[test]
fn maps() {
    for seed in 0..ROUNDS {
        let random = &mut Rng::with_seed(seed);
        let (height, width) = (random.usize(3..12), random.usize(3..12));
        let mut rows = Vec::from_iter((0..height).map(|_| text(random, "..#", width)));
        rows[0].replace_range(..2, ".#");
        let cells = |open: &str, wall: &str| {
            let cell = |cell| if cell == '#' { wall } else { open }.to_owned();
            Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars().map(cell))))
        };
        let drawn = |open, wall, between: &str| joined(cells(open, wall), |row| row.join(between));
        let tiles = drawn("0", "2147483655", ",").trim_end().replace('\n', ",");
        let forms = [
            (None, drawn(".", "#", "")),
            (None, format!("{height} {width}\n{}", drawn(".", "#", " "))),
            (Some("⬛"), drawn("⬜", "⬛", "")),
            (Some("1"), drawn("0.0", "1.0", " ")),
            (Some("200-300"), table(random, &cells("17", "255"))),
            (None, table(random, &cells(".", "#"))),
            (None, json!(rows).to_string()),
            (Some("1"), format!("maze = [{}]", joined(cells("0", "1"), |row| format!("[{}],", row.join(", "))))),
            (None, format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", drawn(".", "@", ""))),
            (None, format!("P1 {width} {height}\n{}", drawn("0", "1", ""))),
            (Some("200-210"), format!("P2 {width} {height} 255\n{}", drawn("254", "205", " "))),
            (Some("7"), format!(r#"{{"layers": [{{"width": {width}, "height": {height}, "data": [{tiles}]}}]}}"#)),
        ];
        for (wall, contents) in forms {
            let read = with_file(json!({"puzzle": "grid", "wall": wall, "show_map": true}), "map", "map", &contents);
            assert_eq!(read.answers()[0]["rows"], json!(rows), "{contents}\n{}", read.messages);
        }
    }
}

#[test]
fn word_lists() {
    for seed in 0..ROUNDS {
        let random = &mut Rng::with_seed(seed);
        let words = BTreeSet::from_iter((0..random.usize(4..30)).map(|n| text(random, "abcéжö", 3 + n % 4)));
        let mut rows = vec![["note", "word", "count"].map(str::to_owned).to_vec()];
        rows.extend(
            words.iter().map(|word| vec![text(random, "ab ,;\t\n\"", 6), word.clone(), random.u16(..).to_string()]),
        );
        let forms = [
            joined(&words, String::clone),
            joined(&words, |word| word.to_uppercase()),
            Vec::from_iter(words.iter().cloned()).join(random.choice([" ", ", ", ";", "\t"]).unwrap()),
            joined(&words, |word| format!("{:6} {word}", random.u16(..))),
            joined(&words, |word| format!("{word}: a {}, or so", text(random, "abc", 5))),
            table(random, &rows),
            json!(words).to_string(),
            Value::from_iter(words.iter().map(|word| (word.clone(), 1))).to_string(),
            Value::from_iter(words.iter().map(|word| json!({"id": 1, "word": word}))).to_string(),
            format!("WORDS = {{{}}}", joined(&words, |word| format!("'{word}',"))),
            format!("{}\n{}", words.len(), joined(&words, |word| format!("{word}/AB"))),
        ];
        for contents in forms {
            let read = with_file(json!({"puzzle": "words", "export": "words"}), "list", "list", &contents);
            assert_eq!(read.exit, 0, "{contents}\n{}", read.messages);
            let csv = read.field("csv");
            let found = csv.as_str().unwrap().lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned());
            assert_eq!(BTreeSet::from_iter(found), words, "{contents}");
        }
    }
}
