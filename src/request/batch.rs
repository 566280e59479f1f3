//! One question about many pairs, for a program that holds them in memory.

use crossbeam_utils::CachePadded;

use super::admit::refusal;
use super::answer::Answer;
use super::controls::Controls;
use super::options::Request;
use super::puzzle::Puzzle;
use super::shared::{MOST_SHARED, SharedDistances};
use super::spaces::Solvers;
use crate::Stop;
use crate::runtime::limits::Limits;

impl Puzzle {
    /// Answers `request` for each pair of a start and a goal, on all threads. Returns, in order, what `keep` makes of
    /// each answer. An end that is `None` is left to the request's `from` or `to`, or to the puzzle's default.
    ///
    /// The request's limits hold for each pair alone. The time limit of `controls` holds for all of them together.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Puzzle, Request};
    ///
    /// let lock = Puzzle::load(&Request::new("lock").with("dead", ["99"]), &Controls::new())?;
    /// let pairs = [[Some("00"), Some("12")], [Some("00"), Some("99")]];
    /// let distances = lock.answer_pairs(&Request::default(), &pairs, &Controls::new(), |answer| answer.distance())?;
    /// assert_eq!(distances, [Some(3), None]);
    /// # Ok::<(), Box<wavemeet::request::Answer>>(())
    /// ```
    ///
    /// # Errors
    /// An answer that says what is wrong with the request, or that `controls` stopped it.
    pub fn answer_pairs<T: Send>(
        &self,
        request: &Request,
        pairs: &[[Option<&str>; 2]],
        controls: &Controls,
        keep: impl Fn(Answer) -> T + Sync,
    ) -> Result<Vec<T>, Box<Answer>> {
        let refuse = |failure| Box::new(refusal(request, failure));
        Self::admit_question(request, controls).map_err(refuse)?;
        let query = &request.query;
        if query.start.is_some() || query.goal.is_some() || query.own.text("scramble").is_some() {
            return Err(refuse("each pair gives its own start and goal".to_owned().into()));
        } else if query.own.text("image").is_some() {
            return Err(refuse("--image does not go with many pairs".to_owned().into()));
        }
        let whole = controls.budget(Limits { time: controls.timeout, ..controls.limits(query) }, &self.memory_budget);
        let split = whole.split_questions(pairs.len());
        let limits = split.limits_of_each(controls.limits(query));
        let mut solvers: Vec<CachePadded<Solvers>> = (0..split.threads).map(|_| CachePadded::default()).collect();
        let mut kept: Vec<Option<T>> = pairs.iter().map(|_| None).collect();
        let way = self.many_distances(query, controls);
        let answered = pairs.chunks(MOST_SHARED).zip(kept.chunks_mut(MOST_SHARED)).try_for_each(|(pairs, kept)| {
            let pair_at = |place: usize| Some([pairs[place][0]?, pairs[place][1]?]);
            let shared = SharedDistances::find(way, pairs.len(), &pair_at, &whole);
            let tasks = (0..).step_by(split.task_size).zip(kept.chunks_mut(split.task_size));
            whole.share(&mut solvers, tasks, |solvers, (first, kept)| {
                for (place, kept) in (first..).zip(kept) {
                    *kept = Some(keep(shared.answer(place).unwrap_or_else(|| {
                        let limits = Limits { time: limits.time.into_iter().chain(whole.time_left()).min(), ..limits };
                        let budget = controls.budget(limits, &self.memory_budget);
                        self.ask(solvers, query, pairs[place], &controls.guide, None, &budget)
                    })));
                }
                Ok::<(), Stop>(())
            })
        });
        answered.and_then(|()| whole.check()).map_err(|reason| refuse(reason.into()))?;
        Ok(kept.into_iter().flatten().collect())
    }
}
