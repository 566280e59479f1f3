//! Finds the distances of many pairs together, where the puzzle can and the question allows.

use super::answer::{Answer, End};
use super::controls::Controls;
use super::options::{Breadth, Query, QuestionKind};
use super::puzzle::Puzzle;
use crate::puzzles::family::{ManyDistances, PairAt};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Method};

/// The most pairs that share their work.
pub(super) const MOST_SHARED: usize = 1 << 20;

impl Puzzle {
    /// The puzzle's way to share work, if only plain distances are wanted, and no pair has limits of its own.
    pub(super) fn many_distances(&self, query: &Query, controls: &Controls) -> Option<&dyn ManyDistances> {
        let is_plain = query.no_path
            && query.table.is_none()
            && query.check_applies(QuestionKind::Path, false).is_ok()
            && query.question() == Ok(QuestionKind::Path)
            && matches!(query.method, None | Some(Breadth::Auto));
        let has_other_ends = [&query.from, &query.to, &query.to_matching].iter().any(|ends| !ends.is_empty());
        let has_limits =
            query.max_depth.or(query.max_states).is_some() || query.timeout.is_some() || query.max_cost.is_some();
        let is_guided = controls.guide.check(false, true).is_err();
        self.family
            .many_distances()
            .filter(|_| is_plain && !(has_other_ends || has_limits || is_guided || self.has_dead(query)))
    }
}

/// The distances that were found together. Any other pair is to be asked alone.
#[derive(Default)]
pub(super) struct SharedDistances(BudgetedVec<Option<u32>>);

impl SharedDistances {
    /// At a limit it keeps what it has. The single questions then meet that limit, or do without the memory.
    pub fn find(way: Option<&dyn ManyDistances>, pairs: usize, pair_at: &PairAt, budget: &Budget) -> Self {
        let Some((way, Ok(mut distances))) = way.map(|way| (way, BudgetedVec::filled(None, pairs, budget))) else {
            return Self::default();
        };
        let _ = way.fill(pair_at, &mut distances, budget);
        Self(distances)
    }

    pub fn has(&self, place: usize) -> bool {
        self.0.get(place).is_some_and(Option::is_some)
    }

    pub fn answer(&self, place: usize) -> Option<Answer> {
        let distance = Some((*self.0.get(place)?)?);
        Some(Answer { end: End::Found, distance, method: Some(Method::Bfs), ..Answer::default() })
    }
}
