//! Tests that the manual is right: each `console` block prints exactly what it shows, the recipes
//! work, every option is documented, and every link leads to a file.
#![cfg(unix)]

use std::fs;

use crate::{Sandbox, project, run};

fn page(name: &str) -> String {
    fs::read_to_string(project(name)).unwrap()
}

/// Returns the contents of all the fenced blocks of `language` in `page`, joined together.
fn blocks(page: &str, language: &str) -> String {
    let fence = format!("```{language}\n");
    page.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// Runs the `console` blocks of the page `name` in one shell, and asserts that they print what the
/// page shows. Returns the folder in which they ran.
pub fn follow(name: &str) -> Sandbox {
    let transcript = blocks(&page(name), "console");
    assert!(transcript.starts_with("$ "), "{name} has no commands");
    let (mut script, mut command) = ("exec 2>&1\n".to_owned(), String::new());
    for line in transcript.lines() {
        if line.starts_with("$ ") {
            script += &std::mem::take(&mut command);
        }
        if let Some(words) = line.strip_prefix("$ ").or(line.strip_prefix("> ")) {
            script += &format!("cat <<'SHOWN'\n{line}\nSHOWN\n");
            command += &format!("{words}\n");
        }
    }
    let sandbox = Sandbox::new();
    let results = (1..=7).map(|player| format!("reports/audit/simulated/player-{player}.csv"));
    for input in ["reports/pack.txt", "benches/boards/medium.txt"]
        .map(String::from)
        .into_iter()
        .chain(results)
    {
        sandbox.write(&input, &page(&input));
    }
    let printed = sandbox.shell(&(script + &command)).out;
    assert!(printed == transcript, "{name} now prints:\n{printed}");
    sandbox
}

#[test]
fn the_pages_print_what_they_show() {
    for name in [
        "README.md",
        "docs/rules.md",
        "docs/census.md",
        "docs/debug-a-solution.ko.md",
        "docs/debug-a-solution.md",
        "docs/board-files.md",
        "docs/difficulty.md",
    ] {
        follow(name);
    }
}

#[test]
#[ignore = "needs Graphviz, pdfinfo, and Python with networkx"]
fn the_figures_are_made_as_shown() {
    let sandbox = follow("docs/make-a-figure.md");
    assert!(sandbox.read("forward/02.svg").contains("depth 2"));
    assert!(sandbox.read("pink.svg").contains("pink"));
    assert!(sandbox.shell("pdfinfo slides/07.dot.pdf").ok().contains("Pages:           1"));
    assert_eq!(
        sandbox.read("traps.svg").matches("stroke=\"red\" stroke-width=\"3\" d=").count(),
        2
    );
    assert!(sandbox.shell("pdfinfo map.pdf").ok().contains("Pages:           1"));
    sandbox.write("example.py", &blocks(&page("docs/make-a-figure.md"), "python"));
    assert_eq!(
        sandbox.shell("python3 example.py").ok(),
        blocks(&page("docs/make-a-figure.md"), "text")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_converter_turns_a_games_file_into_boards() {
    let (sandbox, page) = (Sandbox::new(), page("docs/rules.md"));
    sandbox.write("convert.py", &blocks(&page, "python"));
    sandbox.write("levels.json", &blocks(&page, "json"));
    assert_eq!(sandbox.shell(&blocks(&page, "sh")).ok(), blocks(&page, "text"));
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_census_on_gnu_parallel_resumes_after_a_shard_is_killed() {
    let recipe = blocks(&page("docs/census.md"), "bash").replace("8x8", "6x6");
    let sandbox = Sandbox::new();
    // This wrapper comes first on the path, and kills shard 5 the first time that the shard runs.
    let killer = format!(
        "#!/bin/sh\ncase \"$*\" in *' 5/'*) mkdir killed 2> /dev/null && kill -9 $$;; esac\necho \"$*\" >> runs\nexec '{}' \"$@\"\n",
        crate::BINARY
    );
    sandbox.write("bin/tiltgraph", &killer);
    let follow = || {
        sandbox.shell(&format!("chmod +x bin/*; export PATH=$PWD/bin:$PATH HOME=$PWD\n{recipe}"))
    };
    follow().fails(1, "lacks 1 shard of 16: 5");
    follow().ok();
    assert_eq!(
        sandbox.read("runs").matches("--shard").count(),
        16,
        "only the killed shard ran again"
    );
    assert_eq!(sandbox.read("6x6.csv"), run("census --size 6x6", "").ok());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Slurm and munge"]
fn a_census_on_slurm_gives_the_whole_table() {
    let recipe = blocks(&page("docs/census.md"), "sh").replace("8x9", "6x7").replace("100", "12");
    let (job, commands) = recipe.split_at(recipe.find("mkdir").unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("census.sbatch", job);
    sandbox.write("recipe.sh", commands);
    let listeners = [(); 2].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let [controller, node] = listeners.map(|listener| listener.local_addr().unwrap().port());
    let script = project("tests/with-slurm.sh");
    sandbox
        .shell(&format!("'{}' {controller} {node} timeout 300 sh -e recipe.sh", script.display()))
        .ok();
    assert_eq!(sandbox.list("shards").len(), 12);
    assert_eq!(sandbox.read("6x7.csv"), page("reports/census/6x7.csv"));
}

#[test]
#[ignore = "needs jq and Python"]
fn a_folder_of_solutions_is_graded_into_a_table() {
    let sandbox = Sandbox::new();
    sandbox.write("students/a b.py", "import sys\nsys.stdin.read()\nprint(-1)\n");
    sandbox.write("students/c.py", "print(\n");
    for guide in ["docs/debug-a-solution.md", "docs/debug-a-solution.ko.md"] {
        sandbox.shell(&blocks(&page(guide), "sh")).ok();
        assert_eq!(
            crate::rows(&sandbox.read("grades.csv")),
            [
                ["students/a b.py", "wrong", "never-wins", ""],
                ["students/c.py", "crashed", "", "always-crashes"]
            ]
        );
    }
}

#[test]
fn every_option_and_column_is_documented() {
    let (commands, formats) = (page("docs/commands.md"), page("docs/formats.md"));
    for command in crate::COMMANDS {
        let help = run(&format!("{command} --help"), "").ok();
        let options =
            help.split([' ', '\n']).filter(|word| word.starts_with("--") && *word != "--help");
        for option in options.map(|word| word.trim_end_matches([',', ';', '.', ']'])) {
            assert!(commands.contains(&format!("`{option}")), "{command} {option}");
        }
    }
    for column in
        run("batch --columns all", "R./.O").ok().lines().next().unwrap().split(',').chain([
            "title",
            "idle_pieces",
            "canonical",
        ])
    {
        assert!(formats.contains(&format!("`{column}`")), "{column}");
    }
}

#[test]
fn links_between_pages_lead_somewhere() {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for path in docs.chain(["README.md", "reports/README.md"].map(project)) {
        for link in fs::read_to_string(&path).unwrap().split("](").skip(1) {
            let file = link.split([')', '#']).next().unwrap();
            assert!(
                file.contains("://") || path.with_file_name(file).exists(),
                "{}: {file}",
                path.display()
            );
        }
    }
}
