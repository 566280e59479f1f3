//! The moves that a search may make, and what they can never change.

use super::turns::{self, Powers};
use crate::data::permutations::{Cell, Definition, Transform};
use crate::runtime::table::hash;

/// For each track its pieces in order, and the sum of their twists if no move changes it.
pub(super) type Contents = Vec<(Vec<u16>, Option<u16>)>;

/// A puzzle with the moves that count.
pub(super) struct Group {
    pub puzzle: Definition,
    pub names: Vec<String>,
    /// The moves, and their inverses in the same order. A [`Direction`](crate::Direction) picks one list.
    pub turns: [Vec<Transform>; 2],
    pub is_undirected: bool,
    /// Do the moves reverse the first two places, the first three and so on up to all, and do nothing else?
    pub is_pancakes: bool,
    pub tracks: Vec<Track>,
}

/// Places among which pieces travel. No move carries a piece from one track to another.
pub(super) struct Track {
    pub places: Vec<usize>,
    pub orbit: usize,
    /// Does every move leave the sum of the twists here as it is?
    pub keeps_twist: bool,
}

impl Group {
    pub fn new(puzzle: Definition, only: &[String], powers: Powers) -> Result<Self, String> {
        let (names, turns): (Vec<String>, Vec<Transform>) = turns::select(&puzzle, only, powers)?.into_iter().unzip();
        let inverses: Vec<Transform> = turns.iter().map(|turn| puzzle.invert(turn)).collect();
        let mut tracks = Vec::new();
        let mut is_placed = vec![false; puzzle.places()];
        for (number, orbit) in puzzle.orbits.iter().enumerate() {
            for first in orbit.places.clone() {
                let mut places = Vec::new();
                let mut pending = vec![first];
                while let Some(place) = pending.pop() {
                    if !std::mem::replace(&mut is_placed[place], true) {
                        places.push(place);
                        pending.extend(
                            turns.iter().map(|turn| usize::from(turn.sources[place])).filter(|&to| !is_placed[to]),
                        );
                    }
                }
                places.sort_unstable();
                let twist_sum =
                    |turn: &Transform| places.iter().map(|&place| u32::from(turn.twists[place])).sum::<u32>();
                let keeps_twist = turns.iter().all(|turn| twist_sum(turn) % u32::from(orbit.orientations) == 0);
                tracks.extend((!places.is_empty()).then_some(Track { places, orbit: number, keeps_twist }));
            }
        }
        let is_undirected = inverses.iter().all(|inverse| turns.contains(inverse));
        let is_pancakes = are_all_flips(&puzzle, &turns);
        Ok(Self { puzzle, names, turns: [turns, inverses], is_undirected, is_pancakes, tracks })
    }

    /// The number of orientations of the pieces in a track, if it is the same for all.
    pub fn modulus(&self, track: &Track, cells: &[Cell]) -> Option<u16> {
        let modulus = |place: &usize| self.puzzle.orbits[track.orbit].modulus(cells[*place].piece);
        Some(modulus(&track.places[0])).filter(|&first| track.places.iter().all(|place| modulus(place) == first))
    }

    pub fn contents(&self, cells: &[Cell]) -> Contents {
        let contents = self.tracks.iter().map(|track| {
            let mut pieces: Vec<u16> = track.places.iter().map(|&place| cells[place].piece).collect();
            pieces.sort_unstable();
            let sum = |modulus| track.places.iter().fold(0, |sum, &place| (sum + cells[place].twist) % modulus);
            (pieces, self.modulus(track, cells).filter(|_| track.keeps_twist).map(sum))
        });
        contents.collect()
    }

    /// A number that is the same for any two states with a path between them. Beside the tracks' contents it holds
    /// their parities, less whatever mix of parities the moves can make.
    pub fn invariant(&self, cells: &[Cell]) -> u64 {
        let contents = self.contents(cells);
        let has_parity = |(_, (pieces, _)): &(&Track, &(Vec<u16>, _))| {
            pieces.len() > 1 && pieces.windows(2).all(|pair| pair[0] != pair[1])
        };
        let tracks: Vec<&Track> =
            self.tracks.iter().zip(&contents).filter(has_parity).map(|(track, _)| track).take(64).collect();
        let parities = |piece_at: &dyn Fn(usize) -> u16| {
            tracks
                .iter()
                .fold(0u64, |bits, track| bits << 1 | parity(track.places.iter().map(|&place| piece_at(place))))
        };
        let reduce = |basis: &[u64], bits: u64| basis.iter().fold(bits, |bits, &row| bits.min(bits ^ row));
        let mut basis = Vec::new();
        for turn in &self.turns[0] {
            basis.extend(Some(reduce(&basis, parities(&|place| turn.sources[place]))).filter(|&row| row != 0));
        }
        hash((reduce(&basis, parities(&|place| cells[place].piece)), &contents))
    }
}

fn are_all_flips(puzzle: &Definition, turns: &[Transform]) -> bool {
    let mut has_flip = vec![false; puzzle.places()];
    let mut is_flip = |turn: &Transform| {
        let Some(last) = turn.sources.first().map(|&source| usize::from(source)) else { return false };
        has_flip[last] = true;
        turn.sources.iter().map(|&source| usize::from(source)).eq((0..=last).rev().chain(last + 1..puzzle.places()))
    };
    puzzle.orbits.iter().all(|orbit| orbit.orientations == 1)
        && turns.iter().all(&mut is_flip)
        && has_flip.iter().skip(1).all(|&has| has)
}

/// 1 if sorting these different numbers takes an odd number of swaps.
fn parity(numbers: impl Iterator<Item = u16>) -> u64 {
    let mut sorted: Vec<(u16, usize)> = numbers.zip(0..).collect();
    sorted.sort_unstable();
    let mut swaps = 0;
    for i in 0..sorted.len() {
        while sorted[i].1 != i {
            let home = sorted[i].1;
            sorted.swap(i, home);
            swaps += 1;
        }
    }
    swaps % 2
}
