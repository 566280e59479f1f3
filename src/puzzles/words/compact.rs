//! A copy of a word graph that fits in a core's cache, and the search for one ladder in it.
//!
//! Each component is numbered from 0 in BFS order, so a neighbour takes 16 bits and lies near its word. Each list of
//! neighbours keeps the order of the public states. The search therefore meets, and walks back, exactly as the engine's
//! bidirectional search does on one thread, and gives the same ladder. Wider levels than that are left to the engine.
//!
//! Both sides share one 16-bit stamp for each word, so one load says whether a word is new and whether the sides meet:
//!
//! ```text
//! MIDDLE + (base + depth)    visited from the start
//! anything between           not visited: the next search raises the base, and clears nothing
//! MIDDLE - (base + depth)    visited from the goal
//! ```

use std::ops::Range;

use super::index::Component;
use crate::kernels::isa::Isa;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::forced::Ran;
use crate::runtime::pool::Pool;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Method, Solution, Stop, Task};

/// A larger component is left to the engine, and so is one with more levels around its first word.
const MOST_WORDS: usize = 1 << 16;
const MOST_LEVELS: usize = 0x1000;
/// Above this base, the stamps of the deepest search might not fit.
const LAST_BASE: u16 = 0x4000;
const MIDDLE: u16 = 0x8000;
const LEFT_OUT: u32 = u32::MAX;
/// Lists of neighbours are copied in blocks of this size, which spares a branch on their length.
const BLOCK: usize = 32;
/// The sides are compared once so many words have been expanded.
const BATCH: usize = 32;
const GROUP: usize = 8;

pub(super) struct CompactGraph {
    /// The place of each state, or [`LEFT_OUT`], and the state in each place. A component's places are consecutive.
    places: BudgetedVec<u32>,
    states: BudgetedVec<u32>,
    /// Where each place's list starts in `neighbours`, and then where the last list ends.
    starts: BudgetedVec<u32>,
    /// Each is counted from the first place of its component.
    neighbours: BudgetedVec<u16>,
    idle: Pool<Buffers>,
}

/// What one running search needs.
struct Buffers {
    stamps: Box<[u16; MOST_WORDS]>,
    base: u16,
    /// Each side's words, in the order of their discovery.
    queues: [Vec<u16>; 2],
    found: Vec<u16>,
    path: Vec<u32>,
    _reservation: Reservation,
}

/// One component of the graph.
#[derive(Clone, Copy)]
struct Part<'a> {
    states: &'a [u32],
    starts: &'a [u32],
    neighbours: &'a [u16],
}

impl CompactGraph {
    pub fn new(adjacency: &Adjacency, components: &[Component], budget: &Budget) -> Result<Self, Stop> {
        let mut places = BudgetedVec::filled(LEFT_OUT, adjacency.vertices(), budget)?;
        let (mut states, mut starts, mut neighbours) =
            <(BudgetedVec<u32>, BudgetedVec<u32>, BudgetedVec<u16>)>::default();
        neighbours.reserve(adjacency.arcs() + BLOCK, budget)?;
        for component in components.iter().filter(|component| component.size <= MOST_WORDS) {
            let (first, mut level_end, mut levels) = (states.len(), states.len(), 0);
            places[component.first_word as usize] = first as u32;
            states.push(component.first_word, budget)?;
            for place in first..first + component.size {
                budget.check_at(place)?;
                if place == level_end {
                    (level_end, levels) = (states.len(), levels + 1);
                }
                starts.push(neighbours.len() as u32, budget)?;
                for &other in adjacency.of(states[place]) {
                    if places[other as usize] == LEFT_OUT {
                        places[other as usize] = states.len() as u32;
                        states.push(other, budget)?;
                    }
                    neighbours.push((places[other as usize] - first as u32) as u16, budget)?;
                }
            }
            if levels > MOST_LEVELS {
                states[first..].iter().for_each(|&state| places[state as usize] = LEFT_OUT);
            }
        }
        starts.push(neighbours.len() as u32, budget)?;
        neighbours.extend(&[0; BLOCK], budget)?;
        Ok(Self { places, states, starts, neighbours, idle: Pool::default() })
    }

