//! Tests of `tiltgraph batch`: its inputs, columns, conditions, sorting and output formats.

use crate::{
    Sandbox, rows, run,
    support::{EXAMPLE, MEDIUM, assorted, judge_text},
};

const PACK: &str = "R#O/###\nR./#O\nR.O/###\nR./.O\n";

#[test]
fn rows_keep_input_order_on_any_number_of_threads() {
    let layouts: Vec<String> = assorted(3).into_iter().cycle().take(700).collect();
    let pack = layouts.join("\n");
    // The threads divide the limit of states between them. It is low enough that some boards exceed
    // their thread's part, and are run again alone.
    let table = |threads| {
        run(&format!("batch --columns all --max-states 300 --threads {threads}"), &pack)
            .fails(3, "300")
    };
    assert!(rows(&table(1)).iter().map(|row| &row[3]).eq(&layouts));
    assert!(table(1) == table(7));
}

#[test]
fn absent_values_sort_last_and_ties_keep_their_order() {
    let order =
        |flags: &str| run(&format!("batch --columns board --sort optimal_moves{flags}"), PACK).ok();
    assert_eq!(order(""), "board\n3\n2\n4\n1\n");
    assert_eq!(order(" --reverse"), "board\n2\n4\n3\n1\n");
}

#[test]
fn a_pack_can_be_written_back_without_its_bad_boards() {
    let pack = format!("{MEDIUM}\nR./..\n{EXAMPLE}");
    let boards =
        run("batch --format boards --sort states --max-states 100", &pack).fails(1, "no hole");
    assert_eq!(boards, judge_text(EXAMPLE) + MEDIUM);
}

#[test]
fn only_what_the_columns_need_is_computed() {
    assert_eq!(
        run("batch --columns rows,red_marbles --max-states 1", MEDIUM).ok(),
        "rows,red_marbles\n16,3\n"
    );
    assert_eq!(run("batch --columns states", MEDIUM).err, "");
}

#[test]
fn a_bad_board_keeps_its_row() {
    let table =
        run("batch --columns board,line,error,states", "R./..\n\nR./.O").fails(1, "no hole");
    assert_eq!(
        rows(&table),
        [["1", "1", "<stdin>:1: the board has no hole, target or star", ""], ["2", "3", "", "3"]]
    );
}

#[test]
fn an_unknown_column_lists_the_known_ones() {
    run("batch --columns board,moves", PACK).fails(2, "optimal_moves, solution");
    run("batch --sort moves", PACK).fails(2, "optimal_moves, solution");
}

#[test]
fn folders_are_searched_in_name_order() {
    let sandbox = Sandbox::new();
    for name in ["b.TXT", "a/2.in", ".hidden.txt", ".git/x.txt", "c.md"] {
        sandbox.write(&format!("levels/{name}"), EXAMPLE);
    }
    sandbox.write("levels/notes.txt", "to do");
    sandbox.run("analyze --example --out levels/report", "").ok();
    let found = sandbox.run("batch levels --columns file", "");
    assert!(found.err.contains("notes.txt, which holds no board"));
    assert_eq!(found.ok().replace('\\', "/"), "file\nlevels/a/2.in\nlevels/b.TXT\n");
    sandbox.run("batch levels/notes.txt", "").fails(1, "no board found");
}

#[test]
fn a_file_name_cannot_become_a_spreadsheet_formula() {
    let sandbox = Sandbox::new();
    sandbox.write("=1,é.txt", EXAMPLE);
    assert_eq!(
        sandbox.run("batch =1,é.txt --columns file --bom", "").ok(),
        "\u{FEFF}file\n\"'=1,é.txt\"\n"
    );
}

#[test]
fn the_file_column_shows_standard_input_as_a_dash() {
    assert_eq!(run("batch --columns file --max-states 20,000,000", EXAMPLE).ok(), "file\n-\n");
}

#[test]
fn where_and_distinct_filter_rows() {
    let numbers = |flags: &str| {
        run(&format!("batch --columns board {flags}"), &format!("{PACK}O./.R\n"))
            .ok()
            .replace('\n', " ")
    };
    assert_eq!(numbers("--where optimal_moves>=2"), "board 2 4 5 ");
    assert_eq!(numbers("--where optimal_moves!=2"), "board 3 ", "an absent value matches nothing");
    assert_eq!(numbers("--where solvable==TRUE --where player_moves<2.05"), "board 3 ");
    assert_eq!(numbers("--where solution=RD"), "board 2 ");
    assert_eq!(numbers("--distinct --sort states --reverse"), "board 4 2 1 3 ");
    for wrong in ["moves>3", "states>>3", "states", "solvable=1", "states<1,5"] {
        run(&format!("batch --where {wrong}"), PACK).fails(2, "the columns are file, board");
    }
}

