//! Heuristics that decide whether consecutive rows are a board, and which other lines belong to it.

use itertools::Itertools;

use super::{CellSummary, Contents, Fragment, Kind, MAX_SEPARATION};
use crate::text::Symbols;

fn contents(rows: &[Fragment]) -> Contents {
    rows.iter().map(|row| row.cells.contents).collect()
}

/// Returns whether each of `rows` starts and ends with a wall, ignoring those that may be damaged.
fn have_side_walls(rows: &[Fragment]) -> bool {
    rows.iter().all(|row| row.kind != Kind::Row || row.cells.has_side_walls)
}

/// Returns whether there are at least three `rows`, and they have a complete outer wall.
pub(super) fn is_walled_in(rows: &[Fragment]) -> bool {
    matches!(rows, [top, _, .., bottom] if bottom.cells.is_wall() && top.cells.is_wall())
        && have_side_walls(rows)
}

/// Returns whether `row` is a row with a wall or floor, and no source code separates it from the
/// previous fragment.
pub(super) fn is_bare_row(row: &Fragment) -> bool {
    row.kind == Kind::Row && row.cells.has(Contents::GROUND) && row.separation == 0
}

/// Returns whether `rows` could be a whole board, and not only part of one. That takes two rows, a
/// red marble, and a hole, target or star.
pub(super) fn could_be_whole_board(rows: &[Fragment]) -> bool {
    rows.len() > 1 && contents(rows).contains(Contents::RED | Contents::GOAL)
}

/// Returns whether `next` is one more row of the run `rows`, either intact or damaged. `is_full`
/// says that the board already has the size that its size line states.
pub(super) fn continues_run(
    rows: &[Fragment],
    next: &Fragment,
    is_full: bool,
    symbols: &Symbols,
) -> bool {
    let [first, ..] = rows else { return false };
    let (last, cells) = (&rows[rows.len() - 1], next.cells);
    let is_same_width = cells.width == first.cells.width;
    let has_no_row = rows.iter().all(|row| row.kind != Kind::Row);
    // In source code, no two rows of a board are separated more strongly than its first two.
    if next.separation == MAX_SEPARATION
        || rows.get(1).is_some_and(|second| next.separation > second.separation)
    {
        return false;
    }
    match next.kind {
        // The board seems to be complete. However, its size line may be wrong, or an inner wall may
        // look like the bottom wall, so a line that is clearly a row still belongs to it.
        Kind::Row | Kind::PossibleRow if is_full || is_walled_in(rows) => {
            let is_intact = is_same_width && next.is_whole() && cells.is_row();
            let is_inner = cells.is_inner_row()
                && (next.is_whole() || next.kind == Kind::Row)
                && (cells.has(Contents::FLOOR) || cells.width.abs_diff(first.cells.width) <= 1);
            (is_intact || (is_inner && !is_full)) && !next.is_banner(symbols)
        }
        // A banner above a top wall is not a row, whatever its width.
        Kind::Row if rows.len() == 1 && cells.is_wall() && first.is_banner(symbols) => false,
        Kind::Row if has_no_row => !cells.is_wall() && is_damaged_row(last, cells),
        // A row of another width joins the run, so that the parser reports it. The exceptions are
        // words such as `GO`, the `0 0` that ends a judge's input, and a top wall under a
        // horizontal rule.
        Kind::Row if !is_same_width => {
            let is_rule = first.cells.is_wall() && first.cells.width > 2 * cells.width;
            let is_top =
                rows.len() == 1 && (is_rule || (cells.is_wall() && !first.cells.is_inner_row()));
            cells.has(Contents::GROUND) && contents(rows).intersects(Contents::GROUND) && !is_top
        }
        Kind::Row => true,
        Kind::PossibleRow if has_no_row => is_same_width && first.is_whole() == next.is_whole(),
        // The board already has an unknown symbol, and its error should name all the others too.
        Kind::PossibleRow | Kind::Prose
            if !has_no_row && last.cells.unknown > 0 && is_same_width && next.is_whole() =>
        {
            true
        }
        // A heading such as `#### Notes` can be a bottom wall only if the run has a top wall and
        // side walls.
        Kind::PossibleRow
            if !(next.is_whole() || (first.cells.is_wall() && have_side_walls(rows))) =>
        {
            false
        }
        Kind::PossibleRow | Kind::Layout => {
            last.kind == Kind::Row && is_damaged_row(next, last.cells)
        }
        _ => false,
    }
}

