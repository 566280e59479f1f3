//! The census on disk and saved tables: against a plain search, and with writes that fail and bytes that flip.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::forcing::FREE;
use super::plain::Case;
use crate::runtime::forced::{FORCED, Forced, Ran};
use crate::{
    Census, DialMove, DialSpace, DiskStore, Fingerprint, Flips, Outcome, SavedTable, Search, Space, State, Stop,
    StorageError, Structure, from_fn,
};

fn rules() -> Fingerprint {
    Fingerprint::new("test")
}

fn forcing<T>(forced: Forced, work: impl FnOnce() -> T) -> T {
    let before = FORCED.replace(forced);
    let result = work();
    FORCED.set(before);
    result
}

/// Whether to force bits, and sweeps. The last layout is sparse.
type Layout = (Option<bool>, Option<bool>);
const LAYOUTS: [Layout; 3] = [(None, Some(true)), (None, Some(false)), (Some(false), None)];

/// Takes a census in each layout, in two runs, and returns what ran on one thread and on several.
fn check<S: State>(space: &impl Space<State = S>, case: &Case<S>, layouts: &[Layout]) -> [u64; 2] {
    let known = case.plain_search(space);
    let mut levels = vec![0; known.values().map(|found| found.0 as usize + 1).max().unwrap_or(0)];
    known.values().for_each(|found| levels[found.0 as usize] += 1);
    let least = |depth: usize| {
        Vec::from_iter(known.iter().filter(|(_, found)| found.0 as usize == depth).map(|(&state, _)| state).take(10))
    };
    [1, 3].map(|threads| {
        let ran: &'static AtomicU64 = Box::leak(Box::default());
        for &(bits, sweeps) in layouts {
            let forced = Forced { bits, sweeps, is_parallel: threads > 1, ran: Some(ran), ..FREE };
            let search = forcing(forced, || Search::new(space)).avoiding(case.dead.iter().copied()).threads(threads);
            let (folder, mut solver) = (tempfile::tempdir().unwrap(), search.max_memory(14 << 20).into_solver());
            let store = DiskStore::new(folder.path(), rules());
            for (limit, resumed_at) in [(2, None), (u32::MAX, Some(2)), (1, Some(1))] {
                let census = solver.ask(&case.starts).max_depth(limit).census_on_disk(&store).unwrap();
                let wanted = &levels[..levels.len().min(limit as usize + 1)];
                assert_eq!(
                    (census.levels(), census.stopped()),
                    (wanted, (wanted.len() < levels.len()).then_some(Stop::Depth))
                );
                assert_eq!(census.farthest(), least(wanted.len().saturating_sub(1)));
                assert!(levels.len() < 3 || census.resumed_at() == resumed_at);
            }
        }
        ran.load(Relaxed)
    })
}

fn assert_ran([alone, shared]: [u64; 2], always: &[Ran]) {
    assert!(always.iter().all(|&ran| (alone & shared) >> ran as u32 & 1 == 1), "{alone:b} {shared:b}");
    let split = always.contains(&Ran::SparseParts).then_some(Ran::Split);
    assert!([Ran::Spill, Ran::SeveralThreads].into_iter().chain(split).all(|ran| shared >> ran as u32 & 1 == 1));
}

#[test]
fn dials_on_disk_match_a_plain_search() {
    let mut random = Rng::with_seed(1);
    for is_two_way in [false, true] {
        let sizes = [3, 4, 3, 5, 7, 6, 4];
        let moves = (0..10).map(|number| {
            let one = DialMove::new().turn(number % 7, 1);
            let one = if number < 7 {
                one
            } else {
                one.slide(random.usize(..7), random.i32(-2..=2)).when(random.usize(..7), 0..=1)
            };
            if is_two_way { one.two_way() } else { one }
        });
        let space = DialSpace::<u64>::new(&sizes, Vec::from_iter(moves)).unwrap();
        let case = Case::random(&mut random, 300, |random| space.state(&sizes.map(|size| random.u32(..size))));
        assert_ran(check(&space, &case, &LAYOUTS), &[Ran::DenseParts, Ran::SparseParts, Ran::Sweep, Ran::Push]);
    }
}

