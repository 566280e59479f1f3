//! Asks one question of many pairs on all threads, whether they come from a file or from memory.

use std::collections::BTreeSet;

use crossbeam_utils::CachePadded;

use super::answer::{Answer, End};
use super::controls::Controls;
use super::options::{Breadth, Query, QuestionKind};
use super::puzzle::Puzzle;
use super::spaces::Solvers;
use super::unasked::Unasked;
use crate::puzzles::family::{ManyDistances, PairAt};
use crate::runtime::limits::Limits;
use crate::runtime::parallel::shared_end;
use crate::runtime::table::hash;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Method, Stop};

/// The pairs in flight at once, which bounds the answers that can wait for a slow one before them.
const WINDOW: usize = 4096;
/// So many pairs show how long the rest would take without an index.
const FIRST_WINDOW: usize = 64;

type AnswerPlaces<'a, E> = dyn Fn(&[usize], &mut Asker) -> Result<(), E> + Sync + 'a;

/// A run of pairs. The query's limits hold for each pair alone, and `whole` for all of them together.
pub(super) struct ManyPairs<'a> {
    puzzle: &'a Puzzle,
    query: &'a Query,
    controls: &'a Controls<'a>,
    whole: &'a Budget<'a>,
    way: Option<&'a dyn ManyDistances>,
    /// `None` unless an index may be built unasked.
    unasked: Option<Unasked>,
    solvers: Vec<CachePadded<Solvers>>,
}

impl<'a> ManyPairs<'a> {
    pub fn new(puzzle: &'a Puzzle, query: &'a Query, controls: &'a Controls<'a>, whole: &'a Budget<'a>) -> Self {
        let wants_distances = puzzle.wants_only_distances(query, controls) && !puzzle.index.is_asked;
        let way = puzzle.family.many_distances().filter(|_| wants_distances && !puzzle.has_dead(query));
        let may_index = wants_distances && way.is_none() && !puzzle.family.indexed_starts().is_empty();
        Self {
            puzzle,
            query,
            controls,
            whole,
            way,
            unasked: may_index.then(Unasked::default),
            solvers: whole.workers(true),
        }
    }

    /// Is a larger batch quicker for each pair?
    pub fn shares_work(&self) -> bool {
        self.way.is_some() || self.unasked.is_some()
    }

    /// Builds any indexes that were asked for and that a batch of `count` pairs needs, and returns their warnings.
    pub fn prepare(&self, count: usize, pair_at: &PairAt) -> Vec<String> {
        if self.puzzle.index.is_asked && self.query.may_use_index() {
            self.build_indexes(count, pair_at, self.whole)
        } else {
            Vec::new()
        }
    }

    /// If that fails, so does each pair that needs it.
    fn build_indexes(&self, count: usize, pair_at: &PairAt, budget: &Budget) -> Vec<String> {
        let mut groups = BTreeSet::from([0]);
        groups.extend((0..count).map(|place| self.group(pair_at(place))));
        self.puzzle.build_indexes(|group| groups.contains(&group), budget).unwrap_or_default()
    }

    fn group(&self, pair: Option<[&str; 2]>) -> usize {
        pair.map_or(0, |[start, _]| self.puzzle.family.group(start))
    }

