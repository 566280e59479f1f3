//! One run of A* toward a list of targets, under a space's lower bound.
//!
//! A walk *aims* at one target at a time, and rates a state's neighbours by their bounds to that target alone. Only a
//! neighbour that comes no nearer to the aim needs its bounds to the other targets, and that work is put off until its
//! turn comes. A straight walk never comes back for it.
//!
//! A walk backward breaks ties the other way round. On a map, two walks between the same ends then cross, and the
//! crossing is an answer if it is as short as the bound that has been proved.

use super::best_first::BestFirst;
use super::bfs::{Bfs, Problem};
use super::estimate::{DEAD_END, Guide};
use super::outcome::Outcome;
use super::tree::{Entry, Index, Stage, Tree};
use super::turns::Work;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::settled::NO_PARENT;
use crate::store::side::Keep;

/// What expanding a state costs besides its neighbours' bounds, in units of one bound.
const EXPANSION_COST: u64 = 8;
/// What queueing a neighbour costs where states have many, since nearly all are then new.
const QUEUE_COST: u64 = 8;
/// A walk that comes nearer to a target than ever before is given the work of this many expansions for each move.
const EXPANSIONS_PER_MOVE: u64 = 4;

pub(super) struct Walk<'a, S> {
    problem: &'a Problem<'a, S>,
    estimate: &'a dyn Guide<S>,
    /// The work of one bound.
    effort: u64,
    direction: Direction,
    /// In order. They are `depth` moves from the far end.
    targets: BudgetedVec<S>,
    depth: u32,
    aim: usize,
    pub tree: Box<Tree<S>>,
    budget: &'a Budget<'a>,
    work: Work,
    /// The least bound to a target of any state that was expanded.
    nearest: u32,
    most_neighbours: usize,
    /// The place among its neighbours of the last state that was found to be nearer. The same move often works again.
    last_move: usize,
}

impl<'a, S: State> Walk<'a, S> {
    pub fn new(
        problem: &'a Problem<'a, S>,
        estimate: &'a dyn Guide<S>,
        direction: Direction,
        (targets, depth): (BudgetedVec<S>, u32),
        tree: Box<Tree<S>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (aim, work, most_neighbours, last_move) = Default::default();
        let nearest = u32::MAX;
        Self {
            problem,
            estimate,
            effort: estimate.effort(),
            direction,
            targets,
            depth,
            aim,
            tree,
            budget,
            work,
            nearest,
            most_neighbours,
            last_move,
        }
    }

    /// Queues the sources. No path has fewer moves than `lower_bound`.
    pub fn begin(&mut self, sources: &[S], lower_bound: u32, index: Index) -> Result<(), Stop> {
        self.tree.reset(lower_bound, index, self.budget);
        let source = |state| Entry { state, parent: NO_PARENT, length: 0, stage: Stage::Rate };
        sources.iter().try_for_each(|&state| self.tree.open.push(0, source(state), self.budget))
    }

    /// Has no state had more neighbours than a cell of a map?
    pub fn is_narrow(&self) -> bool {
        self.most_neighbours <= 8
    }

    /// No path has fewer moves.
    pub fn proved(&self) -> u32 {
        self.tree.open.floor()
    }

    /// Goes on with so much more `work`, and what its progress earns. A path is left in `bfs`.
    ///
    /// `opposite` is the walk from this one's targets to its sources, if there is one.
    #[inline(never)]
    pub fn resume(
        &mut self,
        bfs: &mut Bfs<S>,
        work: u64,
        opposite: Option<&Self>,
    ) -> Result<Option<Outcome<u32>>, Stop> {
        self.work.give(work);
        Turn { walk: self, bfs, opposite: opposite.map(|walk| &*walk.tree) }.run()
    }

    /// Aims at the target that is nearest to an entry, or at any within `allowance`, and queues the entry under that bound.
    fn rate(&mut self, entry: Entry<S>, allowance: u32) -> Result<(), Stop> {
        let mut least = DEAD_END;
        for aim in (self.aim..self.targets.len()).chain(0..self.aim) {
            self.work.done += self.effort;
            self.budget.check_at(if self.effort > 1 { 1023 } else { self.work.done as usize })?;
            let bound = self.estimate.toward(self.direction, entry.state, self.targets[aim]);
            if bound < least {
                (least, self.aim) = (bound, aim);
            }
            if bound <= allowance {
                break;
            }
        }
        self.queue(Entry { stage: Stage::Expand, ..entry }, least)
    }

    /// Takes one step toward the aim, and puts off the other neighbours. If there is no such step, or neighbours are
    /// few, it queues them all.
    #[inline(always)]
    fn expand(&mut self, entry: Entry<S>, allowance: u32, found: &mut Vec<S>) -> Result<(), Stop> {
        let own = Entry { parent: self.tree.add_node(entry, self.budget)?, stage: Stage::Widen, ..entry };
        let (work_before, target) = (self.work.done, self.targets[self.aim]);
        self.work.done += EXPANSION_COST + self.effort - 1;
        let named = self.estimate.step(self.direction, entry.state, target);
        match named.or_else(|| if self.is_narrow() { None } else { self.find_nearer(entry.state, allowance, found) }) {
            Some(state) => {
                self.tree.open.push(0, own, self.budget)?;
                self.tree.open.push(
                    0,
                    Entry { state, length: entry.length + 1, stage: Stage::Expand, ..own },
                    self.budget,
                )?;
            }
            None => self.widen(own, self.tree.state(entry.parent), allowance)?,
        }
        if allowance < self.nearest {
            self.nearest = allowance;
            self.work.give(EXPANSIONS_PER_MOVE * (self.work.done - work_before));
        }
        Ok(())
    }

