//! Tests of the graph data that other programs read: attributes, plain DOT, GraphML, and the parent
//! columns of `optimal_moves.csv`.

use std::collections::BTreeMap;

use crate::{
    Sandbox, rows, run,
    support::{EXAMPLE, MEDIUM, assorted_rules},
};

type Attributes = BTreeMap<String, String>;

/// Returns each node of `dot`, such as `s0`, and each edge, such as `s0 -> s1`, with the attributes
/// that come before its label.
fn statements(dot: &str) -> Vec<(String, Attributes)> {
    let statement = |line: &str| {
        let (subject, list) = line.trim().split_once(" [")?;
        let pairs =
            list.split_once("label=")?.0.split(", ").filter_map(|pair| pair.split_once('='));
        let attributes = pairs.map(|(name, value)| (name.to_owned(), value.replace('"', "")));
        Some((subject.to_owned(), attributes.collect::<Attributes>()))
    };
    dot.lines().filter_map(statement).filter(|(_, found)| found.contains_key("class")).collect()
}

/// Returns the nodes and edges of `graphml` in the form that [`statements`] uses. Asserts that
/// every value has the type that its key declares.
fn elements(graphml: &str) -> Vec<(String, Attributes)> {
    let document = roxmltree::Document::parse(graphml).unwrap();
    let datum = |data: roxmltree::Node| {
        let key = document.descendants().find(|key| key.attribute("id") == data.attribute("key"));
        let (key, text) = (key.unwrap(), data.text().unwrap_or_default());
        assert_eq!(key.attribute("for"), Some(data.parent().unwrap().tag_name().name()));
        assert!(key.attribute("attr.type") == Some("string") || text.parse::<i32>().is_ok());
        (key.attribute("attr.name").unwrap().to_owned(), text.to_owned())
    };
    let element = |element: roxmltree::Node| {
        let subject = match ["id", "source", "target"].map(|name| element.attribute(name)) {
            [_, Some(source), Some(target)] => format!("{source} -> {target}"),
            [id, ..] => id.unwrap().to_owned(),
        };
        (subject, element.children().map(datum).filter(|(name, _)| name != "label").collect())
    };
    let is_wanted = |node: &roxmltree::Node| node.has_tag_name("node") || node.has_tag_name("edge");
    document.descendants().filter(is_wanted).map(element).collect()
}

#[test]
fn dot_attributes_agree_with_the_tables() {
    for layout in assorted_rules(16) {
        let sandbox = Sandbox::new();
        sandbox.run("analyze --out .", &layout).ok();
        let states = rows(&sandbox.read("optimal_moves.csv"));
        let moves = rows(&sandbox.read("transitions.csv"));
        let plain = statements(&run("graph --view full --plain", &layout).ok());
        let values = |found: &Attributes, names: &[&str]| -> Vec<String> {
            names.iter().map(|&name| found.get(name).cloned().unwrap_or_default()).collect()
        };
        for (row, (name, found)) in states.iter().zip(&plain) {
            assert_eq!(*name, format!("s{}", row[0]));
            let kind = if row[4] == "true" { "solvable" } else { "dead_end" };
            assert_eq!(
                values(found, &["red", "blue", "depth", "distance", "stars", "kind"]),
                [&row[1], &row[2], &row[3], &row[5], &row[8], kind]
            );
            assert!(found["class"].starts_with(kind));
        }
        let edges = plain.iter().filter(|(subject, _)| subject.contains("->"));
        assert_eq!(
            edges.map(|(_, found)| values(found, &["move", "effect"])).collect::<Vec<_>>(),
            moves.iter().map(|row| vec![row[1].clone(), row[3].clone()]).collect::<Vec<_>>()
        );

        for row in &states[1..] {
            let first_way_in = moves.iter().find(|one| one[2] == row[0]).unwrap();
            assert_eq!(row[11..], first_way_in[..2]);
        }
        assert_eq!(states[0][11..], ["", ""]);
    }
}

#[test]
fn every_format_has_the_same_graph() {
    let views = ["full", "optimal", "overview", "components", "full --depth 2", "full --path L"];
    for layout in [EXAMPLE.to_owned(), "R#O/.##".to_owned()].into_iter().chain(assorted_rules(3)) {
        for view in views {
            let graph =
                |options: &str| run(&format!("graph --view {view} {options}"), &layout).ok();
            let (plain, styled) = (statements(&graph("--plain")), statements(&graph("")));
            assert_eq!(elements(&graph("--format graphml")), plain, "{view}");
            assert_eq!(styled.len(), plain.len(), "{view}");
            for (subject, found) in &plain {
                let has_all = |other: &Attributes| {
                    found.iter().all(|(name, value)| other.get(name) == Some(value))
                };
                assert!(
                    styled.iter().any(|other| other.0 == *subject && has_all(&other.1)),
                    "{subject}"
                );
            }
        }
    }
}

#[test]
fn classes_reach_the_svg() {
    let svg = run("graph --format svg", EXAMPLE).ok();
    let classes = ["node dead dead_end", "line trap", "line closer on_path assist"];
    assert_eq!(classes.map(|class| svg.matches(&format!("\"{class}\"")).count()), [3, 2, 1]);
}

#[test]
fn a_reduced_view_without_a_caption_prints_a_note() {
    for options in ["--plain", "--bare", "--format graphml"] {
        assert!(
            run(&format!("graph {options} --max-nodes 9"), EXAMPLE).err.contains("--view full")
        );
        assert_eq!(run(&format!("graph {options}"), EXAMPLE).err, "");
    }
    run("graph --plain --format svg", EXAMPLE).fails(2, "dot -Tsvg");
    run("graph --view map --format graphml", EXAMPLE).fails(2, "this view has no nodes");
    run("graph --view board --plain", EXAMPLE).fails(2, "this view has no nodes");
}

#[test]
fn a_large_graph_is_written_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("graph --view full --out all.graphml", MEDIUM).ok();
    assert_eq!(sandbox.read("all.graphml").matches("<node id=\"s").count(), 98_045);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Graphviz"]
fn plain_dot_takes_any_style_and_engine() {
    let sandbox = Sandbox::new();
    sandbox.run("graph --plain --depth 7 --out graph.dot", MEDIUM).ok();
    assert!(sandbox.read("graph.dot").contains("s100 ["));
    let drawings = ["dot", "neato", "sfdp"].map(|engine| {
        sandbox.shell(&format!("{engine} -Ncolor=pink -Ecolor=teal -Tsvg graph.dot")).ok()
    });
    for (index, svg) in drawings.iter().enumerate() {
        assert!(
            ["\"pink\"", "\"teal\"", "class=\"node solvable"].iter().all(|part| svg.contains(part))
        );
        assert!(!drawings[..index].contains(svg));
    }
}
