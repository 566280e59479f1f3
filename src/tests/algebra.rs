//! The algebra of moves that commute, against a plain Dijkstra.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use super::plain_costs::Plain;
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::{Cost, DialMove, DialSpace, Method, Outcome, Search, Stop};

/// A move that adds these numbers to the dials.
fn turning(steps: impl IntoIterator<Item = (usize, i32)>) -> DialMove {
    steps.into_iter().fold(DialMove::new(), |one, (dial, by)| one.turn(dial, by))
}

/// Gives the moves random costs of one kind, or none, and lets some or all of them be undone.
fn varied(moves: Vec<DialMove>, random: &mut Rng) -> Vec<DialMove> {
    let costs: [&[Cost]; 5] = [
        &[],
        &[],
        &[1.into(), 2.into(), 3.into()],
        &[7.into(), 100_000.into()],
        &[0.1.into(), 0.25.into(), 3.5.into()],
    ];
    let (costs, one_way_in) = (*random.choice(&costs).unwrap(), *random.choice(&[1, 3, 1000, 1000]).unwrap());
    let vary = |one: DialMove| {
        let one = random.choice(costs).into_iter().fold(one, |one, &cost| one.cost(cost));
        if random.u32(..one_way_in) == 0 { one } else { one.two_way() }
    };
    moves.into_iter().map(vary).collect()
}

/// Up to seven dials, with at most so many states.
fn sizes(random: &mut Rng, most: u32) -> Vec<u32> {
    let choices: &[u32] = [&[2][..], &[2, 3, 4], &[4, 6], &[2, 3, 5, 10], &[1, 17, 19, 300]][random.usize(..5)];
    let all = (0..random.usize(2..=7)).map(|_| *random.choice(choices).unwrap());
    all.scan(1, |states, size| {
        *states *= size;
        (*states <= most).then_some(size)
    })
    .collect()
}

/// Asks every question between random ends, most of them joined. Returns how many paths algebra found.
fn check(sizes: &[u32], moves: Vec<DialMove>, record: &Record, random: &mut Rng) -> usize {
    let space = DialSpace::<u64>::wide(sizes, moves).unwrap();
    let any = |random: &mut Rng| {
        space.state(&Vec::from_iter(sizes.iter().map(|&size| random.u32(..size) / random.u32(1..3))))
    };
    let mut by_algebra = 0;
    for isa in Isa::all() {
        let mut case = Case::random(random, 0, any);
        let reached = Vec::from_iter(Plain { space: &space, case: &case }.dijkstra(&case.starts).into_keys());
        case.goals[0] = if random.u8(..8) == 0 { any(random) } else { *random.choice(&reached).unwrap() };
        let dead = reached.len() / *random.choice(&[3, 30, 10_000, 10_000]).unwrap();
        case.dead.extend((0..dead).map(|_| *random.choice(&reached).unwrap()));
        let search = record.force(way("as chosen"), isa, || Search::new(&space));
        let method =
            Plain { space: &space, case: &case }.check(&search, (sizes, &case.starts, &case.goals, random.get_seed()));
        by_algebra += usize::from(method == Method::Algebra);
    }
    by_algebra
}

#[test]
fn dials_tied_at_random() {
    let (record, mut by_algebra) = (Record::new(), 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let sizes = sizes(random, 2000);
        let count = random.usize(1..sizes.len() * 2 + 3);
        let mut one = || turning((0..random.usize(1..=3)).map(|_| (random.usize(..sizes.len()), random.i32(-3..=3))));
        let moves = (0..count).map(|_| one()).collect();
        by_algebra += check(&sizes, varied(moves, random), &record, random);
    }
    assert!(by_algebra > 300, "algebra found only {by_algebra} paths");
    assert!([Ran::Kernel, Ran::Walsh, Ran::Trellis].into_iter().all(|ran| record.has_run("as chosen", ran)));
}

#[test]
fn one_space_is_decoded_by_moves_and_by_cost_in_either_order() {
    for costs_first in [false, true] {
        let moves = [(1, 1), (-1, 20)].map(|(by, cost)| DialMove::new().turn(0, by).turn(1, by).cost(cost));
        let space = DialSpace::<u64>::new(&[10, 10], moves).unwrap();
        for by_cost in [costs_first, !costs_first] {
            let search = if by_cost { Search::new(&space).auto() } else { Search::new(&space).by_moves().auto() };
            let path = search.path(0, space.state(&[8, 8])).found().unwrap();
            assert_eq!((path.distance(), path.method()), (if by_cost { 8 } else { 2 }, Method::Algebra));
        }
    }
}

#[test]
fn runs_and_rings() {
    let record = Record::new();
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (size, dials) = *random.choice(&[(2, 8), (3, 6), (4, 5), (6, 4), (5, 5)]).unwrap();
        let (span, is_ring, is_two_way) = (dials.min(random.usize(2..10)), random.u8(..4) == 0, random.u8(..4) > 0);
        let runs = (0..dials).flat_map(|first| (first + 1..=first + span).map(move |end| first..end));
        let runs = runs.filter(|run| is_ring || run.end <= dials).map(|run| turning(run.map(|dial| (dial % dials, 1))));
        let mut moves = match seed % 3 {
            0 => varied(runs.collect(), random),
            _ => runs.map(|one| if is_two_way { one.two_way() } else { one }).collect(),
        };
        random.shuffle(&mut moves);
        check(&vec![size; dials], moves, &record, random);
    }
    assert!(record.has_run("as chosen", Ran::Runs) && record.has_run("as chosen", Ran::Trellis));
}

