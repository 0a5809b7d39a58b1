//! Parses the durations in a table.

use std::time::Duration;

/// Each unit with its length in seconds. The first table format also used `ns`.
const UNITS: [(&str, f64); 4] = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];

/// Parses a duration such as `38.0 µs` or `900.0ns`. Returns `None` for any other text.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let (unit, seconds) = UNITS.into_iter().find(|(unit, _)| text.ends_with(unit))?;
    let amount: f32 = text.strip_suffix(unit)?.trim_end().parse().ok()?;
    Duration::try_from_secs_f64(f64::from(amount) * seconds).ok()
}
