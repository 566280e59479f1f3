//! Each index, against a plain Dijkstra.

use std::time::Duration;

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use super::plain_costs::Plain;
use crate::kernels::isa::Isa;
use crate::puzzles::{Graph, GraphOptions, Grid, Steps, WordList};
use crate::query::indexes::IndexSettings;
use crate::runtime::forced::Ran;
use crate::{Budget, Cache, Cancel, Corners, Cost, Method, Outcome, Path, Search, Space, State, Stop, from_fn};

/// Asks from a few starts to many goals: on one thread, on several, and from a cache. Returns the routes that were found.
fn check<S: State, P: Space<State = S>>(space: &P, states: &[S], record: &Record, seed: u64) -> usize {
    let (random, folder) = (&mut Rng::with_seed(seed), tempfile::tempdir().unwrap());
    let (cache, any) = (Cache::new(folder.path()).unwrap(), |random: &mut Rng| *random.choice(states).unwrap());
    let dead = Vec::from_iter((0..if seed.is_multiple_of(7) { 3 } else { 0 }).map(|_| any(random)));
    let [alone, shared, cached] = [("as chosen", 1), ("shards", 3), ("as chosen", 2)].map(|(name, threads)| {
        record.force(way(name), Isa::default(), || Search::new(space).threads(threads).avoiding(dead.iter().copied()))
    });
    let searches = if seed.is_multiple_of(5) {
        [alone.indexed(), shared.indexed_in(&cache), cached.indexed_in(&cache)]
    } else {
        [alone.indexed(), shared.indexed(), cached.indexed()]
    };
    let mut found = 0;
    for count in [1, 1, 2] {
        let starts = Vec::from_iter((0..count).map(|_| any(random)));
        let case = Case { starts: starts.clone(), goals: states.to_vec(), dead: dead.iter().copied().collect() };
        let plain = Plain { space, case: &case };
        let known = plain.dijkstra(&starts);
        for goal in (0..25).map(|_| [any(random)]) {
            let (context, least) = ((seed, &starts, goal), known.get(&goal[0]).map(|own| own.0));
            let [first, others @ ..] = searches.each_ref().map(|search| search.ask(&starts).to(&goal).path());
            assert_eq!(first.cost(), least.map(|total| plain.units().cost(total)), "{context:?}");
            assert_eq!(searches[0].ask(&starts).to(&goal).cost().cost(), first.cost(), "{context:?}");
            assert!(!matches!(first.outcome, Outcome::Stopped { .. }), "{context:?}");
            let Some(path) = first.found() else { continue };
            let is_same = others.into_iter().all(|other| other.found().unwrap().states() == path.states());
            assert!(is_same || path.method() != Method::Index, "{context:?}");
            let mut distinct = path.states().to_vec();
            assert_eq!((Some(plain.total_of(&distinct)), distinct.last()), (least, goal.first()), "{context:?}");
            distinct.sort_unstable();
            assert!(distinct.windows(2).all(|pair| pair[0] != pair[1]), "{context:?}");

            let by_search = Search::new(space).avoiding(dead.iter().copied()).ask(&starts).to(&goal).one_way().hint();
            assert_eq!(searches[0].ask(&starts).to(&goal).hint().found(), by_search.found(), "{context:?}");
            found += usize::from(path.method() == Method::Index);
        }
    }
    found
}

fn assert_ran(record: &Record, ran: Ran) {
    assert!(record.has_run("as chosen", ran) && record.has_run("as chosen", Ran::CachedIndex));
    assert!(record.has_run("shards", ran) && record.has_run("shards", Ran::SeveralThreads));
}

/// Witnesses try only some of a hub's edges, so many shortcuts join the two hubs.
#[test]
fn the_shortest_of_parallel_shortcuts_is_kept() {
    for cheapest in (2..900).step_by(71) {
        let spokes = |middle: u32| [0, 1].map(|hub| (hub, middle, 1 + middle.abs_diff(cheapest)));
        let graph = Graph::with_costs((2..900).flat_map(spokes), &GraphOptions::new()).unwrap();
        let [start, goal] = [0, 1].map(|name| graph.state(&name).unwrap());
        let path = Search::new(&graph).indexed().path(start, goal).found().unwrap();
        assert_eq!((path.cost(), path.method()), (2.into(), Method::Index));
    }
}

