//! What some adjoining rows come to, and so what else belongs with them.

use itertools::Itertools;

use super::{APART, Cells, Contents, Fragment, Kind};
use crate::text::Symbols;

fn contents(rows: &[Fragment]) -> Contents {
    rows.iter().map(|row| row.cells.contents).collect()
}

fn have_sides(rows: &[Fragment]) -> bool {
    rows.iter().all(|row| row.kind != Kind::Row || row.cells.has_sides)
}

pub(super) fn is_walled_in(rows: &[Fragment]) -> bool {
    matches!(rows, [top, _, .., bottom] if bottom.cells.is_wall() && top.cells.is_wall())
        && have_sides(rows)
}

/// Whether it is a row with a wall or floor, and no code sets it apart.
pub(super) fn is_bare_row(row: &Fragment) -> bool {
    row.kind == Kind::Row && row.cells.has(Contents::GROUND) && row.joint == 0
}

/// Whether they have all that a board needs, so that they are no mere part of one.
pub(super) fn stand_alone(rows: &[Fragment]) -> bool {
    rows.len() > 1 && contents(rows).contains(Contents::RED | Contents::GOAL)
}

/// Whether `next` is one more row, whole or damaged. `is_full` tells if a size line wants no more.
pub(super) fn claim(rows: &[Fragment], next: &Fragment, is_full: bool, symbols: &Symbols) -> bool {
    let [first, ..] = rows else { return false };
    let (last, cells) = (&rows[rows.len() - 1], next.cells);
    let is_as_wide = cells.width == first.cells.width;
    let has_no_row = rows.iter().all(|row| row.kind != Kind::Row);
    // The rows of one board are all joined alike.
    if next.joint == APART || rows.get(1).is_some_and(|second| next.joint > second.joint) {
        return false;
    }
    match next.kind {
        // The board seems to be whole. But its size line may be wrong, and an inner wall can look
        // like the bottom one, so a line that is plainly a row still belongs to it.
        Kind::Row | Kind::Doubtful if is_full || is_walled_in(rows) => {
            let is_clean = is_as_wide && next.is_whole() && cells.is_row();
            let is_inner = cells.is_inner_row()
                && (next.is_whole() || next.kind == Kind::Row)
                && (cells.has(Contents::FLOOR) || cells.width.abs_diff(first.cells.width) <= 1);
            (is_clean || (is_inner && !is_full)) && !next.is_banner(symbols)
        }
        // A banner stands above the top wall, however wide it is.
        Kind::Row if rows.len() == 1 && cells.is_wall() && first.is_banner(symbols) => false,
        Kind::Row if has_no_row => !cells.is_wall() && is_damaged_row(last, cells),
        // Words such as `GO`, the `0 0` that ends a judge's input, and a rule above a top wall.
        Kind::Row if !is_as_wide => {
            let is_rule = first.cells.is_wall() && first.cells.width > 2 * cells.width;
            let is_top =
                rows.len() == 1 && (is_rule || (cells.is_wall() && !first.cells.is_inner_row()));
            cells.has(Contents::GROUND) && contents(rows).intersects(Contents::GROUND) && !is_top
        }
        Kind::Row => true,
        Kind::Doubtful if has_no_row => is_as_wide && first.is_whole() == next.is_whole(),
        // The board is refused already, and its error should name every unknown symbol.
        Kind::Doubtful | Kind::Prose
            if !has_no_row && last.cells.unknown > 0 && is_as_wide && next.is_whole() =>
        {
            true
        }
        // A heading can be a bottom wall only under a top wall and two sides.
        Kind::Doubtful if !(next.is_whole() || (first.cells.is_wall() && have_sides(rows))) => {
            false
        }
        Kind::Doubtful | Kind::Layout => last.kind == Kind::Row && is_damaged_row(next, last.cells),
        _ => false,
    }
}

fn is_damaged_row(doubtful: &Fragment, row: Cells) -> bool {
    let (cells, misfit) = (doubtful.cells, doubtful.cells.width.abs_diff(row.width));
    // A longer row still shows as one with a character added or lost.
    let leeway = usize::from(
        cells.width > 4 && cells.unknown <= 1 && !doubtful.text().contains(char::is_lowercase),
    );
    let may_be_frame = row.is_inner_row() && cells.has(Contents::WALL) && cells.width > 3;
    match doubtful.is_whole() {
        true => (cells.resembles_row() && misfit <= leeway) || (may_be_frame && misfit <= 2),
        false => may_be_frame && cells.is_wall() && misfit == 0,
    }
}

/// Whether two runs would be one board but for the line between them.
pub(super) fn are_parted(upper: &[Fragment], between: &Fragment, lower: &[Fragment]) -> bool {
    let ([top, ..], [next, ..]) = (upper, lower) else { return false };
    let are_alike = next.cells.width == top.cells.width && next.is_in_literal == top.is_in_literal;
    if next.kind != Kind::Row || !are_alike || is_walled_in(lower) {
        return false;
    }
    let both = [upper, lower].concat();
    let is_one_frame = is_walled_in(&both) && contents(&both) != Contents::WALL;
    let is_part = |part| contents(part).intersects(Contents::FLOOR) && !stand_alone(part);
    let may_be_row = between.cells.resembles_row() && !between.cells.is_wall();
    is_one_frame
        || ((between.kind == Kind::Blank || may_be_row) && (is_part(upper) || is_part(lower)))
}

/// Whether they are more than words, numbers, a banner or the short strings of a program.
pub(super) fn are_plainly_a_board(rows: &[Fragment], symbols: &Symbols) -> bool {
    let has = |some| contents(rows).intersects(some);
    let characters = || rows.iter().flat_map(|row| row.row().chars());
    let is_banner = !has(Contents::FLOOR) && !rows.iter().map(|row| row.marks).all_equal();
    if rows.len() < 2 || is_banner {
        false
    } else if rows.iter().all(|row| row.kind != Kind::Row) {
        // Another alphabet has only a few characters of its own, and makes no words.
        let is_other = |&next: &char| !symbols.has(next) && !symbols.is_separator(next);
        let others = characters().filter(is_other).unique().collect_vec();
        let has_signs = has(Contents::GROUND) || others.iter().any(|one| !one.is_alphanumeric());
        let has_words = characters().any(|next| next.is_lowercase() && symbols.has(next));
        stand_alone(rows) && others.len() <= 4 && has_signs && !has_words
    } else if !has(Contents::GROUND) {
        stand_alone(rows) && characters().contains(&'R') && characters().contains(&'O')
    } else if has(Contents::CAPITAL) {
        stand_alone(rows) || !rows[0].is_in_literal || is_walled_in(rows)
    } else {
        let is_even = rows.iter().map(|row| row.cells.width).all_equal();
        (stand_alone(rows) && (is_even || rows.len() > 2))
            || (is_walled_in(rows) && has(Contents::FLOOR))
    }
}
