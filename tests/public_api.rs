//! A program that uses every public item, with its signature. If it stops compiling, a release
//! would break its users. Add to it; never change what is here.

use std::{collections::HashSet, fmt::Debug, hash::Hash, io};

use tiltgraph::{
    Analysis, Board, BoardReader, Cell, DeadEnd, Error, ErrorKind, Outcome, ReportFile, StateGraph,
    Tile, Tilt,
    petgraph::graph::{DiGraph, NodeIndex},
    solve,
};

const LAYOUT: &str = "#######/#.##..#/#.....#/#R#...#/##..O.#/#B..###/#######";

fn distinct<T: Copy + Debug + Eq + Hash + Send + Sync>(values: &[T]) -> usize {
    values.iter().collect::<HashSet<_>>().len()
}

fn shareable<T: Debug + Send + Sync + 'static>(value: T) -> T {
    value
}

#[test]
fn boards() -> Result<(), Error> {
    let board: Board = shareable(LAYOUT.parse()?);
    assert_eq!((board.rows(), board.cols(), board.layout()), (7_usize, 7_usize, LAYOUT.to_owned()));
    assert!(HashSet::from([board.clone()]).contains(&board.to_string().parse()?));

    let red: Cell = board.cells(Tile::Red).next().unwrap();
    assert_eq!((red.row(), red.col(), red.to_string()), (3_usize, 1_usize, "r3c1".to_owned()));
    assert!(red < Cell::new(3, 2));
    assert_eq!(
        (board.tile(Cell::new(4, 4)), board.tile(Cell::new(0, 7))),
        (Some(Tile::Hole), None)
    );
    assert_eq!(distinct(&[Tile::Wall, Tile::Floor, Tile::Hole, Tile::Red, Tile::Blue]), 5);
    assert_eq!(distinct(&[red, red]), 1);

    assert_eq!(Tilt::ALL, [Tilt::Down, Tilt::Left, Tilt::Right, Tilt::Up]);
    assert!(Tilt::ALL.is_sorted() && distinct(&Tilt::ALL) == 4);
    assert_eq!((Tilt::from_letter('u'), Tilt::from_letter('x')), (Some(Tilt::Up), None));
    assert_eq!(Tilt::Left.to_string(), "L");
    match shareable(board.tilt(Tilt::Left)).clone() {
        Outcome::Playing(same) => assert_eq!(same, board),
        Outcome::Won | Outcome::Lost => panic!("nothing can move left"),
    }
    let solution: Option<Vec<Tilt>> = solve(&board, 100_usize)?;
    assert_eq!(solution.map(|tilts| tilts.len()), Some(7));
    Ok(())
}

#[test]
fn errors() {
    let mut reader = shareable(BoardReader::new("R.O\n.?.".as_bytes()));
    let error: Error = shareable(reader.next().unwrap().unwrap_err());
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (ErrorKind::InvalidBoard, Some(2_u64), Some(2_usize))
    );
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(!boxed.to_string().is_empty());
    let kinds = [
        ErrorKind::NoBoard,
        ErrorKind::InvalidBoard,
        ErrorKind::TooLarge,
        ErrorKind::TooManyStates,
        ErrorKind::Io,
    ];
    assert_eq!(distinct(&kinds), 5);
}

#[test]
fn graphs() -> Result<(), Error> {
    let board: Board = LAYOUT.parse()?;
    let graph: StateGraph = shareable(StateGraph::explore(&board, 100_usize)?);
    let petgraph: &DiGraph<(), Tilt> = graph.petgraph();
    assert_eq!((graph.state_count(), petgraph.node_count()), (15_usize, 17));
    assert_eq!([graph.start(), graph.won(), graph.lost()], [0, 15, 16].map(NodeIndex::new));
    assert_eq!(
        (graph.node(&board), graph.board(graph.start())),
        (Some(graph.start()), Some(board))
    );
    assert_eq!(graph.node(&LAYOUT.replace("#.##", "#..#").parse()?), None);
    assert_eq!((graph.depth(NodeIndex::new(1)), graph.depth(graph.won())), (Some(1_usize), None));
    Ok(())
}

