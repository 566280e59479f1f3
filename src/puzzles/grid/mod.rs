//! Grids: a move is one of a set of steps, to an open cell.

pub(crate) mod image;
pub(crate) mod options;

use std::sync::Arc;

use super::family::{Ends, Family, GivenEnds};
use super::rules::{AnyRules, Moves, Rules, erased};
use crate::formats::map::{self, MapOptions};
use crate::formats::options::Values;
use crate::formats::{PuzzleError, push_number, quoted, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::{Plan, Solved};
use crate::space::plane::Offset;
use crate::{Budget, Cells, Corners, Direction, LowerBound, Plane, Reversible, Space, Structure};

const MAX_STEPS: usize = 1024;
const _: () = assert!(map::MAX_SIDE <= Cells::MAX_SIDE);

/// How a grid is walked, as its user wrote it.
pub(crate) struct StepOptions<'a> {
    pub moves: Option<&'a str>,
    pub corners: Option<&'a str>,
    pub wrap: bool,
}

pub(crate) struct Grid {
    plane: Plane,
    _reservation: Reservation,
    marked: [Option<BudgetedVec<u32>>; 2],
    undirected: bool,
    /// The most that one step covers: in rows, in columns, and in both together.
    strides: [u32; 3],
}

impl Grid {
    pub fn read(
        map: &MapOptions,
        walk: &StepOptions,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Arc<Self>, PuzzleError> {
        let steps = parse_steps(walk.moves.unwrap_or("4"))?;
        let clearance = |name| ["cut", "graze", "clear"].iter().position(|&rule| rule == name);
        let unknown = |name| format!("--corners takes cut, graze or clear, not {}", quoted(name));
        let corners = walk.corners.map(|name| clearance(name).ok_or_else(|| unknown(name))).transpose()?;
        let (mut cells, mut reservation) = (Cells::without_rows(0), Reservation::default());
        let map = map::read(map, notes, budget, |is_open| {
            cells.columns = is_open.len() as u32;
            reservation.cover(cells.bytes_with_next_row(), budget)?;
            cells.push_row(is_open);
            Ok(())
        })?;
        let [starts, goals] = map.marked.map(|places| {
            let number = |&(row, column): &(u32, u32)| cells.number(row, column);
            places.map(|places| BudgetedVec::collect(places.iter().map(number), budget)).transpose()
        });
        let clearance = corners.unwrap_or(if map.is_moving_ai { 2 } else { 0 });
        let longest = |length: fn(&Offset) -> i32| steps.iter().map(length).max().unwrap_or(0).max(1) as u32;
        Ok(Arc::new(Self {
            undirected: steps.iter().all(|&(down, right)| steps.contains(&(-down, -right))),
            strides: [
                longest(|step| step.0.abs()),
                longest(|step| step.1.abs()),
                longest(|step| step.0.abs() + step.1.abs()),
            ],
            plane: Plane::new(cells, &steps, walk.wrap, [Corners::Cut, Corners::Graze, Corners::Clear][clearance]),
            _reservation: reservation,
            marked: [starts?, goals?],
        }))
    }
}

fn parse_steps(text: &str) -> Result<Vec<Offset>, String> {
    let squared_lengths: &[i32] = match text.trim() {
        "4" => &[1],
        "8" => &[1, 2],
        "knight" => &[5],
        _ => &[],
    };
    let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let mut steps: Vec<Offset> =
        near.filter(|(down, right)| squared_lengths.contains(&(down * down + right * right))).collect();
    let own = text.replace(", ", ",");
    for word in own.split([' ', ';', '\t']).filter(|word| !word.is_empty() && squared_lengths.is_empty()) {
        let in_range =
            |&(down, right): &(i64, i64)| down.unsigned_abs().max(right.unsigned_abs()) <= map::MAX_SIDE.into();
        let Some((down, right)) = parse_pair(word).filter(in_range) else {
            refuse!(
                "--moves takes 4, 8, knight or steps such as \"0,1 1,0\", each up to 32768 cells, not {}",
                quoted(word)
            );
        };
        steps.extend(Some((down as i32, right as i32)).filter(|step| !steps.contains(step)));
        if steps.len() > MAX_STEPS {
            refuse!("--moves takes at most {MAX_STEPS} steps");
        }
    }
    if steps.is_empty() {
        refuse!("--moves names no step");
    }
    Ok(steps)
}

fn parse_pair(text: &str) -> Option<(i64, i64)> {
    let (first, second) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn write_pair(out: &mut String, pair: (i64, i64)) {
    for (before, number) in [("", pair.0), (",", pair.1)] {
        out.push_str(before);
        out.extend((number < 0).then_some('-'));
        push_number(out, number.unsigned_abs());
    }
}

impl Space for Grid {
    type State = u32;

    #[inline]
    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.plane.neighbours(Direction::Forward, cell, emit);
    }

    fn contains(&self, cell: u32) -> bool {
        self.plane.cells().is_open(cell)
    }

    fn bound(&self) -> Option<u64> {
        Some(self.plane.cells().open.len() as u64 * 64)
    }

    fn is_undirected(&self) -> bool {
        self.undirected
    }

    fn is_gapless(&self) -> bool {
        true
    }

    fn structure(&self) -> Option<Structure<'_>> {
        Some(Structure::Plane(&self.plane))
    }
}

