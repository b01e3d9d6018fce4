//! The page of an audit. It has no script, so that it can be mailed, read anywhere and printed.

use std::io::{self, BufWriter, Write};

use askama::Template;
use itertools::Itertools;

use super::{
    STYLE,
    curve::{self, Curve, CurveLevel},
    markup,
    pack::shown_title,
    scatter::Scatter,
};
use crate::{
    analysis::{Analysis, Trick},
    board::{Board, BoardLimits, Colour, Tilt},
    budget::Budget,
    error::{Error, ErrorKind},
    export::{
        svg::board,
        words::audit::{self as words, AuditWords},
    },
    levels::audit::{Audit, AuditedLevel, WrongTurn},
    rules::Outcome,
    support::{
        runner::in_order,
        wording::{counted, grouped, printable, rounded},
    },
};

/// The most odd levels, and the most wrong turns, that are shown with their boards.
const MAX_CARDS: usize = 200;
/// The most levels for which the groups of tricks show each board.
const MAX_THUMBNAILS: usize = 300;

/// An [`Audit`] as one self-contained web page, for a reader who does not program.
///
/// ```
/// use tiltgraph::{AuditBuilder, AuditPage, BoardReader, Budget, Table, TableKind};
///
/// let mut builder = AuditBuilder::new();
/// builder.add_file("levels.txt", BoardReader::new(&b"R./O.\nR../.#O"[..]));
/// let table = Table::new(TableKind::Audit);
/// let audit = builder.finish(&table, Budget::default())?;
///
/// let mut html = Vec::new();
/// AuditPage::new(&audit, Budget::default())?.title("Corners").write(&mut html)?;
/// assert!(String::from_utf8(html)?.contains("The levels are in order of difficulty."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct AuditPage<'a> {
    audit: &'a Audit<'a>,
    title: String,
    /// The odd levels that are shown, each with the sentences that explain its board.
    odd_levels: Vec<(&'a AuditedLevel<'a>, Vec<String>)>,
}

#[derive(Template)]
#[template(path = "audit.html")]
struct Page<'a> {
    title: &'a str,
    style: String,
    pieces: String,
    findings: Vec<String>,
    curve: Option<Curve>,
    scatter: Option<Scatter>,
    has_results: bool,
    agreement: String,
    wrong_turns: Cards,
    odd_levels: Cards,
    tricks: Vec<TrickGroup>,
    /// The cells of the table that lists every level.
    rows: Vec<Vec<String>>,
}

struct Cards {
    shown: Vec<Card>,
    /// The number of further levels for which there is no room.
    left_out: usize,
}

struct Card {
    heading: String,
    /// The board as an `svg` element. It is empty if the board is too large to draw.
    picture: String,
    /// The sentences that say why the card is shown.
    reason: String,
    details: Vec<String>,
}

struct TrickGroup {
    trick: Trick,
    count: String,
    meaning: &'static str,
    /// The label and the picture of each level.
    levels: Vec<(String, String)>,
}

fn is_odd(level: &AuditedLevel) -> bool {
    !words::oddities(level).is_empty()
}

impl<'a> AuditPage<'a> {
    /// The most levels that a page can show.
    pub const MAX_LEVELS: usize = 10_000;

    /// Prepares the page of `audit`. This analyses the odd levels again, to explain them.
    ///
    /// # Errors
    ///
    /// Returns the errors of the [`Budget`], and [`TooLarge`](ErrorKind::TooLarge) if the audit has
    /// more than [`MAX_LEVELS`](Self::MAX_LEVELS) levels.
    pub fn new(audit: &'a Audit<'a>, budget: Budget) -> Result<Self, Error> {
        Self::check_size(audit.levels.len())?;
        let explain = |level: &mut &AuditedLevel, budget: Budget| {
            let board = level.given.entry.board.as_ref().map_err(Error::clone)?;
            Ok(Analysis::of(board, budget)?.explanation())
        };
        let mut odd_levels = Vec::new();
        let levels = audit.levels.iter().filter(|level| is_odd(level)).take(MAX_CARDS);
        in_order(levels, budget, explain, |round| {
            round.into_iter().try_for_each(|(level, sentences)| {
                sentences.map(|sentences| odd_levels.push((level, sentences)))
            })
        })?;
        let files = audit.levels.iter().map(|level| &level.given.file).dedup();
        let title = match files.at_most_one() {
            Ok(Some(file)) if file != "-" => format!("Audit of {}", words::short_name(file)),
            _ => format!("Audit of {}", counted(audit.levels.len(), "level")),
        };
        Ok(Self { audit, title, odd_levels })
    }

