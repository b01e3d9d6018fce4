//! The HTML pages: the report, a pack's pages, the audit and the editor.
//!
//! Each page is one self-contained file. It is rendered from a template, with its styles, scripts
//! and data inlined.

mod atlas;
mod audit;
mod curve;
#[cfg(feature = "cli")]
mod editor;
mod findings;
mod log_scale;
mod pack;
mod report;
mod scatter;

use std::io::{self, Write};

use serde::Serialize;

pub use audit::AuditPage;
#[cfg(feature = "cli")]
pub(crate) use editor::Editor;
pub(crate) use pack::{write_cards, write_index};
pub(crate) use report::write_report;

use crate::export::{picture::Picture, svg};

const STYLE: &str = include_str!("styles/shared.css");
/// The scripts that let a user play a board. Every [`Frame`] includes them before its own.
const PLAYER: [&str; 5] = [
    include_str!("scripts/dom.js"),
    include_str!("scripts/rules.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/events.js"),
    include_str!("scripts/player.js"),
];
const VIEWER: &str = include_str!("scripts/viewer.js");

/// The parts that `templates/base.html` puts around the body of a page.
struct Frame {
    title: String,
    style: String,
    /// The SVG definitions of the pieces' shapes, which every board on the page refers to.
    pieces: String,
    /// The JSON that the script reads with `pageData`.
    data: String,
    script: String,
}

impl Frame {
    /// Builds a frame that adds `style` to the shared styles, and `modules` to the player's
    /// scripts.
    ///
    /// A page that is opened from a file cannot import JavaScript modules, so the modules are
    /// joined into one script. No two of them may therefore declare the same top-level name.
    fn new(title: &str, style: &str, modules: &[&str], data: &impl Serialize) -> io::Result<Self> {
        Ok(Self {
            title: crate::support::wording::printable(title),
            style: format!("{STYLE}{style}"),
            pieces: markup(svg::board::write_piece_definitions)?,
            data: crate::table::json::for_script(data)?,
            script: PLAYER.iter().chain(modules).map(|module| without_imports(module)).collect(),
        })
    }
}

/// Returns the code that follows the last import of `module`. The imports must all be at the top,
/// and no later line may end as an import does.
fn without_imports(module: &str) -> &str {
    module.rsplit_once(".js\";\n").map_or(module, |(_, code)| code)
}

/// One picture in the graph viewer.
#[derive(Serialize)]
struct Panel {
    name: &'static str,
    svg: String,
    legend: String,
    caption: String,
}

impl Panel {
    fn new(name: &'static str, picture: &Picture) -> io::Result<Self> {
        Ok(Self {
            name,
            svg: markup(|out| svg::write_graph(picture, out))?,
            legend: markup(|out| svg::write_legend_list(picture, out))?,
            caption: picture.caption[1..].join(" "),
        })
    }
}

/// Calls `write` with a buffer, and returns what it wrote as a string.
pub(crate) fn markup(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
