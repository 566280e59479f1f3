//! What only billions of levels would show through a solver.

use super::found::Found;
use super::marks::Marks;
use crate::runtime::budget::Budget;

#[test]
fn marks_start_afresh_before_their_stamps_overflow() {
    const BOUND: u32 = 1 << 18;
    let memory_budget = Default::default();
    let (budget, mut marks) = (Budget::unlimited(&memory_budget), Marks::default());
    // Each search goes as deep as any can, so these use up all 32 bits twice.
    for search in 0..2 * (u32::MAX / BOUND) + 5 {
        assert!(marks.reset(BOUND.into(), &budget));
        assert!((0..8).all(|state| marks.depth(state).is_none()), "search {search}");
        marks.keep_new(&mut Found { states: vec![search % 8], parents: Vec::new() }, BOUND - 1);
        assert_eq!(marks.depth((search % 8).into()), Some(BOUND - 1), "search {search}");
    }
}
