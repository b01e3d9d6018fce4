//! The files of a report folder.

use std::io::{self, BufWriter, Write};

use crate::{
    analysis::{Analysis, Value, ValueKind},
    export::{
        dot::write_dot,
        picture::{Picture, PictureOptions},
        svg::write_svg,
    },
    pages,
    table::{
        graph_tables::{self, GraphTable},
        json,
    },
};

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
/// let columns = ReportFile::Transitions.header(&analysis).unwrap().len();
/// ReportFile::Transitions.for_each_row(&analysis, |row| Ok(assert_eq!(row.len(), columns)))?;
/// assert_eq!(ReportFile::Transitions.size(&analysis).map(|(rows, _)| rows), Some(1));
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
    /// `graph.svg`: the picture of `graph.dot`, already laid out.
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

    /// Returns the file's name in a report folder.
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

    /// Streams this file for `analysis` to `out`, which needs no buffering, and flushes it.
    ///
    /// The tables of a [`Game`](crate::Game) have a `label` column in place of `red`, `blue` and
    /// `stars`.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`. Returns [`Unsupported`](io::ErrorKind::Unsupported) if the
    /// file is [`Board`](Self::Board) or [`Html`](Self::Html) and the analysis is of a `Game`,
    /// which has no board.
    pub fn write(self, analysis: &Analysis, out: impl Write) -> io::Result<()> {
        let picture = || Picture::with_labels(analysis, &PictureOptions::default());
        let mut out = BufWriter::new(out);
        match self {
            Self::Summary => json::write_summary(analysis, &mut out),
            Self::Board | Self::Html if analysis.board_if_any().is_none() => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("{} needs a board", self.name()),
            )),
            Self::Board => write!(out, "{}", analysis.board()),
            Self::OptimalMoves | Self::DeadEnds | Self::Transitions | Self::DistanceHistogram => {
                self.table().expect("these four are tables").write_csv(analysis, &mut out)
            }
            Self::Dot => write_dot(&picture()?, &mut out),
            Self::Svg => write_svg(&picture()?, &mut out),
            Self::Html => pages::write_report(&picture()?, &mut out),
        }?;
        out.flush()
    }

    /// Estimates the file's numbers of rows and bytes. Returns `None` unless the file is a table
    /// that grows with the number of states.
    pub fn size(self, analysis: &Analysis) -> Option<(usize, u64)> {
        graph_tables::table_size(self.table()?, analysis)
    }

    /// Returns the names of the file's columns, or `None` if it is not one of the four tables.
    pub fn header(self, analysis: &Analysis) -> Option<Vec<&'static str>> {
        Some(self.table()?.header(analysis))
    }

    /// Returns the type of each column of the [`header`](Self::header).
    pub fn kinds(self, analysis: &Analysis) -> Option<Vec<ValueKind>> {
        Some(self.table()?.kinds(analysis))
    }

    /// Calls `visit` with each row of a table. A row has one value for each name of the
    /// [`header`](Self::header), and an empty cell is [`Value::Absent`]. Other files have no rows.
    ///
    /// # Errors
    ///
    /// Returns the first error from `visit`.
    pub fn for_each_row(
        self,
        analysis: &Analysis,
        visit: impl FnMut(&[Value]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.table().map_or(Ok(()), |table| table.for_each_row(analysis, visit))
    }

    fn table(self) -> Option<GraphTable> {
        match self {
            Self::OptimalMoves => Some(GraphTable::OptimalMoves),
            Self::DeadEnds => Some(GraphTable::DeadEnds),
            Self::Transitions => Some(GraphTable::Transitions),
            Self::DistanceHistogram => Some(GraphTable::DistanceHistogram),
            _ => None,
        }
    }
}
