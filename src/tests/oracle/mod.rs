//! Every puzzle × question × method × thread count, against a plain search over text.
//!
//! `WAVEMEET_ROUNDS` sets how many random puzzles are drawn. Each is asked 54 questions or more.
//! Each puzzle is searched in one of the forced ways, since none is large enough to reach a threshold by itself.

mod answers;
mod history;
mod puzzles;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;
use serde_json::{Value, json};

use super::forcing::{Record, WAYS};
use crate::kernels::isa::Isa;
use crate::request::{Controls, Format, Request, Session, run_command};
use crate::runtime::forced::Ran;
use puzzles::{KINDS, Puzzle};

struct Case {
    puzzle: Puzzle,
    starts: Vec<String>,
    goals: Vec<String>,
    dead: Vec<String>,
    /// Any state whose text ends in one of these is dead, or is a goal.
    dead_ending: Option<String>,
    goal_ending: Option<String>,
}

/// Each state's distance and number of shortest paths.
type Reached = BTreeMap<String, (u64, u128)>;

impl Case {
    fn is_dead(&self, state: &String) -> bool {
        self.dead.contains(state)
            || self
                .dead_ending
                .as_ref()
                .is_some_and(|ending| state.ends_with(ending) && !self.puzzle.unlisted_starts.contains(state))
    }

    fn is_goal(&self, state: &String) -> bool {
        self.goals.contains(state) || self.goal_ending.as_ref().is_some_and(|ending| state.ends_with(ending))
    }

    fn successors(&self, state: &str) -> BTreeSet<String> {
        (self.puzzle.moves)(state)
            .into_iter()
            .map(|step| step.1)
            .filter(|next| next != state && !self.is_dead(next))
            .collect()
    }

