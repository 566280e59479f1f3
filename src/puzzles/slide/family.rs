//! Picks the sliding puzzle that a question's boards belong to.

use super::board::{Size, blank_of, parse_board, write_board};
use super::patterns::Tables;
use super::puzzle::Slide;
use super::ranked::MAX_RANKED;
use crate::data::PuzzleError;
use crate::files::cache::Cache;
use crate::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family, GivenEnds, SpaceKey};
use crate::{Budget, State};

pub(super) struct Slides(pub Option<Cache>);

#[derive(Hash)]
struct SlideKey {
    size: Size,
    /// The first goal if it has this size, or else the first start. A ranked puzzle serves all goals alike.
    goal: Option<Vec<u8>>,
}

impl SlideKey {
    fn of(ends: Ends) -> Result<Self, String> {
        let (size, start) = parse_board(ends.first())?;
        let goal = ends.goals.first().map(|goal| parse_board(goal)).transpose()?;
        let goal = goal.filter(|(own, _)| *own == size).map_or(start, |(_, tiles)| tiles);
        Ok(Self { size, goal: (size.cells() > MAX_RANKED).then_some(goal) })
    }

    fn build<S: State>(&self, cache: &Option<Cache>) -> Result<Built<Slide<S>>, PuzzleError> {
        let slide = cache.iter().fold(Slide::new(self.size.rows, self.size.columns)?, Slide::with_cache);
        Ok(Built::new(if let Some(goal) = &self.goal { slide.with_goal(goal)? } else { slide }))
    }
}

impl Family for Slides {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of(SlideKey::of(ends)?))
    }

    fn build_space(&self, ends: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        let key = SlideKey::of(ends)?;
        Ok(if key.size.cells() <= 16 {
            erased(key.build::<u64>(&self.0)?)
        } else {
            erased(key.build::<u128>(&self.0)?)
        })
    }

    fn complete(
        &self,
        ends: &mut GivenEnds,
        _: &Values,
        _: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        ends.default_goal(|start| {
            let ((size, _), mut goal) = (parse_board(start).ok()?, String::new());
            write_board(size, &size.usual_goal(), &mut goal);
            Some(goal)
        })?;
        // Tables that earlier questions left count toward this one's memory limit.
        if budget.is_short_of_memory()
            && let Some(Ok((size, goal))) = ends.goals().chain(ends.starts()).next().map(parse_board)
        {
            Tables::make_room_for(size, blank_of(&goal), budget);
        }
        Ok(())
    }
}
