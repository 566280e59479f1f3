//! Each setting of a question is honoured or refused.

use wavemeet::puzzles::{Grid, Legend};
use wavemeet::{
    CostError, Flips, Halt, Outcome, Proof, Search, Space, StateSet, Stop, Structure, ValueSearch, from_value_moves,
    from_weighted_fn,
};

/// Three ways from 0 to 4: by 1, by 2 and by 3.
fn ways(n: u32) -> Vec<(u32, u32)> {
    if n == 0 { vec![(1, 1), (2, 1), (3, 1)] } else { vec![(4, 1)] }
}

fn ways_of_values(&n: &u32) -> Vec<(u32, u32)> {
    ways(n).into_iter().map(|(next, cost)| (cost, next)).collect()
}

#[test]
fn dead_states_add_up() {
    let space = from_weighted_fn(ways);
    for search in [Search::new(&space), Search::new(&space).symmetry(|n| n)] {
        let mut solver = search.into_solver();
        let path = solver.ask(&[0]).to(&[4]).avoiding(&[1]).avoiding(&[]).avoiding(&[2]).path();
        assert_eq!(path.found(), Some(&[0, 3, 4][..]));
        let cost = solver.ask_by_cost(&[0]).to(&[4]).avoiding(&[1]).avoiding(&[2]).avoiding(&[3]).cost();
        assert_eq!(cost.unwrap().outcome, Outcome::Unreachable(Proof::Exhausted));
    }
    let values = ValueSearch::new(from_value_moves(ways_of_values));
    let ask = || values.ask(&[0]).to(&[4]).avoiding(&[1]).avoiding(&[2]);
    assert_eq!(ask().path().found().unwrap().states(), [0, 3, 4]);
    assert_eq!(ask().by_cost(|&cost| cost).path().unwrap().found().unwrap().states(), [0, 3, 4]);
}

#[test]
fn the_walls_and_marks_of_a_legend_add_up() {
    let legend = Legend::new().walls("~").walls("^").start('a').start('b').goal('y').goals("z");
    let grid = Grid::from_rows(["ab~^yz"], &legend).unwrap();
    assert!(grid.is_wall(0, 2) && grid.is_wall(0, 3));
    assert_eq!([grid.marked_starts().len(), grid.marked_goals().len()], [2, 2]);
}

/// Lamps that are switched one at a time, and the bound that the space claims.
struct Lamps(Flips, Option<u64>);

impl Lamps {
    fn new(count: u32) -> Self {
        Self(Flips::new(count, (0..count).map(|lamp| 1 << lamp)).unwrap(), Some(1 << count))
    }
}

impl Space for Lamps {
    type State = u64;

    fn successors(&self, lit: u64, emit: impl FnMut(u64)) {
        self.0.masks().iter().map(|mask| lit ^ mask).for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.1
    }

    fn structure(&self) -> Option<Structure<'_>> {
        Some(Structure::Flips(&self.0))
    }
}

#[test]
fn a_rule_covers_the_states_that_a_change_adds_to_the_space() {
    let dead = StateSet::from_fn(|lit: u64| lit.count_ones() == 9);
    let mut solver = Search::owning(Lamps::new(16)).avoiding_set(&dead).into_solver();
    // This census is wide enough to sweep, and so turns the rule into a bit vector.
    assert_eq!(solver.ask(&[0]).census().levels().len(), 9);
    *solver.space_mut().unwrap() = Lamps::new(17);
    assert_eq!(solver.ask(&[0]).census().states(), 1 << 16);
    assert_eq!(solver.distance(0, (1 << 17) - 1), Outcome::Unreachable(Proof::Exhausted));
}

fn reason<T>(outcome: Outcome<T>) -> Option<Stop> {
    if let Outcome::Stopped { reason, lower_bound: 0, .. } = outcome { Some(reason) } else { None }
}

#[test]
fn a_question_without_its_ends_proves_nothing() {
    let grid = Grid::new(2, 2, |_, _| false).unwrap();
    let (search, values) = (Search::new(&grid).auto(), ValueSearch::new(from_value_moves(ways_of_values)));
    let mut solver = search.solver();
    for (starts, goals, stop) in [(&[][..], &[1][..], Stop::NoStart), (&[0], &[], Stop::NoGoal)] {
        let by_cost = || values.ask(starts).to(goals).by_cost(|&cost| cost);
        let reasons = [
            reason(search.ask(starts).to(goals).path().outcome),
            reason(search.ask(starts).to(goals).distance().outcome),
            reason(search.ask(starts).to(goals).all_paths().outcome),
            reason(search.ask(starts).to(goals).trace(9).outcome),
            reason(solver.ask(starts).to(goals).hint().outcome),
            solver.ask(starts).to(goals).check(&[0, 1]).err(),
            reason(solver.ask_by_cost(starts).to(goals).path().unwrap().outcome),
            reason(values.ask(starts).to(goals).path().outcome),
            values.ask(starts).to(goals).check(&[0, 1]).err(),
            reason(by_cost().cost().unwrap().outcome),
        ];
        assert_eq!(reasons, [Some(stop); 10]);
        assert_eq!(solver.ask_by_cost(starts).to(goals).check(&[0, 1]), Err(Halt::Stopped(stop)));
        assert_eq!(by_cost().check(&[0, 1]), Err(Halt::Stopped(stop)));
    }
    let reasons = [
        solver.ask(&[]).to(&[1]).distances().err(),
        solver.ask(&[]).levels().err(),
        solver.ask(&[]).sample(1, 0, 0).err(),
        solver.ask(&[]).census().stopped(),
        values.ask(&[]).distances().err(),
    ];
    assert_eq!(reasons, [Some(Stop::NoStart); 5]);
    assert_eq!(solver.ask_by_cost(&[]).to(&[1]).distances().err(), Some(Halt::Stopped(Stop::NoStart)));
    assert_eq!(search.table_to([]).err(), Some(Stop::NoGoal));
}

#[test]
fn a_structure_must_fit_its_space() {
    let lamps = Lamps(Lamps::new(16).0, None);
    assert_eq!(reason(Search::new(&lamps).distance(0, 15)), Some(Stop::BadStructure));
    assert_eq!(Search::new(&lamps).census([0]).stopped(), Some(Stop::BadStructure));
}

#[test]
fn settings_that_count_moves_are_refused_with_costs() {
    let grid = Grid::new(2, 2, |_, _| false).unwrap();
    assert_eq!(Search::new(&grid).max_depth(0).cheapest_path(0, 1), Err(CostError::CountsMoves("a depth limit")));
    assert_eq!(Search::new(&grid).deepening().cheapest_path(0, 1), Err(CostError::CountsMoves("deepening")));

    let values = ValueSearch::new(from_value_moves(ways_of_values));
    let ask = || values.ask(&[0]).to(&[4]);
    assert_eq!(ask().max_depth(1).by_cost(|&cost| cost).cost(), Err(CostError::CountsMoves("a depth limit")));
    assert_eq!(ask().deepening().by_cost(|&cost| cost).cost(), Err(CostError::CountsMoves("deepening")));
    assert_eq!(
        ask().max_depth(1).by_cost(|&cost| cost).costs(),
        Err(Halt::Failed(CostError::CountsMoves("a depth limit")))
    );
}
