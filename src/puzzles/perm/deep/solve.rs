//! Chooses between BFS from both ends and deepening, and runs the rounds.
//!
//! The choice goes by the puzzle and the question alone. The ball only prunes, so the path is the first shortest
//! sequence whatever its radius.

use std::sync::{Arc, Mutex};

use super::ball::Ball;
use super::classes::Classes;
use super::points::Points;
use super::sequences::{Pruning, Sequences};
use super::tree::{Position, Root, Tree};
use crate::puzzles::perm::group::Group;
use crate::puzzles::perm::pieces::Packing;
use crate::puzzles::table_cache::TableCache;
use crate::runtime::forced::Ran;
use crate::runtime::lazy::Lazy;
use crate::runtime::table::{Lru, make_room, new_lru};
use crate::runtime::threads::lock;
use crate::{Budget, Method, Proof, RoundEnd, Solution, State, Stop, Task};

/// BFS solves an easy position within so many states, which take about as long as preparing a ball.
const FIRST_BFS_STATES: u64 = 50_000;
const MOST_PAIRS: usize = 64;
/// Deepening is for a puzzle whose levels grow so fast, with so few sequences for each new position.
const LEAST_GROWTH: f64 = 2.5;
const MOST_REDUNDANCY: f64 = 1.4;
/// Where only BFS can prove that there is no path, it gets a state for so many sequences of half the length.
const SEQUENCES_PER_BFS_STATE: f64 = 64.0;
/// Threads share a round of more probes than this.
const PROBES_ALONE: f64 = 2e5;

/// The balls of one puzzle. Where pieces are alike, each goal may need its own.
pub(in crate::puzzles::perm) struct Tables(Mutex<Lru<Points, Arc<Lazy<Ball>>>>);

impl Default for Tables {
    fn default() -> Self {
        Self(Mutex::new(new_lru(4)))
    }
}

impl Tables {
    /// Drops them while memory is short.
    #[cfg(feature = "puzzles")]
    pub fn make_room(&self, budget: &Budget) {
        make_room(&mut lock(&self.0), |_| false, budget);
    }

    fn entry(&self, points: &Points, budget: &Budget) -> Arc<Lazy<Ball>> {
        let mut balls = lock(&self.0);
        make_room(&mut balls, |own| own == points, budget);
        balls.get_or_insert(points.clone(), Arc::default).clone()
    }
}

/// What a puzzle lends to the method.
pub(in crate::puzzles::perm) struct Means<'a, S> {
    pub group: &'a Group,
    pub packing: &'a Packing<'a, S>,
    pub tables: &'a Tables,
    pub cache: &'a TableCache,
}

/// Gives the task back if it is one for BFS alone. With `wants_all`, a solution by deepening has every shortest path.
pub(in crate::puzzles::perm) fn solve<'t, S: State>(
    mut task: Task<'t, S>,
    Means { group, packing, tables, cache }: Means<S>,
    wants_all: bool,
) -> Result<Solution, Box<Task<'t, S>>> {
    let (budget, is_forced) = (task.budget(), task.budget().forced().deepens);
    if task.starts().take(MOST_PAIRS + 1).count() * task.goals().take(MOST_PAIRS + 1).count() > MOST_PAIRS {
        return Err(task.into());
    }
    // A stabiliser chain is slow to make for many places.
    let first = if is_forced { 0 } else { FIRST_BFS_STATES.max((group.puzzle.places() as u64).pow(3) / 8) };
    if let Some(solution) = task.try_bidirectional(first).filter(|own| !own.is_out_of_memory()) {
        return Ok(solution);
    }
    let Some((points, mut roots)) = roots(&task, group, packing) else { return Err(task.into()) };
    let (entry, job) = (tables.entry(&points, budget), &budget.side_job(None));
    let prepared = entry.get_or_build(budget, || Ball::new(group, points, job)).and_then(|ball| {
        roots.retain(|root| ball.chain.admits(&ball.points, &ball.points.colours(&root.contents)));
        let keeps_ties = wants_all || task.has_dead();
        Ok((ball, keeps_ties.then(|| Sequences::new(&ball.permutations, Pruning::Shortcuts, job)).transpose()?))
    });
    let (ball, sequences) = match prepared {
        Ok(_) if roots.is_empty() => return Ok(task.unreachable(Method::Algebra, Proof::Invariant)),
        Ok((ball, own)) if is_forced || suits_deepening(&ball.positions.classes) => (ball, own),
        Ok(_) | Err(Stop::Memory) => return Err(task.into()),
        Err(reason) => return Ok(task.stopped(Method::Deepening, reason)),
    };
    if let Err(reason) = ball.prepare_cosets(group, budget) {
        return Ok(task.stopped(Method::Deepening, reason));
    }
    let position = Position {
        group,
        packing,
        ball,
        sequences: sequences.as_ref().unwrap_or(&ball.sequences),
        roots: &roots,
        dead: task.dead(),
        solutions: wants_all.then(Mutex::default),
        budget,
    };
    budget.forced().note(Ran::Ball);
    Ok(deepen(task, &position, cache, first))
}

