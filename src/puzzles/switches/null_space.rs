//! Finds the solution with the fewest presses among all 2^k of them.
//!
//! A candidate is the first solution plus a choice `x` among the k null sets. Give each press a *signature*: which null
//! sets hold it. The press is in the candidate if its bit in the first solution differs from the parity of
//! `signature & x`. Counting +1 for a press left out and -1 for one made, a candidate's score is
//!
//! ```text
//! sum over presses of  sign(press) * (-1)^parity(signature & x)
//! ```
//!
//! which is a Walsh-Hadamard transform. So a block of 8,192 candidates is scored in 13 passes of 16-bit additions,
//! however many presses there are.

use std::cmp::Reverse;

use crate::kernels::isa::Isa;
use crate::space::bits::{has_bit, ones};
use crate::{Budget, Stop};

const BLOCK_BITS: usize = 13;
/// The scores in one vector register.
const LANES: usize = 16;

/// One thread's best candidate so far: the highest score, and of those the first.
type Best = Option<(i16, Reverse<u64>)>;

/// Changes `set` to the lightest of its sums with the sets in `null`, which are as long as it and lie end to end.
pub(super) fn lightest(set: &mut [u64], null: &[u64], budget: &Budget) -> Result<(), Stop> {
    let basis: Vec<&[u64]> = null.chunks(set.len()).collect();
    let left = budget.max_candidates().saturating_sub(budget.visited());
    if basis.len() >= 64 || 1 << basis.len() > left {
        return Err(Stop::States);
    }
    let signature = |press| basis.iter().rfold(0, |bits, null| bits << 1 | u64::from(has_bit(null, press)));
    let sign = |press| if has_bit(set, press) { -1 } else { 1 };
    let presses: Vec<(u64, i16)> =
        (0..set.len() as u64 * 64).map(|press| (signature(press), sign(press))).filter(|press| press.0 != 0).collect();

    let block_bits = basis.len().min(BLOCK_BITS);
    let blocks = 1u64 << (basis.len() - block_bits);
    let mut workers = budget.workers::<(Vec<i16>, Best)>(blocks >= 64);
    budget.share(&mut workers, 0..blocks, |(scores, best), block| {
        scores.clear();
        scores.resize(1 << block_bits, 0);
        let top = Isa::of(budget).run(
            #[inline(always)]
            || score_block(&presses, block, block_bits, scores),
        );
        if best.is_none_or(|(score, _)| top > score) {
            let within = scores.iter().position(|&score| score == top).unwrap_or(0);
            *best = Some((top, Reverse(block << block_bits | within as u64)));
        }
        budget.count(scores.len() as u64)
    })?;
    let (_, Reverse(choice)) = workers.iter().filter_map(|worker| worker.1).max().expect("there is one block at least");
    for null in ones(0, choice).map(|number| basis[number as usize]) {
        set.iter_mut().zip(null).for_each(|(own, other)| *own ^= other);
    }
    Ok(())
}

/// Scores the candidates whose high bits are `block`, and returns the highest score.
#[inline(always)]
fn score_block(presses: &[(u64, i16)], block: u64, block_bits: usize, scores: &mut [i16]) -> i16 {
    // The first four passes would add within a register. Each press adds its finished row of 16 in their place.
    const ROWS: [[i16; LANES]; LANES] = {
        let (mut rows, mut i) = ([[0; LANES]; LANES], 0);
        while i < LANES * LANES {
            rows[i / LANES][i % LANES] = 1 - 2 * (((i / LANES) & (i % LANES)).count_ones() % 2) as i16;
            i += 1;
        }
        rows
    };
    for &(signature, sign) in presses {
        let sign = if (signature >> block_bits & block).count_ones() % 2 == 1 { -sign } else { sign };
        let within = signature as usize % scores.len();
        let (row, start) = (&ROWS[within % LANES], within / LANES * LANES);
        match scores[start..].first_chunk_mut::<LANES>() {
            Some(scores) => *scores = std::array::from_fn(|lane| scores[lane] + sign * row[lane]),
            None => scores.iter_mut().zip(row).for_each(|(score, unit)| *score += sign * unit),
        }
    }
    let (vectors, _) = scores.as_chunks_mut::<LANES>();
    for half in (0..vectors.len().max(1).ilog2()).map(|pass| 1 << pass) {
        for (low, high) in vectors.chunks_exact_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
            for (low, high) in low.iter_mut().zip(high) {
                let (a, b) = (*low, *high);
                *low = std::array::from_fn(|lane| a[lane] + b[lane]);
                *high = std::array::from_fn(|lane| a[lane] - b[lane]);
            }
        }
    }
    scores.iter().fold(i16::MIN, |top, &score| top.max(score))
}
