//! Every shortest path, counted at once and listed on demand.

use std::borrow::BorrowMut;
use std::convert::Infallible;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::context::{Approach, Context};
use super::question::{Buffers, Question};
use super::solved::{Report, Solved};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::count::BigCount;
use crate::search::free_paths::FreePaths;
use crate::search::outcome::{Attempt, Ending, Method, Outcome};
use crate::search::path_layers::{Cursor, PathLayers};
use crate::search::tight_edges::TightEdges;
use crate::space::rules::Space;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::quotient::{Quotient, RealGraph};
use crate::store::side::Keep;

/// Where paths can be counted by formula, a search may first visit so many states. It is quicker among many dead ones.
const STATES_BEFORE_FORMULA: u64 = 1 << 12;

/// All the shortest paths between two sets of states. It borrows nothing. See [`Question::all_paths`].
///
/// Under a [symmetry](crate::Search::symmetry), paths that pass through the same classes count as one. One of them is
/// listed, in real moves from a real start, and the order is that of the canonical states.
#[derive(Clone)]
pub struct ShortestPaths<S> {
    paths: Arc<Paths<S>>,
}

enum Paths<S> {
    Layers(PathLayers<S>, Option<Lifting<S>>),
    Free(FreePaths<S>),
    Tight(TightEdges<S>, BigCount),
}

/// What it takes to turn paths of canonical states into real ones.
struct Lifting<S> {
    symmetry: Symmetry<S>,
    /// Each start's canonical state and the start itself, in order.
    starts: BudgetedVec<(S, S)>,
}

impl<S: State> Lifting<S> {
    fn of(context: &Context<S>) -> Result<Option<Self>, Stop> {
        let Some(symmetry) = context.real.symmetry.cloned() else { return Ok(None) };
        let starts = context.problem.starts.iter().copied().zip(context.real_starts.iter().copied());
        let mut starts = BudgetedVec::collect(starts, context.budget)?;
        starts.sort_seldom(Ord::cmp, context.budget)?;
        starts.as_vec_mut().dedup();
        Ok(Some(Self { symmetry, starts }))
    }

    fn next_path(&self, layers: &PathLayers<S>, whole: Graph<S>, cursor: &mut Cursor<S>) -> Option<Vec<S>> {
        let symmetry = &self.symmetry;
        let mut path = layers.next_path(&Quotient { whole, symmetry }.graph(), cursor)?.to_vec();
        let (_, start) = self.starts[self.starts.partition_point(|&(canonical, _)| canonical < path[0])];
        let real = RealGraph { graph: whole, symmetry: Some(symmetry) };
        let Ok(()) = real.lift(&mut path, start, || Ok::<(), Infallible>(()));
        Some(path)
    }
}

impl<S: State> ShortestPaths<S> {
    /// The number of moves in each path. Where those have costs, paths may differ in it, and it is the first one's.
    pub fn distance(&self) -> u32 {
        match &*self.paths {
            Paths::Layers(layers, _) => layers.distance(),
            Paths::Free(free) => free.distance,
            Paths::Tight(edges, _) => edges.next_path(&mut Vec::new()).map_or(0, |path| path.len() as u32 - 1),
        }
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &BigCount {
        match &*self.paths {
            Paths::Layers(layers, _) => &layers.count,
            Paths::Free(free) => &free.count,
            Paths::Tight(_, count) => count,
        }
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    ///
    /// `space` is a reference or an `Arc` to the space that was searched.
    pub fn iter<D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
    ) -> impl Iterator<Item = Vec<S>> + use<S, D> {
        self.iter_within(space, Budget::new()).map_while(Result::ok)
    }

    /// Like [`iter`](Self::iter), but a path that takes long to make may be stopped by `budget`. That ends the list.
    pub(crate) fn iter_within<'b, D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
        budget: Budget<'b>,
    ) -> impl Iterator<Item = Result<Vec<S>, Stop>> + use<'b, S, D> {
        let (paths, mut cursor) = (self.clone(), Some(Cursor::default()));
        std::iter::from_fn(move || {
            let next = paths.next_path(&*space, cursor.as_mut()?, &budget).transpose();
            cursor.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }

    /// Moves `cursor` to the next path, and returns it.
    pub(crate) fn next_path(
        &self,
        space: &impl Space<State = S>,
        cursor: &mut Cursor<S>,
        budget: &Budget,
    ) -> Result<Option<Vec<S>>, Stop> {
        let dead = DeadSet::default();
        let graph = Graph::new(space, None, &dead);
        Ok(match &*self.paths {
            Paths::Layers(layers, Some(lifting)) => lifting.next_path(layers, graph, cursor),
            Paths::Layers(layers, None) => layers.next_path(&graph, cursor).map(<[_]>::to_vec),
            Paths::Free(free) => free.next_path(&mut cursor.path, budget)?.then(|| cursor.path.clone()),
            Paths::Tight(edges, _) => edges.next_path(&mut cursor.places),
        })
    }
}

impl<S: State> fmt::Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("distance", &self.distance()).field("count", self.count()).finish()
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Counts the shortest paths, and keeps what it takes to list them.
    ///
    /// Under a [`Strategy`](crate::Strategy), paths of independent [dials](crate::DialSpace) are counted by formula,
    /// unless there are rules for dead states, or the listed ones force a detour.
    ///
    /// By cost, it fails under a symmetry, and if it meets a move that costs nothing.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|lamps: u32| [lamps | 1, lamps | 2, lamps | 4]);
    /// let paths = wavemeet::Search::new(&space).ask(&[0]).to(&[7]).all_paths().found().unwrap();
    /// assert_eq!(paths.count().to_u128(), Some(6));
    /// assert_eq!(paths.iter(&space).next().unwrap(), [0, 1, 3, 7]);
    /// ```
    pub fn all_paths(mut self) -> E::Answer<ShortestPaths<S>> {
        let share = |paths| ShortestPaths { paths: Arc::new(paths) };
        E::answer(self.search(|context| {
            if let Some(costs) = context.costs {
                let tight = costs.methods.all_paths(context)?;
                return Ok(
                    tight.then(|edges| edges.count(context.budget).map(|count| share(Paths::Tight(edges, count))))
                );
            }
            let ending = match context.separate(&context.problem, context.budget) {
                Some(separated) => separated,
                None => find_paths(context)?,
            };
            Ok(Solved::by_moves(ending.map(share), ShortestPaths::distance))
        }))
    }
}

