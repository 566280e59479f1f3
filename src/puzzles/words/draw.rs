//! Draws pairs of words at exact distances, to be set as puzzles.
//!
//! The words are put in a seeded order, and each in turn draws one goal, so that no start comes twice while others are
//! left. Each further round draws twice as many goals for a start. Seeded draws depend on all of this, so it must stay.

use super::graph::WordGraph;
use super::index::component_sizes;
use crate::runtime::lots;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Search, Solver, Space, StateSet, Stop};

/// Which pairs [`WordGraph::draw`] takes.
#[derive(Clone, Debug)]
#[must_use]
pub struct WordDrawOptions {
    count: usize,
    /// The least and the greatest.
    distances: [u32; 2],
    is_unique: bool,
    seed: u64,
    common: Option<StateSet<u32>>,
}

impl WordDrawOptions {
    /// So many pairs, exactly `distance` moves apart, with the seed 0.
    pub fn new(count: usize, distance: u32) -> Self {
        Self { count, distances: [distance; 2], is_unique: false, seed: 0, common: None }
    }

    /// Also takes pairs that are farther apart, up to this distance. A start's goal is any of those in the range.
    pub fn up_to(self, distance: u32) -> Self {
        Self { distances: [self.distances[0], distance.max(self.distances[0])], ..self }
    }

    /// Whether to take only pairs that have one shortest ladder in the whole list.
    pub fn unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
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
        Ok(self.draw_with_distances(options, budget)?.iter().map(|&(start, goal, _)| (start, goal)).collect())
    }

    pub(super) fn draw_with_distances(
        &self,
        options: &WordDrawOptions,
        budget: &Budget,
    ) -> Result<BudgetedVec<(u32, u32, u32)>, Stop> {
        let WordDrawOptions { count, distances: [least, most], seed, ref common, .. } = *options;
        let first_words = &self.index().components;
        let sizes = component_sizes(first_words, budget)?;
        let may_start = |&word: &u32| {
            sizes[first_words[word as usize] as usize] > least.max(1)
                && common.as_ref().is_none_or(|set| set.contains(word))
        };
        let starts = BudgetedVec::collect((0..self.len() as u32).filter(|_| most > 0).filter(may_start), budget)?;
        let mut starts = lots::draw(starts.iter().copied(), starts.len(), seed, budget)?;

        let mut finder = GoalFinder::new(self, options, budget)?;
        let (mut pairs, mut taken, mut quota) =
            (BudgetedVec::default(), BudgetedTable::<((u32, u32), ())>::default(), 1);
        let unordered = |a: u32, b: u32| (a.min(b), a.max(b));
        while !starts.is_empty() && pairs.len() < count {
            for start in std::mem::take(&mut starts) {
                let mut goals = finder.goals(start, budget)?;
                goals.as_vec_mut().retain(|&(goal, _)| taken.get(&unordered(start, goal)).is_none());
                starts.extend((goals.len() > quota).then_some(start));
                let wanted = quota.min(goals.len()).min(count - pairs.len());
                for goal in lots::draw(
                    goals.iter().map(|goal| goal.0),
                    wanted,
                    seed.wrapping_add(1 + u64::from(start)),
                    budget,
                )? {
                    taken.get_or_add(unordered(start, goal), (), budget)?;
                    pairs.push((start, goal, goals[goals.partition_point(|own| own.0 < goal)].1), budget)?;
                }
                if pairs.len() == count {
                    break;
                }
            }
            quota *= 2;
        }
        Ok(pairs)
    }
}

/// Finds the words at the wanted distances from a start, both among the common words and in the whole list.
struct GoalFinder<'a> {
    graph: &'a WordGraph,
    solvers: Vec<Solver<'a, WordGraph>>,
    distances: [u32; 2],
    /// If goals must have one shortest ladder: room for each word's distance from the start and its ladders, up to 2.
    ladders: Option<BudgetedVec<(u32, u8)>>,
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
        let ladders = options.is_unique.then(|| BudgetedVec::filled((0, 0), graph.len(), budget)).transpose()?;
        let [least, most] = options.distances;
        Ok(Self { graph, solvers: solvers.collect(), distances: [least.max(1), most], ladders, is_ruled_out })
    }

    /// Each goal with its distance, in order.
    fn goals(&mut self, start: u32, budget: &Budget) -> Result<BudgetedVec<(u32, u32)>, Stop> {
        let (mut goals, starts, [least, most]) = (BudgetedVec::default(), [start], self.distances);
        let whole_list = self.solvers.len() - 1;
        for (turn, solver) in self.solvers.iter_mut().enumerate() {
            if self.is_ruled_out[start as usize] {
                return Ok(BudgetedVec::default());
            }
            let levels = solver.ask(&starts).max_depth(most).within(budget).levels()?;
            // A word is no farther from any other than its distance to the start, plus the start's eccentricity.
            let too_near = levels.iter().take((least as usize + 1).saturating_sub(levels.iter().len()));
            too_near.flatten().for_each(|&word| self.is_ruled_out[word as usize] = true);

            let reached =
                || (0..).zip(levels.iter()).flat_map(|(moves, level)| level.iter().map(move |&word| (word, moves)));
            let ladders = self.ladders.as_deref_mut().filter(|_| turn == whole_list).unwrap_or_default();
            if !ladders.is_empty() {
                reached().for_each(|(word, moves)| {
                    ladders[word as usize] = (moves, count_ladders(self.graph, word, moves, ladders))
                });
            }
            let is_kept = |goal: &(u32, u32)| {
                let is_unique = ladders.get(goal.0 as usize).is_none_or(|own| own.1 == 1);
                goal.1 >= least && is_unique && (turn == 0 || goals.binary_search(goal).is_ok())
            };
            goals = BudgetedVec::collect(reached().filter(is_kept), budget)?;
            goals.sort_distinct(budget)?;
            if !ladders.is_empty() {
                reached().for_each(|(word, _)| ladders[word as usize] = (0, 0));
            }
        }
        Ok(goals)
    }
}

/// The shortest ladders to a word, up to 2, from those that are `known` for all nearer words.
fn count_ladders(graph: &WordGraph, word: u32, moves: u32, known: &[(u32, u8)]) -> u8 {
    let mut ladders = u8::from(moves == 0);
    graph.successors(word, |other| {
        let (its_moves, its_ladders) = known[other as usize];
        ladders = 2.min(ladders + if its_moves + 1 == moves { its_ladders } else { 0 });
    });
    ladders
}