/// Returns whether `candidate` is probably a damaged row of the board that has the intact `row`.
fn is_damaged_row(candidate: &Fragment, row: CellSummary) -> bool {
    let (cells, width_difference) = (candidate.cells, candidate.cells.width.abs_diff(row.width));
    // A row of five or more cells is still recognisable with one character added or lost.
    let tolerance = usize::from(
        cells.width > 4 && cells.unknown <= 1 && !candidate.text().contains(char::is_lowercase),
    );
    let may_be_outer_wall = row.is_inner_row() && cells.has(Contents::WALL) && cells.width > 3;
    match candidate.is_whole() {
        true => {
            (cells.resembles_row() && width_difference <= tolerance)
                || (may_be_outer_wall && width_difference <= 2)
        }
        false => may_be_outer_wall && cells.is_wall() && width_difference == 0,
    }
}

/// Returns whether the runs `upper` and `lower` look like one board that the line `between`
/// interrupts.
pub(super) fn are_one_interrupted_board(
    upper: &[Fragment],
    between: &Fragment,
    lower: &[Fragment],
) -> bool {
    let ([top, ..], [next, ..]) = (upper, lower) else { return false };
    let are_alike = next.cells.width == top.cells.width && next.is_in_literal == top.is_in_literal;
    if next.kind != Kind::Row || !are_alike || is_walled_in(lower) {
        return false;
    }
    let both = [upper, lower].concat();
    let have_one_outer_wall = is_walled_in(&both) && contents(&both) != Contents::WALL;
    let is_part = |part| contents(part).intersects(Contents::FLOOR) && !could_be_whole_board(part);
    let may_be_row = between.cells.resembles_row() && !between.cells.is_wall();
    have_one_outer_wall
        || ((between.kind == Kind::Blank || may_be_row) && (is_part(upper) || is_part(lower)))
}

/// Returns whether `rows` are a board even without a size line or lists, as opposed to words,
/// numbers, a banner or the short strings of a program.
pub(super) fn look_like_board(rows: &[Fragment], symbols: &Symbols) -> bool {
    let has = |kinds| contents(rows).intersects(kinds);
    let characters = || rows.iter().flat_map(|row| row.row().chars());
    let is_banner = !has(Contents::FLOOR) && !rows.iter().map(|row| row.marks).all_equal();
    if rows.len() < 2 || is_banner {
        false
    } else if rows.iter().all(|row| row.kind != Kind::Row) {
        // A board in other symbols uses only a few unknown characters, and they do not form words.
        let is_other = |&next: &char| !symbols.has(next) && !symbols.is_separator(next);
        let others = characters().filter(is_other).unique().collect_vec();
        let has_signs = has(Contents::GROUND) || others.iter().any(|one| !one.is_alphanumeric());
        let has_words = characters().any(|next| next.is_lowercase() && symbols.has(next));
        could_be_whole_board(rows) && others.len() <= 4 && has_signs && !has_words
    } else if !has(Contents::GROUND) {
        could_be_whole_board(rows) && characters().contains(&'R') && characters().contains(&'O')
    } else if has(Contents::CAPITAL) {
        could_be_whole_board(rows) || !rows[0].is_in_literal || is_walled_in(rows)
    } else {
        let has_equal_rows = rows.iter().map(|row| row.cells.width).all_equal();
        (could_be_whole_board(rows) && (has_equal_rows || rows.len() > 2))
            || (is_walled_in(rows) && has(Contents::FLOOR))
    }
}
