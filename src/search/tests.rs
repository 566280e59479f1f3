//! A method that is given its work in slices must end exactly as one that never pauses.

use fastrand::Rng;

use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::CostProblem;
use super::deepening::{Bound, Bounded, Deepening};
use super::dijkstra;
use super::guided::Guided;
use super::levels::ByLevels;
use super::outcome::{Method, Outcome};
use super::stepping::Stepping;
use super::turns::{InTurns, Resume, Turns, UNLIMITED};
use crate::space::units::Total;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::side::{Keep, Storage};
use crate::store::weighted::WeightedGraph;
use crate::{Budget, LowerBound, Reversible, Space, Units, Weighted};

/// A square map. A move costs what its cell does, and a cell that costs nothing is a wall.
struct Map {
    side: u32,
    costs: Vec<u32>,
}

impl Map {
    /// Its first and last cells are open.
    fn random(random: &mut Rng, side: u32) -> Self {
        let is_open = |cell, random: &mut Rng| cell == 0 || cell == side * side - 1 || random.u8(..4) > 0;
        Self { side, costs: (0..side * side).map(|cell| u32::from(is_open(cell, random)) * random.u32(1..4)).collect() }
    }
}

impl Space for Map {
    type State = u32;

    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        let (side, row, column) = (self.side, cell / self.side, cell % self.side);
        let near = [(row + 1, column), (row, column + 1), (row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
        let cells = near.into_iter().filter(|&(row, column)| row.max(column) < side).map(|at| at.0 * side + at.1);
        cells.filter(|&next| self.costs[next as usize] > 0).for_each(emit);
    }
}

impl Reversible for Map {
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.successors(cell, emit);
    }
}

impl LowerBound for Map {
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        ((from / self.side).abs_diff(to / self.side) + (from % self.side).abs_diff(to % self.side)) * 3 / 4
    }
}

impl Weighted for Map {
    type Weight = u32;

    fn weighted_successors(&self, cell: u32, mut emit: impl FnMut(u32, u32)) {
        self.successors(cell, |next| emit(next, self.costs[next as usize]));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    fn weighted_predecessors(&self, cell: u32, mut emit: impl FnMut(u32, u32)) {
        self.successors(cell, |before| emit(before, self.costs[cell as usize]));
    }
}

/// How a search ended, with its path and the states that it visited.
type End = (Method, Outcome<Total>, Vec<u32>, u64);

/// Runs a method in slices of work, and counts its pauses.
fn run<M: Resume<u32>>(
    begin: impl Fn(&mut Bfs<u32>) -> Result<M, M::Error>,
    slices: &mut dyn FnMut() -> u64,
    budget: &Budget,
) -> (End, u32) {
    let (mut bfs, before) = (Bfs::new(Storage::ONE_QUERY), budget.visited());
    let mut search = begin(&mut bfs).map_err(Into::into).unwrap();
    let mut pauses = 0;
    loop {
        match search.resume(&mut bfs, slices()).map_err(Into::into).unwrap() {
            Some(outcome) => {
                return (
                    (search.method(), outcome.map(Into::into), bfs.path.to_vec(), budget.visited() - before),
                    pauses,
                );
            }
            None => pauses += 1,
        }
    }
}

#[test]
fn pauses_change_nothing() {
    let (mut random, budget, dead) = (Rng::with_seed(1), &Budget::new().threads(1), DeadSet::default());
    let (mut pauses, mut winners) = ([0; 7], Vec::new());
    for side in (3..40).cycle().take(74) {
        let (map, ends) = (&Map::random(&mut random, side), [[0], [side * side - 1]]);
        let (graph, [starts, goals]) = (Graph::new(map, Some(map), &dead), &ends);
        let problem =
            &Problem { goal: Goal::States(goals), both_ways: true, ..Problem::flood(graph, starts, Keep::Path) };
        let costs = &CostProblem {
            graph: WeightedGraph { graph, moves: map, units: Units::WHOLE, symmetry: None },
            starts,
            goals,
            test: None,
            needs_path: true,
            max_total: Total::MAX,
            lower_bound: Default::default(),
        };
        let heuristic = &|cell| crate::space::weight::Guess::Whole(map.lower_bound(cell, goals[0]).into());
        let a_star = |bfs: &mut Bfs<u32>| Stepping::begin(bfs, costs, Some(heuristic), None, budget);
        macro_rules! check {
            ($number:literal, $begin:expr) => {{
                let (whole, sliced) =
                    (run($begin, &mut || UNLIMITED, budget), run($begin, &mut || random.u64(..40), budget));
                assert_eq!((&whole.0, whole.1), (&sliced.0, 0), "method {}, side {side}", $number);
                pauses[$number] += sliced.1;
                winners.push(($number, whole.0.0));
                whole.0.1
            }};
        }
        let moves = check!(0, |bfs| ByLevels::begin(bfs, problem, budget));
        assert_eq!(check!(1, |bfs| Guided::begin(bfs, problem, map, budget)), moves);
        if side < 8 && matches!(moves, Outcome::Found(_)) {
            let rules = || Bounded { graph: &graph, bound: Bound::Space(map), starts, goal: problem.goal };
            assert_eq!(check!(2, |_| Ok(Deepening::new(rules(), problem, budget))), moves);
        }
        let cost = check!(3, |bfs| dijkstra::begin(bfs, costs, false, None, budget));
        assert_eq!(check!(4, |bfs| dijkstra::begin(bfs, costs, true, None, budget)), cost);
        assert_eq!(check!(5, a_star), cost);
        let in_turns = |bfs: &mut Bfs<u32>| {
            Ok(InTurns::new(
                a_star(bfs)?,
                dijkstra::begin(bfs, costs, true, None, budget)?,
                Turns::new(64, 4096),
                |effort| effort,
            ))
        };
        assert_eq!(check!(6, in_turns), cost);
    }
    assert!(pauses.iter().all(|&pauses| pauses > 10), "{pauses:?}");
    assert!([Method::Guided, Method::BidirectionalDijkstra].iter().all(|&method| winners.contains(&(6, method))));
}
