//! Censuses of a graph given as a function: by webgraph, and by a plain queue on one thread.

use std::ops::ControlFlow;
use std::sync::Mutex;

use webgraph::traits::{LenderImpl, RandomAccessGraph, RandomAccessLabeling, SequentialGraph, SequentialLabeling};
use webgraph::utils::Granularity;
use webgraph::visits::Parallel;
use webgraph::visits::breadth_first::{EventNoPred, FilterArgsNoPred, ParFairNoPred};

use crate::measure::{Bench, best, in_turns};

/// A graph on `0..nodes` in which every node has `DEGREE` successors, and some nodes are closed.
pub struct Implicit<F, const DEGREE: usize> {
    pub nodes: usize,
    pub successors: F,
    /// A bit for each node, or empty if all are open.
    pub closed: Vec<u64>,
}

pub fn bit_set(nodes: usize, members: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut bits = vec![0; nodes.div_ceil(64)];
    members.into_iter().for_each(|node| bits[node / 64] |= 1 << (node % 64));
    bits
}

impl<F: Fn(usize) -> [usize; DEGREE] + 'static + Sync, const DEGREE: usize> Implicit<F, DEGREE> {
    /// The time and levels of `ParFairNoPred` on all threads, in the faster of two set-ups.
    pub fn webgraph(&self, start: usize) -> (f64, Vec<u64>) {
        // Closed nodes can be filtered out, or marked as visited by a first visit that starts from them and stops.
        let runs = [false, true].map(|premarked| best(|| self.visit(start, premarked)));
        assert_eq!(runs[0].1, runs[1].1);
        runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are two")
    }

    /// The times of a census by wavemeet with these arguments and by webgraph, taking turns. Their levels must agree.
    pub fn race(&self, start: usize, bench: &Bench, arguments: &str) -> [f64; 2] {
        let levels = bench.wavemeet(arguments).levels();
        in_turns([&mut || bench.wavemeet(arguments).seconds, &mut || {
            let (seconds, theirs) = self.webgraph(start);
            assert_eq!(levels, theirs);
            seconds
        }])
    }

    fn visit(&self, start: usize, premarked: bool) -> Vec<u64> {
        let mut visit = ParFairNoPred::with_granularity(self, Granularity::Nodes(if premarked { 1024 } else { 128 }));
        let is_closed = |node: usize| self.closed.get(node / 64).is_some_and(|word| word >> (node % 64) & 1 == 1);
        let levels = Mutex::new(Vec::new());
        let record = |event| {
            if let EventNoPred::FrontierSize { size, .. } = event {
                levels.lock().unwrap().push(size as u64);
            }
            ControlFlow::<()>::Continue(())
        };
        if premarked {
            let words = (0..self.closed.len()).filter(|&word| self.closed[word] != 0);
            let closed = words.flat_map(|word| word * 64..word * 64 + 64).filter(|&node| is_closed(node));
            let _ = visit.par_visit(closed, |_| ControlFlow::Break(()));
            let _ = visit.par_visit([start], record);
        } else {
            let _ = visit.par_visit_filtered([start], record, |FilterArgsNoPred { node, .. }| !is_closed(node));
        }
        levels.into_inner().unwrap()
    }

    /// The time and levels of a textbook search with a bit vector.
    pub fn plain(&self, start: usize) -> (f64, Vec<u64>) {
        best(|| {
            let mut seen = self.closed.clone();
            seen.resize(self.nodes.div_ceil(64), 0);
            seen[start / 64] |= 1 << (start % 64);
            let (mut levels, mut level, mut next) = (Vec::new(), vec![start as u32], Vec::new());
            while !level.is_empty() {
                levels.push(level.len() as u64);
                for node in level.drain(..).flat_map(|node| (self.successors)(node as usize)) {
                    if seen[node / 64] >> (node % 64) & 1 == 0 {
                        seen[node / 64] |= 1 << (node % 64);
                        next.push(node as u32);
                    }
                }
                std::mem::swap(&mut level, &mut next);
            }
            levels
        })
    }
}

impl<F: Fn(usize) -> [usize; DEGREE] + 'static, const DEGREE: usize> SequentialLabeling for Implicit<F, DEGREE> {
    type Label = usize;
    type Lender<'a>
        = LenderImpl<'a, Self>
    where
        Self: 'a;

    fn num_nodes(&self) -> usize {
        self.nodes
    }

    fn iter_from(&self, from: usize) -> Self::Lender<'_> {
        LenderImpl { labeling: self, nodes: from..self.nodes }
    }
}

impl<F: Fn(usize) -> [usize; DEGREE] + 'static, const DEGREE: usize> RandomAccessLabeling for Implicit<F, DEGREE> {
    type Labels<'a>
        = [usize; DEGREE]
    where
        Self: 'a;

    fn num_arcs(&self) -> u64 {
        (self.nodes * DEGREE) as u64
    }

    #[inline]
    fn labels(&self, node: usize) -> [usize; DEGREE] {
        (self.successors)(node)
    }

    fn outdegree(&self, _: usize) -> usize {
        DEGREE
    }
}

impl<F: Fn(usize) -> [usize; DEGREE] + 'static, const DEGREE: usize> SequentialGraph for Implicit<F, DEGREE> {}
impl<F: Fn(usize) -> [usize; DEGREE] + 'static, const DEGREE: usize> RandomAccessGraph for Implicit<F, DEGREE> {}
