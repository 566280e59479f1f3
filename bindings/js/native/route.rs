//! A route on a grid with no text in or out, for `src/route.js`. Both modules have it.

use wasm_bindgen::prelude::*;
use wavemeet::puzzles::Grid;
use wavemeet::{Budget, Outcome, Solver};

#[wasm_bindgen]
extern "C" {
    /// The class of this name in `src/route.js`.
    pub type RouteReader;

    /// `cells` has the row and the column of each, in turn.
    #[wasm_bindgen(method)]
    fn found(this: &RouteReader, cells: &[u32], cost: f64, visited: f64, method: &str);
    #[wasm_bindgen(method)]
    fn unreachable(this: &RouteReader, proof: &str);
}

/// Tells `reader` nothing if an end is outside the grid or the search fails. The long way then says why.
pub fn find(solver: &mut Solver<'static, Grid>, [row, column, goal_row, goal_column]: [u32; 4], reader: &RouteReader) {
    let (grid, budget) = (solver.space(), Budget::new());
    let (Some(start), Some(goal)) = (grid.cell(row, column), grid.cell(goal_row, goal_column)) else { return };
    let solved = solver.ask(&[start]).to(&[goal]).within(&budget).path().map(<[u32]>::to_vec);
    match (&solved.outcome, solved.cost()) {
        (Outcome::Found(path), Some(cost)) => {
            let mut cells = Vec::with_capacity(2 * path.len());
            cells.extend(path.iter().filter_map(|&cell| solver.space().position(cell)).flat_map(<[u32; 2]>::from));
            reader.found(&cells, cost.to_f64(), budget.visited() as f64, solved.method.name());
        }
        (Outcome::Unreachable(proof), _) => reader.unreachable(proof.name()),
        _ => {}
    }
}