    fn search(&self, starts: &[String]) -> Reached {
        let live = starts.iter().filter(|start| !self.is_dead(start) && !self.puzzle.walls.contains(*start));
        let mut reached: Reached = live.map(|start| (start.clone(), (0, 1))).collect();
        let mut queue: VecDeque<String> = reached.keys().cloned().collect();
        while let Some(state) = queue.pop_front() {
            let (distance, paths) = reached[&state];
            for next in self.successors(&state) {
                let entry = reached.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    (distance + 1, 0)
                });
                entry.1 += if entry.0 == distance + 1 { paths } else { 0 };
            }
        }
        reached
    }

    fn at_goals<'a>(&'a self, reached: &'a Reached) -> impl Iterator<Item = (u64, u128)> {
        reached
            .iter()
            .filter(|(state, _)| self.is_goal(state) && !self.puzzle.unlisted_starts.contains(*state))
            .map(|(_, &found)| found)
    }

    fn distance(&self, reached: &Reached) -> Option<u64> {
        self.at_goals(reached).map(|found| found.0).min()
    }

    fn assert_path(&self, path: &Value, distance: u64) {
        let path = texts(path);
        assert_eq!(path.len() as u64, distance + 1);
        assert!(self.starts.contains(&path[0]) && self.is_goal(path.last().unwrap()));
        assert!(path.windows(2).all(|step| self.successors(&step[0]).contains(&step[1])), "{path:?}");
    }

    /// Checks every question under one method, with `ask` adding the ends and the options.
    fn check(&self, reached: &Reached, hints: &[String], random: &mut Rng, ask: &mut dyn FnMut(Value) -> Value) {
        let distance = self.distance(reached);
        let mut solve = |question: Value| {
            let answer = ask(question);
            assert_eq!(answer["status"], if distance.is_some() { "found" } else { "unreachable" }, "{answer}");
            assert_eq!(answer["distance"].as_u64(), distance);
            answer
        };
        let [path, all, hint, trace] =
            [json!({}), json!({"all": true, "limit": 20}), json!({"hint": true}), json!({"trace": true})]
                .map(&mut solve);
        for row in trace["trace"].as_array().unwrap().iter().filter(|row| row["side"] == "forward") {
            let (state, depth) = (row["state"].as_str().unwrap(), row["distance"].as_u64().unwrap());
            assert_eq!(reached[state].0, depth);
            assert!(
                texts(&row["discovered"])
                    .iter()
                    .all(|next| reached[next].0 == depth + 1 && self.successors(state).contains(next))
            );
        }
        let mut walk = vec![self.starts[0].clone()];
        if let Some(distance) = distance {
            self.assert_path(&path["path"], distance);
            walk = texts(&path["path"]);
            for (step, name) in walk.windows(2).zip(texts(&path["moves"])) {
                assert!((self.puzzle.moves)(&step[0]).contains(&(name.clone(), step[1].clone())), "{name} in {walk:?}");
            }
            let count: u128 = self.at_goals(reached).filter(|found| found.0 == distance).map(|found| found.1).sum();
            assert_eq!(all["count"], count.to_string());
            let paths = all["paths"].as_array().unwrap();
            assert_eq!(paths.iter().map(Value::to_string).collect::<BTreeSet<_>>().len() as u128, count.min(20));
            paths.iter().for_each(|path| self.assert_path(path, distance));
            assert_eq!(texts(&hint["next"]), hints);
        }
        let verdict = ask(json!({"check": walk}));
        assert_eq!((&verdict["legal"], &verdict["optimal"]), (&json!(distance.is_some()), &json!(distance.is_some())));

        let limit = random.u64(..6);
        let limited = ask(json!({"max_depth": limit, "no_path": true}));
        match distance {
            Some(distance) if distance <= limit => assert_eq!(limited["distance"], distance),
            Some(distance) => assert!((limit + 1..=distance).contains(&limited["lower_bound"].as_u64().unwrap())),
            None => assert_ne!(limited["status"], "found"),
        }
        self.check_floods(reached, limit, ask);
    }

    fn check_floods(&self, reached: &Reached, limit: u64, ask: &mut dyn FnMut(Value) -> Value) {
        let level = |depth: u64| reached.iter().filter(move |(_, found)| found.0 == depth).map(|(state, _)| state);
        let levels: Vec<usize> = (0..).map(|depth| level(depth).count()).take_while(|&width| width > 0).collect();
        let (shown, census) =
            (levels.len().min(limit as usize * 3 + 1), ask(json!({"census": true, "max_depth": limit * 3})));
        assert_eq!(
            (&census["levels"], census["status"] == "complete"),
            (&json!(levels[..shown]), shown == levels.len())
        );

        let listed = listed_distances(&ask(json!({"distances": true}))["distances"]);
        assert_eq!(listed, reached.iter().map(|(state, found)| (state.clone(), found.0)).collect());

        let samples: BTreeSet<String> =
            texts(&ask(json!({"sample": 3, "at": limit, "seed": 5}))["samples"]).into_iter().collect();
        assert_eq!(samples.len(), level(limit).count().min(3));
        assert!(samples.iter().all(|state| reached[state].0 == limit));
    }
}

/// The distance of each state, from an object, or from the rows or layers of a map.
fn listed_distances(distances: &Value) -> BTreeMap<String, u64> {
    let Some(parts) = distances.as_array() else { return serde_json::from_value(distances.clone()).unwrap() };
    let part = |(along, part): (usize, &Value)| match part.as_array() {
        Some(_) => listed_distances(part).into_iter().map(|(rest, moves)| (format!("{along},{rest}"), moves)).collect(),
        None => Vec::from_iter(part.as_u64().map(|moves| (along.to_string(), moves))),
    };
    parts.iter().enumerate().flat_map(part).collect()
}

fn texts(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap_or_else(|_| panic!("{list} is no list of texts"))
}

/// One thread answers as the command line does, and several as a session that keeps its indexes and tables.
fn answer(session: &Session, request: &Value) -> Value {
    let (parsed, mut line) = (Request::from_json(&request.to_string()), Vec::new());
    if request["threads"] == 1 {
        run_command(&parsed, &Controls::new(), Format::Json, &mut line, &mut std::io::sink()).unwrap();
    } else {
        session.answer(&parsed, &Controls::new()).write_json(&mut line).unwrap();
    }
    serde_json::from_slice(&line).unwrap()
}

/// Prints the request at fault when an assertion fails.
struct Blame(Value);

impl Drop for Blame {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the last request was {}", self.0);
        }
    }
}

