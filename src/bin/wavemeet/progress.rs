//! One line of progress on a terminal, for searches that take long enough to wonder about.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount, ProgressBar};
use wavemeet::Progress;

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Spinner {
    is_shown: bool,
    /// The line if it is on the screen, and when anything else was last written there.
    state: Mutex<(Option<ProgressBar>, Instant)>,
}

impl Spinner {
    pub fn new(is_shown: bool) -> Self {
        Self { is_shown, state: Mutex::new((None, Instant::now())) }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn show(&self, progress: Progress) {
        let Some(mut state) = self.state.lock().ok().filter(|state| state.1.elapsed() >= PATIENCE) else { return };
        let (states, memory) = (HumanCount(progress.visited), HumanBytes(progress.memory as u64));
        let line = state.0.get_or_insert_with(ProgressBar::new_spinner);
        line.set_message(match progress.indexed {
            Some(percent) => format!("building the index, {percent}%, {memory}"),
            None => format!("depth {}, {states} states, {memory}", progress.depth),
        });
        line.tick();
    }

    /// A writer that takes the line off the screen before it writes.
    pub fn before<W: Write>(&self, out: W) -> Clearing<'_, W> {
        Clearing { spinner: self, out }
    }
}

pub struct Clearing<'a, W> {
    spinner: &'a Spinner,
    out: W,
}

impl<W: Write> Write for Clearing<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Ok(mut state) = self.spinner.state.lock() {
            state.0.take().inspect(ProgressBar::finish_and_clear);
            state.1 = Instant::now();
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
