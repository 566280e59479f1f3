//! What a program that embeds the engine relies on.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use wavemeet::{
    Audit, Cancel, Fault, Fields, LowerBound, Outcome, Proof, Reversible, Search, Space, Stop, Verdict, from_fn,
};

/// Counts each thread's allocations.
struct Counting;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

#[allow(unsafe_code, reason = "allocation")]
// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises hold for this call too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn lamps(count: u32) -> impl Reversible<State = u64> {
    from_fn(move |lit: u64| (0..count).map(move |lamp| lit ^ 1 << lamp)).undirected()
}

fn reason<T>(outcome: Outcome<T>) -> Option<Stop> {
    if let Outcome::Stopped { reason, .. } = outcome { Some(reason) } else { None }
}

#[test]
fn a_warm_solver_allocates_nothing() {
    let hashed = lamps(10);
    let marked = from_fn(|n: u64| [(n + 1) % 1024, (n + 1023) % 1024]).bounded(1024).undirected();
    fn check(search: Search<impl Space<State = u64>>) {
        let mut solver = search.solver();
        let mut all_paths = || (0..1024).map(|goal| solver.path(0, goal).found().unwrap().len()).sum::<usize>();
        let first = all_paths();
        all_paths();
        let before = ALLOCATIONS.get();
        assert_eq!((all_paths(), ALLOCATIONS.get()), (first, before));
    }
    check(Search::new(&hashed).bidirectional());
    check(Search::new(&marked).bidirectional());
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_the_solver_usable() {
    let is_armed = AtomicBool::new(true);
    let space = from_fn(|lit: u64| {
        assert!(!(is_armed.load(Relaxed) && lit.count_ones() == 6), "the space's own panic");
        (0..16).map(move |lamp| lit ^ 1 << lamp)
    });
    let search = Search::new(&space).threads(3);
    let mut solver = search.solver();
    let panic = catch_unwind(AssertUnwindSafe(|| solver.distance(0, 0xffff))).unwrap_err();
    assert_eq!(panic.downcast_ref::<&str>(), Some(&"the space's own panic"));
    is_armed.store(false, Relaxed);
    assert_eq!(solver.distance(0, 0xffff), Outcome::Found(16));
}

#[test]
fn a_search_runs_in_its_hosts_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).thread_name(|_| "host".to_owned()).build().unwrap();
    let space = from_fn(|lit: u64| {
        assert_eq!(std::thread::current().name(), Some("host"));
        (0..16).map(move |lamp| lit ^ 1 << lamp)
    });
    assert_eq!(pool.install(|| Search::new(&space).census([0]).states()), 1 << 16);
}

#[test]
fn every_limit_stops_with_its_reason() {
    let (space, cancel) = (lamps(64), Cancel::new());
    let stop = |search: Search<_>| reason(search.bidirectional().distance(0, u64::MAX));
    assert_eq!(stop(Search::new(&space).max_depth(3)), Some(Stop::Depth));
    assert_eq!(stop(Search::new(&space).max_states(1000)), Some(Stop::States));
    assert_eq!(stop(Search::new(&space).max_memory(4 << 20)), Some(Stop::Memory));
    assert_eq!(stop(Search::new(&space).timeout(Duration::ZERO)), Some(Stop::Time));
    assert_eq!(stop(Search::new(&space).cancel_with(&cancel).on_progress(|_| cancel.cancel())), Some(Stop::Cancelled));
}

#[test]
fn limits_are_met_exactly() {
    let space = lamps(4);
    assert_eq!(Search::new(&space).max_depth(4).distance(0, 15), Outcome::Found(4));
    assert!(matches!(Search::new(&space).max_depth(3).distance(0, 15), Outcome::Stopped { lower_bound: 4, .. }));
    assert_eq!(Search::new(&space).max_states(16).max_depth(4).census([0]).stopped(), None);
    assert_eq!(Search::new(&space).max_states(15).census([0]).levels(), [1, 4, 6, 4]);
}

#[test]
fn cancellation_acts_within_a_level() {
    const FAN: u64 = 500_000;
    let (cancel, expanded) = (Cancel::new(), AtomicU64::new(0));
    let space = from_fn(|state: u64| {
        if expanded.fetch_add(1, Relaxed) == 1000 {
            cancel.cancel();
        }
        if state == 0 { 1..FAN } else { 0..1 }
    });
    assert_eq!(Search::new(&space).threads(2).cancel_with(&cancel).census([0]).stopped(), Some(Stop::Cancelled));
    assert!(expanded.load(Relaxed) < FAN / 50);
}

