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

use crate::data::permutations::Cell;
use crate::runtime::vec::BudgetedVec;
use crate::{Method, Proof, Solution, State, Stop, Task};

/// BFS is as quick on fewer pancakes than this.
const FEWEST_PANCAKES: usize = 9;
/// With more pairs of a start and a goal than this, BFS gets a share.
const FEW_PAIRS: u64 = 16;
/// BFS first gets so many states, and later one for each `STEPS_PER_BFS_STATE` steps of deepening.
const FIRST_BFS_STATES: u64 = 20_000;
const STEPS_PER_BFS_STATE: u64 = 64;
/// The steps between looks at the limits.
const STRIDE: u64 = 256;

/// The way from a puzzle's states to its pieces and back.
pub(super) struct Packing<'a, S> {
    pub pack: &'a dyn Fn(&[Cell]) -> Option<S>,
    pub unpack: &'a dyn Fn(S) -> Vec<Cell>,
}

/// Solves a task whose moves are all the flips of so many `pancakes`.
pub(super) fn solve<S: State>(task: Task<'_, S>, pancakes: usize, packing: Packing<S>) -> Solution {
    if pancakes < FEWEST_PANCAKES {
        return task.bidirectional();
    }
    let pairs = (task.starts().count() as u64).saturating_mul(task.goals().count() as u64);
    let needs_bfs = task.has_dead() || pairs > FEW_PAIRS;
    let bfs_states = needs_bfs.then_some(FIRST_BFS_STATES.max(pairs));
    let mut search = Deepening { task, packing, steps: 0, bfs_states, bfs_due: 0 };
    match search.run() {
        Ok(path) => search.task.found(Method::Deepening, path.len() as u32 - 1, &path),
        Err(End::RepeatedPieces) => search.task.bidirectional(),
        Err(End::OtherPieces) => search.task.unreachable(Method::Algebra, Proof::Invariant),
        Err(End::SolvedByBfs(solution)) => solution,
        Err(End::Stopped(reason)) => search.task.stopped(Method::Deepening, reason),
    }
}

/// Why deepening ended without a path.
enum End {
    /// The gap bound holds only for different pieces.
    RepeatedPieces,
    /// No start has the pieces of any goal.
    OtherPieces,
    SolvedByBfs(Solution),
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

/// Each pancake's place in the goal, from the top down, and then the plate.
struct Stack(Vec<u16>);

impl Stack {
    /// `None` if the goal lacks a piece of the start.
    fn new(start: &[Cell], goal: &[Cell]) -> Option<Self> {
        let mut places: Vec<(Cell, u16)> = goal.iter().copied().zip(0..).collect();
        places.sort_unstable();
        let place = |cell| Some(places[places.binary_search_by_key(cell, |&(cell, _)| cell).ok()?].1);
        start.iter().map(place).chain([Some(goal.len() as u16)]).collect::<Option<_>>().map(Self)
    }

    fn gaps(&self) -> u32 {
        self.0.windows(2).map(|pair| gap(pair[0], pair[1])).sum()
    }

    /// The slack that flipping so many takes: 0 if it closes a gap, 2 if it opens one, and else 1.
    #[inline]
    fn waste(&self, flipped: usize) -> u32 {
        1 + gap(self.0[0], self.0[flipped]) - gap(self.0[flipped - 1], self.0[flipped])
    }

    /// The least flip of `least` or more pancakes that the slack allows.
    #[inline]
    fn next_flip(&self, least: usize, slack: u32) -> Option<usize> {
        let top = self.0[0];
        let mut below = self.0.iter().enumerate().skip(least);
        let found = match slack {
            0 => below.find(|&(flipped, &under)| gap(top, under) == 0 && self.waste(flipped) == 0),
            _ => below.find(|&(flipped, _)| self.waste(flipped) <= slack),
        };
        found.map(|(flipped, _)| flipped)
    }

