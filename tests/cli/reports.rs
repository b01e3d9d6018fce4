//! Keeps `reports/` in step with the program.

use std::fs;

use crate::{Sandbox, project};

const REBUILD: &str = "REBUILD_REPORTS=1 cargo test --test cli reports::";

#[test]
fn reports_are_current() {
    let sandbox = Sandbox::new();
    let mut names = vec!["pack-ranked.csv".to_owned()];
    sandbox.write("pack.txt", &fs::read_to_string(project("reports/pack.txt")).unwrap());
    sandbox.run("batch pack.txt --columns all --sort player_moves --out pack-ranked.csv", "").ok();
    for folder in ["example", "traps", "four-marbles", "unsolvable", "longest"] {
        let input = format!("{folder}.txt");
        sandbox.write(
            &input,
            &fs::read_to_string(project(&format!("reports/{folder}/board.txt"))).unwrap(),
        );
        sandbox.run(&format!("analyze {input} --out {folder}"), "").ok();
        names.extend(sandbox.list(folder).iter().map(|name| format!("{folder}/{name}")));
    }
    for name in names {
        let path = project(&format!("reports/{name}"));
        if std::env::var_os("REBUILD_REPORTS").is_some() {
            fs::write(&path, sandbox.read(&name)).unwrap();
        }
        assert!(
            fs::read_to_string(&path).ok() == Some(sandbox.read(&name)),
            "reports/{name} is stale: run {REBUILD}"
        );
    }
}
