//! Censuses of locks and switches.

use std::collections::BTreeSet;
use std::hint::black_box;

use rayon::prelude::*;

use crate::implicit::{Implicit, bit_set};
use crate::measure::{Bench, Run, best, in_turns, report, time};

const DEAD: usize = 10_000;
const SWITCHES: usize = 25;

fn random_states(states: usize) -> Vec<usize> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..DEAD).map(|_| random.usize(1..states)).collect()
}

fn lock_census(bench: &Bench, wheels: usize) -> String {
    let dead = random_states(10usize.pow(wheels as u32));
    let file = bench.file(&format!("dead-{wheels}-wheels"), dead.iter().map(|state| format!("{state:0wheels$}")));
    format!("lock {} --census --method bfs --dead-file {file}", "0".repeat(wheels))
}

fn switch_census(bench: &Bench) -> String {
    let file =
        bench.file("dead-switches", random_states(1 << SWITCHES).iter().map(|state| format!("{state:0SWITCHES$b}")));
    format!("switches {} --census --dead-file {file}", "0".repeat(SWITCHES))
}

/// The successors of a decimal lock's state, with every division by a constant.
#[inline]
pub fn turns<const MOVES: usize>(state: usize) -> [usize; MOVES] {
    let (mut next, mut rest, mut stride) = ([0; MOVES], state as u32, 1);
    for wheel in 0..MOVES / 2 {
        let digit = rest % 10;
        next[2 * wheel] = if digit == 9 { state - 9 * stride } else { state + stride };
        next[2 * wheel + 1] = if digit == 0 { state + 9 * stride } else { state - stride };
        (rest, stride) = (rest / 10, stride * 10);
    }
    next
}

fn compare<const DEGREE: usize>(
    work: &str,
    ours: &Run,
    nodes: usize,
    successors: impl Fn(usize) -> [usize; DEGREE] + Sync + 'static,
) {
    let graph = Implicit { nodes, successors, closed: bit_set(nodes, random_states(nodes)) };
    for (peer, (seconds, levels)) in [("webgraph", graph.webgraph(0)), ("a plain bit-vector queue", graph.plain(0))] {
        assert_eq!(levels, ours.levels());
        report(work, ours.seconds, peer, seconds);
    }
    report(work, ours.seconds, "one streaming pass a level", stream(nodes / 128, ours.levels().len()));
    println!("    {:.2} bits a state at the process's peak", ours.peak_bytes * 8.0 / nodes as f64);
}

/// The least that a sweep of the whole space could cost: each level reads one half's bitmap and writes the other's.
fn stream(words: usize, levels: usize) -> f64 {
    let (mut ball, mut next) = (vec![1u64; words], vec![2u64; words]);
    let pass = || {
        for _ in 0..levels {
            next.par_chunks_mut(8192).zip(ball.par_chunks(8192)).for_each(|(next, ball)| {
                next.iter_mut().zip(ball).for_each(|(next, ball)| *next |= ball);
            });
            std::mem::swap(black_box(&mut ball), &mut next);
        }
    };
    best(pass).0
}

pub fn lock(bench: &Bench) {
    compare("census of 8 wheels, 10,000 dead", &bench.wavemeet(&lock_census(bench, 8)), 100_000_000, turns::<16>);
}

pub fn switches(bench: &Bench) {
    let presses =
        |state: usize| std::array::from_fn::<_, SWITCHES, _>(|switch| state ^ ((7 << switch >> 1) % (1 << SWITCHES)));
    compare("census of 25 switches, 10,000 dead", &bench.wavemeet(&switch_census(bench)), 1 << SWITCHES, presses);
}

/// Time and memory for each state, as the lock grows.
pub fn wheels(bench: &Bench) {
    for wheels in 8..=10 {
        let (run, states) = (bench.wavemeet(&lock_census(bench, wheels)), 10usize.pow(wheels as u32));
        let dead = random_states(states).into_iter().collect::<BTreeSet<_>>().len();
        assert_eq!(run.levels().iter().sum::<u64>(), (states - dead) as u64);
        let (each, bits) = (run.seconds * 1e9 / states as f64, run.peak_bytes * 8.0 / states as f64);
        println!("census of {wheels} wheels: {}, {each:.2} ns and {bits:.2} bits a state", time(run.seconds));
    }
    let run = bench.wavemeet("lock 0000000000 5555555555 --dead 1000000000 --method bidirectional");
    assert_eq!(run.distances(), [50]);
    println!(
        "path across 10 wheels by breadth alone: {}, {:.2} GiB",
        time(run.seconds),
        run.peak_bytes / 2f64.powi(30)
    );
}

/// One thread against two, and against all that the machine has.
pub fn threads(bench: &Bench) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for (work, command) in [
        ("8 wheels", lock_census(bench, 8)),
        ("9 wheels", lock_census(bench, 9)),
        ("25 switches", switch_census(bench)),
        ("11 pancakes", "perm 0,1,2,3,4,5,6,7,8,9,10 --rules pancake --census".to_owned()),
    ] {
        let levels = bench.wavemeet(&command).levels();
        let on = |threads: usize| {
            let run = bench.wavemeet(&format!("{command} --threads {threads}"));
            assert_eq!(run.levels(), levels);
            run.seconds
        };
        for threads in BTreeSet::from([2, cores]) {
            let [one, many] = in_turns([&mut || on(1), &mut || on(threads)]);
            report(&format!("census of {work}, {threads} threads"), many, "one thread", one);
        }
    }
}
