//! The settings that belong to the program which answers a request, and which the request cannot change.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::guide::Guide;
use super::options::Query;
use super::resumption::Resumption;
use crate::data::OptionStyle;
use crate::runtime::limits::Limits;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::progress::Reporter;
use crate::{Budget, Cancel, Progress};

/// How your program runs a request: cancellation, progress reports, and limits that the request cannot raise.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::Stop;
/// use wavemeet::request::{Controls, Request, Session};
///
/// let controls = Controls::new().timeout(Duration::from_secs(60)).max_memory(1 << 20);
/// let request = Request::from_json(r#"{"puzzle": "lock", "start": "000000000000", "distances": true}"#);
/// assert_eq!(Session::new().answer(&request, &controls).stopped(), Some(Stop::Memory));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Controls<'a> {
    pub(super) cancel: Option<Cancel>,
    reporter: Option<Arc<Reporter<'a>>>,
    /// The time and memory that no request may exceed.
    pub(super) ceilings: Limits,
    style: Option<OptionStyle>,
    pub(super) screen: Option<(usize, usize)>,
    pub(super) without_files: bool,
    pub(super) guide: Guide<'a>,
    pub(super) resumption: Option<&'a Resumption>,
}

impl<'a> Controls<'a> {
    /// No cancellation, no progress, and only the request's own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the request when `cancel` is raised.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `report` about every 20 ms while the request loads or searches, on the thread that asked.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { reporter: Some(Arc::new(report)), ..self }
    }

    /// Stops the request after this long, or at its own `timeout` if that is sooner.
    ///
    /// With `pairs`, this limit covers all the lines together.
    pub fn timeout(self, time: Duration) -> Self {
        Self { ceilings: Limits { time: Some(time), ..self.ceilings }, ..self }
    }

    /// Limits the request to this many bytes, or to its own `max_memory` if that is less.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { ceilings: Limits { memory: Some(bytes), ..self.ceilings }, ..self }
    }

    /// Refuses a request that names a file. It can still give any file as a list of its lines.
    pub fn without_files(self) -> Self {
        Self { without_files: true, ..self }
    }

    /// Names options in this style in errors and warnings. The default is a request's keys, and for
    /// [`run_command`](super::run_command) the command line's flags.
    ///
    /// ```
    /// use wavemeet::request::{Controls, OptionStyle, Request, Session};
    ///
    /// let request = Request::new("lock").with("max_depth", "--max-depth");
    /// let answer = Session::new().answer(&request, &Controls::new().option_style(OptionStyle::CamelCase));
    /// assert_eq!(answer.message(), Some(r#"maxDepth takes a whole number, not "--max-depth""#));
    /// ```
    pub fn option_style(self, style: OptionStyle) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Draws the board or map in the answer's text, if it fits in this many columns and rows.
    pub fn screen(self, columns: usize, rows: usize) -> Self {
        Self { screen: Some((columns.max(1), rows)), ..self }
    }

    /// Ends paths in any state that passes `is_goal`. The request must then list no goals.
    ///
    /// This, [`heuristic`](Self::heuristic) and [`deepening`](Self::deepening) are for a
    /// [space of your own](super::Puzzle::from_space), and a built-in puzzle refuses them. They have no effect on a
    /// question without goals.
    ///
    /// ```
    /// use wavemeet::Method;
    /// use wavemeet::request::{Controls, Puzzle, Request};
    ///
    /// // Light any 40 of 64 lamps, one at a time.
    /// let lamps = Puzzle::from_space(wavemeet::from_fn(|lit: u64| (0..64).map(move |lamp| lit ^ 1 << lamp)));
    /// let controls = Controls::new().until(|lit| lit.count_ones() == 40).heuristic(|lit| lit.count_ones().abs_diff(40));
    /// let answer = lamps.answer(&Request::default().with("start", "0"), &controls);
    /// assert_eq!((answer.distance(), answer.method()), (Some(40), Some(Method::Guided)));
    /// ```
    pub fn until(mut self, is_goal: impl Fn(u64) -> bool + Send + Sync + 'a) -> Self {
        self.guide.is_goal = Some(Arc::new(is_goal));
        self
    }

    /// Searches by A*, as [`Question::heuristic`](crate::Question::heuristic) does, unless the request names a `method`.
    ///
    /// `heuristic` gives at most the moves from a state to the nearest goal, or at most their cost if they have one.
    /// Infinity says that no goal can be reached, and for moves so does `u32::MAX`.
    pub fn heuristic<N: Into<f64>>(mut self, heuristic: impl Fn(u64) -> N + Send + Sync + 'a) -> Self {
        self.guide.heuristic = Some(Arc::new(move |state| heuristic(state).into()));
        self
    }

    /// Uses the [`heuristic`](Self::heuristic) for iterative deepening in place of A*, which takes almost no memory.
    pub fn deepening(mut self) -> Self {
        self.guide.deepening = true;
        self
    }

    /// Has a request for a path keep its place in `search` when it is stopped by its limit on time or on states. The same
    /// request to the same [`Puzzle`](super::Puzzle) then goes on from there, as [`Question::resume`](crate::Question::resume) does.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Puzzle, Request, Resumption};
    ///
    /// let (line, search) = (Puzzle::from_space(wavemeet::from_fn(|n: u64| [n + 1])), Resumption::new());
    /// let request = Request::from_json(r#"{"start": 0, "goal": 1000, "max_states": 100}"#);
    /// let slices = std::iter::repeat_with(|| line.answer(&request, &Controls::new().resuming(&search)));
    /// assert_eq!(slices.take(100).find_map(|answer| answer.distance()), Some(1000));
    /// ```
    pub fn resuming(self, search: &'a Resumption) -> Self {
        Self { resumption: Some(search), ..self }
    }

    /// The request's limits, lowered to these.
    pub(super) fn limits(&self, query: &Query) -> Limits {
        query.limits().lowered_to(self.ceilings.time, self.ceilings.memory)
    }

    pub(super) fn style(&self) -> OptionStyle {
        self.style.unwrap_or(OptionStyle::Key)
    }

    /// These controls, with flags as the style unless another was chosen.
    pub(super) fn for_command_line(&self) -> Self {
        self.clone().option_style(self.style.unwrap_or(OptionStyle::Flag))
    }

    pub(super) fn budget<'b>(&'b self, limits: Limits, memory_budget: &'b MemoryBudget) -> Budget<'b> {
        Budget::with_limits(limits, memory_budget).with_host(self.cancel.as_ref(), self.reporter.as_deref())
    }
}

impl fmt::Debug for Controls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controls")
            .field("cancel", &self.cancel)
            .field("timeout", &self.ceilings.time)
            .field("max_memory", &self.ceilings.memory)
            .field("option_style", &self.style)
            .field("screen", &self.screen)
            .field("without_files", &self.without_files)
            .field("guide", &self.guide)
            .finish_non_exhaustive()
    }
}
