//! Reads a route, its first moves or its ties from the totals of a search that has ended.

use super::search::Routes;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::search::bfs::Bfs;
use crate::search::estimate::InTotals;
use crate::search::nearest_goal::NearestGoal;
use crate::search::stepping::{Move, Stepping};
use crate::search::turns::Resume;
use crate::space::lattice::Lattice;
use crate::space::state::PackedBits;
use crate::space::units::Total;
use crate::store::weighted::Halt;

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Routes<'_, P, F> {
    /// Leaves the route from `start` in `bfs`.
    pub(super) fn walk(&self, (mut total, mut cell): (u64, P::State), bfs: &mut Bfs<P::State>) -> Result<(), Stop> {
        bfs.path.clear();
        bfs.path.push(cell, self.budget)?;
        if let (Some(heading), Some(buffers)) = (&self.heading, &self.buffers) {
            let push = |cell| bfs.path.push(P::State::from_index(cell as u64), self.budget);
            return buffers.tiles.descend(cell.to_index() as usize, &heading.map, push);
        }
        while total > 0 {
            let own = total;
            self.space.weighted_successors(cell, |next, weight| {
                let rest = own.checked_sub(self.units.total(weight));
                if let Some(rest) = self.total(next).filter(|&known| Some(known) == rest) {
                    (total, cell) = (rest, next);
                }
            });
            bfs.path.push(cell, self.budget)?;
        }
        Ok(())
    }

    /// The moves that begin cheapest routes. Every cell on such a route must have its total.
    pub(super) fn first_moves(&self, best: u64) -> Result<Vec<Move<P::State>>, Stop> {
        self.budget.forced().note(Ran::HintFromRoute);
        let mut sure = Vec::new();
        for (turn, &start) in self.problem.starts.iter().enumerate() {
            self.budget.check_at(turn)?;
            self.space.weighted_successors(start, |next, weight| {
                let is_best = self.total(next).is_some_and(|rest| rest + self.units.total(weight) == best);
                sure.extend(is_best.then_some((start, next)));
            });
        }
        Ok(sure)
    }

    /// Finds the ties by a search from the starts, whose heuristic is exact wherever this search has been.
    pub(super) fn find_ties(&self, best: u64, bfs: &mut Bfs<P::State>) -> Result<(), Halt> {
        let (Self { space, problem, units, .. }, limit) =
            (self, self.units.widen(best) + Total::from(self.limit - best));
        let [starts, goals] = [problem.starts, problem.goals].map(|ends| ends.iter().map(|&end| space.place(end)));
        let to_goals = NearestGoal::new(starts, goals, &self.from_starts.between, self.budget)?;
        let to_go = InTotals(|cell: P::State| {
            let place = space.place(cell);
            let behind = Self::with_last_step((space, *units), cell, self.from_starts.bound(&place) as u64);
            let ahead = || to_goals.bound(&place) as u64;
            match self.total(cell) {
                Some(total) if total + behind <= best => units.widen(total),
                // Any path through this cell reaches the limit, or it would have been expanded.
                _ => limit.saturating_sub(units.widen(behind)).max(units.widen(ahead())),
            }
        });
        Stepping::begin(bfs, problem, Some(&to_go), self.ties, self.budget)?.finish(bfs).map(drop)
    }
}
