//! One run of A* toward a list of targets, under a space's lower bound. It can pause and go on.
//!
//! A walk *aims* at one target at a time, and rates a state's neighbours by their bounds to that target alone. Only a
//! neighbour that comes no nearer to the aim needs its bounds to the other targets, and that work is put off until its
//! turn comes. A straight walk never comes back for it.
//!
//! A walk backward breaks ties the other way round. On a map, two walks between the same ends then cross, and the
//! crossing is an answer if it is as short as the bound that has been proved.

use super::bfs::{Bfs, Problem};
use super::estimate::{DEAD_END, Guide};
use super::open_list::{Entry, Stage, Tree};
use super::outcome::{Outcome, Proof};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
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
    direction: Direction,
    /// Empty once they have been queued.
    sources: &'a [S],
    /// In order. They are `depth` moves from the far end.
    targets: &'a [S],
    depth: u32,
    aim: usize,
    tree: &'a mut Tree<S>,
    budget: &'a Budget<'a>,
    /// The work done, and the work that progress has earned.
    work: u64,
    earned: u64,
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
        sources: &'a [S],
        (targets, depth): (&'a [S], u32),
        tree: &'a mut Tree<S>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (aim, work, earned, nearest, most_neighbours) = (0, 0, 0, u32::MAX, 0);
        Self {
            problem,
            estimate,
            direction,
            sources,
            targets,
            depth,
            aim,
            tree,
            budget,
            work,
            earned,
            nearest,
            most_neighbours,
            last_move: 0,
        }
    }

    /// Has no state had more neighbours than a cell of a map?
    pub fn is_narrow(&self) -> bool {
        self.most_neighbours <= 8
    }

    /// No path has fewer moves.
    pub fn proved(&self) -> u32 {
        self.tree.open.least()
    }

    /// Goes on until it has an outcome, or has spent `effort` in all and what it has earned. A path is left in `bfs`.
    ///
    /// `opposite` is the walk from this one's targets to its sources, if there is one.
    pub fn run(
        &mut self,
        bfs: &mut Bfs<S>,
        effort: u64,
        opposite: Option<&Self>,
    ) -> Result<Option<Outcome<u32>>, Stop> {
        let opposite = opposite.filter(|walk| walk.sources.is_empty()).map(|walk| &*walk.tree);
        if !self.sources.is_empty() {
            self.tree.reset(bfs.lower_bound());
        }
        for &state in std::mem::take(&mut self.sources) {
            self.tree.open.push(0, Entry { state, parent: NO_PARENT, length: 0, stage: Stage::Rate }, self.budget)?;
        }
        let mut proved = None;
        while self.work <= effort.saturating_add(self.earned) {
            let Some(entry) = self.tree.open.least_entries(self.budget)?.pop() else {
                return Ok(Some(Outcome::Unreachable(Proof::Exhausted)));
            };
            let Entry { state, length: moves, .. } = entry;
            let bound = self.tree.open.least();
            if proved.replace(bound) != Some(bound) {
                bfs.prove_within(bound, self.problem, self.budget)?;
            }
            // What the bound leaves for the way from this state to a target.
            let allowance = bound.saturating_sub(moves + self.depth);
            match entry.stage {
                Stage::Rate if self.tree.least_length(state).is_none_or(|known| moves < known) => {
                    self.rate(entry, allowance)?
                }
                // Only a step that the space names wrongly gets here.
                Stage::Expand if moves + self.depth > bound => self.queue(entry, 0)?,
                Stage::Expand
                    if !self.problem.graph.dead.contains(state) && self.tree.improve(state, moves, self.budget)? =>
                {
                    if allowance == 0 && self.targets.binary_search(&state).is_ok() {
                        return self.finish(entry, None, bfs).map(|()| Some(Outcome::Found(moves + self.depth)));
                    } else if let Some(rest) = opposite.and_then(|tree| tree.least_length(state))
                        && moves + rest <= bfs.lower_bound()
                    {
                        return self.finish(entry, opposite, bfs).map(|()| Some(Outcome::Found(moves + rest)));
                    }
                    self.expand(entry, allowance, &mut bfs.walk_buffers.found)?;
                }
                Stage::Widen => self.widen(entry, None, allowance)?,
                _ => self.work += 1,
            }
        }
        Ok(None)
    }

    /// Aims at the target that is nearest to an entry, or at any within `allowance`, and queues the entry under that bound.
    fn rate(&mut self, entry: Entry<S>, allowance: u32) -> Result<(), Stop> {
        let mut least = DEAD_END;
        for aim in (self.aim..self.targets.len()).chain(0..self.aim) {
            self.work += 1;
            self.budget.check_at(self.work as usize)?;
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
        let (work_before, target) = (self.work, self.targets[self.aim]);
        self.work += EXPANSION_COST;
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
            self.earned += EXPANSIONS_PER_MOVE * (self.work - work_before);
        }
        Ok(())
    }

    /// A live neighbour whose bound to the aim is below `allowance`.
    fn find_nearer(&mut self, state: S, allowance: u32, found: &mut Vec<S>) -> Option<S> {
        let graph = &self.problem.graph;
        graph.neighbours_with_dead(self.direction, &[state], found);
        let first = self.last_move.min(found.len());
        self.last_move = (first..found.len()).chain(0..first).find(|&place| {
            self.work += 1;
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
        self.work += neighbours.len() as u64 * if self.is_narrow() { 1 } else { QUEUE_COST };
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
