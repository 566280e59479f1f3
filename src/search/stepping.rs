//! A* by cost, a bucket at a time: delta-stepping (Meyer and Sanders, 2003) on costs with a heuristic added.
//!
//! A bucket holds the open states whose bounds lie within one [width](super::width). They are expanded in batches, in any
//! order, and a state that is reached again more cheaply is opened again. So the answer is cheapest for any width, and
//! under any heuristic that never overestimates. With no heuristic it is Dijkstra's method, for costs that seldom tie.
//!
//! Where the heuristic is exact, one bucket holds a vast plateau, and the way through it is to follow the newest state
//! alone. So a bucket is taken in batches only for a share of the work that came before it, and then depth first.

use super::best_first::BestFirst;
use super::bfs::Bfs;
use super::cost_problem::{CostProblem, CostResult};
use super::estimate::{CostHeuristic, NO_WAY};
use super::outcome::{Method, Outcome, Proof};
use super::slices::{Slice, Suspend, Suspended};
use super::step_buffers::StepBuffers;
use super::turns::{Resume, STATE, UNLIMITED, Work};
use super::width::Width;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::graph::BatchSize;
use crate::store::reached::{Reached, Way};
use crate::store::settled::NO_PARENT;
use crate::store::weighted::Halt;

/// A bucket may take one state in batches for so many that were expanded before it.
const EXPANDED_PER_CREDIT: u64 = 4;

/// A start and the state after it.
pub(crate) type Move<S> = (S, S);

/// What a question wants of all the cheapest paths, where one is not enough.
#[derive(Clone, Copy)]
pub(crate) struct Ties<'a, S> {
    /// Where only their first moves are wanted, a method that knows those may hand them over here, in place of `read`.
    pub first_moves: Option<&'a dyn Fn(Vec<Move<S>>)>,
    /// It is given a search that has found the least cost, and has kept each node's parents.
    pub read: &'a dyn Fn(&mut Stepping<S>) -> Result<(), Halt>,
}

impl<S> Ties<'_, S> {
    /// Must every such path be found, and not only their first moves?
    pub fn needs_all(&self) -> bool {
        self.first_moves.is_none()
    }
}

pub(crate) struct Stepping<'a, S> {
    pub problem: &'a CostProblem<'a, S>,
    pub heuristic: Option<CostHeuristic<'a, S>>,
    pub budget: &'a Budget<'a>,
    direction: Direction,
    ties: Option<Ties<'a, S>>,
    /// `None` once it is closed.
    buffers: Option<Box<StepBuffers<S>>>,
    has_cheap_marks: bool,
    /// May its nodes have much room to spare? A paused search would hold that room between its slices.
    reserves_ahead: bool,
    width: Width,
    size: BatchSize,
    work: Work,
    expanded: u64,
    /// The floor of the last bucket, and how many more of its states may be taken in batches.
    credit: (Total, u64),
    /// The least total of any goal that was taken, and the goals that have it.
    pub best: Total,
    pub goals: BudgetedVec<u32>,
    /// States whose bound is just that total can lead only to ties. They wait here until those are sought.
    tied: BudgetedVec<u32>,
    /// Once they are: the floor of the last bucket that may hold such a state.
    last_floor: Option<Total>,
}

impl<'a, S: State> Stepping<'a, S> {
    /// A search from the starts.
    pub fn begin(
        bfs: &mut Bfs<S>,
        problem: &'a CostProblem<'a, S>,
        heuristic: Option<CostHeuristic<'a, S>>,
        ties: Option<Ties<'a, S>>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let (buffers, has_cheap_marks) = (bfs.steps.take(), bfs.has_cheap_marks(&problem.graph.graph.properties));
        let mut search =
            Self { heuristic, ties, has_cheap_marks, reserves_ahead: true, ..Self::new(problem, buffers, budget) };
        search.open(problem.starts).map(|()| search)
    }

    /// Runs a search from the starts for one slice.
    pub fn run_slice(
        bfs: &mut Bfs<S>,
        problem: &'a CostProblem<'a, S>,
        heuristic: Option<CostHeuristic<'a, S>>,
        slice: Slice,
        budget: &'a Budget<'a>,
    ) -> CostResult {
        let search = Self { heuristic, ..Self::new(problem, None, budget) };
        slice.run(search, |search, _| search.open(problem.starts), bfs, budget)
    }

