//! What a permutation puzzle is: places, the pieces in them, and named rearrangements.

use std::ops::Range;

use crate::data::error::refuse;
use crate::data::messages::quoted;

pub(crate) const MAX_PLACES: usize = 1024;
pub(crate) const MAX_MOVES: usize = 1024;
#[cfg(feature = "puzzles")]
pub(crate) const MAX_ORIENTATIONS: u16 = 256;

/// A piece, numbered within its orbit, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub piece: u16,
    pub twist: u16,
}

/// Places whose pieces are of one type, such as a cube's corners.
#[derive(Clone, Debug)]
pub(crate) struct Orbit {
    pub places: Range<usize>,
    pub orientations: u16,
    /// For each piece, how many of its orientations can be told apart.
    pub moduli: Vec<u16>,
}

/// A rearrangement: place `i` takes the piece from `sources[i]`, and turns it by `twists[i]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    pub sources: Vec<u16>,
    pub twists: Vec<u16>,
}

impl Transform {
    /// A rearrangement that turns no piece.
    pub fn plain(sources: impl IntoIterator<Item = usize>) -> Self {
        let sources: Vec<u16> = sources.into_iter().map(|source| source as u16).collect();
        Self { twists: vec![0; sources.len()], sources }
    }

    pub fn touches(&self, place: usize) -> bool {
        usize::from(self.sources[place]) != place || self.twists[place] != 0
    }
}

/// What a file calls an orbit, and each of its pieces.
#[cfg(feature = "puzzles")]
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub name: String,
    /// In order, from 0.
    pub numbers: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Definition {
    pub orbits: Vec<Orbit>,
    /// The solved state of a puzzle with orientations. Without one, states are lists of labels.
    pub solved: Option<Vec<Cell>>,
    /// Every move that has a name.
    pub named: Vec<(String, Transform)>,
    /// The names of those that turn the whole puzzle, which are for scrambles only.
    pub rotations: Vec<String>,
    /// Those that are searched only if they are asked for.
    pub aliases: Vec<String>,
    /// One for each orbit, if they have names.
    #[cfg(feature = "puzzles")]
    pub sets: Vec<Set>,
    /// Is it one of the two built-in cubes?
    pub is_cube: bool,
}

impl Definition {
    /// A puzzle of one orbit, whose pieces have no orientation.
    pub fn plain(places: usize, named: Vec<(String, Transform)>) -> Self {
        Self {
            orbits: vec![Orbit { places: 0..places, orientations: 1, moduli: Vec::new() }],
            named,
            ..Self::default()
        }
    }

    /// The moves that a search makes, unless it is given a choice of them.
    pub fn searched(&self) -> impl Iterator<Item = &(String, Transform)> {
        self.named.iter().filter(|(name, _)| !self.rotations.contains(name) && !self.aliases.contains(name))
    }

    pub fn places(&self) -> usize {
        self.orbits.last().map_or(0, |orbit| orbit.places.end)
    }

    /// Each place with its orbit.
    pub fn each_place(&self) -> impl Iterator<Item = (usize, &Orbit)> {
        self.orbits.iter().flat_map(|orbit| orbit.places.clone().map(move |place| (place, orbit)))
    }

    pub fn identity(&self) -> Transform {
        Transform::plain(0..self.places())
    }

    /// `first`, then `second`.
    pub fn compose(&self, first: &Transform, second: &Transform) -> Transform {
        let both = self.each_place().map(|(place, orbit)| {
            let via = usize::from(second.sources[place]);
            (first.sources[via], (first.twists[via] + second.twists[place]) % orbit.orientations)
        });
        let (sources, twists) = both.unzip();
        Transform { sources, twists }
    }

    pub fn invert(&self, transform: &Transform) -> Transform {
        let mut inverse = self.identity();
        for (place, orbit) in self.each_place() {
            let source = usize::from(transform.sources[place]);
            inverse.sources[source] = place as u16;
            inverse.twists[source] = (orbit.orientations - transform.twists[place]) % orbit.orientations;
        }
        inverse
    }

    pub fn power(&self, transform: &Transform, exponent: i64) -> Transform {
        let base = if exponent < 0 { self.invert(transform) } else { transform.clone() };
        let times = exponent.unsigned_abs();
        (0..u64::BITS - times.leading_zeros()).rfold(self.identity(), |so_far, bit| {
            let squared = self.compose(&so_far, &so_far);
            if times >> bit & 1 == 1 { self.compose(&squared, &base) } else { squared }
        })
    }

    /// Makes a move. This is the plain version, which the faster ones must agree with.
    pub fn apply(&self, cells: &[Cell], transform: &Transform) -> Vec<Cell> {
        let moved = self.each_place().map(|(place, orbit)| {
            let Cell { piece, twist } = cells[usize::from(transform.sources[place])];
            Cell { piece, twist: (twist + transform.twists[place]) % orbit.modulus(piece) }
        });
        moved.collect()
    }
}

impl Orbit {
    #[inline]
    pub fn modulus(&self, piece: u16) -> u16 {
        self.moduli.get(usize::from(piece)).copied().unwrap_or(self.orientations)
    }
}

pub(crate) fn check_permutation(sources: &[usize], places: usize, what: &str) -> Result<(), String> {
    if sources.len() != places {
        refuse!("{what} has {} places, but the puzzle has {places} there", sources.len());
    }
    let mut sorted = sources.to_vec();
    sorted.sort_unstable();
    if !sorted.into_iter().eq(0..places) {
        refuse!("{what} is not a permutation: it must hold each of 0 to {} once", places.saturating_sub(1));
    }
    Ok(())
}

/// The puzzle of these named permutations. It stops at the first that is bad or could not be read.
pub(crate) fn generators(
    moves: impl Iterator<Item = Result<(String, Vec<usize>), String>>,
) -> Result<Definition, String> {
    let (mut named, mut places) = (Vec::new(), None);
    for entry in moves {
        let (name, sources) = entry?;
        let what = format!("move {}", quoted(&name));
        let places = *places.get_or_insert(sources.len());
        if !(1..=MAX_PLACES).contains(&places) {
            refuse!("{what} has {places} places, but a puzzle has 1 to {MAX_PLACES}");
        }
        check_permutation(&sources, places, &what)?;
        named.push((name, Transform::plain(sources)));
    }
    Ok(Definition::plain(places.unwrap_or(0), named))
}
