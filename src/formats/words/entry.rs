//! What every form of word list hands its entries to.

pub(super) type Take<'a> = dyn FnMut(&str) -> Result<(), crate::Stop> + 'a;
