//! The files of a level pack.

use std::io::{self, BufWriter, Write};

use super::game::write_game;
use crate::{
    analysis::Value,
    levels::Pack,
    pages,
    table::{Column, Format, RowWriter},
};

/// One file of a pack's folder. See [`Pack`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PackFile {
    /// `pack.txt`: the boards under their titles.
    Boards,
    /// `pack.csv`: one row for each level.
    Csv,
    /// `pack.json`: the rows of `pack.csv` as a JSON array.
    Json,
    /// `index.html`: a page on which to play the levels.
    Index,
    /// `cards.html`: cards to print.
    Cards,
    /// `game.json`: the levels with a hint for every state. See [`Pack::game_size`].
    Game,
}

impl PackFile {
    /// Every file that a pack's folder can have.
    pub const ALL: &[Self] =
        &[Self::Boards, Self::Csv, Self::Json, Self::Index, Self::Cards, Self::Game];

    /// Returns the file's name in a pack's folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boards => Pack::BOARDS_FILE,
            Self::Csv => "pack.csv",
            Self::Json => Pack::JSON_FILE,
            Self::Index => "index.html",
            Self::Cards => "cards.html",
            Self::Game => "game.json",
        }
    }

    /// Streams this file of `pack` to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`. For [`Game`](Self::Game), also returns an error if
    /// [`Pack::game_size`] fails or a level cannot be analysed.
    pub fn write(self, pack: &Pack, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match self {
            Self::Boards => write_boards(pack, &mut out),
            Self::Csv => write_table(pack, Format::Csv, &mut out),
            Self::Json => write_table(pack, Format::Json, &mut out),
            Self::Index => pages::write_index(pack, &mut out),
            Self::Cards => pages::write_cards(pack, &mut out),
            Self::Game => write_game(pack, &mut out),
        }?;
        out.flush()
    }
}

fn write_boards(pack: &Pack, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = RowWriter::new(Format::TitledBoards, Vec::new(), out)?;
    for level in &pack.levels {
        let title = match level.value("title") {
            Value::Absent => format!("Level {}", level.number).into(),
            title => title.clone(),
        };
        rows.write(&[title, Column::Text.spell(&level.board)])?;
    }
    rows.finish()
}

fn write_table(pack: &Pack, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let measured: Vec<&str> =
        Pack::columns().into_iter().map(Column::name).filter(|&name| name != "pattern").collect();
    let mut rows =
        RowWriter::new(format, [&["level", "tier"], &measured[..], &["tier_name"]].concat(), out)?;
    for level in &pack.levels {
        let mut values = vec![level.number.into(), level.tier.into()];
        values.extend(measured.iter().map(|&column| level.value(column).clone()));
        values.push(level.tier_name.clone().into());
        rows.write(&values)?;
    }
    rows.finish()
}
