//! `leaderboard`: displays a private leaderboard, which is fetched at most once in 15 minutes.

mod selection;
mod standings;
mod tables;

use advent_terminal::print;
use anyhow::{Context, Result};
use aoc_core::{
    Puzzle,
    site::{Client, fetch_shared_leaderboard, read_contact},
};

use crate::{
    duration::format_duration,
    fetching::{self, CachedResponse},
    output::print_line,
};
pub use selection::BoardSelection;
use standings::Standings;

/// Shows the whole year or, given a `puzzle`, its times. An old copy is shown if a new one fails.
pub fn run(board: &BoardSelection, puzzle: Option<Puzzle>) -> Result<()> {
    let id = board.id;
    let year = board.year;
    // The settings are read first, so that a bad one doesn't cost a wait of 15 minutes.
    read_contact()?;
    let client = if board.key().is_none() { Some(Client::from_env()?) } else { None };
    let fetch = || {
        fetching::print_missing_contact_notice();
        let json = match &client {
            Some(client) => client.fetch_leaderboard(year, id)?,
            None => fetch_shared_leaderboard(year, id, board.key().unwrap_or_default())?,
        };
        Standings::parse(&json, year)?;
        Ok(json)
    };
    let CachedResponse { text, age, failure } =
        fetching::fetch_rate_limited(&format!("leaderboard-{year}-{id}"), fetch)
            .with_context(|| format!("cannot read leaderboard {id} of {year}"))?;
    board.save()?;

    let standings = Standings::parse(&text, year)?;
    match puzzle {
        Some(puzzle) => print(&tables::format_time_table(&standings, puzzle)),
        None => print(&tables::format_star_table(&standings)),
    }
    print_line(format_args!(
        "Leaderboard {id} of {year}. This copy is {} old; the rate limit is one request in 15 \
         minutes.",
        format_duration(age)
    ));
    match failure {
        Some(failure) => Err(failure.context("cannot get a newer copy")),
        None => Ok(()),
    }
}