#[test]
fn graphs_with_free_moves_ties_parallel_edges_and_several_components() {
    let (record, mut found) = (Record::new(), 0);
    for seed in 0..240 {
        let random = &mut Rng::with_seed(seed);
        let (size, reach) = (random.u32(2..if seed % 4 == 0 { 400 } else { 40 }), random.u32(2..25));
        let cost = |random: &mut Rng| -> Cost {
            match seed % 6 {
                0 => random.u32(0..3).into(),
                1 => 1.into(),
                2 => random.u64(1..1 << 60).into(),
                3 => (0.5 + random.f64()).into(),
                _ => random.u32(1..5).into(),
            }
        };
        let edges = Vec::from_iter((0..size * random.u32(1..4)).map(|_| {
            let from = random.u32(..size);
            (from, (from + size * reach + random.u32(..2 * reach) - reach) % size, cost(random))
        }));
        let options = GraphOptions::new().directed(random.bool());
        let graph = match seed % 12 {
            1 => Graph::new(edges.iter().map(|&(from, to, _)| (from, to)), &options),
            _ => Graph::with_costs(edges, &options),
        };
        let graph = graph.unwrap();
        found += check(&graph, &Vec::from_iter(graph.vertices()), &record, seed);
    }
    assert_ran(&record, Ran::Hierarchy);
    assert!(found > 10_000, "{found}");
}

#[test]
fn maps_with_any_steps_corners_and_terrain() {
    let (record, mut found) = (Record::new(), 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let ([rows, columns], walls) = ([(); 2].map(|()| random.u32(1..24)), random.u8(..45));
        let (rows, columns) = if seed % 40 == 1 { (7, 150) } else { (rows, columns) };
        let grid = Grid::new(rows, columns, |_, _| random.u8(..100) < walls >> (seed % 3)).unwrap();
        let grid = match random.u8(..10) {
            0 => grid.with_costs(|_, _| random.u8(..4)).unwrap(),
            1 => grid.with_costs(|_, _| 2.5).unwrap(),
            2 => grid.with_wrap(true),
            _ => grid,
        };
        let grid = match random.u8(..10) {
            0..=2 => grid.with_steps(&Steps::eight()),
            3..=6 => grid.with_octile(),
            7 => grid.with_steps(&Steps::new([(0, 1), (2, -1), (-1, 0)]).unwrap()),
            _ => grid,
        };
        let grid = grid.with_corners(random.choice([Corners::Cut, Corners::Graze, Corners::Clear]).unwrap());
        let cells = Vec::from_iter((0..rows * columns).filter_map(|cell| grid.cell(cell / columns, cell % columns)));
        found += check(&grid, &cells, &record, seed);
    }
    assert_ran(&record, Ran::Subgoals);
    assert_ran(&record, Ran::Potentials);
    assert!(found > 10_000, "{found}");
}

#[test]
fn word_lists_of_one_batch_and_of_several() {
    let (record, mut found, budget) = (Record::new(), 0, &Budget::new());
    for seed in 0..16 {
        let random = &mut Rng::with_seed(seed);
        let word = |_| String::from_iter((0..random.usize(4..6)).map(|_| random.char('a'..='g')));
        let list = WordList::new((0..[300, 2500][seed as usize % 2]).map(word), budget).unwrap();
        let graph = list.edits(seed % 4 > 1).graph(budget).unwrap();
        found += check(&graph, &Vec::from_iter(0..graph.len() as u32), &record, seed);
    }
    assert_ran(&record, Ran::WordDistances);
    assert!(found > 300, "{found}");
}

#[test]
fn what_has_no_index_says_why_and_goes_by_search() {
    fn warning<P: Space<State = u32>>(search: Search<P>, budget: Budget, ends: [u32; 2]) -> &'static str {
        let (plain, search) = (search.distance(ends[0], ends[1]), search.indexed());
        let warning = search.build_index(&budget).unwrap().warning.unwrap();
        let solved = search.ask(&ends[..1]).to(&ends[1..]).distance();
        assert!(solved.method != Method::Index && solved.outcome == plain && plain.found().is_some());
        warning
    }
    let scattered = |n: u32| [3, 5, 7, 11, 13, 17].map(|turn| Rng::with_seed((n * 32 + turn).into()).u32(..20_000));
    let (random, ring) = (from_fn(scattered).bounded(20_000), from_fn(|n: u32| [(n + 1) % 20_000]).bounded(20_000));
    assert!(warning(Search::new(&random), Budget::new(), [0, 1]).contains("contracts badly"));
    assert!(warning(Search::new(&ring), Budget::new().max_memory(1 << 20), [0, 9]).contains("memory"));
    assert!(warning(Search::new(&ring).symmetry(|n| n % 10_000), Budget::new(), [0, 9]).contains("symmetry"));
    let mut random = Rng::with_seed(1);
    let field = Grid::new(200, 200, |row, _| row > 0 && random.u8(..20) == 0).unwrap().with_octile();
    let corners = [0, 199].map(|column| field.cell(0, column).unwrap());
    assert!(warning(Search::new(&field), Budget::new(), corners).contains("no quicker"));

    let words =
        (0..1296).map(|n: u32| String::from_iter([1, 6, 36, 216].map(|unit| char::from(b'a' + (n / unit % 6) as u8))));
    let graph = WordList::new(words, &Budget::new()).unwrap().graph(&Budget::new()).unwrap();
    assert!(warning(Search::new(&graph), Budget::new().max_memory(1 << 20), [0, 1295]).contains("too many words"));
}