    /// Finds the ladder between two different words of the component of `first_word`.
    pub fn solve(&self, ends: [u32; 2], first_word: u32, mut task: Task<'_, u32>) -> Solution {
        let first = self.places[first_word as usize];
        let buffers = || self.idle.take().or_else(|| Buffers::new(task.budget()).ok());
        let Some(mut buffers) = (first != LEFT_OUT).then(buffers).flatten() else { return task.bidirectional() };
        task.budget().forced().note(Ran::CompactLadder);

        let (states, starts) = (&self.states[first as usize..], &self.starts[first as usize..]);
        let part = Part { states, starts, neighbours: &self.neighbours };
        let solution = match buffers.search(part, ends.map(|end| (self.places[end as usize] - first) as u16), &mut task)
        {
            Ok(Some(moves)) => task.found(Method::Bidirectional, u64::from(moves), &buffers.path),
            Ok(None) => task.bidirectional(),
            Err(reason) => task.stopped(Method::Bidirectional, reason),
        };
        self.idle.put_back(buffers);
        solution
    }
}

impl Part<'_> {
    /// Lists the neighbours of some of `words`, and returns how many of each there were.
    #[inline(always)]
    fn list_neighbours(self, words: &[u16], found: &mut [u16]) -> (usize, usize) {
        // All the lists are located before any is copied, so that those loads overlap.
        let mut lists = [[0; 2]; BATCH];
        for (list, &word) in lists.iter_mut().zip(words) {
            *list = *self.starts[usize::from(word)..].first_chunk().expect("each list has an end");
        }
        let mut len = 0;
        for (number, &[start, end]) in lists[..words.len()].iter().enumerate() {
            let (start, end) = (start as usize, end as usize);
            found[len..len + BLOCK].copy_from_slice(&self.neighbours[start..start + BLOCK]);
            if end - start > BLOCK {
                found[len..len + end - start].copy_from_slice(&self.neighbours[start..end]);
                if len + end - start > BLOCK * BATCH / 2 {
                    return (number + 1, len + end - start);
                }
            }
            len += end - start;
        }
        (words.len(), len)
    }
}

/// Moves to the front those of the first `len` words that pass `test`, and returns their number.
///
/// Which pass cannot be predicted, so there is no branch on it. A group is tested before any of it is moved, since a
/// load may have to wait for the address of each earlier store. The last word is repeated to fill its group.
#[inline(always)]
fn keep_in_groups(words: &mut [u16], len: usize, mut test: impl FnMut(u16) -> bool) -> usize {
    let (last, mut kept) = (words[len.saturating_sub(1)], 0);
    words[len..len + GROUP].fill(last);
    for first in (0..len).step_by(GROUP) {
        let group: [u16; GROUP] = *words[first..].first_chunk().expect("the last group is filled");
        let (mut passes, front, mut at) = ([false; GROUP], &mut words[kept..kept + GROUP], 0);
        for place in 0..GROUP {
            passes[place] = test(group[place]);
        }
        for place in 0..GROUP {
            front[at] = group[place];
            at += usize::from(passes[place]);
        }
        kept += at;
    }
    kept
}

impl Buffers {
    fn new(budget: &Budget) -> Result<Self, Stop> {
        let _reservation = Reservation::new(9 * MOST_WORDS, budget)?;
        let stamps = vec![MIDDLE; MOST_WORDS].try_into().expect("the sizes agree");
        let (queues, found) = ([(); 2].map(|()| vec![0; MOST_WORDS + 1]), vec![0; MOST_WORDS + 2 * BLOCK * BATCH]);
        Ok(Self { stamps, base: 1, queues, found, path: Vec::new(), _reservation })
    }

