//! A board of lights that have more than two states.

use std::fmt;

use super::presses::Presses;
use super::size::{Size, tidy};
use crate::data::{PuzzleError, grouped, refuse};
use crate::puzzles::notation::Notation;
#[cfg(feature = "puzzles")]
use crate::puzzles::pattern::Pattern;
use crate::puzzles::wrapping::{MOST_STEPS, space_of_dials};
use crate::space::bits::{bits_for, ones};
use crate::{Budget, DialMove, DialSpace, Fingerprint, Fingerprinted, State};

/// The most lights on a board.
const MAX_LIGHTS: usize = 4096;

/// A board like [`Switches`](super::Switches), whose lights have 2 to 10 states. A press adds 1 to each light that it
/// touches, and the last state wraps round to 0.
///
/// As text a state is its rows of digits, with `/` between them. [`Search::auto`](crate::Search::auto) solves a board by
/// linear algebra, unless a search is quicker or dead states are in the way.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Lights, Notation, Presses};
///
/// let board = Lights::<u64>::new(3, 3, 3, &Presses::cross())?;
/// let path = Search::new(&board).path(board.parse("010/111/010")?.unwrap(), board.all_off()).found().unwrap();
/// assert_eq!(board.moves(path.states()), ["1,1", "1,1"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Lights<S = u64> {
    size: Size,
    states: u8,
    dials: DialSpace<S>,
    own_presses: bool,
}

impl<S: State> Lights<S> {
    /// A board of so many rows and columns, whose lights have so many `states`.
    ///
    /// # Errors
    /// Unless there are 2 to 10 states and 1 to 4,096 lights, which fit in `S`; or if the presses do not fit the board.
    pub fn new(rows: usize, columns: usize, states: u8, presses: &Presses) -> Result<Self, PuzzleError> {
        Self::new_within(rows, columns, states, presses, &Budget::new())
    }

    /// Like [`new`](Self::new), within a budget.
    ///
    /// # Errors
    /// As for `new`, or if the budget runs out.
    pub fn new_within(
        rows: usize,
        columns: usize,
        states: u8,
        presses: &Presses,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let (size, lights) = (Size { rows, columns }, rows.saturating_mul(columns));
        if !(2..=10).contains(&states) {
            refuse!("a light has 2 to 10 states, not {states}");
        } else if !(1..=MAX_LIGHTS).contains(&lights) {
            refuse!("a board has 1 to {MAX_LIGHTS} lights of {states} states, not {lights}");
        } else if lights as u32 * bits_for(states.into()) > S::WIDTH {
            refuse!("{lights} lights of {states} states do not fit in {} bits", S::WIDTH);
        }
        let touched = |mask: &S| {
            let words = (0..lights.div_ceil(64)).flat_map(|word| ones(word, mask.bits_at(word as u32 * 64)));
            words.map(|light| light as u32).collect::<Vec<_>>()
        };
        let masks = presses.masks::<S>(size, budget)?;
        if masks.iter().map(|mask| touched(mask).len()).sum::<usize>() > MOST_STEPS {
            refuse!("the presses touch more than {} lights between them, which is the limit", grouped(MOST_STEPS));
        }
        let moves = masks
            .iter()
            .map(|mask| touched(mask).into_iter().fold(DialMove::new(), |one, light| one.turn(light as usize, 1)));
        let dials = DialSpace::new(&vec![states.into(); lights], moves).expect("the lights fit");
        Ok(Self { size, states, dials, own_presses: !presses.are_crosses() })
    }

    /// The lights row by row as dials, through which states are made and read.
    pub fn dials(&self) -> &DialSpace<S> {
        &self.dials
    }

    /// The state with every light at 0, which is the usual goal.
    pub fn all_off(&self) -> S {
        S::EMPTY
    }

    fn write_light(&self, light: usize, state: u32, out: &mut String) {
        out.extend((light > 0 && light.is_multiple_of(self.size.columns)).then_some('/'));
        out.extend(char::from_digit(state, 10));
    }
}

space_of_dials!(Lights);

impl<S: State> Notation for Lights<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        let text = &*tidy(text);
        self.size.check(text, self.states)?;
        Ok(Some(self.dials.dials.layout.pack(text.chars().filter_map(|light| light.to_digit(10)))))
    }

    fn write(&self, state: S, out: &mut String) {
        self.dials
            .dials
            .layout
            .positions(state)
            .enumerate()
            .for_each(|(light, state)| self.write_light(light, state, out));
    }

    fn write_part(&self, light: usize, state: u32, out: &mut String) -> bool {
        let exists = self.dials.sizes().get(light).is_some_and(|&size| state < size);
        exists.then(|| self.write_light(light, state, out)).is_some()
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let (press, _) = self.dials.dials.move_between(from, to).expect("a move is a press").label;
        self.size.write_press(press, self.own_presses, out);
    }

    #[cfg(feature = "puzzles")]
    fn compile(&self, pattern: &Pattern, budget: &Budget) -> Result<Option<crate::StateSet<S>>, PuzzleError> {
        match pattern.over_dials(&self.dials, |light, state, out| self.write_light(light, state, out), budget) {
            // Algebra needs no automaton.
            Err(PuzzleError::Input(_)) => Ok(None),
            set => set.map(Some),
        }
    }
}

impl<S> fmt::Debug for Lights<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: Size { rows, columns }, states, .. } = self;
        f.debug_struct("Lights")
            .field("rows", rows)
            .field("columns", columns)
            .field("states", states)
            .finish_non_exhaustive()
    }
}

impl<S: State> Fingerprinted for Lights<S> {
    fn fingerprint(&self) -> Fingerprint {
        self.dials.fingerprint().and("lights").and_numbers([self.size.columns as u64])
    }
}
