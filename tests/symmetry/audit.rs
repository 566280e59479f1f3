//! The audit passes true promises, and names false ones.

use fastrand::Rng;
use wavemeet::{Audit, Fault, from_fn};

use crate::spaces::{Symmetric, canonical, with_twins};

#[test]
fn true_promises_pass_and_one_false_value_is_found() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let space = Symmetric::new(30, 70, seed, rng);
        let goals = with_twins(&space.draw(1, rng));
        let to_goal = space.plain_bfs(&goals, &[], true);
        let (exact, is_goal) = (|n| to_goal.get(&n).copied().unwrap_or(u32::MAX), |n| goals.contains(&n));
        let audit = || Audit::new(&space, 0..90, 90);
        let sound = audit().symmetry(canonical).symmetric_predecessors(canonical).heuristic(exact, is_goal);
        assert_eq!(sound.symmetric_fn(canonical, exact).symmetric_set(canonical, &goals).faults(), []);

        let (moves, odd) = to_goal.iter().map(|(&state, &moves)| (moves, state)).max().unwrap();
        for claim in [moves + 1, u32::MAX] {
            let too_high = |state| if state == odd { claim } else { exact(state) };
            let found = audit().heuristic(too_high, is_goal);
            assert!(
                matches!(found.faults(), &[Fault::Overestimate { from, claimed, .. }] if from == odd && claimed >= u64::from(claim))
            );
            assert!(matches!(audit().symmetric_fn(canonical, too_high).faults(), [Fault::Asymmetric { .. }, ..]));
        }
        let part = audit().symmetric_set(canonical, &goals[1..]);
        assert!(matches!(part.faults(), &[Fault::Asymmetric { state, .. }, ..] if state == goals[0]));
    }
}

#[test]
fn a_false_symmetry_is_found() {
    let clock = from_fn(|n: u32| [(n + 1) % 10]).bounded(10);
    let first_fault = |canonical: fn(u32) -> u32| Audit::new(&clock, [0], 10).symmetry(canonical).faults()[0];
    assert_eq!(first_fault(|n| n.min((10 - n) % 10)), Fault::AsymmetricMove { state: 6, twin: 4, neighbour: 7 });
    assert_eq!(first_fault(|n| (n + 5) % 10), Fault::NotCanonical { state: 0, canonical: 5 });
    assert_eq!(first_fault(|n| n % 5 + 10), Fault::PastBound { state: 10, bound: 10 });
}

#[test]
fn predecessors_that_break_the_symmetry_are_found() {
    struct Fork;
    impl wavemeet::Space for Fork {
        type State = u32;
        fn successors(&self, state: u32, emit: impl FnMut(u32)) {
            (state == 0).then_some(1).into_iter().for_each(emit);
        }
    }
    impl wavemeet::Reversible for Fork {
        fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
            (state == 1).then_some(0).into_iter().for_each(emit);
        }
    }
    let audit = Audit::new(&Fork, [0, 2], 10).symmetry(|n| n.min(1));
    assert_eq!(audit.faults(), []);
    let fault = Fault::AsymmetricMove { state: 1, twin: 2, neighbour: 0 };
    assert_eq!(audit.symmetric_predecessors(|n| n.min(1)).faults(), [fault]);
}
