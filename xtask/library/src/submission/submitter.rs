//! Submits an answer: waits, validates, posts once, and records the verdict.

use advent_terminal::SignalDeferralGuard;
use anyhow::Result;
use aoc_core::{
    Puzzle,
    record::Verdict,
    site::{Client, Clock, OutcomeUnknown, RequestPermit},
    store::Store,
};
use jiff::Timestamp;

use super::{
    answer::{CancellationToken, Submission, SubmitOptions},
    outcome::{SubmissionOutcome, SubmissionReport},
    validation::{self, ValidatedSubmission},
};
use crate::{
    fetching,
    notice::Notice,
    puzzle::{SubmitResponse, is_logged_out, parse_html},
    store_queries,
};

/// Sends answers to one puzzle.
pub struct Submitter<'a> {
    pub store: &'a Store,
    pub puzzle: Puzzle,
    pub options: SubmitOptions,
    pub cancellation: CancellationToken,
    /// Called after the first validation, before the wait for the throttle.
    pub announce: &'a dyn Fn(),
}

impl Submitter<'_> {
    /// Validates and posts the answer. After the request is sent, a first Ctrl-C is deferred until
    /// the verdict is recorded.
    pub fn send(&self, submission: Submission) -> SubmissionReport {
        let mut notices = Vec::new();
        let (Ok(outcome) | Err(outcome)) = self.try_to_send(&submission, &mut notices);
        SubmissionReport { submission, outcome, notices }
    }

    /// An `Err` is an outcome that ends the submission before its request.
    fn try_to_send(
        &self,
        submission: &Submission,
        notices: &mut Vec<Notice>,
    ) -> Result<SubmissionOutcome, SubmissionOutcome> {
        self.store.ensure_writable()?;
        let clock = Clock::from_env()?;
        let client = fetching::connect_with_notices(notices)?;
        fetching::input::verify_site_input(&client, self.store, self.puzzle, notices)?;
        let record_writer = store_queries::open_record_writer(self.store, self.puzzle)?;
        validation::check_record(submission, record_writer.record(), self.options, clock.now()?)?;
        if !self.options.force {
            let pending_answers = record_writer.record().load_pending_answers(submission.part)?;
            notices.extend(pending_answers.into_iter().map(Notice::PendingAttempt));
        }
        (self.announce)();
        let permit = client.acquire_permit()?;

        let _signal_guard =
            SignalDeferralGuard::new("the site's verdict").map_err(anyhow::Error::from)?;
        let validated = validation::validate(
            submission,
            record_writer,
            self.options,
            clock.now()?,
            &self.cancellation,
        )?;
        let outcome = post(&client, permit, self.puzzle, &validated);
        // Only a test's clock can fail, and a verdict must not be lost to that.
        let now = clock.now().unwrap_or_else(|_| Timestamp::now());
        notices.extend(record_outcome(validated, &outcome, now));
        Ok(outcome)
    }
}

fn post(
    client: &Client,
    permit: RequestPermit,
    puzzle: Puzzle,
    validated: &ValidatedSubmission,
) -> SubmissionOutcome {
    let html = match client.submit(permit, puzzle, validated.part(), validated.answer()) {
        Ok(html) => html,
        Err(error) if error.is::<OutcomeUnknown>() => {
            return SubmissionOutcome::OutcomeUnknown(format!("{error:#}"));
        }
        Err(error) => return SubmissionOutcome::Undelivered(format!("{error:#}")),
    };
    match parse_html(&html) {
        Ok(page) if is_logged_out(&page) => {
            SubmissionOutcome::Undelivered(client.logged_out_error().to_string())
        }
        Ok(page) => SubmissionOutcome::Responded(SubmitResponse::from_page(&page)),
        Err(too_large) => {
            SubmissionOutcome::Responded(SubmitResponse::Unknown(too_large.to_string()))
        }
    }
}

/// Records `outcome`. The attempt stays pending unless the outcome is known and stored. Returns a
/// notice if a write failed.
pub fn record_outcome(
    mut validated: ValidatedSubmission,
    outcome: &SubmissionOutcome,
    now: Timestamp,
) -> Option<Notice> {
    let (verdict, wait) = match outcome {
        SubmissionOutcome::OutcomeUnknown(_)
        | SubmissionOutcome::Responded(SubmitResponse::Unknown(_)) => return None,
        SubmissionOutcome::Responded(SubmitResponse::Right) => (Some(Verdict::Right), None),
        SubmissionOutcome::Responded(SubmitResponse::Wrong { verdict, wait, .. }) => {
            (Some(*verdict), *wait)
        }
        SubmissionOutcome::Responded(SubmitResponse::TooRecent { wait }) => (None, *wait),
        _ => (None, None),
    };
    let part = validated.part();
    let answer = validated.answer().to_owned();
    let record_writer = validated.record_writer();
    if let Some(verdict) = verdict
        && let Err(error) = record_writer.add_verdict(part, &answer, verdict)
    {
        return Some(Notice::VerdictNotStored(format!("{error:#}")));
    }
    let mut store_the_rest = || -> Result<()> {
        if let Some(wait) = wait {
            record_writer.add_cooldown(now.checked_add(wait)?)?;
        }
        record_writer.end_attempt(part, &answer)
    };
    let error = store_the_rest().err()?;
    Some(Notice::RecordIncomplete(format!("{error:#}")))
}