    /// Finds the least cost of each state within the limit, from or to `sources`. The problem must have no goal.
    ///
    /// Nodes past the limit are left in, and their totals may be too high. It also returns the greatest total of all.
    pub fn flood(
        problem: &'a CostProblem<'a, S>,
        direction: Direction,
        sources: &[S],
        budget: &'a Budget<'a>,
    ) -> Result<(Reached<S>, Total), Halt> {
        let mut search = Self { direction, reserves_ahead: true, ..Self::new(problem, None, budget) };
        search.open(sources)?;
        search.work.give(UNLIMITED);
        let (ended, mut reached) = (search.run(), std::mem::take(&mut search.buffers().reached));
        reached.nodes.shrink(budget);
        let (totals, kept) =
            (reached.nodes.iter().map(|node| node.total), problem.graph.units.max_total() + 1..=problem.max_total);
        let greatest = totals.clone().max().unwrap_or(0);
        match ended {
            Err(Halt::Stopped(reason)) if reason != Stop::Cost => Err(reason.into()),
            Err(Halt::Failed(error)) if error != CostError::Overflow => Err(error.into()),
            _ if greatest >= *kept.start() && totals.clone().any(|total| kept.contains(&total)) => {
                Err(CostError::Overflow.into())
            }
            _ => Ok((reached, greatest)),
        }
    }

    pub fn reached(&self) -> &Reached<S> {
        &self.buffers.as_ref().expect("the search is not closed").reached
    }

    /// Goes on through the states that can only tie with the best path, with at most `share` times the work so far.
    /// Says whether that was enough, so that all cheapest paths are known.
    pub fn find_ties(&mut self, share: u64) -> Result<bool, Halt> {
        let (tied, budget, mut work) = (std::mem::take(&mut self.tied), self.budget, Work::default());
        tied.iter().try_for_each(|&number| self.buffers().queue.push(0, number, budget))?;
        // The queue may have moved on to a bucket beyond the best total, and they have then joined that.
        let key = self.buffers().queue.floor();
        let joined = if tied.is_empty() { 0 } else { self.width.floor(key) };
        work.give((self.work.done + 64 * STATE).saturating_mul(share));
        (self.last_floor, self.work) = (self.last_floor.max(Some(joined.max(self.best))), work);
        Ok(self.run()?.is_some())
    }

    fn new(problem: &'a CostProblem<'a, S>, buffers: Option<Box<StepBuffers<S>>>, budget: &'a Budget<'a>) -> Self {
        Self {
            problem,
            heuristic: None,
            budget,
            direction: Direction::Forward,
            ties: None,
            buffers: Some(buffers.unwrap_or_default()),
            has_cheap_marks: false,
            reserves_ahead: false,
            width: Width::new(problem.graph.units),
            size: BatchSize::default(),
            work: Work::default(),
            expanded: 0,
            credit: (0, 0),
            best: NO_WAY,
            goals: BudgetedVec::default(),
            tied: BudgetedVec::default(),
            last_floor: None,
        }
    }

    #[inline(always)]
    fn buffers(&mut self) -> &mut StepBuffers<S> {
        self.buffers.as_mut().expect("the search is not closed")
    }

    fn open(&mut self, sources: &[S]) -> Result<(), Halt> {
        let (properties, has_cheap_marks, budget) =
            (&self.problem.graph.graph.properties, self.has_cheap_marks, self.budget);
        budget.forced().note(Ran::Stepping);
        self.buffers().queue.reset(0);
        self.buffers().reached.reset(properties, sources, has_cheap_marks, budget);
        for sources in sources.chunks(256) {
            let StepBuffers { reached, improved, .. } = self.buffers();
            improved.clear();
            improved.extend(sources.iter().map(|&state| Way { total: 0, state, node: NO_PARENT }));
            reached.offer(improved, false, budget)?;
            budget.count_alone(improved.len() as u64)?;
            self.queue_improved()?;
        }
        Ok(())
    }

    /// Takes the newest states of the least bucket into the batch.
    #[inline(always)]
    fn take_batch(&mut self, floor: Total) {
        if self.credit.0 != floor {
            self.credit = (floor, self.expanded / EXPANDED_PER_CREDIT);
        }
        let graph = &self.problem.graph.graph;
        // Where a call is slow, a few states take no longer than one.
        let fewest =
            graph.properties.batch.filter(|_| !graph.properties.is_numbered).map_or(1, |batch| batch as u64 / 256);
        let allowed = if self.heuristic.is_some() { self.credit.1.max(fewest).max(1) } else { u64::MAX };
        let most = allowed.min(self.size.batch(graph) as u64) as usize;
        let StepBuffers { reached, queue, batch, states, .. } = self.buffers();
        let (bucket, nodes) = (queue.current(), &mut reached.nodes[..]);
        let rest = bucket.len().saturating_sub(most);
        batch.resize(bucket.len() - rest, Way { total: 0, state: S::EMPTY, node: 0 });
        let (list, mut taken) = (&mut batch[..], 0);
        for &number in &bucket[rest..] {
            let node = &mut nodes[number as usize];
            list[taken] = Way { total: node.total, state: node.state, node: number };
            taken += usize::from(std::mem::take(&mut node.is_open));
        }
        bucket.truncate(rest);
        batch.truncate(taken);
        states.clear();
        states.extend(batch.iter().map(|way| way.state));
        (self.credit.1, self.expanded) = (self.credit.1.saturating_sub(taken as u64), self.expanded + taken as u64);
    }

