//! The questions that a grid answers.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use wavemeet::puzzles::{Grid, Notation};
use wavemeet::{Budget, Cost, Outcome, Resumable, Search, Solved, Solver, Space, Stop};

use crate::message;
use crate::route::{self, RouteReader};

/// In a field, the mark of what cannot be reached.
const UNREACHED: f64 = -1.0;

#[wasm_bindgen]
pub struct Board {
    solver: Solver<'static, Grid>,
    has_costs: bool,
    has_marks: [bool; 2],
    /// In order.
    dead: Vec<u32>,
}

#[wasm_bindgen]
pub struct Question {
    /// The starts, the goals and the dead cells.
    lists: [Vec<String>; 3],
    max_depth: Option<u32>,
    max_cost: Option<f64>,
    budget: Budget<'static>,
}

#[wasm_bindgen]
impl Question {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "wasm-bindgen passes no plain objects")]
    pub fn new(
        starts: Vec<String>,
        goals: Vec<String>,
        dead: Vec<String>,
        max_depth: Option<f64>,
        max_cost: Option<f64>,
        max_states: Option<f64>,
        max_memory: Option<f64>,
        milliseconds: Option<f64>,
    ) -> Question {
        let time = milliseconds.and_then(|time| Duration::try_from_secs_f64(time / 1e3).ok());
        let budget = time.into_iter().fold(Budget::new(), Budget::timeout);
        let budget = max_states.into_iter().fold(budget, |budget, states| budget.max_states(states as u64));
        let budget = max_memory.into_iter().fold(budget, |budget, bytes| budget.max_memory(bytes as usize));
        Self { lists: [starts, goals, dead], max_depth: max_depth.map(|moves| moves as u32), max_cost, budget }
    }
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Reply {
    /// Why there is no path.
    pub proof: Option<String>,
    /// The limit that was reached.
    pub stopped: Option<String>,
    /// Does the field hold what lies within that limit?
    #[wasm_bindgen(js_name = isPartial)]
    pub is_partial: bool,
    /// The distance or the cost, or at a limit a lower bound of it.
    pub length: f64,
    /// The row and the column of each cell, in turn.
    pub cells: Vec<u32>,
    pub moves: Vec<String>,
    pub field: Vec<f64>,
    /// In a field to goals, the place of each cell's next step.
    #[wasm_bindgen(js_name = nextCells)]
    pub next_cells: Vec<i32>,
    /// How far the path ends from a goal, if it could reach none.
    pub gap: Option<f64>,
    pub method: String,
    pub visited: f64,
}

/// Where a search that is run in slices has got to.
#[wasm_bindgen]
#[derive(Default)]
pub struct Paused(Resumable<u32>);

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

/// A question, with its cells read.
struct Asked {
    starts: Vec<u32>,
    goals: Vec<u32>,
    dead: Vec<u32>,
    max_depth: Option<u32>,
    max_cost: Option<Cost>,
    budget: Budget<'static>,
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.solver.space().size().1
    }

    pub fn warnings(&self) -> Vec<String> {
        self.solver.space().warnings().to_vec()
    }

    pub fn has(&self, cell: String) -> Result<bool, String> {
        let (grid, cell) = (self.solver.space(), parse(self.solver.space(), &[cell])?[0]);
        Ok(grid.contains(cell) && self.dead.binary_search(&cell).is_err())
    }

    pub fn distance(&mut self, question: Question) -> Result<Reply, String> {
        let asked = self.read(question, [true; 2])?;
        let solved = self.ask(&asked).cost().map(|_| Vec::new());
        self.reply(solved, &asked)
    }

    pub fn path(&mut self, question: Question) -> Result<Reply, String> {
        let asked = self.read(question, [true; 2])?;
        let solved = self.ask(&asked).path().map(<[u32]>::to_vec);
        self.reply_with_moves(solved, &asked)
    }

    pub fn route(&mut self, row: u32, column: u32, goal_row: u32, goal_column: u32, reader: &RouteReader) {
        if self.has_marks == [false; 2] {
            route::find(&mut self.solver, [row, column, goal_row, goal_column], reader);
        }
    }

    pub fn resume(&mut self, question: Question, search: &mut Paused) -> Result<Reply, String> {
        let asked = self.read(question, [true; 2])?;
        let solved = self.ask(&asked).resume(&mut search.0).map(wavemeet::Path::into_states);
        Ok(Reply { visited: search.0.visited() as f64, ..self.reply_with_moves(solved, &asked)? })
    }

    pub fn nearest(&mut self, question: Question) -> Result<Reply, String> {
        let (asked, mut gap) = (self.read(question, [true; 2])?, None);
        let solved = self.ask(&asked).nearest().map(|nearest| {
            gap = nearest.proof.map(|_| nearest.gap.to_f64());
            nearest.path.into_states()
        });
        Ok(Reply { gap, ..self.reply_with_moves(solved, &asked)? })
    }

    #[wasm_bindgen(js_name = setWall)]
    pub fn set_wall(&mut self, cell: String, is_wall: bool) -> Result<(), String> {
        let (grid, (row, column)) = self.cell_to_change(cell)?;
        grid.set_wall(row, column, is_wall).map_err(message)
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, cell: String, cost: &str) -> Result<(), String> {
        let (grid, (row, column)) = self.cell_to_change(cell)?;
        grid.set_cost(row, column, cost.parse::<Cost>().map_err(message)?).map_err(message)?;
        self.has_costs = true;
        Ok(())
    }

    pub fn hint(&mut self, question: Question) -> Result<Reply, String> {
        let asked = self.read(question, [true; 2])?;
        let solved = self.ask(&asked).hint();
        self.reply(solved, &asked)
    }

    pub fn field(&mut self, question: Question, backward: bool) -> Result<Reply, String> {
        let (asked, name) =
            (self.read(question, [!backward, backward])?, |reason: Stop| Some(reason.name().to_owned()));
        match if backward { self.ask(&asked).backward().distances() } else { self.ask(&asked).distances() } {
            Ok(table) => {
                let (field, is_partial) =
                    (self.each_cell(&|cell| table.cost(cell).map(Cost::to_f64)), !table.is_complete());
                let stopped = name(if self.has_costs { Stop::Cost } else { Stop::Depth }).filter(|_| is_partial);
                let (grid, width) = (self.solver.space(), self.width());
                let next = |cell| table.next_step(grid, cell).and_then(|next| grid.position(next));
                let places = backward
                    .then(|| self.each_cell(&|cell| next(cell).map(|(row, column)| f64::from(row * width + column))));
                let next_cells = places.into_iter().flatten().map(|place| place as i32).collect();
                Ok(Reply { field, next_cells, stopped, is_partial, ..Reply::default() })
            }
            Err(Stop::BadCost) => Err(message(wavemeet::CostError::Overflow)),
            Err(reason) => Ok(Reply { stopped: name(reason), ..Reply::default() }),
        }
    }
}

