//! Exhaustive state-space analysis of tilt puzzles.

mod analysis;
mod board;
mod error;
mod graph;
mod input;
mod rules;
mod wording;

pub use analysis::{Analysis, DeadEnd};
pub use board::{Board, Cell, Tile, Tilt};
pub use error::{Error, ErrorKind};
pub use graph::{StateGraph, solve};
pub use input::BoardReader;
pub use petgraph;
pub use rules::Outcome;
