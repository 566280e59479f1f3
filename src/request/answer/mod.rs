//! What a request is answered with, and its two written forms: JSON and text.

mod census;
mod fields;
mod json;
mod length;
mod lists;
mod prose;
mod summary;
mod tables;
mod trace;

pub(crate) use census::CensusFields;
pub use fields::{Answer, Status};
pub(super) use fields::{Check, End, NearestFields, RankedPath};
pub(super) use length::Length;
pub use lists::{CostField, DistanceField, NextSteps, VertexField};
pub(super) use lists::{DistanceList, Listing, PathList, Timed};
pub(super) use trace::{TraceLine, TraceTable};
