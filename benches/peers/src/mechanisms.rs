//! Locks with other moves, and locks far too large to visit.

use wavemeet::puzzles::{Lock, Turn};
use wavemeet::{DialMove, DialSpace, Search};

use crate::implicit::{Implicit, bit_set};
use crate::measure::{Bench, best, in_turns, report, time};

const STATES: usize = 100_000_000;

/// The successors of a state of eight decimal wheels, which turn alone and in adjacent pairs.
#[inline]
fn turns_in_pairs(state: usize) -> [usize; 30] {
    let (mut changes, mut rest, mut stride) = ([[0; 2]; 8], state as u32, 1isize);
    for change in &mut changes {
        *change =
            [if rest % 10 == 9 { -9 * stride } else { stride }, if rest % 10 == 0 { 9 * stride } else { -stride }];
        (rest, stride) = (rest / 10, stride * 10);
    }
    std::array::from_fn(|number| {
        let (wheel, way) = (number / 2 % 8, number % 2);
        state.wrapping_add_signed(changes[wheel][way] + if number < 16 { 0 } else { changes[(wheel + 1) % 8][way] })
    })
}

pub fn span(bench: &Bench) {
    let ours = bench.wavemeet("lock 00000000 --span 2 --census --method bfs");
    let (seconds, levels) =
        Implicit { nodes: STATES, successors: turns_in_pairs, closed: bit_set(STATES, Vec::new()) }.webgraph(0);
    assert_eq!(levels, ours.levels());
    report("census of 8 wheels turned in pairs", ours.seconds, "webgraph", seconds);
}

/// Paths across large locks of tied wheels, beside the census of a plain lock.
pub fn tied(bench: &Bench) {
    let random = &mut fastrand::Rng::with_seed(1);
    let digits = |wheels: usize, random: &mut fastrand::Rng| String::from_iter((0..wheels).map(|_| random.digit(10)));
    // Each turn moves its own wheel and two later ones, so any goal can be reached in just one way.
    let turns = |wheels: usize, random: &mut fastrand::Rng| {
        let turn = |wheel: usize| {
            let mut steps = vec!["0"; wheels];
            (0..2).for_each(|_| steps[random.usize(wheel..wheels)] = if random.bool() { "1" } else { "-1" });
            steps[wheel] = "1";
            steps.join(" ")
        };
        format!("--turns {}", bench.file(&format!("turns{wheels}"), (0..wheels).map(turn)))
    };
    let plain = bench.wavemeet(&format!("lock {} --census", "0".repeat(200))).seconds;
    let locks = [
        ("`--span 3` across 1,024 wheels", 1024, "--span 3".to_owned(), 0),
        ("any run of 90 wheels", 90, "--span 90".to_owned(), 0),
        ("100 wheels tied at random", 100, turns(100, random), 0),
        ("64 tied wheels with 1,000 dead ends", 64, turns(64, random), 1000),
    ];
    for (name, wheels, moves, dead_ends) in locks {
        let mut question = format!("lock {} {} {moves}", digits(wheels, random), digits(wheels, random));
        if dead_ends > 0 {
            // Every best first move is dead, so that a search has to go round them.
            let hint = bench.wavemeet(&format!("{question} --hint"));
            let first =
                hint.answers[0]["next"].as_array().unwrap().iter().map(|next| next.as_str().unwrap().to_owned());
            let dead = first.chain(std::iter::repeat_with(|| digits(wheels, random))).take(dead_ends);
            question += &format!(" --dead-file {}", bench.file("dead", dead));
        }
        let run = bench.wavemeet(&question);
        let path =
            bench.file("path", run.answers[0]["path"].as_array().unwrap().iter().map(|state| state.as_str().unwrap()));
        assert_eq!(bench.wavemeet(&format!("{question} --check {path}")).answers[0]["optimal"], true);
        report(name, run.seconds, "census of 200 plain wheels", plain);
    }
}

/// The same census of a user's own dials and of the built-in lock.
pub fn own_dials(_: &Bench) {
    let dials =
        DialSpace::<u64>::new(&[10; 8], (0..8).rev().map(|dial| DialMove::new().turn(dial, -1).two_way())).unwrap();
    let lock = Lock::<u64>::new(&[10; 8], Turn::Both).unwrap();
    let levels = Search::new(&lock).one_way().census([lock.state(&[0; 8])]).into_levels();
    let mut own =
        || best(|| assert_eq!(Search::new(&dials).one_way().census([dials.state(&[0; 8])]).levels(), levels)).0;
    let mut built_in =
        || best(|| assert_eq!(Search::new(&lock).one_way().census([lock.state(&[0; 8])]).levels(), levels)).0;
    let [own, built_in] = in_turns([&mut own, &mut built_in]);
    report("census of a user's own 8 dials", own, "the built-in lock", built_in);
}

/// A table of the time and memory of a census, until one takes more than 20 seconds or 4 GiB.
pub fn sizes(bench: &Bench) {
    const WHEELS: [usize; 7] = [8, 12, 20, 64, 200, 512, 1024];
    let kinds = [
        ("plain", ""),
        ("end stops", "--no-wrap"),
        ("one way", "--turn up"),
        ("never 13", "--dead-matching 13"),
        ("100 dead ends", "100"),
        ("10,000 dead ends", "10000"),
        ("`--span 2`", "--span 2"),
        ("`--span 3`", "--span 3"),
        ("no two neighbours alike", "--dead-matching 00|11|22|33|44|55|66|77|88|99"),
    ];
    println!("| lock | {} |", WHEELS.map(|wheels| wheels.to_string()).join(" | "));
    for (kind, options) in kinds {
        let census = |&wheels: &usize| {
            let mut random = fastrand::Rng::with_seed(1);
            let dead = |count| {
                bench.file("dead", (0..count).map(|_| String::from_iter((0..wheels).map(|_| random.digit(10)))))
            };
            let options =
                options.parse::<u32>().map(dead).map_or(options.to_owned(), |file| format!("--dead-file {file}"));
            let arguments = format!("lock {} --census --timeout 20 --max-memory 4G {options}", "01".repeat(wheels / 2));
            let run = bench.wavemeet(arguments.trim_end());
            let answer = Some(&run.answers[0]).filter(|answer| answer["status"] == "complete")?;
            let states = answer["states"].to_string().replace('"', "");
            // Dead ends and patterns take some states away, and otherwise there are 10^wheels.
            assert!(if options.contains("dead") {
                states.len() <= wheels
            } else {
                states == format!("1{}", "0".repeat(wheels))
            });
            Some(format!("{}, {:.0} MB", time(run.seconds), run.peak_bytes / 1e6))
        };
        println!("| {kind} | {} |", Vec::from_iter(WHEELS.iter().map_while(census)).join(" | "));
    }
}