#[test]
fn idle_pieces_are_those_that_change_nothing() {
    let pack = "R..O/##.B\nR#O/###\nR#./..O\nR../..O/thin walls: r1c1-r1c2\nR.RO/####\n";
    assert_eq!(
        rows(&run("batch --columns board,idle_pieces", pack).ok()),
        [["1", "3"], ["2", ""], ["3", "1"], ["4", "1"], ["5", "6"]]
    );
}

#[test]
fn titles_and_json_read_back() {
    let titled = format!(
        "## First ##\n```\n{0}```\n\n// Bob\n{0}\n\"It's *R.O*\"\n{0}\n42\n{0}",
        judge_text(EXAMPLE)
    );
    let titles = |text: &str| run("batch --columns title --format json", text).ok();
    assert_eq!(
        titles(&titled),
        "[\n{\"title\":\"First\"},\n{\"title\":\"Bob\"},\n{\"title\":\"It's *R.O*\"},\n{\"title\":null}\n]\n"
    );
    assert_eq!(titles(&run("batch --format boards --titles", &titled).ok()), titles(&titled));

    let sandbox = Sandbox::new();
    sandbox.run("batch --columns file,title,layout,canonical --out table.json", &titled).ok();
    assert_eq!(titles(&sandbox.read("table.json")), titles(&titled));
    assert_eq!(run("batch --format json --where states=0", PACK).ok(), "[]\n");
}

#[test]
fn the_symbols_option_maps_other_characters_to_tiles() {
    let layout = |symbols: &str, text: &str| {
        run(&format!("batch --columns layout --symbols {symbols}"), text).ok()
    };
    assert_eq!(
        layout("wall=1,floor=0,hole=E", "1 0 R\n0 0 E\n1 1 0\n"),
        "layout\n#####/##.R#/#..O#/###.#/#####\n"
    );
    assert_eq!(
        layout("floor=,,wall=█,star=*", "R,*\n█,,\n"),
        "layout\n#####/#R..#/##..#/#####/stars: r1c3\n"
    );
    run("solve --symbols door=D", "").fails(2, "the keys are wall");
    run("solve --symbols wall=x,floor=x", "").fails(2, "two meanings");
    run("solve", "R__O\n_B+_\n").fails(1, "--symbols");
}

#[test]
fn warnings_show_when_quiet_and_are_bounded_for_each_file() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", &"#####/#R.O#/#####\nStars: 3\n".repeat(500));
    sandbox.write("one.txt", "## The corner\n\n```\n####\n#RO#\n####\n```\nWall at r1c1\n");
    let done = sandbox.run("batch --quiet many.txt one.txt --columns board,title", "");
    let places: Vec<&str> = done.err.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
    assert_eq!(places.len(), 12);
    assert_eq!((places[0], places[11]), ("many.txt:2:", "one.txt:8:"));
    assert!(done.ok().ends_with("500,Stars: 3\n1,The corner\n"));

    let picked = sandbox.run("analyze --quiet many.txt --board 100", "");
    assert!(picked.err.contains("warning: many.txt:200: "), "{}", picked.err);
    assert_eq!((picked.status, picked.err.lines().count()), (0, 2));
}

#[test]
fn levels_are_told_apart_by_their_trick() {
    let pack = "R../..O\n.##../...../R#.../#..O./B..##\nR#/#O\n";
    let table = rows(&run("batch -q --columns trick,explanation", pack).ok());
    assert_eq!(table.iter().map(|row| &row[0]).collect::<Vec<_>>(), ["route", "assist", ""]);
    assert_eq!(table[2][1], "No marble can move.");
    assert_eq!(run("batch -q --columns board --where trick=assist", pack).ok(), "board\n2\n");
    assert!(!run("batch -q --columns all", pack).ok().contains("trick"));
    assert!(run("what-if --example --columns trick", "").ok().contains("assist"));
    let made =
        run("generate --size 7x7 --moves 6 --count 2 --seed 1 --where trick=shortcut", "").ok();
    assert_eq!(run("batch --columns trick", &made).ok(), "trick\nshortcut\nshortcut\n");
    run("batch --where trick=asist", pack).fails(2, "the tricks are timing, chain");
    run("census --size 4x4 --by trick", "").fails(2, "a census cannot use it");
}
