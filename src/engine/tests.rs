//! Every storage × direction × thread count × instruction set, against a plain search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;

use super::kernels::flips::Flips;
use super::kernels::tiles::{Plane, Tiles};
use super::kernels::{Form, Isa, Kernel};
use super::memory::{Ledger, Stock};
use super::side::Storage;
use super::watch::Watch;
use crate::puzzles::{Lock, Turn, WordGraph};
use crate::{Direction, Outcome, Reversible, Search, Space, State};

const STORAGES: [(&str, Storage); 6] = [
    ("as chosen", Storage::ONE_QUERY),
    ("marks", Storage { marks_up_to: 1 << 23, bits: Some(false), sweeps: None }),
    ("hashed", Storage { marks_up_to: 0, bits: Some(false), sweeps: None }),
    ("hashed, then bits", Storage { marks_up_to: 0, bits: None, sweeps: None }),
    ("bits, pushed", Storage { marks_up_to: 0, bits: Some(true), sweeps: Some(false) }),
    ("bits, swept", Storage { marks_up_to: 0, bits: Some(true), sweeps: Some(true) }),
];

struct Case<S> {
    starts: Vec<S>,
    goals: Vec<S>,
    dead: BTreeSet<S>,
}

impl<S: State> Case<S> {
    fn random(random: &mut Rng, most_dead: usize, mut state: impl FnMut(&mut Rng) -> S) -> Self {
        let mut some =
            |least: usize, most: usize| (0..random.usize(least..=most)).map(|_| state(random)).collect::<Vec<_>>();
        Self { starts: some(1, 2), goals: some(1, 2), dead: some(0, most_dead).into_iter().collect() }
    }

    fn successors(&self, space: &impl Space<State = S>, state: S) -> BTreeSet<S> {
        let mut found = BTreeSet::new();
        space.successors(state, |next| found.extend(Some(next).filter(|next| !self.dead.contains(next))));
        found
    }

    /// Each state's distance, and its number of shortest paths modulo 2^128.
    fn plain_search(&self, space: &impl Space<State = S>) -> BTreeMap<S, (u32, u128)> {
        let mut known: BTreeMap<_, _> =
            self.starts.iter().filter(|s| !self.dead.contains(s)).map(|&s| (s, (0, 1))).collect();
        let mut queue: VecDeque<S> = known.keys().copied().collect();
        while let Some(state) = queue.pop_front() {
            let (distance, paths) = known[&state];
            for next in self.successors(space, state) {
                let entry = known.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (distance + 1, 0u128)
                });
                entry.1 = entry.1.wrapping_add(if entry.0 == distance + 1 { paths } else { 0 });
            }
        }
        known
    }

    /// Asks every question in every configuration, and returns the distance.
    fn check<P: Reversible<State = S>>(&self, space: &P) -> Option<u32> {
        let known = self.plain_search(space);
        let reached = || self.goals.iter().collect::<BTreeSet<_>>().into_iter().filter_map(|goal| known.get(goal));
        let distance = reached().map(|found| found.0).min();
        let count =
            reached().filter(|found| Some(found.0) == distance).fold(0u128, |all, found| all.wrapping_add(found.1));
        let mut levels = vec![0; known.values().map(|found| found.0 as usize + 1).max().unwrap_or(0)];
        known.values().for_each(|found| levels[found.0 as usize] += 1);
        let farthest: Vec<S> =
            known.iter().filter(|(_, found)| found.0 as usize + 1 == levels.len()).map(|(&s, _)| s).take(10).collect();

        for ((name, storage), way) in STORAGES.into_iter().flat_map(|storage| [0, 1, 2].map(|way| (storage, way))) {
            let mut paths = Vec::new();
            for (threads, isa) in Isa::all().flat_map(|isa| [(1, isa), (3, isa)]) {
                let search = Search::new(space).avoiding(self.dead.iter().copied()).threads(threads);
                let mut search = [|s| s, Search::reversible, Search::bidirectional][way](search);
                (search.storage, search.limits.isa) = (storage, isa);
                let context =
                    format!("{name}, way {way}, {threads} threads, {isa:?}, {:?} to {:?}", self.starts, self.goals);
                let outcome = search.path_between(&self.starts, &self.goals);
                assert!(!matches!(outcome, Outcome::Stopped { .. }), "{context}");
                paths.push(outcome.found().map(|path| path.into_states()));
                if way == 1 {
                    let census = search.census(&self.starts);
                    assert_eq!((census.levels(), census.farthest()), (&levels[..], &farthest[..]), "{context}");
                }
                if isa == Isa::PORTABLE && threads == 3 {
                    let all = search.all_paths(&self.starts, &self.goals).found();
                    assert_eq!(all.as_ref().map(|all| all.distance()), distance, "{context}");
                    assert!(all.and_then(|all| all.count().to_u128()).is_none_or(|own| own == count), "{context}");
                }
            }
            assert!(paths.iter().all(|path| *path == paths[0]), "{name}, way {way}: the paths differ");
            assert_eq!(paths[0].as_ref().map(|path| path.len() as u32 - 1), distance, "{name}, way {way}");
            if let Some(path) = &paths[0] {
                assert!(self.starts.contains(&path[0]) && self.goals.contains(&path[path.len() - 1]));
                assert!(path.windows(2).all(|step| self.successors(space, step[0]).contains(&step[1])));
            }
        }
        let table = Search::new(space).avoiding(self.dead.iter().copied()).table_from(&self.starts).unwrap();
        assert_eq!(
            table.iter().collect::<BTreeMap<_, _>>(),
            known.iter().map(|(&state, found)| (state, found.0)).collect()
        );
        distance
    }
}