    /// Fails if a page cannot show this number of `levels`.
    pub(crate) fn check_size(levels: usize) -> Result<(), Error> {
        if levels <= Self::MAX_LEVELS {
            return Ok(());
        }
        let (levels, limit) = (grouped(levels), grouped(Self::MAX_LEVELS));
        let cause = format!("there are {levels} levels, and the limit for a page is {limit}");
        Err(Error::new(ErrorKind::TooLarge, cause).with_help("a table can hold any number"))
    }

    /// Replaces the page's heading, which by default names the file or pack.
    pub fn title(self, title: &str) -> Self {
        Self { title: printable(title), ..self }
    }

    /// Writes the page to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let (audit, words) = (self.audit, AuditWords::new(self.audit));
        let page = Page {
            title: &self.title,
            style: [STYLE, curve::STYLE, include_str!("styles/audit.css")].concat(),
            pieces: markup(board::write_piece_definitions)?,
            findings: words.findings(),
            curve: Curve::new(&audit.levels.iter().map(curve_level).collect_vec(), &[]),
            scatter: Scatter::new(&audit.levels),
            has_results: audit.players > 0,
            agreement: words.agreement(),
            wrong_turns: self.wrong_turn_cards(&words)?,
            odd_levels: self.odd_level_cards(&words)?,
            tricks: self.trick_groups(&words)?,
            rows: audit.levels.iter().map(|level| self.cells(level, &words)).collect(),
        };
        let mut out = BufWriter::new(out);
        page.write_into(&mut out)?;
        out.flush()
    }

    fn odd_level_cards(&self, words: &AuditWords) -> io::Result<Cards> {
        let mut shown = Vec::new();
        for (level, explanation) in &self.odd_levels {
            let Ok(board) = &level.given.entry.board else { continue };
            let length = level.optimal_moves.map(|moves| counted(moves, "move"));
            let length = length.map(|length| format!("The shortest solution has {length}."));
            shown.push(Card {
                heading: heading(level, words),
                picture: picture(board, Marks::CellNumbers)?,
                reason: words::oddities(level).join(" "),
                details: length.into_iter().chain(explanation.iter().cloned()).collect(),
            });
        }
        let all = self.audit.levels.iter().filter(|level| is_odd(level)).count();
        Ok(Cards { left_out: all - shown.len(), shown })
    }

    fn wrong_turn_cards(&self, words: &AuditWords) -> io::Result<Cards> {
        let turns = self.audit.levels.iter().filter_map(|level| {
            let (board, playtest) =
                (level.given.entry.board.as_ref().ok()?, level.playtest.as_ref()?);
            Some((level, board, playtest.players, words::common_wrong_turn(level)?))
        });
        let card = |(level, board, players, turn): (_, &Board, _, &WrongTurn)| -> io::Result<Card> {
            let position =
                turn.way.iter().fold(board.clone(), |board, &tilt| match board.tilt(tilt) {
                    Outcome::Playing(next) => next,
                    _ => board,
                });
            let way = turn.way.iter().map(|tilt| tilt.word()).join(", ");
            let way =
                (!way.is_empty()).then(|| format!("The shortest way to this position is {way}."));
            Ok(Card {
                heading: heading(level, words),
                picture: picture(&position, Marks::Arrows(turn.tilt))?,
                reason: words::wrong_turn(turn, board, players),
                details: way.into_iter().collect(),
            })
        };
        let shown: Vec<Card> = turns.clone().take(MAX_CARDS).map(card).try_collect()?;
        Ok(Cards { left_out: turns.count() - shown.len(), shown })
    }

    fn trick_groups(&self, words: &AuditWords) -> io::Result<Vec<TrickGroup>> {
        let thumbnail = |level: &AuditedLevel| -> io::Result<(String, String)> {
            let board = level.given.entry.board.as_ref().ok();
            let board = board.filter(|_| self.audit.levels.len() <= MAX_THUMBNAILS);
            let picture = board.map(|board| picture(board, Marks::None)).transpose()?;
            Ok((words.label(level), picture.unwrap_or_default()))
        };
        let mut groups = Vec::new();
        for &trick in Trick::ALL.iter().rev() {
            let levels = self.audit.levels.iter().filter(|level| level.trick == Some(trick));
            let levels: Vec<_> = levels.map(thumbnail).try_collect()?;
            let (count, meaning) = (counted(levels.len(), "level"), words::trick_meaning(trick));
            groups.extend((!levels.is_empty()).then_some(TrickGroup {
                trick,
                count,
                meaning,
                levels,
            }));
        }
        Ok(groups)
    }

    /// Returns the cells of the row for `level` in the table at the end of the page.
    fn cells(&self, level: &AuditedLevel, words: &AuditWords) -> Vec<String> {
        let playtest = level.playtest.as_ref();
        let place = level.rank.map(|rank| match level.placed {
            Some(placed) => format!("{rank} (comes too {})", placed.name()),
            None => rank.to_string(),
        });
        let mut cells = vec![
            Some(words.label(level)),
            level.given.entry.title.as_deref().map(shown_title),
            level.trick.map(|trick| trick.to_string()),
            level.optimal_moves.map(grouped),
            level.player_moves.map(rounded),
            place,
        ];
        if self.audit.players > 0 {
            cells.extend([
                playtest.map(|playtest| format!("{} of {}", playtest.winners, playtest.players)),
                playtest.map(|playtest| grouped(playtest.seconds)),
                level.predicted_seconds.map(|seconds| grouped(seconds.round() as u64)),
            ]);
        }
        cells.into_iter().map(Option::unwrap_or_default).collect()
    }
}

