//! A puzzle that is loaded once and asked many times.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use super::answer::Answer;
use super::board::{Ask, Board, Posing, Seat};
use super::controls::Controls;
use super::load;
use super::options::{Query, Question, Request, flag};
use crate::formats::{PuzzleError, Text, TextList, refuse};
use crate::puzzles::custom::Custom;
use crate::puzzles::family::{Ends, Family, GivenEnds, SpaceKey};
use crate::runtime::lazy::Lazy;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Reversible, Space};

/// How many of a family's spaces stay ready.
const KEPT_BOARDS: usize = 32;

/// A puzzle with its files read, to be asked from any number of threads.
///
/// Indexes and tables are built when a question first needs them, and kept.
///
/// ```
/// use wavemeet::request::{Controls, Puzzle, Request};
///
/// let controls = Controls::new();
/// let words = Puzzle::load(&Request::from_json(r#"{"puzzle": "words"}"#), &controls).expect("the list is built in");
/// let answer = words.answer(&Request::from_json(r#"{"start": "cold", "goal": "warm"}"#), &controls);
/// assert_eq!(answer.distance(), Some(4));
/// ```
pub struct Puzzle {
    pub(super) family: Box<dyn Family>,
    /// `None` for a user's own space.
    name: Option<String>,
    dead: TextList,
    dead_file: Option<Text>,
    pub(super) warnings: Vec<String>,
    pub(super) memory_budget: MemoryBudget,
    many_questions: bool,
    boards: Mutex<Vec<(BoardKey, LazyBoard)>>,
    idle_desks: Mutex<Vec<Desk>>,
}

/// A space's shape, and the dead states that its question added.
type BoardKey = (SpaceKey, TextList);

type LazyBoard = Arc<Lazy<Arc<dyn Board>>>;

/// One thread's buffers for each space that it has lately searched.
#[derive(Default)]
pub(super) struct Desk(Vec<(BoardKey, Box<dyn Seat>)>);

impl Puzzle {
    /// Loads the puzzle that a request describes. Its `dead` states stay dead for every question, and its limits hold
    /// for the loading. The rest of its question is not looked at.
    ///
    /// # Errors
    /// An answer that says what was wrong, or which limit was reached.
    pub fn load(request: &Request, controls: &Controls) -> Result<Self, Box<Answer>> {
        let memory_budget = MemoryBudget::default();
        let budget = controls.budget(controls.limits(&request.query), &memory_budget);
        let loaded = admit(request, controls).and_then(|()| Self::read(request, true, &budget));
        let puzzle = loaded.map_err(|failure| Box::new(refusal(request, failure)))?;
        Ok(Self { dead: request.query.dead.clone(), ..puzzle })
    }

    /// A space of your own as a puzzle. Its states are written as decimal numbers, and a move is named by the state
    /// that it reaches. A panic in the space reaches the caller of [`answer`](Self::answer).
    ///
    /// ```
    /// use wavemeet::request::{Controls, Puzzle, Request};
    ///
    /// let puzzle = Puzzle::from_space(wavemeet::from_fn(|n: u64| [n + 1, n * 2]));
    /// let answer = puzzle.answer(&Request::from_json(r#"{"start": 1, "goal": 10, "count": true}"#), &Controls::new());
    /// assert_eq!((answer.distance(), answer.count()), (Some(4), Some("1")));
    /// ```
    pub fn from_space(space: impl Space<State = u64> + Send + 'static) -> Self {
        Self::new(Box::new(Custom { successors: Arc::new(space), predecessors: None }), MemoryBudget::default())
    }

    /// Like [`from_space`](Self::from_space), for a space that can be searched from both ends.
    pub fn from_reversible(space: impl Reversible<State = u64> + Send + 'static) -> Self {
        let space = Arc::new(space);
        Self::new(Box::new(Custom { successors: space.clone(), predecessors: Some(space) }), MemoryBudget::default())
    }

    /// What the user should know about how the puzzle's files were read.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Answers a request that has no `puzzle` and no puzzle options.
    ///
    /// Its memory limit covers the puzzle, and every question that is running on it.
    pub fn answer(&self, request: &Request, controls: &Controls) -> Answer {
        let admitted = admit(request, controls).and_then(|()| match request.setup.given().next() {
            Some(key) => refuse!("{} cannot change once the puzzle is loaded", flag(key)),
            None => Ok(()),
        });
        match admitted {
            Ok(()) => self.answer_admitted(
                request,
                controls,
                &controls.budget(controls.limits(&request.query), &self.memory_budget),
            ),
            Err(failure) => refusal(request, failure),
        }
    }

    fn new(family: Box<dyn Family>, memory_budget: MemoryBudget) -> Self {
        Self {
            family,
            name: None,
            dead: TextList::default(),
            dead_file: None,
            warnings: Vec::new(),
            memory_budget,
            many_questions: true,
            boards: Mutex::default(),
            idle_desks: Mutex::default(),
        }
    }

    /// Reads the files, on the budget's ledger.
    pub(super) fn read(request: &Request, many_questions: bool, budget: &Budget) -> Result<Self, PuzzleError> {
        let mut warnings = Vec::new();
        let family = load::family(&request.setup, many_questions, &mut warnings, budget);
        // A reader that met a limit saw only part of its file, so neither its puzzle nor its complaint can be trusted.
        let family = budget.check().map_err(PuzzleError::from).and(family)?;
        let dead_file =
            request.setup.dead_file.as_ref().map(|file| Text::read(file, &mut warnings, budget)).transpose()?;
        let name = request.setup.puzzle.clone();
        Ok(Self { name, dead_file, warnings, many_questions, ..Self::new(family, budget.memory_budget().clone()) })
    }

