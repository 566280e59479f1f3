//! Asks a question through the typed API, and puts the result into an answer.

use std::sync::Arc;

use super::answer::{Answer, CensusFields, Check, End, Listing, TraceLine, TraceTable};
use super::lists::{Distances, Paths};
use super::options::{Breadth, Query, QuestionKind};
use super::parse::parse_line;
use super::space::LoadedSpace;
use super::spaces::Asked;
use super::stored;
use crate::data::{PuzzleError, Strings, refuse};
use crate::formats::Text;
use crate::puzzles::Picture;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Checked, Fallible, Halt, Method, Path, Proof, Question, State, Stop, Trace, Verdict};

const DEFAULT_PATHS: u64 = 1000;
const DEFAULT_TRACE_ROWS: u64 = 10_000;
const MAX_TRACE_ROWS: u64 = 100_000;
/// A trace that ran out of time still shows so many rows.
const ROWS_AFTER_TIME: usize = 256;

impl From<Halt> for PuzzleError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(reason) => reason.into(),
            Halt::Failed(error) => error.into(),
        }
    }
}

/// Applies the limits on length, and `method`.
fn with_method<'q, S: State>(question: Fallible<'q, S>, query: &Query) -> Result<Fallible<'q, S>, String> {
    let question = query.depth_limit().into_iter().fold(question, Question::max_depth);
    let question = query.max_cost.into_iter().fold(question, Question::max_cost);
    match query.method {
        None | Some(Breadth::Auto) => Ok(question),
        Some(Breadth::OneWay) => Ok(question.one_way()),
        Some(Breadth::BothWays) if question.is_reversible() => Ok(question.bidirectional()),
        Some(Breadth::BothWays) => refuse!("this space has no predecessors, so it cannot be searched from both ends"),
        Some(Breadth::Diagram) if question.can_have_diagram() => Ok(question.diagram()),
        Some(Breadth::Diagram) => {
            refuse!("{OPT_METHOD} diagram goes with a lock, or with up to 1,024 lights of more than two states")
        }
    }
}

/// A path that is to be checked.
struct GivenPath<S> {
    /// `None` for a text that is no state of the space.
    states: BudgetedVec<Option<S>>,
    /// The first such text.
    first_unknown: Option<String>,
}

/// An answer that is being filled in.
pub(super) struct Reply<'a, S> {
    pub space: &'a Arc<LoadedSpace<S>>,
    pub asked: &'a Asked<'a>,
    pub answer: &'a mut Answer,
    pub starts: &'a [S],
    pub has_dead: bool,
    /// Was a goal given that is no state of this space?
    pub has_outside_goal: bool,
}

impl<'a, S: State> Reply<'a, S> {
    pub fn ask(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let Asked { query, guide, .. } = *self.asked;
        let question = with_method(if self.answer.has_costs { question } else { question.by_moves() }, query)?;
        let question = if self.answer.question.has_goals() { guide.follow(question, query) } else { question };
        if query.backward && !question.is_reversible() {
            refuse!("this space has no predecessors, so it cannot be measured {OPT_BACKWARD}");
        }
        match self.answer.question {
            QuestionKind::Path => self.path(question)?,
            QuestionKind::Trace => self.trace(question)?,
            QuestionKind::Count | QuestionKind::All => self.count(question)?,
            QuestionKind::Census => self.census(question)?,
            QuestionKind::SaveTable => self.save_table(question)?,
            QuestionKind::Nearest => self.nearest(question)?,
            QuestionKind::Top => self.top(question)?,
            QuestionKind::AllStates => self.all_states(question)?,
            QuestionKind::Within => self.within(question)?,
            QuestionKind::Hint => self.hint(question)?,
            QuestionKind::Check => self.check(question)?,
            QuestionKind::Distances => self.distances(question)?,
            QuestionKind::Sample => self.sample(question)?,
            QuestionKind::Neighbours => self.neighbours(question)?,
            QuestionKind::Contains => _ = self.answer.settle(question.to(self.starts).one_way().cost()?),
            QuestionKind::Own => unreachable!("the puzzle answers this, not one of its spaces"),
        }
        Ok(())
    }

    /// The file that a picture is wanted in, and the picture so far.
    fn image(&self) -> Option<(&'a str, Picture<'a>)> {
        Some((self.asked.query.own.text("image")?, self.space.puzzle.picture()?))
    }

