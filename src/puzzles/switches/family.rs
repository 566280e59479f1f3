//! Switches as requests use them: a space for each size of board.

use super::presses::Presses;
use super::size::Size;
use super::space::Switches;
use crate::Budget;
use crate::formats::PuzzleError;
use crate::formats::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, narrowest};
use crate::puzzles::family::{Ends, Family, GivenEnds, SpaceKey};
use crate::puzzles::spec::Loading;

/// The boards of every size that have these presses.
struct SwitchesFamily(Presses);

impl Family for SwitchesFamily {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of(Size::of(ends.first())?))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let size = Size::of(ends.first())?;
        Ok(narrowest!(size.switches(), S => {
            Built::<Switches<S>>::new(Switches::new_within(size.rows, size.columns, &self.0, budget)?)
        }))
    }

    fn complete(&self, ends: &mut GivenEnds, _: &Values, _: &mut Vec<String>, _: &Budget) -> Result<(), PuzzleError> {
        ends.default_goal(|start| Some(start.replace('1', "0")))
    }
}

pub(super) fn load(Loading { options, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let presses = match options.file("masks") {
        Some(source) => Presses::read(source, budget)?,
        None if options.flag("wrap") => Presses::wrapped_cross(),
        None => Presses::cross(),
    };
    notes.extend_from_slice(presses.warnings());
    Ok(Box::new(SwitchesFamily(presses)))
}
