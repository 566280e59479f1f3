//! Lets Ctrl-C, or any signal whose handler raises, end a request, and tells Python how far the request has come.

use std::sync::OnceLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use wavemeet::request::{Controls, OptionStyle};
use wavemeet::{Cancel, Progress};

use crate::exceptions::catch_exception;

/// A function that is given how much is done in all.
pub type Meter = Option<Py<PyAny>>;

/// The controls that every request from Python starts with.
pub fn controls() -> Controls<'static> {
    Controls::new().option_style(OptionStyle::SnakeCase)
}

/// Runs the signal handlers, and then any meter.
pub fn poll(meter: &Meter, done: u64) -> PyResult<()> {
    let poll = |py: Python| {
        py.check_signals().and_then(|()| meter.iter().try_for_each(|meter| meter.call1(py, (done,)).map(drop)))
    };
    Python::try_attach(poll).unwrap_or(Ok(()))
}

/// Runs `work` with `controls` that also [`poll`], and cancel it if that raises.
///
/// Python runs handlers only on its main thread. Progress is reported on the thread that asked, so they get their turn.
pub fn interruptible<T>(controls: Controls, meter: &Meter, work: impl FnOnce(&Controls) -> T) -> PyResult<T> {
    let (cancel, raised) = (Cancel::new(), OnceLock::new());
    let report = |progress: Progress| {
        if raised.get().is_none()
            && let Err(error) = poll(meter, progress.indexed.map_or(progress.visited, u64::from))
        {
            raised.get_or_init(|| error);
            cancel.cancel();
        }
    };
    let result = catch_exception(|| work(&controls.cancel_with(&cancel).on_progress(report)));
    raised.into_inner().map_or(result, Err)
}

/// Like [`interruptible`], for work whose own thread may have to wait long for others, and so cannot report progress.
/// The work gets a new thread, and this one polls with what is `done`.
pub fn interruptible_from_outside<T: Send>(
    controls: Controls,
    (meter, done): (&Meter, impl Fn() -> u64),
    work: impl FnOnce(&Controls) -> T + Send,
) -> PyResult<T> {
    let (cancel, (running, ended)) = (Cancel::new(), channel::<()>());
    let controls = controls.cancel_with(&cancel);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            catch_exception(|| work(&controls))
        })?;
        while ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            poll(meter, done()).inspect_err(|_| cancel.cancel())?;
        }
        let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        poll(meter, done()).map(|()| result)
    })
}