    pub(super) fn answer_admitted(&self, request: &Request, controls: &Controls, budget: &Budget) -> Answer {
        let query = &request.query;
        let mut desk = lock(&self.idle_desks).pop().unwrap_or_default();
        let mut answer =
            self.ask(&mut desk, query, [query.start.as_deref(), query.goal.as_deref()], controls.screen, budget);
        lock(&self.idle_desks).push(desk);
        answer.id.clone_from(&request.id);
        answer
    }

    /// Answers a query, with this START and GOAL.
    pub(super) fn ask(
        &self,
        desk: &mut Desk,
        query: &Query,
        given: [Option<&str>; 2],
        screen: Option<(usize, usize)>,
        budget: &Budget,
    ) -> Answer {
        let mut answer = Answer { load_time: budget.elapsed(), ..Answer::default() };
        let mut work = || {
            answer.question = query.question()?;
            load::check_own_options(self.name.as_deref(), query)?;
            if answer.question == Question::Own {
                return self.ask_own(query, &mut answer, budget);
            }
            let ([start, goal], needs_goal) = (given.map(|end| end.map(Cow::Borrowed)), answer.question.has_goals());
            let mut given = GivenEnds { start, goal, from: &query.from, to: &query.to, needs_goal };
            self.family.complete(&mut given, &query.own, &mut answer.warnings, budget)?;
            let starts = BudgetedVec::collect(given.starts(), budget)?;
            let goals = BudgetedVec::collect(given.goals().take_while(|_| needs_goal), budget)?;
            let ends = Ends { starts: &starts, goals: &goals };
            let ask = Ask { ends, query, screen, many_questions: self.many_questions, budget };
            self.seat(desk, ends, query, budget)?.ask(&ask, &mut answer)
        };
        if let Err(failure) = work() {
            answer.fail(failure);
        }
        (answer.visited, answer.time) = (budget.visited(), budget.elapsed() - answer.load_time);
        answer
    }

    /// Answers a question that the puzzle itself declares.
    fn ask_own(&self, query: &Query, answer: &mut Answer, budget: &Budget) -> Result<(), PuzzleError> {
        let has_dead = self.dead_file.is_some() || !self.dead.is_empty() || !query.dead.is_empty();
        let report = self.family.answer_own(&query.own, has_dead, &mut answer.warnings, budget)?;
        answer.method = Some(report.method);
        answer.report.insert(Box::new(report)).stopped.map_or(Ok(()), |reason| Err(reason.into()))
    }

    /// This thread's seat at the space that these ends belong to.
    fn seat<'a>(
        &self,
        desk: &'a mut Desk,
        ends: Ends,
        query: &Query,
        budget: &Budget,
    ) -> Result<&'a mut dyn Seat, PuzzleError> {
        let shape = self.family.key(ends, budget)?;
        let is_it = |key: &BoardKey| key.0 == shape && key.1 == query.dead;
        let place = match desk.0.iter().position(|(key, _)| is_it(key)) {
            Some(known) => known,
            None => {
                let key = || (shape.clone(), query.dead.clone());
                // Spaces that are only kept for later must not crowd out the one that is needed now.
                let room = if self.memory_budget.held() > budget.memory_limit() / 4 { 1 } else { KEPT_BOARDS };
                desk.0.truncate(room - 1);
                let mut boards = lock(&self.boards);
                let known = boards.iter().position(|(key, _)| is_it(key));
                let entry = known.map_or_else(|| (key(), Arc::default()), |known| boards.remove(known));
                let board = Arc::clone(&entry.1);
                boards.insert(0, entry);
                boards.truncate(room);
                drop(boards);
                let posing = Posing { dead: [&self.dead, &query.dead], dead_file: self.dead_file.as_ref(), budget };
                let board = board.get_or_build(budget, || self.family.build_space(ends, budget)?.visit(posing))?;
                desk.0.insert(0, (key(), board.clone().seat()));
                0
            }
        };
        Ok(&mut *desk.0[place].1)
    }
}

/// Checks what a request may not do when it comes from a program and not from the command line.
pub(super) fn admit(request: &Request, controls: &Controls) -> Result<(), PuzzleError> {
    if let Some(fault) = &request.fault {
        refuse!("{fault}");
    } else if request.query.pairs.is_some() {
        refuse!("pairs goes with the command line only; send one request for each pair");
    }
    match request.files().find(|&file| file == "-" || controls.without_files) {
        Some("-") => refuse!("a request cannot read standard input; give the file's lines as a list"),
        Some(file) => refuse!(
            "files cannot be opened here, and {} names one; give its lines as a list",
            crate::formats::quoted(file)
        ),
        None => Ok(request.query.question().map(drop)?),
    }
}

/// The answer to a request that failed before any question was asked.
pub(super) fn refusal(request: &Request, failure: PuzzleError) -> Answer {
    let question = request.query.question().unwrap_or_default();
    let mut answer = Answer { id: request.id.clone(), question, ..Answer::default() };
    answer.fail(failure);
    answer
}
