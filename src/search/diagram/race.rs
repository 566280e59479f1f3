//! Lets a search and a diagram take [turns](crate::search::turns), until one has the answer.
//!
//! The search goes first. If it runs out of states or memory, the diagram goes on alone.

use super::distances::{AnyDiagram, Diagram};
use super::layer::Work;
use super::saturation::{AnySaturation, MOST_DIALS};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::search::bfs::{Goal, Problem};
use crate::search::outcome::Attempt;
use crate::search::turns::{STATE, Turns, UNLIMITED};
use crate::space::bits::greatest_common_divisor;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::structure::Structure;
use crate::space::units::Total;
use crate::store::automaton::Automaton;
use crate::store::dead::DeadSet;
use crate::store::state_set::StateSet;

/// The states that a search may visit in its first turn, in a race from the starts and in one toward the goals.
const FIRST_TURN: [u64; 2] = [1 << 9, 1 << 15];
/// Where guided search has only listed dead ends to get round, it nearly always wins, and its first turn is this long.
const FIRST_GUIDED_TURN: u64 = 1 << 19;
/// By cost each state takes longer, and a diagram toward one goal is soon made.
const FIRST_TURN_BY_COST: u64 = 1 << 12;
/// The edges that the diagram may make for each state that the search has visited.
const EDGES_PER_STATE: u64 = 128;
/// A sweep takes so many states in the time of a few edges, where dials move singly and where they move together. So this
/// much of its bound is all that a diagram may waste.
const STATES_PER_EDGE: [u64; 2] = [256, 160];
/// A smaller space is searched in a few milliseconds: with no costs, and with them, when there is no sweep.
const LEAST_BOUND: [u64; 2] = [1 << 22, 1 << 14];
/// The most units that a move may weigh. That is a float's mantissa, and leaves room for paths of 64 such moves.
const MOST_WEIGHT: Total = 1 << 56;

/// The race of one question. Its searches may differ in their starts, if the diagram is toward the goals.
pub(crate) struct Race<S> {
    dials: Dials,
    pub goal_set: Option<StateSet<S>>,
    direction: Direction,
    /// What one unit of a distance weighs, if the diagram goes by cost.
    unit: Option<Total>,
    /// Is the search to have no turn?
    pub is_forced: bool,
    /// The work that earlier searches have done, and the edges that the diagram has been allowed.
    searched: u64,
    allowed: u64,
    progress: Progress,
    /// [`saturate`](Self::saturate). Behind this pointer, it is linked only into a program that can make a race.
    saturate: fn(&mut Self, Sources<S>, u64, &Budget) -> Result<(), Stop>,
}

/// The dead states, and the listed states whose distance is 0: the goals, or in a race forward the starts.
pub(crate) type Sources<'a, S> = (&'a DeadSet<S>, &'a [S]);

enum Progress {
    Waiting,
    Paused(Box<AnySaturation>),
    Finished(Box<AnyDiagram>),
    Failed,
}

impl<S: State> Race<S> {
    /// A race to the distances toward the goals, if a diagram can state the problem and might be the quicker.
    #[inline]
    pub fn new(problem: &Problem<S>, goal_set: Option<&StateSet<S>>, is_forced: bool) -> Option<Self> {
        let Some(Structure::Dials(dials)) = problem.graph.properties.structure else { return None };
        let reads_dials = |set: &StateSet<S>| set.automaton_for(dials).is_some();
        let is_possible = dials.sizes().len() <= MOST_DIALS
            && (!matches!(problem.goal, Goal::Test(_)) || goal_set.is_some_and(reads_dials))
            && problem.graph.dead.rules().is_none_or(|rules| rules.sets.iter().all(reads_dials));
        let is_large = dials.bound().is_none_or(|bound| bound >= LEAST_BOUND[usize::from(dials.has_costs)]);
        (is_possible && (is_forced || is_large)).then(|| Self {
            dials: dials.clone(),
            goal_set: goal_set.filter(|set| !set.is_listed).cloned(),
            direction: Direction::Backward,
            unit: None,
            is_forced,
            searched: 0,
            allowed: 0,
            progress: Progress::Waiting,
            saturate: Self::saturate,
        })
    }

    /// The race to the distances from the starts, or else to the listed goals.
    pub fn from(self, direction: Direction) -> Self {
        Self { direction, goal_set: None, ..self }
    }