    #[inline]
    fn flip(&mut self, flipped: usize) {
        self.0[..flipped].reverse();
    }
}

#[inline]
fn gap(a: u16, b: u16) -> u32 {
    u32::from(a.abs_diff(b) > 1)
}

struct Deepening<'a, 'p, S> {
    task: Task<'a, S>,
    packing: Packing<'p, S>,
    steps: u64,
    /// The states of the next BFS, if BFS gets a share, and the step at which it runs.
    bfs_states: Option<u64>,
    bfs_due: u64,
}

impl<S: State> Deepening<'_, '_, S> {
    fn run(&mut self) -> Result<BudgetedVec<S>, End> {
        let unpack = self.packing.unpack;
        for start in self.task.starts() {
            self.task.budget().check()?;
            let mut pieces = unpack(start);
            pieces.sort_unstable();
            if pieces.windows(2).any(|pair| pair[0] == pair[1]) {
                return Err(End::RepeatedPieces);
            }
        }
        let mut length = 0;
        loop {
            self.task.prove(length)?;
            let mut next_length = u32::MAX;
            for goal in self.task.goals().map(unpack) {
                for start in self.task.starts().map(unpack) {
                    self.count(1)?;
                    let Some(stack) = Stack::new(&start, &goal) else { continue };
                    let gaps = stack.gaps();
                    next_length = next_length.min(gaps.max(length + 1));
                    if gaps <= length
                        && let Some(flips) = self.descend(stack, &goal, length)?
                    {
                        return Ok(self.path(start, &flips)?);
                    }
                }
            }
            if next_length == u32::MAX {
                return Err(End::OtherPieces);
            }
            length = next_length;
        }
    }

    /// The first `length` flips that sort the stack, if any do. Earlier rounds ruled out fewer.
    fn descend(&mut self, mut stack: Stack, goal: &[Cell], length: u32) -> Result<Option<Vec<usize>>, End> {
        let (mut flips, mut least, mut slack) = (Vec::new(), 2, length - stack.gaps());
        let (has_dead, mut cells, mut steps) = (self.task.has_dead(), goal.to_vec(), 0);
        while flips.len() < length as usize {
            match stack.next_flip(least, slack) {
                // The same flip twice would undo itself.
                Some(flipped) if flips.last() == Some(&flipped) => least = flipped + 1,
                Some(flipped) => {
                    slack -= stack.waste(flipped);
                    stack.flip(flipped);
                    flips.push(flipped);
                    // A dead state is left at once, as if all its flips had been tried.
                    least = if has_dead && self.is_dead(&stack, goal, &mut cells) { stack.0.len() } else { 2 };
                    steps += 1;
                    if steps == STRIDE {
                        self.count(std::mem::take(&mut steps))?;
                    }
                }
                None => {
                    let Some(flipped) = flips.pop() else { return self.count(steps).map(|()| None) };
                    stack.flip(flipped);
                    slack += stack.waste(flipped);
                    least = flipped + 1;
                }
            }
        }
        self.count(steps).map(|()| Some(flips))
    }

    fn is_dead(&self, stack: &Stack, goal: &[Cell], cells: &mut [Cell]) -> bool {
        cells.iter_mut().zip(&stack.0).for_each(|(cell, &place)| *cell = goal[usize::from(place)]);
        self.task.is_dead(self.state(cells))
    }

    fn path(&self, mut cells: Vec<Cell>, flips: &[usize]) -> Result<BudgetedVec<S>, Stop> {
        let states = [0].iter().chain(flips).map(|&flipped| {
            cells[..flipped].reverse();
            self.state(&cells)
        });
        BudgetedVec::collect(states, self.task.budget())
    }

    fn state(&self, cells: &[Cell]) -> S {
        (self.packing.pack)(cells).expect("a flip of a state is a state")
    }

    /// Counts steps against the limits, and runs BFS when its share is due.
    fn count(&mut self, steps: u64) -> Result<(), End> {
        if let Some(states) = self.bfs_states.filter(|_| self.steps >= self.bfs_due) {
            if let Some(solution) = self.task.try_bidirectional(states) {
                return Err(End::SolvedByBfs(solution));
            }
            let more = states.saturating_mul(4);
            (self.bfs_states, self.bfs_due) = (Some(more), more.saturating_mul(STEPS_PER_BFS_STATE));
        }
        self.steps += steps;
        let budget = self.task.budget();
        budget.count(steps).and_then(|()| budget.check())?;
        if budget.visited() > budget.max_candidates() { Err(Stop::States.into()) } else { Ok(()) }
    }
}
