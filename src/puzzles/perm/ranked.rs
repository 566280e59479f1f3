//! Permutation puzzles numbered without gaps, for a bit vector.
//!
//! A state is a mixed-radix number. Each track gives it two *coordinates*: the order of its pieces, and their twists. A
//! move changes each coordinate without regard to the others, so where there are several, each small one has a table
//! of moves. The 2×2×2 cube is 5,040 orders × 729 twists, and a move is two look-ups. One coordinate may be too large
//! for a table, and is then ranked afresh.

use std::marker::PhantomData;
use std::sync::Arc;

use super::coordinate::{Coordinate, Kind};
use super::group::Group;
use super::lanes::{FEW_LANES, Failing, MOST_LANES, TESTED_LANES, append_moved, test_moved};
use crate::data::permutations::{Cell, Transform};
use crate::kernels::isa::Isa;
use crate::puzzles::ranks::Distinct;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Direction, Reversible, Space, State, Stop};

/// The most bits in a rank.
const MAX_BITS: u32 = 38;
const MAX_TABLES: usize = 6;
const MAX_TABLE_ENTRIES: u64 = 1 << 19;
/// Rows of tables are added so many entries at a time, so a table ends in as many spare ones.
const RUN: usize = 4;

pub(super) struct Ranked<S> {
    group: Arc<Group>,
    /// Some state of the space, which supplies whatever no move changes.
    sample: Vec<Cell>,
    /// The lowest digit, if it has no table, and for each direction and move the sources of its first places.
    large: Option<(Coordinate, [Vec<Vec<u8>>; 2])>,
    /// For each of those, the first place that it changes.
    first_moved: [Vec<usize>; 2],
    tabled: Vec<Tabled>,
    states: u64,
    isa: Isa,
    state: PhantomData<S>,
}

struct Tabled {
    coordinate: Coordinate,
    stride: u64,
    /// For each direction and value, what each move makes of it, times the stride.
    moves: [BudgetedVec<u64>; 2],
}

impl<S: State> Ranked<S> {
    /// The space that holds `sample`, or `None` if it is too large to rank, or the pieces of a track differ in their
    /// number of orientations.
    pub fn new(group: &Arc<Group>, sample: &[Cell], budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some((mut coordinates, states)) = Self::coordinates(group, sample) else { return Ok(None) };
        let needs_table = |coordinate: &Coordinate| matches!(coordinate.kind, Kind::Twists { .. });
        let is_small = |coordinate: &Coordinate| coordinate.size * group.names.len() as u64 <= MAX_TABLE_ENTRIES;
        // A table for the only coordinate would cost as much as the search.
        let is_alone = coordinates.len() == 1;
        let large = coordinates.iter().position(|own| !needs_table(own) && (is_alone || !is_small(own)));
        let large = large.map(|large| coordinates.remove(large));
        if coordinates.len() > MAX_TABLES || !coordinates.iter().all(is_small) {
            return Ok(None);
        }
        let mut stride = large.as_ref().map_or(1, |large| large.size);
        let mut tabled = Vec::new();
        for coordinate in coordinates {
            let table = |way: usize| Self::table(group, &group.turns[way], (&coordinate, stride), sample, budget);
            // An undirected puzzle uses its forward table both ways.
            let moves = [table(0)?, if group.is_undirected { BudgetedVec::default() } else { table(1)? }];
            let size = coordinate.size;
            tabled.push(Tabled { coordinate, stride, moves });
            stride *= size;
        }
        let large = large.map(|large| {
            let sources = group
                .turns
                .each_ref()
                .map(|turns| turns.iter().map(|turn| Self::local_sources(&large, &turn.sources)).collect());
            (large, sources)
        });
        let first_moved = [0, 1].map(|way| {
            let unmoved =
                |sources: &Vec<u8>| (0..).zip(sources).take_while(|&(place, &source)| place == source).count();
            large.iter().flat_map(|(_, sources): &(_, [Vec<_>; 2])| &sources[way]).map(unmoved).collect()
        });
        Ok(Some(Self {
            first_moved,
            group: group.clone(),
            sample: sample.to_vec(),
            large,
            tabled,
            states,
            isa: Isa::of(budget),
            state: PhantomData,
        }))
    }

