//! The state transitions when a background job starts or finishes.

use aoc_core::Part;

use super::UpdateContext;
use crate::{
    commands::watch::state::{
        ExitReason, StatusMessage,
        event::{BackgroundJob, Effect},
    },
    notice::Notice,
    puzzle::SubmitResponse,
    submission::{BlockReason, Submission, SubmissionOutcome, SubmissionReport},
};

impl UpdateContext<'_> {
    /// Starts `job`, unless another is running or the user has quit.
    pub(super) fn start(&mut self, job: BackgroundJob) {
        if self.state.job.is_some() || self.state.exit_reason.is_some() {
            return;
        }
        self.state.job = Some(job.clone());
        self.effects.push(Effect::BackgroundJob(job));
    }

    /// Submits the queued answer, or fetches part 2's page, once no job or cooldown blocks it.
    pub(super) fn start_due_job(&mut self) {
        if self.state.job.is_some() || self.state.exit_reason.is_some() {
            return;
        }
        if let Some(submission) = self.take_due_submission() {
            self.state.submission_report = None;
            self.start(BackgroundJob::Submit(submission));
            return;
        }
        let puzzle_data = &self.state.puzzle_data;
        let lacks_part_two =
            puzzle_data.first_unsolved_part() == Some(Part::Two) && puzzle_data.parts_on_page() < 2;
        if lacks_part_two && !self.state.has_requested_part_two {
            self.state.has_requested_part_two = true;
            self.start(BackgroundJob::Read { force: false });
        }
    }

    /// Handles the report of a finished submission.
    pub(super) fn end_submission(&mut self, submission_report: SubmissionReport) {
        self.state.job = None;
        match submission_report.outcome {
            // The record is out of date, for example after a submission in the browser.
            SubmissionOutcome::Responded(SubmitResponse::WrongLevel) => {
                self.start(BackgroundJob::Read { force: true })
            }
            // If the save was detected, a newer run has already started.
            SubmissionOutcome::NotSent(BlockReason::Changed(_))
                if self.is_from_current_run(&submission_report.submission) =>
            {
                self.start_run();
            }
            _ => {}
        }
        self.state.submission_report = Some(submission_report);
    }

    fn is_from_current_run(&self, submission: &Submission) -> bool {
        let results = self.state.run.get_results(submission.part);
        let used = submission.provenance.as_ref().map(|provenance| &provenance.fingerprint);
        results.is_some_and(|results| results.fingerprint.as_ref() == used)
    }

    /// Handles the result of any other background job.
    pub(super) fn end_job(&mut self, result: Result<Vec<Notice>, String>) {
        self.state.job = None;
        match result {
            Ok(notices) => {
                self.state.notices.extend(notices.into_iter().map(StatusMessage::Notice))
            }
            Err(error) => self.state.notices.push(StatusMessage::Failure(error)),
        }
    }

    /// Cancels a submission that is not posted yet, and waits for one that is.
    pub(super) fn quit(&mut self) {
        self.state.exit_reason.get_or_insert(ExitReason::Quit);
        if self.state.in_flight_submission().is_some() {
            self.effects.push(Effect::Cancel);
        }
    }
}
