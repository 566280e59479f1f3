//! Every storage, step, direction, thread count and instruction set, on spaces that are little more than a kernel.

use fastrand::Rng;

use super::forcing::Record;
use super::plain::Case;
use crate::kernels::flips::Flips;
use crate::kernels::tiles::{Plane, Tiles};
use crate::kernels::{Form, Kernel};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::memory::{BudgetedVec, MemoryBudget};
use crate::{Direction, Reversible, Space};

/// A space that is only a kernel and the rule that it must agree with.
struct Bare<'a, F> {
    neighbours: F,
    bound: u64,
    undirected: bool,
    kernel: Option<Kernel<'a>>,
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Space for Bare<'_, F> {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Forward, state).into_iter().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.bound)
    }

    fn is_undirected(&self) -> bool {
        self.undirected
    }

    fn is_gapless(&self) -> bool {
        self.kernel.is_none()
    }

    fn kernel(&self) -> Option<Kernel<'_>> {
        self.kernel
    }
}

impl<F: Fn(Direction, u32) -> Vec<u32> + Sync> Reversible for Bare<'_, F> {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        (self.neighbours)(Direction::Backward, state).into_iter().for_each(emit);
    }
}

#[test]
fn any_press_masks() {
    let record = Record::new();
    let mut random = Rng::with_seed(3);
    for bits in (1..=18).chain(5..=16) {
        // A mask's octal digits are taken one by one, so some should be zero.
        let digits =
            |random: &mut Rng| random.choice([!0, !0o7, !0o70, !0o700, !0o77, !0o707, !0o770, !0o777]).unwrap();
        let masks: Vec<u32> =
            (0..random.usize(1..=11)).map(|_| random.u32(..1 << bits) & digits(&mut random)).collect();
        let flips = Flips::new(bits, masks.iter().map(|&mask| mask.into())).unwrap();
        let neighbours = |_, state: u32| masks.iter().map(|mask| state ^ mask).collect();
        let space =
            Bare { neighbours, bound: flips.bound(), undirected: true, kernel: Some(Kernel(Form::Sweep(&flips))) };
        let within_reach =
            |random: &mut Rng| masks.iter().filter(|_| random.bool()).fold(0, |state, mask| state ^ mask);
        Case::random(&mut random, 1 << masks.len() >> 2, within_reach).check(&space, &record);
    }
    record.assert_ran(&[Ran::Sweep]);
}

#[test]
fn any_steps_on_tiles() {
    let record = Record::new();
    let (mut random, memory_budget) = (Rng::with_seed(4), MemoryBudget::default());
    for _ in 0..60 {
        let (rows, columns) = (random.u32(1..45), random.u32(1..45));
        let words = (rows.div_ceil(8) as usize + 2) * Plane::tiles_across(columns);
        let mut plane =
            Plane { rows, columns, open: BudgetedVec::filled(0, words, &Budget::unlimited(&memory_budget)).unwrap() };
        let cells = (0..rows * columns).filter(|&at| at == 0 || random.u8(..4) > 0);
        let open: Vec<u32> = cells.map(|at| plane.cell(at / columns, at % columns)).collect();
        open.iter().for_each(|&cell| plane.open[cell as usize / 64] |= 1 << (cell % 64));
        let steps = match random.choice([0, 1, 1, 3, 8]).unwrap() {
            0 => vec![(0, 1), (1, 0), (0, -1), (-1, 0)],
            reach => (0..6).map(|_| (random.i32(-reach..=reach), random.i32(-reach..=reach))).collect(),
        };
        let tiles = Tiles::new(plane, &steps, random.bool(), random.u32(..3));
        let neighbours = |direction, cell| {
            let sign = if direction == Direction::Forward { 1 } else { -1 };
            let take =
                |&(down, right): &(i32, i32)| tiles.take_step(tiles.plane().place(cell), (sign * down, sign * right));
            steps.iter().filter_map(take).collect()
        };
        let space =
            Bare { neighbours, bound: words as u64 * 64, undirected: false, kernel: Some(Kernel(Form::Tiles(&tiles))) };
        Case::random(&mut random, 10, |random| open[random.usize(..open.len())]).check(&space, &record);
    }
    record.assert_ran(&[Ran::Tiles]);
}

/// Loops, repeats and one-way edges, in graphs dense enough for late levels to be pulled.
#[test]
fn random_directed_graphs() {
    let record = Record::new();
    let mut random = Rng::with_seed(5);
    for size in (1..40).chain([63, 64, 65, 255, 257, 512, 20_000]) {
        let mut lists = [vec![Vec::new(); size as usize], vec![Vec::new(); size as usize]];
        for _ in 0..size * if size > 1000 { 4 } else { random.u32(1..5) } {
            let (from, to) = (random.u32(..size), random.u32(..size));
            lists[0][from as usize].push(to);
            lists[1][to as usize].push(from);
        }
        let neighbours = |direction, state: u32| lists[direction as usize][state as usize].clone();
        let space = Bare { neighbours, bound: size.into(), undirected: false, kernel: None };
        Case::random(&mut random, size as usize / 8, |random| random.u32(..size)).check(&space, &record);
    }
    record.assert_ran(&[Ran::Pull]);
}