    /// For each value of a coordinate, what each of the `turns` makes of it, times the stride.
    fn table(
        group: &Group,
        turns: &[Transform],
        (coordinate, stride): (&Coordinate, u64),
        sample: &[Cell],
        budget: &Budget,
    ) -> Result<BudgetedVec<u64>, Stop> {
        let (mut table, mut cells) = (BudgetedVec::default(), sample.to_vec());
        let rows = table.reserve(coordinate.size as usize * turns.len() + RUN, budget)?;
        let moves = Vec::from_iter(turns.iter().map(|turn| Self::local_sources(coordinate, &turn.sources)));
        for value in 0..coordinate.size {
            budget.check_at(value as usize)?;
            if let Kind::Distinct(_, orders) = &coordinate.kind {
                let order = orders.order(value);
                rows.extend(moves.iter().map(|sources| order.rank_after(sources) * stride));
            } else {
                coordinate.write(value, &mut cells);
                rows.extend(turns.iter().map(|turn| coordinate.read(&group.puzzle.apply(&cells, turn)) * stride));
            }
        }
        rows.extend([0; RUN]);
        Ok(table)
    }

    /// `None` for an arrangement that is not in this space.
    pub fn pack(&self, cells: &[Cell]) -> Option<S> {
        let is_inside = self.group.contents(cells) == self.group.contents(&self.sample);
        is_inside
            .then(|| S::from_index(self.digits().map(|(coordinate, stride)| coordinate.read(cells) * stride).sum()))
    }

    pub fn unpack(&self, state: S) -> Vec<Cell> {
        let (rank, mut cells) = (state.to_index(), self.sample.clone());
        self.digits().for_each(|(coordinate, stride)| coordinate.write(rank / stride % coordinate.size, &mut cells));
        cells
    }

    /// The coordinates that have more than one value, and the number of states, if a state of type `S` can rank them.
    fn coordinates(group: &Group, sample: &[Cell]) -> Option<(Vec<Coordinate>, u64)> {
        let mut coordinates = Vec::new();
        for (track, contents) in group.tracks.iter().zip(group.contents(sample)) {
            coordinates
                .extend(Coordinate::of_track(group, track, sample, contents)?.into_iter().filter(|own| own.size > 1));
        }
        let states = coordinates.iter().try_fold(1, |states: u64, own| {
            states.checked_mul(own.size).filter(|&all| all <= 1 << MAX_BITS.min(S::WIDTH))
        })?;
        Some((coordinates, states))
    }

    /// A move's sources, counted within a coordinate's places. None is needed past the last place that moves.
    fn local_sources(coordinate: &Coordinate, sources: &[u16]) -> Vec<u8> {
        let local = |&place: &usize| coordinate.places.partition_point(|&own| own < sources[place].into()) as u8;
        let mut sources: Vec<u8> = coordinate.places.iter().map(local).collect();
        while sources.last().is_some_and(|&last| usize::from(last) + 1 == sources.len()) {
            sources.pop();
        }
        sources
    }

    /// Offers each neighbour to `is_wanted` until it takes one.
    #[inline(always)]
    fn any_neighbour(&self, direction: Direction, state: S, mut is_wanted: impl FnMut(S) -> bool) -> bool {
        let way = if self.group.is_undirected { 0 } else { direction as usize };
        let (count, mut rest) = (self.group.names.len(), state.to_index());
        let mut is_wanted = |rank| is_wanted(S::from_index(rank));
        let mut rows = [&[][..]; MAX_TABLES];
        for (row, tabled) in rows.iter_mut().zip(&self.tabled).rev() {
            let value = if tabled.stride == 1 { rest } else { rest / tabled.stride };
            *row = &tabled.moves[way][value as usize * count..][..count];
            rest -= value * tabled.stride;
        }
        let rows = &rows[..self.tabled.len()];
        let looked_up = |turn: usize| rows.iter().map(|row| row[turn]).sum::<u64>();
        match (&self.large, rows) {
            (None, [low, high]) => low.iter().zip(*high).any(|(low, high)| is_wanted(low + high)),
            (Some((Coordinate { kind: Kind::Distinct(_, orders), .. }, sources)), _) => {
                let order = orders.order(rest);
                sources[way]
                    .iter()
                    .enumerate()
                    .any(|(turn, sources)| is_wanted(order.rank_after(sources) + looked_up(turn)))
            }
            (Some((Coordinate { kind: Kind::Alike(_, orders), .. }, sources)), _) => {
                let order = orders.order(rest);
                let rank = |(sources, &first): (&Vec<u8>, &usize)| orders.rank_after(&order, first, &sources[first..]);
                sources[way]
                    .iter()
                    .zip(&self.first_moved[way])
                    .map(rank)
                    .enumerate()
                    .any(|(turn, rank)| is_wanted(rank + looked_up(turn)))
            }
            _ => (0..count).any(|turn| is_wanted(looked_up(turn))),
        }
    }

    #[inline(always)]
    fn each_neighbour(&self, direction: Direction, state: S, mut emit: impl FnMut(S)) {
        self.any_neighbour(direction, state, |next| {
            emit(next);
            false
        });
    }