impl Board {
    pub(crate) fn new(grid: Grid, has_costs: bool, has_marks: [bool; 2], dead: &[String]) -> Result<Self, String> {
        let mut dead = parse(&grid, dead)?;
        dead.sort_unstable();
        let solver = Search::owning(grid).avoiding(dead.iter().copied()).into_solver();
        Ok(Self { solver, has_costs, has_marks, dead })
    }

    fn read(&self, question: Question, [needs_start, needs_goal]: [bool; 2]) -> Result<Asked, String> {
        let (grid, Question { lists, max_depth, max_cost, budget }) = (self.solver.space(), question);
        let [starts, goals, dead] = lists.map(|texts| parse(grid, &texts));
        let (starts, goals) = ([&starts?, grid.marked_starts()].concat(), [&goals?, grid.marked_goals()].concat());
        let lacks = |end: usize| if self.has_marks[end] { "no cell has its mark" } else { "none is given" };
        if starts.is_empty() && needs_start {
            return Err(format!("there is no start: {}", lacks(0)));
        } else if goals.is_empty() && needs_goal {
            return Err(format!("there is no goal: {}", lacks(1)));
        } else if self.has_costs && max_depth.is_some() {
            return Err("maxDepth counts moves, so it does not go with costs; use maxCost".to_owned());
        } else if !self.has_costs && max_cost.is_some() {
            return Err("maxCost needs moves that have costs; use maxDepth".to_owned());
        }
        // As text, 0.3 is that decimal number, and not the float just below it.
        let max_cost = max_cost.map(|cost| cost.to_string().parse::<Cost>().map_err(message)).transpose()?;
        Ok(Asked { starts, goals, dead: dead?, max_depth, max_cost, budget })
    }

    fn ask<'q>(&'q mut self, asked: &'q Asked) -> wavemeet::Question<'q, u32> {
        let question = self.solver.ask(&asked.starts).to(&asked.goals).avoiding(&asked.dead).within(&asked.budget);
        let question = asked.max_depth.into_iter().fold(question, wavemeet::Question::max_depth);
        asked.max_cost.into_iter().fold(question, wavemeet::Question::max_cost)
    }

    fn cell_to_change(&mut self, cell: String) -> Result<(&mut Grid, (u32, u32)), String> {
        let cell = parse(self.solver.space(), &[cell])?[0];
        let position = self.solver.space().position(cell).expect("it is a cell");
        Ok((self.solver.space_mut().expect("nothing else holds the grid"), position))
    }

    fn reply_with_moves(&self, solved: Solved<Vec<u32>>, asked: &Asked) -> Result<Reply, String> {
        let moves =
            if let Outcome::Found(path) = &solved.outcome { self.solver.space().moves(path) } else { Vec::new() };
        Ok(Reply { moves, ..self.reply(solved, asked)? })
    }

    /// `solved` holds any cells that the answer gives.
    fn reply(&self, solved: Solved<Vec<u32>>, asked: &Asked) -> Result<Reply, String> {
        if let Some(error) = solved.error() {
            return Err(message(error));
        }
        let length = solved.cost().or(solved.cost_bound()).map_or(UNREACHED, Cost::to_f64);
        let (method, visited) = (solved.method.name().to_owned(), asked.budget.visited() as f64);
        let reply = Reply { length, method, visited, ..Reply::default() };
        Ok(match solved.outcome {
            Outcome::Found(cells) => {
                let positions = cells.into_iter().filter_map(|cell| self.solver.space().position(cell));
                Reply { cells: positions.flat_map(<[u32; 2]>::from).collect(), ..reply }
            }
            Outcome::Unreachable(proof) => Reply { proof: Some(proof.name().to_owned()), ..reply },
            Outcome::Stopped { reason, .. } => Reply { stopped: Some(reason.name().to_owned()), ..reply },
        })
    }

    fn each_cell(&self, length: &dyn Fn(u32) -> Option<f64>) -> Vec<f64> {
        let (grid, (rows, columns)) = (self.solver.space(), self.solver.space().size());
        let length = |place: u32| {
            grid.cell(place / columns, place % columns).filter(|&cell| grid.contains(cell)).and_then(length)
        };
        (0..rows * columns).map(|place| length(place).unwrap_or(UNREACHED)).collect()
    }
}

fn parse(grid: &Grid, texts: &[String]) -> Result<Vec<u32>, String> {
    texts.iter().filter_map(|text| grid.parse(text).map_err(message).transpose()).collect()
}
