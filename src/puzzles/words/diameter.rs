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
use crate::search::bfs::{Bfs, Problem};
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::side::{Keep, Storage};
use crate::{Budget, Stop};

/// A longest of all shortest ladders. `components` are in order of falling size.
pub(super) fn longest_ladder(
    adjacency: &Adjacency,
    components: &[Component],
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let dead = DeadSet::default();
    let graph = Graph::new(adjacency, None, &dead);
    let mut bfs = Bfs::new(Storage::MANY_QUERIES);
    let mut bounds = BudgetedVec::filled((0, u32::MAX), adjacency.vertices(), budget)?;
    let mut longest = vec![0];
    for component in components {
        if component.size <= longest.len() {
            break;
        }
        let mut source = component.first_word;
        for round in 0.. {
            let sources = [source];
            let problem = Problem::flood(graph, &sources, Keep::Levels);
            let begun = bfs.begin(&problem, budget)?;
            bfs.finish(begun, &problem, None, budget)?;
            // The last level of a flood is empty.
            let eccentricity = bfs.forward.depth() - 1;
            if eccentricity as usize >= longest.len() {
                bfs.path.clear();
                bfs.path.extend(bfs.forward.level(eccentricity).iter().min().copied().as_slice(), budget)?;
                bfs.complete_path(&graph, (eccentricity, 0), budget)?;
                longest = bfs.path.to_vec();
            }
            let (mut outermost, mut innermost) = (None, None);
            for distance in 0..=eccentricity {
                for &word in bfs.forward.level(distance) {
                    let (low, high) = &mut bounds[word as usize];
                    *low = distance.max(eccentricity - distance).max(*low);
                    *high = (eccentricity + distance).min(*high);
                    if *high as usize >= longest.len() {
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
    Ok(longest)
}