    /// The large coordinate's orders and sources, if it is of different pieces and all that there is.
    fn lone_order(&self, direction: Direction) -> Option<(Distinct, &[Vec<u8>])> {
        match &self.large {
            Some((Coordinate { kind: Kind::Distinct(_, orders), .. }, sources)) if self.tabled.is_empty() => {
                Some((*orders, &sources[direction as usize]))
            }
            _ => None,
        }
    }

    /// Where a state is just two tabled coordinates: for each of `states`, what each move makes of the one and the other.
    /// Each row runs on to the end of its table.
    ///
    /// States mostly come in order, so the high coordinate seldom changes, and is then found without a division.
    #[inline(always)]
    fn pairs_of_rows(&self, direction: Direction, states: &[S]) -> Option<impl Iterator<Item = (&[u64], &[u64])>> {
        let (None, [low, high]) = (&self.large, &self.tabled[..]) else { return None };
        let (way, count) = (if self.group.is_undirected { 0 } else { direction as usize }, self.group.names.len());
        let (lows, highs, stride) = (&low.moves[way][..], &high.moves[way][..], high.stride);
        let mut value = 0;
        Some(states.iter().map(move |state| {
            if state.to_index().wrapping_sub(value * stride) >= stride {
                value = state.to_index() / stride;
            }
            let rest = (state.to_index() - value * stride) as usize;
            (&lows[rest * count..], &highs[value as usize * count..])
        }))
    }

    fn append_neighbours(&self, direction: Direction, states: &[S], found: &mut Vec<S>) {
        if let Some(rows) = self.pairs_of_rows(direction, states) {
            let (count, mut end) = (self.group.names.len(), found.len());
            found.resize(end + states.len() * count + RUN, S::EMPTY);
            let (runs, all) = (count.div_ceil(RUN), &mut found[..]);
            for (low, high) in rows {
                let [low, high] = [low, high].map(|row| &row.as_chunks::<RUN>().0[..runs]);
                // The last run passes the end of the row, and the next state writes over that.
                for ((out, low), high) in all[end..].as_chunks_mut::<RUN>().0[..runs].iter_mut().zip(low).zip(high) {
                    *out = std::array::from_fn(|turn| S::from_index(low[turn] + high[turn]));
                }
                end += count;
            }
            return found.truncate(end);
        }
        match (self.lone_order(direction), states.len()) {
            (Some(moves), MOST_LANES..) => append_moved::<MOST_LANES, _>(self.isa, moves, states, found),
            (Some(moves), count) if count >= FEW_LANES / 4 => {
                append_moved::<FEW_LANES, _>(self.isa, moves, states, found)
            }
            _ => states.iter().for_each(|&state| self.each_neighbour(direction, state, |next| found.push(next))),
        }
    }

    /// Each coordinate with its stride.
    fn digits(&self) -> impl Iterator<Item = (&Coordinate, u64)> {
        self.large
            .iter()
            .map(|(large, _)| (large, 1))
            .chain(self.tabled.iter().map(|own| (&own.coordinate, own.stride)))
    }
}

impl<S: State> Space for Ranked<S> {
    type State = S;

    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.each_neighbour(Direction::Forward, state, emit);
    }

    fn append_successors(&self, states: &[S], found: &mut Vec<S>) {
        self.append_neighbours(Direction::Forward, states, found);
    }

    #[inline]
    fn contains(&self, state: S) -> bool {
        state.to_index() < self.states
    }

    fn bound(&self) -> Option<u64> {
        Some(self.states)
    }

    fn is_undirected(&self) -> bool {
        self.group.is_undirected
    }

    fn is_gapless(&self) -> bool {
        true
    }
}

impl<S: State> Reversible for Ranked<S> {
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.each_neighbour(Direction::Backward, state, emit);
    }

    fn append_predecessors(&self, states: &[S], found: &mut Vec<S>) {
        self.append_neighbours(Direction::Backward, states, found);
    }

    #[inline]
    fn test_predecessors(&self, states: &[S], test: impl Fn(S) -> bool, mut report: impl FnMut(S, bool)) {
        if let Some(mut rows) = self.pairs_of_rows(Direction::Backward, states) {
            let (count, mut own) = (self.group.names.len(), [(&[][..], &[][..]); TESTED_LANES]);
            for batch in states.chunks(TESTED_LANES) {
                own.iter_mut().zip(&mut rows).for_each(|(own, rows)| *own = rows);
                let mut failing = Failing::all(batch);
                (0..count).all(|turn| failing.try_each(|at| test(S::from_index(own[at].0[turn] + own[at].1[turn]))));
                failing.report(batch, &mut report);
            }
        } else if let Some(moves) = self.lone_order(Direction::Backward) {
            test_moved(self.isa, moves, states, test, report);
        } else {
            states.iter().for_each(|&state| report(state, self.any_neighbour(Direction::Backward, state, &test)));
        }
    }
}
