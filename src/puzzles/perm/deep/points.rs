//! A puzzle as permutations of *points*, and a position as a *colour* on each point.
//!
//! A place has a point for each way that its piece can be turned, as a corner has three stickers. Points that look alike
//! have one colour. Colours are numbered in the order in which the goal shows them, so all goals with different pieces
//! give the same `Points`, and share a table.

use std::ops::Range;

use crate::data::permutations::{Cell, Transform};
use crate::puzzles::perm::group::Group;

/// Point `i` takes the colour of point `permutation[i]`.
pub(super) type Permutation = Vec<u16>;

/// A place's *content* is the colour of its first point, counted from its track's first, and must fit in a byte.
const MAX_COLOURS: usize = 256;
pub(super) const MAX_PLACES: usize = 256;
const MAX_POINTS: usize = 2048;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Points {
    /// Those that can change, track by track.
    pub places: Vec<Place>,
    /// The colour of each point in the goal.
    pub goal: Vec<u16>,
    /// For each colour, the next one round its piece.
    pub turned: Vec<u16>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// Its number in the puzzle.
    pub number: usize,
    pub points: Range<usize>,
    /// The colours and the points of its whole track.
    pub colours: Range<usize>,
    pub track: Range<usize>,
}

impl Points {
    /// `None` if the puzzle is too large, or has nothing that can change.
    pub fn new(group: &Group, goal: &[Cell]) -> Option<Self> {
        let mut all = Self { places: Vec::new(), goal: Vec::new(), turned: Vec::new() };
        for track in &group.tracks {
            let modulus = |place: usize| usize::from(group.puzzle.orbits[track.orbit].modulus(goal[place].piece));
            let is_whole = |twists: &usize| track.places.iter().all(|&place| twists.is_multiple_of(modulus(place)));
            let twists = (1..=MAX_COLOURS).find(is_whole)?;
            let is_plain = twists == 1 && track.places.iter().all(|&place| goal[place] == goal[track.places[0]]);
            if is_plain || !group.turns[0].iter().any(|turn| turn.touches(track.places[0])) {
                continue;
            }
            let (first_point, first_colour) = (all.goal.len(), all.turned.len());
            for (at, &place) in track.places.iter().enumerate() {
                let first = track.places.iter().position(|&own| goal[own].piece == goal[place].piece)?;
                let (modulus, next) = (modulus(place), all.turned.len());
                let base = if first == at { next } else { all.goal[first_point + first * twists].into() };
                all.turned.extend((1..=modulus).filter(|_| first == at).map(|twist| (next + twist % modulus) as u16));
                let twist = usize::from(goal[place].twist) + modulus - usize::from(goal[track.places[first]].twist);
                all.goal.extend((twist..twist + twists).map(|twist| (base + twist % modulus) as u16));
            }
            let (colours, whole) = (first_colour..all.turned.len(), first_point..all.goal.len());
            if colours.len() > MAX_COLOURS || whole.end > MAX_POINTS {
                return None;
            }
            all.places.extend(track.places.iter().zip(whole.clone().step_by(twists)).map(|(&number, first)| Place {
                number,
                points: first..first + twists,
                colours: colours.clone(),
                track: whole.clone(),
            }));
        }
        (1..=MAX_PLACES).contains(&all.places.len()).then_some(all)
    }

    pub fn len(&self) -> usize {
        self.goal.len()
    }

    /// Has each point a colour of its own? A position is then a permutation, and has an inverse.
    pub fn are_distinct(&self) -> bool {
        self.turned.len() == self.len()
    }

    /// The place that a move fills `place` from, and the twist that it adds.
    pub fn source(&self, turn: &Transform, place: &Place) -> (usize, usize) {
        let source = self.places.iter().position(|own| own.number == usize::from(turn.sources[place.number]));
        (source.expect("pieces stay in their track"), usize::from(turn.twists[place.number]) % place.points.len())
    }

    pub fn permutation(&self, turn: &Transform) -> Permutation {
        let sources = self.places.iter().flat_map(|place| {
            let (source, twist) = self.source(turn, place);
            self.places[source].points.clone().cycle().skip(twist).take(place.points.len())
        });
        sources.map(|point| point as u16).collect()
    }

    /// The content of each place, where the pieces are `cells` and belong as in `goal`. `None` if a piece has no home.
    pub fn contents(&self, cells: &[Cell], goal: &[Cell]) -> Option<Vec<u8>> {
        let content = |place: &Place| {
            let Cell { piece, twist } = cells[place.number];
            let home = self.places.iter().find(|own| own.track == place.track && goal[own.number].piece == piece)?;
            let twist = usize::from(twist) + home.points.len() - usize::from(goal[home.number].twist);
            Some((usize::from(self.goal[home.points.start + twist % home.points.len()]) - place.colours.start) as u8)
        };
        self.places.iter().map(content).collect()
    }

    pub fn goal_contents(&self) -> Vec<u8> {
        self.places
            .iter()
            .map(|place| (usize::from(self.goal[place.points.start]) - place.colours.start) as u8)
            .collect()
    }

    /// The colours of a place's points and on round its piece, without end.
    pub fn round(&self, place: &Place, content: usize) -> impl Iterator<Item = u16> {
        let first = (place.colours.start + content) as u16;
        std::iter::successors(Some(first), |&colour| Some(self.turned[usize::from(colour)]))
    }

    /// The colour of each point.
    pub fn colours(&self, contents: &[u8]) -> Vec<u16> {
        let places = self.places.iter().zip(contents);
        places.flat_map(|(place, &content)| self.round(place, content.into()).take(place.points.len())).collect()
    }
}

/// The colours, or the permutation, after a further move.
pub(super) fn after(before: &[u16], turn: &[u16]) -> Permutation {
    turn.iter().map(|&source| before[usize::from(source)]).collect()
}

pub(super) fn inverse(permutation: &[u16]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    (0..).zip(permutation).for_each(|(point, &source)| inverse[usize::from(source)] = point);
    inverse
}

pub(super) fn identity(points: usize) -> Permutation {
    (0..points as u16).collect()
}
