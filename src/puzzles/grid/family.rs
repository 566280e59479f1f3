//! A grid as requests use it: one space, built from the text of its options.

use std::sync::Arc;

use super::legend::Legend;
use super::notation::parse_pair;
use super::space::Grid;
use super::steps::Steps;
use crate::formats::costs::CostReader;
use crate::formats::options::Values;
use crate::formats::{PuzzleError, quoted, refuse};
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family, GivenEnds};
use crate::puzzles::spec::Loading;
use crate::{Budget, Corners};

struct GridFamily(Arc<Grid>);

impl Family for GridFamily {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        Ok(erased(
            Built { marked_ends: self.0.marked.clone(), picture: Some(Grid::picture), ..Built::new(self.0.clone()) }
                .with_costs(),
        ))
    }

    /// No start needs to be given, since the map may mark them.
    fn complete(&self, _: &mut GivenEnds, _: &Values, _: &mut Vec<String>, _: &Budget) -> Result<(), PuzzleError> {
        Ok(())
    }
}

pub(super) fn load(Loading { options, costs, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.file("map") else { refuse!("grid needs --map FILE") };
    let steps = options.text("moves").map(parse_steps).transpose()?;
    let corners = options.text("corners").map(parse_corners).transpose()?;
    let mut grid = Grid::read_noting(source, &parse_legend(options, notes)?, notes, budget)?;
    if let Some(costs) = costs {
        let (rows, columns) = grid.size();
        if costs.len() != rows as usize * columns as usize {
            refuse!("the map has {rows} × {columns} cells, but {} costs", costs.len());
        }
        grid = grid.with_weights(costs.clone());
    }
    if options.flag("octile") {
        grid = grid.with_octile();
    }
    if let Some(steps) = steps {
        grid = grid.with_steps(&steps);
    }
    if let Some(corners) = corners {
        grid = grid.with_corners(corners);
    }
    if options.flag("wrap") {
        grid = grid.with_wrap(true);
    }
    Ok(Box::new(GridFamily(Arc::new(grid))))
}

fn parse_legend(options: &Values, notes: &mut Vec<String>) -> Result<Legend, PuzzleError> {
    let mark = |text: &str, flag| text.parse().map_err(|_| format!("{flag} takes one character, not {}", quoted(text)));
    let mut legend = Legend::new();
    if let Some(walls) = options.text("wall") {
        legend = legend.walls(walls);
    }
    if let Some(text) = options.text("from_cells") {
        legend = legend.start(mark(text, "--from-cells")?);
    }
    if let Some(text) = options.text("to_cells") {
        legend = legend.goal(mark(text, "--to-cells")?);
    }
    match options.text("costs") {
        None => Ok(legend),
        Some(text) if text.trim() == "values" => Ok(legend.costs_are_values()),
        Some(text) => parse_costs(text, legend, notes),
    }
}

/// Reads `.=1,~=5`. The character may be any, even a comma or a space.
fn parse_costs(text: &str, mut legend: Legend, notes: &mut Vec<String>) -> Result<Legend, PuzzleError> {
    let (mut rest, mut reader, mut named) = (text, CostReader::default(), String::new());
    while !rest.trim().is_empty() || named.is_empty() {
        let mut characters =
            if rest.starts_with(" =") && !rest.starts_with(" ==") { rest } else { rest.trim_start() }.chars();
        let (Some(character), Some(value)) = (characters.next(), characters.as_str().trim_start().strip_prefix('='))
        else {
            refuse!("--costs takes values, or characters with their costs as in \".=1,~=5\", not {}", quoted(text));
        };
        let cost;
        (cost, rest) = value.split_once(',').unwrap_or((value, ""));
        if named.contains(character) {
            refuse!("--costs names {} twice", quoted(&character.to_string()));
        }
        named.push(character);
        legend = legend.cost(
            character,
            reader.read(cost.trim()).map_err(|fault| format!("--costs: in {}, {fault}", quoted(text)))?,
        );
    }
    notes.extend(reader.warning("--costs"));
    Ok(legend)
}

fn parse_corners(text: &str) -> Result<Corners, PuzzleError> {
    match text {
        "cut" => Ok(Corners::Cut),
        "graze" => Ok(Corners::Graze),
        "clear" => Ok(Corners::Clear),
        _ => refuse!("--corners takes cut, graze or clear, not {}", quoted(text)),
    }
}

fn parse_steps(text: &str) -> Result<Steps, PuzzleError> {
    match text.trim() {
        "4" => return Ok(Steps::four()),
        "8" => return Ok(Steps::eight()),
        "knight" => return Ok(Steps::knight()),
        _ => {}
    }
    let (text, mut unreadable) = (text.replace(", ", ","), None);
    let offsets = text.split([' ', ';', '\t']).filter(|word| !word.is_empty()).map_while(|word| {
        let offset = parse_pair(word).and_then(|(down, right)| down.try_into().ok().zip(right.try_into().ok()));
        unreadable = offset.is_none().then_some(word);
        offset
    });
    let steps = Steps::new(offsets);
    if let Some(word) = unreadable {
        refuse!(
            "--moves takes 4, 8, knight or steps such as \"0,1 1,0\", each up to 32768 cells, not {}",
            quoted(word)
        );
    }
    steps.map_err(|error| format!("--moves: {error}").into())
}