impl<'s, S: State, E: Report> Question<'_, S, &'s mut Buffers<S>, E> {
    /// Among the shortest paths, one with the fewest states that fail `is_preferred`. It is always found by levels, so
    /// a question that goes by cost refuses this.
    ///
    /// ```
    /// let ring = wavemeet::from_fn(|n: u32| [(n + 1) % 4, (n + 3) % 4]);
    /// let mut solver = wavemeet::Search::new(&ring).into_solver();
    /// assert_eq!(solver.ask(&[0]).to(&[2]).path_preferring(|n| n != 1).found(), Some(&[0, 3, 2][..]));
    /// ```
    pub fn path_preferring(mut self, is_preferred: impl Fn(S) -> bool) -> E::Answer<&'s [S]> {
        let counts_moves = self.terms.require_moves("a preference among paths");
        let solved = self.search(|context| {
            counts_moves?;
            let Context { problem, budget, .. } = *context;
            let ending = context.separate(&problem, budget).unwrap_or_else(|| {
                let (every_path, plan) = (Problem { keep: Keep::Path, all_meetings: true, ..problem }, context.plan());
                let Ending { outcome, method } = context.bfs.solve(every_path, plan, None, budget);
                let outcome = outcome.then(|distance| {
                    context.bfs.path = PathLayers::preferred_path(context.bfs, &problem.graph, &is_preferred, budget)?;
                    Ok(distance)
                });
                context.lift_path(Ending { outcome, method })
            });
            Ok(Solved::by_moves(ending, |&moves| moves))
        });
        let path = &self.buffers.0.path[..];
        E::answer(solved.map(|solved| solved.map(|_| path)))
    }
}

fn find_paths<S: State>(context: &mut Context<S>) -> Result<Ending<Paths<S>>, Stop> {
    let (problem, plan, budget, lifting) = (context.problem, context.plan(), context.budget, Lifting::of(context)?);
    if let Some(table) = context.saved {
        let solved = table.path_layers(context.bfs, problem, budget);
        return Ok(solved.map(|layers| Paths::Layers(layers, lifting)));
    }
    let may_use_formula = matches!(context.approach, Approach::Strategy(_) | Approach::Diagram(_));
    if let Some(dials) = FreePaths::dials_of(&problem).filter(|_| may_use_formula) {
        if matches!(context.approach, Approach::Strategy(_)) {
            let side_job = budget.side_job(Some(STATES_BEFORE_FORMULA.min(budget.max_candidates())));
            let mut solved = PathLayers::find(context.bfs, problem, plan, &side_job);
            if !matches!(solved.stop(), Some(Stop::States | Stop::Memory)) {
                return budget.count_side_job(&side_job).map(|()| solved.map(|layers| Paths::Layers(layers, None)));
            }
        }
        if let Some(free) = FreePaths::find(dials, &problem, budget)? {
            let is_within = problem.max_depth.is_none_or(|limit| free.distance <= limit);
            let outcome =
                Outcome::Found(free.distance).then(|_| is_within.then_some(Paths::Free(free)).ok_or(Stop::Depth));
            return Ok(Ending { outcome, method: Method::Algebra });
        }
    }
    Ok(PathLayers::find(context.bfs, problem, plan, budget).map(|layers| Paths::Layers(layers, lifting)))
}