#[test]
fn known_answers() {
    for (has_cog, distance) in [(true, Some(4)), (false, None)] {
        let words = WordGraph::new(["hit", "hot", "dot", "dog", "lot", "log", "cog"]).unwrap();
        let [hit, cog] = ["hit", "cog"].map(|word| words.state(word).unwrap());
        let dead = (!has_cog).then_some(cog).into_iter().collect();
        assert_eq!(Case { starts: vec![hit], goals: vec![cog], dead }.check(&words), distance);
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
        assert_eq!(case.check(&lock), distance, "to {goal}");
    }
}

fn random_wheels(sizes: &[u32], random: &mut Rng) -> Vec<u32> {
    sizes.iter().map(|&size| random.u32(..size)).collect()
}

#[test]
fn locks_of_odd_sizes() {
    let mut random = Rng::with_seed(1);
    let edges: [&[u32]; 9] =
        [&[63], &[64], &[65], &[255, 2], &[257], &[2, 512], &[3, 1025], &[2; 12], &[1, 3, 1, 32, 31]];
    let drawn: Vec<Vec<u32>> =
        (0..30).map(|_| (0..random.usize(1..=4)).map(|_| random.u32(1..=11)).collect()).collect();
    for sizes in edges.into_iter().chain(drawn.iter().map(Vec::as_slice)) {
        let lock = Lock::<u64>::new(sizes, if random.bool() { Turn::Both } else { Turn::Up }).unwrap();
        let most_dead = sizes.iter().product::<u32>() as usize / random.choice([2, 10, 1000]).unwrap();
        Case::random(&mut random, most_dead, |random| lock.state(&random_wheels(sizes, random))).check(&lock);
    }
}

/// Large enough that threads share the sweeps, the pushes and the hashed levels.
#[test]
fn a_lock_with_wide_levels() {
    let (mut random, sizes) = (Rng::with_seed(2), [3, 4, 5, 2, 10, 10, 10]);
    let lock = Lock::<u64>::new(&sizes, Turn::Both).unwrap();
    let dead = (0..5000).map(|_| lock.state(&random_wheels(&sizes, &mut random))).collect();
    let case = Case { starts: vec![lock.state(&[0; 7])], goals: vec![lock.state(&[1, 2, 2, 1, 3, 2, 3])], dead };
    assert_eq!(case.check(&lock), Some(14));
}

#[test]
fn threads_share_sweeps_and_planes() {
    let sizes = [3, 4, 3, 5, 7, 10, 10, 10];
    for turn in [Turn::Both, Turn::Up] {
        let lock = Lock::<u64>::new(&sizes, turn).unwrap();
        let (start, goal) = (lock.state(&[0; 8]), lock.state(&[1, 2, 1, 2, 3, 5, 5, 5]));
        let answers = [(1, Isa::PORTABLE, Some(false)), (1, Isa::default(), None), (3, Isa::default(), None)].map(
            |(threads, isa, sweeps)| {
                let mut search =
                    Search::new(&lock).avoiding([lock.state(&[0, 0, 0, 0, 0, 0, 0, 1])]).reversible().threads(threads);
                (search.limits.isa, search.storage.sweeps) = (isa, sweeps);
                (search.census([start]), search.path(start, goal).found().unwrap().into_states())
            },
        );
        assert!(answers.iter().all(|answer| *answer == answers[0]));
        assert_eq!(answers[0].1.len(), 25);
    }
}

/// A space that is only a kernel and the rule that it must agree with.
struct Bare<'a, F> {
    neighbours: F,
    bound: u64,
    undirected: bool,
    kernel: Option<Kernel<'a>>,
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Space for Bare<'_, F> {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Forward, state).into_iter().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.bound)
    }

    fn is_undirected(&self) -> bool {
        self.undirected
    }

    fn is_gapless(&self) -> bool {
        self.kernel.is_none()
    }

    fn kernel(&self) -> Option<Kernel<'_>> {
        self.kernel
    }
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Reversible for Bare<'_, F> {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Backward, state).into_iter().for_each(emit);
    }
}

