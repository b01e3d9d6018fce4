//! Formatting and parsing of numbers and lists in the forms that people use.

/// Parses a whole number written as `1234567`, `1,234,567`, `1_234_567` or `1.2e6`.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    if let Some((digits, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        return format!("{whole}{fraction}")
            .parse::<u64>()
            .ok()?
            .checked_mul(10_u64.checked_pow(zeros)?);
    }
    // Groups must have three digits, because much of the world writes one and a half as `1,5`.
    let is_in_threes = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    if is_in_threes { text.replace([',', '_'], "").parse().ok() } else { None }
}

/// Formats `number` with thousands separators, as in `1,234,567`.
pub(crate) fn grouped(number: impl itoa::Integer) -> String {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number);
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Formats `number` followed by `noun` in the singular or plural, as in `1 move` or `1,200 moves`.
pub(crate) fn counted(number: impl itoa::Integer, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Joins `items` into an English list: `a`, `a and b` or `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    listed_with(items, "and")
}

/// Joins `items` with `conjunction`. A list of more than `most` items is cut short, as in
/// `a, b and 7 more`.
pub(crate) fn listed_up_to(items: &[impl ToString], most: usize, conjunction: &str) -> String {
    let shown = if items.len() > most { most - 1 } else { items.len() };
    let mut names: Vec<String> = items[..shown].iter().map(ToString::to_string).collect();
    if shown < items.len() {
        names.push(format!("{} more", grouped(items.len() - shown)));
    }
    listed_with(&names, conjunction)
}

pub(crate) fn listed_with(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// Replaces the control characters in `text` with U+FFFD, so that text from the user, such as a
/// file name, is safe to print on a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// Formats `number` with one decimal place if it is below 100, as a whole number if it is below a
/// billion, and with an exponent otherwise.
pub(crate) fn rounded(number: f64) -> String {
    match number {
        ..100.0 => format!("{number:.1}"),
        ..1e9 => grouped(number.round() as u64),
        _ => format!("{number:.1e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_naturally() {
        assert_eq!([0, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([0, 1, 1001].map(|n| counted(n, "move")), ["0 moves", "1 move", "1,001 moves"]);
        assert_eq!(listed(&["a", "b", "c"].map(String::from)), "a, b and c");
    }
}
