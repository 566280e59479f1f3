//! The permutation puzzles that have names.

use crate::data::permutations::{Cell, Definition, Orbit, Transform};
use crate::data::refuse;

/// Puzzles that come in any size.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Pancake,
    /// Rotate left, rotate right, and reverse so many at the front.
    Rotating {
        reversed: usize,
    },
}

impl Line {
    pub fn of_size(self, places: usize) -> Result<Definition, String> {
        let reverse = |front: usize| Transform::plain((0..front).rev().chain(front..places));
        let rotate = |by: usize| Transform::plain((0..places).map(|place| (place + by) % places));
        let named = match self {
            Self::Pancake => (2..=places).map(|flipped| (flipped.to_string(), reverse(flipped))).collect(),
            Self::Rotating { reversed } if places < reversed => {
                refuse!("these rules need at least {reversed} pieces, not {places}")
            }
            Self::Rotating { reversed } => {
                vec![("L".into(), rotate(1)), ("R".into(), rotate(places - 1)), ("X".into(), reverse(reversed))]
            }
        };
        Ok(Definition::plain(places, named))
    }
}

/// A clockwise quarter turn carries each piece to the next place of its cycle.
struct Face {
    name: &'static str,
    corners: [usize; 4],
    edges: [usize; 4],
    /// Turns of U and D twist no corner, and only turns of F and B flip edges.
    twists_corners: bool,
    flips_edges: bool,
}

/// Corners are URF, UFL, ULB, UBR, DFR, DLF, DBL, DRB. Edges are UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR.
const FACES: [Face; 6] = [
    Face { name: "U", corners: [0, 1, 2, 3], edges: [0, 1, 2, 3], twists_corners: false, flips_edges: false },
    Face { name: "R", corners: [0, 3, 7, 4], edges: [0, 11, 4, 8], twists_corners: true, flips_edges: false },
    Face { name: "F", corners: [1, 0, 4, 5], edges: [1, 8, 5, 9], twists_corners: true, flips_edges: true },
    Face { name: "D", corners: [4, 7, 6, 5], edges: [4, 7, 6, 5], twists_corners: false, flips_edges: false },
    Face { name: "L", corners: [2, 1, 5, 6], edges: [2, 9, 6, 10], twists_corners: true, flips_edges: false },
    Face { name: "B", corners: [3, 2, 6, 7], edges: [3, 10, 7, 11], twists_corners: true, flips_edges: true },
];

/// The 3×3×3 cube, or without edges the 2×2×2, which holds one corner still and so turns only U, R and F.
pub(super) fn cube(with_edges: bool) -> Definition {
    let mut orbits = vec![Orbit { places: 0..8, orientations: 3, moduli: Vec::new() }];
    orbits.extend(with_edges.then(|| Orbit { places: 8..20, orientations: 2, moduli: Vec::new() }));
    let solved: Vec<Cell> =
        orbits.iter().flat_map(|orbit| 0..orbit.places.len() as u16).map(|piece| Cell { piece, twist: 0 }).collect();
    let turn = |face: &Face| {
        let mut turn = Transform::plain(0..solved.len());
        for (i, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            turn.sources[face.corners[next]] = face.corners[i] as u16;
            turn.twists[face.corners[next]] = if face.twists_corners { 2 - next as u16 % 2 } else { 0 };
            if with_edges {
                turn.sources[8 + face.edges[next]] = 8 + face.edges[i] as u16;
                turn.twists[8 + face.edges[next]] = face.flips_edges.into();
            }
        }
        (face.name.to_owned(), turn)
    };
    let named = FACES[..if with_edges { 6 } else { 3 }].iter().map(turn).collect();
    Definition { orbits, solved: Some(solved), named, is_cube: true, ..Definition::default() }
}
