use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Graph, GraphOptions, Notation, Source};
use wavemeet::{Budget, Fingerprinted, Outcome, Proof, Search};

const _: fn() = || {
    fn fits_in_a_host<T: Send + Sync + UnwindSafe + RefUnwindSafe + Clone + std::fmt::Debug>() {}
    fits_in_a_host::<(Graph, Graph<u8>, GraphOptions)>();
};

#[test]
fn a_ring_is_followed_one_way_only_if_it_is_directed() {
    for directed in [false, true] {
        let edges = (0..10).map(|vertex| (format!("v{vertex}"), format!("v{}", (vertex + 1) % 10)));
        let ring = Graph::new(edges, &GraphOptions::new().directed(directed)).unwrap();
        for goal in 0..10 {
            let distance =
                Search::new(&ring).auto().distance(ring.state("v0").unwrap(), ring.state(&format!("v{goal}")).unwrap());
            assert_eq!(distance.found(), Some(if directed { goal } else { goal.min(10 - goal) }));
        }
    }
}

#[test]
fn a_file_gives_its_names_and_warnings() {
    let source = Source::text("My own roads\n\nb,a\nlone\n");
    let graph = Graph::read(&source, &GraphOptions::new(), &Budget::new()).unwrap();
    assert_eq!(Vec::from_iter(graph.vertices().filter_map(|vertex| graph.name(vertex))), ["b", "a", "lone"]);
    assert_eq!((graph.len(), graph.state("c")), (3, None));
    assert!(graph.warnings()[0].contains("title"), "{:?}", graph.warnings());
    let unclear = Graph::read(&Source::text("b,a,c\n"), &GraphOptions::new(), &Budget::new());
    assert!(unclear.unwrap_err().to_string().contains("`GraphOptions::columns`"));
    assert_eq!(graph.path("b", "lone"), Outcome::Unreachable(Proof::Exhausted));
}

#[test]
fn what_is_no_vertex_is_blocked() {
    let graph = Graph::new([("a", "b")], &GraphOptions::new()).unwrap();
    assert_eq!(graph.path("c", "a"), Outcome::Unreachable(Proof::StartBlocked));
    assert_eq!(graph.path("a", "c"), Outcome::Unreachable(Proof::GoalBlocked));

    let larger = Graph::new([(1, 2), (2, 3)], &GraphOptions::new()).unwrap();
    let (own, other) = (graph.state("a").unwrap(), larger.state(&3).unwrap());
    assert_eq!(graph.name(other), None);
    assert_eq!(Search::new(&graph).auto().distance(other, own), Outcome::Unreachable(Proof::StartBlocked));
    assert_eq!(Search::new(&graph).auto().distance(own, other), Outcome::Unreachable(Proof::GoalBlocked));
}

#[test]
fn any_hashable_values_are_names() {
    // Each number is first mentioned in another place than its own.
    let down = Graph::new((1..1000u32).rev().map(|n| (n, n / 2)), &GraphOptions::new().directed(true)).unwrap();
    assert_eq!(down.path(&40, &2).found().unwrap().states(), [40, 20, 10, 5, 2]);
    assert_eq!(down.path(&2, &40), Outcome::Unreachable(Proof::Exhausted));

    let rooms = Graph::new([((0, 'a'), (1, 'b')), ((2, 'c'), (1, 'b'))], &GraphOptions::new()).unwrap();
    assert_eq!(rooms.path(&(0, 'a'), &(2, 'c')).found().unwrap().states(), [(0, 'a'), (1, 'b'), (2, 'c')]);
}

#[test]
fn text_in_memory_and_in_a_file_make_the_same_graph() {
    let given = Graph::new([("b", "a"), ("a", "c")], &GraphOptions::new()).unwrap();
    let read = Graph::read(&Source::text("b a\na c\n"), &GraphOptions::new(), &Budget::new()).unwrap();
    assert_eq!(given.fingerprint(), read.fingerprint());
    assert_eq!(given.parse("c"), read.parse("c"));
    assert_eq!(given.path("b", "c"), read.path("b", "c"));
}
