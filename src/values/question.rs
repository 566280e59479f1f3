//! One question about values, put to the typed API as a question about their numbers.

use std::fmt;

use send_wrapper::SendWrapper;

use super::functions::{goal_test, of_number};
use super::numbering::{Numbering, Numbers};
use super::path::{ValuePath, play};
use super::setup::Setup;
use super::space::ValueSpace;
use crate::query::check::Checked;
use crate::query::hint::Hint;
use crate::query::question::Question;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Limits;
use crate::runtime::stop::Stop;
use crate::runtime::threads::Threads;
use crate::search::bfs::Bfs;
use crate::search::outcome::{Ending, Method, Path, stopped};
use crate::search::trace::{Trace, TraceRow};
use crate::store::graph::Graph;
use crate::store::moves::Predecessors;
use crate::store::side::Storage;

type OfState<'q, S, T> = Box<dyn Fn(&S) -> T + 'q>;

/// A question that [`ValueSearch::ask`](crate::ValueSearch::ask) has begun. Say where it ends, and then what you want
/// to know. Goal tests and heuristics run on the calling thread.
///
/// ```
/// use wavemeet::{ValueSearch, from_value_moves};
///
/// let plane = from_value_moves(|&(x, y): &(i32, i32)| [('E', (x + 1, y)), ('N', (x, y + 1))]);
/// let (search, origin) = (ValueSearch::new(plane), [(0, 0)]);
/// assert_eq!(search.ask(&origin).until(|&(x, y)| x * y == 6).distance().found(), Some(5));
/// assert_eq!(search.ask(&origin).to(&[(1, 1)]).avoiding(&[(1, 0)]).path().found().unwrap().labels(), ['N', 'E']);
/// assert_eq!(search.ask(&origin).to(&[(0, 3)]).hint().found().unwrap().next(), [('N', (0, 1))]);
/// assert_eq!(search.ask(&origin).max_depth(3).census().levels(), [1, 2, 3, 4]);
/// ```
#[must_use]
pub struct ValueQuestion<'q, P: ValueSpace> {
    pub(super) setup: &'q Setup<'q, P>,
    pub(super) starts: &'q [P::State],
    pub(super) goals: &'q [P::State],
    pub(super) is_goal: Option<OfState<'q, P::State, bool>>,
    pub(super) heuristic: Option<OfState<'q, P::State, u32>>,
    pub(super) own_dead: Vec<&'q [P::State]>,
    is_deepening: bool,
    max_depth: Option<u32>,
    is_bidirectional: bool,
}

/// What turns the answer about numbers back into one about values.
pub(super) struct Asked<'a, P: ValueSpace> {
    pub numbering: &'a Numbering<'a, P>,
    pub budget: &'a Budget<'a>,
    pub starts: &'a [u32],
    goals: &'a [u32],
    /// In order.
    dead: &'a [u32],
}

impl<P: ValueSpace> Asked<'_, P> {
    pub fn is_dead(&self, number: u32) -> bool {
        self.dead.binary_search(&number).is_ok()
    }
}

impl<'q, P: ValueSpace> ValueQuestion<'q, P> {
    pub(super) fn new(setup: &'q Setup<'q, P>, starts: &'q [P::State]) -> Self {
        Self {
            setup,
            starts,
            goals: &[],
            is_goal: None,
            heuristic: None,
            own_dead: Vec::new(),
            is_deepening: false,
            max_depth: setup.settings.max_depth,
            is_bidirectional: setup.is_bidirectional,
        }
    }

    /// Ends in any of `goals`, or in a state that is symmetric to one. This and [`until`](Self::until) each replace
    /// any earlier goal.
    pub fn to(self, goals: &'q [P::State]) -> Self {
        Self { goals, is_goal: None, ..self }
    }

    /// Ends in any state that passes `is_goal`.
    pub fn until(self, is_goal: impl Fn(&P::State) -> bool + 'q) -> Self {
        Self { goals: &[], is_goal: Some(Box::new(is_goal)), ..self }
    }

