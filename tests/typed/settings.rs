//! Each setting of a question is honoured or refused.

use wavemeet::puzzles::{Grid, Legend};
use wavemeet::{Outcome, Proof, Search, StateSet, ValueSearch, from_value_moves, from_weighted_fn};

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

#[test]
fn a_rule_covers_the_states_that_a_change_adds_to_the_space() {
    let grid = Grid::new(400, 400, |_, column| column == 200).unwrap();
    let [start, door, goal] = [0, 200, 399].map(|column| grid.cell(0, column).unwrap());
    let mut solver = Search::owning(grid).avoiding_set(&StateSet::from_fn(move |cell| cell == door)).into_solver();
    assert_eq!(solver.ask(&[start]).census().states(), 400 * 200);
    solver.space_mut().unwrap().set_wall(0, 200, false).unwrap();
    assert_eq!(solver.distance(start, goal), Outcome::Unreachable(Proof::Exhausted));
    assert_eq!(solver.ask(&[start]).census().states(), 400 * 200);
}