#[test]
fn every_question_agrees_with_a_plain_search() {
    let rounds: u64 = std::env::var("WAVEMEET_ROUNDS").map_or(800, |rounds| rounds.parse().unwrap());
    let (session, mut blame) = (Session::new(), Blame(Value::Null));
    let record = Record::new();
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed);
        let puzzle = KINDS[seed as usize % KINDS.len()](&mut random);
        let mut draw = |counts: &[usize]| {
            let count = *random.choice(counts).unwrap();
            (0..count).map(|_| puzzle.states[random.usize(..puzzle.states.len())].clone()).collect()
        };
        let (starts, goals, dead) = (draw(&[1, 1, 2]), draw(&[1, 1, 3]), draw(&[0, 0, 2, 8]));
        let mut ending = || {
            let state: Vec<char> = puzzle.states[random.usize(..puzzle.states.len())].chars().collect();
            (random.u8(..4) == 0).then(|| String::from_iter(&state[state.len().saturating_sub(2)..]))
        };
        let (dead_ending, goal_ending) = (ending(), ending());
        let [dead_matching, to_matching] = [&dead_ending, &goal_ending].map(|ending| {
            ending
                .as_ref()
                .map(|ending| String::from_iter(ending.chars().map(|c| format!("\\u{{{:x}}}", c as u32))) + "$")
        });
        let has_diagram = puzzle.keys["puzzle"] == "lock" || !puzzle.keys["states"].is_null();
        let has_index = ["graph", "grid", "words"].map(Value::from).contains(&puzzle.keys["puzzle"]);
        let case = Case { puzzle, starts, goals, dead, dead_ending, goal_ending };
        let reached = case.search(&case.starts);
        let wanted = case.distance(&reached).and_then(|distance| distance.checked_sub(1));
        let is_best = |next: &&String| wanted.is_some() && case.distance(&case.search(&[(*next).clone()])) == wanted;
        let hints: Vec<String> =
            reached.iter().filter(|(_, found)| found.0 == 1).map(|(state, _)| state).filter(is_best).cloned().collect();
        for method in ["auto", "bfs", "bidirectional"].into_iter().chain(has_diagram.then_some("diagram")) {
            let (mut paths, is_indexed, is_on_disk) =
                (Vec::new(), method == "auto" && has_index && seed % 3 == 0, seed % 23 == 0);
            for threads in [1, 3] {
                let ask = &mut |mut request: Value| {
                    let is_path = request == json!({});
                    let folder = (is_on_disk && method == "bfs" && request["census"] == true).then(tempfile::tempdir);
                    let folder = folder.map(Result::unwrap);
                    request["store"] = json!(folder.as_ref().map(|folder| folder.path()));
                    let suits_index = is_path || request["hint"] == true || request["no_path"] == true;
                    request["index"] = json!((is_indexed && suits_index).then_some(true));
                    let common = json!({"from": case.starts, "to": case.goals, "dead": case.dead, "method": method, "threads": threads});
                    let patterns = json!({"dead_matching": dead_matching, "to_matching": to_matching});
                    for keys in [&case.puzzle.keys, &common, &patterns] {
                        request.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
                    }
                    let refusing = match method {
                        "bidirectional" => &["census", "distances", "sample"][..],
                        "diagram" => &["trace", "distances"],
                        _ => &[],
                    };
                    if refusing.iter().any(|&question| !request[question].is_null()) {
                        request["method"] = json!("bfs");
                    }
                    blame.0 = request;
                    let answer =
                        record.force(seed as usize % WAYS.len(), Isa::default(), || answer(&session, &blame.0));
                    paths.extend(is_path.then(|| answer["path"].clone()));
                    answer
                };
                case.check(&reached, &hints, &mut random, ask);
                if method == "auto" {
                    case.check_answers(&reached, ask);
                    case.check_nearest(&reached, ask);
                }
            }
            // A command's dead states are in its index. A session's are the question's own, which then goes by search.
            assert!(paths[0] == paths[1] || is_indexed && !case.dead.is_empty(), "{paths:?}");
        }
    }
    record.assert_ran(&[Ran::Pull, Ran::Sweep, Ran::Tiles]);
    assert!(record.has_run("as chosen", Ran::Diagram));
}
