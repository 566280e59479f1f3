//! Guided search: A* toward a *perimeter*, taking turns with breadth-first search from both ends.
//!
//! Plain A* drowns when the goal is walled in. Its bound is then too low by the same amount on a vast plateau of
//! states, and it must visit them all. But every path crosses each level of the side around the goal, so for such a
//! level, the perimeter, `depth + min(bound to a state of the perimeter)` is a lower bound too. Once the side has passed the walls
//! that bound is exact, and A* walks straight. It is perimeter search, with a perimeter that grows as needed.
//!
//! No one can tell beforehand which perimeter is enough, or whether the bound helps at all. So five searches take
//! [turns](super::turns): A* goes on from each end toward the other, starts anew toward each perimeter, and then the
//! sides take a few more levels. Whatever ends first has a proof, and the two sides alone end on any finite space.

use super::bfs::{Bfs, Problem, Step};
use super::estimate::Guide;
use super::levels::ByLevels;
use super::outcome::{Method, Outcome};
use super::tree::Index;
use super::turns::{Resume, Turns};
use super::walk::Walk;
use crate::kernels::kernel::Kernel;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The searches of a round, in order.
const ROUND: [Part; 5] = [
    Part::ToEnd(Direction::Forward),
    Part::ToEnd(Direction::Backward),
    Part::ToPerimeter(Direction::Forward),
    Part::ToPerimeter(Direction::Backward),
    Part::Levels,
];
/// By the end of a round, they have together had about so many times its effort.
const WORK_PER_EFFORT: u64 = 6;

const FIRST_EFFORT: u64 = 1 << 9;
/// Where states have few neighbours, the two walks share so much effort evenly. Of any more, the walk that has proved
/// less gets only an eighth, since both would prove the same bounds.
const EVEN_EFFORT: u64 = 1 << 13;
/// Perimeters are tried from this effort on.
const PERIMETER_EFFORT: u64 = 1 << 15;
/// Where states have few neighbours, as on a map, plateaus are small, and A* alone is given this much.
const NARROW_PERIMETER_EFFORT: u64 = 1 << 21;
const LARGEST_PERIMETER: u64 = 1 << 16;
/// With a kernel, the two sides visit this many states in the time of one unit of effort. So an effort of the space's
/// bound over this keeps a search that guidance cannot help within a fraction of the time of the two sides alone.
const STATES_PER_UNIT_OF_KERNEL: u64 = 1024;

#[derive(Clone, Copy)]
enum Part {
    ToEnd(Direction),
    ToPerimeter(Direction),
    Levels,
}

/// One whole level of a side, in order.
struct Perimeter<S> {
    depth: u32,
    states: BudgetedVec<S>,
}

pub(super) struct Guided<'a, S> {
    problem: &'a Problem<'a, S>,
    estimate: &'a dyn Guide<S>,
    budget: &'a Budget<'a>,
    /// `None` once the two sides go on alone.
    turns: Option<Turns<5>>,
    levels: ByLevels<'a, S>,
    /// For each side, its sources, and ever deeper and larger perimeters.
    ends: [BudgetedVec<S>; 2],
    perimeters: [Vec<Perimeter<S>>; 2],
    /// Each walk begins at its first turn.
    to_ends: [Option<Walk<'a, S>>; 2],
    to_perimeter: Option<Walk<'a, S>>,
    /// The effort of the last turn to begin.
    effort: u64,
}

/// Searches with no pause, and leaves any path in `bfs`.
pub(super) fn guide<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    estimate: &dyn Guide<S>,
    budget: &Budget,
) -> (Method, Result<Outcome<u32>, Stop>) {
    match Guided::begin(bfs, problem, estimate, budget) {
        Ok(mut guided) => {
            let ended = guided.finish(bfs);
            (guided.method(), ended)
        }
        Err(reason) => (Method::Bidirectional, Err(reason)),
    }
}

impl<'a, S: State> Guided<'a, S> {
    #[inline]
    pub fn begin(
        bfs: &mut Bfs<S>,
        problem: &'a Problem<'a, S>,
        estimate: &'a dyn Guide<S>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Stop> {
        let (levels, properties) = (ByLevels::begin(bfs, problem, budget)?, problem.graph.properties);
        let has_kernel = properties.structure.is_some_and(Kernel::exists_for);
        let most_effort = properties
            .bound
            .map_or(u64::MAX, |bound| if has_kernel { bound / STATES_PER_UNIT_OF_KERNEL } else { bound });
        let has_turns = levels.step == Step::Grew
            && most_effort >= 64
            && bfs.forward.width().max(bfs.backward.width()) <= LARGEST_PERIMETER;
        let turns = has_turns.then(|| Turns::new(FIRST_EFFORT, most_effort));
        let (mut ends, perimeters, to_ends, to_perimeter): ([_; 2], _, _, _) = Default::default();
        for (side, ends) in [&bfs.forward, &bfs.backward].into_iter().zip(&mut ends).filter(|_| has_turns) {
            side.select(|_| true, true, ends, budget)?;
        }
        Ok(Self { problem, estimate, budget, turns, levels, ends, perimeters, to_ends, to_perimeter, effort: 0 })
    }

