//! One format a file, each streaming to a `Write`.

mod cell_names;
mod census;
mod diagram;
mod dot;
mod json;
mod markup;
pub(crate) mod page;
mod picture;
mod rows;
mod svg;
mod table;
mod table_writer;
mod tables;
pub(crate) mod words;

use std::io::{self, BufWriter, Write};

pub(crate) use census::{offer_census, read_shard, write_shard};
pub use diagram::Diagram;
pub(crate) use dot::{write_board_dot, write_dot};
pub(crate) use json::write_json;
pub(crate) use picture::{DEFAULT_MAX_NODES, Picture, PictureOptions};
pub use picture::{Direction, View};
pub(crate) use rows::{RowFormat, RowWriter};
pub(crate) use svg::{write_board_svg, write_svg};
use table::Table;
pub(crate) use table_writer::TableWriter;
pub(crate) use tables::{offer_starts, table_size};

use crate::analysis::Analysis;

/// One file of a report folder.
///
/// ```
/// use tiltgraph::{Analysis, ReportFile, StateGraph};
///
/// let board = "#####/#R.O#/#####".parse()?;
/// let analysis = Analysis::new(StateGraph::explore(&board, 100)?);
/// let mut csv = Vec::new();
/// ReportFile::Transitions.write(&analysis, &mut csv)?;
/// assert_eq!(csv, b"source,move,target,effect\n0,R,1,win\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReportFile {
    /// `summary.json`: the summary fields.
    Summary,
    /// `board.txt`: the board in judge format.
    Board,
    /// `optimal_moves.csv`: one row for each state.
    OptimalMoves,
    /// `dead_ends.csv`: one row for each dead end.
    DeadEnds,
    /// `transitions.csv`: one row for each move.
    Transitions,
    /// `distance_histogram.csv`: how many states are at each distance from a win.
    DistanceHistogram,
    /// `graph.dot`: the graph for Graphviz, reduced if it is large.
    Dot,
    /// `graph.svg`: the same picture, already laid out.
    Svg,
    /// `report.html`: the figures, the graph and a playable board on one page.
    Html,
}

impl ReportFile {
    /// Every file of a report folder.
    pub const ALL: &[Self] = &[
        Self::Summary,
        Self::Board,
        Self::OptimalMoves,
        Self::DeadEnds,
        Self::Transitions,
        Self::DistanceHistogram,
        Self::Dot,
        Self::Svg,
        Self::Html,
    ];

    /// Its name in a report folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Summary => "summary.json",
            Self::Board => "board.txt",
            Self::OptimalMoves => "optimal_moves.csv",
            Self::DeadEnds => "dead_ends.csv",
            Self::Transitions => "transitions.csv",
            Self::DistanceHistogram => "distance_histogram.csv",
            Self::Dot => "graph.dot",
            Self::Svg => "graph.svg",
            Self::Html => "report.html",
        }
    }

    /// Streams the file to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives, and [`Unsupported`](io::ErrorKind::Unsupported) for the board or the
    /// page of a [`Game`](crate::Game). Its tables have `label` in place of `red`, `blue` and `stars`.
    pub fn write(self, analysis: &Analysis, mut out: impl Write) -> io::Result<()> {
        self.write_named(analysis, None, &mut out)
    }

    /// The pictures and the page show `name` in their titles.
    pub(crate) fn write_named(
        self,
        analysis: &Analysis,
        name: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let picture =
            || Picture::new(analysis, &PictureOptions { name, ..PictureOptions::default() });
        let mut out = BufWriter::new(out);
        match self {
            Self::Summary => json::write_summary(analysis, &mut out),
            Self::Board | Self::Html if analysis.board_if_any().is_none() => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("{} needs a board", self.name()),
            )),
            Self::Board => write!(out, "{}", analysis.board()),
            Self::OptimalMoves => tables::write_optimal_moves(analysis, &mut out),
            Self::DeadEnds => tables::write_dead_ends(analysis, &mut out),
            Self::Transitions => tables::write_transitions(analysis, &mut out),
            Self::DistanceHistogram => tables::write_histogram(analysis, &mut out),
            Self::Dot => write_dot(&picture(), &mut out),
            Self::Svg => write_svg(&picture(), &mut out),
            Self::Html => page::write_report(&picture(), name, &mut out),
        }?;
        out.flush()
    }
}
