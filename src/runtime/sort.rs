//! Sorts that add little code. Each use of the standard ones adds 5 to 20 kB for each type of item and of comparison.

use std::cmp::Ordering;

use super::budget::Budget;
use super::lots::mix;
use super::stop::Stop;

/// Sorts a list by `sort`, whose order is that of `is_less`. A long one is first cut into pieces, so that threads share
/// it and limits act.
pub(super) fn sort_in_pieces<T: Clone + Send>(
    items: &mut [T],
    is_less: impl Fn(&T, &T) -> bool,
    sort: impl Fn(&mut [T]) + Sync,
    budget: &Budget,
) -> Result<(), Stop> {
    const PIECE: usize = 1 << 17;
    const SAMPLES: u64 = 63;
    if items.len() <= PIECE {
        sort(items);
        return Ok(());
    } else if items.is_sorted_by(|a, b| !is_less(b, a)) {
        return Ok(());
    }
    let (mut uncut, mut pieces) = (vec![items], Vec::new());
    while let Some(piece) = uncut.pop() {
        if piece.len() <= PIECE {
            pieces.push(piece);
            continue;
        }
        budget.check()?;
        let len = piece.len() as u64;
        (0..SAMPLES).for_each(|sample| piece.swap(sample as usize, (mix(len << 6 | sample) % len) as usize));
        sort(&mut piece[..SAMPLES as usize]);
        let pivot = piece[SAMPLES as usize / 2].clone();
        match move_to_front(piece, |item| is_less(item, &pivot)) {
            // The pivot is the least item, so its copies are in their places once they are at the front.
            0 => {
                let copies = move_to_front(piece, |item| !is_less(&pivot, item));
                uncut.push(&mut piece[copies..]);
            }
            less => uncut.extend(<[_; 2]>::from(piece.split_at_mut(less))),
        }
    }
    budget.share(&mut budget.workers(true), pieces.into_iter(), |(), piece| {
        sort(piece);
        Ok(())
    })
}

/// Moves the items that pass `test` to the front, with no branch on the test. Returns how many there are.
fn move_to_front<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> usize {
    (0..items.len()).fold(0, |front, place| {
        let passes = test(&items[place]);
        items.swap(front, place);
        front + usize::from(passes)
    })
}

/// A stable sort for lists that are short or seldom sorted. It takes a word for each item, which is not counted.
pub(crate) fn sort_seldom<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut places = Vec::from_iter(0..items.len());
    sort_places(&mut places, &|a, b| compare(&items[a], &items[b]));
    rearrange(&mut places, &mut |a, b| items.swap(a, b));
}

/// Sorts places by their items, and those of equal items by themselves.
#[inline(never)]
fn sort_places(places: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    places.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

/// [`sort_places`], within limits.
#[inline(never)]
pub(crate) fn sort_places_within(
    places: &mut [usize],
    compare: &(dyn Fn(usize, usize) -> Ordering + Sync),
    budget: &Budget,
) -> Result<(), Stop> {
    sort_in_pieces(places, |&a, &b| compare(a, b).then(a.cmp(&b)).is_lt(), |piece| sort_places(piece, compare), budget)
}

/// Swaps items until each place has the item that was at its source.
#[inline(never)]
pub(super) fn rearrange(sources: &mut [usize], swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut place = first;
        // A place that has its item is made its own source, so each cycle is followed once.
        while sources[place] != first {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sorts_agree_with_the_standard_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for (len, values) in [(0, 1), (1, 1), (50, 5), (300, 1000), (140_000, 2), (140_000, u32::MAX)] {
            let items = Vec::from_iter((0..len).map(|place| (random.u32(..values), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut keys = Vec::from_iter(items.iter().map(|item| item.0));
            sort_in_pieces(&mut keys, u32::lt, <[u32]>::sort_unstable, &Budget::new().threads(2)).unwrap();
            assert!(keys.iter().eq(expected.iter().map(|item| &item.0)), "{len} of {values} values");
            if len < 1000 {
                let mut sorted = items;
                sort_seldom(&mut sorted, |a, b| a.0.cmp(&b.0));
                assert_eq!(sorted, expected);
            }
        }
    }
}
