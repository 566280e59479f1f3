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

use crate::runtime::budget::Budget;
use crate::runtime::pool::Pool;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::best_first::BestFirst;
use crate::search::outcome::Outcome;
use crate::search::queue::Queue;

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
    idle: Pool<Buffers>,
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

#[derive(Default)]
struct Buffers {
    /// The last is for a goal inside a corridor.
    labels: BudgetedVec<Label>,
    reached: BudgetedVec<u32>,
    open: Queue<u32, u32>,
}

/// What a search between two states finds.
pub(super) enum Through {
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
        let (ways, way_starts, idle) = Default::default();
        Self { junctions, list, places, corridor_starts, ways, way_starts, idle }.with_ways(budget).map(Some)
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

    /// A shortest route between two different states, or the `only` one.
    pub fn route(&self, ends: [u32; 2], only: bool, budget: &Budget) -> Result<Through, Stop> {
        let mut buffers = self.idle.take().unwrap_or_default();
        buffers.labels.resize(self.junctions.len() + 1, UNREACHED, budget)?;
        buffers.open.reset(0);
        let goal_place = self.places[ends[1] as usize];
        let goal = self.junctions.binary_search(&ends[1]).unwrap_or(self.junctions.len()) as u32;
        let mut search = Search { corridors: self, buffers, goal, goal_place, only, farthest_untied: 0, budget };
        search.follow(&self.ways_from(ends[0]), NOWHERE, 0, false)?;
        let route = search.run()?.and_then(Outcome::found).unwrap_or(Through::Unreachable);
        let Buffers { labels, reached, .. } = &mut search.buffers;
        reached.as_vec_mut().drain(..).for_each(|junction| labels[junction as usize] = UNREACHED);
        self.idle.put_back(search.buffers);
        Ok(route)
    }

    pub fn bytes(&self) -> usize {
        let numbers = [&self.junctions, &self.list, &self.places, &self.corridor_starts, &self.way_starts];
        numbers.iter().map(|numbers| size_of_val(&numbers[..])).sum::<usize>() + size_of_val(&self.ways[..])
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

struct Search<'a> {
    corridors: &'a Corridors,
    buffers: Buffers,
    goal: u32,
    goal_place: u32,
    only: bool,
    /// Every route beyond this distance is tied.
    farthest_untied: u32,
    budget: &'a Budget<'a>,
}

impl Search<'_> {
    /// Follows the ways out of `parent`, which is so far from the start.
    #[inline(always)]
    fn follow(&mut self, ways: &[Way], parent: u32, distance: u32, is_tied: bool) -> Result<(), Stop> {
        let Buffers { labels, reached, open } = &mut self.buffers;
        for &way in ways {
            let passes_goal = way.from.min(way.to) < self.goal_place && self.goal_place < way.from.max(way.to);
            let way = if passes_goal { Way { to: self.goal_place, junction: self.goal, ..way } } else { way };
            let (label, distance) = (&mut labels[way.junction as usize], distance + way.from.abs_diff(way.to));
            label.is_tied |= distance == label.distance;
            if distance < label.distance {
                *label = Label { distance, parent, way, is_tied };
                self.farthest_untied = self.farthest_untied.max(if is_tied { 0 } else { distance });
                reached.push(way.junction, self.budget)?;
                open.push(distance, way.junction, self.budget)?;
            }
        }
        Ok(())
    }
}

impl BestFirst for Search<'_> {
    type Key = u32;
    type Found = Through;
    type Error = Stop;

    fn least(&mut self) -> Result<Option<u32>, Stop> {
        self.buffers.open.least(self.budget)
    }

    fn must_pause(&mut self) -> bool {
        false
    }

    fn prove(&mut self, _: u32) -> Result<(), Stop> {
        Ok(())
    }

    #[inline(always)]
    fn take(&mut self, distance: u32) -> Result<Option<Through>, Stop> {
        let (junction, labels) = (self.buffers.open.pop(), &self.buffers.labels);
        let label = &labels[junction as usize];
        if label.distance != distance {
            return Ok(None);
        } else if self.only && (distance > self.farthest_untied || junction == self.goal && label.is_tied) {
            return Ok(Some(Through::Tied));
        } else if junction == self.goal {
            let chain = std::iter::successors(Some(label), |label| labels.get(label.parent as usize));
            return Ok(Some(Through::Found(distance, chain.map(|label| label.way).collect())));
        }
        self.budget.count_alone(1)?;
        self.follow(self.corridors.ways_of(junction as usize), junction, distance, label.is_tied).map(|()| None)
    }
}
