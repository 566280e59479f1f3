//! A game that keeps a solver in its own struct, opens and shuts doors, and asks for routes.

use wavemeet::puzzles::{Grid, Legend, Notation, PuzzleError};
use wavemeet::{Search, Solver};

const MAP: [&str; 5] = [
    "S...#...G", //
    "....+....",
    "....#....",
    "....#....",
    "....+....",
];
const DOORS: [(u32, u32); 2] = [(1, 4), (4, 4)];

struct Game {
    solver: Solver<'static, Grid>,
    player: u32,
    exit: u32,
}

impl Game {
    fn new() -> Result<Self, PuzzleError> {
        let grid = Grid::from_rows(MAP, &Legend::new().start('S').goal('G'))?;
        let (player, exit) = (grid.marked_starts()[0], grid.marked_goals()[0]);
        Ok(Self { solver: Search::owning(grid).into_solver(), player, exit })
    }

    fn set_door(&mut self, door: usize, is_shut: bool) -> Result<(), PuzzleError> {
        let (row, column) = DOORS[door];
        self.solver.space_mut().expect("the solver owns the grid").set_wall(row, column, is_shut)
    }

    /// The steps to the exit, keeping off the cells where guards stand.
    fn route(&mut self, guards: &[u32]) -> Option<Vec<String>> {
        let path = self.solver.ask(&[self.player]).to(&[self.exit]).avoiding(guards).path().found()?.to_vec();
        Some(self.solver.space().moves(&path))
    }
}

fn main() -> Result<(), PuzzleError> {
    let mut game = Game::new()?;
    let route = game.route(&[]).expect("both doors are open");
    println!("through the near door: {}", route.join("  "));
    assert_eq!(route.len(), 10);

    game.set_door(0, true)?;
    let route = game.route(&[]).expect("the far door is open");
    println!("through the far door: {}", route.join("  "));
    assert_eq!(route.len(), 16);

    let guard = game.solver.space().cell(4, 5).expect("it is on the map");
    assert_eq!(game.route(&[guard]), None);
    println!("with a guard behind the far door, there is no way");

    game.set_door(0, false)?;
    assert_eq!(game.route(&[guard]).map(|route| route.len()), Some(10));
    Ok(())
}
