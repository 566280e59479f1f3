//! Numbers the orders of a set of pieces without gaps.
//!
//! For pieces that all differ, place `i` has the digit "how many smaller pieces come before it", worth `i!`. A move
//! that touches only the first `k` places changes only the first `k` digits, so it is cheap to rank and lands nearby.

/// The most different pieces whose orders any bit vector could hold.
pub(super) const MAX_DISTINCT: usize = 14;
/// Each piece takes a nibble of one word.
const NIBBLES: usize = 16;

static FACTORIALS: [u64; MAX_DISTINCT + 1] = {
    let (mut table, mut n) = ([1; MAX_DISTINCT + 1], 1);
    while n <= MAX_DISTINCT {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// The orders of `0..len`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distinct {
    len: usize,
    /// 2^64 / len!, which turns a rank into a fraction whose digits come out by multiplying.
    reciprocal: u64,
}

/// An order, with what each run of first places adds to its rank.
#[derive(Default)]
pub(super) struct Order {
    pub pieces: [u8; NIBBLES],
    low_ranks: [u64; MAX_DISTINCT + 1],
    rank: u64,
}

impl Distinct {
    /// `None` for more than [`MAX_DISTINCT`] pieces.
    pub fn new(len: usize) -> Option<Self> {
        (len <= MAX_DISTINCT).then(|| Self { len, reciprocal: u64::MAX / FACTORIALS[len] })
    }

    pub fn pieces(self) -> usize {
        self.len
    }

    pub fn count(self) -> u64 {
        FACTORIALS[self.len]
    }

    /// The rank of an order, or the part of it that these first pieces make.
    #[inline(always)]
    pub fn rank(pieces: impl Iterator<Item = u8>) -> u64 {
        // Nibble `v` counts the pieces so far that are below `v`.
        let mut smaller = 0u64;
        pieces.zip(&FACTORIALS).fold(0, |rank, (piece, worth)| {
            let digit = smaller.wrapping_shr(4 * u32::from(piece)) & 15;
            smaller += 0x1111_1111_1111_1110u64.wrapping_shl(4 * u32::from(piece));
            rank + digit * worth
        })
    }

    #[inline(always)]
    pub fn order(self, rank: u64) -> Order {
        let mut order = Order { rank, ..Order::default() };
        // The reciprocal errs by under 1 in 2^64 / len!, and up to len! such errors must stay within half a step. That
        // holds to 12 pieces, and past that it takes a real division.
        let mut fraction = match self.len {
            ..=12 => rank * self.reciprocal + self.reciprocal / 2,
            _ => ((u128::from(2 * rank + 1) << 63) / u128::from(self.count())) as u64,
        };
        let (mut unplaced, mut low_rank) = (0xfedc_ba98_7654_3210u64, rank);
        for place in (0..self.len.min(MAX_DISTINCT)).rev() {
            order.low_ranks[place + 1] = low_rank;
            let product = u128::from(fraction) * (place as u128 + 1);
            let digit = (product >> 64) as u32;
            fraction = product as u64;
            low_rank -= u64::from(digit) * FACTORIALS[place];
            order.pieces[place] = (unplaced >> (4 * digit) & 15) as u8;
            let below = (1 << (4 * digit)) - 1;
            unplaced = unplaced & below | unplaced >> 4 & !below;
        }
        order
    }
}

impl Order {
    /// The rank once each of the first places has taken the piece from its source, which must be one of them.
    #[inline(always)]
    pub fn rank_after(&self, sources: &[u8]) -> u64 {
        let pieces = sources.iter().map(|&source| self.pieces[usize::from(source) % NIBBLES]);
        self.rank - self.low_ranks[sources.len()] + Distinct::rank(pieces)
    }
}

/// The most pieces, some alike, that can be ranked.
pub(super) const MAX_ALIKE: usize = 64;
/// The most orders of them. It keeps their table under 2 MB.
const MOST_ORDERS: u64 = 1 << 38;

/// The orders of pieces of which some are alike, numbered as a dictionary would.
///
/// What a piece adds to a rank depends only on its kind and on the pieces that are still to come, so a table holds it.
#[derive(Clone, Debug)]
pub(super) struct Alike {
    /// A row for each set of pieces, with an entry for each kind: the orders that begin with a lesser kind, or
    /// `u64::MAX` if the set has none of this kind. The last row is that of all the pieces.
    skipped: Vec<u64>,
    /// For each kind, how far back the row is once one such piece is placed.
    strides: Vec<u32>,
    len: usize,
    count: u64,
}

/// An order of such pieces.
pub(super) struct AlikeOrder {
    /// For each place: the kind, and its stride.
    pub pieces: [(u32, u32); MAX_ALIKE],
    /// Before each place and after the last: the row, and what the rest adds to the rank.
    rows: [u32; MAX_ALIKE + 1],
    rests: [u64; MAX_ALIKE + 1],
}

impl Alike {
    /// `None` if there are too many pieces or orders. Kinds are numbered from 0.
    pub fn new(pieces: &[u8]) -> Option<Self> {
        if pieces.len() > MAX_ALIKE {
            return None;
        }
        let (mut kinds, mut count) = (vec![0; usize::from(*pieces.iter().max()?) + 1], 1u64);
        for (placed, &kind) in (1..).zip(pieces) {
            kinds[usize::from(kind)] += 1;
            count = Some(count * placed / kinds[usize::from(kind)] as u64).filter(|&count| count <= MOST_ORDERS)?;
        }
        let mut sets = 1;
        let steps = Vec::from_iter(kinds.iter().map(|&pieces: &usize| {
            sets *= pieces + 1;
            sets / (pieces + 1)
        }));
        let (mut orders, mut skipped) = (Vec::new(), Vec::new());
        for set in 0..sets {
            let mut before = 0;
            for (&step, &pieces) in steps.iter().zip(&kinds) {
                let is_held = set / step % (pieces + 1) > 0;
                skipped.push(if is_held { before } else { u64::MAX });
                before += if is_held { orders[set - step] } else { 0 };
            }
            orders.push(before.max(1));
        }
        let strides = steps.iter().map(|step| (step * kinds.len()) as u32).collect();
        Some(Self { skipped, strides, len: pieces.len(), count })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn rank(&self, pieces: impl Iterator<Item = u8>) -> u64 {
        self.rank_from(self.last_row(), pieces.map(|kind| (kind.into(), self.strides[usize::from(kind)])))
    }

    /// The rank of `order` once the places from `first` on have each taken the piece from their source. They must be
    /// all the places that change.
    #[inline(always)]
    pub fn rank_after(&self, order: &AlikeOrder, first: usize, sources: &[u8]) -> u64 {
        let pieces = sources.iter().map(|&source| order.pieces[usize::from(source) % MAX_ALIKE]);
        order.rests[0] - order.rests[first]
            + self.rank_from(order.rows[first], pieces)
            + order.rests[first + sources.len()]
    }

    #[inline(always)]
    pub fn order(&self, mut rank: u64) -> AlikeOrder {
        let mut order = AlikeOrder { pieces: [(0, 0); MAX_ALIKE], rows: [0; MAX_ALIKE + 1], rests: [0; MAX_ALIKE + 1] };
        let mut row = self.last_row();
        for place in 0..self.len.min(MAX_ALIKE) {
            let skipped = &self.skipped[row as usize..][..self.strides.len()];
            let last_within =
                |last, (kind, &skipped): (usize, &u64)| std::hint::select_unpredictable(skipped <= rank, kind, last);
            let kind = skipped.iter().enumerate().fold(0, last_within);
            (order.pieces[place], order.rows[place], order.rests[place]) =
                ((kind as u32, self.strides[kind]), row, rank);
            (rank, row) = (rank - skipped[kind], row - self.strides[kind]);
        }
        order
    }

    #[inline(always)]
    fn rank_from(&self, row: u32, pieces: impl Iterator<Item = (u32, u32)>) -> u64 {
        pieces
            .fold((0, row), |(rank, row), (kind, stride)| (rank + self.skipped[(row + kind) as usize], row - stride))
            .0
    }

    fn last_row(&self) -> u32 {
        (self.skipped.len() - self.strides.len()) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_orders_undo_each_other() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in 0..=MAX_DISTINCT {
            let orders = Distinct::new(len).unwrap();
            for rank in (0..2000).map(|_| random.u64(..orders.count())).chain([0, orders.count() - 1]) {
                assert_eq!(Distinct::rank(orders.order(rank).pieces.into_iter().take(len)), rank);
            }
        }
        let alike = Alike::new(&[0, 0, 1, 1, 1, 2, 3, 3]).unwrap();
        assert_eq!(alike.count(), 1680);
        let orders =
            Vec::from_iter((0..1680).map(|rank| alike.order(rank).pieces.map(|piece| piece.0 as u8)[..8].to_vec()));
        assert!(orders.is_sorted_by(|a, b| a < b));
        for (rank, order) in (0..).zip(&orders) {
            assert_eq!(alike.rank(order.iter().copied()), rank);
            let moved = [0, 1, 4, 2, 3, 5, 6, 7].map(|source| order[source]);
            assert_eq!(alike.rank_after(&alike.order(rank), 2, &[4, 2, 3]), alike.rank(moved.into_iter()));
        }
    }
}
