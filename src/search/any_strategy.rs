//! A [`Strategy`] behind a trait object.

#[cfg(feature = "dials")]
use super::dials::DialMethods;
use super::map::Map;
use super::strategy::{Class, Strategy};
use super::task::{Solution, Task};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

pub(crate) trait AnyStrategy<S>: Sync {
    fn class_of(&self, state: S, budget: &Budget) -> Result<Option<Class>, Stop>;
    fn solve_task(&self, task: Task<'_, S>) -> Solution;
    fn list_task(&self, task: Task<'_, S>) -> Option<Solution>;
    fn any_map(&self) -> Option<Map<'_, S>>;
    #[cfg(feature = "dials")]
    fn dial_methods(&self) -> &dyn DialMethods<S>;
}

impl<P: Strategy> AnyStrategy<P::State> for P {
    fn class_of(&self, state: P::State, budget: &Budget) -> Result<Option<Class>, Stop> {
        self.class(state, budget)
    }

    fn any_map(&self) -> Option<Map<'_, P::State>> {
        self.as_map()
    }

    #[cfg(feature = "dials")]
    fn dial_methods(&self) -> &dyn DialMethods<P::State> {
        self
    }

    fn list_task(&self, task: Task<'_, P::State>) -> Option<Solution> {
        task.has_open_ends().then(|| self.list_paths(task))?
    }

    fn solve_task(&self, task: Task<'_, P::State>) -> Solution {
        match task.has_open_ends() {
            true if task.is_by_cost() => self.solve_by_cost(task),
            true => self.solve(task),
            false => self.solve_unlisted(task),
        }
    }
}
