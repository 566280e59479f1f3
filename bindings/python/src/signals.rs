//! Lets Ctrl-C, or any signal whose handler raises, end a request.

use std::sync::OnceLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use wavemeet::Cancel;
use wavemeet::request::{Controls, OptionStyle};

/// The controls that every request from Python starts with.
pub fn controls() -> Controls<'static> {
    Controls::new().option_style(OptionStyle::SnakeCase)
}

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
    let result = work(&controls().cancel_with(&cancel).on_progress(poll));
    raised.into_inner().map_or(Ok(result), Err)
}

/// Like [`interruptible`], for work whose own thread may have to wait long for others, and so cannot report progress.
/// The work gets a new thread, and this one runs the handlers.
pub fn interruptible_from_outside<T: Send>(work: impl FnOnce(&Controls) -> T + Send) -> PyResult<T> {
    let (cancel, (running, ended)) = (Cancel::new(), channel::<()>());
    let controls = controls().cancel_with(&cancel);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            work(&controls)
        })?;
        while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| cancel.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