fn suits_deepening(near_goal: &Classes) -> bool {
    near_goal.growth >= LEAST_GROWTH && near_goal.redundancy <= MOST_REDUNDANCY
}

/// A root for each pair of a start and a goal that no invariant parts. `None` unless one ball serves all the goals.
fn roots<S: State>(task: &Task<S>, group: &Group, packing: &Packing<S>) -> Option<(Points, Vec<Root>)> {
    let goals = Vec::from_iter(task.goals().map(packing.unpack));
    let (points, mut roots) = (Points::new(group, &goals[0])?, Vec::new());
    for goal in &goals {
        Points::new(group, goal).filter(|own| *own == points)?;
        let is_alike = |cells: &Vec<_>| group.contents(cells) == group.contents(goal);
        let starts = task.starts().map(packing.unpack).filter(is_alike);
        roots.extend(starts.filter_map(|cells| Some(Root { contents: points.contents(&cells, goal)?, cells })));
    }
    Some((points, roots))
}

/// BFS has had `bfs_states`, and found that no start is a goal.
fn deepen<S: State>(mut task: Task<S>, position: &Position<S>, cache: &TableCache, mut bfs_states: u64) -> Solution {
    let Position { ball, sequences, roots, budget, .. } = *position;
    let may_have_no_path = position.dead.is_some() || !ball.points.are_distinct();
    let mut limit = task.lower_bound().max(1);
    loop {
        if let Err(reason) = task.prove(limit) {
            return task.stopped(Method::Deepening, reason);
        } else if sequences.count(limit) == 0.0 {
            return task.unreachable(Method::Deepening, Proof::Exhausted);
        }
        let share = (sequences.count(limit / 2) / SEQUENCES_PER_BFS_STATE) as u64;
        if may_have_no_path && share / 4 > bfs_states {
            bfs_states = share;
            match task.try_bidirectional(share) {
                Some(solution) if solution.is_out_of_memory() => bfs_states = u64::MAX,
                Some(solution) => return solution,
                None => {}
            }
        }
        let reaching = |filters: usize| {
            (limit + 1).checked_sub(filters as u32).map_or(0.0, |moves| sequences.count(moves)) * roots.len() as f64
        };
        let round = ball.grow(reaching, cache, budget).and_then(|()| {
            let (tree, probes) = (Tree::new(position), ball.probes(reaching));
            let end = task.deepen_once(&tree, limit, probes > PROBES_ALONE)?;
            ball.charge(probes);
            tree.stop.get().map_or(Ok(end), |&reason| Err(reason))
        });
        let solutions = position.solutions.as_ref().map(|all| std::mem::take(&mut *lock(all)));
        match (round, solutions.filter(|all| !all.is_empty())) {
            (Err(reason), _) => return task.stopped(Method::Deepening, reason),
            (Ok(RoundEnd::Found(path)), _) | (_, Some(path)) => {
                return task.found_total(Method::Deepening, limit.into(), path);
            }
            (Ok(RoundEnd::Next(_)), None) => limit += 1,
        }
    }
}
