//! One question about values that goes by the costs of their moves.

use std::fmt;

use send_wrapper::SendWrapper;

use super::functions::of_number;
use super::path::{ValuePath, play};
use super::question::{Asked, ValueQuestion};
use super::space::ValueSpace;
use super::weighing::{CheckedHeuristic, Weighing};
use crate::query::costs::cheapest::Cheapest;
use crate::query::costs::check::CostChecked;
use crate::query::costs::context::stopped_at_once;
use crate::query::costs::question::CostQuestion;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::search::count::BigCount;
use crate::search::outcome::Path;
use crate::space::cost::{Cost, CostError};
use crate::space::units::{Total, Units};
use crate::space::weighted::{Weight, WeightBits};
use crate::store::weighted::Halt;

type Heuristic<'q, S> = Box<dyn Fn(&S) -> Result<Option<Cost>, CostError> + 'q>;
type PathOf<P> = ValuePath<<P as ValueSpace>::State, <P as ValueSpace>::Label>;
type Move<P> = (<P as ValueSpace>::Label, <P as ValueSpace>::State);

/// A question that [`ValueQuestion::by_cost`] has begun. It searches from the starts, on the calling thread. It is
/// refused if it has a depth limit or deepens, since both count moves.
///
/// Each question fails with a [`CostError`] if it meets a bad weight, or a sum that it cannot keep.
#[must_use]
pub struct ValueCostQuestion<'q, P: ValueSpace, F> {
    question: ValueQuestion<'q, P>,
    weigh: F,
    units: Units,
    heuristic: Option<Heuristic<'q, P::State>>,
    max_cost: Option<Cost>,
}

impl<'q, P: ValueSpace> ValueQuestion<'q, P> {
    /// Goes by costs. `weigh` gives a move's cost from its label, as an integer or a float. Any heuristic then
    /// estimates the cost, too.
    ///
    /// ```
    /// use wavemeet::{ValueSearch, from_value_moves};
    ///
    /// let search = ValueSearch::new(from_value_moves(|&n: &i64| [(("add", 1), n + 1), (("double", 3), n * 2)]));
    /// let cheapest = search.ask(&[1]).to(&[10]).by_cost(|&(_, cost)| cost).path()?;
    /// assert_eq!(cheapest.cost().unwrap(), 7);
    /// assert_eq!(cheapest.found().unwrap().labels().last(), Some(&("double", 3)));
    /// # Ok::<(), wavemeet::CostError>(())
    /// ```
    pub fn by_cost<W: Weight, F: Fn(&P::Label) -> W>(mut self, weigh: F) -> ValueCostQuestion<'q, P, F> {
        let (heuristic, units) = (self.heuristic.take(), if W::IS_FLOAT { Units::FLOAT } else { Units::WHOLE });
        let question = ValueCostQuestion { question: self.one_way(), weigh, units, heuristic: None, max_cost: None };
        heuristic.into_iter().fold(question, ValueCostQuestion::heuristic)
    }
}

impl<'q, P: ValueSpace, W: Weight, F: Fn(&P::Label) -> W> ValueCostQuestion<'q, P, F> {
    /// Says what integer weights stand for, such as hundredths.
    pub fn in_units(self, units: Units) -> Self {
        Self { units: if W::IS_FLOAT { Units::FLOAT } else { units }, ..self }
    }

    /// Gives up on paths that cost more than this. A path of exactly this cost is found.
    pub fn max_cost(self, cost: impl Into<Cost>) -> Self {
        Self { max_cost: Some(cost.into()), ..self }
    }

    /// Searches by A*, as [`CostQuestion::heuristic`] does.
    pub fn heuristic<H: Weight>(self, heuristic: impl Fn(&P::State) -> H + 'q) -> Self {
        Self { heuristic: Some(Box::new(move |state| heuristic(state).to_bound())), ..self }
    }

    /// The least cost, without a path.
    pub fn cost(self) -> Result<Cheapest, CostError> {
        self.solve(|question, _| question.cost())
    }

    /// A cheapest path with both ends, and the labels of its moves.
    pub fn path(self) -> Result<Cheapest<PathOf<P>>, CostError> {
        self.solve(|question, asked| {
            let cheapest = question.path()?;
            let (method, visited, table) = (cheapest.method, asked.budget.visited(), asked.numbering.table());
            let (starts, weight) = (self.question.starts, |label: &_| total(self.units, (self.weigh)(label)));
            let numbers = |numbers: &[u32]| Path { states: numbers.to_vec(), method, visited };
            Ok(cheapest.map(|path| play(asked.numbering.space, &table, starts, numbers(path), Some(&weight))))
        })
    }

