//! Decodes dials that move singly, one position at a time. Each goes its own cheapest way.

use super::code::Way;
use super::solutions::{Best, Lists, Turns};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dials::distance::Travel;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::units::Total;

pub(super) struct Singles {
    /// For each dial, how it travels, and its cheapest moves up and down.
    dials: Vec<(Travel, [Option<Way>; 2])>,
    sizes: Vec<u32>,
    least_weight: u64,
}

impl Singles {
    /// The dials must be independent.
    pub fn new(dials: &Dials, weights: &[Total]) -> Self {
        let mut all = Vec::from_iter(dials.travel.iter().map(|&travel| (travel, [None::<Way>; 2])));
        for (one, (own, &weight)) in dials.moves(Direction::Forward).iter().zip(weights).enumerate() {
            let best = &mut all[own.steps[0].dial].1[usize::from(own.steps[0].by() < 0)];
            *best = best.filter(|best| best.weight <= weight).or(Some(Way { one, weight }));
        }
        let least_weight = weights.iter().min().map_or(0, |&least| u64::try_from(least).unwrap_or(u64::MAX));
        Self { dials: all, sizes: dials.sizes().to_vec(), least_weight }
    }

    /// For each dial, the cost and the turns of going up and of going down.
    #[inline]
    fn ways<'a>(&'a self, from: &'a [u32], to: &'a [u32]) -> impl Iterator<Item = [Option<(Total, Turns)>; 2]> + Clone {
        self.dials.iter().zip(from.iter().zip(to)).filter(|(_, (from, to))| from != to).map(
            |((travel, moves), (&from, &to))| {
                let times = travel.ways(from, to);
                [0, 1].map(|way| {
                    let Way { one, weight } = moves[way].filter(|_| times[way] != u32::MAX)?;
                    Some((weight.saturating_mul(times[way].into()), (one, times[way])))
                })
            },
        )
    }

    /// At most the free distance, as if every dial could turn both ways at the least weight. It takes no branch.
    #[inline]
    pub fn lower_bound(&self, from: &[u32], to: &[u32]) -> Total {
        let turns = self
            .sizes
            .iter()
            .zip(from.iter().zip(to))
            .map(|(&size, (&from, &to))| u64::from(from.abs_diff(to).min(size.wrapping_sub(from.abs_diff(to)))));
        Total::from(turns.sum::<u64>()) * Total::from(self.least_weight)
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
