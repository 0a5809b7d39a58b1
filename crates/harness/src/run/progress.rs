//! Displays a running day's output, and a progress line for a slow part.

use std::time::{Duration, Instant};

use advent_protocol::{ChildEvent, Stage};
use advent_terminal::StatusLine;
use aoc_core::Puzzle;

/// The progress line appears after this delay.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

/// The progress of one job.
pub struct ProgressLine {
    puzzle: Puzzle,
    stage: Stage,
    since: Instant,
    status: StatusLine,
}

impl ProgressLine {
    /// For a job that is about to start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, stage: Stage::Parse, since: Instant::now(), status: StatusLine::default() }
    }

    /// Updates stderr for `event`.
    pub fn update(&mut self, event: &ChildEvent) {
        match event {
            ChildEvent::StageStarted(stage) => {
                self.stage = *stage;
                self.since = Instant::now();
            }
            ChildEvent::Stderr(bytes) => {
                self.status.clear();
                advent_terminal::forward_stderr(bytes);
            }
            ChildEvent::Waiting if self.since.elapsed() < PROGRESS_DELAY => {}
            ChildEvent::Waiting => {
                let puzzle = self.puzzle;
                let seconds = self.since.elapsed().as_secs_f64();
                self.status.show_right_aligned(&match self.stage {
                    Stage::Parse => format!("{puzzle}: parsing for {seconds:.1} s"),
                    Stage::Solve(part) => {
                        format!("{puzzle} part {part}: running for {seconds:.1} s")
                    }
                    Stage::Repeat(part) => {
                        format!("{puzzle} part {part}: timing for {seconds:.1} s")
                    }
                });
            }
            ChildEvent::PartFinished(_) => self.status.clear(),
            ChildEvent::Days(_)
            | ChildEvent::OverflowChecksDisabled
            | ChildEvent::FrameCount(_)
            | ChildEvent::Frame(_) => {}
        }
    }
}
