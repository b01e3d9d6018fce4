//! The report page, `report.html`.

use std::io::{self, Write};

use askama::Template;
use serde::Serialize;

use super::{
    Frame, Panel, VIEWER,
    atlas::{Atlas, MAX_WAY},
    findings::Findings,
};
use crate::{
    analysis::{Analysis, DeadEnd},
    board::BoardLimits,
    export::{
        picture::{DEFAULT_MAX_NODES, Picture, PictureOptions, View},
        words,
    },
    graph::{Node, START},
    support::wording::{counted, grouped},
};

/// The maximum number of rows in the table of dead ends.
const MAX_DEAD_ENDS: usize = 200;
/// The size limit of the atlas. It keeps the page under 5 MB, even with the largest pictures.
const ATLAS_BYTES: usize = 2_200_000;
/// The maximum number of nodes in the picture of the components. If there are more components, some
/// are merged, so that the picture stays legible in the page's graph viewer.
const MAX_COMPONENTS: usize = 45;
/// The most bars in the histogram. With more distances than this, each bar stands for several.
const MAX_BARS: usize = 200;

#[derive(Template)]
#[template(path = "report.html")]
struct Report {
    frame: Frame,
    facts: String,
    /// The reason why the board cannot be played on the page, or `None` if it can.
    unplayable: Option<String>,
    findings: Findings,
    panels: Vec<Panel>,
    bars: Vec<Bar>,
    max_distance: usize,
    dead_ends: Vec<DeadEndRow>,
    /// A sentence that says how many dead ends the table lists, or `None` if it lists them all.
    dead_ends_extent: Option<String>,
    /// A note that says how many states the atlas holds, or `None` if it holds them all.
    extent: Option<String>,
    must_not_drop: &'static str,
}

/// One bar of the histogram of distances to a win.
struct Bar {
    /// The bar's distance, or its range of distances.
    distance: String,
    states: String,
    /// The bar's height, as a percentage of the tallest bar's.
    percent: f64,
    has_start: bool,
}

struct DeadEndRow {
    state: Node,
    kind: &'static str,
    is_entry: bool,
    path: String,
}

/// The JSON that `scripts/report.js` reads.
#[derive(Serialize)]
struct Data {
    layout: String,
    goal: String,
    atlas: Atlas,
    /// The explanation, for a player who has hidden the answers and is stuck.
    clues: Vec<String>,
}

pub(crate) fn write_report(picture: &Picture, mut out: &mut dyn Write) -> io::Result<()> {
    let (analysis, board) = (picture.analysis, picture.analysis.board());
    let view = |view| {
        let options =
            PictureOptions { view, max_nodes: MAX_COMPONENTS, ..PictureOptions::default() };
        Picture::new(analysis, &options)
    };
    let is_large = analysis.states() > DEFAULT_MAX_NODES;
    let overviews = is_large.then(|| [view(View::Map), view(View::Components)]);
    let pictures: Vec<&Picture> = [picture].into_iter().chain(overviews.iter().flatten()).collect();
    let named = ["States", "Map", "Components"].into_iter().zip(&pictures);
    let panels =
        named.map(|(name, picture)| Panel::new(name, picture)).collect::<io::Result<_>>()?;

    let listed = dead_ends_to_list(analysis);
    let is_drawn = BoardLimits::DRAWN.admits(board);
    let atlas = Atlas::new(analysis, &pictures, &listed, if is_drawn { ATLAS_BYTES } else { 0 });
    let unplayable = (!atlas.holds(START)).then(|| match is_drawn {
        true => "its solution passes through too many positions".to_owned(),
        false => format!("a side has more than {} cells", BoardLimits::DRAWN.side),
    });
    let dead_ends_extent = format!(
        "The table shows {} of {}.",
        listed.len(),
        counted(analysis.dead_ends(), "dead end")
    );
    let extent = extent(analysis, &atlas).filter(|_| unplayable.is_none());
    let data = unplayable.is_none().then(|| Data {
        layout: board.layout(),
        goal: words::goal(board),
        atlas,
        clues: analysis.clues(),
    });
    let script = match data {
        Some(_) => include_str!("scripts/report.js"),
        None => include_str!("scripts/unplayable.js"),
    };
    let report = Report {
        frame: Frame::new(
            analysis.name().unwrap_or("Tilt puzzle"),
            include_str!("styles/report.css"),
            &[VIEWER, script],
            &data,
        )?,
        unplayable,
        max_distance: analysis.histogram().len(),
        facts: words::board_facts(board),
        findings: Findings::new(picture)?,
        panels,
        bars: bars(analysis),
        dead_ends_extent: Some(dead_ends_extent).filter(|_| listed.len() < analysis.dead_ends()),
        dead_ends: listed.into_iter().map(|state| dead_end_row(analysis, state)).collect(),
        extent,
        must_not_drop: words::must_not_drop(board),
    };
    report.write_into(&mut out)
}

/// Returns up to [`MAX_DEAD_ENDS`] dead ends for the table. The entries, which are the dead ends
/// that a solvable state has a move into, come first, because that move is where a player goes
/// wrong.
fn dead_ends_to_list(analysis: &Analysis) -> Vec<Node> {
    let select = |is_entry| {
        analysis
            .dead_end_states()
            .take_while(|&state| analysis.graph().depth_of(state) <= MAX_WAY)
            .filter(move |&state| analysis.ways_in().is_entry(state) == is_entry)
    };
    select(true).chain(select(false)).take(MAX_DEAD_ENDS).collect()
}

fn dead_end_row(analysis: &Analysis, state: Node) -> DeadEndRow {
    DeadEndRow {
        state,
        kind: DeadEnd::of(analysis.graph(), state).name(),
        is_entry: analysis.ways_in().is_entry(state),
        path: analysis.graph().spell(analysis.ways_in().path_by_trap(analysis.graph(), state)),
    }
}

fn bars(analysis: &Analysis) -> Vec<Bar> {
    let span = analysis.histogram().len().div_ceil(MAX_BARS).max(1);
    let runs = analysis.histogram().chunks(span);
    let mean = |run: &[usize]| run.iter().sum::<usize>() as f64 / run.len() as f64;
    let tallest = runs.clone().map(mean).fold(1.0, f64::max);
    let bar = |(first, run): (usize, &[usize])| {
        let last = first + run.len() - 1;
        Bar {
            distance: if first == last { first.to_string() } else { format!("{first}-{last}") },
            states: grouped(run.iter().sum::<usize>()),
            percent: 100.0 * mean(run) / tallest,
            has_start: analysis
                .optimal_moves()
                .is_some_and(|moves| (first..=last).contains(&moves)),
        }
    };
    (1..).step_by(span).zip(runs).map(bar).collect()
}

/// Returns a note that says how much of the graph `atlas` holds, or `None` if it holds every state.
fn extent(analysis: &Analysis, atlas: &Atlas) -> Option<String> {
    let first_missing = analysis.graph().states().find(|&state| !atlas.holds(state))?;
    Some(format!(
        "This page holds {} of the {} states, among them every one within {} of the start. Play goes on beyond them, without the analysis.",
        grouped(atlas.state_count()),
        grouped(analysis.states()),
        counted(analysis.graph().depth_of(first_missing).saturating_sub(1), "move"),
    ))
}
