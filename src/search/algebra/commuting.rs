//! A space whose moves commute: the way from its states to the positions that a decoder knows, and back.

use std::sync::Arc;

use super::decoder::{Decoder, Decoders, Kind};
use super::solutions::{Best, Wanted};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::space::bits::ones;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::state::{PackedBits, State};
use crate::space::units::Total;

/// The moves of a space, which are numbered in its own order.
#[derive(Clone)]
pub struct Commuting<S>(Moves<S>);

#[derive(Clone)]
enum Moves<S> {
    Dials(Dials),
    /// Each bit of a state is a dial of two positions.
    Flips {
        bits: usize,
        masks: Arc<BudgetedVec<S>>,
        decoders: Arc<Decoders>,
    },
}

impl<S> std::fmt::Debug for Commuting<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Commuting").finish_non_exhaustive()
    }
}

impl<S: State> Commuting<S> {
    pub(crate) fn of_dials(dials: &Dials) -> Self {
        Self(Moves::Dials(dials.clone()))
    }

    /// Moves that each XOR a mask into a state of so many `bits`. Clones share their decoders.
    pub(crate) fn of_flips(bits: usize, masks: Arc<BudgetedVec<S>>) -> Self {
        Self(Moves::Flips { bits, masks, decoders: Arc::default() })
    }

    /// Returns `None` if it does not fit in memory, where a search still may.
    fn decoder(&self, by_cost: bool, budget: &Budget) -> Result<Option<&Arc<Decoder>>, Stop> {
        let made = match &self.0 {
            Moves::Dials(dials) => dials.decoders.0[usize::from(by_cost && dials.has_costs)]
                .get_or_build(budget, || Decoder::of_dials(dials, by_cost, budget).map(Arc::new)),
            Moves::Flips { bits, masks, decoders } => decoders.0[0].get_or_build(budget, || {
                let steps_of = |one: usize, steps: &mut Vec<_>| {
                    steps.extend(set_bits(&masks[one], *bits).map(|bit| (bit as u32, 1)));
                };
                Decoder::of_flips(*bits, masks.len(), &steps_of, budget).map(Arc::new)
            }),
        };
        if made.as_ref().err() == Some(&Stop::Memory) { Ok(None) } else { made.map(Some) }
    }

    /// Returns `None` if no decoder suits the moves.
    pub(crate) fn algebra(&self, by_cost: bool, budget: &Budget) -> Result<Option<Algebra<S>>, Stop> {
        let decoder = self.decoder(by_cost, budget)?.filter(|decoder| !matches!(decoder.kind, Kind::None));
        Ok(decoder.map(|decoder| Algebra { moves: self.clone(), decoder: decoder.clone() }))
    }

    /// A number that is the same for any two states with a path between them.
    pub(crate) fn class_of(&self, state: S, budget: &Budget) -> Result<Option<u64>, Stop> {
        let Some(modular) = self.decoder(true, budget)?.and_then(|own| own.modular.as_ref()) else { return Ok(None) };
        Ok(Some(match &self.0 {
            Moves::Dials(dials) => modular.echelon.class_of(dials.layout.positions(state).enumerate()),
            Moves::Flips { bits, .. } => modular.echelon.class_of(set_bits(&state, *bits).map(|bit| (bit, 1))),
        }))
    }

    fn positions(&self, state: S) -> Vec<u32> {
        match &self.0 {
            Moves::Dials(dials) => dials.layout.positions(state).collect(),
            Moves::Flips { bits, .. } => {
                let mut positions = vec![0; *bits];
                set_bits(&state, *bits).for_each(|bit| positions[bit] = 1);
                positions
            }
        }
    }
}

fn set_bits<S: State>(state: &S, bits: usize) -> impl Iterator<Item = usize> {
    (0..bits.div_ceil(64)).flat_map(|word| ones(word, state.bits_at(word as u32 * 64))).map(|bit| bit as usize)
}

/// Moves with their decoder.
#[derive(Clone)]
pub(crate) struct Algebra<S> {
    moves: Commuting<S>,
    pub(super) decoder: Arc<Decoder>,
}

/// The pairs of ends that have the least free distance, each as its start and its best solutions.
pub(super) type Nearest<S> = Vec<(S, Best)>;

impl<S: State> Algebra<S> {
    pub(super) fn positions(&self, state: S) -> Vec<u32> {
        self.moves.positions(state)
    }

