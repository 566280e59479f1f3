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

/// The orders of pieces of which some are alike, numbered as a dictionary would.
#[derive(Clone, Debug)]
pub(super) struct Alike {
    /// How many pieces there are of each kind.
    kinds: [u8; MAX_ALIKE],
    len: usize,
    count: u64,
}

impl Alike {
    /// `None` if there are too many pieces or orders. Kinds are numbered from 0.
    pub fn new(pieces: &[u8]) -> Option<Self> {
        if pieces.len() > MAX_ALIKE {
            return None;
        }
        let (mut kinds, mut count) = ([0; MAX_ALIKE], 1u64);
        for (placed, &kind) in (1..).zip(pieces) {
            kinds[usize::from(kind)] += 1;
            count = Some(count * placed / u64::from(kinds[usize::from(kind)])).filter(|&count| count < 1 << 48)?;
        }
        Some(Self { kinds, len: pieces.len(), count })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn rank(&self, pieces: impl Iterator<Item = u8>) -> u64 {
        let (mut left, mut orders) = (self.kinds, self.count);
        pieces.map(usize::from).zip((1..=self.len as u64).rev()).fold(0, |rank, (kind, places)| {
            let skipped = orders * left[..kind].iter().map(|&count| u64::from(count)).sum::<u64>() / places;
            orders = orders * u64::from(left[kind]) / places;
            left[kind] -= 1;
            rank + skipped
        })
    }

    pub fn order(&self, mut rank: u64) -> [u8; MAX_ALIKE] {
        let (mut left, mut orders, mut pieces) = (self.kinds, self.count, [0; MAX_ALIKE]);
        for (piece, places) in pieces.iter_mut().zip((1..=self.len as u64).rev()) {
            for (kind, count) in left.iter_mut().enumerate() {
                let starting_so = orders * u64::from(*count) / places;
                if rank < starting_so {
                    (*piece, orders) = (kind as u8, starting_so);
                    *count -= 1;
                    break;
                }
                rank -= starting_so;
            }
        }
        pieces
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
        assert!((0..1680).all(|rank| alike.rank(alike.order(rank).into_iter()) == rank));
    }
}
