//! The solution as a table: what happens at each step, and what could go wrong.

use std::cmp::Reverse;

use itertools::Itertools;

use super::drawing::{BOLD, DIM, WIDTH, styled, styled_sentence, visible_width};
use crate::{
    analysis::{Analysis, Event, Prospects},
    board::Tilt,
    export::words,
    graph::Node,
    support::wording::counted,
};

/// The number of steps that the table may always show, however few lines are left on the screen.
const MIN_ROWS: usize = 5;

struct StepLine {
    number: usize,
    tilt: Tilt,
    events: Vec<Event>,
    hazards: String,
}

/// Returns the table for `solution`. If it would take more than `max_lines` lines, it shows only
/// the most important steps.
pub(super) fn step_lines(analysis: &Analysis, solution: &[Tilt], max_lines: usize) -> Vec<String> {
    let prospects = Prospects::new(analysis.board());
    let mut rows = Vec::new();
    for (number, step) in (1..).zip(analysis.replay(solution)) {
        let (events, hazards) = (prospects.events(&step.slide), hazards(analysis, step.from));
        rows.push(StepLine { number, tilt: step.tilt, events, hazards });
    }
    let max_rows = max_lines.saturating_sub(2).max(MIN_ROWS);
    if rows.len() > max_rows + 1 {
        rows = most_important(analysis, rows, max_rows);
    }

    let hazards: Vec<String> = rows.iter().map(|row| row.hazards.clone()).collect();
    let avoid = if visible_width(&hazards) > 0 { "Avoid" } else { "" };
    let hazard_width = visible_width(&hazards).max(avoid.len());
    let max_event_width = WIDTH - "Step  R right    ".len() - hazard_width;
    let events: Vec<String> =
        rows.iter().map(|row| events_that_fit(analysis, row, max_event_width)).collect();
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

/// Returns the `count` most important of `rows`, in the order of play.
fn most_important(analysis: &Analysis, rows: Vec<StepLine>, count: usize) -> Vec<StepLine> {
    let explained = analysis.explained_moves();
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
                explained.contains(&row.number),
                is_progress,
                !row.hazards.is_empty(),
                !row.events.is_empty(),
            ])
        })
        .collect_vec();
    rows.into_iter().take(count).sorted_by_key(|row| row.number).collect_vec()
}

/// Joins as many of the events of `row` as fit in `max_width` columns, and always keeps the first.
fn events_that_fit(analysis: &Analysis, row: &StepLine, max_width: usize) -> String {
    let mut phrases = words::events(analysis.board(), &row.events).into_iter();
    let mut text = phrases.next().unwrap_or_default();
    for phrase in phrases {
        if text.len() + 2 + phrase.len() > max_width {
            break;
        }
        text = format!("{text}; {phrase}");
    }
    text
}

/// Lists the tilts from `state` that lose or trap, as in `D, L lose; U traps`.
pub(super) fn hazards(analysis: &Analysis, state: Node) -> String {
    words::hazards(analysis, state).iter().map(styled_sentence).collect::<Vec<_>>().join("; ")
}
