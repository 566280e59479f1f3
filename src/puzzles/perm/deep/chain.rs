//! A stabiliser chain (Sims, in Knuth's form), which tells whether a permutation is a product of some others.
//!
//! Level `k` is the subgroup that fixes the points below `k`. For each point to which it can take `k`, it keeps one
//! element that does. Dividing a permutation by those, level by level, leaves the identity only if it is in the group.

use super::points::{Permutation, Points, after, identity, inverse};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// It covers only the tracks whose points all differ in colour, so it may pass a position that has no solution.
pub(super) struct Chain {
    levels: Vec<Level>,
    reservation: Reservation,
}

#[derive(Clone, Default)]
struct Level {
    generators: Vec<Permutation>,
    /// By the image of its point: the element, and its inverse. The identity is left out.
    cosets: Vec<(u16, Permutation, Permutation)>,
}

enum Step {
    /// Make this an element of a level's group.
    Include(usize, Permutation),
    /// Keep this for its coset, or else pass on what it differs by from the one that is kept.
    Place(usize, Permutation),
}

impl Chain {
    pub fn new(points: &Points, moves: &[Permutation], budget: &Budget) -> Result<Self, Stop> {
        let mut chain = Self { levels: vec![Level::default(); points.len()], reservation: Reservation::default() };
        let mut steps =
            Vec::from_iter(moves.iter().map(|turn| Step::Include(0, distinct_part(points, |at, _| turn[at]))));
        let (mut kept, mut turns) = (0, 0..);
        while let Some(step) = steps.pop() {
            budget.check_at(turns.next().unwrap_or(0) * 33)?;
            kept += chain.take(step, &mut steps);
            chain.reservation.cover((kept + steps.len()) * (2 * points.len() + 48), budget)?;
        }
        Ok(chain)
    }

    /// Might the moves solve a position of these colours?
    pub fn admits(&self, points: &Points, colours: &[u16]) -> bool {
        self.contains(0, distinct_part(points, |at, shift| colours[at] + shift))
    }

    /// The logarithm of the number of its permutations.
    pub fn log_order(&self) -> f64 {
        self.levels.iter().map(|level| (level.cosets.len() as f64).ln_1p()).sum()
    }

    /// Adds what follows from a step to `steps`, and returns how many more permutations the chain holds.
    fn take(&mut self, step: Step, steps: &mut Vec<Step>) -> usize {
        match step {
            Step::Include(level, element) if self.contains(level, element.clone()) => 0,
            Step::Include(level, element) => {
                let Level { generators, cosets } = &mut self.levels[level];
                steps.extend(cosets.iter().map(|coset| Step::Place(level, after(&element, &coset.1))));
                steps.push(Step::Place(level, element.clone()));
                generators.push(element);
                1
            }
            Step::Place(level, element) => match self.divide(level, &element) {
                Some(rest) => {
                    steps.push(Step::Include(level + 1, rest));
                    0
                }
                None => {
                    let Level { generators, cosets } = &mut self.levels[level];
                    steps.extend(generators.iter().map(|generator| Step::Place(level, after(generator, &element))));
                    cosets.push((element[level], element.clone(), inverse(&element)));
                    2
                }
            },
        }
    }

    /// What is left of an element once it fixes the level's point, if the level has its coset.
    fn divide(&self, level: usize, element: &[u16]) -> Option<Permutation> {
        if usize::from(element[level]) == level {
            return Some(element.to_vec());
        }
        let (.., inverse) = self.levels[level].cosets.iter().find(|coset| coset.0 == element[level])?;
        Some(after(inverse, element))
    }

    fn contains(&self, first_level: usize, element: Permutation) -> bool {
        let divide = |rest: Permutation, level: usize| match usize::from(rest[level]) == level {
            true => Some(rest),
            false => self.divide(level, &rest),
        };
        (first_level..self.levels.len()).try_fold(element, divide).is_some()
    }
}

/// A permutation of the tracks whose points all differ. `image` takes a point, and what turns its colour into a point.
fn distinct_part(points: &Points, image: impl Fn(usize, u16) -> u16) -> Permutation {
    let mut part = identity(points.len());
    for place in points.places.iter().filter(|place| place.colours.len() == place.track.len()) {
        let shift = (place.track.start - place.colours.start) as u16;
        place.points.clone().for_each(|point| part[point] = image(point, shift));
    }
    part
}
