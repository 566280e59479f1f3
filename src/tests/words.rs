//! The fast paths of word graphs, against a plain search that compares words as text.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;
use serde_json::{Value, json};

use super::forcing::{Record, WAYS, way};
use crate::kernels::isa::Isa;
use crate::puzzles::{Notation, WordDrawOptions, WordGraph, WordList, WordStatsOptions};
use crate::request::{Controls, Format, Puzzle, Request, run_command};
use crate::runtime::forced::Ran;
use crate::{Budget, Outcome, Search, Stop};

struct Case {
    graph: WordGraph,
    words: Vec<String>,
    edits: bool,
    anagrams: bool,
    neighbours: Vec<Vec<usize>>,
}

impl Case {
    /// The round sets the moves.
    fn new(round: u64, count: usize, last_letter: char) -> Self {
        let (mut random, budget) = (Rng::with_seed(round), Budget::new());
        let (edits, anagrams) = (round & 1 == 1, round & 2 == 2);
        let mut word = || String::from_iter((0..random.usize(4..6)).map(|_| random.char('a'..=last_letter)));
        let list = WordList::new((0..count).map(|_| word()), &budget).unwrap();
        let graph = list.edits(edits).anagrams(anagrams).graph(&budget).unwrap();
        let words = Vec::from_iter((0..graph.len() as u32).map(|state| graph.text(state)));
        let sorted = Vec::from_iter(words.iter().map(|word| {
            let mut letters = word.clone().into_bytes();
            letters.sort_unstable();
            letters
        }));
        let is_move = |a: usize, b: usize| {
            (edits || words[a].len() == words[b].len()) && strsim::levenshtein(&words[a], &words[b]) == 1
                || anagrams && a != b && sorted[a] == sorted[b]
        };
        let neighbours = (0..words.len()).map(|a| (0..words.len()).filter(|&b| is_move(a, b)).collect()).collect();
        Self { graph, words, edits, anagrams, neighbours }
    }

    /// For each word: its distance from `start`, and the fewest `is_rare` words on a shortest ladder to it.
    fn search(&self, start: usize, is_rare: impl Fn(usize) -> bool) -> Vec<Option<(u32, u32)>> {
        let (mut best, mut queue) = (vec![None; self.words.len()], VecDeque::from([start]));
        best[start] = Some((0, u32::from(is_rare(start))));
        while let Some(word) = queue.pop_front() {
            let (distance, rare) = best[word].unwrap();
            for &next in &self.neighbours[word] {
                queue.extend(best[next].is_none().then_some(next));
                best[next] = best[next].into_iter().chain([(distance + 1, rare + u32::from(is_rare(next)))]).min();
            }
        }
        best
    }

    fn distances(&self) -> Vec<Vec<Option<u32>>> {
        let from = |start| self.search(start, |_| false).iter().map(|best| best.map(|best| best.0)).collect();
        (0..self.words.len()).map(from).collect()
    }

    fn pairs(&self, count: usize) -> Vec<(u32, u32)> {
        let (mut random, words) = (Rng::with_seed(7), self.words.len() as u32);
        (0..count).map(|_| (random.u32(..words), random.u32(..words))).collect()
    }

    fn request(&self) -> Request {
        Request::new("words").with("list", self.words.clone()).with("edits", self.edits).with("anagrams", self.anagrams)
    }
}

#[test]
fn the_compact_search_gives_the_ladder_of_the_engine() {
    for (round, threads) in (0..8).zip([1, 3].into_iter().cycle()) {
        // The wider alphabet gives deep graphs, and the narrower one long lists of neighbours.
        let (case, record) = (Case::new(round, 700, if round < 4 { 'g' } else { 'd' }), Record::new());
        let (distances, pairs) = (case.distances(), case.pairs(4000));
        for way in [0, 1 + round as usize % (WAYS.len() - 1)] {
            record.force(way, Isa::default(), || {
                let search = Search::new(&case.graph).auto().threads(threads);
                let pairs = &pairs[..if way == 0 { pairs.len() } else { 300 }];
                let ladders = search.pairs(pairs, |pair| pair.path().found().map(<[_]>::to_vec));
                let mut engine = Search::new(&case.graph).bidirectional().into_solver();
                for (&(start, goal), ladder) in pairs.iter().zip(ladders) {
                    let moves = ladder.as_ref().map(|ladder| ladder.len() as u32 - 1);
                    assert_eq!(moves, distances[start as usize][goal as usize]);
                    assert_eq!(ladder.as_deref(), engine.path(start, goal).found());
                }
            });
        }
        assert!(record.has_run("as chosen", Ran::CompactLadder));
    }
}

