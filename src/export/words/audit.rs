//! An audit's findings, in sentences for a reader who does not program.

use std::path::Path;

use itertools::Itertools;

use super::must_not_drop;
use crate::{
    analysis::Trick,
    board::Board,
    levels::audit::{
        Audit, AuditedLevel, MIN_LEVELS_TO_FIT, Placed, WrongTurn, statistics::rank_correlation,
    },
    support::wording::{counted, grouped, listed_up_to, listed_with, printable},
};

/// A level is odd if its players took this many times as long as predicted, or as many times less.
pub(crate) const ODD_SURPRISE: f64 = 2.0;
/// The most levels that one sentence names.
const MAX_NAMED: usize = 10;
/// With fewer players than this, the findings warn that the times are uncertain.
const ENOUGH_PLAYERS: usize = 5;

/// The words for one audit.
pub(crate) struct AuditWords<'a> {
    audit: &'a Audit<'a>,
    /// Whether a level's number must be followed by the name of its file to identify it.
    has_several_files: bool,
}

/// Returns the last component of the path `file`, so that a page does not reveal its author's
/// folders.
pub(crate) fn short_name(file: &str) -> String {
    let name = Path::new(file).file_name().filter(|_| file != "-");
    name.map_or("Levels".to_owned(), |name| printable(&name.to_string_lossy()))
}

fn is_slow(level: &AuditedLevel) -> bool {
    level.surprise().is_some_and(|surprise| surprise >= ODD_SURPRISE)
}

fn is_quick(level: &AuditedLevel) -> bool {
    level.surprise().is_some_and(|surprise| surprise <= 1.0 / ODD_SURPRISE)
}

fn is_unsolvable(level: &AuditedLevel) -> bool {
    level.is_measured && level.optimal_moves.is_none()
}

/// Returns the level's wrong turn if it is common: at least a third of the level's players made it,
/// and at least two unless there was only one.
pub(crate) fn common_wrong_turn<'a>(level: &'a AuditedLevel) -> Option<&'a WrongTurn> {
    let playtest = level.playtest.as_ref()?;
    let least = playtest.players.div_ceil(3).max(playtest.players.min(2));
    playtest.wrong_turn.as_ref().filter(|turn| turn.players >= least)
}

/// Returns a sentence for each way in which `level` is odd.
pub(crate) fn oddities(level: &AuditedLevel) -> Vec<String> {
    let unsolvable = is_unsolvable(level).then(|| "This level cannot be won.".to_owned());
    let placed = level.placed.zip(level.rank).map(|(placed, rank)| {
        let when = placed.name();
        format!("This level comes too {when}. In order of difficulty it would be level {rank}.")
    });
    let times = level.playtest.as_ref().zip(level.predicted_seconds);
    let surprise = times.filter(|_| is_slow(level) || is_quick(level)).map(|(playtest, predicted)| {
        let (comparison, players) = (if is_slow(level) { "harder" } else { "easier" }, playtest.players);
        let whose = match players {
            1 => "Its only player's time".to_owned(),
            _ => format!("The median time of its {} players", grouped(players)),
        };
        format!(
            "Players found it {comparison} than predicted. {whose} was {}, and the prediction was {}.",
            counted(playtest.seconds, "second"),
            grouped(predicted.round() as u64),
        )
    });
    [unsolvable, placed, surprise].into_iter().flatten().collect()
}

/// Describes `turn`, which was made on `board` by some of its `players`.
pub(crate) fn wrong_turn(turn: &WrongTurn, board: &Board, players: usize) -> String {
    let result = match turn.loses {
        true => format!("That loses, because {} drops.", must_not_drop(board)),
        false => "Play goes on after that, but the level can no longer be won.".to_owned(),
    };
    let better: Vec<String> = turn.better.iter().map(|tilt| tilt.word().to_owned()).collect();
    let advice = match listed_with(&better, "or") {
        tilts if tilts.is_empty() => "The level could not be won from here anyway.".to_owned(),
        tilts => format!("The best move would be to tilt {tilts}."),
    };
    let (share, tilt) = (of_players(turn.players, players), turn.tilt.word());
    let place = if turn.way.is_empty() { "at the start" } else { "in this position" };
    format!("{share} tilted {tilt} {place}. {result} {advice}")
}

fn of_players(some: usize, all: usize) -> String {
    format!("{} of {}", grouped(some), counted(all, "player"))
}

/// Returns a sentence that says what a player must see to solve a level with `trick`.
pub(crate) fn trick_meaning(trick: Trick) -> &'static str {
    match trick {
        Trick::Timing => {
            "Two marbles must be in place at once, which takes far longer than placing either alone."
        }
        Trick::Chain => "Marbles must stop one another more than once.",
        Trick::Assist => "One marble must be used to stop another.",
        Trick::Clearance => "Blue is in the way: the level would be shorter without it.",
        Trick::Shortcut => "Blue helps: the level would be longer, or impossible, without it.",
        Trick::Order => "Some stars must be collected before others.",
        Trick::Route => "The player only has to find the way.",
    }
}

impl<'a> AuditWords<'a> {
    pub fn new(audit: &'a Audit<'a>) -> Self {
        let has_several_files = !audit.levels.iter().map(|level| &level.given.file).all_equal();
        Self { audit, has_several_files }
    }

    /// Returns the words that identify `level` after "level", such as `7` or `7 of Caves.txt`.
    pub fn label(&self, level: &AuditedLevel) -> String {
        match self.has_several_files {
            true => format!("{} of {}", level.number(), short_name(&level.given.file)),
            false => level.number().to_string(),
        }
    }

