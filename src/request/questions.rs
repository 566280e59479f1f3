//! Reads a question's states, and has it answered.

use std::sync::Arc;

use super::answer::{Answer, End};
use super::dead::{DeadTexts, parse_dead, unmatched, unmatched_warning};
use super::options::QuestionKind;
use super::parse::parse_all;
use super::reply::Reply;
use super::space::LoadedSpace;
use super::spaces::{AnySpace, Asked, SpaceSolver};
use super::stored::OpenTable;
use crate::data::option_names::keys::OPT_TO_MATCHING;
use crate::data::{PuzzleError, TextList, refuse};
use crate::puzzles::Pattern;
use crate::puzzles::erased::{AnyPuzzle, AnySolver, Keeping, Visitor};
use crate::{Budget, Proof, Question, State, StateSet, Stop, StorageError};

/// Loads a space, whatever its state type.
pub(super) struct Loader<'a> {
    pub dead: &'a DeadTexts,
    pub keeping: Keeping,
    pub budget: &'a Budget<'a>,
}

impl Visitor for Loader<'_> {
    type Output = Result<Arc<dyn AnySpace>, PuzzleError>;

    fn visit<S: State>(self, puzzle: Box<dyn AnyPuzzle<S>>) -> Self::Output {
        Ok(Arc::new(LoadedSpace::new(puzzle, self.dead, &self.keeping, self.budget)?))
    }
}

impl<S: State> AnySpace for LoadedSpace<S> {
    fn solver(self: Arc<Self>) -> Box<dyn SpaceSolver> {
        Box::new(TextSolver { solver: self.search.solver(), space: self, goal_set: None, table: OpenTable::new() })
    }

    fn build_index(&self, budget: &Budget) -> Result<Option<&'static str>, Stop> {
        self.search.build_index(budget).map(|()| self.search.take_index_warning())
    }

    fn has_tried_index(&self) -> bool {
        self.search.has_tried_index()
    }
}

struct TextSolver<S> {
    space: Arc<LoadedSpace<S>>,
    solver: Box<dyn AnySolver<S>>,
    /// For the last patterns that were given.
    goal_set: Option<GoalSet<S>>,
    table: OpenTable<S>,
}

/// The goals that some patterns pick.
struct GoalSet<S> {
    patterns: TextList,
    states: StateSet<S>,
    /// About the patterns that match no state.
    warning: Option<String>,
    is_empty: bool,
}

impl<S: State> TextSolver<S> {
    /// What is wrong with these blocked ends, if it is the same for all.
    fn why_blocked(&self, ends: &[S]) -> Option<&'static str> {
        let why = |&end: &S| match self.space.puzzle.cells() {
            _ if self.space.search.contains(end) => "dead",
            Some(_) => "on a wall",
            None => "not in the list",
        };
        let first = why(ends.first()?);
        ends.iter().all(|end| why(end) == first).then_some(first)
    }

    /// The states that match these patterns, if there are any patterns.
    fn matching(&mut self, patterns: &TextList, budget: &Budget) -> Result<Option<&GoalSet<S>>, PuzzleError> {
        if patterns.is_empty() {
            return Ok(None);
        } else if self.goal_set.as_ref().is_none_or(|last| last.patterns != *patterns) {
            let (puzzle, pattern) = (&*self.space.puzzle, Pattern::new(patterns.iter())?);
            let unmatched = unmatched(puzzle, &pattern, budget);
            let is_empty = unmatched.len() == patterns.iter().count();
            let states = if is_empty { StateSet::empty() } else { puzzle.matching(&pattern, budget)? };
            let warning = unmatched_warning(OPT_TO_MATCHING, &unmatched);
            self.goal_set = Some(GoalSet { patterns: patterns.clone(), states, warning, is_empty });
        }
        Ok(self.goal_set.as_ref())
    }
}

