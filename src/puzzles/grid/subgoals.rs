//! The index of a map on which every cell costs the same: a subgoal graph (Uras, Koenig and Hernández, 2013), contracted.
//!
//! A *subgoal* is a cell at the corner of a wall, where [jump point search](super::jump_points) could turn. A *ray* goes
//! diagonally and then straight, up to the first subgoal. So some shortest path is a chain of rays:
//!
//! ```text
//! S . . . # . .
//! . ↘ . . # . G        the rays from S to a, from a to b, and from G back to b
//! . . ↘ . # ↗ .
//! . . . a → b .
//! ```
//!
//! Two subgoals are joined if a ray leads from each to the other. If only one does, a shortest path the other way passes a
//! third subgoal. A route follows the rays of its two ends, and leaves the rest to a hierarchy.
//!
//! That holds while a diagonal step costs between one and two straight ones, and so at both limits. Four steps are the
//! upper limit: a diagonal step stands for two straight ones, and needs both cells beside it open.
//!
//! What builds the index is `#[inline]`, so that it is compiled only for a program that asks for one.

use crossbeam_utils::CachePadded;

use super::jump_points::{Length, add, cells_back};
use super::lines::{Lines, Point, point, position};
use super::space::Grid;
use super::steps::Steps;
use crate::runtime::forced::Ran;
use crate::runtime::lists::Lists;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::space::units::Total;
use crate::{
    AnyHierarchy, Budget, BuiltIndex, Cells, Corners, Index, IndexJob, NoIndex, Route, Stop, Weighted, new_hierarchy,
};

const STRAIGHT: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Point; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

#[derive(Clone, Copy)]
struct Rules {
    corners: Corners,
    has_four_steps: bool,
    /// The totals of a straight and of a diagonal step.
    steps: [Total; 2],
}

struct Subgoals {
    rules: Rules,
    /// The open cells, and those of them that are no subgoal.
    open: Lines,
    plain: Lines,
    /// The subgoals are numbered in the order of their cells. For each tile, the number of its first.
    marked: Cells,
    firsts: BudgetedVec<u32>,
    points: BudgetedVec<Point>,
    _reservation: Reservation,
}

struct SubgoalIndex {
    subgoals: Subgoals,
    hierarchy: Box<dyn AnyHierarchy>,
}

/// The index, if the map has four or eight steps, its `least` and `most` weight are alike, and only walls are in the way.
#[inline]
pub(super) fn index(
    grid: &Grid,
    [least, most]: [u64; 2],
    job: &IndexJob<u32>,
) -> Option<Result<BuiltIndex<u32>, Stop>> {
    let (plane, units) = (&grid.plane, grid.units());
    let has_four_steps = plane.is_orthogonal();
    let is_plain = (has_four_steps || plane.steps() == Steps::eight().offsets())
        && !plane.wraps()
        && !grid.has_water()
        && plane.hexagons.is_none();
    let straight = if job.by_cost { units.add(0, least) } else { 1 };
    let is_uniform = !job.by_cost || least == most && units.is_exact() && (1..1 << 88).contains(&straight);
    if !is_plain || !is_uniform || job.is_dead.is_some() {
        return None;
    }
    let diagonal = match has_four_steps {
        true => 2 * straight,
        false if job.by_cost && grid.is_octile => units.add(0, units.diagonal(least)),
        false => straight,
    };
    let corners = if has_four_steps { Corners::Clear } else { plane.corners };
    Some(BuiltIndex::new(SubgoalIndex::new(
        grid.cells(),
        Rules { corners, has_four_steps, steps: [straight, diagonal] },
        job,
    )))
}

impl Rules {
    fn total(&self, from: Point, to: Point) -> Total {
        let Length { straight, diagonal } = Length::between(from, to);
        self.steps[0] * Total::from(straight) + self.steps[1] * Total::from(diagonal)
    }

    fn is_subgoal(&self, open: &Lines, at: Point) -> bool {
        let is_open = |step: Point| open.is_open(add(at, step));
        if self.corners == Corners::Clear {
            return DIAGONAL.iter().any(|&step| !is_open(step) && is_open((step.0, 0)) && is_open((0, step.1)));
        }
        DIAGONAL.iter().any(|&step| is_open(step) && !(is_open((step.0, 0)) && is_open((0, step.1))))
    }
}

impl Subgoals {
    #[inline]
    fn new(cells: &Cells, rules: Rules, budget: &Budget) -> Result<Self, Stop> {
        let _reservation = Reservation::new(2 * size_of_val(&cells.open[..]), budget)?;
        let (open, mut marked, mut plain) = (Lines::new(cells, budget)?, cells.clone(), cells.clone());
        let point_of = |cell: u64| point(cells.place(cell as u32));
        budget.fill(&mut marked.open, |tile| {
            let subgoals = ones(tile, cells.open[tile]).filter(|&cell| rules.is_subgoal(&open, point_of(cell)));
            subgoals.fold(0, |bits, cell| bits | 1 << (cell % 64))
        })?;
        let (mut firsts, mut points) = (BudgetedVec::default(), BudgetedVec::default());
        for (tile, &bits) in marked.open.iter().enumerate() {
            plain.open[tile] &= !bits;
            firsts.push(points.len() as u32, budget)?;
            points.reserve(64, budget)?.extend(ones(tile, bits).map(point_of));
        }
        Ok(Self { rules, open, plain: Lines::new(&plain, budget)?, marked, firsts, points, _reservation })
    }

    fn cell(&self, at: Point) -> u32 {
        self.marked.number(position(at).0, position(at).1)
    }

