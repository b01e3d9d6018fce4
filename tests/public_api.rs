//! Tests that every public item keeps its name and signature, by using each one.
//!
//! If this file stops compiling, a release would break its users' programs. Any change to an
//! existing use of the API therefore needs an upgrade step in `CHANGELOG.md`.

use std::{collections::HashSet, fmt::Debug, hash::Hash, io, ops::Range};

use tiltgraph::{
    Analysis, Board, BoardReader, Cell, DeadEnd, Error, ErrorKind, Outcome, ReportFile, StateGraph,
    Tile, Tilt,
    petgraph::graph::{DiGraph, NodeIndex},
    solve,
};

const LAYOUT: &str = "#######/#.##..#/#.....#/#R#...#/##..O.#/#B..###/#######";

/// Returns the number of distinct `values`. Its bounds check that `T` keeps these traits.
fn distinct<T: Copy + Debug + Eq + Hash + Send + Sync>(values: &[T]) -> usize {
    values.iter().collect::<HashSet<_>>().len()
}

/// Returns `value` unchanged. Its bounds check that `T` can be shared between threads.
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
    let tricks: [Option<usize>; 3] =
        [analysis.assists(), analysis.splits(), analysis.risky_steps()];
    assert_eq!(tricks, [Some(1), Some(1), Some(0)]);
    assert_eq!(analysis.pattern().map(|tilts: Vec<Tilt>| tilts.len()), Some(7));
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
    use tiltgraph::{Budget, Cancel, Family, Generator, Survey, Wanted};

    let cancel: Cancel = shareable(Cancel::default());
    let family: Family = shareable(
        Family::new(4_usize, 5_usize).red(1..=1).blue(0..=1).walls(0..=1).hole(Cell::new(1, 1)),
    );
    assert!(family.boards() == Some(105_u128) && family != Family::thinkfun());
    let budget = Budget::default().until(&cancel);
    let generator: Generator = shareable(Generator::new(family.clone(), 1_u64).effort(5000_u64));
    let picky = generator.clone().unique().no_dead_ends().minimal();
    let found: [Vec<Board>; 3] = [
        picky.run(&Wanted::Moves(2..=2), 1_usize, budget)?.boards,
        generator.run(&Wanted::Hardest, 1_usize, budget)?.boards,
        generator.run(&Wanted::Random, 1_usize, budget)?.boards,
    ];
    assert!(found.iter().all(|boards| boards.len() == 1));
    let maze = Family::new(5, 5).thin_walls(1..=2).stars(1_usize).targets();
    assert_eq!(Survey::new(maze).count(budget).unwrap_err().kind(), ErrorKind::InvalidRequest);

    let graph: StateGraph = StateGraph::explore_within(&LAYOUT.parse()?, budget)?;
    assert!(Analysis::new(graph).with_player_budget(2_u64).player_moves().is_some());
    cancel.clone().cancel();
    assert!(cancel.is_cancelled() && generator.run(&Wanted::Random, 5, budget)?.boards.is_empty());
    assert_eq!(Survey::new(family).count(budget).unwrap_err().kind(), ErrorKind::Cancelled);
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
    use tiltgraph::{Budget, Diagram, Direction, Game, Next, View};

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
    let analysis = Analysis::new(StateGraph::explore_game_within(&Countdown, Budget::new(3))?);
    assert_eq!(Next::State(1_u8).clone(), Countdown.tilt(&2, Tilt::Down));

    let analysis = analysis.with_name("Count");
    let (mut dot, mut svg) = (Vec::new(), Vec::new());
    let diagram: Diagram<'_> = Diagram::new(&analysis).max_nodes(9_usize);
    diagram.view(View::Full).direction(Direction::Right).write_dot(&mut dot)?;
    diagram.depth(1_usize).path(&[Tilt::Up]).direction(Direction::Down).write_svg(&mut svg)?;
    assert!(dot.starts_with(b"digraph") && String::from_utf8(svg)?.contains("Count"));
    assert!(![View::Auto, View::Optimal, View::Overview].contains(&View::Components));
    Ok(())
}

type Anything = Box<dyn std::error::Error>;

