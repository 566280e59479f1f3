//! Groups the moves of dials by the block that they come from, and makes the masks for their inner steps.

use crate::kernels::sweep::Sweep;
use crate::space::bits::entry;
use crate::space::dials::layout::{Blocks, GROUP_BITS};
use crate::space::dials::moves::Step;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;

/// Moves that need more masks than this, or more steps to make them, are quicker to push than to sweep.
const MOST_MASK_BYTES: usize = 4 << 20;
const MOST_MASK_WORK: u64 = 1 << 23;

/// What a step adds to a row where it is not allowed, which leads past the last row.
const BARRED: i64 = 1 << 50;

/// The words that the sweep keeps in registers at once: 1,024 states.
pub(super) const GROUP: usize = GROUP_BITS as usize / 64;
pub(super) type Group = [u64; GROUP];

pub(in crate::kernels) struct DialSweep {
    pub(super) sizes: Vec<u32>,
    pub(super) blocks: Blocks,
    /// The first is the block itself.
    pub(super) sources: Vec<Source>,
    /// Between halves: the states of a block whose inner positions have an even sum, and those with an odd one.
    pub(super) by_parity: [Vec<Aligned>; 2],
    /// The sources that are one step of a dial that numbers rows, and no more: that dial, and what the step adds.
    pub(super) straight: Vec<(usize, Vec<i64>)>,
    /// The numbers of the other sources, but for the first.
    pub(super) others: Vec<usize>,
}

/// The moves that come from one block. Their steps are reversed, and so lead from a state to its predecessor.
#[derive(Default)]
pub(super) struct Source {
    /// For each step of a dial that numbers rows: that dial, and for each of its positions what the step adds to a row.
    pub row_steps: Vec<(usize, Vec<i64>)>,
    /// The same steps, the way that the moves go, each with the rows between two positions of its dial.
    pub onward_steps: Vec<(Step, usize)>,
    /// The step of the last outer dial.
    pub step_in_row: Option<Step>,
    /// Does one of the moves leave the inner dials alone?
    pub is_whole: bool,
    pub shifts: Vec<Shift>,
    /// Between halves: the position within a pair, 0 or 1, at which this step of the first dial arrives from another pair.
    pub only_into: Option<usize>,
}

/// Each bit under `mask` takes the bit that lies `words * 64 + bits` further on.
pub(super) struct Shift {
    pub words: isize,
    pub bits: u32,
    pub mask: Vec<Aligned>,
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Aligned(pub Group);

impl DialSweep {
    pub fn new(dials: &Dials, direction: Direction) -> Option<Self> {
        let moves = dials.moves(direction.reversed()).iter().map(|one| &*one.steps);
        Self::of_moves(dials.sizes(), dials.layout.blocks()?, moves).map(Self::with_sources_sorted)
    }

    /// The sweep from one [half](super::parity) of the states into the other, where each move takes one dial one position.
    pub fn between_halves(dials: &Dials) -> Option<Self> {
        let (blocks, mut sizes) = (dials.layout.blocks()?, dials.sizes().to_vec());
        sizes[0] /= 2;
        let steps = dials.moves(Direction::Backward).iter().map(|one| one.steps[0]);
        let steps = Vec::from_iter(steps.map(|step| if step.dial == 0 { step.halved() } else { step }));
        let mut sweep = Self::of_moves(&sizes, blocks, steps.chunks(1))?;
        for source in &mut sweep.sources {
            let first_dial = source.onward_steps.first().filter(|(step, _)| step.dial == 0);
            source.only_into = first_dial.map(|(onward, _)| usize::from(onward.by() < 0));
        }
        // The steps that stay within a pair keep their index.
        sweep.sources.push(Source { is_whole: true, ..Source::default() });
        sweep.by_parity.fill(vec![Aligned([0; GROUP]); (blocks.block_bits / GROUP_BITS) as usize]);
        for state in 0..blocks.block_states {
            insert(&mut sweep.by_parity[blocks.positions(state).sum::<u32>() as usize % 2], state);
        }
        Some(sweep.with_sources_sorted())
    }

