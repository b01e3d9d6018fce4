//! Building a pack from measured boards: choosing its levels, and dividing them into tiers.

use itertools::Itertools;

use super::pick::pick_from_each;
use crate::{
    analysis::Value,
    board::Board,
    table::{Column, Format, Row, Selection, Table},
};

/// The columns that are measured for each level. A pack's tables show all of them except `pattern`,
/// between the columns `tier` and `tier_name`.
const COLUMNS: &str = "title,layout,optimal_moves,solution,optimal_solutions,states,dead_ends,idle_pieces,player_moves,pattern";

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub board: Board,
    /// The level's number in the pack, from 1.
    pub number: usize,
    /// The number of the level's tier, from 1.
    pub tier: usize,
    pub tier_name: Option<String>,
    /// The level's value in the column that the pack is sorted by.
    pub difficulty: Value,
    /// The level's value in each of [`Pack::columns`].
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

    /// Returns the level's text in `column`, or an empty string if the value is absent or not text.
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
    /// The number of boards that fail a condition.
    pub unmatched: usize,
    /// The number of boards that repeat an earlier board, or are a rotation or mirror image of one.
    pub repeated: usize,
    /// The number of boards that were not needed, because [`PackBuilder::pick`] chose others.
    pub not_picked: usize,
}

/// A list of solvable, distinct levels, divided into tiers. The difficulty rises through the whole
/// pack, or within each tier if the tiers are named.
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
    /// The column that measures difficulty, which the levels are sorted by.
    pub(crate) sort: Column,
    /// Another pack, whose difficulty the page draws for comparison.
    pub(crate) against: Option<Box<Self>>,
    left_out: LeftOut,
    /// The names of the tiers that were begun but have no level.
    pub(crate) empty_tiers: Vec<String>,
    /// The number of levels that have the pattern of an earlier level. It is 0 unless the levels
    /// were picked.
    pub(crate) repeats: usize,
}

impl Pack {
    /// Returns the table with which to measure boards for a [`PackBuilder`]. It has the conditions,
    /// settings and order of `wanted`, and is sorted by `player_moves` if `wanted` has no order.
    pub fn table(wanted: Table) -> Table {
        let mut table = wanted.distinct().format(Format::Csv);
        (table.shown, table.is_for_pack) = (Self::columns(), true);
        table.sort = Some(order_of(&table));
        table
    }

    /// Returns the board of each level, in order.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = &Board> {
        self.levels.iter().map(|level| &level.board)
    }

    /// Returns how many solvable boards were left out of the pack, for each reason.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// Makes the pack's page draw the difficulty of `other` beside its own.
    #[must_use]
    pub fn against(self, other: Self) -> Self {
        Self { against: Some(Box::new(other)), ..self }
    }

    /// Returns the runs of levels within which the difficulty rises. Each named tier is one run,
    /// and all the levels without a named tier are one run.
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

/// Collects measured boards one by one, and makes a [`Pack`] of them.
#[derive(Debug)]
#[must_use]
pub struct PackBuilder {
    name: String,
    sort: Column,
    pick: usize,
    tiers: usize,
    tier_names: Vec<String>,
    /// The boards so far, each with the number of named tiers that had been begun when it was
    /// added.
    selection: Selection<(Board, usize)>,
}

impl PackBuilder {
    /// Creates a builder for a pack called `name`. `table` must come from [`Pack::table`]. By
    /// default the pack keeps every level, in one tier.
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

    /// Keeps only `levels` levels, or one if `levels` is 0. They are chosen to rise smoothly from
    /// the easiest to the hardest, and to avoid two levels with the same `pattern`. If the tiers
    /// are named, the number applies to each tier.
    pub fn pick(self, levels: usize) -> Self {
        Self { pick: levels.max(1), ..self }
    }

    /// Divides the levels into `tiers` tiers whose sizes are as equal as possible.
    pub fn tiers(self, tiers: usize) -> Self {
        Self { tiers, ..self }
    }

    /// Begins a tier called `name` for the boards that are added next. Named tiers replace the
    /// equal [`tiers`](Self::tiers).
    pub fn begin_tier(&mut self, name: &str) {
        self.tier_names.push(name.to_owned());
    }

    /// Offers `board` as a level, with its measurements in `row`. Returns whether the board can be
    /// won. A board that cannot be won is ignored.
    ///
    /// # Panics
    ///
    /// Panics if `row` was not measured with a table from [`Pack::table`].
    pub fn add(&mut self, row: Row, board: &Board) -> bool {
        let names = row.table.shown.iter().map(|column| column.name());
        assert!(names.eq(COLUMNS.split(',')), "a pack takes the rows of `Pack::table`");
        let is_solvable = *value(row.values(), "solution") != Value::Absent;
        if is_solvable {
            self.selection.offer(row, (board.clone(), self.tier_names.len()));
        }
        is_solvable
    }

    /// Builds the pack, which may have no levels.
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
