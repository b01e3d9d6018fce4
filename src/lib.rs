//! Exhaustive state-space analysis of tilt puzzles, such as Marble Escape and ThinkFun's Tilt.
//!
//! Tilt the board and every marble slides until something stops it. Each red marble must drop
//! through a hole, and no blue one may. A solver stops at the first win; this crate builds the
//! graph of every reachable state, and knows how far each is from a win.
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
//! // Explore it, giving up past a million states, and measure it.
//! let analysis = Analysis::new(StateGraph::explore(&board, 1_000_000)?);
//! assert_eq!((analysis.states(), analysis.dead_ends()), (15, 3));
//! assert_eq!(analysis.optimal_moves(), Some(7));
//!
//! // Nodes lead to boards and back.
//! let graph = analysis.graph();
//! let trap = graph.node(&"#######/#.##..#/#.....#/#R#...#/##..OB#/#...###/#######".parse()?).unwrap();
//! assert_eq!(analysis.dead_end(trap), Some(DeadEnd::Trapped));
//! assert_eq!(analysis.path_to(trap).unwrap(), [Tilt::Right, Tilt::Up, Tilt::Right, Tilt::Down]);
//!
//! // Any file of a report goes to any writer.
//! let mut csv = Vec::new();
//! ReportFile::DeadEnds.write(&analysis, &mut csv)?;
//! assert!(csv.starts_with(b"state,red,blue,depth,kind,entry,path"));
//!
//! // It is an ordinary petgraph. Here, the states that every win must pass through.
//! let dominators = petgraph::algo::dominators::simple_fast(graph.petgraph(), graph.start());
//! let gates = dominators.strict_dominators(graph.won()).unwrap();
//! assert_eq!(Some(gates.filter(|&node| node != graph.start()).count()), analysis.bottlenecks());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`BoardReader`] streams files of many boards, [`Board::tilt`] plays one move, and [`solve`]
//! finds one solution without the rest of the graph. [`BoardBuilder`] makes and edits boards, with
//! thin walls, targets and stars too; [`what_if`] lists small edits; and [`Generator`] and
//! [`Census`] make and count the boards of a [`Family`]. [`Diagram`] draws any view of a graph, and
//! [`Game`] takes rules of your own.
//!
//! # Features and compatibility
//!
//! The default `cli` feature builds the `tiltgraph` command. Turn it off to leave out clap.
//!
//! [`petgraph`] is the only dependency in this API. Use the re-export so that the versions match.
//! Moving to an incompatible version of it would be a major release of this crate.

mod analysis;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
// Much of these three has no public door, so only the command line calls it.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod design;
mod error;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod export;
mod graph;
mod input;
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod judge;
mod limits;
mod memory;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod rewrite;
mod rules;
mod runner;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
mod wording;

pub use analysis::{Analysis, DeadEnd};
pub use board::{Board, BoardBuilder, Cell, Colour, Family, Tile, Tilt};
pub use design::{Census, CensusRow, Edit, EditKind, Generator, what_if};
pub use error::{Error, ErrorKind, Warning};
pub use export::{Diagram, Direction, ReportFile, View};
pub use graph::{StateGraph, solve};
pub use input::BoardReader;
pub use limits::Cancel;
pub use petgraph;
pub use rules::{Game, Next, Outcome};

/// Compiles and runs the manual's Rust example.
#[cfg(doctest)]
#[doc = include_str!("../docs/use-the-data.md")]
struct Manual;
