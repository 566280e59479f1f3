//! Adjacency lists in compressed sparse row form: each vertex's neighbours, end to end in one array.

use std::ops::Range;

use crate::runtime::lists::Lists;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Space, Stop};

pub(crate) struct Adjacency {
    /// Where each vertex's list starts in `neighbours`, and then where the last list ends.
    starts: BudgetedVec<u32>,
    neighbours: BudgetedVec<u32>,
}

impl Adjacency {
    /// Sorts arcs by the vertex that they leave, and drops repeats and loops. `arcs` is called twice.
    pub fn new<I: Iterator<Item = (u32, u32)>>(
        vertices: usize,
        arcs: impl Fn() -> I,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let grouped = Lists::grouped(vertices, || arcs().filter(|(from, to)| from != to), budget)?;
        let (mut starts, mut neighbours) = grouped.into_arrays();
        // Sort each list, and move it down over the repeats that were dropped.
        let mut kept = 0;
        for vertex in 0..vertices {
            budget.check_at(vertex)?;
            let list = starts[vertex] as usize..starts[vertex + 1] as usize;
            neighbours[list.clone()].sort_unstable();
            starts[vertex] = kept as u32;
            for i in list.clone() {
                if i == list.start || neighbours[i] != neighbours[kept - 1] {
                    neighbours[kept] = neighbours[i];
                    kept += 1;
                }
            }
        }
        starts[vertices] = kept as u32;
        neighbours.as_vec_mut().truncate(kept);
        Ok(Self { starts, neighbours })
    }

    /// The lists of these `vertices` only, with each neighbour replaced by its entry in `numbers`.
    pub fn renumbered(&self, vertices: &[u32], numbers: &[u32], budget: &Budget) -> Result<Self, Stop> {
        let (mut starts, mut neighbours) =
            (BudgetedVec::filled(0, vertices.len() + 1, budget)?, BudgetedVec::default());
        neighbours.reserve(vertices.iter().map(|&vertex| self.arcs_of(vertex).len()).sum(), budget)?;
        for (number, &vertex) in vertices.iter().enumerate() {
            budget.check_at(number)?;
            neighbours.as_vec_mut().extend(self.of(vertex).iter().map(|&other| numbers[other as usize]));
            neighbours[starts[number] as usize..].sort_unstable();
            starts[number + 1] = neighbours.len() as u32;
        }
        Ok(Self { starts, neighbours })
    }

    /// Its two arrays, for storing.
    pub fn arrays(&self) -> [&[u32]; 2] {
        [&self.starts, &self.neighbours]
    }

    pub fn from_arrays([starts, neighbours]: [BudgetedVec<u32>; 2]) -> Self {
        Self { starts, neighbours }
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn arcs(&self) -> usize {
        self.neighbours.len()
    }

    /// A vertex's neighbours, in order.
    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.arcs_of(vertex)]
    }

    /// Each arc, from its vertex to a neighbour.
    pub fn each_arc(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.vertices() as u32).flat_map(|from| self.of(from).iter().map(move |&to| (from, to)))
    }

    /// The numbers of the arcs that leave a vertex.
    #[inline]
    pub fn arcs_of(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// Appends the neighbours of each of `vertices`.
    ///
    /// Degrees are small and hard to predict, so each list is copied in blocks of a fixed size, and what is copied
    /// past its end is cut off again.
    #[inline]
    pub fn append_neighbours(&self, vertices: &[u32], found: &mut Vec<u32>) {
        const BLOCK: usize = 16;
        for &vertex in vertices {
            let (start, end) = (self.starts[vertex as usize] as usize, self.starts[vertex as usize + 1] as usize);
            match self.neighbours[start..].first_chunk::<BLOCK>() {
                Some(block) if end - start <= BLOCK => {
                    let len = found.len() + end - start;
                    found.extend_from_slice(block);
                    found.truncate(len);
                }
                _ => found.extend_from_slice(&self.neighbours[start..end]),
            }
        }
    }
}

/// Labels each vertex with the least vertex of its connected component, by union-find.
pub(crate) fn components(
    vertices: usize,
    edges: impl Iterator<Item = (u32, u32)>,
    budget: &Budget,
) -> Result<BudgetedVec<u32>, Stop> {
    let mut parents = BudgetedVec::collect(0..vertices as u32, budget)?;
    let root = |parents: &mut [u32], mut vertex: u32| {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    };
    for (turn, (a, b)) in edges.enumerate() {
        budget.check_at(turn)?;
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b) as usize] = a.min(b);
    }
    for vertex in 0..parents.len() {
        parents[vertex] = parents[parents[vertex] as usize];
    }
    Ok(parents)
}

/// This holds only for lists that have each arc in both directions.
impl Space for Adjacency {
    type State = u32;

    fn successors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.of(vertex).iter().copied().for_each(emit);
    }

    fn append_successors(&self, vertices: &[u32], found: &mut Vec<u32>) {
        self.append_neighbours(vertices, found);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.vertices() as u64)
    }

    fn is_undirected(&self) -> bool {
        true
    }
}
