//! The costs of a `Space`'s moves.
//!
//! Whether they are integers, decimals or floats shows only as the search goes. It begins with whole numbers, and
//! begins again in finer units when it meets a cost that needs them.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use wavemeet::Units;

use crate::costs::{self, bad_cost};
use crate::exceptions::unwind_on_exception;

/// Runs `search` until `units` are fine enough for every cost that it [weighs](weigh).
pub fn in_fitting_units<T>(units: &mut Units, search: impl Fn(Units) -> T) -> T {
    loop {
        match catch_unwind(AssertUnwindSafe(|| search(*units))) {
            Ok(answer) => return answer,
            Err(cause) => *units = *cause.downcast().unwrap_or_else(|cause| resume_unwind(cause)),
        }
    }
}

/// The weight of the cost that ends a move's tuple. If that needs finer units, it unwinds with those.
pub fn weigh(item: &Option<Py<PyAny>>, units: Units) -> u64 {
    unwind_on_exception(|py| {
        let item = item.as_ref().expect("a weighted move is its own label").bind(py).cast::<PyTuple>()?;
        let cost = costs::read(&item.get_item(item.len() - 1)?)?;
        match units.widened_for(cost) {
            finer if finer != units => resume_unwind(Box::new(finer)),
            _ => units.weight(cost).map_err(bad_cost),
        }
    })
}
