//! Guided search: A* toward a *perimeter*, taking turns with breadth-first search from both ends.
//!
//! Plain A* drowns when the goal is walled in. Its bound is then too low by the same amount on a vast plateau of
//! states, and it must visit them all. But every path crosses each level of the side around the goal, so for such a
//! level, the perimeter, `depth + min(bound to a state of the perimeter)` is a lower bound too. Once the side has passed the walls
//! that bound is exact, and A* walks straight. It is perimeter search, with a perimeter that grows as needed.
//!
//! No one can tell beforehand which perimeter is enough, or whether the bound helps at all. So the search goes in rounds
//! with a rising effort: A* from each end, toward the other end and toward its perimeter, then a few more levels. Whatever
//! ends first has a proof, and the two sides alone end on any finite space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bfs::{Bfs, Problem, Step};
use super::estimate::Estimate;
use super::outcome::{Outcome, Proof};
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::side::Keep;

/// Effort counts work in lower bounds computed.
const FIRST_EFFORT: u64 = 1 << 15;
/// What queueing a state costs A*, and what visiting one costs a side.
const QUEUE_COST: u64 = 8;
const VISIT_COST: u64 = 16;
const LARGEST_PERIMETER: u64 = 1 << 16;
/// In a bounded space, the two sides visit this many states in the time of one unit of work, so an effort of the bound over
/// this keeps a search that guidance cannot help within a fraction of the time of the two sides alone.
const STATES_PER_UNIT: u64 = 1024;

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
    estimate: &dyn Estimate<S>,
    budget: &Budget,
) -> Result<Option<Outcome<u32>>, Stop> {
    let most_effort = problem.graph.properties.bound.map_or(u64::MAX, |bound| bound / STATES_PER_UNIT);
    let mut effort = FIRST_EFFORT.min(most_effort);
    if *step != Step::Grew || effort < 64 || bfs.forward.width().max(bfs.backward.width()) > LARGEST_PERIMETER {
        return Ok(None);
    }
    // For each side, its sources and then ever deeper and larger perimeters.
    let mut perimeters = [Direction::Forward, Direction::Backward].map(|_| Vec::new());
    for direction in [Direction::Forward, Direction::Backward] {
        note_perimeter(&mut perimeters[direction as usize], bfs, direction, budget)?;
    }
    // A walk backward cannot end in a start that no move enters.
    let enterable_starts = problem.starts.iter().all(|&start| problem.graph.successors.admits(start));
    let mut advanced = 0;
    loop {
        for direction in [Direction::Forward, Direction::Backward] {
            let (own, other) = (&perimeters[direction as usize], &perimeters[direction.reversed() as usize]);
            let ends = Some(&other[0]).filter(|_| direction == Direction::Forward || enterable_starts);
            let deepest = other[1..].iter().rfind(|perimeter| (perimeter.states.len() as u64).pow(2) <= effort * 16);
            for perimeter in [ends, deepest].into_iter().flatten() {
                let mut walk = Walk::new(problem, estimate, direction, perimeter, effort, budget);
                if let Some(outcome) = walk.run(&own[0].states, bfs)? {
                    return Ok(Some(outcome));
                }
            }
        }
        if effort == most_effort {
            return Ok(None);
        }
        effort = effort.saturating_mul(4).min(most_effort);
        let mut growth = [1; 2];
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

/// Notes a side's frontier as a perimeter. It replaces shallower perimeters that are no smaller, but never the sources.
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
        perimeters.retain(|perimeter| perimeter.depth == 0 || perimeter.states.len() < states.len());
        perimeters.push(Perimeter { depth: side.depth(), states });
    }
    Ok(())
}

struct Node<S> {
    state: S,
    parent: u32,
    moves: u32,
    /// The state of the perimeter that gave this node its bound.
    aim: u32,
}

/// What is left to do for a queued node. Most work is put off, since a straight walk never comes back for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// Queue all its successors.
    Widen,
    /// Find its own bound. It was queued under its parent's.
    Rate,
    /// Step to one successor that keeps its bound.
    Press,
}

