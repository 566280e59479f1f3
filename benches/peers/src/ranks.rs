//! Stacks of pancakes and their ranks, as a peer's user would write them.

/// The flips of a stack with a nibble for each pancake.
#[inline]
pub fn flips<const MOVES: usize>(stack: u64) -> [u64; MOVES] {
    const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let reversed = ((stack & LOW) << 4 | stack >> 4 & LOW).swap_bytes();
    std::array::from_fn(|flip| 4 * (flip + 2)).map(|bits| stack >> bits << bits | reversed >> (64 - bits))
}

/// The Lehmer rank of the first `N` nibbles.
#[inline]
pub fn rank<const N: usize>(order: u64) -> usize {
    let mut digits = 0xfedc_ba98_7654_3210u64;
    (0..N - 1).fold(0, |rank, place| {
        let shift = 4 * (order >> (4 * place) & 15);
        let digit = digits >> shift & 15;
        digits -= 0x1111_1111_1111_1110 << shift;
        rank * (N - place) + digit as usize
    })
}

#[inline]
pub fn unrank<const N: usize>(rank: usize) -> u64 {
    let (mut digits, mut rest) = ([0; N], rank as u32);
    for place in (0..N).rev() {
        (digits[place], rest) = (rest % (N - place) as u32, rest / (N - place) as u32);
    }
    let mut unplaced = 0xfedc_ba98_7654_3210u64;
    (0..N).fold(0, |order, place| {
        let (piece, below) = (unplaced >> (4 * digits[place]) & 15, (1 << (4 * digits[place])) - 1);
        unplaced = unplaced & below | unplaced >> 4 & !below;
        order | piece << (4 * place)
    })
}
