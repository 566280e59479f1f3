//! Paths and distances that are turned into text only as they are written.

use std::sync::Arc;
use std::time::Duration;

use super::answer::{DistanceList, Length, PathList, Timed};
use super::space::LoadedSpace;
use crate::puzzles::raster::Raster;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, DistanceTable, ShortestPaths, State, Stop};

pub(super) struct Paths<S> {
    space: Arc<LoadedSpace<S>>,
    paths: ShortestPaths<S>,
    /// Room for making one path.
    _reservation: Reservation,
}

impl<S: State> Paths<S> {
    /// `start` is any state, to judge the size of their text by.
    pub fn new(space: &Arc<LoadedSpace<S>>, paths: ShortestPaths<S>, start: S, budget: &Budget) -> Result<Self, Stop> {
        let state_bytes = 2 * (size_of::<S>() + space.text(start).len()) + 64;
        let neighbours = space.search.max_neighbours().unwrap_or(0).next_power_of_two() * size_of::<S>();
        let _reservation = Reservation::new((paths.distance() as usize + 1) * state_bytes + neighbours, budget)?;
        Ok(Self { space: space.clone(), paths, _reservation })
    }

    fn list(&self, time: Option<Duration>) -> Timed<Vec<S>> {
        self.space.search.list(&self.paths, time.into_iter().fold(Budget::new(), Budget::timeout))
    }
}

impl<S: State> PathList for Paths<S> {
    fn iter(self: Arc<Self>, time: Option<Duration>) -> Timed<Vec<String>> {
        let paths = self.list(time);
        Box::new(paths.map(move |path| Ok(path?.into_iter().map(|state| self.space.text(state)).collect())))
    }

    fn with_moves(self: Arc<Self>, time: Option<Duration>) -> Timed<[Vec<String>; 2]> {
        Box::new(self.list(time).map(move |path| {
            let name = |step: &[S]| {
                let mut name = String::new();
                self.space.puzzle.write_move(step[0], step[1], &mut name);
                name
            };
            let path = path?;
            Ok([path.iter().map(|&state| self.space.text(state)).collect(), path.windows(2).map(name).collect()])
        }))
    }
}

pub(super) struct Distances<S> {
    space: Arc<LoadedSpace<S>>,
    table: Arc<DistanceTable<S>>,
    has_costs: bool,
    is_backward: bool,
    /// Empty for a grid, which is listed cell by cell, and for costs, which the table has in order.
    nearest_first: BudgetedVec<(u32, S)>,
}

impl<S: State> Distances<S> {
    pub fn new(
        space: &Arc<LoadedSpace<S>>,
        table: Arc<DistanceTable<S>>,
        has_costs: bool,
        is_backward: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut nearest_first = BudgetedVec::default();
        if space.puzzle.cells().is_none() && !has_costs {
            nearest_first.reserve(table.levels().iter().sum::<u64>() as usize, budget)?;
            for (turn, (state, distance)) in table.iter().enumerate() {
                budget.check_at(turn)?;
                nearest_first.push((distance, state), budget)?;
            }
            nearest_first.sort_distinct(budget)?;
        }
        Ok(Self { space: space.clone(), table, has_costs, is_backward, nearest_first })
    }
}

impl<S: State> DistanceList for Distances<S> {
    fn iter(&self) -> Box<dyn Iterator<Item = (String, Length)> + '_> {
        match self.has_costs {
            true => Box::new(self.table.costs().map(|(state, cost)| (self.space.text(state), Length::Cost(cost)))),
            false => Box::new(
                self.nearest_first.iter().map(|&(moves, state)| (self.space.text(state), Length::Moves(moves))),
            ),
        }
    }

    fn cells(&self) -> Option<&dyn Raster> {
        self.space.puzzle.cells()
    }

    fn has_next_steps(&self) -> bool {
        self.is_backward
    }

    fn next_steps(&self) -> Box<dyn Iterator<Item = (String, String)> + '_> {
        let step =
            |state| Some((self.space.text(state), self.space.text(self.space.search.next_step(&self.table, state)?)));
        match self.has_costs {
            true => Box::new(self.table.costs().filter_map(move |(state, _)| step(state))),
            false => Box::new(self.nearest_first.iter().filter_map(move |&(_, state)| step(state))),
        }
    }

    fn next_cell(&self, cell: u32) -> Option<u32> {
        let state = Some(S::from_index(cell.into())).filter(|&state| self.table.cost(state).is_some())?;
        let (search, table) = (&self.space.search, &*self.table);
        let step = if self.is_backward { search.next_step(table, state) } else { search.previous_step(table, state) };
        step.map(|other| other.to_index() as u32)
    }

    fn at(&self, cell: u32) -> Option<Length> {
        let state = S::from_index(cell.into());
        if self.has_costs {
            self.table.cost(state).map(Length::Cost)
        } else {
            self.table.distance(state).map(Length::Moves)
        }
    }

    fn each(&self, visit: &mut dyn FnMut(u32, f64)) {
        self.table.each_cost(|state, cost| visit(state.to_index() as u32, cost));
    }

    fn widest(&self) -> usize {
        // Where costs have decimal places, the greatest may have fewer than others.
        let places = |cost| Length::Cost(cost).to_string().split_once('.').map_or(0, |(_, places)| places.len() + 1);
        let places = self.table.costs().take(if self.has_costs { 256 } else { 0 }).map(|(_, cost)| places(cost)).max();
        format!("{:.0}", self.table.greatest_cost().to_f64().floor()).len() + places.unwrap_or(0)
    }
}