/// A queued node: its bound, its moves, its stage and its number. The greatest goes first.
type Entry = (Reverse<u32>, u32, Stage, u32);

/// One run of A*. Among equal bounds the deepest node goes first.
struct Walk<'a, S> {
    problem: &'a Problem<'a, S>,
    estimate: &'a dyn Estimate<S>,
    direction: Direction,
    perimeter: &'a Perimeter<S>,
    budget: &'a Budget<'a>,
    work_left: u64,
    nodes: BudgetedVec<Node<S>>,
    /// The best node for each state.
    best: BudgetedTable<u32>,
    /// The entry that is next, if that is known, and the others. A straight walk never takes from the heap.
    first: Option<Entry>,
    queue: BinaryHeap<Entry>,
    queue_reservation: Reservation,
    /// Which successor the last step took. The next scan starts there, since the same move often works again.
    last_move: usize,
}

impl<'a, S: State> Walk<'a, S> {
    fn new(
        problem: &'a Problem<'a, S>,
        estimate: &'a dyn Estimate<S>,
        direction: Direction,
        perimeter: &'a Perimeter<S>,
        effort: u64,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self {
            problem,
            estimate,
            direction,
            perimeter,
            budget,
            work_left: effort.min(u32::MAX.into()),
            nodes: BudgetedVec::default(),
            best: BudgetedTable::default(),
            first: None,
            queue: BinaryHeap::new(),
            queue_reservation: Reservation::default(),
            last_move: 0,
        }
    }

    /// Returns `None` when the effort is spent.
    fn run(&mut self, sources: &[S], bfs: &mut Bfs<S>) -> Result<Option<Outcome<u32>>, Stop> {
        for &state in sources {
            self.offer(Node { state, parent: u32::MAX, moves: 0, aim: 0 }, bfs.lower_bound(), Stage::Rate)?;
        }
        let mut found = Vec::new();
        while let Some((Reverse(bound), moves, stage, node)) = self.first.take().or_else(|| self.queue.pop()) {
            bfs.prove(bound, self.budget);
            if self.problem.max_depth.is_some_and(|limit| bound > limit) {
                return Err(Stop::Depth);
            }
            if self.work_left == 0 {
                return Ok(None);
            }
            let state = self.nodes[node as usize].state;
            if stage != Stage::Press && self.best_node(state) != Some(node) {
                continue;
            }
            // The bound that is left for the way from this node to the perimeter.
            let allowance = bound.checked_sub(moves + self.perimeter.depth);
            if stage == Stage::Rate {
                let own = self.rate(node, allowance)?;
                self.enqueue(node, bound.max(own.saturating_add(moves + self.perimeter.depth)), Stage::Press)?;
            } else if self.perimeter.states.binary_search(&state).is_ok() {
                self.finish(node, bfs)?;
                return Ok(Some(Outcome::Found(moves + self.perimeter.depth)));
            } else if stage == Stage::Press && self.take_named_step(node, bound)? {
                self.enqueue(node, bound, Stage::Widen)?;
            } else {
                self.problem.graph.neighbours_with_dead(self.direction, &[state], &mut found);
                if stage == Stage::Press && self.press(node, bound, allowance, &found)? {
                    self.enqueue(node, bound, Stage::Widen)?;
                } else {
                    for &state in &found {
                        self.offer(Node { state, parent: node, moves: moves + 1, aim: 0 }, bound, Stage::Rate)?;
                    }
                }
            }
        }
        Ok(Some(Outcome::Unreachable(Proof::Exhausted)))
    }

    /// Aims a node at the nearest state of the perimeter, or at any within `allowance`, and returns the bound to it.
    fn rate(&mut self, node: u32, allowance: Option<u32>) -> Result<u32, Stop> {
        let (node, mut least) = (&mut self.nodes[node as usize], u32::MAX);
        for (aim, &target) in self.perimeter.states.iter().enumerate() {
            self.budget.check_at(aim)?;
            self.work_left = self.work_left.saturating_sub(1);
            let bound = self.estimate.toward(self.direction, node.state, target);
            if bound < least {
                (least, node.aim) = (bound, aim as u32);
            }
            if Some(bound) <= allowance {
                break;
            }
        }
        self.budget.check_at(self.queue.len()).map(|()| least)
    }

