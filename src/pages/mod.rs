//! The pages. Each is one file: its template, with the styles and scripts that all of them share.

mod atlas;
mod curve;
#[cfg(feature = "cli")]
mod editor;
mod findings;
mod pack;
mod report;

use std::io::{self, Write};

use serde::Serialize;

#[cfg(feature = "cli")]
pub(crate) use editor::Editor;
pub(crate) use pack::{write_cards, write_index};
pub(crate) use report::write_report;

use crate::export::{picture::Picture, svg};

const STYLE: &str = include_str!("styles/shared.css");
const PLAYER: [&str; 5] = [
    include_str!("scripts/dom.js"),
    include_str!("scripts/rules.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/events.js"),
    include_str!("scripts/player.js"),
];
const VIEWER: &str = include_str!("scripts/viewer.js");

/// What `base.html` puts around a page.
struct Frame {
    title: String,
    style: String,
    pieces: String,
    /// JSON, for the script.
    data: String,
    script: String,
}

impl Frame {
    /// A page that opens from a file cannot import modules. So they are joined into one, and no two
    /// of them may use one name at their top level.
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

/// The code after a module's imports, which stand together at its top.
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

pub(crate) fn markup(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