fn curve_level(level: &AuditedLevel) -> CurveLevel {
    let given = &level.given;
    let name = given.tier_name.as_deref().map_or_else(|| words::short_name(&given.file), printable);
    CurveLevel {
        number: level.number(),
        band: (given.group, name),
        difficulty: level.player_moves,
        is_odd: is_odd(level),
    }
}

fn heading(level: &AuditedLevel, words: &AuditWords) -> String {
    match level.given.entry.title.as_deref().map(shown_title).unwrap_or_default() {
        title if title.is_empty() => format!("Level {}", words.label(level)),
        title => format!("Level {}: {title}", words.label(level)),
    }
}

/// What is drawn over a board.
#[derive(Clone, Copy)]
enum Marks {
    None,
    CellNumbers,
    /// An arrow on each marble, in the direction of the tilt.
    Arrows(Tilt),
}

/// Returns `board` as an `svg` element, or an empty string if it is too large to draw.
fn picture(board: &Board, marks: Marks) -> io::Result<String> {
    if !BoardLimits::DRAWN.admits(board) {
        return Ok(String::new());
    }
    markup(|out| {
        let (rows, cols) = (board.rows(), board.cols());
        write!(out, r#"<svg viewBox="0 0 {cols} {rows}" role="img" aria-label="The board">"#)?;
        board::write_board(board, &[], out)?;
        match marks {
            Marks::None => {}
            Marks::CellNumbers => board::write_cell_numbers(board, out)?,
            Marks::Arrows(tilt) => write_arrows(board, tilt, out)?,
        }
        write!(out, "</svg>")
    })
}

fn write_arrows(board: &Board, tilt: Tilt, out: &mut dyn Write) -> io::Result<()> {
    let degrees = match tilt {
        Tilt::Right => 0,
        Tilt::Down => 90,
        Tilt::Left => 180,
        Tilt::Up => 270,
    };
    Colour::ALL.into_iter().flat_map(|colour| board.cells(colour.marble())).try_for_each(|cell| {
        let (x, y) = (cell.col(), cell.row());
        let transform = format!("translate({x}.5 {y}.5)rotate({degrees})");
        write!(out, r#"<path class="arrow" transform="{transform}" d="M0 -.08H.5V-.26L.95 0L.5 .26V.08H0z"/>"#)
    })
}
