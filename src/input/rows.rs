//! What some adjoining rows come to, and so what else belongs with them.

use itertools::Itertools;

use super::{APART, Cells, Contents, Fragment, Kind, Symbols};

pub(super) fn contents(rows: &[Fragment]) -> Contents {
    rows.iter().map(|row| row.cells.contents).collect()
}

fn have_sides(rows: &[Fragment]) -> bool {
    rows.iter().all(|row| row.kind != Kind::Row || row.cells.has_sides)
}

pub(super) fn is_walled_in(rows: &[Fragment]) -> bool {
    matches!(rows, [top, _, .., bottom] if bottom.cells.is_wall() && top.cells.is_wall())
        && have_sides(rows)
}

/// Whether they have all that a board needs, so that they are no mere part of one.
pub(super) fn stand_alone(rows: &[Fragment]) -> bool {
    rows.len() > 1 && contents(rows).contains(Contents::RED | Contents::GOAL)
}

/// Whether `next` is one more row, whole or damaged. `is_full` tells if a size line wants no more.
pub(super) fn claim(rows: &[Fragment], next: &Fragment, is_full: bool) -> bool {
    let [first, ..] = rows else { return false };
    let (last, cells) = (&rows[rows.len() - 1], next.cells);
    let is_as_wide = cells.width == first.cells.width;
    let has_no_row = rows.iter().all(|row| row.kind != Kind::Row);
    // The rows of one board are all joined alike.
    if next.joint == APART || rows.get(1).is_some_and(|second| next.joint > second.joint) {
        return false;
    }
    match next.kind {
        // An inner wall can look like the bottom one.
        Kind::Row | Kind::Doubtful if is_full || is_walled_in(rows) => {
            next.is_whole() && (cells.is_inner_row() || (is_as_wide && cells.is_row()))
        }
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
    let is_part =
        |part: &[Fragment]| contents(part).intersects(Contents::FLOOR) && !stand_alone(part);
    let is_frame = contents(upper) | contents(lower) != Contents::WALL
        && have_sides(upper)
        && have_sides(lower)
        && upper[0].cells.is_wall()
        && lower[lower.len() - 1].cells.is_wall();
    let may_be_inside =
        between.kind == Kind::Blank || between.cells.resembles_row() && !between.cells.is_wall();
    lower[0].kind == Kind::Row
        && lower[0].is_in_literal == upper[0].is_in_literal
        && lower[0].cells.width == upper[0].cells.width
        && !is_walled_in(lower)
        && (is_frame || (may_be_inside && (is_part(upper) || is_part(lower))))
}

/// Whether they are more than words, numbers, a banner or the short strings of a program.
pub(super) fn are_plainly_a_board(rows: &[Fragment], symbols: &Symbols) -> bool {
    let has = |some| contents(rows).intersects(some);
    let characters = || rows.iter().flat_map(|row| row.row().chars());
    if rows.len() < 2 || rows.iter().all(|row| row.kind != Kind::Row) {
        // Rows in another alphabet have only a few characters of their own.
        let others =
            || characters().filter(|&next| !symbols.has(next) && !symbols.is_separator(next));
        let is_language = characters().any(|next| next.is_lowercase() && symbols.has(next))
            || (!has(Contents::GROUND) && others().all(char::is_alphanumeric));
        return stand_alone(rows) && others().unique().count() <= 4 && !is_language;
    }
    let is_even = rows.iter().map(|row| row.cells.width).all_equal();
    if !has(Contents::GROUND) {
        return stand_alone(rows) && characters().contains(&'R') && characters().contains(&'O');
    }
    let is_drawn = has(Contents::CAPITAL) && !rows[0].is_in_literal;
    let is_banner = !has(Contents::FLOOR) && rows.iter().any(|row| row.marks != rows[0].marks);
    !is_banner
        && (is_drawn
            || (is_walled_in(rows) && has(Contents::FLOOR))
            || (stand_alone(rows) && (is_even || rows.len() > 2 || has(Contents::CAPITAL))))
}
