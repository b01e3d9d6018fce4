//! Tests of the DOT and SVG pictures that `tiltgraph graph` draws, in every view.

use crate::{
    Sandbox, run,
    support::{EXAMPLE, MEDIUM, assorted, assorted_rules, simulator::simulate},
};

/// Returns the edges of `dot` that are moves, sorted, in the form `s0 R s1`.
fn moves(dot: &str) -> Vec<String> {
    let edge = |line: &str| {
        let (ends, attributes) = line.split_once(" [move=")?;
        Some(ends.trim().replace("->", &attributes[..1]))
    };
    let mut moves: Vec<String> = dot.lines().filter_map(edge).collect();
    moves.sort();
    moves
}

#[test]
fn the_full_view_has_one_edge_for_each_move() {
    for layout in assorted(1).into_iter().chain(assorted_rules(16)) {
        let simulation = simulate(&layout, 600).unwrap();
        let name = |node: usize| {
            if simulation.nodes[node].contains('/') {
                format!("s{node}")
            } else {
                simulation.nodes[node].clone()
            }
        };
        let mut expected: Vec<_> = simulation
            .moves
            .iter()
            .map(|&(from, tilt, to)| format!("{} {tilt} {}", name(from), name(to)))
            .collect();
        expected.sort();
        assert_eq!(moves(&run("graph", &layout).ok()), expected);
    }
}

#[test]
fn reduced_views_say_what_they_leave_out() {
    let optimal = run("graph --max-nodes 14", EXAMPLE).ok();
    assert_eq!(
        moves(&optimal).join(","),
        "s0 R s1,s1 U s3,s10 D s12,s12 L won,s3 L s5,s5 D s7,s7 R s10"
    );
    assert!(
        optimal.contains("Left out: 8 of 15 states and 27 of 34 moves.")
            && !optimal.contains("lost [")
    );

    let opening = run("graph --depth 1", EXAMPLE).ok();
    assert_eq!(moves(&opening), ["s0 R s1", "s0 U s2"]);
    assert!(opening.contains("Only the first 1 move") && opening.contains("depth 1"));

    let overview = run("graph --max-nodes 6", EXAMPLE).ok();
    for words in [
        "distance5 -> dead [moves=2",
        "dead -> lost [moves=2",
        "3 dead ends",
        "Left out: single states",
    ] {
        assert!(overview.contains(words), "{words}");
    }
    assert!(run("graph --view optimal", "R.#O/####").ok().contains("Only the start."));
}

#[test]
fn an_unsolvable_boards_picture_shows_where_red_can_stop() {
    let svg = run("graph --format svg", "R../.O./...").ok();
    assert!(svg.contains("No sequence of tilts brings red to a hole."));
    let tinted = |col| {
        svg.split_once("class=\"tint\"")
            .unwrap()
            .1
            .split_once("/>")
            .unwrap()
            .0
            .contains(&format!("M{col} 1h1"))
    };
    assert_eq!([1, 2, 3].map(tinted), [true, false, true]);
}

#[test]
fn a_given_path_is_drawn_even_off_the_shortest_solutions() {
    let dot = run("graph --view optimal --path RURD", EXAMPLE).ok();
    let is_bold =
        |edge: &str| dot.lines().find(|line| line.contains(edge)).unwrap().contains("penwidth=3.5");
    assert!(is_bold("s6 -> s8") && !is_bold("s3 -> s5"));
    run("graph --path RULDRDLU", EXAMPLE).fails(1, "won at tilt 7");
}

