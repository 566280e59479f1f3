//! Locks and word lists in every way of searching, and guided search against breadth.

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use crate::kernels::isa::Isa;
use crate::puzzles::{Lock, Turn, WordGraph};
use crate::runtime::forced::Ran;
use crate::{DialMove, DialSpace, Outcome, Search};

#[test]
fn known_answers() {
    let record = Record::new();
    for (has_cog, distance) in [(true, Some(4)), (false, None)] {
        let words = WordGraph::new(["hit", "hot", "dot", "dog", "lot", "log", "cog"]).unwrap();
        let [hit, cog] = ["hit", "cog"].map(|word| words.state(word).unwrap());
        let dead = (!has_cog).then_some(cog).into_iter().collect();
        assert_eq!(Case { starts: vec![hit], goals: vec![cog], dead }.check(&words, &record), distance);
    }
    let table: [(Turn, &str, &[&str], Option<u32>); 6] = [
        (Turn::Both, "0202", &["0201", "0101", "0102", "1212", "2002"], Some(6)),
        (Turn::Both, "0000", &[], Some(0)),
        (Turn::Both, "0000", &["0000"], None),
        (Turn::Both, "8888", &["8887", "8889", "8878", "8898", "8788", "8988", "7888", "9888"], None),
        (Turn::Both, "5555", &[], Some(20)),
        (Turn::Up, "0091", &[], Some(10)),
    ];
    for (turn, goal, dead, distance) in table {
        let lock = Lock::<u32>::new(&[10; 4], turn).unwrap();
        let state = |text: &str| lock.state(&text.bytes().map(|digit| u32::from(digit - b'0')).collect::<Vec<_>>());
        let case = Case {
            starts: vec![state("0000")],
            goals: vec![state(goal)],
            dead: dead.iter().map(|text| state(text)).collect(),
        };
        assert_eq!(case.check(&lock, &record), distance, "to {goal}");
    }
}

fn random_wheels(sizes: &[u32], random: &mut Rng) -> Vec<u32> {
    sizes.iter().map(|&size| random.u32(..size)).collect()
}

#[test]
fn locks_of_odd_sizes() {
    let record = Record::new();
    let mut random = Rng::with_seed(1);
    let edges: [&[u32]; 9] =
        [&[63], &[64], &[65], &[255, 2], &[257], &[2, 512], &[3, 1025], &[2; 12], &[1, 3, 1, 32, 31]];
    let drawn: Vec<Vec<u32>> =
        (0..30).map(|_| (0..random.usize(1..=4)).map(|_| random.u32(1..=11)).collect()).collect();
    for sizes in edges.into_iter().chain(drawn.iter().map(Vec::as_slice)) {
        let lock = Lock::<u64>::new(sizes, if random.bool() { Turn::Both } else { Turn::Up }).unwrap();
        let most_dead = sizes.iter().product::<u32>() as usize / random.choice([2, 10, 1000]).unwrap();
        Case::random(&mut random, most_dead, |random| lock.state(&random_wheels(sizes, random))).check(&lock, &record);
    }
    record.assert_ran(&[Ran::Sweep]);
}

/// Large enough that threads share the sweeps, the pushes and the hashed levels.
#[test]
fn a_lock_with_wide_levels() {
    let record = Record::new();
    let (mut random, sizes) = (Rng::with_seed(2), [3, 4, 5, 2, 10, 10, 10]);
    let lock = Lock::<u64>::new(&sizes, Turn::Both).unwrap();
    let dead = (0..5000).map(|_| lock.state(&random_wheels(&sizes, &mut random))).collect();
    let case = Case { starts: vec![lock.state(&[0; 7])], goals: vec![lock.state(&[1, 2, 2, 1, 3, 2, 3])], dead };
    assert_eq!(case.check(&lock, &record), Some(14));
    assert!(record.has_run("one table", Ran::Shards) && record.has_run("as chosen", Ran::Sweep));
}

