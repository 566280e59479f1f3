//! Many short lists, end to end in one array.

use crossbeam_utils::CachePadded;

use super::budget::Budget;
use super::prefetch::prefetch;
use super::stop::Stop;
use super::vec::BudgetedVec;

#[derive(Debug)]
pub(crate) struct Lists<T> {
    /// Where each list ends in `items`, after a 0.
    ends: BudgetedVec<u32>,
    pub items: BudgetedVec<T>,
}

impl<T: Copy + Send> Lists<T> {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { ends: BudgetedVec::filled(0, 1, budget)?, items: BudgetedVec::default() })
    }

    /// Makes `count` lists, with a thread for each worker. `fill` appends the items of the list with a given number.
    pub fn build<W: Send, E: From<Stop> + Send>(
        count: usize,
        workers: &mut [CachePadded<W>],
        budget: &Budget,
        fill: impl Fn(&mut W, usize, &mut BudgetedVec<T>) -> Result<(), E> + Sync,
    ) -> Result<Self, E> {
        let task = budget.task_size((count / (8 * workers.len())).clamp(1, 1024));
        let mut parts: Vec<_> = (0..count.div_ceil(task)).map(|_| None).collect();
        budget.share(workers, (0..count).step_by(task).zip(&mut parts), |worker, (first, part)| {
            let mut lists = Self::new(budget)?;
            for number in first..count.min(first + task) {
                fill(worker, number, &mut lists.items)?;
                lists.end_list(budget)?;
            }
            *part = Some(lists);
            Ok::<(), E>(())
        })?;
        let mut all = Self::new(budget)?;
        all.ends.reserve(count, budget)?;
        all.items.reserve(parts.iter().flatten().map(|part| part.items.len()).sum(), budget)?;
        for part in parts.into_iter().flatten() {
            let before = all.items.len() as u32;
            all.items.extend(&part.items, budget)?;
            u32::try_from(all.items.len()).map_err(|_| Stop::Memory)?;
            all.ends.as_vec_mut().extend(part.ends[1..].iter().map(|end| before + end));
            budget.check()?;
        }
        Ok(all)
    }

    /// Sorts items into `count` lists, and keeps their order within each. `items` is called twice.
    pub fn grouped<I: Iterator<Item = (u32, T)>>(
        count: usize,
        items: impl Fn() -> I,
        budget: &Budget,
    ) -> Result<Self, Stop>
    where
        T: Default,
    {
        // The end of a list begins at its start, and moves up as the list fills.
        let (mut ends, mut total) = (BudgetedVec::filled(0u32, count + 1, budget)?, 0u32);
        in_blocks(items(), budget, |block| block.iter().for_each(|&(list, _)| ends[list as usize + 1] += 1))?;
        for end in ends.iter_mut() {
            (*end, total) = (total, total + *end);
        }
        budget.check()?;
        let mut sorted = BudgetedVec::filled(T::default(), total as usize, budget)?;
        in_blocks(items(), budget, |block| {
            for (list_then_place, _) in block.iter_mut() {
                let end = &mut ends[*list_then_place as usize + 1];
                *list_then_place = std::mem::replace(end, *end + 1);
                prefetch(&sorted, *list_then_place as usize);
            }
            block.iter().for_each(|&(place, item)| sorted[place as usize] = item);
        })?;
        Ok(Self { ends, items: sorted })
    }

    /// Where each list starts and the last one ends, and the items.
    pub fn into_arrays(self) -> (BudgetedVec<u32>, BudgetedVec<T>) {
        (self.ends, self.items)
    }

    /// The same lists with each item converted. `convert` is also given the number of its list.
    pub fn map<U>(self, convert: impl Fn(u32, T) -> U, budget: &Budget) -> Result<Lists<U>, Stop> {
        let mut items = BudgetedVec::default();
        items
            .reserve(self.items.len(), budget)?
            .extend(budget.limit(self.iter()).map(|(list, item)| convert(list, item)));
        budget.check().map(|()| Lists { ends: self.ends, items })
    }

    /// Makes one list of the items that were added since the last.
    pub fn end_list(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.ends.push(self.items.len().try_into().map_err(|_| Stop::Memory)?, budget)
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.ends.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, list: u32) -> &[T] {
        &self.items[self.ends[list as usize] as usize..self.ends[list as usize + 1] as usize]
    }

    pub fn of_mut(&mut self, list: u32) -> &mut [T] {
        &mut self.items[self.ends[list as usize] as usize..self.ends[list as usize + 1] as usize]
    }

    /// Each item, after the number of its list.
    pub fn iter(&self) -> impl Iterator<Item = (u32, T)> + Clone {
        (0..self.len() as u32).flat_map(|list| self.of(list).iter().map(move |&item| (list, item)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.items[..])
    }
}

/// Hands `work` a few items at a time. Its loops are then short enough for their cache misses to overlap.
#[inline]
fn in_blocks<T: Copy + Default>(
    mut items: impl Iterator<Item = T>,
    budget: &Budget,
    mut work: impl FnMut(&mut [T]),
) -> Result<(), Stop> {
    const BLOCK: usize = 256;
    let mut block = [T::default(); BLOCK];
    let count = items.try_fold(0, |count: usize, item| {
        block[count % BLOCK] = item;
        if count % BLOCK == BLOCK - 1 {
            work(&mut block);
            budget.check_at(count)?;
        }
        if count < u32::MAX as usize { Ok(count + 1) } else { Err(Stop::Memory) }
    })?;
    work(&mut block[..count % BLOCK]);
    Ok(())
}