#[test]
fn a_path_that_cannot_win_is_not_green() {
    for view in ["full", "overview", "map"] {
        let colours = |path: &str| {
            let dot = run(&format!("graph --view {view} --path {path}"), EXAMPLE).ok();
            ["#007a5a", "#d55e00"]
                .map(|colour| dot.contains(&format!(r#"color="{colour}", penwidth=3.5"#)))
        };
        assert_eq!(
            ["RUR", "RURD", "RURDL"].map(colours),
            [[true, false], [false, true], [false, true]]
        );
    }
}

#[test]
fn a_win_is_drawn_in_the_row_of_its_depth() {
    for depth in [7, 9] {
        let dot = run(&format!("graph --depth {depth}"), EXAMPLE).ok();
        assert!(dot.contains("{ rank=same; row7; s14; won; }"), "{dot}");
    }
}

#[test]
fn dead_ends_stand_apart_from_every_state_that_can_win() {
    let dot = run("graph", EXAMPLE).ok();
    assert!(dot.contains("row7; won; }") && dot.contains("row8; s8; s9; }"), "{dot}");
    for layout in assorted(2) {
        let svg = run("graph --format svg", &layout).ok();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let xs = |kind: &'static str| {
            let is_of_kind = move |node: &roxmltree::Node| {
                node.attribute("class")
                    .is_some_and(|class| class.starts_with("node") && class.contains(kind))
            };
            document.descendants().filter(is_of_kind).map(|node| outline(node)[0])
        };
        assert!(xs("dead_end").fold(f64::MAX, f64::min) > xs("solvable").fold(f64::MIN, f64::max));
    }
}

#[test]
fn an_overview_that_runs_right_fits_a_slide() {
    let svg = run("graph --view overview --direction right --format svg", MEDIUM).ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.root_element().attribute("width").unwrap().parse::<f64>().unwrap() < 1600.0);
}

#[test]
fn the_file_name_picks_the_format() {
    let sandbox = Sandbox::new();
    sandbox.run("graph --example --out a.SVG", "").ok();
    sandbox.run("graph --example --out b.svg --format dot", "").ok();
    assert!(
        sandbox.read("a.SVG").starts_with("<svg") && sandbox.read("b.svg").starts_with("digraph")
    );
    sandbox.run("graph --example --out c.png", "").fails(2, "dot -Tpng");
}

/// Returns pictures in `format` of every view of many boards, which include each shape and one
/// large graph.
fn pictures(format: &str) -> Vec<String> {
    let views = [
        "--view auto",
        "--view optimal",
        "--view overview",
        "--depth 0",
        "--depth 3",
        "--view overview --path L",
        "--view components",
        "--view components --max-nodes 9 --direction right",
        "--direction right --depth 4",
        "--direction right --view overview",
        "--view board",
        "--view map",
        "--view map --path L --bare",
        "--bare",
        "--around 0 --depth 2",
        "--around 0 --direction right --title=",
    ];
    let boards = assorted(1).into_iter().chain(assorted_rules(16).split_off(9)).chain([
        MEDIUM.to_owned(),
        EXAMPLE.to_owned(),
        "R#O/###".to_owned(),
    ]);
    boards
        .flat_map(|board| {
            views.map(|view| run(&format!("graph --format {format} {view}"), &board).ok())
        })
        .collect()
}

/// Returns the box of the SVG `node` as `[centre x, centre y, half width, half height]`.
fn outline(node: roxmltree::Node) -> [f64; 4] {
    let numbers = |text: &str| -> Vec<f64> {
        text.split(|next: char| !next.is_ascii_digit() && next != '.')
            .filter_map(|number| number.parse().ok())
            .collect()
    };
    let centre = numbers(node.attribute("transform").unwrap());
    let shape = node.first_element_child().unwrap();
    let half = match shape.attribute("d") {
        // A dead end is drawn as a path. Its second number is the distance to the top edge, and its
        // fourth is the distance to the right edge.
        Some(path) => [numbers(path)[3], numbers(path)[1]],
        None => ["x", "y"].map(|side| numbers(shape.attribute(side).unwrap())[0]),
    };
    [centre[0], centre[1], half[0], half[1]]
}

#[test]
fn components_are_merged_only_past_the_limit() {
    let vertices = |dot: &str| -> Vec<String> {
        dot.lines()
            .filter(|line| line.contains(" [fillcolor"))
            .map(|line| line.split_whitespace().next().unwrap().to_owned())
            .collect()
    };
    let exact = run("graph --view components", EXAMPLE).ok();
    assert_eq!(vertices(&exact), ["c0", "c1", "c2", "c3", "won"]);
    assert!(!exact.contains("Merged"));
    let merged = run("graph --view components", MEDIUM).ok();
    assert!(vertices(&merged).len() <= 43 && merged.contains("Merged: "));
    let states = merged.lines().filter_map(|line| {
        line.split_once("label=<")?.1.split_once(' ')?.0.replace(',', "").parse::<usize>().ok()
    });
    assert_eq!(states.sum::<usize>(), 98_045, "every state is in one node");
}

#[test]
fn the_depth_view_marks_whether_each_move_finds_a_new_state() {
    let dot = run("graph --depth 3 --direction right", EXAMPLE).ok();
    let states =
        dot.lines().filter(|line| line.starts_with("  s") && line.contains(" [fillcolor")).count();
    assert_eq!(dot.matches("finds=new").count(), states - 1);
    assert!(dot.lines().any(|line| line.contains("s1 -> s0") && line.contains("finds=seen")));
    assert!(dot.contains("rankdir=LR") && !dot.contains("Helvetica-Bold"));
    assert!(
        dot.lines()
            .filter(|line| line.starts_with("  row"))
            .all(|line| line.contains("role=row_label"))
    );
}

#[test]
fn the_picture_of_a_very_long_game_has_a_bounded_height() {
    // The board is a corridor that turns at every tilt, and winds from side to side.
    let mut grid = vec![vec!['#'; 64]; 64];
    for band in 0..16 {
        for step in 0..64 {
            let col = if band % 2 == 0 { step } else { 63 - step };
            let rows = [[0, 0], [0, 1], [1, 1], [0, 1]][step % 4];
            for row in rows {
                grid[4 * band + row][col] = '.';
            }
        }
        let end = if band % 2 == 0 { 63 } else { 0 };
        (4 * band..4 * band + 4).for_each(|row| grid[row][end] = '.');
    }
    (grid[0][0], grid[63][0]) = ('R', 'O');
    let layout = grid.iter().map(String::from_iter).collect::<Vec<_>>().join("/");
    assert!(run("solve", &layout).ok().len() > 900);
    for view in ["overview", "full", "map"] {
        let svg = run(&format!("graph --format svg --view {view}"), &layout).ok();
        let height: f64 = roxmltree::Document::parse(&svg)
            .unwrap()
            .root_element()
            .attribute("height")
            .unwrap()
            .parse()
            .unwrap();
        assert!(height <= if view == "full" { 30_000.0 } else { 4000.0 }, "{view}: {height}");
    }
}

#[test]
fn svg_is_well_formed_and_its_nodes_never_overlap() {
    for svg in pictures("svg") {
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let nodes = document
            .descendants()
            .filter(|node| node.attribute("class").is_some_and(|class| class.starts_with("node")));
        let boxes: Vec<[f64; 4]> = nodes.map(outline).collect();
        for [a, b] in itertools::Itertools::array_combinations(boxes.iter()) {
            let is_apart = |axis: usize| (a[axis] - b[axis]).abs() >= a[axis + 2] + b[axis + 2];
            assert!(is_apart(0) || is_apart(1), "{a:?} and {b:?}");
        }
    }
}

/// A file name whose characters have special meanings in HTML, DOT and templates.
#[cfg(unix)]
const ODD_NAME: &str = "<b onclick=\"x\"> \\N &amp; {{data}}\u{1}.txt";

#[cfg(unix)]
fn report_with_odd_name() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(ODD_NAME, EXAMPLE);
    sandbox.run_args(&["analyze", ODD_NAME, "--out", "."], "").ok();
    sandbox
}

