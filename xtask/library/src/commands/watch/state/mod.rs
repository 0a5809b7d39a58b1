//! The state of `watch`, its events, and the function that applies them. It does no I/O.

pub mod command;
pub mod event;
pub mod examples;
mod line_editor;
pub mod panes;
pub mod puzzle_data;
pub mod run_state;
mod scrollback;
pub mod submit_candidate;
pub mod update;

use std::time::Duration;

use advent_protocol::ParamOverride;
use aoc_core::Part;
use jiff::Timestamp;

use crate::{
    duration,
    execution::{ExampleRun, PartResults, RunConfig, RunInput},
    notice::Notice,
    output::CommandFormatter,
    submission::{Submission, SubmissionReport},
    workspace::DayCrate,
};
use event::BackgroundJob;
use line_editor::LineEditor;
use panes::{Pane, Scroll, Viewport};
use puzzle_data::PuzzleData;
use run_state::{Phase, RunState};
use scrollback::Scrollback;

/// The state of `watch`. Only `update` modifies it.
pub struct State {
    pub day: DayCrate,
    pub formatter: CommandFormatter,
    pub params: Vec<ParamOverride>,
    pub puzzle_data: PuzzleData,
    pub run: RunState,
    pub now: Timestamp,
    pub examples_only: bool,

    pub columns: usize,
    pub rows: usize,
    /// The saved puzzle, laid out for these columns.
    pub puzzle_text: Scrollback,
    /// The line of that text at which its last part starts.
    pub last_part_starts: usize,
    help_text: Scrollback,
    pub scroll: Scroll,
    pub viewport: Option<Viewport>,

    pub line: LineEditor,
    /// The current part at the time when the line was started.
    pub part_at_line_start: Option<Part>,
    /// The submittable answer at the time when the line last became `s`.
    pub candidate_at_keypress: Option<Submission>,
    /// The error of the last command. It is cleared by the next command or save.
    pub command_error: Option<String>,

    /// An answer to submit as soon as there is no cooldown and no background job.
    pub queued: Option<Submission>,
    /// Why a queued answer was dropped. It is cleared when the next answer is queued.
    pub dequeue_reason: Option<String>,
    /// The running background job.
    pub job: Option<BackgroundJob>,
    /// Whether part 2's page has been requested, which happens automatically once.
    pub has_requested_part_two: bool,
    /// The report of the last submission.
    pub submission_report: Option<SubmissionReport>,
    /// The other messages since the last save.
    pub notices: Vec<StatusMessage>,
    pub exit_reason: Option<ExitReason>,
}

/// A message on the screen.
pub enum StatusMessage {
    Notice(Notice),
    /// A background job has failed with this error.
    Failure(String),
}

/// Why `watch` is exiting.
#[derive(Clone, Copy, PartialEq)]
pub enum ExitReason {
    /// The user has quit. `watch` still waits for the response to an in-flight submission.
    Quit,
    /// The user has quit again, without waiting for that response.
    ForcedQuit,
    Crashed,
}

impl State {
    /// Before the first round. The `notices` are shown until the first save.
    pub fn new(
        day: DayCrate,
        formatter: CommandFormatter,
        params: Vec<ParamOverride>,
        now: Timestamp,
        notices: Vec<Notice>,
    ) -> Self {
        Self {
            day,
            formatter,
            params,
            puzzle_data: PuzzleData::default(),
            run: RunState::new(0, now),
            now,
            examples_only: false,
            columns: 80,
            rows: 24,
            puzzle_text: Scrollback::default(),
            last_part_starts: 0,
            help_text: Scrollback::from_text(command::HELP_TEXT),
            scroll: Scroll::default(),
            viewport: None,
            line: LineEditor::default(),
            part_at_line_start: Some(Part::One),
            candidate_at_keypress: None,
            command_error: None,
            queued: None,
            dequeue_reason: None,
            job: None,
            has_requested_part_two: false,
            submission_report: None,
            notices: notices.into_iter().map(StatusMessage::Notice).collect(),
            exit_reason: None,
        }
    }

