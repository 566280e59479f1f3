//! A* from the starts, under a question's own heuristic.
//!
//! A state that is reached again in fewer moves is expanded again. So the path is shortest under any heuristic that
//! never overestimates, consistent or not.

use super::bfs::{Bfs, Goal, Problem};
use super::estimate::{DEAD_END, Heuristic};
use super::open_list::{Entry, NO_PARENT, Stage, Tree};
use super::outcome::{Outcome, Proof};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::state::State;

/// Searches from the sources of a forward side that has begun, and leaves the path in `bfs`.
pub(super) fn a_star<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    heuristic: Heuristic<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let offer = |tree: &mut Tree<S>, state, parent, moves: u32| {
        if tree.improve(state, moves, budget)? {
            let bound = heuristic(state);
            if bound != DEAD_END {
                tree.open.push(
                    moves.saturating_add(bound),
                    Entry { state, parent, moves, stage: Stage::Expand },
                    budget,
                )?;
            }
        }
        Ok::<(), Stop>(())
    };
    bfs.trees[0].reset(0);
    bfs.forward.level(0).iter().try_for_each(|&start| offer(&mut bfs.trees[0], start, NO_PARENT, 0))?;
    while let Some(entry) = bfs.trees[0].open.pop(budget)? {
        bfs.prove_within(bfs.trees[0].open.least(), problem, budget)?;
        let (tree, found) = (&mut bfs.trees[0], &mut bfs.walk_buffers.found);
        if tree.moves_to(entry.state) != Some(entry.moves) {
            continue;
        }
        let is_goal = match problem.goal {
            Goal::Test(test) => test(entry.state),
            _ => bfs.backward.contains(entry.state),
        };
        if is_goal {
            tree.walk_back(entry, &mut bfs.path, budget)?;
            bfs.path.reverse();
            return Ok(Outcome::Found(entry.moves));
        }
        let node = tree.add_node(entry, budget)?;
        budget.check_at(node as usize * 16 + 15)?;
        problem.graph.neighbours(Direction::Forward, &[entry.state], found);
        found.iter().try_for_each(|&next| offer(tree, next, node, entry.moves + 1))?;
    }
    budget.check().map(|()| Outcome::Unreachable(Proof::Exhausted))
}