#[test]
fn budgets() -> Result<(), Error> {
    use std::sync::{Arc, atomic::AtomicBool};

    use tiltgraph::{Budget, Cancel, Progress, in_order, solve_within};

    let board: Board = LAYOUT.parse()?;
    let progress: Progress = shareable(Progress::default());
    let budget: Budget<'_> = Budget::new(usize::MAX).reporting_to(&progress);
    assert_eq!(budget.max_states(), Budget::HIGHEST_MAX_STATES);
    assert_eq!(solve_within(&board, 6_usize, Budget::default())?, None::<Vec<Tilt>>);

    let mut squares = Vec::new();
    let work = |job: &mut usize, _: Budget<'_>| Ok(*job * *job);
    in_order(0..3_usize, budget, work, |round: Vec<(usize, Result<usize, Error>)>| {
        round.into_iter().try_for_each(|(_, square)| square.map(|square| squares.push(square)))
    })?;
    assert_eq!(squares, [0, 1, 4]);
    assert_eq!((progress.boards(), progress.states(), progress.share_done()), (3, 0, 0.0_f64));

    let cancel = Cancel::from(Arc::new(AtomicBool::new(true)));
    let error: Error = Analysis::of(&board, budget.until(&cancel)).unwrap_err().clone();
    assert_eq!((error.kind(), error.cause()), (ErrorKind::Cancelled, &error.to_string()[..]));
    assert_eq!((error.help(), error.excerpt()), (None::<&str>, None::<(&str, Range<usize>)>));
    Ok(())
}

#[test]
fn readers_and_level_files() -> Result<(), Error> {
    use tiltgraph::{Budget, Entry, Found, LevelFile, Symbols, for_each_board};

    let symbols: Symbols = shareable("floor=_".parse::<Symbols>()?).clone();
    assert!(symbols != Symbols::default() && symbols.is_layout("R__/_#O"));
    let text = b"R__/_#O\n\n# Hard\nR_O\n0__\n";
    let reader = || BoardReader::with_symbols(&text[..], symbols.clone());
    let mut second = reader().only(2_usize);
    let entry: Entry = shareable(second.next_entry().unwrap()).clone();
    assert_eq!((entry.number, entry.line(), second.boards_seen()), (2_usize, 4_u64, 2_usize));
    let Entry { lines, title, wall_added, board, .. } = entry;
    assert_eq!((lines, title, wall_added), (4..=5, Some("Hard".to_owned()), true));

    let mut seen = Vec::new();
    let work = |board: &Board, _: Budget<'_>| Ok(board.rows());
    for_each_board([('a', reader())].into_iter(), Budget::default(), work, |round| {
        for (tag, found) in round {
            seen.push(match found {
                Found::Board(entry, rows) => (tag, entry.line(), rows?),
                Found::Warning(warning) => (tag, warning.line(), 0),
            });
        }
        Ok::<(), Error>(())
    })?;
    assert_eq!(seen, [('a', 1, 4), ('a', 5, 0), ('a', 4, 4)]);

    let file: LevelFile<'_> = LevelFile::new(text, &symbols)?;
    let levels: &[Entry] = file.levels();
    assert_eq!((levels.len(), file.warnings_near(1_usize).count()), (2, 1));
    file.check_saving(0_usize)?;
    assert_eq!(file.with_level(1_usize, &board?)?, text.to_vec());
    let two = LevelFile::new(b"R.O/...\n\nO.R/...\n", &symbols)?;
    let changed: [Vec<u8>; 4] = [
        two.with_title(0_usize, "One")?,
        two.with_copy(0)?,
        two.with_moved(0, 1)?,
        two.without(0)?,
    ];
    assert_eq!(distinct(&changed.each_ref()), 4);
    assert_eq!(Cell::parse("r1c2"), Some(Cell::new(1, 2)));
    Ok(())
}

