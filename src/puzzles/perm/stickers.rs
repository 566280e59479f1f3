//! A cube by its stickers, and the turns that move its centres: slices, wide turns and rotations.
//!
//! The stickers go face by face in the order URFDLB, each row by row as it lies in this net:
//!
//! ```text
//!      U
//!    L F R B
//!      D
//! ```
//!
//! A face's colour is that of its centre, or on the small cube the one that its DBL corner gives. So a cube is read,
//! and then solved, as it is held.

use crate::data::permutations::{Cell, Definition, Transform, parse_moves};
use crate::data::refuse;

type Vector = [i32; 3];

const FACES: &str = "URFDLB";
/// For each face: the way that it faces, and those in which its rows and its columns count.
const AXES: [[Vector; 3]; 6] = [
    [[0, 1, 0], [0, 0, 1], [1, 0, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    [[0, 0, 1], [0, -1, 0], [1, 0, 0]],
    [[0, -1, 0], [0, 0, -1], [1, 0, 0]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, 1]],
    [[0, 0, -1], [0, -1, 0], [-1, 0, 0]],
];
/// The faces of each place, clockwise from the one that orientation counts from.
const PLACES: [&str; 20] = [
    "URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB", "UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL",
    "BL", "BR",
];
const CORNERS: usize = 8;
const HELD_CORNER: usize = 6;

pub(super) fn count(cube: &Definition) -> usize {
    if cube.places() > CORNERS { 54 } else { 24 }
}

/// The colour of each sticker, if the text has one character for each. Spaces and punctuation are left out.
pub(super) fn colours(cube: &Definition, text: &str) -> Option<Vec<char>> {
    let colours = Vec::from_iter(text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).take(55));
    (colours.len() == count(cube) && !text.contains(':')).then_some(colours)
}

/// The pieces of a cube that shows these colours.
pub(super) fn pieces(cube: &Definition, colours: &[char]) -> Result<Vec<Cell>, String> {
    let stickers = Stickers::of(cube);
    if let Some(odd) =
        colours.iter().find(|&colour| colours.iter().filter(|&other| other == colour).count() * 6 != colours.len())
    {
        refuse!("each colour needs {} stickers, and {odd} has not", colours.len() / 6);
    }
    let shown = |place: usize| Vec::from_iter(stickers.of_place(place).map(|sticker| colours[sticker]));
    let face_colours: Vec<char> = if cube.places() > CORNERS {
        colours.iter().skip(4).step_by(9).copied().collect()
    } else {
        // Opposite colours are never on one corner.
        let is_opposite = |a, b| !(0..CORNERS).any(|place| shown(place).contains(&a) && shown(place).contains(&b));
        let opposite = |own| colours.iter().copied().find(|&other| is_opposite(own, other)).unwrap_or(own);
        let [down, back, left] = shown(HELD_CORNER).try_into().expect("a corner has three stickers");
        vec![opposite(down), opposite(left), opposite(back), down, left, back]
    };
    let mut cells: Vec<Cell> = Vec::new();
    for (place, orbit) in cube.each_place() {
        let (shown, turns) = (shown(place), orbit.orientations);
        let mut ways =
            (0..orbit.places.len() as u16).flat_map(|piece| (0..turns).map(move |twist| Cell { piece, twist }));
        let fits = |cell: &Cell| {
            faces_shown(orbit.places.start, *cell).map(|face| face_colours[face]).eq(shown.iter().copied())
        };
        match ways.find(fits) {
            Some(cell) if cells[orbit.places.start..].iter().all(|other| other.piece != cell.piece) => cells.push(cell),
            found => {
                let (piece, fault) =
                    (String::from_iter(shown), if found.is_some() { "is there twice" } else { "is no piece" });
                refuse!("{piece} at {} {fault}; give the faces in the order {FACES}, each row by row", PLACES[place]);
            }
        }
    }
    Ok(cells)
}