    /// Hands the places of a batch of `count` pairs to `work`, a few at a time.
    pub fn run<E: From<Stop> + Send>(
        &mut self,
        count: usize,
        pair_at: &PairAt,
        work: &AnswerPlaces<E>,
    ) -> Result<(), E> {
        let Self { puzzle, query, controls, whole, .. } = *self;
        let (shared, mut done) = (&SharedDistances::find(self.way, count, pair_at, whole), 0);
        while done < count {
            let size = if done == 0 && self.unasked.is_some() { FIRST_WINDOW } else { WINDOW };
            let (window, started) = (done..count.min(done + size), whole.elapsed());
            let split = whole.split_questions(window.len());
            let limits = split.limits_of_each(controls.limits(query));
            // Pairs that need a search go first, a few to a task. The others are only to be handed over.
            let (known, mut unknown): (Vec<_>, Vec<_>) = window.clone().partition(|&place| shared.has(place));
            let ends = |place| pair_at(place).map_or([0; 2], |ends| ends.map(hash));
            let end = shared_end(unknown.iter().map(|&place| ends(place)));
            unknown.sort_by_cached_key(|&place| (self.group(pair_at(place)), end.map(|end| ends(place)[end])));
            let tasks = unknown.chunks(split.task_size).chain(known.chunks(WINDOW / 16));
            whole.share(&mut self.solvers[..split.threads], tasks, |solvers, places| {
                work(places, &mut Asker { puzzle, query, controls, whole, limits, shared: Some(shared), solvers })
            })?;
            done = window.end;
            let expected = (whole.elapsed() - started).mul_f64((count - done) as f64 / window.len() as f64);
            if let Some(budget) = self.unasked.as_mut().and_then(|unasked| unasked.budget(expected, whole)) {
                self.build_indexes(count, pair_at, &budget);
            }
        }
        Ok(())
    }
}

/// One thread's means to answer pairs.
pub(super) struct Asker<'a> {
    puzzle: &'a Puzzle,
    query: &'a Query,
    controls: &'a Controls<'a>,
    whole: &'a Budget<'a>,
    limits: Limits,
    shared: Option<&'a SharedDistances>,
    solvers: &'a mut Solvers,
}

impl<'a> Asker<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        query: &'a Query,
        controls: &'a Controls<'a>,
        whole: &'a Budget<'a>,
        solvers: &'a mut Solvers,
    ) -> Self {
        Self { puzzle, query, controls, whole, limits: controls.limits(query), shared: None, solvers }
    }

    /// One that may visit no state, to learn only whether a pair is well formed.
    pub fn without_search(self) -> Self {
        Self { limits: Limits { states: Some(0), ..self.limits }, ..self }
    }

    /// The answer for a place in the batch, if its distance was found together with others.
    pub fn known(&self, place: usize) -> Option<Answer> {
        let distance = Some((*self.shared?.0.get(place)?)?);
        Some(Answer { end: End::Found, distance, method: Some(Method::Bfs), ..Answer::default() })
    }

    pub fn ask(&mut self, ends: [Option<&str>; 2]) -> Answer {
        let limits = self.limits.lowered_to(self.whole.time_left(), None);
        let budget = self.controls.budget(limits, &self.puzzle.memory_budget);
        self.puzzle.ask(self.solvers, self.query, ends, self.controls, None, &budget)
    }
}

impl Puzzle {
    /// Are only plain distances wanted, and has no pair limits or dead states of its own?
    fn wants_only_distances(&self, query: &Query, controls: &Controls) -> bool {
        let is_plain = query.no_path
            && query.table.is_none()
            && query.check_applies(QuestionKind::Path, false).is_ok()
            && query.question() == Ok(QuestionKind::Path)
            && matches!(query.method, None | Some(Breadth::Auto));
        let has_other_ends = [&query.from, &query.to, &query.to_matching].iter().any(|ends| !ends.is_empty());
        let has_limits =
            query.max_depth.or(query.max_states).is_some() || query.timeout.is_some() || query.max_cost.is_some();
        let is_guided = controls.guide.check(false, true).is_err();
        is_plain && !(has_other_ends || has_limits || is_guided) && (self.is_for_one_request || query.dead.is_empty())
    }
}

/// The distances that were found together. Any other pair is to be asked alone.
#[derive(Default)]
struct SharedDistances(BudgetedVec<Option<u32>>);

impl SharedDistances {
    /// At a limit it keeps what it has. The single questions then meet that limit, or do without the memory.
    fn find(way: Option<&dyn ManyDistances>, pairs: usize, pair_at: &PairAt, budget: &Budget) -> Self {
        let Some((way, Ok(mut distances))) = way.map(|way| (way, BudgetedVec::filled(None, pairs, budget))) else {
            return Self::default();
        };
        let _ = way.fill(pair_at, &mut distances, budget);
        Self(distances)
    }

    fn has(&self, place: usize) -> bool {
        self.0.get(place).is_some_and(Option::is_some)
    }
}
