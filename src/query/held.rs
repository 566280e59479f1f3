//! A space that is borrowed, owned or shared.

use std::borrow::BorrowMut;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// Only the constructors ask that the space be `Send`, so a search that borrows one need not.
pub(super) enum Held<'a, P> {
    Borrowed(&'a P),
    Owned(Arc<dyn BorrowMut<P> + Send + Sync>),
}

impl<P> Held<'_, P> {
    /// The space, if nothing else holds it.
    pub fn get_mut(&mut self) -> Option<&mut P> {
        match self {
            Self::Borrowed(_) => None,
            Self::Owned(space) => Arc::get_mut(space).map(|space| (*space).borrow_mut()),
        }
    }
}

impl<P> Deref for Held<'_, P> {
    type Target = P;

    #[inline]
    fn deref(&self) -> &P {
        match self {
            Self::Borrowed(space) => space,
            Self::Owned(space) => (**space).borrow(),
        }
    }
}

impl<P> Clone for Held<'_, P> {
    fn clone(&self) -> Self {
        match self {
            Self::Borrowed(space) => Self::Borrowed(space),
            Self::Owned(space) => Self::Owned(space.clone()),
        }
    }
}

// The trait object is always a `P`.
impl<P: RefUnwindSafe> UnwindSafe for Held<'_, P> {}
impl<P: RefUnwindSafe> RefUnwindSafe for Held<'_, P> {}
