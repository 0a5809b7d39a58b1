//! Runs, checks, benchmarks and visualizes days. It depends on no day, and makes no HTTP request.
//!
//! `cli` turns the flags into a `request`, and `plan` turns that into jobs. `run` has each job
//! solved, by `solve` in this process or in a `child`, and `report` prints the outcomes.

#![warn(missing_docs)]

mod child;
mod cli;
mod entry;
mod job;
mod outcome;
mod panics;
mod plan;
mod report;
mod request;
mod run;
mod show;
mod solve;
mod stack;

use std::process::ExitCode;

use advent_terminal::{note, warning};
use anyhow::{Context, Result};
use aoc_core::Solution;

pub use entry::Entry;
use request::{Mode, Request, UsageError};

/// The `main` function of the runner: `advent [DAY] [PART] [FLAGS]`.
pub fn run(days: &[Entry]) -> ExitCode {
    to_exit_code(execute(days, &|| cli::parse_runner_args(days)))
}

/// The `main` function of a single day: `day09 [PART] [FLAGS]`.
///
/// # Panics
/// If that year has no such day.
pub fn run_day<S: Solution + 'static>(year: i16, day: i8) -> ExitCode {
    run_entry(Entry::new::<S>(year, day))
}

/// This is not generic, so that it is compiled once here and not at every edit of a day.
fn run_entry(entry: Entry) -> ExitCode {
    to_exit_code(execute(&[entry], &|| cli::parse_single_day_args(entry)))
}

/// Returns whether every part succeeded.
fn execute(days: &[Entry], request: &dyn Fn() -> Result<Request>) -> Result<bool> {
    const REDIRECT_ERROR: &str = "cannot redirect the days' stdout to stderr";
    stack::set_default_stack_size();
    panics::install_panic_location_hook();
    if let Some(child_request) = advent_protocol::child::read_request()? {
        advent_terminal::redirect_stdout_to_stderr().context(REDIRECT_ERROR)?;
        child::handle_request(days, &child_request)?;
        return Ok(true);
    }

    let request = request()?;
    advent_terminal::redirect_stdout_to_stderr().context(REDIRECT_ERROR)?;
    let plan = plan::create_plan(&request)?;
    for message in plan.notices.format_notes() {
        note(message);
    }
    for message in &plan.notices.warnings {
        warning(message);
    }
    match &request.mode {
        &Mode::Solve(options, format) => run::solve_all(&request, &plan.jobs, options, format),
        Mode::Show(view, part) => {
            let job = plan.jobs.last().context("there is no input to show")?;
            show::show(view, job, *part)?;
            Ok(true)
        }
    }
}

fn to_exit_code(succeeded: Result<bool>) -> ExitCode {
    let code = match succeeded {
        Ok(true) => 0,
        Ok(false) => 1,
        Err(error) => {
            advent_terminal::error(format_args!("{error:#}"));
            if error.is::<UsageError>() { 2 } else { 1 }
        }
    };
    advent_terminal::exit_code(code)
}
