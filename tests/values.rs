//! Spaces of values against a plain search, and their limits and panics.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use fastrand::Rng;
use wavemeet::{
    Cancel, Method, Outcome, Stop, ValuePath, ValueSearch, ValueSpace, Verdict, from_value_fn, from_value_moves,
};

/// A vertex of one of several copies of a graph. The copies are symmetric to each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Node {
    vertex: Box<usize>,
    copy: usize,
}

fn node(vertex: usize, copy: usize) -> Node {
    Node { vertex: Box::new(vertex), copy }
}

/// A random graph. A move's label is its place in the list, and it also turns the copy on by that much.
struct Random {
    after: Vec<Vec<usize>>,
    before: Vec<Vec<(usize, usize)>>,
    copies: usize,
    /// While this is set, that thread dawdles until another has expanded a state.
    waiting: Option<ThreadId>,
    was_shared: AtomicBool,
}

impl Random {
    fn new(rng: &mut Rng, size: usize, most_moves: usize) -> Self {
        let after: Vec<Vec<_>> =
            (0..size).map(|_| (0..rng.usize(..=most_moves)).map(|_| rng.usize(..size)).collect()).collect();
        let mut before = vec![Vec::new(); size];
        for (from, list) in after.iter().enumerate() {
            list.iter().enumerate().for_each(|(label, &to)| before[to].push((label, from)));
        }
        Self { after, before, copies: rng.usize(1..=3), waiting: None, was_shared: AtomicBool::new(false) }
    }

    /// By a plain search: each vertex's distance, and its number of shortest paths.
    fn plain(&self, start: usize, dead: &[usize]) -> Vec<Option<(u32, u128)>> {
        let (mut seen, mut queue) = (vec![None; self.after.len()], std::collections::VecDeque::new());
        if !dead.contains(&start) {
            seen[start] = Some((0, 1));
            queue.push_back(start);
        }
        while let Some(from) = queue.pop_front() {
            let (distance, paths) = seen[from].unwrap();
            for &to in self.after[from].iter().filter(|to| !dead.contains(to)).collect::<BTreeSet<_>>() {
                queue.extend(seen[to].is_none().then_some(to));
                let (own, count) = seen[to].get_or_insert((distance + 1, 0));
                *count += if *own == distance + 1 { paths } else { 0 };
            }
        }
        seen
    }

    fn distance(&self, start: usize, goal: usize, dead: &[usize]) -> Option<u32> {
        self.plain(start, dead)[goal].map(|(distance, _)| distance)
    }

    /// Plays the labels from `start`, and returns how many there are.
    fn replay(&self, path: &ValuePath<Node, usize>, start: &Node, goal: usize, dead: &[usize]) -> u32 {
        let mut states = vec![start.clone()];
        for &label in path.labels() {
            let Node { vertex, copy } = &states[states.len() - 1];
            states.push(node(self.after[**vertex][label], (copy + label) % self.copies));
        }
        assert_eq!(states, path.states());
        assert!(*states[states.len() - 1].vertex == goal && states.iter().all(|state| !dead.contains(&state.vertex)));
        path.labels().len() as u32
    }
}

impl ValueSpace for Random {
    type State = Node;
    type Label = usize;

    fn moves(&self, from: &Node, mut emit: impl FnMut(usize, Node)) {
        match self.waiting {
            Some(caller) if caller != thread::current().id() => self.was_shared.store(true, Relaxed),
            Some(_) if !self.was_shared.load(Relaxed) => thread::sleep(Duration::from_micros(100)),
            _ => {}
        }
        for (label, &to) in self.after[*from.vertex].iter().enumerate() {
            emit(label, node(to, (from.copy + label) % self.copies));
        }
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, to: &Node, mut emit: impl FnMut(Node)) {
        for &(label, from) in &self.before[*to.vertex] {
            emit(node(from, (to.copy + self.copies - label % self.copies) % self.copies));
        }
    }

    fn canonical(&self, state: &Node) -> Option<Node> {
        (state.copy > 0).then(|| node(*state.vertex, 0))
    }
}

fn levels_of(plain: &[Option<(u32, u128)>]) -> Vec<u64> {
    let width = |depth| plain.iter().flatten().filter(|(distance, _)| *distance == depth).count() as u64;
    (0..).map(width).take_while(|&width| width > 0).collect()
}

/// The answer, or `None` if it is proved that there is no path.
fn settled<T>(outcome: Outcome<T>) -> Option<T> {
    assert_eq!(stop(&outcome), None);
    outcome.found()
}

fn stop<T>(outcome: &Outcome<T>) -> Option<Stop> {
    if let Outcome::Stopped { reason, .. } = outcome { Some(*reason) } else { None }
}

