//! A pack's two pages: `index.html` to play, and `cards.html` to print.

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::{
    Frame,
    curve::{self, Curve, CurveLevel},
    markup,
};
use crate::{
    export::{picture::style::Piece, svg::board, words},
    levels::pack::{Level, Pack},
    support::wording::{counted, printable},
};

const CARDS_PER_SHEET: usize = 6;

/// One level as both pages show it. The script of `index.html` gets the fields that are serialised,
/// and only the templates use the rest.
#[derive(Serialize)]
struct Card {
    number: usize,
    title: String,
    layout: String,
    goal: String,
    solution: String,
    #[serde(skip)]
    tier: usize,
    #[serde(skip)]
    tier_name: String,
    #[serde(skip)]
    view_box: String,
    #[serde(skip)]
    picture: String,
    /// The SVG id and the name of each kind of piece on the board, for the legend.
    #[serde(skip)]
    pieces: Vec<(String, &'static str)>,
}

#[derive(Template)]
#[template(path = "pack.html")]
struct Index<'a> {
    frame: Frame,
    summary: String,
    /// The name of the column that measures difficulty.
    measure: &'static str,
    /// The words that explain that column.
    meaning: String,
    curve: Option<Curve>,
    /// The name and the number of levels of the pack that this one is compared with.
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

fn tier_name(level: &Level) -> String {
    level.tier_name.as_deref().map_or_else(|| format!("Tier {}", level.tier), printable)
}

/// Returns `title` as the pages show it. They hide a title of the form `Level 7`, which `pack.txt`
/// writes for an untitled level, because the number is wrong once the level has moved.
pub(super) fn shown_title(title: &str) -> String {
    let is_number = title.strip_prefix("Level ").is_some_and(|rest| rest.parse::<u32>().is_ok());
    if is_number { String::new() } else { printable(title) }
}

fn curve_levels(pack: &Pack) -> Vec<CurveLevel> {
    let level = |level: &Level| CurveLevel {
        number: level.number,
        band: (level.tier, tier_name(level)),
        difficulty: level.difficulty.as_number(),
        is_odd: false,
    };
    pack.levels.iter().map(level).collect()
}

impl Card {
    fn new(level: &Level) -> io::Result<Self> {
        let (board, title) = (&level.board, level.text("title"));
        let pieces = Piece::on(board).into_iter().map(|piece| (piece.id(), piece.name()));
        Ok(Self {
            number: level.number,
            title: shown_title(title),
            layout: board.layout(),
            goal: words::goal(board),
            solution: level.text("solution").to_owned(),
            tier: level.tier,
            tier_name: tier_name(level),
            // Crop most of the outer wall, so that the rest of the board is drawn larger.
            view_box: format!(
                "0.7 0.7 {:.1} {:.1}",
                board.cols() as f64 - 1.4,
                board.rows() as f64 - 1.4
            ),
            picture: markup(|out| board::write_board(board, &[], out))?,
            pieces: pieces.collect(),
        })
    }

    /// Returns the solution in groups of five tilts, which are easier to follow on paper.
    fn spaced_solution(&self) -> String {
        self.solution.as_bytes().chunks(5).map(String::from_utf8_lossy).join(" ")
    }
}

pub(crate) fn write_index(pack: &Pack, mut out: &mut dyn Write) -> io::Result<()> {
    let cards: Vec<Card> = pack.levels.iter().map(Card::new).try_collect()?;
    let tiers: Vec<&[Card]> = cards.chunk_by(|a, b| a.tier == b.tier).collect();
    let other = pack.against.as_deref();
    let modules = [
        include_str!("scripts/results.js"),
        include_str!("scripts/curve.js"),
        include_str!("scripts/pack.js"),
    ];
    let style = [curve::STYLE, include_str!("styles/pack.css")].concat();
    let index = Index {
        frame: Frame::new(&pack.name, &style, &modules, &cards)?,
        summary: format!(
            "{} in {}, {}",
            counted(cards.len(), "level"),
            counted(tiers.len(), "tier"),
            pack.order()
        ),
        measure: pack.measure.name(),
        meaning: words::meaning(pack.measure.name()),
        curve: Curve::new(&curve_levels(pack), &other.map(curve_levels).unwrap_or_default()),
        other: other
            .map(|other| format!("{}, {}", other.name, counted(other.levels.len(), "level"))),
        tiers,
    };
    index.write_into(&mut out)
}

pub(crate) fn write_cards(pack: &Pack, mut out: &mut dyn Write) -> io::Result<()> {
    let cards: &Vec<Card> = &pack.levels.iter().map(Card::new).try_collect()?;
    let (style, pieces) =
        (include_str!("styles/cards.css"), markup(board::write_piece_definitions)?);
    let sheets = cards.chunks(CARDS_PER_SHEET).collect();
    Cards { name: &pack.name, style, pieces, sheets, cards }.write_into(&mut out)
}
