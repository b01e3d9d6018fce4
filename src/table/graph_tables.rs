//! The four CSV tables of a report.

use std::{
    io::{self, Write},
    ops::Range,
};

use smallvec::SmallVec;

use super::{
    CsvWriter,
    cells::{CellSink, ValueRows},
};
use crate::{
    analysis::{Analysis, DeadEnd, Value, ValueKind},
    board::{CellNames, Colour, Position},
    graph::{MoveId, Node, StateGraph},
};

/// A board's table that is larger than this is formatted on every thread, in chunks of about this size.
const CHUNK_BYTES: u64 = 1 << 20;

/// One of the four tables that describe a graph.
#[derive(Clone, Copy)]
pub(crate) enum GraphTable {
    OptimalMoves,
    DeadEnds,
    Transitions,
    DistanceHistogram,
}

impl GraphTable {
    /// Returns the names of the columns. For a user's own game, `label` replaces `red`, `blue` and
    /// `stars`.
    pub fn header(self, analysis: &Analysis) -> Vec<&'static str> {
        let for_a_board = match self {
            Self::OptimalMoves => {
                "state,red,blue,depth,solvable,optimal_moves,best_moves,optimal_solutions,stars,component,bottleneck,parent,parent_move"
            }
            Self::DeadEnds => "state,red,blue,depth,kind,entry,path,stars",
            Self::Transitions => "source,move,target,effect",
            Self::DistanceHistogram => "optimal_moves,states",
        };
        let column = |name| match name {
            _ if analysis.board_if_any().is_some() => Some(name),
            "red" => Some("label"),
            "blue" | "stars" => None,
            _ => Some(name),
        };
        for_a_board.split(',').filter_map(column).collect()
    }

    /// Returns the type of each column of the [`header`](Self::header).
    pub fn kinds(self, analysis: &Analysis) -> Vec<ValueKind> {
        let kind = |name| match name {
            "solvable" | "bottleneck" | "entry" => ValueKind::Flag,
            "optimal_solutions" => ValueKind::LargeCount,
            "state" | "depth" | "optimal_moves" | "component" | "parent" | "source" | "target"
            | "states" => ValueKind::Integer,
            _ => ValueKind::Text,
        };
        self.header(analysis).into_iter().map(kind).collect()
    }

    pub fn for_each_row(
        self,
        analysis: &Analysis,
        mut visit: impl FnMut(&[Value]) -> io::Result<()>,
    ) -> io::Result<()> {
        let width = self.header(analysis).len();
        self.fill(analysis, analysis.graph().states(), &mut ValueRows::new(width, &mut visit))
    }

    pub(crate) fn write_csv(self, analysis: &Analysis, mut out: impl Write) -> io::Result<()> {
        CsvWriter::new(&mut out, self.header(analysis))?.flush()?;
        // An own game's labels are computed by the user's code, so they stay on one thread.
        let size = table_size(self, analysis).filter(|_| analysis.board_if_any().is_some());
        match size.filter(|&(_, bytes)| bytes > CHUNK_BYTES) {
            Some((_, bytes)) => {
                let chunk_len = (analysis.states() as u64 * CHUNK_BYTES).div_ceil(bytes);
                self.write_in_chunks(analysis, chunk_len as usize, out)
            }
            None => self.write_rows(analysis, analysis.graph().states(), out),
        }
    }

    /// Writes the rows that belong to the states in `range`, as CSV without a header.
    fn write_rows(
        self,
        analysis: &Analysis,
        range: Range<Node>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut table = match analysis.board_if_any() {
            Some(_) => CsvWriter::never_quoting(out),
            None => CsvWriter::without_header(out),
        };
        self.fill(analysis, range, &mut table)?;
        table.flush()
    }

    /// Writes every row, in rounds. In each round, the threads format chunks of `chunk_len` states while
    /// the chunks of the round before are written.
    ///
    /// This makes `analyze --out` on a graph of ten million states about 1.2 times as fast, on two cores.
    fn write_in_chunks(
        self,
        analysis: &Analysis,
        chunk_len: usize,
        mut out: impl Write,
    ) -> io::Result<()> {
        let states = analysis.graph().states();
        let firsts: Vec<Node> = states.clone().step_by(chunk_len).collect();
        let round_len = 4 * rayon::current_num_threads();
        let (mut ready, mut next) = (vec![Vec::new(); round_len], vec![Vec::new(); round_len]);
        for firsts in firsts.chunks(round_len) {
            rayon::in_place_scope(|scope| {
                for (buffer, &first) in next.iter_mut().zip(firsts) {
                    let range = first..states.end.min(first + chunk_len as Node);
                    scope.spawn(move |_| {
                        self.write_rows(analysis, range, buffer)
                            .expect("writing to memory succeeds");
                    });
                }
                ready.iter().try_for_each(|buffer| out.write_all(buffer))
            })?;
            ready.iter_mut().for_each(Vec::clear);
            std::mem::swap(&mut ready, &mut next);
        }
        ready.iter().try_for_each(|buffer| out.write_all(buffer))?;
        out.flush()
    }

    /// Adds the rows that belong to the states in `range`. The histogram's rows are distances,
    /// so it ignores `range`.
    fn fill(
        self,
        analysis: &Analysis,
        range: Range<Node>,
        table: &mut impl CellSink,
    ) -> io::Result<()> {
        match self {
            Self::OptimalMoves => optimal_moves(analysis, range, table),
            Self::DeadEnds => dead_ends(analysis, range, table),
            Self::Transitions => transitions(analysis, range, table),
            Self::DistanceHistogram => histogram(analysis, table),
        }
    }
}

