//! Each question, written once for all puzzles.

use std::sync::Arc;

use super::answer::{Answer, Check, End, Listing, PathList, TraceLine, TraceTable};
use super::board::{Ask, Posed};
use super::options::{Breadth, Question};
use crate::formats::{PuzzleError, Strings, Text, refuse};
use crate::puzzles::grid::image;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::path_layers::{Cursor, PathLayers};
use crate::search::solve::{Plan, Solved, stopped};
use crate::search::trace::Tracer;
use crate::store::graph::Graph;
use crate::store::side::{Keep, Storage};
use crate::{Budget, Method, Outcome, Proof, State, Stop};

const DEFAULT_PATHS: u64 = 1000;
const DEFAULT_TRACE_ROWS: u64 = 10_000;
const MAX_TRACE_ROWS: u64 = 100_000;
/// A hint searches from each of this many next states. More are quicker to judge together.
const FEW_CANDIDATES: usize = 8;
const ROWS_AFTER_TIME: usize = 256;

/// One question being answered.
pub(super) struct Inquiry<'a, S: State> {
    pub board: &'a Arc<Posed<S>>,
    pub graph: Graph<'a, S>,
    pub ask: &'a Ask<'a>,
    pub answer: &'a mut Answer,
    bfs: &'a mut Bfs<S>,
    pub starts: BudgetedVec<S>,
    pub goals: BudgetedVec<S>,
    /// Was a goal given that is no state of this space?
    has_outside_goal: bool,
}

impl<'a, S: State> Inquiry<'a, S> {
    pub fn new(
        board: &'a Arc<Posed<S>>,
        bfs: &'a mut Bfs<S>,
        ask: &'a Ask<'a>,
        answer: &'a mut Answer,
    ) -> Result<Self, PuzzleError> {
        let (rules, [marked_starts, marked_goals]) = (&board.rules, board.rules.marked_ends());
        let read = |texts: &[&str], marked: Option<&[S]>| {
            let mut states = BudgetedVec::default();
            for (turn, text) in texts.iter().enumerate() {
                if turn % 16 == 15 {
                    ask.budget.check()?;
                }
                states.extend(rules.parse(text)?.as_slice(), ask.budget)?;
            }
            states.extend(marked.unwrap_or_default(), ask.budget)?;
            Ok::<_, PuzzleError>(states)
        };
        let (mut starts, goals) = (read(ask.ends.starts, marked_starts)?, read(ask.ends.goals, marked_goals)?);
        starts.as_vec_mut().retain(|&start| !rules.is_wall(start));
        let graph = board.graph();
        if ask.query.method == Some(Breadth::BothWays) && !graph.is_reversible() {
            refuse!("this space has no predecessors, so it cannot be searched from both ends");
        } else if ask.ends.starts.is_empty() && marked_starts.is_none() {
            refuse!("no start is given");
        } else if ask.ends.goals.is_empty() && marked_goals.is_none() && answer.question.has_goals() {
            refuse!("no goal is given; name one, or ask for --census or --distances");
        }
        let has_outside_goal = goals.len() < ask.ends.goals.len();
        Ok(Self { board, graph, ask, answer, bfs, starts, goals, has_outside_goal })
    }

    pub fn answer(&mut self) -> Result<(), PuzzleError> {
        match self.answer.question {
            Question::Path => self.path(None)?,
            Question::Trace => self.trace()?,
            Question::Count | Question::All => self.count()?,
            Question::Census => self.census()?,
            Question::Hint => self.hint()?,
            Question::Check => self.check()?,
            Question::Distances => self.distances()?,
            Question::Sample => self.sample()?,
            Question::Own => unreachable!("a word list answers this, not one of its spaces"),
        }
        if self.answer.proof().is_some() {
            for &end in self.ask.ends.starts.iter().chain(self.ask.ends.goals).take(4) {
                let near = self.board.rules.suggest(end, self.ask.budget).unwrap_or_default();
                self.answer.suggestions.extend((!near.is_empty()).then(|| (end.to_owned(), near)));
            }
        }
        Ok(())
    }

    pub fn is_auto(&self) -> bool {
        matches!(self.ask.query.method, None | Some(Breadth::Auto))
    }

