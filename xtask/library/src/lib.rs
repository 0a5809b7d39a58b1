//! The subcommands of `cargo xtask`, from scaffolding a day to submitting its answer.
//!
//! It depends on no day, so it still works while a day doesn't compile. It assumes nothing about
//! where its own source is, since a workspace made by `init` has it as a git dependency.

#![warn(missing_docs)]

mod cli;
mod commands;
mod duration;
mod execution;
mod fetching;
mod git;
mod lock_notice;
mod notice;
mod output;
mod paths;
mod puzzle;
mod store_queries;
mod submission;
mod wait;
mod workspace;

use std::{env, process::ExitCode};

use advent_protocol::{format_inferred_year, infer_year, resolve_puzzle};
use advent_terminal::{error, exit_code, note};
use anyhow::{Result, anyhow, ensure};
use aoc_core::{
    Day, Puzzle, Year,
    site::{Clock, Locked},
    store::{self, Store},
    text::{has_cookie, redact_cookies},
};
use clap::{CommandFactory, Parser, error::ErrorKind};

use cli::{Cli, Command, Years};
use commands::*;
use output::format_xtask_command;
use workspace::{Workspace, list_registered_puzzles};

/// The xtask's `main` function: parses the command line, and runs the subcommand.
pub fn main() -> ExitCode {
    store::set_lock_wait_callback(lock_notice::print_lock_notice);
    let Err(failure) = run(parse_arguments()) else {
        return exit_code(0);
    };
    match failure.downcast_ref::<Locked>() {
        Some(locked) => error(format_args!(
            "{failure:#}; `{}` waits for it",
            format_xtask_command("start", locked.puzzle)
        )),
        None => error(format_args!("{failure:#}")),
    }
    exit_code(1)
}

fn run(Cli { command, year: given_year }: Cli) -> Result<()> {
    if let Ok(workspace) = Workspace::locate() {
        workspace::reject_cookie(&workspace)?;
    }
    let store = &Store::locate()?;
    let year = || match given_year {
        Some(year) => year,
        None => unwrap_or_usage_error(Year::from_env()),
    };
    let puzzle = |day| unwrap_or_usage_error(resolve_puzzle(year(), day, list_registered_puzzles));
    // Only commands that need the day's crate and send nothing by themselves infer the year.
    let crate_puzzle = |day| match given_year {
        Some(_) => puzzle(day),
        None => find_puzzle_with_crate(year(), day),
    };
    let or_last_edited = |puzzle: Option<Puzzle>| match puzzle {
        Some(puzzle) => Ok(puzzle),
        None => find_last_edited(given_year),
    };
    let years = |Years { all_years }| {
        if all_years { Workspace::locate()?.list_years() } else { Ok(vec![year()]) }
    };
    match command {
        Command::Start { day: Some(day) } => start::run(store.ensure_writable()?, puzzle(day)),
        Command::Start { day: None } => {
            let now = Clock::from_env()?.now()?;
            start::run(
                store.ensure_writable()?,
                unwrap_or_usage_error(start::find_current_puzzle(now, given_year)),
            )
        }
        Command::Watch { day, options } => {
            watch::run(store, or_last_edited(day.map(crate_puzzle))?, options)
        }
        Command::Submit { day, part, answer, options } => {
            if given_year.is_none() {
                submit::check_year(puzzle(day))?;
            }
            submit::run(store.ensure_writable()?, puzzle(day), part, answer, options)
        }
        Command::Read { day, force } => {
            read::run(store.ensure_writable()?, or_last_edited(day.map(puzzle))?, force)
        }
        Command::Status(which) => {
            let has_heading = which.all_years;
            let years = years(which)?;
            let days = Workspace::locate()?.list_days()?;
            for_each_year(&years, |year| status::run(store, &days, year, has_heading))
        }
        Command::Leaderboard { board, day } => {
            let board = leaderboard::BoardSelection::resolve(board.as_deref(), given_year, year());
            let board = unwrap_or_usage_error(board);
            leaderboard::run(
                &board,
                day.map(|day| unwrap_or_usage_error(Puzzle::new(board.year, day))),
            )
        }
        Command::New { day } => new::run(puzzle(day)),
        Command::Fetch { day, options } => {
            fetch::run(store.ensure_writable()?, puzzle(day), options)
        }
        Command::Example { day, number } => example::run(store, crate_puzzle(day), number),
        Command::Remove { day, force } => remove::run(store, puzzle(day), force),
        Command::Bench { day, part, against } => {
            bench::run(store, or_last_edited(day.map(crate_puzzle))?, part, &against)
        }
        Command::Init { directory, options } => init::run(&directory, given_year, options),
        Command::Import { directory, options } => {
            import::run(store, &directory, given_year, &options)
        }
        Command::Accept { day, options } => {
            accept::run(store.ensure_writable()?, puzzle(day), &options)
        }
        // After a request that failed, no other is made.
        Command::Sync(which) => {
            years(which)?.into_iter().try_for_each(|year| sync::run(store.ensure_writable()?, year))
        }
        Command::Readme { day, years: which } => {
            let years = years(which)?;
            readme::check()?;
            for_each_year(&years, |year| readme::run(store, year, day.map(puzzle)))
        }
    }
}

/// A year that fails doesn't stop the others.
fn for_each_year(years: &[Year], task: impl Fn(Year) -> Result<()>) -> Result<()> {
    if let [year] = years {
        return task(*year);
    }
    let mut failed = Vec::new();
    for &year in years {
        if let Err(cause) = task(year) {
            error(format_args!("{cause:#}"));
            failed.push(year.to_string());
        }
    }
    ensure!(failed.is_empty(), "see the errors above for {}", failed.join(", "));
    Ok(())
}

fn find_puzzle_with_crate(default_year: Year, day: Day) -> Puzzle {
    let registered = list_registered_puzzles();
    let year = infer_year(default_year, day, registered.iter().copied());
    if year != default_year {
        note(format_inferred_year(year, day));
    }
    unwrap_or_usage_error(resolve_puzzle(year, day, || registered))
}

fn find_last_edited(year: Option<Year>) -> Result<Puzzle> {
    let latest = Workspace::locate()?.find_last_edited(year)?;
    note(format_args!("using {latest}, which was edited last"));
    Ok(latest)
}

fn parse_arguments() -> Cli {
    let parsed = Cli::try_parse();
    // Old versions of aocd name an account's directory after its cookie.
    let is_import = matches!(parsed, Ok(Cli { command: Command::Import { .. }, .. }));
    if !is_import && env::args_os().skip(1).any(|each| has_cookie(&each.to_string_lossy())) {
        return unwrap_or_usage_error(Err(anyhow!(
            "the ANSWER or another argument looks like your cookie, which belongs in .env as \
             AOC_SESSION=..."
        )));
    }
    parsed.unwrap_or_else(|error| {
        // clap quotes an argument that it rejects, which may be a link with a secret key.
        let has_key = env::args_os().any(|each| each.to_string_lossy().contains("view_key"));
        if has_key && error.use_stderr() {
            return unwrap_or_usage_error(Err(anyhow!("expected `leaderboard URL [--day N]`")));
        }
        error.exit()
    })
}

/// Exits with code 2, as for any other wrong argument.
fn unwrap_or_usage_error<T>(value: Result<T>) -> T {
    value.unwrap_or_else(|error| {
        Cli::command().error(ErrorKind::InvalidValue, redact_cookies(&format!("{error:#}"))).exit()
    })
}
