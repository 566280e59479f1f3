//! A* from the starts, under a heuristic, one state at a time. It goes by moves, or by the cost of jumps.
//!
//! A state that is reached again by a shorter way is expanded again. So the path is shortest under any heuristic that
//! never overestimates, consistent or not. The heuristic is asked only about a way that is the shortest so far.

use super::best_first::BestFirst;
use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::CostProblem;
use super::estimate::{DEAD_END, Heuristic};
use super::outcome::{Method, Outcome};
use super::queue::Key;
use super::tree::{Entry, Stage, Tree};
use super::turns::{Resume, STATE, Work};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::settled::NO_PARENT;
use crate::store::weighted::Halt;

/// How the length of a path is measured.
pub(super) trait Metric<S> {
    type Length: Key;
    type Error: From<Stop> + Into<Halt>;

    /// Appends the live successors of an entry that was reached from `parent`, each with its own length.
    fn successors(
        &mut self,
        bfs: &mut Bfs<S>,
        entry: Entry<S, Self::Length>,
        parent: Option<S>,
        found: &mut Vec<(S, Self::Length)>,
    ) -> Result<(), Self::Error>;
    /// At most the length of a whole path that reaches `state` at `length`, or `None` if there is no such path.
    fn bound(&self, state: S, length: Self::Length) -> Result<Option<Self::Length>, Self::Error>;
    fn is_goal(&self, bfs: &Bfs<S>, state: S) -> bool;
    /// Records that no path is shorter, and ends the search if that is too long.
    fn prove(&self, bfs: &mut Bfs<S>, length: Self::Length, budget: &Budget) -> Result<(), Self::Error>;
    /// Where the tree is kept between searches.
    fn home(bfs: &mut Bfs<S>) -> &mut Option<Box<Tree<S, Self::Length>>>;
}

/// Between its turns, its tree is in the [`Bfs`].
pub(super) struct AStar<'a, M> {
    metric: M,
    work: Work,
    budget: &'a Budget<'a>,
}

impl<'a, M> AStar<'a, M> {
    pub fn begin<S: State>(
        bfs: &mut Bfs<S>,
        metric: M,
        problem: &Problem<S>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, M::Error>
    where
        M: Metric<S>,
    {
        let (index, mut search) = (bfs.index_for(problem), Self { metric, work: Work::default(), budget });
        let tree = M::home(bfs).get_or_insert_default();
        tree.reset(Default::default(), index, budget);
        for (turn, &state) in problem.starts.iter().enumerate() {
            budget.check_at(turn)?;
            if problem.graph.is_start(state) {
                search.offer(
                    tree,
                    Entry { state, parent: NO_PARENT, length: Default::default(), stage: Stage::Expand },
                )?;
            }
        }
        Ok(search)
    }

    #[inline(always)]
    fn offer<S: State>(&mut self, tree: &mut Tree<S, M::Length>, entry: Entry<S, M::Length>) -> Result<(), M::Error>
    where
        M: Metric<S>,
    {
        if tree.improve(entry.state, entry.length, self.budget)? {
            self.work.done += STATE;
            if let Some(bound) = self.metric.bound(entry.state, entry.length)? {
                tree.open.push(bound, entry, self.budget)?;
            }
        }
        Ok(())
    }
}

impl<S: State, M: Metric<S>> Resume<S> for AStar<'_, M> {
    type Length = M::Length;
    type Error = M::Error;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<M::Length>>, M::Error> {
        self.work.give(work);
        let mut tree = M::home(bfs).take().expect("the search has begun");
        let mut found = std::mem::take(&mut tree.neighbours);
        let outcome = Turn { search: self, tree: &mut tree, found: &mut found, bfs }.run();
        tree.neighbours = found;
        *M::home(bfs) = Some(tree);
        // A space that fails gives no successors, and raises the budget's flag.
        if let Ok(Some(Outcome::Unreachable(_))) = outcome {
            self.budget.check()?;
        }
        outcome
    }

    fn method(&self) -> Method {
        Method::Guided
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        M::home(bfs).iter_mut().for_each(|tree| tree.release());
    }
}

struct Turn<'t, 'a, S, M: Metric<S>> {
    search: &'t mut AStar<'a, M>,
    tree: &'t mut Tree<S, M::Length>,
    found: &'t mut Vec<(S, M::Length)>,
    bfs: &'t mut Bfs<S>,
}

impl<S: State, M: Metric<S>> BestFirst for Turn<'_, '_, S, M> {
    type Key = M::Length;
    type Found = M::Length;
    type Error = M::Error;

