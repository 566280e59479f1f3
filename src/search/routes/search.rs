//! The state of a search for a route, and its loop.

use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::search::best_first::BestFirst;
use crate::search::bfs::Bfs;
use crate::search::cost_problem::CostProblem;
use crate::search::nearest_goal::NearestGoal;
use crate::search::outcome::{Method, Outcome, Proof};
use crate::search::slices::{Suspend, Suspended};
use crate::search::step_buffers::RouteBuffers;
use crate::search::stepping::Ties;
use crate::search::turns::{Resume, STATE, Work};
use crate::space::lattice::{Lattice, NarrowUnits};
use crate::space::state::PackedBits;
use crate::space::units::Total;
use crate::store::tile_totals::{Heading, TileTotals};
use crate::store::weighted::Halt;

/// A larger map does not get a word for each cell.
const MOST_CELLS: u64 = 1 << 25;
/// Ties may take so much work, and as much again as the first route did.
const TYING_WORK: u64 = 256 * STATE;
/// A bucket is about so many powers of two narrower than the cheapest move.
const FINER: u32 = 2;

pub(in crate::search) struct Routes<'a, P: Lattice, F> {
    pub(super) space: &'a P,
    pub(super) problem: &'a CostProblem<'a, P::State>,
    pub(super) ties: Option<Ties<'a, P::State>>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) units: NarrowUnits,
    /// The bound from the starts, in narrow totals.
    pub(super) from_starts: NearestGoal<P::Place, F>,
    /// If it goes a tile at a time.
    pub(super) heading: Option<Heading<'a>>,
    /// `None` until it is opened, and once it is closed.
    pub(super) buffers: Option<Box<RouteBuffers<P::State>>>,
    /// A bucket is 2 to this power wide.
    pub(super) shift: u32,
    /// The least total of any start so far, and that start.
    pub(super) best: Option<(u64, P::State)>,
    /// Cells are expanded while a path through them may cost less than this.
    pub(super) limit: u64,
    /// While cells that can only tie with the best path are expanded too: the work at which that is given up.
    tying_until: Option<u64>,
    pub(super) work: Work,
}

/// What one step through a bucket has done.
pub(super) struct Progress<S> {
    /// The states that it counts as.
    pub states: u64,
    /// A total that it has found for a start, and that start.
    pub start: Option<(u64, S)>,
}

/// The units of this search, if it suits the map.
#[inline]
pub(in crate::search) fn narrow_units<P: Lattice>(
    map: &P,
    problem: &CostProblem<P::State>,
    budget: &Budget,
) -> Option<NarrowUnits> {
    let ([least, most], cells) = (map.weight_range(), map.bound()?);
    let fits = map.max_neighbours()? <= 64 && cells <= MOST_CELLS && cells as usize <= budget.memory_limit() / 32;
    NarrowUnits::new(problem.graph.units, most, cells).filter(|units| fits && units.total(least) > 0)
}

/// What it takes to go by tiles, if the search can.
#[inline(always)]
fn heading<'a, P: Lattice>(space: &'a P, problem: &CostProblem<P::State>, budget: &Budget) -> Option<Heading<'a>> {
    let (map, [least, most]) = (space.as_tiles()?, space.weight_range());
    let CostProblem { graph, starts: [start], .. } = problem else { return None };
    // A tile counts up to 64 states at once, which could overshoot a limit on states, unless that is out of reach.
    let has_room = budget.limits().states.is_none_or(|limit| limit / 4 >= map.cells.bound());
    let suits = graph.graph.dead.is_empty() && has_room && TileTotals::fit(most, map.cells.bound());
    let start = map.cells.place(start.to_index() as u32);
    suits.then(|| Heading { map, start, least_weight: least as u32, isa: Isa::of(budget) })
}

