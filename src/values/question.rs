//! One question about values, and the questions about one path.

use std::fmt;
use std::time::Duration;

use super::path::{ValuePath, play};
use super::space::ValueSpace;
use super::terms::{Asked, ValueTerms};
use super::weights::{LabelCosts, OfSpace, Weights};
use crate::query::check::Checked;
use crate::query::question::Fallible;
use crate::query::solved::{Report, Solved, conclude};
use crate::search::outcome::{Method, Path, stopped};
use crate::search::trace::{Trace, TraceRow};
use crate::space::cost::{Cost, CostError};
use crate::space::units::{Total, Units};
use crate::space::weight::Weight;
use crate::store::weighted::Halt;

/// The label of a move, and the state that it leads to.
type Move<P> = (<P as ValueSpace>::Label, <P as ValueSpace>::State);

/// A [`Solved`], or after [`ValueQuestion::by_cost`] a `Result` of one.
pub(super) type Answer<P, W, T> = <<W as Weights<P>>::Error as Report>::Answer<T>;

/// A question that [`ValueSearch::ask`](crate::ValueSearch::ask) has begun. It is to values what a
/// [`Question`](crate::Question) is to packed states. Goal tests and heuristics run on the calling thread, and so does
/// a search by cost.
///
/// ```
/// use wavemeet::{ValueSearch, from_value_moves};
///
/// let plane = from_value_moves(|&(x, y): &(i32, i32)| [('E', (x + 1, y)), ('N', (x, y + 1))]);
/// let (search, origin) = (ValueSearch::new(plane), [(0, 0)]);
/// assert_eq!(search.ask(&origin).until(|&(x, y)| x * y == 6).distance().found(), Some(5));
/// assert_eq!(search.ask(&origin).to(&[(1, 1)]).avoiding(&[(1, 0)]).path().found().unwrap().labels(), ['N', 'E']);
/// assert_eq!(search.ask(&origin).to(&[(0, 3)]).hint().found().unwrap(), [('N', (0, 1))]);
/// assert_eq!(search.ask(&origin).max_depth(3).census().levels(), [1, 2, 3, 4]);
/// ```
#[must_use]
pub struct ValueQuestion<'q, P: ValueSpace, W = OfSpace> {
    pub(super) terms: ValueTerms<'q, P>,
    pub(super) weights: W,
}

impl<P: ValueSpace, F> ValueQuestion<'_, P, LabelCosts<F>> {
    /// Says what integer weights stand for, such as hundredths.
    pub fn in_units(mut self, units: Units) -> Self {
        self.weights.units = units;
        self
    }
}

impl<'q, P: ValueSpace, W: Weights<P>> ValueQuestion<'q, P, W> {
    /// Ends in any of `goals`, or in a state that is symmetric to one. This and [`until`](Self::until) each replace
    /// any earlier goal.
    pub fn to(mut self, goals: &'q [P::State]) -> Self {
        (self.terms.goals, self.terms.is_goal) = (goals, None);
        self
    }

    /// Ends in any state that passes `is_goal`.
    pub fn until(mut self, is_goal: impl Fn(&P::State) -> bool + 'q) -> Self {
        self.terms.goals = &[];
        self.terms.is_goal = Some(Box::new(is_goal));
        self
    }

