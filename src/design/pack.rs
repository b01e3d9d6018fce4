//! From measured boards to a level pack: which of them, and in which tiers.

use super::{Column, Format, Row, Selection, Table, pick::pick_smoothly};
use crate::{analysis::Value, board::Board};

/// The columns of a level after `level` and `tier`.
const COLUMNS: &str = "title,layout,optimal_moves,solution,optimal_solutions,states,dead_ends,idle_pieces,player_moves";

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub board: Board,
    /// From 1.
    pub tier: usize,
    /// Its value in the column that orders the pack.
    pub difficulty: Value,
    /// One for each of [`Pack::columns`].
    pub values: Vec<Value>,
}

fn value<'a>(values: &'a [Value], column: &str) -> &'a Value {
    let index = COLUMNS.split(',').position(|name| name == column);
    &values[index.expect("it is a column of levels")]
}

impl Level {
    pub fn value(&self, column: &str) -> &Value {
        value(&self.values, column)
    }
}

/// How many boards were left out of a [`Pack`], for each reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// They fail a condition.
    pub unmatched: usize,
    /// They are an earlier board, perhaps turned or flipped.
    pub repeated: usize,
    /// Enough others were picked.
    pub not_picked: usize,
}

/// Solvable, distinct levels in tiers, easiest first.
///
/// ```
/// use tiltgraph::{Board, Budget, Pack, PackBuilder, PackFile, Table, TableKind};
///
/// let table = Pack::table(Table::new(TableKind::Boards).sort("optimal_moves")?);
/// let mut builder = PackBuilder::new("Corners", &table).pick(2).tiers(2);
/// for layout in ["R../.#O", "R./O.", ".R/.O", "R#./#.O"] {
///     let board: Board = layout.parse()?;
///     builder.add(table.measure(&board, Budget::default())?, &board);
/// }
/// let pack = builder.finish();
/// assert_eq!((pack.boards().len(), pack.left_out().repeated), (2, 1));
///
/// let mut csv = Vec::new();
/// PackFile::Csv.write(&pack.clone().against(pack), &mut csv)?;
/// assert!(csv.starts_with(b"level,tier,title,layout"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack {
    pub(crate) name: String,
    pub(crate) levels: Vec<Level>,
    pub(crate) sort: Column,
    pub(crate) against: Option<Box<Self>>,
    left_out: LeftOut,
}

impl Pack {
    /// The table to measure levels with. It has the conditions, settings and order of `wanted`,
    /// and is sorted by `player_moves` if that has no order.
    pub fn table(wanted: Table) -> Table {
        let mut table = wanted.distinct().format(Format::Csv);
        table.shown = Self::columns();
        table.sort = Some(order_of(&table));
        table
    }

    /// The levels, in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = &Board> {
        self.levels.iter().map(|level| &level.board)
    }

    /// The solvable boards that are not in it.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Its page draws the difficulty of another pack beside its own.
    #[must_use]
    pub fn against(self, other: Self) -> Self {
        Self { against: Some(Box::new(other)), ..self }
    }

    pub(crate) fn columns() -> Vec<Column> {
        Column::find_all(COLUMNS, &Column::of_packs()).expect("each is a column of packs")
    }
}

fn order_of(table: &Table) -> Column {
    table.sort.unwrap_or_else(|| Column::field("player_moves"))
}

/// Takes measured boards one by one, and makes a [`Pack`] of them.
#[derive(Debug)]
#[must_use]
pub struct PackBuilder {
    name: String,
    sort: Column,
    pick: usize,
    tiers: usize,
    selection: Selection<Board>,
}

impl PackBuilder {
    /// For the rows of a table from [`Pack::table`]. It takes every level, in one tier.
    pub fn new(name: &str, table: &Table) -> Self {
        let (sort, selection) = (order_of(table), Selection::new(table));
        Self { name: name.to_owned(), sort, pick: usize::MAX, tiers: 1, selection }
    }

    /// Takes so many levels, at least one, that rise smoothly from the easiest to the hardest.
    pub fn pick(self, levels: usize) -> Self {
        Self { pick: levels.max(1), ..self }
    }

    /// Splits the levels into so many tiers of equal size.
    pub fn tiers(self, tiers: usize) -> Self {
        Self { tiers, ..self }
    }

    /// Tells whether the board can be won, as a level must.
    ///
    /// # Panics
    ///
    /// If the row is not of a table from [`Pack::table`].
    pub fn add(&mut self, row: Row, board: &Board) -> bool {
        let names = row.table.shown.iter().map(|column| column.name());
        assert!(names.eq(COLUMNS.split(',')), "a pack takes the rows of `Pack::table`");
        let is_solvable = *value(row.values(), "solution") != Value::Absent;
        if is_solvable {
            self.selection.offer(row, board.clone());
        }
        is_solvable
    }

    /// The pack, which may have no levels.
    pub fn finish(self) -> Pack {
        let Selection { unmatched, repeated, .. } = self.selection;
        let rows = self.selection.finish().into_iter();
        let mut levels: Vec<Level> = rows
            .map(|(difficulty, values, board)| Level { board, tier: 0, difficulty, values })
            .collect();
        let before = levels.len();
        if self.pick < levels.len() {
            let picked = pick_smoothly(&levels, self.pick);
            levels = (0..)
                .zip(levels)
                .filter(|(index, _)| picked.binary_search(index).is_ok())
                .map(|(_, level)| level)
                .collect();
        }
        let count = levels.len();
        for (index, level) in levels.iter_mut().enumerate() {
            level.tier = index * self.tiers.min(count) / count + 1;
        }
        let left_out = LeftOut { unmatched, repeated, not_picked: before - count };
        Pack { name: self.name, levels, sort: self.sort, against: None, left_out }
    }
}
