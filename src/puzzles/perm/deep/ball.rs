//! The ball round the goal: what is known of a puzzle, and the filters that searches have paid for.
//!
//! The *inner* filters hold positions, from distance 0. Where the puzzle has a useful subgroup, one *outer* filter holds
//! the cosets within one move more.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::chain::Chain;
use super::classes::Classes;
use super::cosets::{Built, Cosets};
use super::filters::{Density, Filters, Plan};
use super::hashing::{Moves, View, Zobrist};
use super::points::{Permutation, Points, identity};
use super::sequences::{Pruning, Sequences};
use super::subgroup::Subgroup;
use super::symmetries::{self, Symmetry};
use crate::puzzles::perm::group::Group;
use crate::puzzles::table_cache::TableCache;
use crate::runtime::forced::Ran;
use crate::runtime::lazy::Lazy;
use crate::{Budget, Fingerprint, Stop};

/// About 1% of other positions pass a filter with so many bits for each of its own.
const BITS: f64 = 12.0;

pub(super) struct Ball {
    pub points: Points,
    pub permutations: Vec<Permutation>,
    pub chain: Chain,
    /// Those that lead toward the goal.
    pub moves: Arc<Moves>,
    pub sequences: Arc<Sequences>,
    pub positions: Filters,
    symmetries: Vec<Symmetry>,
    has_inverse: bool,
    cosets: Lazy<Option<Cosets>>,
    /// The probes that searches have made since the ball last grew.
    probes: AtomicU64,
}

impl Ball {
    pub fn new(group: &Group, points: Points, budget: &Budget) -> Result<Self, Stop> {
        let permutations = |turns: &[_]| Vec::from_iter(turns.iter().map(|turn| points.permutation(turn)));
        let (own, forced) = (permutations(&group.turns[0]), budget.forced());
        let (symmetries, chain) = (symmetries::find(&points, &own, budget)?, Chain::new(&points, &own, budget)?);
        let has_inverse = points.are_distinct() && group.is_undirected && forced.inverse != Some(false);
        [(symmetries.len() > 1, Ran::Symmetries), (has_inverse, Ran::Inverse)]
            .iter()
            .filter(|own| own.0)
            .for_each(|own| forced.note(own.1));

        let views = if has_inverse { &[View::Position, View::Inverse][..] } else { &[View::Position] };
        let shades = identity(points.turned.len());
        let zobrist = Arc::new(Zobrist::new(&points, &symmetries, &shades, views, budget)?);
        let direction = |turns: &[_]| {
            let moves = Moves::new(&points, turns, zobrist.clone(), budget)?;
            Ok::<_, Stop>((Arc::new(moves), Arc::new(Sequences::new(&permutations(turns), Pruning::Full, budget)?)))
        };
        let (moves, sequences) = direction(&group.turns[0])?;
        let away = if group.is_undirected { (moves.clone(), sequences.clone()) } else { direction(&group.turns[1])? };
        let classes = Classes::new(&points, &symmetries, &shades, (&away.0, &away.1), budget)?;

        let lists = own.iter().chain(symmetries.iter().map(|symmetry| &symmetry.points)).chain([&points.goal]);
        let kind = Fingerprint::new("ball").and_numbers([own.len() as u64, has_inverse.into()]);
        let fingerprint = lists.fold(kind, |before, list| before.and_numbers(list.iter().copied()));
        let positions = Filters::new(away, classes, Density { repeats: views.len() as f64, bits: BITS }, fingerprint);
        let (cosets, probes) = Default::default();
        Ok(Self {
            points,
            permutations: own,
            chain,
            moves,
            sequences,
            positions,
            symmetries,
            has_inverse,
            cosets,
            probes,
        })
    }

    /// Looks for a subgroup, unless that has been done. If its cosets do not fit in memory, this question goes without.
    pub fn prepare_cosets(&self, group: &Group, budget: &Budget) -> Result<(), Stop> {
        let Self { points, symmetries, sequences, positions, .. } = self;
        let build = || {
            let is_wanted = self.has_inverse && budget.forced().cosets != Some(false);
            let subgroup = is_wanted.then(|| Subgroup::choose(points, &self.permutations, &self.chain)).flatten();
            let (moves, job) = ((points, &group.turns[0][..]), &budget.side_job(None));
            subgroup.map(|own| Cosets::new(own, moves, symmetries, sequences, positions.fingerprint, job)).transpose()
        };
        match self.cosets.get_or_build(budget, build) {
            Ok(_) | Err(Stop::Memory) => Ok(()),
            Err(reason) => Err(reason),
        }
    }

    fn cosets(&self) -> Option<&Cosets> {
        self.cosets.get()?.as_ref()
    }

    /// The inner filters, and any outer one.
    pub fn filters(&self) -> (Vec<&[u64]>, Option<Built<'_>>) {
        let inner = Vec::from_iter((0..).map_while(|distance| self.positions.get(distance)));
        let outer = self.cosets().and_then(|cosets| Some((cosets, cosets.filters.get(inner.len())?)));
        (inner, outer)
    }

    /// The probes of a round with today's filters. `sequences` gives how many reach the last of so many filters.
    pub fn probes(&self, sequences: impl Fn(usize) -> f64) -> f64 {
        match self.filters() {
            (inner, Some((cosets, _))) => sequences(inner.len() + 1) / cosets.subgroup.moves_per_coset,
            (inner, None) => sequences(inner.len()),
        }
    }

    /// Counts a round's probes toward the next filter.
    pub fn charge(&self, probes: f64) {
        self.probes.fetch_add(probes.min(1e15) as u64, Relaxed);
    }

    /// Grows by a move at a time, while that costs less than the searches so far and the coming round would without it.
    pub fn grow<'a>(
        &'a self,
        sequences: impl Fn(usize) -> f64,
        cache: &TableCache,
        budget: &Budget,
    ) -> Result<(), Stop> {
        loop {
            let (inner, outer) = self.filters();
            let distance = inner.len() + usize::from(outer.is_some());
            let free = budget.memory_limit().saturating_sub(budget.memory_budget().held());
            let plans_with = |last: &'a Filters| {
                let mut room = (free / 8 * 7 / 8).min(usize::MAX / 128);
                let wanted = (inner.len()..distance).map(|nearer| (&self.positions, nearer)).chain([(last, distance)]);
                wanted.map(|(own, distance)| own.plan(distance, &mut room, cache)).collect::<Option<Vec<_>>>()
            };
            let cost = |plans: &[Plan]| plans.iter().map(|plan| plan.cost).sum::<f64>();
            let cosets = self.cosets().filter(|own| own.serve(distance)).map(|own| &own.filters).into_iter();
            let cheapest =
                cosets.chain([&self.positions]).filter_map(plans_with).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            let worth = self.probes(&sequences) + self.probes.load(Relaxed) as f64;
            let Some(plans) = cheapest.filter(|plans| cost(plans) <= worth) else { return Ok(()) };
            self.probes.store(0, Relaxed);
            match plans.iter().try_for_each(|plan| plan.carry_out(cache, budget)) {
                Err(Stop::Memory) => return Ok(()),
                grown => grown?,
            }
        }
    }
}