#[test]
fn every_question_agrees_with_a_plain_search() {
    let mut paths_seen = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.usize(1..150);
        let space = Random::new(rng, size, 5);
        let [first, last, dead @ ..] = [(); 4].map(|()| rng.usize(..size));
        let [start, goal, dead_0, dead_1] =
            [first, last, dead[0], dead[1]].map(|v| [node(v, rng.usize(..space.copies))]);
        let (plain, distance) = (space.plain(first, &dead), space.distance(first, last, &dead));
        let search = if seed % 2 == 0 { ValueSearch::new(&space) } else { ValueSearch::local(&space) }.avoiding(dead_0);
        let ask = || search.ask(&start).avoiding(&dead_1);

        for way in 0..3 {
            let ask = || match way {
                0 => ask().to(&goal),
                1 => ask().to(&goal).bidirectional(),
                _ => ask().until(|state| *state.vertex == last),
            };
            assert_eq!(settled(ask().distance().outcome), distance, "seed {seed}");
            assert_eq!(settled(ask().trace(10).outcome).map(|path| path.distance()), distance);
            let Some(path) = settled(ask().path().outcome) else {
                assert_eq!(distance, None);
                continue;
            };
            paths_seen += 1;
            assert_eq!(path.method(), if way == 1 { Method::Bidirectional } else { Method::Bfs });
            assert_eq!(Some(space.replay(&path, &start[0], last, &dead)), distance);
            assert_eq!(ask().check(path.states()).unwrap().verdict(), Some(Verdict::Shortest));

            let all = ask().all_paths().found().unwrap();
            assert_eq!(all.count().to_u128(), plain[last].map(|(_, count)| count));
            assert!(all.iter().all(|path| Some(space.replay(&path, &start[0], last, &dead)) == distance));
            assert_eq!(
                Some(all.iter().map(|path| path.into_parts().0).collect::<BTreeSet<_>>().len() as u128),
                all.count().to_u128()
            );

            let is_best = |&label: &usize| {
                space.distance(space.after[first][label], last, &dead).map(|rest| rest + 1) == distance
            };
            let hint = ask().hint().found().unwrap();
            assert!(hint.next().iter().map(|(label, _)| *label).eq((0..space.after[first].len()).filter(is_best)));
        }

        let (table, levels) = (ask().distances().unwrap(), ask().levels().unwrap());
        assert_eq!(ask().census().levels(), levels_of(&plain));
        assert!(levels.iter().map(|level| level.len() as u64).eq(levels_of(&plain)));
        assert_eq!(table.iter().count(), plain.iter().flatten().count());
        for (vertex, own) in plain.iter().enumerate() {
            assert_eq!(table.distance(&node(vertex, space.copies - 1)), own.map(|(distance, _)| distance));
        }
        let sample = ask().sample(3, 2, seed).unwrap();
        assert_eq!(sample.len(), levels.get(2).map_or(0, |level| level.len().min(3)));
        assert!(sample.iter().all(|state| levels[2].contains(state)));
    }
    assert!(paths_seen > 300);
}

#[test]
fn several_threads_give_the_answers_of_one() {
    for seed in 0..3 {
        let rng = &mut Rng::with_seed(seed);
        let mut space = Random::new(rng, 30_000, 8);
        let first = (0..).find(|&vertex| space.after[vertex].len() > 4).unwrap();
        let plain = space.plain(first, &[]);
        let last = (0..plain.len()).max_by_key(|&vertex| plain[vertex]).unwrap();
        let (start, goal) = ([node(first, space.copies - 1)], [node(last, 0)]);
        let answers = |space: &Random, threads| {
            let search = ValueSearch::new(space).threads(threads);
            let path = search.path(&start[0], &goal[0]).found().unwrap();
            let both_ways = search.ask(&start).to(&goal).bidirectional().path().found().unwrap();
            (path, both_ways, search.census(&start[0]), search.ask(&start).sample(5, 7, seed).unwrap())
        };
        let alone = answers(&space, 1);
        assert_eq!(alone.2.levels(), levels_of(&plain));
        for path in [&alone.0, &alone.1] {
            assert_eq!(space.replay(path, &start[0], last, &[]), plain[last].unwrap().0);
        }
        space.waiting = Some(thread::current().id());
        for threads in [2, 5] {
            assert_eq!(answers(&space, threads), alone);
            assert!(space.was_shared.swap(false, Relaxed));
        }
    }
}

#[test]
fn pairs_agree_with_a_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let space = Random::new(rng, 200, 4);
    let pairs: Vec<_> = (0..100).map(|_| (node(rng.usize(..200), 0), node(rng.usize(..200), 0))).collect();
    let plain: Vec<_> = pairs.iter().map(|(start, goal)| space.distance(*start.vertex, *goal.vertex, &[])).collect();
    for threads in [1, 3] {
        assert_eq!(
            ValueSearch::new(&space).threads(threads).pairs(&pairs, |pair| settled(pair.distance().outcome)),
            plain
        );
    }
}

