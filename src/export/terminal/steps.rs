//! The solution as a table: what happens at each step, and what could go wrong.

use std::cmp::Reverse;

use itertools::Itertools;

use super::drawing::{BOLD, DIM, WIDTH, in_mood, styled, visible_width};
use crate::{
    analysis::{Analysis, Event, Prospects},
    board::Tilt,
    export::words,
    graph::Node,
    support::wording::counted,
};

const FEWEST_ROWS: usize = 5;

struct StepLine {
    number: usize,
    tilt: Tilt,
    events: Vec<Event>,
    hazards: String,
}

/// If they take more than `room` lines, only the steps that matter most.
pub(super) fn step_lines(analysis: &Analysis, solution: &[Tilt], room: usize) -> Vec<String> {
    let prospects = Prospects::new(analysis.board());
    let mut rows = Vec::new();
    for (number, step) in (1..).zip(analysis.replay(solution)) {
        let (events, hazards) = (prospects.events(&step.slide), hazards(analysis, step.from));
        rows.push(StepLine { number, tilt: step.tilt, events, hazards });
    }
    let most_rows = room.saturating_sub(2).max(FEWEST_ROWS);
    if rows.len() > most_rows + 1 {
        rows = weightiest(analysis, rows, most_rows);
    }

    let hazards: Vec<String> = rows.iter().map(|row| row.hazards.clone()).collect();
    let avoid = if visible_width(&hazards) > 0 { "Avoid" } else { "" };
    let hazard_width = visible_width(&hazards).max(avoid.len());
    let event_room = WIDTH - "Step  R right    ".len() - hazard_width;
    let events: Vec<String> =
        rows.iter().map(|row| as_many_as_fit(analysis, row, event_room)).collect();
    let width = visible_width(&events).max("What happens".len());

    let heading = format!("Step  Tilt     {:width$}  {avoid}", "What happens");
    let mut lines = vec![styled(BOLD, heading.trim_end())];
    for (StepLine { number, tilt, hazards, .. }, events) in rows.iter().zip(events) {
        let line = format!("{number:>4}  {tilt} {:<5}  {events:width$}  {hazards}", tilt.word());
        lines.push(line.trim_end().to_owned());
    }
    if rows.len() < solution.len() {
        let others = counted(solution.len() - rows.len(), "other step");
        lines.push(styled(DIM, format!("`replay` shows the {others}.")));
    }
    lines
}

fn weightiest(analysis: &Analysis, rows: Vec<StepLine>, count: usize) -> Vec<StepLine> {
    let told = analysis.explained_moves();
    let last = rows.len();
    let rows = rows
        .into_iter()
        .sorted_by_key(|row| {
            let is_assist = matches!(row.events.first(), Some(Event::Assist(_)));
            let is_progress =
                matches!(row.events.first(), Some(Event::Drop { .. } | Event::Star(_)));
            Reverse([
                row.number == last,
                is_assist,
                told.contains(&row.number),
                is_progress,
                !row.hazards.is_empty(),
                !row.events.is_empty(),
            ])
        })
        .collect_vec();
    rows.into_iter().take(count).sorted_by_key(|row| row.number).collect_vec()
}

fn as_many_as_fit(analysis: &Analysis, row: &StepLine, room: usize) -> String {
    let mut phrases = words::events(analysis.board(), &row.events);
    while phrases.len() > 1 && phrases.join("; ").len() > room {
        phrases.pop();
    }
    phrases.join("; ")
}

/// Such as `D, L lose; U traps`.
pub(super) fn hazards(analysis: &Analysis, state: Node) -> String {
    words::hazards(analysis, state).iter().map(in_mood).collect::<Vec<_>>().join("; ")
}
