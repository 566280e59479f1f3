//! Decodes dials that move singly, one position at a time. Each goes its own cheapest way.

use super::code::Way;
use super::solutions::{Best, Lists, Turns};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dials::distance::Travel;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::units::Total;

/// For each dial, how it travels, and its cheapest moves up and down.
pub(super) struct Singles(Vec<(Travel, [Option<Way>; 2])>);

impl Singles {
    /// The dials must be independent.
    pub fn new(dials: &Dials, weights: &[Total]) -> Self {
        let mut all = Vec::from_iter(dials.travel.iter().map(|&travel| (travel, [None::<Way>; 2])));
        for (one, (own, &weight)) in dials.moves(Direction::Forward).iter().zip(weights).enumerate() {
            let best = &mut all[own.steps[0].dial].1[usize::from(own.steps[0].by() < 0)];
            *best = best.filter(|best| best.weight <= weight).or(Some(Way { one, weight }));
        }
        Self(all)
    }

    /// For each dial, the cost and the turns of going up and of going down.
    #[inline]
    fn ways<'a>(&'a self, from: &'a [u32], to: &'a [u32]) -> impl Iterator<Item = [Option<(Total, Turns)>; 2]> + Clone {
        self.0.iter().zip(from.iter().zip(to)).filter(|(_, (from, to))| from != to).map(
            |((travel, moves), (&from, &to))| {
                let times = travel.ways(from, to);
                [0, 1].map(|way| {
                    let Way { one, weight } = moves[way].filter(|_| times[way] != u32::MAX)?;
                    Some((weight.saturating_mul(times[way].into()), (one, times[way])))
                })
            },
        )
    }

    /// The free distance, if it is at most `most`.
    #[inline]
    pub fn within(&self, from: &[u32], to: &[u32], most: Total) -> Option<Total> {
        let add = |all: Total, ways: [Option<(Total, Turns)>; 2]| {
            all.checked_add(ways.iter().flatten().map(|way| way.0).min()?).filter(|&all| all <= most)
        };
        self.ways(from, to).try_fold(0, add)
    }

    pub fn decode(&self, from: &[u32], to: &[u32], budget: &Budget) -> Result<Option<Best>, Stop> {
        let (Some(total), mut lists) = (self.within(from, to, Total::MAX), Lists::default()) else { return Ok(None) };
        let cheapest = |ways: [Option<(Total, Turns)>; 2]| {
            let least = ways.iter().flatten().map(|way| way.0).min();
            // On a dial of two positions, one step up is one step down.
            let is_one_move = ways.iter().all(|way| way.is_some_and(|(_, (_, times))| times == 1));
            let best = ways.into_iter().flatten().filter(move |way| Some(way.0) == least);
            best.map(|way| way.1).take(if is_one_move { 1 } else { 2 })
        };
        lists.add(self.ways(from, to).map(cheapest), budget)?;
        Ok(Some(Best { total, solutions: lists.into() }))
    }
}
