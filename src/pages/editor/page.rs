//! The editor's page, and the analysis that it shows after each edit.

use std::io;

use askama::Template;
use serde::Serialize;

use crate::{
    analysis::Analysis,
    export::{
        picture::{Picture, PictureOptions},
        words,
    },
    pages::{Frame, Panel, VIEWER, atlas::Atlas, findings::Findings},
};

/// The maximum number of nodes in the live graph. This limit and [`ATLAS_BYTES`] keep the analysis
/// small enough for a browser to load after every stroke.
const MAX_NODES: usize = 400;
const ATLAS_BYTES: usize = 300_000;

#[derive(Template)]
#[template(path = "editor.html")]
struct Editor {
    frame: Frame,
    panels: Vec<Panel>,
}

pub(crate) fn editor_page() -> io::Result<String> {
    let modules = [
        VIEWER,
        include_str!("scripts/edits.js"),
        include_str!("scripts/canvas.js"),
        include_str!("scripts/server.js"),
        include_str!("scripts/notice.js"),
        include_str!("scripts/drafts.js"),
        include_str!("scripts/workbook.js"),
        include_str!("scripts/filebar.js"),
        include_str!("scripts/arrange.js"),
        include_str!("scripts/editor.js"),
    ];
    let frame = Frame::new("Editor", include_str!("editor.css"), &modules, &())?;
    Editor { frame, panels: Vec::new() }.render().map_err(io::Error::other)
}

/// The analysis that the page shows after an edit. `scripts/server.js` declares the same type.
#[derive(Serialize)]
pub(crate) struct LiveAnalysis {
    #[serde(flatten)]
    findings: Findings,
    goal: String,
    panel: Panel,
    atlas: Atlas,
}

impl LiveAnalysis {
    pub fn new(analysis: &Analysis) -> io::Result<Self> {
        let picture = Picture::new(
            analysis,
            &PictureOptions { max_nodes: MAX_NODES, ..PictureOptions::default() },
        );
        Ok(Self {
            findings: Findings::new(&picture)?,
            goal: words::goal(analysis.board()),
            panel: Panel::new("States", &picture)?,
            atlas: Atlas::new(analysis, &[&picture], &[], ATLAS_BYTES),
        })
    }
}
