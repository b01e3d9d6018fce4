//! Counting every board of a family.
//!
//! A *terrain* is a hole and walls. Each method takes terrains up to symmetry, and judges all the
//! placements of marbles on one together. It cuts its work into numbered *units*, which depend on
//! nothing but the family. A row's example comes from the first unit that has the row, so threads
//! and shards change nothing.
//!
//! | Method | For |
//! |---|---|
//! | `sliced` | One red marble and at most one blue, on up to 64 cells |
//! | `by_lanes` | Up to 8 marbles |
//! | `plain` | Anything, with the ordinary engine. The others are tested against it. |

mod axis;
mod bits;
mod by_lanes;
mod colourings;
mod grid;
mod lane_search;
mod placement;
mod plain;
mod region_search;
mod regions;
mod shard;
mod sliced;
mod tally;
mod terrains;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use shard::Shard;
pub(crate) use shard::Share;
use tally::Tally;

use super::{Column, Row, Table};
use crate::{
    analysis::Value,
    board::{Board, Family, Makeup},
    error::{Error, ErrorKind},
    limits::{Budget, Cancel, Progress},
    wording::grouped,
};

/// The boards of a family with one makeup and one length.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// Inner walls.
    pub walls: usize,
    /// Red marbles.
    pub red_marbles: usize,
    /// Blue marbles.
    pub blue_marbles: usize,
    /// The fewest moves that win, or `None` for the boards that cannot be won.
    pub optimal_moves: Option<usize>,
    /// How many there are. Rotations and mirror images count as different boards.
    pub boards: u64,
    /// One of them.
    pub example: Board,
}

impl CensusRow {
    pub(crate) fn value(&self, column: Column) -> Value {
        match column.name() {
            "walls" => self.walls.into(),
            "red_marbles" => self.red_marbles.into(),
            "blue_marbles" => self.blue_marbles.into(),
            "optimal_moves" => self.optimal_moves.into(),
            "boards" => self.boards.into(),
            _ => column.spell(&self.example),
        }
    }

    fn makeup(&self) -> Makeup {
        Makeup { walls: self.walls, red: self.red_marbles, blue: self.blue_marbles }
    }
}

/// How many boards of a [`Family`] take each number of moves.
///
/// ```
/// use tiltgraph::{Cancel, Census, Family};
///
/// let census = Census::count(&Family::new(6, 6), &Cancel::new())?;
/// assert_eq!(census.rows().iter().map(|row| row.boards).sum::<u64>(), 27_525_120);
/// assert_eq!(census.hardest().unwrap().optimal_moves, Some(17));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    rows: Vec<CensusRow>,
}

/// One way to count a family.
trait Method: Sync {
    /// What one thread keeps from unit to unit.
    type Scratch: Default;

    fn units(&self) -> usize;

    fn count(
        &self,
        unit: usize,
        scratch: &mut Self::Scratch,
        tally: &mut Tally,
        budget: Budget,
    ) -> Result<(), Error>;

    /// Adds whatever is still in the scratch.
    fn finish(&self, _scratch: Self::Scratch, _tally: &mut Tally) {}
}

impl Census {
    /// Counts exactly, on every thread of the current rayon pool. [`Family::boards`] tells
    /// beforehand how large a job that is.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest) if the family has no board, or has thin walls,
    /// stars or targets; [`TooLarge`](ErrorKind::TooLarge) past 2^64 boards;
    /// [`TooManyStates`](ErrorKind::TooManyStates) if one set of walls needs a table of more than
    /// 20 million entries; and [`Cancelled`](ErrorKind::Cancelled).
    pub fn count(family: &Family, cancel: &Cancel) -> Result<Self, Error> {
        Self::count_within(family, Budget::default().until(cancel))
    }

