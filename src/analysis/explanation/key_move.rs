//! Finds the decisive move of a solution, and the moves that prepare it.
//!
//! In a stop, the *stopper* is the marble that the other one comes to rest against. An assist *pays
//! off* if the stopped marble goes on to meet an aim that the assist brought within its reach. Of
//! the assists that pay off, the *key assist* is the one that follows the longest stretch without
//! another. A *foothold* is an earlier stop without which a stopper could not have reached its
//! cell.

use std::{cmp::Ordering, collections::HashSet};

use super::{Explainer, Fact};
use crate::{
    analysis::Stop,
    board::{Aim, AimSet, Cell, Colour, DROP, Marble},
    rules::{Halt, Roll},
};

/// The threshold for the timing trick, in moves. Two marbles must need at least this many more
/// moves together than either needs alone, and also more than twice as many.
const MIN_DELAY: usize = 6;

/// The assist of the solution that takes the most moves to prepare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyAssist {
    pub number: usize,
    pub stop: Stop,
    pub gain: Gain,
    /// The cell of the stopper before the move.
    pub stopper_from: Cell,
    /// The cell of the stopped marble before the move.
    pub stopped_from: Cell,
    /// The footholds that lead up to the assist, in the order of play, each with its move number.
    pub footholds: Vec<(usize, Stop)>,
}

/// An aim that a stop brings within a marble's reach, and the number of the move that meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gain {
    pub aim: Aim,
    pub met_on: usize,
}

/// The moves that two marbles need to reach their cells, each alone and both together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub journeys: [Journey; 2],
    pub together: usize,
}

/// The fewest moves in which one marble, alone on the board, gets from its start to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Journey {
    pub colour: Colour,
    pub from: Cell,
    pub to: Cell,
    pub moves: usize,
}

/// A roll, with the number of its move.
type Numbered = (usize, Roll);

