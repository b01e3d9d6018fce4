//! Finds the role of marbles by solving the board without them.

use std::cmp::Reverse;

use super::{Explainer, Fact};
use crate::{
    analysis::Stop,
    board::{Cell, Colour, Goal, Marble, Tile},
};

/// The result of removing any one of the marbles on `cells` at the start, while all the others
/// stay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Removal {
    pub colour: Colour,
    pub cells: Vec<Cell>,
    /// The fewest moves that win after the removal, or `None` if there is no win.
    pub moves: Option<usize>,
}

/// How a blue marble spoils a move: it drops, or it stops a red marble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    Drops,
    Stops(Stop),
}

impl Explainer<'_> {
    /// Finds the marble whose removal changes the solution's length most, with any others of its
    /// colour that have the same result. Only marbles that the goal can spare are tried.
    pub(super) fn most_telling_removal(&self) -> Option<Removal> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let is_spare = |marble: &&Marble| {
            let targets = board.targets().filter(|&(_, colour)| colour == marble.colour).count();
            board.count(marble.colour.marble()) > targets.max(marble.is_red().into())
        };
        // If no assist is needed and there is one blue marble, the sentence about the board's trick
        // already describes that marble.
        let is_told = |marble: &&Marble| {
            self.assists == 0 && !marble.is_red() && board.count(Tile::Blue) == 1
        };
        let spare: Vec<Marble> = board
            .marbles()
            .iter()
            .filter(|marble| is_spare(marble) && !is_told(marble))
            .copied()
            .collect();
        let length = |moves: Option<usize>| moves.unwrap_or(usize::MAX);
        let with_all = length(analysis.optimal_moves());
        let try_without = |&marble: &Marble| {
            let mut position = board.position();
            position.marbles.retain(|other| *other != marble);
            let moves = analysis.solve_smaller(&position, spare.len())?.map(|tilts| tilts.len());
            // A shorter solution is not worth reporting if it comes from having one marble fewer to
            // drop.
            let must_drop = marble.is_red() && board.goal() == Goal::Drop;
            let is_news = length(moves) > with_all || (length(moves) < with_all && !must_drop);
            is_news.then_some((marble, moves))
        };
        let results: Vec<_> = spare.iter().filter_map(try_without).collect();
        let &(first, moves) =
            results.iter().min_by_key(|(_, moves)| Reverse(length(*moves).abs_diff(with_all)))?;
        let alike = results
            .iter()
            .filter(|&&(other, without)| (other.colour, without) == (first.colour, moves));
        let cells = alike.map(|(marble, _)| board.terrain().cell(marble.at)).collect();
        Some(Removal { colour: first.colour, cells, moves })
    }

    /// Plays the solution for the board without blue marbles on the real board, and reports where
    /// it fails. Returns `None` unless removing the blue marbles shortens the solution or makes one
    /// possible.
    pub(super) fn direct_route(&self) -> Option<Fact> {
        let analysis = self.analysis;
        let tilts = analysis.solution_without_blue()??;
        if analysis.optimal_moves().is_some_and(|moves| moves <= tilts.len()) {
            return None;
        }
        let (fails_on, mishap) = (1..).zip(analysis.replay(tilts)).find_map(|(number, step)| {
            if step.slide.drops(Colour::Blue) {
                return Some((number, Mishap::Drops));
            }
            let roll = step.slide.red_stopped_by_blue()?;
            Some((number, Mishap::Stops(Stop::of(analysis.board(), roll)?)))
        })?;
        Some(Fact::DirectRoute { tilts: tilts.to_vec(), fails_on, mishap })
    }
}
