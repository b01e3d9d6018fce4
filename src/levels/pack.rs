//! Building a pack from measured boards: choosing its levels, and dividing them into tiers.

use std::collections::HashSet;

use itertools::Itertools;

use super::pick::pick;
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
    /// The level's value in the column [`Pack::measure`].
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

/// A list of solvable, distinct levels, divided into tiers. By default the difficulty rises through
/// the whole pack, or within each tier if the tiers are named.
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
    /// The column that the levels are sorted by, or `None` if they are in the order given.
    pub(crate) sort: Option<Column>,
    /// The column that measures difficulty: the table's sort column if it is such a measure, and
    /// otherwise `player_moves`.
    pub(crate) measure: Column,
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
    /// The names of the two files from which a pack's levels can be read back.
    pub(crate) const BOARDS_FILE: &str = "pack.txt";
    pub(crate) const JSON_FILE: &str = "pack.json";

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

    /// Returns the runs of levels that are sorted separately. Each named tier is one run, and all the
    /// levels without a named tier are one run.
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
    table: Table,
    pick: usize,
    preferred: HashSet<Board>,
    keeps_order: bool,
    tiers: usize,
    /// The boards that came before any named tier, and then those of each named tier.
    drafts: Vec<Drafts>,
    /// The number of solvable boards that have been added.
    added: usize,
}

/// The boards from which one run of levels is chosen.
#[derive(Debug)]
struct Drafts {
    tier_name: Option<String>,
    /// The boards, each with the number of boards that were added before it.
    selection: Selection<(Board, usize)>,
}

impl PackBuilder {
    /// Creates a builder for a pack called `name`. `table` must come from [`Pack::table`]. By
    /// default the pack keeps every level, in one tier.
    pub fn new(name: &str, table: &Table) -> Self {
        Self {
            name: name.to_owned(),
            table: table.clone(),
            pick: usize::MAX,
            preferred: HashSet::new(),
            keeps_order: false,
            tiers: 1,
            drafts: vec![Drafts { tier_name: None, selection: Selection::new(table) }],
            added: 0,
        }
    }

    /// Keeps only `levels` levels, or one if `levels` is 0. They are chosen to rise smoothly from
    /// the easiest to the hardest, and to avoid two levels with the same `pattern`. If the tiers
    /// are named, the number applies to each tier, and no tier's choice depends on another's.
    pub fn pick(self, levels: usize) -> Self {
        Self { pick: levels.max(1), ..self }
    }

    /// Makes [`pick`](Self::pick) first take the levels that are among `boards`, such as those of a
    /// pack that has already been playtested. Any further levels fill the widest gaps in difficulty.
    pub fn prefer(mut self, boards: impl IntoIterator<Item = Board>) -> Self {
        self.preferred.extend(boards);
        self
    }

    /// Keeps the levels in the order in which they are added, instead of sorting them.
    pub fn keep_order(self) -> Self {
        Self { keeps_order: true, ..self }
    }

    /// Divides the levels into `tiers` tiers whose sizes are as equal as possible.
    pub fn tiers(self, tiers: usize) -> Self {
        Self { tiers, ..self }
    }

    /// Begins a tier called `name` for the boards that are added next. Named tiers replace the
    /// equal [`tiers`](Self::tiers).
    pub fn begin_tier(&mut self, name: &str) {
        let (tier_name, selection) = (Some(name.to_owned()), Selection::new(&self.table));
        self.drafts.push(Drafts { tier_name, selection });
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
            let drafts = self.drafts.last_mut().expect("there is always a list of drafts");
            drafts.selection.offer(row, (board.clone(), self.added));
            self.added += 1;
        }
        is_solvable
    }

    /// Builds the pack, which may have no levels.
    pub fn finish(mut self) -> Pack {
        let sort = order_of(&self.table);
        let measure = if sort.measures_difficulty() { sort } else { Column::field("player_moves") };
        let (mut left_out, mut empty_tiers, mut seen) =
            (LeftOut::default(), Vec::new(), HashSet::new());
        let has_named_tiers = self.drafts.len() > 1;
        let (mut levels, mut repeats): (Vec<Level>, usize) = (Vec::new(), 0);
        for drafts in std::mem::take(&mut self.drafts) {
            let tier_name = drafts.tier_name.clone();
            let mut run = self.choose(drafts, measure, &mut left_out);
            if self.pick != usize::MAX {
                repeats += run.len() - run.iter().map(Level::pattern).unique().count();
            }
            // A board that an earlier tier has is dropped only now, so that it cannot change which
            // other levels this tier picks.
            let chosen = run.len();
            run.retain(|level| !has_named_tiers || seen.insert(level.board.canonical()));
            left_out.repeated += chosen - run.len();
            empty_tiers.extend(tier_name.filter(|_| run.is_empty()));

            let (count, tiers_before) = (run.len(), levels.last().map_or(0, |level| level.tier));
            let tiers = if has_named_tiers { 1 } else { self.tiers.min(count) };
            for (index, level) in run.into_iter().enumerate() {
                let tier = tiers_before + index * tiers / count + 1;
                levels.push(Level { number: levels.len() + 1, tier, ..level });
            }
        }
        let sort = Some(sort).filter(|_| !self.keeps_order);
        Pack {
            name: self.name,
            levels,
            sort,
            measure,
            against: None,
            left_out,
            empty_tiers,
            repeats,
        }
    }

    /// Returns the levels that are chosen from `drafts`, in their final order, and counts the other
    /// boards in `left_out`.
    fn choose(&self, drafts: Drafts, measure: Column, left_out: &mut LeftOut) -> Vec<Level> {
        let Drafts { tier_name, selection } = drafts;
        left_out.unmatched += selection.unmatched;
        left_out.repeated += selection.repeated;
        let is_sorted_by_measure = measure == order_of(&self.table);
        let level = |(key, values, (board, added)): (Value, Vec<Value>, _)| {
            let difficulty =
                if is_sorted_by_measure { key } else { value(&values, measure.name()).clone() };
            // Until the levels are numbered, `number` records the order in which they were added.
            Level {
                board,
                number: added,
                tier: 0,
                tier_name: tier_name.clone(),
                difficulty,
                values,
            }
        };
        let mut levels: Vec<Level> = selection.finish().into_iter().map(level).collect();
        if levels.len() > self.pick {
            left_out.not_picked += levels.len() - self.pick;
            let rising = levels.iter().sorted_by(|a, b| a.difficulty.compare(&b.difficulty, false));
            let picked = pick(&rising.collect_vec(), self.pick, &self.preferred);
            let picked: HashSet<usize> = picked.into_iter().map(|level| level.number).collect();
            levels.retain(|level| picked.contains(&level.number));
        }
        if self.keeps_order {
            levels.sort_by_key(|level| level.number);
        }
        levels
    }
}