#[test]
fn any_press_masks() {
    let mut random = Rng::with_seed(3);
    for bits in (1..=18).chain(5..=16) {
        // A mask's octal digits are taken one by one, so some should be zero.
        let digits =
            |random: &mut Rng| random.choice([!0, !0o7, !0o70, !0o700, !0o77, !0o707, !0o770, !0o777]).unwrap();
        let masks: Vec<u32> =
            (0..random.usize(1..=11)).map(|_| random.u32(..1 << bits) & digits(&mut random)).collect();
        let flips = Flips::new(bits, masks.iter().map(|&mask| mask.into())).unwrap();
        let neighbours = |_, state: u32| masks.iter().map(|mask| state ^ mask).collect();
        let space =
            Bare { neighbours, bound: flips.bound(), undirected: true, kernel: Some(Kernel(Form::Sweep(&flips))) };
        let within_reach =
            |random: &mut Rng| masks.iter().filter(|_| random.bool()).fold(0, |state, mask| state ^ mask);
        Case::random(&mut random, 1 << masks.len() >> 2, within_reach).check(&space);
    }
}

#[test]
fn any_steps_on_tiles() {
    let (mut random, ledger) = (Rng::with_seed(4), Ledger::default());
    for _ in 0..60 {
        let (rows, columns) = (random.u32(1..45), random.u32(1..45));
        let words = (rows.div_ceil(8) as usize + 2) * Plane::tiles_across(columns);
        let mut plane = Plane { rows, columns, open: Stock::filled(0, words, &Watch::unlimited(&ledger)).unwrap() };
        let cells = (0..rows * columns).filter(|&at| at == 0 || random.u8(..4) > 0);
        let open: Vec<u32> = cells.map(|at| plane.cell(at / columns, at % columns)).collect();
        open.iter().for_each(|&cell| plane.open[cell as usize / 64] |= 1 << (cell % 64));
        let steps = match random.choice([0, 1, 1, 3, 8]).unwrap() {
            0 => vec![(0, 1), (1, 0), (0, -1), (-1, 0)],
            reach => (0..6).map(|_| (random.i32(-reach..=reach), random.i32(-reach..=reach))).collect(),
        };
        let tiles = Tiles::new(plane, &steps, random.bool(), random.u32(..3));
        let neighbours = |direction, cell| {
            let sign = if direction == Direction::Forward { 1 } else { -1 };
            let take =
                |&(down, right): &(i32, i32)| tiles.take_step(tiles.plane().place(cell), (sign * down, sign * right));
            steps.iter().filter_map(take).collect()
        };
        let space =
            Bare { neighbours, bound: words as u64 * 64, undirected: false, kernel: Some(Kernel(Form::Tiles(&tiles))) };
        Case::random(&mut random, 10, |random| open[random.usize(..open.len())]).check(&space);
    }
}

/// Loops, repeats and one-way edges, in graphs dense enough for late levels to be pulled.
#[test]
fn random_directed_graphs() {
    let mut random = Rng::with_seed(5);
    for size in (1..40).chain([63, 64, 65, 255, 257, 512, 20_000]) {
        let mut lists = [vec![Vec::new(); size as usize], vec![Vec::new(); size as usize]];
        for _ in 0..size * if size > 1000 { 4 } else { random.u32(1..5) } {
            let (from, to) = (random.u32(..size), random.u32(..size));
            lists[0][from as usize].push(to);
            lists[1][to as usize].push(from);
        }
        let neighbours = |direction, state: u32| lists[direction as usize][state as usize].clone();
        let space = Bare { neighbours, bound: size.into(), undirected: false, kernel: None };
        Case::random(&mut random, size as usize / 8, |random| random.u32(..size)).check(&space);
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
        let lock = Lock::<u64>::wide(&sizes, if random.bool() { Turn::Both } else { Turn::Up }).unwrap();
        let most_dead = sizes.iter().product::<u32>() as usize * random.choice([1, 5, 15]).unwrap() / 10;
        let case = Case::random(&mut random, most_dead, |random| lock.state(&random_wheels(&sizes, random)));
        let known = case.plain_search(&lock);
        let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
        let search = || Search::new(&lock).avoiding(case.dead.iter().copied()).threads(1 + round % 2 * 2);
        let deepening = distance.is_some_and(|moves| moves < 10).then(|| search().deepening());
        for search in [search().guided()].into_iter().chain(deepening) {
            let outcome = search.path_between(&case.starts, &case.goals);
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
    let lock = Lock::<u64>::new(&[5, 10, 10, 10, 10, 10, 10, 10, 10, 10], Turn::Both).unwrap();
    let (start, goal) = (lock.state(&[4, 9, 9, 9, 9, 9, 9, 9, 9, 9]), lock.state(&[4, 9, 9, 9, 9, 9, 9, 0, 0, 8]));
    assert!(start > 1 << 32);
    let answers = [STORAGES[2].1, STORAGES[4].1, STORAGES[5].1].map(|storage| {
        let mut search = Search::new(&lock).avoiding([start - 1]).reversible().max_depth(3).max_memory(4 << 30);
        search.storage = storage;
        (search.census([start]), search.distance(start, goal))
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]));
    assert_eq!((answers[0].0.levels()[1], &answers[0].1), (19, &Outcome::Found(3)));
}