#[test]
fn a_path_must_be_made_of_real_moves_and_not_symmetric_ones() {
    let line = from_value_fn(|&n: &i32| [n - 1, n + 1]).undirected().with_canonical(|n| n.abs());
    let search = ValueSearch::new(line);
    let verdict = |path: &[i32]| search.ask(&[-1]).to(&[3]).check(path).unwrap().verdict().unwrap();
    assert_eq!(verdict(&[-1, -2, -3]), Verdict::Shortest);
    assert_eq!(verdict(&[-1, 0, 1, 2, 3]), Verdict::Longer);
    assert_eq!(verdict(&[-1, 2, 3]), Verdict::Illegal { step: 1 });
    assert_eq!([verdict(&[1, 2, 3]), verdict(&[])], [Verdict::Illegal { step: 0 }; 2]);
}

#[test]
fn a_local_search_takes_any_value_and_expands_each_state_once() {
    let calls = Cell::new(0);
    let chain = from_value_moves(|n: &Rc<u32>| {
        calls.set(calls.get() + 1);
        [("on", Rc::new(**n + 1)), ("again", Rc::new(0))]
    });
    let path = ValueSearch::local(chain).threads(4).path(&Rc::new(0), &Rc::new(50)).found().unwrap();
    assert_eq!(path.labels(), ["on"; 50]);
    // Once for the search, and once along the path for its labels.
    assert_eq!(calls.get(), 100);
}

#[test]
fn every_limit_stops_every_method() {
    let tree = from_value_fn(|list: &Vec<u8>| [0, 1, 2].map(|item| [&list[..], &[item]].concat()));
    let raised = Cancel::new();
    raised.cancel();
    for search in [ValueSearch::new(&tree).threads(3), ValueSearch::local(&tree)] {
        for (search, reason) in [
            (search.clone().max_depth(4), Stop::Depth),
            (search.clone().max_states(5000), Stop::States),
            (search.clone().max_memory(1 << 20), Stop::Memory),
            (search.clone().timeout(Duration::from_millis(5)), Stop::Time),
            (search.clone().cancel_with(&raised), Stop::Cancelled),
        ] {
            let start = [Vec::new()];
            let ask = || search.ask(&start).until(|list| list.contains(&3));
            assert_eq!(stop(&ask().path().outcome), Some(reason));
            assert_eq!(stop(&ask().all_paths().outcome), Some(reason));
            assert_eq!(ask().census().stopped(), Some(reason));
            assert_eq!(ask().distances().err(), Some(reason).filter(|&reason| reason != Stop::Depth));
        }
    }
}

#[test]
fn the_memory_limit_sees_the_heap_and_gets_it_back() {
    const EACH: usize = 1 << 20;
    let made = Cell::new(0);
    let chain = from_value_fn(|&n: &usize| {
        made.set(made.get().max(n + 1));
        [n + 1]
    });
    let search = ValueSearch::local(chain.with_heap_bytes(|_| EACH)).max_memory(20 * EACH);
    for _ in 0..3 {
        assert_eq!(stop(&search.distance(&0, &100)), Some(Stop::Memory));
        assert_eq!(search.distance(&0, &10), Outcome::Found(10));
    }
    assert!(made.get() <= 20, "{} states were made", made.get());

    let table = search.ask(&[0]).max_depth(10).distances().unwrap();
    assert_eq!(stop(&search.distance(&0, &10)), Some(Stop::Memory));
    drop(table);
    assert_eq!(search.distance(&0, &10), Outcome::Found(10));
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_the_search_usable() {
    let (caller, is_armed) = (thread::current().id(), AtomicBool::new(true));
    let tree = from_value_fn(|&n: &u64| {
        if is_armed.load(Relaxed) {
            assert!(thread::current().id() == caller, "in moves");
            thread::sleep(Duration::from_micros(100));
        }
        [2 * n, 2 * n + 1]
    });
    let search = ValueSearch::new(tree).threads(3).max_memory(16 << 20);
    let message = |ask: &dyn Fn()| *catch_unwind(AssertUnwindSafe(ask)).unwrap_err().downcast::<&str>().unwrap();
    assert_eq!(message(&|| drop(search.distance(&1, &0))), "in moves");
    is_armed.store(false, Relaxed);
    for _ in 0..10 {
        assert_eq!(message(&|| drop(search.path_where(&1, |&n| n == 40_000 && panic!("in a test")))), "in a test");
    }
    assert_eq!(search.distance(&1, &40_000), Outcome::Found(15));
}
