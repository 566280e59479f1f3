//! Contracts the corridors of a maze, so that a search takes one step from each junction to the next.
//!
//! A *junction* is a state with other than two neighbours. Each corridor is listed once, with the junctions at its ends,
//! so a way along it is just two places in that list:
//!
//! ```text
//! A . . B . C        list    A . . B  B . C
//!                    place   0 1 2 3  4 5 6
//! ```
//!
//! Dijkstra's method then runs on the junctions, and notes whether its path is the only shortest one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;

const NOWHERE: u32 = u32::MAX;

pub(super) struct Corridors {
    /// In order.
    junctions: BudgetedVec<u32>,
    list: BudgetedVec<u32>,
    /// The place in the list of each state that is inside a corridor.
    places: BudgetedVec<u32>,
    /// Where each corridor begins in the list, and last where the list ends.
    corridor_starts: BudgetedVec<u32>,
    /// The ways out of each junction in turn, and where each one's begin.
    ways: BudgetedVec<Way>,
    way_starts: BudgetedVec<u32>,
    idle_labels: Mutex<Vec<BudgetedVec<Label>>>,
}

/// A walk from one place of the list to another, where it reaches the junction with this number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way {
    from: u32,
    to: u32,
    junction: u32,
}

/// The best way to a junction that a search has found.
#[derive(Clone, Copy)]
struct Label {
    distance: u32,
    /// The junction that the way leaves, or `NOWHERE` for the start.
    parent: u32,
    way: Way,
    is_tied: bool,
}

const UNREACHED: Label =
    Label { distance: u32::MAX, parent: NOWHERE, way: Way { from: 0, to: 0, junction: 0 }, is_tied: false };

/// What a search between two states finds.
pub(super) enum Route {
    /// The distance, and the ways of a shortest route from the goal back to the start.
    Found(u32, Vec<Way>),
    /// The only shortest route was wanted, and there are several or none.
    Tied,
    Unreachable,
}

impl Corridors {
    /// Contracts a graph in which each state has this many neighbours, which `neighbours` lists. It gives `None` if
    /// there would be more than `most` junctions.
    pub fn new(
        degrees: &[u32],
        mut neighbours: impl FnMut(u32, &mut Vec<u32>),
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let is_junction = |&state: &u32| !matches!(degrees[state as usize], 0 | 2);
        let mut junctions = BudgetedVec::collect((0..degrees.len() as u32).filter(is_junction).take(most + 1), budget)?;
        if junctions.len() > most {
            return Ok(None);
        }
        let mut places = BudgetedVec::filled(NOWHERE, degrees.len(), budget)?;
        let (mut list, mut corridor_starts) = (BudgetedVec::default(), BudgetedVec::filled(0, 1, budget)?);
        let (mut doors, mut near) = (Vec::new(), Vec::new());
        let mut list_from = |first: u32, places: &mut [u32]| {
            neighbours(first, &mut doors);
            for &door in &doors {
                let is_inside = |state: u32| degrees[state as usize] == 2 && state != first;
                // A corridor is listed from whichever end comes first.
                let is_listed = if is_inside(door) { places[door as usize] != NOWHERE } else { door < first };
                if is_listed {
                    continue;
                }
                let (mut before, mut state) = (first, door);
                list.push(first, budget)?;
                while is_inside(state) {
                    budget.check_at(list.len())?;
                    places[state as usize] = list.len() as u32;
                    list.push(state, budget)?;
                    neighbours(state, &mut near);
                    (before, state) = (state, near[0] ^ near[1] ^ before);
                }
                list.push(state, budget)?;
                corridor_starts.push(list.len() as u32, budget)?;
            }
            budget.check()
        };
        junctions.iter().try_for_each(|&junction| list_from(junction, &mut places))?;
        // What is left are rings, each of which gets its least state for a junction.
        for state in 0..degrees.len() {
            if degrees[state] == 2 && places[state] == NOWHERE {
                junctions.push(state as u32, budget)?;
                list_from(state as u32, &mut places)?;
            }
        }
        junctions.sort_distinct(budget)?;
        let (ways, way_starts, idle_labels) = Default::default();
        Self { junctions, list, places, corridor_starts, ways, way_starts, idle_labels }.with_ways(budget).map(Some)
    }

    fn with_ways(self, budget: &Budget) -> Result<Self, Stop> {
        let both_ways =
            self.corridor_starts.windows(2).flat_map(|ends| [[ends[0], ends[1] - 1], [ends[1] - 1, ends[0]]]);
        let mut ways = BudgetedVec::collect(
            both_ways.map(|[from, to]| (self.way(to, from).junction, self.way(from, to))),
            budget,
        )?;
        ways.sort_distinct(budget)?;
        let starts =
            (0..=self.junctions.len() as u32).map(|junction| ways.partition_point(|way| way.0 < junction) as u32);
        Ok(Self {
            way_starts: BudgetedVec::collect(starts, budget)?,
            ways: BudgetedVec::collect(ways.iter().map(|way| way.1), budget)?,
            ..self
        })
    }

