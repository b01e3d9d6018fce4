//! A pack's two pages: one to play, and cards to print.

use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;
use serde::Serialize;

use super::{Frame, curve::Curve, markup};
use crate::{
    export::{picture::style::Piece, svg::board, words},
    levels::pack::{Level, Pack},
    support::wording::{counted, printable},
};

const CARDS_A_SHEET: usize = 6;

/// One level as the pages show it.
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
    meaning: String,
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

pub(super) fn tier_name(level: &Level) -> String {
    level.tier_name.as_deref().map_or_else(|| format!("Tier {}", level.tier), printable)
}

/// `pack.txt` calls a level with no title `Level 7`, which is no name once it has another place.
fn is_only_a_number(title: &str) -> bool {
    title.strip_prefix("Level ").is_some_and(|rest| rest.parse::<u32>().is_ok())
}

impl Card {
    fn new(level: &Level) -> io::Result<Self> {
        let (board, title) = (&level.board, level.text("title"));
        let pieces = Piece::on(board).into_iter().map(|piece| (piece.id(), piece.name()));
        Ok(Self {
            number: level.number,
            title: if is_only_a_number(title) { String::new() } else { printable(title) },
            layout: board.layout(),
            goal: words::goal(board),
            solution: level.text("solution").to_owned(),
            tier: level.tier,
            tier_name: tier_name(level),
            // Most of the outer wall is cut away, which leaves more room for the rest.
            view_box: format!(
                "0.7 0.7 {:.1} {:.1}",
                board.cols() as f64 - 1.4,
                board.rows() as f64 - 1.4
            ),
            picture: markup(|out| board::write_board(board, &[], out))?,
            pieces: pieces.collect(),
        })
    }

    /// The solution in fives, which are easier to follow on paper.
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
    let index = Index {
        frame: Frame::new(&pack.name, include_str!("styles/pack.css"), &modules, &cards)?,
        summary: format!(
            "{} in {}, {}",
            counted(cards.len(), "level"),
            counted(tiers.len(), "tier"),
            pack.order()
        ),
        measure: pack.sort.name(),
        meaning: words::meaning(pack.sort.name()),
        curve: Curve::new(pack, other),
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
    let sheets = cards.chunks(CARDS_A_SHEET).collect();
    Cards { name: &pack.name, style, pieces, sheets, cards }.write_into(&mut out)
}
