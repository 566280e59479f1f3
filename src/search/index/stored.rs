//! Keeps a contraction hierarchy in a cache. `docs/formats.md` has the layout.

use super::contraction::Contracted;
use super::job::Means;
use super::links::{Length, Link, NO_NODE, Sides};
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::writer::BlockWriter;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::lists::Lists;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// `None` stands for a graph that contracts badly, which is also worth knowing next time.
type Outcome<L> = Result<Option<Contracted<L>>, Stop>;

/// The hierarchy from the cache, or else a new one, which is then kept there.
pub(super) fn load_or_build<L: Length>(
    edges: Lists<Link<L>>,
    longest: L,
    Means { cache, budget }: Means,
    build: impl FnOnce(Lists<Link<L>>) -> Outcome<L>,
) -> Outcome<L> {
    let Some(cache) = cache else { return build(edges) };
    let halves = |length: L| [length.into() as u64, (length.into() >> 64) as u64];
    let numbers = |(node, link): (u32, Link<L>)| [node.into(), link.node.into()].into_iter().chain(halves(link.length));
    let sizes = Fingerprint::new("hierarchy").and_numbers([edges.len() as u64]).and_numbers(halves(longest));
    let entry = cache.entry("hierarchy", sizes.and_numbers(budget.limit(edges.iter()).flat_map(numbers)));
    budget.check()?;
    match entry.load(budget)?.map(|file| read(file.untested(), edges.len(), budget)) {
        None | Some(Err(Stop::Damaged)) => {}
        Some(loaded) => return loaded.inspect(|_| budget.forced().note(Ran::CachedIndex)),
    }
    let built = build(edges)?;
    entry.save(budget, |writer| built.iter().try_for_each(|contracted| write(contracted, writer)));
    Ok(built)
}

fn write<L: Length>(
    Contracted { originals, upward }: &Contracted<L>,
    writer: &mut BlockWriter,
) -> Result<(), StorageError> {
    writer.put_state(upward.0.len() as u32)?;
    originals.iter().try_for_each(|&node| writer.put_state(node))?;
    for links in upward.0.iter().flat_map(|lists| (0..lists.len() as u32).map(|node| lists.of(node))) {
        writer.put_state(links.len() as u32)?;
        for link in links {
            writer.put_state(link.node)?;
            writer.put_state(link.middle)?;
            writer.put(&link.length.into().to_le_bytes()[..size_of::<L>()])?;
        }
    }
    Ok(())
}

fn read<L: Length>(mut bytes: &[u8], nodes: usize, budget: &Budget) -> Outcome<L> {
    if bytes.is_empty() {
        return Ok(None);
    }
    let (bytes, mut originals, mut sides) = (&mut bytes, BudgetedVec::default(), Vec::new());
    let side_count = Some(take(bytes, 4)?).filter(|count| matches!(count, 1 | 2)).ok_or(Stop::Damaged)?;
    for _ in 0..nodes {
        originals
            .push(Some(take(bytes, 4)? as u32).filter(|&node| (node as usize) < nodes).ok_or(Stop::Damaged)?, budget)?;
    }
    for _ in 0..side_count {
        let mut lists = Lists::new(budget)?;
        for own in 0..nodes as u32 {
            budget.check_at(own as usize)?;
            for _ in 0..take(bytes, 4)? {
                let (node, middle) = (take(bytes, 4)? as u32, take(bytes, 4)? as u32);
                if node >= own || middle <= own || middle != NO_NODE && middle as usize >= nodes {
                    return Err(Stop::Damaged);
                }
                lists.items.push(Link { node, middle, length: L::from_total(take(bytes, size_of::<L>())?) }, budget)?;
            }
            lists.end_list(budget)?;
        }
        sides.push(lists);
    }
    Ok(Some(Contracted { originals, upward: Sides(sides) }))
}

/// Takes a number of so many bytes from the front.
#[inline(always)]
fn take(bytes: &mut &[u8], count: usize) -> Result<u128, Stop> {
    let mut number = [0; 16];
    number[..count].copy_from_slice(bytes.split_off(..count).ok_or(Stop::Damaged)?);
    Ok(u128::from_le_bytes(number))
}
