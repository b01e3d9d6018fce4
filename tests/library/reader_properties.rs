//! What holds for any board in any form, and for any bytes.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use tiltgraph::BoardReader;

use crate::support::{assorted_rules, judge_text, random_layout, rng};

fn layouts() -> impl Strategy<Value = String> {
    let shape = (4..12_usize, 4..12_usize, 0.0..0.5, 1..=2_usize, 0..=1_usize, Just(1));
    (any::<u64>(), shape).prop_map(|(seed, shape)| random_layout(&mut rng(seed), shape))
}

fn read(bytes: &[u8]) -> Vec<Option<String>> {
    BoardReader::new(bytes).map(|board| board.ok().map(|board| board.layout())).collect()
}

#[derive(Clone, Debug)]
struct Form {
    has_size: bool,
    has_wall: bool,
    separator: &'static str,
    prefix: &'static str,
    suffix: &'static str,
    symbols: &'static str,
    is_double_spaced: bool,
}

fn forms() -> impl Strategy<Value = Form> {
    let separators = select(&["", " ", "\t", ",", ";", ", "][..]);
    let prefixes = select(&["", "    ", "\t", "// ", "> ", "# ", " * "][..]);
    let suffixes = select(&["", "  ", "\u{A0}"][..]);
    let symbols = select(&["#.ORB", "#.orb", "*.0GB"][..]);
    (any::<[bool; 3]>(), separators, prefixes, suffixes, symbols).prop_map(
        |([has_size, has_wall, is_double_spaced], separator, prefix, suffix, symbols)| Form {
            // Only a size line can tell such a prefix from a wall, or join double-spaced rows.
            has_size: has_size
                || is_double_spaced
                || (separator == " " && prefix.contains(['#', '*'])),
            has_wall,
            separator,
            prefix,
            suffix,
            symbols,
            is_double_spaced,
        },
    )
}

fn print(layout: &str, form: &Form) -> String {
    let mut rows: Vec<&str> = layout.split('/').collect();
    let inner: Vec<&str> =
        rows[1..rows.len() - 1].iter().map(|row| &row[1..row.len() - 1]).collect();
    let is_frame = |row: &&str| row.starts_with('#') && row.ends_with('#');
    let would_be_prose = !inner.concat().contains(['#', '.']);
    if !form.has_wall && !inner.iter().all(is_frame) && !would_be_prose {
        rows = inner;
    }
    let cell = |cell: char| &form.symbols["#.ORB".find(cell).unwrap()..][..1];
    let size = format!("{} {}", rows.len(), rows[0].len());
    let lines =
        rows.iter().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(form.separator));
    let end = if form.is_double_spaced { "\n\n" } else { "\n" };
    form.has_size
        .then_some(size)
        .into_iter()
        .chain(lines)
        .map(|line| format!("{}{line}{}{end}", form.prefix, form.suffix))
        .collect()
}

/// Lines that people keep beside their boards.
const PROSE: &[&str] = &[
    "Answer: 3",
    "```\n\n```",
    "=> -1",
    "Level 7 (hard)",
    "It's Bob's favourite, or so he said.",
    "### Notes",
    "-----",
    "for (int r = 0; r < n; r++) {",
    "if (c == '#' || c == '.') continue;",
    "See https://example.org/a.b/go.rb",
    "반례 2",
    "Stars: 3",
    "print(\"R\", end=\"\")",
    "let symbols = \"#.ORB\";",
    "v0.0.1 **GO**",
    "ratio = 0.5",
];

