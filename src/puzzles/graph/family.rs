//! A graph as requests use it: one space, read from a file.

use super::layout::GraphOptions;
use super::space::Graph;
use crate::data::{PuzzleError, Strings, option_name, refuse};
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family};
use crate::puzzles::spec::Loading;
use crate::{Budget, Stop};

/// Its states are `u32`, for which the engine is compiled in any case.
struct GraphFamily(Graph<str, u32>);

impl Family for GraphFamily {
    /// Any text picks the only space.
    fn indexed_starts(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn listed_states(&self, budget: &Budget) -> Result<Option<Strings>, Stop> {
        let mut names = Strings::default();
        self.0.vertices().try_for_each(|vertex| names.push(self.0.name_of(vertex), budget)).map(|()| Some(names))
    }

    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        Ok(erased(Built::<Graph<str, u32>>::indexable(self.0.clone())))
    }
}

pub(super) fn load(
    Loading { options, costs, numbered_edges, notes, budget, .. }: Loading,
) -> Result<Box<dyn Family>, PuzzleError> {
    let [directed, header, weights] = ["directed", "header", "weights"].map(|key| options.flag(key));
    let layout = GraphOptions::new().directed(directed).undirected(options.flag("undirected"));
    if let Some(edges) = numbered_edges {
        if let Some(option) = options.given().find(|option| !["directed", "undirected", "index"].contains(&option.key))
        {
            refuse!("{} does not go with edges that are given as numbers", option_name(option.key));
        }
        return Ok(Box::new(GraphFamily(Graph::numbered(edges, &layout, costs, budget)?)));
    }
    let Some(source) = options.formatted_file("edges") else { refuse!("graph needs {OPT_EDGES} FILE") };
    let layout = layout.header(header).weights(weights && costs.is_none());
    let layout = options.text("columns").into_iter().fold(layout, GraphOptions::columns);
    Ok(Box::new(GraphFamily(Graph::read_noting(&source, &layout, costs, notes, budget)?)))
}
