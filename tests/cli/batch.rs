use crate::{
    Sandbox, rows, run,
    support::{EXAMPLE, MEDIUM, assorted, judge_text},
};

const PACK: &str = "R#O/###\nR./#O\nR.O/###\nR./.O\n";

#[test]
fn rows_keep_input_order_on_any_number_of_threads() {
    let layouts: Vec<String> = assorted(3).into_iter().cycle().take(700).collect();
    let pack = layouts.join("\n");
    // The limit is low enough that boards overflow their share and run again alone.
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
        [["1", "1", "<stdin>:1: the board has no hole", ""], ["2", "3", "", "3"]]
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
fn file_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=1,é.txt", EXAMPLE);
    assert_eq!(
        sandbox.run("batch =1,é.txt --columns file --bom", "").ok(),
        "\u{FEFF}file\n\"'=1,é.txt\"\n"
    );
}