#[test]
fn analyses() -> Result<(), Error> {
    let analysis: Analysis = shareable(
        Analysis::new(StateGraph::explore(&LAYOUT.parse()?, 100)?).with_move_limit(6_usize),
    );
    let graph: &StateGraph = analysis.graph();
    let (start, trapped, outside) = (graph.start(), NodeIndex::new(8), NodeIndex::new(99));
    assert_eq!(
        [start, graph.won(), trapped, outside].map(|node| analysis.distance(node)),
        [Some(7_usize), Some(0), None, None]
    );
    assert_eq!(
        (analysis.best_moves(start), analysis.best_moves(outside)),
        (vec![Tilt::Right], vec![])
    );
    assert_eq!(
        (analysis.dead_end(trapped), analysis.dead_end(graph.lost())),
        (Some(DeadEnd::Trapped), None)
    );
    assert_eq!(distinct(&[DeadEnd::Stuck, DeadEnd::Doomed, DeadEnd::Trapped]), 3);
    assert_eq!(
        (analysis.path_to(start), analysis.path_to(outside)),
        (Some(Vec::<Tilt>::new()), None)
    );

    assert_eq!((analysis.solvable(), analysis.within_limit()), (true, false));
    assert_eq!(analysis.solution().map(|tilts: Vec<Tilt>| tilts[0]), Some(Tilt::Right));
    assert_eq!(analysis.optimal_solutions(), Some(1_u64));
    let counts: [usize; 8] = [
        analysis.states(),
        analysis.transitions(),
        analysis.dead_ends(),
        analysis.trap_moves(),
        analysis.losing_moves(),
        analysis.max_depth(),
        analysis.move_limit(),
        analysis.components(),
    ];
    assert_eq!(counts, [15, 34, 3, 2, 2, 7, 6, 4]);
    let optional: [Option<usize>; 3] =
        [analysis.optimal_moves(), analysis.max_distance(), analysis.bottlenecks()];
    assert_eq!(optional, [Some(7), Some(7), Some(4)]);
    assert_eq!(analysis.random_win(), Some(0.0_f64));
    assert!(analysis.player_moves() > Some(7.0_f64));
    Ok(())
}

#[test]
fn reports() -> Result<(), Box<dyn std::error::Error>> {
    let analysis = Analysis::new(StateGraph::explore(&LAYOUT.parse()?, 100)?);
    let files = [
        (ReportFile::Summary, "summary.json"),
        (ReportFile::Board, "board.txt"),
        (ReportFile::OptimalMoves, "optimal_moves.csv"),
        (ReportFile::DeadEnds, "dead_ends.csv"),
        (ReportFile::Transitions, "transitions.csv"),
        (ReportFile::DistanceHistogram, "distance_histogram.csv"),
        (ReportFile::Dot, "graph.dot"),
        (ReportFile::Svg, "graph.svg"),
        (ReportFile::Html, "report.html"),
    ];
    let all: &'static [ReportFile] = ReportFile::ALL;
    assert_eq!(distinct(all), all.len());
    for (file, name) in files {
        let mut bytes = Vec::new();
        let written: io::Result<()> = file.write(&analysis, &mut bytes);
        written?;
        assert!(all.contains(&file) && file.name() == name && !bytes.is_empty());
        assert!(file.write(&analysis, &mut [0_u8; 4][..]).is_err(), "{name} hides a failed write");
    }
    Ok(())
}

#[test]
fn builders() -> Result<(), Error> {
    use tiltgraph::{BoardBuilder, Colour};

    let [a, b, c] = [1, 2, 3].map(|col| Cell::new(1, col));
    let mut builder: BoardBuilder = shareable(BoardBuilder::new(3_usize, 5_usize)).clone();
    builder.set(a, Tile::Red).add_thin_wall(c, b).add_target(b, Colour::Red).add_star(c);
    let board: Board = builder.build()?;
    assert_eq!(board.thin_walls().collect::<Vec<(Cell, Cell)>>(), [(b, c)]);
    assert_eq!(board.targets().collect::<Vec<(Cell, Colour)>>(), [(b, Colour::Red)]);
    assert_eq!(board.stars().collect::<Vec<Cell>>(), [c]);
    assert!(distinct(&[Colour::Red, Colour::Blue]) == 2 && Colour::Red < Colour::Blue);

    let bare = board
        .edit()
        .remove_thin_wall(b, c)
        .remove_target(b)
        .remove_star(c)
        .set(c, Tile::Hole)
        .build()?;
    assert_eq!(bare.layout(), "#####/#R.O#/#####");
    Ok(())
}

#[test]
fn edits() -> Result<(), Error> {
    use tiltgraph::{Edit, EditKind, what_if};

    let kinds = [
        EditKind::AddWall,
        EditKind::RemoveWall,
        EditKind::MoveWall,
        EditKind::MoveHole,
        EditKind::MoveMarble,
        EditKind::RemoveMarble,
        EditKind::AddThinWall,
        EditKind::RemoveThinWall,
        EditKind::MoveTarget,
        EditKind::MoveStar,
    ];
    let all: &'static [EditKind] = EditKind::ALL;
    assert!(all.starts_with(&kinds) && kinds.is_sorted() && distinct(&kinds) == 10);
    let (edit, edited): (Edit, Board) =
        what_if(&"#####/#R.O#/#####".parse()?, &[EditKind::MoveHole]).next().unwrap();
    assert_eq!(
        (edit.kind(), edit.cell(), edit.to_cell()),
        (EditKind::MoveHole, Cell::new(1, 3), Some(Cell::new(1, 2)))
    );
    assert_eq!(
        [edit.to_string(), edit.kind().to_string(), edited.layout()],
        ["move_hole r1c3 to r1c2", "move_hole", "#####/#RO.#/#####"]
    );
    assert_eq!(distinct(&[edit]), 1);
    Ok(())
}

