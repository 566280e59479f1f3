//! What a search shows of its levels, in traces and distance tables, against a plain search.

use std::collections::BTreeSet;

use fastrand::Rng;
use wavemeet::Direction::{self, Backward, Forward};
use wavemeet::{Outcome, Reversible, Search, Space, Stop, from_fn};

/// A directed graph, as each vertex's neighbours in each direction.
struct Graph {
    lists: [Vec<Vec<u32>>; 2],
    bound: Option<u64>,
}

impl Graph {
    fn random(random: &mut Rng, size: u32) -> Self {
        let mut lists = [(); 2].map(|()| vec![Vec::new(); size as usize]);
        for _ in 0..size * random.u32(1..4) {
            let (from, to) = (random.u32(..size), random.u32(..size));
            lists[0][from as usize].push(to);
            lists[1][to as usize].push(from);
        }
        Self { lists, bound: Some(size.into()) }
    }

    /// The neighbours of `state` that are not yet in `seen`, which gains them.
    fn discover(&self, side: Direction, state: u32, seen: &mut BTreeSet<u32>) -> Vec<u32> {
        self.lists[side as usize][state as usize].iter().copied().filter(|&next| seen.insert(next)).collect()
    }

    fn plain_levels(&self, start: u32) -> Vec<BTreeSet<u32>> {
        let mut seen = BTreeSet::from([start]);
        let levels = std::iter::successors(Some(seen.clone()), |level| {
            Some(level.iter().flat_map(|&state| self.discover(Forward, state, &mut seen)).collect())
        });
        levels.take_while(|level| !level.is_empty()).collect()
    }

    /// The rows of a trace. Forward goes first, and then the side with the smaller frontier, forward in a tie.
    fn plain_trace(&self, start: u32, goal: u32, both_ways: bool) -> Vec<(Direction, u32, u32, Vec<u32>)> {
        let (mut rows, mut depths, mut frontiers) = (Vec::new(), [0, 0], [vec![start], vec![goal]]);
        let mut seen = [start, goal].map(|end| BTreeSet::from([end]));
        while seen[0].is_disjoint(&seen[1]) && frontiers.iter().all(|frontier| !frontier.is_empty()) {
            let is_backward = both_ways && depths[0] > 0 && frontiers[1].len() < frontiers[0].len();
            let (side, i) = if is_backward { (Backward, 1) } else { (Forward, 0) };
            for state in std::mem::take(&mut frontiers[i]) {
                let discovered = self.discover(side, state, &mut seen[i]);
                frontiers[i].extend(&discovered);
                rows.push((side, state, depths[i], discovered));
            }
            depths[i] += 1;
        }
        rows
    }
}

impl Space for Graph {
    type State = u32;

    fn successors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.lists[0][vertex as usize].iter().copied().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }
}

impl Reversible for Graph {
    fn predecessors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.lists[1][vertex as usize].iter().copied().for_each(emit);
    }
}

#[test]
fn a_trace_shows_each_side_in_turn_until_it_is_cut() {
    let (mut random, mut backward_rows) = (Rng::with_seed(1), 0);
    for size in 1..200 {
        let mut graph = Graph::random(&mut random, size);
        graph.bound = graph.bound.filter(|_| random.bool());
        let (start, goal) = (random.u32(..size), random.u32(..size));
        let distance = graph.plain_levels(start).iter().position(|level| level.contains(&goal));
        for (search, both_ways) in [(Search::new(&graph), false), (Search::new(&graph).bidirectional(), true)] {
            let all = graph.plain_trace(start, goal, both_ways);
            backward_rows += all.iter().filter(|row| row.0 == Backward).count();
            for most in [0, all.len() / 2, all.len().saturating_sub(1), all.len(), usize::MAX] {
                let trace = search.ask(&[start]).to(&[goal]).trace(most);
                let rows = trace.rows.into_iter().map(|row| (row.side, row.state, row.distance, row.discovered));
                assert_eq!(Vec::from_iter(rows), all[..most.min(all.len())], "size {size}, {most} rows");
                assert_eq!(trace.is_cut, most < all.len(), "size {size}, {most} rows");
                assert_eq!(trace.outcome.found().map(|path| path.distance() as usize), distance);
            }
        }
    }
    assert!(backward_rows > 100);
}

