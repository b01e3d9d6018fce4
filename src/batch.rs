//! Every board of some texts, parsed and worked on in parallel.

use std::{io::Read, sync::Arc};

use crate::{Board, BoardReader, Budget, Entry, Error, Symbols, Warning, in_order, input::Block};

/// What [`for_each_board`] comes to.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly all are boards")]
pub enum Found<Output> {
    /// A board with the result of the work. A damaged one has its own error as that.
    Board(Entry, Result<Output, Error>),
    /// A doubt. A text gives as many as [`BoardReader::warnings`] would hold.
    Warning(Warning),
}

/// What a reader found, until a worker has parsed it.
struct Job<Tag> {
    tag: Tag,
    text: usize,
    unparsed: Option<(Block, Arc<Symbols>)>,
    parsed: (Option<Entry>, Option<Warning>),
}

/// [`in_order`] for every board of some texts. Each text comes with a tag, such as its name.
///
/// # Errors
///
/// The first that `emit` gives, which stops the work.
///
/// ```
/// use tiltgraph::{BoardReader, Budget, Found, for_each_board, solve_within};
///
/// let texts = [("one", "R../.#O\nR?./..O"), ("two", "R./O.")];
/// let mut lines = Vec::new();
/// for_each_board(
///     texts.into_iter().map(|(name, text)| (name, BoardReader::new(text.as_bytes()))),
///     Budget::default(),
///     |board, budget| solve_within(board, 10, budget),
///     |round| {
///         for (name, found) in round {
///             match found {
///                 Found::Board(entry, result) => lines.push((name, entry.number, result.is_ok())),
///                 Found::Warning(warning) => return Err(warning),
///             }
///         }
///         Ok(())
///     },
/// )
/// .unwrap();
/// assert_eq!(lines, [("one", 1, true), ("one", 2, false), ("two", 1, true)]);
/// ```
pub fn for_each_board<Tag: Copy + Send, Output: Send + Sync, Stop: Send>(
    texts: impl Iterator<Item = (Tag, BoardReader<impl Read + Send>)> + Send,
    budget: Budget,
    work: impl Fn(&Board, Budget) -> Result<Output, Error> + Sync,
    mut emit: impl FnMut(&mut dyn Iterator<Item = (Tag, Found<Output>)>) -> Result<(), Stop> + Send,
) -> Result<(), Stop> {
    let jobs = texts.enumerate().flat_map(|(text, (tag, mut reader))| {
        let symbols = reader.symbols();
        std::iter::from_fn(move || {
            let unparsed = Some((reader.next_block()?, Arc::clone(&symbols)));
            Some(Job { tag, text, unparsed, parsed: (None, None) })
        })
    });
    let work = |job: &mut Job<Tag>, budget: Budget| {
        if let Some((block, symbols)) = job.unparsed.take() {
            job.parsed = block.parse(&symbols);
        }
        let board = job.parsed.0.as_ref().map(|entry| entry.board.as_ref().map_err(Error::clone));
        board.map(|board| work(board?, budget)).transpose()
    };
    let (mut latest_text, mut warnings) = (0, 0);
    let mut unpack = move |(job, result): (Job<Tag>, Result<Option<Output>, Error>)| {
        let Job { tag, text, parsed: (entry, warning), .. } = job;
        if std::mem::replace(&mut latest_text, text) != text {
            warnings = 0;
        }
        let warning = warning.and_then(|warning| warning.after(warnings));
        warnings += usize::from(warning.is_some());
        let board =
            entry.zip(result.transpose()).map(|(entry, result)| Found::Board(entry, result));
        warning.map(Found::Warning).into_iter().chain(board).map(move |found| (tag, found))
    };
    in_order(jobs, budget, work, |round| emit(&mut round.into_iter().flat_map(&mut unpack)))
}
