//! One question about many pairs, for a program that holds them in memory.

use std::sync::Mutex;

use super::admit::refusal;
use super::answer::Answer;
use super::controls::Controls;
use super::many::ManyPairs;
use super::options::Request;
use super::puzzle::Puzzle;
use crate::Stop;
use crate::data::message;
use crate::runtime::limits::Limits;
use crate::runtime::threads::lock;

/// The most pairs that share their work.
const MOST_SHARED: usize = 1 << 20;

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
        let refuse = |failure| Box::new(refusal(request, controls, failure));
        Self::admit_question(request, controls).map_err(refuse)?;
        let query = &request.query;
        if query.start.is_some() || query.goal.is_some() || query.own.text("scramble").is_some() {
            return Err(refuse("each pair gives its own start and goal".to_owned().into()));
        } else if query.own.text("image").is_some() {
            return Err(refuse(message!("{OPT_IMAGE} does not go with many pairs").into()));
        }
        let limits = Limits { time: controls.ceilings.time, ..controls.limits(query) };
        let whole = controls.budget(limits, &self.memory_budget);
        let mut many = ManyPairs::new(self, query, controls, &whole);
        let mut kept: Vec<Option<T>> = pairs.iter().map(|_| None).collect();
        let answered = pairs.chunks(MOST_SHARED).zip(kept.chunks_mut(MOST_SHARED)).try_for_each(|(pairs, kept)| {
            let (pair_at, kept) = (|place: usize| Some([pairs[place][0]?, pairs[place][1]?]), Mutex::new(kept));
            let warnings = Mutex::new(many.prepare(pairs.len(), &pair_at));
            many.run::<Stop>(pairs.len(), &pair_at, &|places, asker| {
                let answer = |&place: &usize| {
                    let mut answer = asker.known(place).unwrap_or_else(|| asker.ask(pairs[place]));
                    if place == 0 {
                        answer.warnings.append(&mut lock(&warnings));
                    }
                    keep(answer)
                };
                let (answers, mut kept) = (Vec::from_iter(places.iter().map(answer)), lock(&kept));
                places.iter().zip(answers).for_each(|(&place, answer)| kept[place] = Some(answer));
                Ok(())
            })
        });
        answered.and_then(|()| whole.check()).map_err(|reason| refuse(reason.into()))?;
        Ok(kept.into_iter().flatten().collect())
    }
}
