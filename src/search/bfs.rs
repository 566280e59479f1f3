//! The level loop: two sides, of which one advances at each step.
//!
//! The goals are a side like the starts. A one-way search never advances that side, a bidirectional search advances
//! whichever side has the smaller frontier, and a census has no goals at all. The sides are compared after every
//! level, so the first states that they share lie on shortest paths, of as many moves as the two depths together.

use std::ops::ControlFlow;

use super::outcome::{Outcome, Proof};
use super::step_buffers::{RouteBuffers, StepBuffers};
use super::trace::Tracer;
use super::tree::{Index, Tree};
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::structure::Structure;
use crate::space::units::Total;
use crate::store::graph::Graph;
use crate::store::moves::Properties;
use crate::store::side::{Keep, MAX_DEPTH, Side, Storage};
use crate::store::walk_back::WalkBuffers;

/// Where a search may end.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a, S> {
    Nowhere,
    States(&'a [S]),
    Test(&'a (dyn Fn(S) -> bool + Sync)),
}

impl<'a, S> Goal<'a, S> {
    pub fn contains(self, state: S) -> bool
    where
        S: PartialEq,
    {
        if let Self::Test(test) = self { test(state) } else { self.states().contains(&state) }
    }

    /// The goals that are listed.
    pub fn states(self) -> &'a [S] {
        if let Self::States(goals) = self { goals } else { &[] }
    }
}

/// What a search is to do.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a, S> {
    pub graph: Graph<'a, S>,
    pub starts: &'a [S],
    pub goal: Goal<'a, S>,
    pub both_ways: bool,
    pub keep: Keep,
    /// Find every state in which the sides meet, and not just one.
    pub all_meetings: bool,
    pub max_depth: Option<u32>,
}

impl<'a, S> Problem<'a, S> {
    /// A search with no goal, which visits all that it can.
    pub fn flood(graph: Graph<'a, S>, starts: &'a [S], keep: Keep) -> Self {
        Self { graph, starts, goal: Goal::Nowhere, both_ways: false, keep, all_meetings: false, max_depth: None }
    }
}

impl<S: State> Problem<'_, S> {
    /// Is there a start that can be left, and a listed goal that can be entered?
    pub fn has_open_ends(&self) -> bool {
        self.starts.iter().any(|&start| self.graph.is_start(start))
            && self.goal.states().iter().any(|&goal| self.graph.is_open(goal))
    }
}

/// How things stand after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Grew,
    Met,
    Exhausted(Proof),
}

pub(crate) struct Bfs<S> {
    pub forward: Side<S>,
    pub backward: Side<S>,
    /// Where the sides met, in order.
    pub meetings: BudgetedVec<S>,
    pub walk_buffers: WalkBuffers<S>,
    /// The path that was last walked.
    pub path: BudgetedVec<S>,
    /// The buffers of A* between searches: by moves in each direction, over jumps, by cost, and on a map.
    pub trees: [Option<Box<Tree<S>>>; 2],
    pub cost_tree: Option<Box<Tree<S, Total>>>,
    pub(super) steps: Option<Box<StepBuffers<S>>>,
    pub(super) routes: Option<Box<RouteBuffers<S>>>,
    storage: Storage,
    lists: Reservation,
    /// No path between the ends of the current search has fewer moves.
    lower_bound: u32,
}

impl<S: State> Bfs<S> {
    pub fn new(storage: Storage) -> Self {
        Self {
            forward: Side::new(Direction::Forward, storage),
            backward: Side::new(Direction::Backward, storage),
            meetings: BudgetedVec::default(),
            walk_buffers: WalkBuffers::default(),
            path: BudgetedVec::default(),
            trees: [None, None],
            cost_tree: None,
            steps: None,
            routes: None,
            storage,
            lists: Reservation::default(),
            lower_bound: 0,
        }
    }

