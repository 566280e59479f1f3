//! The sweep for [`Dials`], such as the wheels of a lock.
//!
//! The *inner* dials number the bits of a block, and the *outer* ones number the blocks. A move's outer steps say which
//! block it comes from. If it has no inner steps, that block is ORed in as it is. Otherwise the block is shifted under
//! a mask, once for each way in which the inner dials can wrap. A stretch is one row of blocks, along the last outer dial.
//!
//! The shifts are most of the work, and are seldom needed, because an inner move commutes with an outer one:
//!
//! ```text
//! block A     t ──inner──> t'
//!             │ outer      │ outer
//! block B     s ──inner──> s'
//! ```
//!
//! If `s` was reached from `t`, and block A has no dead state, then `t'` is visited no later than `s`, and the outer
//! move finds `s'` in time. A block whose new states all came that way is *covered*, and skips its own shifts.

use super::isa::Isa;
use super::sweep::{Sweep, SweepInput, SweepLists, SweepOutput};
use crate::space::bits::entry;
use crate::space::dials::layout::{Blocks, GROUP_BITS};
use crate::space::dials::moves::Step;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;

/// The words that the sweep keeps in registers at once: 1,024 states.
const GROUP: usize = GROUP_BITS as usize / 64;
type Group = [u64; GROUP];

/// Moves that need more masks than this, or more steps to make them, are quicker to push than to sweep.
const MOST_MASK_BYTES: usize = 4 << 20;
const MOST_MASK_WORK: u64 = 1 << 23;

/// What a step adds to a row where it is not allowed, which leads past the last row.
const BARRED: i64 = 1 << 50;

pub(super) struct DialSweep {
    sizes: Vec<u32>,
    blocks: Blocks,
    /// The first is the block itself.
    sources: Vec<Source>,
    /// Between halves: the states of a block whose inner positions have an even sum, and those with an odd one.
    by_parity: [Vec<Aligned>; 2],
}

/// The moves that come from one block. Their steps are reversed, and so lead from a state to its predecessor.
#[derive(Default)]
struct Source {
    /// For each step of a dial that numbers rows: that dial, and for each of its positions what the step adds to a row.
    row_steps: Vec<(usize, Vec<i64>)>,
    /// The same steps, the way that the moves go.
    onward_steps: Vec<Step>,
    /// The step of the last outer dial.
    step_in_row: Option<Step>,
    /// Does one of the moves leave the inner dials alone?
    is_whole: bool,
    shifts: Vec<Shift>,
    /// Between halves: the position within a pair, 0 or 1, at which this step of the first dial arrives from another pair.
    only_into: Option<usize>,
}

/// Each bit under `mask` takes the bit that lies `words * 64 + bits` further on.
struct Shift {
    words: isize,
    bits: u32,
    mask: Vec<Aligned>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Group);

impl DialSweep {
    pub fn new(dials: &Dials, direction: Direction) -> Option<Self> {
        Self::of_moves(
            dials.sizes(),
            dials.layout.blocks()?,
            dials.moves(direction.reversed()).iter().map(|one| &*one.steps),
        )
    }

    /// The sweep from one [half](super::parity) of the states into the other, where each move takes one dial one position.
    pub fn between_halves(dials: &Dials) -> Option<Self> {
        let (blocks, mut sizes) = (dials.layout.blocks()?, dials.sizes().to_vec());
        sizes[0] /= 2;
        let steps = dials.moves(Direction::Backward).iter().map(|one| one.steps[0]);
        let steps = Vec::from_iter(steps.map(|step| if step.dial == 0 { step.halved() } else { step }));
        let mut sweep = Self::of_moves(&sizes, blocks, steps.chunks(1))?;
        for source in &mut sweep.sources {
            let first_dial = source.onward_steps.first().filter(|step| step.dial == 0);
            source.only_into = first_dial.map(|onward| usize::from(onward.by() < 0));
        }
        // The steps that stay within a pair keep their index.
        sweep.sources.push(Source { is_whole: true, ..Source::default() });
        sweep.by_parity.fill(vec![Aligned([0; GROUP]); (blocks.block_bits / GROUP_BITS) as usize]);
        for state in 0..blocks.block_states {
            insert(&mut sweep.by_parity[blocks.positions(state).sum::<u32>() as usize % 2], state);
        }
        Some(sweep)
    }

