//! Moves that XOR a mask into the state.

/// A [`Structure`](crate::Structure) in which a move flips a fixed set of the state's bits.
#[derive(Clone, Debug)]
pub struct Flips {
    bits: u32,
    masks: Vec<u64>,
}

impl Flips {
    /// A smaller space is padded to this, which is what the sweep takes at a time.
    pub(crate) const FEWEST_BITS: u32 = 14;

    /// One move for each mask, on states of `bits` bits. Returns `None` if no bit vector could hold them all, which is
    /// so past 42 bits, or if a mask has more bits.
    pub fn new(bits: u32, masks: impl IntoIterator<Item = u64>) -> Option<Self> {
        let masks: Vec<u64> = (bits <= 42.min(usize::BITS - 1)).then(|| masks.into_iter().collect())?;
        masks.iter().all(|mask| mask >> bits == 0).then_some(Self { bits: bits.max(Self::FEWEST_BITS), masks })
    }

    /// The mask of each move.
    pub fn masks(&self) -> &[u64] {
        &self.masks
    }

    /// A number above every state.
    pub fn bound(&self) -> u64 {
        1 << self.bits
    }
}
