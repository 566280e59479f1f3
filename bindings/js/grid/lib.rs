//! The typed grid, for `src/grid-alone.js`. Cells come in as text, and an error goes out as its message.

mod questions;
#[path = "../native/route.rs"]
mod route;

use wasm_bindgen::prelude::*;
use wavemeet::puzzles::{Grid, Legend, Steps};
use wavemeet::{Corners, Cost, Hexagons};

use questions::Board;

/// A map whose moves are not yet chosen.
#[wasm_bindgen]
pub struct Terrain {
    grid: Grid,
    has_costs: bool,
    /// Was a mark named for starts, and for goals?
    has_marks: [bool; 2],
}

#[wasm_bindgen]
impl Terrain {
    /// `marks` are those of starts and of goals. `named` holds characters and their costs in turn, and `costs` has those
    /// of the cells, row by row.
    #[wasm_bindgen(constructor)]
    pub fn new(
        rows: Vec<String>,
        walls: Vec<String>,
        marks: Vec<String>,
        named: Vec<String>,
        has_values: bool,
        costs: Option<Vec<f64>>,
    ) -> Result<Terrain, String> {
        let mut legend = walls.iter().fold(Legend::new(), Legend::walls).starts(&marks[0]).goals(&marks[1]);
        for [name, cost] in named.as_chunks().0 {
            let character = name.parse().map_err(|_| format!("costs names single characters, not \"{name}\""))?;
            legend = legend.cost(character, cost.parse::<Cost>().map_err(message)?);
        }
        let legend = if has_values { legend.costs_are_values() } else { legend };
        let mut grid = Grid::from_rows(rows, &legend).map_err(message)?;
        if let Some(costs) = &costs {
            let (rows, columns) = grid.size();
            if costs.len() != (rows * columns) as usize {
                return Err(format!("the map has {rows} × {columns} cells, but {} costs", costs.len()));
            }
            let costs = costs.iter().copied().map(cost).collect::<Result<Vec<_>, _>>()?;
            grid = grid.with_costs(|row, column| costs[(row * columns + column) as usize]).map_err(message)?;
        }
        let has_costs = has_values || !named.is_empty() || costs.is_some();
        Ok(Self { grid, has_costs, has_marks: [0, 1].map(|end| !marks[end].is_empty()) })
    }

    /// `steps` are none, one name such as `knight`, or each `DOWN,RIGHT`.
    #[wasm_bindgen(js_name = withRules)]
    pub fn with_rules(
        self,
        steps: Vec<String>,
        corners: Option<String>,
        wrap: bool,
        is_octile: bool,
        dead: Vec<String>,
    ) -> Result<Board, String> {
        let grid = if is_octile { self.grid.with_octile() } else { self.grid };
        let grid = if steps.is_empty() { grid } else { grid.with_steps(&parse_steps(&steps)?) };
        let corners = match corners.as_deref() {
            None | Some("cut") => Corners::Cut,
            Some("graze") => Corners::Graze,
            Some("clear") => Corners::Clear,
            Some(other) => return Err(format!("corners takes cut, graze or clear, not \"{other}\"")),
        };
        if steps.first().is_some_and(|name| Hexagons::named(name).is_some()) {
            let lines = if steps[0].ends_with('r') { grid.size().0 } else { grid.size().1 };
            if is_octile || corners != Corners::Cut || wrap && lines % 2 == 1 {
                return Err(
                    "hexagons go with neither octile nor corners, and wrap only an even number of lines".to_owned()
                );
            }
        }
        Board::new(grid.with_corners(corners).with_wrap(wrap), self.has_costs || is_octile, self.has_marks, &dead)
    }
}

fn parse_steps(steps: &[String]) -> Result<Steps, String> {
    let offset = |text: &String| {
        let numbers = text.split_once(',').and_then(|(down, right)| down.parse().ok().zip(right.parse().ok()));
        numbers.ok_or_else(|| format!("moves takes 4, 8, \"knight\", hexagons or steps such as [0, 1], not \"{text}\""))
    };
    match Steps::named(&steps[0]).filter(|_| steps.len() == 1) {
        Some(named) => Ok(named),
        None => Steps::new(steps.iter().map(offset).collect::<Result<Vec<_>, _>>()?).map_err(message),
    }
}

/// A whole number is exact, and any other is a binary float.
fn cost(number: f64) -> Result<Cost, String> {
    let whole = number as u32;
    if f64::from(whole) == number { Ok(u64::from(whole).into()) } else { Cost::from_f64(number).map_err(message) }
}

fn message(error: impl ToString) -> String {
    error.to_string()
}
