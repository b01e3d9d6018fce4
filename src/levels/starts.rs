//! Solving every placement of a board's marbles at once.

use std::{cmp::Reverse, fmt, iter};

use itertools::Itertools;

use crate::{
    analysis::Distances,
    board::{Board, CellNames, Colour, Marble, Marbles, Position, Tile, TileIndex},
    budget::Budget,
    error::{Error, ErrorKind},
    family::placements,
    graph::{Node, SharedGraph, StateGraph},
    support::wording::grouped,
    table::{Column, Row, Table},
};

/// The optimal moves of every placement of a board's marbles, found in one graph that holds them
/// all.
///
/// ```
/// use tiltgraph::{Budget, Starts, Table, TableKind};
///
/// let board = "R../.#O".parse()?;
/// let starts = Starts::new(&board, Budget::default())?;
/// assert_eq!(starts.hardest().map(|(_, moves)| moves), Some(3));
/// let table = Table::new(TableKind::Starts).filter("optimal_moves = 2")?;
/// assert_eq!(table.select(starts.rows(&table))?.len(), 2);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
pub struct Starts<'a> {
    board: &'a Board,
    /// The graph of all the placements, which are its first `count` states.
    graph: SharedGraph,
    distances: Distances,
    count: Node,
}

impl<'a> Starts<'a> {
    /// Solves every placement of the marbles of `board`, except those that are already won or have
    /// a red marble on a star.
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`]. Each placement counts as one state towards its limit.
    pub fn new(board: &'a Board, budget: Budget) -> Result<Self, Error> {
        let floor: Vec<TileIndex> =
            board.terrain().indices(Tile::Floor).map(|at| at as TileIndex).collect();
        let limit = StateGraph::max_states(board, budget);
        let most = placements(floor.len(), board.count(Tile::Red), board.count(Tile::Blue));
        if most.is_none_or(|most| most > limit as u128) {
            let is_past_any_limit =
                most.is_none_or(|most| most > Budget::HIGHEST_MAX_STATES as u128);
            let most = most.filter(|&most| most < 1 << 64).map_or("over 2^64".to_owned(), grouped);
            let cause =
                format!("the marbles have {most} placements, and the limit is {}", grouped(limit));
            let error = Error::new(ErrorKind::TooManyStates, cause);
            return Err(if is_past_any_limit {
                error.with_help(
                    "that is above the highest possible limit: use fewer marbles or less floor",
                )
            } else {
                error
            });
        }
        let mut count = 0;
        let graph =
            SharedGraph::explore(board, positions(board, &floor).inspect(|_| count += 1), budget)?;
        Distances::ensure_memory(graph.petgraph())?;
        Ok(Self { board, distances: Distances::new(graph.petgraph()), graph, count })
    }

    /// Returns the optimal moves of each placement, in the order of [`rows`](Self::rows).
    pub(crate) fn optimal_moves(&self) -> impl Iterator<Item = Option<usize>> {
        (0..self.count).map(|state| self.distances.of(state))
    }

    /// Returns a row for each placement. `table` must be of the kind
    /// [`Starts`](crate::TableKind::Starts). The rows are in reading order of the red marbles, and
    /// then of the blue marbles.
    pub fn rows<'t>(&self, table: &'t Table) -> impl Iterator<Item = Row<'t>> {
        let mut names = CellNames::new(self.board);
        (0..self.count).map(move |state| {
            let position = self.graph.position(state);
            table.row(|column| {
                let mut cells = |colour| {
                    String::from_utf8_lossy(names.marbles(&position, colour)).into_owned().into()
                };
                match column {
                    Column::Red => cells(Colour::Red),
                    Column::Blue => cells(Colour::Blue),
                    Column::Field(field) if field.name == "optimal_moves" => {
                        self.distances.of(state).into()
                    }
                    _ => column.spell(&self.board.with_position(&position)),
                }
            })
        })
    }

    /// Returns the board with its marbles on the placement whose index is `placement`.
    pub(crate) fn board(&self, placement: usize) -> Board {
        self.board.with_position(&self.graph.position(placement as Node))
    }

    /// Returns the board with the first placement that needs the most moves, and that number of
    /// moves. Returns `None` if no placement can be won.
    pub fn hardest(&self) -> Option<(Board, usize)> {
        let (placement, moves) =
            self.optimal_moves().enumerate().min_by_key(|&(_, moves)| Reverse(moves))?;
        Some((self.board(placement), moves?))
    }
}

impl fmt::Debug for Starts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Starts").field("board", self.board).finish_non_exhaustive()
    }
}

/// Returns every valid start for the marbles of `board` on the tiles of `floor`.
fn positions<'a>(board: &'a Board, floor: &'a [TileIndex]) -> impl Iterator<Item = Position> + 'a {
    let (red, blue) = (board.count(Tile::Red), board.count(Tile::Blue));
    let empty = Position { stars: board.position().stars, ..Position::default() };
    let starless =
        floor.iter().copied().filter(|&at| board.star_at(at as usize).is_none()).collect();
    let all = with_marbles(empty, Colour::Red, red, starless).flat_map(move |reds| {
        let is_free = |at: &TileIndex| reds.marbles.iter().all(|marble| marble.at != *at);
        // Without blue marbles, listing the floor for each placement would be quadratic in the cells.
        let free =
            if blue == 0 { Vec::new() } else { floor.iter().copied().filter(is_free).collect() };
        with_marbles(reds, Colour::Blue, blue, free)
    });
    all.filter(|position| !board.meets_goal(position))
}

/// Returns every way to add `count` marbles of `colour` to `position` on `cells`, in reading order.
/// The combinations of `itertools` would allocate for each placement, which costs more than solving
/// it.
fn with_marbles(
    position: Position,
    colour: Colour,
    count: usize,
    cells: Vec<TileIndex>,
) -> impl Iterator<Item = Position> {
    let mut picks = (count <= cells.len()).then(|| (0..count).collect_vec());
    iter::from_fn(move || {
        let current = picks.as_mut()?;
        let mut marbles = Marbles::from_slice(&position.marbles);
        marbles.extend(current.iter().map(|&pick| Marble { at: cells[pick], colour }));
        marbles.sort_unstable();
        // Advance the last pick that can still move, and put the later picks directly after it.
        match (0..count).rfind(|&index| current[index] < cells.len() - count + index) {
            Some(moved) => {
                current[moved] += 1;
                (moved + 1..count).for_each(|index| current[index] = current[index - 1] + 1);
            }
            None => picks = None,
        }
        Some(Position { marbles, stars: position.stars })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marbles_are_added_in_every_combination_and_in_order() {
        for (cells, count) in (0..7).cartesian_product(0..8) {
            let cells = (10..10 + cells).collect_vec();
            let added = with_marbles(Position::default(), Colour::Red, count, cells.clone());
            let places = added.map(|position| position.places(Colour::Red).collect_vec());
            assert_eq!(places.collect_vec(), cells.into_iter().combinations(count).collect_vec());
        }
    }
}