    /// A live neighbour whose bound to the aim is below `allowance`.
    fn find_nearer(&mut self, state: S, allowance: u32, found: &mut Vec<S>) -> Option<S> {
        let graph = &self.problem.graph;
        graph.neighbours_with_dead(self.direction, &[state], found);
        let first = self.last_move.min(found.len());
        self.last_move = (first..found.len()).chain(0..first).find(|&place| {
            self.work.done += self.effort;
            self.estimate.toward(self.direction, found[place], self.targets[self.aim]) < allowance
                && !graph.dead.contains(found[place])
        })?;
        Some(found[self.last_move])
    }

    /// Queues the neighbours of a node, but for the one that it `came_from`. Those that come nearer to the aim will be
    /// taken first.
    #[inline(always)]
    fn widen(&mut self, node: Entry<S>, came_from: Option<S>, allowance: u32) -> Result<(), Stop> {
        let (mut neighbours, target) = (std::mem::take(&mut self.tree.neighbours), self.targets[self.aim]);
        self.estimate.rate_neighbours(self.direction, node.state, target, &mut neighbours);
        self.most_neighbours = self.most_neighbours.max(neighbours.len());
        self.work.done += neighbours.len() as u64 * self.effort.max(if self.is_narrow() { 1 } else { QUEUE_COST });
        if self.direction == Direction::Backward {
            neighbours.reverse();
        }
        let child = |state, stage| Entry { state, parent: node.parent, length: node.length + 1, stage };
        if self.targets.len() > 1 {
            for (state, _) in neighbours.extract_if(.., |&mut (_, bound)| bound >= allowance) {
                self.tree.open.push(0, child(state, Stage::Rate), self.budget)?;
            }
        }
        for &(state, bound) in neighbours.iter().filter(|&&(state, _)| Some(state) != came_from) {
            self.queue(child(state, Stage::Expand), bound)?;
        }
        self.tree.neighbours = neighbours;
        Ok(())
    }

    /// Queues an entry that is at least `bound` moves from the targets.
    #[inline(always)]
    fn queue(&mut self, entry: Entry<S>, bound: u32) -> Result<(), Stop> {
        if bound == DEAD_END {
            return Ok(());
        }
        self.tree.open.push(bound.saturating_add(entry.length + self.depth), entry, self.budget)
    }

    /// Joins the walk that ended at `last` to the `opposite` one, or else to the way back from the targets.
    fn finish(&self, last: Entry<S>, opposite: Option<&Tree<S>>, bfs: &mut Bfs<S>) -> Result<(), Stop> {
        if self.problem.keep == Keep::Nothing {
            return Ok(());
        }
        self.tree.walk_back(last, &mut bfs.path, self.budget)?;
        bfs.path.reverse();
        opposite
            .iter()
            .flat_map(|tree| tree.ancestors_of(last.state))
            .try_for_each(|state| bfs.path.push(state, self.budget))?;
        let depths = match self.direction {
            Direction::Forward => (0, self.depth),
            Direction::Backward => {
                bfs.path.reverse();
                (self.depth, 0)
            }
        };
        bfs.complete_path(&self.problem.graph, depths, self.budget)
    }
}

struct Turn<'t, 'a, S> {
    walk: &'t mut Walk<'a, S>,
    bfs: &'t mut Bfs<S>,
    opposite: Option<&'t Tree<S>>,
}

impl<S: State> BestFirst for Turn<'_, '_, S> {
    type Key = u32;
    type Found = u32;
    type Error = Stop;

    #[inline(always)]
    fn least(&mut self) -> Result<Option<u32>, Stop> {
        self.walk.tree.open.least(self.walk.budget)
    }

    fn must_pause(&mut self) -> bool {
        self.walk.work.lacks(0)
    }

    fn prove(&mut self, bound: u32) -> Result<(), Stop> {
        self.bfs.prove_within(bound, self.walk.problem, self.walk.budget)
    }

    #[inline(always)]
    fn take(&mut self, bound: u32) -> Result<Option<u32>, Stop> {
        let (walk, bfs, opposite) = (&mut *self.walk, &mut *self.bfs, self.opposite);
        let entry @ Entry { state, length: moves, .. } = walk.tree.open.pop();
        // What the bound leaves for the way from this state to a target.
        let allowance = bound.saturating_sub(moves + walk.depth);
        match entry.stage {
            Stage::Rate if walk.tree.least_length(state).is_none_or(|known| moves < known) => {
                walk.rate(entry, allowance)?
            }
            // Only a step that the space names wrongly gets here.
            Stage::Expand if moves + walk.depth > bound => walk.queue(entry, 0)?,
            Stage::Expand
                if !walk.problem.graph.dead.contains(state) && walk.tree.improve(state, moves, walk.budget)? =>
            {
                if allowance == 0 && walk.targets.binary_search(&state).is_ok() {
                    return walk.finish(entry, None, bfs).map(|()| Some(moves + walk.depth));
                } else if let Some(rest) = opposite.and_then(|tree| tree.least_length(state))
                    && moves + rest <= bfs.lower_bound()
                {
                    return walk.finish(entry, opposite, bfs).map(|()| Some(moves + rest));
                }
                walk.expand(entry, allowance, &mut bfs.walk_buffers.found)?;
            }
            Stage::Widen => walk.widen(entry, None, allowance)?,
            _ => walk.work.done += 1,
        }
        Ok(None)
    }
}
