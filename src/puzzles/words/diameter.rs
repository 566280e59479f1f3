//! The exact diameter, and the pairs that are farthest apart, from a few searches, by bounding eccentricities (Takes and Kosters).
//!
//! A word's eccentricity is its greatest distance to another. One search from `v` bounds it for every word `w`:
//!
//! ```text
//! max(d, ecc(v) - d)  <=  ecc(w)  <=  ecc(v) + d        where d is the distance from v to w
//! ```
//!
//! Searches alternate between a word that may be on the perimeter, to find farther pairs, and one that may be central,
//! to lower the upper bounds. They end when no word's upper bound exceeds the nearest pair that is kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::index::Component;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Outcome, Search, Stop};

/// A distance, and two words that are so far apart.
pub(super) type FarPair = (u32, [u32; 2]);

/// So many pairs that no other is farther apart, farthest first. `components` are in order of falling size.
pub(super) fn farthest_pairs(
    adjacency: &Adjacency,
    components: &[Component],
    count: usize,
    budget: &Budget,
) -> Result<Vec<FarPair>, Stop> {
    let mut solver = Search::new(adjacency).into_solver();
    let mut bounds = BudgetedVec::filled((0, u32::MAX), adjacency.vertices(), budget)?;
    let mut is_searched = BudgetedVec::filled(false, adjacency.vertices(), budget)?;
    // The top of the heap is the nearest pair that is kept. Once there are enough, only a farther one is wanted.
    let (mut pairs, mut room, mut nearest) = (BinaryHeap::new(), Reservation::default(), 0);
    for component in components {
        if component.size <= nearest as usize + 1 {
            break;
        }
        let mut source = component.first_word;
        for round in 0.. {
            let sources = [source];
            let levels = solver.ask(&sources).within(budget).levels()?;
            let eccentricity = levels.iter().len() as u32 - 1;
            is_searched[source as usize] = true;
            for (distance, level) in (0..eccentricity + 1).zip(levels.iter()).rev() {
                if distance <= nearest {
                    break;
                }
                room.cover(2 * (pairs.len() + level.len()) * size_of::<FarPair>(), budget)?;
                let goals = level.iter().filter(|&&goal| !is_searched[goal as usize]);
                pairs.extend(goals.map(|&goal| (Reverse(distance), [source, goal])));
                (count..pairs.len()).for_each(|_| _ = pairs.pop());
                nearest = pairs.peek().filter(|_| pairs.len() == count).map_or(0, |&(Reverse(distance), _)| distance);
            }
            let (mut outermost, mut innermost) = (None, None);
            for (distance, level) in (0u32..).zip(levels.iter()) {
                for &word in level {
                    let (low, high) = &mut bounds[word as usize];
                    *low = distance.max(eccentricity - distance).max(*low);
                    *high = (eccentricity + distance).min(*high);
                    if *high > nearest && !is_searched[word as usize] {
                        outermost = outermost.max(Some((*high, word)));
                    }
                    if low < high {
                        innermost = innermost.max(Some((Reverse(*low), adjacency.of(word).len(), word)));
                    }
                }
            }
            source = match (outermost, innermost) {
                (None, _) => break,
                (_, Some((.., word))) if round % 2 == 1 => word,
                (Some((_, word)), _) => word,
            };
        }
    }
    Ok(pairs.into_sorted_vec().into_iter().map(|(Reverse(distance), ends)| (distance, ends)).collect())
}

/// A shortest ladder between two words of one component.
pub(super) fn ladder(adjacency: &Adjacency, ends: [u32; 2], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut solver = Search::new(adjacency).bidirectional_if_possible().into_solver();
    match solver.ask(&ends[..1]).to(&ends[1..]).within(budget).path().outcome {
        Outcome::Stopped { reason, .. } => Err(reason),
        ladder => Ok(ladder.found().expect("a search reached one end from the other").to_vec()),
    }
}
