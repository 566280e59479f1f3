//! The tree that deepening walks toward a board's own goal, under pattern tables.
//!
//! A move changes the placing of one group, so it takes one look-up. On a square board whose blank belongs on the main
//! diagonal, a board and its mirror image are equally far. The image is then a second *view*, and the greater sum holds.

use super::board::{MAX_CELLS, Size};
use super::packed::Packed;
use super::patterns::{Patterns, Table, Tables};
use crate::space::depth_first::DepthFirst;
use crate::{DeadSet, Method, Proof, RoundEnd, Solution, State, Task};

const MAX_GROUPS: usize = 6;
/// A round expands about so many times the states of the one before.
const GROWTH: u64 = 6;
/// Threads share a round once the one before has expanded so many states.
const STATES_ALONE: u64 = 1 << 12;
const NO_CELL: u8 = u8::MAX;

/// Solves a task whose one goal is the board's own, and is no start.
pub(super) fn solve<S: State>(mut task: Task<S>, board: &Packed<S>, starts: &[S]) -> Solution {
    let (tables, budget) = (Tables::shared(board.size, board.blank(board.goal).into(), &board.cache), task.budget());
    let (dead, mut limit, mut expanded) = (task.dead(), 1, 0);
    loop {
        let before = budget.visited();
        let round = task.prove(limit).and_then(|()| tables.for_round(expanded * GROWTH, budget)).and_then(|patterns| {
            let tree = Tree::new(board, patterns, starts, dead);
            task.deepen_once(&tree, limit, expanded > STATES_ALONE)
        });
        expanded = budget.visited() - before;
        tables.expanded.fetch_add(expanded, std::sync::atomic::Ordering::Relaxed);
        match round {
            Ok(RoundEnd::Found(path)) => return task.found_total(Method::Deepening, limit.into(), path),
            Ok(RoundEnd::Next(u32::MAX)) => return task.unreachable(Method::Deepening, Proof::Exhausted),
            Ok(RoundEnd::Next(next)) => limit = next,
            Err(reason) => return task.stopped(Method::Deepening, reason),
        }
    }
}

/// What one view makes of a cell, and of the tile whose home that is.
#[derive(Clone, Copy, Default)]
struct Seen<'a> {
    cell: u32,
    group: usize,
    table: Table<'a>,
    /// What the tile's cell is multiplied by in its group's placing.
    weight: u32,
}

struct Tree<'a, S> {
    board: &'a Packed<S>,
    starts: &'a [S],
    dead: Option<&'a DeadSet<S>>,
    views: Vec<[Seen<'a>; 32]>,
    /// The home of each slot's tile.
    homes: Vec<u8>,
    /// Are the tables too large for the cache?
    is_large: bool,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    placings: [u32; MAX_GROUPS + 2],
    moves: [u8; MAX_GROUPS + 2],
    total: u32,
}

pub(super) struct Place<S> {
    state: S,
    /// The home of the tile on each cell.
    tiles: [u8; 32],
    sums: [Sums; 2],
}

impl<S: State> Default for Place<S> {
    fn default() -> Self {
        Self { state: S::EMPTY, tiles: [0; 32], sums: Default::default() }
    }
}

/// The blank goes `from` one cell `to` another. A root comes from no cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    root: u32,
    from: u8,
    to: u8,
    /// In each view, what the moves of the tile's group go up by.
    changes: [i8; 2],
    is_goal: bool,
}

impl<'a, S: State> Tree<'a, S> {
    fn new(board: &'a Packed<S>, patterns: &'a Patterns, starts: &'a [S], dead: Option<&'a DeadSet<S>>) -> Self {
        let (Size { rows, columns }, blank) = (board.size, usize::from(board.blank(board.goal)));
        let mut plain: [Seen; 32] = std::array::from_fn(|cell| Seen { cell: cell as u32, ..Seen::default() });
        for (group, homes) in patterns.groups.iter().enumerate() {
            for (digit, &home) in (0..).zip(homes) {
                let (table, weight) = (patterns.table(group), patterns.radix.pow(digit) as u32);
                plain[usize::from(home)] = Seen { cell: home.into(), group, table, weight };
            }
        }
        let mirrored = |cell: usize| (cell % columns * columns + cell / columns).min(MAX_CELLS);
        let image =
            (rows == columns && mirrored(blank) == blank).then(|| std::array::from_fn(|cell| plain[mirrored(cell)]));
        let views = [plain].into_iter().chain(image).collect();
        Self { board, starts, dead, views, homes: board.cells(board.goal).collect(), is_large: patterns.is_halved }
    }