#[test]
fn summaries_text_and_pictures() -> Result<(), Anything> {
    use tiltgraph::{BoardPicture, Budget, Diagram, Omission, Text, Value};

    let board: Board = LAYOUT.parse()?;
    let analysis = Analysis::of(&board, Budget::default())?.with_name("Example");
    analysis.measure_all()?;
    let summary: Vec<(&'static str, Value)> = analysis.summary();
    assert!(summary.contains(&("move_limit", Value::Count(Analysis::DEFAULT_MOVE_LIMIT as u64))));
    assert_eq!(analysis.why_unsolvable(), None::<String>);
    assert_eq!(analysis.omissions(), Vec::<Omission>::new());
    let omissions = [
        Omission::SolutionsPastRange,
        Omission::RandomWinPastRange,
        Omission::PlayerPastBudget,
        Omission::PlayerPastRange,
    ];
    assert!(distinct(&omissions) == 4 && omissions.is_sorted());
    assert!(omissions[2].to_string().contains("player_moves"));
    assert_eq!(analysis.graph().play(&[Tilt::Right]), [0, 1].map(NodeIndex::new));
    let header: Option<Vec<&'static str>> = ReportFile::DeadEnds.header(&analysis);
    let mut rows: Vec<Vec<Value>> = Vec::new();
    ReportFile::DeadEnds.for_each_row(&analysis, |row: &[Value]| {
        rows.push(row.to_vec());
        Ok(())
    })?;
    assert_eq!(
        (rows.len(), rows[0].len(), &rows[0][7]),
        (3, header.unwrap().len(), &Value::Absent)
    );
    assert_eq!(tiltgraph::Entry::new(2_usize, board.clone()).line(), 2);
    assert!(matches!(ReportFile::DeadEnds.size(&analysis), Some((3_usize, 1_u64..))));

    let summary: Text = shareable(Text::summary(&analysis)?).clone();
    assert!(summary.to_string().starts_with("Example") && summary.in_colour().starts_with('\x1b'));
    let game: Vec<Text> = Text::game(&analysis, &[Tilt::Right])?.collect();
    assert!(game.len() == 2 && !game.contains(&Text::verdict(&analysis, &[Tilt::Right])?));

    let nodes: usize = Diagram::new(&analysis).write_dot(io::sink())?;
    assert!((15..Diagram::DEFAULT_MAX_NODES).contains(&nodes));
    let bare: Diagram<'_> = Diagram::new(&analysis).bare();
    assert_eq!([bare.write_plain_dot(io::sink())?, bare.write_graphml(io::sink())?], [nodes; 2]);
    assert_eq!(bare.shown_view(), tiltgraph::View::Full);
    assert!(bare.view(tiltgraph::View::Map).write_graphml(io::sink()).is_err());
    let (mut svg, mut dot) = (Vec::new(), Vec::new());
    let picture = BoardPicture::new(&board);
    picture.write_svg(&mut svg).and_then(|()| picture.write_dot(&mut dot))?;
    assert!(svg.ends_with(b"</svg>\n") && dot.starts_with(b"digraph"));
    Ok(())
}

#[test]
fn tables() -> Result<(), Anything> {
    use tiltgraph::{Budget, Format, Row, Table, TableKind, TableWriter, Value};

    let kinds = [TableKind::Boards, TableKind::Edits, TableKind::Starts];
    assert_eq!(distinct(&kinds), 3);
    assert_eq!(TableKind::Starts.default_columns(), "red,blue,optimal_moves");
    assert_eq!(TableKind::Starts.column_names()[3], "layout");
    assert_eq!(distinct(&[Format::Csv, Format::Json, Format::Boards, Format::TitledBoards]), 4);

    let table = Table::new(TableKind::Boards).columns("file,solvable,states,random_win,title")?;
    let table = table.filter("states > 1")?.sort("states")?.reverse().distinct();
    let table: Table = shareable(table.move_limit(0_usize).player_budget(1_u64)).clone();
    assert_eq!(table.header()[0], "file");
    let entry = BoardReader::new(LAYOUT.as_bytes()).next_entry().unwrap();
    let row: Row<'_> = table.measure(&LAYOUT.parse()?, Budget::default())?;
    let row = table.row_of("a.txt", &entry, Ok::<_, String>(row));
    let values = vec![
        Value::Text("a.txt".to_owned()),
        Value::Flag(true),
        Value::Count(15_u64),
        Value::Fraction(0.0_f64),
        Value::Absent,
    ];
    assert!(row.values() == values && row.omissions().is_empty());
    assert_eq!(table.select([row.clone(), row.clone()])?, [values]);
    assert!(shareable(Value::Change(-1_i64)) < Value::Huge);

    let mut csv = Vec::new();
    let mut writer: TableWriter<_> =
        TableWriter::new(&table.clone().format(Format::Csv), &mut csv)?;
    writer.write(row).and_then(|()| writer.flush())?;
    assert_eq!(writer.finish()?, 1_usize);
    assert!(csv.ends_with(b"a.txt,true,15,0.0,\n"));
    Ok(())
}

#[test]
fn what_if_tables_starts_and_packs() -> Result<(), Anything> {
    use tiltgraph::{
        Budget, Edit, EditKind, LeftOut, Pack, PackBuilder, PackFile, Row, Starts, Table,
        TableKind, WhatIf,
    };

    let (board, budget): (Board, _) = (LAYOUT.parse()?, Budget::default());
    let kinds: Vec<EditKind> = EditKind::usual_for(&board);
    assert!(EditKind::all_for(&board).starts_with(&kinds) && kinds[0].name() == "add_wall");
    let what_if: WhatIf<'_> = WhatIf::new(&board, &kinds, budget)?;
    let mut edits: Vec<(Edit, Row<'_>, Option<Error>)> = Vec::new();
    let table = Table::new(TableKind::Edits);
    what_if.rows(&table, |mut round| {
        edits.append(&mut round);
        Ok::<(), Error>(())
    })?;
    assert_eq!(edits.len(), what_if.rows_at_most());

    let starts: Starts<'_> = Starts::new(&board, budget)?;
    assert_eq!(starts.rows(&Table::new(TableKind::Starts)).count(), 18 * 17);
    let all = Table::new(TableKind::Starts).columns("all")?;
    for table in [all.clone(), all.clone().filter("optimal_moves > 3")?, all.sort("blue")?] {
        let (mut together, mut singly) = (Vec::new(), Vec::new());
        let mut writer = tiltgraph::TableWriter::new(&table, &mut together)?;
        starts.rows(&table).try_for_each(|row| writer.write(row))?;
        assert!(writer.finish()? > 1);
        let mut writer = tiltgraph::TableWriter::new(&table, &mut singly)?;
        starts.rows(&table).try_for_each(|row| writer.write(row))?;
        writer.finish()?;
        assert_eq!(together, singly);
    }
    let (hardest, moves): (Board, usize) = starts.hardest().unwrap();
    assert!(moves > 7);

    let table: Table = Pack::table(Table::new(TableKind::Boards));
    let mut builder = shareable(PackBuilder::new("Two", &table).pick(2_usize).tiers(2_usize));
    for board in [&hardest, &board, &board] {
        assert!(builder.add(table.measure(board, budget)?, board));
    }
    let pack: Pack = shareable(builder.finish());
    assert_eq!(pack.boards().collect::<Vec<&Board>>(), [&board, &hardest]);
    let LeftOut { unmatched, repeated, not_picked, .. } = pack.left_out();
    assert_eq!([unmatched, repeated, not_picked], [0_usize, 1, 0]);
    let files = [PackFile::Boards, PackFile::Csv, PackFile::Json, PackFile::Index, PackFile::Cards];
    assert!(PackFile::ALL.starts_with(&files) && distinct(&files) == 5);
    assert_eq!(files[0].name(), "pack.txt");
    let (hints, bytes): (usize, u64) = pack.game_size()?;
    assert!(hints < Pack::MAX_HINTS && bytes > 0 && PackFile::ALL.contains(&PackFile::Game));
    let mut named = PackBuilder::new("None", &table);
    named.begin_tier("Empty");
    assert_eq!(
        [pack.remarks(), named.finish().remarks()].map(|all: Vec<String>| all.len()),
        [0, 1]
    );
    let pack = pack.clone().against(pack);
    assert!(files.iter().all(|file| file.write(&pack, &mut [0_u8; 4][..]).is_err()));
    Ok(())
}

#[test]
fn censuses_and_generators() -> Result<(), Anything> {
    use tiltgraph::{
        Budget, Counts, Family, Generated, Generator, Shortfall, Survey, Table, Value, Wanted,
    };

    let budget = Budget::default();
    let family: Family = Family::thinkfun().size(4_usize, 5_usize).any_hole().blue(0..=1);
    family.check()?;
    let survey: Survey = Survey::new(family).by("states")?.filter("walls > 0")?.move_limit(3_usize);
    shareable(survey.clone()).check(Some(10_000_u64))?;
    let mut file = Vec::new();
    shareable(survey.clone().shard(1_u32, 1_u32)?.count(budget)?).clone().write(&mut file)?;
    let counts: Counts = Counts::merge([("1.csv".to_owned(), Counts::read(&file[..])?)])?;
    assert!(!survey.can_resume(&counts) && counts.share_done() == 1.0_f64);
    assert_eq!(counts, survey.resume(None::<Counts>, budget, |_: &Counts| ())?);
    let tables: [Table; 2] = [survey.table(), counts.table()];
    assert_eq!(counts.rows(&tables[0]).count(), counts.rows(&tables[1]).count());
    let highest: Option<(Value, u64, &Board)> = counts.highest("states")?;
    assert!(highest.is_some());

    let generator = Generator::new(Family::new(4, 5), 1).filter("solvable = true")?;
    let run = |wanted: Wanted| generator.run(&wanted, 1_usize, budget);
    let Generated { boards, shortfall, .. } = shareable(run(Wanted::Random)?).clone();
    assert_eq!((boards.len(), shortfall), (1, None::<Shortfall>));
    let (hardest, too_long) = (run(Wanted::Hardest)?, run(Wanted::Moves(99..=99))?);
    let words: [Option<String>; 2] = [hardest.how_hard(), too_long.why_short()];
    assert!(words.iter().all(Option::is_some));
    assert!(matches!(
        too_long.shortfall,
        Some(Shortfall::TooLong { most: 1_u128..99, is_exact: true | false, .. })
    ));
    let others = [Shortfall::Effort, Shortfall::MaxStates, Shortfall::NoMorePuzzles];
    assert!(!others.contains(&Shortfall::Cancelled) && !others.contains(&Shortfall::NoSuchBoard));
    let around: Family = Family::around(&"R../.O.".parse::<Board>()?).covered();
    let symmetries = [tiltgraph::WallSymmetry::Mirror, tiltgraph::WallSymmetry::Rotate];
    assert!(distinct(&symmetries) == 2 && around.symmetry(symmetries[0]).check().is_ok());
    assert!(run(Wanted::Highest("states".to_owned()))?.how_hard().is_some());
    Ok(())
}

#[test]
fn judge_problems_and_stress_tests() -> Result<(), Anything> {
    use tiltgraph::{Budget, Finding, Problem, Reply, TestSet, Text};

    let board: Board = LAYOUT.parse()?;
    let problems = [Problem::Whether, Problem::Count, Problem::CountAndMoves, Problem::Unlimited];
    assert_eq!(distinct(&problems), 4);
    assert_eq!(Problem::Count.solve(&board, Budget::default())?, "7".to_owned());
    assert_eq!(Problem::Count.constraint_broken_by(&board), None::<&'static str>);

    let set: TestSet = shareable(TestSet::new(Problem::Whether, 2_usize, 1_u64)).clone();
    let cases: Vec<(&Board, String)> = set.cases().collect();
    assert!(cases.len() == 2 && (TestSet::USUAL_COUNT..).contains(&TestSet::MAX_COUNT));
    let [output, how, errors] = ["", "exit status: 1", "oops"].map(String::from);
    let time = std::time::Duration::from_secs(1);
    let replies = [
        Reply::Printed(output.clone()),
        Reply::TimedOut { output: output.clone(), limit: time },
        Reply::Crashed { output, how, errors },
    ];
    for reply in replies {
        let run = |_: &Board| Ok::<_, Error>((reply.clone(), time));
        let mut finding: Finding = shareable(set.stress(run)?).clone();
        assert!(Text::outcome(&finding).to_string().contains("on case 1 of 2"));
        finding.explain(run, |_: &Board| Ok(false))?;
        let (_, found): (&Board, &Reply) = finding.failure().unwrap();
        assert_eq!((found, finding.mistake(), finding.slowest()), (&reply, None::<String>, time));
        let hint: Option<&'static str> = finding.hint();
        assert_eq!(hint.is_some(), Text::diagnosis(&finding).to_string().contains("Hint:"));
        assert!(finding.write_json(&mut [0_u8; 4][..]).is_err());
    }
    Ok(())
}

#[test]
fn puzzles() -> Result<(), Anything> {
    use tiltgraph::{Budget, Diagram, MoveId, Next, Puzzle, Table, TableKind};

    struct OneStep;
    impl Puzzle for OneStep {
        type State = ();
        type Move = &'static str;
        fn start(&self) {}
        fn moves(&self, (): &()) -> impl IntoIterator<Item = (&'static str, Next<()>)> {
            [("step", Next::Won)]
        }
        fn label(&self, (): &()) -> String {
            "here".to_owned()
        }
    }
    let analysis =
        shareable(Analysis::new(StateGraph::explore_puzzle(OneStep, Budget::default())?));
    let (graph, start) = (analysis.graph(), analysis.graph().start());
    let petgraph: &DiGraph<(), MoveId> = graph.puzzle_petgraph().unwrap();
    assert_eq!(graph.move_name(petgraph.raw_edges()[0].weight), "step");
    assert!(!graph.has_tilts() && graph.puzzle_state::<OneStep>(start) == Some(&()));
    assert_eq!((graph.label(start), analysis.solution()), (Some("here"), None));
    assert_eq!(analysis.named_solution(), Some(analysis.named_best_moves(start)));
    assert_eq!(analysis.named_path_to(start), Some(Vec::<&str>::new()));
    assert_eq!(Diagram::new(&analysis).named_path("step").write_dot(io::sink())?, 2);
    Table::new(TableKind::Boards).measure_analysis(&analysis, Budget::default())?;
    assert_ne!(ErrorKind::InvalidGame, ErrorKind::InvalidBoard);
    Ok(())
}

#[test]
fn audits() -> Result<(), Box<dyn std::error::Error>> {
    use tiltgraph::{Audit, AuditBuilder, AuditPage, Budget, Entry, Fault, Table, TableKind};

    let (mut builder, nowhere) = (AuditBuilder::new(), std::path::Path::new("no such folder"));
    builder.add_file("one.txt", BoardReader::new(LAYOUT.as_bytes()));
    builder.add_level("one.txt", Entry::new(2, "R./O.".parse()?));
    assert!(!AuditBuilder::is_pack(nowhere) && builder.add_pack(nowhere).is_err());
    assert_eq!(builder.add_results(nowhere).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(
        builder.read_results("empty", io::empty()).unwrap_err().kind(),
        ErrorKind::InvalidResults
    );
    builder.read_results("ann.csv", &b"level,solved,seconds\n1,true,5\n2,true,soon"[..])?;
    assert_eq!(builder.level_count(), 2_usize);

    let table = Table::new(TableKind::Playtest);
    let audit: Audit = builder.finish(&table, Budget::default())?;
    let [Fault { file, line, error, .. }] = audit.faults() else { panic!("one row is damaged") };
    assert_eq!((file.as_str(), *line, error.kind()), ("ann.csv", 3_u64, ErrorKind::InvalidResults));
    assert_eq!((audit.rows().len(), audit.warnings()[0].1.line()), (2, 1));
    assert!(audit.rows().len() <= AuditPage::MAX_LEVELS);
    Ok(AuditPage::new(&audit, Budget::default())?.title("Two").write(io::sink())?)
}

#[test]
fn teaching_pictures() -> Result<(), Box<dyn std::error::Error>> {
    use tiltgraph::{Diagram, Search};

    let analysis = Analysis::new(StateGraph::explore(&LAYOUT.parse()?, 100)?);
    let diagram = Diagram::new(&analysis).title("Lecture").path(&[]);
    let frames: Vec<Diagram> = diagram.depth(2).frames(Search::Forward)?;
    assert_eq!((frames.len(), distinct(&[Search::Forward, Search::Backward])), (3, 2));
    assert_eq!(frames[0].write_graphml(io::sink()).unwrap_err().kind(), io::ErrorKind::Unsupported);
    assert_eq!(
        diagram.max_nodes(5).frames(Search::Backward).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(diagram.around(analysis.graph().start())?.write_svg(io::sink())?, 3);
    assert_eq!(
        diagram.around(analysis.graph().won()).unwrap_err().kind(),
        ErrorKind::InvalidRequest
    );
    Ok(())
}
