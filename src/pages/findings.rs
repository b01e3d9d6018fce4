//! The results that both the report and the editor show for a board.

use std::io;

use askama::Template;
use serde::Serialize;

use super::{atlas::MAX_WAY, markup};
use crate::{
    analysis::Analysis,
    export::{
        picture::Picture,
        svg,
        words::{self, Figure},
    },
};

#[derive(Serialize)]
pub(super) struct Findings {
    pub verdict: String,
    pub solution: Option<String>,
    /// A remark about the solution, or the reason why the board has none.
    pub remark: String,
    /// The explanation, as HTML.
    pub why: String,
    pub figures: Vec<Figure>,
}

#[derive(Template)]
#[template(path = "why.html")]
struct Why {
    heading: &'static str,
    facts: Vec<String>,
    inset: Option<TintedBoard>,
}

/// A picture of an unsolvable board, in which the cells where red can stop are tinted.
struct TintedBoard {
    rows: usize,
    cols: usize,
    svg: String,
    note: &'static str,
}

impl Findings {
    pub fn new(picture: &Picture) -> io::Result<Self> {
        let analysis = picture.analysis;
        Ok(Self {
            verdict: words::verdict(analysis),
            solution: analysis
                .solution_moves()
                .map(|moves| words::abridged(analysis.graph(), &moves, MAX_WAY)),
            remark: analysis.why_unsolvable().unwrap_or_else(|| words::solution_facts(analysis)),
            why: why(analysis, tinted_board(picture)?)?,
            figures: words::counts(analysis)
                .into_iter()
                .chain(words::difficulty(analysis))
                .collect(),
        })
    }
}

fn why(analysis: &Analysis, inset: Option<TintedBoard>) -> io::Result<String> {
    let heading = if analysis.solvable() { "What it takes" } else { "Why it cannot be won" };
    Why { heading, facts: analysis.explanation(), inset }.render().map_err(io::Error::other)
}

fn tinted_board(picture: &Picture) -> io::Result<Option<TintedBoard>> {
    let board = picture.analysis.board();
    let Some(inset) = picture.inset() else { return Ok(None) };
    let Some(note) = inset.note() else { return Ok(None) };
    let svg = markup(|out| {
        svg::board::write_board(board, &inset.red_stops, out)?;
        svg::board::write_cell_numbers(board, out)
    })?;
    Ok(Some(TintedBoard { rows: board.rows(), cols: board.cols(), svg, note }))
}
