//! A puzzle that is loaded once and asked many times.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::admit::{admit, refusal};
use super::answer::{Answer, Status};
use super::changes;
use super::controls::Controls;
use super::dead::DeadTexts;
use super::load;
use super::options::{Query, QuestionKind, Request};
use super::overwrite;
use super::questions::Loader;
use super::spaces::{AnySpace, Asked, Solvers, Spaces};
use super::stored::is_for_other_rules;
use crate::data::{PuzzleError, option_name, refuse};
use crate::formats::Source;
use crate::puzzles::Grid;
use crate::puzzles::custom::Custom;
use crate::puzzles::erased::Keeping;
use crate::puzzles::family::{Ends, Family, GivenEnds, OwnQuestion};
use crate::puzzles::raster::Raster;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cache, IndexSettings, Reversible, Search, Space, Weighted};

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
    /// The files that it was read from, which no question may write.
    inputs: Vec<Source>,
    dead: DeadTexts,
    pub(super) warnings: Vec<String>,
    pub(super) memory_budget: MemoryBudget,
    many_questions: bool,
    has_costs: bool,
    /// Is the puzzle for one request, whose dead states are then the puzzle's own?
    pub(super) is_for_one_request: bool,
    pub(super) index: IndexSettings,
    spaces: Spaces,
    idle_solvers: Mutex<Vec<Solvers>>,
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Puzzle {
    /// Loads the puzzle that a request describes. Its `dead` states stay dead for every question, and its limits hold
    /// for the loading, which builds any `index`. The rest of its question is not looked at.
    ///
    /// # Errors
    /// An answer that says what was wrong, or which limit was reached.
    pub fn load(request: &Request, controls: &Controls) -> Result<Self, Box<Answer>> {
        let memory_budget = MemoryBudget::default();
        let budget = controls.budget(controls.limits(&request.query), &memory_budget);
        let load = || {
            admit(request, controls)?;
            let mut puzzle = Self::read(request, controls, true, &budget)?;
            puzzle.dead.listed = request.query.dead.clone();
            let warnings = puzzle.build_indexes(|_| puzzle.index.is_asked, &budget)?;
            puzzle.warnings.extend(warnings);
            Ok(puzzle)
        };
        load().map_err(|failure| Box::new(refusal(request, controls, failure)))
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
        Self::from_search(Search::owning(space))
    }

    /// Like [`from_space`](Self::from_space), for a space that can be searched from both ends.
    pub fn from_reversible(space: impl Reversible<State = u64> + Send + 'static) -> Self {
        Self::from_search(Search::owning(space).reversible())
    }

    /// Like [`from_space`](Self::from_space), for a space whose questions go by the costs of its moves, even if it
    /// lacks [`Space::as_weighted`].
    pub fn from_weighted(space: impl Weighted<State = u64> + Send + 'static) -> Self {
        Self::from_search(Search::owning(space).by_cost())
    }

    fn from_search<P: Space<State = u64>>(search: Search<'static, P>) -> Self {
        Self { has_costs: search.has_costs(), ..Self::new(Box::new(Custom::new(search)), MemoryBudget::default()) }
    }

    /// Do its questions go by the costs of moves?
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// The rows and columns, if the puzzle is a map. For voxels, the rows are those of all layers together.
    pub fn map_size(&self) -> Option<(u32, u32)> {
        self.family.raster().map(Raster::rows_and_columns)
    }

    /// The layers, if the puzzle is a map of voxels.
    pub fn map_layers(&self) -> Option<u32> {
        self.family.raster()?.layers()
    }

    /// A typed search of the puzzle, if it is a grid with no index and no marked or dead cells. It gives the paths that a request
    /// does, with no text in between. Drop it before a [`change`](Self::change), which must otherwise copy the map.
    pub fn grid_search(&self) -> Option<Search<'static, Grid>> {
        self.family
            .only_space()
            .filter(|_| self.dead.is_empty() && !self.index.is_asked)?
            .downcast()
            .ok()
            .map(Search::shared)
    }

    /// Changes a map in place, by a request's `set_wall`, `clear_wall` and `set_cost`. The rest of its question is not
    /// looked at. After a cost is set, questions go by cost.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Puzzle, Request};
    ///
    /// let mut map = Puzzle::load(&Request::new("grid").with("map", ["...", "..."]), &Controls::new())?;
    /// map.change(&Request::default().with("set_wall", ["0,1"]), &Controls::new())?;
    /// assert_eq!(map.answer(&Request::from_json(r#"{"start": "0,0", "goal": "0,2"}"#), &Controls::new()).distance(), Some(4));
    /// # Ok::<(), Box<wavemeet::request::Answer>>(())
    /// ```
    ///
    /// # Errors
    /// An answer that says what was wrong. If that is a cell or the text of a cost, nothing has changed.
    pub fn change(&mut self, request: &Request, controls: &Controls) -> Result<(), Box<Answer>> {
        let changed = admit(request, controls).and_then(|()| {
            if let Some(key) = request.setup.given().find(|key| !changes::KEYS.contains(key)) {
                refuse!("{} cannot change once the puzzle is loaded", option_name(key));
            }
            // What was worked out about the map is dropped, and would not repay its time again before the next change.
            (self.spaces, self.idle_solvers, self.many_questions) = (Spaces::default(), Mutex::default(), false);
            changes::apply(&request.setup, &mut *self.family)
        });
        changed
            .map(|has_set_cost| self.has_costs |= has_set_cost)
            .map_err(|failure| refusal(request, controls, failure).into())
    }

    /// What the user should know about how the puzzle's files were read.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Answers a request that has no `puzzle` and no puzzle options.
    ///
    /// Its memory limit covers the puzzle, and every question that is running on it.
    pub fn answer(&self, request: &Request, controls: &Controls) -> Answer {
        match Self::admit_question(request, controls) {
            Ok(()) => self.answer_admitted(
                request,
                controls,
                &controls.budget(controls.limits(&request.query), &self.memory_budget),
            ),
            Err(failure) => refusal(request, controls, failure),
        }
    }

    /// Lists the other live states that are one move from `state`, as the answer's [`states`](Answer::states).
    ///
    /// If no path can start at `state`, the answer is that the start is blocked.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Puzzle, Request};
    ///
    /// let lock = Puzzle::load(&Request::new("lock").with("dead", ["01"]), &Controls::new())?;
    /// assert!(lock.neighbours("00", &Controls::new()).states().unwrap().eq(["09", "10", "90"]));
    /// # Ok::<(), Box<wavemeet::request::Answer>>(())
    /// ```
    pub fn neighbours(&self, state: &str, controls: &Controls) -> Answer {
        self.ask_about(state, QuestionKind::Neighbours, controls)
    }

    /// Lists the words of a list or the vertices of a graph, dead or not, as the answer's [`states`](Answer::states).
    pub fn listed_states(&self, controls: &Controls) -> Answer {
        let mut answer = Answer::default();
        match self.family.listed_states(&controls.budget(controls.ceilings, &self.memory_budget)) {
            Ok(None) => return Answer::error("only a word list or a graph has a list of its states"),
            Ok(states) => answer.states = states,
            Err(reason) => answer.fail(reason.into()),
        }
        answer
    }

    /// May a path end at `state`? Not if it is dead, a wall, or a word that is not in the list.
    ///
    /// # Errors
    /// An answer that says why the text is no state, or which limit was reached.
    pub fn contains(&self, state: &str, controls: &Controls) -> Result<bool, Box<Answer>> {
        let answer = self.ask_about(state, QuestionKind::Contains, controls);
        match answer.status() {
            Status::Found => Ok(true),
            Status::Unreachable => Ok(false),
            _ => Err(Box::new(answer)),
        }
    }

    fn ask_about(&self, state: &str, question: QuestionKind, controls: &Controls) -> Answer {
        let mut request = Request::default().with("start", state);
        request.query.checked = Some(Ok(question));
        self.answer(&request, controls)
    }

    /// Checks a request that is put to a puzzle which is already loaded.
    pub(super) fn admit_question(request: &Request, controls: &Controls) -> Result<(), PuzzleError> {
        admit(request, controls)?;
        match request.setup.given().next() {
            Some(key) => refuse!("{} cannot change once the puzzle is loaded", option_name(key)),
            None => Ok(()),
        }
    }

    fn new(family: Box<dyn Family>, memory_budget: MemoryBudget) -> Self {
        Self {
            family,
            name: None,
            inputs: Vec::new(),
            dead: DeadTexts::default(),
            warnings: Vec::new(),
            memory_budget,
            many_questions: true,
            has_costs: false,
            is_for_one_request: false,
            index: IndexSettings::default(),
            spaces: Spaces::default(),
            idle_solvers: Mutex::default(),
        }
    }

    /// Reads the puzzle of a request that will be the only one asked, though it may have many pairs.
    pub(super) fn read_for_one_request(
        request: &Request,
        controls: &Controls,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::read(request, controls, request.query.pairs.is_some(), budget)?;
        puzzle.dead.listed = request.query.dead.clone();
        Ok(Self { is_for_one_request: true, ..puzzle })
    }

    /// Reads the files. The puzzle's memory goes on being counted together with the budget's.
    pub(super) fn read(
        request: &Request,
        controls: &Controls,
        many_questions: bool,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let mut warnings = Vec::new();
        let index = IndexSettings {
            is_asked: request.setup.own.flag("index"),
            cache: request.setup.cache.as_ref().map(Cache::new).transpose()?,
        };
        let many_questions = many_questions || index.is_asked;
        let family = load::family(&request.setup, index.cache.clone(), many_questions, &mut warnings, budget);
        // A reader that met a limit saw only part of its file, so neither its puzzle nor its complaint can be trusted.
        let mut family = budget.check().map_err(PuzzleError::from).and(family)?;
        let (name, has_costs) =
            (request.setup.puzzle.clone(), changes::apply(&request.setup, &mut *family)? || request.setup.has_costs());
        Ok(Self {
            name,
            inputs: overwrite::inputs(&request.setup),
            has_costs,
            dead: DeadTexts::read(&request.setup, budget)?,
            warnings: controls.style().apply_to_all(&warnings),
            many_questions,
            index,
            ..Self::new(family, budget.memory_budget().clone())
        })
    }

    pub(super) fn answer_admitted(&self, request: &Request, controls: &Controls, budget: &Budget) -> Answer {
        let query = &request.query;
        let mut solvers = lock(&self.idle_solvers).pop().unwrap_or_default();
        let given = [query.start.as_deref(), query.goal.as_deref()];
        let mut answer = self.ask(&mut solvers, query, given, controls, controls.screen, budget);
        lock(&self.idle_solvers).push(solvers);
        answer.id.clone_from(&request.id);
        answer
    }

    /// Answers a query, with this START and GOAL.
    pub(super) fn ask(
        &self,
        solvers: &mut Solvers,
        query: &Query,
        given: [Option<&str>; 2],
        controls: &Controls,
        screen: Option<(usize, usize)>,
        budget: &Budget,
    ) -> Answer {
        let guide = &controls.guide;
        let mut answer = Answer {
            load_time: budget.elapsed(),
            is_of_graph: self.name.as_deref() == Some("graph"),
            ..Answer::default()
        };
        let mut work = || {
            answer.question = query.question()?;
            answer.has_costs = self.has_costs && !answer.question.is_about_one_state();
            query.check_costs(answer.question, answer.has_costs)?;
            load::check_own_options(self.name.as_deref(), query)?;
            overwrite::check_query(query, &self.inputs)?;
            query.check_applies(answer.question, answer.has_costs)?;
            let has_goals = given[1].is_some() || !query.to.is_empty() || !query.to_matching.is_empty();
            guide.check(self.name.is_none(), has_goals)?;
            // A scramble may take its pieces from the goal.
            let has_goals = has_goals || guide.is_goal.is_some() && !answer.question.is_about_one_state();
            if has_goals && !answer.question.has_goals() && !query.backward && query.own.text("scramble").is_none() {
                answer
                    .warnings
                    .push(format!("{} takes no goal, so the one given was ignored", query.question_option()));
            }
            if controls.resumption.is_some() && (answer.question != QuestionKind::Path || query.table.is_some()) {
                refuse!("only a search for one path can be resumed");
            } else if answer.question == QuestionKind::Own {
                return self.ask_own(query, &mut answer, budget);
            }
            let (given, needs_goal) =
                (given.map(|end| end.map(Cow::Borrowed)), answer.question.has_goals() || query.backward);
            let (lacks_goal, mut from, [mut start, goal]) = (given[1].is_none(), &query.from, given);
            // A table has no start, and its goal picks the space. So it does backward, where any start is left aside.
            let first_goal = goal.clone().or(query.to.iter().next().map(Cow::Borrowed));
            if query.backward && first_goal.is_some() {
                (start, from) = (goal.clone(), &query.to);
            } else if answer.question == QuestionKind::SaveTable && start.is_none() && from.is_empty() {
                start = first_goal;
            } else if query.backward && start.is_none() && from.is_empty() && self.family.raster().is_none() {
                refuse!("{OPT_BACKWARD} needs a goal; name one with {OPT_TO}");
            }
            let mut given =
                GivenEnds { start, goal, from, to: &query.to, needs_goal: needs_goal && query.to_matching.is_empty() };
            self.family.complete(&mut given, &query.own, &mut answer.warnings, budget)?;
            let starts = BudgetedVec::collect(given.starts(), budget)?;
            let goals = BudgetedVec::collect(given.goals().take_while(|_| needs_goal), budget)?;
            let ends = Ends { starts: &starts, goals: &goals };
            if let (Some(_), true, [goal]) = (&query.pairs, lacks_goal, ends.goals) {
                answer.implied_goal = Some((*goal).to_owned());
            }
            let dead = (!self.is_for_one_request).then_some(&query.dead);
            let mut solve = |ends: Ends, query: &Query| {
                let load = || self.load_space(ends, budget);
                let solver = solvers.get(self.family.key(ends, budget)?, &self.spaces, budget, load)?;
                solver.answer(
                    &Asked { ends, dead, query, guide, resumption: controls.resumption, screen, budget },
                    &mut answer,
                )
            };
            match solve(ends, query) {
                // The starts pick the space, so one that can reach no goal may have picked another than the table's.
                Err(failure) if is_for_other_rules(&failure, query) => match self.family.viable_starts(ends, budget)? {
                    viable if viable.len() == starts.len() => Err(failure),
                    viable if viable.is_empty() => solve(ends, &Query { table: None, ..query.clone() }),
                    viable => solve(Ends { starts: &viable, ..ends }, query),
                },
                solved => solved,
            }
        };
        if let Err(failure) = work() {
            answer.fail(failure);
        }
        answer.name_options(controls.style());
        (answer.visited, answer.time) = (answer.visited + budget.visited(), budget.elapsed() - answer.load_time);
        answer
    }

    /// Builds the index of each space whose [group](crate::puzzles::family::Family::group) `is_wanted`, and returns any
    /// warnings that have not been given.
    pub(super) fn build_indexes(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Vec<String>, PuzzleError> {
        let mut warnings = Vec::new();
        for start in self.family.indexed_starts().iter().filter(|start| is_wanted(self.family.group(start))) {
            let ends = Ends { starts: &[start], goals: &[] };
            let space = self.spaces.get(self.family.key(ends, budget)?, budget, || self.load_space(ends, budget))?;
            warnings.extend(space.build_index(budget)?.map(str::to_owned));
        }
        Ok(warnings)
    }

    fn load_space(&self, ends: Ends, budget: &Budget) -> Result<Arc<dyn AnySpace>, PuzzleError> {
        let keeping = Keeping { caching: self.many_questions, index: self.index.clone() };
        self.family.build_space(ends, budget)?.visit(Loader { dead: &self.dead, keeping, budget })
    }

    pub(super) fn has_dead(&self, query: &Query) -> bool {
        !self.dead.is_empty() || !query.dead.is_empty()
    }

    /// Answers a question that the puzzle itself declares.
    fn ask_own(&self, query: &Query, answer: &mut Answer, budget: &Budget) -> Result<(), PuzzleError> {
        let has_dead = self.has_dead(query);
        let question = OwnQuestion { options: &query.own, at: query.at(), seed: query.seed.unwrap_or(0), has_dead };
        let report = self.family.answer_own(question, &mut answer.warnings, budget)?;
        answer.method = Some(report.method);
        (answer.writing.time, answer.writing.stops_answer) = (budget.time_left(), true);
        answer.report.insert(Box::new(report)).stopped.map_or(Ok(()), |reason| Err(reason.into()))
    }
}