#[test]
fn families() -> Result<(), Error> {
    use tiltgraph::{Cancel, Census, CensusRow, Family, Generator};

    let cancel: Cancel = shareable(Cancel::default());
    let family: Family = shareable(
        Family::new(4_usize, 5_usize).red(1..=1).blue(0..=1).walls(0..=1).hole(Cell::new(1, 1)),
    );
    assert!(family.boards() == Some(105_u128) && family != Family::thinkfun());
    let census: Census = shareable(Census::count(&family, &cancel)?);
    let row: &CensusRow = &census.rows()[0];
    let counts: [usize; 3] = [row.walls, row.red_marbles, row.blue_marbles];
    assert_eq!(
        (counts, row.optimal_moves, row.boards, row.example.rows()),
        ([0, 1, 0], Some(1_usize), 3_u64, 4)
    );
    assert!(census.clone() == census && census.hardest() != Some(&row.clone()));

    let generator: Generator =
        shareable(Generator::new(family.clone(), 1_u64).effort(5000_u64).until(&cancel));
    let picky = generator.clone().unique().no_dead_ends().minimal();
    let found: [Vec<Board>; 3] = [
        picky.with_moves(2..=2, 1_usize)?,
        generator.hardest(1_usize)?,
        generator.random(1_usize)?,
    ];
    assert!(found.iter().all(|boards| boards.len() == 1));
    let maze = Family::new(5, 5).thin_walls(1..=2).stars(1_usize).targets();
    assert_eq!(Census::count(&maze, &cancel).unwrap_err().kind(), ErrorKind::InvalidRequest);

    let graph: StateGraph = StateGraph::explore_until(&LAYOUT.parse()?, 100_usize, &Cancel::new())?;
    assert!(Analysis::new(graph).with_player_budget(2_u64).player_moves().is_some());
    cancel.clone().cancel();
    assert!(cancel.is_cancelled() && generator.random(5)?.is_empty());
    assert_eq!(Census::count(&family, &cancel).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_ne!(ErrorKind::OutOfMemory, ErrorKind::Cancelled);
    Ok(())
}

#[test]
fn warnings() {
    let mut reader = BoardReader::new(&b"R.O\n0..\n"[..]);
    assert!(reader.next().unwrap().is_ok());
    let warning: tiltgraph::Warning = shareable(reader.warnings()[0].clone());
    assert_eq!((warning.line(), warning.message().is_empty()), (2_u64, false));
    assert!(warning.to_string().starts_with("line 2: "));
}

#[test]
fn own_games_and_diagrams() -> Result<(), Box<dyn std::error::Error>> {
    use tiltgraph::{Cancel, Diagram, Direction, Game, Next, View};

    struct Countdown;
    impl Game for Countdown {
        type State = u8;
        fn start(&self) -> u8 {
            2
        }
        fn tilt(&self, &left: &u8, tilt: Tilt) -> Next<u8> {
            match (tilt, left) {
                (Tilt::Down, 0) => Next::Won,
                (Tilt::Down, _) => Next::State(left - 1),
                _ => Next::Lost,
            }
        }
        fn label(&self, left: &u8) -> String {
            left.to_string()
        }
    }
    let _: usize = StateGraph::BYTES_PER_STATE;
    let graph: StateGraph = shareable(StateGraph::explore_game(&Countdown, 3_usize)?);
    assert_eq!(graph.label(graph.start()), Some("2"));
    let analysis = Analysis::new(StateGraph::explore_game_until(&Countdown, 3, &Cancel::new())?);
    assert_eq!(Next::State(1_u8).clone(), Countdown.tilt(&2, Tilt::Down));

    let (mut dot, mut svg) = (Vec::new(), Vec::new());
    let diagram: Diagram<'_> = Diagram::new(&analysis).name("Count").max_nodes(9_usize);
    diagram.view(View::Full).direction(Direction::Right).write_dot(&mut dot)?;
    diagram.depth(1_usize).path(&[Tilt::Up]).direction(Direction::Down).write_svg(&mut svg)?;
    assert!(dot.starts_with(b"digraph") && String::from_utf8(svg)?.contains("Count"));
    assert!(![View::Auto, View::Optimal, View::Overview].contains(&View::Components));
    Ok(())
}
