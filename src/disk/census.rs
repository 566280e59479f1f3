//! A census on disk from beginning to end: it resumes, takes levels, and makes them safe.

use std::time::Duration;

use super::exchange::{Alone, Peers};
use super::folder::{Folder, Name};
use super::inbox::Inbox;
use super::layout::Shared;
use super::levels::{Levels, Updates};
use super::manifest::Manifest;
use super::places::Places;
use super::plan::Plan;
use super::rows::RowGraph;
use super::store::DiskStore;
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::kernels::kernel::Kernel;
use crate::kernels::parity::ParitySplit;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::census::Census;
use crate::space::direction::Direction;
use crate::space::state::State;

/// Levels are synced by the clock, since that is slow for a large one, and a maze may have a million. But so many of the
/// first are all synced if they are small, or in a cluster, which cannot sync once it has stopped.
const EARLY_LEVELS: usize = 256;
const SMALL_LEVEL: u64 = 1 << 16;
/// The time from one sync to the next is ten times what it took, within these bounds.
const SYNC_INTERVAL: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(10)];

/// Counts the states at each distance from the starts.
pub(crate) fn census<S: State>(
    problem: &Problem<S>,
    store: &DiskStore,
    budget: &Budget,
) -> Result<Census<S>, StorageError> {
    let (graph, max_depth) = (&problem.graph, problem.max_depth);
    let (manifest, resumed_at, safe_files, next_sync) = Default::default();
    let run = Run { graph, max_depth, budget, manifest, resumed_at, safe_files, next_sync };
    let census = run.count(store, &|| Question::of(problem, budget))?;
    Ok(census.map(|row| S::from_bytes(&row)))
}

/// Where a census begins, and all that its levels depend on but the rules.
struct Question {
    starts: BudgetedVec<u8>,
    /// Are the starts below the bound of the space?
    are_within_bound: bool,
    fingerprint: Fingerprint,
}

impl Question {
    fn of<S: State>(Problem { graph, starts, .. }: &Problem<S>, budget: &Budget) -> Result<Self, Stop> {
        let mut starts = BudgetedVec::collect(starts.iter().copied().filter(|&start| graph.is_start(start)), budget)?;
        starts.sort_states(budget)?;
        // A start that no move enters is no part of the rules, so its number alone does not say what it is.
        let first_moves = starts.iter().filter(|&&start| !graph.is_open(start)).flat_map(|&start| {
            let mut next = Vec::new();
            graph.distinct_successors(start, &mut next);
            next
        });
        let promises: [u64; 3] =
            [S::WIDTH.into(), graph.properties.undirected.into(), graph.properties.bound.unwrap_or(0)];
        let fingerprint = graph
            .dead
            .fingerprint(budget)?
            .and_numbers(promises)
            .and_states(starts.iter().copied())
            .and_states(first_moves);
        let mut rows = BudgetedVec::default();
        let bytes = rows.reserve(size_of_val(&starts[..]), budget)?;
        starts.iter().for_each(|start| start.append_bytes(bytes));
        let are_within_bound = starts.iter().all(|start| Some(start.to_index()) < graph.properties.bound);
        Ok(Self { starts: rows, are_within_bound, fingerprint })
    }
}

/// The question as one process of so many asks it.
fn at_place(question: Fingerprint, (rank, processes): (usize, usize)) -> Fingerprint {
    question.and_numbers([rank as u64, processes as u64])
}

struct Run<'a> {
    graph: &'a dyn RowGraph,
    max_depth: Option<u32>,
    budget: &'a Budget<'a>,
    /// The finished levels.
    manifest: Option<Manifest>,
    resumed_at: Option<u32>,
    /// The files that a later run would resume from.
    safe_files: Vec<Name>,
    next_sync: Duration,
}

