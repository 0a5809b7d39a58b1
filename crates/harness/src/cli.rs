//! Parses the command line into one [`Request`]. No other module reads flags.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use advent_protocol::{
    ParamOverride, format_inferred_year, format_missing_crate, format_year_flag, format_year_hint,
    infer_year, resolve_puzzle,
};
use advent_terminal::note;
use advent_viewer::ImageFile;
use anyhow::{Context, Result, anyhow, bail};
use aoc_core::{Day, Params, Part, Puzzle, Year};
use clap::{ArgGroup, Parser};

use crate::{
    entry::Entry,
    request::{Format, Inputs, Mode, Request, RunOptions, UsageError, View},
};

/// Runs Advent of Code solutions, and checks them against the answers that the site accepted
#[derive(Parser)]
#[command(name = "advent", version)]
#[command(group = ArgGroup::new("one_day").args(["input", "params"]).multiple(true).requires("day"))]
struct RunnerArgs {
    /// The day to run [default: every day of the year]
    day: Option<Day>,
    #[command(flatten)]
    flags: Flags,
    /// The event's year [default: AOC_YEAR]
    #[arg(short, long)]
    year: Option<Year>,
    /// Run every registered day, of every year
    #[arg(long, conflicts_with_all = ["day", "year"])]
    all_years: bool,
}

/// Runs one day, and checks it against the answers that the site accepted
#[derive(Parser)]
#[command(name = "advent", version)]
struct SingleDayArgs {
    #[command(flatten)]
    flags: Flags,
    // These two are accepted so that a script can pass the runner's flags to either binary.
    #[arg(short, long, hide = true)]
    year: Option<Year>,
    #[arg(long = "all-years", hide = true)]
    _all_years: bool,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("view")
    .requires("part")
    .conflicts_with_all(["json", "bench", "timeout", "all_inputs"]))]
struct Flags {
    /// The part to run; only its answer goes to stdout [default: both]
    part: Option<Part>,
    /// Read this file instead of the stored input; `-` is stdin
    #[arg(short, long, value_name = "FILE", group = "inputs")]
    input: Option<PathBuf>,
    /// Run the examples against their answers, or only the one with this number
    #[arg(short, long, value_name = "N", require_equals = true, group = "inputs")]
    example: Option<Option<NonZeroUsize>>,
    /// Also run other people's inputs, such as day09.sam.txt
    #[arg(long, group = "inputs")]
    all_inputs: bool,
    /// Set one of the day's parameters; may be repeated
    #[arg(short, long = "param", value_name = "KEY=VALUE")]
    params: Vec<ParamOverride>,
    /// Stop a parse or a part after this many seconds
    #[arg(long, value_name = "SECS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Print one JSON object for each part
    #[arg(long)]
    json: bool,
    /// Run each day for a second, and give median times and peak memory
    #[arg(long)]
    bench: bool,
    /// With --bench: print a table for a README, without the answers
    #[arg(long, requires = "bench", conflicts_with_all = ["json", "view"])]
    markdown: bool,
    /// Print each frame as text
    #[arg(long, group = "view")]
    trace: bool,
    /// Play the frames in the terminal
    #[arg(long, group = "view")]
    animate: bool,
    /// Save the last frame as a .png, or the whole run as a .gif
    #[arg(long, value_name = "FILE", group = "view")]
    draw: Option<ImageFile>,
}

/// Parses the runner's arguments, for the registered `days`.
pub fn parse_runner_args(days: &[Entry]) -> Result<Request> {
    let RunnerArgs { day, flags, year, all_years } = RunnerArgs::parse();
    let registered: Vec<_> = days.iter().map(|entry| entry.puzzle).collect();
    let entries = match (day, year) {
        (Some(day), _) => {
            let year = year.map_or_else(|| select_year(day, &registered), Ok)?;
            let puzzle = resolve_puzzle(year, day, || registered).context(UsageError)?;
            vec![select_day(days, puzzle, &flags)?]
        }
        (None, None) if !all_years => select_days(days, select_year_for_all_days(&registered)?)?,
        (None, year) => select_days(days, year)?,
    };
    Ok(Request { is_for_all_days: day.is_none(), ..flags.into_request(entries)? })
}