    /// Searches best first, by A*. `heuristic` gives a lower bound on the moves from a state to a goal, or `u32::MAX`
    /// if no goal can be reached.
    ///
    /// The answer is shortest if the heuristic never overestimates, which [`audit`](Self::audit) can test. It need not
    /// be consistent.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)]));
    /// let to_go = |&(x, y): &(i32, i32)| x.abs_diff(500) + y.abs_diff(500);
    /// let path = search.ask(&[(0, 0)]).to(&[(500, 500)]).heuristic(to_go).path().found().unwrap();
    /// assert!(path.distance() == 1000 && path.visited() < 3000);
    /// ```
    pub fn heuristic(self, heuristic: impl Fn(&P::State) -> u32 + 'q) -> Self {
        Self { heuristic: Some(Box::new(heuristic)), ..self }
    }

    /// Searches by iterative deepening under the [`heuristic`](Self::heuristic), as [`Question::deepening`] does.
    ///
    /// Every value that it meets keeps its number, and so its memory. Only packed states deepen in constant memory.
    pub fn deepening(self) -> Self {
        Self { is_deepening: true, ..self }
    }

    /// Avoids these states as well as the search's own dead states and those of earlier calls.
    pub fn avoiding(mut self, states: &'q [P::State]) -> Self {
        self.own_dead.push(states);
        self
    }

    /// Gives up on paths of more than so many moves, in place of the search's own depth limit.
    pub fn max_depth(self, moves: u32) -> Self {
        Self { max_depth: Some(moves), ..self }
    }

    /// Searches from the starts alone, even if the search is bidirectional.
    pub fn one_way(self) -> Self {
        Self { is_bidirectional: false, ..self }
    }

    /// Searches from both ends, as [`ValueSearch::bidirectional`](crate::ValueSearch::bidirectional) does.
    pub fn bidirectional(self) -> Self {
        Self { is_bidirectional: true, ..self }
    }

    /// The fewest moves.
    pub fn distance(self) -> Ending {
        self.solve(|question, _| question.distance())
    }

    /// A shortest path with both ends, and the labels of its moves.
    pub fn path(self) -> Ending<ValuePath<P::State, P::Label>> {
        self.solve(|question, asked| {
            let solved = question.path();
            let (method, visited) = (solved.method, asked.budget.visited());
            solved.map(|numbers| self.play(asked, Path { states: numbers.to_vec(), method, visited }))
        })
    }

    /// The distance, and every move from a start that begins a shortest path, in the order of the space's moves.
    pub fn hint(self) -> Ending<Hint<(P::Label, P::State)>> {
        self.solve(|question, asked| {
            question.hint().map(|hint| {
                let mut next = Vec::new();
                for (start, _) in self.starts.iter().zip(asked.starts).filter(|&(_, &number)| !asked.is_dead(number)) {
                    self.setup.space.moves(start, |label, state| {
                        if hint.next.binary_search(&asked.numbering.number(&state)).is_ok() {
                            next.push((label, state));
                        }
                    });
                }
                Hint { distance: hint.distance, next }
            })
        })
    }

