//! Waits by the clock, with a countdown on a terminal. The site is never polled.

use std::time::Duration;

use advent_terminal::StatusLine;
use anyhow::Result;
use aoc_core::{Puzzle, site::Clock};
use jiff::Timestamp;

use crate::{
    duration::{compute_remaining_time, format_duration},
    output::print_line,
};

/// The wait for an unlock is extended by this much, in case this machine's clock is ahead of the
/// site's.
const CLOCK_SKEW_MARGIN: Duration = Duration::from_secs(3);

/// Returns once it is safe to ask for the puzzle.
pub fn wait_for_unlock(puzzle: Puzzle) -> Result<()> {
    wait_until(puzzle.unlocks_at() + CLOCK_SKEW_MARGIN, &format!("{puzzle} unlocks"))
}

/// Returns at `moment`, or silently if that has passed.
pub fn wait_until(moment: Timestamp, event: &str) -> Result<()> {
    let clock = Clock::from_env()?;
    let Some(left) = compute_remaining_time(clock.now()?, moment) else {
        return Ok(());
    };
    print_line(format_args!("Waiting {} until {event}.", format_duration(left)));
    let mut countdown = StatusLine::default();
    // Short sleeps stay accurate when a laptop is suspended.
    while let Some(left) = compute_remaining_time(clock.now()?, moment) {
        countdown.show(&format_duration(left));
        clock.sleep(left.min(Duration::from_secs(1)))?;
    }
    Ok(())
}
