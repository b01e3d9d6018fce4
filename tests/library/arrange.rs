//! Tests that renaming, copying, moving and removing levels keeps every other line of a file.

use itertools::Itertools;
use tiltgraph::{Error, LevelFile, Symbols};

const FILES: [&str; 6] = [
    "# One\n3 5\n#####\n#R.O#\n#####\n\n# Two\n3 4\n####\n#RO#\n####\n\nO.R/...\n",
    "\u{FEFF}One\r\nR . O\r\n. . .\r\n\r\nR . .\r\n. . O\r\nstars: r1c2\r\n\r\nThree\r\nO.R/...",
    "Notes first.\n\n## One\n\n```\nR.O\n...\n```\n\nA remark.\n\n## Two\n```text\nR..\n..O\n```\n\nThe end.\n",
    "R.O/...\nR../..O\nO.R/...\n",
    "3 5\n#####\n#R.O#\n#####\n3 4\n####\n#RO#\n####\n",
    "```\n// One\nR.O/...\n// Two\nR../..O\n```\n",
];

/// A level's title and layout.
type Level = (Option<String>, String);

fn levels(bytes: &[u8]) -> Vec<Level> {
    let symbols = Symbols::default();
    let file = LevelFile::new(bytes, &symbols).unwrap();
    let layout = |index: usize| file.levels()[index].board.as_ref().unwrap().layout();
    (0..file.levels().len())
        .map(|index| (file.title(index).map(str::to_owned), layout(index)))
        .collect()
}

/// Returns the non-empty lines of `bytes`, sorted, so that files can be compared in any order.
fn lines(bytes: &[u8]) -> Vec<String> {
    let text = str::from_utf8(bytes).unwrap().trim_start_matches('\u{FEFF}');
    text.lines().filter(|line| !line.is_empty()).map(str::to_owned).sorted().collect()
}

/// Returns the file `text` after `change`. Asserts that the change keeps any byte order mark and
/// any CRLF line endings.
fn changed(text: &str, change: impl Fn(&LevelFile) -> Result<Vec<u8>, Error>) -> Vec<u8> {
    let bytes = change(&LevelFile::new(text.as_bytes(), &Symbols::default()).unwrap());
    let bytes = bytes.unwrap_or_else(|error| panic!("{error}: {text}"));
    let after = str::from_utf8(&bytes).unwrap();
    assert_eq!(after.starts_with('\u{FEFF}'), text.starts_with('\u{FEFF}'));
    assert!(!text.contains('\r') || !after.replace("\r\n", "").contains(['\r', '\n']), "{after:?}");
    bytes
}

#[test]
fn a_move_keeps_every_line() {
    for text in FILES {
        let before = levels(text.as_bytes());
        for (from, to) in itertools::iproduct!(0..before.len(), 0..before.len()) {
            let (moved, mut expected) =
                (changed(text, |file| file.with_moved(from, to)), before.clone());
            let level = expected.remove(from);
            expected.insert(to, level);
            assert_eq!((levels(&moved), lines(&moved)), (expected, lines(text.as_bytes())));
        }
    }
}

#[test]
fn removing_a_copy_leaves_the_lines_as_they_were() {
    for text in FILES {
        let before = levels(text.as_bytes());
        for index in 0..before.len() {
            let copied = String::from_utf8(changed(text, |file| file.with_copy(index))).unwrap();
            assert_eq!(levels(copied.as_bytes())[index + 1].1, before[index].1);
            assert_eq!(
                lines(&changed(&copied, |file| file.without(index + 1))),
                lines(text.as_bytes())
            );
            assert_eq!(levels(&changed(text, |file| file.without(index))).len(), before.len() - 1);
        }
    }
}

#[test]
fn a_title_changes_one_line() {
    for (text, title) in itertools::iproduct!(FILES, ["New", "=\"가\" <b>", ""]) {
        if title.is_empty() && text.contains("A remark.") {
            continue;
        }
        let before = levels(text.as_bytes());
        for index in 0..before.len() {
            let (renamed, mut expected) =
                (changed(text, |file| file.with_title(index, title)), before.clone());
            expected[index].0 = Some(title.to_owned()).filter(|title| !title.is_empty());
            assert_eq!(levels(&renamed), expected);
            let kept = lines(&renamed);
            assert!(lines(text.as_bytes()).iter().filter(|line| !kept.contains(line)).count() <= 1);
        }
    }
}

