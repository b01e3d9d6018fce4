//! Writing into board files so that they read back.

use std::ops::Range;

use super::{BoardReader, Entry, Symbols};
use crate::{board::Board, error::Error};

/// A line that the reader takes for this title: a comment if that will do, or else a literal.
pub(crate) fn title_line(title: &str) -> String {
    let printable = title.replace(char::is_control, " ");
    let reads_back = |line: &String| {
        let text = format!("{line}\n3 4\n####\n#RO#\n####\n");
        let entry = BoardReader::new(text.as_bytes()).next_entry();
        entry.is_some_and(|entry| entry.board.is_ok() && entry.title.as_ref() == Some(&printable))
    };
    let lines = [
        format!("# {printable}"),
        format!("// {printable}"),
        serde_json::Value::from(printable.clone()).to_string(),
    ];
    // A title that itself looks like a board must not become one.
    lines
        .into_iter()
        .find(reads_back)
        .unwrap_or_else(|| format!("// {}", printable.replace(['#', '*', '.', '/'], "_")))
}

pub(crate) fn entries(file: &[u8], symbols: &Symbols) -> Vec<Entry> {
    let mut reader = BoardReader::with_symbols(file, symbols.clone());
    std::iter::from_fn(|| reader.next_entry()).collect()
}

/// The file with another board in the lines of the one at `index`, and every other byte as it was.
pub(crate) fn replace_board(
    file: &[u8],
    index: usize,
    board: &Board,
    symbols: &Symbols,
) -> Result<Vec<u8>, Error> {
    let before = entries(file, symbols);
    let Some(entry) = before.get(index) else {
        return Err(Error::invalid_request("the file has no such board"));
    };
    if entry.is_embedded {
        return Err(Error::invalid_request("the board sits inside code, a comment or other words"));
    }
    let unsafe_form =
        || Error::invalid_request("the file would not read back the same, as happens with UTF-16");
    let lines = line_spans(file);
    let own = lines
        .get(entry.line() as usize - 1..*entry.lines.end() as usize)
        .ok_or_else(unsafe_form)?;
    let (first, last) = (&own[0], &own[own.len() - 1]);
    let indentation = first.start..first.end - file[first.clone()].trim_ascii_start().len();

    let mut replaced = file[..indentation.end].to_vec();
    match own.get(1) {
        None => replaced.extend(board.layout().bytes()),
        Some(row) => {
            let line_break = [&file[first.end..row.start], &file[indentation]].concat();
            let row = file[row.clone()].trim_ascii();
            let separator = [", ", ",", ";", "\t", " "]
                .into_iter()
                .find(|gap| row.windows(gap.len()).any(|part| part == gap.as_bytes()));
            replaced.extend(spaced_lines(board, separator).join(&line_break[..]));
        }
    }
    replaced.extend(&file[last.end..]);

    let mut expected: Vec<Option<&Board>> =
        before.iter().map(|entry| entry.board.as_ref().ok()).collect();
    expected[index] = Some(board);
    let reads_back =
        entries(&replaced, symbols).iter().map(|entry| entry.board.as_ref().ok()).eq(expected);
    if reads_back { Ok(replaced) } else { Err(unsafe_form()) }
}

/// The lines of the judge format, with the file's own separator between cells.
fn spaced_lines(board: &Board, separator: Option<&str>) -> Vec<Vec<u8>> {
    let spaced = |(number, line): (usize, &str)| match separator {
        Some(gap) if number == 0 => line.replace(' ', gap),
        Some(gap) if number <= board.rows() => itertools::join(line.chars(), gap),
        _ => line.to_owned(),
    };
    board.to_string().lines().enumerate().map(spaced).map(String::into_bytes).collect()
}

/// Each line without its ending, and the first without a byte order mark.
fn line_spans(file: &[u8]) -> Vec<Range<usize>> {
    let mut start = if file.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
    let mut lines = Vec::new();
    while start < file.len() {
        let end = memchr::memchr2(b'\n', b'\r', &file[start..])
            .map_or(file.len(), |length| start + length);
        lines.push(start..end);
        start = end + super::lines::ending_length(&file[end..]).max(1);
    }
    lines
}
