//! The way to a goal, or else to the reachable state that comes nearest to one.

use std::borrow::BorrowMut;
use std::sync::Arc;

use super::context::Context;
use super::question::{Buffers, Question};
use super::solved::{Report, Solved, conclude};
use super::table::DistanceTable;
use super::terms::Terms;
use crate::runtime::stop::Stop;
use crate::search::bfs::Problem;
use crate::search::estimate::DEAD_END;
use crate::search::outcome::{Outcome, Path, Proof};
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::side::Keep;
use crate::store::weighted::Halt;

/// On a map with more goals than this, a table of gaps is quicker than the bound to each goal.
const FEW_GOALS: usize = 4;

/// A shortest path to a goal, or to the reachable state that is nearest to one. See [`Question::nearest`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest<P> {
    /// A shortest path to that state.
    pub path: P,
    /// How far its end is from a goal. It is 0 if it is one.
    pub gap: Cost,
    /// Why no goal can be reached, or `None` if the path ends in one.
    pub proof: Option<Proof>,
}

impl<P> Nearest<P> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(P) -> T) -> Nearest<T> {
        Nearest { path: convert(self.path), gap: self.gap, proof: self.proof }
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// A shortest path to a goal. If there is none, one to the reachable state with the least *gap*, and among those to
    /// the closest. That visits all that the starts can reach.
    ///
    /// The gap is the question's [`heuristic`](Self::heuristic), or else the space's lower bound to the listed goals,
    /// which may be dead or walls. On a map it is the steps to a goal if there were no walls. With none of these, the
    /// question ends in [`Stop::NoHeuristic`]. It is unreachable only if the starts are blocked, or every gap is infinite.
    ///
    /// ```
    /// use wavemeet::{Proof, Search, from_fn};
    ///
    /// let evens = from_fn(|n: u32| [(n + 2) % 20]);
    /// let nearest = Search::new(&evens).ask(&[0]).to(&[7]).heuristic(|n| n.abs_diff(7) / 2).nearest().found().unwrap();
    /// assert_eq!((nearest.path.states(), nearest.proof), (&[0, 2, 4, 6][..], Some(Proof::Exhausted)));
    /// ```
    pub fn nearest(mut self) -> E::Answer<Nearest<Path<S>>> {
        let (terms, bfs) = (&self.terms, &mut self.buffers.borrow_mut().0);
        E::answer(conclude(terms.with_budget(|budget| {
            terms.require_ends()?;
            if !terms.has_gaps() {
                return Err(Stop::NoHeuristic.into());
            }
            let part = terms.part(terms.problem.starts, &[], budget);
            let shortest = |context: &mut Context<S>| context.shortest(true).map(|solved| context.with_path(solved));
            let solved = part.run(bfs, shortest)?;
            let proof = match solved.outcome {
                Outcome::Unreachable(proof) if proof != Proof::StartBlocked => Some(proof),
                _ => return Ok(solved.map(|path| Nearest { path, gap: Cost::ZERO, proof: None })),
            };
            let Some((gap, state)) = part.run(bfs, |context| least_gap(context, terms))? else {
                return Ok(solved.map(|path| Nearest { path, gap: Cost::ZERO, proof }));
            };
            let end = [state];
            let mut part = part;
            part.end_in(&end);
            let to_end: Solved<Path<S>> = part.run(bfs, |context| match terms.problem.starts.contains(&state) {
                true => Ok(context.staying_at(state)),
                false => shortest(context),
            })?;
            Ok(to_end.map(|path| Nearest { path, gap, proof }))
        })))
    }
}

/// The least finite gap of any reachable state, and the closest state that has it.
fn least_gap<S: State>(context: &mut Context<S>, terms: &Terms<S>) -> Result<Option<(Cost, S)>, Halt> {
    let reachable = context.distances(Direction::Forward)?;
    if !reachable.is_complete() {
        return Err(if context.costs.is_some() { Stop::Cost } else { Stop::Depth }.into());
    } else if let Some((heuristic, _)) = &terms.heuristic {
        return least_by(context, &reachable, |state| Ok(heuristic.guess(state).cost()?));
    }
    let (goals, budget, map) = (context.problem.goal.states(), context.budget, context.map());
    let mut gaps = None;
    if let Some(map) = map.filter(|map| !map.is_bound_exact() || goals.len() > FEW_GOALS) {
        map.lend_without_walls(&mut |open| {
            let flood = Problem::flood(open, goals, Keep::Depths);
            gaps = Some(DistanceTable::build(flood, Direction::Backward, Arc::default(), budget));
        });
    }
    let (gaps, bound) = (gaps.transpose()?, terms.bound.expect("the question has gaps"));
    let gap = |state| match &gaps {
        Some(gaps) => gaps.distance(state),
        None => goals.iter().map(|&goal| bound.toward(Direction::Forward, state, goal)).min(),
    };
    let least = least_by(context, &reachable, |state| Ok(gap(state).filter(|&gap| gap != DEAD_END)))?;
    Ok(least.map(|(gap, state)| (gap.into(), state)))
}

fn least_by<S: State, G: Ord + Copy>(
    context: &Context<S>,
    reachable: &DistanceTable<S>,
    gap: impl Fn(S) -> Result<Option<G>, Halt>,
) -> Result<Option<(G, S)>, Halt> {
    let mut least = None;
    for (turn, state) in reachable.states().enumerate() {
        context.budget.check_at(turn)?;
        if let Some(gap) = gap(state)?.filter(|&gap| least.is_none_or(|(least, _, _)| gap <= least)) {
            least = least.into_iter().chain([(gap, reachable.total(state), state)]).min();
        }
    }
    Ok(least.map(|(gap, _, state)| (gap, state)))
}
