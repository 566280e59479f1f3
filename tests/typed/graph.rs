use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Graph, GraphOptions, Source};
use wavemeet::{Budget, Outcome, Proof, Search};

const _: fn() = || {
    fn fits_in_a_host<T: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + std::fmt::Debug>() {}
    fits_in_a_host::<(Graph, GraphOptions)>();
};

#[test]
fn a_ring_is_followed_one_way_only_if_it_is_directed() {
    for directed in [false, true] {
        let edges = (0..10).map(|vertex| (format!("v{vertex}"), format!("v{}", (vertex + 1) % 10)));
        let ring = Graph::new(edges, &GraphOptions::new().directed(directed)).unwrap();
        for goal in 0..10 {
            let distance = Search::new(&ring).auto().distance(0, ring.state(&format!("v{goal}")).unwrap());
            assert_eq!(distance.found(), Some(if directed { goal } else { goal.min(10 - goal) }));
        }
    }
}

#[test]
fn a_file_gives_its_names_and_warnings() {
    let source = Source::text("b,a,c\nlone\n");
    let graph = Graph::read(&source, &GraphOptions::new(), &Budget::new()).unwrap();
    assert_eq!([0, 1, 2, 3].map(|state| graph.name(state)), [Some("b"), Some("a"), Some("lone"), None]);
    assert_eq!((graph.len(), graph.state("c")), (3, None));
    assert!(graph.warnings()[0].contains("--columns"), "{:?}", graph.warnings());
    assert_eq!(Search::new(&graph).auto().distance(0, 2), Outcome::Unreachable(Proof::Exhausted));
}

#[test]
fn numbers_that_are_no_vertex_are_blocked() {
    let graph = Graph::new([("a", "b")], &GraphOptions::new()).unwrap();
    for blocked in [2, u32::MAX] {
        assert_eq!(Search::new(&graph).auto().distance(blocked, 0), Outcome::Unreachable(Proof::StartBlocked));
        assert_eq!(Search::new(&graph).auto().distance(0, blocked), Outcome::Unreachable(Proof::GoalBlocked));
    }
}
