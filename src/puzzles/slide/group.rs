//! One group of tiles on a board whose other tiles look alike, and move for free.
//!
//! The blank then roams its *region* of the other cells, and a move takes one of the group's tiles into that region. A
//! state is a *layout*, which is the group's cells with the region, and the *order* in which the tiles lie on those cells:
//!
//! ```text
//! . B _ _       cells    1, 6, 11       region   2, 3, 7
//! . . C _       order    B, C, A        state    layout × orders + order
//! . . . A
//! ```

use super::board::Size;
use crate::puzzles::ranks::Distinct;
use crate::runtime::sort::sort_seldom;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::{Budget, Search, Space, Stop};

/// Each is a set of cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Layout {
    cells: u32,
    region: u32,
}

struct Group {
    orders: u32,
    /// The moves of each layout in turn, and where each one's begin.
    moves: BudgetedVec<Move>,
    move_starts: BudgetedVec<u32>,
    /// For each pair of places in an order, and each order: what it becomes if its tile goes from one place to the other.
    reordered: Vec<u16>,
}

struct Move {
    /// The first state of the layout that it leads to.
    first_state: u32,
    /// Where the orders for its pair of places begin in `reordered`.
    first_order: u32,
}

/// Takes the tiles that have these `homes`. Emits each placing from which they and the `blank` can get home, with the
/// fewest moves of theirs. A placing has a digit of this `radix` for each tile's cell.
pub(super) fn distances(
    size: Size,
    (homes, blank): (&[u8], usize),
    radix: usize,
    budget: &Budget,
    mut emit: impl FnMut(usize, u32),
) -> Result<(), Stop> {
    let (neighbours, ranks) = (Neighbours::new(size), Distinct::new(homes.len()).expect("a group is small"));
    let orders = Vec::from_iter((0..ranks.count()).map(|rank| ranks.order(rank).pieces[..homes.len()].to_vec()));
    let layouts = neighbours.layouts(homes.len(), budget)?;
    let group = Group::new(&neighbours, &layouts, &orders, budget)?;

    let mut home_order = Vec::from_iter(0..homes.len() as u8);
    sort_seldom(&mut home_order, |&a, &b| homes[usize::from(a)].cmp(&homes[usize::from(b)]));
    let home_layout = neighbours.layout(homes.iter().map(|home| 1 << home).sum(), blank as u32);
    let home = [group.first_state(&layouts, home_layout) + Distinct::rank(home_order.into_iter()) as u32];
    let table = Search::new(&group).into_solver().ask(&home).within(budget).distances()?;

    // A placing does not say where the blank is, so it gets the least distance of its regions. One move may then change
    // the bound by more than one, which deepening allows.
    let (mut end, weights) = (0, Vec::from_iter((0..homes.len() as u32).map(|digit| radix.pow(digit) as u64)));
    for regions in layouts.chunk_by(|a, b| a.cells == b.cells) {
        budget.check()?;
        let (cells, first) = (Vec::from_iter(ones(0, regions[0].cells.into())), end);
        end += regions.len() as u32;
        for (order, tiles) in (0..).zip(&orders) {
            if let Some(moves) = (first..end).filter_map(|layout| table.distance(layout * group.orders + order)).min() {
                let slots = cells.iter().zip(tiles).map(|(cell, &tile)| cell * weights[usize::from(tile)]);
                emit(slots.sum::<u64>() as usize, moves);
            }
        }
    }
    Ok(())
}

/// For each cell, the set of cells beside it.
struct Neighbours(Vec<u32>);

impl Neighbours {
    fn new(size: Size) -> Self {
        Self(size.neighbours().iter().map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect())
    }

    /// The layout with tiles on these cells, and the blank on that one.
    fn layout(&self, cells: u32, blank: u32) -> Layout {
        let (mut region, mut pending) = (1 << blank, 1u32 << blank);
        while pending != 0 {
            let new = self.0[pending.trailing_zeros() as usize] & !(cells | region);
            (region, pending) = (region | new, pending & (pending - 1) | new);
        }
        Layout { cells, region }
    }

    /// Every layout of so many tiles, in order.
    fn layouts(&self, tiles: usize, budget: &Budget) -> Result<BudgetedVec<Layout>, Stop> {
        let (all, mut layouts) = ((1 << self.0.len()) - 1, BudgetedVec::default());
        let sets = std::iter::successors(Some((1 << tiles) - 1), |&set| Some(next_with_as_many_bits(set)));
        for cells in sets.take_while(|&set| set <= all) {
            let mut free: u32 = all & !cells;
            while free != 0 {
                let layout = self.layout(cells, free.trailing_zeros());
                layouts.push(layout, budget)?;
                free &= !layout.region;
            }
        }
        layouts.sort_distinct(budget).map(|()| layouts)
    }
}

