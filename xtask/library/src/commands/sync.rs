//! `sync`: downloads the inputs and accepted answers of all days with stars.

use advent_terminal::error;
use anyhow::{Context, Result, ensure};
use aoc_core::{
    Puzzle, Year,
    site::{Client, get_cache_directory},
    store::{Store, lock},
    text::format_count,
};

use crate::{
    duration::format_duration,
    fetching::{self, CachedResponse},
    notice,
    output::print_line,
    puzzle::{parse_calendar_stars, parse_html},
    store_queries,
};

/// Stops at the first failed request. Completed downloads are kept, so the next run resumes.
pub fn run(store: &Store, year: Year) -> Result<()> {
    let client = fetching::connect()?.with_bulk_throttle();
    // Serializes concurrent commands, so that only the first one downloads.
    let _lock = lock(&get_cache_directory()?.join("sync.lock"))?;
    let starred = fetch_calendar_stars(&client, year)
        .with_context(|| format!("cannot read {year}'s calendar"))?;
    let mut incomplete = Vec::new();
    let mut unreadable = 0;
    for &(puzzle, stars) in &starred {
        match store_queries::list_starred_parts(store, puzzle) {
            Ok(known) if known.len() >= stars && store_queries::has_input(store, puzzle)? => {}
            Ok(_) => incomplete.push(puzzle),
            Err(cause) => {
                error(format_args!("{cause:#}"));
                unreadable += 1;
            }
        }
    }
    for (number, &puzzle) in (1..).zip(&incomplete) {
        print_line(format_args!("[{number}/{}] {puzzle}", incomplete.len()));
        sync_day(&client, store, puzzle).context("`sync` stopped; run it again to resume")?;
    }
    ensure!(unreadable == 0, "the days with errors above were left as they are");
    print_line(format_args!(
        "{year} is synchronized: {} with stars, {} new here.",
        format_count(starred.len(), "day"),
        incomplete.len()
    ));
    Ok(())
}

fn fetch_calendar_stars(client: &Client, year: Year) -> Result<Vec<(Puzzle, usize)>> {
    let CachedResponse { text, age, failure } =
        fetching::fetch_rate_limited(&format!("calendar-{year}"), || {
            let html = client.fetch_calendar(year)?;
            parse_calendar_stars(year, &fetching::parse_logged_in_page(client, &html)?)?;
            Ok(html)
        })?;
    if let Some(failure) = failure {
        return Err(failure);
    }
    if !age.is_zero() {
        print_line(format_args!(
            "The calendar is {} old; the rate limit is one request in 15 minutes.",
            format_duration(age)
        ));
    }
    parse_calendar_stars(year, &parse_html(&text)?)
}

fn sync_day(client: &Client, store: &Store, puzzle: Puzzle) -> Result<()> {
    let mut notices = Vec::new();
    fetching::input::download(client, store, puzzle, false, &mut notices)?;
    fetching::input::verify_site_input(client, store, puzzle, &mut notices)?;
    fetching::description::download(client, store, puzzle, &mut notices)?;
    notice::print_all(&notices, puzzle);
    Ok(())
}
