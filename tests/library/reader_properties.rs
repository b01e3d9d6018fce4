//! Property tests of the reader, on random boards in random notations and on arbitrary bytes.

use std::io::{self, Read};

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

/// A reader that returns one byte at a time. A whole board is then never in the buffer, so
/// `BoardReader` cannot take its fast path for cleanly written boards.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// Returns the boards, errors and warnings of `source` as one string, for comparison.
fn outcome(source: impl Read) -> String {
    let mut reader = BoardReader::new(source);
    let boards: Vec<_> = reader.by_ref().collect();
    format!("{boards:?} {:?}", reader.warnings())
}

/// A notation in which a board can be printed.
#[derive(Clone, Debug)]
struct Form {
    has_size: bool,
    has_wall: bool,
    separator: &'static str,
    prefix: &'static str,
    suffix: &'static str,
    /// The characters for wall, floor, hole, red and blue, in that order.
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
            // The reader needs a size line to join double-spaced rows, and to tell the prefix `#`
            // or `*` from a wall when spaces separate the cells.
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

/// Returns the rows of `layout` that `form` prints. The outer wall is kept if `form` asks for it,
/// or if the inner rows alone could be mistaken for prose or for a board with its outer wall.
fn printed_rows<'a>(layout: &'a str, form: &Form) -> Vec<&'a str> {
    let rows: Vec<&str> = layout.split('/').collect();
    let inner: Vec<&str> =
        rows[1..rows.len() - 1].iter().map(|row| &row[1..row.len() - 1]).collect();
    let is_frame = |row: &&str| row.starts_with('#') && row.ends_with('#');
    let would_be_prose = !inner.concat().contains(['#', '.']);
    if form.has_wall || inner.iter().all(is_frame) || would_be_prose { rows } else { inner }
}

/// The typing mistakes to try. Each is inserted into the text, or replaces one character.
const SLIPS: [&str; 19] = [
    "", "?", "x", "1", "0", "-", " ", "\n", ",", "/", ">", "\"", "'", "`", "|", "#", ".", "R", "é",
];

/// Returns the layout that the text describes once `added` replaces `removed`, which follows the
/// text `before`. Returns `None` unless the change replaces a cell with a valid symbol.
fn with_slip(
    layout: &str,
    form: &Form,
    before: &[char],
    removed: &[char],
    added: &str,
) -> Option<String> {
    let symbol = ["#", ".", "0", "R"].iter().position(|&symbol| symbol == added)?;
    removed.first().filter(|&&cell| form.symbols.contains(cell))?;
    let before = String::from_iter(before);
    let mut lines: Vec<&str> =
        before.split(if form.is_double_spaced { "\n\n" } else { "\n" }).collect();
    let col =
        lines.pop()?.strip_prefix(form.prefix)?.matches(|cell| form.symbols.contains(cell)).count();
    let row = lines.len().checked_sub(usize::from(form.has_size))?;
    let mut rows: Vec<String> = printed_rows(layout, form).into_iter().map(String::from).collect();
    rows[row].replace_range(col..=col, &"#.OR"[symbol..=symbol]);
    let wall = "#".repeat(rows[0].len());
    let has_sides = rows.iter().all(|row| row.starts_with('#') && row.ends_with('#'));
    Some(match has_sides && rows[0] == wall && rows[rows.len() - 1] == wall {
        true => rows.join("/"),
        false => format!("#{wall}#/#{}#/#{wall}#", rows.join("#/#")),
    })
}

fn print(layout: &str, form: &Form) -> String {
    let rows = printed_rows(layout, form);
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
    "#### More notes",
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

/// Returns `lines` embedded in source code or prose. `manner` selects one of 18 styles, taken from
/// several languages.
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
        4 => format!("run(\"{}\", -1),", lines.join("\\r\\n")),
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
    fn one_typing_mistake_is_read_correctly_or_reported(
        layout in layouts(),
        form in forms(),
        place in any::<Index>(),
    ) {
        let clean: Vec<char> = print(&layout, &form).chars().collect();
        let at = place.index(clean.len());
        // Two cases are skipped. A row of two cells cannot be recognised once it loses one. A size
        // line cannot take a mistake if the reader needs it to tell a prefix from a wall.
        let is_needed = form.separator == " " && form.prefix.contains(['#', '*']) && !clean[..at].contains(&'\n');
        if printed_rows(&layout, &form)[0].len() < 3 || is_needed {
            return Ok(());
        }
        for (removed, added) in itertools::iproduct!(0..=1, SLIPS) {
            let mut text = clean.clone();
            text.splice(at..at + removed, added.chars());
            let text = String::from_iter(text);
            let mut reader = BoardReader::new(text.as_bytes());
            let Ok(boards) = reader.by_ref().collect::<Result<Vec<_>, _>>() else { continue };
            let read: Vec<String> = boards.iter().map(tiltgraph::Board::layout).collect();
            let slipped = with_slip(&layout, &form, &clean[..at], &clean[at..at + removed], added);
            let is_right = read == [layout.clone()] || read == Vec::from_iter(slipped);
            prop_assert!(is_right || !reader.warnings().is_empty(), "{}\n{:?}", text, read);
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_general_reader(
        pieces in prop::collection::vec((layouts(), any::<bool>(), select(&["", "", "", "\n", "Title\n", "##?##\n", "##.#\n", "stars: r1c1\n", "3\n", "\"R.O\",\n"][..])), 1..5),
        slip in prop::option::of((any::<Index>(), select(&SLIPS[..]))),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let mut text = String::new();
        for (layout, is_sized, after) in &pieces {
            text += &(if *is_sized { judge_text(layout) } else { format!("{layout}\n") } + after);
        }
        if let Some((place, added)) = slip {
            let at = place.index(text.len());
            text.replace_range(at..=at, added);
        }
        let text = text.replace('\n', line_end);
        prop_assert_eq!(outcome(text.as_bytes()), outcome(Trickle(text.as_bytes())), "{}", text);
    }

    #[test]
    fn arbitrary_bytes_never_panic(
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
