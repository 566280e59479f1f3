//! The one reader of tables, for words, maps, edges and pairs.
//!
//! [`Table::open`] finds the [`Separator`], any title and any header. [`Rows`] then splits the rest into cells. What the
//! cells mean is left to each [`Kind`] of table.

mod head;
mod rows;
mod separator;

pub(crate) use head::{Kind, Table, labels_numbers};
pub(crate) use rows::{Row, Rows};
pub(crate) use separator::Separator;
