//! The unit of work.

use std::{fmt, path::PathBuf};

use advent_protocol::{Expected, Task};
use anyhow::Result;
use aoc_core::{Example, Part, record::SelectedRecord, text::redact_cookies};

use crate::entry::Entry;

/// One input of one day: the task that solves it, and the source of its expected answers.
pub struct Job {
    pub entry: Entry,
    pub parts: Vec<Part>,
    pub source: Source,
    /// An input that can't be loaded fails the job's parts, and not the run.
    pub task: Result<Task>,
    pub expected: ExpectedSource,
}

/// The origin of an input.
pub enum Source {
    Stored(PathBuf),
    /// Another person's input.
    Additional(PathBuf),
    File(PathBuf),
    Stdin,
    /// The 1-based example number.
    Example(usize),
}

/// The source of a job's expected answers.
pub enum ExpectedSource {
    Nothing,
    Example(&'static Example),
    Record(Result<SelectedRecord>),
}

impl ExpectedSource {
    /// Returns the expected answer for `part`.
    pub fn expected(&self, part: Part) -> Expected<'_> {
        match self {
            Self::Example(example) => {
                example.answer(part).map_or(Expected::Nothing, Expected::Example)
            }
            Self::Record(Ok(record)) => record.into(),
            Self::Record(Err(_)) | Self::Nothing => Expected::Nothing,
        }
    }
}

impl Source {
    /// Returns a short name that distinguishes this input from the stored one in a result row.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Additional(path) => Some(redact_cookies(&path.file_name()?.to_string_lossy())),
            Self::Example(_) => Some(self.to_string()),
            Self::Stored(_) | Self::File(_) | Self::Stdin => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(path) | Self::Additional(path) | Self::File(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("stdin"),
            Self::Example(number) => write!(f, "example {number}"),
        }
    }
}
