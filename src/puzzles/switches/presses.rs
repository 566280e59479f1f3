//! Which switches each press flips.

use std::fmt;
#[cfg(feature = "puzzles")]
use std::sync::Arc;

use super::size::{Size, turn_on};
use crate::data::{PuzzleError, refuse};
#[cfg(feature = "puzzles")]
use crate::formats::{Source, Text};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, State};

/// The most presses on a board. The algebra scores a set of presses in 16 bits.
const MAX_PRESSES: usize = 16_384;

/// Which switches each press of a [`Switches`](super::Switches) board flips.
///
/// A cross is named `ROW,COL` after its centre. Presses of your own are named `#1`, `#2` and so on, and there may be up
/// to 16,384. They are checked against the board when it is built.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Notation, Presses, Switches};
///
/// let pairs = Presses::new([[(0, 0), (0, 1)], [(0, 1), (0, 2)]]);
/// let line = Switches::<u32>::new(1, 3, &pairs)?;
/// let path = Search::new(&line).path(line.state([false, true, true])?, line.all_off()).found().unwrap();
/// assert_eq!(line.moves(path.states()), ["#2"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Presses {
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Cross {
        wrap: bool,
    },
    Listed(Vec<Vec<(usize, usize)>>),
    /// A file is parsed once the size of the board is known.
    #[cfg(feature = "puzzles")]
    Files(Arc<[Text]>),
}

impl Presses {
    /// The rule of Lights Out: pressing a switch flips it, and those above, below and beside it.
    pub fn cross() -> Self {
        Self { kind: Kind::Cross { wrap: false } }
    }

    /// Like [`cross`](Self::cross), but opposite edges are neighbours.
    pub fn wrapped_cross() -> Self {
        Self { kind: Kind::Cross { wrap: true } }
    }

    /// Presses of your own, each as the row and column of the switches that it flips. A repeated switch flips once.
    pub fn new(presses: impl IntoIterator<Item: IntoIterator<Item = (usize, usize)>>) -> Self {
        Self { kind: Kind::Listed(presses.into_iter().map(Vec::from_iter).collect()) }
    }

    /// Reads presses of your own, one a line or as a JSON array, each written as the state with its switches on.
    ///
    /// # Errors
    /// If the source cannot be read, or the budget runs out.
    #[cfg(feature = "puzzles")]
    pub fn read(source: &Source, budget: &Budget) -> Result<Self, PuzzleError> {
        let texts = Text::read_all(source, budget)?;
        Ok(Self { kind: Kind::Files(texts.into()) })
    }

    pub(super) fn are_crosses(&self) -> bool {
        matches!(self.kind, Kind::Cross { .. })
    }

    /// Each press as the state with its switches on. The board must fit in `S`.
    pub(super) fn masks<S: State>(&self, size: Size, budget: &Budget) -> Result<BudgetedVec<S>, PuzzleError> {
        let mut masks = BudgetedVec::default();
        match &self.kind {
            Kind::Cross { wrap } => {
                masks = BudgetedVec::collect((0..size.switches()).map(|switch| size.cross(switch, *wrap)), budget)?;
            }
            Kind::Listed(presses) if presses.len() > MAX_PRESSES => {
                refuse!("there are {} presses, and the limit is {MAX_PRESSES}", presses.len());
            }
            Kind::Listed(presses) => {
                let Size { rows, columns } = size;
                for (number, press) in (1..).zip(presses) {
                    budget.check()?;
                    if let Some((row, column)) = press.iter().find(|&&(row, column)| row >= rows || column >= columns) {
                        refuse!("press #{number} flips {row},{column}, but the board is {rows} × {columns}");
                    }
                    let switches = press.iter().map(|&(row, column)| (row * columns + column) as u32);
                    masks.push(switches.fold(S::EMPTY, turn_on), budget)?;
                }
            }
            #[cfg(feature = "puzzles")]
            Kind::Files(texts) => {
                for text in texts.iter() {
                    // Among masks in digits, a line of `#` is a comment and not a drawing.
                    let has_digits =
                        text.lines(budget).any(|(_, line)| !line.starts_with('#') && line.contains(['0', '1']));
                    let parse = |line: &str| match has_digits && line.starts_with('#') {
                        true => Err(String::new()),
                        // A row of a table may hold a whole board.
                        false => size.parse(line).or_else(|fault| size.in_one_row().parse(line).map_err(|_| fault)),
                    };
                    text.items(parse, |mask| masks.push(mask, budget), budget)?;
                    if masks.len() > MAX_PRESSES {
                        refuse!("{} holds {} presses, and the limit is {MAX_PRESSES}", text.name, masks.len());
                    }
                }
            }
        }
        Ok(masks)
    }
}

impl fmt::Debug for Presses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Presses");
        match &self.kind {
            Kind::Cross { wrap } => out.field("wrap", wrap),
            Kind::Listed(presses) => out.field("listed", presses),
            #[cfg(feature = "puzzles")]
            Kind::Files(texts) => out.field("files", &Vec::from_iter(texts.iter().map(|text| &text.name))),
        };
        out.finish_non_exhaustive()
    }
}