/// Gosper's method.
fn next_with_as_many_bits(set: u32) -> u32 {
    let carried = set + (1 << set.trailing_zeros());
    carried | (set ^ carried) >> (set.trailing_zeros() + 2)
}

impl Group {
    fn new(neighbours: &Neighbours, layouts: &[Layout], orders: &[Vec<u8>], budget: &Budget) -> Result<Self, Stop> {
        let (tiles, mut reordered, mut moved) = (orders[0].len(), Vec::new(), Vec::new());
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            for order in orders {
                moved.clone_from(order);
                let tile = moved.remove(from);
                moved.insert(to, tile);
                reordered.push(Distinct::rank(moved.iter().copied()) as u16);
            }
        }
        let move_starts = BudgetedVec::filled(0, 1, budget)?;
        let mut group = Self { orders: orders.len() as u32, moves: BudgetedVec::default(), move_starts, reordered };
        for (turn, layout) in layouts.iter().enumerate() {
            budget.check_at(turn)?;
            for (place, from) in (0..).zip(ones(0, layout.cells.into())) {
                for to in ones(0, (neighbours.0[from as usize] & layout.region).into()) {
                    let next = neighbours.layout(layout.cells ^ 1 << from ^ 1 << to, from as u32);
                    let new_place = (next.cells & ((1 << to) - 1)).count_ones();
                    let first_order = (place * tiles as u32 + new_place) * group.orders;
                    group.moves.push(Move { first_state: group.first_state(layouts, next), first_order }, budget)?;
                }
            }
            group.move_starts.push(group.moves.len() as u32, budget)?;
        }
        Ok(group)
    }

    #[inline(always)]
    fn neighbours(&self, state: u32) -> impl Iterator<Item = u32> {
        let (layout, reordered) = ((state / self.orders) as usize, &self.reordered[(state % self.orders) as usize..]);
        let moves = &self.moves[self.move_starts[layout] as usize..self.move_starts[layout + 1] as usize];
        moves.iter().map(move |one| one.first_state + u32::from(reordered[one.first_order as usize]))
    }

    fn first_state(&self, layouts: &[Layout], layout: Layout) -> u32 {
        layouts.binary_search(&layout).expect("every layout is listed") as u32 * self.orders
    }
}

impl Space for Group {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        self.neighbours(state).for_each(emit);
    }

    fn append_successors(&self, states: &[u32], found: &mut Vec<u32>) {
        states.iter().for_each(|&state| found.extend(self.neighbours(state)));
    }

    fn bound(&self) -> Option<u64> {
        Some((self.move_starts.len() as u64 - 1) * u64::from(self.orders))
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet, VecDeque};

    use super::*;

    /// A 0-1 BFS over the cell of each tile and of the blank.
    fn plain_distances(size: Size, homes: &[u8], blank: u8) -> BTreeMap<usize, u32> {
        let (beside, mut seen, mut least) = (size.neighbours(), BTreeSet::new(), BTreeMap::new());
        let mut queue = VecDeque::from([(homes.to_vec(), blank, 0)]);
        while let Some((cells, blank, moves)) = queue.pop_front() {
            if seen.insert((cells.clone(), blank)) {
                least.entry(cells.iter().rfold(0, |placing, &cell| placing << 5 | usize::from(cell))).or_insert(moves);
                for &next in &beside[usize::from(blank)] {
                    let moved = Vec::from_iter(cells.iter().map(|&cell| if cell == next { blank } else { cell }));
                    if moved == cells {
                        queue.push_front((moved, next, moves));
                    } else {
                        queue.push_back((moved, next, moves + 1));
                    }
                }
            }
        }
        least
    }

    #[test]
    fn the_distances_are_those_of_a_plain_search() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rows, columns, tiles) in [(4, 4, 3), (2, 7, 3), (1, 13, 4), (3, 3, 5), (2, 4, 7), (5, 5, 2), (3, 5, 1)] {
            let (size, mut cells) = (Size { rows, columns }, Vec::from_iter(0..(rows * columns) as u8));
            random.shuffle(&mut cells);
            let (homes, blank) = (&cells[..tiles], cells[tiles]);
            for threads in [1, 3] {
                let (budget, mut found) = (Budget::new().threads(threads), BTreeMap::new());
                distances(size, (homes, blank.into()), 32, &budget, |placing, moves| _ = found.insert(placing, moves))
                    .unwrap();
                assert!(found == plain_distances(size, homes, blank), "{homes:?} on {rows} × {columns}");
            }
        }
    }
}
