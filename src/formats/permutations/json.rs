//! Reads rules in JSON: a list of generators, and a cubing.js KPuzzle definition.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::derived;
use crate::Budget;
use crate::data::permutations::{
    Cell, Definition, MAX_MOVES, MAX_ORIENTATIONS, MAX_PLACES, Orbit, Set, Transform, check_permutation, generators,
};
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::{Text, json};

pub(super) fn read(text: &Text, budget: &Budget) -> Result<Definition, PuzzleError> {
    let document = json::parse(&text.body, &text.name, budget)?;
    let in_file = |failure: PuzzleError| failure.map_message(|fault| format!("{}: {fault}", text.name));
    let Some(moves) = document.value.get("moves").and_then(Value::as_object).filter(|moves| !moves.is_empty()) else {
        refuse!("{} has no \"moves\" object with a move in it", text.name);
    };
    let derived = document.value.get("derivedMoves").and_then(Value::as_object);
    if moves.len() + derived.map_or(0, Map::len) > MAX_MOVES {
        refuse!("{} has more than the limit of {MAX_MOVES} moves", text.name);
    } else if moves.keys().chain(derived.into_iter().flat_map(Map::keys)).any(|name| name.trim().is_empty()) {
        refuse!("{} has a move with no name", text.name);
    }
    if document.value.get("orbits").is_none() {
        let moves =
            moves.iter().map(|(name, list)| Ok((name.clone(), typed(Some(list), &format!("move {}", quoted(name)))?)));
        return generators(moves).map_err(|fault| in_file(fault.into()));
    }
    let mut puzzle = kpuzzle(&document.value, moves).map_err(|fault| in_file(fault.into()))?;
    let sequences =
        derived.into_iter().flatten().filter(|(name, _)| !moves.contains_key(*name)).map(|(name, sequence)| {
            Ok((name.clone(), typed(Some(sequence), &format!("derived move {}", quoted(name)))?))
        });
    sequences
        .collect::<Result<_, PuzzleError>>()
        .and_then(|all| derived::add(&mut puzzle, all, budget))
        .map_err(in_file)?;
    Ok(puzzle)
}

fn typed<'a, T: Deserialize<'a>>(value: Option<&'a Value>, what: &str) -> Result<T, String> {
    T::deserialize(value.ok_or_else(|| format!("{what} is missing"))?).map_err(|error| format!("{what}: {error}"))
}

/// A member of an object. One that is left out reads as null, which only an `Option` takes.
fn member<'a, T: Deserialize<'a>>(object: &'a Value, key: &str, what: &str) -> Result<T, String> {
    match object.get(key) {
        None => T::deserialize(&Value::Null).map_err(|_| format!("{what}: missing field `{key}`")),
        value => typed(value, what),
    }
}

struct OrbitSpec {
    orbit_name: String,
    num_pieces: usize,
    num_orientations: u16,
}

impl OrbitSpec {
    fn read(orbit: &Value) -> Result<Self, String> {
        let what = "\"orbits\"";
        Ok(Self {
            orbit_name: member(orbit, "orbitName", what)?,
            num_pieces: member(orbit, "numPieces", what)?,
            num_orientations: member(orbit, "numOrientations", what)?,
        })
    }
}

/// A list with one number for each piece. One that is left out is all zeros.
fn per_piece<T: Clone + Default>(list: Option<Vec<T>>, spec: &OrbitSpec, what: &str) -> Result<Vec<T>, String> {
    let list = list.unwrap_or_else(|| vec![T::default(); spec.num_pieces]);
    if list.len() != spec.num_pieces {
        refuse!("{what} has a list of {}, but the orbit has {} pieces", list.len(), spec.num_pieces);
    }
    Ok(list)
}

