//! Limits, cancelling and panics.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use wavemeet::{Cancel, Outcome, Stop, ValueSearch, from_value_fn};

use crate::random::stop;

#[test]
fn every_limit_stops_every_method() {
    let tree = from_value_fn(|list: &Vec<u8>| [0, 1, 2].map(|item| [&list[..], &[item]].concat()));
    let raised = Cancel::new();
    raised.cancel();
    for search in [ValueSearch::new(&tree).threads(3), ValueSearch::local(&tree)] {
        for (search, reason) in [
            (search.clone().max_depth(4), Stop::Depth),
            (search.clone().max_states(5000), Stop::States),
            (search.clone().max_memory(1 << 20), Stop::Memory),
            (search.clone().timeout(Duration::from_millis(5)), Stop::Time),
            (search.clone().cancel_with(&raised), Stop::Cancelled),
        ] {
            let start = [Vec::new()];
            let ask = || search.ask(&start).until(|list| list.contains(&3));
            assert_eq!(stop(&ask().path().outcome), Some(reason));
            assert_eq!(stop(&ask().heuristic(|_| 1).path().outcome), Some(reason));
            assert_eq!(stop(&ask().heuristic(|_| 1).deepening().path().outcome), Some(reason));
            assert_eq!(stop(&ask().all_paths().outcome), Some(reason));
            assert_eq!(ask().census().stopped(), Some(reason));
            assert_eq!(ask().distances().err(), Some(reason).filter(|&reason| reason != Stop::Depth));
        }
    }
}

#[test]
fn the_memory_limit_sees_the_heap_and_gets_it_back() {
    const EACH: usize = 1 << 20;
    let made = Cell::new(0);
    let chain = from_value_fn(|&n: &usize| {
        made.set(made.get().max(n + 1));
        [n + 1]
    });
    let search = ValueSearch::local(chain.with_heap_bytes(|_| EACH)).max_memory(20 * EACH);
    for _ in 0..3 {
        assert_eq!(stop(&search.distance(&0, &100)), Some(Stop::Memory));
        assert_eq!(search.distance(&0, &10), Outcome::Found(10));
    }
    assert!(made.get() <= 20, "{} states were made", made.get());

    let table = search.ask(&[0]).max_depth(10).distances().unwrap();
    assert_eq!(stop(&search.distance(&0, &10)), Some(Stop::Memory));
    drop(table);
    assert_eq!(search.distance(&0, &10), Outcome::Found(10));
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_the_search_usable() {
    let (caller, is_armed) = (thread::current().id(), AtomicBool::new(true));
    let tree = from_value_fn(|&n: &u64| {
        if is_armed.load(Relaxed) {
            assert!(thread::current().id() == caller, "in moves");
            thread::sleep(Duration::from_micros(100));
        }
        [2 * n, 2 * n + 1]
    });
    let search = ValueSearch::new(tree).threads(3).max_memory(16 << 20);
    let message = |ask: &dyn Fn()| *catch_unwind(AssertUnwindSafe(ask)).unwrap_err().downcast::<&str>().unwrap();
    assert_eq!(message(&|| drop(search.distance(&1, &0))), "in moves");
    is_armed.store(false, Relaxed);
    for _ in 0..10 {
        assert_eq!(message(&|| drop(search.path_where(&1, |&n| n == 40_000 && panic!("in a test")))), "in a test");
        let failing = |&n: &u64| if n == 1000 { panic!("in a heuristic") } else { 0 };
        assert_eq!(message(&|| drop(search.ask(&[1]).to(&[0]).heuristic(failing).path())), "in a heuristic");
        assert_eq!(
            message(&|| drop(search.ask(&[1]).to(&[0]).heuristic(failing).deepening().path())),
            "in a heuristic"
        );
    }
    assert_eq!(search.distance(&1, &40_000), Outcome::Found(15));
}

#[test]
fn one_state_with_very_many_moves_does_not_exhaust_the_memory() {
    let star = from_value_fn(|&n: &u32| if n == 0 { 1..20_000 } else { 0..1 });
    assert_eq!(ValueSearch::new(star).max_memory(32 << 20).census(&0).levels(), [1, 19_999]);
}
