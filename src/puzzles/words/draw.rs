//! Draws pairs of words at an exact distance, to be set as puzzles.
//!
//! The words are put in a seeded order, and each in turn draws one goal, so that no start comes twice while others are
//! left. Each further round draws twice as many goals for a start. Seeded draws depend on all of this, so it must stay.

use super::graph::WordGraph;
use super::index::component_sizes;
use crate::runtime::lots;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Search, Solver, StateSet, Stop};

/// Which pairs [`WordGraph::draw`] takes.
#[derive(Clone, Debug)]
#[must_use]
pub struct WordDrawOptions {
    count: usize,
    distance: u32,
    seed: u64,
    common: Option<StateSet<u32>>,
}

impl WordDrawOptions {
    /// So many pairs, exactly `distance` moves apart, with the seed 0.
    pub fn new(count: usize, distance: u32) -> Self {
        Self { count, distance, seed: 0, common: None }
    }

    /// One seed gives the same pairs on every machine, and a smaller count gives the first of a larger one's.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes only pairs for which some shortest ladder, ends included, stays among these words.
    pub fn common(self, words: StateSet<u32>) -> Self {
        Self { common: Some(words), ..self }
    }
}

impl WordGraph {
    /// Draws different pairs of a start and a goal, or all that exist. A pair and its reverse are the same pair.
    ///
    /// ```
    /// use wavemeet::Budget;
    /// use wavemeet::puzzles::{WordDrawOptions, WordList};
    ///
    /// let budget = Budget::new();
    /// let words = WordList::new(["cat", "cot", "cog", "dog"], &budget)?.graph(&budget)?;
    /// let common = words.states_of(&WordList::new(["cat", "cot", "cog"], &budget)?, &budget)?;
    /// assert_eq!(words.draw(&WordDrawOptions::new(365, 2), &budget)?.len(), 2);
    /// assert_eq!(words.draw(&WordDrawOptions::new(365, 2).common(common), &budget)?.len(), 1);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn draw(&self, options: &WordDrawOptions, budget: &Budget) -> Result<Vec<(u32, u32)>, Stop> {
        let WordDrawOptions { count, distance, seed, ref common } = *options;
        let first_words = &self.index().components;
        let sizes = component_sizes(first_words, budget)?;
        let may_start = |&word: &u32| {
            sizes[first_words[word as usize] as usize] > distance
                && common.as_ref().is_none_or(|set| set.contains(word))
        };
        let starts = BudgetedVec::collect((0..self.len() as u32).filter(|_| distance > 0).filter(may_start), budget)?;
        let mut starts = lots::draw(starts.iter().copied(), starts.len(), seed, budget)?;

        let mut finder = GoalFinder::new(self, options, budget)?;
        let (mut pairs, mut taken, mut quota) =
            (BudgetedVec::default(), BudgetedTable::<((u32, u32), ())>::default(), 1);
        let unordered = |a: u32, b: u32| (a.min(b), a.max(b));
        while !starts.is_empty() && pairs.len() < count {
            for start in std::mem::take(&mut starts) {
                let mut goals = finder.goals(start, budget)?;
                goals.as_vec_mut().retain(|&goal| taken.get(&unordered(start, goal)).is_none());
                starts.extend((goals.len() > quota).then_some(start));
                let wanted = quota.min(goals.len()).min(count - pairs.len());
                for goal in lots::draw(goals.iter().copied(), wanted, seed.wrapping_add(1 + u64::from(start)), budget)?
                {
                    taken.get_or_add(unordered(start, goal), (), budget)?;
                    pairs.push((start, goal), budget)?;
                }
                if pairs.len() == count {
                    break;
                }
            }
            quota *= 2;
        }
        Ok(std::mem::take(pairs.as_vec_mut()))
    }
}

/// Finds the words at the wanted distance from a start, both among the common words and in the whole list.
struct GoalFinder<'a> {
    solvers: Vec<Solver<'a, WordGraph>>,
    distance: u32,
    /// The words that are known to have no goal.
    is_ruled_out: BudgetedVec<bool>,
}

impl<'a> GoalFinder<'a> {
    fn new(graph: &'a WordGraph, options: &WordDrawOptions, budget: &Budget) -> Result<Self, Stop> {
        let among = |common: StateSet<u32>| {
            Search::new(graph).one_way().avoiding_set(&StateSet::from_fn(move |word| !common.contains(word)))
        };
        let solvers = options
            .common
            .clone()
            .map(among)
            .into_iter()
            .chain([Search::new(graph).one_way()])
            .map(Search::into_solver);
        let is_ruled_out = BudgetedVec::filled(false, graph.len(), budget)?;
        Ok(Self { solvers: solvers.collect(), distance: options.distance, is_ruled_out })
    }

    fn goals(&mut self, start: u32, budget: &Budget) -> Result<BudgetedVec<u32>, Stop> {
        let (mut goals, starts, distance) = (BudgetedVec::<u32>::default(), [start], self.distance as usize);
        for (turn, solver) in self.solvers.iter_mut().enumerate() {
            if self.is_ruled_out[start as usize] {
                return Ok(BudgetedVec::default());
            }
            let levels = solver.ask(&starts).max_depth(self.distance).within(budget).levels()?;
            // A word is no farther from any other than its distance to the start, plus the start's eccentricity.
            let too_near = levels.iter().take(distance + 1 - levels.iter().len());
            too_near.flatten().for_each(|&word| self.is_ruled_out[word as usize] = true);
            let is_kept = |goal: &u32| turn == 0 || goals.binary_search(goal).is_ok();
            let last = levels.iter().nth(distance).unwrap_or_default();
            goals = BudgetedVec::collect(last.iter().copied().filter(is_kept), budget)?;
            goals.sort_distinct(budget)?;
        }
        Ok(goals)
    }
}
