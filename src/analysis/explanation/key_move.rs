//! The move that the solution turns on, and what sets it up.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{Explainer, Fact};
use crate::{
    analysis::{Stop, events::are_parted},
    bit_set::members,
    board::{Aim, AimSet, Cell, DROP, Marble},
    rules::{Halt, Roll},
};

/// Timing is worth telling of if it takes so many more moves, and twice as many.
const LEAST_DELAY: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeyStop {
    pub number: usize,
    pub stop: Stop,
    /// Without one, it is a short cut: red alone would be farther from the win before it.
    pub gain: Option<Gain>,
    /// The last move of the run-up that parts the two marbles.
    pub split: Option<usize>,
    /// The moves from this one on bring the two to `stopper_from` and `stopped_from`.
    pub approach: usize,
    pub stopper_from: Cell,
    pub stopped_from: Cell,
    /// The other moves that give a marble an aim that it goes on to meet.
    pub other_assists: Vec<usize>,
}

/// An aim that a stop brings within a marble's reach, and the move on which the marble meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gain {
    pub aim: Aim,
    pub met_on: usize,
}

/// A roll, with the number of its move.
type Numbered = (usize, Roll);

impl Explainer<'_> {
    /// Of the assists that pay off, the one with the longest run-up.
    pub(super) fn key_assist(&self) -> Option<Vec<Fact>> {
        let mut assists = Vec::new();
        for (number, step) in (1..).zip(&self.steps) {
            let paying = |&roll| Some(((number, roll), self.payoff((number, roll))?));
            assists.extend(step.slide.rolls.iter().find_map(paying));
        }
        let numbers = || assists.iter().map(|&((number, _), _)| number);
        let previous = [0].into_iter().chain(numbers());
        let (&(key, gain), since) = assists
            .iter()
            .zip(previous)
            .max_by_key(|&(&((number, _), _), since)| number - since)?;
        let others = numbers().filter(|&number| number != key.0).collect();
        self.around_stop(key, since, Some(gain), others)
    }

    /// The last move before which losing the blue marbles would change the length as it does at the
    /// start.
    pub(super) fn key_move_with_blue(&self, change: Ordering) -> Option<Vec<Fact>> {
        if change == Ordering::Equal {
            return None;
        }
        for (index, step) in self.steps.iter().enumerate().rev() {
            let position = self.analysis.graph().position(step.from).without_blue();
            let solution = self.analysis.solve_smaller(&position, self.steps.len())?;
            let without = solution.map_or(usize::MAX, |tilts| tilts.len());
            let number = index + 1;
            match without.cmp(&(self.steps.len() - index)) {
                other if other != change => {}
                Ordering::Less => return Some(vec![Fact::Clearance { number }]),
                _ => {
                    let roll = step.slide.red_stopped_by_blue()?;
                    return self.around_stop((number, roll), 0, None, Vec::new());
                }
            }
        }
        None
    }

    /// The first aim that a roll gains and that its marble then meets, without gaining it anew.
    fn payoff(&self, (number, roll): Numbered) -> Option<Gain> {
        let board = self.analysis.board();
        let gained = |(number, roll): Numbered| {
            self.prospects.gained(roll, self.steps[number - 1].slide.position.stars)
        };
        let gain = |aims: AimSet, met_on| {
            members(aims).next().map(|aim| Gain { aim: board.aim(aim), met_on })
        };
        let mut pending = gained((number, roll));
        let mut last = (number, roll);
        for later @ (number, roll) in self.rolls_after(last) {
            let met = if roll.halt == Halt::Hole { DROP } else { roll.collects.into() };
            if pending == 0 || pending & met != 0 {
                return gain(pending & met, number);
            }
            pending &= !gained(later);
            if roll.from != roll.to {
                last = later;
            }
        }
        gain(pending & board.covered_by(last.1.after()), last.0)
    }

    /// A stop and its footholds. Its run-up starts after the move `since`.
    fn around_stop(
        &self,
        key @ (number, stopped): Numbered,
        since: usize,
        gain: Option<Gain>,
        other_assists: Vec<usize>,
    ) -> Option<Vec<Fact>> {
        let board = self.analysis.board();
        let Halt::Marble(stopper) = stopped.halt else { return None };
        let footholds = std::iter::successors(self.foothold(key), |&link| self.foothold(link));
        let mut footholds: Vec<(usize, Stop)> =
            footholds.filter_map(|(number, roll)| Some((number, Stop::of(board, roll)?))).collect();
        footholds.reverse();
        let earlier = footholds.iter().map(|&(link, _)| link).filter(|&link| link < number);
        let since = earlier.fold(since, usize::max);

        let both = self.rolls_up_to(number, stopper).zip(self.rolls_up_to(number, stopped.after()));
        let run_up = both.take(number - since).collect_vec();
        let parting = |&((number, one), (_, other)): &(Numbered, Numbered)| {
            are_parted(board, one, other).then_some(number)
        };
        let split = run_up[1..].iter().find_map(parting);
        let ((_, stopper), _) = run_up[0];
        let key = KeyStop {
            number,
            stop: Stop::of(board, stopped)?,
            gain,
            split,
            approach: split.unwrap_or(since) + 1,
            stopper_from: board.terrain().cell(stopper.from),
            stopped_from: board.terrain().cell(stopped.from),
            other_assists,
        };
        let lead_in = if footholds.is_empty() {
            self.timing(number - 1)
        } else {
            Some(Fact::Footholds(footholds))
        };
        Some(lead_in.into_iter().chain([Fact::KeyStop(key)]).collect())
    }

    /// How long it takes to get two marbles to where they are after so many moves. Their places must
    /// be the whole state, so that no way there is shorter.
    pub(super) fn timing(&self, together: usize) -> Option<Fact> {
        let board = self.analysis.board();
        let (&[one, other], []) = (board.marbles(), board.star_tiles()) else { return None };
        let ready = &self.steps[together.checked_sub(1)?].slide.position;
        let alone = |marble: Marble| {
            let at = ready.places(marble.colour).next().filter(|_| one.colour != other.colour)?;
            let moves = self.prospects.moves_to(marble, at)?;
            let is_quick = 2 * moves < together && moves + LEAST_DELAY <= together;
            is_quick.then(|| (marble.colour, board.terrain().cell(at), moves))
        };
        let has_stop = |number: &usize| {
            let mut rolls = self.steps[number - 1].slide.rolls.iter();
            rolls.any(|roll| roll.from != roll.to && matches!(roll.halt, Halt::Marble(_)))
        };
        let (alone, stops) =
            ([alone(one)?, alone(other)?], (1..=together).filter(has_stop).collect());
        Some(Fact::Timing { alone, together, stops })
    }

    /// The roll that lets the marble which does a stop get to its place, if it could not alone.
    fn foothold(&self, (number, stopped): Numbered) -> Option<Numbered> {
        let Halt::Marble(stopper) = stopped.halt else { return None };
        self.rolls_up_to(number, stopper)
            .find(|(_, roll)| self.prospects.moves_to(roll.before(), stopper.at).is_none())
    }

    /// The rolls of a marble as it stands after a move, from that move back to the first.
    fn rolls_up_to(&self, number: usize, marble: Marble) -> impl Iterator<Item = Numbered> {
        self.steps[..number].iter().enumerate().rev().scan(marble.at, |at, (index, step)| {
            let roll = *step.slide.rolls.iter().find(|roll| roll.to == *at)?;
            *at = roll.from;
            Some((index + 1, roll))
        })
    }

    /// The later rolls of the same marble, until it drops or the game is won.
    fn rolls_after(&self, (number, roll): Numbered) -> impl Iterator<Item = Numbered> {
        (number + 1..).zip(&self.steps[number..]).scan(roll.to, |at, (number, step)| {
            let roll = *step.slide.rolls.iter().find(|roll| roll.from == *at)?;
            *at = roll.to;
            Some((number, roll))
        })
    }
}
