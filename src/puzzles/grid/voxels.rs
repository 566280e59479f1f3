//! Maps of three dimensions.

use std::fmt;

use crate::data::{PuzzleError, Weights, push_number, quoted, refuse};
use crate::puzzles::notation::Notation;
use crate::space::bits::{has_bit, ones};
use crate::space::lattice::Lattice;
use crate::{
    Cost, Direction, Fingerprint, Fingerprinted, LowerBound, Map, Reversible, Solution, Space, Strategy, Task, Units,
    Weighted,
};

/// A layer, a row and a column.
type Place = [u32; 3];

/// A map of cubes, in which a move is a step to an open one.
///
/// Make a state with [`voxel`](Self::voxel), and read one with [`position`](Self::position). As text it is
/// `LAYER,ROW,COL`, and a move is its change in each.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::Voxels;
///
/// let mut cave = Voxels::new([3, 3, 3], |place| place == [1, 1, 1])?.with_neighbours(26)?;
/// let (start, goal) = (cave.voxel([0, 0, 0]).unwrap(), cave.voxel([2, 2, 2]).unwrap());
/// assert_eq!(Search::new(&cave).distance(start, goal).found(), Some(3));
///
/// cave.set_wall([1, 1, 1], false)?;
/// assert_eq!(Search::new(&cave).distance(start, goal).found(), Some(2));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Voxels {
    size: Place,
    /// What a layer and a row add to a voxel's number. A border of walls surrounds the map, so no step needs a check.
    strides: [u32; 2],
    open: Vec<u64>,
    /// Each step, and what it adds to a number.
    steps: Vec<([i32; 3], i32)>,
    /// The most axes along which a step may go.
    axes: u32,
    /// By number, if any cost was given. No open voxel has a weight outside the range.
    weights: Option<Weights>,
    range: [u64; 2],
}

impl Voxels {
    /// The most voxels, with a border around them.
    pub const MAX: u64 = 1 << 30;

    /// A map of so many layers, rows and columns, whose voxel in each place `is_wall` or not. Each has 6 neighbours.
    ///
    /// # Errors
    /// If a side is 0, or there are more voxels than [`MAX`](Self::MAX).
    pub fn new(size: [u32; 3], mut is_wall: impl FnMut([u32; 3]) -> bool) -> Result<Self, PuzzleError> {
        let bound = size.iter().fold(1u64, |all, &side| all.saturating_mul(u64::from(side) + 2));
        let [layers, rows, columns] = size;
        if size.contains(&0) || bound > Self::MAX {
            refuse!("a map has 1 to {} voxels, not {layers} × {rows} × {columns}", Self::MAX);
        }
        let (strides, open) = ([(rows + 2) * (columns + 2), columns + 2], vec![0; bound.div_ceil(64) as usize]);
        let mut voxels = Self { size, strides, open, steps: Vec::new(), axes: 1, weights: None, range: [1; 2] };
        for place in places(size) {
            let number = voxels.number(place) as usize;
            voxels.open[number / 64] |= u64::from(!is_wall(place)) << (number % 64);
        }
        voxels.with_neighbours(6)
    }

    /// Joins each voxel to the 6 that share a face with it, the 18 that share an edge, or the 26 that share a corner. A
    /// diagonal step needs only its ends open.
    ///
    /// # Errors
    /// For any other number.
    pub fn with_neighbours(self, neighbours: u32) -> Result<Self, PuzzleError> {
        let Some(axes) = [6, 18, 26].iter().position(|&own| own == neighbours).map(|place| place as u32 + 1) else {
            refuse!("a voxel has 6, 18 or 26 neighbours, not {neighbours}");
        };
        let steps = places([3; 3]).map(|place| place.map(|along| along as i32 - 1));
        let steps = steps.filter(|step| (1..=axes).contains(&step.iter().map(|along| along.unsigned_abs()).sum()));
        let addition =
            |[up, down, right]: [i32; 3]| up * self.strides[0] as i32 + down * self.strides[1] as i32 + right;
        Ok(Self { steps: steps.map(|step| (step, addition(step))).collect(), axes, ..self })
    }

    /// Gives each voxel a cost, which is that of every move into it.
    ///
    /// # Errors
    /// If a cost is too large to be kept exactly.
    pub fn with_costs<C: Into<Cost>>(self, cost: impl FnMut([u32; 3]) -> C) -> Result<Self, PuzzleError> {
        let weights = Weights::collect(places(self.size).map(cost))?;
        Ok(self.with_weights(weights))
    }

    /// `weights` has those of the voxels, row by row.
    pub(super) fn with_weights(mut self, weights: Weights) -> Self {
        let ([layers, rows, columns], bound) = (self.size, self.open.len() * 64);
        let runs = (0..).zip(places([layers, rows, 1]));
        let runs = runs.map(|(row, first)| (row * columns as usize, self.number(first) as usize, columns as usize));
        self.weights = Some(weights.rearranged(bound, runs));
        self.find_range();
        self
    }

