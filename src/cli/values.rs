//! The options and value parsers that commands share.

use std::{fmt::Display, ops::RangeInclusive};

use crate::{Analysis, Problem, Table, support::wording::parse_count};

#[derive(clap::Args)]
pub(super) struct MeasureArgs {
    /// The limit for within_limit and random_win; it never cuts the graph
    #[arg(long, value_name = "K", default_value_t = Analysis::DEFAULT_MOVE_LIMIT, value_parser = number(0..=1000_usize))]
    move_limit: usize,

    /// Let player_moves take N times its usual work on a large graph
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = number(0..=u64::MAX))]
    player_budget: u64,
}

impl MeasureArgs {
    pub fn for_analysis(&self, analysis: Analysis) -> Analysis {
        analysis.with_move_limit(self.move_limit).with_player_budget(self.player_budget)
    }

    pub fn for_table(&self, table: Table) -> Table {
        table.move_limit(self.move_limit).player_budget(self.player_budget)
    }
}

/// A whole number, written as messages print it or as `1e6`.
pub(super) fn number<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: TryFrom<u64> + PartialOrd + Display + Clone + Send + Sync,
{
    move |text| {
        let number = parse_count(text).ok_or("write a whole number, such as 20000 or 20,000")?;
        let fitting = T::try_from(number).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| format!("{number} is not from {} to {}", range.start(), range.end()))
    }
}

/// `A..B` with both ends, or `N`.
pub(super) fn range_from(
    lowest: u32,
) -> impl Fn(&str) -> Result<RangeInclusive<usize>, String> + Clone + Send + Sync {
    move |text| {
        let (least, most) =
            text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match least.parse::<u32>().ok().zip(most.parse::<u32>().ok()) {
            None => Err("write a number, or a range like 1..12".to_owned()),
            Some((least, _)) if least < lowest => Err(format!("it is at least {lowest}")),
            Some((least, most)) if least > most => Err("write the smaller number first".to_owned()),
            Some((least, most)) => Ok(least as usize..=most as usize),
        }
    }
}

/// A Baekjoon problem by its number.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Judge {
    /// 1 if it can be won in 10 moves, else 0
    #[value(name = "13459")]
    Whether,
    /// The fewest moves, or -1 if that is over 10
    #[value(name = "13460")]
    Count,
    /// The same, then a line with the moves
    #[value(name = "15644")]
    CountAndMoves,
    /// The fewest moves with no limit, or -1
    #[value(name = "15653")]
    Unlimited,
}

impl Judge {
    pub fn problem(self) -> Problem {
        match self {
            Self::Whether => Problem::Whether,
            Self::Count => Problem::Count,
            Self::CountAndMoves => Problem::CountAndMoves,
            Self::Unlimited => Problem::Unlimited,
        }
    }
}

// For a command that prints either words or JSON.
#[derive(clap::Args)]
pub(super) struct JsonArgs {
    /// What to print
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl JsonArgs {
    pub fn is_json(&self) -> bool {
        self.json || self.format == "json"
    }
}
