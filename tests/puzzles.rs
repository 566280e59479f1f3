//! Published figures, and what each puzzle promises beyond breadth.
#![cfg(feature = "puzzles")]

use serde_json::{Value, json};
use wavemeet::request::{Controls, Request, Session};

fn ask(request: Value) -> Value {
    let mut line = Vec::new();
    Session::new().answer(&Request::from_json(&request.to_string()), &Controls::new()).write_json(&mut line).unwrap();
    serde_json::from_slice(&line).unwrap()
}

/// Asserts that the answer has these fields, and returns it.
#[track_caller]
fn expect(request: Value, fields: Value) -> Value {
    let answer = ask(request);
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} in {:.400}", answer.to_string());
    }
    answer
}

fn all_on(side: usize) -> String {
    vec!["1".repeat(side); side].join("/")
}

/// The states of a decimal lock two turns from `centre`.
fn shell(centre: &str) -> Vec<String> {
    let samples = ask(json!({"puzzle": "lock", "start": centre, "sample": 1e6, "at": 2}))["samples"].clone();
    serde_json::from_value(samples).unwrap()
}

#[test]
fn ladders() {
    let ladder = |list: &[&str]| json!({"puzzle": "words", "start": "hit", "goal": "cog", "list": list, "trace": true, "method": "bfs"});
    let answer =
        expect(ladder(&["hot", "dot", "dog", "lot", "log", "cog"]), json!({"distance": 4, "trace_cut": false}));
    let rows: Vec<Value> =
        answer["trace"].as_array().unwrap().iter().map(|row| json!([row["state"], row["discovered"]])).collect();
    let wanted = json!([
        ["hit", ["hot"]],
        ["hot", ["dot", "lot"]],
        ["dot", ["dog"]],
        ["lot", ["log"]],
        ["dog", ["cog"]],
        ["log", []]
    ]);
    assert_eq!(json!(rows), wanted);
    expect(
        ladder(&["hot", "dot", "dog", "lot", "log"]),
        json!({"reason": "goal_blocked", "suggestions": ["hot", "dog", "log"]}),
    );
    expect(
        json!({"puzzle": "lock", "start": "000", "goal": "555", "trace": true, "limit": 5}),
        json!({"distance": 15, "trace_cut": true}),
    );
}

#[test]
fn labels_sort_by_value_and_then_as_text() {
    let sorted = "-2.5,-1,0.5,9.5,10,9007199254740992,9007199254740993,1e1,nan";
    let start = sorted.rsplit(',').collect::<Vec<_>>().join(",");
    expect(json!({"puzzle": "perm", "rules": "pancake", "start": start}), json!({"path": [start, sorted]}));
}

#[test]
fn word_statistics_agree_with_a_census_from_every_word() {
    let mut random = fastrand::Rng::with_seed(1);
    for (count, edits) in [(1, false), (60, false), (300, true), (1500, false)] {
        let word =
            |_| (0..if edits { random.usize(2..=5) } else { 6 }).map(|_| random.char('a'..='d')).collect::<String>();
        let list: std::collections::BTreeSet<String> = (0..count).map(word).collect();
        let graph = if edits {
            wavemeet::puzzles::WordGraph::with_edits(&list)
        } else {
            wavemeet::puzzles::WordGraph::new(&list)
        }
        .unwrap();
        let censuses: Vec<_> =
            (0..graph.len() as u32).map(|word| wavemeet::Search::new(&graph).census([word])).collect();
        let diameter = censuses.iter().map(|census| census.levels().len() - 1).max().unwrap();
        let pairs = |level: usize| censuses.iter().filter_map(|census| census.levels().get(level)).sum::<u64>() / 2;
        for threads in [1, 3] {
            let answer = ask(
                json!({"puzzle": "words", "list": list, "edits": edits, "stats": true, "histogram": true, "threads": threads}),
            );
            let row = &answer["lengths"][0];
            assert_eq!(row["histogram"], json!((1..=diameter).map(pairs).collect::<Vec<_>>()));
            assert_eq!((&row["diameter"], &row["edges"]), (&json!(diameter), &json!(pairs(1))));
            assert_eq!(row["largest"], censuses.iter().map(|census| census.states()).max().unwrap());
            let check = json!({"puzzle": "words", "list": list, "edits": edits, "check": row["longest"], "start": row["longest"][0], "goal": row["longest"][diameter]});
            expect(check, json!({"optimal": true}));
        }
    }
}

#[test]
fn counts_outgrow_128_bits() {
    // The central binomial coefficient C(138, 69).
    let request =
        json!({"puzzle": "grid", "map": vec![".".repeat(70); 70], "start": "0,0", "goal": "69,69", "count": true});
    expect(request, json!({"count": "23623985175715118288974865541854103729000"}));
}

