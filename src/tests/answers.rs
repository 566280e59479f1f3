//! The next paths, the nearest state, a good path, slices and fields, against plain searches.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use super::plain_costs::Plain;
use crate::kernels::isa::Isa;
use crate::puzzles::{Grid, Slide, Steps, Voxels};
use crate::runtime::forced::Ran;
use crate::space::units::Total;
use crate::{
    Budget, Corners, Hexagons, LowerBound, Outcome, Resumable, Reversible, Search, Stop, ValueResumable, ValueSearch,
    from_weighted_fn, from_weighted_value_fn,
};

const TOP: usize = 12;

impl<P: Reversible<State = u32>> Plain<'_, P> {
    /// Each state's least total to a goal, by relaxing all moves until nothing changes.
    fn to_goals(&self) -> BTreeMap<u32, Total> {
        let live = Vec::from_iter((0..self.space.bound().unwrap() as u32).filter(|&state| self.is_live(state)));
        let moves =
            Vec::from_iter(live.iter().flat_map(|&from| self.moves(from).into_iter().map(move |step| (from, step))));
        let mut known =
            BTreeMap::from_iter(live.iter().filter(|state| self.case.goals.contains(state)).map(|&goal| (goal, 0)));
        loop {
            let before = known.clone();
            for (from, (to, step)) in &moves {
                if let Some(&rest) = known.get(to) {
                    known.entry(*from).and_modify(|own| *own = (rest + step).min(*own)).or_insert(rest + step);
                }
            }
            if known == before {
                return known;
            }
        }
    }

    /// The totals of the first paths, by taking partial ones best first. `None` if they are too many.
    fn top(&self, to_goals: &BTreeMap<u32, Total>) -> Option<Vec<Total>> {
        let entry =
            |total: Total, path: Vec<u32>| Some((total + to_goals.get(path.last()?)?, !path.len(), total, path));
        let (mut open, mut totals) =
            (BTreeSet::from_iter(self.case.starts.iter().filter_map(|&start| entry(0, vec![start]))), Vec::new());
        for _ in 0..3000 {
            let Some((.., total, path)) = open.pop_first().filter(|_| totals.len() < TOP) else { return Some(totals) };
            if self.case.goals.contains(&path[path.len() - 1]) {
                totals.push(total);
                continue;
            }
            let moves = self.moves(path[path.len() - 1]).into_iter().filter(|(next, _)| !path.contains(next));
            open.extend(moves.filter_map(|(next, step)| entry(total + step, [&path[..], &[next]].concat())));
        }
        None
    }

    /// `open` is the same map with no walls. Says whether the next paths were checked.
    fn check_answers(&self, open: &P, record: &Record, seed: u64) -> bool {
        let Case { starts, goals, dead } = self.case;
        let (from_starts, to_goals, units) = (self.dijkstra(starts), self.to_goals(), self.units());
        let least = starts.iter().filter_map(|start| to_goals.get(start)).min().copied();
        let search = record.force(way("as chosen"), Isa::default(), || Search::new(self.space));
        let search = search.avoiding(dead.iter().copied()).threads(1 + seed as usize % 2 * 2);
        let ask = || search.ask(starts).to(goals);

        let field = ask().backward().distances().unwrap();
        assert!(
            field
                .costs()
                .collect::<BTreeMap<_, _>>()
                .into_iter()
                .eq(to_goals.iter().map(|(&cell, &total)| (cell, units.cost(total)))),
            "{seed}"
        );
        for start in starts {
            assert_eq!(
                field.path_to_goal(self.space, *start).map(|path| self.total_of(&path)),
                to_goals.get(start).copied(),
                "{seed}"
            );
        }

        let is_on_path = |(state, found): &(&u32, &(Total, _, _))| {
            to_goals.get(state).is_some_and(|rest| Some(found.0 + rest) == least)
        };
        let on_path = Vec::from_iter(from_starts.iter().filter(is_on_path).map(|(&state, _)| state));
        assert_eq!(ask().all_states().found().unwrap_or_default(), on_path, "{seed}");

        let [whole, sliced] = [u64::MAX, 1].map(|states| {
            let mut search = Resumable::new();
            loop {
                let solved = ask().within(&Budget::new().max_states(states)).resume(&mut search);
                assert!(
                    solved.cost_bound().zip(least).is_none_or(|(bound, least)| bound <= units.cost(least)),
                    "{seed}"
                );
                if !search.is_paused() {
                    break solved;
                }
            }
        });
        assert_eq!((whole.cost(), &whole), (least.map(|total| units.cost(total)), &sliced), "{seed}");
        assert_eq!(whole.found().map(|path| self.total_of(path.states())), least, "{seed}");

        let factor = [1.0, 1.1, 1.5, 4.0][seed as usize / 4 % 4];
        let good = ask().path_within(factor);
        assert!(good.cost().is_none() && matches!(good.outcome, Outcome::Unreachable(_)) == least.is_none(), "{seed}");
        if let Some((path, least)) = good.found().zip(least) {
            assert_eq!(path.cost(), units.cost(self.total_of(path.states())), "{seed}");
            assert!(
                path.lower_bound() <= units.cost(least) && path.cost().to_f64() <= factor * path.lower_bound().to_f64(),
                "{seed}"
            );
        }

        let gaps =
            Plain { space: open, case: &Case { starts: Vec::new(), goals: goals.clone(), dead: BTreeSet::new() } }
                .to_goals();
        let nearest = from_starts.iter().filter_map(|(state, found)| Some((*gaps.get(state)?, found.0))).min();
        let own = ask().nearest().found().map(|own| (own.gap, own.path.cost(), own.proof.is_none()));
        assert_eq!(
            own,
            nearest.map(|(gap, total)| ((gap as u64).into(), units.cost(total), least.is_some())),
            "{seed}"
        );

        let paths = Vec::from_iter(ask().top_paths().take(TOP).map(Result::unwrap));
        assert_eq!(BTreeSet::from_iter(paths.iter().map(|path| path.states())).len(), paths.len(), "{seed}");
        assert!(paths.iter().all(|path| BTreeSet::from_iter(path.states()).len() == path.states().len()), "{seed}");
        assert!(paths.iter().all(|path| path.cost() == units.cost(self.total_of(path.states()))), "{seed}");
        let totals = Vec::from_iter(paths.iter().map(|path| self.total_of(path.states())));
        self.top(&to_goals).inspect(|wanted| assert_eq!(totals, *wanted, "{seed}")).is_some()
    }
}

