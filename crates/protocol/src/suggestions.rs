//! The commands and the code that messages suggest.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use aoc_core::{Day, Puzzle, Year};

/// The hint for the most common error with a single-line input.
pub const TRIM_HINT: &str = "the input is a single line, which ends in `\\n`; if your code doesn't trim it yet, use \
    `input.trim()`";

/// Returns ` --year 2023` for `year`, or an empty string for the default year.
pub fn format_year_flag(year: Year) -> String {
    match Year::from_env() {
        Ok(default) if default == year => String::new(),
        _ => format!(" --year {year}"),
    }
}

/// The command that runs `task` on the puzzle, such as `cargo xtask read 9 --year 2023`.
pub fn format_xtask_command(task: &str, puzzle: Puzzle) -> String {
    format!("cargo xtask {task} {}{}", puzzle.day(), format_year_flag(puzzle.year()))
}

/// Formats the error for a puzzle that is not `registered`, with the years that have its day.
pub fn format_missing_crate(puzzle: Puzzle, registered: impl Iterator<Item = Puzzle>) -> String {
    let new = format_xtask_command("new", puzzle);
    let other_years = format_year_hint(Some(puzzle.day()), registered);
    format!("{puzzle} has no crate yet; add it with `{new}`{other_years}")
}

/// Returns the puzzle for `year` and `day`. If that year is shorter, the error lists the registered
/// years that have the day.
pub fn resolve_puzzle(
    year: Year,
    day: Day,
    registered: impl FnOnce() -> Vec<Puzzle>,
) -> Result<Puzzle> {
    Puzzle::new(year, day)
        .map_err(|error| anyhow!("{error}{}", format_year_hint(Some(day), registered())))
}

/// Returns the year to use if the user gave none: the only `registered` year that has `day`, or
/// else `default_year`.
pub fn infer_year(
    default_year: Year,
    day: Day,
    registered: impl IntoIterator<Item = Puzzle>,
) -> Year {
    let puzzles = registered.into_iter().filter(|puzzle| puzzle.day() == day);
    match Vec::from_iter(puzzles.map(Puzzle::year).collect::<BTreeSet<_>>())[..] {
        [year] => year,
        _ => default_year,
    }
}

/// Formats the note for a year that [`infer_year`] chose instead of the default.
pub fn format_inferred_year(year: Year, day: Day) -> String {
    format!("using {year}, the only year that has a crate for day {day}")
}

/// A sentence to add to a message, which names the years that have this `day`, or any day, among the
/// `registered` ones. It is empty if there are none.
pub fn format_year_hint(day: Option<Day>, registered: impl IntoIterator<Item = Puzzle>) -> String {
    let puzzles = registered.into_iter().filter(|it| day.is_none_or(|day| day == it.day()));
    let years: BTreeSet<_> = puzzles.map(Puzzle::year).collect();
    if years.is_empty() {
        return String::new();
    }
    let flags: Vec<_> = years.iter().map(|year| format!("--year {year}")).collect();
    let what = day.map_or("days".to_owned(), |day| format!("day {day}"));
    let flags = flags.join(" or ");
    format!(
        ". For the {what} that you have, pass {flags}; `cargo run -- --all-years` runs every year"
    )
}