/// What a sequence of any moves makes of a cube.
pub(super) fn apply(cube: &Definition, cells: &[Cell], moves: &str) -> Result<Vec<Cell>, String> {
    let (stickers, name) = (Stickers::of(cube), |face: usize| char::from(FACES.as_bytes()[face]));
    let mut colours = Vec::from_iter((0..count(cube)).map(|sticker| name(sticker * 6 / count(cube))));
    for (place, orbit) in cube.each_place() {
        stickers
            .of_place(place)
            .zip(faces_shown(orbit.places.start, cells[place]))
            .for_each(|(sticker, face)| colours[sticker] = name(face));
    }
    let turn = parse_moves(moves, &stickers.moves())?;
    pieces(cube, &Vec::from_iter(turn.sources.iter().map(|&source| colours[usize::from(source)])))
}

fn faces(place: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
    PLACES[place].bytes().map(|face| FACES.find(char::from(face)).expect("a place is named by its faces"))
}

/// The home faces of the stickers that a piece shows, in the order of its place's faces.
fn faces_shown(first_of_orbit: usize, Cell { piece, twist }: Cell) -> impl Iterator<Item = usize> {
    let own = faces(first_of_orbit + usize::from(piece));
    own.clone().cycle().skip(own.len() - usize::from(twist)).take(own.len())
}

/// Where each sticker is. A face lies 3 from the middle of the cube, and its stickers are at -2, 0 and 2 across it.
struct Stickers(Vec<Vector>);

impl Stickers {
    fn of(cube: &Definition) -> Self {
        let across: &[i32] = if cube.places() > CORNERS { &[-2, 0, 2] } else { &[-2, 2] };
        let cells = || across.iter().flat_map(|&row| across.iter().map(move |&column| [3, row, column]));
        Self(AXES.iter().flat_map(|axes| cells().map(|scales| sum(axes.iter().copied().zip(scales)))).collect())
    }

    fn at(&self, position: Vector) -> usize {
        self.0.iter().position(|&own| own == position).expect("there is a sticker there")
    }

    fn of_place(&self, place: usize) -> impl Iterator<Item = usize> {
        faces(place).map(move |own| self.at(sum(faces(place).map(|face| (AXES[face][0], 2 + i32::from(face == own))))))
    }

    /// Every move, as a permutation of the stickers.
    fn moves(&self) -> Definition {
        // The stickers at these heights toward a face turn clockwise, as seen from that face.
        let turn = |face: usize, heights: std::ops::RangeInclusive<i32>| {
            let axis = AXES[face][0];
            Transform::plain(self.0.iter().map(|&to| {
                let height = (0..3).map(|i| axis[i] * to[i]).sum();
                let cross =
                    std::array::from_fn(|i| axis[(i + 1) % 3] * to[(i + 2) % 3] - axis[(i + 2) % 3] * to[(i + 1) % 3]);
                self.at(if heights.contains(&height) { sum([(axis, height), (cross, 1)]) } else { to })
            }))
        };
        let mut named =
            Vec::from_iter(FACES.chars().enumerate().map(|(face, name)| (name.to_string(), turn(face, 2..=3))));
        named.extend([("x", 1), ("y", 0), ("z", 2)].map(|(name, face)| (name.to_owned(), turn(face, -3..=3))));
        if self.0.len() == 54 {
            named.extend([("M", 4), ("E", 3), ("S", 2)].map(|(name, face)| (name.to_owned(), turn(face, 0..=0))));
            for (face, name) in FACES.chars().enumerate() {
                named.extend([format!("{name}w"), name.to_lowercase().collect()].map(|name| (name, turn(face, 0..=3))));
            }
        }
        Definition::plain(self.0.len(), named)
    }
}

/// The sum of some vectors, each times a number.
fn sum(terms: impl IntoIterator<Item = (Vector, i32)>) -> Vector {
    terms.into_iter().fold([0; 3], |sum, (vector, times)| std::array::from_fn(|i| sum[i] + vector[i] * times))
}