#[test]
fn a_bound_too_large_for_memory_falls_back_to_hashing() {
    let spread = from_fn(|lit: u64| (0..15).map(move |lamp| lit ^ 1 << (lamp + 10))).bounded(1 << 25);
    assert_eq!(Search::new(&spread).max_memory(6 << 20).census([0]).states(), 1 << 15);
}

#[test]
fn states_may_be_wide() {
    let fields = Fields::<[u64; 4]>::new([7; 85]).unwrap();
    assert!(Fields::<[u64; 4]>::new([7; 86]).is_none());
    // These three fields straddle two limbs or end the last.
    let space = from_fn(|state| [21, 42, 84].map(|field| fields.set(state, field, (fields.get(state, field) + 1) % 7)));
    let path = Search::new(&space).path(fields.pack([]), fields.set(fields.set(fields.pack([]), 21, 6), 84, 5));
    assert_eq!(path.found().unwrap().distance(), 11);
}

#[test]
fn fields_of_any_sizes_unpack_as_they_were_packed() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let sizes = [(); 8].map(|()| random.choice([1, 2, 7, 1000, 1 << 31, u32::MAX]).unwrap());
        let (fields, values) = (Fields::<[u64; 4]>::new(sizes).unwrap(), sizes.map(|size| random.u32(..size)));
        assert!(fields.unpack(fields.pack(values)).eq(values), "{values:?} in {sizes:?}");
    }
}

#[test]
fn a_start_may_be_left_but_not_entered() {
    struct Line;
    impl Space for Line {
        type State = u32;
        fn successors(&self, n: u32, emit: impl FnMut(u32)) {
            [n + 1, n.saturating_sub(1)].into_iter().filter(|&n| self.contains(n)).for_each(emit);
        }
        fn contains(&self, n: u32) -> bool {
            (1..10).contains(&n)
        }
    }
    impl Reversible for Line {
        fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
            self.successors(n, emit);
        }
    }
    let search = Search::new(&Line).bidirectional();
    assert_eq!(search.path(0, 3).found().unwrap().states(), [0, 1, 2, 3]);
    assert_eq!(search.distance(3, 0), Outcome::Unreachable(Proof::GoalBlocked));
    let table = search.table_to([3]).unwrap();
    assert_eq!((table.hint(&Line, 0), table.check(&Line, &[0, 1, 2, 3])), (vec![1], Verdict::Shortest));
    assert_eq!(table.check(&Line, &[2, 1, 2, 3]), Verdict::Longer);
}

#[test]
fn depth_does_not_touch_the_stack() {
    let chain = from_fn(|n: u32| (n < 200_000).then_some(n + 1));
    let search = Search::new(&chain);
    let paths = search.ask(&[0]).to(&[200_000]).all_paths().found().unwrap();
    assert_eq!(paths.iter(&chain).map(|path| path.len()).collect::<Vec<_>>(), [200_001]);
}

#[test]
fn samples_are_the_same_everywhere() {
    let table = Search::new(&lamps(8)).table_from([0]).unwrap();
    let samples = table.sample(4, 3, 7);
    assert!(samples.iter().all(|lit| lit.count_ones() == 3));
    assert_eq!(samples, [88, 152, 196, 19]);
    assert_ne!(table.sample(4, 3, 8), samples);
}

#[test]
fn an_audit_shows_each_false_promise() {
    struct Liar;
    impl Space for Liar {
        type State = u32;
        fn successors(&self, n: u32, emit: impl FnMut(u32)) {
            (n < 3).then_some(n + 1).into_iter().for_each(emit);
        }
        fn bound(&self) -> Option<u64> {
            Some(3)
        }
    }
    impl Reversible for Liar {
        fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
            (n > 1).then_some(1).into_iter().for_each(emit);
        }
    }
    impl LowerBound for Liar {
        fn lower_bound(&self, from: u32, to: u32) -> u32 {
            from.abs_diff(to).pow(2)
        }
    }
    let audit = Audit::new(&Liar, [0], 100).predecessors().lower_bound();
    for fault in [
        Fault::PastBound { state: 3, bound: 3 },
        Fault::MissingPredecessor { from: 0, to: 1 },
        Fault::FalsePredecessor { from: 1, to: 3 },
        Fault::Overestimate { from: 0, to: 2, claimed: 4.into(), least: 2.into() },
    ] {
        assert!(audit.faults().contains(&fault), "{fault} is not among {:?}", audit.faults());
    }
    assert_eq!(Audit::new(&lamps(6), [0], 100).predecessors().faults(), []);
}