    /// Buffers for one search with no goal. It follows the moves in `direction`, though its side is called forward.
    pub fn for_flood(direction: Direction) -> Self {
        let mut bfs = Self::new(Storage::ONE_QUERY);
        if direction == Direction::Backward {
            std::mem::swap(&mut bfs.forward, &mut bfs.backward);
        }
        bfs
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Forgets what the last search proved.
    pub fn forget_bound(&mut self) {
        self.lower_bound = 0;
    }

    /// Records that no path between the ends of the current search has fewer than `moves`.
    #[inline]
    pub fn prove(&mut self, moves: u32, budget: &Budget) {
        self.lower_bound = self.lower_bound.max(moves);
        budget.show_depth(self.lower_bound);
    }

    /// [`prove`](Self::prove), which stops the search if that is more than `problem` allows.
    #[inline]
    pub fn prove_within(&mut self, moves: u32, problem: &Problem<S>, budget: &Budget) -> Result<(), Stop> {
        self.prove(moves, budget);
        if problem.max_depth.is_some_and(|limit| moves > limit) { Err(Stop::Depth) } else { Ok(()) }
    }

    pub fn side(&self, direction: Direction) -> &Side<S> {
        match direction {
            Direction::Forward => &self.forward,
            Direction::Backward => &self.backward,
        }
    }

    /// The two depths together: the distance, once the sides have met.
    pub fn reach(&self) -> u32 {
        self.forward.depth() + self.backward.depth()
    }

    /// Sets out both sides at depth 0.
    #[inline(never)]
    pub fn begin(&mut self, problem: &Problem<S>, budget: &Budget) -> Result<Step, Stop> {
        let graph = &problem.graph;
        self.forget_bound();
        // Each side has a list of neighbours, and one for each thread. The walk back has one more.
        self.lists = Reservation::default();
        self.lists = graph
            .reserve_lists(|| (1 + budget.thread_count(true)) * (1 + usize::from(problem.both_ways)) + 1, budget)?;
        let goals = problem.goal.states();
        // One parent for each state is of no use for finding all paths.
        let keep = if problem.all_meetings && !graph.is_reversible() { Keep::Levels } else { problem.keep };
        // A backward search would walk out of a dead goal, so such goals are left out here.
        self.backward.reset(graph, goals, &|goal| graph.is_open(goal), keep, budget)?;
        self.forward.reset(graph, problem.starts, &|start| graph.is_start(start), keep, budget)?;
        if self.forward.width() == 0 {
            return Ok(Step::Exhausted(Proof::StartBlocked));
        }
        if matches!(problem.goal, Goal::States(_)) && self.backward.width() == 0 {
            return Ok(Step::Exhausted(Proof::GoalBlocked));
        }
        budget.check()?;
        budget.count(self.forward.width() + if problem.both_ways { self.backward.width() } else { 0 })?;
        self.find_meetings(problem, Direction::Forward, budget)?;
        Ok(self.judge(Direction::Forward, budget))
    }

    /// The side that the next step advances.
    pub fn next_direction(&self, problem: &Problem<S>) -> Direction {
        // A start may be left without being enterable, where no backward search reaches it: forward goes first.
        let backward = problem.both_ways && self.forward.depth() > 0 && self.backward.width() < self.forward.width();
        if backward { Direction::Backward } else { Direction::Forward }
    }

    /// Advances one side by one level.
    #[inline]
    pub fn step(
        &mut self,
        problem: &Problem<S>,
        mut tracer: Option<&mut Tracer<S>>,
        budget: &Budget,
    ) -> Result<Step, Stop> {
        if self.reach() >= problem.max_depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            return Err(Stop::Depth);
        }
        let direction = self.next_direction(problem);
        let (side, other) = match direction {
            Direction::Forward => (&mut self.forward, &self.backward),
            Direction::Backward => (&mut self.backward, &self.forward),
        };
        let (depth, tracing) = (side.depth(), tracer.as_ref().is_some_and(|tracer| tracer.has_room()));
        let mut first_meeting = None;
        side.advance(&problem.graph, tracing, budget, |expanded, discovered| {
            if first_meeting.is_none() && !problem.all_meetings {
                first_meeting = match problem.goal {
                    Goal::Nowhere => None,
                    Goal::States(_) => other.first_within(discovered),
                    Goal::Test(test) => discovered.iter().copied().find(|&state| test(state)),
                };
            }
            match &mut tracer {
                Some(tracer) if tracing => tracer.record(direction, depth, expanded[0], discovered),
                _ if first_meeting.is_some() => return ControlFlow::Break(()),
                _ => {}
            }
            ControlFlow::Continue(())
        })?;
        if let Some(tracer) = tracer.filter(|_| !tracing) {
            tracer.cut();
        }
        self.meetings.clear();
        if let Some(state) = first_meeting {
            self.meetings.push(state, budget)?;
        } else if problem.all_meetings || !side.is_in_order() {
            self.find_meetings(problem, direction, budget)?;
        }
        Ok(self.judge(direction, budget))
    }