    /// Notes the goals in the batch, and keeps only those other states that may lead to a path that is wanted.
    #[inline(never)]
    fn sift_batch(&mut self) -> Result<(), Halt> {
        let Self { problem, heuristic, budget, buffers, best, goals, tied, last_floor, .. } = self;
        let StepBuffers { reached, batch, states, .. } = &mut **buffers.as_mut().expect("it is not closed");
        for goal in batch.extract_if(.., |way| problem.is_goal(way.state)) {
            if goal.total < *best {
                *best = goal.total;
                goals.clear();
                tied.clear();
            }
            goals.extend((goal.total == *best).then_some(goal.node).as_slice(), budget)?;
        }
        add_to_go(*heuristic, batch, problem)?;
        for way in batch.extract_if(.., |way| way.total > *best || way.total == *best && last_floor.is_none()) {
            reached.nodes[way.node as usize].is_open = true;
            tied.extend((way.total == *best).then_some(way.node).as_slice(), budget)?;
        }
        batch.iter_mut().for_each(|way| way.total = reached.nodes[way.node as usize].total);
        states.clear();
        states.extend(batch.iter().map(|way| way.state));
        Ok(())
    }

    /// Follows the moves of the batch, and lists the nodes that they improve.
    #[inline(never)]
    fn expand_batch(&mut self) -> Result<(), Halt> {
        let Self {
            problem: CostProblem { graph, .. },
            budget,
            direction,
            ties,
            buffers,
            width,
            size,
            work,
            expanded,
            ..
        } = self;
        let StepBuffers { reached, batch, states, edges, improved, .. } =
            &mut **buffers.as_mut().expect("it is not closed");
        let (units, keeps_ties) = (graph.units, ties.is_some());
        graph.edges(*direction, states, 0, edges)?;
        size.adjust(states.len(), edges);
        // Which moves are dropped below depends on how states are stored, and the width must not.
        width.sample(*expanded, edges.iter().map(|edge| units.add(0, edge.weight)));
        let (margin, moves) = (Total::from(!keeps_ties), (&batch[..], &mut *edges));
        if units.is_decimal() && !keeps_ties {
            reached.keep_improving(moves, |total, weight, known| total + Total::from(weight) < known);
        } else if let Some(total_of) = units.binary_total().filter(|_| !keeps_ties) {
            reached.keep_improving(moves, move |total, weight, known| total + total_of(weight) < known);
        } else {
            reached.keep_improving(moves, |total, weight, known| units.add(total, weight) + margin <= known);
        }
        if !graph.graph.dead.is_empty() {
            keep_where(edges, |edge| !graph.graph.dead.contains(edge.state));
        }
        improved.clear();
        improved.extend(edges.iter().map(|&Edge { state, parent, weight }| {
            let from = &batch[parent as usize];
            Way { total: units.add(from.total, weight), state, node: from.node }
        }));
        if self.reserves_ahead {
            reached.reserve_ahead(improved.len(), budget);
        }
        width.reopened += reached.offer(improved, keeps_ties, budget)?;
        work.done += improved.len() as u64 * STATE;
        Ok(budget.count_alone(improved.len() as u64)?)
    }

    #[inline(never)]
    fn queue_improved(&mut self) -> Result<(), Halt> {
        let Self { problem, heuristic, budget, buffers, width, work, .. } = self;
        let StepBuffers { queue, improved, .. } = &mut **buffers.as_mut().expect("it is not closed");
        add_to_go(*heuristic, improved, problem)?;
        work.done =
            work.done.saturating_add(heuristic.map_or(0, |own| own.effort()).saturating_mul(improved.len() as u64));
        for way in improved.iter().filter(|way| way.total != NO_WAY) {
            queue.push(width.key(way.total), way.node, budget)?;
        }
        Ok(())
    }

