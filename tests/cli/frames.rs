//! Tests of the pictures that teach: the frames of a search, and the neighbourhood of a state.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::{
    Sandbox, rows, run,
    support::{EXAMPLE, MEDIUM, assorted, assorted_rules},
};

/// Returns the position of each node of `svg` by its name, and the names of the marked nodes.
fn nodes(svg: &str) -> (BTreeMap<String, String>, BTreeSet<String>) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let has_class = |node: &roxmltree::Node, class: &str| {
        node.attribute("class").is_some_and(|classes| classes.split(' ').contains(&class))
    };
    let nodes = || document.descendants().filter(|node| has_class(node, "node"));
    let name = |node: roxmltree::Node| node.attribute("id").unwrap().to_owned();
    let place = |node: roxmltree::Node| {
        let transforms = node.ancestors().filter_map(|outer| outer.attribute("transform"));
        transforms.chain(document.root_element().attribute("viewBox")).join(" ")
    };
    let marked = nodes().filter(|node| has_class(node, "marked")).map(name).collect();
    (nodes().map(|node| (name(node), place(node))).collect(), marked)
}

fn states<'a>(names: impl IntoIterator<Item = &'a String>) -> BTreeSet<usize> {
    names.into_iter().filter_map(|name| name.strip_prefix('s')?.parse().ok()).collect()
}

fn boards() -> impl Iterator<Item = String> {
    let named = [EXAMPLE, "R#O/###", "R../.O./..."].map(String::from);
    assorted(1).into_iter().chain(assorted_rules(8)).chain(named)
}

#[test]
fn each_frame_adds_and_marks_the_states_of_one_step_and_moves_nothing() {
    for (layout, (way, column)) in boards().cartesian_product([("forward", 3), ("backward", 5)]) {
        let sandbox = Sandbox::new();
        sandbox.run("analyze --out report", &layout).ok();
        let table = rows(&sandbox.read("report/optimal_moves.csv"));
        let steps: Vec<Option<usize>> = table.iter().map(|row| row[column].parse().ok()).collect();
        sandbox.run(&format!("graph --frames {way} --out frames"), &layout).ok();
        let last = steps.iter().flatten().copied().max().unwrap_or(0);
        assert_eq!(
            sandbox.list("frames"),
            (0..=last).map(|step| format!("{step:02}.svg")).collect_vec()
        );

        let (final_places, _) = nodes(&sandbox.read(&format!("frames/{last:02}.svg")));
        for step in 0..=last {
            let (places, marked) = nodes(&sandbox.read(&format!("frames/{step:02}.svg")));
            let is_shown = |own: &Option<usize>| step == last || own.is_some_and(|own| own <= step);
            assert_eq!(
                states(places.keys()),
                steps.iter().positions(is_shown).collect(),
                "{layout}"
            );
            assert_eq!(states(&marked), steps.iter().positions(|own| *own == Some(step)).collect());
            assert!(places.iter().all(|(name, place)| final_places[name] == *place), "{layout}");
        }
    }
}

