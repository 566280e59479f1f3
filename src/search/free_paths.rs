//! Counts the shortest paths between independent dials by formula, and lists them.
//!
//! With no dead states, a shortest path interleaves the turns of each dial. So the paths number a multinomial
//! coefficient, doubled for each dial whose two ways round are equally short. Call them the *free* paths. From those are
//! taken the ones that meet a dead state, sorted by the last that they meet. If any are left, they are the shortest paths.

use num_bigint::BigUint;

use super::bfs::{Goal, Problem};
use super::count::BigCount;
use super::long_arithmetic::product;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::dial_space::DialSpace;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::rules::LowerBound;
use crate::space::state::State;
use crate::space::structure::Structure;
use crate::space::units::Total;

/// The formula is not tried on longer paths, since it needs every prime up to their length.
const LONGEST: u64 = 1 << 24;

pub(crate) struct FreePaths<S> {
    dials: Dials,
    /// In order. Each begins a path.
    starts: Vec<S>,
    /// The goals, and then the dead states that lie on a free path, nearest to the goals first.
    ends: Vec<End>,
    /// The positions of the dials in each of `ends`.
    positions: BudgetedVec<u32>,
    goals: usize,
    primes: Vec<u32>,
    pub distance: u32,
    pub count: BigCount,
    reservation: Reservation,
}

struct End {
    /// The free distance to the nearest goal.
    left: u64,
    /// The free paths from here to a goal that meet no dead state after this one.
    onward: BigUint,
}

