//! What a permutation puzzle is: places, the pieces in them, and named rearrangements.

use std::collections::HashSet;
use std::ops::Range;

use crate::formats::{quoted, refuse};

pub(super) const MAX_PLACES: usize = 1024;
pub(super) const MAX_MOVES: usize = 1024;

/// A piece, numbered within its orbit, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub piece: u16,
    pub twist: u16,
}

/// Places whose pieces are of one type, such as a cube's corners.
#[derive(Clone, Debug)]
pub(super) struct Orbit {
    pub places: Range<usize>,
    pub orientations: u16,
    /// For each piece, how many of its orientations can be told apart.
    pub moduli: Vec<u16>,
}

/// A rearrangement: place `i` takes the piece from `sources[i]`, and turns it by `twists[i]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Transform {
    pub sources: Vec<u16>,
    pub twists: Vec<u16>,
}

impl Transform {
    pub fn plain(sources: impl IntoIterator<Item = usize>) -> Self {
        let sources: Vec<u16> = sources.into_iter().map(|source| source as u16).collect();
        Self { twists: vec![0; sources.len()], sources }
    }

    pub fn touches(&self, place: usize) -> bool {
        usize::from(self.sources[place]) != place || self.twists[place] != 0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub orbits: Vec<Orbit>,
    /// The solved state of a puzzle with orientations. Without one, states are lists of labels.
    pub solved: Option<Vec<Cell>>,
    /// Every move that has a name.
    pub named: Vec<(String, Transform)>,
}

impl Definition {
    pub fn plain(places: usize, named: Vec<(String, Transform)>) -> Self {
        Self { orbits: vec![Orbit { places: 0..places, orientations: 1, moduli: Vec::new() }], solved: None, named }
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

    /// The rule that every faster form of a move must agree with.
    pub fn apply(&self, cells: &[Cell], transform: &Transform) -> Vec<Cell> {
        let moved = self.each_place().map(|(place, orbit)| {
            let Cell { piece, twist } = cells[usize::from(transform.sources[place])];
            Cell { piece, twist: (twist + transform.twists[place]) % orbit.modulus(piece) }
        });
        moved.collect()
    }

    /// The moves that a search may make: those named in `only` or else all, each with the powers that count as one.
    pub fn turns(&self, only: &[String], powers: Powers) -> Result<Vec<(String, Transform)>, String> {
        let chosen = |name: &String| {
            let exact = self.named.iter().find(|(own, _)| own == name).map(|found| (found, 1));
            // `U2` picks the powers of a double turn.
            let multiple =
                self.named.iter().find_map(|found| Some((found, name.strip_prefix(&found.0)?.parse().ok()?)));
            exact.or(multiple.filter(|&(_, step)| powers.has_amounts() && (1..1000).contains(&step))).ok_or_else(|| {
                let names: Vec<&str> = self.named.iter().map(|(name, _)| name.as_str()).collect();
                format!("--only names {}, but the moves are {}", quoted(name), quoted(&names.join(" ")))
            })
        };
        let families: Vec<_> = match only {
            [] => self.named.iter().map(|found| (found, 1)).collect(),
            _ => only.iter().map(chosen).collect::<Result<_, _>>()?,
        };
        let mut turns = Vec::new();
        for &((name, base), step) in &families {
            let unit = self.power(base, step);
            let spell =
                |times: i64, mark| if times == 1 { format!("{name}{mark}") } else { format!("{name}{times}{mark}") };
            if powers == Powers::All {
                let every = std::iter::successors(Some(unit.clone()), |last| Some(self.compose(last, &unit)));
                let identity = self.identity();
                let every: Vec<_> = every.take_while(|power| *power != identity).take(MAX_MOVES + 1).collect();
                let order = every.len() as i64 + 1;
                let name = |times: i64| {
                    if times * 2 <= order { spell(times * step, "") } else { spell((order - times) * step, "'") }
                };
                turns.extend((1..).map(name).zip(every));
            } else {
                turns.push((spell(step, ""), unit.clone()));
                turns.extend((powers != Powers::One).then(|| (spell(step, "'"), self.invert(&unit))));
            }
            if turns.len() > 4 * MAX_MOVES {
                break;
            }
        }
        // Where one move has two names, the one that the rules give it wins over a made-up power.
        let own_names: HashSet<&Transform> =
            families.iter().filter(|family| family.1 == 1).map(|family| &family.0.1).collect();
        let is_given = |name: &String| families.iter().any(|family| family.0.0 == *name);
        let mut seen = HashSet::from([self.identity()]);
        turns.retain(|(name, turn)| {
            (powers.has_amounts() || is_given(name) || !own_names.contains(turn)) && seen.insert(turn.clone())
        });
        if turns.len() > MAX_MOVES {
            refuse!(
                "the puzzle has more than {MAX_MOVES} moves, counting powers; choose some with --only, or use --metric quarter"
            );
        }
        Ok(turns)
    }
}

impl Orbit {
    #[inline]
    pub fn modulus(&self, piece: u16) -> u16 {
        self.moduli.get(usize::from(piece)).copied().unwrap_or(self.orientations)
    }
}

/// Which powers of a named move count as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Powers {
    One,
    OneAndInverse,
    Quarter,
    All,
}

impl Powers {
    fn has_amounts(self) -> bool {
        matches!(self, Self::Quarter | Self::All)
    }
}