    /// The race to the least costs, if they are exact, above zero and not too far apart.
    pub fn by_cost(self) -> Option<Self> {
        let unit = self.totals().fold(0, greatest_common_divisor).max(1);
        let are_small = self.totals().all(|total| (1..=MOST_WEIGHT).contains(&(total / unit)));
        (self.dials.units.is_exact() && are_small).then_some(Self { unit: Some(unit), ..self })
    }

    /// The total that one unit of the diagram's distances stands for.
    pub fn unit(&self) -> Total {
        self.unit.unwrap_or(1)
    }

    /// The diagram, if it has won.
    pub fn finished(&self) -> Option<&AnyDiagram> {
        if let Progress::Finished(diagram) = &self.progress { Some(diagram) } else { None }
    }

    fn totals(&self) -> impl Iterator<Item = Total> {
        self.dials.moves(self.direction).iter().map(|one| self.dials.units.add(0, one.weight))
    }

    /// Returns the diagram if it is finished first, and otherwise what `search` returns.
    ///
    /// `search` goes on with so much more work, and pauses with [`Stop::States`]. After any other stop it starts afresh.
    pub fn run<T: Attempt>(
        &mut self,
        sources: Sources<S>,
        budget: &Budget,
        search: &mut dyn FnMut(u64) -> T,
    ) -> Result<&AnyDiagram, T> {
        if !matches!(self.progress, Progress::Finished(_)) {
            let (before, mut result) = (budget.visited(), search(0));
            if !self.is_forced {
                self.take_turns(&mut result, sources, budget, search);
                self.searched += (budget.visited() - before) * STATE;
            }
            self.finish_alone(result, sources, budget, search)?;
        }
        Ok(self.finished().expect("the diagram has won"))
    }

    /// [`run`](Self::run), for a search that cannot pause. In each turn it starts again, with a budget for all its work.
    pub fn run_restarting<T: Attempt>(
        &mut self,
        sources: Sources<S>,
        budget: &Budget,
        mut search: impl FnMut(&Budget) -> T,
    ) -> Result<&Diagram, T> {
        let mut given = 0u64;
        self.run(sources, budget, &mut |work| {
            given = given.saturating_add(work);
            if work == UNLIMITED {
                return search(budget);
            }
            let side_job = budget.side_job(Some(given / STATE));
            let result = search(&side_job);
            _ = budget.count_side_job(&side_job);
            result
        })
        .map(AnyDiagram::by_moves)
    }

    /// Goes on until the diagram is finished, or `result` is the end of the search.
    fn take_turns<T: Attempt>(
        &mut self,
        result: &mut T,
        sources: Sources<S>,
        budget: &Budget,
        search: &mut dyn FnMut(u64) -> T,
    ) {
        let most_edges = self.dials.bound().map_or(u64::MAX, |bound| match self.unit {
            None => bound / STATES_PER_EDGE[usize::from(!self.dials.are_independent)],
            Some(_) => bound.saturating_mul(4),
        });
        let (first_effort, edges_per_unit) = (self.first_turn(sources) * STATE, EDGES_PER_STATE * Self::WIDTH / STATE);
        let most_effort = first_effort.max(most_edges.div_ceil(edges_per_unit));
        let mut turns = Turns::new(first_effort, most_effort).after([self.searched, self.allowed]);
        let share = |method, effort: u64| {
            if method == 0 { effort } else { effort.saturating_mul(edges_per_unit).min(most_edges) }
        };
        // A question that limits the states gives them all to the search.
        let has_turns = budget.limits().states.is_none() && self.edges_to_begin(sources) < most_edges;
        let mut left = if has_turns && !matches!(self.progress, Progress::Failed) { UNLIMITED } else { 0 };
        while let Some(reason @ Stop::States) = result.stop() {
            match turns.next(&mut left, share) {
                Some((0, work)) => *result = search(work),
                Some((_, edges)) => match (self.saturate)(self, sources, edges, budget) {
                    Ok(()) => return,
                    Err(Stop::States) => {}
                    Err(Stop::Memory) => {
                        left = 0;
                        // With the memory that the search holds, it might have succeeded.
                        if budget.is_short_of_memory() {
                            self.progress = Progress::Waiting;
                        }
                    }
                    Err(other) => *reason = other,
                },
                None => return *result = self.search_alone(search),
            }
        }
    }