    pub(super) fn dials(&self) -> Option<&Dials> {
        if let Moves::Dials(dials) = &self.moves.0 { Some(dials) } else { None }
    }

    /// Makes a move that is allowed, or undoes one.
    #[inline]
    pub(super) fn take(&self, direction: Direction, state: S, one: usize) -> S {
        match &self.moves.0 {
            Moves::Dials(dials) => dials
                .take(&dials.moves(direction)[one], state, |dial| dials.layout.position(&state, dial))
                .expect("any order of a solution is allowed"),
            Moves::Flips { masks, .. } => state.xor_with(&masks[one]),
        }
    }

    /// Do the dials move singly?
    pub fn is_plain(&self) -> bool {
        matches!(self.decoder.kind, Kind::Singles(_))
    }

    /// The states that a search visits in a small share of the time of so many decodings.
    pub fn states_to_try(&self, decodings: u64) -> u64 {
        const NANOSECONDS_PER_STATE: u64 = 1024;
        self.decoder.effort().saturating_mul(decodings) / NANOSECONDS_PER_STATE / size_of::<S>().div_ceil(32) as u64
    }

    /// If one solution is `wanted`, it gives one pair.
    pub(super) fn nearest(
        &self,
        [starts, goals]: [&[S]; 2],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Nearest<S>, Stop> {
        let mut nearest = Nearest::new();
        for &start in starts {
            let from = self.positions(start);
            for &goal in goals {
                budget.check()?;
                let (to, least) = (self.positions(goal), nearest.first().map_or(Total::MAX, |(_, best)| best.total));
                let Some(most) = least.checked_sub((wanted == Wanted::One).into()) else { return Ok(nearest) };
                let is_too_far = !nearest.is_empty() && self.decoder.is_beyond(&from, &to, most, budget);
                let best = if is_too_far { None } else { self.decoder.decode(&from, &to, wanted, budget)? };
                if let Some(best) = best.filter(|best| best.total <= most) {
                    nearest.retain(|(_, known)| known.total == best.total);
                    nearest.push((start, best));
                }
            }
        }
        Ok(nearest)
    }

    /// Every state that a shortest path goes to first, in order, were no state dead. Returns `None` if it cannot tell.
    pub fn next_states(&self, problem: &Problem<S>, budget: &Budget) -> Result<Option<Vec<S>>, Stop> {
        let [starts, goals] = open_ends(problem, budget)?;
        let ends = [&starts[..], &goals];
        let nearest =
            self.decoder.finds_all().then(|| attempt(budget, u64::MAX, |job| self.nearest(ends, Wanted::All, job)));
        let (Some(nearest), mut next) = (nearest.transpose()?.flatten(), BudgetedVec::default()) else {
            return Ok(None);
        };
        for (start, best) in nearest {
            let mut moves = best.solutions.next_moves(&[]);
            usize::sort(&mut moves);
            moves.dedup();
            moves.into_iter().try_for_each(|one| next.push(self.take(Direction::Forward, start, one), budget))?;
        }
        next.sort_states(budget).map(|()| Some(next.to_vec()))
    }
}

/// Does `work` with at most so many candidates. Returns `None` if they or the memory are too few, and then counts none.
pub(super) fn attempt<T>(
    budget: &Budget,
    most: u64,
    work: impl FnOnce(&Budget) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    let job = budget.side_job(Some(most.min(budget.max_candidates().saturating_sub(budget.visited()))));
    match work(&job) {
        Err(Stop::States | Stop::Memory) => Ok(None),
        done => done.and_then(|done| budget.count_side_job(&job).map(|()| Some(done))),
    }
}

/// The starts that can be left and the goals that can be entered, each in order and without repeats.
pub(super) fn open_ends<S: State>(problem: &Problem<S>, budget: &Budget) -> Result<[BudgetedVec<S>; 2], Stop> {
    let (graph, starts, goals) =
        (&problem.graph, problem.starts.iter().copied(), problem.goal.states().iter().copied());
    let mut starts = BudgetedVec::collect(starts.filter(|&start| graph.is_start(start)), budget)?;
    let mut goals = BudgetedVec::collect(goals.filter(|&goal| graph.is_open(goal)), budget)?;
    starts.sort_states(budget).and_then(|()| goals.sort_states(budget)).map(|()| [starts, goals])
}
