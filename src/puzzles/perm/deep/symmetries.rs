//! Finds a puzzle's symmetries, mirrors too, from its moves alone.
//!
//! A symmetry is a permutation of points that turns each move into a move, and the goal into itself with other colours.
//! The search chooses an image for each generator in turn. Once all have one, the image of one point decides those of all
//! the points that it can reach.

use std::collections::{HashMap, HashSet};

use super::points::{Permutation, Points, after, identity, inverse};
use crate::runtime::lots::mix;
use crate::{Budget, Stop};

/// Those of a dodecahedron.
const MOST_SYMMETRIES: usize = 120;
/// The search gives up after looking at about so many points. Any group that it has by then will do.
const EFFORT: usize = 1 << 23;
const UNKNOWN: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Symmetry {
    /// The image of each point, and of each colour.
    pub points: Permutation,
    pub colours: Permutation,
}

impl Symmetry {
    /// Does it turn the first position into one that shows the same `shades` as the second?
    pub fn takes(&self, from: &[u16], to: &[u16], shades: &[u16]) -> bool {
        let shade = |colours: &[u16], at: u16| shades[usize::from(colours[usize::from(at)])];
        from.iter().zip(&self.points).all(|(&colour, &image)| shade(to, image) == shade(&self.colours, colour))
    }

    fn then(&self, next: &Self) -> Self {
        Self { points: after(&next.points, &self.points), colours: after(&next.colours, &self.colours) }
    }
}

/// A group of symmetries, with the identity first. No two act alike on the moves.
pub(super) fn find(points: &Points, moves: &[Permutation], budget: &Budget) -> Result<Vec<Symmetry>, Stop> {
    let same = Symmetry { points: identity(points.len()), colours: identity(points.turned.len()) };
    let mut search = Search {
        points,
        moves,
        numbers: moves.iter().enumerate().rev().map(|(number, turn)| (&turn[..], number)).collect(),
        generators: generators(moves),
        found: Vec::new(),
        group: vec![same],
        actions: HashSet::new(),
        effort: if budget.forced().symmetry == Some(false) { EFFORT } else { 0 },
        budget,
    };
    search.actions.extend(search.action(&search.group[0], &search.generators));
    search.choose(&mut Vec::new())?;
    Ok(search.group)
}

/// The moves that are no power of an earlier one.
fn generators(moves: &[Permutation]) -> Vec<usize> {
    let (mut powers, mut generators) = (HashSet::new(), Vec::new());
    for (number, turn) in moves.iter().enumerate() {
        if !powers.contains(turn) {
            powers.extend(std::iter::successors(Some(turn.clone()), |power| Some(after(power, turn))).take(16));
            generators.push(number);
        }
    }
    generators
}