#[test]
fn the_compact_search_keeps_its_limits_and_outlasts_its_stamps() {
    let graph = WordGraph::new(["aaa", "aab", "abb", "bbb", "bbc", "bcc"]).unwrap();
    let (search, [first, last]) = (Search::new(&graph).auto(), ["aaa", "bcc"].map(|word| graph.state(word).unwrap()));
    let mut solver = search.solver();
    assert!((0..20_000).all(|_| solver.distance(first, last) == Outcome::Found(5)));
    assert_eq!(
        search.clone().max_depth(4).distance(first, last),
        Outcome::Stopped { reason: Stop::Depth, lower_bound: 5 }
    );
    assert!(matches!(search.max_states(3).distance(first, last), Outcome::Stopped { reason: Stop::States, .. }));
}

#[test]
fn shared_searches_give_plain_distances() {
    for (round, isa) in (0..4).zip(Isa::all().collect::<Vec<_>>().into_iter().cycle()) {
        let case = Case::new(round, 1800, 'f');
        let (distances, pairs) = (case.distances(), case.pairs(30_000));
        let wanted = Vec::from_iter(pairs.iter().map(|&(start, goal)| distances[start as usize][goal as usize]));
        for threads in [1, 3] {
            let record = Record::new();
            let found = record.force(0, isa, || case.graph.distances(&pairs, &Budget::new().threads(threads)));
            assert!(found.unwrap() == wanted && record.has_run("as chosen", Ran::MultiSource), "round {round}");
        }
        let eccentricities = distances.iter().map(|row| row.iter().flatten().copied().max().unwrap());
        assert!(eccentricities.eq(case.graph.eccentricities(&Budget::new().threads(3)).unwrap()));
    }
}

#[test]
fn requests_share_searches_and_keep_their_order() {
    let case = Case::new(2, 900, 'e');
    let (distances, pairs) = (case.distances(), case.pairs(20_000));
    let ends = Vec::from_iter(pairs.iter().map(|&(a, b)| [a, b].map(|word| Some(case.words[word as usize].as_str()))));
    let wanted = Vec::from_iter(pairs.iter().map(|&(start, goal)| distances[start as usize][goal as usize]));
    let (controls, lines) =
        (Controls::new(), Vec::from_iter(ends.iter().map(|pair| pair.map(Option::unwrap).join(" "))));
    for threads in [1, 3] {
        let (record, mut output) = (Record::new(), Vec::new());
        let request = case.request().with("pairs", lines.clone()).with("no_path", true).with("threads", threads);
        record
            .force(0, Isa::default(), || {
                run_command(&request, &controls, Format::Json, &mut output, &mut std::io::sink())
            })
            .unwrap();
        let answers = serde_json::Deserializer::from_slice(&output).into_iter::<Value>().map(Result::unwrap);
        let named = answers.map(|answer| json!([answer["start"], answer["goal"], answer["distance"]]));
        assert!(named.eq(ends.iter().zip(&wanted).map(|([start, goal], distance)| json!([start, goal, distance]))));
        assert!(record.has_run("as chosen", Ran::MultiSource));
    }
    let (record, puzzle) = (Record::new(), Puzzle::load(&case.request(), &controls).unwrap());
    let ask = |request: Request| {
        puzzle.answer_pairs(&request.with("no_path", true), &ends, &controls, |answer| answer.distance())
    };
    let limited = record.force(way("marks"), Isa::default(), || ask(Request::default().with("max_depth", 2))).unwrap();
    assert!(limited.into_iter().eq(wanted.iter().map(|distance| distance.filter(|&moves| moves <= 2))));
    assert_eq!(record.force(0, Isa::default(), || ask(Request::default())).unwrap(), wanted);
    assert!(record.has_run("as chosen", Ran::MultiSource) && !record.has_run("marks", Ran::MultiSource));
}

#[test]
fn probing_finds_the_same_moves_as_the_index() {
    for round in 0..4 {
        let case = Case::new(round, 200, 'd');
        let edges =
            case.neighbours.iter().enumerate().flat_map(|(a, near)| near.iter().map(move |&b| (a as u32, b as u32)));
        assert!(edges.filter(|(a, b)| a < b).eq(case.graph.edges()));
        // A single command has no index.
        for (start, plain) in case.words.iter().zip(case.distances()).take(5) {
            let (request, mut output) = (case.request().with("start", start).with("distances", true), Vec::new());
            run_command(&request, &Controls::new(), Format::Json, &mut output, &mut std::io::sink()).unwrap();
            let answer: Value = serde_json::from_slice(&output).unwrap();
            assert!(case.words.iter().zip(plain).all(|(word, distance)| answer["distances"][word] == json!(distance)));
        }
    }
}

