//! Draws a benchmark's queries, and times them.

use std::time::Duration;

use crossbeam_utils::CachePadded;
use web_time::Instant;

use super::results::{WordBench, WordBenchIndex, WordBenchRow};
use crate::data::{PuzzleError, refuse};
use crate::puzzles::words::graph::WordGraph;
use crate::puzzles::words::index::{Component, joined_components};
use crate::puzzles::words::list::WordList;
use crate::puzzles::words::stats::WordStatsOptions;
use crate::runtime::lots;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, IndexSummary, Outcome, Question, Search, Solver, Stop};

type Choose = for<'q> fn(Question<'q, u32>) -> Question<'q, u32>;

const SEARCHES: [(&str, Choose); 3] = [
    ("bfs", |question| question.one_way()),
    ("bidirectional", |question| question.bidirectional()),
    ("auto", |question| question),
];
const INDEX: (&str, Choose) = ("index", |question| question);
/// Each thread's solver first answers so many queries untimed, to allocate its buffers.
const WARM_UP: usize = 8;

/// What [`WordList::bench`] asks. By default: 1,000 ladders, drawn with the seed 0 and timed five times.
#[derive(Clone, Debug)]
#[must_use]
pub struct WordBenchOptions {
    queries: usize,
    seed: u64,
    repeats: usize,
}

impl Default for WordBenchOptions {
    fn default() -> Self {
        Self { queries: 1000, seed: 0, repeats: 5 }
    }
}

impl WordBenchOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Times so many ladders in each row.
    pub fn queries(self, queries: usize) -> Self {
        Self { queries, ..self }
    }

    /// Times each row so many times.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// One seed gives the same queries on every machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl WordList {
    /// Indexes the list, and times each method on pairs that are drawn evenly from all connected ones. It does so on 1,
    /// 2, 4 and so on up to all the budget's threads.
    ///
    /// ```
    /// use wavemeet::Budget;
    /// use wavemeet::puzzles::{WordBenchOptions, WordList};
    ///
    /// let budget = Budget::new().threads(1);
    /// let bench = WordList::new(["cat", "cot"], &budget)?.bench(&WordBenchOptions::new().queries(10), &budget)?;
    /// assert!(bench.rows.iter().map(|row| row.total_distance).eq([10; 4]));
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If there are to be no queries, or a limit is reached.
    ///
    /// # Panics
    /// If two methods disagree on a distance.
    pub fn bench(&self, options: &WordBenchOptions, budget: &Budget) -> Result<WordBench, PuzzleError> {
        self.bench_with_progress(options, budget, &mut |_, _| {})
    }

    /// `announce` gets the method and the threads of each row before it is timed.
    pub(crate) fn bench_with_progress(
        &self,
        options: &WordBenchOptions,
        budget: &Budget,
        announce: &mut dyn FnMut(&str, usize),
    ) -> Result<WordBench, PuzzleError> {
        if options.queries == 0 || options.repeats == 0 {
            refuse!("a benchmark needs at least one query and one repeat");
        }
        let (list, started) = (self.expanded(None, budget)?, Instant::now());
        let graph = list.graph(budget)?;
        graph.compact(budget)?;
        let (index_time, components) = (started.elapsed(), joined_components(&graph.index().components, budget)?);
        let isolated = graph.len() - components.iter().map(|component| component.size).sum::<usize>();
        let pairs = connected_pairs(&graph, &components, options, budget)?;

        let stats = list.stats(&WordStatsOptions::new(), budget);
        stats.stopped().map_or(Ok(()), Err)?;

        let (most, mut rows, mut known) = (budget.thread_count(true), Vec::new(), None);
        let thread_counts = (0..).map(|power| 1 << power).take_while(|&threads| threads < most).chain([most]);
        let (mut search, mut distance_index) = (Search::new(&graph), None);
        for methods in [&SEARCHES[..], &[INDEX]].into_iter().filter(|_| !pairs.is_empty()) {
            if methods[0].0 == INDEX.0 {
                let started = Instant::now();
                search = search.indexed();
                let IndexSummary { bytes, warning } = search.build_index(budget)?;
                distance_index = Some(WordBenchIndex { time: started.elapsed(), bytes, warning });
            }
            // The rows take turns, so that a slow spell of the machine does not fall on one alone.
            let cases = methods.iter().flat_map(|&method| thread_counts.clone().map(move |threads| (method, threads)));
            let mut runs = Vec::from_iter(cases.map(|case| (case, Vec::new())));
            for repeat in 0..options.repeats {
                for &mut (((name, choose), threads), ref mut timed) in &mut runs {
                    if repeat == 0 {
                        announce(name, threads);
                    }
                    let (row, distances) = time(&search, &pairs, (name, choose), threads, budget)?;
                    assert!(known.as_deref().is_none_or(|known| *known == *distances), "{name} disagrees with bfs");
                    known = Some(distances);
                    timed.push(row);
                }
            }
            rows.extend(runs.into_iter().map(|(_, timed)| median(timed)));
        }
        Ok(WordBench {
            words: graph.len(),
            edges: graph.index().edges,
            components: components.len() + isolated,
            largest: components.first().map_or(isolated.min(1), |largest| largest.size),
            diameter: stats.rows().iter().map(|row| row.diameter()).max().unwrap_or(0),
            read_time: list.read_time,
            index_time,
            distance_index,
            queries: pairs.len(),
            repeats: options.repeats,
            rows,
        })
    }
}