#[test]
fn every_answer_on_any_grid() {
    let (record, mut ranked) = (Record::new(), 0);
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let ([rows, columns], wrap) =
            ([(); 2].map(|()| if seed % 50 < 4 { 24 } else { random.u32(1..10) }), random.u8(..4) == 0);
        let layout = random
            .choice([Hexagons::OddRows, Hexagons::EvenRows, Hexagons::OddColumns, Hexagons::EvenColumns])
            .unwrap();
        let one_way = Steps::new([(0, 1), (2, -1), (-1, 0)]).unwrap();
        let steps = random
            .choice([
                Steps::four(),
                Steps::eight(),
                Steps::knight(),
                one_way,
                Steps::hexagons(layout),
                Steps::hexagons(layout),
            ])
            .unwrap();
        let [grid, open] = [4, 0].map(|walls| {
            Grid::new(rows, columns, |_, _| random.u8(..14) < walls).unwrap().with_steps(&steps).with_wrap(wrap)
        });
        let grid = match seed % 4 {
            0 => grid.with_costs(|_, _| random.u8(1..4)).unwrap(),
            1 if steps == Steps::eight() => grid.with_octile().with_corners(Corners::Clear),
            2 if seed % 3 == 0 => grid.with_costs(|_, _| 0.25 + random.f64()).unwrap(),
            _ => grid,
        };
        let case = Case::random(random, 3, |random| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap());
        let plain = Plain { space: &grid, case: &case };
        plain.check(&Search::new(&grid), seed);
        ranked += usize::from(plain.check_answers(&open, &record, seed));
    }
    assert!(
        ranked > 400 && record.has_run("as chosen", Ran::WeightedAStar) && record.has_run("as chosen", Ran::Routes)
    );
}

#[test]
fn every_answer_on_any_voxels() {
    let record = Record::new();
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (size, neighbours) = ([(); 3].map(|()| random.u32(1..6)), [6, 18, 26][seed as usize % 3]);
        let [cave, open] = [5, 0]
            .map(|walls| Voxels::new(size, |_| random.u8(..10) < walls).unwrap().with_neighbours(neighbours).unwrap());
        let mut cave = if seed % 2 == 0 { cave.with_costs(|_| random.u8(2..5)).unwrap() } else { cave };
        let place = |random: &mut Rng| size.map(|side| random.u32(..side));
        cave.set_wall(place(random), random.bool()).unwrap();
        if seed % 5 == 0 {
            cave.set_cost(place(random), 1).unwrap();
        }
        let case = Case::random(random, 3, |random| cave.voxel(place(random)).unwrap());
        let plain = Plain { space: &cave, case: &case };
        plain.check(&Search::new(&cave), seed);
        plain.check_answers(&open, &record, seed);
    }
    assert!(record.has_run("as chosen", Ran::Routes));
}

