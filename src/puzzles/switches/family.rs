//! Switches as requests use them: a space for each size of board.

use super::lights::Lights;
use super::presses::Presses;
use super::size::{Size, tidy};
use super::space::Switches;
use crate::Budget;
use crate::data::{PuzzleError, refuse};
use crate::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, narrowest};
use crate::puzzles::family::{Ends, Family, GivenEnds, SpaceKey};
use crate::puzzles::spec::Loading;
use crate::space::bits::bits_for;

/// The boards of every size that have these presses.
struct SwitchesFamily {
    presses: Presses,
    states: u8,
}

impl Family for SwitchesFamily {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of(Size::of(ends.first(), self.states)?))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let size = Size::of(ends.first(), self.states)?;
        if self.states > 2 {
            return Ok(narrowest!(size.switches() * bits_for(self.states.into()) as usize, S => {
                Built::<Lights<S>>::new(Lights::new_within(size.rows, size.columns, self.states, &self.presses, budget)?)
            }));
        }
        Ok(narrowest!(size.switches(), S => {
            Built::<Switches<S>>::new(Switches::new_within(size.rows, size.columns, &self.presses, budget)?)
        }))
    }

    fn complete(
        &self,
        ends: &mut GivenEnds,
        _: &Values,
        notes: &mut Vec<String>,
        _: &Budget,
    ) -> Result<(), PuzzleError> {
        if let Ok(Size { rows: 1, columns: switches @ 9.. }) = Size::of(ends.first_start()?, self.states)
            && let side = switches.isqrt()
            && side * side == switches
            && self.presses.are_crosses()
        {
            notes.push(format!(
                "the start is one row of {switches}; for a square of {side} × {side}, put / between rows"
            ));
        }
        ends.default_goal(|start| Some(tidy(start).replace(|light: char| light.is_ascii_digit(), "0")))
    }
}

pub(super) fn load(Loading { options, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let presses = match options.file("masks") {
        Some(_) if options.flag("wrap") => refuse!("{OPT_WRAP} does not go with {OPT_MASKS}"),
        Some(source) => Presses::read(source, budget)?,
        None if options.flag("wrap") => Presses::wrapped_cross(),
        None => Presses::cross(),
    };
    match options.number("states").unwrap_or(2) {
        states @ 2..=10 => Ok(Box::new(SwitchesFamily { presses, states: states as u8 })),
        states => refuse!("{OPT_STATES} takes 2 to 10, not {states}"),
    }
}
