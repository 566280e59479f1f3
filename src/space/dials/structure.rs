//! Dials and their moves as plain data.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::distance::{Travel, reach};
use super::layout::Layout;
use super::moves::{DialMove, Move, Step};
use crate::search::algebra::decoder::Decoders;
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::span::Span;
use crate::space::state::State;
use crate::space::units::Units;

/// The [`Structure`](crate::Structure) of a [`DialSpace`](crate::DialSpace). A space that wraps one passes it on.
#[derive(Clone)]
pub struct Dials {
    pub(crate) layout: Arc<Layout>,
    /// For each direction. The moves backward undo those forward, in the same order.
    moves: [Arc<[Move]>; 2],
    /// For each dial, the moves that change no earlier one but change it. It is made when a move is first named.
    by_first_dial: Arc<OnceLock<Vec<Vec<usize>>>>,
    pub(crate) travel: Arc<[Travel]>,
    pub(crate) units: Units,
    /// Was any move given a cost?
    pub(crate) has_costs: bool,
    /// The most positions that one move takes its dials.
    pub(crate) reach: u64,
    pub(crate) is_undirected: bool,
    /// Does each move take one dial one position, whatever the others show? Their travel then adds up to the distance.
    pub(crate) are_independent: bool,
    /// Are the moves just those of a plain lock: each dial in turn one up, and if undirected one down, wrapping round?
    pub(crate) is_plain: bool,
    pub(crate) decoders: Arc<Decoders>,
}

/// Why dials and moves make no [`DialSpace`](crate::DialSpace).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialError {
    /// A dial has no position, or the dials do not fit in the state type. Each takes a whole number of bits.
    Sizes,
    /// A move names this dial, and there are not so many.
    NoSuchDial(usize),
    /// A move's cost cannot be kept.
    Cost(CostError),
}

impl fmt::Display for DialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sizes => f.write_str("a dial has no position, or the dials do not fit in the state type"),
            Self::NoSuchDial(dial) => write!(f, "a move names dial {dial}, and there is no such dial"),
            Self::Cost(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for DialError {}

impl Dials {
    pub(crate) fn new(layout: Layout, stated: &[DialMove]) -> Result<Self, DialError> {
        let costs = stated.iter().map(|one| one.cost.unwrap_or(1.into()));
        let (sizes, units) = (&layout.sizes, costs.fold(Span::default(), Span::with).units());
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for (number, one) in stated.iter().enumerate() {
            if let Some(&(dial, _)) = one.parts.last().filter(|part| part.0 >= sizes.len()) {
                return Err(DialError::NoSuchDial(dial));
            }
            let weight = units.weight(one.cost.unwrap_or(1.into())).map_err(DialError::Cost)?;
            if let Some(steps) = one.steps(sizes) {
                let own = Move { steps, weight, label: (number, Direction::Forward) };
                let undone = own.reversed(None);
                let again =
                    one.is_two_way.then(|| [own.reversed(Some(&undone.steps)), undone.reversed(Some(&own.steps))]);
                let [more_forward, more_backward] = again.map_or([None, None], |moves| moves.map(Some));
                forward.extend([own].into_iter().chain(more_forward));
                backward.extend([undone].into_iter().chain(more_backward));
            }
        }
        let (travel, is_undirected) = (Travel::of_each(sizes, &forward), stated.iter().all(|one| one.is_two_way));
        let are_independent = forward.iter().all(|one| travel[one.steps[0].dial].is_free_step(one));
        let turns = (0..sizes.len()).flat_map(|dial| [(dial, 1, 0), (dial, -1, 0)]);
        let own_turns = forward.iter().map(|one| (one.steps[0].dial, one.steps[0].by(), one.steps[0].barred()));
        Ok(Self {
            is_plain: are_independent && own_turns.eq(turns.filter(|turn| is_undirected || turn.1 > 0)),
            reach: forward.iter().map(reach).max().unwrap_or(1),
            by_first_dial: Arc::default(),
            moves: [forward.into(), backward.into()],
            travel: travel.into(),
            layout: Arc::new(layout),
            units,
            has_costs: stated.iter().any(|one| one.cost.is_some()),
            is_undirected,
            are_independent,
            decoders: Arc::default(),
        })
    }

    /// The number of positions of each dial.
    pub fn sizes(&self) -> &[u32] {
        &self.layout.sizes
    }

    pub(crate) fn bound(&self) -> Option<u64> {
        self.layout.blocks().map(|blocks| blocks.bound)
    }

    #[inline]
    pub(crate) fn moves(&self, direction: Direction) -> &[Move] {
        &self.moves[direction as usize]
    }

    /// The state that a move leads to, if it is allowed. `position` gives those of the dials in `state`.
    #[inline(always)]
    pub(crate) fn take<S: State>(&self, one: &Move, state: S, position: impl Fn(usize) -> u32) -> Option<S> {
        let mut next = state;
        for step in &*one.steps {
            let from = position(step.dial);
            next = self.layout.turned(next, step.dial, from, step.take(from)?);
        }
        Some(next)
    }

    /// The lightest of the moves that lead from one state to the other, and of those the first.
    pub(crate) fn move_between<'a, S: State>(&'a self, from: S, to: S) -> Option<&'a Move> {
        let (moves, layout, changed) = (self.moves(Direction::Forward), &self.layout, self.layout.changed(from, to));
        let changing = |one: &'a Move| one.steps.iter().filter(|step| step.by() != 0).map(|step| step.dial);
        let by_first_dial = self.by_first_dial.get_or_init(|| {
            let mut lists = vec![Vec::new(); self.sizes().len()];
            moves
                .iter()
                .enumerate()
                .for_each(|(number, one)| changing(one).take(1).for_each(|dial| lists[dial].push(number)));
            lists
        });
        let fits = |&one: &&'a Move| {
            let leads_there =
                |step: &Step| step.take(layout.position(&from, step.dial)) == Some(layout.position(&to, step.dial));
            one.steps.len() >= changed.len()
                && changing(one).eq(changed.iter().copied())
                && one.steps.iter().all(leads_there)
        };
        let candidates = by_first_dial[*changed.first()?].iter().map(|&number| &moves[number]);
        candidates.filter(fits).min_by_key(|one| self.units.add(0, one.weight))
    }
}

impl fmt::Debug for Dials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = &self.moves(Direction::Forward).len();
        f.debug_struct("Dials").field("sizes", &self.sizes()).field("moves", moves).finish_non_exhaustive()
    }
}