    /// The layers, rows and columns.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The state of a voxel, open or not, if it is inside the map.
    #[inline]
    pub fn voxel(&self, place: [u32; 3]) -> Option<u32> {
        place.iter().zip(self.size).all(|(&along, side)| along < side).then(|| self.number(place))
    }

    /// The layer, row and column of a state, if it is a voxel.
    #[inline]
    pub fn position(&self, state: u32) -> Option<[u32; 3]> {
        Some(self.place(state)).filter(|&place| self.voxel(place).is_some())
    }

    /// Makes a voxel a wall or opens it, in constant time.
    ///
    /// # Errors
    /// If it is outside the map.
    pub fn set_wall(&mut self, place: [u32; 3], is_wall: bool) -> Result<(), PuzzleError> {
        let number = self.inside(place)?;
        let word = &mut self.open[number as usize / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(!is_wall) << (number % 64);
        self.widen_range(number);
        Ok(())
    }

    /// Changes what a voxel costs, as [`Grid::set_cost`](super::Grid::set_cost) does.
    ///
    /// # Errors
    /// If it is outside the map, or the cost is too large to be kept exactly.
    pub fn set_cost(&mut self, place: [u32; 3], cost: impl Into<Cost>) -> Result<(), PuzzleError> {
        let (number, units) = (self.inside(place)?, self.units());
        let ones = || Weights::collect(std::iter::repeat_n(1, self.open.len() * 64)).expect("1 is small");
        self.weights.get_or_insert_with(ones).set(number as usize, cost.into())?;
        if self.units() == units {
            self.widen_range(number)
        } else {
            self.find_range()
        }
        Ok(())
    }

    fn inside(&self, place @ [layer, row, column]: Place) -> Result<u32, PuzzleError> {
        let [layers, rows, columns] = self.size.map(|side| side - 1);
        let outside = || {
            format!(
                "{layer},{row},{column} is outside the map, whose voxels run from 0,0,0 to {layers},{rows},{columns}"
            )
        };
        Ok(self.voxel(place).ok_or_else(outside)?)
    }

    #[inline(always)]
    fn number(&self, [layer, row, column]: Place) -> u32 {
        (layer + 1) * self.strides[0] + (row + 1) * self.strides[1] + column + 1
    }

    #[inline(always)]
    fn weight(&self, voxel: u32) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.get(voxel as usize))
    }

    fn widen_range(&mut self, voxel: u32) {
        if self.contains(voxel) {
            self.range = [self.range[0].min(self.weight(voxel)), self.range[1].max(self.weight(voxel))];
        }
    }

    fn find_range(&mut self) {
        let open = self.open.iter().enumerate().flat_map(|(word, &bits)| ones(word, bits));
        self.range = self.weights.as_ref().map_or([1; 2], |weights| weights.range(open.map(|voxel| voxel as usize)));
    }

    /// A bit for each step from `voxel` to an open one that passes `test`. Walls are hard to predict, so none takes a branch.
    #[inline(always)]
    fn open_steps(&self, voxel: u32, test: impl Fn(u32) -> bool) -> u64 {
        self.steps.iter().rfold(0, |open, &(_, addition)| {
            let to = voxel.wrapping_add_signed(addition);
            open << 1 | self.open[to as usize / 64] >> (to % 64) & u64::from(test(to))
        })
    }
}

/// Layer by layer, and row by row.
fn places([layers, rows, columns]: Place) -> impl Iterator<Item = Place> {
    (0..layers)
        .flat_map(move |layer| (0..rows).flat_map(move |row| (0..columns).map(move |column| [layer, row, column])))
}

impl Space for Voxels {
    type State = u32;

    #[inline]
    fn successors(&self, voxel: u32, mut emit: impl FnMut(u32)) {
        for step in ones(0, self.open_steps(voxel, |_| true)) {
            emit(voxel.wrapping_add_signed(self.steps[step as usize].1));
        }
    }

    fn contains(&self, voxel: u32) -> bool {
        has_bit(&self.open, voxel.into())
    }

    fn can_leave(&self, voxel: u32) -> bool {
        self.contains(voxel)
    }

    fn bound(&self) -> Option<u64> {
        Some(self.open.len() as u64 * 64)
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn is_gapless(&self) -> bool {
        true
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(self.steps.len())
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = u32>> {
        self.weights.as_ref().map(|_| self)
    }

    fn as_lower_bound(&self) -> Option<&impl LowerBound<State = u32>> {
        Some(self)
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = u32> + Reversible)> {
        Some(self)
    }
}

impl Reversible for Voxels {
    #[inline]
    fn predecessors(&self, voxel: u32, emit: impl FnMut(u32)) {
        self.successors(voxel, emit);
    }
}

impl LowerBound for Voxels {
    #[inline(always)]
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        self.steps_apart(&self.place(from), &self.place(to))[0]
    }

    /// It goes along the axes in which the two are farthest apart.
    #[inline]
    fn step_nearer(&self, voxel: u32, target: u32, _: Direction) -> Option<u32> {
        let (from, to, strides) = (self.place(voxel), self.place(target), [self.strides[0], self.strides[1], 1]);
        let apart = [0, 1, 2].map(|axis| (from[axis].abs_diff(to[axis]), axis));
        let is_taken = |&axis: &usize| (apart.iter().filter(|&&other| other > apart[axis]).count() as u32) < self.axes;
        let addition =
            (0..3).filter(is_taken).map(|axis| to[axis].cmp(&from[axis]) as i32 * strides[axis] as i32).sum();
        Some(voxel.wrapping_add_signed(addition)).filter(|&next| next != voxel && self.contains(next))
    }
}

/// On a map that was given no costs, each move costs 1.
impl Weighted for Voxels {
    type Weight = u64;

