//! Paths and distances that are turned into text only as they are written.

use std::sync::Arc;

use super::answer::{DistanceList, PathList};
use super::space::LoadedSpace;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cells, DistanceTable, ShortestPaths, State, Stop};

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
}

impl<S: State> PathList for Paths<S> {
    fn iter(self: Arc<Self>) -> Box<dyn Iterator<Item = Vec<String>> + Send> {
        let paths = self.space.search.list(&self.paths);
        Box::new(paths.map(move |path| path.into_iter().map(|state| self.space.text(state)).collect()))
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
    fn iter(&self) -> Box<dyn Iterator<Item = (String, u32)> + '_> {
        Box::new(self.nearest_first.iter().map(|&(distance, state)| (self.space.text(state), distance)))
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.space.puzzle.cells().map(Cells::size).map(|(rows, columns)| (rows as usize, columns as usize))
    }

    fn farthest(&self) -> usize {
        self.table.levels().len().saturating_sub(1)
    }

    fn at(&self, row: usize, column: usize) -> Option<u32> {
        self.table.distance(S::from_index(self.space.puzzle.cells()?.cell(row as u32, column as u32)?.into()))
    }
}
