//! Paths through locks, by the library's own `Lock`.

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs_bidirectional};
use rustc_hash::FxHashSet;
use wavemeet::Search;
use wavemeet::puzzles::{Lock, Turn};

use crate::measure::{Bench, best, in_turns, report, time};
use crate::sweeps::turns;

/// A* is stopped after expanding this many states.
const PATIENCE: usize = 1_000_000;

fn per_call(calls: usize, mut work: impl FnMut() -> usize, wanted: usize) -> f64 {
    best(|| (0..calls).for_each(|_| assert_eq!(work(), wanted))).0 / calls as f64
}

pub fn small(_: &Bench) {
    let lock = Lock::<u32>::new(&[10; 3], Turn::Both).unwrap();
    let (search, start, goal) = (Search::new(&lock).bidirectional(), lock.state(&[0, 0, 0]), lock.state(&[3, 3, 4]));
    let moves = |&state: &usize| turns::<6>(state);
    let [ours, theirs] = in_turns([
        &mut || per_call(1000, || search.path(black_box(start), goal).found().unwrap().states().len(), 11),
        &mut || per_call(1000, || bfs_bidirectional(&black_box(0), &334, moves, moves).unwrap().len(), 11),
    ]);
    report("10 moves on 3 wheels, each call", ours, "pathfinding bfs_bidirectional", theirs);
}

/// A lock for the peer: a nibble for each wheel.
struct Nibbles<const WHEELS: usize> {
    dead: FxHashSet<u128>,
}

impl<const WHEELS: usize> Nibbles<WHEELS> {
    fn pack(wheels: &[u32]) -> u128 {
        wheels.iter().rfold(0, |state, &digit| state << 4 | u128::from(digit))
    }

    /// The moves on a shortest path, or `None` if A* runs out of patience.
    fn astar(&self, start: &[u32], goal: &[u32]) -> Option<usize> {
        let digit = |state: u128, wheel: usize| (state >> (4 * wheel)) as u32 & 15;
        let successors = |&state: &u128| {
            let turned = move |turn: usize| {
                let (wheel, old) = (turn / 2, digit(state, turn / 2));
                state ^ u128::from(old ^ ((old + [1, 9][turn % 2]) % 10)) << (4 * wheel)
            };
            (0..2 * WHEELS).map(turned).filter(|next| !self.dead.contains(next)).map(|next| (next, 1))
        };
        let bound = |&state: &u128| {
            (0..WHEELS).map(|wheel| digit(state, wheel).abs_diff(goal[wheel])).map(|up| up.min(10 - up)).sum::<u32>()
        };
        let (target, mut expanded) = (Self::pack(goal), 0);
        let is_over = |&state: &u128| {
            expanded += 1;
            state == target || expanded > PATIENCE
        };
        astar(&Self::pack(start), successors, bound, is_over)
            .filter(|(path, _)| path.last() == Some(&target))
            .map(|(path, _)| path.len() - 1)
    }
}

fn race<const WHEELS: usize>(work: &str, goal: u32, dead: &[Vec<u32>], distance: usize, calls: usize) {
    let (start, goal) = ([0; WHEELS], [goal; WHEELS]);
    let lock = Lock::<u128>::new(&[10; WHEELS], Turn::Both).unwrap();
    let search = Search::new(&lock).avoiding(dead.iter().map(|wheels| lock.state(wheels))).guided();
    let (from, to) = (lock.state(&start), lock.state(&goal));
    let mut ours = || per_call(calls, || search.path(from, to).found().unwrap().distance() as usize, distance);
    let peer = Nibbles::<WHEELS> { dead: dead.iter().map(|wheels| Nibbles::<WHEELS>::pack(wheels)).collect() };
    if let (spent, None) = best(|| peer.astar(&start, &goal)) {
        println!("{work:<44} {:>9}  astar gives out: {PATIENCE} states expanded in {}", time(ours()), time(spent));
        return;
    }
    let [ours, theirs] =
        in_turns([&mut ours, &mut || per_call(calls, || peer.astar(&start, &goal).unwrap(), distance)]);
    report(work, ours, "pathfinding astar", theirs);
}

pub fn random_dead_ends(_: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let dead: Vec<Vec<u32>> = (0..1000).map(|_| (0..19).map(|_| random.u32(..10)).collect()).collect();
    race::<19>("19 wheels, 1,000 dead", 5, &dead, 95, 500);
}

/// Both ends are walled in, each with one door on its far side.
pub fn walled(_: &Bench) {
    fn case<const WHEELS: usize>() {
        let mut dead = Vec::new();
        for (centre, door) in [(0, (0, 9)), (3, (WHEELS - 1, 1))] {
            for (wheel, turn) in (0..WHEELS).flat_map(|wheel| [(wheel, 1), (wheel, 9)]).filter(|&way| way != door) {
                dead.push(vec![centre; WHEELS]);
                dead.last_mut().unwrap()[wheel] = (centre + turn) % 10;
            }
        }
        race::<WHEELS>(&format!("{WHEELS} wheels, both ends walled in"), 3, &dead, 3 * WHEELS + 4, 3);
    }
    case::<6>();
    case::<8>();
    case::<12>();
    case::<32>();
}