#[cfg(unix)]
fn shows_odd_name(svg: &str) -> bool {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    document
        .descendants()
        .filter_map(|node| node.text())
        .any(|text| text.starts_with(&ODD_NAME.replace('\u{1}', "\u{FFFD}")))
}

#[cfg(unix)]
#[test]
fn a_file_name_is_escaped_in_svg_and_html() {
    let sandbox = report_with_odd_name();
    assert!(shows_odd_name(&sandbox.read("graph.svg")));
    assert!(
        sandbox
            .read("report.html")
            .contains("<title>&#60;b onclick=&#34;x&#34;&#62; \\N &#38;amp; {{data}}")
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_every_picture_without_a_warning() {
    let sandbox = report_with_odd_name();
    assert!(shows_odd_name(&sandbox.shell("dot -Tsvg graph.dot").ok()));
    for dot in pictures("dot").into_iter().chain([run("graph --depth 9", MEDIUM).ok()]) {
        sandbox.write("graph.dot", &dot);
        let drawn = sandbox.shell("dot -Tsvg graph.dot");
        assert_eq!(drawn.err, "");
        assert!(drawn.ok().contains("</svg>"));
    }
}

#[test]
fn an_assist_is_marked_by_more_than_its_colour() {
    for (view, mark) in [("full", "D!"), ("optimal", "D!"), ("overview", "1 (!)")] {
        let dot = run(&format!("graph --view {view}"), EXAMPLE).ok();
        let marked: Vec<&str> = dot.lines().filter(|line| line.contains("penwidth=5.5")).collect();
        assert!(marked.len() == 1 && marked[0].contains(mark), "{dot}");
        let svg = run(&format!("graph --view {view} --format svg"), EXAMPLE).ok();
        assert!(svg.contains("assist (!)") && svg.contains("within its reach, on move 4."));
    }
    assert!(!run("graph --path RUL", EXAMPLE).ok().contains("assist"));
}

#[test]
fn a_bare_picture_has_no_title_caption_or_legend() {
    for (view, format) in itertools::iproduct!(["full", "overview", "map"], ["dot", "svg"]) {
        let says = |options: &str| {
            let picture =
                run(&format!("graph --view {view} --format {format} {options}"), EXAMPLE).ok();
            ["Solvable in", "Highlighted", "assist (!)"].map(|words| picture.contains(words))
        };
        assert_eq!([says(""), says("--bare")], [[true; 3], [false; 3]], "{view} {format}");
    }
}

#[test]
fn edge_labels_in_the_components_view_never_overlap() {
    let svg = run("graph --view components --format svg", MEDIUM).ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let halos = document.descendants().filter(|node| node.attribute("class") == Some("halo"));
    let boxes: Vec<[f64; 4]> = halos
        .map(|halo| {
            ["x", "y", "width", "height"].map(|name| halo.attribute(name).unwrap().parse().unwrap())
        })
        .collect();
    assert!(svg.contains(&format!("Only {} of ", boxes.len())), "each arrow has its count");
    for [a, b] in itertools::Itertools::array_combinations(boxes.iter()) {
        let is_apart =
            |axis: usize| a[axis] + a[axis + 2] < b[axis] || b[axis] + b[axis + 2] < a[axis];
        assert!(is_apart(0) || is_apart(1), "{a:?} and {b:?}");
    }
}

/// Draws the map view of `layout`, and returns the numbers in each cell's tooltip with the
/// lightness of the cell's colour.
fn map_cells(layout: &str) -> Vec<(Vec<usize>, u32)> {
    let svg = run("graph --view map --format svg", layout).ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let cell = |cell: roxmltree::Node| {
        let tooltip =
            cell.first_element_child().unwrap().text().unwrap().split_once(": ").unwrap().1;
        let numbers = tooltip.split(' ').filter_map(|word| word.replace(',', "").parse().ok());
        let fill = cell.last_element_child().unwrap().attribute("fill").unwrap();
        let channel = |at: usize| u32::from_str_radix(&fill[at..at + 2], 16).unwrap();
        (numbers.collect(), 2 * channel(1) + 7 * channel(3) + channel(5))
    };
    document
        .descendants()
        .filter(|node| node.attribute("class") == Some("cell"))
        .map(cell)
        .collect()
}

#[test]
fn a_map_holds_every_state_and_trap_and_darkens_with_the_count() {
    for layout in assorted(1).into_iter().chain([MEDIUM.to_owned(), "R../.O./...".to_owned()]) {
        let mut cells = map_cells(&layout);
        let total = |index| cells.iter().filter_map(|cell| cell.0.get(index)).sum::<usize>();
        assert_eq!(
            run("batch --columns states,trap_moves", &layout).ok(),
            format!("states,trap_moves\n{},{}\n", total(0), total(1))
        );
        cells.sort();
        assert!(cells.is_sorted_by(|fewer, more| fewer.1 >= more.1));
    }
    let example = run("graph --view map", EXAMPLE).ok();
    assert!(example.contains("Depth 3, 5 to win: 1 state, 2 trap moves"));
    assert!(example.contains("Depth 4: 2 dead ends"));
}