    fn with_sources_sorted(mut self) -> Self {
        for (number, source) in self.sources.iter().enumerate().skip(1) {
            match (&source.row_steps[..], source.step_in_row, source.only_into) {
                ([step], None, None) if source.is_whole && source.shifts.is_empty() => self.straight.push(step.clone()),
                _ => self.others.push(number),
            }
        }
        self
    }

    /// Each of the `moves` is the steps that lead from a state to its predecessor.
    fn of_moves<'a>(sizes: &[u32], blocks: &Blocks, moves: impl Iterator<Item = &'a [Step]>) -> Option<Self> {
        let mut by_outer_steps = vec![(&[][..], Vec::new())];
        for steps in moves {
            let (outer, inner) = steps.split_at(steps.partition_point(|step| step.dial < blocks.outer));
            entry(&mut by_outer_steps, outer).push(inner);
        }
        let (sources, by_parity, straight, others) = Default::default();
        let mut sweep = Self { sizes: sizes.to_vec(), blocks: blocks.clone(), sources, by_parity, straight, others };
        let (row_bits, mut left) = (sweep.stretch() as u64 * 64, (MOST_MASK_BYTES, MOST_MASK_WORK));
        for (outer, moves) in by_outer_steps {
            let (row_steps, in_row) = outer.split_at(outer.partition_point(|step| step.dial + 1 < blocks.outer));
            let rows_apart = |step: &Step| (blocks.strides[step.dial] / row_bits) as usize;
            let additions = |step: &Step| {
                let (size, rows) = (sizes[step.dial], rows_apart(step) as i64);
                left.0 = left.0.checked_sub(size as usize * size_of::<i64>())?;
                let addition = |at| step.take(at).map_or(BARRED, |to| (i64::from(to) - i64::from(at)) * rows);
                Some((step.dial, (0..size).map(addition).collect()))
            };
            sweep.sources.push(Source {
                row_steps: row_steps.iter().map(additions).collect::<Option<_>>()?,
                onward_steps: row_steps.iter().map(|step| (step.reversed(), rows_apart(step))).collect(),
                step_in_row: in_row.first().copied(),
                is_whole: moves.iter().any(|inner| inner.is_empty()),
                shifts: sweep.shifts(&moves, &mut left)?,
                only_into: None,
            });
        }
        Some(sweep)
    }

    /// The shifts that make these moves' inner steps, unless they take more than the bytes and the work that are `left`.
    fn shifts(&self, moves: &[&[Step]], left: &mut (usize, u64)) -> Option<Vec<Shift>> {
        let (Blocks { strides, block_states, .. }, groups) = (&self.blocks, self.block() / GROUP);
        let mut masks = Vec::<(isize, Vec<Aligned>)>::new();
        for steps in moves.iter().filter(|steps| !steps.is_empty()) {
            // The states of a run differ only in dials that the move leaves alone.
            let run = strides[steps[steps.len() - 1].dial];
            left.1 = left.1.checked_sub(block_states / run * steps.len() as u64 + block_states / 8)?;
            for first in (0..*block_states).step_by(run as usize) {
                let offset = steps.iter().map(|step| {
                    let at = (first / strides[step.dial] % u64::from(self.sizes[step.dial])) as u32;
                    Some((step.take(at)? as isize - at as isize) * strides[step.dial] as isize)
                });
                let Some(offset) = offset.sum::<Option<isize>>() else { continue };
                let mask = entry(&mut masks, offset);
                if mask.is_empty() {
                    left.0 = left.0.checked_sub(groups * size_of::<Aligned>())?;
                    mask.resize(groups, Aligned([0; GROUP]));
                }
                (first..first + run).for_each(|state| insert(mask, state));
            }
        }
        let shift = |(offset, mask): (isize, _)| Shift {
            words: offset.div_euclid(64),
            bits: offset.rem_euclid(64) as u32,
            mask,
        };
        Some(masks.into_iter().map(shift).collect())
    }
}

fn insert(mask: &mut [Aligned], state: u64) {
    mask[(state / GROUP_BITS) as usize].0[state as usize / 64 % GROUP] |= 1 << (state % 64);
}
