//! Lets Ctrl-C, or any signal whose handler raises, end a request.

use std::sync::OnceLock;

use pyo3::prelude::*;
use wavemeet::Cancel;
use wavemeet::request::Controls;

/// Runs `work` with controls that run Python's signal handlers, and cancel it if one raises.
///
/// Python runs handlers only on its main thread. Progress is reported on the thread that asked, so they get their turn.
pub fn interruptible<T>(work: impl FnOnce(&Controls) -> T) -> PyResult<T> {
    let (cancel, raised) = (Cancel::new(), OnceLock::new());
    let poll = |_| {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            raised.get_or_init(|| error);
            cancel.cancel();
        }
    };
    let result = work(&Controls::new().cancel_with(&cancel).on_progress(poll));
    raised.into_inner().map_or(Ok(result), Err)
}
