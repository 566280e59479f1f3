//! Every file reader, on files as people, Windows and spreadsheets save them, and every stated limit.
#![cfg(feature = "puzzles")]

mod costs;
mod edges;
mod encodings;
mod escapes;
mod graphs;
mod hunspell;
mod languages;
mod limits;
mod locks;
mod maps;
mod pairs;
mod requests;
mod round_trip;
mod rules;
mod run;
mod states;
mod tws;
mod typing;
mod words;
