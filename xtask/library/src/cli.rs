//! The command line. The daily commands come first.

use std::path::PathBuf;

use aoc_core::{Day, Part, Year};
use clap::{Parser, Subcommand};

use crate::{
    commands::{accept, fetch, import, init, watch},
    submission,
};

/// Scaffolds, fetches, runs and submits Advent of Code days. To solve a puzzle, run `start`
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// The event's year [default: AOC_YEAR]
    #[arg(short, long, global = true)]
    pub year: Option<Year>,
}

/// Every command, with its arguments.
#[derive(Subcommand)]
pub enum Command {
    /// Scaffold a day, wait for it to unlock, fetch it, and run `watch`
    Start {
        /// The day [default: the running event's newest, or its next within the hour]
        day: Option<Day>,
    },
    /// Run a day on every save, and submit with `s` and Enter
    Watch {
        /// The day [default: the one last edited]
        day: Option<Day>,
        #[command(flatten)]
        options: watch::WatchOptions,
    },
    /// Submit an answer, unless earlier verdicts show that it is wrong
    Submit {
        /// The day
        day: Day,
        /// The part [default: the first that isn't accepted yet]
        part: Option<Part>,
        /// The answer [default: computed, once the examples pass]
        #[arg(allow_hyphen_values = true, value_parser = submission::parse_answer_argument)]
        answer: Option<String>,
        #[command(flatten)]
        options: submission::SubmitOptions,
    },
    /// Show a day's puzzle, and record the answers that its page shows as accepted
    Read {
        /// The day [default: the one last edited]
        day: Option<Day>,
        /// Download the page even if a copy is saved
        #[arg(long)]
        force: bool,
    },
    /// Show each day's crate, input and stars
    Status(Years),
    /// Show a private leaderboard
    Leaderboard {
        /// Its id or its link [default: the last one shown]
        #[arg(value_name = "ID | URL")]
        board: Option<String>,
        /// Show each member's times for this day
        #[arg(long, value_name = "N")]
        day: Option<Day>,
    },
    /// Create a day's crate and register it
    New {
        /// The day
        day: Day,
    },
    /// Download a day's input, unless it is stored already
    Fetch {
        /// The day
        day: Day,
        #[command(flatten)]
        options: fetch::FetchOptions,
    },
    /// List the code blocks of the saved puzzle, or add one as an example
    Example {
        /// The day
        day: Day,
        /// The number of the block to add to the day's puzzle.rs
        #[arg(value_name = "N")]
        number: Option<usize>,
    },
    /// Delete a day's crate, and keep its input and answers
    Remove {
        /// The day
        day: Day,
        /// Also delete changes that are not committed to git
        #[arg(long)]
        force: bool,
    },
    /// Benchmark a day against an earlier commit
    Bench {
        /// The day [default: the one last edited]
        day: Option<Day>,
        /// The part [default: both]
        part: Option<Part>,
        /// The commit, branch or tag to compare with
        #[arg(long, value_name = "REV", default_value = "HEAD")]
        against: String,
    },
    /// Create your own workspace, with this repository as a git dependency
    Init {
        /// A new or empty directory
        #[arg(value_name = "DIR")]
        directory: PathBuf,
        #[command(flatten)]
        options: init::InitOptions,
    },
    /// Copy inputs and answers from another tool's directory
    Import {
        /// The directory to import from
        #[arg(value_name = "DIR")]
        directory: PathBuf,
        #[command(flatten)]
        options: import::ImportOptions,
    },
    /// Record an answer as accepted, without a request to the site
    Accept {
        /// The day
        day: Day,
        #[command(flatten)]
        options: accept::AcceptOptions,
    },
    /// Fetch the inputs and answers of the days that have stars on the site
    Sync(Years),
    /// Write the year's stars and timings into README.md
    Readme {
        /// Time only this day again [default: every day]
        #[arg(conflicts_with = "all_years")]
        day: Option<Day>,
        #[command(flatten)]
        years: Years,
    },
}

/// For a command that can work on several years.
#[derive(clap::Args)]
pub struct Years {
    /// Run for every year that has a registered day
    #[arg(long, conflicts_with = "year")]
    pub all_years: bool,
}