#[test]
fn frames_stop_at_a_depth_and_replace_earlier_frames() {
    let sandbox = Sandbox::new();
    sandbox.run("graph --example --frames forward --out slides", "").ok();
    let shows = |name: &str, words: &str| sandbox.read(&format!("slides/{name}")).contains(words);
    assert!(shows("07.svg", "line closer on_path") && !shows("06.svg", "line closer on_path"));
    assert!(!shows("07.svg", "trapped"), "a forward search does not know the dead ends");
    sandbox.write("slides/99.svg", "mine");
    sandbox.run("graph --frames forward --depth 2 --out slides", MEDIUM).ok();
    assert_eq!(sandbox.list("slides"), ["00.svg", "01.svg", "02.svg", "99.svg"]);
    assert!(!shows("02.svg", "solution"), "the frames do not reach the win");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_what_to_do() {
    run("graph --frames forward --out slides", MEDIUM)
        .fails(3, "stop the search sooner with --depth 10");
    run("graph --frames backward --out slides", MEDIUM)
        .fails(3, "98,045 states, and the limit is 1,000");
    for (options, status, words) in [
        ("--frames forward", 2, "name a folder"),
        ("--frames forward --out slide.svg", 2, "name a folder"),
        ("--frames backward --depth 2 --out slides", 2, "only forward frames"),
        ("--frames forward --plain --format dot --out slides", 2, "no positions"),
        ("--frames forward --around 3 --out slides", 2, "not the neighbourhood"),
        ("--around 3 --view map", 2, "only to the full view"),
        ("--around 15", 1, "numbered from 0 to 14"),
        ("--around 99999999999", 1, "numbered from 0 to 14"),
        ("--around RULDRDL", 1, "end the game"),
        ("--around x", 2, "is not one of"),
        ("--title Mine --bare", 2, "have no title"),
    ] {
        run(&format!("graph {options}"), EXAMPLE).fails(status, words);
    }
}

#[test]
fn a_neighbourhood_has_the_near_states_and_every_move_among_them() {
    for layout in boards() {
        let edges = |options: &str| -> BTreeSet<(usize, usize)> {
            let dot = run(&format!("graph --plain {options}"), &layout).ok();
            let edge = |line: &str| {
                let (from, to) =
                    line.split_once(" [")?.0.trim().strip_prefix('s')?.split_once(" -> s")?;
                Some((from.parse().unwrap(), to.parse().unwrap()))
            };
            dot.lines().filter_map(edge).collect()
        };
        let all = edges("--view full");
        let centre = all.last().map_or(0, |edge| edge.0 / 2);
        let mut near = BTreeSet::from([centre]);
        for radius in 0..3 {
            let among = all.iter().filter(|(from, to)| near.contains(from) && near.contains(to));
            let options = format!("--around {centre} --depth {radius}");
            assert_eq!(edges(&options), among.copied().collect(), "{layout}");
            let (places, marked) =
                nodes(&run(&format!("graph {options} --format svg"), &layout).ok());
            assert_eq!((states(places.keys()), states(&marked)), (near.clone(), [centre].into()));
            let touching = all.iter().filter(|(from, to)| near.contains(from) || near.contains(to));
            near.extend(touching.flat_map(|&(from, to)| [from, to]).collect_vec());
        }
    }
}

#[test]
fn a_neighbourhood_shows_the_way_there_and_says_what_it_lacks() {
    let by_number = run("graph --around 8", EXAMPLE).ok();
    assert!(by_number.contains("State 8 is a dead end") && by_number.contains("way there, RURD."));
    assert_eq!(run("graph --around RURD", EXAMPLE).ok(), by_number);
    assert_eq!(run("graph --around s8", EXAMPLE).ok(), by_number);
    let crowded = run("graph --around 5000 --depth 9 --max-nodes 20 --format svg", MEDIUM);
    let svg = crowded.fails(0, "more neighbours than can be drawn");
    assert!(svg.contains("the nearest 20 states") && svg.matches("href=\"#board\"").count() == 20);
}

#[test]
fn a_title_replaces_the_caption_and_stays_text() {
    for format in ["svg", "dot"] {
        let words = ["graph", "--format", format, "--title", "Tom & <Jerry>\nchase", "--path", ""];
        let picture = Sandbox::new().run_args(&words, EXAMPLE).ok();
        let shows = [
            "Tom &amp; &lt;Jerry&gt;",
            "chase",
            "gets closer",
            "Solvable",
            "whole graph",
            "on_path",
        ];
        assert_eq!(
            shows.map(|words| picture.contains(words)),
            [true, true, true, false, false, false]
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_every_frame_with_each_state_in_one_place() {
    let sandbox = Sandbox::new();
    for (layout, options) in
        boards().step_by(4).cartesian_product(["forward", "backward --direction right"])
    {
        sandbox.run(&format!("graph --frames {options} --format dot --out frames"), &layout).ok();
        let drawn = sandbox.shell("for frame in frames/*.dot; do dot -Tplain $frame; done");
        assert_eq!(drawn.err, "");
        let lines = drawn
            .out
            .lines()
            .filter(|line| line.starts_with("graph ") || line.starts_with("node s"));
        let places = lines.map(|line| line.split(' ').take(4).collect_vec()).unique();
        assert!(places.map(|words| words[1]).all_unique(), "{layout}");
    }
}

#[test]
fn a_win_that_lies_beyond_the_last_state_is_not_marked_with_it() {
    let sandbox = Sandbox::new();
    sandbox.run("graph R../##./O.. --frames forward --out frames", "").ok();
    let (shown, marked) = nodes(&sandbox.read("frames/02.svg"));
    assert!(shown.contains_key("won"));
    assert_eq!(Vec::from_iter(marked), ["s2"]);
}
