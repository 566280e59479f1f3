//! Reads a question's states, asks it through the typed API, and puts the result into an answer.

use std::sync::Arc;

use super::answer::{Answer, Check, End, Listing, TraceLine, TraceTable};
use super::lists::{Distances, Paths};
use super::options::{Breadth, Query, QuestionKind};
use super::space::{LoadedSpace, parse_all, parse_dead, parse_line};
use super::spaces::{AnySpace, Asked, SpaceSolver};
use crate::formats::{PuzzleError, Strings, Text, TextList, refuse};
use crate::puzzles::Picture;
use crate::puzzles::erased::{AnyPuzzle, AnySolver, Visitor};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Method, Path, Proof, Question, Solved, State, Stop, Trace, Verdict};

const DEFAULT_PATHS: u64 = 1000;
const DEFAULT_TRACE_ROWS: u64 = 10_000;
const MAX_TRACE_ROWS: u64 = 100_000;
/// A trace that ran out of time still shows so many rows.
const ROWS_AFTER_TIME: usize = 256;

/// Loads a space, whatever its state type.
pub(super) struct Loader<'a> {
    pub dead: &'a TextList,
    pub dead_file: Option<&'a Text>,
    pub caching: bool,
    pub budget: &'a Budget<'a>,
}

impl Visitor for Loader<'_> {
    type Output = Result<Arc<dyn AnySpace>, PuzzleError>;

    fn visit<S: State>(self, puzzle: Box<dyn AnyPuzzle<S>>) -> Self::Output {
        Ok(Arc::new(LoadedSpace::new(puzzle, self.dead, self.dead_file, self.caching, self.budget)?))
    }
}

impl<S: State> AnySpace for LoadedSpace<S> {
    fn solver(self: Arc<Self>) -> Box<dyn SpaceSolver> {
        Box::new(TextSolver { solver: self.search.solver(), space: self })
    }
}

struct TextSolver<S> {
    space: Arc<LoadedSpace<S>>,
    solver: Box<dyn AnySolver<S>>,
}

impl<S: State> SpaceSolver for TextSolver<S> {
    fn answer(&mut self, asked: &Asked, answer: &mut Answer) -> Result<(), PuzzleError> {
        let (Asked { ends, query, guide, budget, .. }, puzzle) = (*asked, &*self.space.puzzle);
        let dead = asked.dead.map(|dead| parse_dead(puzzle, dead, budget)).transpose()?.unwrap_or_default();
        let [marked_starts, marked_goals] = puzzle.marked_ends();
        let marked_starts = marked_starts.filter(|_| !answer.question.is_about_one_state());
        let mut starts = parse_all(puzzle, ends.starts.iter().copied(), budget)?;
        let mut goals = parse_all(puzzle, ends.goals.iter().copied(), budget)?;
        let has_outside_goal = goals.len() < ends.goals.len();
        starts.extend(marked_starts.unwrap_or_default(), budget)?;
        goals.extend(marked_goals.unwrap_or_default(), budget)?;

        let question = self.solver.ask(&starts).to(&goals).avoiding(&dead).within(budget);
        let question = with_method(question, query)?;
        if ends.starts.is_empty() && marked_starts.is_none() {
            refuse!("no start is given");
        } else if ends.goals.is_empty()
            && marked_goals.is_none()
            && guide.is_goal.is_none()
            && answer.question.has_goals()
        {
            refuse!("no goal is given; name one, or ask for --census or --distances");
        }
        let has_dead = self.space.has_dead || !dead.is_empty();
        let mut reply = Reply { space: &self.space, asked, answer, has_dead, has_outside_goal };
        match reply.answer.question.has_goals() {
            true => guide.follow(question, query, |question| reply.ask(question, &starts))?,
            false => reply.ask(question, &starts)?,
        }
        if answer.proof() == Some(Proof::GoalBlocked) && goals.is_empty() && has_outside_goal {
            answer.end = End::Unreachable(puzzle.why_outside());
        }
        let wants_suggestions = answer.proof().is_some() && !answer.question.is_about_one_state();
        for &end in ends.starts.iter().chain(ends.goals).take(if wants_suggestions { 4 } else { 0 }) {
            let near = puzzle.suggest(end, budget).unwrap_or_default();
            answer.suggestions.extend((!near.is_empty()).then(|| (end.to_owned(), near)));
        }
        Ok(())
    }
}

