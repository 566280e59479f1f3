use std::time::Duration;

use wavemeet::puzzles::{Notation, PuzzleError, Source, WordGraph, WordList, WordListOptions, WordStatsOptions};
use wavemeet::{Audit, Budget, Outcome, Proof, Search, Space, Stop, Strategy};

fn random_words(random: &mut fastrand::Rng, count: usize) -> Vec<String> {
    (0..count).map(|_| (0..random.usize(2..5)).map(|_| random.char('a'..='e')).collect()).collect()
}

/// The distance from `start` to each word, by a search that compares the words as text.
fn plain_distances(start: &str, words: &[String], edits: bool) -> Vec<Option<u32>> {
    let is_move = |a: &str, b: &str| (edits || a.len() == b.len()) && strsim::levenshtein(a, b) == 1;
    let mut distances: Vec<_> = words.iter().map(|word| (word == start).then_some(0)).collect();
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((from, moves)) = queue.pop_front() {
        for (word, distance) in words.iter().zip(&mut distances) {
            if distance.is_none() && is_move(from, word) {
                *distance = Some(moves + 1);
                queue.push_back((word, moves + 1));
            }
        }
    }
    distances
}

#[test]
fn ladders_from_any_start_agree_with_a_plain_search() {
    let (mut random, budget, mut unlisted) = (fastrand::Rng::with_seed(2), Budget::new(), 0);
    for round in 0..20 {
        let (words, starts, edits) = (random_words(&mut random, 60), random_words(&mut random, 4), round % 2 == 1);
        let starts: Vec<&str> = starts.iter().map(String::as_str).collect();
        let list = WordList::new(&words, &budget).unwrap().edits(edits);
        let graph = list.graph(&budget).unwrap().with_starts(&starts, &budget).unwrap();
        let search = Search::new(&graph).auto();
        for text in starts {
            let start = graph.parse(text).unwrap().unwrap();
            assert_eq!(graph.word(start).as_deref(), Some(text));
            assert_eq!(Audit::new(&graph, [start], 100).predecessors().faults(), []);
            if !graph.contains(start) {
                unlisted += 1;
                assert_eq!(search.distance(0, start), Outcome::Unreachable(Proof::GoalBlocked));
            }
            for (word, expected) in words.iter().zip(plain_distances(text, &words, edits)) {
                let goal = graph.state(word).unwrap();
                assert_eq!(search.path(start, goal).found().map(|path| path.distance()), expected, "{text} {word}");
                assert_eq!(graph.are_connected(start, goal), expected.is_some());
                if let Some(class) = graph.class(start, &budget).unwrap() {
                    assert_eq!(graph.class(goal, &budget) == Ok(Some(class)), expected.is_some());
                }
            }
        }
    }
    assert!(unlisted > 20);
}

#[test]
fn a_number_that_is_no_word_is_blocked() {
    let graph = WordGraph::new(["cat", "cot"]).unwrap();
    assert_eq!(Search::new(&graph).auto().distance(2, 0), Outcome::Unreachable(Proof::StartBlocked));
    let mut found = Vec::new();
    graph.append_successors(&[0, u32::MAX], &mut found);
    assert_eq!(found, [1]);
    assert!(graph.with_starts(&["c t"], &Budget::new()).unwrap_err().to_string().contains("is not a word"));
}

#[test]
fn a_list_is_read_with_its_options() {
    let (source, budget) = (Source::text("en,de\ncat,Katze\nhot,heiss\nday,tag\nsay,sag\n"), Budget::new());
    let read = |options, budget: &Budget| WordList::read(&source, &options, budget);
    let list = read(WordListOptions::new().column("de").no_names(true), &budget).unwrap();
    assert!(list.warnings().any(|warning| warning.contains("Katze")));
    let graph = list.graph_of_length(3, &budget).unwrap();
    assert_eq!((graph.len(), graph.parse("TAG"), graph.parse("day")), (2, Ok(Some(1)), Ok(None)));
    assert_eq!(graph.suggest("heis", &budget).unwrap(), ["heiss"]);
    assert!(list.graph_of_length(0, &budget).unwrap().is_empty());
    assert!(matches!(read(WordListOptions::new().column("fr"), &budget), Err(PuzzleError::Input(_))));
    let late = read(WordListOptions::new(), &Budget::new().timeout(Duration::ZERO));
    assert_eq!(late.unwrap_err(), PuzzleError::Stopped(Stop::Time));
}

#[test]
fn statistics_agree_with_a_plain_search() {
    let (mut words, budget) = (random_words(&mut fastrand::Rng::with_seed(3), 70), Budget::new());
    words.sort();
    words.dedup();
    let mut pairs = Vec::new();
    for distance in words.iter().flat_map(|word| plain_distances(word, &words, true)).flatten() {
        pairs.resize(pairs.len().max(distance as usize + 1), 0);
        pairs[distance as usize] += 1;
    }
    let pairs: Vec<u64> = pairs[1..].iter().map(|ordered| ordered / 2).collect();
    let list = WordList::new(&words, &budget).unwrap().edits(true);
    let stats = list.stats(&WordStatsOptions::new().histogram(true), &budget);
    let [row] = stats.rows() else { panic!("edits make one graph") };
    assert_eq!((row.length(), row.words(), row.edges() as u64), (None, words.len(), pairs[0]));
    assert_eq!((row.diameter(), row.histogram()), (pairs.len(), Some(&pairs[..])));
}

#[test]
fn stopped_statistics_keep_their_finished_rows() {
    let words = (0..10_000).map(|number| format!("{number:04}")).chain(["at".into(), "it".into()]);
    let list = WordList::new(words, &Budget::new()).unwrap();
    let stats = list.stats(&WordStatsOptions::new(), &Budget::new().max_memory(200_000));
    assert_eq!(stats.stopped(), Some(Stop::Memory));
    assert_eq!(stats.rows().iter().map(|row| (row.length(), row.edges())).collect::<Vec<_>>(), [(Some(2), 1)]);
}

#[test]
fn the_types_can_be_kept_and_shared() {
    fn check<T: Clone + std::fmt::Debug + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: &T) {}
    let list = WordList::english(&Budget::new()).unwrap();
    let graph = list.graph_of_length(4, &Budget::new()).unwrap();
    check(&(list, graph.clone()));
    let [cold, warm] = ["cold", "warm"].map(|word| graph.state(word).unwrap());
    let distance = std::thread::spawn(move || Search::new(&graph).auto().distance(cold, warm).found());
    assert_eq!(distance.join().unwrap(), Some(4));
}