impl<S: State> SpaceSolver for TextSolver<S> {
    fn answer(&mut self, asked: &Asked, answer: &mut Answer) -> Result<(), PuzzleError> {
        answer.warnings.extend_from_slice(&self.space.warnings);
        let goal_set = self.matching(&asked.query.to_matching, asked.budget)?;
        answer.warnings.extend(goal_set.and_then(|set| set.warning.clone()));
        let (matches_nothing, goal_set) =
            (goal_set.is_some_and(|set| set.is_empty), goal_set.map(|set| set.states.clone()));
        let (Asked { ends, guide, budget, .. }, puzzle) = (*asked, &*self.space.puzzle);
        let dead = asked.dead.map(|dead| parse_dead(puzzle, dead, budget)).transpose()?.unwrap_or_default();
        let [marked_starts, marked_goals] = puzzle.marked_ends();
        let marked_starts = marked_starts.filter(|_| !answer.question.is_about_one_state());
        let mut starts = parse_all(puzzle, ends.starts.iter().copied(), budget)?;
        let mut goals = parse_all(puzzle, ends.goals.iter().copied(), budget)?;
        let has_outside_goal = goals.len() < ends.goals.len();
        starts.extend(marked_starts.unwrap_or_default(), budget)?;
        goals.extend(marked_goals.unwrap_or_default(), budget)?;

        let has_goals = answer.question.has_goals() || asked.query.backward;
        let needs_start = answer.question != QuestionKind::SaveTable && !asked.query.backward;
        if asked.query.backward && (guide.is_goal.is_some() || goal_set.as_ref().is_some_and(|set| !set.is_listed)) {
            refuse!(
                "{OPT_BACKWARD} begins in the goals, so it needs them listed, and not picked by a pattern or a test"
            );
        } else if asked.query.backward && ends.goals.is_empty() && marked_goals.is_none() && goal_set.is_none() {
            refuse!("{OPT_BACKWARD} needs a goal; name one with {OPT_TO}");
        } else if ends.starts.is_empty() && marked_starts.is_none() && needs_start {
            refuse!("no start is given");
        } else if ends.goals.is_empty()
            && marked_goals.is_none()
            && guide.is_goal.is_none()
            && goal_set.is_none()
            && answer.question.has_goals()
        {
            refuse!("no goal is given; name one, or ask for {OPT_CENSUS} or {OPT_DISTANCES}");
        }
        // A listed goal that may not be entered is no goal, as it would be in a list.
        let goal_set = goal_set.filter(|_| has_goals).map(|set| {
            set.with(&Vec::from_iter(goals.iter().copied().filter(|&goal| self.space.search.contains(goal))))
        });
        let has_dead = self.space.has_dead || !dead.is_empty();
        let mut reply = Reply { space: &self.space, asked, answer, starts: &starts, has_dead, has_outside_goal };
        let question = goal_set.iter().fold(self.solver.ask(&starts).to(&goals), Question::to_set);
        let question = question.with_outside_ends().avoiding(&dead).within(budget);
        let table = self.table.get(&self.space, asked.query)?;
        let replied = reply.ask(table.into_iter().try_fold(question, Question::with_table)?);
        if answer.stopped() == Some(Stop::Damaged) || replied == Err(Stop::Damaged.into()) {
            return Err(StorageError::Damaged(asked.query.table.clone().unwrap_or_default().into()).into());
        }
        answer.warnings.extend(self.space.search.take_index_warning().map(str::to_owned));
        replied?;
        if answer.proof() == Some(Proof::GoalBlocked) && goals.is_empty() && has_outside_goal {
            answer.end = End::Unreachable(puzzle.why_outside());
        }
        answer.blocked = match answer.proof() {
            Some(Proof::StartBlocked) if puzzle.cells().is_none() => Some("dead"),
            Some(Proof::StartBlocked) => self.why_blocked(&starts),
            Some(Proof::GoalBlocked) if goals.is_empty() && has_outside_goal => Some("not in the list"),
            Some(Proof::GoalBlocked) if goals.is_empty() && matches_nothing => Some("a pattern that matches nothing"),
            Some(Proof::GoalBlocked) if !has_outside_goal => self.why_blocked(&goals),
            _ => None,
        };
        if answer.blocked == Some("not in the list") {
            answer.unlisted = ends.goals.iter().take(4).map(|&goal| goal.to_owned()).collect();
        }
        let wants_suggestions = answer.proof().is_some() && !answer.question.is_about_one_state();
        for &end in ends.starts.iter().chain(ends.goals).take(if wants_suggestions { 4 } else { 0 }) {
            let near = puzzle.suggest(end, budget).unwrap_or_default();
            answer.suggestions.extend((!near.is_empty()).then(|| (end.to_owned(), near)));
        }
        Ok(())
    }
}
