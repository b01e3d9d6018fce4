//! `report.html`: fills the `{{slots}}` of `page/report.html`.

use std::io::{self, Write};

use super::{
    explain::{self, Figure},
    markup::escape,
    page_data::PageData,
    picture::Picture,
    svg,
};
use crate::{
    analysis::{Analysis, DeadEnd},
    board::letters,
    graph::Node,
    wording::{counted, grouped},
};

const TEMPLATE: &str = include_str!("page/report.html");
const STYLE: &str = include_str!("page/report.css");
const SCRIPT: &str = include_str!("page/report.js");

const MAX_DEAD_ENDS: usize = 200;

pub(super) fn write_page(
    picture: &Picture,
    name: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let analysis = picture.analysis;
    let mut dead_ends = dead_ends_to_list(analysis);
    let data = PageData::new(picture, &dead_ends);
    dead_ends.retain(|&state| data.holds(state));

    let mut rest = TEMPLATE;
    while let Some((text, after)) = rest.split_once("{{") {
        let (slot, after) = after.split_once("}}").expect("the template closes its slots");
        out.write_all(text.as_bytes())?;
        match slot {
            "name" => write!(out, "{}", escape(name.unwrap_or("Tilt puzzle"))),
            "facts" => write!(out, "{}", explain::board_facts(analysis.graph().start_board())),
            "verdict" => write!(out, "{}", explain::verdict(analysis)),
            "solution" => write_solution(analysis, out),
            "counts" => write_figures(&explain::counts(analysis), out),
            "difficulty" => write_figures(&explain::difficulty(analysis), out),
            "histogram" => write_histogram(analysis, out),
            "dead_ends" => write_dead_ends(analysis, &dead_ends, out),
            "extent" => write_extent(analysis, &data, out),
            "graph" => svg::write_graph(picture, out),
            "legend" => svg::write_legend_list(picture, out),
            "caption" => write!(out, "{}", escape(&picture.caption[1..].join(" "))),
            "data" => write!(out, "{}", data.to_json(picture)),
            "style" => write!(out, "<style>\n{STYLE}</style>"),
            "script" => write!(out, "<script type=\"module\">\n{SCRIPT}</script>"),
            _ => unreachable!("the template has no slot {slot}"),
        }?;
        rest = after;
    }
    out.write_all(rest.as_bytes())
}

/// Those that a solvable state leads into come first: they are where a game is thrown away.
fn dead_ends_to_list(analysis: &Analysis) -> Vec<Node> {
    let those = |entries| {
        analysis
            .dead_end_states()
            .filter(move |&state| analysis.ways_in().is_entry(state) == entries)
    };
    those(true).chain(those(false)).take(MAX_DEAD_ENDS).collect()
}

fn write_solution(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    match analysis.solution() {
        Some(tilts) => {
            write!(out, "<code>{}</code> {}", letters(&tilts), explain::solution_facts(analysis))
        }
        None => write!(out, "{}", analysis.obstacle().unwrap_or_default()),
    }
}

fn write_figures(figures: &[Figure], out: &mut dyn Write) -> io::Result<()> {
    figures.iter().try_for_each(|Figure { label, value, meaning }| {
        let (value, meaning) = (escape(value), escape(meaning));
        writeln!(out, "<div><dt>{label}</dt><dd><b>{value}</b> {meaning}</dd></div>")
    })
}

fn write_histogram(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let Some(&largest) = analysis.histogram().iter().max() else {
        return writeln!(out, "<p>No state can be won.</p>");
    };
    let columns = || (1..).zip(analysis.histogram());
    writeln!(
        out,
        r#"<p class="hint">States at each distance. The tallest bar is {}.</p>"#,
        grouped(largest)
    )?;
    writeln!(out, r#"<div id="chart" aria-hidden="true">"#)?;
    for (distance, &states) in columns() {
        let class =
            if analysis.optimal_moves() == Some(distance) { r#" class="opening""# } else { "" };
        let title = format!("{} to win: {}", counted(distance, "move"), counted(states, "state"));
        let height = 100.0 * states as f64 / largest as f64;
        writeln!(
            out,
            r#"<div{class} data-distance="{distance}" title="{title}"><span style="height:{height:.1}%"></span></div>"#
        )?;
    }
    let farthest = analysis.histogram().len();
    writeln!(
        out,
        r#"</div><p class="axis hint"><span>1</span>moves to win; yellow has the start<span>{farthest}</span></p>"#
    )?;
    writeln!(
        out,
        r#"<details><summary>As a table</summary><div class="scroll" tabindex="0"><table>"#
    )?;
    writeln!(out, "<thead><tr><th>Moves to win</th><th>States</th></tr></thead><tbody>")?;
    for (distance, &states) in columns() {
        writeln!(out, "<tr><th>{distance}</th><td>{}</td></tr>", grouped(states))?;
    }
    writeln!(out, "</tbody></table></div></details>")
}

fn write_dead_ends(analysis: &Analysis, listed: &[Node], out: &mut dyn Write) -> io::Result<()> {
    if analysis.dead_ends() == 0 {
        return writeln!(out, "<p>None: every state can still be won.</p>");
    }
    writeln!(
        out,
        "<table><thead><tr><th>State</th><th>Kind</th><th>Way in</th></tr></thead><tbody>"
    )?;
    for &state in listed {
        let (kind, path) =
            (DeadEnd::of(analysis.graph(), state).name(), letters(&analysis.ways_in().path(state)));
        let entry = if analysis.ways_in().is_entry(state) { ", entry" } else { "" };
        write!(
            out,
            r#"<tr><td><button type="button" data-path="{path}">Load {state}</button></td>"#
        )?;
        writeln!(out, "<td>{kind}{entry}</td><td><code>{path}</code></td></tr>")?;
    }
    writeln!(out, "</tbody></table>")?;
    if listed.len() < analysis.dead_ends() {
        let all = counted(analysis.dead_ends(), "dead end");
        writeln!(
            out,
            "<p>These are {} of {all}. <code>dead_ends.csv</code> has them all.</p>",
            listed.len()
        )?;
    }
    Ok(())
}

fn write_extent(analysis: &Analysis, data: &PageData, out: &mut dyn Write) -> io::Result<()> {
    if data.state_count() == analysis.states() {
        return Ok(());
    }
    let graph = analysis.graph();
    let first_missing = graph.states().find(|&state| !data.holds(state)).unwrap_or_default();
    write!(
        out,
        r#"<p class="hint" id="extent">This page holds {} of the {} states, among them every one within {} of the start. A tilt that leaves them is marked “off page”.</p>"#,
        grouped(data.state_count()),
        grouped(analysis.states()),
        counted(graph.depth_of(first_missing).saturating_sub(1), "move"),
    )
}