    fn path(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        if let Some(resumption) = self.asked.resumption {
            if self.space.puzzle.preferred().is_some() || self.image().is_some() {
                refuse!("a search that is resumed goes with neither {OPT_PREFER} nor {OPT_IMAGE}");
            }
            let (solved, visited) = resumption.lend(|search| (question.resume(search), search.visited()));
            let path = self.answer.settle(solved?);
            self.answer.visited = visited.saturating_sub(self.asked.budget.visited());
            return Ok(self.describe(path.as_ref().map_or(&[], Path::states), &self.asked.budget.untimed())?);
        } else if self.asked.query.no_path && self.image().is_none() {
            self.answer.settle(question.cost()?);
            return Ok(());
        }
        let solved = match self.space.puzzle.preferred() {
            Some(_) if self.asked.query.table.is_some() => refuse!("{OPT_TABLE} does not go with {OPT_PREFER}"),
            Some(preferred) => question.path_preferring(|state| preferred.contains(state))?,
            None => question.path()?,
        };
        let path = self.answer.settle(solved).unwrap_or_default();
        self.describe(path, self.asked.budget)?;
        // The file comes last, so that nothing can stop the question once it is replaced.
        if let Some((file, picture)) = self.image().filter(|_| self.answer.stopped().is_none()) {
            let path = BudgetedVec::collect(path.iter().map(|cell| cell.to_index() as u32), self.asked.budget)?;
            picture.path(&path).save(file, self.asked.budget)?;
        }
        Ok(())
    }

    /// Adds a path's length, and unless only that is wanted, its states, moves and picture.
    pub(super) fn describe(&mut self, path: &[S], budget: &Budget) -> Result<(), Stop> {
        let (Asked { query, screen, .. }, space) = (*self.asked, self.space);
        self.answer.distance = (path.len() as u32).checked_sub(1).filter(|_| !(query.no_path && self.answer.has_costs));
        if !query.no_path && !path.is_empty() {
            self.answer.path = Some((space.texts(path, budget)?, space.move_names(path, budget)?));
            self.answer.has_steps = space.puzzle.cells().is_some();
            // Only a map's picture shows the order of the moves, which matters where states are dead.
            let screen = screen.filter(|_| !self.has_dead || space.puzzle.cells().is_some());
            self.answer.picture = screen.and_then(|(columns, rows)| space.puzzle.draw(path, columns, rows));
        }
        Ok(())
    }

    fn trace(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let (rows, budget) = (self.asked.query.limit.unwrap_or(DEFAULT_TRACE_ROWS), self.asked.budget);
        if rows > MAX_TRACE_ROWS {
            refuse!("a trace has at most {MAX_TRACE_ROWS} rows, and {OPT_LIMIT} asks for {rows}");
        }
        let Trace { outcome, method, rows, is_cut, .. } = question.trace(rows as usize);
        let path = self.answer.settle_outcome(outcome, method);
        self.describe(path.as_ref().map_or(&[], Path::states), budget)?;
        let mut table = TraceTable::default();
        let listed = rows.into_iter().try_for_each(|row| {
            if table.rows.len() >= ROWS_AFTER_TIME {
                budget.check()?;
            }
            let (state, mut ends) = (table.states.len(), [0; 3]);
            self.space.write_all(&[row.state], &mut table.states, budget)?;
            for (end, list) in ends.iter_mut().zip([row.discovered, row.known, row.dead]) {
                self.space.write_all(&list, &mut table.states, budget)?;
                *end = table.states.len();
            }
            table.rows.push(TraceLine { side: row.side, distance: row.distance, state, ends }, budget)
        });
        table.is_cut = is_cut || listed.is_err();
        self.answer.trace = Some(Box::new(table));
        Ok(())
    }

    fn count(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let Asked { query, budget, .. } = *self.asked;
        let Some(paths) = self.answer.settle(question.all_paths()?) else { return Ok(()) };
        self.answer.count = Some(paths.count().to_decimal(budget)?);
        if query.all {
            let paths = Arc::new(Paths::new(self.space, paths, self.starts[0], budget)?);
            self.answer.has_steps = self.space.puzzle.cells().is_some();
            self.answer.paths = Some(Listing { paths, limit: query.limit.unwrap_or(DEFAULT_PATHS) });
            self.answer.writing.time = budget.time_left();
        }
        Ok(())
    }

    fn save_table(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let query = self.asked.query;
        self.answer.method = Some(Method::Table);
        let levels =
            question.save_table(query.save_table.as_deref().unwrap_or_default(), stored::rules(self.space, query)?)?;
        if levels.is_empty() {
            self.answer.warnings.push("every goal is dead or blocked, so the table is empty".to_owned());
        }
        self.answer.census = Some(CensusFields { levels, ..CensusFields::default() });
        Ok(())
    }

    fn census(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let census = match stored::store(self.space, self.asked.query, self.asked.budget)? {
            Some(store) => question.census_on_disk(&store)?,
            None if self.asked.query.backward => question.backward().census(),
            None => question.census(),
        };
        // What is known is reported even when a limit has been reached, so these few states are not held to it.
        let farthest = self.space.texts(census.farthest(), &Budget::unlimited(self.asked.budget.memory_budget()))?;
        self.answer.method = Some(census.method());
        self.answer.end = census.stopped().map_or(End::Complete, End::Stopped);
        self.answer.census = Some(CensusFields::new(census, farthest));
        Ok(())
    }

    /// Gives the best next states, and where there is one start, the move to each.
    fn hint(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let (budget, Some(next)) = (self.asked.budget, self.answer.settle(question.hint()?)) else { return Ok(()) };
        let next = self.list_in_order(&next, budget)?;
        if let [start] = *self.starts {
            let steps = next.iter().map(|&next| [start, next]);
            self.answer.next_moves = Some(self.space.names(steps, budget)?);
            self.answer.has_steps = self.space.puzzle.cells().is_some();
        }
        Ok(())
    }

