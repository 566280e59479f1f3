//! Limits hold on awkward input. Each of these would run for minutes, or take gigabytes, if one leaked.
#![cfg(feature = "puzzles")]

use std::time::Duration;

use serde_json::{Value, json};
use wavemeet::request::{Controls, Format, Request, run_command};

/// The exit status and the answers.
fn run_with(request: &Value, controls: &Controls) -> (u8, Vec<Value>) {
    let (request, mut lines) = (Request::from_json(&request.to_string()), Vec::new());
    let status = run_command(&request, controls, Format::Json, &mut lines, &mut std::io::sink()).unwrap();
    (status, serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect())
}

fn ask(request: Value) -> Value {
    run_with(&request, &Controls::new()).1.remove(0)
}

#[test]
fn a_hosts_time_limit_covers_all_pairs() {
    let pairs = vec!["000000000000 555555555555"; 10_000];
    let request = json!({"puzzle": "lock", "pairs": pairs, "method": "bfs", "no_path": true});
    let (status, answers) = run_with(&request, &Controls::new().timeout(Duration::from_millis(50)));
    assert!(status == 3 && answers.len() < pairs.len());
    assert!(answers.iter().all(|answer| answer["reason"] == "time"));
    assert_eq!(ask(json!({"puzzle": "lock", "pairs": ["0 1"], "timeout": 60}))["distance"], 1);
}

fn star(spokes: usize) -> Vec<String> {
    (0..spokes).map(|spoke| format!("h v{spoke}")).collect()
}

#[test]
fn a_walk_may_return_to_a_hub_again_and_again() {
    let walk = ["h", "v99999"].repeat(100_000);
    let answer = ask(json!({"puzzle": "graph", "edges": star(100_000), "start": "h", "goal": "v99999", "check": walk}));
    assert_eq!([&answer["legal"], &answer["optimal"]], [true, false]);
}

#[test]
fn a_stopped_check_still_says_whether_the_path_is_legal() {
    let check = |path: &[&str]| {
        let answer = ask(json!({"puzzle": "lock", "start": "0", "goal": "3", "check": path, "max_depth": 1}));
        json!([answer["status"], answer["legal"], answer["optimal"], answer["step"]])
    };
    assert_eq!(check(&["0", "1", "2", "3"]), json!(["stopped", true, null, null]));
    assert_eq!(check(&["0", "1", "3"]), json!(["stopped", false, false, 2]));
}

#[test]
fn a_hub_is_not_expanded_again_for_each_hint_or_path() {
    let tail = [star(100_000), vec!["h t1".into(), "t1 t2".into(), "t2 t3".into()]].concat();
    let hint = ask(json!({"puzzle": "graph", "edges": tail, "start": "h", "goal": "t3", "hint": true}));
    assert_eq!(hint["next"], json!(["t1"]));

    let fan: Vec<_> = (0..50_000).map(|spoke| format!("h v{spoke}\nv{spoke} m\nm w{spoke}")).collect();
    let all = ask(json!({"puzzle": "graph", "edges": fan, "start": "h", "goal": "w7", "all": true, "limit": 99_999}));
    assert_eq!(all["paths"].as_array().unwrap().len(), 50_000);
}

#[test]
fn a_stopped_image_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (image, map) = (folder.path().join("kept.png"), vec![".".repeat(1000); 1000]);
    let mut statuses = Vec::new();
    for doublings in 0.. {
        std::fs::write(&image, "old").unwrap();
        let timeout = 0.002 * f64::from(1 << doublings);
        let request =
            json!({"puzzle": "grid", "map": map, "start": "0,0", "goal": "0,1", "image": image, "timeout": timeout});
        statuses.push(ask(request)["status"].clone());
        let is_stopped = statuses.last().unwrap() == "stopped";
        assert_eq!(std::fs::read(&image).unwrap() == b"old", is_stopped, "{statuses:?}");
        if !is_stopped {
            break;
        }
    }
}