    /// Steps from `step` until the sides meet or one has no frontier left.
    #[inline(never)]
    pub fn finish(
        &mut self,
        mut step: Step,
        problem: &Problem<S>,
        mut tracer: Option<&mut Tracer<S>>,
        budget: &Budget,
    ) -> Result<Step, Stop> {
        while step == Step::Grew {
            step = self.step(problem, tracer.as_deref_mut(), budget)?;
        }
        Ok(step)
    }

    /// [`finish`](Self::finish), which leaves a path in `self.path` if `problem` keeps enough to walk back.
    #[inline(never)]
    pub fn conclude(
        &mut self,
        step: Step,
        problem: &Problem<S>,
        tracer: Option<&mut Tracer<S>>,
        budget: &Budget,
    ) -> Result<Outcome<u32>, Stop> {
        if let Step::Exhausted(proof) = self.finish(step, problem, tracer, budget)? {
            return Ok(Outcome::Unreachable(proof));
        }
        if problem.keep != Keep::Nothing && !problem.all_meetings {
            self.path.clear();
            self.path.push(self.meetings[0], budget)?;
            self.complete_path(&problem.graph, (self.forward.depth(), self.backward.depth()), budget)?;
        }
        Ok(Outcome::Found(self.reach()))
    }

    fn find_meetings(&mut self, problem: &Problem<S>, grown: Direction, budget: &Budget) -> Result<(), Stop> {
        let (side, other) = match grown {
            Direction::Forward => (&self.forward, &self.backward),
            Direction::Backward => (&self.backward, &self.forward),
        };
        let (all, meetings) = (problem.all_meetings, &mut self.meetings);
        meetings.clear();
        match problem.goal {
            Goal::Nowhere => Ok(()),
            Goal::States(_) => side.meet(other, all, meetings, budget),
            Goal::Test(test) => side.select(test, all, meetings, budget),
        }
    }

    #[inline]
    fn judge(&mut self, grown: Direction, budget: &Budget) -> Step {
        if !self.meetings.is_empty() {
            Step::Met
        } else if self.side(grown).width() == 0 {
            Step::Exhausted(Proof::Exhausted)
        } else {
            self.prove(self.reach() + 1, budget);
            Step::Grew
        }
    }

    /// Completes `self.path`, which runs from a state at `depths.0` of the forward side to one at `depths.1` of the
    /// backward side.
    #[inline(never)]
    pub fn complete_path(&mut self, graph: &Graph<S>, depths: (u32, u32), budget: &Budget) -> Result<(), Stop> {
        self.path.reverse();
        self.forward.walk_back(graph, depths.0, &mut self.path, &mut self.walk_buffers, budget)?;
        self.path.reverse();
        self.backward.walk_back(graph, depths.1, &mut self.path, &mut self.walk_buffers, budget)
    }

    /// Should A* keep its states in marks from the start? They repay their pages only over many questions, and only where
    /// neighbours lie near each other in them. Those of dials and flips do not.
    pub(super) fn has_cheap_marks(&self, properties: &Properties) -> bool {
        let is_local = matches!(properties.structure, None | Some(Structure::Plane(_)));
        let is_reused = self.storage.marks_up_to > Storage::ONE_QUERY.marks_up_to;
        is_local && is_reused && properties.bound.is_some_and(|bound| bound <= self.storage.marks_up_to)
    }

    /// How A* is to keep its states.
    pub(super) fn index_for(&self, problem: &Problem<S>) -> Index {
        let (properties, mut ends) = (problem.graph.properties, problem.starts.iter().chain(problem.goal.states()));
        match properties.bound.filter(|_| self.has_cheap_marks(&properties)) {
            _ if properties.is_numbered => Index::Numbered,
            Some(bound) if ends.all(|end| end.to_index() < bound) => Index::Marks(bound),
            _ => Index::Hashed,
        }
    }

    /// Gives back the memory of a large search.
    #[inline(never)]
    pub fn release(&mut self) {
        self.forward.release();
        self.backward.release();
        if !self.lists.is_empty() {
            (self.walk_buffers, self.lists) = Default::default();
        }
    }
}