#[test]
fn a_trace_is_cut_once_it_names_four_mebibytes_of_states() {
    const FAN: u128 = (1 << 20) / size_of::<u128>() as u128;
    let tree = from_fn(|n: u128| (1..=if n < 6 { FAN } else { 0 }).map(move |child| n * FAN + child));
    let trace = Search::new(&tree).ask(&[0]).to(&[6 * FAN]).trace(usize::MAX);
    assert_eq!((trace.rows.len(), trace.is_cut), (4, true));
    assert_eq!(trace.outcome.found().unwrap().states(), [0, 5, 6 * FAN]);
}

/// A table of a bounded space is dense if it holds a sixteenth of the states, and that of any other is hashed.
#[test]
fn dense_and_hashed_tables_have_the_same_levels_and_samples() {
    let (mut random, mut dense) = (Rng::with_seed(2), 0);
    for size in (1..100).chain([1000, 5000]) {
        let bounded = Graph::random(&mut random, size);
        let unbounded = Graph { lists: bounded.lists.clone(), bound: None };
        let (start, limit) = (random.u32(..size), if size < 100 { random.usize(..12) } else { 100 });
        let mut levels = bounded.plain_levels(start);
        let is_complete = levels.len() <= limit + 1;
        levels.truncate(limit + 1);
        let widths: Vec<u64> = levels.iter().map(|level| level.len() as u64).collect();
        dense += u32::from(widths.iter().sum::<u64>() >= u64::from(size) / 16);
        let tables =
            [&bounded, &unbounded].map(|graph| Search::new(graph).max_depth(limit as u32).table_from([start]).unwrap());
        for table in &tables {
            assert_eq!((table.levels(), table.is_complete()), (&widths[..], is_complete), "size {size}");
            for (distance, level) in (0..).zip(levels.iter().chain(&vec![BTreeSet::new(); 20])) {
                let mut all = table.sample(usize::MAX, distance, 7);
                assert_eq!(tables[1].sample(3, distance, 7), all[..all.len().min(3)], "size {size}");
                all.sort_unstable();
                assert!(all.iter().eq(level), "size {size}, distance {distance}");
            }
        }
    }
    assert!(dense > 50);
}

#[test]
fn a_very_wide_level_of_shortest_paths_is_listed_in_order() {
    const WIDTH: u32 = 1 << 18;
    let scattered = |n: u32| 2 + n.wrapping_mul(2_654_435_761) % WIDTH;
    let fan = from_fn(|n: u32| (0..if n == 0 { WIDTH } else { 0 }).map(scattered));
    let search = Search::new(&fan);
    let paths = search.ask(&[0]).to(&Vec::from_iter((0..WIDTH).map(scattered))).all_paths().found().unwrap();
    assert_eq!(paths.count().to_u128(), Some(WIDTH.into()));
    assert!(paths.iter(&fan).map(|path| path[1]).eq(2..WIDTH + 2));
}

#[test]
fn a_start_may_lie_past_the_bound() {
    let ring = from_fn(|n: u32| [(n + 1) % 10]).bounded(10);
    assert_eq!(Search::new(&ring).path(1000, 3).found().unwrap().states(), [1000, 1, 2, 3]);
}

#[test]
fn each_list_of_neighbours_counts_as_memory() {
    /// A line whose states may, for all that the search knows, have a mebibyte of neighbours.
    struct Line;
    impl Space for Line {
        type State = u32;
        fn successors(&self, n: u32, mut emit: impl FnMut(u32)) {
            emit(n.wrapping_add(1));
        }
        fn max_neighbours(&self) -> Option<usize> {
            Some(1 << 18)
        }
    }
    impl Reversible for Line {
        fn predecessors(&self, n: u32, mut emit: impl FnMut(u32)) {
            emit(n.wrapping_sub(1));
        }
    }
    // Each side has one list, and one for each thread. The walk back has one more.
    for (threads, both_ways, lists) in [(1, false, 3), (3, false, 5), (1, true, 5), (3, true, 9)] {
        let within = |bytes| {
            let search = Search::new(&Line).threads(threads).max_memory(bytes);
            if both_ways { search.bidirectional() } else { search }.distance(0, 5)
        };
        assert!(matches!(within((lists << 20) - 1), Outcome::Stopped { reason: Stop::Memory, .. }), "{lists} lists");
        assert_eq!(within((lists + 1) << 20), Outcome::Found(5));
    }
}
