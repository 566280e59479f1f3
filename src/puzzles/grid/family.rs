//! A grid as requests use it: one space, built from the text of its options.

use std::any::Any;
use std::sync::Arc;

use super::legend::Legend;
use super::notation::parse_pair;
use super::space::Grid;
use super::steps::Steps;
use super::voxel_family::VoxelFamily;
use crate::data::costs::CostReader;
use crate::data::{PuzzleError, message, option_name, quoted, refuse};
use crate::formats::Source;
use crate::options::Values;
use crate::puzzles::Notation;
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Change, Ends, Family, GivenEnds, OwnQuestion};
use crate::puzzles::raster::Raster;
use crate::puzzles::report::{Report, field};
use crate::puzzles::spec::Loading;
use crate::runtime::reservation::Reservation;
use crate::{Budget, Corners, Method};

struct GridFamily(Arc<Grid>);

impl Family for GridFamily {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        Ok(erased(Built {
            marked_ends: self.0.marked.clone(),
            picture: Some(Grid::picture),
            raster: Some(|grid| grid.cells()),
            ..Built::indexable(self.0.clone())
        }))
    }

    /// Any text picks the only space.
    fn indexed_starts(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn raster(&self) -> Option<&dyn Raster> {
        Some(self.0.cells())
    }

    fn only_space(&self) -> Option<Arc<dyn Any + Send + Sync>> {
        self.0.marked.iter().all(Option::is_none).then(|| self.0.clone() as _)
    }

    fn change(&mut self, cell: &str, change: Option<Change>) -> Result<(), PuzzleError> {
        let (row, column) = self.0.cells().place(self.0.parse(cell)?.expect("it is inside"));
        match change {
            Some(Change::Wall(is_wall)) => Arc::make_mut(&mut self.0).set_wall(row, column, is_wall),
            Some(Change::Cost(cost)) => Arc::make_mut(&mut self.0).set_cost(row, column, cost),
            None => Ok(()),
        }
    }

    fn answer_own(&self, question: OwnQuestion, _: &mut Vec<String>, budget: &Budget) -> Result<Report, PuzzleError> {
        if question.has_dead {
            refuse!("{OPT_SHOW_MAP} prints the map alone, and takes no dead states");
        }
        let (rows, columns) = self.0.size();
        let _room = Reservation::new(3 * rows as usize * (columns as usize + 32), budget)?;
        let lines = self.0.plain_rows(budget)?;
        Ok(Report { fields: vec![field("rows", &lines)], ..Report::of_text(lines.join("\n") + "\n", Method::Table) })
    }

    /// No start needs to be given, since the map may mark them.
    fn complete(&self, _: &mut GivenEnds, _: &Values, _: &mut Vec<String>, _: &Budget) -> Result<(), PuzzleError> {
        Ok(())
    }
}

pub(super) fn load(Loading { options, costs, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.formatted_file("map") else { refuse!("grid needs {OPT_MAP} FILE") };
    let source = options.text("layer").into_iter().fold(source, Source::layer);
    let corners = options.text("corners").map(parse_corners).transpose()?;
    let (mut grid, layers) = Grid::read_noting(&source, &parse_legend(options)?, notes, budget)?;
    if let Some(costs) = costs {
        let (rows, columns) = grid.size();
        if costs.len() != rows as usize * columns as usize {
            refuse!("the map has {rows} × {columns} cells, but {} costs", costs.len());
        }
        grid = grid.with_weights(costs.clone());
    }
    if let Some(layers) = layers {
        return Ok(Box::new(VoxelFamily::new(&grid, layers, options, budget)?));
    }
    let steps = options.text("moves").map(parse_steps).transpose()?;
    if let Some(hexagons) = steps.as_ref().map_or(grid.plane.hexagons, |steps| steps.1) {
        let lines = hexagons.lines_first(grid.size()).0;
        if options.flag("octile") || corners.is_some_and(|rule| rule != Corners::Cut) {
            refuse!("hexagons have no diagonal steps, so they go with neither {OPT_OCTILE} nor {OPT_CORNERS}");
        } else if options.flag("wrap") && lines % 2 == 1 {
            refuse!(
                "hexagons wrap only if an even number of lines take turns in being shifted, and this map has {lines}"
            );
        }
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

fn parse_legend(options: &Values) -> Result<Legend, PuzzleError> {
    let [starts, goals] = ["from_cells", "to_cells"].map(|key| {
        let texts = options.list(key);
        // A number of several digits would mark other cells than it names.
        match texts.iter().find(|text| text.is_empty() || text.len() > 1 && text.parse::<f64>().is_ok()) {
            Some(text) => Err(format!("{} takes one character for each mark, not {}", option_name(key), quoted(text))),
            None => Ok(String::from_iter(texts.iter())),
        }
    });
    let legend = options.list("wall").iter().fold(Legend::new(), Legend::walls).starts(starts?).goals(goals?);
    match options.text("costs") {
        None => Ok(legend),
        Some(text) if text.trim() == "values" => Ok(legend.costs_are_values()),
        Some(text) => parse_costs(text, legend),
    }
}

/// Reads `.=1,~=5`. The character may be any, even a comma or a space.
fn parse_costs(text: &str, mut legend: Legend) -> Result<Legend, PuzzleError> {
    let (mut rest, mut reader, mut named) = (text, CostReader::default(), String::new());
    while !rest.trim().is_empty() || named.is_empty() {
        let mut characters =
            if rest.starts_with(" =") && !rest.starts_with(" ==") { rest } else { rest.trim_start() }.chars();
        let (Some(character), Some(value)) = (characters.next(), characters.as_str().trim_start().strip_prefix('='))
        else {
            refuse!("{OPT_COSTS} takes values, or characters with their costs as in \".=1,~=5\", not {}", quoted(text));
        };
        let cost;
        (cost, rest) = value.split_once(',').unwrap_or((value, ""));
        if named.contains(character) {
            refuse!("{OPT_COSTS} names {} twice", quoted(&character.to_string()));
        }
        named.push(character);
        legend = legend.cost(
            character,
            reader.read(cost.trim()).map_err(|fault| message!("{OPT_COSTS}: in {}, {fault}", quoted(text)))?,
        );
    }
    Ok(legend)
}

fn parse_corners(text: &str) -> Result<Corners, PuzzleError> {
    match text {
        "cut" => Ok(Corners::Cut),
        "graze" => Ok(Corners::Graze),
        "clear" => Ok(Corners::Clear),
        _ => refuse!("{OPT_CORNERS} takes cut, graze or clear, not {}", quoted(text)),
    }
}

fn parse_steps(text: &str) -> Result<Steps, PuzzleError> {
    if let Some(steps) = Steps::named(text.trim()) {
        return Ok(steps);
    } else if ["6", "18", "26"].contains(&text.trim()) {
        refuse!(
            "{OPT_MOVES} {} is for voxels, and this map is flat; for hexagons write hex-odd-r or the like",
            text.trim()
        );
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
            "{OPT_MOVES} takes 4, 8, knight, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q or steps such as \"0,1 1,0\", \
             each up to 32768 cells, not {}",
            quoted(word)
        );
    }
    steps.map_err(|error| error.map_message(|fault| message!("{OPT_MOVES}: {fault}")))
}