#[test]
fn bipartite_spaces_are_split_on_disk() {
    let mut random = Rng::with_seed(6);
    // The first has one pair on its first dial, and the second has end stops.
    for (sizes, wraps) in [([2, 4, 6, 10, 10, 10], true), ([4, 3, 5, 10, 10, 10], false), ([6, 2, 4, 4, 16, 16], true)]
    {
        let step = |dial| if wraps { DialMove::new().turn(dial, 1) } else { DialMove::new().slide(dial, 1) };
        let space = DialSpace::<u64>::new(&sizes, (0..6).map(|dial| step(dial).two_way())).unwrap();
        let mut case = Case::random(&mut random, 300, |random| space.state(&sizes.map(|size| random.u32(..size))));
        // Starts of both parities fill both halves at once.
        case.starts.extend([[0; 6], [1, 0, 0, 0, 0, 0]].iter().filter(|_| wraps).map(|start| space.state(start)));
        assert_ran(check(&space, &case, &LAYOUTS[..2]), &[Ran::SplitParts, Ran::Sweep, Ran::Push]);
    }
    let lamps =
        Lamps(Flips::new(17, (0..17).map(|bit| 0b111 << bit & 0x1ffff).filter(|mask| mask != &(3 << 15))).unwrap());
    let case = Case::random(&mut random, 500, |random| random.u32(..1 << 17));
    assert_ran(check(&lamps, &case, &LAYOUTS[..2]), &[Ran::SplitParts, Ran::Sweep, Ran::Push]);
}

#[test]
fn a_stopped_census_keeps_a_large_level_that_was_not_yet_synced() {
    let (lamps, folder) = (Lamps(Flips::new(20, (0..20).map(|bit| 1 << bit)).unwrap()), tempfile::tempdir().unwrap());
    let store = DiskStore::new(folder.path(), rules());
    let first = Search::new(&lamps).max_states(500_000).into_solver().ask(&[0]).census_on_disk(&store).unwrap();
    let second = Search::new(&lamps).into_solver().ask(&[0]).census_on_disk(&store).unwrap();
    assert_eq!((first.stopped(), first.levels().last()), (Some(Stop::States), Some(&167_960)));
    assert_eq!((second.resumed_at(), second.states()), (Some(9), 1 << 20));
}

struct Lamps(Flips);

impl Space for Lamps {
    type State = u32;

    fn successors(&self, lit: u32, emit: impl FnMut(u32)) {
        self.0.masks().iter().map(|&mask| lit ^ mask as u32).for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.0.bound())
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn structure(&self) -> Option<Structure<'_>> {
        Some(Structure::Flips(&self.0))
    }
}

#[test]
fn flips_on_disk_match_a_plain_search() {
    let mut random = Rng::with_seed(2);
    // The first three make an odd cycle.
    let lamps = Lamps(Flips::new(18, [3, 5, 6].into_iter().chain((0..11).map(|_| random.u64(..1 << 18)))).unwrap());
    let case = Case::random(&mut random, 5000, |random| random.u32(..1 << 18));
    assert_ran(check(&lamps, &case, &LAYOUTS[..2]), &[Ran::DenseParts, Ran::Sweep, Ran::Push]);
}

#[test]
fn wide_one_way_states_on_disk_match_a_plain_search() {
    let mut random = Rng::with_seed(3);
    let wide = |n: u64| [n % 3, 0, n];
    let space = from_fn(|[.., n]: [u64; 3]| [n * 3 + 1, n * n + 7, n / 2].map(|n| wide(n % 9001)));
    assert_ran(
        check(&space, &Case::random(&mut random, 500, |random| wide(random.u64(..9001))), &LAYOUTS),
        &[Ran::SparseParts],
    );
}

