//! Reads a graph's file. Each form has a small reader, which is chosen by the file's signature or by name.

mod adjacency;
mod arrows;
mod columns;
mod dimacs;
mod file;
mod json;
mod lookalikes;
mod matrix;
mod matrix_market;
mod networkx;
mod pajek;
mod sink;
mod table;

pub(crate) use columns::Columns;
pub(crate) use file::read;
pub(crate) use sink::{EdgeOptions, Edges};