    /// The next search to run, and its work.
    fn next_turn(&mut self, work: &mut u64) -> Option<(Part, u64)> {
        let Self { problem, turns, perimeters, to_ends, to_perimeter, .. } = self;
        let is_narrow = to_ends[0].as_ref().is_none_or(Walk::is_narrow);
        let proved = to_ends.each_ref().map(|walk| walk.as_ref().map_or(0, Walk::proved));
        let share = |part: usize, effort: u64| {
            (*to_perimeter, self.effort) = (None, effort);
            let leader = if proved[1] > proved[0] { Direction::Backward } else { Direction::Forward };
            match ROUND[part] {
                // A walk backward cannot end in a start that no move enters.
                Part::ToEnd(Direction::Backward)
                    if !problem.starts.iter().all(|&start| problem.graph.successors.admits(start)) =>
                {
                    0
                }
                Part::ToEnd(direction) if is_narrow && direction != leader => effort.min(EVEN_EFFORT + effort / 8),
                Part::ToEnd(_) => effort,
                // It starts anew, so it needs the whole effort on top of what it had in earlier rounds.
                Part::ToPerimeter(direction) => affordable(&perimeters[direction.reversed() as usize], effort)
                    .map_or(0, |_| effort.saturating_add(effort / 3)),
                Part::Levels if effort < if is_narrow { NARROW_PERIMETER_EFFORT } else { PERIMETER_EFFORT } => 0,
                // These are the perimeters of the next round.
                Part::Levels => effort.saturating_mul(2),
            }
        };
        turns.as_mut()?.next(work, share).map(|(part, work)| (ROUND[part], work))
    }

    fn take_turn(&mut self, bfs: &mut Bfs<S>, part: Part, work: u64) -> Result<Option<Outcome<u32>>, Stop> {
        let Self { problem, estimate, budget, .. } = *self;
        let [forward, backward] = &mut self.to_ends;
        let (direction, walk, opposite) = match part {
            Part::ToEnd(direction @ Direction::Forward) => (direction, forward, backward.as_ref()),
            Part::ToEnd(direction) => (direction, backward, forward.as_ref()),
            Part::ToPerimeter(direction) => (direction, &mut self.to_perimeter, None),
            Part::Levels => return self.take_levels(bfs, work).map(|()| None),
        };
        if let Some(walk) = walk {
            return walk.resume(bfs, work, opposite);
        }
        let (own, far) = (direction as usize, direction.reversed() as usize);
        let (targets, depth, tree, index) = match (part, affordable(&self.perimeters[far], self.effort)) {
            (Part::ToPerimeter(_), Some(Perimeter { states, depth })) => (states, *depth, None, Index::Hashed),
            _ => (&self.ends[far], 0, bfs.trees[own].take(), bfs.index_for(problem)),
        };
        let targets = (BudgetedVec::collect(targets.iter().copied(), budget)?, depth);
        let walk = walk.insert(Walk::new(problem, estimate, direction, targets, tree.unwrap_or_default(), budget));
        walk.begin(&self.ends[own], bfs.lower_bound(), index)?;
        walk.resume(bfs, work, opposite)
    }

    /// Notes each new level as a perimeter, which replaces shallower ones that are no smaller.
    fn take_levels(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<(), Stop> {
        self.levels.work.give(work);
        while let Some(direction) = self.levels.advance(bfs)? {
            let (side, perimeters) = (bfs.side(direction), &mut self.perimeters[direction as usize]);
            if side.width() <= LARGEST_PERIMETER {
                let mut states = BudgetedVec::default();
                side.select(|_| true, true, &mut states, self.budget)?;
                perimeters.retain(|perimeter| perimeter.states.len() < states.len());
                perimeters.push(Perimeter { depth: side.depth(), states });
            }
        }
        Ok(())
    }
}

impl<S: State> Resume<S> for Guided<'_, S> {
    type Length = u32;
    type Error = Stop;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<u32>>, Stop> {
        let mut work = work.saturating_mul(WORK_PER_EFFORT);
        while self.levels.step == Step::Grew
            && let Some((part, work)) = self.next_turn(&mut work)
        {
            if let Some(outcome) = self.take_turn(bfs, part, work)? {
                return Ok(Some(outcome));
            }
        }
        if work == 0 && self.levels.step == Step::Grew {
            return Ok(None);
        }
        self.close(bfs);
        (self.turns, self.to_perimeter, self.perimeters) = Default::default();
        self.levels.resume(bfs, work)
    }

    fn method(&self) -> Method {
        if self.turns.is_some() { Method::Guided } else { Method::Bidirectional }
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        for (walk, home) in self.to_ends.iter_mut().zip(&mut bfs.trees) {
            if let Some(Walk { mut tree, .. }) = walk.take() {
                tree.release();
                *home = Some(tree);
            }
        }
    }
}

/// The deepest perimeter that a walk of this effort can rate its states against.
fn affordable<S>(perimeters: &[Perimeter<S>], effort: u64) -> Option<&Perimeter<S>> {
    perimeters.iter().rfind(|perimeter| (perimeter.states.len() as u64).pow(2) / 16 <= effort)
}
