//! The request layer, for the JavaScript in `src`. Requests and answers cross as JSON, and so does every error.

mod route;
mod rules;

use std::cell::RefCell;

use js_sys::{Array, Float64Array, Int32Array};
use wasm_bindgen::prelude::*;
use wavemeet::puzzles::Grid;
use wavemeet::request::{Answer, Controls, OptionStyle, Puzzle, Request, Resumption, Session, Status};
use wavemeet::{Cost, Search, Solver};

/// JavaScript's strings end at about twice this.
const MAX_ANSWER: usize = 256 << 20;
/// In an array of distances or costs, the mark of what cannot be reached.
const UNREACHED: f64 = -1.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// A panic ends in a trap, which would otherwise say nothing.
#[wasm_bindgen(start)]
fn show_panics() {
    std::panic::set_hook(Box::new(|panic| error(&format!("wavemeet {panic}"))));
}

/// Answers a request about any built-in puzzle, and keeps nothing.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    json(&Session::new().answer(&Request::from_json(request), &Controls::new().without_files()))
}

#[wasm_bindgen]
pub struct Loaded {
    puzzle: Puzzle,
    controls: Controls<'static>,
    /// For a grid, from its first plain route until its next change.
    router: RefCell<Option<Solver<'static, Grid>>>,
}

/// Where a search that is run in slices has got to.
#[wasm_bindgen]
#[derive(Default)]
pub struct Paused(Resumption);

#[wasm_bindgen]
impl Paused {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Paused {
        Self::default()
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }
}

#[wasm_bindgen]
impl Loaded {
    /// Loads a built-in puzzle. `costs` are those of its cells, edges or wheels.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, costs: Option<Vec<f64>>) -> Result<Loaded, String> {
        let mut request = Request::from_json(request);
        if let Some(costs) = costs {
            let costs: Result<Vec<_>, _> = costs.into_iter().map(cost).collect();
            request = request.with_costs(costs.map_err(|error| json(&Answer::error(error.to_string())))?);
        }
        let controls = Controls::new().without_files().option_style(OptionStyle::CamelCase);
        Ok(Self {
            puzzle: Puzzle::load(&request, &controls).map_err(|refusal| json(&refusal))?,
            controls,
            router: RefCell::default(),
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        self.puzzle.warnings().map(str::to_owned).collect()
    }

    #[wasm_bindgen(js_name = hasCosts)]
    pub fn has_costs(&self) -> bool {
        self.puzzle.has_costs()
    }

    pub fn ask(&self, request: &str) -> String {
        json(&self.puzzle.answer(&Request::from_json(request), &self.controls))
    }

    /// Like `ask`, for one slice of a search.
    pub fn resume(&self, request: &str, search: &Paused) -> String {
        json(&self.puzzle.answer(&Request::from_json(request), &self.controls.clone().resuming(&search.0)))
    }

    pub fn route(&self, row: u32, column: u32, goal_row: u32, goal_column: u32, reader: &route::RouteReader) {
        let mut router = self.router.borrow_mut();
        if router.is_none() {
            *router = self.puzzle.grid_search().map(Search::into_solver);
        }
        router.iter_mut().for_each(|solver| route::find(solver, [row, column, goal_row, goal_column], reader));
    }

    /// Changes one cell of a map. `key` is that of a request.
    pub fn change(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.router.take();
        self.puzzle.change(&Request::default().with(key, [text]), &self.controls).map_err(|refusal| json(&refusal))
    }

    /// The layers of a map if it has any, its rows and its columns.
    pub fn shape(&self) -> Vec<u32> {
        let ((rows, columns), layers) = (self.puzzle.map_size().unwrap_or_default(), self.puzzle.map_layers());
        layers.into_iter().chain([rows / layers.unwrap_or(1), columns]).collect()
    }

    pub fn neighbours(&self, state: &str) -> String {
        json(&self.puzzle.neighbours(state, &self.controls))
    }

    pub fn contains(&self, state: &str) -> Result<bool, String> {
        self.puzzle.contains(state, &self.controls).map_err(|failure| json(&failure))
    }

    /// The distance or cost of each pair. `ends` holds each start and then its goal.
    pub fn pairs(&self, request: &str, ends: Vec<String>) -> Result<Vec<f64>, String> {
        let ends = Vec::from_iter(ends.iter().map(|end| Some(end.as_str())));
        let length = |answer: Answer| match answer.cost().map(Cost::to_f64).or(answer.distance().map(f64::from)) {
            None if answer.status() == Status::Unreachable => Ok(UNREACHED),
            length => length.ok_or_else(|| json(&answer)),
        };
        let lengths =
            self.puzzle.answer_pairs(&Request::from_json(request), ends.as_chunks().0, &self.controls, length);
        lengths.map_err(|refusal| json(&refusal))?.into_iter().collect()
    }

    /// A grid's distances or costs: its width, its cells row by row, and the limit that stopped the search, if any.
    /// Last comes the place of each cell's next step, if the distances are to goals.
    #[wasm_bindgen(unchecked_return_type = "[number, Float64Array, string | undefined, Int32Array]")]
    pub fn field(&self, request: &str) -> Result<Array, String> {
        let answer = self.puzzle.answer(&Request::from_json(request), &self.controls);
        let (width, cells) = match (answer.distance_field(), answer.cost_field()) {
            (Some(field), _) => cells(field.size(), |row, column| field.get(row, column).map(f64::from)),
            (_, Some(field)) => cells(field.size(), |row, column| field.get(row, column).map(Cost::to_f64)),
            _ => return Err(json(&answer)),
        };
        let next_cells = answer.next_steps().map(|steps| {
            let next = |place| {
                steps.get(place / width, place % width).map_or(-1, |(row, column)| (row * width + column) as i32)
            };
            Int32Array::from(&Vec::from_iter((0..cells.length() as usize).map(next))[..])
        });
        Ok(Array::of4(&width.into(), &cells, &answer.stopped().map(|reason| reason.name()).into(), &next_cells.into()))
    }
}

/// The cells are copied a row at a time, since the module's memory never shrinks.
fn cells((rows, columns): (usize, usize), get: impl Fn(usize, usize) -> Option<f64>) -> (usize, Float64Array) {
    let cells = Float64Array::new_with_length((rows * columns) as u32);
    for row in 0..rows {
        let lengths = Vec::from_iter((0..columns).map(|column| get(row, column).unwrap_or(UNREACHED)));
        cells.subarray((row * columns) as u32, ((row + 1) * columns) as u32).copy_from(&lengths);
    }
    (columns, cells)
}

/// A whole number is exact, and any other is a binary float.
fn cost(number: f64) -> Result<Cost, wavemeet::CostError> {
    let whole = number as u32;
    if f64::from(whole) == number { Ok(u64::from(whole).into()) } else { Cost::from_f64(number) }
}

fn json(answer: &Answer) -> String {
    let too_long = || json(&Answer::error("the answer is longer than the limit of 256 MiB"));
    answer.to_json(MAX_ANSWER).unwrap_or_else(too_long)
}
