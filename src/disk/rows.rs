//! A graph whose states are rows of bytes, as they are stored.
//!
//! A census sees its graph only through this trait, so that only the layouts' inner loops are compiled for each state type.

use super::dense::Dense;
use super::layout::{Layout, Row, Shared};
use super::places::Places;
use super::plan::{Geometry, Plan};
use super::sparse::Sparse;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::Graph;
use crate::store::moves::Properties;

pub(super) trait RowGraph: Sync {
    fn row(&self) -> Row;

    fn properties(&self) -> &Properties<'_>;

    /// The listed dead states as words of a bit vector. They hold their memory from the first call on.
    fn listed_dead(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop>;

    fn has_dead_rules(&self) -> bool;

    /// The live states one move from these, with repeats.
    fn neighbours_of(&self, rows: &[u8]) -> Vec<u8>;

    /// One thread's way to expand and absorb parts.
    fn layout<'a>(
        &'a self,
        shared: Shared<'a>,
        plan: Plan,
        geometry: Geometry,
        places: &'a Places<'a>,
    ) -> Result<Box<dyn Layout + 'a>, Stop>;
}

impl<S: State> RowGraph for Graph<'_, S> {
    fn row(&self) -> Row {
        Row { bytes: size_of::<S>(), is_less: |a, b| S::from_bytes(a) < S::from_bytes(b) }
    }

    fn properties(&self) -> &Properties<'_> {
        &self.properties
    }

    fn listed_dead(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop> {
        self.dead.words(budget)
    }

    fn has_dead_rules(&self) -> bool {
        self.dead.rules().is_some()
    }

    fn neighbours_of(&self, rows: &[u8]) -> Vec<u8> {
        let (mut found, mut bytes) = (Vec::new(), Vec::new());
        self.neighbours(
            Direction::Forward,
            &Vec::from_iter(rows.chunks_exact(size_of::<S>()).map(S::from_bytes)),
            &mut found,
        );
        found.iter().for_each(|state| state.append_bytes(&mut bytes));
        bytes
    }

    fn layout<'a>(
        &'a self,
        shared: Shared<'a>,
        plan: Plan,
        geometry: Geometry,
        places: &'a Places<'a>,
    ) -> Result<Box<dyn Layout + 'a>, Stop> {
        Ok(match geometry.chunk_words {
            0 => Box::new(Sparse::new(self, shared, geometry.parts, plan.work_bytes())),
            words => Box::new(Dense::new(self, shared, words, places)?),
        })
    }
}
