//! Sweeps one row of blocks.

use super::sources::{Aligned, DialSweep, GROUP, Group, Shift, Source};
use crate::kernels::isa::Isa;
use crate::kernels::sweep::{Carried, Sweep, SweepInput, SweepLists, SweepOutput};

impl DialSweep {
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
        // Which rows have changed is hard to predict, so each is listed either way.
        straight.resize(self.straight.len(), 0);
        let (list, mut listed) = (&mut straight[..], 0);
        for (dial, additions) in &self.straight {
            let from = usize::try_from(row as i64 + additions[positions[*dial] as usize]).unwrap_or(usize::MAX);
            list[listed] = from;
            listed += usize::from(level.changed.get(from).copied().unwrap_or(false));
        }
        straight.truncate(listed);
        by_parity.clear();
        stepped.clear();
        others.clear();
        for (number, source) in self.others.iter().map(|&number| (number, &self.sources[number])) {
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
    fn grow_row<const IS_AT_END: bool>(
        &self,
        level: &SweepInput,
        [row, groups]: [usize; 2],
        out: SweepOutput,
        lists: &SweepLists,
    ) {
        let (straight, stepped, others) = (&lists.straight[..], &lists.stepped[..], &lists.others[..]);
        let (blocks, ball) = (out.is_covered.len(), level.ball.as_chunks::<GROUP>().0);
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
                    let Aligned(mask) = &self.by_parity[(parity + block as usize) % 2][group];
                    merge_masked(&mut grown, &ball[from * row_groups + at], mask);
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

    /// With a `parity`, only the states of that inner parity come into the first block, and so on in turns.
    #[inline(always)]
    fn carry_row<const IS_AT_END: bool>(&self, source: &Source, from: Carried, parity: Option<usize>, out: &mut [u64]) {
        let (groups, first) = (self.block() / GROUP, from.place * out.len() / GROUP);
        for (block, out) in (0u32..).zip(out.as_chunks_mut().0.chunks_exact_mut(groups)) {
            let Some(block) = source.step_in_row.map_or(Some(block), |step| step.take(block)) else { continue };
            let (at, mask) =
                (first + block as usize * groups, parity.map(|own| &self.by_parity[(own + block as usize) % 2]));
            let own: &[Group] = &from.words.as_chunks().0[at..][..groups];
            if !source.shifts.is_empty() && own.iter().all(|group| is_within(group, &[0; GROUP])) {
                continue;
            }
            for (group, (out, own)) in out.iter_mut().zip(own).enumerate() {
                let mut grown = *out;
                match mask {
                    Some(mask) => merge_masked(&mut grown, own, &mask[group].0),
                    None if source.is_whole => merge(&mut grown, own),
                    None => {}
                }
                merge_shifted::<IS_AT_END>(&mut grown, from.words, at + group, &source.shifts, group);
                *out = grown;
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

    fn states(&self) -> u64 {
        self.blocks.block_states * self.row_length() as u64
    }

    fn grow(&self, level: &SweepInput, row: usize, out: SweepOutput, lists: &mut SweepLists) -> bool {
        self.changed_sources(level, row, lists);
        let sources = lists.straight.len() + lists.stepped.len() + lists.others.len() + lists.by_parity.len();
        if !level.changed[row] && sources == 0 {
            return false;
        }
        // A shift reads less than two rows past its block.
        let (is_inside, groups) = (|row: usize| row >= 2 && row + 2 < level.changed.len(), self.block() / GROUP);
        level.isa.run(
            #[inline(always)]
            || match is_inside(row) && lists.others.iter().all(|&(from, _)| is_inside(from)) {
                true if groups == 1 => self.grow_row::<false>(level, [row, 1], out, lists),
                true => self.grow_row::<false>(level, [row, groups], out, lists),
                false => self.grow_row::<true>(level, [row, groups], out, lists),
            },
        );
        true
    }

    fn ways(&self) -> usize {
        self.sources.len()
    }

    fn target(&self, row: usize, way: usize) -> Option<usize> {
        self.sources[way].onward_steps.iter().try_fold(row, |target, &(step, rows)| {
            let at = row / rows % self.sizes[step.dial] as usize;
            Some(target + step.take(at as u32)? as usize * rows - at * rows)
        })
    }

    /// A part is some positions of one dial, with all those of the dials after it.
    fn aligned(&self, most: usize) -> usize {
        let mut rows = 1;
        for size in self.sizes[..self.blocks.outer.saturating_sub(1)].iter().rev().map(|&size| size as usize) {
            if rows * size > most {
                return rows * (1..=most / rows).rfind(|&some| size.is_multiple_of(some)).unwrap_or(1);
            }
            rows *= size;
        }
        rows
    }

    fn carry(&self, way: usize, from: Carried, out: &mut [u64], isa: Isa) {
        let (source, is_inside) =
            (&self.sources[way], from.place > 0 && (from.place + 2) * out.len() <= from.words.len());
        let outer_sum = || {
            let positions = self.blocks.positions((from.number * out.len()) as u64 * 64);
            positions.take(self.blocks.outer).skip(1).sum::<u32>() as usize
        };
        let parity = source.only_into.map(|position| from.parity + position + outer_sum());
        isa.run(
            #[inline(always)]
            || match is_inside {
                true => self.carry_row::<false>(source, from, parity, out),
                false => self.carry_row::<true>(source, from, parity, out),
            },
        );
    }
}

#[inline(always)]
fn merge(into: &mut Group, from: &Group) {
    for i in 0..GROUP {
        into[i] |= from[i];
    }
}

#[inline(always)]
fn merge_masked(into: &mut Group, from: &Group, mask: &Group) {
    for i in 0..GROUP {
        into[i] |= from[i] & mask[i];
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