#[test]
fn the_next_paths_of_any_small_graph_are_all_its_paths() {
    fn walk(edges: &[(u32, u32, u32)], path: &mut Vec<u32>, total: u32, found: &mut BTreeMap<Vec<u32>, u32>) {
        let last = path[path.len() - 1];
        if last == 6 {
            found.entry(path.clone()).and_modify(|least| *least = total.min(*least)).or_insert(total);
            return;
        }
        for &(_, next, cost) in edges.iter().filter(|edge| edge.0 == last) {
            if !path.contains(&next) {
                path.push(next);
                walk(edges, path, total + cost, found);
                path.pop();
            }
        }
    }
    for seed in 0..200 {
        let (random, mut wanted) = (&mut Rng::with_seed(seed), BTreeMap::new());
        let edges =
            Vec::from_iter((0..20).map(|_| (random.u32(..7), random.u32(..7), random.u32(..3) * random.u32(..4))));
        walk(&edges, &mut vec![0], 0, &mut wanted);
        let moves =
            |state: u32| Vec::from_iter(edges.iter().filter(|edge| edge.0 == state).map(|edge| (edge.1, edge.2)));
        let (packed, values) =
            (from_weighted_fn(moves), ValueSearch::new(from_weighted_value_fn(|&state: &u32| moves(state))));
        let packed = Vec::from_iter(
            Search::new(&packed)
                .ask(&[0])
                .to(&[6])
                .top_paths()
                .map(Result::unwrap)
                .map(|path| (path.cost(), path.into_states())),
        );
        let values = Vec::from_iter(
            values.ask(&[0]).to(&[6]).top_paths().map(Result::unwrap).map(|path| (path.cost(), path.into_parts().0)),
        );
        for paths in [packed, values] {
            assert!(paths.is_sorted_by_key(|path| path.0) && paths.len() == wanted.len(), "{seed}");
            assert!(paths.iter().all(|(cost, path)| *cost == u64::from(wanted[path])), "{seed}");
        }
    }
}

#[test]
fn a_paused_search_begins_again_when_its_map_changes() {
    let mut solver =
        Search::owning(Grid::new(40, 40, |row, column| row == 20 && column > 0).unwrap()).max_states(1).into_solver();
    let ([start, goal], mut search) = ([0, 39].map(|row| [solver.space().cell(row, 39).unwrap()]), Resumable::new());
    for _ in 0..5 {
        assert!(matches!(
            solver.ask(&start).to(&goal).resume(&mut search).outcome,
            Outcome::Stopped { reason: Stop::States, .. }
        ));
    }
    solver.space_mut().unwrap().set_wall(20, 39, false).unwrap();
    assert_eq!((0..100).find_map(|_| solver.ask(&start).to(&goal).resume(&mut search).distance()), Some(39));
}

#[test]
fn a_search_of_values_goes_on_where_it_paused() {
    let moves = |&(x, y): &(u32, u32)| [((x + 1, y), 1 + y % 3), ((x, y + 1), 1 + x % 2)];
    let (search, mut paused) = (ValueSearch::new(from_weighted_value_fn(moves)), ValueResumable::new());
    let ask = || search.ask(&[(0, 0)]).to(&[(30, 30)]);
    let (slices, path) =
        (0..).find_map(|slice| Some((slice, ask().max_states(100).resume(&mut paused).found()?))).unwrap();
    assert!(slices > 5 && Some(path.cost()) == ask().cost().found());
    assert_eq!(ask().resume(&mut paused).found(), Some(path));
}

#[test]
fn the_bound_of_a_sliding_puzzle_never_overestimates() {
    for (rows, columns, depth) in [(3, 3, 31), (2, 4, 36), (4, 4, 12), (2, 7, 14), (5, 5, 10)] {
        let puzzle = Slide::<u128>::new(rows, columns).unwrap();
        let table = Search::new(&puzzle).max_depth(depth).table_to([puzzle.goal()]).unwrap();
        assert!(table.iter().step_by(7).all(|(state, moves)| puzzle.lower_bound(state, puzzle.goal()) <= moves));
        assert!(table.iter().any(|(state, moves)| moves >= 10 && puzzle.lower_bound(puzzle.goal(), state) == moves));
    }
}
