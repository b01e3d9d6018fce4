//! The files of a level pack.

use std::io::{self, BufWriter, Write};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::{Frame, curve::Curve, markup};
use crate::{
    analysis::Value,
    design::{
        Column, Format,
        pack::{Level, Pack},
    },
    export::{RowWriter, picture::style::Piece, svg::board, words},
    wording::counted,
};

const CARDS_A_SHEET: usize = 6;

/// One file of a pack's folder. See [`Pack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PackFile {
    /// `pack.txt`: the boards under their titles.
    Boards,
    /// `pack.csv`: one row for each level.
    Csv,
    /// `pack.json`: the same as an array.
    Json,
    /// `index.html`: a page on which to play them.
    Index,
    /// `cards.html`: cards to print.
    Cards,
}

/// One level as the pages show it.
#[derive(Serialize)]
struct Card {
    number: usize,
    tier: usize,
    title: String,
    layout: String,
    goal: String,
    solution: String,
    #[serde(skip)]
    view_box: String,
    #[serde(skip)]
    picture: String,
    /// The id and name of each kind of piece on it.
    #[serde(skip)]
    pieces: Vec<(String, &'static str)>,
}

#[derive(Template)]
#[template(path = "pack.html")]
struct Index<'a> {
    frame: Frame,
    summary: String,
    measure: &'static str,
    curve: Option<Curve>,
    /// The second pack's name and size.
    other: Option<String>,
    tiers: Vec<&'a [Card]>,
}

#[derive(Template)]
#[template(path = "cards.html")]
struct Cards<'a> {
    name: &'a str,
    style: &'static str,
    pieces: String,
    sheets: Vec<&'a [Card]>,
    cards: &'a [Card],
}

impl Card {
    fn new(number: usize, level: &Level) -> io::Result<Self> {
        let text = |column| match level.value(column) {
            Value::Text(text) => text.replace(char::is_control, "\u{FFFD}"),
            _ => String::new(),
        };
        let pieces = Piece::on(&level.board)
            .into_iter()
            .map(|piece| (piece.name().replace(' ', "-"), piece.name()));
        Ok(Self {
            number,
            tier: level.tier,
            title: text("title"),
            layout: level.board.layout(),
            goal: words::goal(&level.board),
            solution: text("solution"),
            // Most of the outer wall is cut away, which leaves more room for the rest.
            view_box: format!(
                "0.7 0.7 {:.1} {:.1}",
                level.board.cols() as f64 - 1.4,
                level.board.rows() as f64 - 1.4
            ),
            picture: markup(|out| board::write_board(&level.board, &[], out))?,
            pieces: pieces.collect(),
        })
    }

    /// The solution in fives, which are easier to follow on paper.
    fn spaced_solution(&self) -> String {
        self.solution.as_bytes().chunks(5).map(String::from_utf8_lossy).join(" ")
    }
}

impl PackFile {
    /// Every file of a pack's folder.
    pub const ALL: &[Self] = &[Self::Boards, Self::Csv, Self::Json, Self::Index, Self::Cards];

    /// Its name in that folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boards => "pack.txt",
            Self::Csv => "pack.csv",
            Self::Json => "pack.json",
            Self::Index => "index.html",
            Self::Cards => "cards.html",
        }
    }

    /// Streams the file to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write(self, pack: &Pack, out: impl Write) -> io::Result<()> {
        let (name, other) = (&pack.name[..], pack.against.as_deref());
        let cards = || {
            (1..)
                .zip(&pack.levels)
                .map(|(number, level)| Card::new(number, level))
                .collect::<io::Result<Vec<_>>>()
        };
        let mut out = BufWriter::new(out);
        match self {
            Self::Boards => write_boards(pack, &mut out)?,
            Self::Csv => write_table(pack, Format::Csv, &mut out)?,
            Self::Json => write_table(pack, Format::Json, &mut out)?,
            Self::Index => {
                let cards = cards()?;
                let tiers: Vec<&[Card]> = cards.chunk_by(|a, b| a.tier == b.tier).collect();
                let index = Index {
                    frame: Frame::new(
                        name,
                        include_str!("styles/pack.css"),
                        &[include_str!("scripts/pack.js")],
                        &cards,
                    )?,
                    summary: format!(
                        "{} in {}",
                        counted(cards.len(), "level"),
                        counted(tiers.len(), "tier")
                    ),
                    measure: pack.sort.name(),
                    curve: Curve::new(pack, other),
                    other: other.map(|other| {
                        format!("{}, {}", other.name, counted(other.levels.len(), "level"))
                    }),
                    tiers,
                };
                index.write_into(&mut out)?;
            }
            Self::Cards => {
                let cards = &cards()?;
                let pieces = markup(board::write_piece_definitions)?;
                let sheets = cards.chunks(CARDS_A_SHEET).collect();
                Cards { name, style: include_str!("styles/cards.css"), pieces, sheets, cards }
                    .write_into(&mut out)?;
            }
        }
        out.flush()
    }
}

fn write_boards(pack: &Pack, out: impl Write) -> io::Result<()> {
    let mut rows = RowWriter::new(Format::TitledBoards, Vec::new(), out)?;
    for (number, level) in (1..).zip(&pack.levels) {
        let title = match level.value("title") {
            Value::Absent => format!("Level {number}").into(),
            title => title.clone(),
        };
        rows.write(&[title, Column::Text.spell(&level.board)])?;
    }
    rows.finish()
}

fn write_table(pack: &Pack, format: Format, out: impl Write) -> io::Result<()> {
    let keys = ["level", "tier"].into_iter().chain(Pack::columns().into_iter().map(Column::name));
    let mut rows = RowWriter::new(format, keys.collect(), out)?;
    for (number, level) in (1_usize..).zip(&pack.levels) {
        rows.write(&[&[number.into(), level.tier.into()], &level.values[..]].concat())?;
    }
    rows.finish()
}
