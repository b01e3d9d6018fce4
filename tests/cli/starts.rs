//! Tests of `tiltgraph starts`.

use crate::{column, rows, run, support::judge_text};

#[test]
fn starts_agrees_with_solving_each_placement() {
    let table = rows(&run("starts", "RR.#/B..O").ok());
    assert_eq!(table.len(), 15 * 4);
    assert_eq!(table[0][..2], ["r1c1 r1c2", "r1c3"]);
    let place = |row: &Vec<String>| {
        let mut layout = b"...#/...O".to_vec();
        for (cells, marble) in row.iter().zip(*b"RB") {
            for cell in cells.split(' ').map(str::as_bytes) {
                layout[usize::from((cell[1] - b'1') * 5 + cell[3] - b'1')] = marble;
            }
        }
        String::from_utf8(layout).unwrap() + "\n"
    };
    let one_by_one =
        run("batch --columns board,optimal_moves", &table.iter().map(place).collect::<String>())
            .ok();
    assert!(table.iter().map(|row| &row[2]).eq(&column(&one_by_one, 1)));
}

#[test]
fn the_hardest_start_is_the_first_of_the_longest() {
    assert_eq!(run("starts --hardest", ".R/#O").ok(), judge_text("####/#R.#/##O#/####"));
    let hopeless = run("starts --hardest", "R.#O/####");
    assert!(hopeless.err.contains("no placement") && hopeless.ok().is_empty());
    run("starts --example --max-states 100", "").fails(3, "306 placements");
}
