//! Small tools for bit vectors and lists of states.

/// The bits that a field of `size` values takes.
pub(crate) fn bits_for(size: u32) -> u32 {
    u64::from(size).next_power_of_two().trailing_zeros()
}

/// Is this bit set? One past the end is not.
#[inline]
pub(crate) fn has_bit(words: &[u64], index: u64) -> bool {
    let word = usize::try_from(index / 64).ok().and_then(|word| words.get(word));
    word.is_some_and(|word| word >> (index % 64) & 1 == 1)
}

/// The positions of the bits set in word number `word` of a bit vector, rising.
#[inline]
pub(crate) fn ones(word: usize, mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| word as u64 * 64 + u64::from(bits.trailing_zeros()));
        bits &= bits.wrapping_sub(1);
        index
    })
}

/// Like `retain`, but with no branch on the test, so that the processor has many of its cache misses under way at once.
#[inline(always)]
pub(crate) fn keep_where<S: Copy>(states: &mut Vec<S>, mut test: impl FnMut(S) -> bool) {
    let (list, mut kept) = (&mut states[..], 0);
    for i in 0..list.len() {
        let state = list[i];
        list[kept] = state;
        kept += usize::from(test(state));
    }
    states.truncate(kept);
}

/// The value of `key` in a list that is in order of its keys. For short lists, it spares the code of a `BTreeMap`.
pub(crate) fn entry<K: Ord, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let is_last = list.last().is_none_or(|(last, _)| *last < key);
    let place = if is_last { list.len() } else { list.partition_point(|(own, _)| *own < key) };
    if list.get(place).is_none_or(|(own, _)| *own != key) {
        list.insert(place, (key, V::default()));
    }
    &mut list[place].1
}

pub(crate) fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
