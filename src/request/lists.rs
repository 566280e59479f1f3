//! Paths and distances that are turned into text only as they are written.

use std::sync::Arc;
use std::time::Duration;

use super::answer::{DistanceList, Length, PathList, Timed};
use super::space::LoadedSpace;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cells, CheapestPaths, CostTable, DistanceTable, ShortestPaths, State, Stop};

type List<S> = dyn Fn(&LoadedSpace<S>, Option<Duration>) -> Timed<Vec<S>> + Send + Sync;

pub(super) struct Paths<S> {
    space: Arc<LoadedSpace<S>>,
    list: Box<List<S>>,
    /// Room for making one path.
    _reservation: Reservation,
}

impl<S: State> Paths<S> {
    /// `start` is any state, to judge the size of their text by.
    pub fn shortest(
        space: &Arc<LoadedSpace<S>>,
        paths: ShortestPaths<S>,
        start: S,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let _reservation = Self::reserve(space, start, paths.distance() as usize + 1, budget)?;
        Ok(Self {
            space: space.clone(),
            list: Box::new(move |space, time| {
                space.search.list(&paths, time.into_iter().fold(Budget::new(), Budget::timeout))
            }),
            _reservation,
        })
    }

    pub fn cheapest(
        space: &Arc<LoadedSpace<S>>,
        paths: CheapestPaths<S>,
        start: S,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let _reservation = Self::reserve(space, start, paths.iter().next().map_or(0, |path| path.len()), budget)?;
        Ok(Self { space: space.clone(), list: Box::new(move |_, _| Box::new(paths.iter().map(Ok))), _reservation })
    }

    fn reserve(space: &LoadedSpace<S>, start: S, states: usize, budget: &Budget) -> Result<Reservation, Stop> {
        let state_bytes = 2 * (size_of::<S>() + space.text(start).len()) + 64;
        let neighbours = space.search.max_neighbours().unwrap_or(0).next_power_of_two() * size_of::<S>();
        Reservation::new(states * state_bytes + neighbours, budget)
    }
}

impl<S: State> PathList for Paths<S> {
    fn iter(self: Arc<Self>, time: Option<Duration>) -> Timed<Vec<String>> {
        let paths = (self.list)(&self.space, time);
        Box::new(paths.map(move |path| Ok(path?.into_iter().map(|state| self.space.text(state)).collect())))
    }

    fn with_moves(self: Arc<Self>, time: Option<Duration>) -> Timed<[Vec<String>; 2]> {
        Box::new((self.list)(&self.space, time).map(move |path| {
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
    /// Empty for a grid, which is listed cell by cell.
    nearest_first: BudgetedVec<(u32, S)>,
}

impl<S: State> Distances<S> {
    pub fn new(space: &Arc<LoadedSpace<S>>, table: Arc<DistanceTable<S>>, budget: &Budget) -> Result<Self, Stop> {
        let mut nearest_first = BudgetedVec::default();
        if space.puzzle.cells().is_none() {
            nearest_first.reserve(table.levels().iter().sum::<u64>() as usize, budget)?;
            for (turn, (state, distance)) in table.iter().enumerate() {
                budget.check_at(turn)?;
                nearest_first.push((distance, state), budget)?;
            }
            nearest_first.sort_distinct(budget)?;
        }
        Ok(Self { space: space.clone(), table, nearest_first })
    }
}

impl<S: State> DistanceList for Distances<S> {
    fn iter(&self) -> Box<dyn Iterator<Item = (String, Length)> + '_> {
        Box::new(self.nearest_first.iter().map(|&(distance, state)| (self.space.text(state), Length::Moves(distance))))
    }

    fn cells(&self) -> Option<&Cells> {
        self.space.puzzle.cells()
    }

    fn at(&self, cell: u32) -> Option<Length> {
        self.table.distance(S::from_index(cell.into())).map(Length::Moves)
    }

    fn widest(&self) -> usize {
        self.table.levels().len().saturating_sub(1).to_string().len()
    }
}

pub(super) struct Costs<S> {
    pub space: Arc<LoadedSpace<S>>,
    pub table: CostTable<S>,
}

impl<S: State> DistanceList for Costs<S> {
    fn iter(&self) -> Box<dyn Iterator<Item = (String, Length)> + '_> {
        Box::new(self.table.iter().map(|(state, cost)| (self.space.text(state), Length::Cost(cost))))
    }

    fn cells(&self) -> Option<&Cells> {
        self.space.puzzle.cells()
    }

    fn at(&self, cell: u32) -> Option<Length> {
        self.table.cost(S::from_index(cell.into())).map(Length::Cost)
    }

    fn widest(&self) -> usize {
        self.table.iter().rev().take(256).map(|(_, cost)| Length::Cost(cost).to_string().len()).max().unwrap_or(1)
    }
}