#[test]
fn many_wheels() {
    let (start, goal) = ("0".repeat(40), "3".repeat(40));
    let lock =
        |dead: Vec<String>| json!({"puzzle": "lock", "start": start, "goal": goal, "dead": dead, "max_memory": "200M"});
    let doors = [format!("8{}", &start[1..]), format!("{}5", &goal[1..])];
    let walls = [shell(&start), shell(&goal)].concat().into_iter().filter(|state| !doors.contains(state));
    expect(lock(walls.collect()), json!({"distance": 128, "method": "guided"}));
    expect(lock(shell(&goal)), json!({"status": "unreachable", "reason": "exhausted"}));
    expect(lock(shell(&start)), json!({"status": "unreachable", "reason": "exhausted"}));
    // Only one wheel differs, and both ways round it are blocked half way, far from either end.
    let on_first = |symbol| format!("{symbol}{}", "A".repeat(63));
    let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let narrow = json!({"puzzle": "lock", "symbols": letters, "start": on_first('A'), "goal": on_first('N'), "dead": [on_first('G'), on_first('T')]});
    expect(narrow, json!({"distance": 15, "method": "guided"}));
}

#[test]
fn lights_out_by_algebra() {
    // The fewest presses that clear a full n × n board: OEIS A075464.
    for (side, presses) in [(4, 4), (5, 15), (9, 25), (19, 141), (30, 376)] {
        expect(json!({"puzzle": "switches", "start": all_on(side)}), json!({"distance": presses, "method": "algebra"}));
    }
    expect(
        json!({"puzzle": "switches", "start": all_on(61)}),
        json!({"status": "stopped", "reason": "states", "method": "algebra"}),
    );
    expect(json!({"puzzle": "switches", "start": format!("1{}", "0".repeat(3001))}), json!({"reason": "invariant"}));
}

#[test]
fn algebra_agrees_with_breadth() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..2000 {
        let switches = random.usize(1..=12);
        let (presses, dead) = (random.usize(1..=19), random.choice([0, 0, 3, 100]).unwrap());
        let mut states = |count: usize| {
            (0..count).map(|_| (0..switches).map(|_| random.char('0'..='1')).collect()).collect::<Vec<String>>()
        };
        let mut request = json!({"puzzle": "switches", "from": states(2), "masks": states(presses), "dead": states(dead), "threads": 1 + round % 3});
        let auto = ask(request.clone());
        request["method"] = json!("bfs");
        expect(request, json!({"status": auto["status"], "distance": auto["distance"]}));
    }
}

#[test]
fn published_level_counts() {
    let census = |mut request: Value, levels: Value| {
        request["census"] = json!(true);
        expect(request, json!({"levels": levels}));
    };
    // The first is OEIS A079761.
    census(
        json!({"puzzle": "perm", "rules": "cube2"}),
        json!([1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]),
    );
    census(json!({"puzzle": "perm", "rules": "cube3", "max_depth": 4}), json!([1, 18, 243, 3240, 43239]));
    census(
        json!({"puzzle": "perm", "rules": "pancake", "start": "0,1,2,3,4,5,6,7"}),
        json!([1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]),
    );

    expect(json!({"puzzle": "slide", "start": "1,2,3/4,5,6/7,8,0", "census": true}), json!({"states": 181_440}));
    census(
        json!({"puzzle": "slide", "start": "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0", "max_depth": 8}),
        json!([1, 2, 4, 10, 24, 54, 107, 212, 446]),
    );
}

#[test]
fn cubes_turn_as_real_ones_do() {
    let cube = |scramble: &str| json!({"puzzle": "perm", "rules": "cube3", "scramble": scramble, "max_depth": 6});
    for identity in ["[R, U]6", "(R U)105", "(L D)105 (F R)105 (B L)105", "(R U2 D' B D')1260", "U D U' D'"] {
        expect(cube(identity), json!({"distance": 0}));
    }
    expect(cube("R U U' R F2"), json!({"moves": ["F2", "R2"]}));
    let twisted = "0:1,1:0,2:0,3:0,4:0,5:0,6:0,7:0/0:0,1:0,2:0,3:0,4:0,5:0,6:0,7:0,8:0,9:0,10:0,11:0";
    for start in [twisted.to_owned(), twisted.replace("0:1,1:0", "1:0,0:0")] {
        expect(json!({"puzzle": "perm", "rules": "cube3", "start": start}), json!({"reason": "invariant"}));
    }
    let scramble = "R U F D L B R2 U2 F' D L2 B' U R";
    let deep = ask(json!({"puzzle": "perm", "rules": "cube3", "scramble": scramble, "max_states": 100_000}));
    assert!(deep["reason"] == "states" && deep["lower_bound"].as_u64() >= Some(7), "{deep}");
}

