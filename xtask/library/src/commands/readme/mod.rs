//! `readme`: each year's stars and timings, between two markers in README.md. It shows no answers.

mod document;
mod duration_cell;
mod section;
mod table;
#[cfg(test)]
mod tests;
mod timings;
mod update;

use std::collections::BTreeMap;

use advent_protocol::format_year_hint;
use advent_terminal::{error, warning};
use anyhow::{Result, ensure};
use aoc_core::{
    Puzzle, Year,
    store::{Store, write_atomically},
};

use crate::{
    output::{format_year_flag, print_line},
    store_queries,
    workspace::{Workspace, WorkspaceTransaction},
};
use document::{Document, find_readme};
use section::parse_section;
use update::YearUpdate;

/// Validates the README once, before any day is timed, because an error in it affects every year.
pub fn check() -> Result<()> {
    let path = find_readme(&Workspace::locate()?.root);
    parse_section(&Document::load(&path)?)?;
    Ok(())
}

/// Updates the year's table or, given a day, `only` its row. Cells without local data and the
/// user's lines are preserved.
pub fn run(store: &Store, year: Year, only: Option<Puzzle>) -> Result<()> {
    let workspace = Workspace::locate()?;
    let path = find_readme(&workspace.root);
    let mut star_counts = BTreeMap::new();
    let mut to_time = Vec::new();
    let mut has_records = false;
    for puzzle in year.puzzles().filter(|&puzzle| only.is_none_or(|only| only == puzzle)) {
        let mut starred = store_queries::list_starred_parts(store, puzzle);
        if store_queries::has_input(store, puzzle)? {
            match store_queries::load_input(store, puzzle) {
                Ok(_) => to_time.push(puzzle),
                Err(cause) => {
                    warning(format_args!("{puzzle} gets no new times: {cause:#}"));
                    // Its record may be there, and be as unreadable as the input.
                    has_records = true;
                    starred = starred.or(Ok(Vec::new()));
                }
            }
        }
        let count = starred?.len();
        has_records |= count > 0;
        star_counts.insert(puzzle.day(), count);
    }

    let document = Document::load(&path)?;
    let block = parse_section(&document)?.into_iter().find(|block| block.year == year);
    let table = block.and_then(|block| block.table);
    let has_listed_stars = table.is_some_and(|table| table.count_stars(&document.text) > 0);
    ensure!(
        has_records || only.is_some() || !has_listed_stars,
        "this machine has no answer records for {year}, so the table in README.md stays as it is; \
         `cargo xtask sync{}` fetches them",
        format_year_flag(year)
    );
    let registered = workspace.list_days()?;
    if !has_records && registered.iter().all(|day| day.puzzle.year() != year) {
        let others = format_year_hint(None, registered.iter().map(|day| day.puzzle));
        print_line(format_args!("{year} has no day and no star, so it gets no table{others}."));
        return Ok(());
    }
    let mut timed_days = BTreeMap::new();
    let mut failures = 0;
    for day in registered {
        let puzzle = day.puzzle;
        if to_time.contains(&puzzle) {
            match timings::measure(&workspace, store, day) {
                Ok(timed) => _ = timed_days.insert(puzzle.day(), timed),
                Err(cause) => {
                    error(format_args!("{puzzle}: {cause:#}"));
                    failures += 1;
                }
            }
        }
    }

    // The user or another command may have edited the file during the benchmarks.
    let lock = WorkspaceTransaction::begin(&workspace)?;
    let mut document = Document::load(&path)?;
    YearUpdate { year, star_counts, timed_days }.apply_to(&mut document)?;
    write_atomically(&path, &document.bytes)?;
    drop(lock);
    match only {
        Some(puzzle) => print_line(format_args!("Wrote the row of {puzzle} into README.md.")),
        None => print_line(format_args!("Wrote {year}'s stars and timings into README.md.")),
    }
    ensure!(failures == 0, "the days with errors above have no new times");
    Ok(())
}
