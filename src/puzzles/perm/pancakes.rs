//! Sorts pancakes by iterative deepening under the gap bound (Helmert, 2010).
//!
//! Number the pancakes by their place in the goal, and put the plate last. A *gap* is a pair of neighbours whose numbers
//! differ by more than one. A flip changes only one pair, so a stack needs at least as many flips as it has gaps.
//!
//! ```text
//! 2 3 | 1 0 | plate      two gaps
//! 3 2   1 0 | plate      flipping two closes the first
//! ```
//!
//! A round tries every path of a given length. Its *slack* is that length, less the flips made and the gaps left. With
//! no slack, only a flip that closes a gap is allowed, and there are at most two of those.
//!
//! Deepening cannot prove that dead states block every path, and it takes each pair of a start and a goal alone. So with
//! dead states or many pairs, BFS from both ends gets a small share of the work.

use super::pieces::Packing;
use crate::data::permutations::Cell;
use crate::runtime::vec::BudgetedVec;
use crate::space::depth_first::DepthFirst;
use crate::{DeadSet, Method, Solution, State, Stop, Task};

/// BFS is as quick on fewer pancakes than this.
const FEWEST_PANCAKES: usize = 9;
/// With more pairs of a start and a goal than this, BFS gets a share.
const FEW_PAIRS: u64 = 16;
/// The states of its first turn.
const FIRST_BFS_STATES: u64 = 20_000;

/// Solves a task whose moves are all the flips of so many `pancakes`.
pub(super) fn solve<S: State>(task: Task<'_, S>, pancakes: usize, packing: Packing<S>) -> Solution {
    if pancakes < FEWEST_PANCAKES {
        return task.bidirectional();
    }
    let ends = || {
        let budget = task.budget();
        Ok::<_, Stop>((BudgetedVec::collect(task.starts(), budget)?, BudgetedVec::collect(task.goals(), budget)?))
    };
    let (starts, goals) = match ends() {
        Ok(ends) => ends,
        Err(reason) => return task.stopped(Method::Deepening, reason),
    };
    // The gap bound holds only for different pieces.
    let has_repeats = |&start: &S| {
        let mut pieces = (packing.unpack)(start);
        pieces.sort_unstable();
        pieces.windows(2).any(|pair| pair[0] == pair[1])
    };
    if task.budget().limit(starts.iter()).any(has_repeats) {
        return task.bidirectional();
    }
    let flips = Flips { starts: &starts, goals: &goals, packing, dead: task.dead() };
    let pairs = flips.roots() as u64;
    let bfs_states = (task.has_dead() || pairs > FEW_PAIRS).then_some(FIRST_BFS_STATES.max(pairs));
    task.deepen(flips, bfs_states)
}

#[derive(Default)]
struct Stack {
    /// Each pancake's place in the goal, from the top down, and then the plate.
    places: Vec<u16>,
    gaps: u32,
    goal: Vec<Cell>,
    /// Where its pieces are written out.
    cells: Vec<Cell>,
}

impl Stack {
    /// `None` if the goal lacks a piece of the start.
    fn new(start: Vec<Cell>, goal: Vec<Cell>) -> Option<Self> {
        let mut homes: Vec<(Cell, u16)> = goal.iter().copied().zip(0..).collect();
        homes.sort_unstable();
        let home = |cell| Some(homes[homes.binary_search_by_key(cell, |&(cell, _)| cell).ok()?].1);
        let places: Vec<u16> = start.iter().map(home).chain([Some(goal.len() as u16)]).collect::<Option<_>>()?;
        Some(Self { gaps: places.windows(2).map(|pair| gap(pair[0], pair[1])).sum(), places, goal, cells: start })
    }

    #[inline]
    fn flip(&mut self, flipped: usize) {
        let (flipping, under) = self.places.split_at_mut(flipped);
        self.gaps = self.gaps + gap(flipping[0], under[0]) - gap(flipping[flipped - 1], under[0]);
        flipping.reverse();
    }

    fn pieces(&mut self) -> &[Cell] {
        self.cells.iter_mut().zip(&self.places).for_each(|(cell, &place)| *cell = self.goal[usize::from(place)]);
        &self.cells
    }
}

#[inline]
fn gap(a: u16, b: u16) -> u32 {
    u32::from(a.abs_diff(b) > 1)
}

/// A root is the number of a pair of a start and a goal, and a move is how many pancakes it flips.
struct Flips<'a, S> {
    starts: &'a [S],
    goals: &'a [S],
    packing: Packing<'a, S>,
    dead: Option<&'a DeadSet<S>>,
}

impl<S: State> DepthFirst<S> for Flips<'_, S> {
    type Move = usize;
    type Place = Stack;

    /// A stack takes far longer to make than to flip.
    const IS_SHARED: bool = false;

    fn roots(&self) -> usize {
        self.starts.len().saturating_mul(self.goals.len())
    }

    fn root(&self, pair: usize) -> usize {
        pair
    }

    fn begin(&self, stack: &mut Stack, pair: usize) -> u32 {
        let [start, goal] = [self.starts[pair % self.starts.len()], self.goals[pair / self.starts.len()]];
        let Some(new) = Stack::new((self.packing.unpack)(start), (self.packing.unpack)(goal)) else { return u32::MAX };
        *stack = new;
        stack.gaps
    }

    #[inline]
    fn append_promising(&self, stack: &Stack, path: &[usize], allowance: u32, flips: &mut Vec<usize>) -> u32 {
        let (places, slack) = (&stack.places[..], allowance + 1 - stack.gaps);
        // The same flip twice would undo itself.
        let (top, last) = (places[0], path[1..].last().copied());
        let mut offer = |flipped: usize| {
            let waste = 1 + gap(top, places[flipped]) - gap(places[flipped - 1], places[flipped]);
            if waste <= slack && Some(flipped) != last {
                flips.push(flipped);
            }
        };
        if slack > 0 {
            (2..places.len()).rev().for_each(offer);
        } else {
            // This has no branch, so it compares several pancakes at a time.
            let find =
                |wanted| (0..).zip(places).fold(0, |found, (at, &own)| found | if own == wanted { at } else { 0u16 });
            let (less, more) = (find(top.wrapping_sub(1)), find(top + 1));
            [less.max(more), less.min(more)].into_iter().filter(|&at| at >= 2).for_each(|at| offer(at.into()));
        }
        allowance + 1
    }

    #[inline]
    fn make(&self, stack: &mut Stack, flipped: usize) -> bool {
        stack.flip(flipped);
        let is_dead = self.dead.is_some_and(|dead| dead.contains(self.packing.state(stack.pieces())));
        if is_dead {
            stack.flip(flipped);
        }
        !is_dead
    }

    #[inline]
    fn unmake(&self, stack: &mut Stack, flipped: usize) {
        stack.flip(flipped);
    }

    fn is_goal(&self, _: usize) -> bool {
        true
    }

    fn states(&self, path: &[usize]) -> impl Iterator<Item = S> {
        let mut cells = (self.packing.unpack)(self.starts[path[0] % self.starts.len()]);
        [0].iter().chain(&path[1..]).map(move |&flipped| {
            cells[..flipped].reverse();
            self.packing.state(&cells)
        })
    }
}