/// A search that takes its buffers when it first runs.
#[inline(always)]
#[expect(clippy::type_complexity, reason = "an alias cannot name the closure")]
pub(in crate::search) fn new<'a, P: Lattice>(
    (space, units): (&'a P, NarrowUnits),
    problem: &'a CostProblem<'a, P::State>,
    ties: Option<Ties<'a, P::State>>,
    budget: &'a Budget<'a>,
) -> Result<Routes<'a, P, impl Fn(&P::Place, &P::Place) -> Total + Copy + use<'a, P>>, Halt> {
    budget.forced().note(Ran::Routes);
    let [straight, diagonal] = [0, 1].map(|flag| units.total(space.weight_range()[0] | flag));
    let between = std::convert::identity(
        #[inline(always)]
        move |from: &P::Place, to: &P::Place| {
            let steps = space.steps_apart(from, to);
            Total::from(straight * u64::from(steps[0]) + diagonal * u64::from(steps[1]))
        },
    );
    let [starts, goals] = [problem.starts, problem.goals].map(|ends| ends.iter().map(|&end| space.place(end)));
    let (from_starts, shift) =
        (NearestGoal::new(goals, starts, between, budget)?, straight.ilog2().saturating_sub(FINER));
    let (buffers, best, tying_until, work) = Default::default();
    Ok(Routes {
        space,
        problem,
        ties,
        budget,
        units,
        from_starts,
        heading: heading(space, problem, budget),
        buffers,
        shift,
        best,
        limit: u64::MAX,
        tying_until,
        work,
    })
}

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Routes<'_, P, F> {
    /// Takes its buffers from `bfs`, and queues the goals.
    fn open(&mut self, bfs: &mut Bfs<P::State>) -> Result<(), Halt> {
        let Self { space, problem, budget, .. } = *self;
        let RouteBuffers { totals, tiles, queue } = &mut **self.buffers.insert(bfs.routes.take().unwrap_or_default());
        match &self.heading {
            Some(heading) => tiles.reset(&heading.map, budget)?,
            None => totals.reset(space.bound().expect("a map is bounded"), budget)?,
        }
        queue.reset(0);
        for &goal in problem.goals {
            let rest = self.from_starts.bound(&space.place(goal)) as u64;
            match &self.heading {
                Some(_) => tiles.add_goal(goal.to_index() as usize, rest as u32, budget)?,
                None => totals.lower(goal.to_index() as usize, 0, budget)?,
            }
            queue.push(rest >> self.shift, (goal, 0), budget)?;
            if rest == 0 && self.best.is_none() {
                (self.best, self.limit) = (Some((0, goal)), 0);
            }
        }
        Ok(budget.count_alone(problem.goals.len() as u64)?)
    }

    /// The least total so far from a cell to a goal.
    #[inline(always)]
    pub(super) fn total(&self, cell: P::State) -> Option<u64> {
        let RouteBuffers { totals, tiles, .. } = &**self.buffers.as_ref().expect("the search is not closed");
        if self.heading.is_some() { tiles.get(cell.to_index() as usize) } else { totals.get(cell.to_index() as usize) }
    }

    /// Raises the `bound` from the starts to a cell by what the last step, into that cell, costs beyond the least.
    #[inline(always)]
    pub(super) fn with_last_step((space, units): (&P, NarrowUnits), cell: P::State, bound: u64) -> u64 {
        if bound == 0 {
            0
        } else {
            bound + units.total(space.weight_into(cell).saturating_sub(space.weight_range()[0]))
        }
    }
}

/// It finds nothing itself. It ends once no open cell can better the best start.
impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> BestFirst for Routes<'_, P, F> {
    type Key = u64;
    type Found = ();
    type Error = Halt;

    #[inline(always)]
    fn least(&mut self) -> Result<Option<u64>, Stop> {
        let queue = &mut self.buffers.as_mut().expect("the search is not closed").queue;
        let floor = queue.least(self.budget)?.map(|key| key << self.shift);
        Ok(floor.filter(|&floor| floor < self.limit))
    }

    #[inline(always)]
    fn must_pause(&mut self) -> bool {
        self.work.lacks(0)
    }

    #[inline(always)]
    fn prove(&mut self, floor: u64) -> Result<(), Halt> {
        self.problem.prove(self.units.widen_bound(floor))
    }

    #[inline(never)]
    fn take(&mut self, _: u64) -> Result<Option<()>, Halt> {
        // Constant units spare the commonest maps all multiplication.
        let Progress { states, start } = match (&self.heading, self.units.as_decimal()) {
            (Some(_), _) => self.relax()?,
            (None, Some(units)) => self.expand(units)?,
            (None, None) => self.expand(self.units)?,
        };
        if let Some((total, _)) = start.filter(|own| self.best.is_none_or(|best| own.0 < best.0)) {
            self.tying_until = self.ties.map(|_| 2 * self.work.done + TYING_WORK);
            (self.best, self.limit) = (start, total + u64::from(self.ties.is_some()));
        }
        self.work.done += states * STATE;
        self.limit -= u64::from(self.tying_until.take_if(|&mut until| self.work.done > until).is_some());
        self.budget.count_alone(states)?;
        Ok(None)
    }
}

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Resume<P::State> for Routes<'_, P, F> {
    type Length = Total;
    type Error = Halt;

    fn resume(&mut self, bfs: &mut Bfs<P::State>, work: u64) -> Result<Option<Outcome<Total>>, Halt> {
        if self.buffers.is_none() {
            self.open(bfs)?;
        }
        self.work.give(work);
        if self.run()?.is_none() {
            return Ok(None);
        }
        let Some(best) = self.best else { return Ok(Some(Outcome::Unreachable(Proof::Exhausted))) };
        let total = self.units.widen(best.0);
        self.problem.prove(total)?;
        if let Some(keep) = self.ties.and_then(|ties| ties.first_moves).filter(|_| self.limit > best.0) {
            keep(self.first_moves(best.0)?);
        } else if self.ties.is_some() {
            self.find_ties(best.0, bfs)?;
        } else if self.problem.needs_path {
            self.walk(best, bfs)?;
        }
        Ok(Some(Outcome::Found(total)))
    }

    fn method(&self) -> Method {
        Method::Guided
    }

    fn close(&mut self, bfs: &mut Bfs<P::State>) {
        let is_kept = bfs.has_cheap_marks(&self.problem.graph.graph.properties);
        if let Some(buffers) = self.buffers.take() {
            bfs.routes = is_kept.then_some(buffers);
        }
    }
}

/// The buffers, the best start and the limit.
type Owned<S> = (Option<Box<RouteBuffers<S>>>, Option<(u64, S)>, u64);

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Suspend<P::State> for Routes<'_, P, F> {
    fn suspend(self) -> Suspended {
        Box::<Owned<P::State>>::new((self.buffers, self.best, self.limit))
    }

    fn restore(&mut self, suspended: Suspended) -> bool {
        suspended.downcast::<Owned<P::State>>().map(|owned| (self.buffers, self.best, self.limit) = *owned).is_ok()
    }
}