#[test]
fn a_thousand_thin_levels_are_all_counted() {
    let (line, folder) =
        (from_fn(|n: u32| [n.saturating_sub(1), (n + 1).min(999)]).undirected(), tempfile::tempdir().unwrap());
    let census =
        Search::new(&line).into_solver().ask(&[0]).census_on_disk(&DiskStore::new(folder.path(), rules())).unwrap();
    assert_eq!((census.levels(), census.farthest(), census.stopped()), (&[1; 1000][..], &[999][..], None));
    assert_eq!(files(folder.path()).len(), 1, "only the last manifest is left");
}

fn ring_census(forced: Forced, depth: u32, folder: &Path) -> Result<Census<u32>, StorageError> {
    let ring = from_fn(|n: u32| [(n + 1) % 12, (n + 5) % 12]).bounded(12);
    let mut solver = forcing(forced, || Search::new(&ring)).threads(1).into_solver();
    solver.ask(&[0]).max_depth(depth).census_on_disk(&DiskStore::new(folder, rules()))
}

const RING: [u64; 6] = [1, 2, 3, 3, 2, 1];

fn files(folder: &Path) -> Vec<PathBuf> {
    folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("wavemeet-lock"))
        .collect()
}

/// Runs `work` with the disk full from its first write on, then from its second, and so on until it says that it finished.
fn fail_each_write(mut work: impl FnMut(Forced) -> bool) -> i64 {
    let left: &'static AtomicI64 = Box::leak(Box::default());
    let finishes = |&writes: &i64| {
        left.store(writes, Relaxed);
        work(Forced { writes_left: Some(left), is_parallel: true, ..FREE })
    };
    (0..).find(finishes).unwrap()
}

#[test]
fn a_census_goes_on_after_any_write_fails() {
    for bits in [None, Some(false)] {
        let writes = fail_each_write(|forced| {
            let folder = tempfile::tempdir().unwrap();
            let first = ring_census(Forced { bits, ..forced }, 99, folder.path()).unwrap();
            assert!(RING.starts_with(first.levels()) && matches!(first.stopped(), None | Some(Stop::Disk)));
            let second = ring_census(FREE, 99, folder.path()).unwrap();
            assert_eq!((second.levels(), second.stopped()), (&RING[..], None));
            // Only the level whose manifest was being written may have to be taken again.
            assert!(second.resumed_at().map_or(0, |depth| depth as usize + 1) + 1 >= first.levels().len());
            first.stopped().is_none()
        });
        assert!(writes > 50);
    }
}

