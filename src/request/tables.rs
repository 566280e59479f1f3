//! The questions that rest on distance tables, and the tables that a board keeps for the next question.

use std::sync::Arc;

use super::answer::{DistanceList, End};
use super::board::{Ask, Posed};
use super::questions::Inquiry;
use crate::formats::{PuzzleError, Strings};
use crate::puzzles::grid::image;
use crate::runtime::table::hash;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::branches::Branches;
use crate::store::side::Keep;
use crate::{Budget, Direction, DistanceTable, Method, Outcome, State, Stop};

const KEPT_TABLES: usize = 8;
/// A table toward goals is built unasked only for a space this small, which takes a fraction of a second.
const LARGEST_UNASKED: u64 = 1 << 22;

pub(super) struct Tables<S> {
    /// The latest first.
    kept: Vec<(Key<S>, Arc<DistanceTable<S>>)>,
    /// Hashes of the goals that were lately asked for.
    recent_goals: Vec<u64>,
}

/// A table's direction, sources and depth limit.
type Key<S> = (Direction, Vec<S>, Option<u32>);

impl<S> Default for Tables<S> {
    fn default() -> Self {
        Self { kept: Vec::new(), recent_goals: Vec::new() }
    }
}

impl<'a, S: State> Inquiry<'a, S> {
    fn sources(&self, direction: Direction) -> &[S] {
        if direction == Direction::Forward { &self.starts } else { &self.goals }
    }

    fn kept_table(&self, direction: Direction, max_depth: Option<u32>) -> Option<Arc<DistanceTable<S>>> {
        let tables = lock(&self.board.tables);
        let is_it = |key: &Key<S>| (key.0, &key.1[..], key.2) == (direction, self.sources(direction), max_depth);
        tables.kept.iter().find(|(key, _)| is_it(key)).map(|(_, table)| table.clone())
    }

    fn table(
        &self,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
        if let Some(table) = self.kept_table(direction, max_depth) {
            return Ok(table);
        }
        let sources = self.sources(direction);
        let room = if budget.memory_budget().held() > budget.memory_limit() / 4 { 0 } else { KEPT_TABLES - 1 };
        lock(&self.board.tables).kept.truncate(room);
        let problem = Problem { max_depth, ..Problem::flood(self.graph, sources, Keep::Depths) };
        let table = Arc::new(DistanceTable::build(problem, direction, self.board.dead.clone(), budget)?);
        if self.ask.many_questions && budget.memory_budget().held() <= budget.memory_limit() / 4 {
            lock(&self.board.tables).kept.insert(0, ((direction, sources.to_vec(), max_depth), table.clone()));
        }
        Ok(table)
    }

    fn may_use_tables(&self) -> bool {
        self.ask.many_questions && self.is_auto() && self.ask.query.max_depth.is_none()
    }

    /// A question with tight limits of its own is not made to pay for later ones.
    fn has_tight_limits(&self) -> bool {
        self.ask.query.max_states.is_some() || self.ask.query.timeout.is_some_and(|time| time.as_secs() < 2)
    }

