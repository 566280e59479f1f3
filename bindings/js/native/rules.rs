//! A space whose moves are JavaScript functions. JavaScript numbers the states, and keeps them.
//!
//! An exception must not pass through the engine, which could then free nothing. So the functions catch their own and
//! return `undefined`, which cancels the search.

use std::sync::Arc;

use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wavemeet::request::{Controls, HostSpace, OptionStyle};
use wavemeet::{Cancel, Direction, Units};

use crate::Loaded;

#[wasm_bindgen]
extern "C" {
    /// The class of this name in `src/rules.js`.
    pub type Rules;

    /// The number of each state one move away, and after each the cost of that move.
    #[wasm_bindgen(method)]
    fn moves(this: &Rules, state: u32, backward: bool) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, js_name = isGoal)]
    fn is_goal(this: &Rules, state: u32) -> Option<bool>;
    #[wasm_bindgen(method)]
    fn estimate(this: &Rules, state: u32) -> Option<f64>;
    /// Was this option of a space or of its question given?
    #[wasm_bindgen(method)]
    fn has(this: &Rules, option: &str) -> bool;
}

#[derive(Clone)]
struct Callbacks {
    /// A space must be `Send` and `Sync`, though here there is only one thread.
    rules: Arc<SendWrapper<Rules>>,
    cancel: Cancel,
    units: Units,
}

#[wasm_bindgen]
impl Loaded {
    /// A space for one question.
    #[wasm_bindgen(js_name = ofRules)]
    pub fn of_rules(rules: Rules) -> Loaded {
        // Only exact costs can be searched from both ends. With predecessors, `Rules` gives whole numbers.
        let units = if rules.has("predecessors") { Units::WHOLE } else { Units::FLOAT };
        let space = Callbacks { rules: Arc::new(SendWrapper::new(rules)), cancel: Cancel::new(), units };
        let mut controls =
            Controls::new().without_files().option_style(OptionStyle::CamelCase).cancel_with(&space.cancel);
        if space.rules.has("until") {
            let space = space.clone();
            controls = controls.until(move |state| space.or_cancel(space.rules.is_goal(state as u32)));
        }
        if space.rules.has("heuristic") {
            let space = space.clone();
            controls = controls.heuristic(move |state| space.or_cancel(space.rules.estimate(state as u32)));
        }
        let (has_costs, has_predecessors) = (space.rules.has("weighted"), space.rules.has("predecessors"));
        let host =
            HostSpace::new(move |direction, state, emit| space.moves(state, direction == Direction::Backward, emit));
        let host = if has_costs { host.with_costs(units) } else { host };
        let puzzle = if has_predecessors { host.with_predecessors() } else { host }.into_puzzle();
        Self { puzzle, controls, router: Default::default() }
    }
}

impl Callbacks {
    fn or_cancel<T: Default>(&self, result: Option<T>) -> T {
        result.unwrap_or_else(|| {
            self.cancel.cancel();
            T::default()
        })
    }

    fn moves(&self, state: u64, backward: bool, emit: &mut dyn FnMut(u64, u64)) {
        for &[next, cost] in self.or_cancel(self.rules.moves(state as u32, backward)).as_chunks().0 {
            emit(next as u64, if self.units == Units::FLOAT { cost.to_bits() } else { cost as u64 });
        }
    }
}