#[test]
fn threads_share_sweeps_and_planes() {
    let record = Record::new();
    let sizes = [3, 4, 3, 5, 7, 10, 10, 10];
    for turn in [Turn::Both, Turn::Up] {
        let lock = Lock::<u64>::new(&sizes, turn).unwrap();
        let (start, goal) = (lock.state(&[0; 8]), lock.state(&[1, 2, 1, 2, 3, 5, 5, 5]));
        let ways = [(1, Isa::PORTABLE, "pushed"), (1, Isa::default(), "as chosen"), (3, Isa::default(), "as chosen")];
        let answers = ways.map(|(threads, isa, name)| {
            let search = record.force(way(name), isa, || Search::new(&lock).one_way()).reversible().threads(threads);
            let search = search.avoiding([lock.state(&[0, 0, 0, 0, 0, 0, 0, 1])]);
            (search.census([start]), search.path(start, goal).found().unwrap().into_states())
        });
        assert!(answers.iter().all(|answer| *answer == answers[0]));
        assert_eq!(answers[0].1.len(), 25);
        assert!(record.has_run("as chosen", Ran::Sweep) && record.has_run("as chosen", Ran::SeveralThreads));
    }
}

/// A wide lock has no bound, so guidance has its whole budget however small the lock is.
#[test]
fn guided_and_deepening_agree_with_breadth() {
    let mut random = Rng::with_seed(6);
    let mut guided = 0;
    for round in 0..3000 {
        let wheels = if round % 50 == 0 { 5 } else { random.usize(1..=3) };
        let sizes: Vec<u32> = (0..wheels).map(|_| random.u32(2..=9)).collect();
        let (moves, is_two_way) = ((0..wheels).map(|wheel| DialMove::new().turn(wheel, 1)), random.bool());
        let lock =
            DialSpace::<u64>::wide(&sizes, moves.map(|one| if is_two_way { one.two_way() } else { one })).unwrap();
        let most_dead = sizes.iter().product::<u32>() as usize * random.choice([1, 5, 15]).unwrap() / 10;
        let case = Case::random(&mut random, most_dead, |random| lock.state(&random_wheels(&sizes, random)));
        let known = case.plain_search(&lock);
        let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
        let search = || Search::new(&lock).one_way().avoiding(case.dead.iter().copied()).threads(1 + round % 2 * 2);
        let deepening = distance.is_some_and(|moves| moves < 10).then(|| search().deepening());
        for search in [search().guided()].into_iter().chain(deepening) {
            let outcome = search.ask(&case.starts).to(&case.goals).path().outcome;
            assert!(!matches!(outcome, Outcome::Stopped { .. }));
            let path = outcome.found();
            assert_eq!(path.as_ref().map(|path| path.distance()), distance, "round {round}");
            let Some(path) = path else { continue };
            guided += usize::from(path.method() == crate::Method::Guided);
            assert!(case.starts.contains(&path.states()[0]) && case.goals.contains(path.states().last().unwrap()));
            assert!(path.states().windows(2).all(|step| case.successors(&lock, step[0]).contains(&step[1])));
        }
    }
    assert!(guided > 1000, "guidance settled only {guided} cases");
}

/// Bit vectors commit only the pages that are touched, so a small ball at the far end of a huge lock is cheap.
#[test]
#[cfg(target_pointer_width = "64")]
fn indices_past_32_bits() {
    let record = Record::new();
    let lock = Lock::<u64>::new(&[5, 10, 10, 10, 10, 10, 10, 10, 10, 10], Turn::Both).unwrap();
    let (start, goal) = (lock.state(&[4, 9, 9, 9, 9, 9, 9, 9, 9, 9]), lock.state(&[4, 9, 9, 9, 9, 9, 9, 0, 0, 8]));
    assert!(start > 1 << 32);
    let answers = ["one table", "pushed", "by kernel"].map(|name| {
        let search = record.force(way(name), Isa::default(), || Search::new(&lock).one_way());
        let search = search.avoiding([start - 1]).reversible().max_depth(3).max_memory(4 << 30);
        (search.census([start]), search.distance(start, goal))
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_eq!((answers[0].0.levels()[1], &answers[0].1), (19, &Outcome::Found(3)));
}
