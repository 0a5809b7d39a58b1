//! Formats a count with its noun.

/// Formats `count` with `noun`, whose plural ends in `s`.
///
/// ```
/// use aoc_core::text::format_count;
///
/// assert_eq!([0, 1, 2].map(|count| format_count(count, "day")), ["0 days", "1 day", "2 days"]);
/// ```
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