fn kpuzzle(file: &Value, moves: &Map<String, Value>) -> Result<Definition, String> {
    if file["orbits"].is_object() {
        refuse!("\"orbits\" is an object, as in old versions of cubing.js; export the puzzle from a current one");
    }
    let Some(specs) = file["orbits"].as_array() else { refuse!("\"orbits\" must be a list") };
    let specs = specs.iter().map(OrbitSpec::read).collect::<Result<Vec<_>, _>>()?;
    let (mut orbits, mut solved) = (Vec::new(), Vec::new());
    for spec in &specs {
        let what = format!("the default pattern of {}", quoted(&spec.orbit_name));
        if spec.num_pieces == 0 || spec.num_pieces > MAX_PLACES - solved.len() {
            refuse!("each orbit needs a piece, and all together may have {MAX_PLACES}");
        } else if !(1..=MAX_ORIENTATIONS).contains(&spec.num_orientations) {
            refuse!("orbit {} must have 1 to {MAX_ORIENTATIONS} orientations", quoted(&spec.orbit_name));
        }
        let Some(pattern) = file["defaultPattern"].get(&spec.orbit_name) else { refuse!("{what} is missing") };
        let pieces = per_piece(Some(member::<Vec<usize>>(pattern, "pieces", &what)?), spec, &what)?;
        let twists = per_piece::<u16>(member(pattern, "orientation", &what)?, spec, &what)?;
        // How many orientations of each piece can be told apart, with 0 for all.
        let given_moduli = per_piece::<u16>(member(pattern, "orientationMod", &what)?, spec, &what)?;
        let mut moduli = vec![None; spec.num_pieces];
        let places = solved.len()..solved.len() + spec.num_pieces;
        for ((piece, twist), modulus) in pieces.into_iter().zip(twists).zip(given_moduli) {
            let modulus = if modulus == 0 { spec.num_orientations } else { modulus };
            let Some(known) = moduli.get_mut(piece) else { refuse!("{what} has piece {piece}, past the orbit's last") };
            if spec.num_orientations % modulus != 0 || *known.get_or_insert(modulus) != modulus {
                refuse!("{what}: an orientationMod must divide numOrientations, and be the same for alike pieces");
            }
            solved.push(Cell { piece: piece as u16, twist: twist % modulus });
        }
        let moduli = moduli.into_iter().map(|modulus| modulus.unwrap_or(spec.num_orientations)).collect();
        orbits.push(Orbit { places, orientations: spec.num_orientations, moduli });
    }
    if specs.is_empty() {
        refuse!("\"orbits\" is empty");
    }
    let mut named = Vec::new();
    for (name, parts) in moves {
        let is_orbit = |key: &String| specs.iter().any(|spec| spec.orbit_name == *key);
        if !parts.as_object().is_some_and(|parts| parts.keys().all(is_orbit)) {
            refuse!("move {} must be an object whose keys are orbits of the puzzle", quoted(name));
        }
        let mut turn = Transform::plain(0..solved.len());
        // An orbit that a move leaves out stays as it is.
        for (spec, orbit) in specs.iter().zip(&orbits).filter(|(spec, _)| parts.get(&spec.orbit_name).is_some()) {
            let what = format!("move {} in {}", quoted(name), quoted(&spec.orbit_name));
            let part = &parts[&spec.orbit_name];
            let permutation: Vec<usize> = member(part, "permutation", &what)?;
            check_permutation(&permutation, spec.num_pieces, &what)?;
            let deltas = per_piece::<i64>(member(part, "orientationDelta", &what)?, spec, &what)?;
            for ((place, source), twist) in orbit.places.clone().zip(permutation).zip(deltas) {
                turn.sources[place] = (orbit.places.start + source) as u16;
                turn.twists[place] = twist.rem_euclid(orbit.orientations.into()) as u16;
            }
        }
        named.push((name.clone(), turn));
    }
    let sets = specs.into_iter().map(|spec| Set { name: spec.orbit_name, numbers: (0..spec.num_pieces).collect() });
    Ok(Definition { orbits, solved: Some(solved), named, sets: sets.collect(), ..Definition::default() })
}