impl Run<'_> {
    /// The census, whose farthest states are rows.
    fn count(
        mut self,
        store: &DiskStore,
        question: &dyn Fn() -> Result<Question, Stop>,
    ) -> Result<Census<Vec<u8>>, StorageError> {
        let stopped = match self.open(store, question) {
            Ok(()) => None,
            Err(StorageError::Stopped(reason)) => Some(reason),
            Err(error) => return Err(error),
        };
        let Some(manifest) = &self.manifest else { return Ok(Census::stopped_at_once(stopped.unwrap_or(Stop::Disk))) };
        let levels: Vec<u64> =
            manifest.widths.iter().copied().take_while(|&width| width > 0).take(self.most_levels()).collect();
        let least = levels.len().checked_sub(1).map_or(&[][..], |depth| manifest.least(depth));
        let farthest = least.chunks(self.graph.row().bytes).map(<[u8]>::to_vec).collect();
        let resumed_at = self.resumed_at.map(|depth| depth.min(levels.len().saturating_sub(1) as u32));
        Ok(Census::searched(levels, farthest, stopped, resumed_at))
    }

    fn most_levels(&self) -> usize {
        self.max_depth.map_or(usize::MAX, |depth| (depth as usize).saturating_add(1))
    }

    fn open(&mut self, store: &DiskStore, question: &dyn Fn() -> Result<Question, Stop>) -> Result<(), StorageError> {
        let folder = Folder::lock(&store.folder, store.rules)?;
        let question = question()?;
        #[cfg(feature = "cluster")]
        if let Some(cluster) = &store.cluster {
            // A store for another question is refused before any peer is kept waiting.
            let (own, budget) = (at_place(question.fingerprint, (cluster.rank, cluster.hosts.len())), self.budget);
            folder
                .latest_manifest()?
                .map(|levels| Manifest::load(&folder, levels, own, self.graph.row().bytes, budget))
                .transpose()?;
            let shared = question.fingerprint.and_numbers(store.rules.to_words()).and_numbers(self.max_depth);
            return super::cluster::link::join(cluster, shared, budget, |link| self.resume(&folder, &question, link));
        }
        self.resume(&folder, &question, &Alone)
    }

    /// Goes on from the latest level that every process has, or from the starts.
    fn resume(
        &mut self,
        folder: &Folder,
        Question { starts, are_within_bound, fingerprint }: &Question,
        peers: &dyn Peers,
    ) -> Result<(), StorageError> {
        let (graph, budget, place) = (self.graph, self.budget, peers.rank_and_count());
        let (question, row_bytes) = (at_place(*fingerprint, place), graph.row().bytes);
        let kernel = graph.properties().kernel(Direction::Forward);
        let sweep = if let Some(Kernel::Sweep(sweep)) = &kernel { Some(&**sweep) } else { None };
        let split = graph.properties().structure.filter(|_| !graph.has_dead_rules()).and_then(ParitySplit::new);
        let split = split.as_ref().filter(|split| Some(2 * split.bound) == graph.properties().bound);
        // The dead states are sorted now, so that the plan sees the memory that they take.
        let dead = graph.listed_dead(budget)?;
        let split_places = Places::new(sweep, split, dead, budget)?;
        let (plan, latest) = (Plan::new(budget), folder.latest_manifest()?.unwrap_or(0));
        let levels = peers.least(latest)?;
        // A process keeps a manifest until all have the next, so it lacks the common one only if stores were mixed up.
        let has_common =
            latest == levels || if levels == 0 { latest == 1 } else { folder.file(Name::Manifest(levels)).exists() };
        if peers.least(has_common.into())? == 0 {
            return Err(StorageError::Cluster(
                "the processes' stores are not from one run: one is empty or too far behind".into(),
            ));
        }
        let manifest = if levels > 0 {
            self.resumed_at = Some(levels as u32 - 1);
            Manifest::load(folder, levels, question, row_bytes, budget)?
        } else {
            let common = Plan {
                threads: peers.least(plan.threads as u64)? as usize,
                memory: peers.least(plan.memory as u64)? as usize,
            };
            let bound = graph.properties().bound.filter(|_| *are_within_bound);
            let geometry = common.geometry(
                bound.filter(|bound| usize::try_from(bound / 64 + 1).is_ok() && budget.forced().bits != Some(false)),
                (sweep, split),
                place.1,
            );
            Manifest::new(question, geometry, geometry.share(place), row_bytes)
        };
        let parts = manifest.geometry.to_words().map(u64::to_le_bytes);
        if peers.gather(parts.concat())?.iter().any(|other| other != parts.as_flattened()) {
            let fault = "the processes' stores are not from one run: they divide the states in different ways";
            return Err(StorageError::Cluster(fault.into()));
        }
        self.safe_files = if levels > 0 { manifest.files() } else { Vec::new() };
        let geometry = self.manifest.insert(manifest).geometry;
        let places = match (geometry.is_split, split) {
            (true, None) => return Err(StorageError::OtherCensus(folder.path.clone())),
            (true, Some(_)) => split_places,
            (false, _) => Places::new(sweep, None, dead, budget)?,
        };
        folder.remove_all_but(&self.safe_files)?;
        let _buffers = plan.reserve(geometry.parts, budget)?;
        let inbox = Inbox::new(folder, geometry.share(place), budget.task_size(plan.inbox_bytes()), budget);
        let ended = peers.receive_into(&inbox, &mut || {
            let mut levels =
                Levels::new(graph, Shared { folder, inbox: &inbox, budget }, peers, plan, geometry, &places)?;
            self.flood(&mut levels, folder, starts, peers)
        });
        // A level that was not finished would only take up the disk.
        let manifest = self.manifest.as_ref().expect("it was just made");
        let is_synced = self.safe_files.contains(&Name::Manifest(manifest.widths.len() as u64));
        if matches!(ended, Err(StorageError::Stopped(_))) && place.1 == 1 && !is_synced && !manifest.widths.is_empty() {
            let _ = folder.remove_all_but(&[&self.safe_files[..], &manifest.state_files()].concat());
            let _ = self.sync(folder, peers);
        }
        let _ = folder.remove_all_but(&self.safe_files);
        ended
    }

    /// Makes the last finished level safe.
    fn sync(&mut self, folder: &Folder, peers: &dyn Peers) -> Result<(), StorageError> {
        let (budget, manifest) = (self.budget, self.manifest.as_ref().expect("the caller made it"));
        let started = budget.elapsed();
        // A finished level is worth a moment past the time limit.
        manifest.save(folder, &budget.without_time_limit())?;
        self.safe_files.extend(manifest.files());
        peers.gather(Vec::new())?;
        self.safe_files = manifest.files();
        self.next_sync =
            budget.elapsed() + ((budget.elapsed() - started) * 10).clamp(SYNC_INTERVAL[0], SYNC_INTERVAL[1]);
        Ok(())
    }

    fn flood(
        &mut self,
        levels: &mut Levels,
        folder: &Folder,
        starts: &[u8],
        peers: &dyn Peers,
    ) -> Result<(), StorageError> {
        let (budget, most) = (self.budget, self.most_levels());
        levels.next_file = self.manifest.as_ref().expect("the caller made it").next_file.into();
        while let Some(manifest) = self.manifest.as_mut().filter(|own| !own.is_complete() && own.widths.len() < most) {
            budget.count(0).and_then(|()| budget.check())?;
            budget.show_depth(manifest.widths.len() as u32);
            let updates = if manifest.widths.is_empty() { Updates::States(starts) } else { Updates::Frontier };
            let (parts, level) = levels.take(&manifest.parts, updates, budget)?;
            manifest.add_level(&level, budget)?;
            manifest.parts = if level.width > 0 { parts } else { vec![Default::default(); parts.len()] };
            manifest.next_file = *levels.next_file.get_mut();
            let (count, files) = (manifest.widths.len(), manifest.state_files());
            let is_early = count <= EARLY_LEVELS && (level.width <= SMALL_LEVEL || peers.rank_and_count().1 > 1);
            let is_due = is_early || count == most || level.width == 0 || budget.elapsed() >= self.next_sync;
            if peers.least((!is_due).into())? == 0 {
                self.sync(folder, peers)?;
            }
            folder.remove_all_but(&[&self.safe_files[..], &files].concat())?;
        }
        let manifest = self.manifest.as_ref().expect("the caller made it");
        match manifest.widths.get(most) {
            Some(1..) => Err(Stop::Depth.into()),
            _ if manifest.is_complete() => Ok(()),
            _ => self.look_beyond(levels),
        }
    }

    /// Succeeds if nothing lies past the frontier. The neighbours of a few states nearly always show that something does.
    fn look_beyond(&self, levels: &mut Levels) -> Result<(), StorageError> {
        let manifest = self.manifest.as_ref().expect("the caller made it");
        let sample = self.graph.neighbours_of(manifest.least(manifest.widths.len() - 1));
        for updates in [Updates::States(&sample), Updates::Frontier] {
            if levels.take(&manifest.parts, updates, &self.budget.side_job(None))?.1.width > 0 {
                return Err(Stop::Depth.into());
            }
        }
        Ok(())
    }
}
