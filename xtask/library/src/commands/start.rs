//! `start`: scaffolds, waits, fetches and watches. Each step is skipped if it is already done.

use std::process::Stdio;

use advent_terminal::warning;
use anyhow::{Context, Result, bail};
use aoc_core::{
    Puzzle, Year,
    site::{Client, Clock, LoggedOut},
    store::Store,
};
use jiff::{SignedDuration, Timestamp};

use super::watch;
use crate::{
    execution::Target,
    fetching::{self, description::Reading},
    notice::{self, Notice},
    output::{format_xtask_command, print_line, print_next_step},
    store_queries, wait,
    workspace::{DayCrate, Workspace, example_insertion, scaffold},
};

/// Fetches the puzzle and the input first, so that a scaffolding error can't delay them.
pub fn run(store: &Store, puzzle: Puzzle) -> Result<()> {
    let workspace = Workspace::locate()?;
    let mut early_crate = None;
    if Clock::from_env()?.now()? < puzzle.unlocks_at() {
        early_crate = prepare_crate(&workspace, puzzle);
        check_login(&fetching::connect()?, puzzle.year())?;
    }
    wait::wait_for_unlock(puzzle)?;

    let fetched = fetch_and_display(store, puzzle);
    let day = match early_crate {
        Some(day) => Ok(day),
        None => find_or_scaffold_crate(&workspace, store, puzzle),
    };
    let Reading { description, mut notices, .. } = fetched?;
    let day = day.context("the puzzle and the input are saved, but the day has no crate")?;

    match example_insertion::insert_page_examples(&workspace, store, &day, &description) {
        Ok(Some(filled)) => {
            notices.retain(|notice| !matches!(notice, Notice::PartTwoToAdd(_)));
            notices.push(filled);
        }
        Ok(None) => {}
        Err(error) => notices.push(Notice::EditFailed(format!("{error:#}"))),
    }
    notice::print_all(&notices, puzzle);

    if watch::has_terminal() {
        return watch::run_after_start(store, puzzle, notices);
    }
    print_next_step(format_args!(
        "open {}, and run {}",
        day.source_path().display(),
        format_xtask_command("watch", puzzle)
    ));
    Ok(())
}

/// Makes the crate before the wait, so that the editor can be open when the puzzle unlocks.
fn prepare_crate(workspace: &Workspace, puzzle: Puzzle) -> Option<DayCrate> {
    match scaffold(workspace, puzzle) {
        Ok(day) => {
            build_in_background(&Target::new(workspace, &day.name, &day.name));
            print_line(format_args!("Open {} while you wait.", day.source_path().display()));
            Some(day)
        }
        Err(error) => {
            warning(format_args!("{error:#}\nThe crate is tried again after the unlock."));
            None
        }
    }
}

/// Detects an expired cookie before the countdown.
fn check_login(client: &Client, year: Year) -> Result<()> {
    match client.fetch_calendar(year).and_then(|html| fetching::parse_logged_in_page(client, &html))
    {
        Ok(_) => {}
        Err(error) if error.is::<LoggedOut>() => return Err(error),
        Err(error) => warning(format_args!("cannot check that you are logged in: {error:#}")),
    }
    Ok(())
}

fn fetch_and_display(store: &Store, puzzle: Puzzle) -> Result<Reading> {
    let had_input = store_queries::has_input(store, puzzle)?;
    let mut loaded = fetching::description::load_or_fetch_description(store, puzzle, false)?;
    loaded.description.print();
    if had_input {
        fetching::input::print_download_result(store, puzzle, None);
    } else if !store_queries::has_input(store, puzzle)? {
        let mut client = fetching::connect()?;
        if loaded.is_from_site {
            client = client.without_throttle();
        }
        let saved = fetching::input::download(&client, store, puzzle, false, &mut loaded.notices)?;
        fetching::input::print_download_result(store, puzzle, saved);
    }

    let is_first_start = loaded.is_from_site || !had_input;
    if is_first_start
        && store_queries::load_input(store, puzzle).is_ok_and(|text| text.lines().count() == 1)
    {
        loaded.notices.push(Notice::OneLineInput);
    }
    Ok(loaded)
}

/// A finished day is not modified. For any other, the missing files are created.
fn find_or_scaffold_crate(
    workspace: &Workspace,
    store: &Store,
    puzzle: Puzzle,
) -> Result<DayCrate> {
    let is_finished =
        store_queries::find_unsolved_part(store, puzzle).is_ok_and(|open| open.is_none());
    match workspace.find_day(puzzle) {
        Ok(day) if is_finished => Ok(day),
        _ => scaffold(workspace, puzzle),
    }
}

/// Nothing waits for this build. It may outlive the command, and `watch` reports what it would.
fn build_in_background(target: &Target) {
    let _ = target.build_command().stdout(Stdio::null()).stderr(Stdio::null()).spawn();
}

/// The running event's newest puzzle, or its next if that unlocks within the hour.
pub fn find_current_puzzle(now: Timestamp, year: Option<Year>) -> Result<Puzzle> {
    let this_year = || now.strftime("%Y").to_string().parse().ok();
    let soon = now + SignedDuration::from_hours(1);
    let puzzles = year.or_else(this_year).into_iter().flat_map(Year::puzzles);
    match puzzles.filter(|puzzle| puzzle.unlocks_at() <= soon).last() {
        Some(newest) if now < newest.unlocks_at() + SignedDuration::from_hours(24) => Ok(newest),
        _ => bail!("no event is running; name a day, as in `cargo xtask start 1`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn current_puzzle_follows_event() {
        for (now, expected) in [
            ("2025-12-01T03:59:59Z", None),
            ("2025-12-01T04:00:00Z", Some(1)),
            ("2025-12-09T03:59:59Z", Some(8)),
            ("2025-12-09T04:00:00Z", Some(9)),
            ("2025-12-13T04:59:59Z", Some(12)),
            ("2025-12-13T05:00:00Z", None),
        ] {
            let current = find_current_puzzle(now.parse().unwrap(), None).ok();
            assert_eq!(current, expected.map(|day| Puzzle::of(2025, day)), "{now}");
        }
        assert!(
            find_current_puzzle("2025-12-09T06:00:00Z".parse().unwrap(), "2022".parse().ok())
                .is_err()
        );
    }
}
