//! Top-Spin: a ring of 16 tokens, where a move reverses any four in a row. It is solved by iterative deepening, under
//! pattern tables, and with moves pruned by the one before.

use wavemeet::{Budget, LowerBound, PatternTable, Search, Space, Stop, from_fn};

pub(crate) const TOKENS: u32 = 16;
const TURNED: u32 = 4;
/// A state is the place of each token, in four bits. So a few tokens are a few bits of it, and index a table.
pub(crate) const SOLVED: u64 = 0xfedc_ba98_7654_3210;
pub(crate) const KEPT: u32 = 6;

/// For each move and each byte of a state: the places of its two tokens afterward.
static AFTER: [[u8; 256]; TOKENS as usize] = {
    const fn place_after(first: u32, place: u32) -> u32 {
        let offset = (place + TOKENS - first) % TOKENS;
        if offset < TURNED { (first + TURNED - 1 - offset) % TOKENS } else { place }
    }
    let (mut table, mut entry) = ([[0; 256]; TOKENS as usize], 0);
    while entry < TOKENS * 256 {
        let (first, byte) = (entry / 256, entry % 256);
        table[first as usize][byte as usize] =
            (place_after(first, byte / 16) * 16 + place_after(first, byte % 16)) as u8;
        entry += 1;
    }
    table
};

/// Reverses the tokens from the place `first` on.
pub(crate) fn spin(state: u64, first: u32) -> u64 {
    u64::from_le_bytes(state.to_le_bytes().map(|byte| AFTER[first as usize][usize::from(byte)]))
}

/// Two moves that share no token may be made in either order, so only one order is tried.
pub(crate) fn may_follow(last: Option<u32>, first: u32) -> bool {
    let overlaps = |last: u32| last.abs_diff(first).min(TOKENS - last.abs_diff(first)) < TURNED;
    last.is_none_or(|last| first > last || first < last && overlaps(last))
}

/// The places of `KEPT` tokens, from this one on.
pub(crate) fn keep(state: u64, token: u32) -> u32 {
    (state >> (4 * token)) as u32 % (1 << (4 * KEPT))
}

pub(crate) struct TopSpin<F> {
    pub(crate) tables: Vec<PatternTable<F>>,
}

impl<F: Fn(u64) -> u32 + Sync> Space for TopSpin<F> {
    type State = u64;

    fn successors(&self, state: u64, emit: impl FnMut(u64)) {
        (0..TOKENS).map(|first| spin(state, first)).for_each(emit);
    }
}

impl<F: Fn(u64) -> u32 + Sync> LowerBound for TopSpin<F> {
    /// The tables are for the one goal that is ever asked for.
    fn lower_bound(&self, from: u64, _: u64) -> u32 {
        PatternTable::max(&self.tables, from)
    }

    fn moves_after(&self, last: Option<u32>, state: u64, mut emit: impl FnMut(u32, u64)) {
        (0..TOKENS).filter(|&first| may_follow(last, first)).for_each(|first| emit(first, spin(state, first)));
    }
}

pub(crate) fn puzzle() -> Result<TopSpin<impl Fn(u64) -> u32 + Sync>, Stop> {
    let few_tokens = from_fn(|places: u32| (0..TOKENS).map(move |first| keep(spin(places.into(), first), 0)));
    let few_tokens = few_tokens.undirected().bounded(1 << (4 * KEPT));
    let table =
        |token| PatternTable::new(&few_tokens, &[keep(SOLVED, token)], move |state| keep(state, token), &Budget::new());
    Ok(TopSpin { tables: [0, 5, 10].into_iter().map(table).collect::<Result<_, _>>()? })
}

fn main() -> Result<(), Stop> {
    let puzzle = puzzle()?;
    let start = [3, 9, 1, 12, 6, 14, 4, 11, 2, 8, 13, 5, 0, 10].into_iter().fold(SOLVED, spin);
    let path = Search::new(&puzzle).deepening().path(start, SOLVED).found().expect("a scramble can be undone");
    let name = |step: &[u64]| (0..TOKENS).find(|&first| spin(step[0], first) == step[1]);
    println!("{} moves: {:?}", path.distance(), Vec::from_iter(path.states().windows(2).filter_map(name)));
    Ok(())
}