#[test]
fn limits_and_own_dead_states_are_kept_and_a_change_drops_the_index() {
    let (cancel, grid) = (Cancel::new(), Grid::new(3, 9, |_, _| false).unwrap());
    let [start, middle, goal] = [0, 4, 8].map(|column| [grid.cell(0, column).unwrap()]);
    let mut solver = Search::owning(grid).indexed().into_solver();
    cancel.cancel();
    for (budget, stop) in
        [(Budget::new().cancel_with(&cancel), Stop::Cancelled), (Budget::new().timeout(Duration::ZERO), Stop::Time)]
    {
        let outcome = solver.ask(&start).to(&goal).within(&budget).distance().outcome;
        assert_eq!(outcome, Outcome::Stopped { reason: stop, lower_bound: 0 });
    }
    assert_eq!(solver.ask(&start).to(&goal).max_depth(8).distance().found(), Some(8));
    let too_deep = solver.ask(&start).to(&goal).max_depth(7).distance();
    assert_eq!(
        (too_deep.outcome, too_deep.method),
        (Outcome::Stopped { reason: Stop::Depth, lower_bound: 8 }, Method::Index)
    );
    assert_eq!(solver.ask(&start).to(&goal).avoiding(&middle).distance().found(), Some(10));

    solver.space_mut().unwrap().set_wall(0, 4, true).unwrap();
    let around = solver.ask(&start).to(&goal).distance();
    assert_eq!((around.method, around.found()), (Method::Index, Some(10)));
    solver.space_mut().unwrap().set_cost(1, 4, 2).unwrap();
    assert_eq!(solver.ask(&start).to(&goal).cost().found(), Some(11.into()));
    assert_eq!(solver.ask(&start).to(&goal).max_cost(10).cost().cost_bound(), Some(11.into()));
}

/// Its path might be another than a search gives, and so would depend on the questions before.
#[test]
fn an_index_that_no_one_asked_for_gives_only_distances() {
    let ring = from_fn(|n: u32| [(n + 1) % 100, (n + 7) % 100]).bounded(100);
    let search = Search::new(&ring).with_index(IndexSettings::default());
    let distance = || search.ask(&[0]).to(&[30]).distance();
    assert_ne!(distance().method, Method::Index);
    search.build_index(&Budget::new()).unwrap();
    assert_eq!((distance().method, distance().found()), (Method::Index, Some(6)));
    assert_ne!(search.ask(&[0]).to(&[30]).path().method, Method::Index);
}

#[test]
fn a_hint_from_an_index_passes_over_a_dead_end() {
    let fork = from_fn(|n: u32| [&[1, 3][..], &[2], &[], &[]][n as usize].to_vec()).bounded(4);
    let hint = Search::new(&fork).indexed().ask(&[0]).to(&[2]).hint();
    assert_eq!((hint.method, hint.found()), (Method::Index, Some(vec![1])));
}

#[test]
fn a_cache_tells_costs_apart() {
    let folder = tempfile::tempdir().unwrap();
    let moves = [1, 9, 1].map(|toll| {
        let graph = Graph::with_costs([(0, 1, 2), (1, 2, 2), (0, 2, toll)], &GraphOptions::new()).unwrap();
        let [start, goal] = [0, 2].map(|name| graph.state(&name).unwrap());
        Search::new(&graph)
            .indexed_in(&Cache::new(folder.path()).unwrap())
            .path(start, goal)
            .found()
            .as_ref()
            .map(Path::distance)
    });
    assert_eq!((moves, folder.path().read_dir().unwrap().count()), ([1, 2, 1].map(Some), 2));
}