    /// The least cost, and every move from a start that begins a cheapest path. See [`CostQuestion::hint`].
    pub fn hint(self) -> Result<Cheapest<Vec<Move<P>>>, CostError> {
        self.solve(|question, asked| {
            Ok(question.hint()?.map(|best| {
                // Each move into a best class, with its total.
                let mut moves = Vec::new();
                let starts =
                    self.question.starts.iter().zip(asked.starts).filter(|&(_, &number)| !asked.is_dead(number));
                for (start, _) in starts {
                    asked.numbering.space.moves(start, |label, state| {
                        let place = best.binary_search(&asked.numbering.number(&state)).ok();
                        moves.extend(
                            place.map(|place| (place, total(self.units, (self.weigh)(&label)), (label, state))),
                        );
                    });
                }
                let mut least = vec![Total::MAX; best.len()];
                moves.iter().for_each(|&(place, total, _)| least[place] = least[place].min(total));
                moves.into_iter().filter(|&(place, total, _)| total == least[place]).map(|(_, _, best)| best).collect()
            }))
        })
    }

    /// Counts the cheapest paths, and lists them on demand. See [`CostQuestion::all_paths`].
    pub fn all_paths(self) -> Result<Cheapest<(BigCount, impl Iterator<Item = PathOf<P>> + use<P, W, F>)>, CostError> {
        let cheapest = self.solve(|question, asked| {
            Ok(question.all_paths()?.map(|paths| (paths, asked.numbering.take_table(), asked.budget.visited())))
        })?;
        let (Self { question, weigh, units, .. }, method) = (self, cheapest.method);
        let (space, starts) = (question.setup.space.clone(), question.starts.to_vec());
        Ok(cheapest.map(|(paths, table, visited)| {
            let played = paths.iter().map(move |states| {
                play(
                    &*space,
                    &table,
                    &starts,
                    Path { states, method, visited },
                    Some(&|label| total(units, weigh(label))),
                )
            });
            (paths.count().clone(), played)
        }))
    }

    /// Judges a path from a start to a goal, as [`ValueQuestion::check`] does.
    ///
    /// # Errors
    /// Also a limit that was reached before the path's own moves were checked.
    pub fn check(self, path: &[P::State]) -> Result<CostChecked, Halt> {
        self.run(|question, asked| {
            question.question.require_ends()?;
            let own = match self.question.first_bad_step(asked, path)? {
                Some(step) => Err(step),
                None => Ok(self.cost_of(path)?),
            };
            Ok(CostChecked { own, cheapest: question.cost()? })
        })?
    }

    /// Each state with its least cost from the starts, cheapest first, and whether the limit on cost left none out.
    ///
    /// # Errors
    /// Also any other limit.
    #[allow(clippy::type_complexity, reason = "an alias would hide the type from the documentation")]
    pub fn costs(self) -> Result<(Vec<(P::State, Cost)>, bool), Halt> {
        self.run(|question, asked| {
            let (costs, values) = (question.costs()?, asked.numbering.table());
            let _copies =
                Reservation::new(values.bytes_of_values() + costs.iter().len() * size_of::<Cost>(), asked.budget)?;
            let copies = asked.budget.limit(0..costs.iter().len()).zip(costs.iter());
            let copies = copies.map(|(_, (number, cost))| (values[number].clone(), cost)).collect();
            Ok(asked.budget.check().map(|()| (copies, costs.is_complete()))?)
        })?
    }

    /// The cost of a legal path.
    fn cost_of(&self, path: &[P::State]) -> Result<Cost, CostError> {
        let mut weights = Vec::new();
        for step in path.windows(2) {
            let mut moves = Vec::new();
            self.question
                .setup
                .space
                .moves(&step[0], |label, next| moves.extend((next == step[1]).then(|| (self.weigh)(&label))));
            let moves: Result<Vec<u64>, _> = moves.into_iter().map(WeightBits::to_bits).collect();
            weights.extend(moves?.into_iter().min_by_key(|&weight| self.units.add(0, weight)));
        }
        Ok(self.units.sum(weights))
    }

    fn solve<T>(
        &self,
        answer: impl FnOnce(CostQuestion<u32>, &Asked<P>) -> Result<Cheapest<T>, CostError>,
    ) -> Result<Cheapest<T>, CostError> {
        self.run(answer).unwrap_or_else(|reason| Ok(stopped_at_once(reason)))
    }

    fn run<T>(&self, answer: impl FnOnce(CostQuestion<u32>, &Asked<P>) -> T) -> Result<T, Stop> {
        self.question.run(|question, asked| {
            let (numbering, weigh) = (asked.numbering, |label: &_| (self.weigh)(label).to_bits());
            let moves = SendWrapper::new(Weighing { numbering, weigh, units: self.units, fresh: Default::default() });
            let heuristic = self.heuristic.as_ref().map(|heuristic| CheckedHeuristic(of_number(numbering, heuristic)));
            let mut question = CostQuestion::new(question, &moves);
            (question.heuristic, question.max_cost) =
                (heuristic.as_ref().map(|heuristic| heuristic as _), self.max_cost);
            answer(question, asked)
        })
    }
}

/// The total of one move. A bad weight, which the search would have refused had it met it, comes last.
fn total(units: Units, weight: impl Weight) -> Total {
    weight.to_bits().map_or(Total::MAX, |weight| units.add(0, weight))
}

impl<P: ValueSpace, F> fmt::Debug for ValueCostQuestion<'_, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValueCostQuestion")
            .field("question", &self.question)
            .field("max_cost", &self.max_cost)
            .finish_non_exhaustive()
    }
}
