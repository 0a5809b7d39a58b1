//! The events that `update` handles, and the effects that it returns.

use crossterm::event::KeyEvent;
use jiff::Timestamp;

use super::{panes::Viewport, puzzle_data::PuzzleData};
use crate::{
    execution::Progress,
    notice::Notice,
    submission::{Submission, SubmissionReport},
    workspace::Correction,
};

/// An input to the state machine.
pub enum Event {
    Key(KeyEvent),
    Paste(String),
    Resized {
        columns: usize,
        rows: usize,
    },
    /// Which lines of which pane are on the screen. It comes before each key, which may scroll them.
    ViewportChanged(Option<Viewport>),
    /// The terminal has closed, or a signal has requested a shutdown.
    ShutdownRequested,
    /// The current time, from the clock that cooldowns use.
    Tick(Timestamp),
    /// A file that the answers depend on has changed. It may be only the examples or the input.
    Saved {
        is_solution: bool,
    },
    /// The puzzle data was reloaded from disk.
    PuzzleData(Box<PuzzleData>),
    /// Progress of the run with this number.
    RunState(usize, Progress),
    /// [`BackgroundJob::Submit`] has finished.
    Submitted(Box<SubmissionReport>),
    /// Another kind of job has finished, with its notices or its error.
    JobFinished(Result<Vec<Notice>, String>),
    /// Another thread has panicked.
    Crashed,
}

/// A side effect for the runtime to perform.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// Stop the current run, and start a new one.
    Run,
    BackgroundJob(BackgroundJob),
    /// Cancel the in-flight submission, unless it has passed validation.
    Cancel,
}

/// A job that may take seconds, and so runs on another thread. Only one runs at a time.
#[derive(Clone, Debug, PartialEq)]
pub enum BackgroundJob {
    Submit(Submission),
    /// Get the page if the saved copy lacks a part or, with `force`, in any case.
    Read {
        force: bool,
    },
    /// Edit the day's `puzzle.rs`.
    Correct(Correction),
}