impl Reversible for Grid {
    #[inline]
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.plane.neighbours(Direction::Backward, cell, emit);
    }
}

impl LowerBound for Grid {
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        let plane = self.plane.cells();
        let (from, to) = (plane.place(from), plane.place(to));
        let apart =
            |a: u32, b: u32, size: u32| a.abs_diff(b).min(if self.plane.wraps() { size - a.abs_diff(b) } else { size });
        let (rows, columns) = (apart(from.0, to.0, plane.rows), apart(from.1, to.1, plane.columns));
        [rows, columns, rows + columns]
            .iter()
            .zip(self.strides)
            .fold(0, |most, (way, stride)| most.max(way.div_ceil(stride)))
    }
}

impl Family for Arc<Grid> {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyRules, PuzzleError> {
        Ok(erased(self.clone()))
    }

    /// The map itself may mark the starts.
    fn complete(&self, _: &mut GivenEnds, _: &Values, _: &mut Vec<String>, _: &Budget) -> Result<(), PuzzleError> {
        Ok(())
    }
}

impl Rules<u32> for Arc<Grid> {
    fn moves(&self) -> Moves<'_, u32> {
        (&**self, Some(&**self))
    }

    fn parse(&self, text: &str) -> Result<Option<u32>, String> {
        let plane = self.plane.cells();
        let Some((row, column)) = parse_pair(text) else { refuse!("{} is not a cell: write ROW,COL", quoted(text)) };
        if !(0..plane.rows.into()).contains(&row) || !(0..plane.columns.into()).contains(&column) {
            let (last_row, last_column) = (plane.rows - 1, plane.columns - 1);
            refuse!("{} is outside the map, whose cells run from 0,0 to {last_row},{last_column}", quoted(text));
        }
        Ok(Some(plane.number(row as u32, column as u32)))
    }

    fn write(&self, cell: u32, out: &mut String) {
        let (row, column) = self.plane.cells().place(cell);
        write_pair(out, (row.into(), column.into()));
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        let place = self.plane.cells().place(from);
        let step = self.plane.steps().iter().find(|&&step| self.plane.take_step(place, step) == Some(to));
        let &(down, right) = step.expect("a move is a step");
        write_pair(out, (down.into(), right.into()));
    }

    fn is_wall(&self, cell: u32) -> bool {
        !self.contains(cell)
    }

    fn marked_ends(&self) -> [Option<&[u32]>; 2] {
        self.marked.each_ref().map(Option::as_deref)
    }

    fn solve(&self, bfs: &mut Bfs<u32>, problem: Problem<u32>, budget: &Budget) -> Solved {
        bfs.solve(problem, Plan::Guided(&**self), None, budget)
    }

    fn draw(&self, path: &[u32], (width, height): (usize, usize)) -> Option<String> {
        let plane = self.plane.cells();
        let (rows, columns) = (plane.rows as usize, plane.columns as usize);
        if columns > width || rows > height {
            return None;
        }
        let glyph = |row, column| if plane.is_open(plane.number(row, column)) { '·' } else { '█' };
        let mut cells: Vec<Vec<char>> =
            (0..plane.rows).map(|row| (0..plane.columns).map(|column| glyph(row, column)).collect()).collect();
        let ends = [(path[path.len() - 1], 'G'), (path[0], 'S')];
        for (cell, mark) in path.iter().map(|&cell| (cell, '●')).chain(ends) {
            let (row, column) = plane.place(cell);
            cells[row as usize][column as usize] = mark;
        }
        // Where there is room, a cell is two columns wide, which is about square.
        let mut picture = String::new();
        for row in cells {
            for cell in row {
                picture.push(cell);
                picture.extend((columns * 2 <= width).then_some(if cell == '█' { cell } else { ' ' }));
            }
            picture.truncate(picture.trim_end_matches(' ').len());
            picture.push('\n');
        }
        Some(picture)
    }

    fn plane(&self) -> Option<&Cells> {
        Some(self.plane.cells())
    }
}
