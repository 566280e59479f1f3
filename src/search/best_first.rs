//! The best-first loop: take what has the least key, until that ends the search.
//!
//! A key is at most the length of any path through its entry, so the least key is a lower bound on the answer. Dijkstra's
//! method, A*, the walks of guided search and the search of a maze's junctions all run here, on one
//! [`Queue`](super::queue::Queue). They differ in what they keep of a state, and so in how they take an entry.
//!
//! All that the loop knows is in the search. So it can be left at any entry, even after a goal, and entered again.

use super::outcome::{Outcome, Proof};
use super::queue::Key;
use crate::runtime::stop::Stop;

pub(super) trait BestFirst {
    type Key: Key;
    type Found;
    type Error: From<Stop>;

    /// The least key of any open entry.
    fn least(&mut self) -> Result<Option<Self::Key>, Stop>;

    /// Has the search done the work that it was given?
    fn must_pause(&mut self) -> bool;

    /// Records that no path is shorter, and ends the search if that is too long.
    fn prove(&mut self, key: Self::Key) -> Result<(), Self::Error>;

    /// Takes one or more of the entries with the least key, and queues what they lead to.
    fn take(&mut self, key: Self::Key) -> Result<Option<Self::Found>, Self::Error>;

    /// Returns `None` if it pauses.
    #[inline(always)]
    fn run(&mut self) -> Result<Option<Outcome<Self::Found>>, Self::Error> {
        let mut proved = None;
        while let Some(key) = self.least()? {
            if proved.replace(key) != Some(key) {
                self.prove(key)?;
            }
            if self.must_pause() {
                return Ok(None);
            } else if let Some(found) = self.take(key)? {
                return Ok(Some(Outcome::Found(found)));
            }
        }
        Ok(Some(Outcome::Unreachable(Proof::Exhausted)))
    }
}