/// Pairs of different words, each connected pair as likely as any other. There are none if there is no such pair.
fn connected_pairs(
    graph: &WordGraph,
    components: &[Component],
    options: &WordBenchOptions,
    budget: &Budget,
) -> Result<BudgetedVec<[u32; 2]>, Stop> {
    let mut members = BudgetedVec::collect(graph.index().components.iter().copied().zip(0u32..), budget)?;
    members.sort_distinct(budget)?;
    // The ordered pairs are numbered component by component. These are the numbers at which each component ends.
    let ends = components.iter().scan(0, |end, &Component { size, .. }| {
        *end += size as u64 * (size as u64 - 1);
        Some(*end)
    });
    let ends = BudgetedVec::collect(ends, budget)?;
    let Some(&total) = ends.last() else { return Ok(BudgetedVec::default()) };
    let pair = |number: u64| {
        let place = ends.partition_point(|&end| end <= number);
        let (Component { first_word, size }, rank) = (components[place], ends[place] - 1 - number);
        let own = &members[members.partition_point(|member| member.0 < first_word)..];
        let (start, offset) = ((rank % size as u64) as usize, (rank / size as u64) as usize + 1);
        [own[start].1, own[(start + offset) % size].1]
    };
    let mut pairs = BudgetedVec::filled([0; 2], options.queries, budget)?;
    pairs.iter_mut().zip(lots::numbers(options.seed)).for_each(|(place, number)| *place = pair(number % total));
    Ok(pairs)
}

/// The median run of a row, with the spread of all.
fn median(mut runs: Vec<WordBenchRow>) -> WordBenchRow {
    runs.sort_by(|a, b| a.per_second.total_cmp(&b.per_second));
    let spread = [runs[0].per_second, runs[runs.len() - 1].per_second];
    WordBenchRow { spread, ..runs.swap_remove(runs.len() / 2) }
}

/// Times one row once, and also returns its distances.
fn time(
    search: &Search<WordGraph>,
    pairs: &[[u32; 2]],
    (method, choose): (&'static str, Choose),
    threads: usize,
    whole: &Budget,
) -> Result<(WordBenchRow, BudgetedVec<u32>), Stop> {
    let solve = |solver: &mut Solver<WordGraph>, pair: &[u32; 2], budget: &Budget| match choose(
        solver.ask(&pair[..1]).to(&pair[1..]).within(budget),
    )
    .path()
    .outcome
    {
        Outcome::Stopped { reason, .. } => Err(reason),
        ladder => Ok(ladder.found().expect("the words are connected").len() as u32 - 1),
    };
    let budget = whole.side_job(None).threads(threads);
    let mut results = BudgetedVec::filled((Duration::ZERO, 0), pairs.len(), &budget)?;
    let mut solvers: Vec<_> = (0..threads).map(|_| CachePadded::new(search.solver())).collect();
    budget.memory_budget().take_peak();
    budget.share(&mut vec![(); threads], solvers.iter_mut(), |(), solver| {
        pairs.iter().take(WARM_UP).try_for_each(|pair| solve(solver, pair, &budget.alone()).map(drop))
    })?;

    let (started, size) = (Instant::now(), (pairs.len() / (threads * 64)).clamp(1, 32));
    budget.share(&mut solvers, pairs.chunks(size).zip(results.chunks_mut(size)), |solver, (pairs, results)| {
        let alone = budget.alone();
        for (pair, result) in pairs.iter().zip(results) {
            let asked = Instant::now();
            let distance = solve(solver, pair, &alone)?;
            *result = (asked.elapsed(), distance);
        }
        budget.count_side_job(&alone)
    })?;
    let (elapsed, peak_bytes) = (started.elapsed(), budget.memory_budget().take_peak());
    whole.count_side_job(&budget)?;

    let distances = BudgetedVec::collect(results.iter().map(|result| result.1), &budget)?;
    results.sort_unstable();
    let percentile = |percent: usize| results[(results.len() * percent).div_ceil(100) - 1].0;
    let per_second = pairs.len() as f64 / elapsed.as_secs_f64().max(1e-9);
    let row = WordBenchRow {
        method,
        threads,
        per_second,
        spread: [per_second; 2],
        p50: percentile(50),
        p99: percentile(99),
        visited: budget.visited(),
        peak_bytes,
        total_distance: distances.iter().copied().map(u64::from).sum(),
    };
    Ok((row, distances))
}