impl Explainer<'_> {
    /// Finds the key assist. Returns `None` if no assist pays off, or if some shortest solution has
    /// no assists.
    pub(super) fn key_assist(&self) -> Option<KeyAssist> {
        let board = self.analysis.board();
        let mut assists = Vec::new();
        for (number, step) in (1..).zip(&self.steps).filter(|_| self.assists > 0) {
            let paying = |&roll| Some(((number, roll), self.payoff((number, roll))?));
            assists.extend(step.slide.rolls.iter().find_map(paying));
        }
        let previous = [0].into_iter().chain(assists.iter().map(|&((number, _), _)| number));
        let (&(key @ (number, stopped), gain), _) = assists
            .iter()
            .zip(previous)
            .max_by_key(|&(&((number, _), _), since)| number - since)?;
        let Halt::Marble(stopper) = stopped.halt else { return None };
        let (_, stopper) = self.rolls_up_to(number, stopper).next()?;
        let footholds = std::iter::successors(self.foothold(key), |&link| self.foothold(link));
        let mut footholds: Vec<(usize, Stop)> =
            footholds.filter_map(|(number, roll)| Some((number, Stop::of(board, roll)?))).collect();
        footholds.reverse();
        let [stopper_from, stopped_from] =
            [stopper, stopped].map(|roll| board.terrain().cell(roll.from));
        Some(KeyAssist {
            number,
            stop: Stop::of(board, stopped)?,
            gain,
            stopper_from,
            stopped_from,
            footholds,
        })
    }

    /// Finds the move after which the blue marbles no longer make the rest of the solution longer.
    pub(super) fn blue_cleared(&self) -> Option<Fact> {
        Some(Fact::BlueCleared(self.last_move_when_without_blue_is(Ordering::Less)?))
    }

    /// Finds the last move on which a blue marble shortens the solution, and the stop that it
    /// makes.
    pub(super) fn last_help_from_blue(&self) -> Option<Fact> {
        let number = self.last_move_when_without_blue_is(Ordering::Greater)?;
        let roll = self.steps[number - 1].slide.red_stopped_by_blue()?;
        Some(Fact::LastHelp(number, Stop::of(self.analysis.board(), roll)?))
    }

    /// Returns the number of the last move before which removing the blue marbles would make the
    /// rest of the game shorter (if `wanted` is `Less`) or longer (if it is `Greater`). Returns
    /// `None` if there is no such move, or if a search gives up.
    fn last_move_when_without_blue_is(&self, wanted: Ordering) -> Option<usize> {
        for (index, step) in self.steps.iter().enumerate().rev() {
            let position = self.analysis.graph().position(step.from).without_blue();
            let solution = self.analysis.solve_smaller(&position, self.steps.len())?;
            let without = solution.map_or(usize::MAX, |tilts| tilts.len());
            if without.cmp(&(self.steps.len() - index)) == wanted {
                return Some(index + 1);
            }
        }
        None
    }

    /// Returns the first aim that `roll` brings within its marble's reach and that the marble then
    /// meets. An aim does not count if a later roll has to gain it again.
    fn payoff(&self, (number, roll): Numbered) -> Option<Gain> {
        let board = self.analysis.board();
        let gained = |(number, roll): Numbered| {
            self.prospects.gained(roll, &self.steps[number - 1].slide.position.stars)
        };
        let gain = |aims: AimSet, met_on| {
            aims.iter().next().map(|aim| Gain { aim: board.aim(aim), met_on })
        };
        let mut pending = Some(gained((number, roll))).filter(|aims| !aims.is_empty())?;
        let mut last = (number, roll);
        for later @ (number, roll) in self.rolls_after(last) {
            let met = match roll.halt {
                Halt::Hole => AimSet::from_iter([DROP]),
                _ => self.steps[number - 1].slide.collected_by(board, roll).widened(),
            };
            if pending.is_empty() || !(pending & met).is_empty() {
                return gain(pending & met, number);
            }
            pending = pending - gained(later);
            if roll.from != roll.to {
                last = later;
            }
        }
        gain(pending & board.covered_by(last.1.after()).into_iter().collect(), last.0)
    }

    /// Finds a timing trick, either in getting the marbles ready for the `key` assist or in
    /// covering a target of each colour.
    pub(super) fn timing(&self, key: Option<&KeyAssist>) -> Option<Timing> {
        let board = self.analysis.board();
        let has_both_targets = Colour::ALL.into_iter().all(|colour| board.has_targets_for(colour));
        let at_the_end = || has_both_targets.then(|| self.timing_after(self.steps.len()))?;
        key.and_then(|key| self.timing_after(key.number - 1)).or_else(at_the_end)
    }

    /// Compares the first `together` moves of the solution with the moves that each marble would
    /// need alone to reach the same cell. Returns `None` unless both are much quicker alone, as
    /// [`MIN_DELAY`] defines.
    ///
    /// The board must have two marbles and no stars. The two cells are then the whole state, so no
    /// shorter sequence puts both marbles there.
    fn timing_after(&self, together: usize) -> Option<Timing> {
        let board = self.analysis.board();
        let ready = &self.steps[together.checked_sub(1)?].slide.position;
        let ([_, _], [], &[one, other]) = (board.marbles(), board.star_tiles(), &ready.marbles[..])
        else {
            return None;
        };
        let journey = |marble: Marble| {
            let (_, first) = self.rolls_up_to(together, marble).last()?;
            let (_, moves) = self.prospects.rests(first.before()).find(|&(at, _)| at == marble)?;
            let [from, to] = [first.from, marble.at].map(|at| board.terrain().cell(at));
            let is_quick = 2 * moves < together && moves + MIN_DELAY <= together;
            is_quick.then_some(Journey { colour: marble.colour, from, to, moves })
        };
        Some(Timing { journeys: [journey(one)?, journey(other)?], together })
    }

    /// Finds the foothold for the roll `stopped`: the stopper's latest roll before which it could
    /// not have reached its stopping cell alone. Returns `None` if it could have done so all along.
    fn foothold(&self, (number, stopped): Numbered) -> Option<Numbered> {
        let Halt::Marble(stopper) = stopped.halt else { return None };
        // A search can end at any later place of the stopper, since each is known to lead to the cell.
        let mut later_places = HashSet::new();
        self.rolls_up_to(number, stopper).find(|(_, roll)| {
            later_places.insert(roll.after());
            let mut rests = self.prospects.rests(roll.before());
            roll.is_cut_short() && !rests.any(|(place, _)| later_places.contains(&place))
        })
    }

    /// Returns the rolls of `marble` from move `number` back to move 1. `marble` is identified by
    /// where it stands after move `number`.
    fn rolls_up_to(&self, number: usize, marble: Marble) -> impl Iterator<Item = Numbered> {
        self.steps[..number].iter().enumerate().rev().scan(marble.at, |at, (index, step)| {
            let roll = *step.slide.rolls.iter().find(|roll| roll.to == *at)?;
            *at = roll.from;
            Some((index + 1, roll))
        })
    }

    /// Returns the later rolls of the marble that makes `roll`, until it drops or the game is won.
    fn rolls_after(&self, (number, roll): Numbered) -> impl Iterator<Item = Numbered> {
        (number + 1..).zip(&self.steps[number..]).scan(roll.to, |at, (number, step)| {
            let roll = *step.slide.rolls.iter().find(|roll| roll.from == *at)?;
            *at = roll.to;
            Some((number, roll))
        })
    }
}
