//! Keeps the figures of `reports/` in step with the program. Their pictures and pages may look
//! older, so that a change of style does not make them stale.

use std::fs;

use crate::{Sandbox, project};

const REBUILD: &str = "REBUILD_REPORTS=1 cargo test --test cli reports::";

#[test]
fn reports_are_current() {
    let sandbox = Sandbox::new();
    let copy = |from: &str, to: &str| {
        sandbox.write(to, &fs::read_to_string(project(&format!("reports/{from}"))).unwrap())
    };
    let boards = ["example", "traps", "four-marbles", "unsolvable", "longest", "maze", "targets"];
    for folder in boards {
        copy(&format!("{folder}/board.txt"), &format!("{folder}.txt"));
        sandbox.run(&format!("analyze {folder}.txt --out {folder}"), "").ok();
    }
    copy("pack.txt", "pack.txt");
    copy("cards/pack.txt", "cards.txt");
    sandbox.run("pack cards.txt --against pack.txt --out cards", "").ok();
    sandbox.run("batch pack.txt --columns all --sort player_moves --out pack-ranked.csv", "").ok();
    let mut names = vec!["pack-ranked.csv".to_owned()];
    for folder in boards.into_iter().chain(["cards"]) {
        names.extend(sandbox.list(folder).iter().map(|name| format!("{folder}/{name}")));
    }
    for size in ["5x5", "6x6"] {
        names.push(format!("census/{size}.csv"));
        sandbox.run(&format!("census --size {size} --out census/{size}.csv"), "").ok();
    }

    for name in names {
        let path = project(&format!("reports/{name}"));
        if std::env::var_os("REBUILD_REPORTS").is_some() {
            fs::write(&path, sandbox.read(&name)).unwrap();
        }
        let kept = fs::read_to_string(&path).ok();
        let is_looks = [".html", ".svg", ".dot"].iter().any(|end| name.ends_with(end));
        assert!(
            kept.is_some_and(|kept| is_looks || kept == sandbox.read(&name)),
            "reports/{name} is stale: run {REBUILD}"
        );
    }
}