    /// Returns the main findings, with the most serious first.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        findings.extend(self.about(is_unsolvable, "cannot be won.", "cannot be won."));
        findings.extend(self.about(
            |level| level.player_moves.is_none() && !is_unsolvable(level),
            "could not be measured, so its place is not judged.",
            "could not be measured, so their places are not judged.",
        ));
        findings.extend(self.order());
        findings.extend(self.tricks());
        if self.audit.players > 0 {
            findings.push(self.agreement());
            findings.extend(self.surprises());
            findings.extend(self.wrong_turns());
        } else if self.audit.has_results {
            findings.push("None of the playtesters' results are for these levels.".to_owned());
        }
        findings
    }

    /// Returns a sentence that names the levels for which `applies` is true, and goes on with the
    /// words `singular` or `plural`. Returns `None` if there are no such levels.
    fn about(
        &self,
        applies: impl Fn(&AuditedLevel) -> bool,
        singular: &str,
        plural: &str,
    ) -> Option<String> {
        let levels = self.audit.levels.iter().filter(|level| applies(level));
        let labels = levels.map(|level| self.label(level)).collect_vec();
        let names = listed_up_to(&labels, MAX_NAMED, "and");
        match labels.len() {
            0 => None,
            1 => Some(format!("Level {names} {singular}")),
            _ => Some(format!("Levels {names} {plural}")),
        }
    }

    fn order(&self) -> Option<String> {
        let levels = &self.audit.levels;
        let judged = levels.iter().filter(|level| level.rank.is_some()).count();
        let misplaced = levels.iter().filter(|level| level.placed.is_some()).count();
        let verdict = match misplaced {
            _ if judged < 2 => return None,
            0 if levels
                .iter()
                .all(|level| level.rank.is_none_or(|rank| rank == level.number())) =>
            {
                "The levels are in order of difficulty.".to_owned()
            }
            0 => "No level is far from its place in order of difficulty.".to_owned(),
            1 => format!("Of the {} levels, 1 is out of place.", grouped(judged)),
            _ => format!(
                "Of the {} levels, {} are out of place.",
                grouped(judged),
                grouped(misplaced)
            ),
        };
        let early = self.about(
            |level| level.placed == Some(Placed::Early),
            "comes too early: it is harder than its place suggests.",
            "come too early: they are harder than their places suggest.",
        );
        let late = self.about(
            |level| level.placed == Some(Placed::Late),
            "comes too late: it is easier than its place suggests.",
            "come too late: they are easier than their places suggest.",
        );
        Some([Some(verdict), early, late].into_iter().flatten().join(" "))
    }

    fn tricks(&self) -> Option<String> {
        let counts = self.audit.levels.iter().filter_map(|level| level.trick).counts();
        let (&trick, &count) = counts.iter().max_by_key(|&(trick, count)| (count, trick))?;
        let levels = counted(count, "level");
        let summary = match counts.len() {
            1 => format!("The only trick that was found is “{trick}”, in {levels}."),
            tricks => format!(
                "The levels have {tricks} different tricks. The most common is “{trick}”, in {levels}."
            ),
        };
        let (initial, rest) = trick_meaning(trick).split_at(1);
        Some(format!("{summary} In such a level, {}{rest}", initial.to_lowercase()))
    }

    /// Says how well the model player predicts the players' times, and what that rests on.
    pub fn agreement(&self) -> String {
        let played =
            || self.audit.levels.iter().filter_map(|level| Some((level, level.playtest.as_ref()?)));
        let points = played()
            .filter_map(|(level, playtest)| Some((level.player_moves?, playtest.seconds as f64)))
            .collect_vec();
        let players = self.audit.players;
        let each = match played().map(|(_, playtest)| playtest.players).minmax().into_option() {
            Some((least, most)) if least < players && least == most => {
                format!(", with {} on each", counted(least, "player"))
            }
            Some((least, most)) if least < players => {
                format!(", with {least} to {most} players on each")
            }
            _ => String::new(),
        };
        let basis = format!(
            "{} played {}{each}.",
            counted(players, "player"),
            counted(played().count(), "level")
        );
        let correlation = rank_correlation(&points).filter(|_| points.len() >= MIN_LEVELS_TO_FIT);
        let Some(correlation) = correlation else {
            return format!(
                "{basis} That is too little to compare their times with the predicted difficulty."
            );
        };
        let how = match correlation {
            0.7.. => "agree well",
            0.4.. => "agree in part",
            _ => "agree poorly",
        };
        let caution = match players < ENOUGH_PLAYERS {
            true => " With so few players, one slow game can change this.",
            false => "",
        };
        format!(
            "{basis} The times {how} with the predicted difficulty: the rank correlation is {correlation:.2}, where 1 means the same order and 0 means no relation.{caution}"
        )
    }

    fn surprises(&self) -> Option<String> {
        let (slow, quick) = (
            "took at least twice as long as predicted.",
            "took at most half as long as predicted.",
        );
        let sentences = [self.about(is_slow, slow, slow), self.about(is_quick, quick, quick)];
        Some(sentences.into_iter().flatten().join(" ")).filter(|text| !text.is_empty())
    }

    fn wrong_turns(&self) -> Option<String> {
        self.about(
            |level| common_wrong_turn(level).is_some(),
            "has a common wrong turn: a move that loses the game or makes it impossible to win.",
            "each have a common wrong turn: a move that loses the game or makes it impossible to win.",
        )
    }
}