impl<S: State> FreePaths<S> {
    /// The dials of a problem that the formula applies to.
    pub fn dials_of<'a>(problem: &Problem<'a, S>) -> Option<&'a Dials> {
        let Some(Structure::Dials(dials)) = problem.graph.properties.structure else { return None };
        (dials.are_independent && problem.graph.dead.rules().is_none() && problem.has_open_ends()).then_some(dials)
    }

    /// Returns `None` if the dead states block every free path.
    pub fn find(dials: &Dials, problem: &Problem<S>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (graph, positions_of) = (&problem.graph, |state: S| Vec::from_iter(dials.layout.positions(state)));
        let mut starts =
            BudgetedVec::collect(problem.starts.iter().copied().filter(|&start| graph.is_start(start)), budget)?;
        let mut goals =
            BudgetedVec::collect(problem.goal.states().iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
        starts.sort_states(budget)?;
        goals.sort_states(budget)?;
        let (ends, positions, primes, reservation) = Default::default();
        let (dials, count) = (dials.clone(), BigCount(BigUint::ZERO));
        let mut paths = Self {
            dials,
            starts: Vec::new(),
            ends,
            positions,
            goals: goals.len(),
            primes,
            distance: 0,
            count,
            reservation,
        };
        goals.iter().try_for_each(|&goal| paths.add_end(&positions_of(goal), 0, 1u8.into(), budget))?;
        let lefts =
            BudgetedVec::collect(budget.limit(starts.iter()).map(|&start| paths.left(&positions_of(start))), budget)?;
        budget.check()?;
        let Some(distance) = lefts.iter().copied().min().filter(|&distance| distance <= LONGEST) else {
            return Ok(None);
        };
        (paths.distance, paths.primes) = (distance as u32, primes_up_to(distance as usize));
        let starts: Vec<S> =
            starts.iter().zip(lefts.iter()).filter(|&(_, &left)| left == distance).map(|(&start, _)| start).collect();

        let mut dead = BudgetedVec::default();
        for state in graph.dead.iter().filter(|&state| paths.dials.layout.holds(state)) {
            budget.check()?;
            let (own, layout) = (positions_of(state), &paths.dials.layout);
            let left = paths.left(&own);
            if starts.iter().any(|&start| paths.travel(layout.positions(start), &own).sum::<u64>() + left == distance) {
                dead.push((left, state), budget)?;
            }
        }
        dead.sort_seldom(Ord::cmp, budget)?;
        dead.as_vec_mut().dedup();
        for &(left, state) in dead.iter() {
            budget.check()?;
            let own = positions_of(state);
            paths.add_end(&own, left, paths.onward(&own, left, budget)?, budget)?;
        }
        for start in starts {
            budget.check()?;
            let count = paths.onward(&positions_of(start), distance, budget)?;
            paths.starts.extend((count != BigUint::ZERO).then_some(start));
            paths.count.0 += count;
        }
        Ok((!paths.starts.is_empty()).then_some(paths))
    }

    /// Like [`find`](Self::find), for the cheapest paths and their total. Each dial's moves must weigh the same.
    ///
    /// Between two states the cheapest free paths are then the shortest. So it also returns `None` unless the pairs of
    /// ends with the least total are just those of them with the fewest moves.
    pub fn find_by_cost(dials: &Dials, problem: &Problem<S>, budget: &Budget) -> Result<Option<(Self, Total)>, Stop> {
        let (space, graph, mut least) = (DialSpace::<S>::of(dials), &problem.graph, Total::MAX);
        let (mut starts, mut goals) = (BudgetedVec::default(), BudgetedVec::default());
        for &start in problem.starts.iter().filter(|&&start| graph.is_start(start)) {
            budget.check()?;
            for &goal in problem.goal.states().iter().filter(|&&goal| graph.is_open(goal)) {
                let total = space.least_total(start, goal);
                if total < least {
                    (least, starts, goals) = (total, BudgetedVec::default(), BudgetedVec::default());
                }
                if total == least && total < Total::MAX {
                    starts.push(start, budget).and_then(|()| goals.push(goal, budget))?;
                }
            }
        }
        starts.sort_states(budget).and_then(|()| goals.sort_states(budget))?;
        let ends = Problem { starts: &starts, goal: Goal::States(&goals), ..*problem };
        let Some(paths) = Self::find(dials, &ends, budget)? else { return Ok(None) };
        let agrees = |start, goal| {
            (space.least_total(start, goal) == least) == (space.lower_bound(start, goal) == paths.distance)
        };
        let all_agree = budget.limit(starts.iter()).all(|&start| goals.iter().all(|&goal| agrees(start, goal)));
        budget.check().map(|()| all_agree.then_some((paths, least)))
    }

    fn add_end(&mut self, positions: &[u32], left: u64, onward: BigUint, budget: &Budget) -> Result<(), Stop> {
        self.reservation.cover((self.ends.len() + 1) * (128 + onward.bits() as usize / 4), budget)?;
        self.ends.push(End { left, onward });
        self.positions.extend(positions, budget)
    }

    fn ends(&self) -> impl Iterator<Item = (&End, &[u32])> {
        self.ends.iter().zip(self.positions.chunks(self.dials.sizes().len().max(1)))
    }

    /// The turns of each dial between two states.
    fn travel(&self, from: impl Iterator<Item = u32>, to: &[u32]) -> impl Iterator<Item = u64> {
        self.dials.travel.iter().zip(from).zip(to).map(|((dial, from), &to)| dial.between(from, to).into())
    }

    /// The free distance to the nearest goal.
    fn left(&self, from: &[u32]) -> u64 {
        let goals = self.ends().take(self.goals);
        goals.map(|(_, goal)| self.travel(from.iter().copied(), goal).sum()).min().unwrap_or(u64::MAX / 2)
    }

    /// The goals and dead states that a free path may pass from a state with so many moves `left`, each with its number.
    fn ahead(&self, from: &[u32], left: u64) -> impl Iterator<Item = (usize, (&End, &[u32]))> {
        let nearer = self.ends().enumerate().take_while(move |(_, (end, _))| end.left <= left);
        nearer.filter(move |(_, (end, to))| {
            self.travel(from.iter().copied(), to).try_fold(left - end.left, u64::checked_sub).is_some()
        })
    }

    /// The free paths from a state that meet none of the dead states in `ends`.
    fn onward(&self, from: &[u32], left: u64, budget: &Budget) -> Result<BigUint, Stop> {
        let (mut all, mut blocked) = (BigUint::ZERO, BigUint::ZERO);
        for (number, (end, to)) in self.ahead(from, left) {
            budget.check()?;
            *if number < self.goals { &mut all } else { &mut blocked } +=
                product(&self.free_paths(from, to, budget)?, &end.onward, budget)?;
        }
        Ok(all - blocked)
    }

    /// The multinomial coefficient is put together from its prime factors, so nothing is divided.
    fn free_paths(&self, from: &[u32], to: &[u32], budget: &Budget) -> Result<BigUint, Stop> {
        let mut turns: Vec<u64> = self.travel(from.iter().copied(), to).collect();
        turns.sort_unstable();
        turns.reverse();
        let all = turns.iter().sum();
        let mut factors: Vec<BigUint> = Vec::new();
        for (turn, prime) in
            self.primes.iter().map(|&prime| u64::from(prime)).take_while(|&prime| prime <= all).enumerate()
        {
            budget.check_at(turn)?;
            let in_factorial =
                |n: u64| std::iter::successors(Some(n / prime), |&n| (n > 0).then_some(n / prime)).sum::<u64>();
            let below: u64 = turns.iter().take_while(|&&turns| turns >= prime).map(|&turns| in_factorial(turns)).sum();
            let mut power = BigUint::from(prime).pow((in_factorial(all) - below) as u32);
            // Factors of like size are multiplied first, which is the quickest order.
            while let Some(last) = factors.pop_if(|last| last.bits() <= power.bits().max(1024)) {
                power = product(&power, &last, budget)?;
            }
            factors.push(power);
        }
        let opposite =
            self.dials.travel.iter().zip(from).zip(to).filter(|&((dial, &from), &to)| dial.is_opposite(from, to));
        Ok(factors.iter().rev().try_fold(BigUint::from(1u8), |all, factor| product(&all, factor, budget))?
            << opposite.count())
    }

    /// Changes `path` to the next one in order of states, or to the first if it is empty. Says whether there is one.
    pub fn next_path(&self, path: &mut Vec<S>, budget: &Budget) -> Result<bool, Stop> {
        let mut after = path.pop();
        while path.len() <= self.distance as usize {
            // A short path is made whatever the time.
            if path.len() % 64 == 63 {
                budget.check()?;
            }
            let next = match path.last() {
                None => self.starts.iter().copied().find(|&start| Some(start) > after),
                Some(&last) => self.least_next(last, (self.distance as usize - path.len()) as u64, after, budget)?,
            };
            if next.is_none() && path.is_empty() {
                return Ok(false);
            }
            after = if next.is_some() { None } else { path.pop() };
            path.extend(next);
        }
        Ok(true)
    }

    /// The least successor beyond `after` from which a path goes on with so many moves `left`.
    fn least_next(&self, state: S, left: u64, mut after: Option<S>, budget: &Budget) -> Result<Option<S>, Stop> {
        let mut positions = Vec::from_iter(self.dials.layout.positions(state));
        let goals: Vec<&[u32]> = self
            .ahead(&positions, left + 1)
            .take_while(|&(number, _)| number < self.goals)
            .map(|(_, (_, goal))| goal)
            .collect();
        let nearer = self.dials.moves(Direction::Forward).iter().filter_map(|one| {
            let (dial, from) = (one.steps[0].dial, positions[one.steps[0].dial]);
            let (travel, to) = (self.dials.travel[dial], one.steps[0].take(from)?);
            goals
                .iter()
                .any(|goal| travel.between(to, goal[dial]) < travel.between(from, goal[dial]))
                .then_some((dial, from, to))
        });
        let nearer: Vec<_> = nearer.collect();
        loop {
            let candidates = nearer
                .iter()
                .map(|&(dial, from, to)| (self.dials.layout.turned(state, dial, from, to), dial, from, to));
            let Some((next, dial, from, to)) = candidates.filter(|candidate| Some(candidate.0) > after).min() else {
                return Ok(None);
            };
            positions[dial] = to;
            // A dead state is ahead of itself, and so blocks all its own paths.
            let is_clear = self.ahead(&positions, left).all(|(number, _)| number < self.goals);
            if is_clear || self.onward(&positions, left, budget)? != BigUint::ZERO {
                return Ok(Some(next));
            }
            (positions[dial], after) = (from, Some(next));
        }
    }
}

fn primes_up_to(limit: usize) -> Vec<u32> {
    let mut is_prime = vec![true; limit + 1];
    for factor in 2..=limit.isqrt() {
        if is_prime[factor] {
            is_prime.iter_mut().skip(factor * factor).step_by(factor).for_each(|is_prime| *is_prime = false);
        }
    }
    (2..=limit as u32).filter(|&number| is_prime[number as usize]).collect()
}
