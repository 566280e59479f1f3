//! How far each dial must travel between two states, which bounds the moves between them.

use super::moves::{Move, turns_up};

/// The ways in which some move changes a dial.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    size: u32,
    rises: bool,
    falls: bool,
    wraps: bool,
    /// No move weighs less than this for each position that it takes its dials, if this is one of them.
    pub least_weight: u64,
}

impl Travel {
    pub(super) fn of_each(sizes: &[u32], moves: &[Move]) -> Vec<Self> {
        let still = |&size| Self { size, rises: false, falls: false, wraps: false, least_weight: u64::MAX };
        let mut all: Vec<Self> = sizes.iter().map(still).collect();
        for one in moves {
            let weight = one.weight / reach(one);
            for step in one.steps.iter().filter(|step| step.by() != 0) {
                let own = &mut all[step.dial];
                (own.rises, own.falls) = (own.rises || step.by() > 0, own.falls || step.by() < 0);
                (own.wraps, own.least_weight) = (own.wraps || step.wraps(), own.least_weight.min(weight));
            }
        }
        all
    }

    /// The positions between two, going up and going down. A way that the dial cannot go is `u32::MAX`.
    #[inline]
    pub fn ways(self, from: u32, to: u32) -> [u32; 2] {
        let way = |can: bool, from: u32, to: u32| match from == to || can && (self.wraps || from < to) {
            true => turns_up(from, to, self.size),
            false => u32::MAX,
        };
        [way(self.rises, from, to), way(self.falls, to, from)]
    }

    /// The fewest positions that the dial passes from one to the other, or `u32::MAX` if it cannot get there.
    #[inline]
    pub fn between(self, from: u32, to: u32) -> u32 {
        let [up, down] = self.ways(from, to);
        up.min(down)
    }

    /// Do all moves take it the same way?
    pub fn is_one_way(self) -> bool {
        !(self.rises && self.falls)
    }

    /// Does a move take this dial one position, from wherever the dial's ends allow?
    pub(super) fn is_free_step(self, one: &Move) -> bool {
        matches!(*one.steps, [step] if step.by().abs() == 1 && step.barred() == u32::from(!self.wraps))
    }
}

/// The positions that a move takes its dials, all together.
pub(super) fn reach(one: &Move) -> u64 {
    one.steps.iter().map(|step| step.by().unsigned_abs()).sum()
}
