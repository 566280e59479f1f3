//! All that a question about values has been told, and how that becomes a question about their numbers.

use send_wrapper::SendWrapper;

use super::functions::{OfNumbers, goal_test};
use super::numbering::{Numbering, Numbers};
use super::setup::Setup;
use super::space::ValueSpace;
use super::table::Table;
use super::weighing::Weighing;
use super::weights::Weights;
use crate::query::context::Costs;
use crate::query::question::{Buffers, Fallible, Question};
use crate::query::terms::Terms;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Limits;
use crate::runtime::threads::Threads;
use crate::search::bfs::Bfs;
use crate::search::estimate::ToGo;
use crate::space::cost::Cost;
use crate::space::state::PackedBits;
use crate::space::weight::Guess;
use crate::store::graph::Graph;
use crate::store::moves::Predecessors;
use crate::store::side::Storage;
use crate::store::weighted::Halt;

type OfState<'q, S, T> = Box<dyn Fn(&S) -> T + 'q>;
/// Applies a method to the question about numbers. So a method is compiled only where it is chosen.
type Choose = for<'n> fn(Fallible<'n, u32>) -> Fallible<'n, u32>;
type Guide = for<'n> fn(Fallible<'n, u32>, Box<dyn ToGo<u32> + 'n>) -> Fallible<'n, u32>;

pub(super) struct ValueTerms<'q, P: ValueSpace> {
    pub setup: &'q Setup<'q, P>,
    pub starts: &'q [P::State],
    pub goals: &'q [P::State],
    pub is_goal: Option<OfState<'q, P::State, bool>>,
    pub heuristic: Option<(OfState<'q, P::State, Guess>, Guide)>,
    pub deepen: Option<Choose>,
    pub own_dead: Vec<&'q [P::State]>,
    pub max_depth: Option<u32>,
    pub max_cost: Option<Cost>,
    pub limits: Limits,
    pub is_bidirectional: bool,
    /// Are any costs to be left aside?
    pub counts_moves: bool,
}

/// What turns the answer about numbers back into one about values.
pub(super) struct Asked<'a, P: ValueSpace> {
    pub numbering: &'a Numbering<'a, P>,
    pub budget: &'a Budget<'a>,
    pub starts: &'a [u32],
    pub goals: &'a [u32],
    /// In order.
    dead: &'a [u32],
}

impl<P: ValueSpace> Asked<'_, P> {
    pub fn is_dead(&self, number: u32) -> bool {
        self.dead.binary_search(&number).is_ok()
    }
}

impl<'q, P: ValueSpace> ValueTerms<'q, P> {
    pub fn new(setup: &'q Setup<'q, P>, starts: &'q [P::State]) -> Self {
        Self {
            setup,
            starts,
            goals: &[],
            is_goal: None,
            heuristic: None,
            deepen: None,
            own_dead: Vec::new(),
            max_depth: setup.settings.max_depth,
            max_cost: None,
            limits: setup.settings.limits,
            is_bidirectional: setup.is_bidirectional,
            counts_moves: setup.counts_moves,
        }
    }

    /// The search's dead states, and the question's own.
    pub fn dead(&self) -> impl Iterator<Item = &P::State> {
        self.setup.dead.iter().chain(self.own_dead.iter().copied().flatten())
    }

    /// Numbers the ends and the dead states, and has `answer` ask the same question of the numbers.
    pub fn run<W: Weights<P>, T>(
        &self,
        weights: Option<&W>,
        answer: impl FnOnce(Fallible<u32>, &Asked<P>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.run_on(&Numbering::new(self.setup), weights, answer)
    }

    /// [`run`](Self::run), for a question that goes on from an earlier call, whose numbers `table` keeps.
    pub fn run_again<W: Weights<P>, T>(
        &self,
        table: &mut Table<P::State>,
        weights: Option<&W>,
        answer: impl FnOnce(Fallible<u32>, &Asked<P>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let numbering = Numbering::new(self.setup);
        numbering.swap_table(table);
        let answer = self.run_on(&numbering, weights, answer);
        numbering.swap_table(table);
        answer
    }

    fn run_on<W: Weights<P>, T>(
        &self,
        numbering: &Numbering<P>,
        weights: Option<&W>,
        answer: impl FnOnce(Fallible<u32>, &Asked<P>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let Setup { space, settings, .. } = self.setup;
        // Threads share the batches of the numbering, and the engine itself stays on this one.
        let budget = &Budget::with_limits(Limits { threads: Threads::ONE, ..self.limits }, &settings.memory_budget)
            .with_host(settings.cancel.as_ref(), settings.reporter.as_deref())
            .with_memory_flag(&numbering.is_full);
        let starts = &numbering.numbers(self.starts.iter(), budget)?;
        let goals = &numbering.numbers(self.goals.iter(), budget)?;
        let mut dead = numbering.numbers(self.dead(), budget)?;
        u32::sort(&mut dead);

        let numbers = Numbers(SendWrapper::new(numbering));
        let predecessors = space.has_predecessors().then_some::<&dyn Predecessors<u32>>(&numbers);
        let weighing =
            weights.map(|weights| SendWrapper::new(Weighing { numbering, weights, fresh: Default::default() }));
        let mut buffers = Buffers(Bfs::new(Storage::ONE_QUERY));
        let mut terms = Terms::new(Graph::new(&numbers, predecessors, &settings.dead), settings, starts);
        if const { W::EXIST } {
            terms.costs = weighing.as_ref().map(|weighing| Costs::new(weighing));
        }
        let question = Question::new(terms, &mut buffers).within(budget).avoiding(&dead).to(goals);
        let mut question = if self.is_bidirectional { question.bidirectional() } else { question.one_way() };
        if let Some(is_goal) = &self.is_goal {
            let by_levels = self.heuristic.is_none() && self.deepen.is_none() && weights.is_none();
            question = question.until(goal_test(numbering, is_goal, by_levels));
        }
        if let Some((heuristic, guide)) = &self.heuristic {
            question = guide(question, Box::new(OfNumbers(SendWrapper::new((numbering, &**heuristic)))));
        }
        question = self.deepen.into_iter().fold(question, |question, deepen| deepen(question));
        question = self.max_depth.into_iter().fold(question, Question::max_depth);
        question = self.max_cost.into_iter().fold(question, Question::max_cost);
        answer(question, &Asked { numbering, budget, starts, goals, dead: &dead })
    }
}