/// Each move then flips any two of the 20 gaps between unlike dials, so a path is an order of them in pairs.
#[test]
fn paths_by_any_run_of_binary_dials_are_counted() {
    let runs = (0..20).flat_map(|first| (first + 1..=20).map(move |end| turning((first..end).map(|dial| (dial, 1)))));
    let space = DialSpace::<u64>::wide(&[2; 20], runs.map(DialMove::two_way)).unwrap();
    let [start, goal] = [[0, 0], [1, 0]].map(|pair| [space.state(&pair.repeat(10))]);
    let all = Search::new(&space).ask(&start).to(&goal).all_paths();
    assert_eq!((all.method, all.distance()), (Method::Algebra, Some(10)));
    assert_eq!(all.found().unwrap().count().to_u128(), Some((1..=20).product::<u128>() >> 10));
}

#[test]
fn counters_and_other_end_stops() {
    let (record, mut by_algebra) = (Record::new(), 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let sizes = Vec::from_iter((0..random.usize(1..=4)).map(|_| random.u32(2..=9)));
        let (signs, has_costs) =
            (Vec::from_iter(sizes.iter().map(|_| if random.u8(..5) == 0 { -1 } else { 1 })), random.bool());
        let count = random.usize(1..9);
        let mut one = || {
            let one = signs
                .iter()
                .enumerate()
                .fold(DialMove::new(), |one, (dial, sign)| one.slide(dial, sign * random.i32(-1..3).max(0)));
            let one = if has_costs { one.cost(random.u64(1..6)) } else { one };
            if seed % 10 == 0 { one.two_way() } else { one }
        };
        let moves = (0..count).map(|_| one()).collect();
        by_algebra += check(&sizes, moves, &record, random);
    }
    assert!(by_algebra > 300 && record.has_run("as chosen", Ran::Counters), "algebra found only {by_algebra} paths");
}

#[test]
fn single_dials_with_any_costs() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (sizes, step) = (sizes(random, 1000), if seed % 3 == 0 { DialMove::slide } else { DialMove::turn });
        let moves = (0..sizes.len()).flat_map(|dial| [1, -1].map(|by| step(DialMove::new(), dial, by))).collect();
        check(&sizes, varied(moves, random), &Record::new(), random);
    }
}

/// Each move turns one dial and some later ones, so the moves are independent.
fn triangular(size: u32, dials: usize, random: &mut Rng) -> DialSpace<[u64; 4]> {
    let one = |dial: usize| {
        let one = turning((dial + 1..dials).map(|later| (later, random.i32(-1..2))).chain([(dial, 1)]));
        if dial % 4 == 3 { one } else { one.two_way() }
    };
    DialSpace::new(&vec![size; dials], Vec::from_iter((0..dials).map(one))).unwrap()
}

#[test]
fn a_census_and_samples_of_independent_moves() {
    let record = Record::new();
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let space = triangular(random.u32(2..8), 5, random);
        let start = [space.state(&[1, 0, 1, 1, 0])];
        let search =
            record.force(way("as chosen"), Isa::default(), || Search::new(&space)).threads(1 + seed as usize % 3);
        for depth in [2, 5, 100] {
            let [own, plain] =
                [search.clone(), search.clone().one_way()].map(|search| search.max_depth(depth).census(start));
            assert_eq!(
                (own.levels(), own.farthest(), own.stopped()),
                (plain.levels(), plain.farthest(), plain.stopped())
            );
            assert_eq!(search.ask(&start).sample(7, depth, seed), search.ask(&start).one_way().sample(7, depth, seed));
        }
    }
    assert!(record.has_run("as chosen", Ran::FreeLevels));
}

#[test]
fn samples_of_a_vast_level_lie_at_its_distance() {
    let space = triangular(7, 40, &mut Rng::with_seed(1));
    let (search, start) = (Search::new(&space), space.state(&[0; 40]));
    let census = search.census([start]);
    assert_eq!((census.method(), census.exact_states().to_u128()), (Method::Algebra, Some(7u128.pow(40))));
    let last = census.levels().len() as u32 - 1;
    assert!(
        census.farthest().len() == 10
            && census.farthest().iter().all(|&far| search.distance(start, far) == Outcome::Found(last))
    );
    let drawn = search.ask(&[start]).sample(50, 70, 3).unwrap();
    assert_eq!(
        (BTreeSet::from_iter(&drawn).len(), &drawn[..5]),
        (50, &search.ask(&[start]).sample(5, 70, 3).unwrap()[..])
    );
    assert!(drawn.iter().all(|&state| search.distance(start, state) == Outcome::Found(70)));
}

#[test]
fn moves_that_are_too_many_and_too_wide_stop_with_a_bound() {
    let random = &mut Rng::with_seed(1);
    let singles = (0..60).map(|dial| turning([(dial, 1)]));
    let moves = singles.chain((0..200).map(|_| turning([(); 2].map(|()| (random.usize(..60), 1)))));
    let space = DialSpace::<[u64; 4]>::new(&[10; 60], moves.map(DialMove::two_way)).unwrap();
    let (search, start) = (Search::new(&space), space.state(&[0; 60]));
    assert_eq!(search.distance(start, space.state(&[5; 60])), crate::search::outcome::stopped(Stop::States, 150));
    assert_eq!(
        search.distance(start, space.state(&std::array::from_fn::<_, 60, _>(|dial| u32::from(dial == 3)))),
        Outcome::Found(1)
    );
}
