//! Tests of the `Puzzle` trait, through which users supply games with any moves.

#[expect(dead_code, reason = "only cargo calls its `main`")]
#[path = "../../examples/pocket_cube.rs"]
mod pocket_cube;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use tiltgraph::{
    Analysis, Board, Budget, Diagram, Error, ErrorKind, Next, Outcome, Puzzle, ReportFile,
    StateGraph, Table, TableKind, Text, Tilt, Value,
};

use crate::{
    analyze, export,
    support::{assorted, assorted_rules},
};

type Moves = Vec<(String, Next<u32>)>;

/// A puzzle that starts at 0, with its moves and its labels given by two functions.
struct Rules<M, L>(M, L);

impl<M, L> Puzzle for Rules<M, L>
where
    M: Fn(u32) -> Moves + Send + Sync + 'static,
    L: Fn(u32) -> String + Send + Sync + 'static,
{
    type State = u32;
    type Move = String;

    fn start(&self) -> u32 {
        0
    }

    fn moves(&self, &state: &u32) -> impl IntoIterator<Item = (String, Next<u32>)> {
        self.0(state)
    }

    fn label(&self, &state: &u32) -> String {
        self.1(state)
    }
}

fn explore(puzzle: impl Puzzle) -> Result<Analysis, Error> {
    StateGraph::explore_puzzle(puzzle, Budget::new(1_000_000)).map(Analysis::new)
}

fn numbered(moves: impl Fn(u32) -> Moves + Send + Sync + 'static) -> Result<Analysis, Error> {
    explore(Rules(moves, |state: u32| state.to_string()))
}

/// A board under the built-in rules, in which each tilt is listed this many times under other names.
struct Repeated(Board, usize);

impl Puzzle for Repeated {
    type State = Board;
    type Move = String;

    fn start(&self) -> Board {
        self.0.clone()
    }

    fn moves(&self, board: &Board) -> impl IntoIterator<Item = (String, Next<Board>)> {
        let result = |tilt| match board.tilt(tilt) {
            Outcome::Playing(next) => Next::State(next),
            Outcome::Won => Next::Won,
            Outcome::Lost => Next::Lost,
        };
        (0..self.1).flat_map(move |copy| {
            Tilt::ALL.map(|tilt| (format!("{tilt}{}", "'".repeat(copy)), result(tilt)))
        })
    }

    fn label(&self, board: &Board) -> String {
        board.to_string()
    }
}

#[test]
fn a_board_played_as_a_puzzle_has_the_built_in_graph_and_measures() {
    let large =
        "#########/#..#.#.##/##..#R..#/#R....#.#/#....#O.#/###.B#..#/#...#.###/#.#...B.#/#########";
    for layout in assorted(2).into_iter().chain(assorted_rules(24)).chain([large.to_owned()]) {
        let built_in = analyze(&layout);
        let [once, thrice] =
            [1, 3].map(|times| explore(Repeated(layout.parse().unwrap(), times)).unwrap());
        assert_eq!(
            export(&once, ReportFile::Transitions),
            export(&built_in, ReportFile::Transitions)
        );
        assert_eq!(once.named_solution(), built_in.named_solution());
        let expected = built_in.summary();
        for field in once.summary().iter().filter(|(name, _)| *name != "solution") {
            assert!(expected.contains(field), "{layout}: {field:?}");
        }
        // Listing every move three times changes no chance, but gives a state up to twelve moves.
        let (moves, expected) =
            (thrice.player_moves().unwrap_or(1.0), built_in.player_moves().unwrap_or(1.0));
        assert!((moves / expected - 1.0).abs() < 1e-5, "{layout}: {moves} and {expected}");
        let last = (built_in.states() as u32 - 1).into();
        assert_eq!(
            thrice.graph().puzzle_state::<Repeated>(last),
            built_in.graph().board(last).as_ref()
        );
        assert_eq!(thrice.named_path_to(last), built_in.named_path_to(last));
    }
}