    #[inline]
    fn weighted_successors(&self, voxel: u32, mut emit: impl FnMut(u32, u64)) {
        self.successors(voxel, |next| emit(next, self.weight(next)));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    #[inline]
    fn weighted_predecessors(&self, voxel: u32, mut emit: impl FnMut(u32, u64)) {
        self.successors(voxel, |before| emit(before, self.weight(voxel)));
    }

    fn units(&self) -> Units {
        self.weights.as_ref().map_or(Units::WHOLE, Weights::units)
    }
}

impl Lattice for Voxels {
    type Place = Place;

    #[inline(always)]
    fn place(&self, voxel: u32) -> Place {
        let (layer, rest) = (voxel / self.strides[0], voxel % self.strides[0]);
        [layer, rest / self.strides[1], rest % self.strides[1]].map(|along| along.wrapping_sub(1))
    }

    #[inline(always)]
    fn steps_apart(&self, from: &Place, to: &Place) -> [u32; 2] {
        let [up, down, right] = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]));
        let (longest, sum) = (up.max(down).max(right), up + down + right);
        [[sum, longest.max(sum.div_ceil(2)), longest][self.axes as usize - 1], 0]
    }

    fn weight_range(&self) -> [u64; 2] {
        self.range
    }

    #[inline(always)]
    fn weight_into(&self, voxel: u32) -> u64 {
        self.weight(voxel)
    }

    #[inline(always)]
    fn steps_into(&self, voxel: u32, test: impl Fn(u32, bool) -> bool) -> u64 {
        self.open_steps(voxel, |before| test(before, false))
    }

    #[inline(always)]
    fn step_into(&self, voxel: u32) -> impl Fn(usize) -> (u32, Place, bool) {
        let place = self.place(voxel);
        #[inline(always)]
        move |number| {
            let (step, addition) = self.steps[number];
            (
                voxel.wrapping_add_signed(addition),
                [0, 1, 2].map(|axis| place[axis].wrapping_add_signed(step[axis])),
                false,
            )
        }
    }

    fn without_walls(&self) -> Self {
        let open = Self::new(self.size, |_| false).expect("the size is allowed");
        Self { steps: self.steps.clone(), axes: self.axes, ..open }
    }

    fn has_exact_bound(&self) -> bool {
        true
    }
}

// Being inline, these are compiled only for a program that searches voxels.
impl Strategy for Voxels {
    #[inline]
    fn solve(&self, task: Task<'_, u32>) -> Solution {
        task.guided(self)
    }

    #[inline]
    fn solve_by_cost(&self, task: Task<'_, u32>) -> Solution {
        task.route(self, || true)
    }

    #[inline]
    fn as_map(&self) -> Option<Map<'_, u32>> {
        Some(Map::new(self))
    }
}

impl Notation for Voxels {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
        let parts =
            if inner.contains(',') { Vec::from_iter(inner.split(',')) } else { inner.split_whitespace().collect() };
        let numbers = parts.iter().map(|part| part.trim().parse().ok()).collect::<Option<Vec<u32>>>();
        let Some(place) = numbers.and_then(|numbers| Place::try_from(numbers).ok()) else {
            refuse!("{} is not a voxel: write LAYER,ROW,COL, each from 0", quoted(text));
        };
        self.inside(place).map(Some)
    }

    fn write(&self, voxel: u32, out: &mut String) {
        for (before, along) in ["", ",", ","].into_iter().zip(self.place(voxel)) {
            out.push_str(before);
            push_number(out, along.into());
        }
    }

    fn write_part(&self, axis: usize, along: u32, out: &mut String) -> bool {
        super::notation::write_coordinate(&self.size, axis, along, out)
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        let (step, _) =
            self.steps.iter().find(|step| from.wrapping_add_signed(step.1) == to).expect("a move is a step");
        out.push_str(&step.map(|along| ["-1", "0", "1"][(along + 1) as usize]).join(","));
    }
}

impl Fingerprinted for Voxels {
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new("voxels")
            .and_numbers(self.size)
            .and_numbers([self.axes])
            .and_numbers(self.open.iter().copied())
    }
}

impl fmt::Debug for Voxels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Voxels")
            .field("size", &self.size)
            .field("neighbours", &self.steps.len())
            .finish_non_exhaustive()
    }
}