#[test]
fn a_change_that_would_lose_text_is_refused() {
    let symbols = Symbols::default();
    let file = |text: &'static str| LevelFile::new(text.as_bytes(), &symbols).unwrap();
    let refusals = [
        (file("R.O/...\n").without(0), "only level"),
        (file("R... <- red\n..O.\n\nR.O/...\n").without(0), "hold more"),
        (file("```\nR.O/...\nO.R/...\n```\n\n```\nR./.O\n```").with_moved(2, 1), "code fence"),
        (file("## One\nA remark.\n\nR.O/...\n").with_title(0, ""), "needs that heading"),
        (file("R.O/...\n").with_title(0, "12"), "would not read back"),
        (file("R.O/...\n").with_moved(0, 1), "no such level"),
    ];
    for (result, cause) in refusals {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn source_code_and_data_are_never_rearranged() {
    let (symbols, board) = (Symbols::default(), "R./.O".parse().unwrap());
    for (name, text) in [
        ("levels.py", "# One\nR.O/...\n"),
        ("levels.JSON", "[\n\"R.O/...\",\n\"O.R/...\"\n]\n"),
        ("levels.txt", "# One\nLEVEL = [\n    \"R.O\",\n    \"...\",\n]\n"),
        ("levels.txt", "A = \"\"\"\nR.O\n...\n\"\"\"\nB = \"\"\"\nO.R\n...\n\"\"\"\n"),
        ("levels", "#!/bin/sh\ncat << END\nR.O\n...\nEND\n"),
    ] {
        let file = LevelFile::new(text.as_bytes(), &symbols).unwrap().named(name.as_ref());
        let cause = file.check_arranging().unwrap_err().to_string();
        let added = file.with_level(file.levels().len(), &board);
        for result in [
            file.with_title(0, "A"),
            file.with_copy(0),
            file.with_moved(0, 0),
            file.without(0),
            added,
        ] {
            assert_eq!(result.unwrap_err().to_string(), cause, "{text}");
        }
    }
}

#[test]
fn a_level_under_its_own_heading_is_rearranged_with_its_whole_section() {
    let underlined = |title: &str| format!("{title}\n---");
    let marked = |title: &str| format!("## {title}");
    for heading in [&marked as &dyn Fn(&str) -> String, &underlined] {
        let section = |title: &str, rows: &str| {
            format!(
                "{}\n\nTwo lines about\nthe level:\n\n### Board\n```text\n{rows}\n```\n\n### Answer\nIt is easy.\n\n",
                heading(title)
            )
        };
        let [one, two] = [section("One", "R.O\n..."), section("Two", "O.R\n...")];
        let page = |sections: &[&str]| {
            format!("# Pack\n\nHello.\n\n{}{}\n\nThanks.\n", sections.concat(), heading("Credits"))
        };
        let after = |change: &dyn Fn(&LevelFile) -> Result<Vec<u8>, Error>| {
            String::from_utf8(changed(&page(&[&one, &two]), change)).unwrap()
        };
        assert_eq!(after(&|file| file.with_moved(1, 0)), page(&[&two, &one]));
        assert_eq!(after(&|file| file.without(0)), page(&[&two]));
        assert_eq!(
            after(&|file| file.with_title(1, "Last")),
            page(&[&one, &section("Last", "O.R\n...")])
        );
        assert_eq!(
            after(&|file| file.with_copy(0)),
            page(&[&one, &section("One (copy)", "R.O\n..."), &two])
        );
        let added = format!("{}\n\n```text\nR.\n.O\n```\n\n", heading("Level 3"));
        assert_eq!(
            after(&|file| file.with_added(&"R./.O".parse()?, None)),
            page(&[&one, &two, &added])
        );
    }
}

#[test]
fn a_paragraph_or_a_shared_heading_is_never_a_title() {
    let text = "## World\n\n```\nR.O/...\n```\n\nBlue can act as a brake,\nso keep it near:\n```\nO.R/...\n```\n\n# A comment of\n# two lines\nR./.O\n";
    assert!(levels(text.as_bytes()).iter().all(|(title, _)| title.is_none()));
    let prose =
        |bytes: &[u8]| lines(bytes).into_iter().filter(|line| line.contains(' ')).collect_vec();
    for index in 0..3 {
        let renamed = changed(text, |file| file.with_title(index, "New"));
        assert_eq!(levels(&renamed)[index].0.as_deref(), Some("New"));
        assert_eq!(prose(&renamed), prose(text.as_bytes()));
    }
    assert_eq!(prose(&changed(text, |file| file.without(2))), prose(text.as_bytes()));
}
