//! Methods that can pause, and the scheduler that gives them turns.
//!
//! No one can tell beforehand which method will be quickest. So several take turns, in rounds of a rising *effort*, and
//! the first to end has the answer. Each goes on where it paused.
//!
//! Turns are measured in work and never in time. Where a method has got to depends only on the sum of the work that it
//! was given, and the order of the turns is fixed. So the same method wins with the same path on any number of threads,
//! and however the work is cut up.

use super::bfs::Bfs;
use super::outcome::{Method, Outcome};
use crate::runtime::stop::Stop;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// The work of visiting a state. One unit is about that of computing a lower bound.
pub(super) const STATE: u64 = 16;
/// More work than any search will do.
pub(super) const UNLIMITED: u64 = u64::MAX;

/// A method that can pause.
pub(crate) trait Resume<S> {
    /// Moves, or a total cost.
    type Length: Into<Total>;
    type Error: From<Stop> + Into<Halt>;

    /// Goes on with so much more `work`. Returns `None` if it pauses, and leaves any path that it finds in `bfs`.
    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<Self::Length>>, Self::Error>;

    /// The method that ran last.
    fn method(&self) -> Method;

    /// Ends the search, and gives back to `bfs` the buffers that the next one can use.
    fn close(&mut self, _bfs: &mut Bfs<S>) {}

    /// Runs with no pause, and closes.
    fn finish(&mut self, bfs: &mut Bfs<S>) -> Result<Outcome<Self::Length>, Self::Error> {
        let ended = self.resume(bfs, UNLIMITED);
        self.close(bfs);
        ended.map(|outcome| outcome.expect("its work is unlimited"))
    }
}

impl<S, M: Resume<S> + ?Sized> Resume<S> for Box<M> {
    type Length = M::Length;
    type Error = M::Error;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<M::Length>>, M::Error> {
        (**self).resume(bfs, work)
    }

    fn method(&self) -> Method {
        (**self).method()
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        (**self).close(bfs);
    }
}

/// The work that a method has been given and has done. What one turn leaves or overdraws counts in the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    given: u64,
    pub done: u64,
}

impl Work {
    #[inline]
    pub fn give(&mut self, more: u64) {
        self.given = self.given.saturating_add(more);
    }

    /// Would so much `more` be past what was given?
    #[inline]
    pub fn lacks(self, more: u64) -> bool {
        self.done.saturating_add(more) > self.given
    }

    /// Will the method never have to pause?
    #[inline]
    pub fn is_unlimited(self) -> bool {
        self.given > UNLIMITED / 2
    }
}

/// The order and the length of the turns of `N` methods. In each round the effort is four times as great.
pub(super) struct Turns<const N: usize> {
    effort: u64,
    most_effort: u64,
    /// How many turns of this round have begun, and the work that is left of the last.
    begun: usize,
    left: u64,
    /// The work of each method's turns so far.
    given: [u64; N],
}

impl<const N: usize> Turns<N> {
    pub fn new(first_effort: u64, most_effort: u64) -> Self {
        Self { effort: first_effort.min(most_effort), most_effort, begun: 0, left: 0, given: [0; N] }
    }

    /// Counts work that the methods did before their first turn.
    pub fn after(self, given: [u64; N]) -> Self {
        Self { given, ..self }
    }

    /// The method that runs next, and its work, which is taken out of `work`. There is none when that is used up, or
    /// the last round is over.
    ///
    /// As each turn begins, `share` is asked how much that method may have had in all, in a round of that effort.
    #[inline]
    pub fn next(&mut self, work: &mut u64, mut share: impl FnMut(usize, u64) -> u64) -> Option<(usize, u64)> {
        while self.left == 0 && *work > 0 {
            if self.begun == N && self.effort == self.most_effort {
                return None;
            } else if self.begun == N {
                (self.effort, self.begun) = (self.effort.saturating_mul(4).min(self.most_effort), 0);
            }
            self.left = share(self.begun, self.effort).saturating_sub(self.given[self.begun]);
            self.given[self.begun] += self.left;
            self.begun += 1;
        }
        let slice = self.left.min(*work);
        (self.left, *work) = (self.left - slice, *work - slice);
        (slice > 0).then(|| (self.begun - 1, slice))
    }
}

/// Two methods in turns. After the last round, the second goes on alone.
pub(super) struct InTurns<A, B> {
    first: Option<A>,
    second: B,
    turns: Turns<2>,
    /// The work of the second, for so much of the first.
    second_share: fn(u64) -> u64,
    is_first: bool,
}

impl<A, B> InTurns<A, B> {
    pub fn new(first: A, second: B, turns: Turns<2>, second_share: fn(u64) -> u64) -> Self {
        Self { first: Some(first), second, turns, second_share, is_first: true }
    }
}

impl<S, A: Resume<S>, B: Resume<S, Length = A::Length, Error = A::Error>> Resume<S> for InTurns<A, B> {
    type Length = A::Length;
    type Error = A::Error;

    fn resume(&mut self, bfs: &mut Bfs<S>, mut work: u64) -> Result<Option<Outcome<A::Length>>, A::Error> {
        let second_share = self.second_share;
        let share = |method, effort| if method == 0 { effort } else { second_share(effort) };
        while let Some((method, slice)) = self.turns.next(&mut work, share) {
            self.is_first = method == 0;
            let outcome = match &mut self.first {
                Some(first) if self.is_first => first.resume(bfs, slice)?,
                _ => self.second.resume(bfs, slice)?,
            };
            if outcome.is_some() {
                return Ok(outcome);
            }
        }
        if work == 0 {
            return Ok(None);
        } else if let Some(mut first) = self.first.take() {
            first.close(bfs);
        }
        self.second.resume(bfs, work)
    }

    fn method(&self) -> Method {
        self.first.as_ref().filter(|_| self.is_first).map_or_else(|| self.second.method(), A::method)
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        self.first.iter_mut().for_each(|first| first.close(bfs));
        self.second.close(bfs);
    }
}

/// A method that is begun only when it has its first turn.
pub(super) struct Later<F, M> {
    begin: F,
    search: Option<M>,
    /// Its name until then.
    method: Method,
}

impl<F, M> Later<F, M> {
    pub fn new(method: Method, begin: F) -> Self {
        Self { begin, search: None, method }
    }
}

impl<S, M: Resume<S>, F: Fn(&mut Bfs<S>) -> Result<M, M::Error>> Resume<S> for Later<F, M> {
    type Length = M::Length;
    type Error = M::Error;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<M::Length>>, M::Error> {
        match &mut self.search {
            Some(search) => search.resume(bfs, work),
            None => self.search.insert((self.begin)(bfs)?).resume(bfs, work),
        }
    }

    fn method(&self) -> Method {
        self.search.as_ref().map_or(self.method, M::method)
    }

    fn close(&mut self, bfs: &mut Bfs<S>) {
        self.search.iter_mut().for_each(|search| search.close(bfs));
    }
}
