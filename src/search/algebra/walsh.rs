//! Finds the cheapest of 2^k solutions whose counts are bits.
//!
//! A candidate is the first solution plus a choice `x` among the k rows of the kernel. Give each move a *signature*: which
//! rows hold it. The move is in the candidate if its bit in the first solution differs from the parity of `signature & x`.
//! Counting plus its weight for a move left out, and minus that for one made, a candidate's score is
//!
//! ```text
//! sum over moves of  score(move) * (-1)^parity(signature & x)
//! ```
//!
//! which is a Walsh-Hadamard transform. So a block of 8,192 candidates is scored in 13 passes of 16-bit additions,
//! however many moves there are.

use super::solutions::Wanted;
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

const BLOCK_BITS: usize = 13;
/// The scores in one vector register.
const LANES: usize = 16;

/// One thread's scores for a block, its highest so far, and the choices that have that.
#[derive(Default)]
struct Worker {
    scores: Vec<i16>,
    top: Option<i16>,
    choices: BudgetedVec<u64>,
}

/// The choices among so many `rows` that have the highest score, in order. Each move is its signature, and its score in
/// the first solution.
pub(super) fn best_choices(
    moves: &[(u64, i16)],
    rows: usize,
    wanted: Wanted,
    budget: &Budget,
) -> Result<BudgetedVec<u64>, Stop> {
    budget.forced().note(Ran::Walsh);
    let (block_bits, most) = (rows.min(BLOCK_BITS), if wanted == Wanted::One { 1 } else { usize::MAX });
    let blocks = 1u64 << (rows - block_bits);
    let mut workers = budget.workers(blocks >= 64);
    budget.share(&mut workers, 0..blocks, |Worker { scores, top, choices }, block| {
        scores.clear();
        scores.resize(1 << block_bits, 0);
        let own = Isa::of(budget).run(
            #[inline(always)]
            || score_block(moves, block, block_bits, scores),
        );
        if Some(own) > *top {
            *top = Some(own);
            choices.clear();
        }
        let best = (block << block_bits..).zip(&*scores).filter(|&(_, &score)| score == own);
        let room = if Some(own) == *top { most - choices.len() } else { 0 };
        best.take(room).try_for_each(|(choice, _)| choices.push(choice, budget))?;
        budget.count(scores.len() as u64)
    })?;
    let (top, mut all) = (workers.iter().map(|worker| worker.top).max().flatten(), BudgetedVec::default());
    workers.iter().filter(|worker| worker.top == top).try_for_each(|worker| all.extend(&worker.choices, budget))?;
    all.sort_states(budget)?;
    all.as_vec_mut().truncate(most);
    Ok(all)
}

/// Scores the candidates whose high bits are `block`, and returns the highest score.
#[inline(always)]
fn score_block(moves: &[(u64, i16)], block: u64, block_bits: usize, scores: &mut [i16]) -> i16 {
    // The first four passes would add within a register. Each move adds its finished row of 16 in their place.
    const ROWS: [[i16; LANES]; LANES] = {
        let (mut rows, mut i) = ([[0; LANES]; LANES], 0);
        while i < LANES * LANES {
            rows[i / LANES][i % LANES] = 1 - 2 * (((i / LANES) & (i % LANES)).count_ones() % 2) as i16;
            i += 1;
        }
        rows
    };
    for &(signature, sign) in moves {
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
