//! Makes the puzzle that a request's keys describe. This is the one place that names every puzzle.

use super::options::{Setup, flag};
use crate::formats::map::MapOptions;
use crate::formats::words::{ListOptions, WordsByLength};
use crate::formats::{PuzzleError, Source, Text, quoted, refuse};
use crate::puzzles::Turn;
use crate::puzzles::edges::EdgeList;
use crate::puzzles::grid::{Grid, StepOptions};
use crate::puzzles::lock::Locks;
use crate::puzzles::perm::{PermOptions, Perms};
use crate::puzzles::rules::Family;
use crate::puzzles::slide::Slides;
use crate::puzzles::switches::Boards;
use crate::puzzles::words::WordLists;
use crate::runtime::budget::Budget;

/// Each puzzle with the keys that are its own.
const PUZZLES: [(&str, &[&str]); 7] = [
    ("words", &["list", "no_names", "column", "edits"]),
    ("lock", &["symbols", "turn"]),
    ("switches", &["wrap", "masks"]),
    ("grid", &["map", "wall", "moves", "corners", "wrap", "from_cells", "to_cells"]),
    ("slide", &[]),
    ("perm", &["rules", "only", "metric", "inverses"]),
    ("graph", &["edges", "directed", "header"]),
];

pub(super) fn family(
    setup: &Setup,
    many_questions: bool,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(&(name, own_keys)) = PUZZLES.iter().find(|(name, _)| Some(*name) == setup.puzzle.as_deref()) else {
        let names = PUZZLES.map(|(name, _)| name).join(", ");
        let fault = setup
            .puzzle
            .as_ref()
            .map_or("no puzzle is named".to_owned(), |name| format!("there is no puzzle {}", quoted(name)));
        refuse!("{fault}; the puzzles are {names}");
    };
    if let Some(stray) = setup.given().find(|key| !["puzzle", "dead_file"].contains(key) && !own_keys.contains(key)) {
        refuse!("{} does not go with {name}", flag(stray));
    }
    fn required<'a>(source: &'a Option<Source>, message: &str) -> Result<&'a Source, String> {
        source.as_ref().ok_or_else(|| message.to_owned())
    }
    Ok(match name {
        "words" => {
            let list =
                ListOptions { source: setup.list.as_ref(), column: setup.column.as_deref(), no_names: setup.no_names };
            Box::new(WordLists::new(WordsByLength::read(&list, notes, budget)?, setup.edits, many_questions))
        }
        "lock" => {
            let turn = match setup.turn.as_deref() {
                None | Some("both") => Turn::Both,
                Some("up") => Turn::Up,
                Some(other) => refuse!("--turn takes both or up, not {}", quoted(other)),
            };
            Box::new(Locks::new(&setup.symbols, turn)?)
        }
        "switches" => {
            let masks = setup.masks.as_ref().map(|masks| Text::read(masks, notes, budget)).transpose()?;
            Box::new(Boards { wrap: setup.wrap, masks })
        }
        "grid" => {
            let (source, marks) = (
                required(&setup.map, "grid needs --map FILE")?,
                [setup.from_cells.as_deref(), setup.to_cells.as_deref()],
            );
            let map = MapOptions { source, walls: setup.wall.as_deref(), marks };
            let steps =
                StepOptions { moves: setup.moves.as_deref(), corners: setup.corners.as_deref(), wrap: setup.wrap };
            Box::new(Grid::read(&map, &steps, notes, budget)?)
        }
        "slide" => Box::new(Slides),
        "perm" => {
            let rules = required(&setup.rules, "perm needs --rules: pancake, lrx, topspin, cube2, cube3 or a FILE")?;
            let options =
                PermOptions { rules, only: &setup.only, metric: setup.metric.as_deref(), inverses: setup.inverses };
            Box::new(Perms::read(&options, notes, budget)?)
        }
        _ => {
            let text = Text::read(required(&setup.edges, "graph needs --edges FILE")?, notes, budget)?;
            Box::new(EdgeList::read(&text, setup.directed, setup.header, notes, budget)?)
        }
    })
}