    #[inline(always)]
    fn least(&mut self) -> Result<Option<M::Length>, Stop> {
        self.tree.open.least(self.search.budget)
    }

    fn must_pause(&mut self) -> bool {
        self.search.work.lacks(0)
    }

    fn prove(&mut self, key: M::Length) -> Result<(), M::Error> {
        self.search.metric.prove(self.bfs, key, self.search.budget)
    }

    #[inline(always)]
    fn take(&mut self, _: M::Length) -> Result<Option<M::Length>, M::Error> {
        let Self { search, tree, found, bfs } = self;
        let (entry, budget) = (tree.open.pop(), search.budget);
        if tree.least_length(entry.state) != Some(entry.length) {
            return Ok(None);
        } else if search.metric.is_goal(bfs, entry.state) {
            tree.walk_back(entry, &mut bfs.path, budget)?;
            bfs.path.reverse();
            return Ok(Some(entry.length));
        }
        let parent = tree.add_node(entry, budget)?;
        budget.check_at(parent as usize * 16 + 15)?;
        found.clear();
        search.metric.successors(bfs, entry, tree.state(entry.parent), found)?;
        for &(state, length) in found.iter() {
            search.offer(tree, Entry { state, parent, length, stage: Stage::Expand })?;
        }
        Ok(None)
    }
}

/// Searches between the sources of two sides that have begun, and leaves the path in `bfs`.
pub(crate) fn by_moves<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    heuristic: Heuristic<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    AStar::begin(bfs, Moves { problem, heuristic }, problem, budget)?.finish(bfs)
}

struct Moves<'a, S> {
    problem: &'a Problem<'a, S>,
    heuristic: Heuristic<'a, S>,
}

impl<S: State> Metric<S> for Moves<'_, S> {
    type Length = u32;
    type Error = Stop;

    #[inline]
    fn successors(
        &mut self,
        bfs: &mut Bfs<S>,
        at: Entry<S>,
        _: Option<S>,
        found: &mut Vec<(S, u32)>,
    ) -> Result<(), Stop> {
        self.problem.graph.neighbours(Direction::Forward, &[at.state], &mut bfs.walk_buffers.found);
        found.extend(bfs.walk_buffers.found.iter().map(|&next| (next, at.length + 1)));
        Ok(())
    }

    #[inline]
    fn bound(&self, state: S, moves: u32) -> Result<Option<u32>, Stop> {
        Ok(Some(self.heuristic.moves_to_go(state))
            .filter(|&rest| rest != DEAD_END)
            .map(|rest| moves.saturating_add(rest)))
    }

    #[inline]
    fn is_goal(&self, bfs: &Bfs<S>, state: S) -> bool {
        if let Goal::Test(test) = self.problem.goal { test(state) } else { bfs.backward.contains(state) }
    }

    fn prove(&self, bfs: &mut Bfs<S>, moves: u32, budget: &Budget) -> Result<(), Stop> {
        bfs.prove_within(moves, self.problem, budget)
    }

    fn home(bfs: &mut Bfs<S>) -> &mut Option<Box<Tree<S>>> {
        &mut bfs.trees[0]
    }
}

/// `successors` is given a state, its parent and its total, and appends each next state with its own total.
pub(super) struct Costs<'a, S, F, H> {
    pub problem: &'a CostProblem<'a, S>,
    pub successors: F,
    pub heuristic: H,
}

impl<S: State, F, H> Metric<S> for Costs<'_, S, F, H>
where
    F: FnMut(S, Option<S>, Total, &mut Vec<(S, Total)>) -> Result<(), Halt>,
    H: Fn(S) -> Result<Option<Total>, Halt>,
{
    type Length = Total;
    type Error = Halt;

    #[inline]
    fn successors(
        &mut self,
        _: &mut Bfs<S>,
        entry: Entry<S, Total>,
        parent: Option<S>,
        found: &mut Vec<(S, Total)>,
    ) -> Result<(), Halt> {
        (self.successors)(entry.state, parent, entry.length, found)
    }

    #[inline]
    fn bound(&self, state: S, total: Total) -> Result<Option<Total>, Halt> {
        Ok((self.heuristic)(state)?.map(|rest| self.problem.graph.units.join(total, rest)))
    }

    #[inline]
    fn is_goal(&self, _: &Bfs<S>, state: S) -> bool {
        self.problem.is_goal(state)
    }

    fn prove(&self, _: &mut Bfs<S>, total: Total, _: &Budget) -> Result<(), Halt> {
        self.problem.prove(total)
    }

    fn home(bfs: &mut Bfs<S>) -> &mut Option<Box<Tree<S, Total>>> {
        &mut bfs.cost_tree
    }
}
