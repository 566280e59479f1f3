//! An answer's fields, each converted when it is asked for.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList};
use wavemeet::request::{self, Status};

use crate::exceptions::catch_exception;

/// In an array of predecessors, the mark of a vertex that has none. It is SciPy's.
const NO_PREDECESSOR: i32 = -9999;
/// In an array of distances, the mark of a wall, or of a place that cannot be reached.
pub const UNREACHED: i32 = -1;

/// Rows and columns.
type Shape = (usize, usize);

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Answer(pub request::Answer);

#[pymethods]
impl Answer {
    #[getter]
    fn is_answered(&self) -> bool {
        matches!(self.0.status(), Status::Found | Status::Approximate | Status::Complete)
    }

    #[getter]
    fn distance(&self) -> PyResult<u32> {
        required(self.0.distance())
    }

    /// The least cost, or where moves have none, the fewest moves.
    #[getter]
    fn cost(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        crate::costs::write(py, required(self.0.cost().or(self.0.distance().map(|moves| u64::from(moves).into())))?)
    }

    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, required(self.0.path())?)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, required(self.0.moves())?)
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, required(self.0.states())?)
    }

    fn paths(&self) -> PyResult<Paths> {
        Ok(Paths(Mutex::new(Box::new(required(self.0.paths())?))))
    }

    /// A grid's shape, and row by row its distances as `int32` or its costs as `float64`.
    fn field<'py>(&self, py: Python<'py>) -> PyResult<Option<(Shape, Bound<'py, PyByteArray>)>> {
        match (self.0.distance_field(), self.0.cost_field()) {
            (Some(field), _) => array(py, field.size(), |row, column| {
                field.get(row, column).map_or(UNREACHED, u32::cast_signed).to_ne_bytes()
            }),
            (_, Some(field)) => {
                let (rows, columns) = field.size();
                floats(py, rows * columns, UNREACHED.into(), |cells| {
                    field.for_each(|row, column, cost| cells[row * columns + column] = cost.to_ne_bytes());
                })
                .map(|cells| (field.size(), cells))
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    /// Row by row as `int32`, the place of each cell's next step in that order.
    fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let steps = required(self.0.next_steps())?;
        let place = |(row, column)| (row * steps.size().1 + column) as i32;
        Ok(array(py, steps.size(), |row, column| steps.get(row, column).map_or(UNREACHED, place).to_ne_bytes())?.1)
    }

    /// The distance or cost of each of a graph's vertices as `float64`, with infinity where there is no path.
    fn vertex_lengths<'py>(&self, py: Python<'py>, vertices: usize) -> PyResult<Option<Bound<'py, PyByteArray>>> {
        let Some(field) = self.0.vertex_field() else { return Ok(None) };
        floats(py, vertices, f64::INFINITY, |lengths| {
            field.for_each(|vertex, length| lengths[vertex as usize] = length.to_ne_bytes());
        })
        .map(Some)
    }

    fn predecessors<'py>(&self, py: Python<'py>, vertices: usize) -> PyResult<Bound<'py, PyByteArray>> {
        let field = required(self.0.vertex_field())?;
        let before = |_, vertex| field.nearer(vertex as u32).map_or(NO_PREDECESSOR, u32::cast_signed).to_ne_bytes();
        Ok(array(py, (1, vertices), before)?.1)
    }

    #[getter]
    fn unlisted(&self) -> Vec<&str> {
        self.0.unlisted().collect()
    }

    #[getter]
    fn stopped(&self) -> Option<&'static str> {
        self.0.stopped().map(|reason| reason.name())
    }

    /// Every field, as the command line writes them.
    fn json<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut line = Vec::new();
        py.detach(|| catch_exception(|| self.0.write_json(&mut line)))??;
        Ok(PyBytes::new(py, &line))
    }
}

fn array<const BYTES: usize>(
    py: Python<'_>,
    (rows, columns): Shape,
    item: impl Fn(usize, usize) -> [u8; BYTES],
) -> PyResult<(Shape, Bound<'_, PyByteArray>)> {
    let cells = PyByteArray::new_with(py, rows * columns * BYTES, |bytes| {
        for (row, cells) in bytes.as_chunks_mut().0.chunks_mut(columns.max(1)).enumerate() {
            py.check_signals()?;
            cells.iter_mut().enumerate().for_each(|(column, cell)| *cell = item(row, column));
        }
        Ok(())
    })?;
    Ok(((rows, columns), cells))
}

/// An array of `float64`, which are `unreached` unless `fill` sets them.
fn floats(
    py: Python<'_>,
    len: usize,
    unreached: f64,
    fill: impl FnOnce(&mut [[u8; 8]]),
) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, len * size_of::<f64>(), |bytes| {
        let items = bytes.as_chunks_mut().0;
        items.fill(unreached.to_ne_bytes());
        fill(items);
        Ok(())
    })
}

fn required<T>(field: Option<T>) -> PyResult<T> {
    field.ok_or_else(|| PyValueError::new_err("this answer has no such field"))
}

type Texts = Box<dyn Iterator<Item = Vec<String>> + Send>;

/// Shortest paths, made one at a time. The mutex is never locked: it is there because a class must be `Sync`.
#[pyclass(module = "wavemeet._native")]
pub struct Paths(Mutex<Texts>);

#[pymethods]
impl Paths {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Vec<String>>> {
        py.check_signals()?;
        catch_exception(|| self.0.get_mut().unwrap_or_else(PoisonError::into_inner).next())
    }
}
