//! The commonest questions about values, asked of a search in one call.

use std::slice::from_ref;

use super::path::ValuePath;
use super::question::ValueQuestion;
use super::search::ValueSearch;
use super::space::ValueSpace;
use super::whole_space::ValueTable;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Limits;
use crate::runtime::stop::Stop;
use crate::search::census::Census;
use crate::search::outcome::Outcome;
use crate::space::direction::Direction;

impl<P: ValueSpace> ValueSearch<'_, P> {
    /// A shortest path from `start` to `goal`. [`from_value_moves`](crate::from_value_moves) has an example.
    pub fn path(&self, start: &P::State, goal: &P::State) -> Outcome<ValuePath<P::State, P::Label>> {
        self.ask(from_ref(start)).to(from_ref(goal)).path().outcome
    }

    /// A shortest path from `start` to a state that passes `is_goal`. The [front page](crate) has an example.
    pub fn path_where(
        &self,
        start: &P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Outcome<ValuePath<P::State, P::Label>> {
        self.ask(from_ref(start)).until(is_goal).path().outcome
    }

    /// The moves of a shortest path from `start` to `goal`.
    pub fn distance(&self, start: &P::State, goal: &P::State) -> Outcome<u32> {
        self.ask(from_ref(start)).to(from_ref(goal)).distance().outcome
    }

    /// Counts the states at each distance from `start`.
    pub fn census(&self, start: &P::State) -> Census<P::State> {
        self.ask(from_ref(start)).census()
    }

    /// The distance from every state to `goals`, or its least cost, as far as the depth limit.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, from_value_fn};
    ///
    /// let clock = from_value_fn(|&hour: &u8| [(hour + 1) % 12]).with_predecessors(|&hour| [(hour + 11) % 12]);
    /// assert_eq!(ValueSearch::new(clock).table_to(&[0])?.distance(&9), Some(3));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// Any other limit that stops it, or [`Stop::NoPredecessors`] unless the space is undirected or has predecessors.
    pub fn table_to(&self, goals: &[P::State]) -> Result<ValueTable<P>, Stop> {
        self.ask(&[]).to(goals).table(Direction::Backward)
    }

    /// Asks the same kind of question of each pair of a start and a goal, and returns the answers in order.
    ///
    /// The pairs are shared among the threads, so states that are not `Sync` need a loop over [`ask`](Self::ask)
    /// instead. The limits on states and time hold for each question alone.
    ///
    /// ```
    /// let search = wavemeet::ValueSearch::new(wavemeet::from_value_fn(|&n: &i64| [n + 1, n * 2]));
    /// assert_eq!(search.pairs(&[(1, 10), (3, 7)], |pair| pair.distance().found()), [Some(4), Some(2)]);
    /// ```
    pub fn pairs<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl Fn(ValueQuestion<'_, P>) -> T + Sync,
    ) -> Vec<T>
    where
        P: Send + Sync,
        P::State: Send + Sync,
    {
        let (settings, mut quiet) = (&self.setup.settings, self.clone());
        let reporter = quiet.setup.settings.reporter.take();
        let whole = Budget::with_limits(Limits { time: None, ..settings.limits }, &settings.memory_budget)
            .with_host(None, reporter.as_deref());
        let whole = if self.setup.look_up_shared.is_some() { whole } else { whole.threads(1) };
        let split = whole.split_questions(pairs.len());
        quiet.setup.settings.limits = split.limits_of_each(settings.limits);
        let mut answers: Vec<Option<T>> = pairs.iter().map(|_| None).collect();
        let tasks = pairs.chunks(split.task_size).zip(answers.chunks_mut(split.task_size));
        let shared = whole.share(&mut vec![(); split.threads], tasks, |(), (pairs, answers)| {
            for ((start, goal), place) in pairs.iter().zip(answers) {
                *place = Some(answer(quiet.ask(from_ref(start)).to(from_ref(goal))));
            }
            Ok::<(), Stop>(())
        });
        shared.expect("the whole has no time limit and no cancel flag");
        answers.into_iter().flatten().collect()
    }
}
