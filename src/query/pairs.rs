//! Many questions at once.

use crossbeam_utils::CachePadded;

use super::cache::cache_for_batch;
use super::question::{Buffers, Question};
use super::search::Search;
use super::settings::Settings;
use super::solver::Solver;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Limits;
use crate::runtime::parallel::shared_end;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::table::hash;
use crate::space::rules::{Space, Weighted};
use crate::store::weighted::Halt;

impl<P: Space> Search<'_, P> {
    /// Asks the same kind of question of each pair of a start and a goal, on all threads, and returns the answers in order.
    ///
    /// The limits on states and time hold for each question alone. Where many pairs share a start or a goal, one table
    /// answers those that want no path. An [index](Self::indexed) is built first, with no limit on its time.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n * 2]);
    /// let distances = wavemeet::Search::new(&space).pairs(&[(1, 10), (3, 7)], |pair| pair.distance().found());
    /// assert_eq!(distances, [Some(4), Some(2)]);
    /// ```
    pub fn pairs<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl Fn(Question<'_, P::State>) -> T + Sync,
    ) -> Vec<T> {
        self.each_pair(pairs, |solver, starts, goals, budget| answer(solver.ask(starts).to(goals).within(budget)))
    }

    /// Like [`pairs`](Self::pairs), with the questions of [`Solver::ask_by_cost`].
    pub fn pairs_by_cost<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl for<'q> Fn(Question<'q, P::State, &'q mut Buffers<P::State>, Halt>) -> T + Sync,
    ) -> Vec<T>
    where
        P: Weighted,
    {
        self.each_pair(pairs, |solver, starts, goals, budget| {
            answer(solver.ask_by_cost(starts).to(goals).within(budget))
        })
    }

    /// Hands `answer` a thread's solver, a pair's start and goal, and a budget for that pair.
    fn each_pair<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl Fn(&mut Solver<P>, &[P::State], &[P::State], &Budget) -> T + Sync,
    ) -> Vec<T> {
        let Settings { limits, memory_budget, cancel, reporter, .. } = &self.settings;
        let whole =
            Budget::with_limits(Limits { time: None, ..*limits }, memory_budget).with_host(None, reporter.as_deref());
        if self.settings.indexes.is_some() {
            // Here it has all the threads. If that is cancelled, so is each question.
            let _ = self.build_index(
                &Budget::with_limits(*whole.limits(), memory_budget).with_host(cancel.as_ref(), reporter.as_deref()),
            );
        }
        let split = whole.split_questions(pairs.len());
        let mut search = self.clone();
        let mut questions = Vec::from_iter(pairs.iter().map(|&(start, goal)| ([start, goal], None)));
        let mut in_order = Vec::from_iter(&mut questions);
        if let Some(end) = shared_end(pairs.iter().map(|&(start, goal)| [hash(start), hash(goal)])) {
            sort_seldom(&mut in_order, |a, b| a.0[end].cmp(&b.0[end]));
            let ends = in_order.chunk_by(|a, b| a.0[end] == b.0[end]).count();
            search.settings.cache.get_or_insert_with(|| cache_for_batch(pairs.len() / ends));
        }
        let mut solvers: Vec<_> = (0..split.threads).map(|_| CachePadded::new(search.solver())).collect();
        let shared = whole.share(&mut solvers, in_order.chunks_mut(split.task_size), |solver, questions| {
            for ([start, goal], place) in questions {
                let budget =
                    Budget::with_limits(split.limits_of_each(*limits), memory_budget).with_host(cancel.as_ref(), None);
                *place = Some(answer(solver, &[*start], &[*goal], &budget));
            }
            Ok::<(), Stop>(())
        });
        shared.expect("the whole has no time limit and no cancel flag");
        questions.into_iter().filter_map(|(_, answer)| answer).collect()
    }
}

impl<P: Space> Solver<'_, P> {
    /// See [`Search::pairs`].
    pub fn pairs<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl Fn(Question<'_, P::State>) -> T + Sync,
    ) -> Vec<T> {
        self.search.pairs(pairs, answer)
    }
}
