//! The free distance between two states, by whichever decoder suits the moves.

use std::sync::Arc;

use super::code::{Code, StepsOf};
use super::counters::Counters;
use super::modular::Modular;
use super::singles::Singles;
use super::solutions::{Best, Wanted};
use crate::runtime::budget::Budget;
use crate::runtime::lazy::Lazy;
use crate::runtime::stop::Stop;
use crate::space::bits::greatest_common_divisor;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::units::Total;

/// A space's decoders, by moves and by cost. Each is made when a question first needs it.
#[derive(Default)]
pub(crate) struct Decoders(pub(super) [Lazy<Arc<Decoder>>; 2]);

pub(crate) struct Decoder {
    pub(super) kind: Kind,
    /// What the moves generate, were all dials to wrap round. It gives the classes of any tied dials.
    pub(super) modular: Option<Modular>,
    /// Decoders count in this total, which divides those of all moves.
    unit: Total,
    /// The total of each move.
    pub(super) totals: Vec<Total>,
}

pub(super) enum Kind {
    Singles(Singles),
    Counters(Counters),
    Modular,
    /// The order of moves matters, or costs do not add exactly.
    None,
}

impl Decoder {
    pub(super) fn of_dials(dials: &Dials, by_cost: bool, budget: &Budget) -> Result<Self, Stop> {
        let (moves, is_exact) = (dials.moves(Direction::Forward), !by_cost || dials.units.is_exact());
        let totals = moves.iter().map(|one| if by_cost && is_exact { dials.units.add(0, one.weight) } else { 1 });
        let totals = Vec::from_iter(totals);
        let unit = totals.iter().copied().fold(0, greatest_common_divisor).max(1);
        let weights = Vec::from_iter(totals.iter().map(|total| total / unit));
        if dials.are_independent {
            let kind = if is_exact { Kind::Singles(Singles::new(dials, &weights)) } else { Kind::None };
            return Ok(Self { kind, modular: None, unit, totals });
        }
        let kind = match moves.iter().flat_map(|one| &*one.steps).all(|step| step.barred() == 0) {
            _ if !is_exact => Kind::None,
            true => Kind::Modular,
            false => Counters::new(dials, &weights).map_or(Kind::None, Kind::Counters),
        };
        let steps_of = |one: usize, steps: &mut Vec<_>| {
            steps.extend(moves[one].steps.iter().map(|step| (step.dial as u32, step.up())).filter(|step| step.1 != 0));
        };
        Self { kind, modular: None, unit, totals }.with_code(dials.sizes().to_vec(), &weights, &steps_of, budget)
    }

    /// For moves that each flip some bits, and cost 1.
    pub(super) fn of_flips(bits: usize, moves: usize, steps_of: StepsOf, budget: &Budget) -> Result<Self, Stop> {
        let decoder = Self { kind: Kind::Modular, modular: None, unit: 1, totals: vec![1; moves] };
        decoder.with_code(vec![2; bits], &vec![1; moves], steps_of, budget)
    }

    fn with_code(self, sizes: Vec<u32>, weights: &[Total], steps_of: StepsOf, budget: &Budget) -> Result<Self, Stop> {
        let fits = sizes.iter().all(|&size| size < 1 << 31);
        let code = if fits { Code::new(sizes, weights, steps_of, budget)? } else { None };
        let decodes = matches!(self.kind, Kind::Modular);
        let modular = code.map(|code| Modular::new(code, decodes, budget)).transpose()?;
        Ok(Self { kind: if decodes && modular.is_none() { Kind::None } else { self.kind }, modular, ..self })
    }

    /// The modular decoder, if it is the one that decodes.
    pub(super) fn wrapping(&self) -> Option<&Modular> {
        self.modular.as_ref().filter(|_| matches!(self.kind, Kind::Modular))
    }

    /// May it be asked for [all](Wanted::All) solutions?
    pub(super) fn finds_all(&self) -> bool {
        !self.totals.contains(&0) && self.wrapping().is_none_or(Modular::finds_all)
    }

    /// About the nanoseconds that decoding takes. For counters it may be far more.
    pub(super) fn effort(&self) -> u64 {
        match &self.kind {
            Kind::Counters(counters) => counters.effort(),
            _ => self.wrapping().map_or(self.totals.len() as u64, |modular| modular.effort),
        }
    }

    /// At most the free distance, with no decoding.
    #[inline]
    pub(super) fn lower_bound(&self, from: &[u32], to: &[u32], budget: &Budget) -> Total {
        let units = match &self.kind {
            Kind::Singles(singles) => singles.lower_bound(from, to),
            _ => self.modular.as_ref().map_or(0, |modular| modular.lower_bound(from, to, budget)),
        };
        units.saturating_mul(self.unit)
    }

    /// The best solutions, if there is any.
    ///
    /// # Errors
    /// [`Stop::States`], if it would try more candidates than the budget allows.
    pub(super) fn decode(
        &self,
        from: &[u32],
        to: &[u32],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Option<Best>, Stop> {
        let best = match (&self.kind, self.wrapping()) {
            (Kind::Singles(singles), _) => singles.decode(from, to, budget),
            (Kind::Counters(counters), _) => counters.decode(from, to, wanted, budget),
            (_, modular) => modular.ok_or(Stop::States)?.decode(from, to, wanted, budget),
        };
        Ok(best?.map(|best| Best { total: best.total.saturating_mul(self.unit), ..best }))
    }

    /// Is the free distance sure to be more than `most`, with no decoding?
    #[inline]
    pub(super) fn is_beyond(&self, from: &[u32], to: &[u32], most: Total, budget: &Budget) -> bool {
        self.lower_bound(from, to, budget) > most
            || matches!(&self.kind, Kind::Singles(singles) if singles.within(from, to, most / self.unit).is_none())
    }

    /// The free distance, if it is at most `most`.
    pub(super) fn within(&self, from: &[u32], to: &[u32], most: Total, budget: &Budget) -> Result<Option<Total>, Stop> {
        Ok(match &self.kind {
            Kind::Singles(singles) => singles.within(from, to, most / self.unit).map(|units| units * self.unit),
            _ if most < Total::MAX && self.is_beyond(from, to, most, budget) => None,
            _ => self.decode(from, to, Wanted::One, budget)?.map(|best| best.total).filter(|&total| total <= most),
        })
    }
}