fn select_year(day: Day, registered: &[Puzzle]) -> Result<Year> {
    let default_year = Year::from_env().context(UsageError)?;
    let year = infer_year(default_year, day, registered.iter().copied());
    if year != default_year {
        note(format_inferred_year(year, day));
    }
    Ok(year)
}

/// Returns the default year or, if it has no day, `None` for every year.
fn select_year_for_all_days(registered: &[Puzzle]) -> Result<Option<Year>> {
    let year = Year::from_env().context(UsageError)?;
    if registered.is_empty() || registered.iter().any(|puzzle| puzzle.year() == year) {
        return Ok(Some(year));
    }
    note(format_args!("running every year, because {year} has no days yet"));
    Ok(None)
}

/// Parses the arguments of a single day's binary.
pub fn parse_single_day_args(entry: Entry) -> Result<Request> {
    let SingleDayArgs { flags, year, .. } = SingleDayArgs::parse();
    let puzzle = entry.puzzle;
    if let Some(year) = year
        && year != puzzle.year()
    {
        return Err(
            anyhow!("this binary solves {puzzle}, but --year is {year}").context(UsageError)
        );
    }
    let entry = select_day(&[entry], puzzle, &flags)?;
    flags.into_request(vec![entry])
}

fn select_day(days: &[Entry], puzzle: Puzzle, flags: &Flags) -> Result<Entry> {
    if flags.part.is_some_and(|part| !puzzle.parts().contains(&part)) {
        return Err(anyhow!("{puzzle} is the last day, which has no part 2").context(UsageError));
    }
    let Some(&entry) = days.iter().find(|entry| entry.puzzle == puzzle) else {
        bail!(format_missing_crate(puzzle, days.iter().map(|entry| entry.puzzle)));
    };
    for ParamOverride { key, value } in &flags.params {
        Params::new(entry.params).set(key, value).context(UsageError)?;
    }
    Ok(entry)
}

fn select_days(days: &[Entry], year: Option<Year>) -> Result<Vec<Entry>> {
    let mut entries = days.to_vec();
    entries.retain(|entry| year.is_none_or(|year| year == entry.puzzle.year()));
    entries.sort_by_key(|entry| entry.puzzle);
    entries.dedup_by_key(|entry| entry.puzzle);
    match (entries.is_empty(), year) {
        (false, _) => Ok(entries),
        (true, None) => bail!("this workspace has no days yet; add one with `cargo xtask new 1`"),
        (true, Some(year)) => bail!(
            "{year} has no days yet; add one with `cargo xtask new 1{}`{}",
            format_year_flag(year),
            format_year_hint(None, days.iter().map(|entry| entry.puzzle))
        ),
    }
}

impl Flags {
    fn into_request(self, entries: Vec<Entry>) -> Result<Request> {
        let mode = match (self.select_view()?, self.part) {
            (Some(view), Some(part)) => Mode::Show(view, part),
            _ => Mode::Solve(
                RunOptions { timeout: self.timeout, bench: self.bench },
                self.select_format(),
            ),
        };
        Ok(Request {
            entries,
            is_for_all_days: false,
            part: self.part,
            inputs: self.select_inputs(),
            params: self.params,
            mode,
        })
    }

    fn select_inputs(&self) -> Inputs {
        match (&self.input, self.example) {
            (Some(path), _) => Inputs::File(path.clone()),
            (_, Some(Some(number))) => Inputs::Example(number.get()),
            (_, Some(None)) => Inputs::Examples,
            _ if self.all_inputs => Inputs::All,
            _ => Inputs::Stored,
        }
    }

    fn select_format(&self) -> Format {
        let has_one_input = !matches!(self.select_inputs(), Inputs::Examples | Inputs::All);
        if self.json {
            Format::Json
        } else if self.markdown {
            Format::Markdown
        } else if self.part.is_some() && has_one_input && !self.bench {
            Format::Answer
        } else {
            Format::Table
        }
    }

    fn select_view(&self) -> Result<Option<View>> {
        if self.animate && !advent_terminal::stdout_is_terminal() {
            let hint = anyhow!("--animate needs a terminal on stdout; use --trace or --draw");
            return Err(hint.context(UsageError));
        }
        Ok(match &self.draw {
            Some(file) => Some(View::Draw(file.clone())),
            None if self.trace => Some(View::Trace),
            None if self.animate => Some(View::Animate),
            None => None,
        })
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("expected a number of seconds above 0")
}
