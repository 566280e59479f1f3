//! Guided search: A* toward a *perimeter*, taking turns with breadth-first search from both ends.
//!
//! Plain A* drowns when the goal is walled in. Its bound is then too low by the same amount on a vast plateau of
//! states, and it must visit them all. But every path crosses each level of the side around the goal, so for such a
//! level, the perimeter, `depth + min(bound to a state of the perimeter)` is a lower bound too. Once the side has passed the walls
//! that bound is exact, and A* walks straight. It is perimeter search, with a perimeter that grows as needed.
//!
//! No one can tell beforehand which perimeter is enough, or whether the bound helps at all. So the search goes in rounds
//! with a rising effort: A* goes on from each end toward the other, starts anew toward each perimeter, and then the
//! sides take a few more levels. Whatever ends first has a proof, and the two sides alone end on any finite space.

use super::bfs::{Bfs, Problem, Step};
use super::estimate::Guide;
use super::open_list::Tree;
use super::outcome::Outcome;
use super::walk::Walk;
use crate::kernels::kernel::Kernel;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::structure::Structure;

const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

/// Effort counts work in lower bounds computed.
const FIRST_EFFORT: u64 = 1 << 9;
/// Where states have few neighbours, the two walks share so much effort evenly. Of any more, the walk that has proved
/// less gets only an eighth, since both would prove the same bounds.
const EVEN_EFFORT: u64 = 1 << 13;
/// Perimeters are tried from this effort on.
const PERIMETER_EFFORT: u64 = 1 << 15;
/// Where states have few neighbours, as on a map, plateaus are small, and A* alone is given this much.
const NARROW_PERIMETER_EFFORT: u64 = 1 << 21;
/// What visiting a state costs a side.
const VISIT_COST: u64 = 16;
const LARGEST_PERIMETER: u64 = 1 << 16;
/// With a kernel, the two sides visit this many states in the time of one unit of effort. So an effort of the space's
/// bound over this keeps a search that guidance cannot help within a fraction of the time of the two sides alone.
const STATES_PER_UNIT_OF_KERNEL: u64 = 1024;

/// One whole level of a side, in order.
struct Perimeter<S> {
    depth: u32,
    states: BudgetedVec<S>,
}

/// Returns the outcome if A* settles it. Otherwise the two sides are to go on from `step`.
pub(super) fn guide<S: State>(
    bfs: &mut Bfs<S>,
    step: &mut Step,
    problem: &Problem<S>,
    estimate: &dyn Guide<S>,
    budget: &Budget,
) -> Result<Option<Outcome<u32>>, Stop> {
    let properties = problem.graph.properties;
    let has_kernel = properties.structure.is_some_and(Kernel::exists_for);
    let most_effort =
        properties.bound.map_or(u64::MAX, |bound| if has_kernel { bound / STATES_PER_UNIT_OF_KERNEL } else { bound });
    let most_effort =
        budget.turn_states().map_or(most_effort, |states| most_effort.min(states.saturating_mul(VISIT_COST)));
    if most_effort < 64 || bfs.forward.width().max(bfs.backward.width()) > LARGEST_PERIMETER {
        return Ok(None);
    }
    let mut trees = std::mem::take(&mut bfs.trees);
    // Marks beat hashing where neighbours lie near each other in them. Those of dials and flips do not.
    let is_local = !matches!(properties.structure, Some(Structure::Dials(_) | Structure::Flips(_)));
    let bound = properties.bound.filter(|_| is_local && bfs.forward.reuses_marks());
    trees.iter_mut().for_each(|tree| tree.choose_marks(bound, budget));
    let outcome = Rounds { problem, estimate, most_effort, budget }.run(bfs, step, &mut trees);
    bfs.trees = trees;
    outcome
}

struct Rounds<'a, S> {
    problem: &'a Problem<'a, S>,
    estimate: &'a dyn Guide<S>,
    most_effort: u64,
    budget: &'a Budget<'a>,
}