    fn way(&self, from: u32, to: u32) -> Way {
        Way { from, to, junction: self.junctions.partition_point(|&state| state < self.list[to as usize]) as u32 }
    }

    /// A shortest route between two different states, or the `only` one. `proved` is kept at a lower bound on it.
    pub fn route(&self, ends: [u32; 2], only: bool, proved: &mut u32, budget: &Budget) -> Result<Route, Stop> {
        let idle = lock(&self.idle_labels).pop();
        // The last label is for a goal inside a corridor.
        let mut labels = idle.map_or_else(|| BudgetedVec::filled(UNREACHED, self.junctions.len() + 1, budget), Ok)?;
        let mut reached = BudgetedVec::default();
        let route = self.search(ends, only, &mut labels, &mut reached, proved, budget)?;
        reached.iter().for_each(|&junction| labels[junction as usize] = UNREACHED);
        lock(&self.idle_labels).push(labels);
        Ok(route)
    }

    fn search(
        &self,
        [start, goal]: [u32; 2],
        only: bool,
        labels: &mut [Label],
        reached: &mut BudgetedVec<u32>,
        proved: &mut u32,
        budget: &Budget,
    ) -> Result<Route, Stop> {
        let goal_place = self.places[goal as usize];
        let goal = self.junctions.binary_search(&goal).unwrap_or(self.junctions.len()) as u32;
        let (mut open, mut open_bytes) = (BinaryHeap::new(), Reservation::default());
        let first_ways = self.ways_from(start);
        let (mut parent, mut distance, mut is_tied, mut ways) = (NOWHERE, 0, false, &first_ways[..]);
        // Every route beyond this distance is tied.
        let mut farthest_untied = 0;
        loop {
            for &way in ways {
                let passes_goal = way.from.min(way.to) < goal_place && goal_place < way.from.max(way.to);
                let way = if passes_goal { Way { to: goal_place, junction: goal, ..way } } else { way };
                let (label, distance) = (&mut labels[way.junction as usize], distance + way.from.abs_diff(way.to));
                label.is_tied |= distance == label.distance;
                if distance < label.distance {
                    *label = Label { distance, parent, way, is_tied };
                    farthest_untied = farthest_untied.max(if is_tied { 0 } else { distance });
                    reached.push(way.junction, budget)?;
                    open.push(Reverse(u64::from(distance) << 32 | u64::from(way.junction)));
                }
            }
            let is_current = |&(distance, junction): &(u32, u32)| labels[junction as usize].distance == distance;
            let mut entries = std::iter::from_fn(|| open.pop()).map(|Reverse(key)| ((key >> 32) as u32, key as u32));
            let Some(nearest) = entries.find(is_current) else { return Ok(Route::Unreachable) };
            (distance, parent) = nearest;
            (*proved, is_tied) = (distance, labels[parent as usize].is_tied);
            if only && (distance > farthest_untied || parent == goal && is_tied) {
                return Ok(Route::Tied);
            } else if parent == goal {
                let chain = std::iter::successors(labels.get(goal as usize), |label| labels.get(label.parent as usize));
                return Ok(Route::Found(distance, chain.map(|label| label.way).collect()));
            }
            open_bytes.cover(size_of_val(open.as_slice()) * 2, budget)?;
            budget.count_alone(1)?;
            ways = self.ways_of(parent as usize);
        }
    }

    fn ways_of(&self, junction: usize) -> &[Way] {
        &self.ways[self.way_starts[junction] as usize..self.way_starts[junction + 1] as usize]
    }

    fn ways_from(&self, state: u32) -> Vec<Way> {
        match (self.junctions.binary_search(&state), self.places[state as usize]) {
            (Ok(junction), _) => self.ways_of(junction).to_vec(),
            (_, NOWHERE) => Vec::new(),
            (_, place) => {
                let next = self.corridor_starts.partition_point(|&start| start <= place);
                vec![self.way(place, self.corridor_starts[next - 1]), self.way(place, self.corridor_starts[next] - 1)]
            }
        }
    }

    /// The states of a route after its start.
    pub fn states(&self, ways: &[Way]) -> impl Iterator<Item = u32> {
        let places = |&Way { from, to, .. }: &Way| {
            (1..=from.abs_diff(to)).map(move |step| if from < to { from + step } else { from - step })
        };
        ways.iter().rev().flat_map(places).map(|place| self.list[place as usize])
    }
}
