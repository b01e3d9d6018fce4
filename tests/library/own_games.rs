//! Tests of the `Game` trait, through which users supply their own rules.

#[expect(dead_code, reason = "only cargo calls its `main`")]
#[path = "../../examples/numbered.rs"]
mod numbered;

use std::{cell::Cell, io};

use tiltgraph::{
    Analysis, Board, Cancel, Diagram, ErrorKind, Game, Next, Outcome, ReportFile, StateGraph, Tilt,
    View,
};

use crate::{
    analyze, export,
    support::{EXAMPLE, assorted, assorted_rules},
};

const VIEWS: [View; 5] = [View::Auto, View::Full, View::Optimal, View::Overview, View::Components];

/// A `Game` that plays a board by the built-in rules, and labels its states with a given function.
struct Played<Label>(Board, Label);

impl<Label: Fn(&Board) -> String> Game for Played<Label> {
    type State = Board;

    fn start(&self) -> Board {
        self.0.clone()
    }

    fn tilt(&self, board: &Board, tilt: Tilt) -> Next<Board> {
        match board.tilt(tilt) {
            Outcome::Playing(next) => Next::State(next),
            Outcome::Won => Next::Won,
            Outcome::Lost => Next::Lost,
        }
    }

    fn label(&self, board: &Board) -> String {
        self.1(board)
    }
}

fn played(layout: &str, label: impl Fn(&Board) -> String) -> Analysis {
    Analysis::new(
        StateGraph::explore_game(&Played(layout.parse().unwrap(), label), 1_000_000).unwrap(),
    )
}

fn without_columns(csv: &str, dropped: &[&str]) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let kept = |row: &csv::StringRecord| {
        let cells = row.iter().zip(&rows[0]).filter(|(_, name)| !dropped.contains(name));
        cells.map(|(cell, _)| cell.to_owned()).collect()
    };
    rows.iter().map(kept).collect()
}

fn dot(analysis: &Analysis, view: View) -> String {
    let mut dot = Vec::new();
    Diagram::new(analysis).view(view).write_dot(&mut dot).unwrap();
    String::from_utf8(dot).unwrap()
}

fn arrows(dot: &str) -> Vec<&str> {
    let ends = dot.lines().filter_map(|line| line.split(" [").next());
    let mut arrows: Vec<&str> = ends.filter(|ends| ends.contains("->")).collect();
    // The order can differ, because only a board has assists, and their edges are written last.
    arrows.sort_unstable();
    arrows
}

#[test]
fn a_board_played_through_the_trait_gives_the_built_in_results() {
    let layouts = assorted(2).into_iter().chain(assorted_rules(24));
    let small: Vec<_> =
        layouts.filter(|layout| layout.len() < 200 && analyze(layout).states() < 500).collect();
    assert!(small.len() > 25, "{}", small.len());
    for layout in small {
        let (built_in, own) = (analyze(&layout), played(&layout, Board::layout));
        for node in built_in.graph().petgraph().node_indices() {
            let board = built_in.graph().board(node).map(|board| board.layout());
            assert_eq!(own.graph().label(node), board.as_deref());
        }
        for file in [
            ReportFile::OptimalMoves,
            ReportFile::DeadEnds,
            ReportFile::Transitions,
            ReportFile::DistanceHistogram,
        ] {
            assert_eq!(
                without_columns(&export(&own, file), &["label"]),
                without_columns(&export(&built_in, file), &["red", "blue", "stars"]),
                "{layout}"
            );
        }
        let summary = |analysis| -> serde_json::Map<_, _> {
            serde_json::from_str(&export(analysis, ReportFile::Summary)).unwrap()
        };
        let mut expected = summary(&built_in);
        let of_boards = "rows cols red_marbles blue_marbles holes thin_walls targets stars walls assists splits";
        for key in of_boards.split(' ') {
            expected.remove(key).unwrap();
        }
        assert_eq!(summary(&own), expected, "{layout}");
        for view in VIEWS {
            assert_eq!(arrows(&dot(&own, view)), arrows(&dot(&built_in, view)), "{layout}");
        }
    }
}