    /// Returns the distance, and leaves any ladder in `self.path`. Returns `None` if the engine might find another ladder.
    fn search(&mut self, part: Part, ends: [u16; 2], task: &mut Task<'_, u32>) -> Result<Option<u32>, Stop> {
        if self.base > LAST_BASE {
            self.stamps.fill(MIDDLE);
            self.base = 1;
        }
        let (base, mut depths, mut frontiers) = (self.base, [0; 2], [0..1, 0..1]);
        for (side, end) in ends.into_iter().enumerate() {
            (self.queues[side][0], self.stamps[usize::from(end)]) = (end, stamp(side, base));
        }
        self.base += 1;
        task.budget().count(2)?;
        let too_wide = if task.needs_path() { task.ordered_width() } else { u64::MAX };
        let meeting = loop {
            task.prove(u64::from(depths[0] + depths[1]) + 1)?;
            let side = usize::from(depths[0] > 0 && frontiers[1].len() < frontiers[0].len());
            if frontiers[side].len() as u64 >= too_wide {
                return Ok(None);
            }
            depths[side] += 1;
            self.base = self.base.max(base + depths[side] + 1);
            let (frontier, level, budget) = (&mut frontiers[side], (base, depths[side]), task.budget());
            let meeting = Isa::of(budget).run(
                #[inline(always)]
                || match side {
                    0 => self.advance::<0>(part, frontier, level, budget),
                    _ => self.advance::<1>(part, frontier, level, budget),
                },
            );
            if let Some(meeting) = meeting? {
                break meeting;
            }
        };
        self.path.clear();
        if task.needs_path() {
            self.path.push(part.states[usize::from(meeting)]);
            self.walk_back(part, meeting, (0..depths[0]).map(|depth| stamp(0, base + depth)));
            self.path.reverse();
            self.walk_back(part, meeting, (0..depths[1]).map(|depth| stamp(1, base + depth)));
        }
        Ok(Some(u32::from(depths[0] + depths[1])))
    }

    /// Replaces a side's frontier by its next level, unless that holds a word of the other side.
    #[inline(always)]
    fn advance<const SIDE: usize>(
        &mut self,
        part: Part,
        frontier: &mut Range<usize>,
        (base, depth): (u16, u16),
        budget: &Budget,
    ) -> Result<Option<u16>, Stop> {
        let (stamps, queue, found) = (&mut *self.stamps, &mut self.queues[SIDE][..], &mut self.found[..]);
        let is_of = |side: usize, own: u16| if side == 0 { own >= stamp(0, base) } else { own <= stamp(1, base) };
        let (mut next, mut end, new_stamp) = (frontier.start, frontier.end, stamp(SIDE, base + depth));
        while next < frontier.end {
            let words = &queue[next..frontier.end.min(next + BATCH)];
            let (expanded, len) = part.list_neighbours(words, found);
            next += expanded;
            // Most neighbours are known, and a pass that only reads stamps is the quickest way to be rid of those.
            let len = keep_in_groups(found, len, |word| !is_of(SIDE, stamps[usize::from(word)]));
            let mut meeting = None;
            let len = keep_in_groups(found, len, |word| {
                let stamp = std::mem::replace(&mut stamps[usize::from(word)], new_stamp);
                if is_of(1 - SIDE, stamp) {
                    std::hint::black_box(meeting.get_or_insert(word));
                }
                stamp != new_stamp
            });
            budget.count(len as u64)?;
            if meeting.is_some() {
                return Ok(meeting);
            }
            queue[end..end + len].copy_from_slice(&found[..len]);
            end += len;
        }
        *frontier = frontier.end..end;
        Ok(None)
    }

    /// Appends the least parent of `word` in each of the levels that have these stamps, from the last.
    fn walk_back(&mut self, part: Part, mut word: u16, levels: impl DoubleEndedIterator<Item = u16>) {
        for stamp in levels.rev() {
            let list = &part.neighbours[part.starts[usize::from(word)] as usize..];
            word = *list.iter().find(|&&other| self.stamps[usize::from(other)] == stamp).expect("a word has a parent");
            self.path.push(part.states[usize::from(word)]);
        }
    }
}

/// The stamp of side 0, the start's, or of side 1, for a base plus a depth.
#[inline(always)]
fn stamp(side: usize, level: u16) -> u16 {
    if side == 0 { MIDDLE + level } else { MIDDLE - level }
}
