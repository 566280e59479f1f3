//! Reads a grid's map a row at a time, so that a large one is never held as text.

mod arrays;
mod drawing;
mod file;
mod image;
mod sizes;
mod table;
mod tiled;

pub(crate) use file::read;
