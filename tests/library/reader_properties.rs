//! What holds for any board in any form, and for any bytes.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use tiltgraph::BoardReader;

use crate::support::{judge_text, random_layout, rng};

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
        between in select(&["\n", "Answer: 3\n", "```\n\n```\n", "=> -1\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in 0..4_usize,
    ) {
        let text: String = boards.iter().map(|(layout, form)| print(layout, form) + between).collect();
        let expected: Vec<_> = boards.into_iter().map(|(layout, _)| Some(layout)).collect();
        prop_assert_eq!(read(&encode(&text.replace('\n', line_end), encoding)), expected, "{}", text);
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
