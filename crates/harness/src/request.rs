//! The validated form of the command line.

use std::{fmt, path::PathBuf, time::Duration};

use advent_protocol::ParamOverride;
use advent_viewer::ImageFile;
use aoc_core::Part;

use crate::entry::Entry;

/// One invocation of the runner.
pub struct Request {
    /// The days, in order: at least one.
    pub entries: Vec<Entry>,
    /// Whether the user named no day.
    pub is_for_all_days: bool,
    /// Without one, every part that a day has.
    pub part: Option<Part>,
    pub inputs: Inputs,
    /// The user's parameters. If there are any, no answer is compared with a known one.
    pub params: Vec<ParamOverride>,
    pub mode: Mode,
}

/// The inputs to run the days on.
pub enum Inputs {
    /// The stored input, or else each part's own example.
    Stored,
    /// Like `Stored`, plus the additional inputs.
    All,
    /// `-` is stdin.
    File(PathBuf),
    Examples,
    /// The example with this number, from 1.
    Example(usize),
}

/// Whether to solve the days or to show their frames.
pub enum Mode {
    Solve(RunOptions, Format),
    Show(View, Part),
}

/// The timeout, and whether to benchmark.
#[derive(Clone, Copy)]
pub struct RunOptions {
    pub timeout: Option<Duration>,
    pub bench: bool,
}

/// How results are printed.
#[derive(Clone, Copy)]
pub enum Format {
    /// The answer alone, for pipes.
    Answer,
    Table,
    Markdown,
    Json,
}

/// How a run's frames are shown.
pub enum View {
    Trace,
    Animate,
    Draw(ImageFile),
}

/// Marks an error as a usage error, for exit code 2.
#[derive(Debug)]
pub struct UsageError;

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid usage")
    }
}
