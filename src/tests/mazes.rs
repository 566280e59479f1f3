//! Dead-end filling and contracted corridors, against a plain search and against the search that keeps nothing.

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::{Method, Path, Reversible, Search, Space};

struct Corridors(Vec<Vec<u32>>);

impl Corridors {
    /// Corridors between a few junctions, with parallel ones, loops, rings that join nothing, and dead ends.
    fn random(random: &mut Rng) -> Self {
        let junctions = random.usize(20..80);
        let mut maze = Self(vec![Vec::new(); junctions]);
        for _ in 0..random.usize(junctions / 2..junctions * 2) {
            let inside = random.choice([0, 0, 1, 9, 9, 30]).unwrap();
            let end = maze.dig(random.usize(..junctions), inside);
            maze.join(end, random.usize(..junctions));
        }
        for length in [2, 3, 40] {
            let first = maze.0.len();
            maze.0.push(Vec::new());
            let end = maze.dig(first, length);
            maze.join(end, first);
        }
        while maze.0.len() < 1500 {
            maze.dig(random.usize(..maze.0.len()), random.usize(1..20));
        }
        maze
    }

    fn dig(&mut self, from: usize, length: usize) -> usize {
        (0..length).fold(from, |last, _| {
            self.0.push(Vec::new());
            self.join(last, self.0.len() - 1);
            self.0.len() - 1
        })
    }

    fn join(&mut self, a: usize, b: usize) {
        self.0[a].push(b as u32);
        self.0[b].push(a as u32);
    }
}

impl Space for Corridors {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        self.0[state as usize].iter().copied().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.0.len() as u64)
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn is_gapless(&self) -> bool {
        true
    }
}

impl Reversible for Corridors {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.successors(state, emit);
    }
}

#[test]
fn contracted_corridors_give_the_same_distances_and_paths() {
    let (record, mut random, mut from_corridors) = (Record::new(), Rng::with_seed(1), 0);
    for round in 0..40 {
        let maze = Corridors::random(&mut random);
        let (size, dead) = (maze.0.len() as u32, [random.u32(..200), random.u32(..1000)]);
        let plain = record.force(way("as chosen"), Isa::default(), || Search::new(&maze));
        let plain = plain.bidirectional().threads(round % 2 * 2 + 1).avoiding(dead);
        let caching = plain.clone().caching();
        for start in [random.u32(..20), random.u32(..400), random.u32(..size), random.u32(..size)] {
            let known = Case { starts: vec![start], goals: vec![], dead: dead.into() }.plain_search(&maze);
            let near = (start.saturating_sub(5)..size).take(10);
            for goal in near.chain(std::iter::repeat_with(|| random.u32(..size)).take(30)) {
                let (distance, paths) = known.get(&goal).map_or((None, 0), |found| (Some(found.0), found.1));
                assert_eq!(caching.distance(start, goal).found(), distance, "round {round}: {start} to {goal}");
                let [kept, fresh] = [&caching, &plain].map(|search| search.path(start, goal).found());
                let method = kept.as_ref().map(Path::method);
                assert_eq!(
                    kept.map(Path::into_states),
                    fresh.map(Path::into_states),
                    "round {round}: {start} to {goal}"
                );
                assert!(paths <= 1 || method != Some(Method::Index));
                from_corridors += usize::from(paths == 1 && method == Some(Method::Index));
            }
        }
    }
    assert!(record.has_run("as chosen", Ran::Corridors) && from_corridors > 1000, "{from_corridors}");
}
