//! The tree of move sequences that one round of deepening walks.
//!
//! Far from the ball, every move that the automaton allows is offered. Within a few moves of it, all the sequences that
//! follow are tried here, in batches so that their cache misses overlap. Only a move that begins a solution is then
//! offered.

use std::cell::RefCell;
use std::sync::{Mutex, OnceLock};

use super::ball::Ball;
use super::cosets::Outer;
use super::filters::may_hold;
use super::hashing::{Batch, Moves};
use super::sequences::{Edge, Sequences};
use crate::data::permutations::Cell;
use crate::puzzles::perm::group::Group;
use crate::puzzles::perm::pieces::Packing;
use crate::runtime::forced::Ran;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::depth_first::DepthFirst;
use crate::{Budget, DeadSet, State, Stop};

/// The most sequences that one look ahead begins with.
const MOST_AHEAD: f64 = 4096.0;

/// A start, as its pieces and as the contents that they have toward one goal.
pub(super) struct Root {
    pub cells: Vec<Cell>,
    pub contents: Vec<u8>,
}

/// What stays the same in every round.
pub(super) struct Position<'a, S> {
    pub group: &'a Group,
    pub packing: &'a Packing<'a, S>,
    pub ball: &'a Ball,
    pub sequences: &'a Sequences,
    pub roots: &'a [Root],
    pub dead: Option<&'a DeadSet<S>>,
    /// If every solution is wanted, their states end to end. None is then offered, so that the round goes on.
    pub solutions: Option<Mutex<BudgetedVec<S>>>,
    pub budget: &'a Budget<'a>,
}

pub(super) struct Tree<'a, S> {
    position: &'a Position<'a, S>,
    inner: Vec<&'a [u64]>,
    outer: Option<Outer<'a>>,
    goal: Vec<u8>,
    /// With so many moves left or fewer, it looks ahead.
    near: usize,
    /// What cut a look ahead short. The round then proves nothing.
    pub stop: OnceLock<Stop>,
}

#[derive(Default)]
pub(super) struct Place {
    /// For the root and each move: the contents, the state of the sequence, and if any state is dead the pieces.
    steps: Vec<(Vec<u8>, u32, Vec<Cell>)>,
    batches: RefCell<Vec<Batch>>,
}

impl<'a, S: State> Tree<'a, S> {
    pub fn new(position: &'a Position<'a, S>) -> Self {
        let (ball, counts) = (position.ball, position.sequences.counts([0].into_iter()));
        let most = if position.budget.forced().deepens { 20.0 } else { MOST_AHEAD };
        let ((inner, outer), ahead) =
            (ball.filters(), counts.skip(2).take(16).take_while(|&count| count <= most).count());
        Self {
            position,
            goal: ball.points.goal_contents(),
            near: inner.len() + usize::from(outer.is_some()) + ahead,
            inner,
            outer: outer.map(|outer| Outer::new(outer, position.sequences)),
            stop: OnceLock::new(),
        }
    }

    /// A node with so many moves left has the lanes that the first filter after it needs.
    fn moves(&self, left: usize) -> &Moves {
        self.outer
            .as_ref()
            .filter(|_| left > self.inner.len())
            .map_or(&self.position.ball.moves, |own| &own.cosets.moves)
    }

    /// Adds to `firsts` the first move of each node of the first batch that is solved by a move for each later batch.
    fn look_ahead(&self, batches: &mut [Batch], is_first: bool, firsts: &mut Vec<u16>) -> Result<(), Stop> {
        let Position { ball, sequences, budget, .. } = self.position;
        let [Batch { nodes, children, candidates }, deeper @ ..] = batches else { return Ok(()) };
        let moves = self.moves(deeper.len());
        if deeper.is_empty() {
            let solved = (0..nodes.tags.len()).filter(|&number| moves.contents(nodes, number) == self.goal);
            firsts.extend(solved.map(|number| nodes.tags[number].turn));
            firsts.sort_unstable();
            firsts.dedup();
            return Ok(());
        }
        let distance = deeper.len() - 1;
        let outer = self.outer.as_ref().filter(|_| distance == self.inner.len());
        for parents in nodes.in_batches(outer.map_or(sequences, |outer| &outer.representatives)) {
            match (self.inner.get(distance), outer) {
                (Some(filter), _) => {
                    moves.hash_children((nodes, parents), sequences, filter, children);
                    keep_where(children, |child| may_hold(filter, child.hash));
                }
                (None, Some(outer)) => outer.passing_children((nodes, parents), children),
                (None, None) => nodes.list_children(parents, sequences, children),
            }
            if !firsts.is_empty() {
                children.retain(|child| !firsts.contains(&nodes.tags[child.parent as usize].turn));
            }
            if children.is_empty() {
                continue;
            } else if let Some(outer) = outer {
                budget.forced().note(Ran::Cosets);
                moves.make_children(nodes, children, is_first, candidates);
                outer.confirm(candidates, children, &ball.moves.zobrist, &mut deeper[0].nodes);
            } else {
                moves.make_children(nodes, children, is_first, &mut deeper[0].nodes);
            }
            self.look_ahead(deeper, false, firsts)?;
        }
        if nodes.tags.len() > 16 { budget.count(nodes.tags.len() as u64) } else { Ok(()) }
    }