#[test]
fn pattern_tables_agree_with_breadth() {
    let goals = [
        "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0",
        "5,1,2,3/4,0,6,7/8,9,10,11/12,13,14,15",
        "1,2,3,4,5/6,7,8,9,10/11,12,0,13,14/15,16,17,18,19/20,21,22,23,24",
    ];
    let mut deepened = 0;
    for goal in goals {
        let mut start = json!(goal);
        for seed in 0..12 {
            start = ask(json!({"puzzle": "slide", "start": start, "sample": 1, "at": 9, "seed": seed}))["samples"][0]
                .clone();
            let solve = |method, threads| {
                ask(
                    json!({"puzzle": "slide", "start": start, "goal": goal, "method": method, "threads": threads, "max_depth": 28}),
                )
            };
            let (auto, breadth) = (solve("auto", 1), solve("bidirectional", 2));
            assert_eq!((&auto["distance"], &auto["path"]), (&breadth["distance"], &solve("auto", 3)["path"]));
            deepened += usize::from(auto["method"] == "deepening" && auto["status"] == "found");
            if auto["status"] == "stopped" {
                start = json!(goal);
            }
        }
    }
    assert!(deepened >= 3, "only {deepened} boards needed deepening");
    // Board 79 of Korf (1985).
    let korf = json!({"puzzle": "slide", "start": "0,1,9,7/11,13,5,3/14,12,4,2/8,6,10,15", "goal": "0,1,2,3/4,5,6,7/8,9,10,11/12,13,14,15"});
    expect(korf, json!({"distance": 42}));
}

/// A random tree of corridors, with so many more walls knocked through.
fn maze(side: usize, loops: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let mut cells = vec![vec!['#'; side]; side];
    for (row, column) in (0..side).step_by(2).flat_map(|row| (0..side).step_by(2).map(move |column| (row, column))) {
        cells[row][column] = '.';
        match (row, column) {
            (0, 0) => {}
            _ if column == 0 || row > 0 && random.bool() => cells[row - 1][column] = '.',
            _ => cells[row][column - 1] = '.',
        }
    }
    (0..loops).for_each(|_| cells[random.usize(..side)][random.usize(..side)] = '.');
    cells.into_iter().map(String::from_iter).collect()
}

#[test]
fn filled_dead_ends_agree_with_a_plain_search() {
    let (mut random, controls, mut climbed) = (fastrand::Rng::with_seed(1), Controls::new(), 0);
    for (loops, dead, threads) in [(0, 0, 1), (0, 9, 3), (5, 0, 3), (40, 9, 1), (300, 0, 3)] {
        let map = maze(81, loops, &mut random);
        let mut cell = || format!("{},{}", random.usize(..41) * 2, random.usize(..81));
        let setup = json!({"puzzle": "grid", "map": map, "dead": (0..dead).map(|_| cell()).collect::<Vec<_>>()});
        let puzzle = wavemeet::request::Puzzle::load(&Request::from_json(&setup.to_string()), &controls).unwrap();
        for _ in 0..300 {
            let (start, goal) = (cell(), cell());
            let [plain, waves, path, distance] =
                [("bfs", true), ("bidirectional", false), ("auto", false), ("auto", true)].map(|(method, no_path)| {
                    let request =
                        json!({"start": start, "goal": goal, "method": method, "no_path": no_path, "threads": threads});
                    puzzle.answer(&Request::from_json(&request.to_string()), &controls)
                });
            for answer in [&path, &distance] {
                assert_eq!((answer.distance(), answer.proof()), (plain.distance(), plain.proof()), "{start} {goal}");
            }
            if path.method() == Some(wavemeet::Method::Index) && path.distance().is_some() {
                assert!(path.path().unwrap().eq(waves.path().unwrap()), "{start} {goal}");
                climbed += 1;
            }
        }
    }
    assert!(climbed > 300, "only {climbed} answers came from the branches");
}

#[test]
fn a_number_that_is_no_state_is_blocked() {
    use wavemeet::puzzles::{Lock, Turn, WordGraph};
    use wavemeet::{Audit, Outcome, Proof, Search, Verdict};

    let words = WordGraph::new(["cat", "cot"]).unwrap();
    let search = Search::new(&words).bidirectional();
    assert_eq!(search.distance(2, 0), Outcome::Unreachable(Proof::StartBlocked));
    assert_eq!(search.distance(0, 2), Outcome::Unreachable(Proof::GoalBlocked));
    let table = search.table_to([0]).unwrap();
    assert_eq!((table.hint(&words, 9), table.check(&words, &[9, 0])), (vec![], Verdict::Illegal { step: 0 }));
    assert_eq!(Audit::new(&words, [9], 10).faults().len(), 1);

    for (wheels, stray) in [(3, 1000), (3, u128::MAX), (20, 0xf), (20, 1 << 100)] {
        let lock = Lock::<u128>::new(&vec![10; wheels], Turn::Both).unwrap();
        let search = Search::new(&lock).guided().max_states(10_000);
        assert_eq!(search.distance(stray, 0), Outcome::Unreachable(Proof::StartBlocked));
        assert_eq!(search.distance(0, stray), Outcome::Unreachable(Proof::GoalBlocked));
        assert_eq!(search.census([stray]).states(), 0);
    }
}
