//! `status`: lists a year's days, from local files only.

use advent_protocol::format_year_hint;
use advent_terminal::error;
use anyhow::{Result, ensure};
use aoc_core::{Year, store::Store};

use crate::{output::print_line, store_queries, workspace::DayCrate};

/// Prints every day, and then fails if a record could not be read.
pub fn run(store: &Store, days: &[DayCrate], year: Year, has_heading: bool) -> Result<()> {
    let mut total = 0;
    let mut unreadable = 0;
    if has_heading {
        print_line(format_args!("\n{year}"));
    }
    print_line("Day  Crate       Input   Stars");
    for puzzle in year.puzzles() {
        let name = days.iter().find(|day| day.puzzle == puzzle).map_or("-", |day| &day.name);
        let input =
            if store_queries::has_input(store, puzzle).unwrap_or(false) { "stored" } else { "-" };
        let stars = match store_queries::list_starred_parts(store, puzzle).map(|parts| parts.len())
        {
            Ok(0) => "-".to_owned(),
            Ok(count) => {
                total += count;
                "*".repeat(count)
            }
            Err(cause) => {
                error(format_args!("{cause:#}"));
                unreadable += 1;
                "?".to_owned()
            }
        };
        print_line(format_args!("{:>3}  {name:<10}  {input:<6}  {stars}", puzzle.day()));
    }
    let mut summary = format!("{year}: {total} of {} stars", 2 * year.puzzles().count());
    if total == 0 && days.iter().all(|day| day.puzzle.year() != year) {
        summary += &format_year_hint(None, days.iter().map(|day| day.puzzle));
    }
    print_line(summary);
    ensure!(unreadable == 0, "the stars of the days marked ? could not be counted");
    Ok(())
}
