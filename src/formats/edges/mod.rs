//! Reads a graph's file. Each format has a small reader, which is chosen by the file's signature or by name.

mod adjacency;
mod dimacs;
mod file;
mod json;
mod matrix_market;
mod pajek;
mod rows;
mod sink;
mod table;

pub(crate) use file::read;
pub(crate) use sink::{EdgeOptions, Edges};
