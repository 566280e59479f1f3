//! Guided search: A* toward a *rim*, taking turns with the two waves.
//!
//! Plain A* drowns when the goal is walled in. Its bound is then too low by the same amount on a vast plateau of
//! states, and it must visit them all. But every path crosses each level of the wave around the goal, so for such a
//! level, the rim, `depth + min(bound to a state of the rim)` is a lower bound too. Once the wave has passed the walls
//! that bound is exact, and A* walks straight. It is perimeter search, with a perimeter that grows as needed.
//!
//! No one can tell beforehand which rim is enough, or whether the bound helps at all. So the search goes in rounds
//! with a rising budget: A* from each end, toward the other end and toward its rim, then a few more levels. Whatever
//! ends first has a proof, and the waves alone end on any finite space.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Direction, Estimate, Heading};
use super::memory::{Lease, Stock};
use super::outcome::{Outcome, Proof, Stop};
use super::side::Keep;
use super::state_set::{LeasedTable, hash};
use super::watch::Watch;
use super::waves::{Hunt, Step, Waves};
use crate::State;

/// Budgets count work in lower bounds computed.
const FIRST_BUDGET: u64 = 1 << 15;
/// What queueing a state costs A*, and what visiting one costs a wave.
const QUEUE_COST: u64 = 8;
const VISIT_COST: u64 = 16;
const LARGEST_RIM: u64 = 1 << 16;
/// In a bounded space, the waves visit this many states in the time of one unit of work, so a budget of the bound over
/// this keeps a search that guidance cannot help within a fraction of the time of the waves alone.
const STATES_PER_UNIT: u64 = 1024;

/// One whole level of a side, in order.
struct Rim<S> {
    depth: u32,
    states: Stock<S>,
}

/// Returns the outcome if A* settles it. Otherwise the waves are to go on from `step`.
pub(super) fn guide<S: State>(
    waves: &mut Waves<S>,
    step: &mut Step,
    hunt: &Hunt<S>,
    estimate: &dyn Estimate<S>,
    watch: &Watch,
) -> Result<Option<Outcome<u32>>, Stop> {
    let largest_budget = hunt.graph.promises.bound.map_or(u64::MAX, |bound| bound / STATES_PER_UNIT);
    let mut budget = FIRST_BUDGET.min(largest_budget);
    if *step != Step::Grew || budget < 64 || waves.forward.width().max(waves.backward.width()) > LARGEST_RIM {
        return Ok(None);
    }
    // For each side, its sources and then ever deeper and larger rims.
    let mut rims = [Direction::Forward, Direction::Backward].map(|_| Vec::new());
    for direction in [Direction::Forward, Direction::Backward] {
        note_rim(&mut rims[direction as usize], waves, direction, watch)?;
    }
    // A walk backward cannot end in a start that no move enters.
    let enterable_starts = hunt.starts.iter().all(|&start| hunt.graph.ahead.admits(start));
    let mut advanced = 0;
    loop {
        for direction in [Direction::Forward, Direction::Backward] {
            let (own, other) = (&rims[direction as usize], &rims[direction.reversed() as usize]);
            let ends = Some(&other[0]).filter(|_| direction == Direction::Forward || enterable_starts);
            let deepest = other[1..].iter().rfind(|rim| (rim.states.len() as u64).pow(2) <= budget * 16);
            for rim in [ends, deepest].into_iter().flatten() {
                let mut walk = Walk::new(hunt, estimate, direction, rim, budget, watch);
                if let Some(outcome) = walk.run(&own[0].states, waves)? {
                    return Ok(Some(outcome));
                }
            }
        }
        if budget == largest_budget {
            return Ok(None);
        }
        budget = budget.saturating_mul(4).min(largest_budget);
        let mut growth = [1; 2];
        loop {
            let direction = waves.next_direction(hunt);
            let width = waves.side(direction).width();
            let expected = width.saturating_mul(growth[direction as usize].max(8) * VISIT_COST);
            if advanced + expected > budget {
                break;
            }
            *step = waves.step(hunt, None, watch)?;
            if *step != Step::Grew {
                return Ok(None);
            }
            let new_width = waves.side(direction).width();
            advanced += new_width * VISIT_COST;
            growth[direction as usize] = new_width / width;
            note_rim(&mut rims[direction as usize], waves, direction, watch)?;
        }
    }
}

/// Notes a side's frontier as a rim. It replaces shallower rims that are no smaller, but never the sources.
fn note_rim<S: State>(
    rims: &mut Vec<Rim<S>>,
    waves: &Waves<S>,
    direction: Direction,
    watch: &Watch,
) -> Result<(), Stop> {
    let side = waves.side(direction);
    if side.width() <= LARGEST_RIM {
        let mut states = Stock::default();
        side.select(|_| true, true, &mut states, watch)?;
        rims.retain(|rim| rim.depth == 0 || rim.states.len() < states.len());
        rims.push(Rim { depth: side.depth(), states });
    }
    Ok(())
}

