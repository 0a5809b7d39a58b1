//! The one list of days. `cargo xtask new` and `remove` edit it.

use advent_harness::Entry;

/// Each day's solution, with its year and day.
#[rustfmt::skip]
pub const DAYS: &[Entry] = &[
    Entry::new::<day09::Day09>(2022, 9),
];