    /// Each of the `moves` is the steps that lead from a state to its predecessor.
    fn of_moves<'a>(sizes: &[u32], blocks: &Blocks, moves: impl Iterator<Item = &'a [Step]>) -> Option<Self> {
        let mut by_outer_steps = vec![(&[][..], Vec::new())];
        for steps in moves {
            let (outer, inner) = steps.split_at(steps.partition_point(|step| step.dial < blocks.outer));
            entry(&mut by_outer_steps, outer).push(inner);
        }
        let mut sweep =
            Self { sizes: sizes.to_vec(), blocks: blocks.clone(), sources: Vec::new(), by_parity: Default::default() };
        let (row_bits, mut left) = (sweep.stretch() as u64 * 64, (MOST_MASK_BYTES, MOST_MASK_WORK));
        for (outer, moves) in by_outer_steps {
            let (row_steps, in_row) = outer.split_at(outer.partition_point(|step| step.dial + 1 < blocks.outer));
            let additions = |step: &Step| {
                let (size, rows) = (sizes[step.dial], (blocks.strides[step.dial] / row_bits) as i64);
                left.0 = left.0.checked_sub(size as usize * size_of::<i64>())?;
                let addition = |at| step.take(at).map_or(BARRED, |to| (i64::from(to) - i64::from(at)) * rows);
                Some((step.dial, (0..size).map(addition).collect()))
            };
            sweep.sources.push(Source {
                row_steps: row_steps.iter().map(additions).collect::<Option<_>>()?,
                onward_steps: row_steps.iter().map(|step| step.reversed()).collect(),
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

    fn row_length(&self) -> usize {
        self.blocks.outer.checked_sub(1).map_or(1, |last| self.sizes[last] as usize)
    }

    /// Sets the positions to those of `row`. Counting on from the last row spares a division for each dial.
    fn move_to(&self, row: usize, lists: &mut SweepLists) {
        lists.positions.resize(self.blocks.outer.saturating_sub(1), 0);
        let mut carry = row - std::mem::replace(&mut lists.row, row);
        for (position, &size) in lists.positions.iter_mut().zip(&self.sizes).rev() {
            let (sum, size) = (*position as usize + carry, size as usize);
            (carry, *position) = if sum < size { (0, sum as u32) } else { (sum / size, (sum % size) as u32) };
        }
    }

    /// Lists the rows that changed, and that a move comes from. The block's own source is left out.
    fn changed_sources(&self, level: &SweepInput, row: usize, lists: &mut SweepLists) {
        self.move_to(row, lists);
        let SweepLists { positions, straight, stepped, others, by_parity, .. } = lists;
        straight.clear();
        by_parity.clear();
        stepped.clear();
        others.clear();
        for (number, source) in self.sources.iter().enumerate().skip(1) {
            let added: i64 =
                source.row_steps.iter().map(|(dial, additions)| additions[positions[*dial] as usize]).sum();
            let from = usize::try_from(row as i64 + added).unwrap_or(usize::MAX);
            if level.changed.get(from) != Some(&true) {
                continue;
            }
            match (source.step_in_row, source.only_into) {
                _ if !source.shifts.is_empty() => others.push((from, number)),
                (_, Some(position)) => {
                    // The positions of all dials add up to the half's parity, which leaves one parity for the inner ones.
                    by_parity.push((from, level.parity + position + positions[1..].iter().sum::<u32>() as usize));
                }
                (Some(step), _) if source.is_whole => stepped.push((from, step)),
                _ if source.is_whole => straight.push(from),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn grow_row<const IS_AT_END: bool>(&self, level: &SweepInput, row: usize, out: SweepOutput, lists: &SweepLists) {
        let (straight, stepped, others) = (&lists.straight[..], &lists.stepped[..], &lists.others[..]);
        let (groups, blocks, ball) = (self.block() / GROUP, out.is_covered.len(), level.ball.as_chunks::<GROUP>().0);
        let (row_groups, before, mut cover) = (groups * blocks, out.before.as_chunks::<GROUP>().0, 0);
        let outs = out.words.as_chunks_mut().0.chunks_exact_mut(groups).zip(out.is_covered);
        for (block, (out, is_covered)) in (0u32..).zip(outs) {
            let own_shifts = if std::mem::replace(is_covered, true) { &[] } else { &self.sources[0].shifts[..] };
            for (group, out) in out.iter_mut().enumerate() {
                let at = block as usize * groups + group;
                let old = &before[at];
                let mut grown = *old;
                for &from in straight {
                    merge(&mut grown, &ball[from * row_groups + at]);
                }
                for &(from, parity) in &lists.by_parity {
                    let (from, Aligned(mask)) =
                        (&ball[from * row_groups + at], &self.by_parity[(parity + block as usize) % 2][group]);
                    for i in 0..GROUP {
                        grown[i] |= from[i] & mask[i];
                    }
                }
                for &(from, step) in stepped {
                    if let Some(block) = step.take(block) {
                        merge(&mut grown, &ball[from * row_groups + block as usize * groups + group]);
                    }
                }
                merge_shifted::<IS_AT_END>(&mut grown, level.ball, row * row_groups + at, own_shifts, group);
                for &(from, source) in others {
                    let Source { step_in_row, is_whole, shifts, .. } = &self.sources[source];
                    let Some(block) = step_in_row.map_or(Some(block), |step| step.take(block)) else { continue };
                    let at = from * row_groups + block as usize * groups + group;
                    if *is_whole {
                        merge(&mut grown, &ball[at]);
                    }
                    merge_shifted::<IS_AT_END>(&mut grown, level.ball, at, shifts, group);
                }
                *out = grown;
                // The row that covered the last block nearly always covers this one too, so the search begins there.
                let new: Group = std::array::from_fn(|i| grown[i] & !old[i]);
                let mut has_cover = is_within(&new, &[0; GROUP]);
                for _ in 0..if has_cover { 0 } else { straight.len() } {
                    let from = straight[cover];
                    if !level.has_dead[from * blocks + block as usize] && is_within(&new, &ball[from * row_groups + at])
                    {
                        has_cover = true;
                        break;
                    }
                    cover = if cover + 1 < straight.len() { cover + 1 } else { 0 };
                }
                *is_covered &= has_cover;
            }
        }
    }
}

impl Sweep for DialSweep {
    fn stretch(&self) -> usize {
        self.block() * self.row_length()
    }

    fn block(&self) -> usize {
        self.blocks.block_bits as usize / 64
    }

    fn grow(&self, level: &SweepInput, row: usize, out: SweepOutput, lists: &mut SweepLists) -> bool {
        self.changed_sources(level, row, lists);
        let sources = lists.straight.len() + lists.stepped.len() + lists.others.len() + lists.by_parity.len();
        if !level.changed[row] && sources == 0 {
            return false;
        }
        // A shift reads less than two rows past its block.
        let is_inside = |row: usize| row >= 2 && row + 2 < level.changed.len();
        if is_inside(row) && lists.others.iter().all(|&(from, _)| is_inside(from)) {
            level.isa.run(
                #[inline(always)]
                || self.grow_row::<false>(level, row, out, lists),
            );
        } else {
            level.isa.run(
                #[inline(always)]
                || self.grow_row::<true>(level, row, out, lists),
            );
        }
        true
    }

    fn targets(&self, row: usize, emit: &mut dyn FnMut(usize, usize)) {
        let take = |target: usize, step: &Step| {
            let rows = (self.blocks.strides[step.dial] / (self.stretch() as u64 * 64)) as usize;
            let at = row / rows % self.sizes[step.dial] as usize;
            Some(target + step.take(at as u32)? as usize * rows - at * rows)
        };
        for (way, source) in self.sources.iter().enumerate() {
            source.onward_steps.iter().try_fold(row, take).inspect(|&target| emit(target, way));
        }
    }

    fn carry(&self, way: usize, from: &[u64], out: &mut [u64], isa: Isa) {
        assert!(self.by_parity[0].is_empty(), "a sweep between halves can only grow");
        let (Source { step_in_row, is_whole, shifts, .. }, groups) = (&self.sources[way], self.block() / GROUP);
        isa.run(
            #[inline(always)]
            || {
                for (block, out) in (0u32..).zip(out.as_chunks_mut().0.chunks_exact_mut(groups)) {
                    let Some(block) = step_in_row.map_or(Some(block), |step| step.take(block)) else { continue };
                    for (group, out) in out.iter_mut().enumerate() {
                        let at = block as usize * groups + group;
                        if *is_whole {
                            merge(out, &from.as_chunks().0[at]);
                        }
                        merge_shifted::<true>(out, from, at, shifts, group);
                    }
                }
            },
        );
    }
}

fn insert(mask: &mut [Aligned], state: u64) {
    mask[(state / GROUP_BITS) as usize].0[state as usize / 64 % GROUP] |= 1 << (state % 64);
}

#[inline(always)]
fn merge(into: &mut Group, from: &Group) {
    for i in 0..GROUP {
        into[i] |= from[i];
    }
}

/// A shift reads past the ends of its block, and the mask discards what it finds there.
#[inline(always)]
fn merge_shifted<const IS_AT_END: bool>(into: &mut Group, ball: &[u64], at: usize, shifts: &[Shift], group: usize) {
    for shift in shifts {
        let first = (at * GROUP).wrapping_add_signed(shift.words);
        let words = if IS_AT_END { &padded(ball, first) } else { ball[first..].first_chunk().expect("it is inside") };
        let (mask, bits) = (&shift.mask[group].0, shift.bits % 64);
        for i in 0..GROUP {
            into[i] |= (words[i] >> bits | words[i + 1] << 1 << (63 - bits)) & mask[i];
        }
    }
}

/// The words from `first` on, with zeros for those that lie before the ball or after it.
#[inline(always)]
fn padded(ball: &[u64], first: usize) -> [u64; GROUP + 1] {
    let inside = ball.get(first..).and_then(<[u64]>::first_chunk).copied();
    inside.unwrap_or_else(|| std::array::from_fn(|i| ball.get(first.wrapping_add(i)).copied().unwrap_or(0)))
}

#[inline(always)]
fn is_within(part: &Group, whole: &Group) -> bool {
    (0..GROUP).fold(0, |bits, i| bits | part[i] & !whole[i]) == 0
}
