//! The exact diameter from a few searches, by bounding eccentricities (Takes and Kosters).
//!
//! A word's eccentricity is its greatest distance to another. One search from `v` bounds it for every word `w`:
//!
//! ```text
//! max(d, ecc(v) - d)  <=  ecc(w)  <=  ecc(v) + d        where d is the distance from v to w
//! ```
//!
//! Searches alternate between a word that may be on the perimeter, to lengthen the best ladder, and one that may be central,
//! to lower the upper bounds. They end when no word's upper bound exceeds the best ladder.

use std::cmp::Reverse;

use super::index::Component;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Outcome, Search, Stop};

/// A longest of all shortest ladders. `components` are in order of falling size.
pub(super) fn longest_ladder(
    adjacency: &Adjacency,
    components: &[Component],
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let mut solver = Search::new(adjacency).bidirectional_if_possible().into_solver();
    let mut bounds = BudgetedVec::filled((0, u32::MAX), adjacency.vertices(), budget)?;
    let (mut diameter, mut ends) = (0, [0, 0]);
    for component in components {
        if component.size <= diameter as usize + 1 {
            break;
        }
        let mut source = component.first_word;
        for round in 0.. {
            let sources = [source];
            let levels = solver.ask(&sources).within(budget).levels()?;
            let eccentricity = levels.iter().len() as u32 - 1;
            if let Some(&farthest) =
                levels.iter().next_back().filter(|_| eccentricity > diameter).and_then(|last| last.iter().min())
            {
                (diameter, ends) = (eccentricity, [source, farthest]);
            }
            let (mut outermost, mut innermost) = (None, None);
            for (distance, level) in (0u32..).zip(levels.iter()) {
                for &word in level {
                    let (low, high) = &mut bounds[word as usize];
                    *low = distance.max(eccentricity - distance).max(*low);
                    *high = (eccentricity + distance).min(*high);
                    if *high > diameter {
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
    match solver.ask(&ends[..1]).to(&ends[1..]).within(budget).path().outcome {
        Outcome::Stopped { reason, .. } => Err(reason),
        ladder => Ok(ladder.found().expect("a search reached one end from the other").to_vec()),
    }
}
