//! Random spaces of values, and a plain search of them.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use fastrand::Rng;
use wavemeet::{Outcome, Stop, ValuePath, ValueSpace};

/// A vertex of one of several copies of a graph. The copies are symmetric to each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    pub vertex: Box<usize>,
    pub copy: usize,
}

pub fn node(vertex: usize, copy: usize) -> Node {
    Node { vertex: Box::new(vertex), copy }
}

/// A random graph. A move's label is its place in the list, and it also turns the copy on by that much.
pub struct Random {
    pub after: Vec<Vec<usize>>,
    before: Vec<Vec<(usize, usize)>>,
    pub copies: usize,
    /// While this is set, that thread dawdles until another has expanded a state.
    pub waiting: Option<ThreadId>,
    pub was_shared: AtomicBool,
}

impl Random {
    pub fn new(rng: &mut Rng, size: usize, most_moves: usize) -> Self {
        let after: Vec<Vec<_>> =
            (0..size).map(|_| (0..rng.usize(..=most_moves)).map(|_| rng.usize(..size)).collect()).collect();
        let mut before = vec![Vec::new(); size];
        for (from, list) in after.iter().enumerate() {
            list.iter().enumerate().for_each(|(label, &to)| before[to].push((label, from)));
        }
        Self { after, before, copies: rng.usize(1..=3), waiting: None, was_shared: AtomicBool::new(false) }
    }

    /// By a plain search: each vertex's distance, and its number of shortest paths.
    pub fn plain(&self, start: usize, dead: &[usize]) -> Vec<Option<(u32, u128)>> {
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

    pub fn distance(&self, start: usize, goal: usize, dead: &[usize]) -> Option<u32> {
        self.plain(start, dead)[goal].map(|(distance, _)| distance)
    }

    /// Plays the labels from `start`, and returns how many there are.
    pub fn replay(&self, path: &ValuePath<Node, usize>, start: &Node, goal: usize, dead: &[usize]) -> u32 {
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

pub fn levels_of(plain: &[Option<(u32, u128)>]) -> Vec<u64> {
    let width = |depth| plain.iter().flatten().filter(|(distance, _)| *distance == depth).count() as u64;
    (0..).map(width).take_while(|&width| width > 0).collect()
}

/// The answer, or `None` if it is proved that there is no path.
pub fn settled<T>(outcome: Outcome<T>) -> Option<T> {
    assert_eq!(stop(&outcome), None);
    outcome.found()
}

pub fn stop<T>(outcome: &Outcome<T>) -> Option<Stop> {
    if let Outcome::Stopped { reason, .. } = outcome { Some(*reason) } else { None }
}