    fn neighbours(&mut self, question: Fallible<S>) -> Result<(), Halt> {
        let levels = question.max_depth(1).levels()?;
        let mut levels = levels.iter();
        if levels.next().is_none() {
            self.answer.end = End::Unreachable(Proof::StartBlocked);
            return Ok(());
        }
        Ok(self.list_in_order(levels.next().unwrap_or_default(), self.asked.budget).map(drop)?)
    }

    /// Gives the answer these states, in the order of their text, and returns them in that order.
    pub(super) fn list_in_order(&mut self, states: &[S], budget: &Budget) -> Result<BudgetedVec<S>, Stop> {
        let texts = self.space.texts(states, budget)?;
        let mut sorted = BudgetedVec::collect(texts.iter().zip(states.iter().copied()), budget)?;
        sorted.sort_seldom(Ord::cmp, budget)?;
        sorted.as_vec_mut().dedup();
        let next = self.answer.states.insert(Strings::default());
        sorted.iter().try_for_each(|(text, _)| next.push(text, budget))?;
        BudgetedVec::collect(sorted.iter().map(|&(_, state)| state), budget)
    }

    fn check(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let path = self.read_path()?;
        let checked = question.check(&path.states)?;
        self.answer.settle(checked.shortest().clone());
        self.give_verdict(&path, &checked);
        Ok(())
    }

    /// The path that is to be checked.
    fn read_path(&mut self) -> Result<GivenPath<S>, PuzzleError> {
        let (source, budget) = (self.asked.query.check.as_ref().expect("this question has a file"), self.asked.budget);
        let mut path = GivenPath { states: BudgetedVec::default(), first_unknown: None };
        let text = Text::read(source, budget)?;
        let parse = |line: &str| Ok(parse_line(&*self.space.puzzle, line)?.ok_or_else(|| line.to_owned()));
        let take = |state: Result<S, String>| {
            path.states.push(state.map_err(|text| _ = path.first_unknown.get_or_insert(text)).ok(), budget)
        };
        text.items(parse, take, budget)?;
        Ok(path)
    }

    /// Records the verdict on a path, once the search for a better one has been settled.
    fn give_verdict(&mut self, given: &GivenPath<S>, checked: &Checked) {
        let path = &given.states;
        let bad_step = match checked.verdict() {
            // It ends outside the space, and no goal lies there.
            _ if path.last() == Some(&None) && !self.has_outside_goal => Some(0),
            Some(Verdict::Illegal { step }) => Some(step),
            _ => None,
        };
        if self.answer.stopped().is_none() {
            self.answer.end = End::Complete;
        }
        let text =
            |place: usize| path.get(place)?.map(|state| self.space.text(state)).or_else(|| given.first_unknown.clone());
        let around = |step: usize| if step == 0 { [0, path.len().saturating_sub(1)] } else { [step - 1, step] };
        let around = bad_step.map(around).and_then(|[from, to]| Some([text(from)?, text(to)?]));
        let cost = checked.path_cost().filter(|_| self.answer.has_costs);
        self.answer.check = Some(Check { moves: path.len().saturating_sub(1), cost, bad_step, around });
    }

    fn distances(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let budget = self.asked.budget;
        self.answer.method = Some(Method::Table);
        let is_backward = self.asked.query.backward;
        let table = if is_backward { question.backward().distances() } else { question.distances() }?;
        let limit = if self.answer.has_costs { Stop::Cost } else { Stop::Depth };
        self.answer.end = if table.is_complete() { End::Complete } else { End::Stopped(limit) };
        if let Some((file, picture)) = self.image() {
            picture.distances(&table).save(file, budget)?;
        }
        // A person who asks for the picture does not want the numbers as well.
        let has_image = self.image().is_some();
        if !has_image || self.asked.screen.is_none() {
            self.answer.distances =
                Some(Box::new(Distances::new(self.space, table, self.answer.has_costs, is_backward, budget)?));
            // A picture that was written is a finished answer, however many of the numbers follow it.
            (self.answer.writing.time, self.answer.writing.stops_answer) = (self.asked.budget.time_left(), !has_image);
        }
        Ok(())
    }

    fn sample(&mut self, question: Fallible<S>) -> Result<(), Halt> {
        let Asked { query, budget, .. } = *self.asked;
        let count = usize::try_from(query.sample.unwrap_or(0)).unwrap_or(usize::MAX);
        self.answer.method = Some(if query.method == Some(Breadth::Diagram) { Method::Diagram } else { Method::Table });
        let ([at, _], seed) = (query.at(), query.seed.unwrap_or(0));
        let drawn =
            if query.backward { question.backward().sample(count, at, seed) } else { question.sample(count, at, seed) };
        self.answer.states = Some(self.space.texts(&drawn?, budget)?);
        Ok(())
    }
}