/// A board's lines as source code, in the manner of several languages.
fn as_code(lines: &[&str], manner: usize) -> String {
    let each = |form: &dyn Fn(&str) -> String, between: &str| {
        lines.iter().map(|line| form(line)).collect::<Vec<_>>().join(between)
    };
    let quoted = |line: &str| format!("\"{line}\"");
    let cells = |between: &'static str| {
        move |line: &str| match line.contains([':', ' ']) {
            true => format!("['{line}']"),
            false => format!(
                "[{between}{}{between}]",
                line.chars()
                    .map(|cell| format!("'{cell}'"))
                    .collect::<Vec<_>>()
                    .join(&format!(",{between}"))
            ),
        }
    };
    match manner {
        0 => format!("check([{}], 5);", each(&quoted, ", ")),
        1 => format!("String[] level = {{{}}};", each(&quoted, ",\n    ")),
        2 => format!("level = [\n{},\n]", each(&|line| format!("    '{line}'"), ",  # a row\n")),
        3 => format!("expect({}, \"3\");", each(&|line| format!("\"{line}\\n\""), "\n    + ")),
        4 => format!("(\"{}\", -1),", lines.join("\\r\\n")),
        5 => format!("text = \"\"\"{}\"\"\"", lines.join("\n")),
        6 => format!("const text = `{}`;", lines.join("\n")),
        7 => format!("auto text = R\"({})\";", lines.join("\n")),
        8 => format!("let text = r#\"{}\"#;", lines.join("\n")),
        9 => format!("let text = \"\\\n    {}\";", lines.join("\\n\\\n    ")),
        10 => each(&|line| format!("rows.add(\"{line}\".toCharArray());"), "\n"),
        11 => format!("grid = [{}]", each(&cells(" "), ", ")),
        12 => format!("grid = [\n{}\n]", each(&cells(" "), ",\n")),
        13 => format!("grid = [\n{}\n]", each(&cells("\n"), ",\n")),
        14 => format!("$text = {};", each(&|line| format!("\"{line}\\n\""), " .\n")),
        15 => format!(
            "{{\"file\": \"a.txt\", \"layout\": \"{}\"}}",
            lines[usize::from(lines[0].contains(' '))..].join("/")
        ),
        16 => format!(
            "val text = \"\"\"\n{}\n\"\"\".trimMargin()",
            each(&|line| format!("    |{line}"), "\n")
        ),
        _ => format!("I tried {} today.", lines[usize::from(lines[0].contains(' '))..].join("/")),
    }
}

fn encode(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_boards_in_any_forms_read_back(
        boards in prop::collection::vec((layouts(), forms()), 1..4),
        between in select(PROSE),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in 0..4_usize,
    ) {
        let text: String = boards.iter().map(|(layout, form)| format!("{}{between}\n", print(layout, form))).collect();
        let expected: Vec<_> = boards.into_iter().map(|(layout, _)| Some(layout)).collect();
        prop_assert_eq!(read(&encode(&text.replace('\n', line_end), encoding)), expected, "{}", text);
    }

    #[test]
fn any_boards_in_any_code_read_back(
    boards in prop::collection::vec((prop_oneof![layouts(), select(assorted_rules(32))], any::<bool>(), 0..18_usize), 1..4),
    between in select(PROSE),
) {
    let mut text = String::new();
    for (layout, has_size, manner) in &boards {
        let lines = judge_text(layout);
        let lines: Vec<&str> = lines.lines().skip(usize::from(!has_size)).collect();
        text += &format!("{}\n{between}\n", as_code(&lines, *manner));
    }
    let expected: Vec<_> = boards.into_iter().map(|(layout, ..)| Some(layout)).collect();
    prop_assert_eq!(read(text.as_bytes()), expected, "{}", text);
}

#[test]
fn one_slip_gives_as_many_rows_or_an_error(
    layout in layouts().prop_filter("three columns inside", |layout| layout.find('/') > Some(4)),
    form in forms(),
    place in any::<Index>(),
    removed in 0..=1_usize,
    added in select(&["", "?", "x", "1", "0", "-", " ", "\n", ",", "/", ">", "\"", "'", "`", "|", "#", ".", "R", "é"][..]),
) {
    let mut text: Vec<char> = print(&layout, &form).chars().collect();
    let at = place.index(text.len());
    text.splice(at..at + removed, added.chars());
    let text = String::from_iter(text);
    // A slip in the outer wall has another added around it.
    let rows = layout.split('/').count();
    let has_as_many = |read: &str| [rows - 2, rows, rows + 2].contains(&read.split('/').count()) && (read.split('/').count() >= rows || !form.has_wall);
    let boards = read(text.as_bytes());
    prop_assert!(boards.contains(&None) || matches!(&boards[..], [Some(read)] if has_as_many(read)), "{}\n{:?}", text, boards);
}

#[test] fn arbitrary_bytes_never_panic(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(&b"##..RBO0*  \n\n\r\t,/\"123"[..])], 0..300),
    ) {
        prop_assert!(!read(&bytes).is_empty());
    }

    #[test]
    fn an_unknown_or_lost_character_in_a_sized_board_is_one_error(
        layout in layouts(),
        place in any::<Index>(),
        replacement in select(&["", "?", "x", "1", "-", " ", ",", "/", ">", "\"", "é"][..]),
        between in select(&["", "\n"][..]),
    ) {
        let clean = judge_text(&layout);
        let cells: Vec<usize> = clean.match_indices(['#', '.', 'O', 'R', 'B']).map(|(at, _)| at).collect();
        let at = *place.get(&cells);
        let text = format!("{clean}{between}{}{replacement}{}{between}{clean}", &clean[..at], &clean[at + 1..]);
        prop_assert_eq!(read(text.as_bytes()), [Some(layout.clone()), None, Some(layout)], "{}", text);
    }
}
