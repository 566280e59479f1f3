//! Costs, from Python's numbers and back.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use wavemeet::{Cost, CostError};

pyo3::import_exception!(wavemeet._errors, InputError);

pub fn bad_cost(error: CostError) -> PyErr {
    InputError::new_err(error.to_string())
}

/// An integer or a `Decimal` is exact, and any other number is a binary float.
pub fn read(number: &Bound<PyAny>) -> PyResult<Cost> {
    if let Ok(float) = number.cast_exact::<PyFloat>() {
        return Cost::from_f64(float.value()).map_err(bad_cost);
    } else if let Ok(whole) = number.extract::<u64>() {
        return Ok(whole.into());
    } else if number.is_instance_of::<PyInt>() || number.get_type().name()? == "Decimal" {
        return number.str()?.to_str()?.parse().map_err(bad_cost);
    }
    match number.extract::<f64>() {
        Ok(float) => Cost::from_f64(float).map_err(bad_cost),
        Err(_) if number.is_none() => Err(bad_cost(CostError::Invalid("None".to_owned()))),
        Err(_) => Err(PyTypeError::new_err(format!("a cost is a number, not {}", number.repr()?))),
    }
}

/// An `int` if the cost is exact and whole, and otherwise a `float`.
pub fn write(py: Python<'_>, cost: Cost) -> PyResult<Py<PyAny>> {
    cost.to_u128().map_or_else(|| cost.to_f64().into_py_any(py), |whole| whole.into_py_any(py))
}
