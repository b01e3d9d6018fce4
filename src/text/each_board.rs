//! Parsing and processing every board of several texts in parallel.

use std::{
    io::Read,
    iter::{Enumerate, Fuse},
    mem,
    sync::{Arc, LazyLock},
};

use super::reader::Block;
use crate::{
    Board, BoardReader, Budget, Entry, Error, Symbols, Warning,
    support::runner::{Chunk, in_chunks},
};

/// A board or a warning that [`for_each_board`] found in a text.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly all are boards")]
pub enum Found<Output> {
    /// A board, and the result of the work on it. For a damaged board, the result is the error from
    /// reading it.
    Board(Entry, Result<Output, Error>),
    /// A warning about the text. The limit for each text is that of [`BoardReader::warnings`].
    Warning(Warning),
}

struct Job<Tag> {
    tag: Tag,
    /// The index of the text that the job comes from.
    text: usize,
    stage: Stage,
}

/// The contents of a job: first the block that the reader found, and then the result of parsing it
/// on a worker thread.
enum Stage {
    Unparsed(Block, Option<Arc<Symbols>>),
    Parsed(Option<Entry>, Option<Warning>),
}

impl Stage {
    /// Parses the block unless it has been parsed already, and returns its entry and its warning.
    fn parse(&mut self) -> (&mut Option<Entry>, &mut Option<Warning>) {
        static DEFAULT: LazyLock<Symbols> = LazyLock::new(Symbols::default);
        if let Self::Unparsed(block, symbols) = self {
            let (entry, warning) = block.parse(symbols.as_deref().unwrap_or(&DEFAULT));
            *self = Self::Parsed(entry, warning);
        }
        let Self::Parsed(entry, warning) = self else { unreachable!("it was just parsed") };
        (entry, warning)
    }
}

/// A source of jobs that reads several texts, one after another.
struct Source<Texts, Tag, R> {
    texts: Fuse<Enumerate<Texts>>,
    reading: Option<Reading<Tag, R>>,
}

/// The text that is being read.
struct Reading<Tag, R> {
    tag: Tag,
    text: usize,
    reader: BoardReader<R>,
    symbols: Option<Arc<Symbols>>,
}

impl<Texts: Iterator<Item = (Tag, BoardReader<R>)>, Tag: Copy, R: Read> Source<Texts, Tag, R> {
    /// Returns up to `max_jobs` jobs. It waits for input, or opens the next text, only while it has
    /// no job to return.
    fn take(&mut self, max_jobs: usize) -> Vec<Job<Tag>> {
        let mut jobs = Vec::with_capacity(max_jobs);
        while jobs.len() < max_jobs {
            let may_wait = jobs.is_empty();
            let Some(Reading { tag, text, reader, symbols }) = &mut self.reading else {
                let next = if may_wait { self.texts.next() } else { None };
                let Some((text, (tag, reader))) = next else { break };
                self.reading = Some(Reading { tag, text, symbols: reader.given_symbols(), reader });
                continue;
            };
            match reader.next_block(may_wait) {
                Some(block) => {
                    let stage = Stage::Unparsed(block, symbols.clone());
                    jobs.push(Job { tag: *tag, text: *text, stage });
                }
                None if may_wait => self.reading = None,
                None => break,
            }
        }
        jobs
    }
}

/// Calls `work` for every board of `texts` in parallel, and passes the results to `emit` in order,
/// as [`in_order`](crate::in_order) does.
///
/// Each text comes with a tag, such as its name, which `emit` receives with each result. A board is
/// processed as soon as it has been read, without waiting for more boards to arrive.
///
/// # Errors
///
/// Returns the first error from `emit`, which stops the work.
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
pub fn for_each_board<Tag: Copy + Send, Output: Send, Stop: Send>(
    texts: impl Iterator<Item = (Tag, BoardReader<impl Read + Send>)> + Send,
    budget: Budget,
    work: impl Fn(&Board, Budget) -> Result<Output, Error> + Sync,
    mut emit: impl FnMut(&mut dyn Iterator<Item = (Tag, Found<Output>)>) -> Result<(), Stop> + Send,
) -> Result<(), Stop> {
    let mut source = Source { texts: texts.enumerate().fuse(), reading: None };
    let work = |job: &mut Job<Tag>, budget: Budget| {
        let (Some(entry), _) = job.stage.parse() else { return Ok(None) };
        work(entry.board.as_ref().map_err(Error::clone)?, budget).map(Some)
    };
    let (mut latest_text, mut warnings) = (0, 0);
    let mut emit = |(mut jobs, mut results): Chunk<Job<Tag>, Option<Output>>| {
        let mut index = 0;
        // A job's warning comes first, and then its board.
        emit(&mut std::iter::from_fn(|| {
            loop {
                let (job, result) = (jobs.get_mut(index)?, &mut results[index]);
                if mem::replace(&mut latest_text, job.text) != job.text {
                    warnings = 0;
                }
                let (entry, warning) = job.stage.parse();
                if let Some(warning) = warning.take().and_then(|warning| warning.limited(warnings))
                {
                    warnings += 1;
                    return Some((job.tag, Found::Warning(warning)));
                }
                index += 1;
                if let Some(result) = mem::replace(result, Ok(None)).transpose()
                    && let Some(entry) = entry.take()
                {
                    return Some((job.tag, Found::Board(entry, result)));
                }
            }
        }))
    };
    in_chunks(&mut |max_jobs| source.take(max_jobs), budget, &work, &mut emit)
}