#[test]
fn a_flipped_or_lost_byte_of_a_store_is_an_error() {
    let whole = tempfile::tempdir().unwrap();
    ring_census(FREE, 2, whole.path()).unwrap();
    let stored: Vec<_> = files(whole.path()).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
    assert_eq!(stored.len(), 3);
    for (bytes, path) in &stored {
        for (place, is_cut) in (0..bytes.len()).flat_map(|place| [(place, false), (place, true)]) {
            let mut damaged = bytes[..if is_cut { place } else { bytes.len() }].to_vec();
            damaged.iter_mut().skip(place).take(1).for_each(|byte| *byte ^= 1 << (place % 8));
            fs::write(path, damaged).unwrap();
            let error = ring_census(FREE, 99, whole.path()).unwrap_err();
            assert!(
                [StorageError::Damaged, StorageError::Foreign].map(|fault| fault(path.clone())).contains(&error),
                "{error}"
            );
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(ring_census(FREE, 99, whole.path()).unwrap().levels(), RING);
}

#[test]
fn a_saved_table_answers_as_a_plain_search_does() {
    let (mut random, folder) = (Rng::with_seed(4), tempfile::tempdir().unwrap());
    let (path, sizes) = (folder.path().join("table"), [5, 4, 6, 3, 7]);
    let space = DialSpace::<u64>::new(&sizes, (0..5).map(|dial| DialMove::new().turn(dial, 1))).unwrap();
    for (bits, threads) in [(true, 1), (true, 3), (false, 1), (false, 3)] {
        let mut state = |random: &mut Rng| space.state(&sizes.map(|size| random.u32(..size)));
        let mut case = Case::random(&mut random, 1200, &mut state);
        let forced = Forced { bits: Some(bits), is_parallel: threads > 1, ..FREE };
        let search = forcing(forced, || Search::new(&space)).reversible().avoiding(case.dead.iter().copied());
        let mut solver = search.threads(threads).into_solver();
        solver.ask(&[]).to(&case.goals).save_table(&path, rules()).unwrap();
        let table = SavedTable::open(&path, rules()).unwrap();
        for _ in 0..20 {
            case.starts = vec![state(&mut random), state(&mut random)];
            let known = case.plain_search(&space);
            let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
            let (starts, goals) = (&case.starts[..], &case.goals[..]);
            let solved = solver.ask(starts).to(goals).with_table(&table).unwrap().path().map(<[_]>::to_vec);
            assert_eq!(
                (solved.method, solved.outcome.clone().found().map(|path| path.len() as u32 - 1)),
                (crate::Method::Table, distance)
            );
            assert!(
                solved
                    .found()
                    .iter()
                    .flat_map(|path| path.windows(2))
                    .all(|step| case.successors(&space, step[0]).contains(&step[1]))
            );
            let (hint, all) =
                (solver.ask(starts).to(goals).hint().found(), solver.ask(starts).to(goals).all_paths().found());
            assert_eq!(solver.ask(starts).to(goals).with_table(&table).unwrap().hint().found(), hint);
            let own = solver.ask(starts).to(goals).with_table(&table).unwrap().all_paths().found();
            assert_eq!(own.as_ref().map(|own| own.count()), all.as_ref().map(|all| all.count()));
        }
    }
}

#[test]
fn a_table_survives_any_failed_write_and_is_never_wrong_when_damaged() {
    let (ring, folder) =
        (from_fn(|n: u32| [(n + 1) % 30_000, (n + 29_999) % 30_000]).undirected(), tempfile::tempdir().unwrap());
    let path = folder.path().join("table");
    let save = |forced, goal| {
        forcing(forced, || Search::new(&ring)).threads(1).into_solver().ask(&[]).to(&[goal]).save_table(&path, rules())
    };
    save(FREE, 5).unwrap();
    let writes = fail_each_write(|forced| {
        let saved = save(forced, 0).map(drop);
        assert!(matches!(saved, Ok(()) | Err(StorageError::Stopped(Stop::Disk))) && files(folder.path()).len() == 1);
        assert_eq!(
            SavedTable::open(&path, rules()).unwrap().distance(7u32),
            Ok(Some(if saved.is_ok() { 7 } else { 2 }))
        );
        saved.is_ok()
    });
    assert!(writes > 5);

    let (bytes, mut random, mut solver) =
        (fs::read(&path).unwrap(), Rng::with_seed(5), Search::new(&ring).into_solver());
    for place in (0..128).chain((0..40).map(|_| random.usize(..bytes.len()))).chain(bytes.len() - 32..bytes.len()) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0x10;
        fs::write(&path, damaged).unwrap();
        let Ok(table) = SavedTable::open(&path, rules()) else { continue };
        // These two paths pass through every block.
        let outcomes = [14_999, 15_001]
            .map(|start| solver.ask(&[start]).to(&[0]).with_table(&table).unwrap().path().map(<[_]>::len).outcome);
        assert!(
            outcomes.iter().all(|outcome| matches!(
                outcome,
                Outcome::Found(15_000) | Outcome::Stopped { reason: Stop::Damaged, .. }
            ))
        );
        assert!(outcomes != [Outcome::Found(15_000), Outcome::Found(15_000)], "byte {place}");
    }
}
