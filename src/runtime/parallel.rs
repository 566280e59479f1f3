//! Shares a job's tasks among a budget's threads.

use std::sync::{Mutex, PoisonError};

use super::budget::Budget;
use super::cancel::Cancel;
use super::forced::Ran;
use super::limits::Limits;
use super::stop::Stop;
use super::threads::{Threads, lock};
use crate::space::state::PackedBits;

impl Budget<'_> {
    /// How many threads a job gets: all of them if it is `large` enough to repay waking them.
    #[inline]
    pub(crate) fn thread_count(&self, large: bool) -> usize {
        if large || self.forced().is_parallel { self.limits().threads.size() } else { 1 }
    }

    /// The size of a thread's task, which is `usual` outside tests.
    #[inline(always)]
    pub(crate) fn task_size(&self, usual: usize) -> usize {
        if self.forced().is_parallel { 1 } else { usual }
    }

    /// Shares out so many separate questions. Many take a thread each. A few take turns, each with all the threads.
    pub(crate) fn split_questions(&self, questions: usize) -> Split {
        let threads = Some(self.thread_count(true)).filter(|&threads| questions >= threads).unwrap_or(1);
        Split { threads, task_size: (questions / (threads * 32)).clamp(1, 32) }
    }

    /// Fresh scratch for each thread that a job gets.
    pub(crate) fn workers<W: Default>(&self, large: bool) -> Vec<W> {
        let mut workers = Vec::new();
        (0..self.thread_count(large)).for_each(|_| workers.push(W::default()));
        workers
    }

    /// Sets each item to what `make` gives for its place, on all threads if there are many.
    pub(crate) fn fill<T: Send>(&self, items: &mut [T], make: impl Fn(usize) -> T + Sync) -> Result<(), Stop> {
        const TASK: usize = 4096;
        self.share(&mut self.workers(items.len() > TASK), items.chunks_mut(TASK).enumerate(), |(), (task, items)| {
            (task * TASK..).zip(items).for_each(|(place, item)| *item = make(place));
            Ok(())
        })
    }

    /// Does `work` on each item: on one with all the threads, or on several with a thread each, from the last.
    pub(crate) fn side_by_side<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &Budget) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        if let [item] = items {
            return Ok(vec![work(item, self)?]);
        }
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        self.share(&mut self.workers(true), items.iter().zip(&mut results).rev(), |(), (item, result)| {
            let alone = self.alone();
            *result = Some(work(item, &alone)?);
            self.count_side_job(&alone)
        })?;
        Ok(results.into_iter().flatten().collect())
    }

    /// Runs `work` on every task, one thread to a worker, and checks the limits between tasks.
    ///
    /// Tasks start in order. The first error ends the job.
    pub(crate) fn share<W: Send, T, E: From<Stop> + Send>(
        &self,
        workers: &mut [W],
        mut tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let [worker] = workers else {
            let work = &work;
            return self.share_boxed(workers, &mut || {
                let task = tasks.next()?;
                Some(Box::new(move |worker| work(worker, task)))
            });
        };
        let mut is_first = true;
        for task in tasks {
            if !std::mem::take(&mut is_first) {
                self.check()?;
            }
            work(worker, task)?;
        }
        Ok(())
    }

    /// Tasks are boxed so that this is not compiled again for each caller. One that repays a thread also repays a box.
    #[inline(never)]
    fn share_boxed<'t, W: Send, E: From<Stop> + Send>(
        &self,
        workers: &mut [W],
        next_task: &mut (dyn FnMut() -> Option<Task<'t, W, E>> + Send),
    ) -> Result<(), E> {
        let (helpers, is_over) = (workers.len() - 1, Cancel::new());
        let shared = Mutex::new((workers.iter_mut(), Some(next_task), Ok(())));
        self.forced().note(Ran::SeveralThreads);
        self.limits().threads.run(helpers, &|| {
            let Some(worker) = lock(&shared).0.next() else { return };
            // A thread leaves when no task is left, or in a panic. Either way the others can stop.
            let (_leaving, mut last) = (is_over.on_drop(), Ok(()));
            loop {
                let mut shared = lock(&shared);
                let (_, tasks, result) = &mut *shared;
                if result.is_ok() {
                    *result = last;
                }
                let Some(task) =
                    tasks.as_mut().filter(|_| result.is_ok() && !is_over.is_cancelled()).and_then(|next| next())
                else {
                    *tasks = None;
                    return;
                };
                drop(shared);
                last = self.check().map_err(E::from).and_then(|()| task(worker));
            }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).2
    }
}

type Task<'t, W, E> = Box<dyn FnOnce(&mut W) -> Result<(), E> + 't>;

/// How many threads answer a batch of questions, and how many questions each takes at a time.
pub(crate) struct Split {
    pub threads: usize,
    pub task_size: usize,
}

impl Split {
    pub fn limits_of_each(&self, limits: Limits) -> Limits {
        if self.threads > 1 { Limits { threads: Threads::ONE, ..limits } } else { limits }
    }
}

/// The end that many pairs of a batch share, if one is: 0 for their starts, and 1 for their goals. Each end is a hash.
///
/// Pairs that share an end are best answered in a row.
pub(crate) fn shared_end(pairs: impl Iterator<Item = [u64; 2]>) -> Option<usize> {
    let sample = Vec::from_iter(pairs.take(1024));
    let distinct = |end: usize| {
        let mut ends = Vec::from_iter(sample.iter().map(|pair| pair[end]));
        u64::sort(&mut ends);
        ends.dedup();
        (ends.len(), end)
    };
    Some(distinct(0).min(distinct(1))).filter(|&(ends, _)| ends > 0 && ends * 4 <= sample.len()).map(|(_, end)| end)
}