#[test]
fn threads_change_no_number() {
    let moves = |state: u32| {
        let next = |step: u32| Next::State((state * 31 + step * step) % 30_011);
        (1..8)
            .map(|step| (format!("m{step}"), if state == 77 { Next::Won } else { next(step) }))
            .collect()
    };
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| export(&numbered(moves).unwrap(), ReportFile::Transitions))
    });
    assert!(one == five && one.lines().count() > 200_000);
}

#[test]
fn a_faulty_puzzle_gets_a_clear_error() {
    let named = |names: &'static [&str]| {
        numbered(move |_| names.iter().map(|&name| (name.to_owned(), Next::Won)).collect())
    };
    let faults = [
        (named(&["a", "b", "a"]), ErrorKind::InvalidGame, "two moves that are named \"a\""),
        (named(&[""]), ErrorKind::InvalidGame, "must not be empty"),
        (named(&["a\u{a0}b"]), ErrorKind::InvalidGame, "white space"),
        (numbered(|_| panic!("no rules yet")), ErrorKind::InvalidGame, "panicked: no rules yet"),
        (
            numbered(|state| vec![("on".into(), Next::State(state + 1))]),
            ErrorKind::TooManyStates,
            "the game has more",
        ),
    ];
    for (result, kind, words) in faults {
        let error = result.unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
    let unlabelled = explore(Rules(|_| Vec::new(), |_| panic!("no label yet"))).unwrap();
    assert!(Text::summary(&unlabelled).unwrap_err().to_string().contains("no label yet"));
    assert!(Diagram::new(&unlabelled).write_svg(std::io::sink()).is_err());
}

#[test]
fn labels_are_computed_only_when_they_are_shown() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let label = move |_| counter.fetch_add(1, Ordering::Relaxed).to_string();
    let moves = |state| {
        vec![("on".to_owned(), if state < 99 { Next::State(state + 1) } else { Next::Won })]
    };
    let analysis = explore(Rules(moves, label)).unwrap();
    let table = Table::new(TableKind::Boards).columns("optimal_moves,rows").unwrap();
    let row = table.measure_analysis(&analysis, Budget::default()).unwrap();
    assert_eq!(row.values(), [Value::Count(100), Value::Absent]);
    Diagram::new(&analysis).depth(2).write_svg(std::io::sink()).unwrap();
    assert_eq!(calls.load(Ordering::Relaxed), 3);
}

#[test]
fn names_and_labels_stay_text_in_every_format() {
    const NAME: &str = "=<b>\"&\\";
    let rules = Rules(|_| vec![(NAME.to_owned(), Next::Won)], |_| " <a>\n\n\x1b&  b".to_owned());
    let analysis = explore(rules).unwrap();
    assert!(export(&analysis, ReportFile::Transitions).contains(r#"0,"'=<b>""&\",1"#));
    assert!(!Text::summary(&analysis).unwrap().to_string().contains('\x1b'));
    let (mut graphml, mut plain) = (Vec::new(), Vec::new());
    Diagram::new(&analysis).write_graphml(&mut graphml).unwrap();
    Diagram::new(&analysis).write_plain_dot(&mut plain).unwrap();
    let plain = String::from_utf8(plain).unwrap();
    assert!(
        plain.contains(r#"move="=<b>\"&\\""#) && plain.contains(r#"label=" &lt;a&gt;\n\n"#),
        "{plain}"
    );
    for (xml, label) in [
        (export(&analysis, ReportFile::Svg), " <a>"),
        (String::from_utf8(graphml).unwrap(), " <a>\n\n\u{FFFD}&  b"),
    ] {
        let document = roxmltree::Document::parse(&xml).unwrap();
        let has = |text| document.descendants().any(|node| node.text() == Some(text));
        assert!(has(NAME) && has(label), "{xml}");
    }
}

#[test]
fn the_pocket_cube_has_the_published_positions_near_the_solved_one() {
    let mut seen = std::collections::HashSet::from([pocket_cube::SOLVED]);
    let mut layer = vec![pocket_cube::SOLVED];
    for published in [9, 54, 321, 1847, 9992] {
        let turned =
            layer.iter().flat_map(|cube| pocket_cube::Turn::all().map(|turn| cube.turned(turn)));
        layer = turned.filter(|&cube| seen.insert(cube)).collect();
        assert_eq!(layer.len(), published);
    }
}