impl<S: State> Rounds<'_, S> {
    fn run(&self, bfs: &mut Bfs<S>, step: &mut Step, trees: &mut [Tree<S>; 2]) -> Result<Option<Outcome<u32>>, Stop> {
        let Self { problem, estimate, most_effort, budget } = *self;
        // For each side, its sources and then ever deeper and larger perimeters.
        let mut perimeters = BOTH.map(|_| Vec::new());
        for direction in BOTH {
            note_perimeter(&mut perimeters[direction as usize], bfs, direction, budget)?;
        }
        let ends = perimeters.each_mut().map(|perimeters| perimeters.remove(0).states);
        // A walk backward cannot end in a start that no move enters.
        let enterable_starts = problem.starts.iter().all(|&start| problem.graph.successors.admits(start));
        let [forward, backward] = trees;
        let mut forward = Walk::new(problem, estimate, Direction::Forward, &ends[0], (&ends[1], 0), forward, budget);
        let mut backward = Walk::new(problem, estimate, Direction::Backward, &ends[1], (&ends[0], 0), backward, budget);
        let (mut effort, mut advanced) = (FIRST_EFFORT.min(most_effort), 0);
        loop {
            let lesser = if forward.is_narrow() { effort.min(EVEN_EFFORT + effort / 8) } else { effort };
            let efforts = if backward.proved() > forward.proved() { [lesser, effort] } else { [effort, lesser] };
            if let Some(outcome) = forward.run(bfs, efforts[0], Some(&backward))? {
                return Ok(Some(outcome));
            } else if enterable_starts && let Some(outcome) = backward.run(bfs, efforts[1], Some(&forward))? {
                return Ok(Some(outcome));
            }
            for direction in BOTH {
                let is_affordable = |perimeter: &&Perimeter<S>| (perimeter.states.len() as u64).pow(2) <= effort * 16;
                if let Some(Perimeter { states, depth }) =
                    perimeters[direction.reversed() as usize].iter().rfind(is_affordable)
                {
                    let (sources, tree) = (&ends[direction as usize], &mut Tree::default());
                    let mut walk = Walk::new(problem, estimate, direction, sources, (states, *depth), tree, budget);
                    if let Some(outcome) = walk.run(bfs, effort, None)? {
                        return Ok(Some(outcome));
                    }
                }
            }
            if effort == most_effort {
                return Ok(None);
            }
            effort = effort.saturating_mul(4).min(most_effort);
            let mut growth = [1; 2];
            if effort <= if forward.is_narrow() { NARROW_PERIMETER_EFFORT } else { PERIMETER_EFFORT } {
                continue;
            }
            loop {
                let direction = bfs.next_direction(problem);
                let width = bfs.side(direction).width();
                let expected = width.saturating_mul(growth[direction as usize].max(8) * VISIT_COST);
                if advanced + expected > effort {
                    break;
                }
                *step = bfs.step(problem, None, budget)?;
                if *step != Step::Grew {
                    return Ok(None);
                }
                let new_width = bfs.side(direction).width();
                advanced += new_width * VISIT_COST;
                growth[direction as usize] = new_width / width;
                note_perimeter(&mut perimeters[direction as usize], bfs, direction, budget)?;
            }
        }
    }
}

/// Notes a side's frontier as a perimeter. It replaces shallower perimeters that are no smaller.
fn note_perimeter<S: State>(
    perimeters: &mut Vec<Perimeter<S>>,
    bfs: &Bfs<S>,
    direction: Direction,
    budget: &Budget,
) -> Result<(), Stop> {
    let side = bfs.side(direction);
    if side.width() <= LARGEST_PERIMETER {
        let mut states = BudgetedVec::default();
        side.select(|_| true, true, &mut states, budget)?;
        perimeters.retain(|perimeter| perimeter.states.len() < states.len());
        perimeters.push(Perimeter { depth: side.depth(), states });
    }
    Ok(())
}
