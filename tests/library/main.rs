//! Tests of the library, which also pass with `--no-default-features`.

mod arrange;
mod builder;
mod engine;
mod explanations;
mod format_v1;
mod large_boards;
mod measures;
mod mistakes;
mod own_games;
mod own_puzzles;
#[path = "../support/questions.rs"]
mod questions;
mod reader;
mod reader_code;
mod reader_edges;
mod reader_properties;
mod solution_steps;
#[path = "../support/mod.rs"]
mod support;
mod table;
mod targets_and_stars;

use tiltgraph::{Analysis, ReportFile, StateGraph, Tilt};

fn analyze(text: &str) -> Analysis {
    Analysis::new(StateGraph::explore(&text.parse().unwrap(), 1_000_000).unwrap())
}

/// Returns the text of the report file `file` for `analysis`.
fn export(analysis: &Analysis, file: ReportFile) -> String {
    let mut bytes = Vec::new();
    file.write(analysis, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn letters(tilts: &[Tilt]) -> String {
    tilts.iter().map(Tilt::to_string).collect()
}
