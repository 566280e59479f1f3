//! A graph as requests use it: one space, read from a file.

use super::layout::GraphOptions;
use super::space::Graph;
use crate::Budget;
use crate::data::{PuzzleError, refuse};
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family};
use crate::puzzles::spec::Loading;

/// Its states are `u32`, for which the engine is compiled in any case.
struct GraphFamily(Graph<str, u32>);

impl Family for GraphFamily {
    /// Any text picks the only space.
    fn indexed_starts(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        Ok(erased(Built::<Graph<str, u32>>::indexable(self.0.clone())))
    }
}

pub(super) fn load(Loading { options, costs, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.formatted_file("edges") else { refuse!("graph needs {OPT_EDGES} FILE") };
    let [directed, header, weights] = ["directed", "header", "weights"].map(|key| options.flag(key));
    let layout = GraphOptions::new().directed(directed).undirected(options.flag("undirected"));
    let layout = layout.header(header).weights(weights && costs.is_none());
    let layout = options.text("columns").into_iter().fold(layout, GraphOptions::columns);
    Ok(Box::new(GraphFamily(Graph::read_noting(&source, &layout, costs, notes, budget)?)))
}
