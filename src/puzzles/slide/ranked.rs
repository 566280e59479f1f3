//! Small boards, numbered without gaps.
//!
//! A state is `rank of the tiles in reading order * cells + the blank's cell`. A slide along a row leaves the order of
//! the tiles as it is, so it only adds or takes 1. A slide along a column carries one tile past a row's worth of others.

use std::marker::PhantomData;

use super::board::{Size, blank_of};
use crate::puzzles::ranks::Distinct;
use crate::{Space, State};

/// The most cells of a ranked board.
pub(super) const MAX_RANKED: usize = 12;

#[derive(Clone)]
pub(super) struct Ranked<S> {
    cells: u64,
    orders: Distinct,
    /// For each cell of the blank: each cell that it can move to, and where the first tiles then come from.
    slides: Vec<Vec<(u64, Vec<u8>)>>,
    state: PhantomData<S>,
}

impl<S: State> Ranked<S> {
    pub fn new(size: Size) -> Self {
        let slide = |from: u8, to: u8| {
            let mut sources: Vec<u8> = (0..if from.abs_diff(to) == 1 { 0 } else { from.max(to) }).collect();
            match sources.get_mut(usize::from(from.min(to))..) {
                Some(passed @ [_, ..]) if to < from => passed.rotate_left(1),
                Some(passed @ [_, ..]) => passed.rotate_right(1),
                _ => {}
            }
            (to.into(), sources)
        };
        let slides =
            (0..).zip(size.neighbours()).map(|(from, beside)| beside.iter().map(|&to| slide(from, to)).collect());
        let orders = Distinct::new(size.cells() - 1).expect("only small boards are ranked");
        Self { cells: size.cells() as u64, orders, slides: slides.collect(), state: PhantomData }
    }

    pub fn pack(&self, tiles: &[u8]) -> S {
        let rank = Distinct::rank(tiles.iter().filter_map(|tile| tile.checked_sub(1)));
        S::from_index(rank * self.cells + blank_of(tiles) as u64)
    }

    pub fn unpack(&self, state: S) -> Vec<u8> {
        let order = self.orders.order(state.to_index() / self.cells);
        let mut tiles: Vec<u8> = order.pieces[..self.cells as usize - 1].iter().map(|piece| piece + 1).collect();
        tiles.insert((state.to_index() % self.cells) as usize, 0);
        tiles
    }
}

impl<S: State> Space for Ranked<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, mut emit: impl FnMut(S)) {
        let order = self.orders.order(state.to_index() / self.cells);
        for (blank, sources) in &self.slides[(state.to_index() % self.cells) as usize] {
            emit(S::from_index(order.rank_after(sources) * self.cells + blank));
        }
    }

    fn contains(&self, state: S) -> bool {
        Some(state.to_index()) < self.bound()
    }

    fn bound(&self) -> Option<u64> {
        Some(self.orders.count() * self.cells)
    }
}