#[test]
fn a_game_keeps_to_the_limit_and_can_be_cancelled() {
    let game = Played(EXAMPLE.parse().unwrap(), Board::layout);
    assert_eq!(StateGraph::explore_game(&game, 15).unwrap().state_count(), 15);
    assert_eq!(StateGraph::explore_game(&game, 14).unwrap_err().kind(), ErrorKind::TooManyStates);

    let (cancel, labelled) = (Cancel::new(), Cell::new(0));
    let impatient = Played(game.0, |_: &Board| {
        labelled.set(labelled.get() + 1);
        cancel.cancel();
        String::new()
    });
    let error =
        StateGraph::explore_game_within(&impatient, tiltgraph::Budget::new(100).until(&cancel))
            .unwrap_err();
    assert_eq!((error.kind(), labelled.get()), (ErrorKind::Cancelled, 1));
}

#[test]
fn labels_are_escaped_in_every_format() {
    const LABEL: &str = "=1 <b>\"é\" & \\N";
    let analysis = played(EXAMPLE, |_| LABEL.to_owned());
    let table = without_columns(&export(&analysis, ReportFile::DeadEnds), &["state"]);
    assert_eq!([&table[0][0], &table[1][0]], ["label", &format!("'{LABEL}")]);
    assert!(
        dot(&analysis, View::Full).contains(r"=1&nbsp;&lt;b&gt;&quot;é&quot;&nbsp;&amp;&nbsp;\\N<")
    );
    let (mut plain, mut graphml) = (Vec::new(), Vec::new());
    Diagram::new(&analysis).write_plain_dot(&mut plain).unwrap();
    Diagram::new(&analysis).write_graphml(&mut graphml).unwrap();
    let [plain, graphml] = [plain, graphml].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(plain.contains(r#"label="=1 &lt;b&gt;&quot;é&quot; &amp; \\N""#));
    let graphml = roxmltree::Document::parse(&graphml).unwrap();
    assert!(graphml.descendants().any(|node| node.text() == Some(LABEL)));
    for view in VIEWS {
        let mut svg = Vec::new();
        Diagram::new(&analysis).view(view).write_svg(&mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        let picture = roxmltree::Document::parse(&svg).unwrap();
        let shows_label = picture.descendants().any(|node| node.text() == Some(LABEL));
        assert_eq!(shows_label, !matches!(view, View::Overview | View::Components), "{view:?}");
    }
}

#[test]
fn a_game_has_no_board_and_no_page() {
    let analysis = played(EXAMPLE, Board::layout);
    let graph = analysis.graph();
    assert_eq!((graph.board(graph.start()), graph.node(&EXAMPLE.parse().unwrap())), (None, None));
    for &file in ReportFile::ALL {
        let needs_board = matches!(file, ReportFile::Board | ReportFile::Html);
        let refusal = file.write(&analysis, io::sink()).err().map(|error| error.kind());
        assert_eq!(refusal, needs_board.then_some(io::ErrorKind::Unsupported), "{file:?}");
    }
}

#[test]
fn a_filled_hole_becomes_floor_in_the_numbered_example() {
    let solution = |rows| {
        let graph = StateGraph::explore_game(&numbered::Numbered { rows }, 1000).unwrap();
        Analysis::new(graph).solution().map(|tilts| crate::letters(&tilts))
    };
    // Marble 2 rolls over the hole that marble 1 has filled. With the holes swapped, marble 1 meets
    // the wrong hole first, so there is no solution.
    assert_eq!(solution(&["######", "#21ab#", "######"]).as_deref(), Some("R"));
    assert_eq!(solution(&["######", "#21ba#", "######"]), None);

    let mut table = Vec::new();
    numbered::write_table(&mut table).unwrap();
    let table = String::from_utf8(table).unwrap();
    assert!(table.lines().nth(1).unwrap().starts_with("0,r1c1 r2c1,0,true,"), "{table}");
}