    /// The board's branches, which the first question that may use them finds.
    pub fn branches(&self) -> Result<Option<&'a Branches>, Stop> {
        if !self.may_use_tables() || self.has_tight_limits() {
            return Ok(None);
        }
        let find = || match Branches::find(&self.graph, self.ask.budget) {
            Err(Stop::Memory) => Ok(None),
            found => found,
        };
        self.board.branches.get_or_build(self.ask.budget, find).map(Option::as_ref)
    }

    /// A table toward the goals, if one is kept or is worth building: a small space, and goals that have come up before.
    pub fn table_to_goals(&self) -> Result<Option<Arc<DistanceTable<S>>>, Stop> {
        let is_small = self.graph.properties.bound.is_some_and(|bound| bound <= LARGEST_UNASKED);
        if !(self.may_use_tables() && is_small && self.graph.is_reversible()) {
            return Ok(None);
        }
        let is_repeat = {
            let (recent, goals) = (&mut lock(&self.board.tables).recent_goals, hash(&self.goals[..]));
            recent.truncate(KEPT_TABLES);
            recent.insert(0, goals);
            recent[1..].contains(&goals)
        };
        if !is_repeat || self.has_tight_limits() {
            return Ok(self.kept_table(Direction::Backward, None));
        }
        match self.table(Direction::Backward, None, &self.ask.budget.side_job(None)) {
            Err(Stop::Memory) => Ok(None),
            table => table.map(Some),
        }
    }

    /// The distance from the nearest start, by a table toward the goals. A search is left to say why there is none.
    pub fn look_up(&self, table: &DistanceTable<S>) -> Option<Outcome<u32>> {
        let is_plain = |&start: &S| self.graph.is_open(start);
        let distance = self.starts.iter().filter_map(|&start| table.distance(start)).min();
        distance.filter(|_| self.starts.iter().all(is_plain)).map(Outcome::Found)
    }

    pub fn distances(&mut self) -> Result<(), PuzzleError> {
        let Ask { query, budget, screen, .. } = *self.ask;
        self.answer.method = Some(Method::Table);
        let table = self.table(Direction::Forward, query.depth_limit(), budget)?;
        self.answer.end = if table.is_complete() { End::Complete } else { End::Stopped(Stop::Depth) };
        let mut nearest_first = BudgetedVec::default();
        match (self.board.rules.plane(), query.own.text("image")) {
            (Some(plane), Some(file)) => {
                let farthest = table.levels().len().max(2) - 1;
                let shade = |cell: u32| Some(table.distance(S::from_index(cell.into()))? as f32 / farthest as f32);
                image::write(file, plane, &[], shade, budget)?;
                // A person who asks for the picture does not want the numbers as well.
                if screen.is_some() {
                    return Ok(());
                }
            }
            (Some(_), None) => {}
            (None, _) => {
                nearest_first.reserve(table.levels().iter().sum::<u64>() as usize, budget)?;
                table.iter().enumerate().try_for_each(|(turn, (state, distance))| {
                    budget.check_at(turn).and_then(|()| nearest_first.push((distance, state), budget))
                })?;
                nearest_first.sort_distinct(budget)?;
            }
        }
        // A picture that was written is a finished answer, however many of the numbers follow it.
        (self.answer.writing.time, self.answer.writing.stops_answer) =
            (budget.time_left(), query.own.text("image").is_none());
        self.answer.distances = Some(Box::new(Distances { board: self.board.clone(), table, nearest_first }));
        Ok(())
    }

    pub fn sample(&mut self) -> Result<(), Stop> {
        let Ask { query, budget, .. } = *self.ask;
        let at = u32::try_from(query.at.unwrap_or(0)).unwrap_or(u32::MAX);
        let depth = query.depth_limit().map_or(at, |limit| limit.min(at));
        self.answer.method = Some(Method::Table);
        let table = self.table(Direction::Forward, Some(depth), budget)?;
        if depth < at && !table.is_complete() {
            return Err(Stop::Depth);
        }
        let count = usize::try_from(query.sample.unwrap_or(0)).unwrap_or(usize::MAX);
        let mut samples = Strings::default();
        self.texts(table.sample_within(count, at, query.seed.unwrap_or(0), budget)?.into_iter(), &mut samples)?;
        self.answer.states = Some(samples);
        Ok(())
    }
}

struct Distances<S: State> {
    board: Arc<Posed<S>>,
    table: Arc<DistanceTable<S>>,
    nearest_first: BudgetedVec<(u32, S)>,
}

impl<S: State> DistanceList for Distances<S> {
    fn iter(&self) -> Box<dyn Iterator<Item = (String, u32)> + '_> {
        Box::new(self.nearest_first.iter().map(|&(distance, state)| (self.board.text(state), distance)))
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.board.rules.plane().map(|plane| (plane.rows as usize, plane.columns as usize))
    }

    fn farthest(&self) -> usize {
        self.table.levels().len().saturating_sub(1)
    }

    fn at(&self, row: usize, column: usize) -> Option<u32> {
        self.table.distance(S::from_index(self.board.rules.plane()?.number(row as u32, column as u32).into()))
    }
}
