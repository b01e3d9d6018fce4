//! From measured boards to a level pack: which of them, and in which tiers.

use itertools::Itertools;

use super::pick::pick_from_each;
use crate::{
    analysis::Value,
    board::Board,
    table::{Column, Format, Row, Selection, Table},
};

/// What is measured of a level. Its tables have all but the last, between `tier` and `tier_name`.
const COLUMNS: &str = "title,layout,optimal_moves,solution,optimal_solutions,states,dead_ends,idle_pieces,player_moves,pattern";

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub board: Board,
    /// These two are from 1.
    pub number: usize,
    pub tier: usize,
    pub tier_name: Option<String>,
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

    /// It is empty if the value is absent.
    pub fn text(&self, column: &str) -> &str {
        if let Value::Text(text) = self.value(column) { text } else { "" }
    }

    pub fn pattern(&self) -> &str {
        self.text("pattern")
    }

    pub fn states(&self) -> usize {
        self.value("states").as_number().unwrap_or_default() as usize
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

/// Solvable, distinct levels in tiers. They rise through the whole pack, or in each named tier.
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
    /// The names of tiers that were begun, and have no level.
    pub(crate) empty_tiers: Vec<String>,
    /// The picked levels that have the pattern of another.
    pub(crate) repeats: usize,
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

    /// The stretches of levels that are each in order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[Level]> {
        self.levels.chunk_by(|a, b| a.tier == b.tier || b.tier_name.is_none())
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
    tier_names: Vec<String>,
    /// Each board with the number of tiers that had been begun.
    selection: Selection<(Board, usize)>,
}

impl PackBuilder {
    /// For the rows of a table from [`Pack::table`]. It takes every level, in one tier.
    pub fn new(name: &str, table: &Table) -> Self {
        let (sort, selection) = (order_of(table), Selection::new(table));
        Self {
            name: name.to_owned(),
            sort,
            pick: usize::MAX,
            tiers: 1,
            tier_names: Vec::new(),
            selection,
        }
    }

    /// Takes so many levels, at least one, that rise smoothly from the easiest to the hardest: of
    /// the pack, or of each named tier. It avoids two levels of one `pattern`.
    pub fn pick(self, levels: usize) -> Self {
        Self { pick: levels.max(1), ..self }
    }

    /// Splits the levels into so many tiers of equal size.
    pub fn tiers(self, tiers: usize) -> Self {
        Self { tiers, ..self }
    }

    /// Puts the boards that follow into a tier of their own, in place of tiers of equal size.
    pub fn begin_tier(&mut self, name: &str) {
        self.tier_names.push(name.to_owned());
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
            self.selection.offer(row, (board.clone(), self.tier_names.len()));
        }
        is_solvable
    }

    /// The pack, which may have no levels.
    pub fn finish(self) -> Pack {
        let Selection { unmatched, repeated, .. } = self.selection;
        // The first list is for boards that came before any named tier.
        let names: Vec<Option<String>> =
            [None].into_iter().chain(self.tier_names.into_iter().map(Some)).collect();
        let mut lists = vec![Vec::new(); names.len()];
        for (difficulty, values, (board, list)) in self.selection.finish() {
            let tier_name = names[list].clone();
            lists[list].push(Level { board, number: 0, tier: 0, tier_name, difficulty, values });
        }
        let before: usize = lists.iter().map(Vec::len).sum();
        if lists.iter().any(|list| list.len() > self.pick) {
            pick_from_each(&mut lists, self.pick);
        }
        let empty_tiers = lists.iter().zip(&names).filter(|(list, _)| list.is_empty());
        let empty_tiers = empty_tiers.filter_map(|(_, name)| name.clone()).collect();

        let mut levels: Vec<Level> = Vec::new();
        for list in lists {
            let (count, tiers_before) = (list.len(), levels.last().map_or(0, |level| level.tier));
            let tiers = if names.len() > 1 { 1 } else { self.tiers.min(count) };
            for (index, level) in list.into_iter().enumerate() {
                let tier = tiers_before + index * tiers / count + 1;
                levels.push(Level { number: levels.len() + 1, tier, ..level });
            }
        }
        let left_out = LeftOut { unmatched, repeated, not_picked: before - levels.len() };
        let repeats = if self.pick == usize::MAX {
            0
        } else {
            levels.len() - levels.iter().map(Level::pattern).unique().count()
        };
        Pack {
            name: self.name,
            levels,
            sort: self.sort,
            against: None,
            left_out,
            empty_tiers,
            repeats,
        }
    }
}