#[test]
fn preferred_ladders_and_drawn_pairs_agree_with_a_plain_search() {
    for round in 0..8 {
        let (case, budget, is_rare) = (Case::new(round, 300, 'e'), Budget::new(), |word: usize| word % 3 == 1);
        let common = case.words.iter().enumerate().filter(|&(word, _)| !is_rare(word)).map(|(_, word)| word);
        let common = case.graph.states_of(&WordList::new(common, &budget).unwrap(), &budget).unwrap();
        let best = Vec::from_iter((0..case.words.len()).map(|start| case.search(start, is_rare)));

        let mut solver = Search::new(&case.graph).auto().into_solver();
        for (start, goal) in case.pairs(300) {
            let ends = [start, goal];
            let ladder = solver.ask(&ends[..1]).to(&ends[1..]).path_preferring(|word| common.contains(word)).found();
            let ladder = ladder.map(|ladder| Vec::from_iter(ladder.iter().map(|&word| word as usize)));
            assert!(
                ladder
                    .iter()
                    .flat_map(|ladder| ladder.windows(2))
                    .all(|step| case.neighbours[step[0]].contains(&step[1]))
            );
            let rare = |ladder: &[usize]| ladder.iter().filter(|&&word| is_rare(word)).count() as u32;
            assert_eq!(
                ladder.map(|ladder| (ladder.len() as u32 - 1, rare(&ladder))),
                best[start as usize][goal as usize]
            );
        }

        for (distance, only_common) in
            [1, 3, 6, 9, 14, 60].into_iter().flat_map(|distance| [(distance, false), (distance, true)])
        {
            let draw = |count| {
                let options = WordDrawOptions::new(count, distance).seed(round);
                case.graph
                    .draw(
                        &only_common.then(|| common.clone()).into_iter().fold(options, WordDrawOptions::common),
                        &budget,
                    )
                    .unwrap()
            };
            let fits = |&(a, b): &(u32, u32)| {
                best[a as usize][b as usize].is_some_and(|(own, rare)| own == distance && (rare == 0 || !only_common))
            };
            let all =
                BTreeSet::from_iter((0..best.len() as u32).flat_map(|b| (0..b).map(move |a| (a, b))).filter(fits));
            let drawn = draw(usize::MAX);
            assert_eq!(
                (drawn.len(), BTreeSet::from_iter(drawn.iter().map(|&(a, b)| (a.min(b), a.max(b))))),
                (all.len(), all)
            );
            assert_eq!(draw(7), drawn[..drawn.len().min(7)]);
        }
    }
}

#[test]
fn ranges_unique_ladders_and_the_hardest_pairs_are_those_of_a_plain_search() {
    for round in 0..4 {
        let (case, budget) = (Case::new(round, 150, 'd'), Budget::new());
        let distances = case.distances();
        fn ladders(case: &Case, to_goal: &[Option<u32>], word: usize) -> usize {
            let nearer = case.neighbours[word].iter().filter(|&&next| to_goal[next] < to_goal[word]);
            nearer.map(|&next| ladders(case, to_goal, next)).sum::<usize>().max(1)
        }
        let pairs = || (0..distances.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        for is_unique in [false, true] {
            let fits = |&(a, b): &(usize, usize)| {
                matches!(distances[a][b], Some(2..=4)) && (!is_unique || ladders(&case, &distances[b], a) == 1)
            };
            let options = WordDrawOptions::new(usize::MAX, 2).up_to(4).unique(is_unique);
            let drawn = case.graph.draw(&options, &budget).unwrap();
            let mut drawn = Vec::from_iter(drawn.iter().map(|&(a, b)| (a.min(b) as usize, a.max(b) as usize)));
            drawn.sort_by_key(|&(a, b)| (b, a));
            assert_eq!(drawn, Vec::from_iter(pairs().filter(fits)));
        }

        let mut farthest = Vec::from_iter(pairs().filter_map(|(a, b)| distances[a][b]));
        farthest.sort_by(|a, b| b.cmp(a));
        let list = WordList::new(&case.words, &budget).unwrap().edits(case.edits).anagrams(case.anagrams);
        for count in [1, 7, 300, usize::MAX] {
            let stats = list.stats(&WordStatsOptions::new().hardest(count), &budget);
            let state = |word: &str| case.graph.state(word).unwrap() as usize;
            let found = Vec::from_iter(stats.hardest().iter().map(|(a, b, moves)| (state(a), state(b), *moves)));
            assert!(found.iter().map(|pair| &pair.2).eq(farthest.iter().take(count)));
            assert!(found.iter().all(|&(a, b, moves)| distances[a][b] == Some(moves)));
            assert_eq!(BTreeSet::from_iter(found.iter().map(|&(a, b, _)| (a.min(b), a.max(b)))).len(), found.len());
        }
    }
}
