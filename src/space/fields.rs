//! Packs small values side by side in one state.
//!
//! ```text
//! sizes 4, 6, 2:   bit 5   4 3 2   1 0
//!                     [c] [  b  ] [ a ]
//! ```

use std::marker::PhantomData;

use super::bits::{bits_for, ones};
use super::state::State;

/// A layout of fields within a state, so that a puzzle need not shift bits.
///
/// ```
/// use wavemeet::Fields;
///
/// // Two jugs that hold 0 to 3 and 0 to 5 litres.
/// let jugs = Fields::<u32>::new([4, 6]).expect("five bits fit in a u32");
/// let state = jugs.pack([3, 0]);
/// let poured = jugs.set(jugs.set(state, 0, 0), 1, 3);
/// assert_eq!(jugs.get(poured, 1), 3);
/// assert!(jugs.unpack(poured).eq([0, 3]));
/// ```
#[derive(Clone, Debug)]
pub struct Fields<S> {
    pub(crate) layout: FieldLayout,
    state: PhantomData<S>,
}

impl<S: State> Fields<S> {
    /// Lays out one field for each size. A field of size `n` holds the values `0..n`.
    ///
    /// Returns `None` if a size is zero or the fields do not fit in `S`.
    pub fn new(sizes: impl IntoIterator<Item = u32>) -> Option<Self> {
        Some(Self { layout: FieldLayout::new(sizes, S::WIDTH)?, state: PhantomData })
    }

    /// The state that holds `values`, first field first. Fields left without a value hold zero.
    ///
    /// # Panics
    /// If there are more values than fields, or a value is not below its field's size.
    pub fn pack(&self, values: impl IntoIterator<Item = u32>) -> S {
        self.layout.pack(values)
    }

    /// The value of every field, first field first.
    #[inline]
    pub fn unpack(&self, state: S) -> impl ExactSizeIterator<Item = u32> {
        self.layout.unpack(state)
    }

    /// The value of one field.
    ///
    /// # Panics
    /// If there is no such field.
    #[inline]
    pub fn get(&self, state: S, field: usize) -> u32 {
        self.layout.get(&state, field)
    }

    /// The state with one field changed.
    ///
    /// # Panics
    /// If there is no such field, or `value` is not below its size.
    #[inline]
    #[must_use]
    pub fn set(&self, state: S, field: usize, value: u32) -> S {
        state.xor_at(self.layout.checked(field, value).shift, (self.get(state, field) ^ value).into())
    }

    /// A number above every packed state, for [`Space::bound`](crate::Space::bound), if one fits in 64 bits.
    pub fn bound(&self) -> Option<u64> {
        1u64.checked_shl(self.layout.bits)
    }
}

/// [`Fields`], for any state type that is wide enough.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FieldLayout {
    fields: Vec<Field>,
    bits: u32,
    /// The bits of each field, if all have the same number and it is not 0.
    even_bits: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Field {
    size: u32,
    shift: u32,
    mask: u64,
}

impl FieldLayout {
    pub fn new(sizes: impl IntoIterator<Item = u32>, most_bits: u32) -> Option<Self> {
        let mut fields = Vec::new();
        let mut bits = 0;
        for size in sizes {
            let width = bits_for(size);
            fields.push(Field { size, shift: if width == 0 { 0 } else { bits }, mask: (1 << width) - 1 });
            bits += width;
            if size == 0 || bits > most_bits {
                return None;
            }
        }
        let are_even = bits > 0 && fields.iter().all(|field| field.mask == fields[0].mask);
        Some(Self { even_bits: are_even.then(|| bits / fields.len() as u32), fields, bits })
    }

    pub fn pack<S: State>(&self, values: impl IntoIterator<Item = u32>) -> S {
        // Values gather in one word, since each change to a wide state costs a trip through memory.
        let (mut state, mut start, mut gathered) = (S::EMPTY, 0, 0);
        for (field, value) in values.into_iter().enumerate() {
            let shift = self.checked(field, value).shift;
            if shift > start + 32 {
                (state, start, gathered) = (state.xor_at(start, gathered), shift, 0);
            }
            gathered |= u64::from(value) << shift.saturating_sub(start);
        }
        state.xor_at(start, gathered)
    }

    #[inline]
    pub fn unpack<S: State>(&self, state: S) -> impl ExactSizeIterator<Item = u32> {
        self.fields.iter().map(move |field| (state.bits_at(field.shift) & field.mask) as u32)
    }

    /// The fields that are not 0, in order.
    pub fn nonzero<S: State>(&self, state: S) -> Vec<usize> {
        let Some(width) = self.even_bits else {
            return self.unpack(state).enumerate().filter(|&(_, value)| value != 0).map(|(field, _)| field).collect();
        };
        let bits = (0..self.bits.div_ceil(64)).flat_map(|word| ones(word as usize, state.bits_at(word * 64)));
        let mut fields = Vec::from_iter(bits.map(|bit| bit as usize / width as usize));
        fields.dedup();
        fields
    }

    /// Emits each field's value in two states, and its size.
    #[inline(always)]
    pub fn each_pair<S: State>(&self, a: S, b: S, mut emit: impl FnMut(u32, u32, u32)) {
        // Fields of one width are shifted out of a word in turn, which is quicker than finding each in a wide state.
        let bits = self.even_bits.unwrap_or(32);
        for fields in self.fields.chunks(self.even_bits.map_or(1, |bits| 64 / bits as usize)) {
            let (mut a, mut b, mask) = (a.bits_at(fields[0].shift), b.bits_at(fields[0].shift), fields[0].mask);
            for field in fields {
                emit((a & mask) as u32, (b & mask) as u32, field.size);
                (a, b) = (a >> bits, b >> bits);
            }
        }
    }

    #[inline]
    pub fn get<S: State>(&self, state: &S, field: usize) -> u32 {
        let Field { shift, mask, .. } = self.fields[field];
        (state.bits_at(shift) & mask) as u32
    }

    #[inline]
    fn checked(&self, field: usize, value: u32) -> Field {
        let size = self.fields[field].size;
        assert!(value < size, "field {field} holds values below {size}, not {value}");
        self.fields[field]
    }

    /// Is this a state that [`pack`](Self::pack) can return?
    pub fn holds<S: State>(&self, state: S) -> bool {
        self.unpack(state).zip(&self.fields).all(|(value, field)| value < field.size)
            && (self.bits..S::WIDTH).step_by(64).all(|shift| state.bits_at(shift) == 0)
    }

    /// Flips bits of one field: the quick way to set it where its value is known.
    #[inline]
    pub fn flip<S: State>(&self, state: S, field: usize, bits: u32) -> S {
        state.xor_at(self.fields[field].shift, bits.into())
    }
}