    /// Goes by costs that `weigh` gives from each move's label, as integers or floats. Each answer is then a `Result`,
    /// whose error is a bad weight or a sum that cannot be kept.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, from_value_moves};
    ///
    /// let search = ValueSearch::new(from_value_moves(|&n: &i64| [(("add", 1), n + 1), (("double", 3), n * 2)]));
    /// let path = search.ask(&[1]).to(&[10]).by_cost(|&(_, cost)| cost).path()?.found().unwrap();
    /// assert_eq!((path.cost(), path.labels().last()), (7.into(), Some(&("double", 3))));
    /// # Ok::<(), wavemeet::CostError>(())
    /// ```
    pub fn by_cost<C: Weight, F: Fn(&P::Label) -> C>(self, weigh: F) -> ValueQuestion<'q, P, LabelCosts<F>> {
        let terms = ValueTerms { counts_moves: false, ..self.terms };
        ValueQuestion { terms, weights: LabelCosts { weigh, units: Units::WHOLE } }
    }

    /// Counts moves, whatever they cost.
    pub fn by_moves(mut self) -> Self {
        self.terms.counts_moves = true;
        self
    }

    /// Searches by A*, as [`Question::heuristic`](crate::Question::heuristic) does.
    ///
    /// The answer is shortest if the heuristic never overestimates, which [`audit`](Self::audit) can test. It need not
    /// be consistent.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)]));
    /// let to_go = |&(x, y): &(i32, i32)| x.abs_diff(500) + y.abs_diff(500);
    /// let path = search.ask(&[(0, 0)]).to(&[(500, 500)]).heuristic(to_go).path().found().unwrap();
    /// assert!(path.distance() == 1000 && path.visited() < 3000);
    /// ```
    pub fn heuristic<H: Weight>(mut self, heuristic: impl Fn(&P::State) -> H + 'q) -> Self {
        let guess = Box::new(move |state: &P::State| heuristic(state).to_guess());
        self.terms.heuristic = Some((guess, |question, guess| question.guided_by(guess)));
        self
    }

    /// Searches by iterative deepening under the [`heuristic`](Self::heuristic), as
    /// [`Question::deepening`](crate::Question::deepening) does.
    ///
    /// Every value that it meets keeps its number, and so its memory. Only packed states deepen in constant memory.
    pub fn deepening(mut self) -> Self {
        self.terms.deepen = Some(|question| question.deepening());
        self
    }

    /// Avoids these states as well as the search's own dead states and those of earlier calls.
    pub fn avoiding(mut self, states: &'q [P::State]) -> Self {
        self.terms.own_dead.push(states);
        self
    }

    /// See [`Question::max_depth`](crate::Question::max_depth).
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.terms.max_depth = Some(moves);
        self
    }

    /// See [`Question::max_cost`](crate::Question::max_cost).
    pub fn max_cost(mut self, cost: impl Into<Cost>) -> Self {
        self.terms.max_cost = Some(cost.into());
        self
    }

    /// Gives up after this long, in place of the search's own limit.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.terms.limits.time = Some(time);
        self
    }

    /// Gives up once it has visited more than so many states, in place of the search's own limit.
    pub fn max_states(mut self, states: u64) -> Self {
        self.terms.limits.states = Some(states);
        self
    }

    /// Searches from the starts alone, even if the search is bidirectional.
    pub fn one_way(mut self) -> Self {
        self.terms.is_bidirectional = false;
        self
    }

    /// Searches from both ends, as [`ValueSearch::bidirectional`](crate::ValueSearch::bidirectional) does.
    pub fn bidirectional(mut self) -> Self {
        self.terms.is_bidirectional = true;
        self
    }

    /// The moves of a shortest path.
    pub fn distance(self) -> Answer<P, W, u32> {
        W::Error::answer(self.search(|question, _| question.distance()))
    }

    /// The least cost of a path. Where moves have no costs, each costs 1.
    pub fn cost(self) -> Answer<P, W, Cost> {
        W::Error::answer(self.search(|question, _| question.cost()))
    }

    /// A shortest path with both ends, and the labels of its moves.
    pub fn path(self) -> Answer<P, W, ValuePath<P::State, P::Label>> {
        W::Error::answer(self.search(|question, asked| {
            let solved = question.path()?;
            let (cost, method, visited) = (solved.proved(), solved.method, asked.budget.visited());
            Ok(solved.map(|numbers| self.play(asked, Path { states: numbers.to_vec(), cost, method, visited })))
        }))
    }

    /// Every move from a start that begins a shortest path, in the order of the space's moves.
    pub fn hint(self) -> Answer<P, W, Vec<Move<P>>> {
        W::Error::answer(self.search(|question, asked| Ok(question.hint()?.map(|best| self.moves_to(asked, &best)))))
    }

    /// Judges a path from a start to a goal. Each step must be a real move, and not merely symmetric to one.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, Verdict, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&n: &i64| [n + 1, n * 2]));
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 2, 3, 4])?.verdict(), Some(Verdict::Longer));
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 4])?.verdict(), Some(Verdict::Illegal { step: 1 }));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// A bad cost, or a limit that was reached before the path's own moves were checked.
    pub fn check(self, path: &[P::State]) -> Result<Checked, W::Error> {
        Ok(self.run(|question, asked| {
            question.terms.require_ends()?;
            Ok(Checked { own: self.follow(asked, path)?, shortest: question.cost()?.map(drop) })
        })?)
    }

    /// See [`Question::trace`](crate::Question::trace).
    pub fn trace(self, max_rows: usize) -> Trace<P::State> {
        let traced = self.run(|question, asked| {
            let Trace { outcome, method, rows, is_cut } = question.trace(max_rows);
            let values = |numbers: Vec<u32>| numbers.into_iter().map(|number| asked.numbering.value(number)).collect();
            let rows = rows.into_iter().map(|row| TraceRow {
                side: row.side,
                state: asked.numbering.value(row.state),
                distance: row.distance,
                discovered: values(row.discovered),
                known: values(row.known),
                dead: values(row.dead),
            });
            Ok(Trace { outcome: outcome.map(|path| self.play(asked, path).path), method, rows: rows.collect(), is_cut })
        });
        traced.unwrap_or_else(|halt| Trace {
            outcome: stopped(halt.into(), 0),
            method: Method::Bfs,
            rows: Vec::new(),
            is_cut: true,
        })
    }

    /// The weights, if the question goes by them.
    pub(super) fn weights(&self) -> Option<&W> {
        (W::EXIST && !self.terms.counts_moves).then_some(&self.weights)
    }

    pub(super) fn run<T>(&self, answer: impl FnOnce(Fallible<u32>, &Asked<P>) -> Result<T, Halt>) -> Result<T, Halt> {
        self.terms.run(self.weights(), answer)
    }

    /// [`run`](Self::run), for a question that reports a stop as its outcome.
    pub(super) fn search<T>(
        &self,
        answer: impl FnOnce(Fallible<u32>, &Asked<P>) -> Result<Solved<T>, CostError>,
    ) -> Result<Solved<T>, CostError> {
        conclude(self.run(|question, asked| Ok(answer(question, asked)?)))
    }

    pub(super) fn play(&self, asked: &Asked<P>, numbers: Path<u32>) -> ValuePath<P::State, P::Label> {
        play(asked.numbering.space, &asked.numbering.table(), self.terms.starts, numbers, self.weights())
    }

    /// The cheapest moves from a live start into each of the `best` classes.
    fn moves_to(&self, asked: &Asked<P>, best: &[u32]) -> Vec<(P::Label, P::State)> {
        let (mut moves, mut least) = (Vec::new(), vec![Total::MAX; best.len()]);
        for (start, _) in self.terms.starts.iter().zip(asked.starts).filter(|&(_, &number)| !asked.is_dead(number)) {
            asked.numbering.space.moves(start, |label, state| {
                if let Ok(place) = best.binary_search(&asked.numbering.number(&state)) {
                    let total = self.weights().map_or(0, |weights| weights.total(&label));
                    least[place] = least[place].min(total);
                    moves.push((place, total, (label, state)));
                }
            });
        }
        moves.into_iter().filter(|&(place, total, _)| total == least[place]).map(|(_, _, best)| best).collect()
    }

    /// The cost of a path, or its first bad step.
    ///
    /// Numbers cannot settle this: under a symmetry, two states' classes may be a move apart when they are not.
    fn follow(&self, asked: &Asked<P>, path: &[P::State]) -> Result<Result<Cost, usize>, Halt> {
        let (Some(first), Some(last)) = (path.first(), path.last()) else { return Ok(Err(0)) };
        let numbers = asked.numbering.numbers(path.iter(), asked.budget)?;
        let is_listed = || asked.goals.contains(&numbers[path.len() - 1]);
        let is_goal = self.terms.is_goal.as_ref().map_or_else(is_listed, |test| test(last));
        if !is_goal || !self.terms.starts.contains(first) || asked.is_dead(numbers[0]) {
            return Ok(Err(0));
        }
        let (units, mut steps) = (self.weights().map_or(Units::WHOLE, W::units), Vec::new());
        for step in 1..path.len() {
            asked.budget.check()?;
            let mut moves = Vec::new();
            asked.numbering.space.moves(&path[step - 1], |label, next| {
                moves.extend(
                    (next == path[step]).then(|| self.weights().map_or(Ok(1), |weights| weights.weight(&label))),
                );
            });
            let moves = moves.into_iter().collect::<Result<Vec<u64>, _>>()?;
            match moves.into_iter().min_by_key(|&weight| units.add(0, weight)) {
                Some(weight) if path[step] != path[step - 1] && !asked.is_dead(numbers[step]) => steps.push(weight),
                _ => return Ok(Err(step)),
            }
        }
        Ok(Ok(units.sum(steps)))
    }
}

impl<P: ValueSpace, W> fmt::Debug for ValueQuestion<'_, P, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (starts, goals) = (&self.terms.starts.len(), &self.terms.goals.len());
        f.debug_struct("ValueQuestion").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}