    fn number(&self, subgoal: Point) -> u32 {
        let cell = self.cell(subgoal) as usize;
        self.firsts[cell / 64] + (self.marked.open[cell / 64] & ((1 << (cell % 64)) - 1)).count_ones()
    }

    fn can_step(&self, from: Point, (down, right): Point) -> bool {
        let is_open = |step: Point| u32::from(self.open.is_open(add(from, step)));
        is_open((down, right)) == 1 && is_open((down, 0)) + is_open((0, right)) >= self.rules.corners as u32
    }

    /// Emits the subgoal at the end of each ray from a cell.
    fn rays(&self, from: Point, mut emit: impl FnMut(Point)) {
        let mut end_in = |at: Point| self.open.is_open(at).then(|| emit(at));
        for step in STRAIGHT {
            end_in(self.plain.first_closed(from, step));
        }
        for step in DIAGONAL {
            let mut at = from;
            while self.can_step(at, step) {
                at = add(at, step);
                if !self.plain.is_open(at) {
                    end_in(at);
                    break;
                }
                end_in(self.plain.first_closed(at, (step.0, 0)));
                end_in(self.plain.first_closed(at, (0, step.1)));
            }
        }
    }

    /// Can a walker go from one cell to the other, straight and then diagonally?
    fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let mut steps = cells_back(from, to).zip(cells_back(from, to).skip(1).chain([to]));
        from == to || steps.all(|(at, next)| self.can_step(at, (next.0 - at.0, next.1 - at.1)))
    }

    #[inline]
    fn edges(&self, budget: &Budget) -> Result<Lists<(u32, ())>, Stop> {
        let (count, workers) =
            (self.points.len(), &mut budget.workers::<CachePadded<Vec<u32>>>(self.points.len() > 1024));
        let reached = Lists::build(count, workers, budget, |found, own, list| {
            found.clear();
            self.rays(self.points[own], |subgoal| found.push(self.number(subgoal)));
            found.sort_unstable();
            list.extend(found, budget)
        })?;
        Lists::build(count, workers, budget, |_, own, list| {
            let is_mutual = |other: &&u32| reached.of(**other).binary_search(&(own as u32)).is_ok();
            reached.of(own as u32).iter().filter(is_mutual).try_for_each(|&other| list.push((other, ()), budget))
        })
    }

    /// The subgoals that a route may begin or end with, each with its distance from that end.
    fn near(&self, end: Point) -> Vec<(u32, Total)> {
        let mut near = Vec::with_capacity(32);
        let mut add = |subgoal| near.push((self.number(subgoal), self.rules.total(end, subgoal)));
        if self.plain.is_open(end) {
            self.rays(end, add)
        } else {
            add(end)
        }
        near
    }

    /// Appends the cells from `from` up to `to`, without that: straight, and then diagonally.
    fn walk(&self, from: Point, to: Point, path: &mut BudgetedVec<u32>, budget: &Budget) -> Result<(), Stop> {
        let next_cells = cells_back(from, to).skip(1).chain([to]);
        for (at, next) in cells_back(from, to).zip(next_cells).take_while(|_| from != to) {
            path.push(self.cell(at), budget)?;
            if self.rules.has_four_steps && at.0 != next.0 && at.1 != next.1 {
                path.push(self.cell((next.0, at.1)), budget)?;
            }
        }
        Ok(())
    }
}

impl SubgoalIndex {
    #[inline]
    fn new(cells: &Cells, rules: Rules, job: &IndexJob<u32>) -> Result<Self, NoIndex> {
        let subgoals = Subgoals::new(cells, rules, job.means.budget)?;
        let length = |from: u32, (to, ())| rules.total(subgoals.points[from as usize], subgoals.points[to as usize]);
        let farthest = rules.total(point((0, 0)), point(cells.size()));
        Ok(Self { hierarchy: new_hierarchy(subgoals.edges(job.means.budget)?, length, farthest, job.means)?, subgoals })
    }
}

impl Index<u32> for SubgoalIndex {
    fn route(&self, ends: [u32; 2], path: Option<&mut BudgetedVec<u32>>, budget: &Budget) -> Result<Route, Stop> {
        budget.forced().note(Ran::Subgoals);
        let (map, mut turns) = (&self.subgoals, BudgetedVec::default());
        let [start, goal] = ends.map(|end| point(map.marked.place(end)));
        let length = if map.is_in_sight(goal, start) {
            Some(map.rules.total(start, goal))
        } else {
            self.hierarchy.route([&map.near(start), &map.near(goal)], path.is_some().then_some(&mut turns), budget)?
        };
        if let Some(path) = path.filter(|_| length.is_some()) {
            // A ray can be walked only from its end, so the first is turned round.
            let mut turns = turns.iter().map(|&subgoal| map.points[subgoal as usize]).chain([goal]);
            let mut at = turns.next().unwrap_or(goal);
            path.clear();
            map.walk(at, start, path, budget)?;
            path.push(ends[0], budget)?;
            path.reverse();
            for next in turns {
                path.as_vec_mut().pop();
                map.walk(std::mem::replace(&mut at, next), next, path, budget)?;
                path.push(map.cell(next), budget)?;
            }
        }
        Ok(length.into())
    }

    fn bytes(&self) -> usize {
        let Subgoals { marked, firsts, points, .. } = &self.subgoals;
        // Each of the two sets of lines has four views.
        9 * size_of_val(&marked.open[..]) + size_of_val(&firsts[..]) + size_of_val(&points[..]) + self.hierarchy.bytes()
    }
}
