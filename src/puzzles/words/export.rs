//! A word graph as CSV, for other tools. A word is letters, marks and digits, so no cell needs quotes.

use std::fmt;

use super::all_pairs::eccentricities;
use super::graph::WordGraph;
use super::index::{Index, joined_components};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Space, Stop};

impl WordGraph {
    /// Each edge once, with the smaller state first.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.len() as u32).flat_map(|word| {
            let mut later = Vec::new();
            self.successors(word, |other| later.extend((other > word).then_some((word, other))));
            later
        })
    }

    /// For each state, its greatest distance to another. It takes as long as a histogram of all distances.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn eccentricities(&self, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let full = self.listed().is_none().then(|| Index::with_all_edges(&self.words, budget)).transpose()?;
        let Index { adjacency, components, .. } = full.as_ref().unwrap_or(self.index());
        let adjacency = adjacency.as_ref().expect("one of the two indexes lists its edges");
        let mut all = eccentricities(adjacency, &joined_components(components, budget)?, budget)?;
        Ok(std::mem::take(all.as_vec_mut()))
    }

    /// CSV with the columns `source,target`, and each edge once. It is made as it is displayed.
    ///
    /// ```
    /// let words = wavemeet::puzzles::WordGraph::new(["cat", "cot", "cog", "gnu"])?;
    /// assert_eq!(words.edges_csv().to_string(), "source,target\ncat,cot\ncog,cot\n");
    /// assert_eq!(words.words_csv(&wavemeet::Budget::new())?.to_string().lines().last(), Some("gnu,3,0,1,0"));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    pub fn edges_csv(&self) -> impl fmt::Display + Send + Sync + use<> {
        EdgeRows(self.clone())
    }

    /// CSV with the columns `word,length,neighbours,component,eccentricity`. Components are numbered from 0.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn words_csv(&self, budget: &Budget) -> Result<impl fmt::Display + Send + Sync + use<>, Stop> {
        let (mut components, mut count) = (BudgetedVec::default(), 0);
        for &first_word in self.index().components.iter() {
            let known = components.get(first_word as usize).copied();
            components.push(known.unwrap_or(count), budget)?;
            count += u32::from(known.is_none());
        }
        Ok(WordRows { graph: self.clone(), components, eccentricities: self.eccentricities(budget)? })
    }
}

struct EdgeRows(WordGraph);

impl fmt::Display for EdgeRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "source,target")?;
        self.0.edges().try_for_each(|(a, b)| writeln!(f, "{},{}", self.0.words.word(a), self.0.words.word(b)))
    }
}

struct WordRows {
    graph: WordGraph,
    components: BudgetedVec<u32>,
    eccentricities: Vec<u32>,
}

impl fmt::Display for WordRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "word,length,neighbours,component,eccentricity")?;
        for (state, (component, eccentricity)) in (0..).zip(self.components.iter().zip(&self.eccentricities)) {
            let (words, mut neighbours) = (&self.graph.words, 0);
            self.graph.successors(state, |_| neighbours += 1);
            writeln!(
                f,
                "{},{},{neighbours},{component},{eccentricity}",
                words.word(state),
                words.codes_of(state).count()
            )?;
        }
        Ok(())
    }
}
