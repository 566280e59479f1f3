//! Fingerprints of rules. Stored files hold them, so how they are computed must never change.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::space::state::State;
#[cfg(feature = "dials")]
use crate::space::{dial_space::DialSpace, direction::Direction};

/// 128 bits that stand for a space's moves and the way in which it packs its states. A stored file opens only under
/// the fingerprint that it was made with.
///
/// For a space of your own, make one from a name and all that its rules depend on. Change it whenever they change.
/// It must also cover any [symmetry](crate::Search::symmetry) and [sets of dead states](crate::Search::avoiding_set).
///
/// ```
/// use wavemeet::Fingerprint;
///
/// let hanoi = |discs: u32| Fingerprint::new("hanoi, version 1").and(discs.to_le_bytes());
/// assert_ne!(hanoi(12), hanoi(13));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub(crate) u128);

/// A space that knows its own [`Fingerprint`], as every built-in puzzle does.
pub trait Fingerprinted {
    /// The same on every machine and in every release. Costs are no part of it.
    fn fingerprint(&self) -> Fingerprint;
}

impl Fingerprint {
    /// The fingerprint of these bytes.
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_128(bytes.as_ref()))
    }

    /// The fingerprint of this one, followed by more bytes.
    #[must_use]
    pub fn and(self, bytes: impl AsRef<[u8]>) -> Self {
        self.and_pieces([bytes])
    }

    pub(crate) fn and_numbers(self, numbers: impl IntoIterator<Item: Into<u64>>) -> Self {
        self.and_pieces(numbers.into_iter().map(|number| number.into().to_le_bytes()))
    }

    /// Each text is followed by a byte that no text has.
    pub(crate) fn and_texts(self, texts: impl IntoIterator<Item: Into<String>>) -> Self {
        self.and_pieces(texts.into_iter().map(|text| [text.into().as_bytes(), &[0xff]].concat()))
    }

    pub(crate) fn and_states<S: State>(self, states: impl IntoIterator<Item = S>) -> Self {
        // Leading zeros are left out, so that the width of the type does not matter.
        self.and_numbers(states.into_iter().flat_map(|state| {
            let limbs =
                (0..S::WIDTH.div_ceil(64)).rfind(|limb| state.bits_at(limb * 64) != 0).map_or(0, |last| last + 1);
            [limbs.into()].into_iter().chain((0..limbs).map(move |limb| state.bits_at(limb * 64)))
        }))
    }

    /// The fingerprint of this one, followed by the pieces end to end.
    pub(crate) fn and_pieces(self, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(&self.0.to_le_bytes());
        pieces.into_iter().for_each(|piece| hasher.update(piece.as_ref()));
        Self(hasher.digest128())
    }

    pub(crate) fn to_words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

#[cfg(feature = "dials")]
impl<S: State> Fingerprinted for DialSpace<S> {
    fn fingerprint(&self) -> Fingerprint {
        let strides = self.dials.layout.blocks().map_or(&[][..], |blocks| &blocks.strides);
        let layout = Fingerprint::new("dials")
            .and_numbers(self.dials.sizes().iter().copied())
            .and_numbers(strides.iter().copied());
        let moves = self.dials.moves(Direction::Forward).iter();
        moves.fold(layout, |before, one| before.and_numbers(one.steps.iter().flat_map(|step| step.numbers())))
    }
}
