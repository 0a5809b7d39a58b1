//! The progress events of a build and a run.

use std::{
    collections::BTreeSet,
    io::{self, IsTerminal},
    path::PathBuf,
    sync::Arc,
};

use advent_protocol::DayInfo;
use advent_terminal::{StatusLine, eprint, note};
use anyhow::Result;

use super::{
    part_results::{PartResults, RunInput},
    snapshot::Snapshot,
};

/// The message for [`Progress::Blocked`].
pub const BLOCKED: &str = "waiting for another cargo to finish its build";

/// A progress event. The variants are in chronological order.
pub enum Progress {
    /// Another build holds the lock.
    Blocked,
    /// Cargo has started this step, such as `compiling day04`.
    Step(String),
    /// The text of cargo's progress bar, which appears in a long build.
    BuildStatus(String),
    Built(Box<BuildReport>),
    /// The binary's metadata for the day.
    DayLoaded(DayInfo),
    /// A part starts on this input, with these results so far.
    InputStarted(RunInput, Box<PartResults>),
    Stderr(Vec<u8>),
    /// The day has read from its stdin.
    ReadStdin,
    /// A part has run on all of its inputs.
    PartFinished(Box<PartResults>),
    /// The last event. It contains the error, if the run was aborted.
    Finished(Option<String>),
}

/// The result of a build.
#[derive(Default)]
pub struct BuildReport {
    pub has_failed: bool,
    /// The compiler's and cargo's errors, with their colors.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    /// A hint with a command that may fix the errors.
    pub fix_hint: Option<String>,
    /// The local files that the build read. After a failure, the list may be incomplete.
    pub sources: Arc<Snapshot>,
    /// The directories of the user's crates among them.
    pub directories: BTreeSet<PathBuf>,
}

/// Receives the progress of a build or a run, and may cancel it.
pub trait Listener {
    /// Handles one event.
    fn on_event(&mut self, progress: Progress);

    /// Polled many times per second. An error kills the running process, and is returned to the
    /// caller.
    fn check_cancelled(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Puts the progress, the compiler's messages and the day's output on stderr.
#[derive(Default)]
pub struct StderrListener {
    status: StatusLine,
    has_reported_lock: bool,
}

impl Listener for StderrListener {
    fn on_event(&mut self, progress: Progress) {
        match progress {
            Progress::Blocked if !self.has_reported_lock => {
                self.has_reported_lock = true;
                self.status.clear();
                note(BLOCKED);
            }
            Progress::BuildStatus(status) => self.status.show(&status),
            Progress::Step(step) if io::stderr().is_terminal() => self.status.show(&step),
            Progress::Step(step) => eprint(&format!("{step}\n")),
            Progress::Built(report) => {
                self.status.clear();
                for message in report.warnings.iter().chain(&report.errors) {
                    eprint(message);
                }
                report.fix_hint.iter().for_each(note);
            }
            Progress::Stderr(bytes) => advent_terminal::forward_stderr(&bytes),
            _ => {}
        }
    }
}