fn optimal_moves(
    analysis: &Analysis,
    range: Range<Node>,
    table: &mut impl CellSink,
) -> io::Result<()> {
    let mut states = StateCells::new(analysis);
    let components = &analysis.component_map().of_state;
    let mut bottlenecks = analysis.bottleneck_states().unwrap_or_default().to_vec();
    bottlenecks.sort_unstable();
    for state in range {
        analysis.prefetch_ahead_of(state);
        let distance = analysis.to_win(state);
        states.describe(table, state)?;
        table.flag(distance.is_some()).number_if_any(distance);
        add_moves(table, analysis.graph(), analysis.best(state).map(|(id, _)| id));
        states.add_stars(table.number_if_any(analysis.solutions_from(state)));
        table.number(components[state as usize]).flag(bottlenecks.binary_search(&state).is_ok());
        match analysis.ways_in().last_move(state) {
            Some((parent, id)) => add_moves(table.number(parent), analysis.graph(), [id]),
            None => table.word("").word(""),
        };
        table.end_row()?;
    }
    Ok(())
}

fn dead_ends(analysis: &Analysis, range: Range<Node>, table: &mut impl CellSink) -> io::Result<()> {
    let mut states = StateCells::new(analysis);
    for state in range.filter(|&state| analysis.to_win(state).is_none()) {
        let ways_in = analysis.ways_in();
        states.describe(table, state)?;
        table.word(DeadEnd::of(analysis.graph(), state).name()).flag(ways_in.is_entry(state));
        states.add_stars(add_moves(table, analysis.graph(), ways_in.path(state)));
        table.end_row()?;
    }
    Ok(())
}

fn transitions(
    analysis: &Analysis,
    range: Range<Node>,
    table: &mut impl CellSink,
) -> io::Result<()> {
    for source in range {
        analysis.prefetch_ahead_of(source);
        for (id, target) in analysis.graph().moves(source) {
            add_moves(table.number(source), analysis.graph(), [id]).number(target);
            table.word(analysis.effect(source, target).name()).end_row()?;
        }
    }
    Ok(())
}