    /// Lets the diagram go on alone, if the search has only paused or run out of states or memory.
    fn finish_alone<T: Attempt>(
        &mut self,
        mut result: T,
        sources: Sources<S>,
        budget: &Budget,
        search: &mut dyn FnMut(u64) -> T,
    ) -> Result<(), T> {
        let Some(reason @ (Stop::States | Stop::Memory)) = result.stop() else { return Err(result) };
        let held_memory = matches!(self.progress, Progress::Paused(_));
        match (self.saturate)(self, sources, budget.limits().states.unwrap_or(u64::MAX), budget) {
            Ok(()) => return Ok(()),
            Err(Stop::Memory) if held_memory && !self.is_forced => result = self.search_alone(search),
            Err(Stop::States | Stop::Memory) if !self.is_forced => {}
            Err(other) => *reason = other,
        }
        Err(result)
    }

    fn search_alone<T>(&mut self, search: &mut dyn FnMut(u64) -> T) -> T {
        if matches!(self.progress, Progress::Paused(_)) {
            self.progress = Progress::Waiting;
        }
        search(UNLIMITED)
    }

    /// A wide state counts as so many.
    const WIDTH: u64 = size_of::<S>().div_ceil(32) as u64;

    fn first_turn(&self, (dead, sources): Sources<S>) -> u64 {
        let is_guided =
            self.dials.are_independent && dead.rules().is_none() && self.goal_set.is_none() && self.unit.is_none();
        match self.direction {
            Direction::Forward => FIRST_TURN[0] / Self::WIDTH,
            Direction::Backward if is_guided => (FIRST_GUIDED_TURN / Self::WIDTH).max(self.positions()),
            Direction::Backward => {
                let least = if self.unit.is_some() && sources.len() == 1 { FIRST_TURN_BY_COST } else { FIRST_TURN[1] };
                // It is always enough to walk straight to a goal.
                self.positions().clamp(least / Self::WIDTH, FIRST_GUIDED_TURN)
            }
        }
    }

    /// The positions of all the dials together.
    fn positions(&self) -> u64 {
        self.dials.sizes().iter().map(|&size| u64::from(size)).sum()
    }

    /// About what it takes to turn the lists of states into automata.
    fn edges_to_begin(&self, (dead, sources): Sources<S>) -> u64 {
        let states = dead.iter().size_hint().0 + sources.len();
        (states as u64).saturating_mul(self.positions())
    }

    /// Lets the diagram make so many more edges.
    fn saturate(&mut self, sources: Sources<S>, edges: u64, budget: &Budget) -> Result<(), Stop> {
        self.allowed = self.allowed.saturating_add(edges);
        let begun = match std::mem::replace(&mut self.progress, Progress::Failed) {
            Progress::Paused(saturation) => Ok(saturation),
            Progress::Waiting if self.allowed >= self.edges_to_begin(sources) => self.begin(sources, budget),
            progress => {
                self.progress = progress;
                return if matches!(self.progress, Progress::Finished(_)) { Ok(()) } else { Err(Stop::States) };
            }
        };
        let mut saturation = begun?;
        budget.forced().note(Ran::Diagram);
        let diagram = saturation.run(&mut Work { left: edges, budget });
        if matches!(diagram, Err(Stop::States)) {
            self.progress = Progress::Paused(saturation);
        }
        diagram.map(|diagram| self.progress = Progress::Finished(Box::new(diagram)))
    }

    fn begin(&self, (dead, sources): Sources<S>, budget: &Budget) -> Result<Box<AnySaturation>, Stop> {
        let (layout, budget) = (&self.dials.layout, &budget.side_job(None));
        let union = |states: &mut dyn Iterator<Item = S>, sets: &[StateSet<S>]| {
            let listed = sets.iter().flat_map(|set| set.listed.iter().copied());
            Automaton::union(
                layout,
                states.chain(listed),
                sets.iter().filter_map(|set| set.automaton.as_deref()),
                budget,
            )
        };
        let sources = union(&mut sources.iter().copied(), self.goal_set.as_slice())?;
        let dead = union(&mut dead.iter(), dead.rules().map_or(&[], |rules| &rules.sets))?;
        let weights = self.totals().map(|total| self.unit.map_or(1, |unit| (total / unit) as u64)).collect();
        AnySaturation::new(&self.dials, self.direction, weights, [sources, dead], &mut Work { left: u64::MAX, budget })
            .map(Box::new)
    }
}
