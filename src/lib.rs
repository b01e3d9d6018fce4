//! Exhaustive state-space analysis of tilt puzzles.

mod analysis;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod design;
mod error;
mod export;
mod graph;
mod input;
mod rules;
#[cfg(feature = "cli")]
mod runner;
mod wording;

pub use analysis::{Analysis, DeadEnd};
pub use board::{Board, Cell, Tile, Tilt};
pub use error::{Error, ErrorKind};
pub use export::ReportFile;
pub use graph::{StateGraph, solve};
pub use input::BoardReader;
pub use petgraph;
pub use rules::Outcome;