/// Adds a cell that holds `moves`. Names that a user chose are guarded like any text of a user's.
fn add_moves<'a, Sink: CellSink>(
    table: &'a mut Sink,
    graph: &StateGraph,
    moves: impl IntoIterator<Item = MoveId>,
) -> &'a mut Sink {
    if !graph.has_tilts() {
        return table.text(&graph.spell(moves));
    }
    let letters: SmallVec<[u8; 32]> =
        moves.into_iter().map(|id| id.tilt().letter() as u8).collect();
    table.word(letters)
}

fn histogram(analysis: &Analysis, table: &mut impl CellSink) -> io::Result<()> {
    for (index, &states) in analysis.histogram().iter().enumerate() {
        table.number(index + 1).number(states).end_row()?;
    }
    Ok(())
}

/// Returns the number of rows of the table `file` and an estimate of its size in bytes. Returns
/// `None` for the histogram, which does not grow with the number of states.
pub(crate) fn table_size(file: GraphTable, analysis: &Analysis) -> Option<(usize, u64)> {
    let pieces = analysis
        .board_if_any()
        .map_or(2, |board| board.marbles().len() + board.stars().count() / 2);
    let digits = u64::from(analysis.states().ilog10()) + 1;
    let state = digits + 6 * pieces as u64 + 20;
    match file {
        GraphTable::OptimalMoves => {
            Some((analysis.states(), analysis.states() as u64 * (state + digits + 3)))
        }
        GraphTable::Transitions => {
            Some((analysis.transitions(), analysis.transitions() as u64 * (2 * digits + 10)))
        }
        GraphTable::DeadEnds => {
            let paths =
                analysis.dead_end_states().map(|state| analysis.graph().depth_of(state) as u64);
            Some((analysis.dead_ends(), analysis.dead_ends() as u64 * state + paths.sum::<u64>()))
        }
        GraphTable::DistanceHistogram => None,
    }
}

/// A writer of the cells that identify a row's state: its pieces, or its label in a user's game.
struct StateCells<'a> {
    graph: &'a StateGraph,
    /// The board's cell names, and the position last passed to `describe`. It is `None` for a
    /// user's game, which has no board.
    pieces: Option<(CellNames<'a>, Position)>,
}

impl<'a> StateCells<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let pieces = analysis.board_if_any().map(|board| (CellNames::new(board), board.position()));
        Self { graph: analysis.graph(), pieces }
    }

    /// Adds the cells of the columns from `state` to `depth`.
    fn describe(&mut self, table: &mut impl CellSink, state: Node) -> io::Result<()> {
        table.number(state);
        if let Some((names, position)) = &mut self.pieces {
            *position = self.graph.position(state);
            table.word(names.marbles(position, Colour::Red));
            table.word(names.marbles(position, Colour::Blue));
        }
        if let Some(label) = self.graph.label_of(state)? {
            table.text(&label);
        }
        table.number(self.graph.depth_of(state));
        Ok(())
    }

    /// Adds the `stars` cell of the state last passed to `describe`, if the game has a board.
    fn add_stars(&mut self, table: &mut impl CellSink) {
        if let Some((names, position)) = &mut self.pieces {
            table.word(names.stars(position));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, test_support::assorted};

    #[test]
    fn a_table_in_chunks_has_the_bytes_of_a_plain_csv_table() {
        let analyze =
            |layout: String| Analysis::of(&layout.parse().unwrap(), Budget::new(600)).unwrap();
        for analysis in assorted(2).into_iter().map(analyze) {
            for table in [GraphTable::OptimalMoves, GraphTable::DeadEnds, GraphTable::Transitions] {
                let mut plain = Vec::new();
                let mut writer = CsvWriter::without_header(&mut plain);
                table.fill(&analysis, analysis.graph().states(), &mut writer).unwrap();
                drop(writer);
                for chunk_len in [1, 7, 1000] {
                    let mut chunked = Vec::new();
                    table.write_in_chunks(&analysis, chunk_len, &mut chunked).unwrap();
                    assert!(chunked == plain, "chunks of {chunk_len}");
                }
            }
        }
    }
}
