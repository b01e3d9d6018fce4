//! Exhaustive state-space analysis of tilt puzzles, such as Marble Escape and ThinkFun's Tilt.
//!
//! Tilt the board and every marble slides until something stops it. Each red marble must drop
//! through a hole, and no blue one may. A solver stops at the first win. This crate builds the
//! graph of every reachable state, and computes the distance from each state to a win.
//!
//! ```
//! use tiltgraph::{Analysis, Board, DeadEnd, ReportFile, StateGraph, Tilt, petgraph};
//!
//! // The outer wall is added if it is missing.
//! let board: Board = ".##..
//!                     .....
//!                     R#...
//!                     #..O.
//!                     B..##".parse()?;
//!
//! // Build the graph, with a limit of a million states, and analyse it.
//! let analysis = Analysis::new(StateGraph::explore(&board, 1_000_000)?);
//! assert_eq!((analysis.states(), analysis.dead_ends()), (15, 3));
//! assert_eq!(analysis.optimal_moves(), Some(7));
//!
//! // Find the node for a position, and ask about that state.
//! let graph = analysis.graph();
//! let trap = graph.node(&"#######/#.##..#/#.....#/#R#...#/##..OB#/#...###/#######".parse()?).unwrap();
//! assert_eq!(analysis.dead_end(trap), Some(DeadEnd::Trapped));
//! assert_eq!(analysis.path_to(trap).unwrap(), [Tilt::Right, Tilt::Up, Tilt::Right, Tilt::Down]);
//!
//! // Any file of a report can be written to any writer.
//! let mut csv = Vec::new();
//! ReportFile::DeadEnds.write(&analysis, &mut csv)?;
//! assert!(csv.starts_with(b"state,red,blue,depth,kind,entry,path"));
//!
//! // The graph is an ordinary petgraph. This finds the states that every win must pass through.
//! let dominators = petgraph::algo::dominators::simple_fast(graph.petgraph(), graph.start());
//! let gates = dominators.strict_dominators(graph.won()).unwrap();
//! assert_eq!(Some(gates.filter(|&node| node != graph.start()).count()), analysis.bottlenecks());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything that a command computes is available here.
//!
//! | To | Use |
//! |---|---|
//! | Read, make and play boards | [`BoardReader`], [`BoardBuilder`], [`Board::tilt`], [`LevelFile`] |
//! | Find one solution, or the whole graph | [`solve`], [`StateGraph`], [`Analysis`] |
//! | Bring your own rules | [`Puzzle`], or [`Game`] for the four tilts |
//! | Show a result | [`ReportFile`], [`Diagram`], [`BoardPicture`], [`Text`] |
//! | Measure, filter and rank many boards | [`Table`], [`for_each_board`], [`in_order`] |
//! | Design levels | [`WhatIf`], [`Starts`], [`Generator`], [`Pack`], [`Audit`] |
//! | Count a [`Family`] | [`Survey`] |
//! | Check a program | [`Problem`], [`TestSet`] |
//! | Limit, watch and stop long work | [`Budget`] |
//!
//! # Features and compatibility
//!
//! The default `cli` feature builds the `tiltgraph` command. Turn it off to leave out clap.
//!
//! [`petgraph`] is the only dependency in this API, apart from serde's `Serialize` for [`Value`].
//! Use the re-export so that the versions match. Moving to an incompatible version of petgraph
//! would be a major release of this crate.

mod analysis;
mod board;
mod budget;
mod census;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod export;
mod family;
mod folders;
mod generate;
mod graph;
mod judge;
mod levels;
#[doc(hidden)]
pub mod options;
mod pages;
mod rules;
mod support;
mod table;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod test_support;
mod text;

pub use analysis::{Analysis, DeadEnd, Omission, Trick, Value, ValueKind};
pub use board::{
    Board, BoardBuilder, Cell, Colour, Edit, EditKind, Tile, Tilt, WallSymmetry, what_if,
};
pub use budget::{Budget, Cancel, Progress};
pub use census::{Counts, Survey};
pub use error::{Error, ErrorKind, Warning};
pub use export::{BoardPicture, Diagram, Direction, Search, Text, View};
pub use family::Family;
pub use folders::{PackFile, ReportFile};
pub use generate::{Generated, Generator, Shortfall, Wanted};
#[doc(hidden)]
pub use graph::{GraphBuilder, Labels};
pub use graph::{MoveId, StateGraph, solve, solve_within};
pub use judge::{Finding, Problem, Reply, TestSet};
pub use levels::{Audit, AuditBuilder, Fault, LeftOut, Pack, PackBuilder, Starts, WhatIf};
pub use pages::AuditPage;
pub use petgraph;
pub use rules::{Game, Next, Outcome, Puzzle};
#[doc(hidden)]
pub use support::memory::check_growth;
pub use support::runner::in_order;
pub use table::{Format, Row, Table, TableKind, TableWriter};
pub use text::{BoardReader, Entry, Found, LevelFile, Symbols, for_each_board};

/// Compiles and runs the manual's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