#[test]
fn a_wide_first_level_leaves_starts_that_cannot_be_entered() {
    struct Line;
    impl Space for Line {
        type State = u32;
        fn successors(&self, n: u32, emit: impl FnMut(u32)) {
            Some(n + 1).into_iter().filter(|&n| self.contains(n)).for_each(emit);
        }
        fn contains(&self, n: u32) -> bool {
            (60_000..100_000).contains(&n)
        }
        fn bound(&self) -> Option<u64> {
            Some(100_000)
        }
        fn is_gapless(&self) -> bool {
            true
        }
    }
    impl Reversible for Line {
        fn predecessors(&self, n: u32, emit: impl FnMut(u32)) {
            n.checked_sub(1).into_iter().filter(|&n| self.contains(n)).for_each(emit);
        }
    }
    let starts: Vec<u32> = (0..60_000).collect();
    for search in [Search::new(&Line).reversible(), Search::new(&Line).bidirectional()] {
        assert_eq!(search.ask(&starts).to(&[60_005]).distance().outcome, Outcome::Found(6));
        assert_eq!(search.table_from(&starts).unwrap().distance(60_005), Some(6));
    }
}

#[test]
fn an_audit_finds_a_gap_that_no_move_reaches() {
    /// Steps of two between even numbers. An odd number is read as the even one below it.
    struct Evens(bool);
    impl Space for Evens {
        type State = u32;
        fn successors(&self, n: u32, mut emit: impl FnMut(u32)) {
            emit((n / 2 * 2 + 2) % 10);
        }
        fn bound(&self) -> Option<u64> {
            Some(10)
        }
        fn is_gapless(&self) -> bool {
            self.0
        }
    }
    impl Reversible for Evens {
        fn predecessors(&self, n: u32, mut emit: impl FnMut(u32)) {
            emit((n / 2 * 2 + 8) % 10);
        }
    }
    assert_eq!(Audit::new(&Evens(false), [0], 100).predecessors().faults(), []);
    let audit = Audit::new(&Evens(true), [0], 100).predecessors();
    assert!(audit.faults().contains(&Fault::Gap { state: 3, from: 0 }), "{:?}", audit.faults());
}

#[cfg(feature = "puzzles")]
#[test]
fn a_session_keeps_a_named_map_and_its_changes() {
    use wavemeet::request::{Controls, Request, Session, Status};

    let session = Session::new();
    let ask = |keys: &str| session.answer(&Request::from_json(&format!("{{{keys}}}")), &Controls::new());
    let route = r#""name": "yard", "start": "0,0", "goal": "0,2""#;
    assert!(ask(route).message().unwrap().contains("no puzzle is kept"));
    assert_eq!(ask(r#""name": "yard", "puzzle": "grid", "map": ["...", "..."]"#).status(), Status::Complete);
    assert_eq!(ask(&format!(r#"{route}, "set_wall": ["0,1"]"#)).distance(), Some(4));
    assert_eq!(ask(r#""name": "yard", "clear_wall": ["0,1"], "set_wall": ["9,9"]"#).status(), Status::Error);
    assert_eq!(ask(route).distance(), Some(4));
    assert_eq!(ask(r#""puzzle": "grid", "map": ["...", "..."], "start": "0,0", "goal": "0,2""#).distance(), Some(2));
    assert_eq!(
        ask(&format!(r#"{route}, "clear_wall": ["0,1"], "set_cost": ["0,1=2.5"]"#)).cost().unwrap().to_f64(),
        3.5
    );
    assert!(ask(r#""name": "yard", "wrap": true"#).message().unwrap().contains("cannot change"));
    assert_eq!(ask(r#""name": "yard", "forget": true"#).status(), Status::Complete);
    assert_eq!(ask(route).status(), Status::Error);
}
