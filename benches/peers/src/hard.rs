//! Hard permutation puzzles. twsearch installs from no registry, so its published times stand in for a peer's.

use std::time::Instant;

use wavemeet::Search;
use wavemeet::puzzles::{Notation, Perm, PermRules};

use crate::measure::{Bench, report};

/// Solves on one thread within 2 GiB, and returns the seconds.
fn solve(cube: &Perm<u128>, scramble: &str, moves: u32) -> f64 {
    let (search, begun) = (Search::new(cube).auto().threads(1).max_memory(2 << 30), Instant::now());
    assert_eq!(search.distance(cube.scramble(scramble).unwrap(), cube.solved().unwrap()).found(), Some(moves));
    begun.elapsed().as_secs_f64()
}

/// It takes some ten minutes. The two longest scrambles and their lengths are from cs0x7f's cube_solver_test.
pub fn cubes(_: &Bench) {
    let (new, peer) =
        (|only: &[&str]| Perm::new(&PermRules::cube3().only(only.to_vec())).unwrap(), "twsearch, as published");
    report("a cube of 13 moves, from nothing", solve(&new(&[]), "F2 R F' U2 R2 F2 R U' D2 L D F2 L", 13), peer, 6.8);

    let (mut random, faces) = (fastrand::Rng::with_seed(1), new(&["R", "U", "F"]));
    let scramble = Vec::from_iter((0..200).map(|_| &*faces.move_names()[random.usize(..9)])).join(" ");
    let begun = Instant::now();
    let path = Search::new(&faces).auto().threads(1).path(faces.scramble(&scramble).unwrap(), faces.solved().unwrap());
    let (seconds, moves) = (begun.elapsed().as_secs_f64(), faces.moves(path.found().unwrap().states()));
    assert_eq!(faces.scramble(&format!("{scramble} {}", moves.join(" "))).ok(), faces.solved());
    report(&format!("R, U and F, a random state of {} moves", moves.len()), seconds, peer, 12.0);

    let (cube, random_cube) = (new(&[]), "D2 R' F2 R U2 F2 L F2 D2 L' U2 L' D' L B' R2 D' B' U' L R'");
    let (cold, warm) = (solve(&cube, random_cube, 18), solve(&cube, random_cube, 18));
    report("building its table", cold - warm, peer, 250.0);
    report("a cube of 18 moves, with the table", warm, "twsearch, estimated", 5000.0);
    let sixteen = solve(&cube, "L2 F2 R2 U2 L2 D' L2 R2 U L2 F2 R' D U2 B U' F D B U2", 16);
    report("a cube of 16 moves, with the table", sixteen, peer, 23.0);
}