    /// Queues the step toward the node's aim that the space names, if it names one that is open.
    fn take_named_step(&mut self, parent: u32, bound: u32) -> Result<bool, Stop> {
        let Node { state, moves, aim, .. } = self.nodes[parent as usize];
        match self.estimate.step(self.direction, state, self.perimeter.states[aim as usize]) {
            Some(state) => self.offer(Node { state, parent, moves: moves + 1, aim }, bound, Stage::Press),
            None => Ok(false),
        }
    }

    /// Queues one of `successors` that is a move nearer to the node's aim, if there is one.
    fn press(&mut self, parent: u32, bound: u32, allowance: Option<u32>, successors: &[S]) -> Result<bool, Stop> {
        let Node { moves, aim, .. } = self.nodes[parent as usize];
        let first = self.last_move.min(successors.len());
        for i in (first..successors.len()).chain(0..first) {
            self.work_left = self.work_left.saturating_sub(1);
            let state = successors[i];
            if Some(self.estimate.toward(self.direction, state, self.perimeter.states[aim as usize])) < allowance
                && self.offer(Node { state, parent, moves: moves + 1, aim }, bound, Stage::Press)?
            {
                self.last_move = i;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn best_node(&self, state: S) -> Option<u32> {
        self.best.find(hash(state), |&node| self.nodes[node as usize].state == state).copied()
    }

    /// Queues a node, unless its state is dead or has been reached in as few moves.
    fn offer(&mut self, node: Node<S>, bound: u32, stage: Stage) -> Result<bool, Stop> {
        let (state, number) = (node.state, self.nodes.len() as u32);
        self.work_left = self.work_left.saturating_sub(1);
        let known = self.best_node(state);
        if known.is_some_and(|known| self.nodes[known as usize].moves <= node.moves)
            || self.problem.graph.dead.contains(state)
        {
            return Ok(false);
        }
        self.nodes.push(node, self.budget)?;
        let rehash = |&node: &u32| hash(self.nodes[node as usize].state);
        let best = self.best.reserve(128, rehash, self.budget)?;
        best.entry(hash(state), |&node| Some(node) == known, rehash).insert(number);
        self.work_left = self.work_left.saturating_sub(QUEUE_COST);
        self.budget.count(1)?;
        self.enqueue(number, bound, stage).map(|()| true)
    }

    fn enqueue(&mut self, node: u32, bound: u32, stage: Stage) -> Result<(), Stop> {
        let mut entry = (Reverse(bound), self.nodes[node as usize].moves, stage, node);
        if self.first.as_ref().or(self.queue.peek()) < Some(&entry) {
            let Some(displaced) = self.first.replace(entry) else { return Ok(()) };
            entry = displaced;
        }
        if self.queue.len() == self.queue.capacity() {
            let more = self.queue.len().max(256);
            self.queue_reservation.resize((self.queue.len() + more) * size_of_val(&entry), self.budget)?;
            self.queue.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        self.queue.push(entry);
        Ok(())
    }

    /// Joins the walk that ended at `last` to the way back from the perimeter.
    fn finish(&self, last: u32, bfs: &mut Bfs<S>) -> Result<(), Stop> {
        if self.problem.keep == Keep::Nothing {
            return Ok(());
        }
        let chain = std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        bfs.path.clear();
        bfs.path
            .reserve(self.nodes[last as usize].moves as usize + 1, self.budget)?
            .extend(chain.map(|node| node.state));
        let depths = match self.direction {
            Direction::Forward => {
                bfs.path.reverse();
                (0, self.perimeter.depth)
            }
            Direction::Backward => (self.perimeter.depth, 0),
        };
        bfs.complete_path(&self.problem.graph, depths, self.budget)
    }
}
