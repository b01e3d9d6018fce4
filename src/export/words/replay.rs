//! Sentences about a replayed game: what each tilt does, and how the game stands.

use itertools::Itertools;

use super::{events, must_not_drop, sentence};
use crate::{
    analysis::{Analysis, DeadEnd, Effect, Prospects, Step, Verdict},
    board::{Colour, Goal, Tilt, letters},
    graph::{Node, START},
    support::wording::counted,
};

/// Whether a sentence is good or bad news for the player, which decides its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mood {
    Plain,
    Good,
    Risky,
    Bad,
}

pub(crate) type Sentence = (Mood, String);

/// The most events that are described for one tilt.
const MAX_EVENTS: usize = 4;

/// Describes what happens in `step`, and how that changes the player's chances.
pub(crate) fn step(analysis: &Analysis, prospects: &Prospects, step: &Step) -> Vec<Sentence> {
    let board = analysis.board();
    let events = events(board, &prospects.events(&step.slide));
    let mut sentences: Vec<Sentence> =
        events.iter().take(MAX_EVENTS).map(|event| (Mood::Plain, sentence(event))).collect();
    if events.len() > MAX_EVENTS {
        let rest = counted(events.len() - MAX_EVENTS, "lesser event");
        sentences.push((Mood::Plain, format!("And {rest}.")));
    }

    let best = || analysis.best(step.from).map(|(id, _)| id.tilt()).join(" or ");
    sentences.push(match analysis.effect(step.from, step.to) {
        _ if step.from == step.to => (Mood::Risky, "Nothing moves.".to_owned()),
        Effect::Win => (Mood::Good, "This wins.".to_owned()),
        Effect::Closer => (Mood::Good, "This gets closer.".to_owned()),
        Effect::Level => (Mood::Risky, format!("This gets no closer; {} would.", best())),
        Effect::Farther => {
            (Mood::Risky, format!("This strays farther; {} would get closer.", best()))
        }
        Effect::Trap => (Mood::Bad, format!("This is a trap; {} would get closer.", best())),
        Effect::Dead => (Mood::Plain, "This cannot help any more.".to_owned()),
        Effect::Lose if board.goal() == Goal::Arrange => {
            (Mood::Bad, "No marble may drop, so this loses.".to_owned())
        }
        Effect::Lose if step.slide.drops(Colour::Red) => {
            (Mood::Bad, "Both colours drop in one tilt, and that loses.".to_owned())
        }
        Effect::Lose => (Mood::Bad, "Blue must not drop, so this loses.".to_owned()),
    });
    sentences
}

/// Says how many moves are still needed from `state`, or what kind of dead end it is.
pub(crate) fn outlook(analysis: &Analysis, state: Node) -> String {
    if let Some(moves) = analysis.to_win(state) {
        return format!("{} still needed.", counted(moves, "move"));
    }
    match DeadEnd::of(analysis.graph(), state) {
        DeadEnd::Stuck => "A dead end: nothing can move.".to_owned(),
        DeadEnd::Doomed => {
            format!("A dead end: every move drops {}.", must_not_drop(analysis.board()))
        }
        DeadEnd::Trapped => "A dead end: play can go on, but never wins.".to_owned(),
    }
}

/// Lists the tilts from `state` that lose or trap, in phrases such as `D, L lose` and `U traps`.
pub(crate) fn hazards(analysis: &Analysis, state: Node) -> Vec<Sentence> {
    let mut hazards = Vec::new();
    for (effect, mood) in [(Effect::Lose, Mood::Bad), (Effect::Trap, Mood::Risky)] {
        let moves = analysis
            .graph()
            .moves(state)
            .filter(|&(_, target)| analysis.effect(state, target) == effect);
        match &moves.map(|(id, _)| id.tilt()).collect_vec()[..] {
            [] => {}
            [tilt] => hazards.push((mood, format!("{tilt} {}s", effect.name()))),
            tilts => hazards.push((mood, format!("{} {}", tilts.iter().join(", "), effect.name()))),
        }
    }
    hazards
}

/// Returns the keyword of the verdict on `tilts`, and the reason for it. The game must not end
/// before the last tilt.
///
/// The keywords are promised to users, so they must not change.
pub(crate) fn verdict_on(analysis: &Analysis, tilts: &[Tilt]) -> (Sentence, String) {
    let played = counted(tilts.len(), "tilt");
    let (mood, word, reason) = match analysis.verdict(tilts) {
        Verdict::Optimal => {
            (Mood::Good, "optimal", format!("won in {played}, the fewest possible"))
        }
        Verdict::Won => {
            let best = analysis.best_tilts(START);
            (
                Mood::Good,
                "won",
                format!("in {played}, but {} would do: {}", best.len(), letters(&best)),
            )
        }
        Verdict::Unfinished(state) => {
            let rest = analysis.best_tilts(state);
            (
                Mood::Risky,
                "unfinished",
                format!("{} would win: {}", counted(rest.len(), "more move"), letters(&rest)),
            )
        }
        Verdict::Lost => {
            let board = analysis.board();
            let both_drop = board.goal() == Goal::Drop
                && analysis.replay(tilts).last().is_some_and(|last| last.slide.drops(Colour::Red));
            let what =
                if both_drop { "red and blue together, which loses" } else { must_not_drop(board) };
            (Mood::Bad, "lost", format!("tilt {} drops {what}", tilts.len()))
        }
        Verdict::DeadEnd { since: 0 } => {
            (Mood::Bad, "dead end", "this board cannot be won at all".to_owned())
        }
        Verdict::DeadEnd { since } => {
            (Mood::Bad, "dead end", format!("no win is possible since tilt {since}"))
        }
    };
    ((mood, word.to_owned()), reason)
}