    /// Like [`count`](Self::count), with any budget.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn count_within(family: &Family, budget: Budget) -> Result<Self, Error> {
        Self::count_share(family, Share::WHOLE, budget)
    }

    /// Tells beforehand whether a family can be counted, and has no more boards than `max_boards`.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](ErrorKind::InvalidRequest) or [`TooLarge`](ErrorKind::TooLarge).
    pub fn check(family: &Family, max_boards: u64) -> Result<(), Error> {
        family.check()?;
        if family.has_lists() {
            return Err(Error::invalid_request("a census has no thin walls, stars or targets"));
        }
        let size = match family.boards() {
            Some(boards) if boards <= max_boards.into() => return Ok(()),
            Some(boards) => grouped(boards),
            None => "over 10^36".to_owned(),
        };
        let limit = grouped(max_boards);
        let cause = format!("the family has {size} boards, and the limit is {limit}");
        Err(Error::new(ErrorKind::TooLarge, cause))
    }

    fn count_share(family: &Family, share: Share, budget: Budget) -> Result<Self, Error> {
        Self::check(family, u64::MAX)?;
        if sliced::Sliced::fits(family) {
            run(&sliced::Sliced::new(family), share, budget)
        } else if by_lanes::ByLanes::fits(family) {
            run(&by_lanes::ByLanes::new(family), share, budget)
        } else {
            run(&plain::Plain::new(family), share, budget)
        }
    }

    /// About how many seconds of one core a count takes, if it can be counted.
    pub(crate) fn cost(family: &Family) -> Option<f64> {
        let boards = family.boards()? as f64;
        let is_mostly_pockets =
            *family.walls.end() >= family.room() / 2 && family.inner_cells() >= 20;
        let boards_a_second = match sliced::Sliced::fits(family) {
            true if is_mostly_pockets => 1e10,
            true => 5e8,
            false if by_lanes::ByLanes::fits(family) => 3e8,
            false => 3e7,
        };
        Some(boards / boards_a_second)
    }

    /// Sorted by walls, red marbles, blue marbles and moves, with unsolvable boards last in each
    /// group. No row has 0 boards.
    pub fn rows(&self) -> &[CensusRow] {
        &self.rows
    }

    /// The same as the rows of a table of [`Census`](crate::TableKind::Census).
    pub fn table_rows<'t>(&self, table: &'t Table) -> impl Iterator<Item = Row<'t>> {
        self.rows.iter().map(|row| table.row(|column| row.value(column)))
    }

    /// The first row with the most moves, or `None` if no board can be won.
    pub fn hardest(&self) -> Option<&CensusRow> {
        let solvable = self.rows.iter().filter(|row| row.optimal_moves.is_some());
        solvable.min_by_key(|row| std::cmp::Reverse(row.optimal_moves))
    }
}

fn run<M: Method>(method: &M, share: Share, budget: Budget) -> Result<Census, Error> {
    let units = share.of(method.units());
    let unwatched = Progress::default();
    let progress = budget.progress.unwrap_or(&unwatched);
    progress.units.store(units.len(), Ordering::Relaxed);
    progress.units_done.store(0, Ordering::Relaxed);
    let next = AtomicUsize::new(units.start);
    let budget = Budget { parallel: false, progress: None, ..budget };
    let work = |_| {
        let mut scratch = M::Scratch::default();
        let mut tally = Tally::default();
        loop {
            let unit = next.fetch_add(1, Ordering::Relaxed);
            if unit >= units.end {
                break;
            }
            let counted = budget
                .check_cancelled()
                .and_then(|()| method.count(unit, &mut scratch, &mut tally, budget));
            // One failure ends every thread's work.
            counted.inspect_err(|_| next.store(units.end, Ordering::Relaxed))?;
            progress.units_done.fetch_add(1, Ordering::Relaxed);
        }
        method.finish(scratch, &mut tally);
        Ok(tally)
    };
    let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
    let tallies: Vec<Tally> = threads.map(work).collect::<Result<_, Error>>()?;
    Ok(Tally::merge(tallies).into_census())
}