struct Node<S> {
    state: S,
    parent: u32,
    moves: u32,
    /// The state of the rim that gave this node its bound.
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
    hunt: &'a Hunt<'a, S>,
    estimate: &'a dyn Estimate<S>,
    direction: Direction,
    rim: &'a Rim<S>,
    watch: &'a Watch<'a>,
    work_left: u64,
    nodes: Stock<Node<S>>,
    /// The best node for each state.
    best: LeasedTable<u32>,
    /// The entry that is next, if that is known, and the others. A straight walk never takes from the heap.
    first: Option<Entry>,
    queue: BinaryHeap<Entry>,
    queue_lease: Lease,
    /// Which successor the last step took. The next scan starts there, since the same move often works again.
    last_move: usize,
}

impl<'a, S: State> Walk<'a, S> {
    fn new(
        hunt: &'a Hunt<'a, S>,
        estimate: &'a dyn Estimate<S>,
        direction: Direction,
        rim: &'a Rim<S>,
        budget: u64,
        watch: &'a Watch<'a>,
    ) -> Self {
        Self {
            hunt,
            estimate,
            direction,
            rim,
            watch,
            work_left: budget.min(u32::MAX.into()),
            nodes: Stock::default(),
            best: LeasedTable::default(),
            first: None,
            queue: BinaryHeap::new(),
            queue_lease: Lease::default(),
            last_move: 0,
        }
    }

    /// Returns `None` when the budget is spent.
    fn run(&mut self, sources: &[S], waves: &mut Waves<S>) -> Result<Option<Outcome<u32>>, Stop> {
        for &state in sources {
            self.offer(Node { state, parent: u32::MAX, moves: 0, aim: 0 }, waves.lower_bound(), Stage::Rate)?;
        }
        let mut found = Vec::new();
        while let Some((Reverse(bound), moves, stage, node)) = self.first.take().or_else(|| self.queue.pop()) {
            waves.prove(bound, self.watch);
            if self.hunt.max_depth.is_some_and(|limit| bound > limit) {
                return Err(Stop::Depth);
            }
            if self.work_left == 0 {
                return Ok(None);
            }
            let state = self.nodes[node as usize].state;
            if stage != Stage::Press && self.best_node(state) != Some(node) {
                continue;
            }
            // The bound that is left for the way from this node to the rim.
            let allowance = bound.checked_sub(moves + self.rim.depth);
            if stage == Stage::Rate {
                let own = self.rate(node, allowance)?;
                self.enqueue(node, bound.max(own.saturating_add(moves + self.rim.depth)), Stage::Press)?;
            } else if self.rim.states.binary_search(&state).is_ok() {
                self.finish(node, waves)?;
                return Ok(Some(Outcome::Found(moves + self.rim.depth)));
            } else if stage == Stage::Press && self.take_named_step(node, bound)? {
                self.enqueue(node, bound, Stage::Widen)?;
            } else {
                self.hunt.graph.neighbours_with_dead(self.direction, &[state], &mut found);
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

    /// Aims a node at the nearest state of the rim, or at any within `allowance`, and returns the bound to it.
    fn rate(&mut self, node: u32, allowance: Option<u32>) -> Result<u32, Stop> {
        let (node, mut least) = (&mut self.nodes[node as usize], u32::MAX);
        for (aim, &target) in self.rim.states.iter().enumerate() {
            self.watch.check_at(aim)?;
            self.work_left = self.work_left.saturating_sub(1);
            let bound = self.estimate.toward(self.direction, node.state, target);
            if bound < least {
                (least, node.aim) = (bound, aim as u32);
            }
            if Some(bound) <= allowance {
                break;
            }
        }
        self.watch.check_at(self.queue.len()).map(|()| least)
    }

    /// Queues the step toward the node's aim that the space names, if it names one that is open.
    fn take_named_step(&mut self, parent: u32, bound: u32) -> Result<bool, Stop> {
        let Node { state, moves, aim, .. } = self.nodes[parent as usize];
        match self.estimate.step(Heading { direction: self.direction, state, target: self.rim.states[aim as usize] }) {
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
            if Some(self.estimate.toward(self.direction, state, self.rim.states[aim as usize])) < allowance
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
            || self.hunt.graph.dead.contains(state)
        {
            return Ok(false);
        }
        self.nodes.push(node, self.watch)?;
        let rehash = |&node: &u32| hash(self.nodes[node as usize].state);
        let best = self.best.reserve(128, rehash, self.watch)?;
        best.entry(hash(state), |&node| Some(node) == known, rehash).insert(number);
        self.work_left = self.work_left.saturating_sub(QUEUE_COST);
        self.watch.count(1)?;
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
            self.queue_lease.resize((self.queue.len() + more) * size_of_val(&entry), self.watch)?;
            self.queue.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        self.queue.push(entry);
        Ok(())
    }

    /// Joins the walk that ended at `last` to the way back from the rim.
    fn finish(&self, last: u32, waves: &mut Waves<S>) -> Result<(), Stop> {
        if self.hunt.keep == Keep::Nothing {
            return Ok(());
        }
        let chain = std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        waves.path.clear();
        waves
            .path
            .reserve(self.nodes[last as usize].moves as usize + 1, self.watch)?
            .extend(chain.map(|node| node.state));
        let depths = match self.direction {
            Direction::Forward => {
                waves.path.reverse();
                (0, self.rim.depth)
            }
            Direction::Backward => (self.rim.depth, 0),
        };
        waves.complete_path(&self.hunt.graph, depths, self.watch)
    }
}
