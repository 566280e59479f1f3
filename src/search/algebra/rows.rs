//! Rows of numbers, each modulo the size of its column, packed as tightly as the sizes allow.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernels::isa::Isa;
use crate::space::bits::greatest_common_divisor;

/// A part of a row that has a multiple of this many columns ends on a word.
pub(super) const ALIGNMENT: usize = 64;

/// How the rows of one matrix are kept. A row is a slice of words.
pub(super) struct Columns {
    /// Their number is a multiple of [`ALIGNMENT`]. Padding has the size 1.
    pub sizes: Vec<u32>,
    lanes: Lanes,
    isa: Isa,
}

enum Lanes {
    Bits,
    /// Every size divides `exponent`, which is below 256. Each column has its size, and 2^16 over that.
    Bytes {
        exponent: u8,
        sizes: Vec<u16>,
        reciprocals: Vec<u16>,
    },
    Words,
}

impl Columns {
    pub fn new(sizes: Vec<u32>, isa: Isa) -> Self {
        let exponent = sizes.iter().try_fold(1u8, |all, &size| match u32::from(all) % size {
            0 => Some(all),
            _ => {
                (u128::from(all) * u128::from(size) / greatest_common_divisor(all.into(), size.into())).try_into().ok()
            }
        });
        let lanes = match exponent {
            Some(..=2) => Lanes::Bits,
            Some(exponent) => Lanes::Bytes {
                exponent,
                sizes: sizes.iter().map(|&size| size as u16).collect(),
                reciprocals: sizes.iter().map(|&size| (65_535 / size) as u16).collect(),
            },
            None => Lanes::Words,
        };
        Self { sizes, lanes, isa }
    }

    /// The base-2 logarithm of the columns in one word.
    #[inline]
    fn shift(&self) -> u32 {
        match self.lanes {
            Lanes::Bits => 6,
            Lanes::Bytes { .. } => 3,
            Lanes::Words => 1,
        }
    }

    /// The words of a row.
    #[inline]
    pub fn words(&self) -> usize {
        self.sizes.len() >> self.shift()
    }

    /// A row with these numbers, each with its column, and zeros in the others.
    #[inline]
    pub fn row(&self, numbers: impl Iterator<Item = (usize, u32)>) -> Vec<u64> {
        let mut row = vec![0u64; self.words()];
        match self.lanes {
            Lanes::Bits => numbers.for_each(|(column, bit)| row[column / 64] |= u64::from(bit) << (column % 64)),
            Lanes::Bytes { .. } => numbers.for_each(|(column, number)| cast_slice_mut(&mut row)[column] = number as u8),
            Lanes::Words => numbers.for_each(|(column, number)| cast_slice_mut(&mut row)[column] = number),
        }
        row
    }

    #[inline]
    pub fn get(&self, row: &[u64], column: usize) -> u32 {
        match self.lanes {
            Lanes::Bits => (row[column / 64] >> (column % 64) & 1) as u32,
            Lanes::Bytes { .. } => cast_slice::<_, u8>(row)[column].into(),
            Lanes::Words => cast_slice(row)[column],
        }
    }

    /// The first column from this one on that is not zero.
    #[inline]
    pub fn next_nonzero(&self, row: &[u64], from: usize) -> Option<usize> {
        if let Lanes::Bits = self.lanes {
            let first = row.get(from / 64)? & u64::MAX << (from % 64);
            let mut words = [first].into_iter().chain(row[from / 64 + 1..].iter().copied()).enumerate();
            return words
                .find(|word| word.1 != 0)
                .map(|(word, bits)| (from / 64 + word) * 64 + bits.trailing_zeros() as usize);
        }
        let shift = self.shift();
        let words = row.iter().enumerate().skip(from >> shift).filter(|(_, bits)| **bits != 0);
        words
            .flat_map(|(word, _)| from.max(word << shift)..(word + 1) << shift)
            .find(|&column| self.get(row, column) != 0)
    }

    /// Adds a multiple of `other`, which is zero before the column `from`.
    #[inline]
    pub fn add(&self, row: &mut [u64], other: &[u64], times: i64, from: usize) {
        let first = from / ALIGNMENT * ALIGNMENT;
        let (row, other) = (&mut row[first >> self.shift()..], &other[first >> self.shift()..]);
        match &self.lanes {
            Lanes::Bits if times % 2 == 0 => {}
            Lanes::Bits => row.iter_mut().zip(other).for_each(|(own, other)| *own ^= other),
            Lanes::Bytes { exponent, sizes, reciprocals } => {
                let (times, columns) =
                    (times.rem_euclid((*exponent).into()) as u16, [&sizes[first..], &reciprocals[first..]]);
                self.isa.run(
                    #[inline(always)]
                    || add_bytes(cast_slice_mut(row), cast_slice(other), times, columns),
                );
            }
            Lanes::Words => {
                let columns = cast_slice_mut::<_, u32>(row).iter_mut().zip(cast_slice::<_, u32>(other));
                for ((own, &other), &size) in columns.zip(&self.sizes[first..]).filter(|((_, other), _)| **other != 0) {
                    *own = (i64::from(*own) + i64::from(other) * times).rem_euclid(size.into()) as u32;
                }
            }
        }
    }
}

/// The reciprocal gives a quotient that is right or 1 too small, and needs no division, which has no vector instruction.
#[inline(always)]
fn add_bytes(row: &mut [u8], other: &[u8], times: u16, [sizes, reciprocals]: [&[u16]; 2]) {
    for ((own, &other), (&size, &reciprocal)) in row.iter_mut().zip(other).zip(sizes.iter().zip(reciprocals)) {
        let sum = u16::from(*own) + u16::from(other) * times;
        let rest = sum - ((u32::from(sum) * u32::from(reciprocal)) >> 16) as u16 * size;
        *own = rest.min(rest.wrapping_sub(size)) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_nonzero_column_is_that_of_a_plain_scan() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in [2, 10, 1000].repeat(20) {
            let columns = Columns::new(vec![size; 3 * ALIGNMENT], Isa::default());
            let numbers = [(); 3 * ALIGNMENT].map(|()| if random.u8(..50) == 0 { random.u32(1..size) } else { 0 });
            let row = columns.row(numbers.into_iter().enumerate());
            for from in 0..=numbers.len() {
                assert_eq!(
                    columns.next_nonzero(&row, from),
                    (from..numbers.len()).find(|&column| numbers[column] != 0)
                );
            }
        }
    }
}