struct Search<'a> {
    points: &'a Points,
    moves: &'a [Permutation],
    numbers: HashMap<&'a [u16], usize>,
    generators: Vec<usize>,
    /// The symmetries that generate `group`, and what each of its members makes of the generators.
    found: Vec<Symmetry>,
    group: Vec<Symmetry>,
    actions: HashSet<Vec<usize>>,
    effort: usize,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Tries each image for the next generator. Products of two must keep the lengths of their cycles.
    fn choose(&mut self, images: &mut Vec<usize>) -> Result<(), Stop> {
        self.budget.check()?;
        let Some(&generator) = self.generators.get(images.len()) else {
            let unknown =
                Symmetry { points: vec![UNKNOWN; self.points.len()], colours: vec![UNKNOWN; self.points.turned.len()] };
            if !self.actions.contains(images)
                && let Some(symmetry) = self.complete(unknown, images)
            {
                self.add(symmetry);
            }
            return Ok(());
        };
        let wanted =
            Vec::from_iter(self.generators[..images.len()].iter().map(|&before| self.cycles(before, generator)));
        let alone = cycle_lengths(&self.moves[generator]);
        for image in 0..self.moves.len() {
            self.effort += self.points.len() * (images.len() + 2);
            let fits = |(&before, &wanted): (&usize, &u64)| before != image && self.cycles(before, image) == wanted;
            if self.effort < EFFORT
                && cycle_lengths(&self.moves[image]) == alone
                && images.iter().zip(&wanted).all(fits)
            {
                images.push(image);
                self.choose(images)?;
                images.pop();
            }
        }
        Ok(())
    }

    fn cycles(&self, first: usize, second: usize) -> u64 {
        cycle_lengths(&after(&self.moves[first], &self.moves[second]))
    }

    /// Gives an image to every point that has none, so that the generators become `images`.
    fn complete(&mut self, partial: Symmetry, images: &[usize]) -> Option<Symmetry> {
        let Some(point) = partial.points.iter().position(|&image| image == UNKNOWN) else { return Some(partial) };
        (0..self.points.len() as u16).filter(|image| !partial.points.contains(image)).find_map(|image| {
            self.effort += 4 * self.points.len();
            let extended = (self.effort < EFFORT).then(|| self.spread(partial.clone(), (point, image), images))??;
            self.complete(extended, images)
        })
    }

    /// Follows the generators from one point and its image. `None` if that leads to a conflict.
    fn spread(&self, mut partial: Symmetry, first: (usize, u16), images: &[usize]) -> Option<Symmetry> {
        let (mut pending, goal) = (vec![first], &self.points.goal);
        while let Some((point, image)) = pending.pop() {
            if assign(&mut partial.points, point, image)? {
                assign(&mut partial.colours, goal[point].into(), goal[usize::from(image)])?;
                let pairs = self.generators.iter().zip(images);
                pending.extend(
                    pairs.map(|(&own, &its)| (self.moves[own][point].into(), self.moves[its][usize::from(image)])),
                );
            }
        }
        Some(partial)
    }

    /// What a symmetry makes of these moves, if each becomes a move.
    fn action(&self, symmetry: &Symmetry, moves: &[usize]) -> Option<Vec<usize>> {
        let back = inverse(&symmetry.points);
        let image = |&number: &usize| after(&after(&symmetry.points, &self.moves[number]), &back);
        moves.iter().map(|number| self.numbers.get(&image(number)[..]).copied()).collect()
    }

    /// Grows the group by a symmetry, unless that is none after all or would make the group too large.
    fn add(&mut self, symmetry: Symmetry) {
        self.effort += self.points.len() * self.moves.len();
        if self.action(&symmetry, &Vec::from_iter(0..self.moves.len())).is_none() {
            return;
        }
        let (mut group, mut actions, mut next) = (self.group.clone(), self.actions.clone(), 0);
        while next < group.len() {
            for factor in self.found.iter().chain([&symmetry]) {
                let product = group[next].then(factor);
                let action = self.action(&product, &self.generators).expect("each factor keeps the moves");
                group.extend(actions.insert(action).then_some(product));
                self.effort += 3 * self.points.len() * self.generators.len();
            }
            if group.len() > MOST_SYMMETRIES {
                return;
            }
            next += 1;
        }
        self.found.push(symmetry);
        (self.group, self.actions) = (group, actions);
    }
}

/// Sets one image of a permutation, and says whether it is new. `None` if it conflicts with those that are set.
fn assign(partial: &mut [u16], from: usize, to: u16) -> Option<bool> {
    let is_new = partial[from] == UNKNOWN && !partial.contains(&to);
    partial[from] = if is_new { to } else { partial[from] };
    (partial[from] == to).then_some(is_new)
}

/// A hash of them that ignores their order.
pub(super) fn cycle_lengths(permutation: &[u16]) -> u64 {
    let mut is_seen = vec![false; permutation.len()];
    let length = |first: usize| {
        let cycle = std::iter::successors(Some(first), |&point| Some(permutation[point].into()));
        cycle.take_while(|&point| !std::mem::replace(&mut is_seen[point], true)).count() as u64
    };
    (0..permutation.len()).map(length).map(mix).fold(0, u64::wrapping_add)
}