/// Applies `max_depth` and `method`.
fn with_method<'q, S: State>(mut question: Question<'q, S>, query: &Query) -> Result<Question<'q, S>, String> {
    if let Some(moves) = query.depth_limit() {
        question = question.max_depth(moves);
    }
    match query.method {
        None | Some(Breadth::Auto) => Ok(question),
        Some(Breadth::OneWay) => Ok(question.one_way()),
        Some(Breadth::BothWays) if question.is_reversible() => Ok(question.bidirectional()),
        Some(Breadth::BothWays) => refuse!("this space has no predecessors, so it cannot be searched from both ends"),
    }
}

/// An answer that is being filled in.
struct Reply<'a, S> {
    space: &'a Arc<LoadedSpace<S>>,
    asked: &'a Asked<'a>,
    answer: &'a mut Answer,
    has_dead: bool,
    /// Was a goal given that is no state of this space?
    has_outside_goal: bool,
}

impl<S: State> Reply<'_, S> {
    fn ask<'q>(&mut self, question: Question<'q, S>, starts: &'q [S]) -> Result<(), PuzzleError> {
        match self.answer.question {
            QuestionKind::Path => self.path(question)?,
            QuestionKind::Trace => self.trace(question)?,
            QuestionKind::Count | QuestionKind::All => self.count(question, starts)?,
            QuestionKind::Census => self.census(question)?,
            QuestionKind::Hint => self.hint(question)?,
            QuestionKind::Check => self.check(question)?,
            QuestionKind::Distances => self.distances(question)?,
            QuestionKind::Sample => self.sample(question)?,
            QuestionKind::Neighbours => self.neighbours(question)?,
            QuestionKind::Contains => {
                let Solved { outcome, method, .. } = question.to(starts).one_way().distance();
                self.answer.distance = self.answer.settle(outcome, method);
            }
            QuestionKind::Own => unreachable!("the puzzle answers this, not one of its spaces"),
        }
        Ok(())
    }
    fn path(&mut self, question: Question<S>) -> Result<(), PuzzleError> {
        let Asked { query, budget, .. } = *self.asked;
        let image = query.own.text("image").zip(self.space.puzzle.cells());
        if query.no_path && image.is_none() {
            let Solved { outcome, method, .. } = question.distance();
            self.answer.distance = self.answer.settle(outcome, method);
            return Ok(());
        }
        let Solved { outcome, method, .. } = question.path();
        let path = self.answer.settle(outcome, method).unwrap_or_default();
        self.describe(path)?;
        // The file comes last, so that nothing can stop the question once it is replaced.
        if let Some((file, cells)) = image.filter(|_| self.answer.stopped().is_none()) {
            let path = BudgetedVec::collect(path.iter().map(|cell| cell.to_index() as u32), budget)?;
            Picture::new(cells).path(&path).save(file, budget)?;
        }
        Ok(())
    }

    /// Adds a path's length, and unless only that is wanted, its states, moves and picture.
    fn describe(&mut self, path: &[S]) -> Result<(), Stop> {
        let (Asked { query, budget, screen, .. }, space) = (*self.asked, self.space);
        self.answer.distance = (path.len() as u32).checked_sub(1);
        if !query.no_path && !path.is_empty() {
            self.answer.path = Some((space.texts(path, budget)?, space.move_names(path, budget)?));
            // Only a map's picture shows the order of the moves, which matters where states are dead.
            let screen = screen.filter(|_| !self.has_dead || space.puzzle.cells().is_some());
            self.answer.picture = screen.and_then(|(columns, rows)| space.puzzle.draw(path, columns, rows));
        }
        Ok(())
    }

    fn trace(&mut self, question: Question<S>) -> Result<(), PuzzleError> {
        let (rows, budget) = (self.asked.query.limit.unwrap_or(DEFAULT_TRACE_ROWS), self.asked.budget);
        if rows > MAX_TRACE_ROWS {
            refuse!("a trace has at most {MAX_TRACE_ROWS} rows, and --limit asks for {rows}");
        }
        let Trace { outcome, method, rows, is_cut, .. } = question.trace(rows as usize);
        let path = self.answer.settle(outcome, method);
        self.describe(path.as_ref().map_or(&[], Path::states))?;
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

    fn count(&mut self, question: Question<S>, starts: &[S]) -> Result<(), Stop> {
        let (Asked { query, budget, .. }, Solved { outcome, method, .. }) = (*self.asked, question.all_paths());
        let Some(paths) = self.answer.settle(outcome, method) else { return Ok(()) };
        (self.answer.distance, self.answer.count) = (Some(paths.distance()), Some(paths.count().to_string()));
        if query.all {
            let paths = Arc::new(Paths::new(self.space, paths, starts[0], budget)?);
            self.answer.paths = Some(Listing { paths, limit: query.limit.unwrap_or(DEFAULT_PATHS) });
            self.answer.writing.time = budget.time_left();
        }
        Ok(())
    }

    fn census(&mut self, question: Question<S>) -> Result<(), Stop> {
        let census = question.census();
        // What is known is reported even when a limit has been reached, so these few states are not held to it.
        let farthest = self.space.texts(census.farthest(), &Budget::unlimited(self.asked.budget.memory_budget()))?;
        self.answer.method = Some(Method::Bfs);
        self.answer.end = census.stopped().map_or(End::Complete, End::Stopped);
        self.answer.census = Some((census.into_levels(), farthest));
        Ok(())
    }

    fn hint(&mut self, question: Question<S>) -> Result<(), Stop> {
        let (budget, Solved { outcome, method, .. }) = (self.asked.budget, question.hint());
        let Some(hint) = self.answer.settle(outcome, method) else { return Ok(()) };
        self.answer.distance = Some(hint.distance());
        self.list_in_order(hint.next(), budget)
    }

    fn neighbours(&mut self, question: Question<S>) -> Result<(), Stop> {
        let mut levels = question.max_depth(1).levels()?.iter();
        if levels.next().is_none() {
            self.answer.end = End::Unreachable(Proof::StartBlocked);
            return Ok(());
        }
        self.list_in_order(levels.next().unwrap_or_default(), self.asked.budget)
    }

    /// Gives the answer these states, in the order of their text.
    fn list_in_order(&mut self, states: &[S], budget: &Budget) -> Result<(), Stop> {
        let texts = self.space.texts(states, budget)?;
        let mut sorted = BudgetedVec::collect(texts.iter(), budget)?;
        sorted.sort_distinct(budget)?;
        let next = self.answer.states.insert(Strings::default());
        sorted.iter().try_for_each(|state| next.push(state, budget))
    }

    fn check(&mut self, question: Question<S>) -> Result<(), PuzzleError> {
        let (source, budget) = (self.asked.query.check.as_ref().expect("this question has a file"), self.asked.budget);
        let mut path = BudgetedVec::default();
        let text = Text::read(source, &mut self.answer.warnings, budget)?;
        text.items(|line| parse_line(&*self.space.puzzle, line), |state| path.push(state, budget), budget)?;
        let checked = question.check(&path)?;
        let bad_step = match checked.verdict() {
            // It ends outside the space, and no goal lies there.
            _ if path.last() == Some(&None) && !self.has_outside_goal => Some(0),
            Some(Verdict::Illegal { step }) => Some(step),
            _ => None,
        };
        self.answer.check = Some(Check { moves: path.len().saturating_sub(1), bad_step });
        self.answer.distance = self.answer.settle(checked.shortest().outcome.clone(), checked.shortest().method);
        if self.answer.stopped().is_none() {
            self.answer.end = End::Complete;
        }
        Ok(())
    }

    fn distances(&mut self, question: Question<S>) -> Result<(), PuzzleError> {
        let Asked { query, budget, screen, .. } = *self.asked;
        self.answer.method = Some(Method::Table);
        let table = question.distances()?;
        self.answer.end = if table.is_complete() { End::Complete } else { End::Stopped(Stop::Depth) };
        let image = query.own.text("image").zip(self.space.puzzle.cells());
        if let Some((file, cells)) = image {
            Picture::new(cells).distances(&table).save(file, budget)?;
        }
        // A person who asks for the picture does not want the numbers as well.
        if image.is_none() || screen.is_none() {
            self.answer.distances = Some(Box::new(Distances::new(self.space, table, budget)?));
            // A picture that was written is a finished answer, however many of the numbers follow it.
            (self.answer.writing.time, self.answer.writing.stops_answer) = (budget.time_left(), image.is_none());
        }
        Ok(())
    }

    fn sample(&mut self, question: Question<S>) -> Result<(), Stop> {
        let Asked { query, budget, .. } = *self.asked;
        let at = u32::try_from(query.at.unwrap_or(0)).unwrap_or(u32::MAX);
        let count = usize::try_from(query.sample.unwrap_or(0)).unwrap_or(usize::MAX);
        self.answer.method = Some(Method::Table);
        self.answer.states = Some(self.space.texts(&question.sample(count, at, query.seed.unwrap_or(0))?, budget)?);
        Ok(())
    }
}
