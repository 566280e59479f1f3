//! Takes one level of a census on disk.

use std::sync::atomic::AtomicU64;

use super::exchange::{Outbox, Peers};
use super::layout::{Absorbed, Layout, OwnParts, Shared, Summary};
use super::places::Places;
use super::plan::{Geometry, Plan};
use super::rows::RowGraph;
use super::segments::{Part, SegmentWriter};
use crate::files::error::StorageError;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::store::level::WIDE;

/// Where a level's updates come from.
#[derive(Clone, Copy)]
pub(super) enum Updates<'a> {
    /// Every process is given the same states, as rows.
    States(&'a [u8]),
    Frontier,
}

pub(super) struct Levels<'a> {
    graph: &'a dyn RowGraph,
    shared: Shared<'a>,
    peers: &'a dyn Peers,
    geometry: Geometry,
    bin_bytes: usize,
    /// One for each thread.
    layouts: Vec<Box<dyn Layout + 'a>>,
    pub next_file: AtomicU64,
}

impl<'a> Levels<'a> {
    pub fn new(
        graph: &'a dyn RowGraph,
        shared: Shared<'a>,
        peers: &'a dyn Peers,
        plan: Plan,
        geometry: Geometry,
        places: &'a Places<'a>,
    ) -> Result<Self, Stop> {
        let mut layouts = Vec::new();
        while layouts.len() < plan.threads {
            match graph.layout(shared, plan, geometry, places) {
                Ok(layout) => layouts.push(layout),
                // A census that began with more memory goes on with fewer threads.
                Err(Stop::Memory) if !layouts.is_empty() => break,
                Err(reason) => return Err(reason),
            }
        }
        Ok(Self {
            graph,
            shared,
            peers,
            geometry,
            bin_bytes: plan.bin_bytes(geometry.parts),
            layouts,
            next_file: 0.into(),
        })
    }

    /// The parts after one more level, and that level over all processes. `budget` counts the new states.
    pub fn take(
        &mut self,
        parts: &[Part],
        updates: Updates,
        budget: &Budget,
    ) -> Result<(Vec<Part>, Summary), StorageError> {
        let is_wide = parts.iter().map(|part| part.width).sum::<u64>() >= WIDE;
        let threads = budget.thread_count(is_wide).min(self.layouts.len());
        self.expand(parts, updates, threads)?;
        self.peers.gather(Vec::new())?;
        let (next, own) = self.absorb(parts, threads, budget)?;
        let mut level = Summary::new(self.graph.row());
        self.peers.gather(own.to_bytes())?.iter().for_each(|bytes| level.merge(bytes));
        // The limit on states is tested again before the next level, so this one need not be lost.
        let _ = budget.count(level.width - own.width);
        Ok((next, level))
    }

    fn expand(&mut self, parts: &[Part], updates: Updates, threads: usize) -> Result<(), StorageError> {
        let (Shared { inbox, budget, .. }, peers, (rank, processes)) =
            (self.shared, self.peers, self.peers.rank_and_count());
        let outbox = || Outbox::new(self.geometry.parts, self.bin_bytes, peers, inbox);
        let mut workers: Vec<_> = self.layouts[..threads].iter_mut().map(|layout| (layout, outbox())).collect();
        match (updates, &mut workers[0]) {
            (Updates::States(states), (layout, outbox)) => layout.send(if rank == 0 { states } else { &[] }, outbox)?,
            (Updates::Frontier, _) => {
                let tasks = (rank..).step_by(processes).zip(parts).filter(|(_, part)| part.width > 0);
                budget.share(&mut workers, tasks, |(layout, outbox), (number, part)| {
                    peers.check().and_then(|()| layout.expand(number, part, outbox))
                })?;
            }
        }
        workers.into_iter().try_for_each(|(_, outbox)| outbox.finish())
    }

    fn absorb(
        &mut self,
        parts: &[Part],
        threads: usize,
        counter: &Budget,
    ) -> Result<(Vec<Part>, Summary), StorageError> {
        let (Shared { folder, inbox, budget }, peers, (rank, processes)) =
            (self.shared, self.peers, self.peers.rank_and_count());
        let writer = || SegmentWriter::new(folder, &self.next_file, budget);
        let absorbed = || Absorbed {
            frontier: writer(),
            visited: (!self.graph.properties().undirected).then(writer),
            summary: Summary::new(self.graph.row()),
        };
        let mut workers: Vec<_> = self.layouts[..threads].iter_mut().map(|layout| (layout, absorbed())).collect();
        let mut next = vec![Part::default(); parts.len()];
        budget.share(
            &mut workers,
            parts.iter().zip(&mut next).enumerate(),
            |(layout, out), (place, (part, next))| {
                let (updates, before) = (inbox.take(place), out.summary.width);
                if updates.bytes > 0 {
                    peers.check()?;
                    layout.absorb(rank + place * processes, OwnParts { parts, processes }, updates, out)?;
                } else if let Some(visited) = &mut out.visited {
                    visited.copy(&part.known)?;
                }
                let known = out.visited.as_mut().map_or_else(|| part.frontier.clone(), SegmentWriter::end_segment);
                *next = Part { frontier: out.frontier.end_segment(), width: out.summary.width - before, known };
                Ok::<(), StorageError>(counter.count(next.width)?)
            },
        )?;
        let mut own = Summary::new(self.graph.row());
        for (_, Absorbed { frontier, visited, summary }) in workers {
            [frontier].into_iter().chain(visited).try_for_each(SegmentWriter::finish)?;
            own.merge(&summary.to_bytes());
        }
        Ok((next, own))
    }
}