    fn keep_solutions(&self, path: &[usize], lasts: &[u16], solutions: &Mutex<BudgetedVec<S>>) -> Result<(), Stop> {
        lasts.iter().try_for_each(|&last| {
            let states = Vec::from_iter(self.states(&[path, &[last.into()]].concat()));
            lock(solutions).extend(&states, self.position.budget)
        })
    }
}

/// A move is its number, as a root is.
impl<S: State> DepthFirst<S> for Tree<'_, S> {
    type Move = usize;
    type Place = Place;

    const STRIDE: u64 = 8;

    fn roots(&self) -> usize {
        self.position.roots.len()
    }

    fn root(&self, number: usize) -> usize {
        number
    }

    fn begin(&self, place: &mut Place, root: usize) -> u32 {
        let Root { cells, contents } = &self.position.roots[root];
        place.steps = vec![(contents.clone(), 0, cells.clone())];
        0
    }

    fn append_promising(&self, place: &Place, path: &[usize], allowance: u32, turns: &mut Vec<usize>) -> u32 {
        let (Position { sequences, solutions, .. }, left) = (self.position, allowance as usize + 1);
        let (contents, state, _) = &place.steps[place.steps.len() - 1];
        if left > self.near.max(1) {
            turns.extend(sequences.edges(*state).iter().rev().map(|edge| usize::from(edge.turn)));
            return allowance + 1;
        }
        let (batches, mut firsts) = (&mut *place.batches.borrow_mut(), Vec::new());
        batches.resize_with(batches.len().max(left + 1), Batch::default);
        batches[0].nodes.clear();
        self.moves(left).zobrist.push(contents, Edge { turn: u16::MAX, next: *state }, &mut batches[0].nodes);
        let looked = self.look_ahead(&mut batches[..=left], true, &mut firsts).and_then(|()| match solutions {
            Some(solutions) if left == 1 => self.keep_solutions(path, &std::mem::take(&mut firsts), solutions),
            _ => Ok(()),
        });
        match looked {
            Ok(()) => turns.extend(firsts.into_iter().rev().map(usize::from)),
            Err(reason) => _ = self.stop.set(reason),
        }
        allowance + 1
    }

    fn make(&self, place: &mut Place, turn: usize) -> bool {
        let Position { group, packing, ball, sequences, dead, .. } = self.position;
        let (before, state, cells) = &place.steps[place.steps.len() - 1];
        let cells = dead.map(|_| group.puzzle.apply(cells, &group.turns[0][turn])).unwrap_or_default();
        if dead.is_some_and(|dead| dead.contains(packing.state(&cells))) {
            return false;
        }
        let (edge, mut contents) =
            (sequences.edges(*state).iter().find(|edge| usize::from(edge.turn) == turn), before.clone());
        ball.moves.apply(turn as u16, before, &mut contents);
        place.steps.push((contents, edge.expect("the move was offered").next, cells));
        true
    }

    fn unmake(&self, place: &mut Place, _: usize) {
        place.steps.pop();
    }

    /// A last move is offered only if it reaches the goal.
    fn is_goal(&self, _: usize) -> bool {
        true
    }

    fn states(&self, path: &[usize]) -> impl Iterator<Item = S> {
        let (Position { group, packing, roots, .. }, mut turns) = (self.position, path[1..].iter());
        let next = move |cells: &Vec<Cell>| Some(group.puzzle.apply(cells, &group.turns[0][*turns.next()?]));
        std::iter::successors(Some(roots[path[0]].cells.clone()), next).map(|cells| packing.state(&cells))
    }
}
