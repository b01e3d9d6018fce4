//! Tests that the files in `reports/` match what the program writes now.
//!
//! Only the content of pictures and pages is compared, so a change of style does not make them
//! stale.

use std::fs;

use crate::{Sandbox, project, simulated_players::results};

const REBUILD: &str = "REBUILD_REPORTS=1 cargo test --test cli reports::";

#[test]
fn reports_are_current() {
    let sandbox = Sandbox::new();
    let copy = |from: &str, to: &str| {
        sandbox.write(to, &fs::read_to_string(project(&format!("reports/{from}"))).unwrap())
    };
    let boards = ["example", "traps", "four-marbles", "unsolvable", "longest", "maze", "targets"];
    for folder in boards {
        copy(&format!("{folder}/board.txt"), &format!("{folder}.txt"));
        sandbox.run(&format!("analyze {folder}.txt --out {folder}"), "").ok();
    }
    copy("pack.txt", "pack.txt");
    sandbox.run("batch pack.txt --columns all --sort player_moves --out pack-ranked.csv", "").ok();
    copy("../benches/boards/medium.txt", "medium.txt");
    sandbox.run("graph medium.txt --view map --bare --out map.svg", "").ok();
    sandbox.run("graph --example --around 8 --depth 2 --direction right --out around.svg", "").ok();
    sandbox.run("graph --example --frames backward --direction right --out frames", "").ok();
    sandbox.write("frame.svg", &sandbox.read("frames/04.svg"));
    let mut names =
        ["pack-ranked.csv", "map.svg", "around.svg", "frame.svg"].map(String::from).to_vec();
    for folder in boards {
        names.extend(sandbox.list(folder).iter().map(|name| format!("{folder}/{name}")));
    }
    for size in ["5x5", "6x6"] {
        names.push(format!("census/{size}.csv"));
        sandbox.run(&format!("census --size {size} --out census/{size}.csv"), "").ok();
    }

    for name in names {
        assert_current(&name, &sandbox.read(&name));
    }
}

#[test]
fn the_sample_audit_is_current() {
    let (sandbox, levels) = (Sandbox::new(), include_str!("../../reports/pack.txt"));
    sandbox.write("pack.txt", levels);
    for player in 1..=7 {
        let (name, csv) = (format!("simulated/player-{player}.csv"), results(levels, player));
        sandbox.write(&name, &csv);
        assert_current(&format!("audit/{name}"), &csv);
    }
    let title = "Audit of ten levels, with simulated players";
    let words =
        ["audit", "pack.txt", "--results", "simulated", "--title", title, "--out", "audit.html"];
    sandbox.run_args(&words, "").ok();
    assert_current("audit/audit.html", &sandbox.read("audit.html"));
}

#[cfg(unix)]
#[test]
fn the_cards_are_the_pack_that_the_manual_makes() {
    let sandbox = crate::manual::follow("docs/make-a-pack.md");
    for name in sandbox.list("book") {
        assert_current(&format!("cards/{name}"), &sandbox.read(&format!("book/{name}")));
    }
}

/// Asserts that the file `name` in `reports/` has the same content as `fresh`. If `REBUILD_REPORTS`
/// is set, it first overwrites the file with `fresh`.
fn assert_current(name: &str, fresh: &str) {
    let path = project(&format!("reports/{name}"));
    if std::env::var_os("REBUILD_REPORTS").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    let (kept, fresh) = (fs::read_to_string(&path).unwrap_or_default(), content(name, fresh));
    assert!(fresh.len() > 1 || !name.contains("graph."), "{name} shows nothing");
    assert!(content(name, &kept) == fresh, "reports/{name} is stale: run {REBUILD}");
}

/// Returns the parts of `text` that are compared, which depend on the extension of `name`: the
/// nodes and edges of DOT, the words of SVG and HTML, and the whole of any other file.
fn content<'a>(name: &str, text: &'a str) -> Vec<&'a str> {
    match name.rsplit('.').next() {
        Some("dot") => text.lines().filter_map(|line| Some(line.split_once(" [")?.0)).collect(),
        Some("svg" | "html") => {
            let is_style = |tag: &str| tag.starts_with("style");
            let outside_scripts =
                text.split("</script>").filter_map(|part| part.split("<script").next());
            let elements =
                outside_scripts.flat_map(|part| part.split('<')).filter(|tag| !is_style(tag));
            let words = elements.filter_map(|element| Some(element.split_once('>')?.1.trim()));
            words.filter(|words| !words.is_empty()).collect()
        }
        _ => vec![text],
    }
}