#[test]
fn printing_distances_stops_with_the_time() {
    /// Output that stalls near its start for longer than the limit.
    struct Slow(Vec<u8>);
    impl std::io::Write for Slow {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            if bytes == b"0001" {
                std::thread::sleep(Duration::from_secs(3));
            }
            self.0.write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let request = Request::from_json(r#"{"puzzle": "lock", "start": "0000", "distances": true, "timeout": 2}"#);
    let mut out = Slow(Vec::new());
    assert_eq!(run_command(&request, &Controls::new(), Format::Json, &mut out, &mut std::io::sink()).unwrap(), 3);
    let answer: Value = serde_json::from_slice(&out.0).unwrap();
    assert_eq!(json!([answer["status"], answer["reason"], answer["distances_cut"]]), json!(["stopped", "time", true]));
    assert!(answer["distances"].as_object().unwrap().len() < 10_000);
}

#[test]
fn many_starts_and_goals_do_not_outlast_the_time_limit() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut board = || {
        let mut tiles: Vec<String> = (0..16).map(|tile| tile.to_string()).collect();
        random.shuffle(&mut tiles);
        tiles.chunks(4).map(|row| row.join(",")).collect::<Vec<_>>().join("/")
    };
    let [from, to] = [(); 2].map(|()| std::iter::repeat_with(&mut board).take(50_000).collect::<Vec<_>>());
    assert_eq!(ask(json!({"puzzle": "slide", "from": from, "to": to, "timeout": 1}))["reason"], "time");
}

#[test]
fn a_requests_lists_count_as_memory() {
    for key in ["dead", "from", "to"] {
        let mut request = json!({"puzzle": "lock", "start": "0000", "goal": "0001", "max_memory": "1M"});
        request[key] = json!(vec!["1111"; 300_000]);
        assert_eq!(ask(request)["reason"], "memory", "{key}");
    }
}

#[test]
fn a_list_of_words_that_are_all_neighbours_takes_little_memory() {
    use wavemeet::puzzles::WordGraph;

    let list: Vec<String> = ('一'..).take(20_000).map(|letter| format!("a{letter}")).collect();
    let words = WordGraph::new(&list).unwrap();
    assert!(words.are_connected(0, 19_999));
    assert_eq!(wavemeet::Search::new(&words).max_memory(8 << 20).distance(0, 19_999).found(), Some(1));
    assert_eq!(
        ask(json!({"puzzle": "words", "list": list, "start": "a一", "goal": "a丁", "timeout": 5}))["distance"],
        1
    );
}

#[test]
fn a_reader_that_runs_out_of_time_is_stopped_and_not_mistaken() {
    let comments = "#\n".repeat(3_000_000);
    for (puzzle, key, last) in [("graph", "edges", "a b"), ("words", "list", "b"), ("words", "dead_file", "c")] {
        let mut request =
            json!({"puzzle": puzzle, "start": "a", "goal": "b", "list": (puzzle == "words").then_some(["b"])});
        request[key] = json!([comments, last]);
        for timeout in [0.001, 0.02, 0.1, 0.3] {
            request["timeout"] = json!(timeout);
            let answer = ask(request.clone());
            assert!(answer["reason"] == "time" || answer["distance"] == 1, "{key}: {answer}");
        }
    }
}

#[test]
fn a_huge_entry_is_skipped_without_being_normalised() {
    let list = json!([format!("a{}", "\u{301}\u{323}".repeat(1_000_000)), "b"]);
    assert_eq!(ask(json!({"puzzle": "words", "list": list, "start": "a", "goal": "b"}))["distance"], 1);
}

#[test]
fn the_pattern_tables_of_earlier_boards_leave_room_for_later_ones() {
    let (session, controls) = (wavemeet::request::Session::new(), Controls::new().max_memory(12 << 20));
    let border = [15, 14, 13, 12, 8, 4, 0, 1, 2, 3, 7, 11];
    let text = |tiles: &[u8]| {
        let rows = tiles.chunks(4).map(|row| Vec::from_iter(row.iter().map(u8::to_string)).join(","));
        Vec::from_iter(rows).join("/")
    };
    // Each cell of the blank in the goal has tables of its own, of 3 MiB.
    for first in 0..4 {
        let mut goal = Vec::from_iter(1..16);
        goal.insert(border[first], 0);
        let mut start = goal.clone();
        (first..first + 30).for_each(|step| start.swap(border[step % 12], border[(step + 1) % 12]));
        let request = Request::new("slide").with("start", text(&start)).with("goal", text(&goal)).with("threads", 1);
        let answer = session.answer(&request, &controls);
        assert_eq!((answer.stopped(), answer.method()), (None, Some(wavemeet::Method::Deepening)), "board {first}");
    }
}

#[test]
fn a_count_by_formula_and_its_paths_keep_the_time() {
    let wheel = String::from_iter('\u{4e00}'..'\u{5e00}');
    let [start, goal] = ["\u{4e00}", "\u{5600}"].map(|symbol| symbol.repeat(1024));
    let lock = |start: &str, goal: &str, question: &str, symbols: &str| {
        ask(json!({"puzzle": "lock", "start": start, "goal": goal, "symbols": symbols, question: true,
                   "method": "diagram", "timeout": 0.5}))
    };
    assert_eq!(lock(&start, &goal, "count", &wheel)["reason"], "time");
    // One path has 20,000 moves, each chosen among 2,048.
    let all = lock(&start, &"\u{4e14}".repeat(1024), "all", &wheel[..3 * 40]);
    assert!(all["reason"] == "time" || all["paths_cut"] == true && all["paths"] == json!([]), "{}", all["status"]);
}

#[test]
fn an_export_ends_at_a_whole_line_when_the_time_runs_out() {
    let list = Vec::from_iter(('\u{4e00}'..'\u{5e00}').map(|letter| format!("a{letter}")));
    let request = json!({"puzzle": "words", "list": list, "export": "edges", "timeout": 0.2});
    let (status, answers) = run_with(&request, &Controls::new());
    assert_eq!((status, &answers[0]["reason"]), (3, &json!("time")));
    assert!(answers[0]["csv"].as_str().is_none_or(|csv| csv.ends_with('\n')));
}