    /// Whether the program may end now.
    pub fn is_over(&self) -> bool {
        match self.exit_reason {
            None => false,
            Some(ExitReason::Quit) => self.in_flight_submission().is_none(),
            Some(ExitReason::ForcedQuit | ExitReason::Crashed) => true,
        }
    }

    /// The answer that is being sent.
    pub fn in_flight_submission(&self) -> Option<&Submission> {
        match &self.job {
            Some(BackgroundJob::Submit(submission)) => Some(submission),
            _ => None,
        }
    }

    /// Fails if the current part changed after the line was started.
    pub fn ensure_same_part(&self) -> Result<(), &'static str> {
        if self.part_at_line_start != self.puzzle_data.first_unsolved_part() {
            return Err("a part was accepted while you typed");
        }
        Ok(())
    }

    /// Whether a run is in progress that may change this computed answer.
    pub fn is_recomputing(&self, submission: &Submission) -> bool {
        let runs_input = !self.examples_only && !self.run.has_finished_part(submission.part);
        submission.provenance.is_some() && runs_input
    }

    /// The day's parts, with the current one first.
    pub fn parts_in_order(&self) -> Vec<Part> {
        let mut parts = self.day.puzzle.parts().to_vec();
        parts.sort_by_key(|&part| Some(part) != self.puzzle_data.first_unsolved_part());
        parts
    }

    /// Returns the input and the parameters for a new run.
    pub fn run_config(&self) -> RunConfig {
        let mut starred = self.parts_in_order();
        starred.retain(|&part| self.puzzle_data.has_star(part));
        RunConfig {
            input: if self.examples_only { None } else { self.puzzle_data.input.clone() },
            params: self.params.clone(),
            starred,
        }
    }

    /// What is left of the cooldown, if there is one.
    pub fn get_remaining_cooldown(&self) -> Option<Duration> {
        duration::compute_remaining_time(self.now, self.puzzle_data.record.as_ref()?.cooldown()?)
    }

    /// The first failing example. The current part is checked first.
    pub fn failing_example(&self) -> Option<&ExampleRun> {
        self.parts_in_order().into_iter().find_map(|it| self.run.get_results(it)?.failing_example())
    }

    /// The panes that have something in them.
    pub fn list_panes(&self) -> Vec<(Pane, &Scrollback)> {
        let mut panes = Vec::new();
        for (part, run_input, scrollback) in &self.run.outputs {
            panes.push((Pane::CapturedOutput(*part, *run_input), scrollback));
        }
        panes.push((Pane::Compiler, &self.run.compiler));
        panes.push((Pane::Puzzle, &self.puzzle_text));
        if self.scroll.pane == Some(Pane::Help) {
            panes.push((Pane::Help, &self.help_text));
        }
        panes.retain(|(_, scrollback)| scrollback.len() > 0);
        panes
    }

    /// Returns the visible pane: the first non-empty one in order of preference.
    pub fn find_visible_pane(&self) -> Option<(Pane, &Scrollback)> {
        let mut preferences = Vec::new();
        if self.run.phase == Phase::BuildFailed && self.scroll.pane.is_none_or(Pane::is_run_output)
        {
            preferences.push(Pane::Compiler);
        }
        preferences.extend(self.scroll.pane);
        if let Some(part) = self.puzzle_data.first_unsolved_part()
            && let Some(example) = self.run.get_results(part).and_then(PartResults::failing_example)
        {
            preferences.push(Pane::CapturedOutput(part, RunInput::Example(example.number)));
        }
        for (part, run_input, _) in &self.run.outputs {
            preferences.push(Pane::CapturedOutput(*part, *run_input));
        }
        preferences.extend([Pane::Puzzle, Pane::Compiler]);

        let panes = self.list_panes();
        preferences
            .into_iter()
            .find_map(|preference| panes.iter().find(|(pane, _)| *pane == preference).copied())
    }
}