    /// In one view: the group of the tile that the blank swaps with, and its placing afterward.
    #[inline(always)]
    fn after(view: &[Seen<'a>; 32], sums: &Sums, tile: u8, Step { from, to, .. }: Step) -> (Seen<'a>, u32) {
        let [own, from, to] = [tile, from, to].map(|cell| view[usize::from(cell) % 32]);
        (own, sums.placings[own.group % 8].wrapping_add(from.cell.wrapping_sub(to.cell).wrapping_mul(own.weight)))
    }

    #[inline(always)]
    fn slide(&self, place: &mut Place<S>, step: Step) {
        let tile = place.tiles[usize::from(step.to) % 32];
        for ((view, sums), change) in self.views.iter().zip(&mut place.sums).zip(step.changes) {
            let (Seen { group, .. }, placing) = Self::after(view, sums, tile, step);
            (sums.placings[group % 8], sums.moves[group % 8]) =
                (placing, sums.moves[group % 8].wrapping_add_signed(change));
            sums.total = sums.total.wrapping_add_signed(change.into());
        }
        place.tiles[usize::from(step.from) % 32] = tile;
        if self.dead.is_some() {
            place.state = self.board.with_blank_at(place.state, step.to);
        }
    }
}

impl<S: State> DepthFirst<S> for Tree<'_, S> {
    type Move = Step;
    type Place = Place<S>;

    fn roots(&self) -> usize {
        self.starts.len()
    }

    fn root(&self, number: usize) -> Step {
        Step { root: number as u32, from: NO_CELL, to: self.board.blank(self.starts[number]), ..Step::default() }
    }

    fn begin(&self, place: &mut Place<S>, root: Step) -> u32 {
        *place = Place { state: self.starts[root.root as usize], ..Place::default() };
        let tiles = Vec::from_iter(self.board.cells(place.state).zip(self.homes.iter().copied()));
        tiles.iter().for_each(|&(cell, home)| place.tiles[usize::from(cell)] = home);
        for (view, sums) in self.views.iter().zip(&mut place.sums) {
            let mut groups = [None; MAX_GROUPS];
            for &(cell, home) in &tiles {
                let own = view[usize::from(home)];
                sums.placings[own.group] += view[usize::from(cell)].cell * own.weight;
                groups[own.group].get_or_insert((own.table, 0)).1 += self.board.size.apart(cell.into(), home.into());
            }
            for (group, (table, apart)) in groups.into_iter().flatten().enumerate() {
                sums.moves[group] = table.moves(sums.placings[group], apart as u8);
                sums.total += u32::from(sums.moves[group]);
            }
        }
        place.sums[0].total.max(place.sums[1].total)
    }

    #[inline(always)]
    fn append_promising(&self, place: &Place<S>, path: &[Step], allowance: u32, steps: &mut Vec<Step>) -> u32 {
        let (last, mut least) = (path[path.len() - 1], u32::MAX);
        let cells = self.board.neighbours[usize::from(last.to)].iter().filter(|&&to| to != last.from);
        for &to in cells.clone().filter(|_| self.is_large) {
            let (step, tile) = (Step { from: last.to, to, ..Step::default() }, place.tiles[usize::from(to) % 32]);
            for (own, placing) in
                self.views.iter().zip(&place.sums).map(|(view, sums)| Self::after(view, sums, tile, step))
            {
                own.table.prefetch(placing);
            }
        }
        'steps: for &to in cells {
            let (mut step, tile) = (Step { from: last.to, to, ..Step::default() }, place.tiles[usize::from(to) % 32]);
            for ((view, sums), change) in self.views.iter().zip(&place.sums).zip(0..2) {
                let (Seen { group, table, .. }, placing) = Self::after(view, sums, tile, step);
                let before = sums.moves[group % 8];
                step.changes[change] = table.moves(placing, !before).wrapping_sub(before).cast_signed();
                let total = sums.total.wrapping_add_signed(step.changes[change].into());
                if total > allowance {
                    least = least.min(total);
                    continue 'steps;
                }
            }
            // A board that cannot be solved may have entries of 0 too.
            step.is_goal = allowance == 0 && self.states(&[path, &[step]].concat()).last() == Some(self.board.goal);
            steps.push(step);
        }
        least
    }

    #[inline(always)]
    fn make(&self, place: &mut Place<S>, step: Step) -> bool {
        let is_open = self.dead.is_none_or(|dead| !dead.contains(self.board.with_blank_at(place.state, step.to)));
        if is_open {
            self.slide(place, step);
        }
        is_open
    }

    #[inline(always)]
    fn unmake(&self, place: &mut Place<S>, step: Step) {
        self.slide(place, Step { from: step.to, to: step.from, changes: step.changes.map(i8::wrapping_neg), ..step });
    }

    fn is_goal(&self, last: Step) -> bool {
        last.is_goal
    }

    fn states(&self, path: &[Step]) -> impl Iterator<Item = S> {
        let mut cells = path[1..].iter().map(|step| step.to);
        let next = move |&state: &S| Some(self.board.with_blank_at(state, cells.next()?));
        std::iter::successors(Some(self.starts[path[0].root as usize]), next)
    }
}