    /// Judges a path from a start to a goal. Each step must be a real move, and not merely symmetric to one.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, Verdict, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&n: &i64| [n + 1, n * 2]));
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 2, 3, 4])?.verdict(), Some(Verdict::Longer));
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 4])?.verdict(), Some(Verdict::Illegal { step: 1 }));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// A limit that was reached before the path's own moves were checked.
    pub fn check(self, path: &[P::State]) -> Result<Checked, Stop> {
        self.run(|question, asked| {
            question.require_ends()?;
            let bad_step = self.first_bad_step(asked, path)?;
            Ok(Checked { moves: path.len().saturating_sub(1), bad_step, shortest: question.distance() })
        })?
    }

    /// Finds a path by levels, and records the first `max_rows` states expanded, as [`Question::trace`] does.
    pub fn trace(self, max_rows: usize) -> Trace<P::State> {
        let traced = self.run(|question, asked| {
            let Trace { outcome, method, rows, is_cut } = question.trace(max_rows);
            let values = |numbers: Vec<u32>| numbers.into_iter().map(|number| asked.numbering.value(number)).collect();
            let rows = rows.into_iter().map(|row| TraceRow {
                side: row.side,
                state: asked.numbering.value(row.state),
                distance: row.distance,
                discovered: values(row.discovered),
                known: values(row.known),
                dead: values(row.dead),
            });
            Trace { outcome: outcome.map(|path| self.play(asked, path).path), method, rows: rows.collect(), is_cut }
        });
        traced.unwrap_or_else(|reason| Trace {
            outcome: stopped(reason, 0),
            method: Method::Bfs,
            rows: Vec::new(),
            is_cut: true,
        })
    }

    /// The search's dead states, and the question's own.
    pub(super) fn dead(&self) -> impl Iterator<Item = &P::State> {
        self.setup.dead.iter().chain(self.own_dead.iter().copied().flatten())
    }

    fn play(&self, asked: &Asked<P>, numbers: Path<u32>) -> ValuePath<P::State, P::Label> {
        play(&*self.setup.space, &asked.numbering.table(), self.starts, numbers, None)
    }

    /// Numbers cannot settle this: under a symmetry, two states' classes may be a move apart when they are not.
    pub(super) fn first_bad_step(&self, asked: &Asked<P>, path: &[P::State]) -> Result<Option<usize>, Stop> {
        let (Some(first), Some(last)) = (path.first(), path.last()) else { return Ok(Some(0)) };
        let numbers = asked.numbering.numbers(path.iter(), asked.budget)?;
        let is_goal =
            self.is_goal.as_ref().map_or_else(|| asked.goals.contains(&numbers[path.len() - 1]), |test| test(last));
        if !is_goal || !self.starts.contains(first) || asked.is_dead(numbers[0]) {
            return Ok(Some(0));
        }
        for step in 1..path.len() {
            asked.budget.check()?;
            let mut is_move = false;
            self.setup.space.moves(&path[step - 1], |_, next| is_move |= next == path[step]);
            if !is_move || path[step] == path[step - 1] || asked.is_dead(numbers[step]) {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// [`run`](Self::run), for a question that reports a stop as its outcome.
    pub(super) fn solve<T>(&self, answer: impl FnOnce(Question<u32>, &Asked<P>) -> Ending<T>) -> Ending<T> {
        self.run(answer).unwrap_or_else(|reason| Ending { outcome: stopped(reason, 0), method: Method::Bfs })
    }

    /// Numbers the ends and the dead states, and has `answer` ask the same question of the numbers.
    pub(super) fn run<T>(&self, answer: impl FnOnce(Question<u32>, &Asked<P>) -> T) -> Result<T, Stop> {
        let Setup { space, settings, .. } = self.setup;
        let numbering = &Numbering::new(self.setup);
        // Threads share the batches of the numbering, and the engine itself stays on this one.
        let budget =
            &Budget::with_limits(Limits { threads: Threads::Own(1), ..settings.limits }, &settings.memory_budget)
                .with_host(settings.cancel.as_ref(), settings.reporter.as_deref())
                .with_memory_flag(&numbering.is_full);
        let starts = &numbering.numbers(self.starts.iter(), budget)?;
        let goals = &numbering.numbers(self.goals.iter(), budget)?;
        let mut dead = numbering.numbers(self.dead(), budget)?;
        dead.sort_unstable();

        let numbers = Numbers(SendWrapper::new(numbering));
        let predecessors = space.has_predecessors().then_some::<&dyn Predecessors<u32>>(&numbers);
        let by_levels = self.heuristic.is_none() && !self.is_deepening;
        let is_goal = self.is_goal.as_ref().map(|test| goal_test(numbering, test, by_levels));
        let heuristic = self.heuristic.as_ref().map(|heuristic| of_number(numbering, heuristic));
        let mut bfs = Bfs::new(Storage::ONE_QUERY);
        let graph = Graph::new(&numbers, predecessors, &settings.dead);
        let question = Question::new(graph, settings, &mut bfs, starts).within(budget).avoiding(&dead);
        let mut question = if self.is_bidirectional { question.bidirectional() } else { question.one_way() }.to(goals);
        if let Some(is_goal) = &is_goal {
            question = question.until(is_goal);
        }
        if let Some(heuristic) = &heuristic {
            question = question.heuristic(heuristic);
        }
        if self.is_deepening {
            question = question.deepening();
        }
        if let Some(moves) = self.max_depth {
            question = question.max_depth(moves);
        }
        Ok(answer(question, &Asked { numbering, budget, starts, goals, dead: &dead }))
    }
}

impl<P: ValueSpace> fmt::Debug for ValueQuestion<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (starts, goals) = (&self.starts.len(), &self.goals.len());
        f.debug_struct("ValueQuestion").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}