    /// Queues the nodes that were just improved. If the width then changes, it queues every open node anew.
    #[inline(never)]
    fn review_width(&mut self) -> Result<(), Halt> {
        self.queue_improved()?;
        let Self { budget, buffers, width, expanded, .. } = self;
        let StepBuffers { queue, .. } = &mut **buffers.as_mut().expect("it is not closed");
        if !width.review(*expanded) {
            return Ok(());
        }
        budget.forced().note(Ran::WideBuckets);
        for numbers in queue.drain(budget)?.chunks(256) {
            let StepBuffers { reached, improved, .. } = self.buffers();
            let open = numbers
                .iter()
                .map(|&number| (number, &reached.nodes[number as usize]))
                .filter(|(_, node)| node.is_open);
            improved.clear();
            improved.extend(open.map(|(number, node)| Way { total: node.total, state: node.state, node: number }));
            self.queue_improved()?;
        }
        Ok(())
    }
}

/// Turns each way's total into a bound on a whole path.
#[inline(always)]
fn add_to_go<S>(
    heuristic: Option<CostHeuristic<S>>,
    ways: &mut [Way<S>],
    problem: &CostProblem<S>,
) -> Result<(), CostError> {
    heuristic.map_or(Ok(()), |heuristic| heuristic.add_to_go(ways, problem.graph.units))
}

/// It finds nothing itself. It ends once no open state can better the best goal.
impl<S: State> BestFirst for Stepping<'_, S> {
    type Key = Total;
    type Found = ();
    type Error = Halt;

    #[inline(always)]
    fn least(&mut self) -> Result<Option<Total>, Stop> {
        let budget = self.budget;
        let floor = self.buffers().queue.least(budget)?.map(|key| self.width.floor(key));
        Ok(floor.filter(|&floor| floor < self.best || Some(floor) <= self.last_floor).map(|floor| floor.min(self.best)))
    }

    #[inline(always)]
    fn must_pause(&mut self) -> bool {
        self.work.lacks(0)
    }

    #[inline(always)]
    fn prove(&mut self, floor: Total) -> Result<(), Halt> {
        self.problem.prove(floor)
    }

    #[inline(always)]
    fn take(&mut self, floor: Total) -> Result<Option<()>, Halt> {
        self.take_batch(floor);
        let problem = self.problem;
        if self.best != NO_WAY || problem.first_goal(&self.buffers().states).is_some() {
            self.sift_batch()?;
        }
        if !self.buffers().states.is_empty() {
            self.expand_batch()?;
            if self.width.is_due(self.expanded) { self.review_width()? } else { self.queue_improved()? }
        }
        Ok(None)
    }
}

impl<S: State> Resume<S> for Stepping<'_, S> {
    type Length = Total;
    type Error = Halt;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<Total>>, Halt> {
        self.work.give(work);
        if self.run()?.is_none() {
            return Ok(None);
        }
        // A space that fails gives no successors, and raises the budget's flag.
        self.budget.check()?;
        let Some(&goal) = self.goals.first() else { return Ok(Some(Outcome::Unreachable(Proof::Exhausted))) };
        self.problem.prove(self.best)?;
        if self.problem.needs_path {
            bfs.path.clear();
            self.reached().walk_back(goal).try_for_each(|state| bfs.path.push(state, self.budget))?;
            bfs.path.reverse();
        }
        if let Some(ties) = self.ties {
            (ties.read)(self)?;
        }
        Ok(Some(Outcome::Found(self.best)))
    }

    fn method(&self) -> Method {
        if self.heuristic.is_some() { Method::Guided } else { Method::Dijkstra }
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        if let Some(mut buffers) = self.buffers.take().filter(|_| size_of::<S>() <= 16) {
            if buffers.reached.release(self.has_cheap_marks, self.budget) {
                (buffers.queue, buffers.edges) = Default::default();
            }
            bfs.steps = Some(buffers);
        }
    }
}

/// The fields that change while a search with no ties runs.
type Owned<S> = (Option<Box<StepBuffers<S>>>, Width, BatchSize, u64, (Total, u64), Total, BudgetedVec<u32>);

impl<S: State> Suspend<S> for Stepping<'_, S> {
    fn suspend(self) -> Suspended {
        Box::<Owned<S>>::new((self.buffers, self.width, self.size, self.expanded, self.credit, self.best, self.goals))
    }

    fn restore(&mut self, suspended: Suspended) -> bool {
        let Ok(owned) = suspended.downcast::<Owned<S>>() else { return false };
        (self.buffers, self.width, self.size, self.expanded, self.credit, self.best, self.goals) = *owned;
        true
    }
}