    /// The search by levels that the request allows.
    fn plan(&self) -> Plan<'a, S> {
        if self.ask.query.method == Some(Breadth::OneWay) || !self.graph.is_reversible() {
            Plan::Bfs
        } else {
            Plan::Bidirectional
        }
    }

    /// A proof, without a search, that no goal can be reached from `starts`.
    fn separation(&self, starts: &[S], budget: &Budget) -> Result<Option<Solved>, Stop> {
        let rules = &self.board.rules;
        let proved = |proof| {
            let method = if proof == Proof::Invariant { Method::Algebra } else { Method::Table };
            Ok(Some(Solved { outcome: Outcome::Unreachable(proof), method }))
        };
        if starts.iter().all(|&start| self.graph.dead.contains(start)) {
            return Ok(None);
        } else if self.goals.is_empty() && self.has_outside_goal && rules.outside() == Proof::Invariant {
            return proved(Proof::Invariant);
        } else if !self.is_auto() || self.answer.question == Question::Trace || starts.len() * self.goals.len() > 4096 {
            return Ok(None);
        }
        let mut proof = None;
        for &goal in self.goals.iter().filter(|&&goal| self.graph.is_open(goal)) {
            let Some(class) = rules.invariant(goal, budget)? else { return Ok(None) };
            for &start in starts {
                budget.check()?;
                if rules.invariant(start, budget)?.is_none_or(|own| own == class) {
                    return Ok(None);
                }
            }
            proof = Some(class.1);
        }
        proof.map_or(Ok(None), proved)
    }

    /// Searches from `from`, or else from the starts, by the method asked for.
    fn solve(&mut self, from: Option<(S, u32)>, keep: Keep, tracer: Option<&mut Tracer<S>>, budget: &Budget) -> Solved {
        let (starts, max_depth) = match &from {
            Some((start, moves)) => (std::slice::from_ref(start), Some(*moves)),
            None => (&self.starts[..], self.ask.query.depth_limit()),
        };
        match self.separation(starts, budget) {
            Ok(Some(separated)) => return separated,
            Ok(None) => {}
            Err(reason) => return Solved { outcome: stopped(reason, 0), method: Method::Algebra },
        }
        let problem =
            Problem { goal: Goal::States(&self.goals), max_depth, ..Problem::flood(self.graph, starts, keep) };
        if !self.is_auto() || tracer.is_some() {
            return self.bfs.solve(problem, self.plan(), tracer, budget);
        }
        match self.branches() {
            Ok(branches) => branches
                .and_then(|branches| branches.solve(self.bfs, problem, budget))
                .unwrap_or_else(|| self.board.rules.solve(self.bfs, problem, budget)),
            Err(reason) => Solved { outcome: stopped(reason, 0), method: Method::Table },
        }
    }

    pub fn texts(&self, states: impl Iterator<Item = S>, texts: &mut Strings) -> Result<(), Stop> {
        let mut text = String::with_capacity(64);
        states.enumerate().try_for_each(|(turn, state)| {
            text.clear();
            self.board.rules.write(state, &mut text);
            if turn % 64 == 63 {
                self.ask.budget.check()?;
            }
            texts.push(&text, self.ask.budget)
        })
    }

    fn path(&mut self, tracer: Option<&mut Tracer<S>>) -> Result<(), PuzzleError> {
        let Ask { query, budget, screen, .. } = *self.ask;
        let keep = if query.no_path && query.own.text("image").is_none() { Keep::Nothing } else { Keep::Path };
        let solved = self.solve(None, keep, tracer, budget);
        self.answer.distance = self.answer.settle(solved.outcome, solved.method);
        self.bfs.release();
        let path = if self.answer.distance.is_some() { &self.bfs.path[..] } else { &[] };
        let rules = &self.board.rules;
        if !query.no_path && !path.is_empty() {
            self.answer.path = Some(self.describe(path)?);
            let is_drawn = self.graph.dead.is_empty() || rules.plane().is_some();
            self.answer.picture = screen.filter(|_| is_drawn).and_then(|screen| rules.draw(path, screen));
        }
        // The file comes last, so that nothing can stop the question once it is replaced.
        if let Some((file, plane)) =
            query.own.text("image").zip(rules.plane()).filter(|_| self.answer.stopped().is_none())
        {
            let cells = BudgetedVec::collect(path.iter().map(|cell| cell.to_index() as u32), budget)?;
            image::write(file, plane, &cells, |_| None, budget)?;
        }
        Ok(())
    }

    /// A path's states and moves as text.
    fn describe(&self, path: &[S]) -> Result<(Strings, Strings), Stop> {
        let (rules, budget) = (&self.board.rules, self.ask.budget);
        let (mut states, mut moves, mut name) = (Strings::default(), Strings::default(), String::with_capacity(64));
        self.texts(path.iter().copied(), &mut states)?;
        for (turn, step) in path.windows(2).enumerate() {
            budget.check_at(turn)?;
            name.clear();
            rules.write_move(step[0], step[1], &mut name);
            moves.push(&name, budget)?;
        }
        Ok((states, moves))
    }

    fn trace(&mut self) -> Result<(), PuzzleError> {
        let (rows, budget) = (self.ask.query.limit.unwrap_or(DEFAULT_TRACE_ROWS), self.ask.budget);
        if rows > MAX_TRACE_ROWS {
            refuse!("a trace has at most {MAX_TRACE_ROWS} rows, and --limit asks for {rows}");
        }
        let mut tracer = Tracer::new(rows as usize);
        self.path(Some(&mut tracer))?;
        let (mut table, mut near) = (TraceTable { is_cut: tracer.is_cut, ..TraceTable::default() }, Vec::new());
        let listed = tracer.rows.iter_mut().try_for_each(|row| {
            let _list = self.graph.reserve_lists(|| 1, budget)?;
            // A search that ran out of time still shows how it began.
            if table.rows.len() >= ROWS_AFTER_TIME {
                budget.check()?;
            }
            let state = table.states.len();
            self.texts([row.state].into_iter().chain(row.discovered.iter().copied()), &mut table.states)?;
            let mut ends = [table.states.len(); 3];
            self.graph.neighbours_with_dead(row.side, &[row.state], &mut near);
            row.discovered.sort_unstable();
            near.retain(|next| *next != row.state && row.discovered.binary_search(next).is_err());
            near.sort_unstable();
            near.dedup();
            for (end, is_dead) in ends[1..].iter_mut().zip([false, true]) {
                self.texts(
                    near.iter().copied().filter(|&next| self.graph.dead.contains(next) == is_dead),
                    &mut table.states,
                )?;
                *end = table.states.len();
            }
            table.rows.push(TraceLine { side: row.side, distance: row.distance, state, ends }, budget)
        });
        table.is_cut |= listed.is_err();
        self.answer.trace = Some(Box::new(table));
        Ok(())
    }

    fn count(&mut self) -> Result<(), Stop> {
        let Ask { query, budget, .. } = *self.ask;
        if let Some(separated) = self.separation(&self.starts, budget)? {
            self.answer.settle(separated.outcome, separated.method);
            return Ok(());
        }
        let problem = Problem {
            goal: Goal::States(&self.goals),
            max_depth: query.depth_limit(),
            ..Problem::flood(self.graph, &self.starts, Keep::Path)
        };
        let plan = self.plan();
        let (outcome, method) = PathLayers::find(self.bfs, problem, plan, budget);
        if let Some(layers) = self.answer.settle(outcome, method) {
            (self.answer.distance, self.answer.count) = (Some(layers.distance()), Some(layers.count.to_string()));
            if query.all {
                let paths = Arc::new(Paths::new(self.board, layers, budget)?);
                let limit = query.limit.unwrap_or(DEFAULT_PATHS);
                self.answer.paths = Some(Listing { paths, limit });
                self.answer.writing.time = budget.time_left();
            }
        }
        Ok(())
    }

    fn census(&mut self) -> Result<(), Stop> {
        let problem = Problem {
            max_depth: self.ask.query.depth_limit(),
            ..Problem::flood(self.graph, &self.starts, Keep::Nothing)
        };
        // A census soon outgrows marks, so it is not worth touching a large array of them.
        let census = Bfs::new(Storage::ONE_QUERY).census(&problem, self.ask.budget);
        // What is known is reported even when a limit has been reached, so these few states are not held to it.
        let (mut farthest, free) = (Strings::default(), Budget::unlimited(self.ask.budget.memory_budget()));
        census.farthest().iter().try_for_each(|&state| farthest.push(&self.board.text(state), &free))?;
        self.answer.method = Some(Method::Bfs);
        self.answer.end = census.stopped().map_or(End::Complete, End::Stopped);
        self.answer.census = Some((census.into_levels(), farthest));
        Ok(())
    }

    /// The distance, from a table if there is one.
    fn distance(&mut self, table: Option<&crate::DistanceTable<S>>) -> Option<u32> {
        let solved = match table.and_then(|table| self.look_up(table)) {
            Some(outcome) => Solved { outcome, method: Method::Table },
            None => self.solve(None, Keep::Nothing, None, self.ask.budget),
        };
        self.answer.distance = self.answer.settle(solved.outcome, solved.method);
        self.answer.distance
    }

    fn hint(&mut self) -> Result<(), Stop> {
        let (table, budget) = (self.table_to_goals()?, self.ask.budget);
        let Some(distance) = self.distance(table.as_deref()) else { return Ok(()) };
        let _list = self.graph.reserve_lists(|| 1, budget)?;
        let (mut candidates, mut near) = (BudgetedVec::default(), Vec::new());
        for &start in self.starts.iter().filter(|&&start| distance > 0 && !self.graph.dead.contains(start)) {
            self.graph.distinct_successors(start, &mut near);
            candidates.extend(&near, budget)?;
        }
        candidates.sort_distinct(budget)?;
        let on_shortest_paths =
            if table.is_none() && candidates.len() > FEW_CANDIDATES { self.first_step()? } else { None };
        let mut best = Strings::default();
        for &next in on_shortest_paths.as_ref().unwrap_or(&candidates).iter() {
            let is_best = match &table {
                _ if on_shortest_paths.is_some() => true,
                Some(table) => table.distance(next) == Some(distance - 1),
                None => self.is_within(next, distance - 1)?,
            };
            self.texts(is_best.then_some(next).into_iter(), &mut best)?;
        }
        let mut sorted = BudgetedVec::collect(best.iter(), budget)?;
        sorted.sort_distinct(budget)?;
        let next = self.answer.states.insert(Strings::default());
        sorted.iter().try_for_each(|state| next.push(state, budget))
    }

    /// All the best next states from one search, if a search by levels found the distance and there is room for more.
    fn first_step(&mut self) -> Result<Option<BudgetedVec<S>>, Stop> {
        if !matches!(self.answer.method, Some(Method::Bfs | Method::Bidirectional | Method::Table)) {
            return Ok(None);
        }
        let (budget, plan) = (self.ask.budget.side_job(self.ask.budget.limits().states), self.plan());
        let problem = Problem::flood(self.graph, &self.starts, Keep::Path);
        let problem = Problem { goal: Goal::States(&self.goals), all_meetings: true, ..problem };
        let step = self.bfs.solve(problem, plan, None, &budget).outcome;
        let step = step.then(|_| PathLayers::first_step(self.bfs, &self.graph, &budget));
        self.ask.budget.count_side_job(&budget)?;
        match step {
            Outcome::Stopped { reason, .. } if reason != Stop::Memory => Err(reason),
            step => Ok(step.found()),
        }
    }

    fn is_within(&mut self, start: S, moves: u32) -> Result<bool, Stop> {
        let side_job = self.ask.budget.side_job(self.ask.budget.limits().states);
        let outcome = self.solve(Some((start, moves)), Keep::Nothing, None, &side_job).outcome;
        self.ask.budget.count_side_job(&side_job)?;
        match outcome {
            Outcome::Found(_) => Ok(true),
            Outcome::Unreachable(_) | Outcome::Stopped { reason: Stop::Depth, .. } => Ok(false),
            Outcome::Stopped { reason, .. } => Err(reason),
        }
    }

    fn check(&mut self) -> Result<(), PuzzleError> {
        let (source, budget) = (self.ask.query.check.as_ref().expect("this question has a file"), self.ask.budget);
        let mut given = BudgetedVec::default();
        let text = Text::read(source, &mut self.answer.warnings, budget)?;
        text.items(|line| self.board.rules.parse(line), |state| given.push(state, budget), budget)?;
        // A state outside the space ends the part that can be replayed.
        let known = BudgetedVec::collect(given.iter().map_while(|&state| state), budget)?;
        let starts_right =
            known.first().is_some_and(|&first| self.starts.contains(&first) && !self.graph.dead.contains(first));
        let ends_right = match given.last() {
            Some(Some(last)) => self.goals.contains(last) && (given.len() > 1 || self.graph.is_open(*last)),
            Some(None) => self.has_outside_goal,
            None => false,
        };
        let list = self.graph.reserve_lists(|| usize::from(known.len() > 1), budget)?;
        let bad_step = match starts_right && ends_right {
            true => self.graph.first_bad_move(&known, budget)?.or((known.len() < given.len()).then_some(known.len())),
            false => Some(0),
        };
        drop(list);
        self.answer.check = Some(Check { moves: given.len().saturating_sub(1), bad_step });
        let table = self.table_to_goals()?;
        self.distance(table.as_deref());
        if self.answer.stopped().is_none() {
            self.answer.end = End::Complete;
        }
        Ok(())
    }
}

struct Paths<S: State> {
    board: Arc<Posed<S>>,
    layers: PathLayers<S>,
    /// Room for making one path.
    _reservations: [Reservation; 2],
}

impl<S: State> Paths<S> {
    fn new(board: &Arc<Posed<S>>, layers: PathLayers<S>, budget: &Budget) -> Result<Self, Stop> {
        let state_bytes = 2 * (size_of::<S>() + board.text(layers.step(0)[0]).len()) + 64;
        let path = Reservation::new((layers.distance() as usize + 1) * state_bytes, budget)?;
        Ok(Self { board: board.clone(), layers, _reservations: [path, board.graph().reserve_lists(|| 1, budget)?] })
    }
}

impl<S: State> PathList for Paths<S> {
    fn iter(self: Arc<Self>) -> Box<dyn Iterator<Item = Vec<String>> + Send> {
        let mut cursor = Cursor::default();
        let next = move || {
            let path = self.layers.next_path(&self.board.graph(), &mut cursor)?;
            Some(path.iter().map(|&state| self.board.text(state)).collect())
        };
        Box::new(std::iter::from_fn(next).fuse())
    }
}
