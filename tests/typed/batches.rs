//! Pairs that share a start or a goal, against a plain search for each.

use fastrand::Rng;
use wavemeet::puzzles::Grid;
use wavemeet::{Method, Search};

#[test]
fn pairs_with_a_shared_end_are_answered_from_a_table() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let grid = Grid::new(48, 48, |row, column| row % 8 == 4 && column % 16 > 1 && random.u8(..9) > 0).unwrap();
        let grid = grid.with_costs(|_, _| random.u64(seed % 2..9)).unwrap();
        let mut cell = || grid.cell(random.u32(..48), random.u32(..48)).unwrap();
        let shared = grid.cell(0, 0).unwrap();
        let pairs = Vec::from_iter((0..120).map(|_| if seed % 4 < 2 { (cell(), shared) } else { (shared, cell()) }));
        let search = || if seed % 3 == 0 { Search::new(&grid).by_moves().bidirectional() } else { Search::new(&grid) };
        let plain = search().one_way();
        let wanted = Vec::from_iter(pairs.iter().map(|&(start, goal)| plain.ask(&[start]).to(&[goal]).cost().cost()));
        for threads in [1, 3] {
            let solved = search().threads(threads).pairs(&pairs, |question| question.cost());
            assert_eq!(Vec::from_iter(solved.iter().map(|one| one.cost())), wanted, "seed {seed}");
            assert!(solved.iter().any(|one| one.method == Method::Table), "seed {seed}");
            let hints = search().threads(threads).pairs(&pairs, |question| question.hint().found());
            for (&(start, goal), hint) in pairs.iter().zip(hints).step_by(7) {
                assert_eq!(hint, plain.ask(&[start]).to(&[goal]).hint().found(), "seed {seed}");
            }
        }
    }
}
