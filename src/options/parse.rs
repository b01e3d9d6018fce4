//! Parsers for the numbers, ranges and sizes in options. Each error says what to write instead.

use std::ops::RangeInclusive;

use crate::support::wording::{grouped, parse_count};

/// Returns a parser for a whole number within `range`, written as `20000`, `20,000` or `2e4`.
pub(crate) fn number<T>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: TryFrom<u64> + PartialOrd + itoa::Integer + Send + Sync,
{
    move |text| {
        let number = parse_count(text).and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (grouped(*range.start()), grouped(*range.end()));
            if T::try_from(u64::MAX).is_ok_and(|highest| highest == *range.end()) {
                format!("write a whole number from {least} up, and not {text:?}")
            } else {
                format!("write a whole number from {least} to {most}, and not {text:?}")
            }
        })
    }
}

/// Returns a parser for `N`, or for `A..B` with both ends included. The parser refuses an end that
/// is below `lowest`.
pub(crate) fn range_from(lowest: u32) -> impl Fn(&str) -> Result<RangeInclusive<usize>, String> {
    move |text| {
        let (least, most) =
            text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        match least.parse::<u32>().ok().zip(most.parse::<u32>().ok()) {
            None => Err(format!("write a number or a range like 1..12, and not {text:?}")),
            Some((least, _)) if least < lowest => {
                Err(format!("the number must be at least {lowest}, and not {least}"))
            }
            Some((least, most)) if least > most => {
                Err(format!("write the smaller number first, as in {most}..{least}"))
            }
            Some((least, most)) => Ok(least as usize..=most as usize),
        }
    }
}

/// Parses the rows and columns of a board, such as `10x10`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']);
    match sides.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok())) {
        None => Err(format!("write rows and columns like 10x10, and not {text:?}")),
        Some((..3, _) | (_, ..3)) => {
            Err("the size includes the outer wall, so each side is at least 3".to_owned())
        }
        Some(size) => Ok(size),
    }
}
